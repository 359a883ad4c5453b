//! A waypoint graph, as a resource.

use godot::classes::{AStar2D, AStar3D};
use godot::global::Error;
use godot::prelude::*;
use hunch::{Access, Builder, LevelDef, Link, Node as Waypoint, Vec3, Wall};

use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::files;
use crate::import::astar;
use crate::level::HunchLevel;
use crate::profiles::{HunchLevelProfile, level_def};
use crate::space::{PIXELS_PER_METRE, STOREY, convert};

/// Waypoints, the links between them, and any walls.
///
/// Edit one with a [HunchWaypoints3D] or a [HunchWaypoints2D], or from code. Positions are in
/// metres, with Y up; 2D lies along X and Z. Each waypoint has an id from 1 up. In the baked level,
/// waypoints are numbered from 0 in the order of their ids.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HunchGraph {
    /// The whole graph as text, which is the same in every engine. Text that is not a graph is
    /// refused.
    #[var(get, set, usage_flags = [STORAGE])]
    json: PhantomVar<GString>,
    pub builder: Builder,
    base: Base<Resource>,
}

impl HunchGraph {
    fn of(builder: Builder) -> Gd<Self> {
        let mut graph = Self::new_gd();
        graph.bind_mut().builder = builder;
        graph
    }

    /// Makes a change, and if it worked emits `changed`, once handlers are free to read the graph.
    fn edit<T>(mut this: Gd<Self>, change: impl FnOnce(&mut Builder) -> Outcome<T>) -> Outcome<T> {
        let result = change(&mut this.bind_mut().builder)?;
        this.emit_changed();
        Ok(result)
    }
}

pub fn waypoint(graph: &Builder, id: u32) -> Outcome<Waypoint> {
    graph.waypoint(id).ok_or_else(|| {
        Failure::new(
            Error::ERR_DOES_NOT_EXIST,
            format_args!("waypoint: none has the id {id}"),
        )
    })
}

pub fn move_waypoint(graph: &mut Builder, id: u32, position: Vec3) -> Outcome {
    Ok(graph.set(
        id,
        &Waypoint {
            position,
            ..waypoint(graph, id)?
        },
    )?)
}

fn parse(json: &[u8]) -> Outcome<Builder> {
    let text = str::from_utf8(json)
        .map_err(|_| Failure::new(Error::ERR_FILE_CORRUPT, "is not UTF-8 text"))?;
    Ok(Builder::from_json(text)?)
}

#[godot_api]
impl HunchGraph {
    /// A copy of the points and connections of an [AStar3D], less those that are disabled.
    /// Waypoints are in the order of the points' ids.
    #[func]
    fn from_astar_3d(astar: Gd<AStar3D>) -> Option<Gd<Self>> {
        astar::read_3d(astar, convert).logged().map(Self::of)
    }

    /// A copy of the points and connections of an [AStar2D], less those that are disabled. Its
    /// points are in pixels.
    #[func]
    fn from_astar_2d(
        astar: Gd<AStar2D>,
        #[opt(default = PIXELS_PER_METRE)] pixels_per_metre: f32,
    ) -> Option<Gd<Self>> {
        astar::read_2d(astar, |point| convert(point / pixels_per_metre))
            .logged()
            .map(Self::of)
    }

    #[func]
    pub fn get_json(&self) -> GString {
        GString::from(&self.builder.to_json())
    }

    #[func]
    fn set_json(&mut self, json: GString) {
        if let Some(builder) = Builder::from_json(&json.to_string()).logged() {
            self.builder = builder;
            self.base_mut().emit_changed();
        }
    }

    /// Adds a waypoint and gives its id, or 0 on an error. `area` is the floor that it stands for,
    /// in square metres, or 0 to estimate that from its links.
    #[func(gd_self)]
    fn add_waypoint(this: Gd<Self>, position: Vector3, #[opt(default = 0.0)] area: f32) -> u32 {
        let waypoint = Waypoint {
            position: convert(position),
            area,
        };
        Self::edit(this, |builder| Ok(builder.add(&waypoint)?))
            .logged()
            .unwrap_or(0)
    }

