use std::time::Duration;

use cna_core::render::Renderer;
use cna_core::{GraphicsDevice, Pixmap, Presentation, PresentationMode};

use crate::clock::Clock;
use crate::host::WindowRequest;
use crate::{GameResult, GameTime, Input, Settings, Timestep};

/// A running game's device, clock, input and window.
#[derive(Debug)]
pub struct Context {
    device: GraphicsDevice,
    requested_size: (u32, u32),
    presentation: Presentation,
    /// The last size that had an area.
    pub(crate) window_size: (u32, u32),
    pub(crate) scale_factor: f32,
    pub(crate) clock: Clock,
    pub(crate) input: Input,
    pub(crate) requests: Vec<WindowRequest>,
    pub(crate) frame_time: Duration,
    pub(crate) active: bool,
    pub(crate) fullscreen: bool,
    pub(crate) draw_suppressed: bool,
    pub(crate) exiting: bool,
}

impl Context {
    pub(crate) fn new(
        renderer: Box<dyn Renderer>,
        settings: &Settings,
        window_size: (u32, u32),
    ) -> GameResult<Self> {
        let is_hidden = window_size.0 == 0 || window_size.1 == 0;
        let window_size = if is_hidden {
            settings.size
        } else {
            window_size
        };
        let presentation = fit(settings.presentation, settings.size, window_size)?;
        let (width, height) = presentation.logical_size();
        let mut clock = Clock::default();
        clock.set_timestep(settings.timestep)?;
        Ok(Self {
            device: GraphicsDevice::from_boxed(renderer, width, height)?,
            requested_size: settings.size,
            presentation,
            window_size,
            scale_factor: 1.0,
            clock,
            input: Input::default(),
            requests: Vec::new(),
            frame_time: Duration::ZERO,
            active: true,
            fullscreen: settings.fullscreen,
            draw_suppressed: false,
            exiting: false,
        })
    }

    /// The device to draw on.
    pub fn device(&self) -> &GraphicsDevice {
        &self.device
    }

    /// The game's clock.
    pub fn time(&self) -> GameTime {
        self.clock.time
    }

    /// The input of this update. A draw sees that of the last update.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The input, to replace parts of it until the next update, as an on-screen pad does.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The real time that the last frame took to update, draw and show, without any waiting. It is
    /// zero in a stepped run, so that the picture repeats.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Whether the game has the keyboard focus.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Ends the game after this update or draw.
    pub fn exit(&mut self) {
        self.exiting = true;
    }

    /// Leaves the last picture on screen instead of drawing this frame.
    pub fn suppress_draw(&mut self) {
        self.draw_suppressed = true;
    }

    /// Keeps the loop from catching up on the time that this frame takes, as after loading a level.
    pub fn reset_elapsed_time(&mut self) {
        self.clock.reset_elapsed();
    }

    /// How often the game is updated.
    pub fn timestep(&self) -> Timestep {
        self.clock.timestep()
    }

    /// Changes how often the game is updated.
    ///
    /// # Errors
    /// If a fixed step is outside its range.
    pub fn set_timestep(&mut self, timestep: Timestep) -> GameResult {
        self.clock.set_timestep(timestep)
    }

    /// The back buffer's size and its place in the window.
    pub fn presentation(&self) -> Presentation {
        self.presentation
    }

    /// Changes how the picture is fitted into the window, which may resize the back buffer.
    pub fn set_presentation_mode(&mut self, mode: PresentationMode) -> GameResult {
        self.refit(mode, self.requested_size, self.window_size)
    }

    /// Changes the size that the game draws at. The window keeps its size.
    ///
    /// # Errors
    /// If a side is zero or too long. Nothing changes then.
    pub fn set_size(&mut self, width: u32, height: u32) -> GameResult {
        self.refit(self.presentation.mode(), (width, height), self.window_size)
    }

    /// The window's size in device pixels.
    pub fn window_size(&self) -> (u32, u32) {
        self.window_size
    }

    /// Device pixels to a point: 2 on a typical HiDPI display. It is known from the first update.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Asks for another window size, in points. [`Game::resized`](crate::Game::resized) follows if
    /// the system agrees.
    ///
    /// # Errors
    /// If a side is zero or too long.
    pub fn set_window_size(&mut self, width: u32, height: u32) -> GameResult {
        Pixmap::check_size(width, height)?;
        self.requests.push(WindowRequest::Size(width, height));
        Ok(())
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.push(WindowRequest::Title(title.into()));
    }

    /// Whether the game fills the screen, or has just asked to.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks to fill the screen, or to stop. A browser only agrees soon after a key press or click.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
        self.requests.push(WindowRequest::Fullscreen(fullscreen));
    }

    /// Shows or hides the cursor over the game.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.requests.push(WindowRequest::CursorVisible(visible));
    }

    /// Minimises the window. A page cannot.
    pub fn minimize(&mut self) {
        self.requests.push(WindowRequest::Minimize);
    }

    pub(crate) fn resize_window(&mut self, window_size: (u32, u32)) -> GameResult {
        self.refit(self.presentation.mode(), self.requested_size, window_size)
    }

    fn refit(
        &mut self,
        mode: PresentationMode,
        requested_size: (u32, u32),
        window_size: (u32, u32),
    ) -> GameResult {
        let presentation = fit(mode, requested_size, window_size)?;
        let (width, height) = presentation.logical_size();
        self.device.resize(width, height)?;
        self.presentation = presentation;
        self.requested_size = requested_size;
        self.window_size = window_size;
        Ok(())
    }
}

fn fit(mode: PresentationMode, size: (u32, u32), window: (u32, u32)) -> GameResult<Presentation> {
    Pixmap::check_size(size.0, size.1)?;
    Ok(Presentation::new(mode, size, window).expect("both sizes have an area"))
}
