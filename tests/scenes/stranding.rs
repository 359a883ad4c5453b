//! A guard who cannot keep to its routine says so, once.

use hunch::*;

use crate::common::*;

fn places(game: &Game) -> Vec<Vec3> {
    Vec::from_iter(game.told(EventKind::Stranded).iter().map(|it| it.place))
}

#[test]
fn a_route_through_a_locked_door_is_reported_once_for_each_time_that_it_is_cut() {
    let sketch = Sketch::new("a....#..... .....d...b. c....#.....");
    let mut game = Game::sensing(&sketch.level, &[sketch.place('a')], Vec3::X);
    let volume = Volume::new(sketch.place('d') + Vec3::Y, Vec3::new(0.3, 2.0, 1.0));
    let door = game.world.add_door(&volume, DoorState::Locked).unwrap();
    game.patrol(0, &['a', 'b', 'c'].map(|mark| sketch.place(mark)), 0.0);
    game.play(30.0);
    let saved = game.world.save();
    game.world.restore(&saved).unwrap();
    for (state, count) in [
        (DoorState::Locked, 1),
        (DoorState::Open, 1),
        (DoorState::Locked, 2),
    ] {
        game.play_until(30.0, |game| game.actors[0].position.x < 3.0);
        game.world.set_door(door, state).unwrap();
        game.play(40.0);
        assert_eq!(places(&game), vec![sketch.place('b'); count]);
    }
}

#[test]
fn a_guard_whose_routine_is_on_an_islet_is_stranded_unless_it_has_bounds() {
    let sketch = Sketch::new("a.#.............. .c#.......b...... ###..............");
    let [here, there, beside] = ['a', 'b', 'c'].map(|mark| sketch.place(mark));
    for stops in [None, Some(vec![]), Some(vec![here, beside])] {
        for has_bounds in [false, true] {
            let mut game = Game::sensing(&sketch.level, &[here], Vec3::X);
            let guard = game.actors[0].id;
            if let Some(stops) = &stops {
                game.patrol(0, stops, 0.0);
            }
            if has_bounds {
                let volume = Volume::new(here, Vec3::splat(4.0));
                let bounds = game.world.add_area(&volume, AreaKind::Bounds).unwrap();
                game.world.set_guard_bounds(guard, bounds).unwrap();
            }
            game.play(20.0);
            let count = usize::from(!has_bounds);
            assert_eq!(places(&game), vec![here; count]);
            game.patrol(0, &[here, there], 0.0);
            game.play(20.0);
            assert_eq!(places(&game)[count..], [there]);
        }
    }
}

/// A row of waypoints along X, and some others that are linked only to each other.
fn path_with_strays(strays: &[Vec3]) -> std::sync::Arc<Level> {
    let path = (0..20).map(|index| (point(4.0 * index as f32, 0.0), 4.0));
    let nodes = path.chain(strays.iter().map(|&position| (position, 1.0)));
    let nodes = Vec::from_iter(nodes.map(|(position, area)| Node { position, area }));
    let ends = (1..nodes.len() as u32).filter(|&to| to != 20);
    let links = Vec::from_iter(ends.map(|to| Link::two_way(to - 1, to)));
    Level::from_graph(&nodes, &links, &[], &LevelDef::default())
        .unwrap()
        .into()
}

#[test]
fn a_guard_is_not_trapped_by_a_stray_waypoint_beside_its_path() {
    let (near, far) = (point(6.0, 1.85), point(6.0, 3.0));
    for strays in [&[near][..], &[point(6.0, 0.2)], &[near, far]] {
        for x in [0.0, 0.4, 6.0] {
            let mut game = Game::sensing(&path_with_strays(strays), &[point(x, 0.0)], Vec3::X);
            game.patrol_freely(0);
            game.play_until(60.0, |game| game.actors[0].position.x > 9.0);
            assert_eq!(places(&game), [], "from {x} by {strays:?}");
        }
    }
}

#[test]
fn a_guard_at_a_lone_waypoint_with_no_floor_to_the_rest_stays_there_and_says_so() {
    for lone in [Vec3::new(6.0, 3.0, 1.0), point(6.0, 8.0)] {
        let mut game = Game::sensing(&path_with_strays(&[lone]), &[lone], Vec3::X);
        game.patrol_freely(0);
        game.play(10.0);
        assert_eq!((game.actors[0].position, places(&game)), (lone, vec![lone]));
    }
}

#[test]
fn guards_who_only_hold_each_other_up_are_not_stranded() {
    let sketch = Sketch::new("a..#####..b c.........d e..#####..f");
    let starts = ['a', 'b', 'c', 'd', 'e', 'f'].map(|mark| sketch.place(mark));
    let mut game = Game::sensing(&sketch.level, &starts, Vec3::X);
    for guard in 0..starts.len() {
        game.patrol(guard, &[starts[guard ^ 1], starts[guard]], 0.0);
    }
    for _ in 0..10 {
        game.play(7.0);
        game.world.report_unreachable(game.actors[0].id).unwrap();
    }
    assert_eq!(places(&game), []);
}
