//! One guard makes room for another where only one can pass.

use hunch::*;

use super::grounds::*;
use super::watch::*;
use crate::common::*;

#[test]
fn a_sentry_who_blocks_the_only_way_steps_aside_and_goes_back() {
    let check = |mut watch: Watch, goal: Vec3| {
        let post = watch.position(1);
        watch.send_all(&[goal], 18.0, 2);
        watch.play(8.0);
        assert!(watch.position(1).distance(post) < 0.35, "{}", watch.name);
        watch.assert_tidy(8, 2);
    };
    for ground in GROUNDS {
        for length in [1, 5] {
            let (name, guards) = (
                format!("sentry-{length}"),
                [cell(2, 2), cell(8 + length / 2, 4)],
            );
            check(
                Watch::on_map(&name, &two_rooms(length), ground, &guards),
                cell(13 + length, 6),
            );
        }
    }
    let guards = [point(2.0, 0.8), point(10.0, 0.8)];
    check(
        Watch::new("sentry-corridor", &baked_room(1.6, 0.5), &guards),
        point(18.0, 0.8),
    );
}

#[test]
fn a_guard_stops_giving_way_if_it_is_teleported_stunned_or_made_a_camera() {
    for case in 0..3 {
        let mut watch = Watch::on_map(
            "interrupted",
            &two_rooms(9),
            Ground::Grid,
            &[cell(6, 4), cell(11, 4)],
        );
        watch.send(0, cell(22, 4));
        while watch.position(1).distance(cell(11, 4)) < 0.5 {
            assert!(watch.game.time < 10.0);
            watch.step();
        }
        let (world, sentry) = (&mut watch.game.world, &mut watch.game.actors[1]);
        match case {
            0 => {
                sentry.position = cell(2, 1);
                world
                    .set_guard_post(sentry.id, sentry.position, Vec3::X)
                    .unwrap();
            }
            1 => world.stun(sentry.id, 10.0).unwrap(),
            _ => {
                sentry.def.run_speed = 0.0;
                world.set_guard_def(sentry.id, &sentry.def).unwrap();
            }
        }
        let place = watch.position(1);
        watch.play(3.0);
        assert_eq!(watch.position(1), place, "case {case}");
    }
}

#[test]
fn somebody_gives_way_where_only_one_can_pass() {
    for ground in GROUNDS {
        for (length, each_side, rate) in [(1, 1, 60), (8, 1, 10), (1, 3, 30), (8, 3, 60)] {
            let side = |x| (0..each_side).map(move |it| cell(x, [4, 2, 6][it]));
            let from: Vec<Vec3> = side(4).chain(side(11 + length)).collect();
            let to: Vec<Vec3> = side(13 + length).chain(side(2)).collect();
            let name = format!("meet-{length}-{each_side}");
            let mut watch = Watch::on_map(&name, &two_rooms(length), ground, &from).at_rate(rate);
            watch.send_all(
                &to,
                18.0 + 2.5 * length as f32 + 2.0 * each_side as f32,
                1 + each_side as u32,
            );
        }
    }
}

#[test]
fn no_sidestep_leads_through_a_shut_door_or_a_blocker() {
    // The alcove would be the nearest refuge.
    let text = "#############
#...#####...#
#...........#
#...##.##...#
#############";
    for case in 0..3 {
        let ends = [cell(2, 2), cell(10, 2)];
        let mut watch = Watch::on_map("alcove", text, Ground::Grid, &ends);
        let (world, gate) = (
            &mut watch.game.world,
            Volume::new(Vec3::new(6.5, 1.5, 3.1), Vec3::new(1.0, 3.0, 0.1)),
        );
        match case {
            0 => world.add_door(&gate, DoorState::Closed).unwrap(),
            1 => world.add_door(&gate, DoorState::Locked).unwrap(),
            _ => world.add_blocker(&gate).unwrap(),
        };
        (0..2).for_each(|guard| watch.send(guard, ends[1 - guard]));
        for _ in 0..900 {
            watch.step();
            let is_in_alcove = |Vec3 { x, z, .. }| (6.0..7.0).contains(&x) && z > 3.0;
            assert!(!is_in_alcove(watch.position(0)) && !is_in_alcove(watch.position(1)));
        }
        watch.send_all(&[ends[1], ends[0]], 1.0, 2);
    }
}

#[test]
fn nobody_steps_off_a_catwalk() {
    // The navmesh is 0.4 m wide, with a drop to each side and a platform at each end.
    let floor = Soup::default()
        .floor([0.0, 3.0, 0.0], [4.0, 3.0, 4.0])
        .floor([4.0, 3.0, 1.8], [10.0, 3.0, 2.2])
        .floor([10.0, 3.0, 0.0], [14.0, 3.0, 4.0]);
    let ends = [Vec3::new(1.0, 3.0, 2.0), Vec3::new(13.0, 3.0, 2.0)];
    let mut watch = Watch::new("catwalk", &floor.level(&floor, 1.0), &ends);
    (0..2).for_each(|guard| watch.send(guard, ends[1 - guard]));
    for _ in 0..1300 {
        watch.step();
        for guard in 0..2 {
            let route = watch.game.world.route(watch.game.actors[guard].id).unwrap();
            let is_on_route = route.first() == Some(&watch.game.order(guard).next);
            let Vec3 { x, z, .. } = watch.position(guard);
            assert!(
                is_on_route || !(4.02..9.98).contains(&x) || (z - 2.0).abs() < 0.21,
                "{x}, {z}"
            );
        }
    }
    watch.send_all(&[ends[1], ends[0]], 1.0, 2);
}

#[test]
fn a_guard_squeezes_past_a_mate_who_lies_stunned_in_the_only_doorway() {
    let mut watch = Watch::on_map(
        "squeeze",
        &two_rooms(1),
        Ground::Grid,
        &[cell(4, 4), cell(8, 4)],
    );
    let stunned = watch.game.actors[1].id;
    watch.game.world.stun(stunned, 1000.0).unwrap();
    watch.send(0, cell(13, 4));
    watch.play(5.0);
    assert!(watch.least > TOUCH);
    watch.play(55.0);
    assert!(watch.position(0).distance(cell(13, 4)) < 0.55);
}

#[test]
fn guards_who_meet_at_a_doorway_from_any_angle_do_not_wait_for_each_other() {
    for ground in GROUNDS {
        let level = level_of(&two_rooms(1), ground);
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut place = |x: f32| point(x + 2.0 * random.f32(), 1.6 + 5.8 * random.f32());
            let (from, to) = (
                [place(5.6), place(9.4), place(3.0), place(12.0)],
                [place(11.0), place(4.0), place(13.6), place(1.4)],
            );
            let mut watch = Watch::new(format!("doorway-{ground:?}-{seed}"), &level, &from);
            (0..4).for_each(|guard| watch.send(guard, to[guard]));
            let mut last_moved = 0.0;
            while (0..4).any(|guard| watch.position(guard).distance(to[guard]) > 0.55) {
                watch.step();
                let time = watch.game.time;
                if (0..4).any(|guard| watch.game.order(guard).speed > 0.1) {
                    last_moved = time;
                }
                assert!(time < 30.0 && time < last_moved + 1.0, "{}", watch.name);
            }
        }
    }
}
