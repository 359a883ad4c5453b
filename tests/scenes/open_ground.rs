//! Hunts among the sparse nodes of open ground.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

pub fn hills(is_rock: impl FnMut(u32, u32) -> bool) -> Arc<Level> {
    let (navmesh, solid) = Soup::hills(90, is_rock);
    let def = LevelDef::default();
    Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &def)
        .unwrap()
        .into()
}

#[test]
fn the_node_of_an_undetected_target_between_the_nodes_is_never_ruled_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let level = hills(|_, _| random.u32(..30) == 0);
    let mut checked = 0;
    for case in 0..20 {
        let mut anywhere = || on_hills(25.0 + 40.0 * random.f32(), 25.0 + 40.0 * random.f32());
        let on_floor = |place: Vec3| level.positions()[level.nearest_node(place).unwrap() as usize];
        let mut game = Game::sensing(&level, &[(); 3].map(|()| on_floor(anywhere())), Vec3::X);
        game.change_guards(|def| (def.walk_speed, def.run_speed) = (0.7, 1.0));
        let mut position = on_floor(anywhere());
        game.place(position, Stance::Standing);
        game.sight(position, Vec3::ZERO);
        let mut goal = anywhere();
        for _ in 0..10 * 60 {
            let next = position.move_towards(goal, 3.0 * FRAME);
            let next = on_hills(next.x, next.z);
            if level
                .is_blocked(position + Vec3::Y, next + Vec3::Y)
                .unwrap()
            {
                goal = anywhere();
                continue;
            }
            let nodes = [position, next].map(|place| level.nearest_node(place).unwrap() as usize);
            position = next;
            game.place(position, Stance::Crouching);
            game.frame();
            let belief = game.belief();
            // In the frame after a sighting, all the belief is still where the target was seen.
            assert!(
                belief[nodes[1]] > 0.0 || belief[nodes[0]] > 0.99,
                "case {case} at {position}"
            );
            checked += u32::from(belief[nodes[1]] < 0.5);
        }
    }
    assert!(checked > 2000, "{checked}");
}

#[test]
fn guards_find_someone_who_crouches_behind_any_side_of_a_rock() {
    let level = hills(|x, z| (x, z) == (44, 46));
    for (x, z) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (0.9, 0.9)] {
        let out = |metres: f32| on_hills(45.0 + x * metres, 47.0 + z * metres);
        let mut game = Game::sensing(&level, &[out(-15.0)], point(x, z));
        game.place(out(1.4), Stance::Crouching);
        game.world.raise_alarm(game.squad, out(-5.0)).unwrap();
        game.play_until(25.0, |game| game.has_told(EventKind::Spotted));
    }
}

/// How many of 100 targets are found within 30 s of an alarm 2 to 7 m from them. Each is in a hiding spot, or
/// crouches in a patch with the given light and width.
fn found_near_an_alarm(level: &Arc<Level>, patch: Option<(f32, f32)>) -> usize {
    let mut random = fastrand::Rng::with_seed(1);
    let mut within = move |metres: f32| metres * (2.0 * random.f32() - 1.0);
    let is_found = |_: &u32| {
        let (x, z) = (46.0 + within(6.0), 46.0 + within(6.0));
        let mut game = Game::sensing(level, &[on_hills(x - 18.0, z + within(4.0))], Vec3::X);
        game.play(1.0 + within(1.0));
        let (hideout, world) = (on_hills(x, z), &mut game.world);
        let (cover, stance) = match patch {
            None => (world.add_hiding_spot(hideout), Stance::Hidden),
            Some((light, width)) => {
                let patch = Volume::new(hideout, Vec3::new(width, 15.0, width));
                (world.add_light(&patch, light), Stance::Crouching)
            }
        };
        cover.unwrap();
        game.place(hideout, stance);
        let away = glam::Vec2::from_angle(within(std::f32::consts::PI)) * (4.5 + within(2.5));
        game.raise_alarm(on_hills(x + away.x, z + away.y));
        (0..30 * 60).any(|_| {
            game.frame();
            game.has_just_told(EventKind::Spotted)
        })
    };
    (0..100).filter(is_found).count()
}

/// Bare hills with the default nodes, and with nodes 1 m apart throughout.
pub fn graded_and_even() -> [Arc<Level>; 2] {
    let (navmesh, solid) = Soup::hills(90, |_, _| false);
    let def = LevelDef {
        open_spacing: 1.0,
        ..LevelDef::default()
    };
    let even = Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &def).unwrap();
    [hills(|_, _| false), even.into()]
}

