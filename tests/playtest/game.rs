//! One seed's game: a spell of play, and then a quiet spell in which the guards settle down.

use glam::{Vec3, Vec3Swizzles};
use hunch::*;

use crate::bodies::Physics;
use crate::dice::Dice;
use crate::guards::{self, Guard};
use crate::household::Household;
use crate::level;
use crate::plan::{Kind, Plan};
use crate::planted::Fault;
use crate::player::{Errand, Player, SHOULDER, Turn};
use crate::site::{Site, lift};
use crate::ways::Ways;

/// The seconds for which the player plays.
const PLAY: f32 = 240.0;

/// The longest quiet spell: a minute to follow up the last lead, half a minute to calm down, and a
/// minute and a half to walk back across the largest level.
const QUIET: f32 = 180.0;

/// A clue that is found up to this long after the player has left begins the quiet spell afresh.
const LATEST_NEWS: f32 = 300.0;

/// The quiet spell ends early once every guard has been calm and on its routine for this long.
const SETTLED: f32 = 15.0;

/// Whose doing something is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Player,
    Guard,
}

/// Something that the player or the game does.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Errand(Errand),
    Noise {
        place: Vec3,
        range: f32,
        kind: NoiseKind,
    },
    /// Begins to open a door.
    Open(usize, Hand),
    Opened(usize),
    Shut(usize, Hand),
    Lock(usize),
    /// The player puts out a lamp, or takes a prize.
    Meddle(usize),
    Relight(usize),
    Stun {
        guard: usize,
        seconds: f32,
    },
    Alarm(SquadId, Vec3),
    /// Sends a guard to a place. It is released when it arrives.
    Send(GuardId, Vec3, bool),
    /// Sets how suspicious the player looks.
    Disguise(f32),
}

pub struct Game {
    pub site: Site,
    ways: Ways,
    pub world: World,
    pub guards: Vec<Guard>,
    pub household: Household,
    pub player: Player,
    pub target: TargetId,
    /// How suspicious the player looks.
    pub suspicion: f32,
    pub is_solid: bool,
    pub preset: Preset,
    pub frame_rate: f32,
    pub time: f32,
    /// The last frame's length, events and acts.
    pub seconds: f32,
    pub events: Vec<Event>,
    pub acts: Vec<Act>,
    pub fault: Option<Fault>,
    /// How often the player has been held, and guards have jumped, which shows that games are lively.
    pub arrests: usize,
    pub jumps: usize,
    dice: Dice,
    /// When the next stun, alarm or change of clothes comes.
    twist_at: f32,
    /// Whether the game also sends guards to places.
    has_errands: bool,
    unsettled_at: f32,
    /// When the player left, or guards last learnt something of what it did.
    quiet_since: f32,
    bodies: Vec<Vec3>,
}

impl Game {
    pub fn new(seed: u64) -> Result<Self> {
        let mut dice = Dice::new(seed);
        let kind = [Kind::Grid, Kind::Navmesh, Kind::Waypoints, Kind::Navmesh][seed as usize % 4];
        let (mut site, ways) = loop {
            let site = Site::new(Plan::random(kind, &mut dice), &mut dice);
            if let Some(ways) = Ways::new(&site, dice.between(1.8, 3.0)) {
                break (site, ways);
            }
        };
        let mut world = level::world(&mut site, &ways, &mut dice)?;
        let preset = dice.pick(&[Preset::Easy, Preset::Normal, Preset::Normal, Preset::Hard]);
        let mut guards = guards::post(&mut world, &site, preset, &mut dice)?;
        if seed % 5 == 3 {
            guards::arm(&mut world, &mut guards, &mut dice)?;
        }
        let mut household = Household::bare(preset, Dice::new(!seed));
        if seed % 3 == 1 {
            household.furnish(&mut world, (&mut site, &ways), &mut guards)?;
        }
        let mut game = Self {
            guards,
            household,
            has_errands: seed % 7 == 5,
            target: world.add_target(&TargetDef::default())?,
            player: Player::new(dice.fork()),
            suspicion: 1.0,
            is_solid: dice.chance(0.5),
            frame_rate: dice.pick(&[20.0, 24.0, 30.0, 30.0, 30.0, 45.0, 60.0, 60.0, 60.0, 144.0]),
            twist_at: dice.between(0.0, 1.5 * PLAY),
            time: 0.0,
            seconds: 0.0,
            events: Vec::new(),
            acts: Vec::new(),
            fault: None,
            arrests: 0,
            jumps: 0,
            unsettled_at: PLAY,
            quiet_since: PLAY,
            bodies: Vec::new(),
            site,
            ways,
            world,
            preset,
            dice,
        };
        // A guard who sees through disguises shows that only while the player wears one.
        if game.guards.iter().any(|it| it.def.sees_through != 0) && game.dice.chance(0.5) {
            game.carry_out(Act::Disguise(0.0))?;
        }
        Ok(game)
    }

