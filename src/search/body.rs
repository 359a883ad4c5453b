//! What a guard can do, and where it is.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};

use crate::error::{Result, check_range};
use crate::level::Cone;

/// What a guard can do. The game moves the guard, and these should match how it does so.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct GuardDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// Its pace on patrol. Metres a second, 0 to 50, default 1.5. Raise it and calm guards look
    /// brisker.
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
    /// How far it sees, up to the level's own sight range. Metres, 0 to 200, default 12. Raise it
    /// and guards clear rooms from the door.
    pub sight_range: f32,
    /// The width of its view. Radians, 0.01 to 2π, default 1.92 (110°). Raise it and guards are
    /// harder to slip past.
    pub field_of_view: f32,
    /// How far it notices things behind it too. Metres, 0 to 200, default 1.5. Raise it and guards
    /// are harder to tail.
    pub all_round_range: f32,
}

impl Default for GuardDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            walk_speed: 1.5,
            run_speed: 3.5,
            turn_rate: 240_f32.to_radians(),
            look_angle: FRAC_PI_2,
            radius: 0.3,
            sight_range: 12.0,
            field_of_view: 110_f32.to_radians(),
            all_round_range: 1.5,
        }
    }
}

impl GuardDef {
    pub(crate) fn check(&self) -> Result<()> {
        // Angles converted from degrees may land a hair past a whole turn.
        const ROUNDING: f32 = 1e-4;
        check_range("def.walk_speed", self.walk_speed, 0.0..=50.0)?;
        check_range("def.run_speed", self.run_speed, 0.0..=50.0)?;
        check_range("def.turn_rate", self.turn_rate, 0.01..=100.0)?;
        check_range("def.look_angle", self.look_angle, 0.0..=PI + ROUNDING)?;
        check_range("def.radius", self.radius, 0.0..=5.0)?;
        check_range("def.sight_range", self.sight_range, 0.0..=200.0)?;
        check_range(
            "def.field_of_view",
            self.field_of_view,
            0.01..=TAU + ROUNDING,
        )?;
        check_range("def.all_round_range", self.all_round_range, 0.0..=200.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub def: GuardDef,
    pub position: Vec3,
    pub node: u32,
    /// A unit vector.
    pub facing: Vec2,
}

impl Body {
    pub fn cone(&self) -> Cone {
        Cone {
            apex: self.position,
            facing: self.facing,
            cosine: libm::cosf(self.def.field_of_view / 2.0),
            range: self.def.sight_range,
            all_round_range: self.def.all_round_range,
        }
    }

    pub fn can_walk(&self) -> bool {
        self.def.run_speed > 0.0
    }
}
