//! Progress on standard error: a bar on a terminal, and a line for each tenth in a log.

use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    task: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl Progress {
    pub fn new(task: &'static str, total: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::new(total as u64)
            .with_style(style)
            .with_message(task)
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            task,
            done: AtomicUsize::new(0),
            total,
        }
    }

    pub fn advance(&self) {
        let before = self.done.fetch_add(1, Ordering::Relaxed);
        self.show(before, before + 1);
    }

    pub fn reach(&self, done: usize) {
        let before = self.done.fetch_max(done, Ordering::Relaxed);
        self.show(before, done.max(before));
    }

    fn show(&self, before: usize, done: usize) {
        self.bar.inc((done - before) as u64);
        if self.bar.is_hidden() && done * 10 / self.total > before * 10 / self.total {
            eprintln!("{} {done}/{}", self.task, self.total);
        }
    }
}
