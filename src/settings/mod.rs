//! Every tunable, with its unit, range and default, and what the player notices when it rises.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use serde::{Deserialize, Serialize};

use crate::base::error::{Result, check_range, invalid};

/// The most sight zones that a guard may have.
pub const MAX_ZONES: usize = 8;

/// As a `search_time`, it means that guards never give up.
pub const FOREVER: f32 = 1.0e9;

pub(crate) const MAX_HOPS_PER_SECOND: f32 = 120.0;

/// Angles converted from degrees may land a hair past their limits.
const ROUNDING: f32 = 1e-4;

/// A set of defaults for guards and squads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Preset {
    /// A player who runs and hides gets away about 70% of the time.
    Easy = 0,
    /// About 40%. These are the defaults.
    #[default]
    Normal = 1,
    /// About 15%.
    Hard = 2,
}

/// How guards suppose that an unseen target moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
pub enum Motion {
    /// It runs for cover along shortest paths, then hides or roams. The spacing of nodes does not
    /// matter.
    #[default]
    Flight = 0,
    /// At each hop a node shares its belief equally among itself and its neighbours. Simple, but it
    /// lags far behind anyone who runs.
    EqualSplit = 1,
}

/// A world's light and sound, and what its guards assume about their targets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct WorldDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// The light outside every light volume. 0 (pitch dark) to 1, default 1. Raise it and guards
    /// see the player sooner and from farther away.
    pub ambient_light: f32,
    /// The share of its loudness that a noise keeps along the level, round corners and up stairs. 0
    /// (sound only goes straight) to 1, default 1. Raise it and walls hide less noise.
    pub sound_carry: f32,
    /// How many rays the game will cast at a time, for cover that moves. A count, default 0 (none:
    /// the level's own occluders decide). Raise it and a crowd of guards notices the player sooner.
    pub max_rays: u32,
    /// The motion model. Default Flight.
    pub motion: Motion,
    /// Flight: how fast a fleeing target runs. Metres a second, 0.1 to 50, default 4. Set it to the
    /// player's sprint. Raise it and guards look farther afield sooner.
    pub target_speed: f32,
    /// Flight: how far a long run takes it. Metres, 1 to 500, default 45. Raise it and guards give
    /// less time to the rooms next door and more to distant ones.
    pub run_distance: f32,
    /// Flight: the share of runs that end in hiding rather than roaming. 0 to 1, default 0.4. Raise
    /// it and guards check more corners and come back less to what they have cleared.
    pub hide_share: f32,
    /// Flight: how long a target stays hidden before it moves on. Seconds, 1 to 10000, default 100.
    /// Raise it and guards trust a cleared room for longer.
    pub hide_time: f32,
    /// Flight: how fast a target moves once it has stopped running. Metres a second, 0.1 to 10,
    /// default 1.5. Raise it and guards doubt a cleared room sooner.
    pub roam_speed: f32,
    /// Equal split: how often belief hops along the links. Per second, 0.1 to 120, default 16.
    /// Raise it and guards look farther afield sooner.
    pub hops_per_second: f32,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            ambient_light: 1.0,
            sound_carry: 1.0,
            max_rays: 0,
            motion: Motion::Flight,
            target_speed: 4.0,
            run_distance: 45.0,
            hide_share: 0.4,
            hide_time: 100.0,
            roam_speed: 1.5,
            hops_per_second: 16.0,
        }
    }
}

impl WorldDef {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("def.ambient_light", self.ambient_light, 0.0..=1.0)?;
        check_range("def.sound_carry", self.sound_carry, 0.0..=1.0)?;
        check_range("def.target_speed", self.target_speed, 0.1..=50.0)?;
        check_range("def.run_distance", self.run_distance, 1.0..=500.0)?;
        check_range("def.hide_share", self.hide_share, 0.0..=1.0)?;
        check_range("def.hide_time", self.hide_time, 1.0..=10_000.0)?;
        check_range("def.roam_speed", self.roam_speed, 0.1..=10.0)?;
        check_range(
            "def.hops_per_second",
            self.hops_per_second,
            0.1..=MAX_HOPS_PER_SECOND,
        )
    }
}

/// How a squad searches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct SquadDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// How well it searches. 0 to 1, default 0.7. At 0 guards go to the last known position and
    /// poke about at random. Raise it and they follow the belief, split up and glance into side
    /// rooms.
    pub cunning: f32,
    /// How many guards search for one target; the nearest go. A count, default 64. Raise it and an
    /// alarm leaves fewer posts manned. A guard who sees the target gives chase regardless.
    pub max_searchers: u32,
    /// How many guards go to look into something suspicious; the nearest go. A count, default 1.
    /// Raise it and a thrown bottle draws a crowd.
    pub max_investigators: u32,
}

impl Default for SquadDef {
    fn default() -> Self {
        Self::preset(Preset::Normal)
    }
}

