//! Queues the refusals of members' properties, so that an engine logs each once and not in every
//! frame.

use std::collections::VecDeque;

use crate::base::error::{Error, Result};

/// The queue holds no more than this many, in case the engine never reads it.
const MAX_PROBLEMS: usize = 1024;

/// The name of the argument that the world refused when a description was last sent, if any. The
/// argument's value is not kept, since a refused position can differ in every frame.
#[derive(Default)]
pub(super) struct LastProblem(Option<String>);

#[derive(Default)]
pub(super) struct Problems(VecDeque<(u64, Error)>);

impl Problems {
    /// Queues a refusal unless it is about the same argument as the `last`.
    #[inline]
    pub fn note(&mut self, key: u64, last: &mut LastProblem, outcome: Result<()>) {
        let Err(problem) = outcome else {
            last.0 = None;
            return;
        };
        let argument = problem.to_string().split(':').next().map(String::from);
        if std::mem::replace(&mut last.0, argument) != last.0 && self.0.len() < MAX_PROBLEMS {
            self.0.push_back((key, problem));
        }
    }

    pub fn take(&mut self) -> Option<(u64, Error)> {
        self.0.pop_front()
    }
}
