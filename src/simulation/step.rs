//! Divides a step into ticks, and runs the stages of each tick.

use super::Simulation;
use crate::base::clock::{TICK, TICKS_PER_SECOND};
use crate::base::ids::{self, GuardId, SquadId};
use crate::senses::{self, Stimulus, StimulusKind, TICKS_PER_LOOK, TICKS_PER_ROLL_CALL};
use crate::tactics::{
    TICKS_PER_CUE, TICKS_PER_FIRING_PLACE, TICKS_PER_FLIGHT_CHECK, TICKS_PER_HOLDING,
};
use crate::{hunts, planning, tactics};

/// The most time that one step covers, in seconds. A longer step is taken for a pause, such as a
/// loading screen or a breakpoint, and counts as one tick.
pub const MAX_STEP: f32 = 5.0;
/// In a long step, guards perceive and plan only in this many ticks at its end, because the game
/// gave no poses for the earlier ones.
const MAX_THINKING_TICKS: u64 = 60;
/// The game cannot move a guard during a step, so at most this many seconds of a step count towards
/// the guard being stuck.
const LONGEST_FRAME: f64 = 0.5;
/// Squads review their duties once in this many ticks, and whenever a guard's awareness changes.
const TICKS_PER_REVIEW: u64 = 12;
/// At most one guard in the world chooses a cut-off in this many ticks.
const TICKS_PER_CUT_OFF: u64 = 3;
/// Guards on free patrol mark the nodes in their view as watched once in this many ticks.
const TICKS_PER_PATROL_LOOK: u64 = 2 * TICKS_PER_LOOK;

#[derive(Clone, Copy)]
struct Tick {
    number: u64,
    now: f64,
    /// Whether guards perceive and plan in this tick, or time only passes.
    is_thinking: bool,
}

impl Tick {
    /// Whether work that is done once in `interval` ticks is due for a guard or a squad. The id
    /// shifts the turn, so that they do not all do it in the same tick.
    fn is_turn_of(self, id: impl Into<u64>, interval: u64) -> bool {
        self.is_thinking && (self.number + ids::slot(id) as u64).is_multiple_of(interval)
    }

    /// The part of a squad's looks that is due, if any.
    fn look_part(self, squad: SquadId) -> Option<usize> {
        let stride = (TICKS_PER_LOOK as usize).div_ceil(hunts::LOOK_PARTS);
        let phase = ((self.number + ids::slot(squad) as u64) % TICKS_PER_LOOK) as usize;
        (self.is_thinking && phase.is_multiple_of(stride)).then_some(phase / stride)
    }
}

impl Simulation {
    /// Runs the ticks that fall within the next `seconds`. Returns the seconds that passed, which
    /// are one tick's if the step was taken for a pause.
    pub fn step(&mut self, seconds: f32) -> f64 {
        let start = self.clock.time;
        self.hunts
            .all_mut()
            .for_each(|hunt| hunt.watch.expire(start));
        let seconds = f64::from(if seconds > MAX_STEP {
            TICK as f32
        } else {
            seconds
        });
        if seconds > LONGEST_FRAME {
            let navigators = self.scheduler.navigators.iter_mut();
            navigators
                .for_each(|(_, navigator)| navigator.delay_stuck_check(seconds - LONGEST_FRAME));
        }
        self.clock.time += seconds;
        self.senses.measure_velocities(self.clock.time);
        let due = self.clock.ticks_due();
        while self.clock.ticks < due {
            self.clock.ticks += 1;
            let number = self.clock.ticks;
            self.tick(Tick {
                number,
                now: number as f64 / TICKS_PER_SECOND,
                is_thinking: due - number < MAX_THINKING_TICKS,
            });
        }
        self.hunts
            .spread_between_ticks(&self.environment, self.clock.time);
        self.scheduler.avoid_bodies(
            &self.environment,
            &self.agents,
            &self.senses,
            &self.hunts,
            (self.clock.time, seconds),
        );
        let now = self.clock.time;
        tactics::note_requests(&self.scheduler, &mut self.agents, &self.environment, now);
        tactics::spare_doorways(&mut self.agents, &self.environment, &self.senses, now);
        self.hunts.prepare_spares(&self.environment);
        self.events.publish();
        seconds
    }

