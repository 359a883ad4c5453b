//! A guard's claims, as a save holds them. Claims come in long runs of the same strength, so each
//! run is one item, with its nodes as bytes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

use super::navigator::Claim;
use crate::base::node_set::NodeMask;

pub(super) fn serialize<S: Serializer>(claims: &[Claim], writer: S) -> Result<S::Ok, S::Error> {
    let runs = claims.chunk_by(|a, b| (a.strength, a.close_by) == (b.strength, b.close_by));
    let item = |run: &[Claim]| {
        let nodes = Vec::from_iter(run.iter().flat_map(|claim| claim.nodes.0.to_le_bytes()));
        (run[0].strength, run[0].close_by, ByteBuf::from(nodes))
    };
    Vec::from_iter(runs.map(item)).serialize(writer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Claim>, D::Error> {
    let mut claims = Vec::new();
    for (strength, close_by, nodes) in Vec::<(f32, bool, &Bytes)>::deserialize(reader)? {
        let nodes = nodes
            .as_chunks()
            .0
            .iter()
            .take(super::navigator::MAX_CLAIMS - claims.len());
        claims.extend(nodes.map(|&word| Claim {
            nodes: NodeMask(u32::from_le_bytes(word)),
            strength,
            close_by,
        }));
    }
    Ok(claims)
}
