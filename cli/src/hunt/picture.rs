//! Draws one moment of a hunt from above: the belief as fog, view cones, routes, awareness, sounds
//! and the intruder.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Awareness, GuardDef, Level, Line};
use tiny_skia::Path;

use crate::arena::board::Board;
use crate::sheet::{BACKGROUND as WALL, Rgb, Sheet, circle, line};

const FLOOR: Rgb = [52, 57, 72];
const FOG: [Rgb; 4] = [FLOOR, [44, 84, 150], [70, 160, 235], [225, 245, 255]];
/// For guards who are unaware, suspicious and alert.
const MOODS: [Rgb; 3] = [[225, 230, 240], [255, 215, 70], [255, 80, 70]];
const CONE_OPACITY: u8 = 56;
const TARGET: Rgb = [90, 240, 130];
const SOUND: Rgb = [215, 150, 255];

const FOG_SHADES: u8 = 24;

/// The longer side of the picture, in pixels.
const SIZE: f32 = 880.0;

/// A level with more nodes than this is cropped to within so many metres of where the hunt went.
const MAX_NODES: usize = 5000;
const SURROUNDINGS: f32 = 20.0;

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
    level: &'a Level,
    nodes: Vec<u32>,
    sheet: Sheet,
}

impl<'a> Picture<'a> {
    pub fn new(board: &'a Board, frames: &[Frame]) -> Result<Self> {
        let mut nodes = board.playable.clone();
        if nodes.len() > MAX_NODES {
            let people = frames.iter().flat_map(|frame| {
                frame
                    .guards
                    .iter()
                    .map(|guard| guard.position)
                    .chain(frame.intruder)
            });
            let (low, high) = people.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| {
                (low.min(point.xz()), high.max(point.xz()))
            });
            nodes.retain(|&node| {
                board.position(node).xz().cmpge(low - SURROUNDINGS).all()
                    && board.position(node).xz().cmple(high + SURROUNDINGS).all()
            });
        }
        // Where a floor is a little over itself, the upper part is drawn last.
        nodes.sort_by(|&a, &b| board.position(a).y.total_cmp(&board.position(b).y));
        Ok(Self {
            sheet: Sheet::new(&board.level, &nodes, SIZE)?,
            level: &board.level,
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
                (2.0 * area.sqrt()).clamp(0.5 * spacing, 1.1 * spacing)
            };
            self.sheet.tile(
                position,
                side,
                shades[usize::from(frame.fog.get(node as usize).copied().unwrap_or(0))],
            );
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
        frame
            .sounds
            .iter()
            .for_each(|sound| self.sheet.leg(sound.from, sound.to, SOUND, 0.18 * body));
        frame
            .intruder
            .into_iter()
            .for_each(|position| self.person(self.sheet.place(position), body, TARGET));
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

    /// The outline of all its zones together, as far as the floor and the walls allow.
    fn cone(&self, guard: &Figure) -> Option<Path> {
        const RAYS: u32 = 240;
        const STRIDE: f32 = 0.05;
        let (def, apex) = (GuardDef::default(), self.sheet.place(guard.position));
        let eye = guard.position + Vec3::Y * def.eye_height;
        line((0..RAYS).map(|ray| {
            let yaw = std::f32::consts::TAU * (ray as f32 / RAYS as f32 - 0.5);
            let zones = def
                .zones()
                .iter()
                .filter(|zone| (yaw - zone.yaw).abs() <= zone.width / 2.0);
            let range = zones.map(|zone| zone.range).fold(0.0, f32::max);
            let along = Vec2::from_angle(yaw).rotate(guard.facing) * STRIDE;
            // A navmesh stops short of the walls, so a guard may stand a little off the drawn
            // floor.
            let strides: Vec<f32> = (0..=(range / STRIDE) as u32)
                .map(|stride| stride as f32)
                .take_while(|&stride| stride < 8.0 || self.sheet.is_drawn(apex + along * stride))
                .collect();
            let clear = strides.partition_point(|&stride| {
                self.level
                    .is_blocked(eye, eye + Vec3::new(along.x, 0.0, along.y) * stride)
                    == Ok(false)
            });
            apex + along * clear.saturating_sub(1) as f32
        }))
    }

    /// Its route and body, with its meter as a ring and a ? or a ! above.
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

fn fog(shade: u8) -> Rgb {
    let along = f32::from(shade) / f32::from(FOG_SHADES) * (FOG.len() - 1) as f32;
    let stop = (along as usize).min(FOG.len() - 2);
    mix(FOG[stop], FOG[stop + 1], along - stop as f32)
}
