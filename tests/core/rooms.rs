//! Rooms and openings, their names, and belief by room.

use std::collections::BTreeSet;
use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// Each letter is a room. The hall has pillars, and `d` has two doors on the corridor.
const HOUSE: &str = "
    ##############################
    #aaaaaa#bbbbbbbbbbbbbb#dddddd#
    #aaaaaa#bbbbbbbbbbbbbb#dddddd#
    #aaaaaa.bbb##bbbb##bbb#dddddd#
    #aaaaaa#bbb##bbbb##bbb#dddddd#
    #aaaaaa#bbbbbbbbbbbbbb#dddddd#
    #aaaaaa#bbbbbbbbbbbbbb#dddddd#
    ###.##########..#######.####.#
    #cccccccccccccccccccccccccccc#
    #cccccccccccccccccccccccccccc#
    ##############################";

/// Each node's cell of the house, as its letter.
fn letters(level: &Level) -> impl Iterator<Item = (char, u32)> {
    let house = Sketch::new(HOUSE);
    let nodes = level.positions().iter().zip(level.node_rooms());
    nodes.map(move |(&position, &room)| (house.mark_at(position), room))
}

fn assert_is_the_house(level: &Level, name: &str) {
    let pairs = BTreeSet::from_iter(letters(level).filter(|it| it.0.is_alphabetic()));
    assert_eq!(pairs.len(), 4, "{name}: {pairs:?}");
    assert_eq!(
        (level.rooms().len(), level.openings().len()),
        (4, 5),
        "{name}"
    );
    for (letter, room) in pairs {
        let is_corridor = level.rooms()[room as usize].kind == RoomKind::Corridor;
        assert_eq!(is_corridor, letter == 'c', "{name}: {letter}");
    }
    for door in [
        (7.5, 3.5),
        (3.5, 7.5),
        (15.0, 7.5),
        (23.5, 7.5),
        (28.5, 7.5),
    ] {
        let is_there = |it: &Opening| it.position().distance(point(door.0, door.1)) < 1.0;
        assert!(level.openings().iter().any(is_there), "{name}: {door:?}");
    }
}

/// What holds for the rooms of any level.
fn assert_is_sound(level: &Level) {
    let rooms = level.node_rooms();
    let area: f32 = level.rooms().iter().map(|room| room.area).sum();
    assert!((area / level.summary().floor_area - 1.0).abs() < 1e-3);
    for (number, room) in (0..).zip(level.rooms()) {
        assert_eq!(rooms[room.node as usize], number);
    }
    let joined = BTreeSet::from_iter(level.openings().iter().map(|it| (it.room, it.other_room)));
    for (node, &room) in (0..).zip(rooms) {
        for (other, _) in level.neighbours(node).unwrap() {
            let other = rooms[other as usize];
            assert!(room == other || joined.contains(&(room.min(other), room.max(other))));
        }
    }
    let loaded = Level::from_bytes(&level.to_bytes()).unwrap();
    assert!(loaded.rooms() == level.rooms() && loaded.openings() == level.openings());
    assert_eq!(loaded.node_rooms(), rooms);
}

#[test]
fn a_house_has_the_same_rooms_however_it_is_baked() {
    let grid = Sketch::new(HOUSE).level;
    let (nodes, links) = waypoints_of(&grid);
    let graph = Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap();
    let (navmesh, walls) = Soup::from_map(HOUSE);
    for (name, level) in [
        ("grid", grid),
        ("fine grid", Sketch::scaled(HOUSE, 1.0, 2).level),
        ("navmesh", navmesh.level(&walls, 1.0)),
        ("fine navmesh", navmesh.level(&walls, 0.7)),
        ("lattice of waypoints", graph.into()),
    ] {
        assert_is_the_house(&level, name);
        assert_is_sound(&level);
    }
    assert_eq!(Sketch::scaled(HOUSE, 3.0, 1).level.rooms().len(), 4);
}

#[test]
fn the_sample_levels_have_the_rooms_that_a_person_would_count() {
    let offices = Sketch::new(include_str!("../../levels/offices.txt")).level;
    assert_eq!(offices.rooms().len(), 52);
    // Shelves and crates do not divide the halls of the warehouse.
    let warehouse = Sketch::new(include_str!("../../levels/warehouse.txt")).level;
    let halls = warehouse.rooms().iter().filter(|room| room.area > 300.0);
    assert_eq!(halls.count(), 6);
    if let Some(map) = data("grids/room-64-64-8.map") {
        assert_eq!(Sketch::new(&map).level.rooms().len(), 64);
    }
}

