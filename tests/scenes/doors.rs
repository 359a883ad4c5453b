//! Sight, sound, belief and routes follow the state of a door.

use hunch::*;

use crate::common::*;

/// Two rooms with a door between them, and a long way round.
pub const ROOMS: &str = "
    aaaaaaa#bbbbbbb
    a1aaaaaDbbbtbbb
    aaaaaaa#bbbbbbb
    .#############.
    .#############.
    .#############.
    .#############.
    .#############.
    ...............";

/// Thin, as thick as its cell, and turned.
pub fn doors(sketch: &Sketch) -> [Volume; 3] {
    let centre = sketch.place('D') + Vec3::Y;
    let thin = Volume::new(centre, Vec3::new(0.1, 2.0, 1.0));
    [
        thin,
        Volume::new(centre, Vec3::new(1.0, 2.0, 1.0)),
        Volume {
            size: Vec3::new(1.0, 2.0, 0.1),
            yaw: std::f32::consts::FRAC_PI_2,
            ..thin
        },
    ]
}

fn with_door(state: DoorState, mut test: impl FnMut(&Sketch, Game, FixtureId)) {
    let sketch = Sketch::new(ROOMS);
    for volume in doors(&sketch) {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
        let door = game.world.add_door(&volume, state).unwrap();
        test(&sketch, game, door);
    }
}

#[test]
fn sight_follows_a_door_by_the_next_tick() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.place(sketch.place('t'), Stance::Standing);
        let mut meter = 0.0;
        for (state, rises) in [
            (DoorState::Closed, false),
            (DoorState::Open, true),
            (DoorState::Open, true),
            (DoorState::Locked, false),
        ] {
            game.world.set_door(door, state).unwrap();
            game.frame();
            assert_eq!(
                game.order(0).meter > std::mem::replace(&mut meter, game.order(0).meter),
                rises,
                "{state:?}"
            );
        }
    });
}

#[test]
fn sound_follows_a_door_by_the_next_tick() {
    with_door(DoorState::Open, |sketch, mut game, door| {
        // One is in line with the door, and the other comes round through it.
        for source in [sketch.place('t'), point(10.5, 0.5)] {
            for (state, range, is_heard) in [
                (DoorState::Closed, 19.0, false),
                (DoorState::Open, 10.5, true),
                (DoorState::Locked, 20.5, true),
            ] {
                game.world.set_door(door, state).unwrap();
                game.make_noise(
                    source,
                    if source.z < 1.0 { range - 1.0 } else { range },
                    NoiseKind::Distraction,
                );
                game.world.step(FRAME).unwrap();
                assert_eq!(
                    game.has_just_told(EventKind::Heard),
                    is_heard,
                    "{state:?} from {source}"
                );
            }
        }
    });
}

#[test]
fn belief_follows_a_door_by_the_next_tick() {
    let sketch = Sketch::new("aaaaaaa#bbbbbbb aaaaaaaDbbbtbbb aaaaaaa#bbbbbbb");
    for motion in [Motion::Flight, Motion::EqualSplit] {
        for volume in doors(&sketch) {
            // Locked before the run is worked out, or while it is under way.
            for frames in [0, 12] {
                let mut game = Game::with(
                    &sketch.level,
                    &WorldDef {
                        motion,
                        ..WorldDef::default()
                    },
                    &[],
                );
                let door = game.world.add_door(&volume, DoorState::Open).unwrap();
                game.sight(point(14.5, 1.5), Vec3::NEG_X * 4.0);
                (0..frames).for_each(|_| game.frame());
                game.world.set_door(door, DoorState::Locked).unwrap();
                game.play(10.0);
                assert_eq!(total(&game.belief(), &sketch.nodes("aD")), 0.0);
                game.world.set_door(door, DoorState::Closed).unwrap();
                game.play(4.0 * FRAME);
                assert!(total(&game.belief(), &sketch.nodes("D")) > 0.0);
                game.play(10.0);
                assert!(total(&game.belief(), &sketch.nodes("a")) > 0.03);
            }
        }
    }
}

#[test]
fn routes_follow_a_door_by_the_next_tick() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.raise_alarm(sketch.place('t'));
        let goes_round = |game: &Game| {
            game.world
                .route(game.actors[0].id)
                .unwrap()
                .iter()
                .any(|corner| corner.z > 7.0)
        };
        game.play(0.3);
        assert!(!goes_round(&game) && game.order(0).door == FixtureId::NONE);
        for (state, round) in [(DoorState::Locked, true), (DoorState::Closed, false)] {
            game.world.set_door(door, state).unwrap();
            game.frame();
            assert_eq!(goes_round(&game), round, "{state:?}");
            // A guard hesitates before a second about-turn, but not before the first.
            assert!(game.order(0).speed > 0.0 || !round);
        }
        game.play_until(3.0, |game| game.order(0).door == door);
        assert!((5.0..6.5).contains(&game.actors[0].position.x));

        // Locked in its face.
        game.play_until(1.0, |game| game.order(0).speed == 0.0);
        game.world.set_door(door, DoorState::Locked).unwrap();
        game.play_until(15.0, |game| {
            assert_ne!(sketch.mark_at(game.actors[0].position), 'D');
            game.actors[0].position.z > 8.0
        });
    });
}

#[test]
fn a_search_goes_through_a_closed_door_to_see_what_is_behind() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.place(point(9.5, 0.5), Stance::Crouching);
        game.sight(sketch.place('t'), Vec3::ZERO);
        game.play_until(4.0, |game| game.order(0).door == door);
        assert!(total(&game.belief(), &sketch.nodes("bt")) > 0.2);
        game.world.set_door(door, DoorState::Open).unwrap();
        game.play_until(8.0, |game| game.has_told(EventKind::Spotted));
    });
}
