//! Plays the guards with the player out of the way, and notes when each spot is watched.
//!
//! Guards know only what they perceive, so they do just the same while the player passes unnoticed.

use std::ops::Range;

use anyhow::Result;
use glam::Vec3;
use hunch::{Event, EventKind, GuardId, InspectedGuard, MAX_COORDINATE, Stance};
use rayon::prelude::*;

use crate::game::{FRAMES_PER_SLICE, Game};
use crate::setup::Setup;

/// A forecast is worked out in *stretches* of this many slices, side by side, with a bit for each slice.
const STRETCH: u32 = u64::BITS;
/// A guard who would take this many seconds to glimpse the player has only a faint view of it.
pub const FAINT_SECONDS: f32 = 1.5;
/// A guard has a hiding spot open for up to this many slices before it calls it empty.
const OPENING_SLICES: u32 = 8;
/// A runner keeps this many metres more from guards than its footsteps carry.
const EARSHOT_MARGIN: f32 = 1.5;

/// What may be wrong with being at a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Risk {
    SeenStanding,
    SeenCrouching,
    /// It would be seen crouching, and not only faintly.
    SeenClearly,
    /// It would be seen or heard if it ran.
    NoticedRunning,
    /// It would be found in the hiding spot that is there.
    FoundHiding,
}

const RISKS: usize = 5;

pub struct Forecast {
    /// For each spot and risk, the slices at whose start it holds, in order.
    spells: Vec<[Vec<Range<u32>>; RISKS]>,
    /// The world at the start of each stretch.
    pub saves: Vec<Vec<u8>>,
    /// The guards' poses at the start of each slice.
    pub poses: Vec<Vec<(Vec3, Vec3)>>,
    /// The stops that guards have said they cannot get to.
    pub strandings: Vec<(GuardId, Vec3)>,
}

impl Forecast {
    pub fn new(setup: &Setup, save: &[u8]) -> Result<Self> {
        let mut forecast = Self {
            spells: vec![Default::default(); setup.ways.count()],
            saves: Vec::new(),
            poses: Vec::new(),
            strandings: Vec::new(),
        };
        let mut game = setup.game(save)?;
        game.place_player(Vec3::Y * MAX_COORDINATE, Stance::Hidden)?;
        for slice in 0..setup.slices {
            if slice.is_multiple_of(STRETCH) {
                forecast.saves.push(game.world.save());
            }
            forecast.poses.push(game.poses());
            for _ in 0..FRAMES_PER_SLICE {
                game.frame()?;
                (game.world.events().iter()).for_each(|event| forecast.note(setup, event, slice));
            }
        }
        let survey = |(index, save): (usize, &Vec<u8>)| {
            let slices = (setup.slices - index as u32 * STRETCH).min(STRETCH);
            survey_stretch(setup, setup.game(save)?, slices)
        };
        let stretches: Vec<_> = (forecast.saves.par_iter().enumerate().map(survey)).collect();
        for (first, stretch) in (0..).step_by(STRETCH as usize).zip(stretches) {
            for (spot, masks) in stretch? {
                let spells = forecast.spells[spot as usize].iter_mut();
                (spells.zip(masks)).for_each(|(spells, mask)| add_spells(spells, first, mask));
            }
        }
        Ok(forecast)
    }

    fn note(&mut self, setup: &Setup, event: &Event, slice: u32) {
        match event.kind {
            EventKind::Stranded => self.strandings.push((event.guard, event.place)),
            EventKind::ClearedSpot => {
                let locker = setup.lockers.iter().find(|it| it.id == event.fixture);
                if let Some(spot) = locker.and_then(|it| it.spot) {
                    let spells = &mut self.spells[spot as usize][Risk::FoundHiding as usize];
                    spells.push(slice.saturating_sub(OPENING_SLICES)..slice + 2);
                }
            }
            _ => {}
        }
    }

    pub fn spells(&self, spot: u32, risk: Risk) -> &[Range<u32>] {
        &self.spells[spot as usize][risk as usize]
    }
}

/// Adds the runs of bits in a mask, whose lowest bit is for the slice `first`.
fn add_spells(spells: &mut Vec<Range<u32>>, mut first: u32, mut mask: u64) {
    while mask != 0 {
        let gap = mask.trailing_zeros();
        let length = (mask >> gap).trailing_ones();
        let spell = first + gap..first + gap + length;
        (first, mask) = (spell.end, mask.unbounded_shr(gap + length));
        match spells.last_mut() {
            Some(last) if last.end == spell.start => last.end = spell.end,
            _ => spells.push(spell),
        }
    }
}

/// The spots that have any risk in the next `slices`, each with a mask of those slices for each risk.
fn survey_stretch(setup: &Setup, mut game: Game, slices: u32) -> Result<Vec<(u32, [u64; RISKS])>> {
    let mut masks = vec![[0; RISKS]; setup.ways.count()];
    for slice in 0..slices {
        for guard in game.world.inspect().guards() {
            let mut note =
                |spot: u32, risk: Risk| masks[spot as usize][risk as usize] |= 1 << slice;
            note_views(setup, &game, &guard, &mut note)?;
            // `footstep_range` is for 4 m/s.
            let footsteps = setup.player_def.footstep_range * (setup.run_speed / 4.0).min(2.0);
            let earshot = footsteps / guard.def.faint_loudness + EARSHOT_MARGIN;
            (setup.ways.near(guard.position, earshot))
                .for_each(|spot| note(spot, Risk::NoticedRunning));
        }
        game.slice()?;
    }
    Ok((0..).zip(masks).filter(|it| it.1 != [0; RISKS]).collect())
}

/// Hands `note` each spot that a guard sees now, with each risk of being there.
pub fn note_views(
    setup: &Setup,
    game: &Game,
    guard: &InspectedGuard,
    mut note: impl FnMut(u32, Risk),
) -> Result<()> {
    let (ways, inspection, def) = (&setup.ways, game.world.inspect(), &guard.def);
    let range = (def.zones().iter()).fold(def.reach, |range, zone| range.max(zone.range));
    for spot in ways.near(guard.position, range + def.eye_height) {
        let time =
            |stance| inspection.time_to_glimpse(guard.id, game.player, ways.position(spot), stance);
        if !setup.is_reachable(spot) || time(Stance::Standing)?.is_none() {
            continue;
        }
        note(spot, Risk::SeenStanding);
        note(spot, Risk::NoticedRunning);
        if let Some(seconds) = time(Stance::Crouching)? {
            note(spot, Risk::SeenCrouching);
            if seconds < FAINT_SECONDS {
                note(spot, Risk::SeenClearly);
            }
        }
    }
    Ok(())
}
