//! What a bake says that it took, and the fingerprint of its input.

use hunch::*;

use crate::common::*;

#[test]
fn a_summary_says_what_was_taken_as_floor_and_as_wall() {
    let (navmesh, walls) = Soup::from_map("....#.. ....#..");
    let level = Level::from_bytes(&navmesh.level(&walls, 1.0).to_bytes()).unwrap();
    let summary = level.summary();
    assert_eq!(
        (
            summary.wall_source,
            summary.wall_triangles,
            summary.floor_triangles
        ),
        (WallSource::Occluders, 16, 0)
    );
    assert_eq!(
        (
            summary.island_count,
            summary.floor_area.round(),
            summary.largest_island_area.round()
        ),
        (2, 12.0, 8.0)
    );
    let bare = Level::from_graph(&[Node::default()], &[], &[], &LevelDef::default()).unwrap();
    let levels = [
        &navmesh.level(&Soup::default(), 1.0),
        &Sketch::hall(2, 2).level,
        &bare.into(),
    ];
    assert_eq!(
        levels.map(|it| it.summary().wall_source),
        [WallSource::Borders, WallSource::Cells, WallSource::Links]
    );
}

#[test]
fn a_fingerprint_changes_with_the_input_but_not_with_its_order_or_last_bits() {
    let floor = Soup::default().floor([0.0; 3], [8.0, 0.0, 8.0]);
    let walls = |xs: &[f32]| {
        xs.iter().fold(Soup::default(), |soup, &x| {
            soup.wall([x, 0.0, 0.0], [x, 3.0, 4.0])
        })
    };
    let of = |xs: &[f32], links: &[NavLink], def: &LevelDef| {
        navmesh_fingerprint(&floor.mesh(), links, &walls(xs).mesh(), def).unwrap()
    };
    let (def, finer) = (
        LevelDef::default(),
        LevelDef {
            spacing: 0.5,
            ..Default::default()
        },
    );
    let first = of(&[2.0, 5.0], &[], &def);
    assert_eq!(first, of(&[5.00001, 1.99999], &[], &def));
    let mut all = vec![
        first,
        of(&[2.0, 5.01], &[], &def),
        of(&[2.0], &[], &def),
        of(&[2.0, 5.0], &[NavLink::default()], &def),
        of(&[2.0, 5.0], &[], &finer),
    ];
    let gapped = LevelDef { has_gaps: 1, ..def };
    for (cells, width, def) in [
        ([1, 2, 0, 1], 2, def),
        ([1, 2, 0, 1], 4, def),
        ([1, 0, 2, 1], 2, def),
        ([1, 2, 0, 1], 2, gapped),
        ([1, 1, 0, 1], 2, gapped),
    ] {
        all.push(grid_fingerprint(&cells, width, &def).unwrap());
    }
    assert_eq!(std::collections::BTreeSet::from_iter(&all).len(), all.len());
    // Users' projects store fingerprints, so these must never change.
    assert_eq!([all[4], all[8]], [8550134571031964980, 506391219754007893]);
}
