//! One physics frame: describe the nodes, step, hand out the orders, and only then emit signals.

use godot::obj::DynGdMut;
use godot::prelude::*;

use super::membership::{MemberEntry, sync_member};
use super::{Deferred, Member, Shared, Stage, is_editor};
use crate::failure::{Failure, Outcome, Report};

pub(super) fn run(shared: &Shared) {
    let node = shared.borrow().node.node();
    if !is_editor() && node.can_process() {
        let seconds = node.get_physics_process_delta_time() as f32;
        let deferred = shared.borrow_mut().step(seconds);
        deferred.run();
    }
}

impl Stage {
    fn step(&mut self, seconds: f32) -> Deferred {
        let mut deferred = Deferred::default();
        if self.level.is_none() || self.has_failed {
            return deferred;
        }
        self.refresh();
        let entries = self.entries.clone();
        let mut entries = entries.borrow_mut();
        let people = self.sync_entries(&mut entries);
        let events = self.world.write(|world| match world.step(seconds) {
            // The step has still run, so its events stand.
            Err(shortage @ hunch::Error::OutOfMemory) => {
                Failure::from(shortage).log();
                Ok(world.events().to_vec())
            }
            stepped => stepped.map(|()| world.events().to_vec()),
        });
        self.cast_rays();
        for mut person in people {
            person.after_step(self, seconds, &mut deferred);
        }
        for event in events.logged().iter().flatten() {
            self.emit(event, &mut deferred);
        }
        self.has_failed = self.world.is_poisoned();
        if self.has_failed {
            deferred.signal(&self.node.node(), "poisoned", &[]);
        }
        deferred
    }

    /// Brings the world up to date with every node, for a script's call that concerns them all.
    pub fn sync_all(&mut self) {
        self.sync_entries(&mut self.entries.clone().borrow_mut());
    }

    /// Letting go of a bound node costs godot-rust a system call or two. So unchanged fixtures are
    /// never bound, and guards, cameras and targets are returned still bound for `after_step`.
    fn sync_entries<'a>(
        &mut self,
        entries: &'a mut [MemberEntry],
    ) -> Vec<DynGdMut<'a, dyn Member>> {
        self.clear_caches();
        let synced = self.sync_world();
        self.settings_fault.report(&self.node, synced);
        self.sync_lights(entries);
        // Fixtures go first, because a guard may name one as its bounds.
        for entry in entries
            .iter_mut()
            .filter(|entry| entry.is_changed_fixture())
        {
            sync_member(&mut *entry.node.dyn_bind_mut(), self);
        }
        let people = entries.iter_mut().filter(|entry| entry.is_person);
        let mut people = Vec::from_iter(people.map(|entry| entry.node.dyn_bind_mut()));
        for person in &mut people {
            sync_member(&mut **person, self);
        }
        self.log_problems();
        people
    }

    fn sync_world(&mut self) -> Outcome {
        let (def, seconds) = (self.settings.world_def()?, self.settings.record_seconds);
        self.warn_of_ignored_lights(def.ambient_light);
        self.sync(|members, world| {
            members.sync_world(world, &def, seconds);
            Ok(())
        })
    }

    /// Logs each property that the library has refused, with the path of its node.
    pub(super) fn log_problems(&mut self) {
        while let Some((key, problem)) = self.members.take_problem() {
            let node = InstanceId::try_from_i64(key as i64).map(Gd::try_from_instance_id);
            let node = node.and_then(Result::ok).unwrap_or(self.node.node());
            Failure::from(problem).about(node.get_path()).log();
        }
    }
}
