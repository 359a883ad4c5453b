//! Small levels whose answers can be worked out on paper, and larger ones whose answers are played.

mod escapes;
mod mistakes;
mod routes;
mod watching;

use glam::Vec3;
use hunch::*;
use hunch_check::{Options, Report};

/// A level drawn as text, with a metre to a cell. Any letter is floor, `s` is the start, `p` a prize,
/// `e` an exit and `h` a hiding spot.
struct Sketch {
    rows: Vec<Vec<u8>>,
    world: World,
    squad: SquadId,
}

impl Sketch {
    fn new(text: &str) -> Self {
        let rows = Vec::from_iter(text.split_whitespace().map(|row| row.as_bytes().to_vec()));
        let cells = Vec::from_iter(rows.concat().iter().map(|&cell| u8::from(cell != b'#')));
        let level = Level::from_grid(&cells, rows[0].len(), &LevelDef::default()).unwrap();
        let mut world = World::new(level.into(), &WorldDef::default()).unwrap();
        let squad = world.add_squad(&SquadDef::default()).unwrap();
        let mut sketch = Self { rows, world, squad };
        for (mark, kind) in [('p', MarkerKind::Prize), ('e', MarkerKind::Exit)] {
            for place in sketch.places(mark) {
                sketch.world.add_marker(place, kind, "").unwrap();
            }
        }
        for place in sketch.places('h') {
            sketch.world.add_hiding_spot(place).unwrap();
        }
        sketch
    }

    fn places(&self, mark: char) -> Vec<Vec3> {
        let rows = self.rows.iter().enumerate();
        let cells =
            rows.flat_map(|(z, row)| row.iter().enumerate().map(move |(x, &it)| (x, z, it)));
        let marked = cells.filter(|it| it.2 == mark as u8);
        marked
            .map(|(x, z, _)| Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5))
            .collect()
    }

    fn place(&self, mark: char) -> Vec3 {
        self.places(mark)[0]
    }

    fn add_guard(&mut self, place: Vec3, facing: Vec3, def: &GuardDef) -> GuardId {
        self.world
            .add_guard(self.squad, place, facing, def)
            .unwrap()
    }

    /// A sentry who stares one way, and sees for 10 m.
    fn add_sentry(&mut self, mark: char, facing: Vec3) -> GuardId {
        self.add_guard(self.place(mark), facing, &sentry())
    }

    /// A sentry who looks each of two ways in turn, for 10 s.
    fn add_lookout(&mut self, mark: char, facings: [Vec3; 2]) {
        let (guard, position) = (self.add_sentry(mark, facings[0]), self.place(mark));
        let stops = facings.map(|facing| Stop {
            position,
            facing,
            wait: 10.0,
        });
        self.world.set_guard_patrol(guard, &stops).unwrap();
    }

    /// A door in a wall that runs along Z.
    fn add_door(&mut self, mark: char, state: DoorState) -> FixtureId {
        let volume = Volume::new(self.place(mark) + Vec3::Y, Vec3::new(0.2, 2.0, 1.0));
        self.world.add_door(&volume, state).unwrap()
    }

    fn options(&self) -> Options {
        Options {
            start: Some(self.place('s')),
            seconds: 100,
            games: Some(1),
            ..Options::default()
        }
    }

    fn check(&self) -> Report {
        check(&self.world, &self.options())
    }
}

fn sentry() -> GuardDef {
    let def = GuardDef {
        glance_angle: 0.0,
        turn_rate: 100.0,
        ..GuardDef::default()
    };
    def.with_zones(&[Zone {
        range: 10.2,
        width: 0.5,
        height: 3.0,
        ..Zone::default()
    }])
}

fn check(world: &World, options: &Options) -> Report {
    hunch_check::check(world, options, &|_| ()).unwrap()
}

fn manor(guards: usize, seed: u64) -> World {
    let level = Sketch::new(include_str!("../../../levels/manor.txt"))
        .world
        .level()
        .clone();
    hunch_check::place_guards(level, guards, seed).unwrap()
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_the_world_is_left_alone() {
    let (world, progress) = (manor(3, 1), std::sync::Mutex::new(Vec::new()));
    let options = Options {
        seconds: 120,
        games: Some(30),
        ..Options::default()
    };
    let (before, note) = (world.state_hash(), |share| {
        progress.lock().unwrap().push(share)
    });
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    let alone = pool(1).install(|| hunch_check::check(&world, &options, &note).unwrap());
    assert_eq!(alone, pool(3).install(|| check(&world, &options)));
    assert_eq!(world.state_hash(), before);
    let progress = progress.into_inner().unwrap();
    assert!(progress.is_sorted() && progress.last() == Some(&1.0));
}

#[test]
fn a_world_in_the_middle_of_a_hunt_or_a_cutscene_is_checked_as_a_calm_one() {
    let mut sketch = Sketch::new("g...................s");
    let guard = sketch.add_sentry('g', Vec3::X);
    let calm = sketch.check().watched_share;
    sketch
        .world
        .raise_alarm(sketch.squad, sketch.place('s'))
        .unwrap();
    sketch.world.step(0.1).unwrap();
    sketch.world.take_over(guard, true).unwrap();
    assert!((sketch.check().watched_share - calm).abs() < 0.01);
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let sketch = Sketch::new("s....");
    let refusal = |change: fn(&mut Options)| {
        let mut options = sketch.options();
        change(&mut options);
        format!(
            "{:#}",
            hunch_check::check(&sketch.world, &options, &|_| ()).unwrap_err()
        )
    };
    assert!(refusal(|it| it.start = None).contains("give the player a start"));
    assert!(refusal(|it| it.start = Some(Vec3::X * 50.0)).contains("off the floor"));
    assert!(refusal(|it| it.start = Some(Vec3::NAN)).contains("the start"));
    assert!(refusal(|it| it.seconds = 0).contains("seconds"));
    assert!(refusal(|it| it.games = Some(usize::MAX)).contains("games"));
}
