//! How a call fails in Godot: a message in the log, and an error code, a zero or a null.

use std::fmt::Display;

use godot::global::{Error, push_error};
use godot::prelude::*;

use crate::space::Spatial;

#[derive(Clone, Debug)]
pub struct Failure {
    pub code: Error,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(code: Error, message: impl Display) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(Error::ERR_INVALID_PARAMETER, message)
    }

    /// Something that the scene lacks.
    pub fn unconfigured(message: impl Display) -> Self {
        Self::new(Error::ERR_UNCONFIGURED, message)
    }

    pub fn about(self, subject: impl Display) -> Self {
        Self::new(self.code, format_args!("{subject}: {}", self.message))
    }

    pub fn log(self) -> Error {
        push_error(vslice![format!("Hunch: {}", self.message)]);
        self.code
    }
}

/// Logs a node's fault, such as a path that leads nowhere, once and not in every frame that it
/// lasts. The library does the same for the values that it refuses itself.
#[derive(Default)]
pub struct LastFault(String);

impl LastFault {
    pub fn report(&mut self, node: &Spatial, outcome: Outcome) {
        match outcome {
            Ok(()) => self.0.clear(),
            // A poisoned world refuses every node, and is logged by its step.
            Err(failure) if failure.message == self.0 || failure.code == Error::ERR_BUG => {}
            Err(failure) => {
                self.0.clone_from(&failure.message);
                failure.about(node.node().get_path()).log();
            }
        }
    }
}

impl From<hunch::Error> for Failure {
    fn from(error: hunch::Error) -> Self {
        let code = match error {
            hunch::Error::StaleId { .. } => Error::ERR_DOES_NOT_EXIST,
            hunch::Error::BadFile { .. } => Error::ERR_FILE_CORRUPT,
            hunch::Error::OutOfMemory => Error::ERR_OUT_OF_MEMORY,
            _ => Error::ERR_INVALID_PARAMETER,
        };
        // In Godot a def's fields are properties, so the message names the field alone.
        Self::new(code, error.to_string().trim_start_matches("def."))
    }
}

pub trait Report<T>: Sized {
    /// Logs a failure.
    fn report(self) -> Result<T, Error>;

    fn status(self) -> Error {
        self.report().err().unwrap_or(Error::OK)
    }

    fn logged(self) -> Option<T> {
        self.report().ok()
    }
}

impl<T, E: Into<Failure>> Report<T> for Result<T, E> {
    fn report(self) -> Result<T, Error> {
        self.map_err(|error| error.into().log())
    }
}
