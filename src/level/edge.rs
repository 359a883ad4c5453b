//! One direction of a link. Searches are limited by how fast edges load from memory, so each takes
//! only eight bytes.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The far node in the high bits, and the flags in the low `FLAG_BITS`.
    bits: u32,
    pub length: f32,
}

const GUARDS: u32 = 1;
const TARGETS: u32 = 2;
const ORDINARY: u32 = 4;
const GATED: u32 = 8;
const MUFFLED: u32 = 16;
const TELEPORTS: u32 = 32;
const FLAG_BITS: u32 = 6;

impl Edge {
    pub fn new(to: u32, length: f32, [guards, targets, ordinary]: [bool; 3]) -> Self {
        let flags = [(guards, GUARDS), (targets, TARGETS), (ordinary, ORDINARY)];
        let flags: u32 = flags
            .iter()
            .map(|&(is_set, flag)| flag * u32::from(is_set))
            .sum();
        Self {
            bits: to << FLAG_BITS | flags,
            length,
        }
    }

    #[inline]
    pub fn to(self) -> u32 {
        self.bits >> FLAG_BITS
    }

    /// Whether a guard may take it.
    #[inline]
    pub fn guards(self) -> bool {
        self.bits & GUARDS != 0
    }

    /// Whether a target may take it.
    #[inline]
    pub fn targets(self) -> bool {
        self.bits & TARGETS != 0
    }

    /// Whether anyone may take it, both ways.
    #[inline]
    pub fn ordinary(self) -> bool {
        self.bits & ORDINARY != 0
    }

    /// Whether a door or a blocker stands on the edge. This is set only in a world's copy of the
    /// edges, never in the level's own.
    #[inline]
    pub fn gated(self) -> bool {
        self.bits & GATED != 0
    }

    /// Whether a shut door stands on the edge, or it leads into a screen that muffles sound.
    #[inline]
    pub fn muffled(self) -> bool {
        self.bits & MUFFLED != 0
    }

    /// Whether it is a teleporter, which passes through nothing on its way and carries no sound.
    #[inline]
    pub fn teleports(self) -> bool {
        self.bits & TELEPORTS != 0
    }

    pub fn set_teleports(&mut self) {
        self.bits |= TELEPORTS;
    }

    /// Adds the permissions of `other`, a duplicate edge between the same nodes. If only one is a
    /// teleporter, the result is not.
    pub fn merge(&mut self, other: Self) {
        self.bits |= other.bits;
        self.length = self.length.max(other.length);
    }

    /// Records that a door or a blocker stands on the edge.
    pub fn add_gate(&mut self, is_shut: bool, is_impassable: bool) {
        self.bits |= GATED | (MUFFLED * u32::from(is_shut));
        self.bits &= !((GUARDS | TARGETS) * u32::from(is_impassable));
    }
}
