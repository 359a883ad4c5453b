//! Where guards go to look for a target that they have lost.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

#[test]
fn a_guard_views_the_whole_of_a_dead_end_room_before_going_elsewhere() {
    let sketch = Sketch::new(
        "######rrrrrrrrrrrr##########
         ######rrrrrrrrrrrr##########
         ######rr####rrrrrr##########
         ######rrrrr#rrrrrr##########
         ######rrrrr#rrrrrr##########
         ##############D#############
         ............................
         ........1...................
         ..########################..
         ............................",
    );
    let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
    game.sight(sketch.place('D'), Vec3::NEG_Z * 4.0);
    let mut unseen = sketch.nodes("r");
    let mut has_entered = false;
    game.play_until(20.0, |game| {
        let (view, position) = (game.view(0), game.actors[0].position);
        unseen.retain(|node| !view.contains(node));
        let inside = "rD".contains(sketch.mark_at(position));
        assert!(
            inside || !has_entered && (7.0..17.0).contains(&position.x),
            "left at {position}"
        );
        has_entered |= inside;
        unseen.is_empty()
    });
    game.play_until(20.0, |game| sketch.mark_at(game.actors[0].position) == '.');
}

const JUNCTION: &str = "
    lllll#######################rrrrr
    lllll#######################rrrrr
    lllllllllllllll.J.rrrrrrrrrrrrrrr
    lllllllllllllll...rrrrrrrrrrrrrrr
    lllll##########...##########rrrrr
    lllll##########...##########rrrrr
    ###############sss###############
    ###############sss###############
    ###############sss###############
    ###############sss###############
    ###############s1s###############
    ###############sss###############
    ###############sss###############
    ###############sss###############
    ###############sss###############
    #############sssssss#############
    #############sssssss#############
    #############sssssss#############
    #############sssssss#############";

#[test]
fn a_guard_turns_the_way_that_the_target_ran_at_a_junction() {
    let sketch = Sketch::new(JUNCTION);
    for (heading, side) in [(Vec3::NEG_X, 'l'), (Vec3::X, 'r')] {
        // Lost in the middle of the junction, which is still in view, or as it rounds the corner.
        for offset in [0.0, 1.0, 2.0] {
            let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
            game.actors[0].facing = Vec3::NEG_Z;
            game.sight(sketch.place('J') + heading * offset, heading * 4.0);
            game.play_until(8.0, |game| {
                "lr".contains(sketch.mark_at(game.actors[0].position))
            });
            assert_eq!(sketch.mark_at(game.actors[0].position), side);
        }
    }
}

#[test]
fn a_chase_survives_ten_reports_a_second_and_turns_to_a_search_within_a_fifth() {
    let sketch = Sketch::new(JUNCTION);
    let mut game = Game::new(&sketch.level, &[point(15.5, 17.5), point(17.5, 17.5)]);
    let place = point(3.2, 1.3);
    let chasers = |game: &Game| {
        (0..2)
            .filter(|&guard| game.order(guard).goal == place)
            .count()
    };
    for frame in 0..60 {
        if frame % 6 == 5 || frame == 0 {
            game.sight(place, Vec3::ZERO);
        }
        game.frame();
        assert!(frame == 0 || chasers(&game) == 2, "frame {frame}");
    }
    game.play(0.2 - FRAME);
    assert_eq!(chasers(&game), 0);
    assert!(game.order(0).speed > 0.0 && game.order(1).speed > 0.0);
}

#[test]
fn three_guards_at_a_three_way_junction_take_three_branches() {
    let sketch = Sketch::new(&JUNCTION.replace('1', "s"));
    for facing in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let mut game = Game::new(&sketch.level, &[]);
        game.sight(sketch.place('J'), Vec3::ZERO);
        game.play(4.0);
        for _ in 0..3 {
            let actor = Actor::add(
                &mut game.world,
                game.squad,
                sketch.place('J'),
                &GuardDef::default(),
            );
            game.actors.push(Actor { facing, ..actor });
        }
        game.play(3.0);
        let mut branches: Vec<char> = game
            .actors
            .iter()
            .map(|actor| sketch.mark_at(actor.position))
            .collect();
        branches.sort_unstable();
        assert_eq!(branches, ['l', 'r', 's']);
    }
}

