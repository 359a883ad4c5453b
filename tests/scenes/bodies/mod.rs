//! Guards keep clear of each other and of targets, by their orders alone.
//!
//! Set `HUNCH_TRACKS` to a folder, and each scene writes its guards' tracks there as CSV.

mod crowds;
mod giving_way;
mod grounds;
mod passing;
mod targets;
mod watch;
