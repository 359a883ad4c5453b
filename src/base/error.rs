//! The errors that refuse a call, and the argument checks that produce them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;

/// The farthest that any coordinate may lie from the origin, in metres.
pub const MAX_COORDINATE: f32 = 1_000_000.0;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value that makes no sense, such as NaN, or a number or index outside its range.
    #[error("{argument}: {problem}")]
    InvalidArgument {
        /// The argument or field at fault.
        argument: String,
        /// What is wrong with it.
        problem: String,
    },
    /// An id that names nothing of its kind in this world.
    #[error("{argument}: id {id:#x} names no such thing here; it may have been removed")]
    StaleId {
        /// The argument at fault.
        argument: &'static str,
        /// The id's bits.
        id: u64,
    },
    /// The bytes are not the expected kind of file, are damaged, or come from a newer release.
    #[error("bytes: {problem}")]
    BadFile {
        /// Which of those it is.
        problem: String,
    },
    /// Input past one of the stated limits.
    #[error("{argument}: {problem}")]
    TooLarge {
        /// The argument at fault.
        argument: &'static str,
        /// The limit that it passed.
        problem: String,
    },
    /// The memory for a world, a squad, a guard, a hunt or a free patrol could not be had.
    #[error("world: there is not enough memory")]
    OutOfMemory,
}

/// The result of a call that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

pub(crate) fn invalid(argument: impl Display, problem: impl Display) -> Error {
    // This is not generic, so it is compiled once and stays out of the callers' hot paths.
    #[cold]
    #[inline(never)]
    fn make(argument: &dyn Display, problem: &dyn Display) -> Error {
        Error::InvalidArgument {
            argument: argument.to_string(),
            problem: problem.to_string(),
        }
    }
    make(&argument, &problem)
}

pub(crate) fn bad_file(problem: impl Display) -> Error {
    Error::BadFile {
        problem: problem.to_string(),
    }
}

pub(crate) fn check_range(
    name: impl Display,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(invalid(
        name,
        format_args!("must be from {low} to {high}, but is {value}"),
    ))
}

/// Whether a point is finite, and within [`MAX_COORDINATE`] of the origin on every axis.
pub(crate) fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

pub(crate) fn check_vector(name: impl Display, value: Vec3) -> Result<()> {
    if is_in_range(value) {
        return Ok(());
    }
    Err(invalid(
        name,
        format_args!("must be finite and within {MAX_COORDINATE} of zero, but is {value}"),
    ))
}

pub(crate) fn check_node(name: impl Display, node: u32, node_count: usize) -> Result<()> {
    if (node as usize) < node_count {
        return Ok(());
    }
    Err(invalid(
        name,
        format_args!("node {node} is out of range; the level has {node_count} nodes"),
    ))
}

/// Checks the number of a room or an opening, of which the level has `count`.
pub(crate) fn check_number(argument: &'static str, number: u32, count: usize) -> Result<()> {
    if (number as usize) < count {
        return Ok(());
    }
    Err(invalid(
        argument,
        format_args!("{number} is out of range; the level has {count}"),
    ))
}

pub(crate) fn check_count(argument: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::TooLarge {
        argument,
        problem: format!("{count} is more than the limit of {limit}"),
    })
}
