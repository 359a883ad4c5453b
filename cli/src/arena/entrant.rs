//! Hunch's entry, through its public API alone: full cunning and never giving up, or a preset, and
//! no other tuning.

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{
    Awareness, FOREVER, GuardDef, GuardId, MarkerKind, Pathfinder, SquadDef, SquadId, TargetDef,
    TargetId, World, WorldDef,
};

use super::board::{Board, guard_def};
use super::{Guard, HEADING_NODES, Options, Squad, TICK};

pub struct Hunch {
    world: World,
    squad: SquadId,
    target: TargetId,
    guards: Vec<GuardId>,
    pathfinder: Pathfinder,
}

impl Hunch {
    /// A squad that has just seen the target at `node`.
    pub fn new(board: &Board, node: u32, guards: &[Guard], options: &Options) -> Result<Self> {
        let mut hunch = Self::calm(board, guards, options)?;
        hunch.see(board.position(node), Vec3::ZERO)?;
        hunch.observe(board, guards, &[])?;
        Ok(hunch)
    }

    pub fn calm(board: &Board, guards: &[Guard], options: &Options) -> Result<Self> {
        let mut world = World::new(board.level.clone(), &WorldDef::default())?;
        let (squad_def, temper) = match options.preset {
            Some(preset) => (
                SquadDef::preset(preset.into()),
                GuardDef::preset(preset.into()),
            ),
            None => (
                SquadDef {
                    cunning: options.cunning,
                    ..SquadDef::default()
                },
                GuardDef {
                    search_time: FOREVER,
                    ..GuardDef::default()
                },
            ),
        };
        let squad = world.add_squad(&squad_def)?;
        let add = |guard: &Guard| {
            world.add_guard(
                squad,
                board.position(guard.walker.node),
                Vec3::ZERO,
                &guard_def(temper),
            )
        };
        let ids = guards.iter().map(add).collect::<Result<_, _>>()?;
        let target = world.add_target(&TargetDef::default())?;
        Ok(Self {
            world,
            squad,
            target,
            guards: ids,
            pathfinder: Pathfinder::new(&board.level),
        })
    }

    /// The first guard, who stands at `place`, finds a prize gone that was there `seconds` ago. It alerts all
    /// its mates.
    pub fn miss_prize(&mut self, place: Vec3, seconds: f32) -> Result<()> {
        let world = &mut self.world;
        let prize = world.add_marker(place, MarkerKind::Prize, "")?;
        world.set_fixture_watched(prize, true)?;
        world.remove_fixture(prize)?;
        (self.guards.iter()).try_for_each(|&guard| world.take_over(guard, true))?;
        (0..seconds as u32).try_for_each(|_| world.step(1.0))?;
        world.take_over(self.guards[0], false)?;
        world.step(TICK)?;
        let is_found = world.events().iter().any(|event| event.clue().is_some());
        ensure!(is_found, "the guard at {place} did not miss the prize");
        for &guard in &self.guards {
            world.take_over(guard, false)?;
            world.set_awareness(guard, TargetId::NONE, Awareness::Alert, place)?;
        }
        Ok(())
    }

    /// Lets one tick pass with the target in view at `position`. Hunch is told no velocity.
    pub fn watch(&mut self, position: Vec3) -> Result<()> {
        // A game must report a sighting at least ten times a second.
        const REPORTS: u8 = 3;
        for _ in 0..REPORTS {
            (self.world).report_sighting(self.squad, self.target, position, Vec3::ZERO)?;
            self.world.step(TICK / f32::from(REPORTS))?;
        }
        Ok(())
    }

    pub fn see(&mut self, position: Vec3, velocity: Vec3) -> Result<()> {
        Ok((self.world).report_sighting(self.squad, self.target, position, velocity)?)
    }

    /// Ends the hunt, and starts another from `node` after a rest of `seconds`.
    pub fn begin_again(
        &mut self,
        board: &Board,
        node: u32,
        guards: &[Guard],
        seconds: f32,
    ) -> Result<()> {
        self.world.call_off(self.squad)?;
        self.observe(board, guards, &[])?;
        for (guard, &id) in guards.iter().zip(&self.guards) {
            (self.world).set_guard_post(id, board.position(guard.walker.node), Vec3::ZERO)?;
        }
        for _ in 0..(seconds / hunch::MAX_STEP) as u32 {
            self.world.step(hunch::MAX_STEP)?;
        }
        self.see(board.position(node), Vec3::ZERO)
    }