    /// Runs each stage once. The stages share one budget of effort, and `spent` adds up what they
    /// have used so far.
    fn tick(&mut self, tick: Tick) {
        let (now, mut spent) = (tick.now, 0_i32);
        self.end_stuns(tick);
        if tick.is_thinking {
            self.environment.trace_lamps();
            self.look(tick);
            spent = self.listen(now).saturating_add(self.flee(tick));
        }
        hunts::calm_down(&self.hunts, &mut self.agents, &mut self.events, now);
        self.senses.rays.forget_unused(now);
        spent = spent.saturating_add(self.update_squads(tick, spent));
        spent = spent.saturating_add(self.choose_cut_off(tick));
        spent = spent.saturating_add(self.hunts.move_beliefs(
            &self.environment,
            &self.agents,
            spent,
            now,
        ));
        if tick.is_thinking {
            spent = spent.saturating_add(self.steer(tick));
            let plans =
                self.scheduler
                    .plan(&self.environment, &self.agents, &self.hunts, spent, now);
            spent = spent.saturating_add(plans);
        }
        let budget = planning::flight_budget(self.agents.guards.len(), spent);
        self.hunts
            .plan_flights(&self.environment, &self.agents, budget, now);
    }

    fn end_stuns(&mut self, tick: Tick) {
        let (last_tick, mut guards) = ((tick.number - 1) as f64 / TICKS_PER_SECOND, 0);
        while let Some(guard) = self.agents.guards.next_id(&mut guards) {
            let until = self.agents.guards[guard].stunned_until;
            if last_tick < until && until <= tick.now {
                self.come_round(guard, tick.now);
            }
        }
    }

    /// Each guard looks for targets, and in its turn for evidence, for clues and into hiding spots.
    fn look(&mut self, tick: Tick) {
        let (now, mut guards) = (tick.now, 0);
        while let Some(guard) = self.agents.guards.next_id(&mut guards) {
            if !self.agents.guards[guard].is_active(now) {
                continue;
            }
            let mut targets = 0;
            while let Some(target) = self.senses.targets.next_id(&mut targets) {
                if let Some(sighting) =
                    self.senses
                        .look_for_target(&self.environment, &self.agents, guard, target, now)
                {
                    self.react(&sighting, now);
                }
            }
            if tick.is_turn_of(guard, TICKS_PER_ROLL_CALL) {
                senses::keep_track_of(&self.environment, &mut self.agents, guard, now);
            }
            if tick.is_turn_of(guard, TICKS_PER_LOOK) {
                if let Some(evidence) =
                    senses::look_for_evidence(&self.environment, &mut self.agents, guard)
                {
                    self.react(&evidence, now);
                }
                if let Some(clue) =
                    senses::look_for_clues(&self.environment, &mut self.agents, guard, now)
                {
                    let uses_senses = self.senses.are_in_use();
                    self.react(
                        &Stimulus {
                            uses_senses,
                            ..clue
                        },
                        now,
                    );
                }
                let Self {
                    environment,
                    agents,
                    senses,
                    events,
                    hunts,
                    ..
                } = self;
                let guard = (guard, &self.scheduler.navigators[guard]);
                tactics::check_hiding_spot(hunts, agents, events, environment, senses, guard, now);
            }
        }
    }

    /// Guards hear the queued sounds. Returns the effort.
    fn listen(&mut self, now: f64) -> i32 {
        let Self {
            environment,
            agents,
            senses,
            events,
            hunts,
            scheduler,
            ..
        } = self;
        senses.make_footsteps(environment, now);
        senses
            .noises
            .listen(environment, agents, now, |agents, sound| {
                // Guards shout only about what they see, so this reaction returns no sound to
                // queue.
                hunts::react(hunts, agents, events, environment, sound, now);
                scheduler.take_replans(agents);
            })
    }

    /// Each frightened civilian, in its turn, runs for help or tells its news. Returns the effort.
    fn flee(&mut self, tick: Tick) -> i32 {
        let (now, mut effort, mut guards) = (tick.now, 0, 0);
        while let Some(id) = self.agents.guards.next_id(&mut guards) {
            if !tick.is_turn_of(id, TICKS_PER_FLIGHT_CHECK) {
                continue;
            }
            let memory = (&mut self.scheduler, &mut effort);
            let Some(told) = tactics::flee(
                memory,
                &mut self.agents,
                &mut self.events,
                &self.environment,
                id,
                now,
            ) else {
                continue;
            };
            let (target, times, mut squads) = (told.news.target, told.news.times, 0);
            while let Some(squad) = self.agents.squads.next_id(&mut squads) {
                let is_told = |(guard, _)| [guard, GuardId::NONE].contains(&told.hearer);
                if self.agents.members(squad).any(is_told) {
                    let stimulus = Stimulus {
                        observer: told.hearer,
                        uses_senses: self.senses.are_in_use(),
                        ..Stimulus::new(
                            StimulusKind::Testimony { target, times },
                            squad,
                            told.news.place,
                        )
                    };
                    self.react(&stimulus, now);
                }
            }
        }
        effort
    }