impl SquadDef {
    /// The defaults for a difficulty.
    pub fn preset(preset: Preset) -> Self {
        let cunning = [0.45, 0.7, 1.0][preset as usize];
        Self {
            size: size_of::<Self>() as u32,
            cunning,
            max_searchers: 64,
            max_investigators: 1,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("def.cunning", self.cunning, 0.0..=1.0)
    }
}

/// Part of a guard's field of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Zone {
    /// How far it reaches in full light. Metres, 0 to 200. Raise it and the player is seen from
    /// farther away.
    pub range: f32,
    /// How far its middle is turned from the guard's facing, from +X towards +Z. Radians, -π to π.
    pub yaw: f32,
    /// Its angle from side to side. Radians, 0 to 2π. Raise it and guards are harder to slip past.
    pub width: f32,
    /// Its angle from top to bottom. Radians, 0 to 2π. Raise it and guards notice more on ledges
    /// and in pits.
    pub height: f32,
    /// How long a lit, standing, still target takes to alert the guard; a fifth of that makes it
    /// suspicious. Seconds, 0 to 600. Raise it and the player has longer to duck back.
    pub notice_time: f32,
}

/// A guard's body, senses and temper. The game moves the guard, and the body should match how it
/// does so.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct GuardDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// Its pace when it is not alert. Metres a second, 0 to 50, default 1.5. Raise it and calm
    /// guards look brisker.
    pub walk_speed: f32,
    /// Its pace in a chase. Metres a second, 0 to 50, default 3.5; 0 makes a camera. Raise it and
    /// guards are harder to outrun.
    pub run_speed: f32,
    /// How fast it turns. Radians a second, 0.01 to 100, default 4.19 (240°). Raise it and guards
    /// glance about more.
    pub turn_rate: f32,
    /// How far off its heading it may look while walking. Radians, 0 to π, default 1.57 (90°).
    /// Raise it and guards check side rooms without stopping.
    pub look_angle: f32,
    /// Half its width. Metres, 0 to 5, default 0.3. Raise it and guards cut corners less closely.
    pub radius: f32,
    /// How near it feels a bump, and catches a target. Metres, 0 (never) to 10, default 0.8. It is
    /// at least 0.15 more than the two bodies' radii together. Raise it and guards are harder to
    /// dodge.
    pub reach: f32,
    /// The height of its eyes above its position. Metres, 0 to 50, default 1.6. Raise it and guards
    /// see over more cover.
    pub eye_height: f32,
    /// How many of `zones` it has. 0 (blind) to 8, default 4.
    pub zone_count: u32,
    /// Its field of view. The first zone that holds the target counts. By default: front-near (5 m,
    /// 100° wide, at once), front-far (15 m, 100°, a second), and one each side of those (7 m, 40°,
    /// a second). All are 110° high.
    pub zones: [Zone; MAX_ZONES],
    /// How many times faster it notices things when alert. It keeps some of that while wary. 1 to
    /// 10, default 2. Raise it and a second mistake costs the player more than the first.
    pub alert_acuity: f32,
    /// The least loudness that it hears, which makes it suspicious. A noise's loudness is its range
    /// over its distance. 0.1 to 1000, default 1. Raise it and guards are deafer.
    pub faint_loudness: f32,
    /// The least loudness that alerts it. 0.1 to 1000, default 3. Raise it and more noises only
    /// make guards curious.
    pub clear_loudness: f32,
    /// How long it stays alert with no news. Seconds, 0.1 to 1e9 (for ever), default 10. Raise it
    /// and the player has to stay hidden for longer.
    pub search_time: f32,
    /// How long it stays suspicious with no news, after a glimpse or at the end of a search.
    /// Seconds, 0.1 to 1e9, default 4.5. Raise it and guards linger.
    pub investigate_time: f32,
    /// How long its wariness takes to wear off. Seconds, 0.1 to 1e9, default 120. Raise it and the
    /// level stays tense for longer.
    pub wary_time: f32,
    /// The range of its shout on finding a target or evidence. Metres, 0 to 200, default 20. Raise
    /// it and more guards come running.
    pub shout_range: f32,
    /// How near an alert squad mate must pass, in view, for it to follow. Metres, 0 to 50, default
    /// 4. Raise it and a search gathers more guards as it goes.
    pub follow_range: f32,
}

impl Default for GuardDef {
    fn default() -> Self {
        Self::preset(Preset::Normal)
    }
}