#[test]
fn any_level_is_divided_soundly() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..40 {
        assert_is_sound(&random_sketch(&mut random, 1 + round, 24, round as f32 / 70.0).level);
        let mut place = || Vec3::new(random.f32(), 0.2 * random.f32(), random.f32()) * round as f32;
        let nodes = Vec::from_iter((0..30).map(|_| Node::at(place())));
        let walls = Vec::from_iter((0..round % 8).map(|_| Wall {
            from: place(),
            to: place(),
            height: 3.0,
        }));
        let links = Vec::from_iter((0..70).map(|index| {
            let from = random.u32(..30);
            Link {
                one_way: u32::from(index % 9 == 0),
                ..Link::two_way(from, (from + random.u32(1..30)) % 30)
            }
        }));
        assert_is_sound(&Level::from_graph(&nodes, &links, &walls, &LevelDef::default()).unwrap());
    }
}

#[test]
fn stairs_are_a_room_between_two_storeys_and_a_drop_is_an_opening() {
    let navmesh = Soup::default()
        .floor([0.0, 0.0, 0.0], [10.0, 0.0, 10.0])
        .floor([10.0, 0.0, 0.0], [18.0, 3.0, 3.0])
        .floor([18.0, 3.0, 0.0], [26.0, 3.0, 10.0])
        .floor([10.0, 3.0, 4.0], [18.0, 3.0, 10.0])
        .floor([4.0, 3.0, 4.0], [10.0, 3.0, 10.0]);
    let drop = NavLink {
        from: Vec3::new(4.5, 3.0, 7.5),
        to: point(3.5, 7.5),
        one_way: 1,
        ..NavLink::default()
    };
    let def = LevelDef::default();
    let level = Level::from_navmesh(&navmesh.mesh(), &[drop], &Mesh::default(), &def).unwrap();
    assert_is_sound(&level);
    let places = [(7.0, 0.0, 7.0), (14.0, 1.5, 1.5), (7.0, 3.0, 7.0)];
    let [below, stairs, above] = places.map(|place| level.room_at(place.into()).unwrap());
    assert_eq!(BTreeSet::from([below, stairs, above]).len(), 3);
    assert_eq!(level.rooms()[stairs as usize].kind, RoomKind::Stairs);
    assert_eq!((level.rooms().len(), level.openings().len()), (3, 3));
}

#[test]
fn hills_are_one_stretch_of_open_ground() {
    let (navmesh, solid) = Soup::hills(80, |x, z| (x * 7 + z * 13) % 97 == 0);
    let level = navmesh.level(&solid, 1.0);
    let kinds = Vec::from_iter(level.rooms().iter().map(|room| room.kind));
    assert_eq!(kinds, [RoomKind::OpenGround]);
}

/// Two rooms, with a door between them at (10, 5) and a door from the second to a corridor.
fn waypoint_house(places: &[(f32, f32)], links: &[(u32, u32)], has_walls: bool) -> Level {
    let walls = [
        [0.0, 0.0, 20.0, 0.0],
        [0.0, 0.0, 0.0, 12.0],
        [20.0, 0.0, 20.0, 12.0],
        [10.0, 0.0, 10.0, 4.4],
        [10.0, 5.6, 10.0, 10.0],
        [0.0, 10.0, 14.4, 10.0],
        [15.6, 10.0, 20.0, 10.0],
        [0.0, 12.0, 20.0, 12.0],
    ];
    let walls = walls.map(|[x, z, i, k]| Wall {
        from: point(x, z),
        to: point(i, k),
        height: 3.0,
    });
    let nodes = Vec::from_iter(places.iter().map(|&(x, z)| Node::at(point(x, z))));
    let links = Vec::from_iter(links.iter().map(|&(from, to)| Link::two_way(from, to)));
    let walls = if has_walls { &walls[..] } else { &[] };
    Level::from_graph(&nodes, &links, walls, &LevelDef::default()).unwrap()
}

