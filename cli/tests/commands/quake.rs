//! Quake 3's brushes and patches, and every Quake's lifts and teleporters.

use glam::Vec3;
use hunch::{Level, Pathfinder};

use crate::bake::{bsp_with, floats, level, refusal, words};

/// Each shader's surface flags and contents.
const SHADERS: [[u32; 2]; 6] = [
    [0, 1],
    [0x4080, 0x1_0000],
    [0, 0x2000_0001],
    [0x4000, 0x2000_0020],
    [4, 1],
    [0, 8],
];
const STONE: u32 = 0;
const CLIP: u32 = 1;
const GLASS: u32 = 2;
const WATER: u32 = 3;
const SKY: u32 = 4;
const LAVA: u32 = 5;

/// The level is sealed at this height, in metres.
const ROOF: f32 = 12.0;

/// Two opposite corners, in Hunch's metres.
type Block = [[f32; 3]; 2];

fn units(metres: [f32; 3]) -> Vec3 {
    Vec3::new(metres[0], -metres[2], metres[1]) * 32.0
}

fn bounds(block: Block) -> [Vec3; 2] {
    let [a, b] = block.map(units);
    [a.min(b), a.max(b)]
}

fn entity(class: &str, pairs: &[(&str, &str)]) -> String {
    let pairs = pairs
        .iter()
        .map(|(key, value)| format!("\"{key}\" \"{value}\"\n"));
    format!(
        "{{\n\"classname\" \"{class}\"\n{}}}\n",
        pairs.collect::<String>()
    )
}

fn marker(class: &str, metres: [f32; 3]) -> String {
    let at = units(metres);
    let origin = format!("{} {} {}", at.x, at.y, at.z);
    entity(
        class,
        &[
            ("message", "}"),
            ("targetname", "there"),
            ("origin", &origin),
        ],
    )
}

#[derive(Clone, Default)]
struct Quake3 {
    brushes: Vec<(Block, u32)>,
    /// Three rows of three control points.
    patch: Option<([[f32; 3]; 9], u32)>,
    /// The box of model 1.
    model: Block,
    entities: String,
}

impl Quake3 {
    fn bytes(&self) -> Vec<u8> {
        let mut lumps = vec![Vec::new(); 17];
        let plane =
            |normal: Vec3, distance: f32| [floats([normal]), words([distance.to_bits()])].concat();
        let count = self.brushes.len() as u32;
        lumps[0] = self.entities.clone().into();
        lumps[1] = SHADERS
            .map(|flags| [vec![0; 64], words(flags)].concat())
            .concat();
        for (&(block, shader), brush) in self.brushes.iter().zip(0..) {
            let [low, high] = bounds(block);
            for axis in Vec3::AXES {
                lumps[2]
                    .extend([plane(-axis, -low.dot(axis)), plane(axis, high.dot(axis))].concat());
            }
            lumps[8].extend(words([6 * brush, 6, shader]));
            lumps[9].extend(words((0..6).flat_map(|side| [6 * brush + side, shader])));
        }
        // The tree has one node, with the void above the roof and every brush below it.
        lumps[2].extend(plane(Vec3::Z, 32.0 * ROOF));
        lumps[3] = [words([6 * count, !0, !1]), vec![0; 24]].concat();
        lumps[4] = [words([!0]), vec![0; 88], words([count])].concat();
        lumps[6] = words(0..count);
        let world = [
            vec![0; 24],
            words([0, self.patch.is_some().into(), 0, count]),
        ];
        lumps[7] = [world.concat(), floats(bounds(self.model)), vec![0; 16]].concat();
        if let Some((controls, shader)) = self.patch {
            lumps[10] = controls
                .map(|at| [floats([units(at)]), vec![0; 32]].concat())
                .concat();
            lumps[13] = [words([shader, !0, 2, 0, 9]), vec![0; 76], words([3, 3])].concat();
        }
        let (mut bytes, mut offset) = ([&b"IBSP"[..], &words([46])].concat(), 8 + 8 * 17);
        for lump in &lumps {
            bytes.extend(words([offset, lump.len() as u32]));
            offset += lump.len() as u32;
        }
        [bytes, lumps.concat()].concat()
    }

