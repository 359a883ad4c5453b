//! Saving, restoring, recording and changing level, in the middle of a search.

use std::ptr::null_mut;

use super::baking::Baked;
use super::game::Game;

/// Notes the size of the world's save, and returns it in bytes.
pub fn weigh(game: &mut Game, row: &'static str) -> u32 {
    let mut size = 0;
    call!(hunch_world_save(game.world, null_mut(), 0, &mut size));
    game.column.fact(row, f64::from(size) / 1e3);
    size
}

pub fn save_and_record(game: &mut Game) {
    let world = game.world;
    game.start_search();
    game.play("A frame of a search", 180, |_, _| {});
    let mut size = weigh(game, "A hunting world's save (KB)");
    // A frame is played first, so that the save is not of the state that was just weighed.
    game.play("A frame of a search", 1, |_, _| {});
    let mut bytes = vec![1; 2 * size as usize];
    let (room, bytes) = (bytes.len() as u32, bytes.as_mut_ptr());
    game.play("Save", 1, |_, _| {
        call!(hunch_world_save(world, bytes, room, &mut size))
    });
    game.once("Restore", |_| {
        call!(hunch_world_restore(world, bytes, size))
    });

    // The recording is short, so that it starts afresh several times.
    game.play("A frame while recording", 130, |_, frame| {
        if frame == 0 {
            call!(hunch_world_record(world, 0.5));
        }
    });
    call!(hunch_world_record(world, 0.0));
}

pub fn change_level(game: &mut Game, level: &Baked, next_tile: &Baked) {
    let world = game.world;
    game.once("`set_level` to the same level", |_| {
        call!(hunch_world_set_level(world, level.0));
    });
    game.play("`set_level` to the next tile", 1, |_, _| {
        call!(hunch_world_set_level(world, next_tile.0));
    });
    call!(hunch_world_set_level(world, level.0));
}
