//! Draws a site and its people's tracks as a PNG, with +X to the right and +Z down. Storeys are side
//! by side, the ground floor first.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::DoorState;

use crate::game::{Act, Game};
use crate::plan::{Cell, STOREY};
use crate::site::{Material, Site, lift, storey};

type Colour = [u8; 3];

pub const GUARD_COLOURS: [(&str, Colour); 9] = [
    ("red", [220, 30, 30]),
    ("blue", [30, 70, 230]),
    ("orange", [245, 140, 0]),
    ("purple", [140, 40, 190]),
    ("teal", [0, 150, 160]),
    ("pink", [250, 100, 190]),
    ("olive", [140, 140, 0]),
    ("navy", [10, 20, 100]),
    ("maroon", [110, 10, 40]),
];
const PLAYER: Colour = [0, 170, 40];
const BLACK: Colour = [0, 0, 0];
const BROWN: Colour = [150, 95, 40];
const YELLOW: Colour = [235, 200, 0];

const PIXELS_PER_METRE: f32 = 28.0;

pub struct Picture {
    pixels: Vec<Colour>,
    /// The world's X and Z at the top left of each storey's panel.
    corner: Vec2,
    panel_width: usize,
    width: usize,
}

impl Picture {
    pub fn new(site: &Site) -> Self {
        let size = site.plan.size();
        let corners = [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size];
        let corners = corners.map(|corner| site.place(corner, 0).xz());
        let corner = corners.into_iter().fold(Vec2::MAX, Vec2::min);
        let panel = (corners.into_iter().fold(Vec2::MIN, Vec2::max) - corner) * PIXELS_PER_METRE;
        let panel_width = panel.x as usize;
        let width = panel_width * site.plan.storeys.len();
        let ground = |index: usize| {
            let (storey, column) = (index % width / panel_width, index % panel_width);
            let point =
                corner + Vec2::new(column as f32, (index / width) as f32) / PIXELS_PER_METRE;
            let place = lift(point, STOREY * storey as f32);
            let is_dark =
                || (site.shadows.iter()).any(|it| site.distance_outside(&it.0, place) < 0.0);
            match site.plan.storeys[storey].at(site.on_plan(place)) {
                Cell::Wall => [70; 3],
                Cell::Hole => [200, 225, 250],
                Cell::Floor if is_dark() => [195; 3],
                Cell::Floor => [250; 3],
            }
        };
        Self {
            pixels: (0..width * panel.y as usize).map(ground).collect(),
            corner,
            panel_width,
            width,
        }
    }

    /// Adds a frame to the tracks: boldly if it is traced, and otherwise faintly.
    pub fn track(&mut self, game: &Game, is_traced: bool) {
        let guards = (game.guards.iter().zip(GUARD_COLOURS))
            .map(|(guard, colour)| (guard.position, colour.1));
        for (place, colour) in guards.chain([(game.player.position, PLAYER)]) {
            if is_traced {
                self.disc(place, 0.06, colour);
            } else {
                self.disc(place, 0.03, colour.map(|part| 170 + part / 3));
            }
        }
        for act in game.acts.iter().filter(|_| is_traced) {
            if let Act::Noise { place, .. } = *act {
                self.disc(place, 0.2, YELLOW);
            }
        }
    }

    /// Adds the fixtures and the people as they now are, and rings the place of the failure.
    pub fn finish(mut self, game: &Game, failure: Option<Vec3>) -> Vec<u8> {
        let site = &game.site;
        for &node in game.world.level().positions() {
            self.disc(node, 0.04, [140; 3]);
        }
        for barrier in &site.barriers {
            let (radius, colour) = match barrier.material {
                Material::Wall | Material::Ledge => continue,
                Material::Window => (0.1, [60, 210, 255]),
                Material::Door(door) => match site.doors[door].state {
                    DoorState::Open => (0.03, BROWN),
                    DoorState::Closed => (0.1, BROWN),
                    _ => (0.1, [255, 0, 255]),
                },
            };
            let height = STOREY * barrier.storey as f32;
            self.line(
                lift(barrier.from, height),
                lift(barrier.to, height),
                radius,
                colour,
            );
        }
        for jump in &site.jumps {
            self.line(jump.top, jump.foot.with_y(jump.top.y), 0.04, BLACK);
        }
        site.lockers
            .iter()
            .for_each(|&locker| self.disc(locker, 0.2, BROWN));
        self.disc(game.player.position, 0.3, PLAYER);
        for (guard, (_, colour)) in game.guards.iter().zip(GUARD_COLOURS) {
            self.disc(guard.position, guard.def.radius.max(0.15), colour);
            self.line(
                guard.position,
                guard.position + lift(guard.facing * 0.6, 0.0),
                0.04,
                BLACK,
            );
        }
        for (place, step) in failure
            .iter()
            .flat_map(|&place| (0..180).map(move |step| (place, step)))
        {
            self.disc(
                place + lift(Vec2::from_angle(step as f32 * 0.035), 0.0),
                0.04,
                BLACK,
            );
        }
        self.png()
    }

    fn disc(&mut self, place: Vec3, radius: f32, colour: Colour) {
        let centre = (place.xz() - self.corner) * PIXELS_PER_METRE;
        let (radius, left) = (radius * PIXELS_PER_METRE, storey(place) * self.panel_width);
        for row in (centre.y - radius) as usize..=(centre.y + radius) as usize {
            for column in (centre.x - radius) as usize..=(centre.x + radius) as usize {
                if column < self.panel_width
                    && centre.distance(Vec2::new(column as f32, row as f32) + 0.5) <= radius
                    && let Some(pixel) = self.pixels.get_mut(row * self.width + left + column)
                {
                    *pixel = colour;
                }
            }
        }
    }

    fn line(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Colour) {
        let steps = (from.distance(to) * PIXELS_PER_METRE).ceil();
        (0..=steps as u32)
            .for_each(|step| self.disc(from.lerp(to, step as f32 / steps), radius, colour));
    }

    /// The pixels as a PNG. Each row is an uncompressed block, so that no library is needed.
    fn png(&self) -> Vec<u8> {
        let height = self.pixels.len() / self.width;
        let (mut zlib, mut adler) = (vec![0x78, 0x01], (1, 0));
        for (index, row) in self.pixels.chunks(self.width).enumerate() {
            let bytes = [&[0], row.as_flattened()].concat();
            let length = bytes.len() as u16;
            zlib.push(u8::from(index + 1 == height));
            zlib.extend([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened());
            for &byte in &bytes {
                adler.0 = (adler.0 + u32::from(byte)) % 65521;
                adler.1 = (adler.1 + adler.0) % 65521;
            }
            zlib.extend(bytes);
        }
        zlib.extend((adler.1 << 16 | adler.0).to_be_bytes());
        let size = [self.width, height].map(|length| (length as u32).to_be_bytes());
        let header = [size.as_flattened(), &[8, 2, 0, 0, 0]].concat();
        let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, data) in [(b"IHDR", header), (b"IDAT", zlib), (b"IEND", Vec::new())] {
            let chunk = [&name[..], &data].concat();
            png.extend((data.len() as u32).to_be_bytes());
            png.extend(&chunk);
            png.extend(crc32fast::hash(&chunk).to_be_bytes());
        }
        png
    }
}
