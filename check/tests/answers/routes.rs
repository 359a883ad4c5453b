//! Unseen routes.

use hunch_check::{Gait, Route};

use super::*;

/// Plays a route as a game would, knowing nothing of how it was found, and fails if a guard notices.
fn assert_is_unseen(original: &World, route: &Route) {
    const FRAME: f32 = 0.05;
    let mut world = World::new(original.level().clone(), &WorldDef::default()).unwrap();
    world.restore(&original.save()).unwrap();
    let existing = world.inspect().targets().next().map(|it| it.0);
    let player = existing.unwrap_or_else(|| world.add_target(&TargetDef::default()).unwrap());
    let mut opened = None;
    for (from, to) in route.steps.iter().zip(&route.steps[1..]) {
        let (seconds, ends) = (to.time - from.time, [from.position, to.position]);
        let speed = ends[0].distance(ends[1]) / seconds;
        assert!(speed <= if to.gait == Gait::Run { 4.01 } else { 1.51 });
        assert_eq!(
            world
                .level()
                .is_blocked(ends[0] + Vec3::Y, ends[1] + Vec3::Y),
            Ok(false)
        );
        let is_taken = |it: &(_, Landmark, Vec3)| {
            from.takes_prize
                && it.1 == Landmark::Marker(MarkerKind::Prize)
                && it.2.distance(ends[0]) < 1.0
        };
        for (prize, ..) in Vec::from_iter(world.inspect().landmarks().filter(is_taken)) {
            world.set_fixture_enabled(prize, false).unwrap();
        }
        let door_ahead = |world: &World| world.inspect().door_on(ends[0], ends[1]);
        if let Some(door) =
            opened.take_if(|it| door_ahead(&world).is_none_or(|ahead| ahead.0 != *it))
        {
            world.set_door(door, DoorState::Closed).unwrap();
        }
        let frames = (seconds / FRAME).round() as u32;
        for frame in 1..=frames {
            if let Some((door, DoorState::Closed)) = door_ahead(&world) {
                world
                    .set_door(*opened.insert(door), DoorState::Open)
                    .unwrap();
            }
            let stance = match to.gait {
                Gait::Run => Stance::Standing,
                Gait::Hide => Stance::Hidden,
                _ => Stance::Crouching,
            };
            let position = ends[0].lerp(ends[1], frame as f32 / frames as f32);
            world.set_target_pose(player, position, stance).unwrap();
            world.step(FRAME).unwrap();
            hunch_tools::obey_orders(&mut world, FRAME).unwrap();
            for guard in world.inspect().guards() {
                assert_eq!(
                    world.awareness(guard.id, player).unwrap().0,
                    Awareness::Unaware
                );
            }
            let is_step =
                |it: &Event| it.kind == EventKind::Heard && it.noise == NoiseKind::Footstep;
            assert!(!world.events().iter().any(is_step));
        }
    }
}

fn route(sketch: &Sketch) -> Route {
    let heist = sketch.check().routes.remove(0);
    let route = heist.route.expect(&heist.text);
    assert_is_unseen(&sketch.world, &route);
    route
}

fn failure(sketch: &Sketch) -> String {
    let report = sketch.check();
    assert!(
        report.routes[0].route.is_none() && !report.is_sound(),
        "{}",
        report.routes[0].text
    );
    report.routes[0].text.clone()
}

#[test]
fn with_no_guards_the_player_runs_to_the_prize_and_on_to_the_nearest_exit() {
    let route = route(&Sketch::new("e.s...................p.......e"));
    let prize = route.steps.iter().find(|it| it.takes_prize).unwrap();
    assert_eq!((prize.time, route.seconds), (5.0, 7.0));
    assert!(route.waits.is_empty() && route.tightest.is_none());
}

#[test]
fn with_no_exit_it_comes_back_and_with_no_prize_it_only_leaves() {
    assert_eq!(route(&Sketch::new("s.......p")).seconds, 4.0);
    assert_eq!(route(&Sketch::new("s.......e")).seconds, 2.0);
    assert_eq!(Sketch::new("s........").check().routes, []);
}

/// The only way crosses the view of the guard at `g`.
const CROSSING: &str = "
    #####.#####
    #####g#####
    #####.#####
    #####.#####
    #####.#####
    s.........e";

#[test]
fn the_player_crosses_in_the_middle_of_the_time_that_a_lookout_has_its_back_turned() {
    let mut sketch = Sketch::new(CROSSING);
    sketch.add_lookout('g', [Vec3::Z, -Vec3::Z]);
    let route = route(&sketch);
    let crossing = route.steps.iter().find(|it| it.position.x == 5.5).unwrap();
    assert!((13.0..17.0).contains(&crossing.time), "{crossing:?}");
    assert_eq!(route.waits.len(), 1);
    let tightest = route.tightest.unwrap();
    assert!((3.0..5.0).contains(&tightest.margin.unwrap()) && tightest.metres < 4.5);
}

