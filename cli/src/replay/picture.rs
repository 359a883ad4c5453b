//! Draws one moment from above: the belief as fog, view cones, routes, awareness, sounds, fixtures,
//! openings and the targets.

use std::collections::HashSet;

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};
use hunch::{Awareness, Level, LineKind, Opening};
use hunch_tools::replay::{FOG_SHADES_PER_DECADE, Figure, Frame};
use tiny_skia::Path;

use crate::sheet::{BACKGROUND as WALL, Rgb, Sheet, circle, line};

/// The picture's own shades of fog, which span three decades of belief.
const FOG_SHADES: u8 = 24;

const FLOOR: Rgb = [52, 57, 72];
const FOG: [Rgb; 4] = [FLOOR, [44, 84, 150], [70, 160, 235], [225, 245, 255]];
/// For guards who are unaware, suspicious and alert.
const MOODS: [Rgb; 3] = [[225, 230, 240], [255, 215, 70], [255, 80, 70]];
const CONE_OPACITY: u8 = 56;
const TARGET: Rgb = [90, 240, 130];
const SOUND: Rgb = [215, 150, 255];
const OPENING: Rgb = [120, 130, 155];
/// For fixtures that are off or open, and on or shut.
const FIXTURES: [Rgb; 2] = [[110, 100, 85], [235, 160, 80]];

/// The strokes of each digit, through the corners of two squares, one above the other: 0 and 1
/// along the top, 2 and 3 across the middle, and 4 and 5 along the bottom.
const DIGITS: [&str; 10] = [
    "01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "0154023", "451023",
];

/// The longer side of the picture, in pixels.
const SIZE: f32 = 880.0;

/// A level with more than `MAX_NODES` nodes is cropped to within `SURROUNDINGS` metres of where
/// people went.
const MAX_NODES: usize = 5000;
const SURROUNDINGS: f32 = 20.0;

pub struct Picture<'a> {
    level: &'a Level,
    nodes: Vec<u32>,
    openings: Vec<Opening>,
    sheet: Sheet,
}

impl<'a> Picture<'a> {
    pub fn new(level: &'a Level, frames: &[Frame]) -> Result<Self> {
        let (people, position) = (
            || frames.iter().flat_map(Frame::people),
            |node: u32| level.positions()[node as usize],
        );
        // Islands that nobody visits, such as roofs, are left out because they would hide the rest.
        let island = |node: u32| level.islands()[node as usize];
        let visited: HashSet<u32> = people()
            .flat_map(|it| level.nearest_node(it))
            .map(island)
            .collect();
        let mut nodes = Vec::from_iter(0..level.node_count() as u32);
        nodes.retain(|&node| visited.is_empty() || visited.contains(&island(node)));
        let (low, high) = people().fold((Vec2::MAX, Vec2::MIN), |(low, high), point| {
            (
                low.min(point.xz() - SURROUNDINGS),
                high.max(point.xz() + SURROUNDINGS),
            )
        });
        let is_near =
            |&node: &u32| (position(node).xz().cmpge(low) & position(node).xz().cmple(high)).all();
        if nodes.len() > MAX_NODES && nodes.iter().any(is_near) {
            nodes.retain(is_near);
        }
        // Where one panel's floor overlaps itself, the upper part is drawn last.
        nodes.sort_by(|&a, &b| position(a).y.total_cmp(&position(b).y));
        let drawn = HashSet::<u32>::from_iter(nodes.iter().copied());
        let mut openings = level.openings().to_vec();
        openings.retain(|opening| drawn.contains(&opening.node));
        Ok(Self {
            openings,
            sheet: Sheet::new(level, &nodes, SIZE)?,
            level,
            nodes,
        })
    }

    pub fn size(&self) -> (u16, u16) {
        (
            self.sheet.pixmap.width() as u16,
            self.sheet.pixmap.height() as u16,
        )
    }

