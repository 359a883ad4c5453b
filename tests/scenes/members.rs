//! Members keep a world in step with an engine's objects.

use hunch::*;

use crate::common::*;

/// What an engine's wrapper holds.
struct Scene {
    world: World,
    members: Members,
}

impl Scene {
    fn new() -> Self {
        let level = Sketch::hall(20, 20).level;
        Self {
            world: World::new(level, &WorldDef::default()).unwrap(),
            members: Members::default(),
        }
    }

    fn squad(&mut self, name: &str) -> SquadId {
        self.members
            .sync_squad(&mut self.world, name, &SquadDef::default())
            .unwrap()
    }

    fn guard_with(
        &mut self,
        key: u64,
        squad: &str,
        setup: GuardSetup,
        def: &GuardDef,
        stops: &[Stop],
    ) -> GuardId {
        let squad = self.squad(squad);
        self.members
            .sync_guard(&mut self.world, key, squad, 0, &setup, def, stops)
            .unwrap()
    }

    fn guard(&mut self, key: u64, squad: &str) -> GuardId {
        self.guard_with(
            key,
            squad,
            sentry(point(key as f32, 1.5)),
            &GuardDef::default(),
            &[],
        )
    }

    fn fixture(&mut self, key: u64, kind: FixtureKind) -> FixtureId {
        let volume = Volume::new(Vec3::new(10.5, 1.0, 10.5), Vec3::splat(2.0));
        let setup = FixtureSetup {
            kind,
            volume,
            ..Default::default()
        };
        self.members
            .sync_fixture(&mut self.world, key, &setup)
            .unwrap()
    }

    fn problems(&mut self) -> Vec<(u64, String)> {
        let problems = std::iter::from_fn(|| self.members.take_problem());
        problems
            .map(|(key, problem)| (key, problem.to_string().split(':').next().unwrap().into()))
            .collect()
    }
}

fn sentry(position: Vec3) -> GuardSetup {
    GuardSetup {
        position,
        facing: Vec3::X,
        routine: RoutineKind::Post,
        ..Default::default()
    }
}

#[test]
fn a_member_keeps_its_id_until_it_becomes_something_else_or_is_removed() -> Result<()> {
    let mut scene = Scene::new();
    let first = scene.guard(1, "north");
    assert_eq!(
        (scene.guard(1, "north"), scene.members.key_of(first)),
        (first, 1)
    );
    let second = scene.guard(1, "south");
    assert!(scene.world.order(first).is_err() && scene.members.key_of(first) == 0);
    scene.world.remove_guard(second)?;
    let third = scene.guard(1, "south");
    assert!(scene.world.order(third).is_ok());
    scene.members.remove(&mut scene.world, 1);
    assert!(scene.world.order(third).is_err() && scene.members.id_of(1) == 0);
    Ok(())
}

#[test]
fn what_a_script_does_by_id_is_not_undone() -> Result<()> {
    let mut scene = Scene::new();
    let (guard, light, post) = (
        scene.guard(1, "a"),
        scene.fixture(2, FixtureKind::Light),
        point(9.5, 9.5),
    );
    scene.world.set_guard_post(guard, post, Vec3::X)?;
    scene.world.set_light(light, 0.75)?;
    scene.guard(1, "a");
    scene.fixture(2, FixtureKind::Light);
    scene.world.step(0.2)?;
    assert_eq!(
        (
            scene.world.order(guard)?.goal,
            scene.world.light_at(point(10.5, 10.5))?
        ),
        (post, 0.75)
    );
    Ok(())
}

