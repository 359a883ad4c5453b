//! Merges the parts of a level until each is what a person would call a room.

use std::collections::BTreeMap;

use super::Survey;
use crate::base::pace::Pace;
use crate::level::{Groups, Level};

/// Two parts stay apart if the way between them is narrower than `NARROWING` times the width of the
/// narrower part, as at a doorway, or than `MOUTH` times that of the wider, as at a corridor's end.
const NARROWING: f32 = 0.7;
const MOUTH: f32 = 0.5;
/// A way with this much clearance, in units of `Level::room_unit`, is never too narrow.
const WIDE_OPEN: f32 = 3.0;

/// A part with less floor than this, in square units, is a nook of its neighbour.
const LEAST_AREA: f32 = 9.0;
/// A part is also a nook if over `MOST_OPEN_SHARE` of its border has no wall. Stairs are open at
/// both ends, so their limit is `MOST_OPEN_SLOPE`.
const MOST_OPEN_SHARE: f32 = 0.3;
const MOST_OPEN_SLOPE: f32 = 0.65;

/// Nooks are merged in at most this many rounds, each of which can halve their number.
const ROUNDS: u32 = 10;

#[derive(Clone, Copy, Default)]
struct Part {
    area: f32,
    /// The greatest clearance in it.
    clearance: f32,
    /// The lengths of its border along walls, and along other parts, in metres.
    walled: f32,
    open: f32,
    /// How much of its floor is on stairs.
    stairs_area: f32,
}

impl Part {
    fn is_stairs(self) -> bool {
        2.0 * self.stairs_area > self.area
    }
}

/// Where two parts meet.
#[derive(Clone, Copy, Default)]
struct Contact {
    /// The clearance of the widest way from one to the other.
    clearance: f32,
    length: f32,
    /// Whether furniture stands at its side, so that it is no corridor's end.
    is_by_furniture: bool,
}

type Contacts = BTreeMap<[u32; 2], Contact>;

fn add(contacts: &mut Contacts, [a, b]: [u32; 2], contact: Contact) {
    if a != b {
        let sum = contacts.entry([a.min(b), a.max(b)]).or_default();
        sum.clearance = sum.clearance.max(contact.clearance);
        sum.length += contact.length;
        sum.is_by_furniture |= contact.is_by_furniture;
    }
}

struct Merger<'a> {
    level: &'a Level,
    groups: &'a mut Groups,
    /// Each part, under its first node.
    parts: Vec<Part>,
    contacts: Vec<([u32; 2], Contact)>,
}

/// Merges `groups`, which are groups of nodes.
pub(super) async fn merge(pace: &Pace, level: &Level, survey: &Survey, groups: &mut Groups) {
    let mut merger = Merger::new(pace, level, survey, groups).await;
    if survey.is_lattice {
        merger.merge_where_wide(pace).await;
    }
    for round in 1..=ROUNDS {
        if !merger.merge_nooks(pace, survey, round == ROUNDS).await {
            break;
        }
    }
}

impl<'a> Merger<'a> {
    async fn new(pace: &Pace, level: &'a Level, survey: &Survey, groups: &'a mut Groups) -> Self {
        let mut parts = pace.map(level.node_count(), 5, |_| Part::default()).await;
        let mut contacts = Contacts::new();
        for node in level.nodes() {
            let (first, clearance) = (groups.first(node), survey.clearances[node as usize]);
            let (part, mut effort) = (&mut parts[first as usize], 20);
            part.area += level.area(node) * f32::from(!survey.is_in_doorway(node));
            part.clearance = part.clearance.max(clearance);
            part.walled += level.spacing * f32::from(clearance < 0.6 * level.spacing);
            part.stairs_area += level.area(node) * f32::from(survey.is_on_stairs[node as usize]);
            let is_by_furniture = survey.is_by_furniture[node as usize];
            for edge in &level.edges[node] {
                let other = groups.first(edge.to());
                effort += if other == first { 5 } else { 120 };
                if other != first {
                    // The widest way through a room may well be where its furniture stands.
                    let way = clearance.min(survey.clearances[edge.to() as usize]);
                    let allowance =
                        level.room_unit() * f32::from(is_by_furniture && way > level.room_unit());
                    let contact = match level.is_floor(node, edge) {
                        true => Contact {
                            clearance: way + allowance,
                            length: frontage(level, node, edge.length),
                            is_by_furniture,
                        },
                        false => Contact::default(),
                    };
                    add(&mut contacts, [first, other], contact);
                }
            }
            pace.spend(effort).await;
        }
        Self {
            level,
            groups,
            parts,
            contacts: listed(pace, contacts).await,
        }
    }

