//! Draws findings on the layer over one of the editor's viewports, so no node is added to the scene.

use godot::classes::{Camera3D, Control, EditorInterface, RenderingServer};
use godot::prelude::*;
use hunch::Vec3;

use super::findings::{Findings, Kind, Mark, Patch, Route};

const NEVER_WATCHED: Color = Color::from_rgba(0.15, 0.5, 1.0, 0.4);
const SELDOM_WATCHED: Color = Color::from_rgba(1.0, 0.95, 0.4, 0.2);
const ALWAYS_WATCHED: Color = Color::from_rgba(1.0, 0.05, 0.05, 0.75);
const ROUTE: Color = Color::from_rgb(0.3, 1.0, 0.5);
const TIGHTEST: Color = Color::from_rgb(1.0, 0.75, 0.2);
const FAULT: Color = Color::from_rgb(1.0, 0.5, 0.9);

/// A route is drawn with this opacity where it is on another storey.
const OTHER_STOREY: f32 = 0.25;

/// What the designer has chosen to see.
#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    /// The index of a patch's share, or `None` to leave the floor out.
    pub stance: Option<usize>,
    pub shows_rooms: bool,
    pub storey: usize,
    /// The indices of the item whose route is drawn, and of the one that is selected in the list.
    pub route: Option<usize>,
    pub selected: Option<usize>,
}

/// From a scene's global space to a viewport's pixels, before the division by W.
pub fn view_2d() -> Option<Projection> {
    let viewport = EditorInterface::singleton().get_editor_viewport_2d()?;
    let Transform2D { a, b, origin } = viewport.get_final_transform();
    let column = |it: Vector2, w| Vector4::new(it.x, it.y, 0.0, w);
    let (x, z, w) = (column(a, 0.0), column(b, 0.0), column(origin, 1.0));
    Some(Projection::from_cols(x, Vector4::ZERO, z, w))
}

/// From a scene's global space to a camera's picture of `size` pixels, before the division by W.
pub fn view_3d(camera: &Gd<Camera3D>, size: Vector2) -> Projection {
    let Vector2 { x, y } = size / 2.0;
    let to_pixels = Transform3D::new(Basis::from_diagonal(x, -y, 1.0), Vector3::new(x, y, 0.0));
    let to_camera = camera.get_camera_transform().affine_inverse();
    Projection::from(to_pixels) * camera.get_camera_projection() * Projection::from(to_camera)
}

fn watched_colour(share: f32) -> Color {
    // The root spreads out the small shares, which most of a level has.
    match share > 0.0 {
        true => SELDOM_WATCHED.lerp(ALWAYS_WATCHED, share.sqrt().into()),
        false => NEVER_WATCHED,
    }
}

struct Pen<'a> {
    canvas: Gd<Control>,
    findings: &'a Findings,
    storey: usize,
    /// From metres to pixels.
    view: Projection,
    /// The editor's scale, for a large screen.
    scale: f32,
    /// Where words have been written.
    written: Vec<Rect2>,
}

