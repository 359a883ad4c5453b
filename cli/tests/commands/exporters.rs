//! OBJ and glTF files as exporters write them, each beside a plain twin.

use glam::{Quat, Vec3};
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode, IndexEncoding, VertexEncoding};
use serde_json::{Value, json};

use crate::bake::{GALLERY, bake, faces, floats, level, refusal, words};

fn obj(faces: &[Vec<Vec3>]) -> Vec<u8> {
    let mut text = String::new();
    for face in faces {
        text.extend(
            face.iter()
                .map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)),
        );
        let corners = (1..=face.len()).rev().map(|back| format!(" -{back}"));
        text += &format!("f{}\n", corners.collect::<String>());
    }
    text.into()
}

fn rectangle([left, near, right, far]: [f32; 4]) -> Vec<[f32; 2]> {
    vec![[left, near], [left, far], [right, far], [right, near]]
}

fn floor(outline: Vec<[f32; 2]>) -> Vec<Vec3> {
    Vec::from_iter(outline.into_iter().map(|[x, z]| Vec3::new(x, 0.0, z)))
}

fn wall(x: f32, outline: Vec<[f32; 2]>) -> Vec<Vec3> {
    Vec::from_iter(outline.into_iter().map(|[z, y]| Vec3::new(x, y, z)))
}

/// Checks that two files give the same nodes, which see the same.
fn assert_twins(plain: &[u8], name: &str, twin: &[u8], options: &[&str]) {
    let (plain, twin) = (level("a.obj", plain, &[]), level(name, twin, options));
    assert_eq!(plain.node_count(), twin.node_count());
    for (node, (a, b)) in (0..).zip(plain.positions().iter().zip(twin.positions())) {
        assert!(a.distance(*b) < 0.01, "{a} and {b}");
        assert!((plain.visible_nodes(node).unwrap()).eq(twin.visible_nodes(node).unwrap()));
    }
}

#[test]
fn a_concave_face_gives_the_same_level_as_its_quads_from_any_corner() {
    let notched = |[width, depth]: [f32; 2], [left, right, top]: [f32; 3]| {
        let outline = [[0.0, 0.0], [0.0, depth], [width, depth], [width, 0.0]];
        let notch = [[right, 0.0], [right, top], [left, top], [left, 0.0]];
        let quads = [
            [0.0, 0.0, left, depth],
            [left, top, right, depth],
            [right, 0.0, width, depth],
        ];
        ([outline, notch].concat(), quads.map(rectangle))
    };
    let (gallery, gallery_quads) = notched([12.0, 12.0], [4.0, 8.0, 8.0]);
    let (doorway, doorway_quads) = notched([12.0, 3.0], [9.13, 10.87, 2.1]);
    let quads = [
        gallery_quads.map(floor),
        doorway_quads.map(|it| wall(6.1, it)),
    ];
    let quads = obj(quads.as_flattened());
    for first in 0..8 {
        let mut faces = [floor(gallery.clone()), wall(6.1, doorway.clone())];
        faces.iter_mut().for_each(|face| face.rotate_left(first));
        let text = String::from_utf8(obj(&faces)).unwrap();
        assert_twins(
            &quads,
            "a.obj",
            text.replace(" -4", " \\\n-4").as_bytes(),
            &[],
        );
    }
    assert_eq!(bake("a.obj", &quads, &[])["islands"], 1);
}

/// A binary glTF file with one mesh.
struct Glb {
    json: Value,
    buffer: Vec<u8>,
    /// The extension to compress views with.
    meshopt: Option<&'static str>,
}

