//! Random sequences of every C call, with every kind of bad argument that can be told from a good one.
//!
//! `HUNCH_SEEDS=FIRST..END` picks the sequences.

#![allow(unsafe_code, reason = "it calls the C ABI")]

#[path = "../common/mod.rs"]
mod common;

mod caller;
mod calls;
mod members;
mod memory;
mod sequence;
mod things;

use std::collections::BTreeSet;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use hunch::internals::*;
use hunch::*;

use calls::EXPORTS;
use sequence::Sequence;

const CALLS: u32 = 1000;

/// A sequence takes well under a second.
const HANG: Duration = Duration::from_secs(120);

#[test]
fn no_export_is_left_out() {
    let declarations = include_str!("../../include/hunch.h").lines();
    let declared: BTreeSet<&str> = declarations
        .filter(|line| !line.starts_with(['/', ' ']))
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .collect();
    assert_eq!(declared, EXPORTS.iter().map(|export| export.name).collect());
}

#[test]
fn no_sequence_of_calls_does_harm() {
    let seeds = std::env::var("HUNCH_SEEDS").unwrap_or("0..150".into());
    let (first, end) = seeds.split_once("..").expect("FIRST..END");
    let (mut outcomes, mut events) = (BTreeSet::new(), BTreeSet::new());
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let (sender, receiver) = channel();
        let thread = std::thread::Builder::new().name(format!("seed {seed}"));
        let play = move || {
            let mut sequence = Sequence::new(seed);
            (0..CALLS).for_each(|_| sequence.take_turn());
            sequence.check_replays();
            sender.send((sequence.outcomes.clone(), sequence.events.clone()))
        };
        thread.spawn(play).unwrap();
        match receiver.recv_timeout(HANG) {
            Ok(seen) => (outcomes.extend(seen.0), events.extend(seen.1)),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("seed {seed} failed"),
        };
    }

    // It would prove little if the calls were all refused, or the guards never stirred.
    for name in EXPORTS.iter().map(|export| export.name) {
        let cannot_fail = name.ends_with("_destroy") || name == "hunch_abi_version";
        assert!(outcomes.contains(&(name, true)), "{name} never worked");
        assert!(
            cannot_fail || outcomes.contains(&(name, false)),
            "{name} never failed"
        );
    }
    // Any other kind of event may be too rare for random calls to cause.
    let common = [EventKind::FoundClue, EventKind::Reported].map(|kind| kind as u32);
    for kind in (0..=EventKind::Caught as u32).chain(common) {
        assert!(events.contains(&kind), "no event of kind {kind} happened");
    }
}

#[test]
fn a_panic_is_a_status_and_leaves_a_world_that_gives_its_recording_and_can_be_destroyed() {
    let mut sequence = Sequence::new(0);
    let caller = &mut sequence.caller;
    caller.mischief = 0.0;
    let (world, error) = (caller.worlds[0], &mut ErrorReport::default());
    sabotage(unsafe { &*world });
    assert_eq!(unsafe { hunch_step(world, 1.0, error) }, Status::Panic);
    assert!(sequence::message(error).starts_with("a bug in Hunch: "));

    let header = include_str!("../../include/hunch.h");
    let takes_world = |name| {
        let starts = ["", "const "].map(|start| format!("HunchStatus {name}({start}HunchWorld *"));
        starts.iter().any(|start| header.contains(start))
    };
    for export in EXPORTS.iter().filter(|export| takes_world(export.name)) {
        if export.name != "hunch_world_save_recording" {
            assert_eq!(
                (export.call)(caller, error),
                Status::Panic,
                "{}",
                export.name
            );
            assert!(sequence::message(error).starts_with("world: poisoned by a bug in Hunch"));
        }
    }
    let (mut bytes, mut count) = (vec![0; 1 << 20], 0);
    let status = unsafe {
        hunch_world_save_recording(world, bytes.as_mut_ptr(), 1 << 20, &mut count, error)
    };
    assert_eq!(status, Status::Ok);
    let mut replay = Replay::new(&bytes[..count as usize]).unwrap();
    let last = std::iter::from_fn(|| replay.advance().unwrap()).last();
    assert!(matches!(last, Some((Call::Step(1.0), None))));

    let level = inspect_level(unsafe { &*caller.levels[0] }).clone();
    drop(sequence);
    assert_eq!(std::sync::Arc::strong_count(&level), 1);
}