    fn level(&self) -> Level {
        level("a.bsp", &self.bytes(), &[])
    }
}

/// Whether there is a way from `from` to `to`, and whether there is one back.
fn ways(level: &Level, ends: [[f32; 3]; 2]) -> [bool; 2] {
    let [from, to] = ends.map(|end| level.nearest_node(end.into()).unwrap());
    let mut pathfinder = Pathfinder::new(level);
    [(from, to), (to, from)].map(|(from, to)| pathfinder.find(level, from, to).unwrap().is_some())
}

#[test]
fn each_kind_of_brush_stops_walkers_and_sight_as_it_does_in_the_game() {
    let ends = [[2.0, 0.0, 3.0], [14.0, 0.0, 3.0]];
    for (shader, stops_walkers, stops_sight) in [
        (STONE, true, true),
        (CLIP, true, false),
        (GLASS, true, false),
        (WATER, false, false),
    ] {
        let level = Quake3 {
            brushes: vec![
                ([[0.0, -1.0, 0.0], [16.0, 0.0, 6.0]], STONE),
                ([[6.0, 0.0, 0.0], [10.0, ROOF, 6.0]], shader),
                ([[0.0, ROOF, 0.0], [16.0, ROOF + 1.0, 6.0]], STONE),
                ([[0.0, -4.0, 6.0], [16.0, -3.0, 12.0]], STONE),
                ([[0.0, -3.0, 6.0], [16.0, -1.0, 12.0]], LAVA),
                ([[-9.0, -9.0, -9.0], [25.0, -8.0, 15.0]], SKY),
            ],
            ..Quake3::default()
        }
        .level();
        assert_eq!(ways(&level, ends), [!stops_walkers; 2], "{shader}");
        let [from, to] = ends.map(|end| Vec3::from(end) + Vec3::Y);
        assert_eq!(level.is_blocked(from, to).unwrap(), stops_sight, "{shader}");
        // Nobody stands on the roof, on the sky, under lava or inside the wall.
        let is_inside = |at: &Vec3| stops_walkers && (7.5..8.5).contains(&at.x);
        let stray = (level.positions().iter()).find(|at| at.y.abs() > 0.3 || is_inside(at));
        assert_eq!(stray, None, "{shader}");
    }
}

/// Two floors with a gap of 4 m between them, the second `height` above the first.
fn two_floors(height: f32) -> (Quake3, [[f32; 3]; 2]) {
    let brushes = vec![
        ([[0.0, -1.0, 0.0], [8.0, 0.0, 6.0]], STONE),
        ([[12.0, -1.0, 0.0], [20.0, height, 6.0]], STONE),
    ];
    let map = Quake3 {
        brushes,
        ..Quake3::default()
    };
    (map, [[1.0, 0.0, 3.0], [19.0, height, 3.0]])
}

#[test]
fn a_curved_bridge_is_walked_on_if_it_is_solid() {
    let (mut map, ends) = two_floors(0.0);
    let arch = [5.0, 1.0_f32].map(|z| [[8.0, 0.0, z], [10.0, 1.5, z], [12.0, 0.0, z]]);
    let rows = [arch[0], arch[0].map(|[x, y, _]| [x, y, 3.0]), arch[1]];
    let controls = rows.as_flattened().try_into().unwrap();
    map.patch = Some((controls, STONE));
    let level = map.level();
    assert_eq!(ways(&level, ends), [true; 2]);
    // The curve rises half as high as its control point.
    let top = level.positions().iter().map(|at| at.y).fold(0.0, f32::max);
    assert!((0.6..0.9).contains(&top), "{top}");
    map.patch = Some((controls, WATER));
    assert_eq!(ways(&map.level(), ends), [false; 2]);
}

