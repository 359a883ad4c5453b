//! What a look may rule out of a belief, and what it may not.

use hunch::*;

use crate::common::*;

#[test]
fn a_glance_across_a_dark_corner_misses_a_croucher_and_leaves_belief_there() {
    let sketch = Sketch::new(
        "llllllll.... ............ ......1..... ............ ............ ............ ............ dddddddd....",
    );
    let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
    game.world
        .add_light(&Volume::new(point(4.0, 7.5), Vec3::new(8.0, 4.0, 1.0)), 0.1)
        .unwrap();
    game.place(point(4.5, 7.5), Stance::Crouching);
    game.raise_alarm(point(3.5, 4.0));
    let before = total(&game.belief(), &sketch.nodes("d"));
    for frame in 0..90 {
        let bearing = frame as f32 / 90.0 * std::f32::consts::TAU;
        game.world
            .set_guard_pose(
                game.actors[0].id,
                sketch.place('1'),
                point(bearing.cos(), bearing.sin()),
            )
            .unwrap();
        game.world.step(FRAME).unwrap();
        assert_eq!(game.order(0).target, TargetId::NONE);
    }
    let (dark, lit) = (
        total(&game.belief(), &sketch.nodes("d")),
        total(&game.belief(), &sketch.nodes("l")),
    );
    assert!(
        dark > 2.0 * before && dark > 5.0 * lit,
        "{before}, then {dark} in the dark and {lit} in the light"
    );
    // So it walks over for a proper look.
    game.play_until(15.0, |game| game.has_told(EventKind::Spotted));
}

#[test]
fn nothing_crosses_a_watched_doorway_unseen() {
    let sketch = Sketch::new(
        "aaaaaaaaaaaaaa#bbbbbbbbb
         a2aaaaaaaaaaaa#bbbbbbbbb
         aaaa#######aaa#bbbbbbbbb
         aaaaaaaaaa#aaaDbbbb1bbbb
         aaaaaaaaaa#aaa#bbbbbbbbb
         aaaaaaaaaa#aaa#bbbbbbbbb",
    );
    let mut game = Game::sensing(
        &sketch.level,
        &[sketch.place('1'), sketch.place('2')],
        Vec3::NEG_X,
    );
    // The first holds its ground, and its gaze.
    let watcher = game.actors.remove(0);
    game.world
        .set_guard_pose(watcher.id, watcher.position, Vec3::NEG_X)
        .unwrap();
    game.world
        .set_guard_def(
            watcher.id,
            &GuardDef {
                run_speed: 0.0,
                ..watcher.def
            },
        )
        .unwrap();
    game.sight(point(8.5, 4.5), Vec3::ZERO);
    game.place(point(13.5, 5.5), Stance::Crouching);
    for _ in 0..5 * 60 {
        game.frame();
        assert_eq!(total(&game.belief(), &sketch.nodes("b1")), 0.0);
    }
    assert!(!game.has_told(EventKind::Spotted));
    game.go(point(13.5, 3.5), 4.0, Stance::Standing);
    game.go(sketch.place('D'), 4.0, Stance::Standing);
    assert!(
        game.told(EventKind::Spotted)
            .iter()
            .any(|event| event.guard == watcher.id)
    );
}

#[test]
fn an_undetected_targets_node_is_never_ruled_out() {
    check_the_targets_node(|_, _| {});
}

#[test]
fn an_undetected_targets_node_is_never_ruled_out_by_lamplight() {
    check_the_targets_node(add_lamps);
}

#[test]
fn an_undetected_targets_node_is_never_ruled_out_through_screens() {
    check_the_targets_node(|game, random| {
        add_screens(game, random);
        if random.bool() {
            add_lamps(game, random);
        }
    });
}

fn somewhere(game: &Game, random: &mut fastrand::Rng) -> Vec3 {
    let places = game.world.level().positions();
    places[random.usize(..places.len())] + point(random.f32() - 0.5, random.f32() - 0.5)
}

/// Makes it night, with point and spot lights, two of which are carried.
fn add_lamps(game: &mut Game, random: &mut fastrand::Rng) {
    let night = WorldDef {
        ambient_light: 0.3 * random.f32(),
        ..WorldDef::default()
    };
    game.world.set_def(&night).unwrap();
    for index in 0..8 {
        let def = LampDef {
            range: 4.0 + 14.0 * random.f32(),
            brightness: 0.5 + 3.0 * random.f32(),
            cone_angle: (0.6 + 9.0 * random.f32()).min(std::f32::consts::TAU),
            softness: random.f32(),
            ..LampDef::default()
        };
        let place = somewhere(game, random) + Vec3::Y * (0.3 + 2.4 * random.f32());
        let aim = somewhere(game, random) - place;
        let lamp = game.world.add_lamp(place, aim, &def).unwrap();
        if let Some(actor) = game.actors[..2].get(index) {
            game.world.set_lamp_carrier(lamp, actor.id).unwrap();
        }
    }
}

