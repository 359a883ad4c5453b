//! Plays a route once more, for its film and for the margins that it really has. Those may be less than was
//! planned, if guards have found a clue.

use anyhow::Result;
use glam::Vec3;
use hunch::FixtureId;

use crate::attempt::attempt;
use crate::danger::AMPLE_MARGIN;
use crate::forecast::{Risk, note_views};
use crate::game::Game;
use crate::route_search::Stride;
use crate::setup::Setup;
use crate::{Frame, Gait};

/// A film shows the views of only the guards within this many metres of the player.
const NEARBY: f32 = 25.0;

pub fn shoot(setup: &Setup, route: &[Stride], prize: Option<FixtureId>) -> Result<Vec<Frame>> {
    let mut frames = Vec::new();
    let mut add_frame = |game: &Game, player: Vec3| {
        let mut frame = Frame {
            player,
            guards: game.poses(),
            seen: Default::default(),
        };
        let guards = game.world.inspect().guards();
        for guard in guards.filter(|it| it.position.distance(player) <= NEARBY) {
            note_views(setup, game, &guard, |spot, risk| match risk {
                Risk::SeenStanding => frame.seen[0].push(spot),
                Risk::SeenCrouching => frame.seen[1].push(spot),
                _ => {}
            })?;
        }
        for spots in &mut frame.seen {
            spots.sort_unstable();
            spots.dedup();
        }
        frames.push(frame);
        Ok(())
    };
    attempt(setup, route, prize, &mut add_frame)?;
    Ok(frames)
}

/// The slices by which the way from one stride to the next misses being seen, unless that is ample.
pub fn margin(film: &[Frame], from: Stride, to: Stride) -> Option<u32> {
    let stance = usize::from(to.gait != Gait::Run);
    let is_seen = |&slice: &u32| {
        let seen = film
            .get(slice as usize)
            .map_or(&[][..], |it| &it.seen[stance]);
        [from, to]
            .iter()
            .any(|it| seen.binary_search(&it.spot).is_ok())
    };
    let slices = from.slice.saturating_sub(AMPLE_MARGIN)..=to.slice + AMPLE_MARGIN;
    let gap = |slice: u32| slice.abs_diff(slice.clamp(from.slice, to.slice));
    (slices.filter(is_seen).map(gap).min()).filter(|_| to.gait != Gait::Hide)
}
