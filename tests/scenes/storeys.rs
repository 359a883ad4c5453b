//! The debug drawing of one storey.

use hunch::*;

use crate::common::*;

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
        game.world
            .report_heard(game.squad, place, 2.0, 0.5)
            .unwrap();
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