#[test]
fn a_lift_links_its_two_stops_both_ways() {
    let deck = |low, high| [[8.0, low, 1.0], [12.0, high, 5.0]];
    for (height, model, class, pairs, is_linked) in [
        (5.0, deck(4.75, 5.0), "func_plat", ("height", "160"), true),
        (5.0, deck(-0.25, 5.0), "func_plat", ("speed", "9"), true),
        (1.25, deck(1.0, 1.25), "func_plat", ("height", "40"), true),
        (5.0, deck(-0.25, 5.0), "func_door", ("angle", "-2"), true),
        (5.0, deck(-5.25, 0.0), "func_door", ("angle", "-1"), true),
        (5.0, deck(-0.25, 5.0), "func_door", ("angle", "90"), false),
        (5.0, deck(4.75, 5.0), "func_plat", ("height", "64"), false),
    ] {
        let (mut map, ends) = two_floors(height);
        (map.model, map.entities) = (model, entity(class, &[("model", "*1"), pairs]));
        assert_eq!(
            ways(&map.level(), ends),
            [is_linked; 2],
            "{class} {pairs:?}"
        );
    }
}

#[test]
fn teleporters_and_jump_pads_link_one_way() {
    let exit = marker("misc_teleporter_dest", [16.0, 9.0, 3.0]);
    for (class, flags, target, is_linked) in [
        ("trigger_teleport", "0", &exit, true),
        ("trigger_teleport", "1", &exit, false),
        ("trigger_teleport", "0", &String::new(), false),
        (
            "trigger_push",
            "0",
            &marker("target_position", [10.0, 7.0, 3.0]),
            true,
        ),
        (
            "trigger_push",
            "0",
            &marker("target_position", [8.0, 3.0, 3.0]),
            false,
        ),
    ] {
        let (mut map, ends) = two_floors(5.0);
        map.model = [[5.0, 0.0, 2.0], [7.0, 0.5, 4.0]];
        let pairs = [("model", "*1"), ("Target", "There"), ("spawnflags", flags)];
        map.entities = entity(class, &pairs) + target;
        assert_eq!(
            ways(&map.level(), ends),
            [is_linked, false],
            "{}",
            map.entities
        );
    }
}

#[test]
fn a_teleporter_of_quake_1_or_2_is_linked() {
    let (entrance, exit) = ([2.0, 0.0, 2.0], [22.0, 3.0, 2.0]);
    let origin = ("origin", "64 -64 0");
    for (quake, class) in [(1, "trigger_teleport"), (2, "misc_teleporter")] {
        let entities = entity(class, &[origin, ("target", "there")]) + &marker("any", exit);
        let level = level("a.bsp", &bsp_with(quake, 0, entities.as_bytes()), &[]);
        let node = level.nearest_node(entrance.into()).unwrap();
        let mut neighbours = level.neighbours(node).unwrap();
        assert!(neighbours.any(|(next, metres)| metres < 1.5
            && level.positions()[next as usize].distance(exit.into()) < 1.5));
    }
}

#[test]
fn a_damaged_quake_3_level_is_refused() {
    let (mut map, _) = two_floors(0.0);
    let bytes = map.bytes();
    for length in (0..bytes.len()).step_by(97) {
        refusal("a.bsp", &bytes[..length], &[]);
    }
    let version = [&b"IBSP"[..], &words([47]), &bytes[8..]].concat();
    assert!(refusal("a.bsp", &version, &[]).contains("version 47 of IBSP"));
    map.entities = entity("func_static", &[("model", "*0")]).repeat(400_000);
    assert!(refusal("a.bsp", &map.bytes(), &[]).contains("more than the limit"));
    map.entities = entity("func_plat", &[("model", "*7")]);
    assert!(refusal("a.bsp", &map.bytes(), &[]).contains("a model that is not there"));
    (map.entities, map.brushes[0].1) = (String::new(), 99);
    assert!(refusal("a.bsp", &map.bytes(), &[]).contains("damaged"));
}
