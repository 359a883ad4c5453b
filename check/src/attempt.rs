//! Plays a route in the real world.

use anyhow::Result;
use glam::Vec3;
use hunch::{DoorState, FixtureId, Stance};

use crate::Gait;
use crate::game::{FRAMES_PER_SLICE, Game};
use crate::route_search::Stride;
use crate::setup::Setup;

pub struct Attempt {
    /// The slice in which the player was noticed or stopped, and where it was, unless it got through.
    pub failure: Option<(u32, Vec3)>,
    /// The last stride at which the player had just shut a door or taken the prize, which may have changed
    /// what guards do. It comes with a save of that moment.
    pub last_meddling: Option<(usize, Vec<u8>)>,
}

/// The player opens each door in its way and shuts it again, and switches off the marker of the `prize` when
/// it gets there. `watch` is shown the game and the player's position at the start of each slice.
pub fn attempt(
    setup: &Setup,
    route: &[Stride],
    prize: Option<FixtureId>,
    watch: &mut dyn FnMut(&Game, Vec3) -> Result<()>,
) -> Result<Attempt> {
    let (mut game, mut opened) = (setup.game(&setup.save)?, None);
    watch(&game, setup.ways.position(setup.start))?;
    let mut attempt = Attempt {
        failure: None,
        last_meddling: None,
    };
    for (index, (from, to)) in route.iter().zip(&route[1..]).enumerate() {
        let [start, end] = [from, to].map(|it| setup.ways.position(it.spot));
        let door = game.world.inspect().door_on(start, end).map(|it| it.0);
        let mut has_meddled = index > 0 && from.has_prize && !route[index - 1].has_prize;
        if let Some(prize) = prize.filter(|_| has_meddled) {
            game.world.set_fixture_enabled(prize, false)?;
        }
        if let Some(passed) = opened.take_if(|it| Some(*it) != door) {
            game.world.set_door(passed, DoorState::Closed)?;
            has_meddled = true;
        }
        if has_meddled && opened.is_none() {
            attempt.last_meddling = Some((index, game.world.save()));
        }
        let stance = match to.gait {
            Gait::Run => Stance::Standing,
            Gait::Hide => Stance::Hidden,
            Gait::Wait | Gait::Sneak => Stance::Crouching,
        };
        let frames = (to.slice - from.slice) * FRAMES_PER_SLICE;
        for frame in 1..=frames {
            let position = start.lerp(end, frame as f32 / frames as f32);
            let is_let_through = open_door(&mut game, [start, end], &mut opened)?;
            game.place_player(position, stance)?;
            game.frame()?;
            if !is_let_through || game.notice().is_some() {
                attempt.failure = Some((from.slice + (frame - 1) / FRAMES_PER_SLICE, position));
                return Ok(attempt);
            }
            if frame.is_multiple_of(FRAMES_PER_SLICE) {
                watch(&game, position)?;
            }
        }
    }
    Ok(attempt)
}

/// Opens the door on a walk if it is closed, and notes that. Returns false if a guard has locked it.
fn open_door(
    game: &mut Game,
    [from, to]: [Vec3; 2],
    opened: &mut Option<FixtureId>,
) -> Result<bool> {
    match game.world.inspect().door_on(from, to) {
        Some((door, DoorState::Closed)) => {
            game.world.set_door(*opened.insert(door), DoorState::Open)?;
            Ok(true)
        }
        door => Ok(door.is_none_or(|it| it.1 != DoorState::Locked)),
    }
}
