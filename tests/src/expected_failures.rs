//! Cases that a renderer is known to fail. One that passes turns the run red.

use crate::{Backend, View};

/// A case that fails for a reason outside cna. `docs/renderers.md` lists each.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedFailure {
    /// The case's full name.
    pub case: &'static str,
    /// The renderer that fails it.
    pub backend: Backend,
    /// The one browser in which it fails, or `None` for all.
    pub browser: Option<&'static str>,
    /// The one scale at which it fails, or `None` for all.
    pub scale: Option<u32>,
    /// What goes wrong, and whose fault it is.
    pub reason: &'static str,
}

/// Every expected failure.
pub const EXPECTED_FAILURES: &[ExpectedFailure] = &[];

impl ExpectedFailure {
    pub(crate) fn applies(&self, case: &str, view: &View) -> bool {
        self.case == case
            && self.backend == view.backend
            && (self.browser.is_none() || self.browser == view.browser.as_deref())
            && self.scale.is_none_or(|scale| scale == view.scale)
    }
}
