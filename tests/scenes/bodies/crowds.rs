//! Many guards share a doorway, a post or a level.

use std::fmt::Write;

use hunch::*;

use super::grounds::*;
use super::watch::*;
use crate::common::*;

#[test]
fn guards_file_through_a_doorway() {
    for (ground, rate) in GROUNDS.into_iter().zip([10, 60, 30, 60]) {
        let from: Vec<Vec3> = (0..8)
            .map(|it| cell(2 + it / 4 * 2, 1 + it % 4 * 2))
            .collect();
        let to: Vec<Vec3> = from.iter().map(|&place| place + Vec3::X * 10.0).collect();
        let mut watch = Watch::on_map("file", &two_rooms(1), ground, &from).at_rate(rate);
        watch.send_all(&to, 20.0, 2);
    }
}

#[test]
fn guards_with_one_post_settle_round_it() {
    for ground in GROUNDS {
        let from: Vec<Vec3> = (0..6)
            .map(|it| cell(2 + it / 3 * 2, 2 + it % 3 * 2))
            .collect();
        let mut watch = Watch::on_map("one-post", &two_rooms(1), ground, &from);
        (0..6).for_each(|guard| watch.send(guard, cell(12, 4)));
        watch.play(20.0);
        watch.assert_all_stand_still(10.0);
        watch.assert_tidy(8, 2);
        for guard in 0..6 {
            assert!(watch.position(guard).distance(cell(12, 4)) < 2.5);
            assert_eq!(watch.game.order(guard).activity, Activity::Idle);
        }
    }
}

#[test]
fn guards_who_share_a_round_all_keep_it_up() {
    for rate in [10, 60] {
        let from = [cell(2, 2), cell(2, 4), cell(2, 6)];
        let mut watch = Watch::on_map("shared", &two_rooms(1), Ground::Grid, &from).at_rate(rate);
        (0..3).for_each(|guard| watch.game.patrol(guard, &[cell(13, 4), cell(3, 4)], 4.0));
        let mut crossings = [0; 3];
        while watch.game.time < 90.0 {
            let is_east = |watch: &Watch, guard| watch.position(guard).x > 8.5;
            let before = [0, 1, 2].map(|guard| is_east(&watch, guard));
            watch.step();
            (0..3).for_each(|guard| {
                crossings[guard] += u32::from(before[guard] != is_east(&watch, guard))
            });
        }
        assert!(crossings.iter().all(|&count| count >= 6), "{crossings:?}");
        watch.assert_tidy(40, 16);
    }
}

#[test]
fn guards_who_start_inside_one_another_part() {
    for walks in [false, true] {
        let name = format!("heap-{walks}");
        let mut watch = Watch::on_map(&name, &two_rooms(1), Ground::Grid, &[cell(3, 4); 4]);
        (0..4 * usize::from(walks)).for_each(|guard| watch.send(guard, cell(13, 4)));
        watch.play(3.0);
        watch.least = f32::MAX;
        watch.play(14.0);
        watch.assert_all_stand_still(5.0);
        watch.assert_tidy(12, 3);
    }
}

/// Rooms of random sizes, joined by passages that are one cell wide.
fn random_rooms(random: &mut fastrand::Rng) -> String {
    let mut rows = vec![vec!['#'; 26]; 18];
    let mut last: Option<(usize, usize)> = None;
    for _ in 0..6 {
        let (x, z) = (random.usize(3..23), random.usize(3..15));
        let (wide, deep) = (random.usize(1..3), random.usize(1..3));
        rows[z - deep..=z + deep]
            .iter_mut()
            .for_each(|row| row[x - wide..=x + wide].fill('.'));
        if let Some((from_x, from_z)) = last.replace((x, z)) {
            rows[from_z][from_x.min(x)..=from_x.max(x)].fill('.');
            rows[from_z.min(z)..=from_z.max(z)]
                .iter_mut()
                .for_each(|row| row[x] = '.');
        }
    }
    rows.iter()
        .map(|row| String::from_iter(row) + "\n")
        .collect()
}

/// Eight guards on random rooms: two sentries and six patrols, who answer an alarm halfway through.
fn random_crowd(seed: u64) -> Watch {
    let mut random = fastrand::Rng::with_seed(seed);
    let text = random_rooms(&mut random);
    let mut places = Sketch::new(&text).level.positions().to_vec();
    random.shuffle(&mut places);
    let (name, ground) = (format!("random-{seed}"), GROUNDS[seed as usize % 4]);
    let rate = [60, 10, 30, 120, 20][seed as usize % 5];
    let mut watch = Watch::on_map(&name, &text, ground, &places[..8]).at_rate(rate);
    for guard in 2..8 {
        let first = places[8 + guard];
        let mut far = places
            .iter()
            .cycle()
            .skip(20 + 4 * guard)
            .filter(|place| place.distance(first) > 3.0);
        let stops = [first, *far.next().unwrap(), *far.next().unwrap()];
        watch.game.patrol(guard, &stops, 0.0);
    }
    watch.play(60.0);
    watch.game.raise_alarm(places[8]);
    watch
}

#[test]
fn crowds_on_random_levels_never_touch_stall_or_dither() {
    let mut faults = String::new();
    for seed in 0..24 {
        let mut watch = random_crowd(seed);
        watch.play(60.0);
        let most = |of: fn(&Conduct) -> f32| watch.conduct.iter().map(of).fold(0.0, f32::max);
        let (stall, flips) = (most(|it| it.stall), most(|it| it.flips as f32));
        let (name, least, reversals) = (&watch.name, watch.least, most(|it| it.reversals as f32));
        let line =
            format!("{name}: {least:.2} m, {stall:.1} s, {flips} flips, {reversals} reversals");

        if least <= TOUCH || stall > 20.0 || flips > 90.0 || reversals > 50.0 {
            writeln!(faults, "{line}").unwrap();
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_save_made_in_a_crowd_goes_on_bit_for_bit() {
    let (mut watch, mut copy) = (random_crowd(0), random_crowd(0));
    for _ in 0..20 {
        copy.game.world.restore(&watch.game.world.save()).unwrap();
        copy.game.actors.clone_from(&watch.game.actors);
        watch.play(0.77);
        copy.play(0.77);
        assert_eq!(watch.game.world.state_hash(), copy.game.world.state_hash());
    }
}
