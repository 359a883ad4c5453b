//! Gaps between blockers that are narrower than the nodes of open ground are apart.

use std::sync::Arc;

use hunch::*;

use crate::common::*;
use crate::open_ground::{graded_and_even, hills};

/// A fence of two blockers right across the hills, with a gap near the middle. It is placed at random.
struct Fence {
    gap: Vec3,
    width: f32,
    thickness: f32,
    yaw: f32,
}

impl Fence {
    fn random(random: &mut fastrand::Rng) -> Self {
        // Half of them stand on whole metres, as a designer's do, and so on a row of nodes.
        let is_square = random.bool();
        let mut place = || match 42.0 + 8.0 * random.f32() {
            metres if is_square => metres.round(),
            metres => metres,
        };
        Self {
            gap: on_hills(place(), place()),
            width: 0.9 + 2.0 * random.f32(),
            thickness: [0.1, 0.4, 1.0, 2.0, 5.0, 14.0][random.usize(..6)],
            yaw: f32::from(!is_square) * 7.0 * random.f32(),
        }
    }

    /// The ground at `out` metres in front of the gap, and `along` the fence from it.
    fn place(&self, out: f32, along: f32) -> Vec3 {
        let place = self.gap + glam::Quat::from_rotation_y(-self.yaw) * point(out, along);
        on_hills(place.x, place.z)
    }

    /// The converse of [`Self::place`], as X and Z.
    fn local(&self, place: Vec3) -> Vec3 {
        glam::Quat::from_rotation_y(self.yaw) * (place - self.gap)
    }

    fn volume(&self, along: f32, length: f32) -> Volume {
        Volume {
            centre: self.place(0.0, along),
            size: Vec3::new(self.thickness, 12.0, length),
            yaw: self.yaw,
        }
    }

    /// A guard on one side of the fence, who has been told of a target on the other.
    fn game(&self, level: &Arc<Level>, along: f32) -> Game {
        let mut game = Game::sensing(
            level,
            &[self.place(-9.0 - self.thickness / 2.0, along)],
            Vec3::X,
        );
        for side in [-1.0, 1.0] {
            let half = self.volume(side * (self.width / 2.0 + 40.0), 80.0);
            game.world.add_blocker(&half).unwrap();
        }
        game.place(
            self.place(7.0 + self.thickness / 2.0, -0.5 * along),
            Stance::Standing,
        );
        game
    }

    /// Whether the guard catches the target within 16 s. It must keep out of the blockers.
    fn is_passed(&self, game: &mut Game) -> bool {
        let mut is_caught = false;
        for _ in 0..16 * 60 {
            game.sight(game.intruder.unwrap(), Vec3::ZERO);
            game.obliging_frame();
            let local = self.local(game.actors[0].position).abs();
            assert!(
                local.x > self.thickness / 2.0 || local.z < self.width / 2.0,
                "{local}"
            );
            is_caught |= (game.world.events().iter()).any(|it| it.kind == EventKind::Caught);
        }
        is_caught
    }
}

#[test]
fn guards_go_through_a_narrow_gap_between_blockers() {
    let (level, mut random) = (hills(|_, _| false), fastrand::Rng::with_seed(1));
    for case in 0..60 {
        let fence = Fence::random(&mut random);
        let mut game = fence.game(&level, 20.0 * random.f32() - 10.0);
        assert!(fence.is_passed(&mut game), "case {case}");
    }
}

#[test]
fn guards_go_through_the_narrowest_gap_that_the_manual_promises() {
    let (level, mut random) = (hills(|_, _| false), fastrand::Rng::with_seed(5));
    for case in 0..60 {
        let fence = Fence {
            width: 0.75,
            ..Fence::random(&mut random)
        };
        assert!(fence.is_passed(&mut fence.game(&level, 4.0)), "case {case}");
    }
}

#[test]
fn a_door_or_a_crate_closes_a_narrow_gap_between_blockers() {
    let (level, mut random) = (hills(|_, _| false), fastrand::Rng::with_seed(2));
    for case in 0..20 {
        let fence = Fence::random(&mut random);
        let mut game = fence.game(&level, 20.0 * random.f32() - 10.0);
        let plug = fence.volume(0.0, fence.width);
        let crate_ = game.world.add_blocker(&plug).unwrap();
        assert!(!fence.is_passed(&mut game), "case {case}");
        game.assert_restores_exactly();
        let door = game.world.add_door(&plug, DoorState::Locked).unwrap();
        game.world.remove_fixture(crate_).unwrap();
        assert!(!fence.is_passed(&mut game), "case {case}");
        game.assert_restores_exactly();
        game.world.set_door(door, DoorState::Closed).unwrap();
        assert!(fence.is_passed(&mut game), "case {case}");
        game.assert_restores_exactly();
    }
}