    pub fn forget(&mut self) -> Result<()> {
        Ok(self.world.forget_habits(self.squad, self.target)?)
    }

    pub fn save(&self) -> Vec<u8> {
        self.world.save()
    }

    pub fn restore(&mut self, save: &[u8]) -> Result<()> {
        Ok(self.world.restore(save)?)
    }

    pub fn mark_exit(&mut self, position: Vec3) -> Result<()> {
        self.world.add_marker(position, MarkerKind::Exit, "")?;
        Ok(())
    }
}

/// The nodes after `from` that keep nearest to the straight line to `to`, unless a wall or a link
/// that guards cannot take gets in the way.
fn beeline(board: &Board, pathfinder: &mut Pathfinder, mut from: u32, to: u32) -> Option<Vec<u32>> {
    let mut nodes = Vec::new();
    while from != to {
        let nearer = board
            .links(from)
            .iter()
            .filter(|link| board.straight(link.0, to) < board.straight(from, to));
        let length = |&&(next, length): &&(u32, f32)| length + board.straight(next, to);
        let &(next, metres) = nearer.min_by(|a, b| length(a).total_cmp(&length(b)))?;
        // The board holds the links that a target can take, so the pathfinder checks that a guard
        // can take this one.
        let way = pathfinder.find(&board.level, from, next).ok()??;
        if way.length > 1.001 * f64::from(metres) {
            return None;
        }
        from = next;
        nodes.push(from);
    }
    Some(nodes)
}

impl Squad for Hunch {
    fn belief_at(&self, node: u32) -> Result<f32> {
        Ok(self.world.belief(self.squad, TargetId::NONE)?[node as usize])
    }

    fn has_given_up(&self) -> bool {
        self.guards
            .iter()
            .flat_map(|&guard| self.world.order(guard))
            .all(|order| order.awareness == Awareness::Unaware)
    }

    fn wait(&mut self, _: &Board) -> Result<()> {
        Ok(self.world.step(TICK)?)
    }

    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()> {
        for (guard, &id) in guards.iter_mut().zip(&self.guards) {
            guard.look_at = Some(self.world.order(id)?.look_at);
            let path = &mut guard.walker.path;
            path.clear();
            for &corner in self.world.route(id)? {
                let (from, to) = (
                    *path.back().unwrap_or(&guard.walker.node),
                    board.level.nearest_node(corner)?,
                );
                match beeline(board, &mut self.pathfinder, from, to) {
                    Some(nodes) => path.extend(nodes),
                    None => path.extend(
                        self.pathfinder
                            .find(&board.level, from, to)?
                            .iter()
                            .flat_map(|way| &way.nodes[1..]),
                    ),
                }
                if path.len() > HEADING_NODES {
                    break;
                }
            }
        }
        Ok(())
    }

    fn observe(&mut self, board: &Board, guards: &[Guard], seen: &[u32]) -> Result<()> {
        for (guard, &id) in guards.iter().zip(&self.guards) {
            let facing = Vec3::new(guard.facing.x, 0.0, guard.facing.y);
            self.world
                .set_guard_pose(id, board.position(guard.walker.node), facing)?;
        }
        Ok(self.world.report_empty(self.squad, seen, 1.0)?)
    }
}

#[cfg(test)]
mod tests {
    use hunch::{Access, Level, LevelDef, Link, Node};

    use super::*;

    #[test]
    fn a_beeline_takes_no_vent() {
        let nodes = [Vec3::ZERO, Vec3::X, Vec3::Z].map(|place| Node::at(4.0 * place));
        for (access, expected) in [
            (Access::Everyone, Some(vec![1])),
            (Access::TargetsOnly, None),
        ] {
            let mut links = [(0, 1), (1, 2), (2, 0)].map(|(from, to)| Link::two_way(from, to));
            links[0].access = access;
            let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap();
            let mut pathfinder = Pathfinder::new(&level);
            assert_eq!(beeline(&Board::new(level), &mut pathfinder, 0, 1), expected);
        }
    }
}