#[test]
fn there_is_no_route_past_a_sentry_or_a_locked_door() {
    let mut sketch = Sketch::new(CROSSING);
    sketch.add_sentry('g', Vec3::Z);
    assert!(failure(&sketch).contains("out of the guards' view"));

    let mut sketch = Sketch::new("s...d...p");
    sketch.add_door('d', DoorState::Locked);
    assert!(failure(&sketch).contains("locked door"));
}

#[test]
fn a_long_way_that_nobody_watches_is_safer_than_a_short_one_that_is_watched_at_times() {
    let mut sketch = Sketch::new(&format!("{CROSSING}\n.#########.\n..........."));
    sketch.add_lookout('g', [Vec3::Z, -Vec3::Z]);
    let route = route(&sketch);
    assert!(route.steps.iter().any(|it| it.position.z > 7.0));
    assert_eq!(route.tightest.unwrap().margin, None);
}

#[test]
fn a_patrol_in_a_passage_is_passed_only_by_way_of_a_locker() {
    for (middle, has_route) in [('h', true), ('.', false)] {
        let mut sketch = Sketch::new(&format!(
            "sa..............{middle}..............be
             ################.################"
        ));
        let guard = sketch.add_sentry('b', -Vec3::X);
        let def = sentry().with_zones(&[Zone {
            range: 5.0,
            width: 1.5,
            ..sentry().zones[0]
        }]);
        let stops = [25.5, 9.5].map(|x| Stop {
            position: Vec3::new(x, 0.0, 0.5),
            ..Stop::default()
        });
        sketch.world.set_guard_def(guard, &def).unwrap();
        sketch.world.set_guard_patrol(guard, &stops).unwrap();
        match has_route {
            true => assert!(route(&sketch).waits.iter().any(|it| it.is_hidden)),
            false => assert!(failure(&sketch).contains("No unseen route")),
        }
    }
}

#[test]
fn a_corridor_between_two_waypoints_is_not_taken_to_be_as_safe_as_its_ends() {
    let nodes = [(0.0, 0.0), (30.0, 0.0), (15.0, 4.0)].map(|(x, z)| Node::at(Vec3::new(x, 0.0, z)));
    let level =
        Level::from_graph(&nodes, &[Link::two_way(0, 1)], &[], &LevelDef::default()).unwrap();
    let mut sketch = Sketch::new("s");
    sketch.world.set_level(level.into()).unwrap();
    (sketch
        .world
        .add_marker(Vec3::X * 30.0, MarkerKind::Exit, ""))
    .unwrap();
    let (post, def) = (Vec3::new(15.0, 0.0, 4.0), GuardDef::default());
    sketch.add_guard(post, -Vec3::Z, &def);
    assert!(failure(&sketch).contains("out of the guards' view"));
}

#[test]
fn routes_among_watched_doors_and_prizes_are_unseen_when_they_are_played() {
    let mut found = 0;
    for seed in 0..6 {
        let mut world = manor(2 + seed as usize % 3, seed);
        let level = world.level().clone();
        for opening in level
            .openings()
            .iter()
            .filter(|it| it.from.distance(it.to) < 3.5)
        {
            let across = opening.to - opening.from;
            let volume = Volume {
                centre: opening.position() + Vec3::Y,
                size: Vec3::new(across.length(), 2.0, 0.2),
                yaw: across.z.atan2(across.x),
            };
            world.add_door(&volume, DoorState::Closed).unwrap();
        }
        let is_watched = |it: &(_, Landmark, _)| it.1 != Landmark::Marker(MarkerKind::Exit);
        for (fixture, ..) in Vec::from_iter(world.inspect().landmarks().filter(is_watched)) {
            world.set_fixture_watched(fixture, true).unwrap();
        }
        let options = Options {
            games: Some(1),
            ..Options::default()
        };
        if let Some(route) = &check(&world, &options).routes[0].route {
            assert_is_unseen(&world, route);
            found += 1;
        }
    }
    assert!(found >= 5, "{found}");
}

#[test]
fn a_trip_that_is_too_long_is_not_blamed_on_the_guards() {
    let sketch = Sketch::new(&format!("s{}p", ".".repeat(220)));
    assert!(failure(&sketch).contains("442 m"));
}

#[test]
fn guards_who_shout_about_the_missing_prize_have_not_noticed_the_player() {
    let far = ".".repeat(60);
    let mut sketch = Sketch::new(&format!(
        "#.#{walls}
         #g.{walls}
         #..{walls}
         #.#{walls}
         #p{far}s",
        walls = "#".repeat(60)
    ));
    sketch.add_lookout('g', [Vec3::Z, -Vec3::Z]);
    let (place, def) = (sketch.place('g') + Vec3::X, sentry());
    sketch.add_guard(place, Vec3::Z, &def);
    let prize = sketch.world.inspect().landmarks().next().unwrap().0;
    sketch.world.set_fixture_watched(prize, true).unwrap();
    let film = route(&sketch).film;
    let has_left = |guard: usize| film[film.len() - 1].guards[guard].0 != film[0].guards[guard].0;
    assert!(has_left(0) && has_left(1));
}
