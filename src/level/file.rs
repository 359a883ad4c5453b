//! Baked levels as bytes: lists of little-endian 32-bit words. `docs/formats.md` has the format.

use glam::Vec3;

use super::grid::Cells;
use super::solids::{Solids, Surface, Triangle};
use super::{Edge, Ground, Level, MAX_CELLS, MAX_LINKS_PER_NODE, MAX_NODES, Node, Note, NoteKind};
use crate::base::envelope::Envelope;
use crate::base::error::{Result, check_vector, is_in_range};
use crate::base::lanes::LANES;
use crate::base::node_set::NodeMask;
use crate::base::rows::Rows;
use crate::graph::NO_NODE;

const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHLVL",
    version: 1,
    name: "baked level",
};

const SURFACES: [Surface; 3] = [Surface::Wall, Surface::Floor, Surface::Fence];

fn bits(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

fn point(words: [u32; 3]) -> Option<Vec3> {
    let point = Vec3::from(words.map(f32::from_bits));
    // The allowed range is eight times the usual one, because a triangle may reach beyond that, as
    // the floor patch under a long link does.
    check_vector("", point / 8.0).ok().map(|()| point)
}

fn number(word: u32, range: std::ops::RangeInclusive<f32>) -> Option<f32> {
    Some(f32::from_bits(word)).filter(|number| range.contains(number))
}

/// Writes a list: its length, then its records.
fn write<const WORDS: usize>(
    bytes: &mut Vec<u8>,
    records: impl ExactSizeIterator<Item = [u32; WORDS]>,
) {
    bytes.extend((records.len() as u32).to_le_bytes());
    bytes.extend(records.flatten().flat_map(u32::to_le_bytes));
}

/// Reads a list that `write` wrote. `None` if the bytes run out, or if `record` rejects an item.
fn read<const WORDS: usize, T>(
    bytes: &mut &[u8],
    mut record: impl FnMut([u32; WORDS]) -> Option<T>,
) -> Option<Vec<T>> {
    let (count, rest) = bytes.split_first_chunk()?;
    let list;
    (list, *bytes) =
        rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(4 * WORDS)?)?;
    let records = list.as_chunks().0.as_chunks::<WORDS>().0;
    let mut items = Vec::with_capacity(records.len());
    for words in records {
        items.push(record(words.map(u32::from_le_bytes))?);
    }
    Some(items)
}

fn write_rows<T, const WORDS: usize>(
    bytes: &mut Vec<u8>,
    rows: &Rows<T>,
    record: impl Fn(&T) -> [u32; WORDS],
) {
    write(bytes, rows.starts().iter().map(|&start| [start]));
    write(bytes, rows.items().iter().map(record));
}

fn read_rows<T, const WORDS: usize>(
    bytes: &mut &[u8],
    count: usize,
    record: impl FnMut([u32; WORDS]) -> Option<T>,
) -> Option<Rows<T>> {
    Rows::from_parts(read(bytes, |[start]| Some(start))?, read(bytes, record)?)
        .filter(|rows| rows.len() == count)
}

fn read_solids(bytes: &mut &[u8]) -> Option<Solids> {
    let triangle = |[x, y, z, ax, ay, az, bx, by, bz, surface]: [u32; 10]| {
        Some(Triangle {
            corner: point([x, y, z])?,
            sides: [point([ax, ay, az])?, point([bx, by, bz])?],
            surface: *SURFACES.get(surface as usize)?,
        })
    };
    read(bytes, triangle).map(Solids::new)
}

