//! The methods with which a script bakes a world's level.

use godot::classes::{AStar2D, AStar3D};
use godot::global::Error;
use godot::prelude::*;
use hunch::Builder;

use super::{HunchWorld2D, HunchWorld3D};
use crate::baking;
use crate::failure::{Failure, Outcome, Report};
use crate::graph::HunchGraph;
use crate::import::astar;
use crate::space::Space;

/// A graph in the world's metres, from what a script passed.
fn graph_of(source: &Variant, space: &Space) -> Outcome<Builder> {
    if let Ok(graph) = source.try_to::<Gd<HunchGraph>>() {
        Ok(graph.bind().builder.clone())
    } else if let Ok(points) = source.try_to::<Gd<AStar2D>>() {
        astar::read_2d(points, |point| space.inward(point))
    } else if let Ok(points) = source.try_to::<Gd<AStar3D>>() {
        astar::read_3d(points, |point| space.inward(point))
    } else {
        Err(Failure::invalid(
            "graph: is not a HunchGraph, an AStar2D or an AStar3D",
        ))
    }
}

macro_rules! bakes {
    ($Class:ident) => {
        #[godot_api(secondary)]
        impl $Class {
            /// Begins to bake the scene, for 8 ms of each frame. Guards keep any old level
            /// meanwhile.
            #[func]
            fn bake(&self) -> Error {
                self.with(|stage| {
                    stage.baker.begin();
                    Ok(())
                })
                .status()
            }

            /// [method bake] with a [HunchGraph], an [AStar2D] or an [AStar3D] as the floor. An A*
            /// graph's points are global.
            #[func]
            fn bake_from(&self, graph: Gd<RefCounted>) -> Error {
                self.with(|stage| {
                    let graph = graph_of(&graph.to_variant(), &stage.settings.space)?;
                    stage.baker.begin().graph = Some(graph);
                    Ok(())
                })
                .status()
            }

            /// Does the rest of a bake at once, as behind a loading screen.
            #[func(gd_self)]
            pub(super) fn finish_bake(this: Gd<Self>) -> Error {
                let stage = this.bind().stage.clone();
                stage.map_or(Error::OK, |stage| baking::work(&stage, None))
            }

            /// Whether the scene's floor, walls or bake settings have changed since [member level]
            /// was baked from it. This reads the whole scene, so do not call it in every frame.
            #[func(gd_self)]
            fn is_level_stale(this: Gd<Self>) -> bool {
                let stage = this.bind().stage.clone();
                stage.is_some_and(|stage| baking::review(&stage))
            }

            /// Whether a bake is under way.
            #[func]
            fn is_baking(&self) -> bool {
                self.stage
                    .as_ref()
                    .is_some_and(|stage| stage.borrow().baker.progress().is_some())
            }
        }
    };
}

bakes!(HunchWorld2D);
bakes!(HunchWorld3D);