impl GuardDef {
    /// The defaults for a difficulty.
    pub fn preset(preset: Preset) -> Self {
        let zone = |range, yaw: f32, width: f32, notice_time| Zone {
            range,
            yaw: yaw.to_radians(),
            width: width.to_radians(),
            height: 110_f32.to_radians(),
            notice_time,
        };
        let mut zones = [Zone::default(); MAX_ZONES];
        zones[..4].copy_from_slice(&[
            zone(5.0, 0.0, 100.0, 0.0),
            zone(15.0, 0.0, 100.0, 1.0),
            zone(7.0, -70.0, 40.0, 1.0),
            zone(7.0, 70.0, 40.0, 1.0),
        ]);
        let (search_time, investigate_time) =
            [(6.0, 3.0), (10.0, 4.5), (16.0, 7.5)][preset as usize];
        Self {
            size: size_of::<Self>() as u32,
            walk_speed: 1.5,
            run_speed: 3.5,
            turn_rate: 240_f32.to_radians(),
            look_angle: FRAC_PI_2,
            radius: 0.3,
            reach: 0.8,
            eye_height: 1.6,
            zone_count: 4,
            zones,
            alert_acuity: 2.0,
            faint_loudness: 1.0,
            clear_loudness: 3.0,
            search_time,
            investigate_time,
            wary_time: 120.0,
            shout_range: 20.0,
            follow_range: 4.0,
        }
    }

    /// The zones that it has.
    pub fn zones(&self) -> &[Zone] {
        &self.zones[..MAX_ZONES.min(self.zone_count as usize)]
    }

    /// The same guard with other zones. Only the first [`MAX_ZONES`] fit, and a world refuses more.
    pub fn with_zones(mut self, zones: &[Zone]) -> Self {
        self.zones
            .iter_mut()
            .zip(zones)
            .for_each(|(slot, zone)| *slot = *zone);
        self.zone_count = zones.len() as u32;
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("def.walk_speed", self.walk_speed, 0.0..=50.0)?;
        check_range("def.run_speed", self.run_speed, 0.0..=50.0)?;
        check_range("def.turn_rate", self.turn_rate, 0.01..=100.0)?;
        check_range("def.look_angle", self.look_angle, 0.0..=PI + ROUNDING)?;
        check_range("def.radius", self.radius, 0.0..=5.0)?;
        check_range("def.reach", self.reach, 0.0..=10.0)?;
        check_range("def.eye_height", self.eye_height, 0.0..=50.0)?;
        if self.zone_count as usize > MAX_ZONES {
            return Err(invalid(
                "def.zone_count",
                format_args!("must be from 0 to {MAX_ZONES}, but is {}", self.zone_count),
            ));
        }
        for (index, zone) in self.zones().iter().enumerate() {
            let check = |field, value, range| {
                check_range(format_args!("def.zones[{index}].{field}"), value, range)
            };
            check("range", zone.range, 0.0..=200.0)?;
            check("yaw", zone.yaw, -PI - ROUNDING..=PI + ROUNDING)?;
            check("width", zone.width, 0.0..=TAU + ROUNDING)?;
            check("height", zone.height, 0.0..=TAU + ROUNDING)?;
            check("notice_time", zone.notice_time, 0.0..=600.0)?;
        }
        check_range("def.alert_acuity", self.alert_acuity, 1.0..=10.0)?;
        check_range("def.faint_loudness", self.faint_loudness, 0.1..=1000.0)?;
        check_range("def.clear_loudness", self.clear_loudness, 0.1..=1000.0)?;
        check_range("def.search_time", self.search_time, 0.1..=FOREVER)?;
        check_range("def.investigate_time", self.investigate_time, 0.1..=FOREVER)?;
        check_range("def.wary_time", self.wary_time, 0.1..=FOREVER)?;
        check_range("def.shout_range", self.shout_range, 0.0..=200.0)?;
        check_range("def.follow_range", self.follow_range, 0.0..=50.0)
    }
}

/// How a target looks and sounds to guards. Change it during play as often as you like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct TargetDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// The height of its eyes when standing. Crouching takes it to 0.56 of that. Metres, 0.1 to 50,
    /// default 1.6. Raise it and less cover hides it.
    pub eye_height: f32,
    /// How suspicious it looks, outside areas where it trespasses. 0 (a perfect disguise) to 1,
    /// default 1. Raise it and guards react sooner to the sight and sound of it.
    pub suspicion: f32,
    /// The light on it, if the game works that out. 0 to 1, or -1 (the default) to take it from the
    /// light volumes. Raise it and it is seen sooner and from farther away.
    pub light: f32,
    /// The range of its footsteps at 4 m/s. It follows the speed, and crouching takes it to a
    /// tenth. Metres, 0 (to make your own) to 100, default 8. Raise it and the player has to go
    /// more slowly.
    pub footstep_range: f32,
    /// Half its width. Metres, 0 to 5, default 0.3. Raise it and guards catch it from farther off.
    pub radius: f32,
}

impl Default for TargetDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            eye_height: 1.6,
            suspicion: 1.0,
            light: -1.0,
            footstep_range: 8.0,
            radius: 0.3,
        }
    }
}

impl TargetDef {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("def.eye_height", self.eye_height, 0.1..=50.0)?;
        check_range("def.suspicion", self.suspicion, 0.0..=1.0)?;
        if self.light != -1.0 {
            check_range("def.light", self.light, 0.0..=1.0)?;
        }
        check_range("def.radius", self.radius, 0.0..=5.0)?;
        check_range("def.footstep_range", self.footstep_range, 0.0..=100.0)
    }
}
