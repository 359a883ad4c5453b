//! Ids for the things in a world, and the tables that they index.
//!
//! An id holds a kind, a generation and a slot. So zero, an id of another kind and the id of
//! something since removed all name nothing. The top bit is clear, for languages that have only
//! signed integers.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::error::{Error, Result};

const KIND_SHIFT: u32 = 60;

pub(crate) trait Id: Copy + From<u64> + Into<u64> {
    const KIND: u64;
    const ARGUMENT: &'static str;
}

/// Names a squad in its world. Never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct SquadId(u64);

/// Names a guard in its world. Never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct GuardId(u64);

/// Names a target in its world. Never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct TargetId(u64);

macro_rules! ids {
    ($($id:ident = $kind:literal, $argument:literal;)*) => {$(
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
}

/// Iterates in slot order, which depends only on the order of additions and removals.
pub(crate) struct Table<I, T> {
    slots: SlotMap<DefaultKey, T>,
    id: PhantomData<I>,
}

impl<I: Id, T> Table<I, T> {
    pub fn new() -> Self {
        Self {
            slots: SlotMap::new(),
            id: PhantomData,
        }
    }

    fn id(key: DefaultKey) -> I {
        I::from(I::KIND << KIND_SHIFT | key.data().as_ffi())
    }

    fn key(id: I) -> DefaultKey {
        KeyData::from_ffi(id.into() ^ I::KIND << KIND_SHIFT).into()
    }

    pub fn check(&self, id: I) -> Result<()> {
        // Decoding forgives a bit that encoding always sets, hence the round trip.
        match self.slots.contains_key(Self::key(id)) && Self::id(Self::key(id)).into() == id.into()
        {
            true => Ok(()),
            false => Err(Error::StaleId {
                argument: I::ARGUMENT,
                id: id.into(),
            }),
        }
    }

    pub fn get(&self, id: I) -> Result<&T> {
        self.check(id).map(|()| &self[id])
    }

    pub fn get_mut(&mut self, id: I) -> Result<&mut T> {
        self.check(id).map(|()| &mut self[id])
    }

    pub fn insert(&mut self, item: impl FnOnce(I) -> T) -> I {
        Self::id(self.slots.insert_with_key(|key| item(Self::id(key))))
    }

    pub fn remove(&mut self, id: I) -> Result<T> {
        self.check(id)?;
        Ok(self
            .slots
            .remove(Self::key(id))
            .expect("the id was checked"))
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().map(|(key, item)| (Self::id(key), item))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.slots
            .iter_mut()
            .map(|(key, item)| (Self::id(key), item))
    }
}

/// For ids that the world itself holds, and keeps valid.
impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.slots[Self::key(id)]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.slots[Self::key(id)]
    }
}
