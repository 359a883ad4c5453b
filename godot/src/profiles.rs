//! The library's defs, as resources. They are in metres in 2D too, so that scenes can share them.

use godot::prelude::*;
use hunch::{GuardDef, Motion, Preset, SquadDef, WorldDef, Zone};

use crate::constants::Choice;
use crate::failure::{Outcome, Report};

/// A world's light and sound, and what its guards assume about their targets.
///
/// A change during play rebuilds the world's tables and makes guards plan afresh, so it is not for
/// every frame. To fade a light, use a [HunchLight3D] or a [HunchLight2D].
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchWorldProfile {
    /// The light outside every light volume, from 0 (pitch dark) to 1. Raise it and guards see the
    /// player sooner and from farther away.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = WorldDef::default().ambient_light)]
    ambient_light: f32,
    /// The share of its loudness that a noise keeps round corners and up stairs, from 0 to 1. Raise
    /// it and walls hide less noise.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = WorldDef::default().sound_carry)]
    sound_carry: f32,
    /// How guards suppose that an unseen target moves: `Hunch.MOTION_FLIGHT` or
    /// `Hunch.MOTION_EQUAL_SPLIT`.
    #[export(enum = (Flight, EqualSplit))]
    motion: i32,

    /// How fast a fleeing target runs, from 0.1 to 50 m/s. Set it to the player's sprint. Raise it
    /// and guards look farther afield sooner.
    #[export_group(name = "Flight")]
    #[export(range = (0.1, 50.0, 0.1, suffix = "m/s"))]
    #[init(val = WorldDef::default().target_speed)]
    target_speed: f32,
    /// How far a long run takes it, from 1 to 500 m. Raise it and guards give less time to the
    /// rooms next door and more to distant ones.
    #[export(range = (1.0, 500.0, 1.0, suffix = "m"))]
    #[init(val = WorldDef::default().run_distance)]
    run_distance: f32,
    /// The share of runs that end in hiding rather than roaming, from 0 to 1. Raise it and guards
    /// check more corners and come back less to what they have cleared.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = WorldDef::default().hide_share)]
    hide_share: f32,
    /// How long a target stays hidden before it moves on, from 1 to 10000 s. Raise it and guards
    /// trust a cleared room for longer.
    #[export(range = (1.0, 10000.0, 1.0, exp, suffix = "s"))]
    #[init(val = WorldDef::default().hide_time)]
    hide_time: f32,
    /// How fast a target moves once it has stopped running, from 0.1 to 10 m/s. Raise it and guards
    /// doubt a cleared room sooner.
    #[export(range = (0.1, 10.0, 0.1, suffix = "m/s"))]
    #[init(val = WorldDef::default().roam_speed)]
    roam_speed: f32,

    /// How often belief hops along the links, from 0.1 to 120 times a second. Raise it and guards
    /// look farther afield sooner.
    #[export_group(name = "Equal Split")]
    #[export(range = (0.1, 120.0, 0.1, suffix = "/s"))]
    #[init(val = WorldDef::default().hops_per_second)]
    hops_per_second: f32,
}

pub fn world_def(profile: Option<&Gd<HunchWorldProfile>>) -> Outcome<WorldDef> {
    let Some(profile) = profile.map(Gd::bind) else {
        return Ok(WorldDef::default());
    };
    Ok(WorldDef {
        ambient_light: profile.ambient_light,
        sound_carry: profile.sound_carry,
        motion: Motion::choose("motion", profile.motion)?,
        target_speed: profile.target_speed,
        run_distance: profile.run_distance,
        hide_share: profile.hide_share,
        hide_time: profile.hide_time,
        roam_speed: profile.roam_speed,
        hops_per_second: profile.hops_per_second,
        ..WorldDef::default()
    })
}

/// How a squad searches.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchSquadProfile {
    /// How well it searches, from 0 to 1. At 0 guards go to the last known position and poke about.
    /// Raise it and they follow the belief, split up and glance into side rooms.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = SquadDef::default().cunning)]
    cunning: f32,
    /// How many guards search for one target; the nearest go. Raise it and an alarm leaves fewer
    /// posts manned.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[init(val = SquadDef::default().max_searchers)]
    max_searchers: u32,
    /// How many guards go to look into something suspicious; the nearest go. Raise it and a thrown
    /// bottle draws a crowd.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[init(val = SquadDef::default().max_investigators)]
    max_investigators: u32,
}

#[godot_api]
impl HunchSquadProfile {
    /// The defaults for one of `Hunch.DIFFICULTY_*`.
    #[func]
    fn from_difficulty(difficulty: i32) -> Option<Gd<Self>> {
        let def = SquadDef::preset(Preset::choose("difficulty", difficulty).logged()?);
        Some(Gd::from_object(Self {
            cunning: def.cunning,
            max_searchers: def.max_searchers,
            max_investigators: def.max_investigators,
        }))
    }
}

pub fn squad_def(profile: Option<&Gd<HunchSquadProfile>>, preset: Preset) -> SquadDef {
    profile
        .map(Gd::bind)
        .map_or(SquadDef::preset(preset), |profile| SquadDef {
            cunning: profile.cunning,
            max_searchers: profile.max_searchers,
            max_investigators: profile.max_investigators,
            ..SquadDef::default()
        })
}

