//! The game's own names for things in a world. They are saved, so that a game can find its ids
//! again after loading.

use std::collections::BTreeMap;

use super::error::{Result, check_count, invalid};

/// The longest name, in bytes of UTF-8.
pub const MAX_NAME: usize = 4096;

/// No two ids have the same name.
#[derive(Default)]
pub(crate) struct Names {
    by_id: BTreeMap<u64, String>,
    by_name: BTreeMap<String, u64>,
}

impl Names {
    /// The name of `id`, which is empty if it has none.
    pub fn name(&self, id: u64) -> &str {
        self.by_id.get(&id).map_or("", String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<u64> {
        self.by_name.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &str)> {
        self.by_id.iter().map(|(&id, name)| (id, name.as_str()))
    }

    /// An empty name removes the one that `id` has.
    pub fn set(&mut self, id: u64, name: &str) -> Result<()> {
        check_count("name", name.len(), MAX_NAME)?;
        if self.find(name).is_some_and(|owner| owner != id) {
            return Err(invalid(
                "name",
                format_args!("{name:?} is already the name of something else"),
            ));
        }
        self.remove(id);
        if !name.is_empty() {
            self.by_id.insert(id, name.into());
            self.by_name.insert(name.into(), id);
        }
        Ok(())
    }

    pub fn remove(&mut self, id: u64) {
        if let Some(name) = self.by_id.remove(&id) {
            self.by_name.remove(&name);
        }
    }
}
