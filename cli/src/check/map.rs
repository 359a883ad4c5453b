//! Draws a level from above as SVG, with a picture for each storey. Its units are metres.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{DoorState, Landmark, MarkerKind, World};
use hunch_check::Report;
use hunch_tools::Storeys;
use maud::{Markup, html};

/// A node is drawn no wider than this many spacings, or than `LONE_NODE` metres among sparse waypoints.
const WIDEST_NODE: f32 = 4.4;
const LONE_NODE: f32 = 1.2;

pub struct Map<'a> {
    world: &'a World,
    report: &'a Report,
    storeys: Storeys,
    /// The nodes that the player can get to.
    nodes: Vec<u32>,
    /// The corners of the box round them.
    low: Vec2,
    high: Vec2,
    /// Whether its nodes are too far apart to tile the floor.
    is_sparse: bool,
}

pub fn point(position: Vec3) -> String {
    format!("{:.1} {:.1}", position.x, position.z)
}

impl<'a> Map<'a> {
    pub fn new(world: &'a World, report: &'a Report) -> Self {
        let (level, reached) = (world.level(), (0..).zip(&report.nodes));
        let nodes = Vec::from_iter(reached.filter_map(|(node, it)| it.map(|_| node)));
        let places = (nodes.iter().map(|&node| level.positions()[node as usize]))
            .chain(report.mistakes.iter().map(|it| it.position))
            .map(|place| place.xz());
        let links = |&node: &u32| level.neighbours(node).map_or(0, Iterator::count);
        Self {
            world,
            report,
            storeys: Storeys::new(level, &nodes),
            low: places.clone().fold(Vec2::MAX, Vec2::min),
            high: places.fold(Vec2::MIN, Vec2::max),
            is_sparse: !level.is_grid() && nodes.iter().map(links).sum::<usize>() < 3 * nodes.len(),
            nodes,
        }
    }

    pub fn storey_of(&self, position: Vec3) -> usize {
        self.storeys.of(position)
    }

    /// The size of a symbol, which grows with the level so that it can still be made out.
    pub fn unit(&self) -> f32 {
        ((self.high - self.low).max_element() / 75.0).max(0.5)
    }

    pub fn position(&self, node: u32) -> Vec3 {
        self.world.level().positions()[node as usize]
    }

    /// The side of the square that stands for a node, in tenths of a metre.
    pub fn side(&self, node: u32) -> u32 {
        let level = self.world.level();
        let side = match self.is_sparse {
            true => LONE_NODE,
            false => (level.areas()[node as usize].sqrt())
                .clamp(level.spacing(), WIDEST_NODE * level.spacing()),
        };
        (10.0 * side).ceil() as u32
    }

    /// A picture for each storey, which holds what `draw` gives for that storey.
    pub fn pictures(&self, draw: impl Fn(usize) -> Markup) -> Markup {
        let margin = 2.0 * self.unit() + self.world.level().spacing().min(4.0);
        let (corner, size) = (self.low - margin, self.high - self.low + 2.0 * margin);
        let view = format!(
            "{:.1} {:.1} {:.1} {:.1}",
            corner.x, corner.y, size.x, size.y
        );
        let count = self.storeys.count();
        html! {
            div.storeys {
                @for storey in 0..count {
                    figure {
                        svg viewBox=(view) style={ "--unit:" (self.unit()) "px" } role="img" aria-label={ "Storey " (storey + 1) } {
                            (draw(storey))
                        }
                        @if count > 1 { figcaption { "Storey " (storey + 1) } }
                    }
                }
            }
        }
    }

    /// A storey's floor, with each node in the CSS class that `class_of` gives it.
    pub fn floor(&self, storey: usize, class_of: impl Fn(u32) -> &'static str) -> Markup {
        let (mut squares, mut links) = (BTreeMap::<_, String>::new(), String::new());
        for &node in (self.nodes.iter()).filter(|&&it| self.storey_of(self.position(it)) == storey)
        {
            let (from, side) = (point(self.position(node)), self.side(node));
            // The widest squares are drawn first, so that they hide no others.
            let path = squares
                .entry((std::cmp::Reverse(side), class_of(node)))
                .or_default();
            _ = write!(path, "M{from}h0");
            let neighbours = self.world.level().neighbours(node).into_iter().flatten();
            for (to, _) in neighbours.filter(|_| self.is_sparse) {
                _ = write!(links, "M{from}L{}", point(self.position(to)));
            }
        }
        html! {
            @if self.is_sparse { path.links d=(links) {} }
            @for ((side, class), path) in squares {
                path class={ "floor " (class) } stroke-width=(side.0 as f32 / 10.0) d=(path) {}
            }
        }
    }

    /// A letter in a disc, if `position` is on the storey.
    pub fn symbol(
        &self,
        storey: usize,
        position: Vec3,
        class: &str,
        letter: &str,
        title: &str,
    ) -> Markup {
        html! {
            @if self.storey_of(position) == storey {
                g class={ "symbol " (class) } transform={ "translate(" (point(position)) ") scale(" (self.unit()) ")" } {
                    title { (title) }
                    circle r="1" {}
                    text y=".48" { (letter) }
                }
            }
        }
    }

    /// The doors, lamps, hiding spots, prizes and exits of a storey, and the start.
    pub fn landmarks(&self, storey: usize) -> Markup {
        let symbol =
            |position, class, letter, title| self.symbol(storey, position, class, letter, title);
        // The middle of a door or a lamp is well above its floor.
        let on_floor = |centre: Vec3| {
            let node = self.world.level().nearest_node(centre - Vec3::Y);
            centre.with_y(node.map_or(centre.y, |node| self.position(node).y))
        };
        html! {
            @for (_, landmark, centre) in self.world.inspect().landmarks() {
                @match landmark {
                    Landmark::Door(state, corners) if self.storey_of(on_floor(centre)) == storey => {
                        path.door.locked[state == DoorState::Locked] d={ "M" (corners.map(point).join("L")) "z" } {
                            title { (format!("{state:?} door")) }
                        }
                    }
                    Landmark::Lamp => (symbol(on_floor(centre), "lamp", "☀", "Lamp")),
                    Landmark::HidingSpot => (symbol(centre, "locker", "H", "Hiding spot")),
                    Landmark::Marker(MarkerKind::Prize) => (symbol(centre, "prize", "P", "Prize")),
                    Landmark::Marker(MarkerKind::Exit) => (symbol(centre, "exit", "E", "Exit")),
                    _ => {}
                }
            }
            (symbol(self.report.start, "start", "S", "Start"))
        }
    }

    /// The stretches of a line that are on a storey.
    pub fn line(&self, storey: usize, points: impl Iterator<Item = Vec3> + Clone) -> String {
        let legs = points.clone().zip(points.skip(1));
        let own =
            legs.filter(|(from, to)| [from, to].iter().any(|it| self.storey_of(**it) == storey));
        own.map(|(from, to)| format!("M{}L{}", point(from), point(to)))
            .collect()
    }
}