#[test]
fn a_guard_between_two_noisy_rooms_does_not_dither() {
    let sketch = Sketch::new(
        "aaAaa#############################bbBbb
         aaaaa#############################bbbbb
         aaaaa#############################bbbbb
         aaaaa#############################bbbbb
         aaaaa..............1..............bbbbb",
    );
    for frames_between_noises in [15, 30, 60, 90, 120] {
        let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
        let mut unseen = [sketch.nodes("aA"), sketch.nodes("bB")];
        let mut directions = Vec::new();
        for frame in 0.. {
            assert!(game.time < 15.0);
            if frame % frames_between_noises == 0 {
                let room = ['A', 'B'][frame / frames_between_noises % 2];
                game.report_heard(sketch.place(room), 4.0, 0.3);
            }
            let before = game.actors[0].position.x;
            game.frame();
            directions.extend(
                Some(game.actors[0].position.x - before)
                    .filter(|step| step.abs() > 0.01)
                    .map(f32::signum),
            );
            unseen
                .iter_mut()
                .for_each(|room| room.retain(|node| !game.view(0).contains(node)));
            if unseen.iter().any(Vec::is_empty) {
                break;
            }
        }
        directions.dedup();
        assert!(
            directions.len() <= 2,
            "{directions:?} with {frames_between_noises} frames between noises"
        );
    }
}

#[test]
fn a_guard_told_that_it_cannot_reach_its_goal_takes_another() {
    let sketch = Sketch::new(JUNCTION);
    for game_reports_it in [true, false] {
        let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
        game.sight(point(10.5, 2.5), Vec3::NEG_X * 4.0);
        // Something that Hunch does not know of blocks the left branch.
        let mut pushing = 0.0;
        while game.time < 25.0 {
            game.frame();
            if game.actors[0].position.x < 15.2 {
                game.actors[0].position.x = 15.2;
                pushing += FRAME;
                if game_reports_it {
                    game.world.report_unreachable(game.actors[0].id).unwrap();
                    assert_eq!(game.order(0).speed, 0.0);
                }
            }
        }
        assert!(
            pushing > 0.0 && pushing < if game_reports_it { 0.5 } else { 7.0 },
            "pushed for {pushing} s"
        );
        assert_ne!(sketch.mark_at(game.order(0).goal), 'l');
    }
}

/// A corridor that turns into a yard, where a target can climb to a ledge and guards cannot.
fn yard_with_a_ledge(walls: &[Wall]) -> Arc<Level> {
    let ground = (0..6)
        .map(|step| point(0.0, 24.0 - 4.0 * step as f32))
        .chain((0..6).map(|step| point(4.0 * step as f32, 0.0)));
    let nodes: Vec<Node> = ground
        .chain([Vec3::new(22.0, 2.0, 0.0), Vec3::new(23.0, 2.0, 0.0)])
        .map(Node::at)
        .collect();
    let mut links: Vec<Link> = (1..14).map(|node| Link::two_way(node - 1, node)).collect();
    links[11].access = Access::TargetsOnly;
    Arc::new(Level::from_graph(&nodes, &links, walls, &LevelDef::default()).unwrap())
}

#[test]
fn a_guard_takes_a_viewpoint_onto_a_ledge_that_it_cannot_climb() {
    let corridor = Wall {
        from: point(2.0, 2.0),
        to: point(2.0, 26.0),
        height: 4.0,
    };
    for walls in [&[][..], &[corridor]] {
        for in_sight in [true, false] {
            let level = yard_with_a_ledge(walls);
            let mut game = Game::new(&level, &level.positions()[..1]);
            game.change_guards(|def| def.search_time = FOREVER);
            game.report_heard(level.positions()[12], 0.0, 1.0);
            let mut viewed = false;
            while game.time < 30.0 {
                if in_sight {
                    game.sight(level.positions()[12], Vec3::ZERO);
                }
                let before = game.actors[0].position;
                game.frame();
                let (order, actor) = (game.order(0), &game.actors[0]);
                assert!(order.goal_node < 12 && actor.position.y == 0.0, "{order:?}");
                assert!(
                    order.speed == 0.0 || actor.position != before,
                    "running on the spot"
                );
                viewed |= game.view(0).contains(&12);
            }
            assert!(viewed);
        }
    }
}
