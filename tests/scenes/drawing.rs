//! The lines that a world gives for debug drawing.

use hunch::*;

use crate::common::*;

#[test]
fn debug_drawing_is_tagged_by_meaning() {
    let sketch = Sketch::hall(40, 1);
    let mut game = Game::sensing(&sketch.level, &[point(0.5, 0.5)], Vec3::X);
    game.world.add_hiding_spot(point(39.5, 0.5)).unwrap();
    game.make_noise(point(30.5, 0.5), 40.0, NoiseKind::Distraction);
    game.play(0.5);
    let lines = |kinds: u32| {
        let mut lines = Vec::new();
        game.world.draw(kinds, |line| lines.push(line));
        lines
    };
    let kinds = [
        LineKind::Zone,
        LineKind::Route,
        LineKind::Belief,
        LineKind::Sound,
        LineKind::Fixture,
        LineKind::Room,
        LineKind::Opening,
    ];
    let by_kind = kinds.map(|kind| lines(kind as u32));
    assert_eq!(
        lines(u32::MAX).len(),
        by_kind.iter().map(Vec::len).sum::<usize>()
    );
    let [zones, route, belief, sound, fixtures, ..] = by_kind;
    assert!(
        zones
            .iter()
            .any(|line| (line.from.distance(line.to) - 15.0).abs() < 1e-3 && line.value == 1.0)
    );
    assert_eq!(route.last().unwrap().to, game.order(0).goal);
    assert!((belief.iter().map(|line| line.value).sum::<f32>() - 1.0).abs() < 0.01);
    assert_eq!(
        (sound[0].from, sound[1].to, sound[1].guard),
        (point(30.5, 0.5), point(0.5, 0.5), game.actors[0].id)
    );
    assert_eq!(
        fixtures.iter().map(|line| line.to).collect::<Vec<_>>(),
        [point(39.5, 0.5)]
    );
}

#[test]
fn two_storeys_share_out_the_whole_drawing() {
    let floors = [0.0, 3.0].into_iter().fold(Soup::default(), |soup, y| {
        soup.floor([0.0, y, 0.0], [12.0, y, 12.0])
    });
    let feet = [point(2.0, 2.0), Vec3::new(2.0, 2.98, 2.0)];
    let mut game = Game::sensing(&floors.level(&floors, 1.0), &feet, Vec3::X);
    for place in feet.map(|it| it + point(7.0, 7.0)) {
        // The door dips into the floor and the ceiling, and the lamp hangs just under that.
        let door = Volume::new(place + Vec3::Y * 1.5, Vec3::new(0.2, 3.2, 1.0));
        game.world.add_door(&door, DoorState::Open).unwrap();
        (game
            .world
            .add_lamp(place + Vec3::Y * 2.8, Vec3::ZERO, &LampDef::default()))
        .unwrap();
        game.world.add_hiding_spot(place).unwrap();
        game.report_heard(place, 2.0, 0.5);
    }
    game.play(1.0);
    for kind in [
        LineKind::Zone,
        LineKind::Route,
        LineKind::Belief,
        LineKind::Fixture,
    ] {
        let mut whole = 0;
        game.world.draw(kind as u32, |_| whole += 1);
        let counts = [0.0, 3.0].map(|bottom| {
            let mut count = 0;
            let draw = |line: Line| {
                assert!(
                    (bottom - 0.1..bottom + 2.9).contains(&line.from.y),
                    "{line:?}"
                );
                count += 1;
            };
            (game
                .world
                .draw_storey(kind as u32, bottom, bottom + 3.0, draw))
            .unwrap();
            count
        });
        assert!(
            whole > 0 && counts[0] + counts[1] == whole,
            "{kind:?}: {counts:?} of {whole}"
        );
    }
    assert!(game.world.draw_storey(31, 3.0, 0.0, |_| {}).is_err());
}
