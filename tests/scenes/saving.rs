//! A world that is saved, moved to another level or replayed goes on as it would have.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// A game that uses every part of a world.
fn busy_game(level: &Arc<Level>) -> (Game, FixtureId) {
    let mut game = Game::sensing(
        level,
        &[
            point(35.5, 14.5),
            point(11.5, 20.5),
            point(60.5, 30.5),
            point(2.5, 38.5),
        ],
        Vec3::NEG_Z,
    );
    let world = &mut game.world;
    let door = world
        .add_door(
            &Volume::new(Vec3::new(47.5, 1.0, 15.0), Vec3::new(0.2, 2.0, 2.0)),
            DoorState::Closed,
        )
        .unwrap();
    world
        .add_light(&Volume::new(point(30.0, 3.0), Vec3::splat(8.0)), 0.2)
        .unwrap();
    world.add_hiding_spot(point(25.5, 1.5)).unwrap();
    world.add_evidence(point(11.5, 12.5), 9).unwrap();
    world.set_guard_patrol(game.actors[2].id, &[]).unwrap();
    let stops = [point(2.5, 30.5), point(7.5, 39.5)].map(|position| Stop {
        position,
        facing: Vec3::X,
        wait: 0.5,
    });
    world.set_guard_patrol(game.actors[3].id, &stops).unwrap();
    (game, door)
}

/// Plays the target's part in a frame of `busy_game`, and makes the game's own changes.
fn direct(game: &mut Game, door: FixtureId, frame: u32) {
    let run = 4.0 * FRAME * frame.saturating_sub(40).min(300) as f32;
    if frame >= 250 {
        return game.vanish();
    }
    game.place(point(36.0 + run, 9.5), Stance::Standing);
    match frame {
        130 => game.world.set_door(door, DoorState::Locked).unwrap(),
        150 => game.world.remove_guard(game.actors.remove(3).id).unwrap(),
        170 => game.add_guard(game.squad, point(40.5, 27.5)),
        200 => game
            .world
            .make_noise(point(44.5, 25.5), 30.0, NoiseKind::Distraction, 5)
            .unwrap(),
        _ => {}
    }
}

fn outputs(game: &Game) -> impl PartialEq + std::fmt::Debug {
    let orders: Vec<_> = game
        .actors
        .iter()
        .enumerate()
        .map(|(index, actor)| {
            (
                actor.id,
                game.order(index),
                game.world.route(actor.id).unwrap().to_vec(),
            )
        })
        .collect();
    (orders, game.world.events().to_vec(), game.belief())
}

#[test]
fn a_game_saved_and_loaded_at_every_tick_continues_bit_for_bit() {
    let level = Sketch::new(MANOR).level;
    let ((mut plain, door), (mut loaded, _)) = (busy_game(&level), busy_game(&level));
    for frame in 0..600 {
        for game in [&mut plain, &mut loaded] {
            direct(game, door, frame);
        }
        let bytes = loaded.world.save();
        assert!(
            bytes == plain.world.save(),
            "the saves differ at frame {frame}"
        );
        loaded.world = World::new(
            level.clone(),
            &WorldDef {
                target_speed: 9.0,
                ..WorldDef::default()
            },
        )
        .unwrap();
        loaded.world.restore(&bytes).unwrap();
        plain.frame();
        loaded.frame();
        assert!(
            outputs(&plain) == outputs(&loaded),
            "they part at frame {frame}"
        );
    }
    for kind in [
        EventKind::Spotted,
        EventKind::Lost,
        EventKind::FoundEvidence,
        EventKind::Heard,
    ] {
        assert!(plain.has_told(kind), "{kind:?}");
    }
}

fn small_hunt() -> Game {
    let mut game = Game::sensing(
        &Sketch::new("...... ####.. ......").level,
        &[point(0.5, 0.5)],
        Vec3::X,
    );
    game.world
        .add_door(
            &Volume::new(Vec3::new(5.0, 1.0, 1.5), Vec3::new(2.0, 2.0, 0.2)),
            DoorState::Closed,
        )
        .unwrap();
    game.place(point(4.5, 0.5), Stance::Standing);
    game.go(point(4.5, 2.5), 4.0, Stance::Standing);
    game.go(point(3.5, 2.5), 4.0, Stance::Crouching);
    game
}

