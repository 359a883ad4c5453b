//! In a chase one guard follows, and the others head the target off.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// A corridor 1 m wide round a square block.
fn ring_map(block: usize) -> String {
    let (wall, floor) = ("#".repeat(block + 4), ".".repeat(block + 2));
    let side = format!("#.{}.#\n", "#".repeat(block));
    format!(
        "{wall}\n#{floor}#\n{}#{floor}#\n{wall}\n",
        side.repeat(block)
    )
}

/// The place that lies `metres` round the ring from its north-west corner, starting eastwards.
fn round(block: usize, metres: f32) -> Vec3 {
    let side = block as f32 + 1.0;
    let metres = metres.rem_euclid(4.0 * side);
    let leg = |index: f32| (metres - index * side).clamp(0.0, side);
    point(1.5 + leg(0.0) - leg(2.0), 1.5 + leg(1.0) - leg(3.0))
}

/// The ring as a grid, as a navmesh, and as twelve waypoints.
fn ring_levels(block: usize) -> [Arc<Level>; 3] {
    let (navmesh, walls) = Soup::from_map(&ring_map(block));
    let stride = (block as f32 + 1.0) / 3.0;
    let nodes = Vec::from_iter((0..12).map(|node| Node::at(round(block, node as f32 * stride))));
    let links = Vec::from_iter((0..12).map(|from| Link::two_way(from, (from + 1) % 12)));
    let waypoints = Level::from_graph(&nodes, &links, &[], &LevelDef::default());
    [
        Sketch::new(&ring_map(block)).level,
        navmesh.level(&walls, 1.0),
        waypoints.unwrap().into(),
    ]
}

/// Guards who start in single file behind a target that runs laps.
struct Laps {
    game: Game,
    block: usize,
    /// How far round the target is, in metres, and its speed.
    metres: f32,
    speed: f32,
}

impl Laps {
    fn new(level: &Arc<Level>, block: usize, guard_count: usize, uses_senses: bool) -> Self {
        let guards = Vec::from_iter((0..guard_count).map(|it| round(block, 1.0 - it as f32)));
        let mut game = match uses_senses {
            true => Game::sensing(level, &guards, Vec3::X),
            false => Game::new(level, &guards),
        };
        if uses_senses {
            game.place(round(block, 5.0), Stance::Standing);
            game.play_until(1.0, |game| game.has_told(EventKind::Spotted));
        }
        Self {
            game,
            block,
            metres: 5.0,
            speed: 3.5,
        }
    }

    fn on_grid(block: usize, guard_count: usize) -> Self {
        let level = Sketch::new(&ring_map(block)).level;
        Self::new(&level, block, guard_count, false)
    }

    fn gap(&self, guard: usize) -> f32 {
        (self.game.actors[guard].position).distance(round(self.block, self.metres))
    }

    fn frame(&mut self) {
        // Guards cut corners, and the target makes that up.
        let is_pressed = (0..self.game.actors.len()).any(|guard| self.gap(guard) < 3.0);
        self.metres += self.speed * FRAME * if is_pressed { 1.2 } else { 1.0 };
        let place = round(self.block, self.metres);
        match self.game.intruder {
            Some(_) => self.game.place(place, Stance::Standing),
            None => self.game.sight(place, Vec3::ZERO),
        }
        self.game.frame();
    }

    /// Plays until a guard gets to the target, and returns that guard.
    fn catcher(&mut self, seconds: f32) -> Option<usize> {
        (0..(seconds / FRAME) as u32).find_map(|_| {
            self.frame();
            (0..self.game.actors.len()).find(|&guard| self.gap(guard) < 0.9)
        })
    }

    #[track_caller]
    fn play_until_a_cut_off(&mut self) {
        while self.cut_offs().is_empty() {
            assert_eq!(self.catcher(0.1), None);
            assert!(self.game.time < 60.0, "nobody cuts the target off");
        }
    }

    fn cut_offs(&self) -> Vec<Event> {
        self.game.told(EventKind::CuttingOff)
    }
}

