//! Plain mistakes.

use hunch_check::MistakeKind::{self, *};

use super::*;

const HOUSE: &str = "
    s.....#......#....
    ......#......#....
    ..g...d..a...#..b.
    .....w#......#....";

fn mistakes(sketch: &Sketch) -> Vec<(MistakeKind, Vec3)> {
    let mistakes = sketch.check().mistakes;
    mistakes.iter().map(|it| (it.kind, it.position)).collect()
}

fn patrol(sketch: &mut Sketch, places: &[Vec3]) -> GuardId {
    let stops = places.iter().map(|&position| Stop {
        position,
        ..Stop::default()
    });
    let guard = sketch.add_sentry('g', Vec3::X);
    (sketch.world.set_guard_patrol(guard, &Vec::from_iter(stops))).unwrap();
    guard
}

fn give_key(sketch: &mut Sketch, guard: GuardId, door: FixtureId) {
    let def = GuardDef {
        keys: 1,
        ..sentry()
    };
    sketch.world.set_door_keys(door, 1).unwrap();
    sketch.world.set_guard_def(guard, &def).unwrap();
}

#[test]
fn a_stop_is_out_of_reach_beyond_a_wall_off_the_floor_or_behind_a_door_with_no_key() {
    let mut sketch = Sketch::new(HOUSE);
    let [inside, walled, own] = ['a', 'b', 'g'].map(|mark| sketch.place(mark));
    let outside = Vec3::new(3.0, 0.0, 9.0);
    let (guard, door) = (
        patrol(&mut sketch, &[inside, walled, outside, own]),
        sketch.add_door('d', DoorState::Locked),
    );
    let stops = |places: &[Vec3]| Vec::from_iter(places.iter().map(|&it| (UnreachableStop, it)));
    assert_eq!(mistakes(&sketch), stops(&[inside, walled, outside]));
    give_key(&mut sketch, guard, door);
    assert_eq!(mistakes(&sketch), stops(&[walled, outside]));
    sketch.world.set_name(guard, "Captain").unwrap();
    assert_eq!(
        sketch.check().mistakes[0].text,
        "Guard 1 (Captain) cannot get to stop 2 of its route."
    );
}

#[test]
fn a_guard_may_face_a_room_or_a_door_but_not_a_wall() {
    let mut sketch = Sketch::new(HOUSE);
    sketch.add_door('d', DoorState::Closed);
    sketch.add_sentry('w', Vec3::X);
    sketch.add_sentry('a', Vec3::X);
    let before_door = sketch.place('d') - Vec3::X;
    sketch.add_guard(before_door, Vec3::X, &sentry());
    assert_eq!(mistakes(&sketch), [(FacesWall, sketch.place('w'))]);
}

#[test]
fn things_that_nobody_can_get_to_are_mistakes_unless_a_guard_has_the_key() {
    let mut sketch = Sketch::new("s.g.d.ph#peh");
    let (door, guard) = (
        sketch.add_door('d', DoorState::Locked),
        sketch.add_sentry('g', Vec3::X),
    );
    assert_eq!(mistakes(&sketch).len(), 5);
    give_key(&mut sketch, guard, door);
    let at = |x| Vec3::new(x, 0.0, 0.5);
    let walled_off = [
        (UnreachablePrize, at(9.5)),
        (UnreachableExit, at(10.5)),
        (UnreachableLocker, at(11.5)),
    ];
    assert_eq!(mistakes(&sketch), walled_off);
}

#[test]
fn a_start_in_plain_view_is_a_mistake() {
    for (facing, count) in [(-Vec3::X, 1), (Vec3::X, 0)] {
        let mut sketch = Sketch::new("s.....g.....");
        sketch.add_sentry('g', facing);
        assert_eq!(
            mistakes(&sketch),
            vec![(StartInView, sketch.place('s')); count]
        );
    }
}
