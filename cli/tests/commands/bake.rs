//! `hunch bake`, on the gallery in each format and on damaged files.

use glam::Vec3;
use hunch::Level;
use serde_json::{Value, json};

use crate::{errors, hunch, json, mean, own_level};

pub const GALLERY: &str = include_str!("../../../levels/gallery.obj");

/// Bakes `bytes` as the file `name`, and gives the report.
pub fn bake(name: &str, bytes: &[u8], options: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    json(
        folder.path(),
        &[&["bake", name, "--out", "level.hunch"], options].concat(),
    )
}

/// The same, but gives the level.
pub fn level(name: &str, bytes: &[u8], options: &[&str]) -> Level {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    json(
        folder.path(),
        &[&["bake", name, "--out", "it"], options].concat(),
    );
    Level::from_bytes(&std::fs::read(folder.path().join("it")).unwrap()).unwrap()
}

/// Why the file is refused. That must be all that is said, so no slow work has shown its progress.
pub fn refusal(name: &str, bytes: &[u8], options: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let output = hunch(
        folder.path(),
        &[&["bake", name, "--out", "it"], options].concat(),
    );
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && said.lines().count() == 1,
        "{said}"
    );
    said
}

/// The corners of an OBJ file's faces.
pub fn faces(obj: &str) -> Vec<Vec<Vec3>> {
    let lines = |keyword: &'static str| {
        obj.lines()
            .filter_map(move |line| line.strip_prefix(keyword))
            .map(str::split_whitespace)
    };
    let vertices: Vec<Vec3> = lines("v ")
        .map(|words| Vec3::from_slice(&words.map(|word| word.parse().unwrap()).collect::<Vec<_>>()))
        .collect();
    let corner =
        |word: &str| vertices[word.split('/').next().unwrap().parse::<usize>().unwrap() - 1];
    lines("f ")
        .map(|words| words.map(corner).collect())
        .collect()
}

pub fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub fn floats(points: impl IntoIterator<Item = Vec3>) -> Vec<u8> {
    words(
        points
            .into_iter()
            .flat_map(|point| point.to_array().map(f32::to_bits)),
    )
}

/// The gallery as binary glTF: stored at half size and mirrored, under a node that undoes both.
fn gallery_glb() -> Vec<u8> {
    let corners = faces(GALLERY)
        .into_iter()
        .flat_map(|quad| [2, 1, 0, 3, 2, 0].map(|corner| quad[corner] * Vec3::new(-0.5, 0.5, 0.5)));
    let buffer = floats(corners);
    let mut text = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "scale": [-2, 2, 2], "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 24, "type": "VEC3", "min": [-12, 0, 0], "max": [0, 1.5, 7] }],
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "buffers": [{ "byteLength": buffer.len() }],
    })
    .to_string();
    text += &" ".repeat(text.len().next_multiple_of(4) - text.len());
    let length = |bytes: usize| words([bytes as u32]);
    let header = [
        &b"glTF"[..],
        &words([2]),
        &length(28 + text.len() + buffer.len()),
    ]
    .concat();
    [
        &header[..],
        &length(text.len()),
        b"JSON",
        text.as_bytes(),
        &length(buffer.len()),
        b"BIN\0",
        &buffer,
    ]
    .concat()
}

/// The gallery as a Quake 1 or 2 level, with only the lumps that give its shape.
fn gallery_bsp(quake: u32) -> Vec<u8> {
    let shorts = |values: &[u32]| {
        values
            .iter()
            .flat_map(|&value| (value as u16).to_le_bytes())
            .collect::<Vec<u8>>()
    };
    let vertices = floats(
        faces(GALLERY)
            .into_iter()
            .flat_map(|quad| quad.into_iter().rev())
            .map(|at| Vec3::new(at.x, -at.z, at.y) * 32.0),
    );
    let edges = (0..16)
        .flat_map(|vertex| shorts(&[vertex, vertex / 4 * 4 + (vertex + 1) % 4]))
        .collect();
    let faces = (0..4)
        .flat_map(|face| {
            [
                shorts(&[0, 0]),
                words([4 * face]),
                shorts(&[4, 0]),
                words([u32::MAX; 2]),
            ]
            .concat()
        })
        .collect();
    let model = [vec![0; if quake == 1 { 56 } else { 40 }], words([0, 4])].concat();
    let (mut bytes, count, places) = match quake {
        1 => (words([29]), 15, [3, 12, 13, 7, 14, 2]),
        _ => (
            [&b"IBSP"[..], &words([38])].concat(),
            19,
            [2, 11, 12, 6, 13, 3],
        ),
    };
    let mut lumps = vec![Vec::new(); count];
    for (place, lump) in
        places
            .into_iter()
            .zip([vertices, edges, words(0..16), faces, model, words([0])])
    {
        lumps[place] = lump;
    }
    let mut offset = bytes.len() + 8 * count;
    for lump in &lumps {
        bytes.extend(words([offset as u32, lump.len() as u32]));
        offset += lump.len();
    }
    [bytes, lumps.concat()].concat()
}