#[test]
fn a_wrong_property_is_reported_once_and_does_not_stop_the_rest() -> Result<()> {
    let mut scene = Scene::new();
    let stop = Stop {
        position: point(9.5, 9.5),
        ..Stop::default()
    };
    let setup = GuardSetup {
        routine: RoutineKind::Patrol,
        ..sentry(point(1.5, 1.5))
    };
    let describe = |scene: &mut Scene, run_speed| {
        scene.guard_with(
            5,
            "a",
            setup,
            &GuardDef {
                run_speed,
                ..Default::default()
            },
            &[stop],
        )
    };
    let guard = [-1.0, -2.0, f32::NAN].map(|speed| describe(&mut scene, speed))[0];
    assert_eq!(scene.problems(), [(5, "def.run_speed".into())]);
    scene.world.step(0.2)?;
    assert_eq!(scene.world.order(guard)?.goal, stop.position);
    assert_eq!(
        [3.0, -1.0].map(|speed| describe(&mut scene, speed)),
        [guard; 2]
    );
    assert_eq!(scene.problems().len(), 1);
    assert_eq!(
        scene.guard_with(6, "a", sentry(Vec3::NAN), &GuardDef::default(), &[]),
        GuardId::NONE
    );
    assert_eq!(scene.problems(), [(6, "position".into())]);
    Ok(())
}

#[test]
fn a_guard_whose_route_turns_back_retraces_it() -> Result<()> {
    let mut scene = Scene::new();
    let stops = [2.5, 6.5, 10.5].map(|x| Stop {
        position: point(x, 2.5),
        ..Stop::default()
    });
    let mut setup = GuardSetup {
        position: point(0.5, 2.5),
        turns_back: 1,
        ..Default::default()
    };
    let mut goals = Vec::new();
    for _ in 0..160 {
        let guard = scene.guard_with(1, "a", setup, &GuardDef::default(), &stops);
        scene.world.step(0.1)?;
        let order = scene.world.order(guard)?;
        setup.position = setup.position.move_towards(order.next, order.speed * 0.1);
        goals.extend((order.speed > 0.0).then_some(order.goal.x));
    }
    goals.dedup();
    assert_eq!(goals[..5], [2.5, 6.5, 10.5, 6.5, 2.5]);
    Ok(())
}

#[test]
fn a_camera_on_a_wall_sweeps_both_ways_and_spots_a_target_below() -> Result<()> {
    let mut scene = Scene::new();
    let (squad, lens, def) = (
        scene.squad("a"),
        Vec3::new(2.5, 3.0, 10.5),
        CameraDef::default(),
    );
    let (mut yaw, mut extremes, mut spotted) = (0.0_f32, (0.0_f32, 0.0_f32), false);
    for frame in 0..1500 {
        let facing = Vec3::new(yaw.cos(), -0.4, yaw.sin());
        let setup = CameraSetup {
            position: lens,
            facing,
            ..Default::default()
        };
        let camera = scene
            .members
            .sync_camera(&mut scene.world, 1, squad, &setup, &def)?;
        if frame >= 900 {
            let setup = TargetSetup {
                position: point(8.5, 10.5),
                ..Default::default()
            };
            scene
                .members
                .sync_target(&mut scene.world, 2, &setup, &TargetDef::default())?;
        }
        scene.world.step(FRAME)?;
        let way = scene.world.order(camera)?.look_at - lens;
        yaw += (way.z.atan2(way.x) - yaw).clamp(-def.turn_rate * FRAME, def.turn_rate * FRAME);
        extremes = (extremes.0.min(yaw), extremes.1.max(yaw));
        spotted |= scene
            .world
            .events()
            .iter()
            .any(|event| event.kind == EventKind::Spotted);
    }
    let half = def.sweep_angle / 2.0;
    assert!(
        (extremes.0 + half).abs() < 0.01 && (extremes.1 - half).abs() < 0.01,
        "{extremes:?}"
    );
    assert!(spotted);
    Ok(())
}

