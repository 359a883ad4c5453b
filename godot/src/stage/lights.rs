//! Makes a lamp of each of the scene's own point and spot lights.
//!
//! Godot's lights do not signal their changes, so each is read in every frame. Cull masks seldom
//! change, so they are read less often.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use godot::classes::light_2d::BlendMode;
use godot::classes::light_3d::Param;
use godot::classes::{Light3D, OmniLight3D, PointLight2D, SpotLight3D};
use godot::global::push_warning;
use godot::prelude::*;
use hunch::{LampDef, LampSetup};

use super::Stage;
use super::layers::{DEFAULT_LAYER, target_layers};
use super::membership::MemberEntry;
use crate::import::find;
use crate::nodes::world::world_for;
use crate::space::{Space, Spatial};

/// The most that a lamp's def allows. A larger light counts as this large, and is not refused.
const MAX_RANGE: f32 = 100.0;
const MAX_BRIGHTNESS: f32 = 10.0;

/// Half a second, at Godot's default rate.
const FRAMES_PER_MASK_READ: u32 = 30;

const IGNORED: &str = "Guards ignore the scene's lights. Set scene_lights to true to count them, \
    or to false to silence this warning.";

enum Light {
    Omni(Gd<Light3D>),
    Spot(Gd<Light3D>),
    Flat(Gd<PointLight2D>),
}

impl Light {
    fn of(node: Gd<Node>) -> Option<Self> {
        let omni = node.try_cast::<OmniLight3D>();
        let light = omni
            .map(|light| Self::Omni(light.upcast()))
            .or_else(|node| {
                let spot = node.try_cast::<SpotLight3D>();
                spot.map(|light| Self::Spot(light.upcast()))
            });
        (light.or_else(|node| node.try_cast().map(Self::Flat))).ok()
    }

    fn cull_mask(&self) -> u32 {
        match self {
            Self::Omni(light) | Self::Spot(light) => light.get_cull_mask(),
            Self::Flat(light) => light.get_item_cull_mask() as u32,
        }
    }

    fn describe(&self, node: &Spatial, space: &Space) -> (LampSetup, LampDef) {
        let (mut position, direction) = space.pose_of(node);
        let mut def = LampDef::default();
        let (colour, energy, adds_light) = match self {
            Self::Omni(light) | Self::Spot(light) => {
                // A 3D light's range ignores the scale of its node.
                let reach = Vector3::RIGHT * light.get_param(Param::RANGE);
                def.range = space.inward_vector(reach).length();
                if matches!(self, Self::Spot(_)) {
                    let half_angle = light.get_param(Param::SPOT_ANGLE).clamp(0.0, 180.0);
                    def.cone_angle = (2.0 * half_angle).to_radians();
                }
                let adds_light = !light.is_negative() && !light.is_editor_only();
                (
                    light.get_color(),
                    light.get_param(Param::ENERGY),
                    adds_light,
                )
            }
            Self::Flat(light) => {
                let transform = light.get_global_transform();
                let size = light.get_texture().map(|texture| texture.get_size());
                let half = size.unwrap_or_default() * light.get_texture_scale() / 2.0;
                let reaches = [transform.a * half.x, transform.b * half.y];
                let [across, down] = reaches.map(|reach| space.inward_vector(reach).length());
                def.range = (across + down) / 2.0;
                position = space.inward(transform * light.get_texture_offset());
                let adds_light = light.is_enabled()
                    && !light.is_editor_only()
                    && light.get_blend_mode() != BlendMode::SUB;
                let colour = light.get_color();
                (colour, light.get_energy() * colour.a, adds_light)
            }
        };
        // By its strongest channel, since a player who stands in a red light looks lit.
        let strength = colour.r.max(colour.g).max(colour.b);
        def.brightness = (energy * strength).clamp(0.0, MAX_BRIGHTNESS);
        def.range = def.range.clamp(0.0, MAX_RANGE);
        let setup = LampSetup {
            position,
            direction,
            is_disabled: (!adds_light || !node.is_visible()).into(),
            is_flat: space.is_flat.into(),
            ..LampSetup::default()
        };
        (setup, def)
    }
}

struct Followed {
    light: Light,
    node: Spatial,
    id: InstanceId,
    /// Whether a HunchLamp child stands for it.
    has_own_lamp: bool,
    /// Whether its cull mask has neither the default layer nor a target's.
    is_culled: bool,
}

/// The lights and HunchLamps that have entered or left the tree since the last frame, or `None`
/// while lights are not followed. It has its own cell, since nodes come and go while the stage is
/// borrowed.
pub type Changes = Rc<RefCell<Option<Vec<InstanceId>>>>;

#[derive(Default)]
pub struct SceneLights {
    followed: Vec<Followed>,
    pub(super) changes: Changes,
    has_looked_for_ignored: bool,
    frames_to_mask_read: u32,
}

impl SceneLights {
    /// Each light that is a lamp, with its key.
    pub fn nodes(&self) -> impl Iterator<Item = (u64, Gd<Node>)> {
        let lamps = self.followed.iter().filter(|light| !light.has_own_lamp);
        lamps.map(|light| (light.id.to_i64() as u64, light.node.node()))
    }

