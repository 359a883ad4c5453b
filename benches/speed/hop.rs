//! One hop over a fully spread belief, beside Eigen's product with the same matrix.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::Instant;

use hunch::{Level, internals};

/// Seconds for one product.
pub struct HopTimes {
    pub instruction_set: &'static str,
    pub hunch: f64,
    pub eigen: f64,
}

pub fn time(level: &Level) -> HopTimes {
    let (rows, matrix) = internals::equal_split(level);
    let (instruction_set, simd) = internals::instruction_sets()[0];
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

    // They take turns, and each keeps its best round, so that a busy spell cannot favour either.
    let mut times = HopTimes {
        instruction_set,
        hunch: f64::MAX,
        eigen: f64::MAX,
    };
    let (mut from, mut to) = (start.clone(), start.clone());
    for _ in 0..12 {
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
        for _ in 0..10 {
            let began = Instant::now();
            for _ in 0..repeats {
                matrix.hop(simd, &from, std::hint::black_box(&mut to), 1e-20);
                std::mem::swap(&mut from, &mut to);
            }
            times.hunch = times
                .hunch
                .min(began.elapsed().as_secs_f64() / repeats as f64);
        }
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