#[test]
fn damaged_and_newer_bytes_are_refused_and_change_nothing() {
    let mut game = small_hunt();
    let good = game.world.save();
    let mut refusal = |bytes: &[u8]| game.world.restore(bytes).unwrap_err().to_string();
    for length in 0..good.len() {
        assert!(refusal(&good[..length]).contains(if length < 8 {
            "not a saved world"
        } else {
            "damaged"
        }));
        let mut flipped = good.clone();
        flipped[length] ^= 1 << (length % 8);
        refusal(&flipped);
    }
    let mut newer = good.clone();
    newer[8] = 3;
    assert_eq!(
        refusal(&newer),
        "bytes: the saved world has format 3, which is newer than this release's 2"
    );
    assert!(game.world.save() == good);
}

/// The file is `small_hunt`, as format 1 saved it. It must load in every later release.
#[test]
fn a_save_of_format_1_still_loads() {
    let expected = small_hunt();
    let mut game = Game {
        world: World::new(expected.world.level().clone(), &WorldDef::default()).unwrap(),
        ..small_hunt()
    };
    game.world
        .restore(&std::fs::read("tests/fixtures/format-1.hunchsave").unwrap())
        .unwrap();
    let order = game.order(0);
    assert_eq!(
        (order.awareness, order.activity, order.target),
        (Awareness::Alert, Activity::Chase, game.target)
    );
    game.play_until(2.0, |game| game.order(0).door != FixtureId::NONE);
    (game.world.set_door(game.order(0).door, DoorState::Open)).unwrap();
    game.play_until(3.0, |game| game.has_told(EventKind::Caught));
}

#[test]
fn a_world_or_a_save_moves_to_a_changed_level() {
    let old = Sketch::new(MANOR).level;
    // A wing is added, which renumbers every node; and the whole level is remade at twice the
    // detail.
    let wing: String = MANOR
        .lines()
        .map(|row| format!("{}{}\n", &row[..71], ".".repeat(12)))
        .collect();
    for new in [
        Sketch::new(&wing).level,
        Sketch::scaled(MANOR, 1.0, 2).level,
    ] {
        let (mut game, door) = busy_game(&old);
        for frame in 0..300 {
            direct(&mut game, door, frame);
            game.frame();
        }
        game.vanish();
        game.play(1.5);
        let centre = |game: &Game| {
            game.belief()
                .iter()
                .zip(game.world.level().positions())
                .map(|(belief, position)| belief * position)
                .sum::<Vec3>()
        };
        let minds = |game: &Game| {
            (0..4)
                .map(|guard| game.order(guard))
                .map(|order| (order.activity, order.meter, order.target))
                .collect::<Vec<_>>()
        };
        let (centre_before, minds_before, bytes) = (centre(&game), minds(&game), game.world.save());

        game.world.set_level(new.clone()).unwrap();
        let mut loaded = World::new(new.clone(), &WorldDef::default()).unwrap();
        loaded.restore(&bytes).unwrap();
        assert!(loaded.save() == game.world.save());
        assert_eq!(
            (game.belief().len(), minds(&game)),
            (new.node_count(), minds_before)
        );
        assert!(
            centre(&game).distance(centre_before) < 0.5
                && (game.belief().iter().sum::<f32>() - 1.0).abs() < 1e-4
        );
        game.world.set_door(door, DoorState::Open).unwrap();
        let mut has_moved = [false; 4];
        game.play_until(5.0, |game| {
            for (guard, has_moved) in has_moved.iter_mut().enumerate() {
                *has_moved |= game.order(guard).speed > 0.0;
            }
            has_moved == [true; 4]
        });
        game.play_until(60.0, Game::is_calm);
    }
}

