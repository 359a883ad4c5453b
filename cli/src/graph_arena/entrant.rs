//! Hunch's entry on a graph, through its public API alone, as a game with hand-placed waypoints
//! would use it.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{
    FOREVER, GuardDef, GuardId, Level, LevelDef, Link, Motion, Node, SquadDef, SquadId, TargetId,
    World, WorldDef, Zone,
};

use super::graph::Graph;
use super::layout::{LINK_LENGTH, Layout};

/// Seconds.
const STEP: f32 = 1.0;

/// A level on which each node sees only itself.
pub fn level(graph: &Graph, layout: &Layout) -> Result<Level> {
    let nodes: Vec<Node> = (layout.places.iter())
        .map(|place| Node {
            position: Vec3::new(place.x, 0.0, place.y),
            area: LINK_LENGTH * LINK_LENGTH,
        })
        .collect();
    let links: Vec<Link> = graph
        .links()
        .map(|(from, to)| Link::two_way(from as u32, to as u32))
        .collect();
    let def = LevelDef {
        sight_range: 0.0,
        ..LevelDef::default()
    };
    Ok(Level::from_graph(&nodes, &links, &[], &def)?)
}

fn guard_def() -> GuardDef {
    let def = GuardDef {
        walk_speed: LINK_LENGTH / STEP,
        run_speed: LINK_LENGTH / STEP,
        search_time: FOREVER,
        // Searchers on a graph have no bodies, and any number may share a node.
        avoidance_time: 0.0,
        ..GuardDef::default()
    };
    def.with_zones(&[Zone {
        range: LINK_LENGTH / 3.0,
        width: TAU,
        height: PI,
        ..Zone::default()
    }])
}

pub struct Hunch {
    world: World,
    squad: SquadId,
    guards: Vec<GuardId>,
}

impl Hunch {
    pub fn new(level: &Arc<Level>, start: usize, guard_count: usize) -> Result<Self> {
        let def = WorldDef {
            motion: Motion::EqualSplit,
            hops_per_second: 1.0 / STEP,
            ..WorldDef::default()
        };
        let mut world = World::new(level.clone(), &def)?;
        let squad = world.add_squad(&SquadDef {
            cunning: 1.0,
            ..SquadDef::default()
        })?;
        let guards = (0..guard_count)
            .map(|_| world.add_guard(squad, level.positions()[start], Vec3::ZERO, &guard_def()))
            .collect::<Result<_, _>>()?;

        // The nth pinpoint noise takes 1/n of the belief, so all the nodes so far end up with equal
        // shares.
        for (&position, count) in level.positions().iter().zip(1_u16..) {
            world.report_heard(squad, position, 0.0, 1.0 / f32::from(count))?;
        }
        world.report_empty(squad, &[start as u32], 1.0)?;
        let others = (level.node_count() - 1) as f32;
        let belief = world.belief(squad, TargetId::NONE)?;
        ensure!(
            (belief.iter().enumerate())
                .all(|(node, chance)| (chance * others - f32::from(node != start)).abs() < 1e-3),
            "Hunch's first belief is not even, so it would not face the same hunt as its rivals"
        );
        Ok(Self {
            world,
            squad,
            guards,
        })
    }

    /// Lets a step pass, moves each guard a link along its route, and reports their nodes empty.
    pub fn step(&mut self, graph: &Graph, guards: &mut [usize]) -> Result<()> {
        self.world.step(STEP)?;
        for (node, &id) in guards.iter_mut().zip(&self.guards) {
            let (level, from) = (self.world.level(), *node);
            if self.world.order(id)?.speed > 0.0 {
                for &corner in self.world.route(id)? {
                    *node = graph.step_towards(from, level.nearest_node(corner)? as usize);
                    if *node != from {
                        break;
                    }
                }
            }
            let [before, after] = [from, *node].map(|node| level.positions()[node]);
            self.world.set_guard_pose(id, after, after - before)?;
        }
        let seen: Vec<u32> = guards.iter().map(|&node| node as u32).collect();
        Ok(self.world.report_empty(self.squad, &seen, 1.0)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_belief_keeps_to_the_true_one() {
        let ring = (0..12).map(|node| vec![(node + 1) % 12, (node + 11) % 12]);
        let graph = Graph::new(ring.collect()).unwrap();
        let level = Arc::new(level(&graph, &Layout::new(&graph, 0)).unwrap());
        let mut hunch = Hunch::new(&level, 3, 2).unwrap();
        crate::graph_arena::hunt(&graph, 3, 2, |truth, guards| {
            let free: f64 = truth.iter().sum();
            let belief = hunch.world.belief(hunch.squad, TargetId::NONE)?;
            for (&own, truth) in belief.iter().zip(truth) {
                assert!((f64::from(own) - truth / free).abs() < 1e-3, "{belief:?}");
            }
            hunch.step(&graph, guards)
        })
        .unwrap();
    }
}
