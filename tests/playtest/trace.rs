//! Prints and draws the seconds before a failure.

use glam::Vec3;
use hunch::{FixtureId, GuardId};

use crate::game::{Act, Game};
use crate::guards::Guard;
use crate::picture::{GUARD_COLOURS, Picture};
use crate::{Outcome, play, report, rules};

/// A trace has about this many rows for the guard at fault and for those near it. The other guards
/// get a fifth as many.
const ROWS: f32 = 30.0;
const NEAR: f32 = 3.0;

/// Traces the `span` seconds up to `at`, or else up to the first failure or the end of the game.
pub fn show(outcome: &Outcome, at: Option<f32>, span: f32) {
    let Some(ended) = &outcome.game else { return };
    let failure = outcome.failures.first().filter(|_| at.is_none());
    let end = at
        .or(failure.map(|failure| failure.time))
        .unwrap_or(ended.time);
    let mut lines = cast(outcome.seed, ended);
    let mut picture = Picture::new(&ended.site);
    let mut last_row = None;
    let replayed = play(outcome.seed, Some(rules::BREAKS), None, |game| {
        let is_traced = game.time >= end - span;
        picture.track(game, is_traced);
        if is_traced {
            let row = ((game.time - end) * ROWS / span).floor() as i32;
            lines.extend(news(game));
            if last_row.replace(row) != Some(row) {
                let culprit = failure.map(|failure| game.guards[failure.guard].position);
                lines.extend(poses(game, culprit.filter(|_| row % 5 != 0)));
            }
        }
        game.time < end
    });
    if let Some(game) = &replayed.game {
        let png = picture.finish(game, failure.map(|failure| failure.place));
        lines.push(format!(
            "Drew {}",
            report::write(outcome.seed, "png", &png).display()
        ));
    }
    println!("{}", lines.join("\n"));
}

fn cast(seed: u64, game: &Game) -> Vec<String> {
    let level = game.world.level();
    let mut lines = vec![format!(
        "seed {seed} ({}): {} nodes {:.2} m apart, turned {:.0}°, {:?}, {} Hz",
        report::setting(game),
        level.node_count(),
        level.spacing(),
        game.site.yaw.to_degrees(),
        game.preset,
        game.frame_rate
    )];
    for (index, guard) in game.guards.iter().enumerate() {
        let squad = 1 + usize::from(guard.squad != game.guards[0].squad);
        let bounded = if guard.bounds.is_some() {
            ", bounded"
        } else {
            ""
        };
        let routine = format!("{:.1?}", guard.routine).replace("Vec3", "");
        let colour = GUARD_COLOURS[index].0;
        lines.push(format!(
            "guard {} ({colour}): squad {squad}, {routine}{bounded}{}",
            index + 1,
            traits(guard)
        ));
    }
    lines
}

/// What sets a guard apart from a plain one.
fn traits(guard: &Guard) -> String {
    let def = &guard.def;
    let traits = [
        (def.keep_range > 0.0, "armed".into()),
        (guard.is_civilian(), "civilian".into()),
        (def.keys != 0, format!("keys {}", def.keys)),
        (def.sees_through != 0, "sees through disguises".into()),
    ];
    let own = traits.into_iter().filter(|it| it.0);
    own.map(|it| format!(", {}", it.1)).collect()
}

fn short(place: Vec3) -> String {
    format!("({:.2} {:.1} {:.2})", place.x, place.y, place.z)
}

fn name(game: &Game, id: GuardId) -> String {
    let index = game.guards.iter().position(|guard| guard.id == id);
    index.map_or("nobody".into(), |index| format!("guard {}", index + 1))
}

/// The last frame's acts and events.
fn news(game: &Game) -> impl Iterator<Item = String> {
    let acts = game.acts.iter().map(|act| match *act {
        Act::Errand(errand) => format!("player: {errand:?}"),
        Act::Stun { guard, seconds } => {
            format!("guard {} is stunned for {seconds:.1} s", guard + 1)
        }
        Act::Alarm(_, place) => format!("Alarm {}", short(place)),
        Act::Open(door, _) | Act::Opened(door) | Act::Shut(door, _) | Act::Lock(door) => {
            format!(
                "{act:?} door {}",
                short(game.site.doors[door].volume.centre)
            )
        }
        _ => format!("{act:.1?}"),
    });
    let events = game.events.iter().map(|event| {
        let (who, place) = (name(game, event.guard), short(event.place));
        format!(
            "{who}: {:?} by {:?} {place}, {:?}",
            event.kind, event.cause, event.awareness
        )
    });
    acts.chain(events)
        .map(|news| format!("{:7.2} * {news}", game.time))
}

/// A row for the player and for each guard, or only for those who are `near` a place.
fn poses(game: &Game, near: Option<Vec3>) -> impl Iterator<Item = String> {
    let is_shown = move |position: Vec3| near.is_none_or(|near| near.distance(position) < NEAR);
    let player = &game.player;
    let player = is_shown(player.position).then(|| {
        let (place, suspicion) = (short(player.position), game.suspicion);
        format!(
            "player  {place} {:?} {:.1} m/s, suspicion {suspicion}",
            player.stance, player.speed
        )
    });
    let guards = game
        .guards
        .iter()
        .filter(move |guard| is_shown(guard.position));
    let rows = guards.map(|guard| pose(game, guard)).chain(player);
    rows.map(|row| format!("{:7.2}   {row}", game.time))
}

fn pose(game: &Game, guard: &Guard) -> String {
    let order = &guard.order;
    let (look, facing) = (order.look_at - guard.position, guard.facing);
    let door = (game.site.doors.iter())
        .position(|door| door.id == order.door && door.id != FixtureId::NONE);
    format!(
        "{} {} yaw {:4.0}>{:4.0} {:?} {:.2} goal {} next {} {:.1} m/s{}{}{}{}",
        name(game, guard.id),
        short(guard.position),
        facing.y.atan2(facing.x).to_degrees(),
        look.z.atan2(look.x).to_degrees(),
        order.activity,
        order.meter,
        short(order.goal),
        short(order.next),
        order.speed,
        door.map_or(String::new(), |door| format!(" door {door}")),
        match order.chore {
            hunch::Chore::None => String::new(),
            chore => format!(" {chore:?}"),
        },
        if guard.jump.is_some() { " jumping" } else { "" },
        if order.sees_target == 1 { " sees" } else { "" }
    )
}
