//! Levels with a horizon: sparse nodes, coarse far sight, and geometry at the wrong scale.

use hunch::*;

use crate::common::*;

fn bake((navmesh, solid): &(Soup, Soup), def: &LevelDef) -> Result<Level> {
    Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), def)
}

fn rocky_hills(size: u32) -> (Soup, Soup) {
    let mut random = fastrand::Rng::with_seed(1);
    Soup::hills(size, |_, _| random.u32(..30) == 0)
}

fn area_at(level: &Level, place: Vec3) -> f32 {
    level.areas()[level.nearest_node(place).unwrap() as usize]
}

fn has_note(level: &Level, kind: NoteKind) -> bool {
    level.notes().iter().any(|note| note.kind == kind)
}

#[test]
fn nodes_are_dense_in_a_building_closer_at_cover_and_sparse_in_the_open() {
    let is_hut_wall =
        |x: u32, z: u32| x.abs_diff(30).max(z.abs_diff(30)) == 8 && (x, z) != (38, 30);
    let (navmesh, solid) = Soup::hills(120, |x, z| is_hut_wall(x, z) || (x, z) == (80, 80));
    let post = on_hills(60.5, 90.5);
    let solid = solid.wall(
        (post - Vec3::Y).into(),
        (post + Vec3::new(0.4, 2.0, 0.0)).into(),
    );
    let geometry = (navmesh, solid);
    let level = bake(&geometry, &LevelDef::default()).unwrap();
    for (x, z, area) in [
        (31.5, 31.5, 1.0),
        (24.5, 37.5, 1.0),
        (81.0, 79.0, 4.0),
        (90.0, 42.0, 16.0),
    ] {
        let found = area_at(&level, on_hills(x, z));
        assert!((found - area).abs() < 0.01, "{found} at {x}, {z}");
    }
    assert!(area_at(&level, post + Vec3::Z * 0.3) <= 1.0);
    assert!(level.node_count() < 120 * 120 / 5 && level.spacing() == 1.0);
    assert!(level.islands().iter().all(|&island| island == 0));

    let def = LevelDef {
        open_spacing: 1.0,
        ..LevelDef::default()
    };
    let even = bake(&geometry, &def).unwrap();
    assert!(even.areas().iter().all(|&area| area < 1.5));
    let [graded, even] = [level, even].map(|level| level.areas().iter().sum::<f32>());
    assert!((graded - even).abs() < 1.0);
}

#[test]
fn open_ground_at_any_angle_keeps_its_ways_and_its_sight_is_exact() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..12 {
        let (mut navmesh, mut solid) = rocky_hills(80);
        let turn = glam::Quat::from_rotation_y(random.f32() * 7.0);
        let scale = [0.6, 1.0, 1.7][case % 3];
        for vertex in navmesh.vertices.iter_mut().chain(&mut solid.vertices) {
            *vertex = turn * *vertex * Vec3::new(scale, 1.0, scale);
        }
        let level = bake(&(navmesh, solid), &LevelDef::default()).unwrap();
        assert!(
            level.islands().iter().all(|&island| island == 0),
            "case {case}"
        );
        let (places, mut pathfinder) = (level.positions(), Pathfinder::new(&level));
        let (mut walked, mut straight) = (0.0, 0.0);
        for node in (0..places.len() as u32).step_by(7) {
            let from = places[node as usize];
            let is_blocked = |to: Vec3, [eye, head]: [f32; 2]| {
                (level.is_blocked(from + Vec3::Y * eye, to + Vec3::Y * head)).unwrap()
            };
            for (other, _) in level.neighbours(node).unwrap() {
                assert!(
                    !is_blocked(places[other as usize], [1.2; 2]),
                    "case {case} at {from}"
                );
            }
            let seen: Vec<u32> = level.visible_nodes(node).unwrap().collect();
            for (&to, other) in places
                .iter()
                .zip(0..)
                .filter(|it| it.0.distance(from) < 20.0)
            {
                assert_eq!(
                    seen.contains(&other),
                    !is_blocked(to, [1.6, 0.9]),
                    "{from} to {to}"
                );
            }
            let goal = random.u32(..places.len() as u32);
            walked += pathfinder.find(&level, node, goal).unwrap().unwrap().length as f32;
            straight += from.distance(places[goal as usize]);
        }
        assert!(
            walked < 1.12 * straight,
            "case {case}: {}",
            walked / straight
        );
    }
}

#[test]
fn a_jump_on_open_ground_finds_nodes_at_its_ends() {
    let (navmesh, solid) = Soup::hills(100, |_, _| false);
    let jump = NavLink {
        from: on_hills(48.0, 48.0),
        to: on_hills(60.0, 52.0),
        ..NavLink::default()
    };
    let def = LevelDef::default();
    let level = Level::from_navmesh(&navmesh.mesh(), &[jump], &solid.mesh(), &def).unwrap();
    let [from, to] = [jump.from, jump.to].map(|end| level.nearest_node(end).unwrap());
    assert!(level.neighbours(from).unwrap().any(|link| link.0 == to));
}

