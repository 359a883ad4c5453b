//! Other people's meshes and Quake levels, baked and then played in the arena.

use glam::Vec3;
use hunch::Level;

use crate::bake::faces;
use crate::{data, json, mean};

/// Every triangle in turn, in double precision, by the sides of its edges that the line passes.
fn is_blocked(faces: &[Vec<Vec3>], from: Vec3, to: Vec3) -> bool {
    let volume = |[a, b, c, d]: [Vec3; 4]| {
        (b - a)
            .as_dvec3()
            .cross((c - a).as_dvec3())
            .dot((d - a).as_dvec3())
            > 0.0
    };
    faces
        .iter()
        .flat_map(|face| face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]))
        .any(|[a, b, c]| {
            let side = |p, q| volume([from, to, p, q]);
            volume([a, b, c, from]) != volume([a, b, c, to])
                && side(a, b) == side(b, c)
                && side(b, c) == side(c, a)
        })
}

#[test]
fn on_real_levels_sight_agrees_with_ray_casts_and_hunch_beats_every_rival() {
    let Some(data) = data() else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    // The steps of nav_test's stairs are over a metre high.
    for (name, climb) in [
        ("meshes/dungeon.obj", "0.9"),
        ("meshes/nav_test.obj", "1.5"),
        ("bsp/lq_e0m1.bsp", "0.6"),
        ("bsp/lq_e0m3.bsp", "0.6"),
    ] {
        let source = data.join(name);
        json(
            folder.path(),
            &[
                "bake",
                source.to_str().unwrap(),
                "--out",
                "baked",
                "--climb",
                climb,
            ],
        );
        let level =
            Level::from_bytes(&std::fs::read(folder.path().join("baked")).unwrap()).unwrap();
        let faces = name
            .ends_with(".obj")
            .then(|| faces(&std::fs::read_to_string(&source).unwrap()));

        let mut random = fastrand::Rng::with_seed(1);
        let pairs = std::iter::repeat_with(|| [(); 2].map(|()| random.usize(..level.node_count())));
        let pairs = pairs
            .filter(|&[a, b]| level.positions()[a].distance(level.positions()[b]) < 20.0)
            .take(3000);
        let agrees = |&[a, b]: &[usize; 2]| {
            let (eye, head) = (
                level.positions()[a] + Vec3::Y * 1.6,
                level.positions()[b] + Vec3::Y * 0.9,
            );
            let blocked = faces.as_ref().map_or_else(
                || level.is_blocked(eye, head).unwrap(),
                |faces| is_blocked(faces, eye, head),
            );
            level
                .visible_nodes(a as u32)
                .unwrap()
                .any(|node| node as usize == b)
                != blocked
        };
        let agreed = pairs.filter(agrees).count();
        assert!(agreed >= 2970, "{agreed} of 3000 on {name}");

        let report = json(folder.path(), &["arena", "baked", "--hunts", "60"]);
        println!(
            "{name}: {agreed} of 3000 agree; {:.1?}",
            ["hunch", "flood", "likeliest", "last_known"].map(|squad| mean(&report, squad))
        );
        assert!(
            ["flood", "likeliest", "last_known"]
                .iter()
                .all(|rival| mean(&report, rival) > mean(&report, "hunch")),
            "{name}: {report:#}"
        );
    }
}
