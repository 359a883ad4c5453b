//! Checks that there is memory for a world, or for more guards and squads, before it is asked for.
//!
//! The sizes are upper bounds. The test `memory` fails if one of them is too low.

use crate::agents::Agents;
use crate::base::error::Result;
use crate::base::memory::check_room;
use crate::level::Level;

/// The most bytes that making a world takes for each node and for each edge, with no squads.
const NODE_SIZE: usize = 500;
const EDGE_SIZE: usize = 40;
/// The most bytes for each guard or squad, apart from hunts and free patrols.
const AGENT_SIZE: usize = 16 << 10;
/// The most bytes that each guard or squad takes in the owners' tables, once these have doubled.
const TABLES_SIZE: usize = 6 << 10;

/// For a new world on `level`, with `agent_count` guards and squads.
pub(crate) fn check_for_world(level: Option<&Level>, agent_count: usize) -> Result<()> {
    let size = |it: &Level| NODE_SIZE * it.node_count() + EDGE_SIZE * it.edges().items().len();
    check_room(level.map_or(0, size) + (AGENT_SIZE + TABLES_SIZE) * agent_count)
}

/// For one more guard or squad, which may be the one that makes the tables double.
pub(crate) fn check_for_tables(agents: &Agents) -> Result<()> {
    check_room(AGENT_SIZE + TABLES_SIZE * agents.guards.len().max(agents.squads.len()))
}