    /// Moves a waypoint. It keeps its links.
    #[func(gd_self)]
    fn move_waypoint(this: Gd<Self>, waypoint: u32, position: Vector3) -> Error {
        Self::edit(this, |builder| {
            move_waypoint(builder, waypoint, convert(position))
        })
        .status()
    }

    /// Removes a waypoint and its links.
    #[func(gd_self)]
    fn remove_waypoint(this: Gd<Self>, waypoint: u32) -> Error {
        Self::edit(this, |builder| Ok(builder.remove(waypoint)?)).status()
    }

    /// Links two waypoints, in place of any link between them. `access` is one of `Hunch.ACCESS_*`.
    #[func(gd_self)]
    fn link(
        this: Gd<Self>,
        from: u32,
        to: u32,
        #[opt(default = false)] one_way: bool,
        #[opt(default = 0)] access: i32,
    ) -> Error {
        Self::edit(this, |builder| {
            let access = Access::choose("access", access)?;
            Ok(builder.link(&Link {
                from,
                to,
                one_way: one_way.into(),
                access,
            })?)
        })
        .status()
    }

    /// Removes any link between two waypoints.
    #[func(gd_self)]
    fn unlink(this: Gd<Self>, from: u32, to: u32) -> Error {
        Self::edit(this, |builder| Ok(builder.unlink(from, to)?)).status()
    }

    /// Adds an upright wall with its foot along a line. A graph with no walls sees only along its
    /// links.
    #[func(gd_self)]
    fn add_wall(
        this: Gd<Self>,
        from: Vector3,
        to: Vector3,
        #[opt(default = STOREY)] height: f32,
    ) -> Error {
        let wall = Wall {
            from: convert(from),
            to: convert(to),
            height,
        };
        Self::edit(this, |builder| Ok(builder.add_wall(&wall)?)).status()
    }

    /// The ids of its waypoints, in rising order.
    #[func]
    fn get_waypoints(&self) -> PackedInt32Array {
        self.builder.waypoints().map(|(id, _)| id as i32).collect()
    }

    /// Where a waypoint is.
    #[func]
    fn get_waypoint_position(&self, waypoint: u32) -> Vector3 {
        convert(
            self::waypoint(&self.builder, waypoint)
                .logged()
                .unwrap_or_default()
                .position,
        )
    }

    /// Its links, each as the ids that it leads from and to.
    #[func]
    fn get_links(&self) -> Array<Vector2i> {
        self.builder
            .links()
            .map(|link| Vector2i::new(link.from as i32, link.to as i32))
            .collect()
    }

    /// Writes [member json] to a file.
    #[func]
    pub fn save_json(&self, path: GString) -> Error {
        files::write(&path, self.builder.to_json().as_bytes()).status()
    }

    /// Replaces the graph with the one in a file. If that fails, the graph stays as it was.
    #[func(gd_self)]
    pub fn load_json(this: Gd<Self>, path: GString) -> Error {
        Self::edit(this, |builder| {
            let bytes = files::read(&path)?;
            *builder = parse(bytes.as_slice()).map_err(|failure| failure.about(&path))?;
            Ok(())
        })
        .status()
    }

    /// Bakes it, working out each node's view as far as `sight_range` metres. Null if it is
    /// refused.
    #[func]
    fn bake(
        &self,
        #[opt(default = LevelDef::default().sight_range)] sight_range: f32,
    ) -> Option<Gd<HunchLevel>> {
        let def = LevelDef {
            sight_range,
            ..LevelDef::default()
        };
        self.builder.build(&def).logged().map(HunchLevel::of)
    }

    /// [method bake] with a profile, which holds every setting of the bake. A null profile gives the
    /// defaults.
    #[func]
    fn bake_with(&self, profile: Option<Gd<HunchLevelProfile>>) -> Option<Gd<HunchLevel>> {
        let def = level_def(profile.as_ref()).logged()?;
        self.builder.build(&def).logged().map(HunchLevel::of)
    }
}
