//! Keeps count of the files that a loading screen waits for.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use cna_core::{Error, Result};

use crate::manager::PLAIN_EXTENSIONS;
use crate::source::{Source, not_found};
use crate::{font, name, texture};

/// How far preloading has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The assets that have arrived or failed.
    pub loaded: usize,
    /// The assets asked for. It grows when one turns out to need another, such as a font's page.
    pub total: usize,
}

impl Progress {
    /// Whether nothing is on its way.
    pub fn is_done(self) -> bool {
        self.loaded == self.total
    }

    /// From 0 to 1, for a progress bar.
    pub fn fraction(self) -> f32 {
        if self.is_done() {
            1.0
        } else {
            self.loaded as f32 / self.total as f32
        }
    }
}

#[derive(Default)]
pub(crate) struct Preloading {
    progress: Cell<Progress>,
    failures: RefCell<VecDeque<Error>>,
}

impl Preloading {
    /// Starts a new count, unless one is under way.
    pub(crate) fn restart(&self) {
        if self.progress.get().is_done() {
            self.progress.take();
        }
    }

    pub(crate) fn start(&self) {
        self.progress.update(|progress| Progress {
            total: progress.total + 1,
            ..progress
        });
    }

    pub(crate) fn finish(&self, outcome: Result<()>) {
        self.progress.update(|progress| Progress {
            loaded: progress.loaded + 1,
            ..progress
        });
        self.failures.borrow_mut().extend(outcome.err());
    }

    pub(crate) fn progress(&self) -> Result<Progress> {
        self.failures
            .borrow_mut()
            .pop_front()
            .map_or(Ok(self.progress.get()), Err)
    }
}

/// The paths that a name may stand for, when the kind of its asset is not known.
pub(crate) fn candidates_of_any_kind(path: &str) -> Vec<String> {
    let mut extensions = [texture::EXTENSIONS, font::EXTENSIONS, PLAIN_EXTENSIONS].concat();
    extensions.sort_unstable();
    extensions.dedup();
    name::candidates(path, &extensions)
}

pub(crate) fn check_presence(source: &(impl Source + ?Sized), path: &str) -> Result<()> {
    let candidates = candidates_of_any_kind(path);
    source
        .find(&candidates)?
        .map(drop)
        .ok_or_else(|| not_found(source, path, &candidates))
}
