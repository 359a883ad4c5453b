//! What guards and cameras share.

use godot::prelude::*;
use hunch::{Activity, Awareness, GuardId, Order, SquadId};

use crate::stage::{Deferred, Membership, Stage};

pub const COLOUR: Color = Color::from_rgb(1.0, 0.78, 0.25);

/// What a guard or a camera last had from its world.
#[derive(Default)]
pub struct Watcher {
    pub membership: Membership,
    pub id: GuardId,
    pub squad: SquadId,
    /// A copy, so that scripts can read it without taking the world's lock. There is none before
    /// the first step or in a poisoned world, and the guard then stands still.
    pub order: Option<Order>,
    pub target: Option<InstanceId>,
}

impl Watcher {
    /// Takes the new order, queues a signal for each change in it, and returns it.
    pub fn after_step(&mut self, stage: &Stage, deferred: &mut Deferred) -> Option<Order> {
        let before = (self.awareness(), self.activity());
        self.order = stage.world.read(|world| world.order(self.id)).ok();
        self.target = self.order.and_then(|order| stage.instance_of(order.target));
        for (signal, before, now) in [
            ("awareness_changed", before.0, self.awareness()),
            ("activity_changed", before.1, self.activity()),
        ] {
            if before != now {
                deferred.signal(&self.membership.spatial().node(), signal, vslice![now]);
            }
        }
        self.order
    }

    /// A field of the order, or its default if there is no order.
    pub fn read<T: Default>(&self, field: impl FnOnce(Order) -> T) -> T {
        self.order.map(field).unwrap_or_default()
    }

    pub fn awareness(&self) -> i32 {
        self.read::<Awareness>(|order| order.awareness) as i32
    }

    pub fn activity(&self) -> i32 {
        self.read::<Activity>(|order| order.activity) as i32
    }
}