impl Glb {
    fn new(meshopt: Option<&'static str>) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [], "bufferViews": [], "buffers": [{}, { "byteLength": 4096 }],
            "extensionsRequired": [meshopt.unwrap_or("KHR_mesh_quantization")],
        });
        Self {
            json,
            buffer: Vec::new(),
            meshopt,
        }
    }

    /// Adds an accessor with a view of its own. `packing` is a mode and a filter of meshopt.
    fn add(&mut self, mut accessor: Value, bytes: &[u8], stride: usize, packing: [&str; 2]) {
        let (count, offset) = (bytes.len() / stride, self.buffer.len());
        let index = self.json["accessors"].as_array().unwrap().len();
        let mut view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(), "byteStride": stride });
        let mut stored = bytes.to_vec();
        if let Some(name) = self.meshopt {
            let indices =
                Vec::from_iter(bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)));
            let workspace = &mut Workspace::default();
            let version = VertexEncoding::new(name.starts_with("KHR").into(), 2).unwrap();
            stored = match packing[0] {
                "TRIANGLES" => {
                    codec::encode_index_buffer(&indices, IndexEncoding::DEFAULT, workspace)
                }
                "INDICES" => {
                    codec::encode_index_sequence(&indices, IndexEncoding::DEFAULT, workspace)
                }
                _ => codec::encode_vertex_buffer(bytes, count, stride, version, workspace),
            }
            .unwrap();
            view["extensions"][name] = json!({
                "buffer": 0, "byteOffset": offset, "byteLength": stored.len(), "byteStride": stride,
                "count": count, "mode": packing[0], "filter": packing[1],
            });
            (view["buffer"], view["byteOffset"]) = (json!(1), json!(512 * index));
        }
        self.buffer.extend(stored);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        (accessor["bufferView"], accessor["count"]) = (json!(index), json!(count));
        (accessor["min"], accessor["max"]) = (json!([0, 0, 0]), json!([0, 0, 0]));
        for (list, item) in [("accessors", accessor), ("bufferViews", view)] {
            self.json[list].as_array_mut().unwrap().push(item);
        }
    }

    fn add_quads(&mut self, count: u32, mode: &str) {
        let indices = (0..count).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|it| 4 * quad + it));
        self.add(
            accessor("SCALAR", 5125, false),
            &words(indices),
            4,
            [mode, "NONE"],
        );
    }

    fn bytes(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["byteLength"] = self.buffer.len().into();
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let (text_size, size) = (text.len() as u32, self.buffer.len() as u32);
        let header = words([2, 28 + text_size + size, text_size]);
        [
            b"glTF",
            &header[..],
            b"JSON",
            &text,
            &words([size]),
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }
}

const PLAIN: [&str; 2] = ["ATTRIBUTES", "NONE"];
const COMPRESSIONS: [Option<&str>; 3] = [
    None,
    Some("EXT_meshopt_compression"),
    Some("KHR_meshopt_compression"),
];

fn accessor(shape: &str, component: u32, normalized: bool) -> Value {
    json!({ "type": shape, "componentType": component, "normalized": normalized })
}

/// The gallery with its positions as integers of `size` bytes, which its node scales and moves back.
fn quantized_gallery(
    meshopt: Option<&'static str>,
    component: u32,
    size: usize,
    most: Option<f32>,
) -> Glb {
    let is_signed = component.is_multiple_of(2);
    let offset = if is_signed { 8.0 } else { 0.0 };
    let numbers = faces(GALLERY).concat().into_iter();
    let numbers = numbers.flat_map(|at| (at - offset).extend(0.0).to_array());
    let bytes =
        Vec::from_iter(numbers.flat_map(|it| (it as i16).to_le_bytes().into_iter().take(size)));
    let mut file = Glb::new(meshopt);
    file.add(
        accessor("VEC3", component, most.is_some()),
        &bytes,
        4 * size,
        PLAIN,
    );
    file.add_quads(4, if is_signed { "TRIANGLES" } else { "INDICES" });
    file.json["nodes"][0]["scale"] = json!(([most.unwrap_or(1.0); 3]));
    file.json["nodes"][0]["translation"] = json!(([offset; 3]));
    file
}

#[test]
fn quantized_and_compressed_gltf_gives_the_same_level_as_floats() {
    let types = [
        (5120, 1, 127.0),
        (5121, 1, 255.0),
        (5122, 2, 32767.0),
        (5123, 2, 65535.0),
    ];
    for (component, size, most) in types {
        for (meshopt, most) in COMPRESSIONS.into_iter().zip([Some(most), None, None]) {
            let file = quantized_gallery(meshopt, component, size, most);
            assert_twins(GALLERY.as_bytes(), "a.glb", &file.bytes(), &[]);
        }
    }
}

