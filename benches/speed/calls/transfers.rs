//! Times the calls that pass the most data, for comparison with each wrapper's. A wrapper adds about
//! the same to every other call, which its mean frame shows.

use std::ptr::null_mut;

use hunch::internals::hunch_level_destroy;
use hunch::{ConeVertex, Line, TargetId};
use serde_json::{Map, Value};

use crate::clock;
use crate::game::Game;

const TRIES: usize = 12;

/// The least milliseconds of each call, by the names that the wrappers' benchmarks also print.
pub fn transfers(game: &Game, level: &[u8]) -> Map<String, Value> {
    let mut times = Map::new();
    let mut time = |name: &str, work: &mut dyn FnMut()| {
        let least = (0..TRIES).fold(f64::MAX, |least, _| least.min(clock::time(&mut *work)));
        times.insert(name.into(), (least * 1e3).into());
    };
    let (world, nobody) = (game.world, TargetId::NONE);
    let nodes = game.inspect(|world| world.level().node_count());

    let mut belief = vec![0.0; nodes];
    let (chances, room) = (belief.as_mut_ptr(), nodes as u32);
    time("Read a belief", &mut || {
        call!(hunch_get_belief(
            world,
            game.squads[0],
            nobody,
            chances,
            room,
            &mut 0
        ));
    });
    let mut cone = vec![ConeVertex::default(); 65_536];
    let (vertices, room) = (cone.as_mut_ptr(), cone.len() as u32);
    time("Read every sight cone", &mut || {
        for guard in game.guards() {
            call!(hunch_get_sight_cone(
                world, guard, nobody, 1.0, vertices, room, &mut 0
            ));
        }
    });
    let mut lines = Vec::<Line>::with_capacity(8 * nodes + 65_536);
    let (lines, room) = (lines.as_mut_ptr(), lines.capacity() as u32);
    time("Read the overlay's lines", &mut || {
        call!(hunch_get_lines(world, 31, lines, room, &mut 0));
    });

    let mut save = game.inspect(|world| world.save());
    let (bytes, size) = (save.as_mut_ptr(), save.len() as u32);
    time("Save", &mut || {
        call!(hunch_world_save(world, bytes, size, &mut 0));
    });
    time("Restore", &mut || {
        call!(hunch_world_restore(world, bytes, size));
    });
    time("Load the level", &mut || {
        let (size, mut loaded) = (level.len() as u32, null_mut());
        call!(hunch_level_load(level.as_ptr(), size, &mut loaded));
        // SAFETY: nothing else holds the level.
        unsafe { hunch_level_destroy(loaded) };
    });
    times
}
