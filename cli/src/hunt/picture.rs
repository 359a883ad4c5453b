//! Draws one moment of a hunt from above: the belief as fog, view cones, routes, awareness, sounds
//! and the intruder.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Awareness, GuardDef, Level, Line};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::map::Map;

type Rgb = [u8; 3];

const WALL: Rgb = [14, 16, 24];
const FLOOR: Rgb = [52, 57, 72];
const FOG: [Rgb; 4] = [FLOOR, [44, 84, 150], [70, 160, 235], [225, 245, 255]];
/// For guards who are unaware, suspicious and alert.
const MOODS: [Rgb; 3] = [[225, 230, 240], [255, 215, 70], [255, 80, 70]];
const CONE_OPACITY: u8 = 56;
const TARGET: Rgb = [90, 240, 130];
const SOUND: Rgb = [215, 150, 255];

const FOG_SHADES: u8 = 24;

/// The longer side of the picture, in pixels, and the most that a cell takes of it.
const SIZE: f32 = 880.0;
const MAX_CELL_PIXELS: f32 = 24.0;

/// A map that is longer than this, in metres, is cropped to where the hunt went.
const MAX_EXTENT: f32 = 140.0;

pub struct Figure {
    pub position: Vec3,
    pub facing: Vec2,
    pub awareness: Awareness,
    pub meter: f32,
    pub route: Vec<Vec3>,
}

pub struct Frame {
    /// Each node's shade, or nothing while nobody is hunted.
    fog: Vec<u8>,
    guards: Vec<Figure>,
    intruder: Option<Vec3>,
    sounds: Vec<Line>,
}

impl Frame {
    pub fn new(
        belief: &[f32],
        guards: Vec<Figure>,
        intruder: Option<Vec3>,
        sounds: Vec<Line>,
    ) -> Self {
        // By powers of ten, since belief spans many: from one in 30,000 to one in 30.
        let shade = |belief: &f32| {
            (((belief.log10() + 4.5) / 3.0).clamp(0.0, 1.0) * f32::from(FOG_SHADES)) as u8
        };
        Self {
            fog: belief.iter().map(shade).collect(),
            guards,
            intruder,
            sounds,
        }
    }
}

pub struct Picture<'a> {
    map: &'a Map,
    level: &'a Level,
    pixmap: Pixmap,
    /// From metres to pixels.
    view: Transform,
}

impl<'a> Picture<'a> {
    pub fn new(map: &'a Map, level: &'a Level, frames: &[Frame]) -> Result<Self> {
        let (mut low, mut high) = bounds(level.positions().iter().copied(), 1.5);
        if (high - low).max_element() > MAX_EXTENT {
            let people = frames.iter().flat_map(|frame| {
                frame
                    .guards
                    .iter()
                    .map(|guard| guard.position)
                    .chain(frame.intruder)
            });
            let visited = bounds(people, 20.0);
            (low, high) = (low.max(visited.0), high.min(visited.1));
        }
        let scale = (SIZE / (high - low).max_element()).min(MAX_CELL_PIXELS);
        // Whole pixels keep the cells the same size.
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let size = ((high - low) * scale).ceil().as_uvec2();
        let pixmap = Pixmap::new(size.x, size.y).context("the picture has no size")?;
        Ok(Self {
            map,
            level,
            pixmap,
            view: Transform::from_scale(scale, scale).pre_translate(-low.x, -low.y),
        })
    }

    pub fn size(&self) -> (u16, u16) {
        (self.pixmap.width() as u16, self.pixmap.height() as u16)
    }

    /// The picture as RGBA, with a bar along the bottom that reaches `progress` of the way across.
    pub fn draw(&mut self, frame: &Frame, progress: f32) -> &[u8] {
        self.pixmap
            .fill(Color::from_rgba8(WALL[0], WALL[1], WALL[2], 255));
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let shades: Vec<[u8; 4]> = (0..=FOG_SHADES).map(fog).collect();
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for (position, &shade) in self
            .level
            .positions()
            .iter()
            .zip(frame.fog.iter().chain(std::iter::repeat(&0)))
        {
            let span = |centre: f32, shift: f32, limit: usize| {
                [-0.5, 0.5]
                    .map(|side| (((centre + side) * self.view.sx + shift) as usize).min(limit))
            };
            let ([left, right], [top, bottom]) = (
                span(position.x, self.view.tx, width),
                span(position.z, self.view.ty, height),
            );
            (top..bottom).for_each(|row| {
                pixels[row * width + left..row * width + right].fill(shades[usize::from(shade)])
            });
        }

        for guard in &frame.guards {
            self.fill(
                self.cone(guard),
                MOODS[guard.awareness as usize],
                CONE_OPACITY,
            );
        }
        // People stay big enough to see on a large map.
        let body = (5.0 / self.view.sx).max(0.55);
        for sound in &frame.sounds {
            self.stroke(line([sound.from.xz(), sound.to.xz()]), SOUND, 0.18 * body);
        }
        frame
            .intruder
            .into_iter()
            .for_each(|position| self.person(position.xz(), body, TARGET));
        frame
            .guards
            .iter()
            .for_each(|guard| self.guard(guard, body));
        if let Some(bar) = Rect::from_xywh(
            0.0,
            height as f32 - 3.0,
            (width as f32 * progress).round(),
            3.0,
        ) {
            self.pixmap
                .fill_rect(bar, &paint(FOG[2], 255), Transform::identity(), None);
        }
        self.pixmap.data()
    }