/// Adds screens of every size and opacity, from thin panes to clouds and patches of grass.
fn add_screens(game: &mut Game, random: &mut fastrand::Rng) {
    for _ in 0..8 {
        let [width, depth] = [(); 2].map(|()| 6.0 * random.f32() * random.f32());
        let height = [0.7, 1.2, 3.0][random.usize(..3)];
        let volume = Volume {
            centre: somewhere(game, random) + Vec3::Y * height / 2.0,
            size: Vec3::new(width, height, depth),
            yaw: 7.0 * random.f32(),
        };
        let def = ScreenDef {
            opacity: (1.3 * random.f32()).min(1.0),
            is_muffling: random.u32(..2),
            ..ScreenDef::default()
        };
        game.world.add_screen(&volume, &def).unwrap();
    }
}

/// Over random levels, shadows, doors and lockers and whatever `furnish` adds, with a target who moves
/// as it likes at up to its assumed speed.
fn check_the_targets_node(furnish: fn(&mut Game, &mut fastrand::Rng)) {
    let mut checked = 0;
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let sketch = random_sketch(&mut random, 26, 18, [0.1, 0.2, 0.3][seed as usize % 3]);
        // Every other one is a navmesh, whose nodes do not line up with its walls.
        let (navmesh, walls) =
            Soup::from_map(std::str::from_utf8(&sketch.rows.join(&b' ')).unwrap());
        let level = match seed % 2 {
            0 => sketch.level,
            _ => navmesh.level(&walls, 1.3),
        };
        let anywhere =
            |random: &mut fastrand::Rng| level.positions()[random.usize(..level.node_count())];
        let mut game = Game::sensing(&level, &[(); 3].map(|()| anywhere(&mut random)), Vec3::X);
        game.change_guards(|def| def.search_time = FOREVER);
        let spots = [(); 4].map(|()| anywhere(&mut random));
        for spot in spots {
            game.world.add_hiding_spot(spot).unwrap();
            game.world
                .add_light(
                    &Volume::new(anywhere(&mut random), Vec3::splat(6.0)),
                    random.f32(),
                )
                .unwrap();
            game.world
                .add_door(
                    &Volume::new(anywhere(&mut random), Vec3::new(0.2, 5.0, 3.0)),
                    DoorState::Closed,
                )
                .unwrap();
        }
        furnish(&mut game, &mut random);
        let mut position = anywhere(&mut random);
        game.place(position, Stance::Standing);
        game.sight(position, Vec3::ZERO);
        let (mut next, mut speed, mut stance) = (position, 0.0, Stance::Standing);
        let mut pathfinder = Pathfinder::new(&level);
        let mut path = Vec::new();
        for _ in 0..20 * 60 {
            let node = level.nearest_node(position).unwrap();
            if position == next && path.is_empty() && random.f32() < 0.03 {
                let goal = level
                    .nearest_node(if random.bool() {
                        spots[random.usize(..4)]
                    } else {
                        anywhere(&mut random)
                    })
                    .unwrap();
                path = pathfinder
                    .find(&level, goal, node)
                    .unwrap()
                    .map_or(Vec::new(), |path| path.nodes);
                (speed, stance) = [
                    (4.0, Stance::Standing),
                    (1.5, Stance::Standing),
                    (1.0, Stance::Crouching),
                ][random.usize(..3)];
            }
            if position == next {
                next = path
                    .pop()
                    .map_or(position, |node| level.positions()[node as usize]);
            }
            position = position.move_towards(next, speed * FRAME);
            game.place(
                position,
                if path.is_empty() && spots.contains(&position) {
                    Stance::Hidden
                } else {
                    stance
                },
            );
            game.frame();
            let beliefs = game.world.belief(game.squad, game.target).unwrap();
            let belief = beliefs[level.nearest_node(position).unwrap() as usize];
            // In the frame after a sighting, all the belief is still where the target was seen.
            assert!(
                belief > 0.0 || beliefs[node as usize] == 1.0,
                "seed {seed} at {position} after {} s",
                game.time
            );
            checked += u32::from(belief < 0.5);
            // Once they have it, the guards start again from somewhere else.
            if game.has_just_told(EventKind::Caught) {
                game.actors
                    .iter_mut()
                    .for_each(|actor| actor.position = anywhere(&mut random));
            }
        }
    }
    assert!(checked > 40_000, "{checked}");
}
