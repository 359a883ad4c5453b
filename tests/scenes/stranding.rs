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
    let stops = ['a', 'b', 'c'].map(|mark| Stop {
        position: sketch.place(mark),
        ..Default::default()
    });
    game.world
        .set_guard_patrol(game.actors[0].id, &stops)
        .unwrap();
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
fn a_guard_on_an_islet_is_stranded_unless_its_post_is_there() {
    let sketch = Sketch::new("a.#.............. ..#.......b...... ###..............");
    let (here, there) = (sketch.place('a'), sketch.place('b'));
    let mut game = Game::sensing(&sketch.level, &[here], Vec3::X);
    let guard = game.actors[0].id;
    game.play(10.0);
    assert_eq!(places(&game), []);
    game.world.set_guard_patrol(guard, &[]).unwrap();
    game.play(20.0);
    assert!(matches!(places(&game)[..], [place] if place.distance(here) < 0.5));
    game.world.set_guard_post(guard, there, Vec3::X).unwrap();
    game.play(20.0);
    assert_eq!(places(&game)[1..], [there]);
}

#[test]
fn a_guard_who_is_on_an_islet_only_in_passing_is_not_stranded() {
    let mut builder = Builder::default();
    let mut add = |x, z, area| {
        builder
            .add(&Node {
                position: point(x, z),
                area,
            })
            .unwrap()
    };
    let path = Vec::from_iter((0..20).map(|index| add(4.0 * index as f32, 0.0, 4.0)));
    add(6.0, 1.85, 1.0);
    for pair in path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        builder
            .link(&Link {
                from,
                to,
                ..Default::default()
            })
            .unwrap();
    }
    let level = builder
        .bake(&LevelDef::default())
        .unwrap()
        .finish()
        .unwrap()
        .into();
    let mut game = Game::sensing(&level, &[point(0.4, 0.0)], Vec3::X);
    game.world.set_guard_patrol(game.actors[0].id, &[]).unwrap();
    game.play_until(60.0, |game| game.actors[0].position.x > 9.0);
    assert!(game.actors[0].position.x > 9.0);
    assert_eq!(places(&game), []);
}

#[test]
fn guards_who_only_hold_each_other_up_are_not_stranded() {
    let sketch = Sketch::new("a..#####..b c.........d e..#####..f");
    let starts = ['a', 'b', 'c', 'd', 'e', 'f'].map(|mark| sketch.place(mark));
    let mut game = Game::sensing(&sketch.level, &starts, Vec3::X);
    for (index, actor) in game.actors.iter().enumerate() {
        let stops = [index ^ 1, index].map(|it| Stop {
            position: starts[it],
            ..Default::default()
        });
        game.world.set_guard_patrol(actor.id, &stops).unwrap();
    }
    for _ in 0..10 {
        game.play(7.0);
        game.world.report_unreachable(game.actors[0].id).unwrap();
    }
    assert_eq!(places(&game), []);
}
