//! Draws belief as a fog over the floor. The fog is one fixed mesh that reads a texture, so a frame
//! costs a single pass over the belief and one small upload.

use std::sync::{Arc, Weak};

use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{Image, ImageTexture, Shader, ShaderMaterial};
use godot::prelude::*;
use hunch::{Level, SquadId, TargetId, Vec3};

use super::{Storey, is_on};
use crate::nodes::canvas::{Canvas, quad};
use crate::space::Space;
use crate::stage::Stage;

const TEXTURE_WIDTH: usize = 256;

/// The fog lies this far above the floor, in metres.
const FOG_LIFT: f32 = 0.06;

/// The texture holds each node's belief per square metre, as a share of the greatest. The shader
/// raises that to a low power, so that even a thousandth can still be seen.
const FOG_UNIFORMS: &str = "
    uniform sampler2D belief: filter_nearest;
    uniform vec4 colour: source_color;
    float opacity(vec2 at) { return colour.a * pow(texture(belief, at).r, 0.35); }";
const FOG_2D: [&str; 2] = [
    "shader_type canvas_item; render_mode unshaded;",
    "void fragment() { COLOR = vec4(colour.rgb, opacity(UV)); }",
];
const FOG_3D: [&str; 2] = [
    "shader_type spatial; render_mode unshaded, cull_disabled, fog_disabled;",
    "void fragment() { ALBEDO = colour.rgb; ALPHA = opacity(UV); }",
];

pub(super) struct Fog {
    canvas: Canvas,
    material: Gd<ShaderMaterial>,
    /// What the mesh and the texture were made for.
    level: Weak<Level>,
    texture: Gd<ImageTexture>,
    image: Gd<Image>,
    belief: Vec<f32>,
    densities: Vec<f32>,
}

/// A node's patch of floor. It reaches half way to its neighbours along each axis, so that patches
/// meet.
pub fn tile(level: &Level, node: usize) -> [Vec3; 6] {
    let (position, side) = (level.positions()[node], level.areas()[node].sqrt());
    let reach = |axis: Vec3| {
        let neighbours = level.neighbours(node as u32).into_iter().flatten();
        let offsets = neighbours.map(|(other, _)| level.positions()[other as usize] - position);
        let along = offsets.filter(|offset| offset.dot(axis) > 0.9 * offset.length());
        axis * along
            .map(|offset| offset.dot(axis))
            .reduce(f32::min)
            .map_or(side, |gap| gap.min(2.0 * side))
            / 2.0
    };
    let [east, west, south, north] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(reach);
    let centre = position + (east + west + south + north) / 2.0 + Vec3::Y * FOG_LIFT;
    quad(centre, (east - west) / 2.0, (south - north) / 2.0)
}

impl Fog {
    pub fn new(parent: Gd<Node>) -> Self {
        let [head, body] = if parent.is_class("Node2D") {
            FOG_2D
        } else {
            FOG_3D
        };
        let (mut shader, mut material, texture) = (
            Shader::new_gd(),
            ShaderMaterial::new_gd(),
            ImageTexture::new_gd(),
        );
        shader.set_code(&format!("{head}{FOG_UNIFORMS}{body}"));
        material.set_shader(&shader);
        Self {
            canvas: Canvas::new(parent, Some(material.clone().upcast())),
            material,
            level: Weak::new(),
            texture,
            image: Image::new_gd(),
            belief: Vec::new(),
            densities: Vec::new(),
        }
    }

    fn rows(&self) -> usize {
        self.belief.len().div_ceil(TEXTURE_WIDTH)
    }

    /// Makes the mesh for a level. Each node's patch reads one texel.
    fn fit(&mut self, level: &Arc<Level>, space: &Space) {
        (self.level, self.belief) = (Arc::downgrade(level), vec![0.0; level.node_count()]);
        let size = Vector2::new(TEXTURE_WIDTH as f32, self.rows() as f32);
        let corners = (0..level.node_count()).flat_map(|node| tile(level, node));
        let texel = |node: usize| {
            Vector2::new(
                (node % TEXTURE_WIDTH) as f32 + 0.5,
                (node / TEXTURE_WIDTH) as f32 + 0.5,
            ) / size
        };
        let texels: PackedVector2Array = (0..level.node_count())
            .flat_map(|node| [texel(node); 6])
            .collect();
        self.canvas.clear(space);
        self.canvas.add(
            PrimitiveType::TRIANGLES,
            &corners.collect::<Vec<_>>(),
            ArrayType::TEX_UV,
            texels.to_variant(),
        );
    }

    /// Shows at each node the densest belief of any of `squads`. With none, the fog is hidden.
    pub fn paint(&mut self, stage: &Stage, squads: &[SquadId], storey: &Storey, colour: Color) {
        self.canvas.show(!squads.is_empty());
        let Some(level) = stage.level.as_ref().filter(|_| !squads.is_empty()) else {
            return;
        };
        let is_new = !self.level.ptr_eq(&Arc::downgrade(level));
        if is_new {
            self.fit(level, &stage.settings.space);
        }
        self.densities.clear();
        self.densities.resize(self.rows() * TEXTURE_WIDTH, 0.0);
        for &squad in squads {
            if stage
                .world
                .read(|world| world.read_belief(squad, TargetId::NONE, &mut self.belief))
                .is_ok()
            {
                self.belief
                    .iter_mut()
                    .zip(level.areas())
                    .for_each(|(belief, area)| *belief /= area);
                // Floats that are not negative sort in the same order as their bits, and the
                // greatest integer is quicker to find than the greatest float.
                let scale = 1.0
                    / f32::from_bits(
                        self.belief
                            .iter()
                            .map(|belief| belief.to_bits())
                            .max()
                            .unwrap_or(0),
                    );
                self.densities
                    .iter_mut()
                    .zip(&self.belief)
                    .for_each(|(density, belief)| *density = density.max(belief * scale));
            }
        }
        if storey.is_some() {
            let nodes = self.densities.iter_mut().zip(level.positions());
            nodes
                .filter(|node| !is_on(storey, *node.1))
                .for_each(|node| *node.0 = 0.0);
        }
        let bytes = PackedFloat32Array::from(&self.densities[..]).to_byte_array();
        let (width, height) = (TEXTURE_WIDTH as i32, self.rows() as i32);
        self.image
            .set_data(width, height, false, Format::RF, &bytes);
        if is_new {
            self.texture.set_image(&self.image);
            self.material
                .set_shader_parameter("belief", &self.texture.to_variant());
        } else {
            self.texture.update(&self.image);
        }
        self.material
            .set_shader_parameter("colour", &colour.to_variant());
        self.canvas.place(&stage.settings.space);
    }
}