    /// Each squad, in its turn, hands out duties, rules out what its hunters see, and marks what
    /// its patrols see. Returns the effort.
    fn update_squads(&mut self, tick: Tick, spent: i32) -> i32 {
        let Self {
            environment,
            agents,
            senses,
            events,
            hunts,
            scheduler,
            roster,
            outflow,
            room_shares,
            ..
        } = self;
        let (now, mut effort, mut squads) = (tick.now, 0_i32, 0);
        let duty_budget = planning::duty_budget(agents.guards.len(), spent);
        let mut for_duties = duty_budget;
        while let Some(squad) = agents.squads.next_id(&mut squads) {
            if agents.squads[squad].needs_duties
                || tick.is_turn_of(squad, TICKS_PER_REVIEW)
                || hunts.of(squad).iter().any(|hunt| hunt.is_just_lost(now))
            {
                tactics::review_hunts(hunts, agents, events, environment, scheduler, squad, now);
                let memory = (&mut *roster, &mut *scheduler);
                let work = (squad, &mut for_duties);
                tactics::hand_out_duties(memory, agents, events, environment, hunts, work, now);
                scheduler.take_replans(agents);
                hunts::review_phase(hunts, agents, events, squad, now);
            }
            if tick.is_turn_of(squad, hunts::RECALL_TICKS) {
                tactics::recall(hunts, agents, events, environment, scheduler, squad, now);
            }
            if tick.is_turn_of(squad, TICKS_PER_CUE) {
                let memory = (&mut *room_shares, &*scheduler);
                let turn = (squad, tick.number / TICKS_PER_CUE);
                effort += tactics::give_cue(memory, hunts, agents, events, environment, turn, now);
            }
            if tick.is_turn_of(squad, TICKS_PER_HOLDING) {
                let memory = (&mut *outflow, &mut *scheduler);
                let turn = (squad, tick.number / TICKS_PER_HOLDING);
                effort +=
                    tactics::review_holders(memory, agents, events, environment, hunts, turn, now);
            }
            if let Some(part) = tick.look_part(squad) {
                let looks = hunts.rule_out_views(environment, agents, senses, (squad, part), now);
                effort = effort.saturating_add(looks);
            }
            let is_due = |guard| tick.is_turn_of(guard, TICKS_PER_PATROL_LOOK);
            (scheduler.coverage).mark_views(environment, agents, (squad, is_due), now);
        }
        effort.saturating_add(duty_budget - for_duties)
    }

    /// One guard in a chase chooses whether to head its target off. Returns the effort.
    fn choose_cut_off(&mut self, tick: Tick) -> i32 {
        if !tick.is_thinking || !tick.number.is_multiple_of(TICKS_PER_CUT_OFF) {
            return 0;
        }
        tactics::choose_cut_off(
            (&mut self.escapes, &mut self.scheduler),
            &mut self.agents,
            &mut self.events,
            &self.environment,
            &self.hunts,
            tick.now,
        )
    }

    /// Each guard, in its turn, takes a place to fire from and is steered. Returns the effort of the former.
    fn steer(&mut self, tick: Tick) -> i32 {
        let Self {
            environment,
            agents,
            events,
            hunts,
            scheduler,
            ..
        } = self;
        scheduler.gaze.effort_left = planning::gaze_budget(agents.guards.len());
        let (now, mut effort, mut guards) = (tick.now, 0_i32, 0);
        while let Some(guard) = agents.guards.next_id(&mut guards) {
            if agents.guards[guard].is_armed() && tick.is_turn_of(guard, TICKS_PER_FIRING_PLACE) {
                effort +=
                    tactics::take_firing_place(scheduler, agents, environment, hunts, guard, now);
            }
            let interval =
                tactics::ticks_per_steer(&agents.guards[guard], &scheduler.navigators[guard], now);
            if tick.is_turn_of(guard, interval) {
                tactics::steer(scheduler, agents, environment, hunts, guard, now);
                let guard = (guard, &scheduler.navigators[guard]);
                tactics::report_stranding(agents, events, environment, guard, now);
                tactics::report_arrival(agents, events, guard, now);
            }
        }
        effort
    }
}