impl Pen<'_> {
    /// It is `None` behind the camera.
    fn pixel(&self, place: Vec3) -> Option<Vector2> {
        let Vector4 { x, y, w, .. } = self.view * Vector4::new(place.x, place.y, place.z, 1.0);
        (w > 0.05).then(|| Vector2::new(x / w, y / w))
    }

    fn is_on_storey(&self, place: Vec3) -> bool {
        self.findings.storey_of(place) == self.storey
    }

    fn floor(&self, stance: usize) {
        let screen = Rect2::new(Vector2::ZERO, self.canvas.get_size());
        let (mut points, mut colours, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        for &Patch([from, to], shares) in &self.findings.floor {
            let corners = [from, from.with_x(to.x), to, from.with_z(to.z)];
            if self.is_on_storey(from)
                && let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|it| self.pixel(it))
                && screen.intersects(Rect2::new(a, Vector2::ZERO).expand(b).expand(c).expand(d))
            {
                indices.extend([0, 1, 2, 0, 2, 3].map(|corner| points.len() as i32 + corner));
                points.extend([a, b, c, d]);
                colours.extend([watched_colour(shares[stance]); 4]);
            }
        }
        if !points.is_empty() {
            RenderingServer::singleton().canvas_item_add_triangle_array(
                self.canvas.get_canvas_item(),
                &indices[..].into(),
                &points[..].into(),
                &colours[..].into(),
            );
        }
    }

    fn route(&mut self, route: &Route) {
        for (&(from, _), &(to, runs)) in route.steps.iter().zip(route.steps.iter().skip(1)) {
            let Some((start, end)) = self.pixel(from).zip(self.pixel(to)) else {
                continue;
            };
            let colour = match self.is_on_storey(from) || self.is_on_storey(to) {
                true => ROUTE,
                false => ROUTE.with_alpha(OTHER_STOREY),
            };
            let width = self.scale * if runs { 4.0 } else { 2.0 };
            (self.canvas.draw_line_ex(start, end, colour).width(width)).done();
        }
    }

    /// Draws a dot, or with no radius only the words. Words that would cover others are left out.
    fn mark(&mut self, Mark(place, words): &Mark, colour: Color, radius: f32) {
        let pixel = self.pixel(*place).filter(|_| self.is_on_storey(*place));
        let Some((pixel, font)) = pixel.zip(self.canvas.get_theme_default_font()) else {
            return;
        };
        let radius = radius * self.scale;
        if radius > 0.0 {
            (self.canvas).draw_circle(pixel, radius + 2.0 * self.scale, Color::BLACK);
            self.canvas.draw_circle(pixel, radius, colour);
        }
        let font_size = self.canvas.get_theme_default_font_size();
        let size = font.get_string_size_ex(words).font_size(font_size).done();
        let lift = radius + 3.0 * self.scale;
        let above_and_below = [-lift - size.y, lift]
            .map(|down| Rect2::new(pixel + Vector2::new(-size.x / 2.0, down), size));
        let is_free = |area: &Rect2| !self.written.iter().any(|other| other.intersects(*area));
        if let Some(area) = above_and_below.into_iter().find(is_free) {
            self.written.push(area);
            let baseline = Vector2::DOWN * font.get_ascent_ex().font_size(font_size).done();
            (self.canvas).draw_rect(area.grow(self.scale), Color::BLACK.with_alpha(0.7));
            let writing = (self.canvas).draw_string_ex(&font, area.position + baseline, words);
            writing.font_size(font_size).modulate(colour).done();
        }
    }

    fn ring(&mut self, place: Vec3) {
        if let Some(pixel) = self.pixel(place) {
            let ring = (self.canvas).draw_circle_ex(pixel, 36.0 * self.scale, Color::WHITE);
            ring.filled(false).width(3.0 * self.scale).done();
        }
    }
}

/// The colour of a kind of item, over the level.
fn colour_of(kind: Kind) -> Color {
    match kind {
        Kind::Mistake | Kind::NoRoute | Kind::Trap => FAULT,
        Kind::Route => ROUTE,
        Kind::Summary | Kind::Room => Color::WHITE,
    }
}

pub fn draw(canvas: Gd<Control>, view: Projection, findings: &Findings, choices: Choices) {
    let mut pen = Pen {
        canvas,
        findings,
        storey: choices.storey,
        view: view * Projection::from(findings.to_global()),
        scale: EditorInterface::singleton().get_editor_scale(),
        written: Vec::new(),
    };
    let item = |index: Option<usize>| findings.items.get(index?);
    let route = item(choices.route).and_then(|item| item.route.as_ref());
    choices.stance.inspect(|&stance| pen.floor(stance));
    route.inspect(|route| pen.route(route));

    // The words that matter most are written first, and so are never left out.
    let marks = |are_rooms| {
        let items = findings.items.iter();
        items
            .filter(move |item| matches!(item.kind, Kind::Trap | Kind::Room) == are_rooms)
            .filter_map(|item| Some((item.mark.as_ref()?, colour_of(item.kind))))
    };
    marks(false).for_each(|(mark, colour)| pen.mark(mark, colour, 6.0));
    if let Some(tightest) = route.and_then(|route| route.tightest.as_ref()) {
        pen.mark(tightest, TIGHTEST, 6.0);
    }
    pen.mark(&Mark(findings.start, "Start".into()), Color::WHITE, 6.0);
    if choices.shows_rooms {
        marks(true).for_each(|(mark, colour)| pen.mark(mark, colour, 0.0));
    }
    (route.iter().flat_map(|route| &route.waits)).for_each(|wait| pen.mark(wait, ROUTE, 4.0));
    if let Some(Mark(place, _)) = item(choices.selected).and_then(|item| item.mark.as_ref()) {
        pen.ring(*place);
    }
}
