use std::fmt;
use std::marker::PhantomData;

/// A kind of key or button: [`Key`](crate::Key), [`MouseButton`](crate::MouseButton),
/// [`GamePadButton`](crate::GamePadButton), or a game's own actions.
pub trait Button: Copy + Eq + fmt::Debug + 'static {
    /// Every button of the kind: at most 128.
    const ALL: &[Self];
}

/// Which buttons of one kind are down, and which changed since the last update.
///
/// A tap shorter than an update is down and just pressed for one update, then just released.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ButtonStates<B> {
    down: u128,
    pressed: u128,
    released: u128,
    kind: PhantomData<B>,
}

impl<B: Button> ButtonStates<B> {
    /// A snapshot in which these buttons have just been pressed.
    pub fn pressing(buttons: impl IntoIterator<Item = B>) -> Self {
        Self::default().followed_by(buttons)
    }

    /// A snapshot in which these buttons have been down for a while.
    pub fn holding(buttons: impl IntoIterator<Item = B>) -> Self {
        Self {
            pressed: 0,
            ..Self::pressing(buttons)
        }
    }

    /// The snapshot after this one, in which exactly these buttons are down.
    #[must_use]
    pub fn followed_by(&self, down: impl IntoIterator<Item = B>) -> Self {
        let down = down.into_iter().fold(0, |all, button| all | bit(button));
        self.next(down, down & !self.down)
    }

    /// Whether the button is held.
    pub fn is_down(&self, button: B) -> bool {
        self.down & bit(button) != 0
    }

    /// Whether the button went down since the last update.
    pub fn just_pressed(&self, button: B) -> bool {
        self.pressed & bit(button) != 0
    }

    /// Whether the button went up since the last update.
    pub fn just_released(&self, button: B) -> bool {
        self.released & bit(button) != 0
    }

    /// The buttons that are held.
    pub fn all_down(&self) -> impl Iterator<Item = B> + use<B> {
        members(self.down)
    }

    /// The buttons that went down since the last update.
    pub fn all_just_pressed(&self) -> impl Iterator<Item = B> + use<B> {
        members(self.pressed)
    }

    fn next(&self, down: u128, pressed: u128) -> Self {
        Self {
            down,
            pressed,
            // A button that was down and is pressed again went up in between.
            released: self.down & (!down | pressed),
            kind: PhantomData,
        }
    }
}

impl<B> Default for ButtonStates<B> {
    fn default() -> Self {
        Self {
            down: 0,
            pressed: 0,
            released: 0,
            kind: PhantomData,
        }
    }
}

impl<B: Button> fmt::Debug for ButtonStates<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |bits| members::<B>(bits).collect::<Vec<_>>();
        f.debug_struct("ButtonStates")
            .field("down", &list(self.down))
            .field("just_pressed", &list(self.pressed))
            .field("just_released", &list(self.released))
            .finish()
    }
}

/// Gathers the changes of one kind of button between two updates.
#[derive(Debug)]
pub(super) struct ButtonTracker<B: Button> {
    held: u128,
    went_down: u128,
    last: ButtonStates<B>,
}

impl<B: Button> ButtonTracker<B> {
    /// Returns whether this changed anything.
    pub(super) fn set(&mut self, button: B, down: bool) -> bool {
        let changed = (self.held & bit(button) != 0) != down;
        if changed {
            self.held ^= bit(button);
            self.went_down |= self.held & bit(button);
        }
        changed
    }

    pub(super) fn release_all(&mut self) {
        self.held = 0;
    }

    pub(super) fn snapshot(&mut self) -> ButtonStates<B> {
        let pressed = std::mem::take(&mut self.went_down);
        self.last = self.last.next(self.held | pressed, pressed);
        self.last
    }
}

impl<B: Button> Default for ButtonTracker<B> {
    fn default() -> Self {
        Self {
            held: 0,
            went_down: 0,
            last: ButtonStates::default(),
        }
    }
}

fn bit<B: Button>(button: B) -> u128 {
    const { assert!(B::ALL.len() <= 128, "a kind has at most 128 buttons") };
    let index = B::ALL.iter().position(|&other| other == button);
    index.map_or(0, |index| 1 << index)
}

fn members<B: Button>(bits: u128) -> impl Iterator<Item = B> {
    let all = B::ALL.iter().enumerate();
    all.filter_map(move |(index, &button)| (bits >> index & 1 != 0).then_some(button))
}