    /// Reads the cull masks of the lights from `first_new` on, or of them all when that is due.
    fn read_masks(&mut self, first_new: usize, entries: &[MemberEntry]) {
        let (first, wait) = match self.frames_to_mask_read {
            0 => (0, FRAMES_PER_MASK_READ),
            wait => (first_new, wait),
        };
        self.frames_to_mask_read = wait - 1;
        // Most scenes have no light that lacks the default layer, and never search their targets.
        let targets = LazyCell::new(|| target_layers(entries));
        for followed in &mut self.followed[first..] {
            let mask = followed.light.cull_mask();
            followed.is_culled = mask & DEFAULT_LAYER == 0 && mask & *targets == 0;
        }
    }
}

fn is_hunch_lamp(node: &Gd<Node>) -> bool {
    node.is_class("HunchLamp3D") || node.is_class("HunchLamp2D")
}

/// Handles a node that enters or leaves the tree.
pub fn note_change(changes: &Changes, node: Gd<Node>) {
    if let Some(changes) = &mut *changes.borrow_mut() {
        let subject = match is_hunch_lamp(&node) {
            true => node.get_parent(),
            false => Some(node),
        };
        let light = subject.filter(|node| Light::of(node.clone()).is_some());
        changes.extend(light.map(|light| light.instance_id()));
    }
}

impl Stage {
    pub(super) fn sync_lights(&mut self, entries: &[MemberEntry]) {
        let changed = self.take_changed_lights();
        let first_new = match changed.is_empty() {
            true => self.lights.followed.len(),
            false => self.review_lights(changed),
        };
        self.lights.read_masks(first_new, entries);
        let (lights, space) = (&self.lights.followed, &self.settings.space);
        // This fails only in a poisoned world, which has already logged that.
        _ = self.world.write(|world| {
            for followed in lights.iter().filter(|light| !light.has_own_lamp) {
                let (mut setup, def) = followed.light.describe(&followed.node, space);
                setup.is_disabled |= u32::from(followed.is_culled);
                let key = followed.id.to_i64() as u64;
                self.members.sync_lamp(world, key, 0, &setup, &def)?;
            }
            Ok(())
        });
    }

    /// The lights that may have to be added or removed. When the world's switch has changed, that
    /// is all of them.
    fn take_changed_lights(&mut self) -> Vec<InstanceId> {
        let is_on = self.settings.scene_lights == Some(true);
        match (self.lights.changes.replace(is_on.then(Vec::new)), is_on) {
            (Some(changes), true) => changes,
            (None, true) => self.all_lights(),
            (_, false) => self.lights.followed.iter().map(|light| light.id).collect(),
        }
    }

    /// The point and spot lights in the world's viewport.
    fn all_lights(&self) -> Vec<InstanceId> {
        let viewport = self.node.node().get_viewport();
        let class = format!("Light{}", self.node.suffix());
        let lights = (viewport.into_iter()).flat_map(|root| find::<Node>(&root.upcast(), &class));
        let lights = lights.filter(|light| Light::of(light.clone()).is_some());
        lights.map(|light| light.instance_id()).collect()
    }

    /// Warns once if a script has made the world dark without choosing whether lights count. It may
    /// have been written for release 0.1.0, so they do not.
    pub(super) fn warn_of_ignored_lights(&mut self, ambient_light: f32) {
        if self.settings.scene_lights.is_none()
            && ambient_light < 1.0
            && !std::mem::replace(&mut self.lights.has_looked_for_ignored, true)
            && !self.all_lights().is_empty()
        {
            let name = self.node.node().get_name();
            push_warning(vslice![format!("Hunch: {name}: {IGNORED}")]);
        }
    }

    /// Adds and removes lights, and gives the index from which those that it added are kept.
    fn review_lights(&mut self, changed: Vec<InstanceId>) -> usize {
        let mut unseen = std::collections::HashSet::<_>::from_iter(changed.iter().copied());
        (self.lights.followed).retain(|light| !unseen.contains(&light.id));
        let first_new = self.lights.followed.len();
        for id in changed.into_iter().filter(|id| unseen.remove(id)) {
            let followed = self.follow(id);
            if followed.as_ref().is_none_or(|light| light.has_own_lamp) {
                _ = self.sync(|members, world| {
                    members.remove(world, id.to_i64() as u64);
                    Ok(())
                });
            }
            self.lights.followed.extend(followed);
        }
        first_new
    }

    /// A light, if it shines in this world.
    fn follow(&self, id: InstanceId) -> Option<Followed> {
        let own = Gd::<Node>::try_from_instance_id(id).ok()?;
        let node = Spatial::of(&own)?;
        if self.settings.scene_lights != Some(true) || world_for(&node)? != self.node.node() {
            return None;
        }
        // A light on another canvas, such as the HUD's, does not shine on the level.
        if let (Spatial::Flat(light), Spatial::Flat(world)) = (&node, &self.node)
            && light.get_canvas() != world.get_canvas()
        {
            return None;
        }
        Some(Followed {
            has_own_lamp: (own.get_children().iter_shared()).any(|child| is_hunch_lamp(&child)),
            is_culled: false,
            light: Light::of(own)?,
            node,
            id,
        })
    }
}
