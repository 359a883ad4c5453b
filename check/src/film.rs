//! Plays a route once more, and keeps what a film of it needs.

use anyhow::Result;
use glam::Vec3;
use hunch::FixtureId;

use crate::Frame;
use crate::attempt::attempt;
use crate::forecast::{Risk, note_views};
use crate::game::Game;
use crate::route_search::Stride;
use crate::setup::Setup;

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
                _ if spot as usize >= setup.level.node_count() => {}
                Risk::SeenStanding => frame.seen[0].push(spot),
                Risk::SeenCrouching => frame.seen[1].push(spot),
                _ => {}
            })?;
        }
        for nodes in &mut frame.seen {
            nodes.sort_unstable();
            nodes.dedup();
        }
        frames.push(frame);
        Ok(())
    };
    attempt(setup, route, prize, &mut add_frame)?;
    Ok(frames)
}
