//! The game's side of its guards, and how a seed posts them.

use glam::{Vec2, Vec3};
use hunch::*;

use crate::dice::Dice;
use crate::plan::Room;
use crate::site::{Jump, Material, Site, lift};

/// Within this many metres, a guard is at its post or its stop. It leaves room for a mate who is
/// already there.
const ARRIVED: f32 = 1.2;

#[derive(Clone, Debug)]
pub enum Routine {
    Post(Vec3),
    Route(Vec<Vec3>),
    FreePatrol,
    Camera,
}

pub struct Guard {
    pub id: GuardId,
    pub squad: SquadId,
    pub def: GuardDef,
    pub routine: Routine,
    pub bounds: Option<Volume>,
    pub position: Vec3,
    pub facing: Vec2,
    pub order: Order,
    /// The jump that it is making, during which it ignores its orders.
    pub jump: Option<Jump>,
    /// What it walked through in its last move.
    pub crossed: Option<Material>,
    /// Whether it is aware of the player, who is in front of it with nothing in between.
    pub sees_player: bool,
    /// Whether it was stunned when the last step began.
    pub was_stunned: bool,
    /// Whether it has come to a stop of its route since it last had other business.
    has_rejoined: bool,
}

impl Guard {
    pub fn is_camera(&self) -> bool {
        matches!(self.routine, Routine::Camera)
    }

    pub fn is_civilian(&self) -> bool {
        self.def.role == Role::Civilian
    }

    pub fn is_stunned(&self) -> bool {
        self.order.activity == Activity::Stunned
    }

    /// Whether it stands on a floor, where others can bump into it.
    pub fn has_body(&self) -> bool {
        !self.is_camera() && self.jump.is_none()
    }

    pub fn is_calm(&self) -> bool {
        self.order.awareness == Awareness::Unaware
    }

    /// Whether it is openly going after someone or something.
    pub fn is_hunting(&self) -> bool {
        use Activity::*;
        matches!(self.order.activity, Investigate | Follow | Search | Chase)
    }

    pub fn note_progress(&mut self) {
        if let Routine::Route(stops) = &self.routine {
            let is_at = |stop: &Vec3| stop.distance_squared(self.position) < ARRIVED * ARRIVED;
            self.has_rejoined = self.is_calm()
                && self.order.activity == Activity::Patrol
                && (self.has_rejoined || stops.iter().any(is_at));
        }
    }

    pub fn is_at_post(&self) -> bool {
        matches!(self.routine, Routine::Post(post) if post.distance(self.position) < ARRIVED)
    }

    pub fn is_on_routine(&self) -> bool {
        match self.routine {
            Routine::Post(_) => self.is_at_post() && self.order.activity == Activity::Idle,
            Routine::Route(_) => self.has_rejoined,
            Routine::FreePatrol => self.order.activity == Activity::Patrol,
            Routine::Camera => true,
        }
    }
}

/// Has about two in three guards keep a range.
pub fn arm(world: &mut World, guards: &mut [Guard], dice: &mut Dice) -> Result<()> {
    for guard in guards {
        guard.def.keep_range = dice.pick(&[0.0, 5.0, 10.0]);
        world.set_guard_def(guard.id, &guard.def)?;
    }
    Ok(())
}

