//! Lays a level out flat for drawing, with a panel for each floor.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::Level;
use hunch_tools::Storeys;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

pub type Rgb = [u8; 3];

pub const BACKGROUND: Rgb = [14, 16, 24];

const MAX_CELL_PIXELS: f32 = 24.0;

pub struct Sheet {
    pub pixmap: Pixmap,
    /// Pixels in a metre.
    pub scale: f32,
    storeys: Storeys,
    /// For each storey, what to add to a position to get its place on the sheet.
    shifts: Vec<Vec2>,
}

impl Sheet {
    /// A sheet for `nodes`, whose longer side has up to `pixels`.
    pub fn new(level: &Level, nodes: &[u32], pixels: f32) -> Result<Self> {
        let storeys = Storeys::new(level, nodes);
        let mut extents = vec![(Vec2::MAX, Vec2::MIN); storeys.count()];
        for position in nodes.iter().map(|&node| level.positions()[node as usize]) {
            let (low, high) = &mut extents[storeys.of(position)];
            let margin = 1.5 * level.spacing().max(1.0);
            (*low, *high) = (
                low.min((position.xz() - margin).floor()),
                high.max((position.xz() + margin).ceil()),
            );
        }

        // Panels are laid out left to right and wrap into rows, the lowest floor first.
        let sizes = || {
            extents
                .iter()
                .map(|(low, high)| (*high - *low).max(Vec2::ZERO))
        };
        let row_width = sizes().map(|size| size.x).fold(
            1.5 * sizes().map(Vec2::element_product).sum::<f32>().sqrt(),
            f32::max,
        );
        let (mut shifts, mut corner, mut whole) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for ((low, _), size) in extents.iter().zip(sizes()) {
            if corner.x + size.x > row_width {
                corner = Vec2::new(0.0, whole.y);
            }
            shifts.push(if size == Vec2::ZERO {
                corner
            } else {
                corner - *low
            });
            whole = whole.max(corner + size);
            corner.x += size.x;
        }

        let scale = (pixels / whole.max_element()).min(MAX_CELL_PIXELS);
        // A whole number of pixels to the metre draws every cell at the same size.
        let scale = if scale >= 3.0 { scale.floor() } else { scale };
        let size = (whole * scale).ceil().as_uvec2();
        Ok(Self {
            pixmap: Pixmap::new(size.x, size.y).context("the picture has no size")?,
            scale,
            storeys,
            shifts,
        })
    }

    pub fn floor_of(&self, position: Vec3) -> usize {
        self.storeys.of(position)
    }

    /// Where a position is on the sheet, in metres.
    pub fn place(&self, position: Vec3) -> Vec2 {
        position.xz() + self.shifts[self.floor_of(position)]
    }

    /// A leg between two positions, drawn on the floor of each end.
    pub fn leg(&mut self, from: Vec3, to: Vec3, colour: Rgb, width: f32) {
        self.stroke(
            line([self.place(from), self.place(to.with_y(from.y))]),
            colour,
            width,
        );
        if self.floor_of(from) != self.floor_of(to) {
            self.stroke(
                line([self.place(from.with_y(to.y)), self.place(to)]),
                colour,
                width,
            );
        }
    }

    pub fn clear(&mut self) {
        let [red, green, blue] = BACKGROUND;
        self.pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    }

    /// Colours the pixels of a square of floor.
    pub fn tile(&mut self, position: Vec3, side: f32, [red, green, blue]: Rgb) {
        let (centre, width, height) = (
            self.place(position),
            self.pixmap.width() as usize,
            self.pixmap.height() as usize,
        );
        let span = |centre: f32, limit: usize| {
            [-0.5, 0.5]
                .map(|edge| (((centre + edge * side) * self.scale).round() as usize).min(limit))
        };
        let ([left, right], [top, bottom]) = (span(centre.x, width), span(centre.y, height));
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        (top..bottom).for_each(|row| {
            pixels[row * width + left..row * width + right].fill([red, green, blue, 255])
        });
    }

    /// Whether anything has been drawn at a place.
    pub fn is_drawn(&self, place: Vec2) -> bool {
        let pixel = self
            .pixmap
            .pixel((place.x * self.scale) as u32, (place.y * self.scale) as u32);
        place.min_element() >= 0.0
            && place.x * self.scale < self.pixmap.width() as f32
            && pixel.is_some_and(|pixel| [pixel.red(), pixel.green(), pixel.blue()] != BACKGROUND)
    }

    pub fn fill(&mut self, path: Option<Path>, colour: Rgb, opacity: u8) {
        if let Some(path) = path {
            let view = Transform::from_scale(self.scale, self.scale);
            self.pixmap.fill_path(
                &path,
                &paint(colour, opacity),
                FillRule::Winding,
                view,
                None,
            );
        }
    }

    pub fn stroke(&mut self, path: Option<Path>, colour: Rgb, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            let view = Transform::from_scale(self.scale, self.scale);
            self.pixmap
                .stroke_path(&path, &paint(colour, 255), &stroke, view, None);
        }
    }
}

fn paint([red, green, blue]: Rgb, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

pub fn circle(centre: Vec2, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

pub fn line(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    let start = points.next()?;
    path.move_to(start.x, start.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}