    pub fn is_over(&self) -> bool {
        self.time > (self.unsettled_at + SETTLED).min(self.quiet_since + QUIET)
    }

    /// How suspicious the player looks to one guard.
    pub fn suspicion_for(&self, guard: &Guard) -> f32 {
        match guard.def.sees_through {
            0 => self.suspicion,
            _ => 1.0,
        }
    }

    /// The events of the last frame that concern one guard.
    pub fn events_of(&self, guard: &Guard) -> impl Iterator<Item = &Event> {
        self.events
            .iter()
            .filter(move |event| event.guard == guard.id)
    }

    /// Everyone moves, and then the guards think. So afterwards, the poses are those that the
    /// events and the orders are about.
    pub fn frame(&mut self) -> Result<()> {
        let is_hitch = self.dice.chance(0.03 / self.frame_rate);
        self.seconds = if is_hitch {
            self.dice.between(0.1, 0.3)
        } else {
            self.dice.between(0.95, 1.05) / self.frame_rate
        };
        self.time += self.seconds;
        self.acts.clear();
        self.move_guards();
        self.move_player();
        self.work_doors();
        let chore = |guard: &Guard| (self.household).chore(&guard.order, &self.site, &self.guards);
        self.acts.extend(self.guards.iter().filter_map(chore));
        for index in 0..self.acts.len() {
            self.carry_out(self.acts[index])?;
        }
        self.think()?;
        let is_news = |it: &Event| matches!(it.kind, EventKind::FoundClue | EventKind::Reported);
        if self.events.iter().any(is_news) {
            self.quiet_since = self.time.clamp(PLAY, PLAY + LATEST_NEWS);
        }
        if self.time > PLAY
            && !self
                .guards
                .iter()
                .all(|it| it.is_calm() && it.is_on_routine())
        {
            self.unsettled_at = self.time;
        }
        Ok(())
    }

    fn move_guards(&mut self) {
        let physics = Physics {
            site: &self.site,
            is_solid: self.is_solid,

            seconds: self.seconds,
        };
        for index in 0..self.guards.len() {
            self.bodies.clear();
            if self.is_solid || self.guards[index].jump.is_some() {
                let others = (self.guards.iter().enumerate())
                    .filter(|&(other, guard)| other != index && guard.has_body());
                self.bodies.extend(others.map(|(_, guard)| guard.position));
                self.bodies
                    .extend(self.player.is_about().then_some(self.player.position));
            }
            let guard = &mut self.guards[index];
            guard.was_stunned = guard.is_stunned();
            let was_jumping = guard.jump.is_some();
            physics.obey(guard, &self.bodies);
            self.jumps += usize::from(was_jumping && guard.jump.is_none());
        }
    }

    fn move_player(&mut self) {
        if self.time > PLAY {
            if self.player.errand != Errand::Away {
                self.player.leave(f32::MAX, &mut self.acts);
            }
            return;
        }
        self.player.play(&mut Turn {
            site: &self.site,
            ways: &self.ways,
            guards: &self.guards,
            events: &self.events,
            time: self.time,
            seconds: self.seconds,
            acts: &mut self.acts,
        });
        (self.household).meddle(&self.player, self.time, &mut self.acts);
        if self.time > self.twist_at {
            let dice = &mut self.dice;
            self.twist_at += dice.between(15.0, 90.0);
            let (guard, seconds) = (dice.below(self.guards.len()), dice.between(2.0, 10.0));
            self.acts.push(match dice.below(3) {
                _ if self.has_errands && !self.guards[guard].is_camera() => Act::Send(
                    self.guards[guard].id,
                    dice.pick(&self.ways.points),
                    dice.chance(0.5),
                ),
                0 => Act::Stun { guard, seconds },
                1 => Act::Alarm(self.guards[guard].squad, dice.pick(&self.ways.points)),
                _ if self.suspicion < 1.0 => Act::Disguise(1.0),
                _ => Act::Disguise(dice.pick(&[0.0, 0.0, 0.3])),
            });
        }
    }

