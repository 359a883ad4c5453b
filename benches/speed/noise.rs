//! Times one noise, from when it is made until it has updated a belief.

use std::sync::Arc;
use std::time::Instant;

use hunch::{Level, NoiseKind, Vec3};

use crate::common::{FRAME, Game, point};

/// The seconds that a noise of `range` adds to a step, on a level that begins with the manor.
pub fn time(level: &Arc<Level>, range: f32) -> f64 {
    // The guard is behind walls but within earshot, so the search for the sound's path cannot stop
    // early.
    let (source, post) = (point(15.5, 13.5), point(15.5 + 0.4 * range, 13.5));
    let mut game = Game::sensing(level, &[post], Vec3::X);
    let mut least = [f64::MAX; 2];
    for step in 0..1000 {
        let began = Instant::now();
        if step % 2 == 1 {
            game.world
                .make_noise(source, range, NoiseKind::Distraction, 0)
                .unwrap();
        }
        game.world.step(FRAME).unwrap();
        // The quickest steps are kept, because no other periodic work falls in them.
        least[step % 2] = least[step % 2].min(began.elapsed().as_secs_f64());
    }
    least[1] - least[0]
}
