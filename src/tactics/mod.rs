//! Decides who does what in a squad, and turns each guard's duty into an aim and an order.
//!
//! A duty is to keep to a routine, to follow a mate, to hunt, to flee or to run the game's errand. Duties and
//! routines are stored with the guards, and aims with their navigators, so this module has only working
//! memory of its own.

mod aims;
mod chores;
mod cues;
mod cut_offs;
mod doors;
mod duties;
mod errands;
mod escapes;
mod firing;
mod fleeing;
mod following;
mod hiding_spots;
mod holding;
mod holding_places;
mod hunters;
mod orders;
mod outflow;
mod pace;
mod posture;
mod recalling;
mod review;
mod routines;
mod shutting;
mod stations;
mod steering;
mod stranding;

pub(crate) use cues::{RoomShares, TICKS_PER_CUE, give_cue};
pub(crate) use cut_offs::choose_cut_off;
pub(crate) use duties::{Roster, hand_out_duties, interrupt};
pub(crate) use errands::{report_arrival, set_errand};
pub(crate) use escapes::Escapes;
pub(crate) use firing::{TICKS_PER_FIRING_PLACE, take_firing_place};
pub(crate) use fleeing::{TICKS_PER_FLIGHT_CHECK, flee};
pub(crate) use hiding_spots::check_hiding_spot;
pub(crate) use holding::{TICKS_PER_HOLDING, review_holders};
pub(crate) use orders::order;
pub use orders::{Activity, Order};
pub(crate) use outflow::Outflow;
pub use posture::Posture;
pub(crate) use posture::posture;
pub(crate) use recalling::recall;
pub(crate) use review::review_hunts;
pub(crate) use routines::set_routine;
pub(crate) use shutting::{note_opener, note_requests, spare_doorways};
pub(crate) use steering::{steer, ticks_per_steer};
pub(crate) use stranding::report_stranding;
