//! The searches that Hunch is measured against. All but `FloodGaze` look where they walk.

use anyhow::Result;
use fastrand::Rng;
use glam::Vec3;
use hunch::{Motion, Pathfinder, SquadDef, SquadId, TargetDef, TargetId, World, WorldDef};

use super::board::{Board, Field};
use super::target::RUN_SPEED;
use super::{Guard, Squad, TICK, gaze};

/// Guards who head for the best node keep their goals this many metres apart.
const GOAL_SPACING: f32 = 12.0;

pub fn send(
    board: &Board,
    pathfinder: &mut Pathfinder,
    guard: &mut Guard,
    goal: u32,
) -> Result<()> {
    let path = pathfinder.find(&board.level, guard.walker.node, goal)?;
    guard.walker.path = path
        .map(|path| path.nodes.into_iter().skip(1).collect())
        .unwrap_or_default();
    Ok(())
}

/// Directs guards who know where the target is: each looks at its `node`, and goes there.
pub fn close_in(
    board: &Board,
    pathfinder: &mut Pathfinder,
    guards: &mut [Guard],
    node: u32,
) -> Result<()> {
    guards.iter_mut().try_for_each(|guard| {
        guard.look_at = Some(board.position(node));
        send(board, pathfinder, guard, node)
    })
}

/// Goes to the last known position, then to random spots within 15 m of it. That radius grows by a
/// metre each second.
pub struct LastKnown {
    node: u32,
    field: Field,
    seconds: f32,
    random: Rng,
    pathfinder: Pathfinder,
}

impl LastKnown {
    pub fn new(board: &Board, node: u32, random: Rng) -> Self {
        let mut field = Field::new(board);
        field.spread(board, [node], 15.0 + super::CUT_OFF, |_| 1.0);
        Self {
            node,
            field,
            seconds: 0.0,
            random,
            pathfinder: Pathfinder::new(&board.level),
        }
    }
}

impl Squad for LastKnown {
    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()> {
        let near = self
            .field
            .reached
            .partition_point(|&node| self.field.distance(node) <= 15.0 + self.seconds);
        for guard in guards
            .iter_mut()
            .filter(|guard| guard.walker.path.is_empty())
        {
            let goal = if self.seconds == 0.0 {
                self.node
            } else {
                super::pick(&mut self.random, &self.field.reached[..near])
            };
            send(board, &mut self.pathfinder, guard, goal)?;
        }
        self.seconds += TICK;
        Ok(())
    }
}

/// Sends each guard to the best node that is away from the others' goals, until that node is seen.
struct HighestNode {
    goals: Vec<Option<u32>>,
    pathfinder: Pathfinder,
}

impl HighestNode {
    fn new(board: &Board) -> Self {
        Self {
            goals: Vec::new(),
            pathfinder: Pathfinder::new(&board.level),
        }
    }

    fn observe(&mut self, seen: &[u32]) {
        for goal in &mut self.goals {
            goal.take_if(|goal| seen.binary_search(goal).is_ok());
        }
    }

    fn direct(
        &mut self,
        board: &Board,
        guards: &mut [Guard],
        merit: impl Fn(&Guard, u32) -> f32,
    ) -> Result<()> {
        self.goals.resize(guards.len(), None);
        for (index, guard) in guards.iter_mut().enumerate() {
            if self.goals[index].is_some() && !guard.walker.path.is_empty() {
                continue;
            }
            self.goals[index] = None;
            let apart = |node| {
                self.goals
                    .iter()
                    .flatten()
                    .all(|&goal| board.straight(goal, node) > GOAL_SPACING)
            };
            // Nodes that are far enough from the mates' goals rank first. If there are none, the
            // guard joins its mates rather than stand still.
            let rank = |node: u32| {
                let merit = merit(guard, node);
                (merit > 0.0 && apart(node), merit.to_bits())
            };
            let goal = board
                .playable
                .iter()
                .copied()
                .max_by_key(|&node| rank(node))
                .unwrap_or(guard.walker.node);
            send(board, &mut self.pathfinder, guard, goal)?;
            self.goals[index] = Some(goal);
        }
        Ok(())
    }
}

/// Keeps a belief by the equal split at 16 hops a second, and heads for the likeliest node.
pub struct Likeliest {
    world: World,
    squad: SquadId,
    goals: HighestNode,
}

