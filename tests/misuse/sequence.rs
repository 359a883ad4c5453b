//! One seeded run of calls, and what must hold after each.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::ptr::{null, null_mut};

use hunch::internals::*;
use hunch::*;

use crate::caller::Caller;
use crate::calls::{EXPORTS, Export, GUARD, SQUAD};

pub struct Sequence {
    pub caller: Caller,
    /// Each export that has been called, with whether it worked, and each kind of event.
    pub outcomes: BTreeSet<(&'static str, bool)>,
    pub events: BTreeSet<u32>,
}

pub fn message(error: *const ErrorReport) -> String {
    let text = unsafe { CStr::from_ptr((*error).message.as_ptr()) };
    text.to_str().unwrap().into()
}

impl Sequence {
    /// Begins with a world that has people in it, and is recording.
    pub fn new(seed: u64) -> Self {
        let mut sequence = Self {
            caller: Caller::new(seed),
            outcomes: BTreeSet::new(),
            events: BTreeSet::new(),
        };
        let kind = ["grid", "graph", "navmesh"][seed as usize % 3];
        // A grid lies where its def says.
        let origins = [0.0, 0.0, 1e4, -999_000.0];
        sequence.caller.origin.x = origins[seed as usize % 4] * f32::from(kind != "grid");
        let level = format!("level_create_{kind}");
        for name in [
            &level,
            "world_create",
            "world_record",
            "add_squad",
            "add_guard",
            "add_target",
        ] {
            let mut exports = EXPORTS.iter();
            let export = exports
                .find(|it| it.name == format!("hunch_{name}"))
                .unwrap();
            while !sequence.call(export) {}
        }
        unsafe { hunch_world_record(sequence.caller.worlds[0], 60.0, null_mut()) };
        sequence.caller.mischief = sequence.caller.pick(&[0.01, 0.04, 0.15]);
        sequence
    }

    pub fn take_turn(&mut self) {
        let weighed =
            (EXPORTS.iter()).flat_map(|export| std::iter::repeat_n(export, export.weight));
        let export = self.caller.pick(&Vec::from_iter(weighed));
        self.call(export);
        match self.caller.random.u32(..40) {
            0 => self.check_files(),
            1 | 2 => self.play(),
            _ => {}
        }
    }

    /// Whether it worked.
    fn call(&mut self, export: &Export) -> bool {
        let (before, name) = (self.state(), export.name);
        let error = self.caller.error();
        let status = (export.call)(&mut self.caller, error);
        let worked = status == Status::Ok;
        let said = (!worked && !error.is_null()).then(|| message(error));
        assert_ne!(status, Status::Panic, "{name}: {said:?}");
        assert!(said.is_none_or(|said| said.contains(": ")), "{name}");
        self.caller.memory.check(worked);
        for adopt in std::mem::take(&mut self.caller.adoptions) {
            if worked {
                adopt(&mut self.caller);
            }
        }
        self.caller.memory = Default::default();

        let only_reads = ["_get_", "_save", "_hash", "_record"]
            .iter()
            .any(|it| name.contains(it));
        if !worked || only_reads {
            assert!(
                before == self.state(),
                "{name} changed something: {status:?}"
            );
        }
        self.check_outputs(name);
        self.outcomes.insert((name, worked));
        worked
    }

    fn each_world(&self, mut work: impl FnMut(&World)) {
        (self.caller.worlds.iter()).for_each(|&world| inspect(unsafe { &*world }, &mut work));
    }

    fn ids<I: From<u64>>(&self, kind: u64) -> impl Iterator<Item = I> {
        let ids = self.caller.ids.iter().filter(|&&id| id >> 60 == kind);
        BTreeSet::from_iter(ids.copied()).into_iter().map(I::from)
    }