/// Four guards on free patrol, in a square of `count` by `count` rooms.
fn patrols(count: usize) -> Game {
    let side = 8 * count - 1;
    let is_floor = |x, z| (x % 8 != 7 || z % 8 == 3) && (z % 8 != 7 || x % 8 == 3);
    let cells = (0..side * side).map(|cell| u8::from(is_floor(cell % side, cell / side)));
    let level = Level::from_grid(&Vec::from_iter(cells), side, &LevelDef::default()).unwrap();
    let starts = [(3.5, 3.5), (83.5, 3.5), (3.5, 83.5), (83.5, 83.5)].map(|(x, z)| point(x, z));
    let mut game = Game::sensing(&level.into(), &starts, Vec3::X);
    (0..4).for_each(|guard| game.patrol_freely(guard));
    game
}

#[test]
fn a_calm_save_does_not_grow_with_the_level_or_with_time() {
    let largest_save = |count| {
        let mut game = patrols(count);
        let size = |_| {
            game.play(2.05);
            game.world.save().len()
        };
        (0..120).map(size).max().unwrap()
    };
    let sizes = [14, 40].map(largest_save);
    assert!(
        sizes[1] < sizes[0] * 5 / 4 && sizes[1] < 50_000,
        "{sizes:?}"
    );
}

#[test]
fn patrols_who_have_seen_more_than_they_remember_go_on_bit_for_bit() {
    let (mut plain, mut loaded) = (patrols(16), patrols(16));
    for frame in 0..12_000 {
        if frame % 97 == 0 || frame > 11_800 {
            let save = loaded.world.save();
            assert!(save == plain.world.save(), "frame {frame}");
            loaded.world.restore(&save).unwrap();
        }
        plain.frame();
        loaded.frame();
    }
}

#[test]
fn patrols_cover_a_level_that_is_larger_than_they_remember() {
    let mut game = patrols(14);
    let level = game.world.level().clone();
    let mut is_seen = vec![false; level.node_count()];
    for _ in 0..900 {
        game.play(1.0);
        for actor in &game.actors {
            let view = level.visible_nodes(level.nearest_node(actor.position).unwrap());
            (view.unwrap()).for_each(|node| is_seen[node as usize] = true);
        }
    }
    let share = is_seen.iter().filter(|&&it| it).count() as f32 / is_seen.len() as f32;
    assert!(share > 0.97, "{share}");
}

#[test]
fn a_recording_that_has_dropped_its_start_and_changed_level_replays_exactly() {
    let (mut game, door) = busy_game(&Sketch::new(MANOR).level);
    game.world.record(1.0).unwrap();
    for frame in 0..500 {
        direct(&mut game, door, frame);
        game.frame();
        if [100, 470, 480].contains(&frame) {
            let level = Sketch::scaled(MANOR, 1.0, 1 + usize::from(frame == 470)).level;
            game.world.set_level(level).unwrap();
        }
    }
    let recording = game.world.save_recording().unwrap();
    let mut replay = Replay::new(&recording).unwrap();
    let kept = f64::from(game.time) - replay.time();
    assert!((1.0..2.2).contains(&kept), "{kept}");
    while let Some((_, refusal)) = replay.advance().unwrap() {
        assert_eq!(refusal, None);
    }
    assert!(replay.strayed_at().is_none() && replay.world().save() == game.world.save());
}

#[test]
fn a_recording_runs_on_while_the_hunts_are_too_large_to_copy_in_a_frame() {
    let mut world = World::new(Sketch::hall(100, 100).level, &WorldDef::default()).unwrap();
    let squads = [(); 100].map(|()| world.add_squad(&SquadDef::default()).unwrap());
    let start_after_a_second = |world: &mut World| {
        (0..60).for_each(|_| world.step(FRAME).unwrap());
        (Replay::new(&world.save_recording().unwrap()).unwrap()).time()
    };
    world.record(0.1).unwrap();
    (squads.iter()).for_each(|&squad| world.raise_alarm(squad, Vec3::ZERO).unwrap());
    assert_eq!(start_after_a_second(&mut world), 0.0);
    (squads[10..].iter()).for_each(|&squad| world.call_off(squad).unwrap());
    assert!(start_after_a_second(&mut world) > 1.7);
}
