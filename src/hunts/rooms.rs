//! Adds up beliefs room by room.

use super::Hunts;
use crate::base::ids::{SquadId, TargetId};
use crate::base::lanes::{self, LANES};
use crate::level::Level;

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
            for (slice, rooms) in level.node_rooms().chunks(LANES).enumerate() {
                let chances = hunt.belief.slice(slice);
                if rooms == [rooms[0]; LANES] {
                    out[rooms[0] as usize] += lanes::sum(chances);
                } else {
                    (rooms.iter().zip(chances)).for_each(|(&room, it)| out[room as usize] += it);
                }
            }
        }
        if out.iter().all(|&chance| chance == 0.0) {
            (out.iter_mut().zip(level.rooms())).for_each(|(out, room)| *out = room.area);
        }
        let total = out.iter().copied().map(f64::from).sum::<f64>() as f32;
        out.iter_mut().for_each(|chance| *chance /= total);
    }
}
