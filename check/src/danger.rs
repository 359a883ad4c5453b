//! When the player may be at a spot, by a forecast and by what earlier attempts have shown.

use std::collections::HashMap;
use std::ops::Range;

use crate::forecast::{Forecast, Risk};

/// For some spots, the spells in which an attempt was noticed near them.
pub type Bans = HashMap<u32, Vec<Range<u32>>>;

/// How much a route may risk.
#[derive(Clone, Copy, PartialEq)]
pub enum Caution {
    /// It misses every look by this many slices.
    Margin(u32),
    /// It may also sneak through a faint view.
    Daring,
}

impl Caution {
    pub fn margin(self) -> u32 {
        match self {
            Self::Margin(slices) => slices,
            Self::Daring => 0,
        }
    }
}

/// A route that misses every look by this many slices is as safe as any.
pub const AMPLE_MARGIN: u32 = 20;

/// These are tried in turn, so a route is as safe as any can be.
pub const CAUTIONS: [Caution; 7] = [
    Caution::Margin(AMPLE_MARGIN),
    Caution::Margin(12),
    Caution::Margin(8),
    Caution::Margin(4),
    Caution::Margin(2),
    Caution::Margin(0),
    Caution::Daring,
];

pub struct Danger<'a> {
    pub forecast: &'a Forecast,
    pub bans: &'a Bans,
    pub caution: Caution,
}

impl Danger<'_> {
    /// The first spell of a risk at a spot, widened by the margin, that ends after `slice`.
    pub fn next_spell(&self, spot: u32, risk: Risk, slice: u32) -> Option<Range<u32>> {
        let margin = self.caution.margin();
        let spells = self.forecast.spells(spot, risk);
        let spell = spells.get(spells.partition_point(|it| it.end + margin <= slice));
        let spell = spell.map(|it| it.start.saturating_sub(margin)..it.end + margin);
        let bans = self.bans.get(&spot).into_iter().flatten().cloned();
        (bans.filter(|ban| ban.end > slice).chain(spell)).min_by_key(|it| it.start)
    }

    /// The first slice, from `earliest` on, at which a move of `length` slices between two spots meets no
    /// spell of `risk` at either.
    pub fn departure(&self, ends: [u32; 2], risk: Risk, mut earliest: u32, length: u32) -> u32 {
        let in_the_way = |slice: u32| {
            let mut spells = ends
                .iter()
                .filter_map(|&it| self.next_spell(it, risk, slice));
            spells.find(|spell| spell.start <= slice + length)
        };
        while let Some(spell) = in_the_way(earliest) {
            earliest = spell.end;
        }
        earliest
    }
}