#[test]
fn a_camera_that_is_given_no_facing_still_sweeps() -> Result<()> {
    let mut scene = Scene::new();
    let (squad, lens) = (scene.squad("a"), Vec3::new(2.5, 3.0, 10.5));
    let setup = CameraSetup {
        position: lens,
        ..Default::default()
    };
    let camera =
        scene
            .members
            .sync_camera(&mut scene.world, 1, squad, &setup, &CameraDef::default())?;
    let mut sides = Vec::new();
    for seconds in [1.0, 5.0] {
        scene.world.step(seconds)?;
        sides.push(scene.world.order(camera)?.look_at.z - lens.z);
    }
    assert!(sides[0] < -1.0 && sides[1] > 1.0, "{sides:?}");
    Ok(())
}

#[test]
fn a_restore_matches_members_by_name_and_order_whatever_their_keys() -> Result<()> {
    let mut old = Scene::new();
    let saved = [(1, "a"), (2, "a"), (3, "b"), (4, "a")].map(|(key, squad)| old.guard(key, squad));
    let door = old.fixture(5, FixtureKind::Door);
    let by_id = old.world.add_target(&TargetDef::default())?;
    old.world
        .set_awareness(saved[1], TargetId::NONE, Awareness::Alert, point(9.5, 9.5))?;
    let names = [
        (1, "Guard"),
        (2, "Guard"),
        (3, "Guard"),
        (4, "Gone"),
        (5, "Guard"),
    ];
    old.members.set_names(&mut old.world, &names)?;

    let mut new = Scene::new();
    let guards = [(13, "b"), (12, "a"), (14, "a"), (11, "a")];
    let describe = |scene: &mut Scene| {
        (
            guards.map(|(key, squad)| scene.guard(key, squad)),
            scene.fixture(15, FixtureKind::Door),
        )
    };
    describe(&mut new);
    let names = [
        (15, "Guard"),
        (13, "Guard"),
        (11, "Guard"),
        (14, "Newcomer"),
        (12, "Guard"),
    ];
    new.members.set_names(&mut new.world, &names)?;
    new.members.restore(&mut new.world, &old.world.save())?;
    let ([third, second, newcomer, first], new_door) = describe(&mut new);
    assert_eq!(
        ([first, second, third], new_door),
        ([saved[0], saved[1], saved[2]], door)
    );
    assert_eq!(new.world.order(second)?.awareness, Awareness::Alert);
    assert!(!saved.contains(&newcomer) && new.world.order(saved[3]).is_err());
    assert!(new.world.name(by_id).is_ok() && new.problems().is_empty());
    Ok(())
}

#[test]
fn names_that_clash_with_a_squads_are_refused_and_change_nothing() {
    let mut scene = Scene::new();
    scene.guard(1, "a");
    scene.guard(2, "a");
    scene.squad("member:Two:Guard:a:0");
    let before = scene.world.state_hash();
    assert!(
        scene
            .members
            .set_names(&mut scene.world, &[(1, "One"), (2, "Two")])
            .is_err()
    );
    assert_eq!(scene.world.state_hash(), before);
}

#[test]
fn a_scene_that_is_restored_and_described_again_goes_on_bit_for_bit() -> Result<()> {
    let stops = [2.5, 16.5].map(|x| Stop {
        position: point(x, 2.5),
        ..Stop::default()
    });
    let describe = |scene: &mut Scene| {
        scene
            .members
            .sync_world(&mut scene.world, &WorldDef::default(), 0.0);
        scene.fixture(2, FixtureKind::Blocker);
        let setup = GuardSetup {
            position: point(2.5, 2.5),
            ..Default::default()
        };
        scene.guard_with(1, "a", setup, &GuardDef::default(), &stops);
        scene
            .members
            .set_names(&mut scene.world, &[(1, "Guard"), (2, "Crate")])
    };
    let (mut old, mut new) = (Scene::new(), Scene::new());
    describe(&mut old)?;
    old.world.step(1.0)?;
    describe(&mut new)?;
    new.members.restore(&mut new.world, &old.world.save())?;
    describe(&mut new)?;
    assert_eq!(new.world.state_hash(), old.world.state_hash());
    Ok(())
}