    /// The picture as RGBA, with a bar along the bottom that reaches `progress` of the way across.
    pub fn draw(&mut self, frame: &Frame, progress: f32) -> &[u8] {
        self.sheet.clear();
        let shades: Vec<Rgb> = (0..=FOG_SHADES).map(fog).collect();
        let spacing = self.level.spacing();
        for &node in &self.nodes {
            let (position, area) = (
                self.level.positions()[node as usize],
                self.level.areas()[node as usize],
            );
            let side = if self.level.is_grid() {
                spacing
            } else {
                (2.0 * area.sqrt()).clamp(0.5 * spacing, 1.1 * spacing.max(area.sqrt()))
            };
            let shade = frame.fog.get(node as usize).copied().unwrap_or(0);
            let shade = shade / (3 * FOG_SHADES_PER_DECADE / FOG_SHADES);
            self.sheet
                .tile(position, side, shades[usize::from(shade.min(FOG_SHADES))]);
        }
        for opening in &self.openings {
            let width = 1.5 / self.sheet.scale;
            self.sheet.leg(opening.from, opening.to, OPENING, width);
        }
        for guard in &frame.guards {
            self.sheet.fill(
                self.cone(guard),
                MOODS[guard.awareness as usize],
                CONE_OPACITY,
            );
        }
        // People stay big enough to see on a large map.
        let body = (5.0 / self.sheet.scale).max(0.55);
        for mark in &frame.lines {
            let colour = match mark.kind {
                LineKind::Sound => SOUND,
                _ => FIXTURES[usize::from(mark.value > 0.0)],
            };
            let width = if mark.from == mark.to { 1.0 } else { 0.18 };
            self.sheet.leg(mark.from, mark.to, colour, width * body);
        }
        for &target in &frame.targets {
            self.person(self.sheet.place(target), body, TARGET);
        }
        frame
            .guards
            .iter()
            .for_each(|guard| self.guard(guard, body));

        let corner = Vec2::new(self.size().0.into(), self.size().1.into()) / self.sheet.scale;
        self.sheet.stroke(
            line([corner.with_x(0.0), corner.with_x(corner.x * progress)]),
            FOG[2],
            6.0 / self.sheet.scale,
        );
        self.sheet.pixmap.data()
    }

    /// The outline of a guard's view, cut off where the drawn floor ends.
    fn cone(&self, guard: &Figure) -> Option<Path> {
        const STRIDE: f32 = 0.1;
        let apex = self.sheet.place(guard.position);
        line(guard.view.iter().map(|&ray| {
            let at = |stride: u32| apex + ray.clamp_length_max(stride as f32 * STRIDE);
            // A navmesh stops short of the walls, so a guard or a camera may be a little off the
            // drawn floor.
            let mut strides = 15..(ray.length() / STRIDE) as u32;
            strides
                .find(|&stride| !self.sheet.is_drawn(at(stride)))
                .map_or(apex + ray, at)
        }))
    }

