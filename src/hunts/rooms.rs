//! Adds up beliefs room by room.

use super::{Hunt, Hunts};
use crate::base::ids::{SquadId, TargetId};
use crate::base::lanes::{self, LANES};
use crate::level::Level;

impl Hunt {
    /// Adds the belief in each room to `sums`.
    pub fn add_up_by_room(&self, level: &Level, sums: &mut [f32]) {
        for (slice, rooms) in level.node_rooms().chunks(LANES).enumerate() {
            let chances = self.belief.slice(slice);
            if rooms == [rooms[0]; LANES] {
                sums[rooms[0] as usize] += lanes::sum(chances);
            } else {
                (rooms.iter().zip(chances)).for_each(|(&room, it)| sums[room as usize] += it);
            }
        }
    }
}

impl Hunts {
    /// [`Self::read_belief`] with a value for each room.
    pub fn read_room_belief(
        &self,
        level: &Level,
        squad: SquadId,
        target: TargetId,
        out: &mut [f32],
    ) {
        out.fill(0.0);
        let hunts = self.of(squad).iter();
        for hunt in hunts.filter(|hunt| target == TargetId::NONE || hunt.subject.target == target) {
            hunt.add_up_by_room(level, out);
        }
        if out.iter().all(|&chance| chance == 0.0) {
            (out.iter_mut().zip(level.rooms())).for_each(|(out, room)| *out = room.area);
        }
        let total = out.iter().copied().map(f64::from).sum::<f64>() as f32;
        out.iter_mut().for_each(|chance| *chance /= total);
    }
}