#[test]
fn about_as_much_belief_goes_through_a_narrow_gap_between_blockers_as_on_an_even_lattice() {
    let (levels, mut random) = (graded_and_even(), fastrand::Rng::with_seed(3));
    let mut totals = [0.0; 2];
    for case in 0..10 {
        let mut fence = Fence::random(&mut random);
        (fence.width, fence.thickness) = (fence.width.max(1.5), fence.thickness.min(2.0));
        let shares = levels.each_ref().map(|level| {
            let mut game = fence.game(level, 35.0);
            game.vanish();
            // The guard is too far off to see the gap, or it would keep belief out of it.
            game.sight(
                fence.place(-3.0, 0.0),
                3.0 * (fence.place(1.0, 0.0) - fence.gap),
            );
            game.play(4.0);
            let nodes = game.belief().into_iter().zip(level.positions());
            let beyond = nodes.filter(|it| fence.local(*it.1).x > 3.0);
            beyond.map(|it| it.0).sum::<f32>()
        });
        assert!(shares[0] > 0.4 * shares[1], "case {case}: {shares:?}");
        totals = [totals[0] + shares[0], totals[1] + shares[1]];
    }
    assert!(totals[0] > 0.75 * totals[1], "{totals:?}");
}

#[test]
fn guards_keep_out_of_the_crates_of_a_yard_as_they_search_it() {
    let (level, mut random) = (
        hills(|x, z| (x + 3 * z) % 46 == 0),
        fastrand::Rng::with_seed(4),
    );
    for case in 0..10 {
        let posts = [0.0, 8.0, 16.0, 24.0].map(|z| on_hills(21.0, 33.0 + z));
        let mut game = Game::sensing(&level, &posts, Vec3::X);
        let mut any_crate = || {
            let [x, z, width, depth, yaw] = [(); 5].map(|()| random.f32());
            let size = Vec3::new(0.5 + 2.0 * width, 5.0, 0.5 + 6.0 * depth);
            let volume = Volume::new(on_hills(30.0 + 30.0 * x, 30.0 + 30.0 * z), size);
            Volume {
                yaw: 7.0 * yaw,
                ..volume
            }
        };
        let mut crates = Vec::from_iter((0..40).map(|_| any_crate()));
        let ids = Vec::from_iter(crates.iter().map(|it| game.world.add_blocker(it).unwrap()));
        for (id, volume) in ids.into_iter().zip(&mut crates) {
            volume.centre.x += 0.3;
            game.world.move_fixture(id, volume).unwrap();
        }
        let is_in_crate = |place: Vec3| {
            crates.iter().any(|it| {
                let local = glam::Quat::from_rotation_y(it.yaw) * (place - it.centre);
                local.abs().cmplt(it.size / 2.0 - 0.02).all()
            })
        };
        for _ in 0..3 {
            let mut places = std::iter::repeat_with(|| any_crate().centre);
            let news = places.find(|&it| !is_in_crate(it)).unwrap();
            game.world.raise_alarm(game.squad, news).unwrap();
            for _ in 0..10 * 60 {
                game.frame();
                assert!(
                    !game.actors.iter().any(|it| is_in_crate(it.position)),
                    "case {case}"
                );
            }
        }
        game.assert_restores_exactly();
    }
}

#[test]
fn guards_keep_their_bodies_out_of_a_crate_that_they_walk_round() {
    let mut random = fastrand::Rng::with_seed(1);
    let floor = Soup::default().floor([0.0; 3], [24.0, 0.0, 16.0]);
    let (hall, field) = (Sketch::hall(24, 16).level, hills(|_, _| false));
    for (level, is_hilly) in [
        (hall, false),
        (floor.level(&floor, 1.0), false),
        (field, true),
    ] {
        let place = |x, z| match is_hilly {
            true => on_hills(x + 35.0, z + 35.0),
            false => point(x, z),
        };
        let mut brushes = 0;
        for case in 0..100 {
            let [start, x, z, width, depth, yaw] = [(); 6].map(|()| random.f32());
            let mut game = Game::sensing(&level, &[place(3.0, 6.0 + 4.0 * start)], Vec3::X);
            let blocker = Volume {
                centre: place(10.0 + 4.0 * x, 7.0 + 2.0 * z),
                size: Vec3::new(0.5 + 2.0 * width, 6.0, 2.0 + 3.0 * depth),
                yaw: 7.0 * yaw * (case % 2) as f32,
            };
            game.world.add_blocker(&blocker).unwrap();
            game.post(0, place(21.0, 8.0));
            let gaps = (0..1000).map(|_| {
                game.frame();
                let offset = game.actors[0].position - blocker.centre;
                let local = glam::Quat::from_rotation_y(blocker.yaw) * offset;
                (local.abs() - blocker.size / 2.0).max(Vec3::ZERO).length()
            });
            brushes += u32::from(gaps.fold(f32::MAX, f32::min) < 0.2);
            assert!(game.actors[0].position.distance(place(21.0, 8.0)) < 1.0);
        }
        // Routes that turned at the nodes brushed about one crate in six.
        assert!(brushes <= 4, "{brushes}");
    }
}
