//! The quick part of fuzzing: seeded edits to every sample.

use hunch_fuzz::*;

#[test]
fn edited_samples_are_refused_or_can_be_played() {
    let mut random = fastrand::Rng::with_seed(1);
    for reader in READERS {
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
    for field in samples::WORK_IN_HAND {
        let is_filled = |save: &Vec<u8>| samples::is_filled(save, field);
        assert!(saves.iter().any(is_filled), "{field}");
    }
}

#[test]
fn every_field_of_a_save_at_its_extremes_is_refused_or_can_be_played() {
    let mut tried = std::collections::HashSet::new();
    for sample in samples::saves() {
        for (name, place) in edits::items(&sample) {
            let float = |number: f64| match sample[place.start] {
                0xfa => minicbor::to_vec(number as f32),
                _ => minicbor::to_vec(number),
            };
            let is_float = matches!(sample[place.start], 0xfa | 0xfb);
            if !(is_float || sample[place.start] < 0x1c)
                || !tried.insert((name.to_owned(), is_float))
            {
                continue;
            }
            let with = |new: &[u8]| save(&edits::replace(&sample, place.clone(), new));
            if is_float {
                for number in [f64::NAN, f64::INFINITY, -1e30] {
                    assert!(!with(&float(number).unwrap()), "{name}: {number}");
                }
                [0.0, -1.0, 1e-30, 1e14, -1e14]
                    .iter()
                    .for_each(|&it| _ = with(&float(it).unwrap()));
            } else {
                for number in [0, 1000, i32::MAX as u64, u32::MAX.into(), u64::MAX] {
                    with(&minicbor::to_vec(number).unwrap());
                }
            }
        }
    }
    assert!(tried.len() > 100);
}
