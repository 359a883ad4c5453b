//! Sums a forecast up as the share of the time that places are watched.

use crate::forecast::{Forecast, Risk};
use crate::setup::Setup;

/// Floor, in square metres: all of it, and then weighted by the three shares of a [`Watch`].
type Areas = [f64; 4];

pub struct Watch {
    pub nodes: Vec<Option<[f32; 2]>>,
    pub standing: f32,
    pub crouching: f32,
    pub never: f32,
    rooms: Vec<Areas>,
}

fn shares([whole, parts @ ..]: Areas) -> [f32; 3] {
    parts.map(|part| (part / whole.max(f64::MIN_POSITIVE)) as f32)
}

pub fn summarise(setup: &Setup, forecast: &Forecast) -> Watch {
    let share = |node, risk| {
        let slices = forecast.spells(node, risk).iter().map(|spell| spell.len());
        slices.sum::<usize>() as f32 / setup.slices as f32
    };
    let of_node = |node| {
        let risks = [Risk::SeenStanding, Risk::SeenCrouching];
        (setup.is_reachable(node)).then(|| risks.map(|risk| share(node, risk)))
    };
    let level = &setup.level;
    let nodes = Vec::from_iter((0..level.node_count() as u32).map(of_node));
    let (mut whole, mut rooms) = (
        Areas::default(),
        vec![Areas::default(); level.rooms().len()],
    );
    for ((node, &area), &room) in nodes.iter().zip(level.areas()).zip(level.node_rooms()) {
        let Some([standing, crouching]) = *node else {
            continue;
        };
        let weights = [1.0, standing, crouching, f32::from(standing == 0.0)];
        for areas in [&mut whole, &mut rooms[room as usize]] {
            (areas.iter_mut().zip(weights)).for_each(|(sum, it)| *sum += f64::from(area * it));
        }
    }
    let [standing, crouching, never] = shares(whole);
    Watch {
        nodes,
        standing,
        crouching,
        never,
        rooms,
    }
}

impl Watch {
    /// A room's `standing` and `never`, unless the player cannot get to it.
    pub fn of_room(&self, room: u32) -> Option<(f32, f32)> {
        let areas = self.rooms[room as usize];
        let [standing, _, never] = shares(areas);
        (areas[0] > 0.0).then_some((standing, never))
    }
}
