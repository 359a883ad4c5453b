//! A recording that has been played through, so that the page can show any moment of it.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3};
use hunch::{Landmark, Line, LineKind, MarkerKind, Replay};
use hunch_tools::replay::{Figure, Frame, Sampling, Viewing, belief_of_shade};
use serde_json::{Value, json};

use crate::site::Site;
use crate::view::{self, Data, Prop, PropKind, View};

/// Frames take time in proportion to their guards, and memory in proportion to their nodes. These are the most of
/// each in all the frames together.
const MAX_FIGURES: usize = 6000;
const MAX_NODES: usize = 100_000_000;

pub struct Review {
    pub site: Site,
    viewing: Viewing,
}

impl Review {
    pub fn new(recording: &[u8]) -> Result<Self> {
        let replay = Replay::new(recording)?;
        let (guards, nodes) = (
            replay.world().inspect().guards().count(),
            replay.world().level().node_count(),
        );
        drop(replay);
        let sampling = Sampling {
            interval: 0.05,
            max_frames: (MAX_FIGURES / guards.max(4)).min(MAX_NODES / nodes).max(60),
        };
        let viewing = Viewing::new(recording, 0.0..=f64::INFINITY, sampling)?;
        let people = viewing.frames.iter().flat_map(Frame::people);
        Ok(Self {
            site: Site::new(Arc::clone(&viewing.level), people),
            viewing,
        })
    }

    pub fn story(&self) -> Value {
        let Viewing { story, frames, .. } = &self.viewing;
        let entries = story.entries().iter().enumerate().map(|(index, entry)| {
            let frame = frames.partition_point(|frame| frame.told <= index).min(frames.len() - 1);
            json!({ "seconds": entry.seconds, "frame": frame, "guard": entry.guard, "text": entry.text() })
        });
        json!({
            "verdict": self.viewing.verdict(),
            "guards": story.guard_count(),
            "frames": frames.len(),
            "interval": self.viewing.sampling.interval,
            "entries": Vec::from_iter(entries),
        })
    }

    pub fn view(
        &self,
        at: f64,
        storey: Option<usize>,
        guard: Option<usize>,
        data: &mut Data,
    ) -> View {
        let (site, frames) = (&self.site, &self.viewing.frames);
        let last = frames.len() - 1;
        let index = (at as usize).min(last);
        let (frame, next) = (&frames[index], &frames[last.min(index + 1)]);
        // People glide from one frame to the next, unless the game has put them somewhere else.
        let between = |from: Vec3, to: Option<Vec3>| {
            from.lerp(
                to.filter(|to| to.distance(from) < 5.0).unwrap_or(from),
                at.fract() as f32,
            )
        };
        let followed = frame
            .guards
            .iter()
            .find(|figure| Some(figure.number) == guard);
        let followed = followed
            .map(|figure| figure.position)
            .or(frame.targets.first().copied());
        let storey = storey.unwrap_or(
            followed
                .or(frame.people().next())
                .map_or(0, |it| site.storeys.of(it)),
        );

        let guards = frame.guards.iter().map(|figure| {
            let later = next
                .guards
                .iter()
                .find(|other| other.number == figure.number);
            self.guard(
                figure,
                between(figure.position, later.map(|it| it.position)),
                storey,
                data,
            )
        });
        let guards = guards.collect();
        let players = frame
            .targets
            .iter()
            .enumerate()
            .map(|(index, &position)| view::Player {
                at: site.place(between(position, next.targets.get(index).copied())),
                ..view::Player::default()
            });
        let lines = [0, 1, 2].map(|style| {
            let lines = frame.lines.iter().filter(|line| {
                let own = if line.kind == LineKind::Sound {
                    2
                } else {
                    u8::from(line.value > 0.0)
                };
                // Fixtures are drawn at the height of their middles, and sounds at that of ears.
                own == style
                    && !is_replaced(line, frame)
                    && site.storeys.of(line.from.min(line.to) - Vec3::Y * 0.3) == storey
            });
            data.points(lines.flat_map(|line| [line.from, line.to]))
        });
        View {
            seconds: frame.seconds,
            storey,
            players: players.collect(),
            guards,
            props: self.props(frame),
            rooms: self.rooms(),
            belief: data.numbers(frame.fog.iter().map(|&shade| belief_of_shade(shade))),
            lines,
            // Calls after the last frame are told with it.
            told: if index == last {
                self.viewing.story.entries().len()
            } else {
                frame.told
            },
            ..View::default()
        }
    }

    fn props(&self, frame: &Frame) -> Vec<Prop> {
        let props = frame.landmarks.iter().filter_map(|&(landmark, at)| {
            let kind = match landmark {
                Landmark::HidingSpot => PropKind::Locker,
                Landmark::Lamp => PropKind::Lamp { is_lit: true },
                Landmark::Marker(MarkerKind::Prize) => PropKind::Prize,
                Landmark::Marker(MarkerKind::Exit) => PropKind::Exit { is_open: true },
                _ => return None,
            };
            // A lamp may hang just under the next floor.
            let below = if landmark == Landmark::Lamp {
                Vec3::Y
            } else {
                Vec3::ZERO
            };
            Some(Prop {
                at: self.site.place(at - below),
                kind,
            })
        });
        props.collect()
    }

    fn rooms(&self) -> Vec<view::Room> {
        let Viewing {
            level, room_names, ..
        } = &self.viewing;
        let rooms = level
            .rooms()
            .iter()
            .zip(room_names)
            .filter(|room| !room.1.is_empty());
        Vec::from_iter(rooms.map(|(room, name)| view::Room {
            at: self.site.place(room.position),
            name: name.clone(),
            chance: None,
        }))
    }

    fn guard(
        &self,
        figure: &Figure,
        position: Vec3,
        storey: usize,
        data: &mut Data,
    ) -> view::Guard {
        let at = self.site.place(position);
        let rim = |ray: &Vec2| position + Vec3::new(ray.x, 0.0, ray.y);
        let wedges = figure.view.iter().zip(figure.view.iter().cycle().skip(1));
        let cone = data.points(
            wedges
                .filter(|_| at.storey == storey)
                .flat_map(|(a, b)| [position, rim(a), rim(b)]),
        );
        view::Guard {
            number: figure.number,
            at,
            heading: figure.facing.to_angle(),
            facing: figure.facing.to_angle(),
            awareness: figure.awareness,
            meter: figure.meter,
            says: None,
            cone,
            dark_cone: cone,
            route: data.points([position].into_iter().chain(figure.route.iter().copied())),
        }
    }
}

/// Whether a line is the point or the triangle of a marker that the page shows as an icon or a name instead.
fn is_replaced(line: &Line, frame: &Frame) -> bool {
    frame.landmarks.iter().any(|&(landmark, at)| {
        let is_shown = matches!(landmark, Landmark::Marker(kind) if kind != MarkerKind::Alarm);
        is_shown
            && [line.from, line.to]
                .iter()
                .all(|end| end.y == at.y && end.distance(at) < 0.61)
    })
}
