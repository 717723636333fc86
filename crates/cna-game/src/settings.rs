use cna_core::{Presentation, PresentationMode};

use crate::Timestep;

/// How a game starts. [`Context`](crate::Context) can change most of it later.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Settings {
    /// The title of the window.
    pub title: String,
    /// The size that the game draws at: 800x480 unless changed.
    pub size: (u32, u32),
    /// The window's size in points, which HiDPI multiplies. `None` means `size`.
    pub window_size: Option<(u32, u32)>,
    /// How the picture is fitted into the window: Letterbox unless changed.
    pub presentation: PresentationMode,
    /// How often the game is updated: 60 times a second unless changed.
    pub timestep: Timestep,
    /// Whether the player can resize the window: yes unless changed.
    pub resizable: bool,
    /// Whether the game fills the screen: no unless changed.
    pub fullscreen: bool,
    /// Whether the cursor shows over the game: as in XNA, no unless changed.
    pub cursor_visible: bool,
}

impl Settings {
    /// The defaults, with a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: Presentation::DEFAULT_SIZE,
            window_size: None,
            presentation: PresentationMode::default(),
            timestep: Timestep::default(),
            resizable: true,
            fullscreen: false,
            cursor_visible: false,
        }
    }

    /// Sets the size that the game draws at.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = (width, height);
        self
    }

    /// Opens the window at another size than the game draws at.
    pub fn window_size(mut self, width: u32, height: u32) -> Self {
        self.window_size = Some((width, height));
        self
    }

    /// Sets how the picture is fitted into the window.
    pub fn presentation(mut self, mode: PresentationMode) -> Self {
        self.presentation = mode;
        self
    }

    /// Sets how often the game is updated.
    pub fn timestep(mut self, timestep: Timestep) -> Self {
        self.timestep = timestep;
        self
    }

    /// Sets whether the player can resize the window.
    pub fn resizable(mut self, resizable: bool) -> Self {
        self.resizable = resizable;
        self
    }

    /// Sets whether the game fills the screen.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.fullscreen = fullscreen;
        self
    }

    /// Sets whether the cursor shows over the game.
    pub fn cursor_visible(mut self, visible: bool) -> Self {
        self.cursor_visible = visible;
        self
    }

    /// The size that the window opens at, in points.
    pub fn initial_window_size(&self) -> (u32, u32) {
        self.window_size.unwrap_or(self.size)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new("cna")
    }
}