/// Declares a class with the properties, methods and signals that guards and cameras share.
macro_rules! watcher {
    (
        $(#[$($doc:tt)*])*
        $Class:ident: $Base:ident, $Vector:ident, $Target:ident, $Evidence:ident
        { $($fields:tt)* }
        { $($functions:tt)* }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// Guards with the same squad name pool what they perceive while they are aware, as if
            /// by radio. Changing it in play makes the guard forget what it knew.
            #[export]
            #[var(set)]
            #[init(val = StringName::from("guards"))]
            squad: StringName,
            // A copy of `squad`, since converting it in every frame would be slow.
            #[init(val = "guards".into())]
            squad_name: String,
            $($fields)*
            /// How aware it is of whoever is most on its mind: one of `Hunch.AWARENESS_*`.
            #[var(get, no_set, usage_flags = [NONE])]
            awareness: PhantomVar<i32>,
            /// Its awareness as a meter, for the player to see: 0.5 on turning suspicious, and 1 on
            /// turning alert.
            #[var(get, no_set, usage_flags = [NONE])]
            meter: PhantomVar<f32>,
            /// What it is doing: one of `Hunch.ACTIVITY_*`.
            #[var(get, no_set, usage_flags = [NONE])]
            activity: PhantomVar<i32>,
            /// Whoever is most on its mind, or null for nobody or someone whom it has only heard.
            #[var(get, no_set, usage_flags = [NONE])]
            target: PhantomVar<Option<Gd<$Target>>>,
            /// Whether it sees [member target] at this moment.
            #[var(get, no_set, usage_flags = [NONE])]
            sees_target: PhantomVar<bool>,
            /// Whether it sees [member target], is alert to it, and has no other guard in the way. Let
            /// it fire only then.
            #[var(get, no_set, usage_flags = [NONE])]
            has_clear_shot: PhantomVar<bool>,
            watcher: Watcher,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// [member awareness] has changed.
            #[signal]
            fn awareness_changed(awareness: i32);
            /// [member activity] has changed.
            #[signal]
            fn activity_changed(activity: i32);
            /// It has made something out, but is not yet sure.
            #[signal]
            fn glimpsed(place: $Vector);
            /// It is alert, and sees the target.
            #[signal]
            fn spotted(target: Gd<$Target>);
            /// It has lost sight of its target, which it last saw there.
            #[signal]
            fn lost(place: $Vector);
            /// It has heard a noise of one of the kinds `Hunch.NOISE_*`, which seemed to come from
            /// there. A camera hears nothing.
            #[signal]
            fn heard(place: $Vector, kind: i32, tag: u32);
            /// It has shouted for help.
            #[signal]
            fn shouted();
            /// It has found evidence, and a search begins there.
            #[signal]
            fn found_evidence(evidence: Gd<$Evidence>);
            /// It has noticed something amiss, of one of the kinds `Hunch.CLUE_*`. `subject` is the
            /// door, the light or the prize's marker, and is null for a mate, a post or a freed node.
            #[signal]
            fn found_clue(kind: i32, subject: Option<Gd<$Base>>, place: $Vector);
            /// It has checked a hiding spot, and found nobody.
            #[signal]
            fn cleared_spot(spot: Gd<$Base>);
            /// Its squad has ruled out everywhere that it thought of.
            #[signal]
            fn baffled();
            /// It is going to look at a place where its squad has found the target before.
            #[signal]
            fn remembered(place: $Vector);
            /// It has stopped looking.
            #[signal]
            fn gave_up();
            /// It is calm, and cannot get to its post or to a stop at that place, or it has only a
            /// small island to keep to. A warning is logged too. A camera is never stranded.
            #[signal]
            fn stranded(place: $Vector);
            /// It is alert, and has reached the target.
            #[signal]
            fn caught(target: Gd<$Target>);

            #[func]
            fn set_squad(&mut self, squad: StringName) {
                (self.squad_name, self.squad) = (squad.to_string(), squad);
            }

            #[func]
            fn get_awareness(&self) -> i32 {
                self.watcher.awareness()
            }

            #[func]
            fn get_meter(&self) -> f32 {
                self.watcher.read(|order| order.meter)
            }

            #[func]
            fn get_activity(&self) -> i32 {
                self.watcher.activity()
            }

            #[func]
            fn get_target(&self) -> Option<Gd<$Target>> {
                Gd::try_from_instance_id(self.watcher.target?).ok()
            }

            #[func]
            fn get_sees_target(&self) -> bool {
                self.watcher.read(|order| order.sees_target != 0)
            }

            #[func]
            fn get_has_clear_shot(&self) -> bool {
                self.watcher.read(|order| order.has_clear_shot != 0)
            }

            /// Its id in the world's [HunchWorld], or 0 if it is in none.
            #[func]
            fn get_id(&mut self) -> i64 {
                with_id(self, |_, id: u64| Ok(id as i64)).unwrap_or(0)
            }

            /// For a time, it perceives nothing and stands still. 0 brings it round at once.
            #[func]
            fn stun(&mut self, seconds: f32) -> Error {
                with_id(self, |stage, id| {
                    stage.world.write(|world| world.stun(id, seconds))
                })
                .status()
            }

            /// Takes it over for a cutscene, or gives it back. Meanwhile it perceives nothing and
            /// gets no orders.
            #[func]
            fn take_over(&mut self, taken_over: bool) -> Error {
                with_id(self, |stage, id| {
                    stage.world.write(|world| world.take_over(id, taken_over))
                })
                .status()
            }

            /// Gives it one of `Hunch.AWARENESS_*` of an unknown intruder near a place. It goes on
            /// from there as usual. `Hunch.AWARENESS_UNAWARE` clears its mind.
            #[func]
            fn make_aware(&mut self, awareness: i32, place: $Vector) -> Error {
                with_id(self, |stage, id| {
                    let (awareness, place) = (
                        Awareness::choose("awareness", awareness)?,
                        stage.settings.space.inward(place),
                    );
                    stage.world.write(|world| {
                        world.set_awareness(id, TargetId::NONE, awareness, place)
                    })
                })
                .status()
            }

            $($functions)*
        }

        lifecycle!($Class, $Base);
    };
}

pub(super) use watcher;
