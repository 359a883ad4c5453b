//! Checks that there is memory for a world, or for more guards and squads, before it is asked for.
//!
//! The sizes are upper bounds. The test `memory` fails if one of them is too low.

use crate::agents::Agents;
use crate::base::error::Result;
use crate::base::lanes::LANES;
use crate::base::memory::check_room;
use crate::environment::Fixtures;
use crate::level::Level;

/// The most bytes that making a world takes for each node and for each edge, with no squads.
const NODE_SIZE: usize = 500;
const EDGE_SIZE: usize = 42;
/// The most bytes for each guard or squad, apart from hunts and free patrols.
const AGENT_SIZE: usize = 16 << 10;
/// The most bytes that each guard or squad takes in the owners' tables, once these have doubled.
const TABLES_SIZE: usize = 6 << 10;
/// The most bytes for each fixture, and for each node that a lamp reaches.
const FIXTURE_SIZE: usize = 2 << 10;
const LIT_NODE_SIZE: usize = 8;
/// The most bytes for each node that a guard with a new sight range takes.
const SIGHT_RANGE_SIZE: usize = 32;

/// For a new world on `level`, with nobody in it.
pub(crate) fn check_for_world(level: Option<&Level>, fixtures: &Fixtures) -> Result<()> {
    let size = |level: &Level| {
        let lamps = fixtures.iter().filter_map(|(_, fixture)| fixture.lamp());
        // This allows for four storeys, and for the slices that stick out of the lamp's range.
        let lit = |range: f32| {
            16 * ((range / level.spacing()) as usize + LANES)
                .min(1000)
                .pow(2)
        };
        let lit = lamps.map(|lamp| LIT_NODE_SIZE * lit(lamp.def.range).min(level.node_count()));
        let bare = NODE_SIZE * level.node_count() + EDGE_SIZE * level.edges().items().len();
        lit.fold(bare, usize::saturating_add)
    };
    check_room((level.map_or(0, size)).saturating_add(FIXTURE_SIZE * fixtures.len()))
}

/// For `count` more guards or squads, which may make the tables double.
pub(crate) fn check_for_agents(level: &Level, agents: &Agents, count: usize) -> Result<()> {
    let tables = TABLES_SIZE * (agents.guards.len().max(agents.squads.len()) + count);
    check_room(AGENT_SIZE * count + tables + SIGHT_RANGE_SIZE * level.node_count())
}

/// For the records and the work in progress of a world, apart from its large arrays.
pub(crate) fn check_for_records(agents: &Agents, fixtures: &Fixtures) -> Result<()> {
    let agent_count = agents.guards.len() + agents.squads.len();
    check_room(AGENT_SIZE * agent_count + FIXTURE_SIZE * fixtures.len())
}
