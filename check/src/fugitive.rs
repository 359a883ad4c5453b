//! One game of getting away. A guard has just come upon the player, who runs as a fair player would: it knows
//! the level, but of the guards only those that it sees or that are near.

use anyhow::Result;
use glam::Vec3;
use hunch::{Awareness, DoorState, EventKind, InspectedGuard, Phase, Role, SquadId, Stance};

use crate::flood::Flood;
use crate::game::{FRAME, Game};
use crate::setup::Setup;

/// The guard comes upon the player from at most this many metres, and from at least `HEARING`.
const FIRST_SIGHT: f32 = 10.0;
/// The player thinks again once in this many frames.
const FRAMES_PER_THOUGHT: u32 = 10;
/// It knows of a guard who is in its view within `SIGHT` metres, or anywhere within `HEARING`, and remembers
/// where that was for `MEMORY` thoughts.
const SIGHT: f32 = 20.0;
const HEARING: f32 = 5.0;
const MEMORY: u32 = 6;
/// It goes only where it would be this many metres ahead of those guards.
const LEAD: f32 = 1.5;
/// It reckons with them for this many metres of their way.
const FORESIGHT: f32 = 18.0;
/// It makes for an exit by any safe way that is at most this many metres longer than the shortest.
const LONGEST_DETOUR: f32 = 30.0;
/// Armed guards have hit it once they have had a clear shot for this many seconds in all.
const SHOT_AFTER: f32 = 3.0;
/// A player who is still free after this many seconds has got away.
const LONGEST_GAME: f32 = 60.0;

pub struct Fugitive<'a> {
    setup: &'a Setup,
    own: Flood,
    /// The metres that the player would run while the nearest known guard gets to each spot.
    guards: Flood,
}

/// The player in one game.
struct Runner {
    position: Vec3,
    /// The spot that it is at or heading for.
    spot: u32,
    /// The spots after that, with the next last.
    path: Vec<u32>,
    /// For each guard, its node when the player last knew of it, and the thought at which that was.
    known: Vec<Option<(u32, u32)>>,
}

fn is_hunter(guard: &InspectedGuard) -> bool {
    guard.def.run_speed > 0.0 && guard.def.role == Role::Guard
}