impl Level {
    /// The level as versioned, checksummed bytes, which are the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let (ground, cells) = match &self.ground {
            Ground::Grid(cells) => (0, Some(cells)),
            Ground::Navmesh => (1, None),
            Ground::Walled => (2, None),
            Ground::Bare => (3, None),
            Ground::Unknown => (4, None),
        };
        write(
            &mut bytes,
            [[ground, self.lacks_walls.into(), self.sight_range.to_bits()]].into_iter(),
        );
        write(
            &mut bytes,
            self.nodes().map(|node| {
                let [x, y, z] = bits(self.position(node));
                [
                    x,
                    y,
                    z,
                    self.area(node).to_bits(),
                    self.exposure(node).to_bits(),
                ]
            }),
        );
        write_rows(&mut bytes, &self.edges, |edge| {
            [
                edge.to() << 3
                    | u32::from(edge.ordinary()) << 2
                    | u32::from(edge.targets()) << 1
                    | u32::from(edge.guards()),
                edge.length.to_bits(),
            ]
        });
        write_rows(&mut bytes, &self.sight, |node_mask| [node_mask.0]);
        for solids in [&self.occluders, &self.walkway] {
            write(
                &mut bytes,
                solids.triangles.iter().map(|triangle| {
                    let [[x, y, z], [ax, ay, az], [bx, by, bz]] =
                        [triangle.corner, triangle.sides[0], triangle.sides[1]].map(bits);
                    [x, y, z, ax, ay, az, bx, by, bz, triangle.surface as u32]
                }),
            );
        }
        write(
            &mut bytes,
            self.repairs.iter().map(|note| {
                let [x, y, z] = bits(note.position);
                [note.kind as u32, x, y, z, note.count]
            }),
        );
        if let Some(cells) = cells {
            let [x, y, z] = bits(cells.origin);
            write(
                &mut bytes,
                [[
                    cells.width as u32,
                    cells.height as u32,
                    cells.size.to_bits(),
                    x,
                    y,
                    z,
                ]]
                .into_iter(),
            );
            write(
                &mut bytes,
                cells
                    .floor()
                    .map(|(x, y)| [(y * cells.width + x) as u32])
                    .collect::<Vec<_>>()
                    .into_iter(),
            );
        }
        ENVELOPE.seal(&bytes)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave. Bytes that are damaged or come from a newer
    /// release are refused with the reason.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(&mut ENVELOPE.open(bytes)?)
            .ok_or_else(|| ENVELOPE.damaged("its parts do not fit together"))?
            .without_leaks()
            .inspect(Self::prepare_for_worlds)
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let [ground, lacks_walls, sight_range] = read(bytes, Some)?.pop()?;
        let node = |[x, y, z, area, exposure]: [u32; 5]| {
            Some((
                Node {
                    position: point([x, y, z]).filter(|&it| is_in_range(it))?,
                    area: number(area, 1e-4..=1e6)?,
                },
                number(exposure, 1e-4..=1e12)?,
            ))
        };
        let (nodes, exposures): (Vec<Node>, Vec<f32>) = read(bytes, node)?.into_iter().unzip();
        let count = Some(nodes.len()).filter(|count| (1..=MAX_NODES).contains(count))?;
        let edges = read_rows(bytes, count, |[word, length]| {
            let [guards, targets, ordinary] = [0, 1, 2].map(|bit| word >> bit & 1 == 1);
            let to = Some(word >> 3).filter(|&to| (to as usize) < count)?;
            Some(Edge::new(
                to,
                number(length, 0.01..=1e7)?,
                [guards, targets, ordinary],
            ))
        })?;
        let last_node = |node_mask: NodeMask| {
            (node_mask.slice() + 1) * LANES - 1 - node_mask.mask().leading_zeros() as usize
        };
        let sight = read_rows(bytes, count, |[word]| {
            Some(NodeMask(word))
                .filter(|&node_mask| node_mask.mask() != 0 && last_node(node_mask) < count)
        })?;
        let is_ordered = |node: u32| {
            edges[node].len() <= MAX_LINKS_PER_NODE
                && edges[node].is_sorted_by(|a, b| a.to() < b.to())
                && edges[node].iter().all(|edge| edge.to() != node)
                && sight[node].is_sorted_by(|a, b| a.slice() < b.slice())
        };
        (0..count as u32).all(is_ordered).then_some(())?;

        let (occluders, walkway) = (read_solids(bytes)?, read_solids(bytes)?);
        let repairs = read(bytes, |[kind, x, y, z, count]| {
            Some(Note {
                kind: *NoteKind::ALL.get(kind as usize)?,
                position: point([x, y, z])?,
                count,
            })
        })?;
        let ground = match ground {
            0 => Ground::Grid(read_cells(bytes, count)?),
            other => [
                Ground::Navmesh,
                Ground::Walled,
                Ground::Bare,
                Ground::Unknown,
            ]
            .into_iter()
            .nth(other as usize - 1)?,
        };
        let (sight_range, lacks_walls) = (number(sight_range, 0.0..=200.0)?, lacks_walls != 0);
        bytes.is_empty().then(|| Self {
            sight,
            sight_range,
            exposures,
            repairs,
            lacks_walls,
            ..Self::assemble(&nodes, edges, ground, occluders, walkway)
        })
    }
}

fn read_cells(bytes: &mut &[u8], node_count: usize) -> Option<Cells> {
    let [width, height, size, x, y, z] = read(bytes, Some)?.pop()?;
    let floor = read(bytes, |[cell]| Some(cell as usize))
        .filter(|floor| floor.len() == node_count && floor.is_sorted_by(|a, b| a < b))?;
    let mut nodes = vec![
        NO_NODE;
        (width as usize)
            .checked_mul(height as usize)
            .filter(|&count| count <= MAX_CELLS)?
    ];
    for (cell, node) in floor.into_iter().zip(0..) {
        *nodes.get_mut(cell)? = node;
    }
    Some(Cells {
        width: width as i32,
        height: height as i32,
        size: number(size, 0.1..=100.0)?,
        origin: point([x, y, z])?,
        nodes,
    })
}
