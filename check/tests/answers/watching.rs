//! How much of the time places are watched.

use super::*;

fn standing(report: &Report) -> Vec<f32> {
    report.nodes.iter().map(|it| it.unwrap()[0]).collect()
}

#[test]
fn a_sentry_watches_as_far_as_it_sees_and_no_farther() {
    let mut sketch = Sketch::new("g....................s");
    sketch.add_sentry('g', Vec3::X);
    let report = sketch.check();
    assert_eq!(standing(&report), [[1.0; 11], [0.0; 11]].concat());
    assert_eq!(
        (report.watched_share, report.never_watched_share),
        (0.5, 0.5)
    );
}

#[test]
fn a_lookout_watches_each_way_for_half_the_time() {
    let mut sketch = Sketch::new("s..............g...............");
    sketch.add_lookout('g', [Vec3::X, -Vec3::X]);
    let shares = standing(&sketch.check());
    for (node, paper) in [(2, 0.0), (8, 0.5), (22, 0.5), (28, 0.0)] {
        assert!((shares[node] - paper).abs() < 0.03, "{node}: {shares:?}");
    }
}

#[test]
fn darkness_and_shut_doors_leave_places_unwatched() {
    let mut sketch = Sketch::new("g.....d..........s");
    sketch.add_sentry('g', Vec3::X);
    sketch.add_door('d', DoorState::Closed);
    assert_eq!(standing(&sketch.check())[5..9], [1.0, 1.0, 0.0, 0.0]);
    let def = WorldDef {
        ambient_light: 0.0,
        ..WorldDef::default()
    };
    sketch.world.set_def(&def).unwrap();
    // A guard sees for 15% of its range in the dark.
    assert_eq!(standing(&sketch.check())[..3], [1.0, 1.0, 0.0]);
}

#[test]
fn a_low_wall_hides_only_someone_who_crouches_and_floor_out_of_reach_does_not_count() {
    let places = [(0.0, 0.0), (3.0, 9.0), (6.0, 0.0), (3.0, -0.1)];
    let nodes = places.map(|(x, z)| Node::at(Vec3::new(x, 0.0, z)));
    let wall = Wall {
        from: Vec3::new(5.0, 0.0, -1.0),
        to: Vec3::new(5.0, 0.0, 1.0),
        height: 1.2,
    };
    let links = [Link::two_way(0, 1), Link::two_way(1, 2)];
    let level = Level::from_graph(&nodes, &links, &[wall], &LevelDef::default()).unwrap();
    let mut world = World::new(level.into(), &WorldDef::default()).unwrap();
    let squad = world.add_squad(&SquadDef::default()).unwrap();
    (world.add_guard(squad, Vec3::ZERO, Vec3::X, &sentry())).unwrap();
    let options = Options {
        start: Some(world.level().positions()[1]),
        ..Sketch::new("s").options()
    };
    let nodes = check(&world, &options).nodes;
    assert_eq!(nodes[1..4], [Some([0.0, 0.0]), Some([1.0, 0.0]), None]);
}
