use std::sync::Arc;

/// A fragment shader in SkSL that colours every sprite of a batch.
///
/// Only renderers whose [`Capabilities::effects`](crate::Capabilities::effects) is set can draw one.
#[derive(Clone, Debug)]
pub struct Effect {
    source: Arc<str>,
}

impl Effect {
    /// An effect from its source, which the renderer compiles when a batch first uses it.
    pub fn new(source: impl Into<Arc<str>>) -> Self {
        Self {
            source: source.into(),
        }
    }

    /// The SkSL source.
    pub fn source(&self) -> &str {
        &self.source
    }
}