#[test]
fn sparse_waypoints_are_divided_at_their_doorways() {
    let first = [(2.0, 2.0), (2.0, 8.0), (7.0, 5.0)];
    let second = [(13.0, 5.0), (18.0, 2.0), (15.0, 8.0)];
    let corridor = [(15.0, 11.0), (8.0, 11.0), (2.0, 11.0), (19.0, 11.0)];
    let places = [&first[..], &second, &corridor, &[(10.0, 5.0)]].concat();
    let inside = [
        (0, 1),
        (1, 2),
        (2, 0),
        (3, 4),
        (4, 5),
        (5, 3),
        (5, 6),
        (6, 7),
        (7, 8),
        (6, 9),
    ];
    let straight_through = [&inside[..], &[(2, 3)]].concat();
    let by_the_doorway = [&inside[..], &[(2, 10), (10, 3)]].concat();
    for (places, links) in [(&places[..10], straight_through), (&places, by_the_doorway)] {
        let level = waypoint_house(places, &links, true);
        assert_eq!(level.node_rooms()[..10], [0, 0, 0, 1, 1, 1, 2, 2, 2, 2]);
        assert_eq!((level.rooms().len(), level.openings().len()), (3, 2));
        let door = level.openings().iter().find(|it| it.room == 0).unwrap();
        assert!(door.position().distance(point(10.0, 5.0)) < 0.01);
        assert!((door.from.distance(door.to) - 1.2).abs() < 0.01);

        let bare = waypoint_house(places, &links, false);
        assert_eq!(bare.node_rooms()[..7], [0, 0, 0, 1, 1, 1, 2]);
    }
}

#[test]
fn a_level_of_release_0_1_0_gets_its_rooms_when_it_is_loaded() {
    let level = Level::from_bytes(include_bytes!("../fixtures/format-1.hunchlevel")).unwrap();
    assert_is_sound(&level);
    let [above, below] = [3.0, 0.0].map(|y| level.room_at(Vec3::new(17.0, y, 3.0)).unwrap());
    assert_ne!(above, below);
}

#[test]
fn names_survive_a_save_and_a_new_bake() {
    let house = Sketch::new(HOUSE);
    let mut world = World::new(house.level.clone(), &WorldDef::default()).unwrap();
    let (hall, door) = (point(15.0, 2.0), point(8.5, 3.5));
    let marker = (world.add_marker(hall + Vec3::Y, MarkerKind::Room, "the hal")).unwrap();
    world.set_marker_name(marker, "the hall").unwrap();
    (world.add_marker(point(9.0, 1.0), MarkerKind::Room, "a corner of it")).unwrap();
    (world.add_marker(door, MarkerKind::Opening, "the pantry door")).unwrap();
    let check = |world: &World| {
        let name_at = |place| world.room_name(world.level().room_at(place).unwrap());
        assert_eq!(name_at(point(20.0, 6.0)), Ok("the hall"));
        assert_eq!(name_at(point(3.0, 3.0)), Ok(""));
        for (number, opening) in (0..).zip(world.level().openings()) {
            let is_named = world.opening_name(number) == Ok("the pantry door");
            assert_eq!(is_named, opening.position().distance(door) < 2.0);
        }
    };
    check(&world);

    let (navmesh, walls) = Soup::from_map(&HOUSE.replacen("#aaaaaa#", "#a#aaaa#", 1));
    let rebaked: Arc<Level> = navmesh.level(&walls, 0.7);
    let mut restored = World::new(rebaked.clone(), &WorldDef::default()).unwrap();
    restored.restore(&world.save()).unwrap();
    check(&restored);
    world.set_level(rebaked).unwrap();
    check(&world);

    world.set_fixture_enabled(marker, false).unwrap();
    let room = world.level().room_at(hall).unwrap();
    assert_eq!(world.room_name(room), Ok("a corner of it"));
    assert!(world.room_name(4).is_err() && world.opening_name(5).is_err());
    let spot = world.add_hiding_spot(hall).unwrap();
    assert!(world.set_marker_name(spot, "a locker").is_err());
}