/// Adds one to eight guards in one squad or two, and sometimes a camera.
pub fn post(world: &mut World, site: &Site, preset: Preset, dice: &mut Dice) -> Result<Vec<Guard>> {
    let mut squads = vec![world.add_squad(&SquadDef::preset(preset))?];
    if dice.chance(0.3) {
        squads.push(world.add_squad(&SquadDef::preset(preset))?);
    }
    let rooms: Vec<Room> = (site.plan.rooms.iter().copied())
        .filter(|room| !room.is_vault)
        .collect();
    let walkers = dice.pick(&[1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8]);
    let mut taken = Vec::new();
    let mut guards = Vec::new();
    for index in 0..walkers + usize::from(dice.chance(0.2)) {
        let (room, position) = free_place(site, &rooms, &mut taken, dice);
        let (squad, facing) = (squads[index % squads.len()], dice.direction());
        let def = if index < walkers {
            GuardDef::preset(preset)
        } else {
            camera()
        };
        let id = world.add_guard(squad, position, lift(facing, 0.0), &def)?;
        let routine = match dice.below(5) {
            _ if index == walkers => {
                let sweep = [facing, facing.perp()].map(|facing| stop(position, facing, 2.0));
                world.set_guard_patrol(id, &sweep)?;
                Routine::Camera
            }
            0 | 1 => Routine::Post(position),
            2 | 3 => {
                let stops = route(site, &rooms, &mut taken, dice);
                world.set_guard_patrol(id, &stops)?;
                Routine::Route(stops.iter().map(|stop| stop.position).collect())
            }
            _ => {
                world.set_guard_patrol(id, &[])?;
                Routine::FreePatrol
            }
        };
        let is_bounded = matches!(routine, Routine::Post(_)) && dice.chance(0.2);
        let bounds = is_bounded.then(|| site.volume(room.rect, room.storey));
        if let Some(bounds) = &bounds {
            let area = world.add_area(bounds, AreaKind::Bounds)?;
            world.set_guard_bounds(id, area)?;
        }
        guards.push(Guard {
            id,
            squad,
            def,
            routine,
            bounds,
            position,
            facing,
            order: world.order(id)?,
            jump: None,
            crossed: None,
            sees_player: false,
            was_stunned: false,
            has_rejoined: false,
        });
    }
    Ok(guards)
}

fn camera() -> GuardDef {
    GuardDef {
        walk_speed: 0.0,
        run_speed: 0.0,
        radius: 0.0,
        reach: 0.0,
        eye_height: 2.4,
        turn_rate: CameraDef::default().turn_rate,
        ..GuardDef::default()
    }
}

fn stop(position: Vec3, facing: Vec2, wait: f32) -> Stop {
    Stop {
        position,
        facing: lift(facing, 0.0),
        wait,
    }
}

/// Two to four stops, each in a room of its own.
fn route(site: &Site, rooms: &[Room], taken: &mut Vec<Vec3>, dice: &mut Dice) -> Vec<Stop> {
    let mut rooms = rooms.to_vec();
    let mut next_stop = |dice: &mut Dice| {
        let (room, position) = free_place(site, &rooms, taken, dice);
        rooms.retain(|other| other.storey != room.storey || other.rect.min != room.rect.min);
        stop(position, dice.direction(), dice.pick(&[0.0, 1.0, 2.0, 4.0]))
    };
    (0..2 + dice.below(3)).map(|_| next_stop(dice)).collect()
}

/// A place that a designer might choose: clear of walls, doorways, lockers and other such places.
fn free_place(site: &Site, rooms: &[Room], taken: &mut Vec<Vec3>, dice: &mut Dice) -> (Room, Vec3) {
    // A crowded level has to make do with less space between the places. Small rooms may have no such
    // place at all, and then any room will do.
    let all = Vec::from_iter(
        site.plan
            .rooms
            .iter()
            .copied()
            .filter(|room| !room.is_vault),
    );
    let mut space = 2.0;
    loop {
        assert!(space > 1e-6, "the level has no free place");
        let room = dice.pick(if space > 0.01 { rooms } else { &all });
        let point = room.rect.grown(-0.5).random_point(dice);
        let place = site.place(point, room.storey);
        let jumps = site.jumps.iter().flat_map(|jump| [&jump.top, &jump.foot]);
        let is_apart = (taken.iter().chain(&site.lockers).chain(jumps))
            .all(|other| other.distance(place) > space);
        if site.has_room(place, 0.5) && !site.is_by_opening(point, room.storey) && is_apart {
            taken.push(place);
            return (room, place);
        }
        space *= 0.998;
    }
}
