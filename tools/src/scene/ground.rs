//! A scene's level: the rows of a grid, or a baked level.

use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use hunch::{Level, LevelDef};
use serde::Deserialize;

use crate::Map;

/// The most cells that a scene's grid may have.
pub const MAX_GRID_CELLS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub enum Ground {
    /// Its cells are 1 m wide, and the outer corner of the first is at the origin.
    Grid(Arc<Map>),
    /// The bytes of a baked level.
    Baked(Arc<[u8]>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    rows: Option<Vec<String>>,
    baked: Option<String>,
}

impl TryFrom<Written> for Ground {
    type Error = Error;

    fn try_from(Written { rows, baked }: Written) -> Result<Self> {
        match (rows, baked) {
            (Some(rows), None) => Self::grid(Map::from_rows(&rows)?),
            (None, Some(text)) => match BASE64_STANDARD.decode(text) {
                Ok(bytes) => Ok(Self::Baked(bytes.into())),
                Err(error) => Err(Error::msg(format!("`baked` is not base64: {error}"))),
            },
            _ => Err(Error::msg("it must have either `rows` or `baked`")),
        }
    }
}

impl Ground {
    pub fn grid(map: Map) -> Result<Self> {
        let count = map.cells.len();
        ensure!(
            count <= MAX_GRID_CELLS,
            "the grid has {count} cells, and the limit is {MAX_GRID_CELLS}"
        );
        Ok(Self::Grid(map.into()))
    }

    /// Bakes the grid, or loads the baked level.
    pub fn level(&self) -> Result<Level> {
        match self {
            Self::Grid(map) => Ok(map.bake(&LevelDef::default())?.finish()?),
            Self::Baked(bytes) => Level::from_bytes(bytes).context("level.baked"),
        }
    }
}