#[test]
fn the_second_guard_goes_round_the_other_way_on_any_level_with_either_perception() {
    for block in [8, 16] {
        for (kind, level) in ring_levels(block).iter().enumerate() {
            for uses_senses in [false, true] {
                let mut laps = Laps::new(level, block, 2, uses_senses);
                let case = format!("block {block}, level {kind}, senses {uses_senses}");
                assert!(laps.catcher(25.0).is_some(), "{case}");
                let told = laps.cut_offs();
                assert!((1..=2).contains(&told.len()), "{case}: {told:?}");
                assert_eq!(told[0].guard, laps.game.actors[1].id, "{case}");
                assert_eq!(told[0].target, laps.game.target, "{case}");
            }
        }
    }
}

#[test]
fn the_nearest_of_a_crowd_keeps_following() {
    let mut laps = Laps::on_grid(16, 12);
    assert!(laps.catcher(20.0).is_some());
    let (told, first) = (laps.cut_offs(), laps.game.actors[0].id);
    assert!(!told.is_empty() && told.iter().all(|it| it.guard != first));
}

#[test]
fn neither_a_lone_guard_nor_a_squad_with_no_cunning_cuts_off() {
    for (guard_count, cunning) in [(1, 1.0), (2, 0.0)] {
        let mut laps = Laps::on_grid(10, guard_count);
        laps.game.change_squad(|def| def.cunning = cunning);
        assert_eq!(laps.catcher(20.0), None);
        assert_eq!(laps.cut_offs(), []);
    }
}

#[test]
fn a_target_who_stands_or_walks_is_simply_run_down() {
    for speed in [0.0, 1.5] {
        let mut laps = Laps::on_grid(16, 3);
        (laps.metres, laps.speed) = (12.0, speed);
        assert_eq!(laps.catcher(7.0), Some(0));
        assert_eq!(laps.cut_offs(), []);
    }
}

#[test]
fn a_guard_gives_up_its_cut_off_when_the_target_stops() {
    let mut laps = Laps::on_grid(20, 2);
    laps.metres = 18.0;
    laps.play_until_a_cut_off();
    laps.speed = 0.0;
    laps.catcher(3.5);
    assert_eq!(laps.game.order(1).goal, round(20, laps.metres));
}

#[test]
fn nobody_goes_round_by_a_locked_door_or_out_of_bounds() {
    for is_locked in [true, false] {
        let mut laps = Laps::on_grid(16, 2);
        let (world, second) = (&mut laps.game.world, laps.game.actors[1].id);
        if is_locked {
            let door = Volume::new(Vec3::new(1.5, 1.0, 8.0), Vec3::new(1.0, 2.0, 0.2));
            world.add_door(&door, DoorState::Locked).unwrap();
        } else {
            let north = Volume::new(point(10.0, 0.0), Vec3::new(24.0, 4.0, 24.0));
            let area = world.add_area(&north, AreaKind::Bounds).unwrap();
            world.set_guard_bounds(second, area).unwrap();
        }
        laps.catcher(5.0);
        assert_eq!(laps.cut_offs(), []);
        assert!(laps.gap(1) < 8.0, "{}", laps.gap(1));
    }
}

#[test]
fn a_guard_keeps_to_its_cut_off_for_a_moment_without_news_and_then_searches() {
    let mut laps = Laps::on_grid(20, 2);
    laps.play_until_a_cut_off();
    laps.game.play(0.5);
    let goal = laps.game.order(1).goal;
    assert_eq!(goal, laps.cut_offs()[0].place);
    laps.game.play(2.0);
    assert_eq!(laps.game.order(1).goal, goal);
    // A guard on its way to a place runs, and only a searcher slows down.
    laps.game.play(4.0);
    assert!(laps.game.order(1).speed < GuardDef::default().run_speed);
}

#[test]
fn a_world_that_is_restored_during_a_cut_off_goes_on_the_same() {
    let [mut kept, mut restored] = [(); 2].map(|()| Laps::on_grid(16, 3));
    for frame in 0..400 {
        kept.frame();
        restored.frame();
        if frame % 37 == 0 {
            let save = restored.game.world.save();
            restored.game.world.restore(&save).unwrap();
        }
    }
    assert!(!kept.cut_offs().is_empty());
    assert_eq!(kept.game.events, restored.game.events);
    let hash = |laps: &Laps| laps.game.world.state_hash();
    assert_eq!(hash(&kept), hash(&restored));
}