#[test]
fn instances_give_the_same_level_as_copies() {
    // Each tile is turned and stretched into place, and the last is mirrored.
    let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    let instances = [
        (Vec3::ZERO, Quat::IDENTITY, Vec3::new(4.0, 1.0, 9.0)),
        (Vec3::new(8.0, 0.0, 4.0), half_turn, Vec3::splat(4.0)),
        (
            Vec3::new(12.0, 0.0, 0.0),
            Quat::IDENTITY,
            Vec3::new(-4.0, 1.0, 6.0),
        ),
    ];
    let copies = [
        [5.0, 0.0, 9.0, 9.0],
        [9.0, 0.0, 13.0, 4.0],
        [13.0, 0.0, 17.0, 6.0],
    ];
    let copies = obj(&copies.map(rectangle).map(floor));
    for meshopt in COMPRESSIONS {
        let (mut file, workspace) = (Glb::new(meshopt), &mut Workspace::default());
        let vectors = || accessor("VEC3", 5126, false);
        file.add(
            vectors(),
            &floats(floor(rectangle([0.0, 0.0, 1.0, 1.0]))),
            12,
            PLAIN,
        );
        file.add_quads(1, "TRIANGLES");
        file.add(vectors(), &floats(instances.map(|it| it.0)), 12, PLAIN);
        let rotations = instances.map(|it| it.1.to_array()).concat();
        if meshopt.is_some() {
            let bytes = codec::encode_filter_quat(3, 8, 16, &rotations, workspace).unwrap();
            file.add(
                accessor("VEC4", 5122, true),
                &bytes,
                8,
                ["ATTRIBUTES", "QUATERNION"],
            );
            let scales = instances.map(|it| it.2.to_array()).concat();
            let bytes = codec::encode_filter_exp(3, 12, 16, &scales, ExpMode::Separate, workspace);
            file.add(
                vectors(),
                &bytes.unwrap(),
                12,
                ["ATTRIBUTES", "EXPONENTIAL"],
            );
        } else {
            let bytes = words(rotations.into_iter().map(f32::to_bits));
            file.add(accessor("VEC4", 5126, false), &bytes, 16, PLAIN);
            file.add(vectors(), &floats(instances.map(|it| it.2)), 12, PLAIN);
        }
        file.json["nodes"][0] = json!({ "mesh": 0, "translation": [5, 0, 0], "extensions": {
            "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 2, "ROTATION": 3, "SCALE": 4 } }
        } });
        assert_twins(&copies, "a.glb", &file.bytes(), &[]);

        file.json["accessors"][3]["count"] = json!(2);
        assert!(refusal("a.glb", &file.bytes(), &[]).contains("differ in length"));
        (2..5).for_each(|index| file.json["accessors"][index]["count"] = json!(2_000_000));
        assert!(refusal("a.glb", &file.bytes(), &[]).contains("limit of 4000000"));
    }
}

#[test]
fn textures_and_characters_make_no_difference() {
    let mut file = quantized_gallery(None, 5123, 2, None);
    file.json["extensionsRequired"] = json!(["KHR_texture_basisu", "KHR_texture_transform"]);
    file.json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
    file.json["skins"] = json!([{ "joints": [0] }]);
    file.json["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "skin": 0, "translation": [30, 0, 0] }]);
    assert_twins(GALLERY.as_bytes(), "a.glb", &file.bytes(), &[]);
}

#[test]
fn gltf_that_cannot_be_decoded_names_the_cause() {
    let view = "/bufferViews/0/extensions/EXT_meshopt_compression";
    for (path, value, cause) in [
        (
            "/extensionsRequired/0",
            json!("KHR_draco_mesh_compression"),
            "compressed with Draco",
        ),
        (
            "/extensionsRequired/0",
            json!("EXT_other"),
            "needs the extension EXT_other",
        ),
        (
            "/buffers/1/byteLength",
            json!(1_u64 << 40),
            "more than the limit",
        ),
        ("/buffers/1/byteLength", json!(8), "outside its buffer"),
        (&format!("{view}/count"), json!(1_u64 << 62), "do not fit"),
        (&format!("{view}/byteLength"), json!(9), "view 0 is damaged"),
        (&format!("{view}/byteStride"), json!(3), "view 0 is damaged"),
        (&format!("{view}/buffer"), json!(7), "outside their buffer"),
    ] {
        let mut file = quantized_gallery(COMPRESSIONS[1], 5123, 2, None);
        *file.json.pointer_mut(path).unwrap() = value;
        let said = refusal("a.glb", &file.bytes(), &[]);
        assert!(said.contains(cause), "{path}: {said}");
    }
}

#[test]
fn utf_16_gives_the_same_level_as_utf_8() {
    let graph = include_str!("../../../tests/fixtures/graph-1.json");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide =
            |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(order));
        for (name, text) in [
            ("a.obj", GALLERY),
            ("a.json", graph),
            ("a.txt", "..#\r\n..."),
        ] {
            let [plain, twin] = [text.as_bytes(), &wide(text)].map(|it| level(name, it, &[]));
            assert_eq!(plain.to_bytes(), twin.to_bytes(), "{name}");
        }
        assert!(refusal("a.gltf", &wide("{}"), &[]).contains("UTF-8"));
    }
}

