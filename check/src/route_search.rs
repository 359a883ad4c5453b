//! Finds the quickest way through space and time that meets no danger, by safe interval path planning
//! (Phillips and Likhachev 2011).
//!
//! A state is a spot and a stretch of time in which the player can wait there. Getting there earlier is never
//! worse, so each state is visited once.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::Gait;
use crate::danger::{Caution, Danger};
use crate::forecast::{FAINT_SECONDS, Risk};
use crate::game::SLICE;
use crate::setup::Setup;
use crate::ways::Way;

/// A daring route stays in a faint view for at most this many slices at a time. Someone who moves is
/// noticed sooner than someone who is still.
const LONGEST_IN_VIEW: u32 = (0.85 * FAINT_SECONDS / SLICE) as u32;

/// A point of a route, whose time is counted from the start of the forecast.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub spot: u32,
    pub slice: u32,
    /// How the player gets here.
    pub gait: Gait,
    /// Whether it has the prize once it is here.
    pub has_prize: bool,
}

/// A prize's spot, with the metres to it from every spot.
pub struct Prize {
    pub spot: u32,
    pub metres: Vec<f32>,
}

struct Label {
    stride: Stride,
    /// The last slice until which the player can stay.
    until: u32,
    /// The label that it came from, and when it left that.
    parent: Option<(usize, u32)>,
    metres: f32,
    slices_in_view: u32,
}

struct Search<'a> {
    setup: &'a Setup,
    danger: &'a Danger<'a>,
    prize: Option<&'a Prize>,
    /// A route must be over before this slice, since nothing is known of the looks after the forecast.
    deadline: u32,
    labels: Vec<Label>,
    /// The soonest that each label could get out, then the bits of its metres, and its index.
    open: BinaryHeap<Reverse<(u32, u32, usize)>>,
    visited: HashSet<(u32, u32, bool)>,
}

/// A route from `origin`, which must be at slice 0, by way of the prize to an exit.
pub fn search(
    setup: &Setup,
    danger: &Danger,
    prize: Option<&Prize>,
    origin: Stride,
) -> Option<Vec<Stride>> {
    let mut search = Search {
        setup,
        danger,
        prize,
        deadline: setup.slices.saturating_sub(danger.caution.margin()),
        labels: Vec::new(),
        open: BinaryHeap::new(),
        visited: HashSet::new(),
    };
    search.offer(origin, None);
    while let Some(Reverse((.., index))) = search.open.pop() {
        let Label { stride, until, .. } = search.labels[index];
        if stride.has_prize && setup.to_exit[stride.spot as usize] == 0.0 {
            return Some(search.route_to(index));
        }
        if search
            .visited
            .insert((stride.spot, until, stride.has_prize))
        {
            for &way in setup.ways.from(stride.spot) {
                search.try_way(index, way, Gait::Run);
                search.try_way(index, way, Gait::Sneak);
            }
        }
    }
    None
}

impl Search<'_> {
    /// Offers the earliest arrival in each of the states at the far end of a way.
    fn try_way(&mut self, index: usize, way: Way, gait: Gait) {
        let Label { stride, until, .. } = self.labels[index];
        let (speed, risk) = match (gait, self.danger.caution) {
            (Gait::Run, _) => (self.setup.run_speed, Risk::NoticedRunning),
            (_, Caution::Daring) => (self.setup.sneak_speed, Risk::SeenClearly),
            _ => (self.setup.sneak_speed, Risk::SeenCrouching),
        };
        let length =
            ((way.metres / speed / SLICE - 1e-3).ceil() as u32).clamp(1, self.setup.slices);
        let mut earliest = stride.slice;
        loop {
            let departure = (self.danger).departure([stride.spot, way.to], risk, earliest, length);
            if departure > until || departure + length >= self.deadline {
                return;
            }
            let arrival = Stride {
                spot: way.to,
                slice: departure + length,
                gait,
                ..stride
            };
            earliest = self.offer(arrival, Some((index, departure, way.metres))) + 1 - length;
        }
    }

    /// Returns the last slice until which the player could stay. `from` has the parent, the time of leaving
    /// it and the metres from it.
    fn offer(&mut self, mut stride: Stride, from: Option<(usize, u32, f32)>) -> u32 {
        let (setup, spot) = (self.setup, stride.spot as usize);
        stride.has_prize |= self.prize.is_none_or(|prize| prize.spot == stride.spot);
        let look = (self.danger).next_spell(stride.spot, Risk::SeenCrouching, stride.slice);
        let is_in_view = look.as_ref().is_some_and(|it| it.start <= stride.slice);
        let end = match setup.has_locker[spot] {
            true => (self.danger).next_spell(stride.spot, Risk::FoundHiding, stride.slice),
            false => look,
        };
        let until = end.map_or(setup.slices, |it| {
            it.start.saturating_sub(1).max(stride.slice)
        });
        let (metres, slices_in_view) = from.map_or((0.0, 0), |(parent, departure, metres)| {
            let parent = &self.labels[parent];
            let in_view = parent.slices_in_view + stride.slice - departure;
            (parent.metres + metres, in_view * u32::from(is_in_view))
        });
        let rest = match self.prize.filter(|_| !stride.has_prize) {
            Some(prize) => prize.metres[spot] + setup.to_exit[prize.spot as usize],
            None => setup.to_exit[spot],
        };
        let soonest = (stride.slice).saturating_add((rest / setup.run_speed / SLICE) as u32);
        if soonest < self.deadline
            && slices_in_view <= LONGEST_IN_VIEW
            && !(self.visited).contains(&(stride.spot, until, stride.has_prize))
        {
            (self.open).push(Reverse((soonest, metres.to_bits(), self.labels.len())));
            self.labels.push(Label {
                stride,
                until,
                parent: from.map(|(parent, departure, _)| (parent, departure)),
                metres,
                slices_in_view,
            });
        }
        until
    }

    fn route_to(&self, last: usize) -> Vec<Stride> {
        let (mut label, mut route) = (&self.labels[last], vec![self.labels[last].stride]);
        while let Some((parent, departure)) = label.parent {
            label = &self.labels[parent];
            if departure > label.stride.slice {
                let is_in_locker = self.setup.has_locker[label.stride.spot as usize];
                route.push(Stride {
                    slice: departure,
                    gait: if is_in_locker { Gait::Hide } else { Gait::Wait },
                    ..label.stride
                });
            }
            route.push(label.stride);
        }
        route.reverse();
        route
    }
}