    fn work_doors(&mut self) {
        for (index, door) in self.site.doors.iter().enumerate() {
            let may_open = |guard: &Guard| match door.state {
                DoorState::Locked => door.keys & guard.def.keys != 0,
                state => state == DoorState::Closed,
            };
            let is_asked =
                || (self.guards.iter()).any(|it| it.order.door == door.id && may_open(it));
            match door.opens_at {
                Some(time) if time <= self.time => self.acts.push(Act::Opened(index)),
                None if is_asked() => self.acts.push(Act::Open(index, Hand::Guard)),
                _ => {}
            }
        }
    }

    fn carry_out(&mut self, act: Act) -> Result<()> {
        match act {
            Act::Errand(errand) => self.arrests += usize::from(errand == Errand::Held),
            Act::Noise { .. } if self.fault == Some(Fault::Deaf) => {}
            Act::Noise { place, range, kind } => self.world.make_noise(place, range, kind, 0)?,
            Act::Open(door, hand) => {
                let door = &mut self.site.doors[door];
                door.is_disturbed |= hand == Hand::Player;
                door.opens_at = Some(self.time + door.delay);
            }
            Act::Opened(door) => self.set_door(door, DoorState::Open)?,
            Act::Shut(door, hand) => {
                self.site.doors[door].is_disturbed |= hand == Hand::Player;
                self.set_door(door, DoorState::Closed)?;
            }
            Act::Lock(door) => self.set_door(door, DoorState::Locked)?,
            Act::Meddle(prop) | Act::Relight(prop) => {
                let prop = &mut self.household.props[prop];
                prop.is_off = matches!(act, Act::Meddle(_));
                self.world.set_fixture_enabled(prop.id, !prop.is_off)?;
            }
            Act::Stun { guard, seconds } => {
                self.guards[guard].was_stunned = true;
                self.world.stun(self.guards[guard].id, seconds)?;
            }
            Act::Alarm(squad, place) => self.world.raise_alarm(squad, place)?,
            Act::Send(guard, place, is_running) => {
                self.world.send_guard(guard, place, is_running)?
            }
            Act::Disguise(suspicion) => {
                self.suspicion = suspicion;
                let def = TargetDef {
                    suspicion,
                    ..TargetDef::default()
                };
                self.world.set_target_def(self.target, &def)?;
            }
        }
        Ok(())
    }

    fn set_door(&mut self, door: usize, state: DoorState) -> Result<()> {
        let door = &mut self.site.doors[door];
        if door.state == DoorState::Open {
            door.shut_at = self.time;
        }
        (door.state, door.opens_at) = (state, None);
        door.is_disturbed &= door.is_usually_open != (state == DoorState::Open);
        self.world.set_door(door.id, state)
    }

    fn think(&mut self) -> Result<()> {
        let player = &self.player;
        (self.world).set_target_pose(self.target, player.position, player.stance)?;
        for guard in &self.guards {
            let facing = lift(guard.facing, 0.0);
            (self.world).set_guard_pose(guard.id, guard.position, facing)?;
        }
        if let Some(fault) = self.fault {
            fault.before_step(self)?;
        }
        self.world.step(self.seconds)?;
        self.events.clear();
        self.events.extend(self.world.events());
        for event in self
            .events
            .iter()
            .filter(|it| it.kind == EventKind::Arrived)
        {
            self.world.release_guard(event.guard)?;
        }
        for guard in &mut self.guards {
            guard.order = self.world.order(guard.id)?;
        }
        if let Some(fault) = self.fault {
            fault.after_step(self);
        }
        // Lines of sight are the dearest thing here, so they are tested ten times a second.
        let looks = (self.time * 10.0) as u32 != ((self.time - self.seconds) * 10.0) as u32;
        for guard in &mut self.guards {
            guard.note_progress();
            if looks {
                let (player, site) = (&self.player, &self.site);
                let offset = (player.position - guard.position).xz();
                let side = lift(offset.normalize_or_zero().perp() * SHOULDER, 0.0);
                let shows = |side| !site.is_hidden(guard.position, player.position + side, -0.25);
                // A guard who has opened the player's locker sees it there.
                let is_exposed = player.is_about() || guard.order.sees_target == 1;
                guard.sees_player = !guard.is_calm()
                    && is_exposed
                    && guard.order.target == self.target
                    && (offset.dot(guard.facing) >= 0.0 || offset.length() < 1.0)
                    && [Vec3::ZERO, side, -side, Vec3::NEG_Y]
                        .into_iter()
                        .any(shows);
            }
        }
        Ok(())
    }
}