#[test]
fn hiding_spots_and_dark_patches_are_searched_about_as_well_as_on_an_even_lattice() {
    let levels = graded_and_even();
    for patch in [None, Some((0.2, 5.0)), Some((0.0, 5.0)), Some((0.0, 90.0))] {
        let [graded, even] = levels.each_ref().map(|it| found_near_an_alarm(it, patch));
        println!("{patch:?}: {graded} against {even}");
        assert!(even >= 30 && 3 * graded >= 2 * even);
    }
}

#[test]
fn a_dark_patch_between_the_nodes_is_searched() {
    // Guards who took its floor to be lit would find about 20.
    let found = found_near_an_alarm(&hills(|_, _| false), Some((0.05, 1.5)));
    assert!(found >= 40, "{found}");
}

#[test]
fn a_narrow_dark_patch_that_is_moved_and_dimmed_restores_exactly() {
    let mut game = Game::sensing(&hills(|_, _| false), &[on_hills(36.0, 46.0)], Vec3::X);
    let patch = |x| Volume::new(on_hills(x, 44.0), Vec3::new(1.5, 5.0, 1.5));
    let [moved, _] = [44.0, 45.0].map(|x| game.world.add_light(&patch(x), 0.3).unwrap());
    game.world.move_fixture(moved, &patch(49.0)).unwrap();
    game.world.set_light(moved, 0.1).unwrap();
    game.world
        .raise_alarm(game.squad, on_hills(46.0, 44.0))
        .unwrap();
    game.play(1.0);
    game.assert_restores_exactly();
}

#[test]
fn a_door_in_a_wall_across_open_ground_keeps_guards_out_until_it_opens() {
    let level = hills(|x, z| x == 44 && z != 42);
    let mut game = Game::sensing(&level, &[on_hills(30.0, 50.0)], Vec3::X);
    let doorway = Volume::new(on_hills(45.0, 43.0) + Vec3::Y, Vec3::new(0.2, 2.4, 2.0));
    let door = game.world.add_door(&doorway, DoorState::Locked).unwrap();
    let hideout = on_hills(56.0, 50.0);
    game.place(hideout, Stance::Standing);
    game.sight(hideout, Vec3::ZERO);
    game.play(6.0);
    let sides = game.belief().into_iter().zip(level.positions());
    assert!(sides.filter(|it| it.1.x < 44.5).all(|it| it.0 == 0.0));
    assert!(game.actors[0].position.x < 45.0 && !game.has_told(EventKind::Spotted));
    game.world.set_door(door, DoorState::Open).unwrap();
    game.sight(hideout, Vec3::ZERO);
    game.play_until(15.0, |game| game.has_told(EventKind::Caught));
}

#[test]
fn every_guard_of_a_large_and_far_sighted_squad_rules_out_its_far_view() {
    let def = LevelDef {
        sight_range: 50.0,
        ..LevelDef::default()
    };
    let level = Arc::new(Level::from_grid(&[1; 60 * 120], 60, &def).unwrap());
    let posts = Vec::from_iter((0..20).map(|row| point(0.5, 2.5 + 6.0 * row as f32)));
    let mut game = Game::sensing(&level, &posts, Vec3::X);
    game.change_guards(|def| {
        (def.zones[0], def.zone_count) = (def.zones[1], 1);
        (def.zones[0].range, def.zones[0].width) = (50.0, 0.1);
    });
    game.world.raise_alarm(game.squad, posts[10]).unwrap();
    for post in &posts {
        let far = *post + Vec3::X * 40.0;
        game.world.report_heard(game.squad, far, 12.0, 0.1).unwrap();
    }
    // The guards are never moved, so each keeps to its own strip of the field.
    let mut least = vec![f32::MAX; posts.len()];
    for _ in 0..4 * 60 {
        game.world.step(FRAME).unwrap();
        let belief = game.belief();
        let at = |place| belief[level.nearest_node(place).unwrap() as usize];
        for (least, &post) in least.iter_mut().zip(&posts) {
            *least = least.min(at(post + point(40.0, 0.0)) / at(post + point(40.0, 3.0)));
        }
    }
    assert!(least.iter().all(|&ratio| ratio < 0.1), "{least:?}");
}