    /// Draws a guard's route and body, with its meter as a ring, its number beside it, and a ? or a
    /// ! above.
    fn guard(&mut self, guard: &Figure, body: f32) {
        let (centre, colour) = (
            self.sheet.place(guard.position),
            MOODS[guard.awareness as usize],
        );
        for (from, &to) in [guard.position]
            .into_iter()
            .chain(guard.route.iter().copied())
            .zip(&guard.route)
        {
            self.sheet.leg(from, to, colour, 0.25 * body);
        }
        self.sheet.stroke(
            guard
                .route
                .last()
                .and_then(|&goal| circle(self.sheet.place(goal), 0.5 * body)),
            colour,
            0.25 * body,
        );
        self.person(centre, body, colour);
        self.sheet.stroke(
            line([centre, centre + guard.facing * body]),
            WALL,
            0.35 * body,
        );

        let arc = |middle: Vec2, radius: f32, from: f32, turns: f32| {
            (0..=24).map(move |step| {
                middle
                    + Vec2::from_angle(std::f32::consts::TAU * (from + turns * step as f32 / 24.0))
                        * radius
            })
        };
        let above = |height: f32| centre - Vec2::Y * height * body;
        let mark = match guard.awareness {
            Awareness::Unaware => None,
            Awareness::Suspicious => {
                line(arc(above(4.6), 0.6 * body, 0.5, 0.7).chain([above(3.9), above(3.6)]))
            }
            Awareness::Alert => line([above(5.2), above(3.6)]),
        };
        let dot = circle(above(2.8), 0.02 * body).filter(|_| mark.is_some());
        let meter = line(arc(centre, 1.8 * body, -0.25, guard.meter)).filter(|_| guard.meter > 0.0);
        for (ink, width) in [(WALL, 0.9), (colour, 0.45)] {
            for (digit, place) in guard.number.to_string().bytes().zip(0..) {
                let corner = |corner: u8| {
                    let [x, y] = [(corner - b'0') % 2, (corner - b'0') / 2].map(f32::from);
                    centre + Vec2::new(2.6 + 1.6 * place as f32 + x, y - 1.0) * body
                };
                let strokes = DIGITS[usize::from(digit - b'0')].bytes().map(corner);
                self.sheet.stroke(line(strokes), ink, 0.7 * width * body);
            }
            [&mark, &dot, &meter]
                .into_iter()
                .for_each(|path| self.sheet.stroke(path.clone(), ink, width * body));
        }
    }

    fn person(&mut self, centre: Vec2, radius: f32, colour: Rgb) {
        self.sheet.fill(circle(centre, 1.25 * radius), WALL, 255);
        self.sheet.fill(circle(centre, radius), colour, 255);
    }
}

/// Every colour that a picture is made of, and enough of their blends to smooth its edges.
pub fn palette() -> Vec<Rgb> {
    let ground: Vec<Rgb> = (0..=FOG_SHADES).map(fog).chain([WALL]).collect();
    let mut colours = ground.clone();
    for mood in MOODS {
        let lit = |&under: &Rgb| mix(under, mood, f32::from(CONE_OPACITY) / 255.0);
        colours.extend(ground.iter().map(lit));
        colours.extend(ground.iter().step_by(3).map(|under| lit(&lit(under))));
    }
    for ink in MOODS
        .into_iter()
        .chain([TARGET, SOUND, OPENING])
        .chain(FIXTURES)
    {
        colours.push(ink);
        for under in [WALL, FLOOR, FOG[1], FOG[2]] {
            colours.extend([0.25, 0.5, 0.75].map(|share| mix(under, ink, share)));
        }
    }
    colours
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

fn fog(shade: u8) -> Rgb {
    let along = f32::from(shade) / f32::from(FOG_SHADES) * (FOG.len() - 1) as f32;
    let stop = (along as usize).min(FOG.len() - 2);
    mix(FOG[stop], FOG[stop + 1], along - stop as f32)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use hunch::{LevelDef, Mesh};

    use super::*;

    #[test]
    fn open_ground_is_drawn_with_no_gaps_between_its_sparse_nodes() {
        let corners = [(0.0, 0.0), (0.0, 99.0), (99.0, 99.0), (99.0, 0.0)];
        let field = Mesh {
            vertices: &corners.map(|(x, z)| Vec3::new(x, 0.0, z)),
            indices: &[0, 1, 2, 0, 2, 3],
            polygon_sizes: &[],
        };
        let level = Level::from_navmesh(&field, &[], &field, &LevelDef::default()).unwrap();
        assert!(level.node_count() < 2000);
        let mut picture = Picture::new(&level, &[]).unwrap();
        picture.draw(&Frame::default(), 0.0);
        for step in 10..180 {
            let place = picture
                .sheet
                .place(Vec3::splat(0.5 * step as f32).with_y(0.0));
            assert!(picture.sheet.is_drawn(place), "{step}");
        }
    }
}