/// Which of the default zones are which.
const NEAR: usize = 0;
const FAR: usize = 1;
const SIDE: usize = 2;

fn default_zone(index: usize) -> Zone {
    GuardDef::default().zones[index]
}

/// Part of a guard's field of view, for [member HunchGuardProfile.custom_zones].
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchZone {
    /// How far it reaches in full light, from 0 to 200 m. Raise it and the player is seen from
    /// farther away.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    #[init(val = default_zone(FAR).range)]
    range: f32,
    /// How far its middle is turned to the guard's right, in radians from -PI to PI.
    #[export(range = (-180.0, 180.0, 1.0, radians_as_degrees))]
    yaw: f32,
    /// Its angle from side to side, in radians up to TAU. Raise it and guards are harder to slip
    /// past.
    #[export(range = (0.0, 360.0, 1.0, radians_as_degrees))]
    #[init(val = default_zone(FAR).width)]
    width: f32,
    /// Its angle from top to bottom, in radians up to TAU. Raise it and guards notice more on
    /// ledges and in pits.
    #[export(range = (0.0, 360.0, 1.0, radians_as_degrees))]
    #[init(val = default_zone(FAR).height)]
    height: f32,
    /// How long a lit, standing, still target takes to alert the guard, from 0 to 600 s. Raise it
    /// and the player has longer to duck back.
    #[export(range = (0.0, 600.0, 0.05, exp, suffix = "s"))]
    #[init(val = default_zone(FAR).notice_time)]
    notice_time: f32,
}

/// A guard's body, senses and temper.
///
/// Many guards can share one, and it may be changed during play.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchGuardProfile {
    /// Its pace when it is not alert, from 0 to 50 m/s. Raise it and calm guards look brisker.
    #[export_group(name = "Body")]
    #[export(range = (0.0, 50.0, 0.1, suffix = "m/s"))]
    #[init(val = GuardDef::default().walk_speed)]
    walk_speed: f32,
    /// Its pace in a chase, from 0 to 50 m/s. Raise it and guards are harder to outrun.
    #[export(range = (0.0, 50.0, 0.1, suffix = "m/s"))]
    #[init(val = GuardDef::default().run_speed)]
    run_speed: f32,
    /// How fast it turns, from 0.01 to 100 radians a second. Raise it and guards glance about more.
    #[export(range = (1.0, 5700.0, 1.0, radians_as_degrees, suffix = "°/s"))]
    #[init(val = GuardDef::default().turn_rate)]
    turn_rate: f32,
    /// How far off its heading it may look while walking, in radians up to PI. Raise it and guards
    /// check side rooms without stopping.
    #[export(range = (0.0, 180.0, 1.0, radians_as_degrees))]
    #[init(val = GuardDef::default().look_angle)]
    look_angle: f32,
    /// Half its width, from 0 to 5 m. A guard's node takes its body's if that is more. Raise it and
    /// guards cut corners less closely.
    #[export(range = (0.0, 5.0, 0.01, suffix = "m"))]
    #[init(val = GuardDef::default().radius)]
    radius: f32,
    /// How near it feels a bump and catches a target, from 0 (never) to 10 m. It always reaches a
    /// little past where the two bodies touch. Raise it and guards are harder to dodge.
    #[export(range = (0.0, 10.0, 0.01, suffix = "m"))]
    #[init(val = GuardDef::default().reach)]
    reach: f32,

    /// The height of its eyes, from 0 to 50 m. Raise it and guards see over more cover.
    #[export_group(name = "Sight")]
    #[export(range = (0.0, 50.0, 0.01, suffix = "m"))]
    #[init(val = GuardDef::default().eye_height)]
    eye_height: f32,
    /// How far ahead a lit target alerts it at once, from 0 to 200 m. Raise it and the player has
    /// to keep a greater distance.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    #[init(val = default_zone(NEAR).range)]
    near_range: f32,
    /// How far ahead it sees in full light, from 0 to 200 m. Raise it and the player is seen from
    /// farther away.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    #[init(val = default_zone(FAR).range)]
    far_range: f32,
    /// How far it sees out of the corners of its eyes, from 0 to 200 m. Raise it and guards are
    /// harder to creep up on.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    #[init(val = default_zone(SIDE).range)]
    side_range: f32,
    /// The width of its view ahead, in radians up to PI. Raise it and guards are harder to slip
    /// past.
    #[export(range = (0.0, 180.0, 1.0, radians_as_degrees))]
    #[init(val = default_zone(FAR).width)]
    front_width: f32,
    /// The width of the zone on each side of that, in radians up to PI / 2. Raise it and guards
    /// have less of a blind side.
    #[export(range = (0.0, 90.0, 1.0, radians_as_degrees))]
    #[init(val = default_zone(SIDE).width)]
    side_width: f32,
    /// How long a lit, standing, still target takes to alert it beyond [member near_range], from 0
    /// to 600 s. Raise it and the player has longer to duck back.
    #[export(range = (0.0, 600.0, 0.05, exp, suffix = "s"))]
    #[init(val = default_zone(FAR).notice_time)]
    notice_time: f32,
    /// Up to eight zones, in place of the six settings above. The first that holds the target
    /// counts.
    #[export]
    custom_zones: Array<Option<Gd<HunchZone>>>,

    /// The least loudness that it hears, from 0.1 to 1000. A noise's loudness is its range over its
    /// distance. Raise it and guards are deafer.
    #[export_group(name = "Hearing")]
    #[export(range = (0.1, 1000.0, 0.1, exp))]
    #[init(val = GuardDef::default().faint_loudness)]
    faint_loudness: f32,
    /// The least loudness that alerts it, from 0.1 to 1000. Raise it and more noises only make
    /// guards curious.
    #[export(range = (0.1, 1000.0, 0.1, exp))]
    #[init(val = GuardDef::default().clear_loudness)]
    clear_loudness: f32,

    /// How long it stays alert with no news, from 0.1 to 1e9 s (for ever). Raise it and the player
    /// has to stay hidden for longer.
    #[export_group(name = "Temper")]
    #[export(range = (0.1, 600.0, 0.1, or_greater, exp, suffix = "s"))]
    #[init(val = GuardDef::default().search_time)]
    search_time: f32,
    /// How long it stays suspicious with no news, from 0.1 to 1e9 s. Raise it and guards linger.
    #[export(range = (0.1, 600.0, 0.1, or_greater, exp, suffix = "s"))]
    #[init(val = GuardDef::default().investigate_time)]
    investigate_time: f32,
    /// How long its wariness takes to wear off, from 0.1 to 1e9 s. Raise it and the level stays
    /// tense for longer.
    #[export(range = (0.1, 600.0, 0.1, or_greater, exp, suffix = "s"))]
    #[init(val = GuardDef::default().wary_time)]
    wary_time: f32,
    /// How many times faster it notices things when alert, from 1 to 10. Raise it and a second
    /// mistake costs the player more than the first.
    #[export(range = (1.0, 10.0, 0.1))]
    #[init(val = GuardDef::default().alert_acuity)]
    alert_acuity: f32,
    /// The range of its shout on finding a target or evidence, from 0 to 200 m. Raise it and more
    /// guards come running.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    #[init(val = GuardDef::default().shout_range)]
    shout_range: f32,
    /// How near an alert squad mate must pass for it to follow, from 0 to 50 m. Raise it and a
    /// search gathers more guards as it goes.
    #[export(range = (0.0, 50.0, 0.1, suffix = "m"))]
    #[init(val = GuardDef::default().follow_range)]
    follow_range: f32,
}

