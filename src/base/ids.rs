//! Ids for the things in a world, and the tables that they index.
//!
//! An id holds a kind, a generation and a slot. So a table can reject zero, an id of another kind
//! and the id of something that has been removed. The top bit is clear, for languages that have
//! only signed integers.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result, check_count};

/// The most guards in a world. Squads, targets and fixtures each have the same limit.
pub const MAX_GUARDS: usize = 65_536;

const SLOT_BITS: u32 = 16;
const KIND_SHIFT: u32 = 60;

pub(crate) trait Id: Copy + PartialEq + From<u64> + Into<u64> {
    const KIND: u64;
    const ARGUMENT: &'static str;
}

/// Names a squad in its world, or nothing if it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct SquadId(u64);

/// Names a guard in its world, or nobody if it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct GuardId(u64);

/// Names a target in its world. 0 is nobody, or somebody whom the guards have not yet seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct TargetId(u64);

/// Names a door, a lamp or another fixture, or nothing if it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct FixtureId(u64);

macro_rules! ids {
    ($($id:ident = $kind:literal, $argument:literal;)*) => {$(
        impl $id {
            /// The id that names nothing.
            pub const NONE: Self = Self(0);
        }

        impl Id for $id {
            const KIND: u64 = $kind;
            const ARGUMENT: &'static str = $argument;
        }

        impl From<u64> for $id {
            fn from(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl From<$id> for u64 {
            fn from(id: $id) -> Self {
                id.0
            }
        }
    )*};
}

ids! {
    SquadId = 1, "squad";
    GuardId = 2, "guard";
    TargetId = 3, "target";
    FixtureId = 4, "fixture";
}

/// The index of the slot that an id names.
pub(crate) fn slot(id: impl Into<u64>) -> usize {
    id.into() as usize % (1 << SLOT_BITS)
}

struct Slot<T> {
    generation: u32,
    item: Option<T>,
}

/// Things of one kind, by id.
///
/// A new item takes the lowest free slot. Slot map crates keep a free list instead, whose order
/// would not survive saving, and a loaded world must hand out the same ids as the one that was
/// saved.
pub(crate) struct Table<I, T> {
    slots: Vec<Slot<T>>,
    len: usize,
    id: PhantomData<I>,
}

/// Takes each slot's generation and item.
impl<I, T> FromIterator<(u32, Option<T>)> for Table<I, T> {
    fn from_iter<Slots: IntoIterator<Item = (u32, Option<T>)>>(slots: Slots) -> Self {
        let slots = slots.into_iter();
        let slots = Vec::from_iter(slots.map(|(generation, item)| Slot { generation, item }));
        Self {
            len: slots.iter().filter(|slot| slot.item.is_some()).count(),
            slots,
            id: PhantomData,
        }
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            len: 0,
            id: PhantomData,
        }
    }
}

impl<I, T> Table<I, T> {
    /// Each slot's generation and item.
    pub fn slots(&self) -> impl Iterator<Item = (u32, Option<&T>)> {
        self.slots
            .iter()
            .map(|slot| (slot.generation, slot.item.as_ref()))
    }
}

impl<I: Id, T> Table<I, T> {
    fn id(index: usize, generation: u32) -> I {
        I::from(I::KIND << KIND_SHIFT | u64::from(generation) << SLOT_BITS | index as u64)
    }

    pub fn contains(&self, id: I) -> bool {
        let index = slot(id);
        let slot = self.slots.get(index);
        slot.is_some_and(|slot| slot.item.is_some() && Self::id(index, slot.generation) == id)
    }

    pub fn check(&self, id: I) -> Result<()> {
        match self.contains(id) {
            true => Ok(()),
            false => Err(Error::StaleId {
                argument: I::ARGUMENT,
                id: id.into(),
            }),
        }
    }

    /// Like [`Self::check`], but also accepts the id 0, which names nothing.
    pub fn check_or_none(&self, id: I) -> Result<()> {
        if id.into() == 0 {
            Ok(())
        } else {
            self.check(id)
        }
    }

    pub fn get(&self, id: I) -> Result<&T> {
        self.check(id).map(|()| &self[id])
    }

    pub fn get_mut(&mut self, id: I) -> Result<&mut T> {
        self.check(id).map(|()| &mut self[id])
    }

    pub fn insert(&mut self, item: impl FnOnce(I) -> T) -> Result<I> {
        let index = match self.len == self.slots.len() {
            true => self.len,
            false => self
                .slots
                .iter()
                .take_while(|slot| slot.item.is_some())
                .count(),
        };
        check_count(I::ARGUMENT, index + 1, MAX_GUARDS)?;
        if index == self.slots.len() {
            self.slots.push(Slot {
                generation: 0,
                item: None,
            });
        }
        let slot = &mut self.slots[index];
        slot.generation = slot.generation.wrapping_add(1);
        let id = Self::id(index, slot.generation);
        slot.item = Some(item(id));
        self.len += 1;
        Ok(id)
    }

    pub fn remove(&mut self, id: I) -> Result<T> {
        self.check(id)?;
        self.len -= 1;
        Ok(self.slots[slot(id)]
            .item
            .take()
            .expect("the id was checked"))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Stores an item under an id that another table handed out, so that two owners can each keep
    /// their own part of one guard or squad.
    pub fn insert_as(&mut self, id: I, item: T) {
        let index = slot(id);
        let empty = || Slot {
            generation: 0,
            item: None,
        };
        self.slots
            .resize_with(self.slots.len().max(index + 1), empty);
        self.slots[index] = Slot {
            generation: (id.into() >> SLOT_BITS) as u32,
            item: Some(item),
        };
        self.len += 1;
    }

    /// Drops an item that [`Self::insert_as`] stored.
    pub fn discard(&mut self, id: I) {
        self.remove(id).expect("every owner holds the same ids");
    }

    /// A table with the same ids and other items.
    pub fn map<U>(&self, mut convert: impl FnMut(I, &T) -> U) -> Table<I, U> {
        let slot = |(index, (generation, item)): (usize, (u32, Option<&T>))| {
            (
                generation,
                item.map(|item| convert(Self::id(index, generation), item)),
            )
        };
        self.slots().enumerate().map(slot).collect()
    }

    /// The next id from `cursor`, which starts at 0, for loops that cannot keep the table borrowed.
    #[inline]
    pub fn next_id(&self, cursor: &mut usize) -> Option<I> {
        loop {
            let (index, slot) = (*cursor, self.slots.get(*cursor)?);
            *cursor += 1;
            if slot.item.is_some() {
                return Some(Self::id(index, slot.generation));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| {
            Some((Self::id(index, slot.generation), slot.item.as_ref()?))
        })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        let slots = self.slots.iter_mut().enumerate();
        slots.filter_map(|(index, slot)| {
            Some((Self::id(index, slot.generation), slot.item.as_mut()?))
        })
    }
}

/// Panics on a stale id, so it is only for ids that the world itself holds and keeps valid.
impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        self.slots[slot(id)]
            .item
            .as_ref()
            .expect("the world holds only live ids")
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        self.slots[slot(id)]
            .item
            .as_mut()
            .expect("the world holds only live ids")
    }
}
