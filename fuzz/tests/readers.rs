//! The quick part of fuzzing: seeded edits to every sample.

use hunch_fuzz::*;

#[test]
fn edited_samples_are_refused_or_can_be_played() {
    let mut random = fastrand::Rng::with_seed(1);
    for reader in &READERS {
        let samples = (reader.samples)();
        assert!(
            samples.iter().all(|it| (reader.read)(it)),
            "{}",
            reader.name
        );
        let mut outcomes = [0, 0];
        for sample in samples.iter().cycle().take(1500) {
            let edited = (reader.edit)(sample, &mut random);
            outcomes[usize::from((reader.read)(&edited))] += 1;
        }
        assert!(
            outcomes.iter().all(|&count| count > 20),
            "{}: {outcomes:?}",
            reader.name
        );
    }
}

#[test]
fn the_sample_saves_hold_work_in_hand() {
    let saves = samples::saves();
    for field in [
        "fleeing",
        "planning",
        "legs",
        "sightlines",
        "claims",
        "afar",
    ] {
        let is_filled = |save: &Vec<u8>| {
            (edits::items(save).iter()).any(|(name, place)| *name == field && place.len() > 8)
        };
        assert!(saves.iter().any(is_filled), "{field}");
    }
}