    fn join(&mut self, pair: [u32; 2]) {
        let [first, second] = pair.map(|node| self.groups.first(node));
        let [a, b] = [first, second].map(|first| self.parts[first as usize]);
        if first != second {
            self.groups.join(first, second);
            self.parts[first.min(second) as usize] = Part {
                area: a.area + b.area,
                clearance: a.clearance.max(b.clearance),
                walled: a.walled + b.walled,
                open: 0.0,
                stairs_area: a.stairs_area + b.stairs_area,
            };
        }
    }

    /// Merges the parts that have no real narrowing between them, taking the widest ways first.
    async fn merge_where_wide(&mut self, pace: &Pace) {
        let key = |index: usize| {
            u128::from(!self.contacts[index].1.clearance.to_bits()) << 32 | index as u128
        };
        let mut order = pace.map(self.contacts.len(), 5, key).await;
        pace.sort(&mut order).await;
        // The middle of a space lies between two nodes as often as on one.
        let (slack, unit) = (self.level.spacing / 4.0, self.level.room_unit());
        pace.each(order.len(), 60, |index| {
            let (pair, contact) = self.contacts[order[index] as u32 as usize];
            let [a, b] = pair.map(|node| self.parts[self.groups.first(node) as usize]);
            let [way, one, other] =
                [contact.clearance, a.clearance, b.clearance].map(|it| it + slack);
            let is_doorway = way < NARROWING * one.min(other);
            let is_mouth = way < MOUTH * one.max(other) && !contact.is_by_furniture;
            let is_wide = contact.clearance >= WIDE_OPEN * unit || !(is_doorway || is_mouth);
            if is_wide && contact.length > 0.0 && a.is_stairs() == b.is_stairs() {
                self.join(pair);
            }
        })
        .await;
    }

    /// Merges nooks into the neighbours that they have most border with, and returns whether there
    /// were any. A nook that has just grown may be a room now, so it waits for the next round.
    async fn merge_nooks(&mut self, pace: &Pace, survey: &Survey, is_last_round: bool) -> bool {
        let mut contacts = Contacts::new();
        pace.each(self.contacts.len(), 120, |index| {
            let (pair, contact) = self.contacts[index];
            let pair = pair.map(|node| self.groups.first(node));
            pair.iter()
                .for_each(|&it| self.parts[it as usize].open = 0.0);
            add(&mut contacts, pair, contact);
        })
        .await;
        self.contacts = listed(pace, contacts).await;
        let key = |index: usize| {
            let (pair, contact) = self.contacts[index];
            (pair.iter()).for_each(|&it| self.parts[it as usize].open += contact.length);
            u128::from(!contact.length.to_bits()) << 32 | index as u128
        };
        let mut order = pace.map(self.contacts.len(), 20, key).await;
        pace.sort(&mut order).await;

        let unit = self.level.room_unit();
        let is_nook = |part: Part| match survey.is_lattice {
            true if part.is_stairs() => part.open > MOST_OPEN_SLOPE * (part.open + part.walled),
            true => {
                part.area < LEAST_AREA * unit * unit
                    || part.open > MOST_OPEN_SHARE * (part.open + part.walled)
            }
            false => part.area == 0.0,
        };
        let (mut has_grown, mut has_merged) = (vec![false; self.parts.len()], false);
        pace.each(order.len(), 60, |index| {
            let (pair, contact) = self.contacts[order[index] as u32 as usize];
            let firsts = pair.map(|node| self.groups.first(node) as usize);
            let [a, b] = firsts.map(|first| self.parts[first]);
            let moves =
                |side: usize| (is_last_round || !has_grown[firsts[side]]) && is_nook([a, b][side]);
            // Two flights are one staircase once the landing between them has joined either.
            let are_flights = a.is_stairs() && b.is_stairs() && contact.length > 0.0;
            if firsts[0] != firsts[1] && (moves(0) || moves(1) || are_flights) {
                self.join(pair);
                (has_grown[firsts[0].min(firsts[1])], has_merged) = (true, true);
            }
        })
        .await;
        has_merged
    }
}

/// The length of border that one direction of a link stands for, if it crosses one. By Crofton's
/// formula, a border's length is in proportion to the number of lines that cross it.
fn frontage(level: &Level, node: u32, length: f32) -> f32 {
    1.6 * level.area(node) / (length.max(level.spacing) * level.edges[node].len().max(8) as f32)
}

async fn listed(pace: &Pace, mut contacts: Contacts) -> Vec<([u32; 2], Contact)> {
    let mut list = Vec::with_capacity(contacts.len());
    pace.each(contacts.len(), 30, |_| list.extend(contacts.pop_first()))
        .await;
    list
}