#[test]
fn every_geometry_format_gives_the_same_level_by_default() {
    let expected = bake("gallery.obj", GALLERY.as_bytes(), &[]);
    assert!(
        expected["islands"] == 1 && (380..520).contains(&expected["nodes"].as_u64().unwrap()),
        "{expected:#}"
    );
    assert_eq!(bake("gallery.glb", &gallery_glb(), &[]), expected);
    for quake in [1, 2] {
        assert_eq!(
            bake("gallery.bsp", &gallery_bsp(quake), &["--climb", "0.9"]),
            expected,
            "Quake {quake}"
        );
    }
    for text in [
        GALLERY.replace('\n', "\r\n"),
        GALLERY.replace('\n', "\r"),
        format!("\u{feff}{}\n\n", GALLERY.split_once("floor\n").unwrap().1),
        GALLERY.to_uppercase(),
    ] {
        assert_eq!(
            bake("GALLERY.OBJ", text.as_bytes(), &[]),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_baked_level_hunts_as_its_source_does() {
    let folder = tempfile::tempdir().unwrap();
    let here = |path: &str| format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"));
    for source in [
        own_level("offices"),
        here("levels/gallery.obj"),
        here("tests/fixtures/graph-1.json"),
    ] {
        let report = json(
            folder.path(),
            &["bake", &source, "--out", "baked", "--picture", "baked.png"],
        );
        assert!(
            std::fs::read(folder.path().join("baked.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
        let hunt = json(folder.path(), &["hunt", "baked"]);
        assert_eq!(
            (&hunt["nodes"], &hunt),
            (&report["nodes"], &json(folder.path(), &["hunt", &source]))
        );
        assert!(
            mean(
                &json(folder.path(), &["arena", "baked", "--hunts", "2"]),
                "hunch"
            ) > 0.0
        );
    }
}

#[test]
fn a_failed_bake_says_why_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old"), "good").unwrap();
    for (name, bytes, option, message) in [
        (
            "a.obj",
            GALLERY.replace("v 8 0 8", "v 8 0,5 8").into_bytes(),
            "--json",
            "a.obj: line 10: position parse error",
        ),
        (
            "a.obj",
            GALLERY.replace("f 5 6 7 8", "f 5 6 7 80").into_bytes(),
            "--json",
            "uses a vertex that is not there",
        ),
        (
            "a.obj",
            GALLERY.into(),
            "--scale=0.01",
            "does it need --scale or --up?",
        ),
        (
            "a.obj",
            GALLERY.into(),
            "--scale=1000",
            "the limit is 4000 m",
        ),
        (
            "a.obj",
            format!(
                "v 0 0 0\nv 0 0 3900\nv 3900 0 0\n{}",
                "f 1 2 3\n".repeat(10_000)
            )
            .into(),
            "--scale=1",
            "its large faces cover more than",
        ),
        ("a.obj", "v 0 0 0".into(), "--json", "it has no faces"),
        ("a.bsp", gallery_bsp(1)[..200].into(), "--json", "a.bsp: "),
        (
            "a.bsp",
            bsp_with(1, 3, &[0; 13]),
            "--json",
            "error: a.bsp: it is damaged",
        ),
        ("a.glb", gallery_glb()[..200].into(), "--json", "a.glb: "),
        (
            "a.json",
            "{".into(),
            "--json",
            "the waypoint graph is broken",
        ),
        ("a.txt", "..".into(), "--up=z", "only for geometry"),
        ("a.txt", "..".into(), "--radius=1", "only for geometry"),
        ("a.json", "{}".into(), "--climb=1", "only for geometry"),
        ("a.json", "{}".into(), "--spacing=2", "not for a waypoint"),
        ("a", "HUNCHLVL".into(), "--spacing=2", "baked already"),
        (
            "a",
            "HUNCHLVL".into(),
            "--json",
            "the baked level is damaged",
        ),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let output = hunch(folder.path(), &["bake", name, "--out", "old", option]);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains(message) && !said.contains("panicked"),
            "{said}"
        );
        assert_eq!(std::fs::read(folder.path().join("old")).unwrap(), b"good");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_no_further_than_the_limit() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_hunch"))
        .current_dir(folder.path())
        .args(["bake", "/dev/stdin", "--out", "level"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut zeros = std::io::repeat(0).take(1_100_000_000);
    let copied = std::io::copy(&mut zeros, child.stdin.as_mut().unwrap());
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(
        copied.is_err() && said.contains("more than the limit"),
        "{said}"
    );
}

/// The gallery as a Quake 1 or 2 level, with another lump in the given place.
pub fn bsp_with(quake: u32, place: usize, lump: &[u8]) -> Vec<u8> {
    let mut bytes = gallery_bsp(quake);
    let (at, entry) = (4 * quake as usize + 8 * place, [bytes.len(), lump.len()]);
    bytes[at..at + 8].copy_from_slice(&words(entry.map(|number| number as u32)));
    [&bytes, lump].concat()
}

#[test]
fn counts_in_the_unused_parts_of_a_quake_level_are_not_trusted() {
    let expected = bake("a.bsp", &gallery_bsp(1), &[]);
    let one_texture_many_times = [
        words([100_000]),
        words([400_004; 100_000]),
        words([0, 0, 0, 0, 1024, 1024, 40, 0, 0, 0]),
        vec![0; 1 << 20],
    ];
    for bytes in [
        bsp_with(2, 3, &words([u32::MAX])),
        bsp_with(1, 2, &one_texture_many_times.concat()),
        [gallery_bsp(1), b"BSPX".into(), words([u32::MAX])].concat(),
    ] {
        assert_eq!(bake("a.bsp", &bytes, &[]), expected);
    }
}

#[test]
fn a_damaged_gltf_file_names_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let floor = floats([Vec3::ZERO, 9.0 * Vec3::Z, 9.0 * Vec3::X]);
    std::fs::write(folder.path().join("é 1.bin"), [floor, words(0..3)].concat()).unwrap();
    let huge = std::fs::File::create(folder.path().join("huge.bin")).unwrap();
    huge.set_len((1 << 30) + 1).unwrap();
    let good = r#"{
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3", "min": [0, 0, 0], "max": [9, 0, 9]},
            {"byteOffset": 36, "bufferView": 0, "componentType": 5125, "count": 3, "type": "SCALAR"}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "%C3%A9%201.bin", "byteLength": 48}]
    }"#;
    let sparse = r#""count": 4000000000, "sparse": {"count": 1, "values": {"bufferView": 0},
        "indices": {"bufferView": 0, "componentType": 5125}}"#;
    std::fs::write(folder.path().join("a.gltf"), good).unwrap();
    json(folder.path(), &["bake", "a.gltf", "--out", "level"]);
    for (from, to, fault) in [
        (r#""mesh": 0"#, r#""children": [0, 0]"#, "must form a tree"),
        (r#""POSITION": 0"#, r#""POSITION": 9"#, "it is damaged"),
        ("5125", "5126", "it is damaged"),
        (
            r#""buffer": 0"#,
            r#""buffer": 0, "byteStride": 4"#,
            "it is damaged",
        ),
        ("VEC3", "VEC2", "no positions of three numbers"),
        (r#""bufferView": 0, "count": 3"#, sparse, "limit of 4000000"),
        ("36", "40", "indices that cannot be read"),
        ("%C3%A9", "%E9", "its name is not UTF-8"),
        ("%C3%A9%201", "huge", "huge.bin: it has more than the limit"),
    ] {
        std::fs::write(folder.path().join("a.gltf"), good.replace(from, to)).unwrap();
        let said = errors(folder.path(), &["bake", "a.gltf", "--out", "level"]);
        assert!(
            said.starts_with("error: a.gltf: ") && said.contains(fault),
            "{to}: {said}"
        );
    }
}

#[test]
fn a_ready_made_navmesh_takes_no_radius_or_height() {
    for option in ["--radius=1", "--height=1"] {
        let arguments = ["bake", "a.obj", "--out=a", "--navmesh=b.obj", option];
        let said = errors(".".as_ref(), &arguments);
        assert!(said.contains("cannot be used with"), "{said}");
    }
}
