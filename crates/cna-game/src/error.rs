use std::error::Error;
use std::fmt;

/// The result of a game's methods. `?` works on any error.
pub type GameResult<T = ()> = Result<T, GameError>;

/// What ended a game. Returned from `main`, it prints as its message.
pub struct GameError(Box<dyn Error>);

impl GameError {
    /// Wraps a message or a boxed error.
    pub fn new(error: impl Into<Box<dyn Error>>) -> Self {
        Self(error.into())
    }

    /// The error inside, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl<E: Error + 'static> From<E> for GameError {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl From<GameError> for Box<dyn Error> {
    fn from(error: GameError) -> Self {
        error.0
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        std::iter::successors(self.0.source(), |&error| error.source())
            .try_for_each(|cause| write!(f, ": {cause}"))
    }
}

impl fmt::Debug for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
