//! Baked levels as bytes: lists of little-endian 32-bit words. `docs/formats.md` has the format.

use glam::Vec3;

use super::cells::{Cells, GAP};
use super::graph::{MAX_AREA, MIN_AREA};
use super::rooms::{Opening, RoomKind, Rooms};
use super::sight::Sight;
use super::solids::Solids;
use super::sparse::Sparse;
use super::triangle::{Surface, Triangle};
use super::triangles::{BLOCK, Triangles};
use super::{Edge, Ground, Level, MAX_CELLS, MAX_LINKS_PER_NODE, MAX_NODES, Node, Note, NoteKind};
use crate::base::envelope::Envelope;
use crate::base::error::{Result, is_in_range};
use crate::base::lanes::LANES;
use crate::base::node_set::NodeMask;
use crate::base::pace::{Pace, at_once};
use crate::base::rows::Rows;
use crate::graph::NO_NODE;

const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHLVL",
    version: 2,
    name: "baked level",
};

fn bits(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

fn point(words: [u32; 3]) -> Option<Vec3> {
    let point = Vec3::from(words.map(f32::from_bits));
    // The allowed range is sixteen times the usual one, because a triangle may reach beyond that, as
    // the floor patch under a long link does.
    is_in_range(point / 16.0).then_some(point)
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
    let start = bytes.len();
    bytes.resize(start + 4 * WORDS * records.len(), 0);
    let room = bytes[start..].as_chunks_mut().0.as_chunks_mut::<WORDS>().0;
    for (place, record) in room.iter_mut().zip(records) {
        *place = record.map(u32::to_le_bytes);
    }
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

fn write_triangles(bytes: &mut Vec<u8>, triangles: &Triangles) {
    write(bytes, triangles.store.words.iter().map(|&word| [word]));
    write_rows(bytes, &triangles.store.vertices, |&vertex| bits(vertex));
}

async fn read_triangles(pace: &Pace, bytes: &mut &[u8]) -> Option<Triangles> {
    let words = read(bytes, |[word]| Some(word))?;
    let vertices = read_rows(bytes, words.len().div_ceil(BLOCK), point)?;
    Triangles::from_parts(pace, vertices, words).await
}

/// Reads the occluders and the walkway, which has no floors of its own if it `shares_floors`.
async fn read_solids(pace: &Pace, bytes: &mut &[u8], shares_floors: bool) -> Option<[Solids; 2]> {
    let occluders = Solids {
        uprights: read_triangles(pace, bytes).await?,
        floors: read_triangles(pace, bytes).await?,
    };
    let walkway = Solids {
        uprights: read_triangles(pace, bytes).await?,
        floors: match shares_floors {
            true => occluders.floors.navmesh_part(),
            false => read_triangles(pace, bytes).await?,
        },
    };
    Some([occluders, walkway])
}

/// Reads the occluders and the walkway of format 1, and tells whether the occluders were made from
/// a navmesh: its floors, and a wall for each fence.
async fn read_old_solids(pace: &Pace, bytes: &mut &[u8]) -> Option<([Solids; 2], bool)> {
    let surfaces = [Surface::Wall, Surface::Floor, Surface::Fence];
    let triangle = |[x, y, z, ax, ay, az, bx, by, bz, surface]: [u32; 10]| {
        let (corner, sides) = (
            point([x, y, z])?,
            [point([ax, ay, az])?, point([bx, by, bz])?],
        );
        let corners = [
            corner,
            point(bits(corner + sides[0]))?,
            point(bits(corner + sides[1]))?,
        ];
        Some(Triangle::new(corners, *surfaces.get(surface as usize)?))
    };
    let (occluders, walkway) = (read(bytes, triangle)?, read(bytes, triangle)?);
    let is_made_from = |(made, own): (&Triangle, &Triangle)| match own.surface {
        Surface::Fence => made.surface == Surface::Wall,
        Surface::Floor => made.corners == own.corners,
        Surface::Wall => false,
    };
    let has_walls_on_borders =
        occluders.len() == walkway.len() && occluders.iter().zip(&walkway).all(is_made_from);
    let solids = [
        Solids::new(pace, occluders.len(), &|index| occluders[index]).await,
        Solids::new(pace, walkway.len(), &|index| walkway[index]).await,
    ];
    Some((solids, has_walls_on_borders))
}

/// Reads rows of sight in a level of `node_count` nodes.
fn read_sight(bytes: &mut &[u8], rows: usize, node_count: usize) -> Option<Rows<NodeMask>> {
    let last_node = |node_mask: NodeMask| {
        (node_mask.slice() + 1) * LANES - 1 - node_mask.mask().leading_zeros() as usize
    };
    let sight = read_rows(bytes, rows, |[word]| {
        Some(NodeMask(word)).filter(|&it| it.mask() != 0 && last_node(it) < node_count)
    })?;
    let is_ordered = |row| sight[row].is_sorted_by(|a, b| a.slice() < b.slice());
    (0..rows as u32).all(is_ordered).then_some(sight)
}

/// Reads the groups that share their far sight into `sight`, which has its own rows.
async fn read_groups(
    pace: &Pace,
    bytes: &mut &[u8],
    group_count: usize,
    sight: &mut Sight,
) -> Option<()> {
    let node_count = sight.own.len();
    sight.shared = read_sight(bytes, group_count, node_count)?;
    sight.groups = read(bytes, |[group]| {
        Some(group).filter(|&group| group == NO_NODE || (group as usize) < group_count)
    })
    .filter(|groups| groups.len() == if group_count == 0 { 0 } else { node_count })?;
    // A group's slices are marked once, and then each of its members' own rows is checked.
    let members = sight.groups.iter().copied().zip(0..);
    let members = Vec::from_iter(members.filter(|it| it.0 != NO_NODE));
    let members = (pace.group(group_count, members.len(), &|index| members[index])).await;
    let mut marks = vec![NO_NODE; node_count.div_ceil(LANES)];
    let is_apart = |group: u32| {
        (sight.shared[group].iter()).for_each(|nodes| marks[nodes.slice()] = group);
        let mut own = members[group].iter().flat_map(|&node| &sight.own[node]);
        own.all(|nodes| marks[nodes.slice()] != group)
    };
    (0..group_count as u32).all(is_apart).then_some(())
}

fn write_rooms(bytes: &mut Vec<u8>, rooms: &Rooms) {
    write(
        bytes,
        rooms.rooms.iter().map(|it| [it.kind as u32, it.node]),
    );
    write(bytes, rooms.of_nodes.iter().map(|&room| [room]));
    let opening = |opening: &Opening| {
        let ([a, b, c], [x, y, z]) = (bits(opening.from), bits(opening.to));
        [opening.node, opening.other_node, a, b, c, x, y, z]
    };
    write(bytes, rooms.openings.iter().map(opening));
}

fn read_rooms(bytes: &mut &[u8], level: &Level) -> Option<Rooms> {
    let middles = read(bytes, |[kind, node]| {
        Some((*RoomKind::ALL.get(kind as usize)?, node))
    })?;
    let of_nodes = read(bytes, |[room]| {
        ((room as usize) < middles.len()).then_some(room)
    })
    .filter(|rooms| rooms.len() == level.node_count())?;
    let room = |node: u32| of_nodes.get(node as usize).copied();
    let mut rooms = middles.iter().zip(0..);
    (rooms.all(|(&(_, node), number)| room(node) == Some(number))).then_some(())?;
    let openings = read(bytes, |[node, other_node, a, b, c, x, y, z]| {
        let ends = [point([a, b, c])?, point([x, y, z])?];
        (room(node)? < room(other_node)?).then(|| Opening::new(&of_nodes, [node, other_node], ends))
    })?;
    Some(Rooms::new(level, of_nodes, &middles, openings))
}

impl Level {
    /// The level as versioned, checksummed bytes, which are the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; Envelope::SIZE];
        let (ground, cells) = match &self.ground {
            Ground::Grid(cells) => (0, Some(cells)),
            Ground::Navmesh => (1, None),
            Ground::Walled => (2, None),
            Ground::Bare => (3, None),
            Ground::Unknown => (4, None),
        };
        let flags = u32::from(self.lacks_walls) | u32::from(self.has_given_floors) << 1;
        write(
            &mut bytes,
            [[ground, flags, self.sight_range.to_bits()]].into_iter(),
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
        write_rows(&mut bytes, &self.sight.own, |node_mask| [node_mask.0]);
        let details = [
            self.has_walls_on_borders.into(),
            self.walkway.floors.is_part.into(),
            self.spacing.to_bits(),
            self.sight.shared.len() as u32,
        ];
        write(&mut bytes, [details].into_iter());
        write_rows(&mut bytes, &self.sight.shared, |node_mask| [node_mask.0]);
        write(&mut bytes, self.sight.groups.iter().map(|&group| [group]));
        write(
            &mut bytes,
            self.sparse.masks.iter().map(|&mask| [mask.into()]),
        );
        for solids in [&self.occluders, &self.walkway] {
            write_triangles(&mut bytes, &solids.uprights);
            if !solids.floors.is_part {
                write_triangles(&mut bytes, &solids.floors);
            }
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
            let gaps = Vec::from_iter(cells.gaps().map(|cell| [cell as u32]));
            write(&mut bytes, gaps.into_iter());
        }
        write_rooms(&mut bytes, &self.rooms);
        if self.sight.standing.len() > 0 {
            write_rows(&mut bytes, &self.sight.standing, |node_mask| [node_mask.0]);
        }
        ENVELOPE.seal_in_place(&mut bytes);
        bytes
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave. Bytes that are damaged or come from a newer
    /// release are refused with the reason.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut body, is_old) = (ENVELOPE.open(bytes)?, !ENVELOPE.is_current(bytes));
        at_once(async |pace| {
            let level = Self::decode(pace, &mut body, is_old).await;
            let level = level.ok_or_else(|| ENVELOPE.damaged("its parts do not fit together"))?;
            let level = match is_old {
                true => level.without_leaks(pace).await?,
                false => level,
            };
            let level = match level.rooms().is_empty() {
                true => level.with_rooms(pace).await,
                false => level,
            };
            Ok(level.with_world_tables(pace).await)
        })
    }

    /// `is_old` says that the bytes have format 1.
    async fn decode(pace: &Pace, bytes: &mut &[u8], is_old: bool) -> Option<Self> {
        let [ground, flags, sight_range] = read(bytes, Some)?.pop()?;
        let node = |[x, y, z, area, exposure]: [u32; 5]| {
            Some((
                Node {
                    position: point([x, y, z]).filter(|&it| is_in_range(it))?,
                    area: number(area, MIN_AREA..=MAX_AREA)?,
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
        let is_ordered = |node: u32| {
            edges[node].len() <= MAX_LINKS_PER_NODE
                && edges[node].is_sorted_by(|a, b| a.to() < b.to())
                && edges[node].iter().all(|edge| edge.to() != node)
        };
        (0..count as u32).all(is_ordered).then_some(())?;

        let mut sight = Sight {
            own: read_sight(bytes, count, count)?,
            ..Sight::default()
        };
        let mut sparse = Sparse::default();
        let (solids, has_walls_on_borders) = if is_old {
            read_old_solids(pace, bytes).await?
        } else {
            let [
                has_walls_on_borders,
                shares_floors,
                stored_spacing,
                group_count,
            ] = read(bytes, Some)?.pop()?;
            read_groups(pace, bytes, group_count as usize, &mut sight).await?;
            sparse.masks = read(bytes, |[mask]| u8::try_from(mask).ok())?;
            if !sparse.masks.is_empty() {
                sparse.dense_spacing = number(stored_spacing, 0.1..=100.0)?;
            }
            let solids = read_solids(pace, bytes, shares_floors != 0).await?;
            (solids, has_walls_on_borders != 0)
        };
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
        let (sight_range, lacks_walls) = (number(sight_range, 0.0..=200.0)?, flags & 1 != 0);
        let level = Self::assemble(pace, &nodes, edges, ground, solids, sparse).await;
        let rooms = match is_old || bytes.is_empty() {
            true => Rooms::default(),
            false => read_rooms(bytes, &level)?,
        };
        if lacks_walls && !is_old && !bytes.is_empty() {
            sight.standing = read_sight(bytes, count, count)?;
        }
        bytes.is_empty().then_some(Self {
            rooms,
            sight,
            sight_range,
            exposures,
            repairs,
            lacks_walls,
            has_walls_on_borders,
            has_given_floors: flags & 2 != 0,
            ..level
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
    let gaps = match bytes.is_empty() {
        true => Vec::new(),
        false => read(bytes, |[cell]| Some(cell as usize))?,
    };
    for &cell in &gaps {
        *nodes.get_mut(cell).filter(|entry| **entry == NO_NODE)? = GAP;
    }
    Some(Cells {
        has_gaps: !gaps.is_empty(),
        width: width as i32,
        height: height as i32,
        size: number(size, 0.1..=100.0)?,
        origin: point([x, y, z])?,
        nodes,
    })
}
