//! A change to a level in play disturbs only those whom it concerns.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// Sixteen guards on free patrol, in a level so large that a plan takes several ticks.
fn patrols(level: &Arc<Level>) -> Game {
    let mut random = fastrand::Rng::with_seed(1);
    let places = [(); 16].map(|()| level.positions()[random.usize(..level.node_count())]);
    let mut game = Game::sensing(level, &places, Vec3::X);
    (0..16).for_each(|guard| game.patrol_freely(guard));
    game
}

fn crate_at(place: Vec3) -> Volume {
    Volume::new(place + Vec3::Y * 0.5, Vec3::ONE)
}

fn large_manor() -> Arc<Level> {
    Sketch::scaled(MANOR, 1.0, 2).level
}

#[test]
fn a_crate_that_moves_outside_the_level_changes_nothing() {
    let level = large_manor();
    let [still, moving] = [0.0, 0.01].map(|step| {
        let (mut game, mut place) = (patrols(&level), point(-50.0, -50.0));
        let id = game.world.add_blocker(&crate_at(place)).unwrap();
        for frame in 0..600 {
            if frame == 300 {
                game.sight(point(36.5, 13.5), Vec3::X);
            }
            place.x += step;
            game.world.move_fixture(id, &crate_at(place)).unwrap();
            game.frame();
        }
        Vec::from_iter(game.actors.iter().map(|actor| actor.position))
    });
    assert_eq!(still, moving);
}

#[test]
fn a_guard_keeps_walking_while_a_crate_is_pushed_across_its_way() {
    let level = Sketch::hall(40, 12).level;
    let mut game = Game::sensing(&level, &[point(1.5, 6.5)], Vec3::X);
    let post = point(38.5, 6.5);
    game.post(0, post);
    let id = game.world.add_blocker(&crate_at(point(25.0, 1.0))).unwrap();
    game.play(0.5);
    while game.actors[0].position.distance(post) > 1.0 {
        let place = point(25.0, 1.0 + 0.4 * game.time);
        game.world.move_fixture(id, &crate_at(place)).unwrap();
        let is_far = game.actors[0].position.distance(place) > 2.5;
        assert!(game.order(0).speed > 0.0 || !is_far);
        game.frame();
        assert!((game.actors[0].position - place).abs().max_element() > 0.5);
        assert!(game.time < 28.0);
    }
}

#[test]
fn a_new_sight_range_stops_nobody() {
    let mut game = patrols(&large_manor());
    game.play(1.0);
    for range in [14.0, 9.0, 3.0, 19.0] {
        let speeds = |game: &Game| Vec::from_iter((0..16).map(|guard| game.order(guard).speed));
        let before = speeds(&game);
        game.change_guards(|def| def.zones[1].range = range);
        assert_eq!(speeds(&game), before);
        game.play(0.5);
    }
}

#[test]
fn a_short_sighted_guard_still_searches_every_corner() {
    let sketch = Sketch::hall(12, 12);
    for corner in [
        point(0.5, 0.5),
        point(11.5, 0.5),
        point(0.5, 11.5),
        point(11.5, 11.5),
    ] {
        let mut game = Game::sensing(&sketch.level, &[point(6.5, 6.5)], Vec3::X);
        game.change_guards(|def| {
            def.search_time = FOREVER;
            def.zones.iter_mut().for_each(|zone| zone.range = 2.0);
        });
        game.place(corner, Stance::Crouching);
        game.raise_alarm(point(6.5, 6.5));
        game.play_until(240.0, |game| game.has_told(EventKind::Spotted));
    }
}

#[test]
fn a_world_restored_amid_moving_gates_and_flickering_lights_goes_on_bit_for_bit() {
    let level = large_manor();
    let mut game = patrols(&level);
    let starts = [
        point(30.0, 9.5),
        point(36.5, 14.5),
        point(47.5, 15.0),
        point(11.5, 20.5),
    ];
    let crates = starts.map(|place| game.world.add_blocker(&crate_at(place)).unwrap());
    let door = (game
        .world
        .add_door(&crate_at(point(40.0, 9.5)), DoorState::Closed))
    .unwrap();
    let lit = Volume::new(point(36.0, 12.0), Vec3::splat(14.0));
    let light = game.world.add_light(&lit, 1.0).unwrap();
    let edit = |world: &mut World, frame: usize| {
        let shift = Vec3::new(0.13, 0.0, 0.07) * (frame % 40) as f32;
        for (&id, start) in crates.iter().zip(starts).chain([(&door, point(40.0, 9.5))]) {
            world.move_fixture(id, &crate_at(start + shift)).unwrap();
        }
        let states = [DoorState::Open, DoorState::Locked, DoorState::Closed];
        world.set_door(door, states[frame / 2 % 3]).unwrap();
        world.set_light(light, (frame % 3) as f32 / 2.0).unwrap();
    };
    let mut copy = World::new(level, &WorldDef::default()).unwrap();
    for frame in 0..240 {
        if frame % 80 == 40 {
            game.sight(point(36.5, 13.5), Vec3::X);
        }
        edit(&mut game.world, frame);
        copy.restore(&game.world.save()).unwrap();
        for world in [&mut game.world, &mut copy] {
            world.step(FRAME).unwrap();
            edit(world, frame + 7);
            world.step(FRAME).unwrap();
        }
        assert!(copy.save() == game.world.save(), "frame {frame}");
        game.frame();
    }
}

#[test]
fn a_volley_is_heard_by_every_squad_within_half_a_second_even_across_a_save() {
    let level = Sketch::hall(90, 60).level;
    let mut world = World::new(level.clone(), &WorldDef::default()).unwrap();
    let guards = [0.0, 1.0, 2.0, 3.0].map(|row| {
        let squad = world.add_squad(&SquadDef::default()).unwrap();
        let place = point(85.5, 10.5 + 12.0 * row);
        (world.add_guard(squad, place, Vec3::X, &GuardDef::default())).unwrap()
    });
    for tag in 0..7 {
        let place = point(3.5, 4.5 + 8.0 * tag as f32);
        (world.make_noise(place, 100.0, NoiseKind::Violence, tag)).unwrap();
    }
    let (mut copy, mut heard) = (World::new(level, &WorldDef::default()).unwrap(), Vec::new());
    for _ in 0..30 {
        copy.restore(&world.save()).unwrap();
        world.step(FRAME).unwrap();
        copy.step(FRAME).unwrap();
        assert!(copy.save() == world.save());
        let hearings = world
            .events()
            .iter()
            .filter(|it| it.kind == EventKind::Heard);
        heard.extend(hearings.map(|event| (event.tag, event.guard)));
    }
    let every = (0..7).flat_map(|tag| guards.map(|guard| (tag, guard)));
    assert_eq!(heard, Vec::from_iter(every));
}

#[test]
fn a_far_shot_is_heard_round_the_end_of_a_wall_and_sought_beyond_it() {
    let row = |z: usize| {
        format!(
            "{0}{1}{0} ",
            ".".repeat(40),
            if z < 34 { "#.#.#" } else { "....." }
        )
    };
    let level = Sketch::new(&String::from_iter((0..40).map(row))).level;
    let (shot, post) = (point(10.5, 20.5), point(70.5, 20.5));
    for (range, is_heard) in [(60.0, false), (100.0, true)] {
        let mut game = Game::sensing(&level, &[post], Vec3::X);
        game.make_noise(shot, range, NoiseKind::Violence);
        game.play(1.0);
        assert_eq!(game.has_told(EventKind::Heard), is_heard);
        if is_heard {
            game.play_until(30.0, |game| game.actors[0].position.distance(shot) < 12.0);
        }
    }
}
