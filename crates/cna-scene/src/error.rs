use crate::{MAX_NESTING, View};

/// The result of a call that can fail with a [`SceneError`].
pub type SceneResult<T = ()> = Result<T, SceneError>;

/// Why a call was refused. The nodes, the compositor and the device stay as they were, and usable.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The child is the container itself, or holds it, or is masked by something that does.
    #[error("a node cannot be its own ancestor, directly or through a mask")]
    ChildCycle,
    /// Drawing the mask would need the node that it masks.
    #[error("a node cannot be masked by itself, or by a node that holds it or is masked by it")]
    MaskCycle,
    /// A chain of children and masks would be longer than [`MAX_NESTING`].
    #[error("nodes would be nested {0} deep, counting masks; the limit is {MAX_NESTING}")]
    TooDeep(usize),
    /// An index is past the end of a node's children or filters.
    #[error("index {index} is out of range: the node has {count} {of}")]
    IndexOutOfRange {
        /// The index given.
        index: usize,
        /// How many there are.
        count: usize,
        /// "children" or "filters".
        of: &'static str,
    },
    /// A length, such as a blur's radius or a stroke's width, is negative or not finite.
    #[error("{name} must be finite and not negative, but it is {value}")]
    InvalidLength {
        /// What the length is.
        name: &'static str,
        /// The value given.
        value: f32,
    },
    /// A path, a rectangle or a colour matrix holds NaN or infinity.
    #[error("{0} holds a number that is not finite")]
    NotFinite(&'static str),
    /// A view has a side of zero, or a number that is not finite.
    #[error("a view needs finite numbers and a size that is not zero, but it is {0:?}")]
    InvalidView(View),
    /// So many filters and masks are nested that their targets would not fit in memory.
    #[error("nested filters and masks need more than {limit_mib} MiB of targets at once")]
    TooManyTargets {
        /// The limit, in MiB.
        limit_mib: usize,
    },
    /// The device, a texture or a font refused.
    #[error(transparent)]
    Graphics(#[from] cna_core::Error),
    /// A filter or pass of the game's own failed.
    #[error(transparent)]
    Custom(Box<dyn std::error::Error + Send + Sync>),
}

pub(crate) fn check_length(name: &'static str, value: f32) -> SceneResult {
    if value.is_finite() && value >= 0.0 {
        Ok(())
    } else {
        Err(SceneError::InvalidLength { name, value })
    }
}

pub(crate) fn check_finite(name: &'static str, numbers: &[f32]) -> SceneResult {
    if numbers.iter().all(|number| number.is_finite()) {
        Ok(())
    } else {
        Err(SceneError::NotFinite(name))
    }
}