impl Likeliest {
    pub fn new(board: &Board, node: u32) -> Result<Self> {
        let def = WorldDef {
            motion: Motion::EqualSplit,
            hops_per_second: 16.0,
            ..WorldDef::default()
        };
        let mut world = World::new(board.level.clone(), &def)?;
        let (squad, target) = (
            world.add_squad(&SquadDef::default())?,
            world.add_target(&TargetDef::default())?,
        );
        world.report_sighting(squad, target, board.position(node), Vec3::ZERO)?;
        Ok(Self {
            world,
            squad,
            goals: HighestNode::new(board),
        })
    }
}

impl Squad for Likeliest {
    fn belief_at(&self, node: u32) -> Result<f32> {
        Ok(self.world.belief(self.squad, TargetId::NONE)?[node as usize])
    }

    fn wait(&mut self, _: &Board) -> Result<()> {
        Ok(self.world.step(TICK)?)
    }

    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()> {
        let belief = self.world.belief(self.squad, TargetId::NONE)?;
        self.goals
            .direct(board, guards, |_, node| belief[node as usize])
    }

    fn observe(&mut self, _: &Board, _: &[Guard], seen: &[u32]) -> Result<()> {
        self.goals.observe(seen);
        Ok(self.world.report_empty(self.squad, seen, 1.0)?)
    }
}

/// Keeps a count for each node. Each tick, every node whose count is not zero adds 1 to its four
/// neighbours, and the nodes in view are set to zero.
///
/// On a level that is not a grid, the counts cross every link at the target's speed.
pub struct Flood {
    counts: Vec<f32>,
    /// For each node, how many metres the target could have run since its count ceased to be zero.
    reaches: Vec<f32>,
    goals: HighestNode,
}

impl Flood {
    pub fn new(board: &Board, node: u32) -> Self {
        let mut counts = vec![0.0; board.level.node_count()];
        counts[node as usize] = 1.0;
        Self {
            reaches: vec![0.0; counts.len()],
            counts,
            goals: HighestNode::new(board),
        }
    }
}

impl Squad for Flood {
    fn belief_at(&self, node: u32) -> Result<f32> {
        Ok(self.counts[node as usize] / self.counts.iter().sum::<f32>())
    }

    fn wait(&mut self, board: &Board) -> Result<()> {
        for (reach, &count) in self.reaches.iter_mut().zip(&self.counts) {
            *reach = if count > 0.0 {
                *reach + RUN_SPEED * TICK
            } else {
                0.0
            };
        }
        let is_grid = board.level.is_grid();
        for &node in &board.playable {
            let reach = self.reaches[node as usize];
            for &(next, length) in board.links(node).iter().filter(|_| reach > 0.0) {
                // The crossing time is rounded to the nearest tick. Rounding up would delay the
                // flood by a whole tick on every link that is just over one tick's run.
                let crosses = if is_grid {
                    length < 1.2 * board.level.spacing()
                } else {
                    length <= reach + RUN_SPEED * TICK / 2.0
                };
                self.counts[next as usize] += f32::from(crosses);
            }
        }
        Ok(())
    }

    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()> {
        let merit = |guard: &Guard, node: u32| {
            self.counts[node as usize] / (10.0 + board.straight(guard.walker.node, node))
        };
        self.goals.direct(board, guards, merit)
    }

    fn observe(&mut self, _: &Board, _: &[Guard], seen: &[u32]) -> Result<()> {
        self.goals.observe(seen);
        let clear = |counts: &mut [f32]| seen.iter().for_each(|&node| counts[node as usize] = 0.0);
        clear(&mut self.counts);
        // The target outran the flood, so it could be anywhere out of view.
        if self.counts.iter().all(|&count| count == 0.0) {
            self.counts.fill(1.0);
            clear(&mut self.counts);
        }
        Ok(())
    }
}

/// The flood, with guards who look where its counts show the most.
pub struct FloodGaze(pub Flood);

impl Squad for FloodGaze {
    fn wait(&mut self, board: &Board) -> Result<()> {
        self.0.wait(board)
    }

    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()> {
        self.0.direct(board, guards)?;
        for guard in guards {
            guard.look_at = gaze::choose(board, guard, &self.0.counts);
        }
        Ok(())
    }

    fn observe(&mut self, board: &Board, guards: &[Guard], seen: &[u32]) -> Result<()> {
        self.0.observe(board, guards, seen)
    }
}
