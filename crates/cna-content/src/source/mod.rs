//! Where files come from.

mod folder;
mod memory;

use std::ops::Deref;
use std::sync::Arc;

use cna_core::Result;

pub(crate) use folder::Folder;
pub(crate) use memory::Memory;

/// Files by their paths from the root.
pub(crate) trait Source {
    /// The path, as it is really spelt, of the first candidate that exists in any letter case.
    fn find(&self, candidates: &[String]) -> Result<Option<String>>;

    /// The file at a path that `find` gave.
    fn read(&self, path: &str) -> Result<Bytes>;

    /// Where a path leads, for messages.
    fn locate(&self, path: &str) -> String;
}

/// A file's contents, which are cheap to clone.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    pub(crate) fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// How far preloading has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The files that have arrived.
    pub loaded: usize,
    /// The files asked for. It grows when one turns out to need another, such as a font's page.
    pub total: usize,
}

impl Progress {
    /// Whether everything has arrived.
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
