//! Describes a game for the page to draw.

use anyhow::Result;
use glam::Vec3;
use hunch::{Phase, TargetId};
use hunch_tools::replay::hunted_belief;
use serde::Serialize;
use serde_json::{Value, json};

use super::actions::{RIPPLE_TIME, Usable};
use super::guards::Body;
use super::{Game, Outcome};
use crate::site::Place;
use crate::view::{self, Data, Prop, PropKind, Span, View, angle};

/// What the page says in words.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    phase: Phase,
    phase_time_left: f32,
    objective: String,
    outcome: Option<Outcome>,
    was_spotted: bool,
    /// The light on the player, and that away from every lamp.
    light: f32,
    ambient_light: f32,
    light_revision: u32,
    /// What using the nearest thing would do, and where that is.
    prompt: Option<(&'static str, Place)>,
    said: Vec<Value>,
}

#[derive(Serialize)]
pub struct Glow {
    at: Place,
    range: f32,
    outline: Span,
}

impl Game {
    pub fn view(&self, storey: Option<usize>, data: &mut Data) -> Result<View> {
        let player = view::Player {
            at: self.site.place(self.player.position),
            facing: Some(angle(self.player.facing)),
            stance: self.player.stance,
            route: data.points(
                [self.player.position]
                    .into_iter()
                    .chain(self.player.route.iter().copied()),
            ),
        };
        let storey = storey.unwrap_or(player.at.storey);
        let guards = self
            .guards
            .iter()
            .zip(1..)
            .map(|(body, number)| self.guard(body, number, storey, data));
        let belief = hunted_belief(
            &self.world,
            self.ids.guards.iter().map(|&id| (self.ids.squad, id)),
        )?;
        Ok(View {
            seconds: self.seconds.into(),
            storey,
            players: vec![player],
            guards: guards.collect::<Result<_>>()?,
            props: self.props(),
            rooms: self.rooms(!belief.is_empty())?,
            belief: data.numbers(belief),
            status: Some(self.status()?),
            ..View::default()
        })
    }

    pub fn glows(&self, data: &mut Data) -> Vec<Glow> {
        let lit = self.fixtures.lamps.iter().filter(|lamp| lamp.is_lit);
        Vec::from_iter(lit.map(|lamp| Glow {
            at: self.site.place(lamp.shape.at),
            range: lamp.shape.range,
            outline: data.points(self.fixtures.glow(&self.site.level, lamp)),
        }))
    }

    fn guard(
        &self,
        body: &Body,
        number: usize,
        storey: usize,
        data: &mut Data,
    ) -> Result<view::Guard> {
        let (order, at) = (self.world.order(body.id)?, self.site.place(body.position));
        let mut cone = |light: f32| {
            let mut corners = Vec::new();
            // A guard can see a storey above or below its own, as from a gallery.
            if at.storey.abs_diff(storey) <= 1 {
                (self.world).sight_cone(body.id, self.ids.player, light, |corner| {
                    corners.push(corner.position)
                })?;
            }
            let shown = corners.chunks(3).filter(|it| {
                it.iter()
                    .any(|&corner| self.site.storeys.of(corner) == storey)
            });
            anyhow::Ok(data.points(shown.flatten().copied()))
        };
        let (lit, ambient) = (cone(1.0)?, self.defs.world.ambient_light);
        Ok(view::Guard {
            number,
            at,
            heading: angle(body.heading),
            facing: angle(body.facing),
            awareness: order.awareness,
            meter: order.meter,
            says: self.speech.of(body.id, self.seconds),
            cone: lit,
            dark_cone: if ambient < 1.0 { cone(ambient)? } else { lit },
            route: data.points(
                [body.position]
                    .into_iter()
                    .chain(self.world.route(body.id)?.iter().copied()),
            ),
        })
    }

    fn props(&self) -> Vec<Prop> {
        let (fixtures, mut props) = (&self.fixtures, Vec::new());
        let mut add = |at: Vec3, kind| {
            props.push(Prop {
                at: self.site.place(at),
                kind,
            })
        };
        let is_open = fixtures.prizes.is_empty();
        (self.scene.exits.iter()).for_each(|&at| add(at, PropKind::Exit { is_open }));
        (self.scene.lockers.iter()).for_each(|&at| add(at, PropKind::Locker));
        (fixtures.prizes.iter()).for_each(|prize| add(prize.1, PropKind::Prize));
        (fixtures.lamps.iter()).for_each(|lamp| {
            add(
                lamp.shape.at,
                PropKind::Lamp {
                    is_lit: lamp.is_lit,
                },
            )
        });
        for door in &fixtures.doors {
            let (angle, width, swing) =
                (door.shape.angle.to_radians(), door.shape.width, door.swing);
            add(
                door.shape.at,
                PropKind::Door {
                    angle,
                    width,
                    swing,
                },
            );
        }
        for ripple in &self.ripples {
            let (range, age) = (ripple.range, (self.seconds - ripple.made_at) / RIPPLE_TIME);
            add(ripple.at, PropKind::Noise { range, age });
        }
        if let Some(bottle) = &self.bottle {
            let height = 4.0 * bottle.progress * (1.0 - bottle.progress);
            add(
                bottle.from.lerp(bottle.to, bottle.progress),
                PropKind::Bottle { height },
            );
        }
        props
    }

    fn rooms(&self, is_hunted: bool) -> Result<Vec<view::Room>> {
        let mut chances = Vec::new();
        if is_hunted {
            chances.extend(
                self.world
                    .room_belief(self.ids.squad, TargetId::NONE)?
                    .into_iter()
                    .map(Some),
            );
        }
        let rooms = self.scene.rooms.iter().map(|room| {
            Ok(view::Room {
                at: self.site.place(room.at),
                name: room.name.clone(),
                // A room with two names is counted once.
                chance: (chances.get_mut(self.site.level.room_at(room.at)? as usize))
                    .and_then(Option::take),
            })
        });
        rooms.collect()
    }

    fn status(&self) -> Result<Status> {
        let (world, fixtures) = (&self.world, &self.fixtures);
        let prompt = self.usable().map(|(thing, at)| {
            let words = match thing {
                Usable::Door(index) if fixtures.doors[index].shape.open => "Shut",
                Usable::Door(_) => "Open",
                Usable::Lamp(index) if fixtures.lamps[index].is_lit => "Put out",
                Usable::Lamp(_) => "Light",
                Usable::Locker(_) if self.player.hid_from.is_some() => "Leave",
                Usable::Locker(_) => "Hide",
            };
            (words, self.site.place(at))
        });
        let said = self.speech.lines.iter().map(|line| {
            let number = self
                .ids
                .guards
                .iter()
                .position(|&id| id == line.guard)
                .map(|index| index + 1);
            json!({ "guard": number, "text": line.text, "seconds": line.said_at })
        });
        Ok(Status {
            phase: world.phase(self.ids.squad)?,
            phase_time_left: world.phase_time_left(self.ids.squad)?,
            objective: match fixtures.prizes.len() {
                0 if self.scene.exits.is_empty() => "Don't get caught".into(),
                0 => "Get to an exit".into(),
                1 => "Steal the gem".into(),
                count => format!("Steal {count} gems"),
            },
            outcome: self.outcome,
            was_spotted: self.was_spotted,
            light: world.light_at(self.player.position)?,
            ambient_light: self.defs.world.ambient_light,
            light_revision: fixtures.light_revision,
            prompt,
            said: said.collect(),
        })
    }
}
