//! Guards walk round each other where there is room.

use hunch::*;

use super::grounds::*;
use super::watch::*;
use crate::common::*;

#[test]
fn guards_pass_each_other_in_a_corridor() {
    for (width, margin) in [(1.6, 0.5), (1.6, 0.65), (1.6, 0.0), (2.0, 0.5), (6.0, 0.5)] {
        for rate in [10, 60, 240] {
            let ends = [point(2.0, width / 2.0), point(18.0, width / 2.0)];
            let name = format!("corridor-{width}-{margin}");
            let mut watch = Watch::new(name, &baked_room(width, margin), &ends).at_rate(rate);
            watch.game.patrol(0, &[ends[1], ends[0]], 0.0);
            watch.game.patrol(1, &ends, 0.0);
            let mut passes = 0;
            while watch.game.time < 42.0 {
                let was_west = watch.position(0).x < watch.position(1).x;
                watch.step();
                passes += u32::from(was_west != (watch.position(0).x < watch.position(1).x));
                let off_centre = |guard| (watch.position(guard).z - width / 2.0).abs();
                assert!(off_centre(0).max(off_centre(1)) < width / 2.0 - 0.28);
            }
            assert_eq!(passes, 4, "{}", watch.name);
            watch.assert_tidy(9, 4);
        }
    }
}

#[test]
fn a_lone_guard_heads_for_the_next_corner_of_its_route() {
    let mut watch = Watch::on_map("alone", &two_rooms(3), Ground::Grid, &[cell(1, 1)]);
    watch.send(0, cell(16, 7));
    for _ in 0..600 {
        watch.step();
        if let Some(&corner) = watch
            .game
            .world
            .route(watch.game.actors[0].id)
            .unwrap()
            .first()
        {
            assert_eq!(watch.game.order(0).next, corner);
        }
    }
}

#[test]
fn a_walker_goes_round_a_sentry_a_mate_who_is_taken_over_and_a_stranger() {
    for case in 0..3 {
        let (level, middle) = (baked_room(6.0, 0.5), point(10.0, 3.0));
        let mut watch = Watch::new(format!("round-{case}"), &level, &[point(2.0, 3.0), middle]);
        let (world, other) = (&mut watch.game.world, &mut watch.game.actors[1]);
        match case {
            1 => world.take_over(other.id, true).unwrap(),
            2 => {
                world.remove_guard(other.id).unwrap();
                let squad = world.add_squad(&SquadDef::default()).unwrap();
                *other = Actor::add(world, squad, middle, &GuardDef::default());
            }
            _ => {}
        }
        watch.send_all(&[point(18.0, 3.0)], 11.5, 0);
        assert_eq!(watch.position(1), middle);
    }
}

#[test]
fn cameras_other_storeys_and_a_zero_avoidance_time_leave_the_order_alone() {
    for case in 0..3 {
        let other = Vec3::new(10.0, if case == 0 { 3.0 } else { 0.0 }, 3.0);
        let mut watch = Watch::new("ignored", &baked_room(6.0, 0.5), &[point(2.0, 3.0), other]);
        let actor = &mut watch.game.actors[usize::from(case == 1)];
        match case {
            1 => actor.def.run_speed = 0.0,
            2 => actor.def.avoidance_time = 0.0,
            _ => {}
        }
        watch
            .game
            .world
            .set_guard_def(actor.id, &actor.def)
            .unwrap();
        watch.send(0, point(18.0, 3.0));
        for _ in 0..600 {
            watch.step();
            assert_eq!(watch.position(0).z, 3.0);
        }
        assert!(watch.position(0).x > 16.0);
    }
}
