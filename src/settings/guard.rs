//! The settings of a guard.

use serde::{Deserialize, Serialize};

use super::table::{
    Any, bits, count, degrees, metres, metres_a_second, number, radians, radians_a_second, seconds,
    table,
};
use super::zone::{DEFAULT_ZONES, padded};
use super::{ALL_BITS, FOREVER, MAX_ZONES, Preset, Zone};
use crate::base::error::Result;

/// What a guard does about an intruder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Role {
    /// It hunts with its squad, which knows at once whatever it perceives.
    #[default]
    Guard = 0,
    /// It never hunts or shouts. It runs to a guard or an alarm, and nobody knows what it saw until then.
    Civilian = 1,
}

/// A guard's body, senses and temper. The game moves the guard, so the speeds and sizes here should
/// match the game's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct GuardDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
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
    /// The distance within which it feels a bump and catches a target. Metres, 0 (never) to 10,
    /// default 0.8. Unless it is 0, it counts as at least 15 cm more than the two bodies' radii
    /// together. Raise it and guards are harder to dodge.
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
    /// How many times faster it notices things when alert. It keeps some of that gain while it is
    /// wary, after an alert. 1 to 10, default 2. Raise it and a second mistake costs the player
    /// more than the first.
    pub alert_acuity: f32,
    /// The least loudness that it hears. A noise's loudness is its range over its distance. 0.1 to
    /// 1000, default 1. Raise it and guards are deafer.
    pub faint_loudness: f32,
    /// The least loudness at which footsteps alert it, rather than make it suspicious. 0.1 to 1000,
    /// default 3. Raise it and more noises only make guards curious.
    pub clear_loudness: f32,
    /// How long it stays alert with nothing new seen or heard. Seconds, 0.1 to 1e9 (for ever),
    /// default 10. Guards differ by up to 15% from this and from `investigate_time`. Raise it and the
    /// player has to stay hidden for longer.
    pub search_time: f32,
    /// How long it stays suspicious with nothing new seen or heard, after a glimpse or at the end
    /// of a search. Seconds, 0.1 to 1e9, default 4.5. Raise it and guards linger.
    pub investigate_time: f32,
    /// How long it stays wary, and so quicker to notice things, after an alert. Seconds, 0.1 to
    /// 1e9, default 120. Raise it and the level stays tense for longer.
    pub wary_time: f32,
    /// The range of its shout on finding a target or evidence. Metres, 0 to 200, default 20. Raise
    /// it and more guards come running.
    pub shout_range: f32,
    /// How near an alert squad mate must pass, with no wall in between, for it to follow. Metres, 0
    /// to 50, default 4. Raise it and a search gathers more guards as it goes.
    pub follow_range: f32,
    /// How far ahead it looks for people in its way, whom its orders then steer it round. Seconds,
    /// 0 (for a game with its own avoidance) to 5, default 1.5. Raise it and guards give way sooner.
    pub avoidance_time: f32,
    /// How far to each side it glances while it stands at a post or a stop. Radians, 0 (it stares
    /// ahead) to π, default 0.61 (35°). Raise it and sentries are harder to slip past.
    pub glance_angle: f32,
    /// How far it keeps from a target that it sees, as a guard with a gun does. It stays nearer if it could
    /// not see that far. Metres, 0 (it closes in) to 200, default 0. Raise it and guards fire from farther
    /// off.
    pub keep_range: f32,
    /// Whether it hunts an intruder, or runs for help as a servant would. Default Guard.
    pub role: Role,
    /// The keys that it carries, which take it through the locked doors that have one of them. Bits, 0 to
    /// 65535, default 0. Give it more and fewer locked rooms are safe from it.
    pub keys: u32,
    /// The disguises that do not fool it. Bits, 0 to 65535, default 0. Give it more and the player has to
    /// keep out of its sight in more outfits.
    pub sees_through: u32,
}

table! {
    GuardDef with size:
    "Body" {
        walk_speed: metres_a_second(0.0, 50.0), default 1.5;
        run_speed: metres_a_second(0.0, 50.0), default 3.5;
        turn_rate: radians_a_second(0.01, 100.0), default degrees(240.0);
        look_angle: radians(0.0, degrees(180.0)), default degrees(90.0);
        radius: metres(0.0, 5.0), default 0.3;
        reach: metres(0.0, 10.0), default 0.8;
        avoidance_time: seconds(0.0, 5.0), default 1.5;
        glance_angle: radians(0.0, degrees(180.0)), default degrees(35.0);
        keys: bits(0, ALL_BITS), default 0;
    }
    "Sight" {
        eye_height: metres(0.0, 50.0), default 1.6;
        zone_count: count(0, MAX_ZONES as u32), default 4;
        zones: Any, default padded(&DEFAULT_ZONES);
        sees_through: bits(0, ALL_BITS), default 0;
    }
    "Hearing" {
        faint_loudness: number(0.1, 1000.0), default 1.0;
        clear_loudness: number(0.1, 1000.0), default 3.0;
    }
    "Temper" {
        search_time: seconds(0.1, FOREVER), default 10.0, easy 6.0, hard 16.0;
        investigate_time: seconds(0.1, FOREVER), default 4.5, easy 3.0, hard 7.5;
        wary_time: seconds(0.1, FOREVER), default 120.0;
        alert_acuity: number(1.0, 10.0), default 2.0;
        shout_range: metres(0.0, 200.0), default 20.0;
        follow_range: metres(0.0, 50.0), default 4.0;
        keep_range: metres(0.0, 200.0), default 0.0;
        role: Any, default Role::Guard;
    }
}

impl Default for GuardDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl GuardDef {
    /// The defaults for a difficulty.
    pub fn preset(preset: Preset) -> Self {
        Self::from_table(preset)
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
        self.check_table(&"def")?;
        for (index, zone) in self.zones().iter().enumerate() {
            zone.check_table(&format_args!("def.zones[{index}]"))?;
        }
        Ok(())
    }

    /// The same settings with this release's `size` and with the unused zones zeroed, so that equal
    /// settings compare equal.
    pub(crate) fn normalised(&self) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            zones: padded(self.zones()),
            ..*self
        }
    }
}
