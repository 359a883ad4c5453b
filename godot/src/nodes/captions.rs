//! Writes words at places in a running game, through labels on hidden children.

use godot::classes::base_material_3d::BillboardMode;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::InternalMode;
use godot::classes::{Label, Label3D};
use godot::prelude::*;
use hunch::Vec3;

use crate::space::Space;

/// A 3D label is about 0.4 m high with this many metres to a pixel.
const PIXEL_SIZE: f32 = 0.012;

enum Caption {
    Flat(Gd<Label>),
    Solid(Gd<Label3D>),
}

impl Caption {
    fn new(parent: &Gd<Node>, colour: Color) -> Self {
        let caption = if parent.is_class("Node2D") {
            let mut label = Label::new_alloc();
            label.set_as_top_level(true);
            label.add_theme_color_override("font_color", colour);
            label.add_theme_constant_override("outline_size", 4);
            Self::Flat(label)
        } else {
            let mut label = Label3D::new_alloc();
            label.set_billboard_mode(BillboardMode::ENABLED);
            label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
            label.set_pixel_size(PIXEL_SIZE);
            label.set_modulate(colour);
            Self::Solid(label)
        };
        let (mut parent, label) = (parent.clone(), caption.node());
        let adding = parent.add_child_ex(&label);
        adding.internal(InternalMode::FRONT).done();
        caption
    }

    fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(label) => label.clone().upcast(),
            Self::Solid(label) => label.clone().upcast(),
        }
    }

    fn write(&mut self, text: &str, place: Vec3, space: &Space) {
        match self {
            Self::Flat(label) => {
                label.set_text(text);
                let corner = space.outward::<Vector2>(place) - label.get_minimum_size() / 2.0;
                label.set_position(corner);
            }
            Self::Solid(label) => {
                label.set_text(text);
                label.set_global_position(space.outward(place));
            }
        }
    }
}

/// Labels, which are kept from frame to frame since one is slow to make.
pub struct Captions {
    holder: Gd<Node>,
    colour: Color,
    labels: Vec<Caption>,
}

impl Captions {
    /// The labels go under a child of `parent`, so that adding one never calls back into a parent
    /// that is bound.
    pub fn new(mut parent: Gd<Node>, colour: Color) -> Self {
        let holder: Gd<Node> = match parent.is_class("Node2D") {
            true => Node2D::new_alloc().upcast(),
            false => Node3D::new_alloc().upcast(),
        };
        let adding = parent.add_child_ex(&holder);
        adding.internal(InternalMode::FRONT).done();
        Self {
            holder,
            colour,
            labels: Vec::new(),
        }
    }

    /// Shows these words and no others. Their places are in the metres of `space`.
    pub fn show(&mut self, words: &[(String, Vec3)], space: &Space) {
        let kept = words.len().min(self.labels.len());
        (self.labels.drain(kept..)).for_each(|label| label.node().queue_free());
        (self.labels).resize_with(words.len(), || Caption::new(&self.holder, self.colour));
        for (label, (text, place)) in self.labels.iter_mut().zip(words) {
            label.write(text, *place, space);
        }
    }
}