/// A closed box, seen from inside.
fn room(size: Vec3) -> Vec<Vec<Vec3>> {
    let sides = (0..3).flat_map(|turn| {
        let near = floor(rectangle([0.0, 0.0, 1.0, 1.0]));
        let far = near.iter().rev().map(|&corner| corner + Vec3::Y).collect();
        let place = move |at: Vec3| Vec3::from([0, 1, 2].map(|axis| at[(axis + turn) % 3])) * size;
        [near, far].map(|side| side.into_iter().map(place).collect())
    });
    sides.collect()
}

#[test]
fn centimetres_and_z_up_are_refused_with_the_options_that_put_them_right() {
    let bare = vec![floor(rectangle([0.0, 0.0, 6.0, 5.0]))];
    for shape in [faces(GALLERY), room(Vec3::new(9.0, 3.0, 8.0)), bare] {
        for (scale, is_z_up, advice) in [
            (100.0, false, "--scale 0.01"),
            (1.0, true, "--up z"),
            (100.0, true, "--scale 0.01 --up z"),
        ] {
            let turn = |at: Vec3| {
                if is_z_up {
                    Vec3::new(at.x, -at.z, at.y)
                } else {
                    at
                }
            };
            let mut exported = shape.clone();
            exported
                .iter_mut()
                .flatten()
                .for_each(|at| *at = turn(*at) * scale);
            let said = refusal("a.obj", &obj(&exported), &[]);
            assert!(said.contains(&format!("{advice}, or")), "{said}");
            let options = Vec::from_iter(advice.split(' '));
            assert_twins(&obj(&shape), "a.obj", &obj(&exported), &options);
        }
    }
}

#[test]
fn tall_narrow_and_wide_levels_are_taken_as_they_are() {
    let (tower, corridor) = (Vec3::new(8.0, 70.0, 8.0), Vec3::new(30.0, 3.5, 2.0));
    let street = vec![
        floor(rectangle([0.0, 0.0, 400.0, 3.0])),
        wall(9.0, rectangle([0.0, 0.0, 1.0, 3.0])),
    ];
    for shape in [room(tower), room(corridor), street] {
        assert_eq!(bake("a.obj", &obj(&shape), &[])["islands"], 1);
    }
    // This one does look like a floor on its side, so it has to be said that it is not.
    let canyon = obj(&room(Vec3::new(30.0, 20.0, 3.0)));
    assert!(refusal("a.obj", &canyon, &[]).contains("--up y to take it as it is"));
    assert_eq!(bake("a.obj", &canyon, &["--up", "y"])["islands"], 1);
}

#[test]
fn other_mistakes_are_refused_before_the_slow_work() {
    let mut ceiling = floor(rectangle([0.0, 0.0, 9.0, 9.0]));
    ceiling.reverse();
    let many = format!("v 0 0 0\nf{}", " 1".repeat(4_000_003));
    let zigzag = (0..5000).map(|step| [step as f32 / 500.0, (step % 2) as f32]);
    let zigzag = zigzag.chain([[10.0, -5.0], [0.0, -5.0]]);
    for (bytes, option, cause) in [
        (GALLERY.into(), "--spacing=0", "spacing"),
        (GALLERY.into(), "--sight-range=999", "sight_range"),
        (GALLERY.into(), "--picture=no/such.png", "cannot write"),
        (GALLERY.into(), "--picture=.", "cannot write"),
        (obj(&[ceiling]), "--json", "none of its faces points up"),
        (many.into(), "--json", "limit of 4000000"),
        (
            obj(&[floor(zigzag.collect())]),
            "--json",
            "limit of 4096 corners",
        ),
    ] {
        let said = refusal("a.obj", &bytes, &[option]);
        assert!(said.contains(cause), "{said}");
    }
}