    /// All that a call could change.
    fn state(&self) -> (Vec<u64>, Vec<Builder>, Vec<u32>) {
        let hash = |&world: &*mut WorldHandle| {
            let mut hash = 0;
            assert_eq!(
                unsafe { hunch_world_state_hash(world, &mut hash, null_mut()) },
                Status::Ok
            );
            hash
        };
        let progress = |&bake| {
            let mut progress = -1.0;
            unsafe { hunch_bake_advance(bake, 0, &mut progress, null_mut()) };
            progress.to_bits()
        };
        let builder = |&builder: &*mut _| inspect_builder(unsafe { &*builder });
        (
            self.caller.worlds.iter().map(hash).collect(),
            self.caller.builders.iter().map(builder).collect(),
            self.caller.bakes.iter().map(progress).collect(),
        )
    }

    /// An engine that is given a NaN may well crash on it.
    fn check_outputs(&mut self, after: &str) {
        let mut events = Vec::new();
        self.each_world(|world| {
            for order in self.ids(GUARD).flat_map(|guard| world.order(guard)) {
                let points = [order.goal, order.next, order.look_at, order.chore_place];
                assert!(
                    points.iter().all(|point| point.is_finite())
                        && [order.meter, order.focus, order.speed / 50.0]
                            .iter()
                            .all(|share| (0.0..=1.0).contains(share)),
                    "after {after}: {order:?}"
                );
            }
            for belief in self
                .ids(SQUAD)
                .flat_map(|squad| world.belief(squad, TargetId::NONE))
            {
                let total: f32 = belief.iter().sum();
                assert!(
                    (total - 1.0).abs() < 1e-3,
                    "after {after}, a belief sums to {total}"
                );
            }
            assert!(world.events().iter().all(|event| event.place.is_finite()));
            events.extend(world.events().iter().map(|event| event.kind as u32));
        });
        self.events.extend(events);
    }

    /// Whatever can be made can be saved and loaded.
    fn check_files(&mut self) {
        let mut files = Vec::new();
        self.each_world(|world| {
            let level = world.level().to_bytes();
            let loaded = Level::from_bytes(&level).unwrap();
            let mut twin = World::without_level(&WorldDef::default()).unwrap();
            if world.has_level() {
                twin.set_level(loaded.into()).unwrap();
            }
            twin.restore(&world.save()).unwrap();
            assert_eq!(twin.state_hash(), world.state_hash());
            files.extend([level, world.save()]);
        });
        for &builder in &self.caller.builders {
            let json = inspect_builder(unsafe { &*builder }).to_json();
            assert_eq!(Builder::from_json(&json).unwrap().to_json(), json);
            files.push(json.into());
        }
        self.caller.files.extend(files);
        self.check_replays();
    }

    pub fn check_replays(&self) {
        self.each_world(|world| {
            if let Ok(recording) = world.save_recording() {
                let mut replay = Replay::new(&recording).unwrap();
                while replay.advance().unwrap().is_some() {}
                assert_eq!(replay.strayed_at(), None);
            }
        });
    }

    /// A second in which guards do as they are told, so that they get somewhere.
    fn play(&mut self) {
        let (world, guards) = (self.caller.worlds[0], Vec::from_iter(self.ids(GUARD)));
        for _ in 0..10 {
            assert_eq!(unsafe { hunch_step(world, 0.1, null_mut()) }, Status::Ok);
            for &guard in &guards {
                if let Ok(order) = inspect(unsafe { &*world }, |world| world.order(guard)) {
                    let status = unsafe {
                        hunch_set_guard_pose(world, guard, &order.next, null(), null_mut())
                    };
                    assert_ne!(status, Status::Panic);
                }
            }
            self.check_outputs("play");
        }
    }
}

impl Drop for Sequence {
    fn drop(&mut self) {
        let caller = &self.caller;
        unsafe {
            caller.levels.iter().for_each(|&it| hunch_level_destroy(it));
            caller.worlds.iter().for_each(|&it| hunch_world_destroy(it));
            caller
                .builders
                .iter()
                .for_each(|&it| hunch_builder_destroy(it));
            caller.bakes.iter().for_each(|&it| hunch_bake_destroy(it));
        }
    }
}
