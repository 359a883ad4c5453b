//! Lays a level out flat for drawing, with a panel for each floor.

use std::collections::HashMap;

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::Level;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

pub type Rgb = [u8; 3];

pub const BACKGROUND: Rgb = [14, 16, 24];

/// A node counts as overlapping another if it is at least this many metres above it.
const HEADROOM: f32 = 1.5;

/// A new floor, with its own panel, begins once this many square metres of the current one overlap.
const OVERLAP: f32 = 25.0;

const MAX_CELL_PIXELS: f32 = 24.0;

/// One floor's place on the sheet.
struct Panel {
    /// The height at which this floor begins.
    from_height: f32,
    /// What to add to a position to get its place on the sheet.
    shift: Vec2,
}

pub struct Sheet {
    pub pixmap: Pixmap,
    /// Pixels in a metre.
    pub scale: f32,
    panels: Vec<Panel>,
}

/// The heights at which floors begin, chosen so that no floor overlaps itself much.
fn floors(level: &Level, nodes: &[u32]) -> Vec<f32> {
    let mut nodes: Vec<(Vec3, f32)> = nodes
        .iter()
        .map(|&node| {
            (
                level.positions()[node as usize],
                level.areas()[node as usize],
            )
        })
        .collect();
    nodes.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let (mut floors, mut lowest, mut overlap, mut first_overlap) =
        (vec![f32::MIN], HashMap::new(), 0.0, None);
    let mut index = 0;
    while let Some(&(position, area)) = nodes.get(index) {
        let below = *lowest
            .entry(
                (position.xz() / level.spacing().max(1.0))
                    .floor()
                    .as_ivec2(),
            )
            .or_insert(position.y);
        if position.y - below > HEADROOM {
            overlap += area;
            first_overlap.get_or_insert(index);
        }
        index += 1;
        if overlap > OVERLAP {
            // The whole of the upper floor goes on the new panel, however little of it is over the
            // lower.
            let height = nodes[first_overlap.take().unwrap_or(index - 1)]
                .0
                .y
                .max(position.y - HEADROOM)
                - 0.4;
            let height = height.max(below + 0.5);
            floors.push(height);
            (index, overlap) = (nodes.partition_point(|node| node.0.y < height), 0.0);
            lowest.clear();
        }
    }
    floors
}

impl Sheet {
    /// A sheet for `nodes`, whose longer side has up to `pixels`.
    pub fn new(level: &Level, nodes: &[u32], pixels: f32) -> Result<Self> {
        let heights = floors(level, nodes);
        let mut extents = vec![(Vec2::MAX, Vec2::MIN); heights.len()];
        for position in nodes.iter().map(|&node| level.positions()[node as usize]) {
            let (low, high) =
                &mut extents[heights.partition_point(|&height| height <= position.y) - 1];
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
        let (mut panels, mut corner, mut whole) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for ((from_height, (low, _)), size) in heights.into_iter().zip(&extents).zip(sizes()) {
            if corner.x + size.x > row_width {
                corner = Vec2::new(0.0, whole.y);
            }
            panels.push(Panel {
                from_height,
                shift: if size == Vec2::ZERO {
                    corner
                } else {
                    corner - *low
                },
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
            panels,
        })
    }

    pub fn floor_of(&self, position: Vec3) -> usize {
        self.panels
            .partition_point(|panel| panel.from_height <= position.y)
            - 1
    }

    /// Where a position is on the sheet, in metres.
    pub fn place(&self, position: Vec3) -> Vec2 {
        position.xz() + self.panels[self.floor_of(position)].shift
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