/// Open ground of `side` cells, with a rock on one in `rarity`.
fn rocky_grid(side: usize, rarity: u32, sight_range: f32) -> Level {
    let mut random = fastrand::Rng::with_seed(3);
    let cells: Vec<u8> = (0..side * side)
        .map(|_| u8::from(random.u32(..rarity) > 0))
        .collect();
    let def = LevelDef {
        sight_range,
        ..LevelDef::default()
    };
    Level::from_grid(&cells, side, &def).unwrap()
}

#[test]
fn far_sight_is_shared_and_claims_no_view_that_is_not_there() {
    let [near, far] = [20.0, 90.0].map(|range| rocky_grid(100, 400, range));
    let bytes = far.to_bytes();
    assert!(bytes.len() < 2 * near.to_bytes().len());
    let far = Level::from_bytes(&bytes).unwrap();
    assert!(far.to_bytes() == bytes);
    let (places, mut listed, mut clear) = (far.positions(), 0, 0);
    for node in (0..places.len() as u32).step_by(97) {
        let distance = |other: u32| places[node as usize].distance(places[other as usize]);
        let is_clear = |other: u32| {
            !far.is_blocked(places[node as usize], places[other as usize])
                .unwrap()
        };
        let seen: Vec<u32> = far.visible_nodes(node).unwrap().collect();
        assert!(seen.is_sorted_by(|a, b| a < b) && seen.iter().all(|&other| is_clear(other)));
        let close = seen
            .iter()
            .copied()
            .filter(|&other| distance(other) <= 20.0);
        assert!(close.eq(near.visible_nodes(node).unwrap()));
        listed += seen.len();
        clear += (0..places.len() as u32)
            .filter(|&it| distance(it) <= 90.0 && is_clear(it))
            .count();
    }
    assert!(
        listed < clear && 3 * listed > 2 * clear,
        "{listed} of {clear}"
    );
}

#[test]
fn a_bake_of_open_ground_gives_the_same_level_in_slices_of_any_size() {
    let (navmesh, solid) = rocky_hills(60);
    let def = LevelDef::default();
    let files = [1, 77, u32::MAX].map(|nodes| {
        let mut bake = Bake::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &def).unwrap();
        while bake.advance(nodes).unwrap() < 1.0 {}
        bake.finish().unwrap().to_bytes()
    });
    assert!(files[0] == files[1] && files[1] == files[2]);
}

/// The file is a plain 90 m square with one wall and 6 m of sight, as format 2 saved it. It must load
/// in every later release.
#[test]
fn a_level_of_format_2_still_loads() {
    let level = Level::from_bytes(include_bytes!("../fixtures/format-2.hunchlevel")).unwrap();
    assert!(level.spacing() == 1.0 && area_at(&level, point(22.0, 46.0)) > 15.9);
    let [left, right] = [44.0, 46.0].map(|x| point(x, 45.0));
    assert!(level.is_blocked(left + Vec3::Y, left - Vec3::Y).unwrap());
    assert!(level.is_blocked(left + Vec3::Y, right + Vec3::Y).unwrap());
    let [left, right] = [left, right].map(|place| level.nearest_node(place).unwrap());
    let seen: Vec<u32> = level.visible_nodes(left).unwrap().collect();
    assert!(seen.len() > 3 && !seen.contains(&right));
}

#[test]
fn a_point_far_from_the_level_belongs_to_the_nearest_node() {
    let level = rocky_grid(60, 10, 2.0);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let place = point(61.0 + 500.0 * random.f32(), 200.0 * random.f32() - 70.0);
        let distances = level.positions().iter().map(|node| node.distance(place));
        let found = level.positions()[level.nearest_node(place).unwrap() as usize];
        assert!(found.distance(place) < distances.fold(f32::MAX, f32::min) + 1e-3);
    }
}

#[test]
fn geometry_with_z_up_or_in_centimetres_is_refused_with_the_remedy() {
    let house = || Soup::from_map(include_str!("../../levels/manor.txt"));
    let swap: fn(Vec3) -> Vec3 = |point| Vec3::new(point.x, point.z, point.y);
    for ((mut navmesh, mut solid), change, remedy) in [
        (house(), swap, "Swap Y and Z"),
        (rocky_hills(40), swap, "Swap Y and Z"),
        (
            house(),
            |point| point * 100.0,
            "divide every coordinate by 100",
        ),
        (
            rocky_hills(40),
            |point| point * 100.0,
            "divide every coordinate by 100",
        ),
    ] {
        for vertex in navmesh.vertices.iter_mut().chain(&mut solid.vertices) {
            *vertex = change(*vertex);
        }
        let bake = Bake::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &LevelDef::default());
        let message = bake.err().expect(remedy).to_string();
        assert!(message.contains(remedy), "{message}");
    }
}

#[test]
fn a_bare_plain_may_be_in_centimetres_and_gets_a_note() {
    let plain = || Soup::default().floor([0.0; 3], [200.0, 0.0, 150.0]);
    let fence = Soup::default().wall([50.0, 0.0, 50.0], [150.0, 2.0, 50.0]);
    for (geometry, is_in_doubt) in [
        ((plain(), Soup::default()), true),
        ((plain(), fence), false),
        (rocky_hills(100), false),
    ] {
        let level = bake(&geometry, &LevelDef::default()).unwrap();
        assert_eq!(has_note(&level, NoteKind::MaybeCentimetres), is_in_doubt);
    }
}
