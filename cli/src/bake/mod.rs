//! Bakes a level, reports on it, and draws it floor by floor.

mod picture;

use std::path::PathBuf;

use anyhow::Result;
use hunch::{Note, NoteKind, Opening, Room};
use serde_json::json;

use crate::{import, output};

/// How many islands the report names.
const ISLANDS_NAMED: usize = 5;

const REPAIRS: [(NoteKind, &str); 7] = [
    (NoteKind::WeldedVertices, "welded_vertices"),
    (NoteKind::LoweredVertices, "lowered_vertices"),
    (NoteKind::FittedToGround, "fitted_vertices"),
    (NoteKind::JoinedEdges, "joined_edges"),
    (NoteKind::DroppedSliver, "dropped_slivers"),
    (NoteKind::DroppedLink, "dropped_links"),
    (NoteKind::CutLink, "cut_links"),
];

/// Bakes a level into a file that a game can load
#[derive(clap::Args)]
pub struct Options {
    /// A grid map, a scene, a waypoint graph (.json), geometry (.obj, .gltf, .glb) or a Quake 1, 2 or 3
    /// level (.bsp)
    input: PathBuf,
    /// Where to write the baked level
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also draw it, floor by floor, as a PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    settings: import::Settings,
    /// Print JSON instead of the report
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<String> {
    output::check(&options.out)?;
    options.picture.as_deref().map_or(Ok(()), output::check)?;
    let level = import::Source::open(&options.input, &options.settings)?.level()?;
    let (bytes, notes) = (level.to_bytes(), level.notes());
    let of_kind = |kind: NoteKind| notes.iter().filter(move |note| note.kind == kind);
    let islands: Vec<&Note> = of_kind(NoteKind::Island).collect();
    if let Some(path) = &options.picture {
        output::write(path, &picture::draw(&level, islands[0])?)?;
    }
    output::write(&options.out, &bytes)?;

    let area: f64 = level.areas().iter().copied().map(f64::from).sum();
    let repairs = REPAIRS.map(|(kind, name)| {
        (
            name,
            of_kind(kind).map(|note| note.count).sum::<u32>(),
            of_kind(kind).next(),
        )
    });
    if options.json {
        let note = |note: &Note| json!({ "kind": format!("{:?}", note.kind), "position": note.position.to_array(), "count": note.count });
        let room = |room: &Room| json!({ "kind": format!("{:?}", room.kind), "position": room.position.to_array(), "area": room.area });
        let opening = |it: &Opening| json!({ "rooms": [it.room, it.other_room], "from": it.from.to_array(), "to": it.to.to_array() });
        let mut report = json!({
            "nodes": level.node_count(),
            "islands": islands.len(),
            "largest_island_nodes": islands[0].count,
            "floor_area": (area * 10.0).round() / 10.0,
            "bytes": bytes.len(),
            "rooms": level.rooms().iter().map(room).collect::<Vec<_>>(),
            "openings": level.openings().iter().map(opening).collect::<Vec<_>>(),
            "notes": notes.iter().map(note).collect::<Vec<_>>(),
        });
        repairs
            .iter()
            .for_each(|&(name, count, _)| report[name] = count.into());
        return Ok(format!("{report:#}"));
    }
    let mut lines = vec![format!(
        "{} nodes on {area:.0} m² of floor.",
        level.node_count()
    )];
    for (name, count, first) in repairs {
        lines.extend(first.map(|first| {
            format!(
                "{}: {count}, the first at {:.1}",
                name.replace('_', " "),
                first.position
            )
        }));
    }
    lines.extend(of_kind(NoteKind::MaybeCentimetres).next().map(|_| {
        "Nothing in it is as small as a person. If it is in centimetres, pass --scale 0.01".into()
    }));
    lines.push(format!("rooms: {}", level.rooms().len()));
    lines.push(format!("openings: {}", level.openings().len()));
    lines.push(format!("islands: {}", islands.len()));
    lines.extend(
        islands
            .iter()
            .take(ISLANDS_NAMED)
            .map(|island| format!("{:8} nodes at {:.1}", island.count, island.position)),
    );
    lines.extend(
        (islands.len() > ISLANDS_NAMED)
            .then(|| "         and smaller ones, which --json lists".into()),
    );
    lines.push(format!(
        "Wrote {} ({:.2} MB)",
        options.out.display(),
        bytes.len() as f64 / 1e6
    ));
    Ok(lines.join("\n"))
}