    /// The outline of all its zones together.
    fn cone(&self, guard: &Figure) -> Option<Path> {
        const RAYS: u32 = 240;
        const STRIDE: f32 = 0.05;
        let (def, apex) = (GuardDef::default(), guard.position.xz());
        line((0..RAYS).map(|ray| {
            let yaw = std::f32::consts::TAU * (ray as f32 / RAYS as f32 - 0.5);
            let zones = def
                .zones()
                .iter()
                .filter(|zone| (yaw - zone.yaw).abs() <= zone.width / 2.0);
            let range = zones.map(|zone| zone.range).fold(0.0, f32::max);
            let along = Vec2::from_angle(yaw).rotate(guard.facing);
            let points =
                (0..=(range / STRIDE) as u32).map(|stride| apex + along * stride as f32 * STRIDE);
            points
                .take_while(|point| self.map.is_floor(point.x, point.y))
                .last()
                .unwrap_or(apex)
        }))
    }

    /// Its route and body, with its meter as a ring and a ? or a ! above.
    fn guard(&mut self, guard: &Figure, body: f32) {
        let (centre, colour) = (guard.position.xz(), MOODS[guard.awareness as usize]);
        self.stroke(
            line(
                [centre]
                    .into_iter()
                    .chain(guard.route.iter().map(|corner| corner.xz())),
            ),
            colour,
            0.25 * body,
        );
        self.stroke(
            guard
                .route
                .last()
                .and_then(|goal| circle(goal.xz(), 0.5 * body)),
            colour,
            0.25 * body,
        );
        self.person(centre, body, colour);
        self.stroke(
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
            [&mark, &dot, &meter]
                .into_iter()
                .for_each(|path| self.stroke(path.clone(), ink, width * body));
        }
    }

    fn person(&mut self, centre: Vec2, radius: f32, colour: Rgb) {
        self.fill(circle(centre, 1.25 * radius), WALL, 255);
        self.fill(circle(centre, radius), colour, 255);
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb, opacity: u8) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                &path,
                &paint(colour, opacity),
                FillRule::Winding,
                self.view,
                None,
            );
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Rgb, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.pixmap
                .stroke_path(&path, &paint(colour, 255), &stroke, self.view, None);
        }
    }
}

/// Every colour that a picture is made of, and enough of their blends to smooth its edges.
pub fn palette() -> Vec<Rgb> {
    let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
    let ground: Vec<Rgb> = (0..=FOG_SHADES).map(fog).map(rgb).chain([WALL]).collect();
    let mut colours = ground.clone();
    for mood in MOODS {
        let lit = |&under: &Rgb| mix(under, mood, f32::from(CONE_OPACITY) / 255.0);
        colours.extend(ground.iter().map(lit));
        colours.extend(ground.iter().step_by(3).map(|under| lit(&lit(under))));
    }
    for ink in MOODS.into_iter().chain([TARGET, SOUND]) {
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

fn fog(shade: u8) -> [u8; 4] {
    let along = f32::from(shade) / f32::from(FOG_SHADES) * (FOG.len() - 1) as f32;
    let stop = (along as usize).min(FOG.len() - 2);
    let [red, green, blue] = mix(FOG[stop], FOG[stop + 1], along - stop as f32);
    [red, green, blue, 255]
}

fn bounds(points: impl Iterator<Item = Vec3>, margin: f32) -> (Vec2, Vec2) {
    let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| {
        (low.min(point.xz()), high.max(point.xz()))
    });
    ((low - margin).floor(), (high + margin).ceil())
}

fn paint([red, green, blue]: Rgb, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn circle(centre: Vec2, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

fn line(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    let start = points.next()?;
    path.move_to(start.x, start.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}