#[godot_api]
impl HunchGuardProfile {
    /// The defaults for one of `Hunch.DIFFICULTY_*`.
    #[func]
    fn from_difficulty(difficulty: i32) -> Option<Gd<Self>> {
        let def = GuardDef::preset(Preset::choose("difficulty", difficulty).logged()?);
        let mut profile = Self::new_gd();
        profile.bind_mut().search_time = def.search_time;
        profile.bind_mut().investigate_time = def.investigate_time;
        Some(profile)
    }

    fn zones(&self) -> Vec<Zone> {
        let custom = self.custom_zones.iter_shared().flatten().map(|zone| {
            let HunchZone {
                range,
                yaw,
                width,
                height,
                notice_time,
            } = *zone.bind();
            Zone {
                range,
                yaw,
                width,
                height,
                notice_time,
            }
        });
        let custom: Vec<Zone> = custom.collect();
        if !custom.is_empty() {
            return custom;
        }
        let (width, notice_time) = (self.front_width, self.notice_time);
        let side = |sign: f32| Zone {
            range: self.side_range,
            yaw: sign * (width + self.side_width) / 2.0,
            width: self.side_width,
            notice_time,
            ..default_zone(SIDE)
        };
        vec![
            Zone {
                range: self.near_range,
                width,
                ..default_zone(NEAR)
            },
            Zone {
                range: self.far_range,
                width,
                notice_time,
                ..default_zone(FAR)
            },
            side(-1.0),
            side(1.0),
        ]
    }
}

pub fn guard_def(profile: Option<&Gd<HunchGuardProfile>>, preset: Preset) -> GuardDef {
    let Some(profile) = profile.map(Gd::bind) else {
        return GuardDef::preset(preset);
    };
    let def = GuardDef {
        walk_speed: profile.walk_speed,
        run_speed: profile.run_speed,
        turn_rate: profile.turn_rate,
        look_angle: profile.look_angle,
        radius: profile.radius,
        reach: profile.reach,
        eye_height: profile.eye_height,
        alert_acuity: profile.alert_acuity,
        faint_loudness: profile.faint_loudness,
        clear_loudness: profile.clear_loudness,
        search_time: profile.search_time,
        investigate_time: profile.investigate_time,
        wary_time: profile.wary_time,
        shout_range: profile.shout_range,
        follow_range: profile.follow_range,
        ..GuardDef::default()
    };
    def.with_zones(&profile.zones())
}