impl<'a> Fugitive<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            own: Flood::new(setup.ways.count()),
            guards: Flood::new(setup.ways.count()),
        }
    }

    /// Whether a player who is seen at one of `spots` gets to an exit, or stays free until the guards give
    /// up. It takes the first that has no guard beside it already.
    pub fn gets_away(&mut self, mut game: Game, spots: [u32; 8]) -> Result<bool> {
        let guards = game.poses();
        let is_free = |&spot: &u32| {
            let place = self.setup.ways.position(spot);
            guards.iter().all(|it| it.0.distance(place) >= HEARING)
        };
        let spot = spots.into_iter().find(is_free).unwrap_or(spots[0]);
        let mut runner = Runner {
            position: self.setup.ways.position(spot),
            spot,
            path: Vec::new(),
            known: vec![None; self.setup.guards.len()],
        };
        self.send_witness(&mut game, spot)?;
        let (mut stance, mut under_fire) = (Stance::Standing, 0.0);
        for frame in 0..(LONGEST_GAME / FRAME) as u32 {
            game.place_player(runner.position, stance)?;
            game.frame()?;
            for (guard, _) in &self.setup.guards {
                let order = game.world.order(*guard)?;
                under_fire += FRAME * f32::from(order.has_clear_shot != 0 && order.speed == 0.0);
            }
            let is_caught = (game.world.events().iter()).any(|it| it.kind == EventKind::Caught);
            if is_caught || under_fire >= SHOT_AFTER {
                return Ok(false);
            }
            if frame.is_multiple_of(FRAMES_PER_THOUGHT) {
                if frame > 0 && game.world.phase(SquadId::NONE)? < Phase::Search {
                    break;
                }
                stance = self.think(&game, &mut runner, frame / FRAMES_PER_THOUGHT)?;
            }
            if self.run(&mut game, &mut runner)? {
                break;
            }
        }
        Ok(true)
    }

    /// Moves the nearest guard along its way to `spot` until it has that in view, and alerts it.
    fn send_witness(&mut self, game: &mut Game, spot: u32) -> Result<()> {
        let (ways, inspection) = (&self.setup.ways, game.world.inspect());
        let node_of = |it: InspectedGuard| Some((inspection.node_at(it.position).ok()??, it));
        let hunters = Vec::from_iter(inspection.guards().filter(is_hunter).filter_map(node_of));
        self.own.clear();
        self.own.offer(spot, spot, 0.0, 0.0);
        while let Some((node, metres)) = self.own.settle() {
            if let Some((_, guard)) = hunters.iter().find(|it| it.0 == node) {
                let (place, reach) = (ways.position(spot), inspection.reach_of(guard.id)?);
                let sees = |from: Vec3| {
                    from.distance(place) <= FIRST_SIGHT
                        && !inspection
                            .is_hidden(from + Vec3::Y * guard.def.eye_height, place + Vec3::Y)
                };
                let mut stand = guard.position;
                for next in self.own.trail(node) {
                    let is_too_near = self.own.metres(next) < HEARING;
                    if sees(stand) || is_too_near || reach.get(next as usize) == Some(&false) {
                        break;
                    }
                    stand = ways.position(next);
                }
                game.world.set_guard_pose(guard.id, stand, place - stand)?;
                return Ok((game.world).set_awareness(
                    guard.id,
                    game.player,
                    Awareness::Alert,
                    place,
                )?);
            }
            for way in ways.towards(node) {
                self.own.offer(way.to, node, metres + way.metres, 0.0);
            }
        }
        Ok(())
    }

    /// Chooses the player's path, and returns its stance.
    fn think(&mut self, game: &Game, runner: &mut Runner, thought: u32) -> Result<Stance> {
        let (setup, inspection) = (self.setup, game.world.inspect());
        let (mut is_watched, mut guard_speed) = (false, 0.0_f32);
        self.guards.clear();
        for (guard, known) in inspection.guards().zip(&mut runner.known) {
            let metres = guard.position.distance(runner.position);
            let eyes =
                [runner.position, guard.position].map(|it| it + Vec3::Y * guard.def.eye_height);
            let is_in_view = metres <= SIGHT && !inspection.is_hidden(eyes[0], eyes[1]);
            if is_hunter(&guard) && (is_in_view || metres <= HEARING) {
                *known = Some((setup.level.nearest_node(guard.position)?, thought));
                is_watched |= is_in_view;
            }
            if let Some((node, _)) = known.filter(|it| thought - it.1 <= MEMORY) {
                self.guards.offer(node, node, 0.0, 0.0);
                guard_speed = guard_speed.max(guard.def.run_speed);
            }
        }
        let pace = setup.run_speed / guard_speed;
        while let Some((spot, lead)) = self.guards.settle().filter(|it| it.1 < FORESIGHT * pace) {
            for way in setup.ways.from(spot) {
                self.guards
                    .offer(way.to, spot, lead + way.metres * pace, 0.0);
            }
        }
        let goal =
            (self.way_out(runner.spot)).unwrap_or_else(|| self.refuge(runner.spot, !is_watched));
        runner.path = self.own.trail(goal).collect();
        Ok(match goal == runner.spot {
            true if setup.has_locker[goal as usize] && !is_watched => Stance::Hidden,
            true => Stance::Crouching,
            false => Stance::Standing,
        })
    }

    /// Searches from `start` among the spots that the player gets to ahead of the known guards, and returns
    /// the first for which `is_last` holds.
    fn explore(
        &mut self,
        start: u32,
        rest: impl Fn(u32) -> f32,
        mut is_last: impl FnMut(u32, f32, f32) -> bool,
    ) -> Option<u32> {
        // A guard who is closer than that already must not close any further.
        let least_lead = LEAD.min(self.guards.metres(start) - 0.1);
        self.own.clear();
        self.own.offer(start, start, 0.0, 0.0);
        while let Some((spot, metres)) = self.own.settle() {
            if is_last(spot, metres, self.guards.metres(spot)) {
                return Some(spot);
            }
            for way in self.setup.ways.from(spot) {
                if self.guards.metres(way.to) - (metres + way.metres) >= least_lead {
                    self.own
                        .offer(way.to, spot, metres + way.metres, rest(way.to));
                }
            }
        }
        None
    }

    /// A spot on a safe way to an exit, which is either the exit or well past the known guards.
    fn way_out(&mut self, start: u32) -> Option<u32> {
        let setup = self.setup;
        let rest = |spot: u32| setup.to_exit[spot as usize];
        if setup.exits.is_empty() || rest(start).is_infinite() {
            return None;
        }
        let is_clear = |spot| rest(spot) <= (rest(start) - 2.0 * FORESIGHT).max(0.0);
        let is_too_far = |spot, metres| metres + rest(spot) > rest(start) + LONGEST_DETOUR;
        (self.explore(start, rest, |spot, metres, _| {
            is_clear(spot) || is_too_far(spot, metres)
        }))
        .filter(|&spot| is_clear(spot))
    }

    /// The spot nearby that is farthest from the known guards, or a hiding spot if it `may_hide`.
    fn refuge(&mut self, start: u32, may_hide: bool) -> u32 {
        let (setup, mut best) = (self.setup, (f32::MIN, start));
        self.explore(
            start,
            |_| 0.0,
            |spot, metres, lead| {
                let is_hideout = may_hide && setup.has_locker[spot as usize];
                let worth = lead.min(FORESIGHT) + FORESIGHT * f32::from(is_hideout) - 0.1 * metres;
                if worth > best.0 {
                    best = (worth, spot);
                }
                metres > FORESIGHT
            },
        );
        best.1
    }

    /// Moves the player for a frame, and returns whether it has got to an exit.
    fn run(&self, game: &mut Game, runner: &mut Runner) -> Result<bool> {
        let mut metres = self.setup.run_speed * FRAME;
        loop {
            let next = self.setup.ways.position(runner.spot);
            match game.world.inspect().door_on(runner.position, next) {
                Some((door, DoorState::Closed)) => game.world.set_door(door, DoorState::Open)?,
                Some((_, DoorState::Locked)) => return Ok(false),
                _ => {}
            }
            let gap = runner.position.distance(next);
            runner.position = hunch_tools::walk(game.world.level(), runner.position, next, metres);
            metres -= gap;
            let is_at_exit =
                !self.setup.exits.is_empty() && self.setup.to_exit[runner.spot as usize] == 0.0;
            if metres < 0.0 || is_at_exit || runner.path.is_empty() {
                return Ok(metres >= 0.0 && is_at_exit);
            }
            runner.spot = runner.path.pop().unwrap_or(runner.spot);
        }
    }
}