#[test]
fn belief_by_room_is_the_sum_over_its_nodes() {
    let house = Sketch::new(HOUSE);
    let mut game = Game::new(&house.level, &[point(27.0, 2.0)]);
    for mark in ['a', 'b', 'b'] {
        (game
            .world
            .add_marker(house.place(mark), MarkerKind::Room, "the west wing"))
        .unwrap();
    }
    for seconds in [0.0, 0.5, 3.0] {
        game.play(seconds);
        let by_room = game.world.room_belief(game.squad, game.target).unwrap();
        let mut sums = vec![0.0; by_room.len()];
        for (&room, chance) in house.level.node_rooms().iter().zip(game.belief()) {
            sums[room as usize] += chance;
        }
        assert!(by_room.iter().zip(&sums).all(|(a, b)| (a - b).abs() < 1e-4));
        let wing = (game.world).belief_in_room(game.squad, game.target, "the west wing");
        assert!((wing.unwrap() - sums[0] - sums[1]).abs() < 1e-4);
        game.sight(point(12.0, 2.0), Vec3::NEG_X);
    }
    let unknown = game
        .world
        .belief_in_room(game.squad, game.target, "the attic");
    assert!(unknown.unwrap_err().to_string().contains("the attic"));
}

/// Each letter is a room. The short walls between the doorways stand free, as furniture does.
const VILLA: &str = "
    ###############################
    #aaaaaaaa#bbbbbbbbbbb#cccccccc#
    #aaaaaaaa#bbbbbbbbbbb#cccccccc#
    #aaaaaaaa#bbbbbbbbbbb#cccccccc#
    #aaaaaaaa.bbbbbbbbbbb.cccccccc#
    #aaaaaaaa.bbbbbbbbbbb#cccccccc#
    #aaaaaaaa#bbbbbbbbbbb#cccccccc#
    #aaaaaaaa#bbbbbbbbbbb#cccccccc#
    ###..#####bbbbbbbbbbb#####.####
    #dddddddd#bbbbbbbbbbb#eeeeeeee#
    #dddddddd#bbbbbbbbbbb#eeeeeeee#
    #dddddddd.bbbbbbbbbbb.eeeeeeee#
    #dddddddd.bbbbbbbbbbb.eeeeeeee#
    #dddddddd#bbbbbbbbbbb#eeeeeeee#
    ####..########..#########..####
    #fffffffffffffffffffffffffffff#
    #fffffffffffffffffffffffffffff#
    #fffffffffffffffffffffffffffff#
    #fffffffffffffffffffffffffffff#
    #fffffffffffffffffffffffffffff#
    ###############################";

/// The villa with pieces of furniture that keep clear of its doorways and of each other.
fn furnished_villa(random: &mut fastrand::Rng, mut pieces: u32) -> String {
    let mut rows = Vec::from_iter(VILLA.split_whitespace().map(|row| row.as_bytes().to_vec()));
    while pieces > 0 {
        let (width, depth) = [(1, 1), (2, 1), (1, 2), (3, 1), (2, 2)][random.usize(..5)];
        let (x, z) = (random.usize(1..30 - width), random.usize(1..20 - depth));
        let cells = |margin: usize| {
            let some = &rows[z - margin..z + depth + margin];
            (some.iter()).flat_map(move |row| &row[x - margin..x + width + margin])
        };
        if cells(0).all(u8::is_ascii_lowercase) && cells(1).all(|cell| !b".T".contains(cell)) {
            (rows[z..z + depth].iter_mut()).for_each(|row| row[x..x + width].fill(b'T'));
            pieces -= 1;
        }
    }
    String::from_utf8(rows.join(&b'\n'))
        .unwrap()
        .replace('T', "#")
}

#[test]
fn neither_furniture_nor_a_short_wall_makes_one_room_of_two() {
    let mut random = fastrand::Rng::with_seed(1);
    for pieces in (0..40).map(|round| round % 10) {
        let villa = furnished_villa(&mut random, pieces);
        let (sketch, (navmesh, walls)) = (Sketch::new(&villa), Soup::from_map(&villa));
        let fine = Sketch::scaled(&villa, 1.0, 2).level;
        for level in [sketch.level.clone(), fine, navmesh.level(&walls, 1.0)] {
            let main_room = |letter| {
                let mut counts = vec![0; level.rooms().len()];
                for (&place, &room) in level.positions().iter().zip(level.node_rooms()) {
                    counts[room as usize] += u32::from(sketch.mark_at(place) == letter);
                }
                (0..counts.len()).max_by_key(|&room| counts[room])
            };
            let rooms = BTreeSet::from_iter(('a'..='f').map(main_room));
            assert_eq!(rooms.len(), 6, "\n{villa}");
        }
    }
}
