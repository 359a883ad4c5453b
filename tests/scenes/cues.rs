//! What guards say of their belief and their plans.

use std::collections::HashSet;

use hunch::*;

use crate::common::*;

/// Three guards in the sample manor, who never give up.
fn manor(seed: u64) -> (Game, Vec3) {
    let sketch = Sketch::new(MANOR);
    let (mut random, places) = (fastrand::Rng::with_seed(seed), sketch.level.positions());
    let [posts @ .., lost, exit] = [(); 5].map(|()| places[random.usize(..places.len())]);
    let mut game = Game::new(&sketch.level, &posts);
    game.change_guards(|def| def.search_time = FOREVER);
    game.world.add_marker(exit, MarkerKind::Exit, "").unwrap();
    let def = SquadDef::preset(Preset::Hard);
    game.world.set_squad_def(game.squad, &def).unwrap();
    (game, lost)
}

fn cues(game: &Game) -> Vec<(f32, CueKind, u32)> {
    let room = |event: &Event| game.world.level().room_at(event.place).unwrap();
    let cue = |(time, event): &(f32, Event)| Some((*time, event.cue()?, room(event)));
    game.events.iter().filter_map(cue).collect()
}

#[test]
fn cues_are_true_when_they_are_given_and_are_rationed() {
    let mut kinds = HashSet::new();
    for seed in 0..12 {
        let (mut game, lost) = manor(seed);
        game.sight(lost, Vec3::ZERO);
        for _ in 0..40 * 60 {
            let before = game.world.room_belief(game.squad, game.target).unwrap();
            game.frame();
            let Some(event) = game.world.events().iter().find(|it| it.cue().is_some()) else {
                continue;
            };
            let room_at = |place| game.world.level().room_at(place).unwrap() as usize;
            let shares = game.world.room_belief(game.squad, game.target).unwrap();
            let (share, kind) = (shares[room_at(event.place)], event.cue().unwrap());
            let earlier = before[room_at(event.place)];
            let goal = game.world.order(event.guard).unwrap().goal;
            // The belief moves within the frame, and a running front does so in jumps.
            let is_true = match kind {
                CueKind::Clear => share.min(earlier) < 0.022,
                CueKind::Suspects => share.max(earlier) > 0.45,
                CueKind::Checking => share.max(earlier) > 0.09,
                _ => room_at(goal) == room_at(event.place),
            };
            assert!(is_true, "seed {seed}: {kind:?} with {share}");
            kinds.insert(kind as u32);
        }
        let cues = cues(&game);
        assert!(cues.len() >= 3, "seed {seed}: {cues:?}");
        for (index, &(time, kind, room)) in cues.iter().enumerate().skip(1) {
            let (gap, last_kind) = (time - cues[index - 1].0, cues[index - 1].1);
            assert!(gap > 2.95 && (kind != last_kind || gap > 7.95), "{cues:?}");
            let mut recent = cues[..index].iter().filter(|it| time - it.0 < 29.0);
            assert!(recent.all(|it| (it.1, it.2) != (kind, room)), "{cues:?}");
        }
    }
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

#[test]
fn a_longer_gap_gives_fewer_cues() {
    let (mut game, lost) = manor(1);
    game.change_squad(|def| def.cue_gap = 15.0);
    game.sight(lost, Vec3::ZERO);
    game.play(40.0);
    assert!((1..=3).contains(&cues(&game).len()));
}

#[test]
fn calm_guards_and_guards_in_a_single_room_say_nothing() {
    let (mut calm, _) = manor(2);
    let mut hall = Game::new(&Sketch::hall(20, 20).level, &[point(1.5, 1.5)]);
    hall.sight(point(15.5, 15.5), Vec3::ZERO);
    for game in [&mut calm, &mut hall] {
        game.play(20.0);
        assert_eq!(cues(game), []);
    }
}

#[test]
fn a_restored_squad_goes_on_to_say_the_same() {
    let (mut game, lost) = manor(3);
    game.sight(lost, Vec3::ZERO);
    for _ in 0..20 {
        game.play(1.1);
        game.assert_restores_exactly();
    }
}

#[test]
fn a_guard_who_is_about_to_give_up_promises_to_check_nothing() {
    let mut promises = 0;
    for seed in 0..40 {
        let (mut game, lost) = manor(seed);
        game.change_guards(|def| def.search_time = 6.0);
        game.sight(lost, Vec3::ZERO);
        game.play(60.0);
        let is_promise = |it: &&(f32, Event)| it.1.cue() == Some(CueKind::Checking);
        for (said_at, cue) in game.events.iter().filter(is_promise) {
            let breaks_it = |(time, event): &(f32, Event)| {
                (event.kind, event.guard) == (EventKind::GaveUp, cue.guard)
                    && (0.0..3.0).contains(&(time - said_at))
            };
            assert!(!game.events.iter().any(breaks_it), "seed {seed}");
            promises += 1;
        }
    }
    assert!(promises > 0);
}
