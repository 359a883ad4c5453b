//! One hop over a fully spread belief, beside Eigen's product with the same matrix.

use std::fmt::Write as _;
use std::hint::black_box;
use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::Instant;

use hunch::{Level, internals};

use crate::levels::{self, Map};
use crate::report::Report;

const TURNS: usize = 8;

/// Seconds for one product.
pub struct HopTimes {
    hunch: f64,
    pub eigen: f64,
    /// The time just to move the bytes that Hunch's product moves, with no arithmetic.
    traffic: f64,
}

impl HopTimes {
    fn report(&self, report: &mut Report, suffix: &str) {
        report.figure(&format!("hop{suffix}_ms"), self.hunch * 1e3);
        report.figure(&format!("hop_vs_eigen{suffix}"), self.eigen / self.hunch);
        report.figure(
            &format!("hop_over_traffic_limit{suffix}"),
            self.hunch / self.traffic,
        );
    }
}

/// Times a hop on the usual level, and returns E: the seconds that Eigen's product takes.
pub fn run_usual(report: &mut Report, map: &Map) -> f64 {
    report.heading("One hop of a fully spread belief");
    report.name("level", map.name);
    report.name("instruction_set", internals::instruction_sets()[0].0);
    let times = time(&map.level, TURNS);
    report.figure("eigen_ms", times.eigen * 1e3);
    times.report(report, "");
    times.eigen
}

pub fn run_others(report: &mut Report, large: &Map, navmesh: &Map) {
    time(&large.level, TURNS).report(report, &format!("_{}", large.name));
    time(&levels::irregular(), TURNS).report(report, "_irregular");
    let times = time(&navmesh.level, TURNS);
    report.figure("navmesh_hop_ms", times.hunch * 1e3);
    report.figure("navmesh_hop_vs_eigen", times.eigen / times.hunch);
}

/// The least seconds for one `work`, over several rounds of `repeats`.
fn least(repeats: usize, mut work: impl FnMut()) -> f64 {
    let round = |_| {
        let began = Instant::now();
        (0..repeats).for_each(|_| work());
        began.elapsed().as_secs_f64() / repeats as f64
    };
    (0..10).map(round).fold(f64::MAX, f64::min)
}

pub fn time(level: &Level, turns: usize) -> HopTimes {
    let (rows, matrix) = internals::equal_split(level);
    let simd = internals::instruction_sets()[0].1;
    let mut random = fastrand::Rng::with_seed(1);
    let mut start = vec![[0.0; 8]; rows.len().div_ceil(8)];
    start.as_flattened_mut()[..rows.len()].fill_with(|| (0.5 + random.f32()) / rows.len() as f32);
    let repeats = 1 + 1_000_000 / rows.len();

    let mut input = format!(
        "{} {} {repeats}\n",
        rows.len(),
        rows.iter().map(Vec::len).sum::<usize>()
    );
    for (row, terms) in rows.iter().enumerate() {
        terms
            .iter()
            .for_each(|(column, weight)| writeln!(input, "{row} {column} {weight}").unwrap());
    }
    start.as_flattened()[..rows.len()]
        .iter()
        .for_each(|value| writeln!(input, "{value}").unwrap());

    // The contestants take turns, and each keeps its best round, so that a burst of other load
    // cannot favour either.
    let mut times = HopTimes {
        traffic: f64::MAX,
        hunch: f64::MAX,
        eigen: f64::MAX,
    };
    let (mut from, mut to) = (start.clone(), start.clone());
    let layout = vec![1_u8; matrix.bytes()];
    for _ in 0..turns {
        let output = eigen(&input);
        times.eigen = times.eigen.min(output[0]);
        matrix.hop(simd, &start, &mut to, 1e-20);
        assert_eq!(output.len() - 2, rows.len());
        for (&ours, &theirs) in to.as_flattened().iter().zip(&output[2..]) {
            assert!(
                (f64::from(ours) / theirs - 1.0).abs() < 1e-5,
                "Eigen got {theirs} where Hunch got {ours}"
            );
        }
        times.hunch = times.hunch.min(least(repeats, || {
            matrix.hop(simd, &from, black_box(&mut to), 1e-20);
            std::mem::swap(&mut from, &mut to);
        }));
        // The C library's memory routines run at the speed of the caches, so they give a lower
        // bound.
        times.traffic = times.traffic.min(least(repeats, || {
            black_box(&mut to).copy_from_slice(&from);
            black_box(black_box(&layout)[..] == layout[..]);
        }));
    }
    times
}

fn eigen(input: &str) -> Vec<f64> {
    let program = std::env::var_os("HUNCH_EIGEN").expect("run this as `cargo xtask bench`");
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "the Eigen program failed");
    String::from_utf8(output.stdout)
        .unwrap()
        .split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}
