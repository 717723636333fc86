//! One tick of the game loop for each animation frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::Duration;

use cna_core::GraphicsDevice;
use cna_game::host::{GameLoop, WindowRequest};
use cna_game::{Context, Event, Game, GameError, GameResult, Settings, TouchState};
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlElement, Window};

use crate::dom::{self, Listener, set_style, thrown};
use crate::frame::{Frame, Geometry};
use crate::input::Inputs;
use crate::{ElementRenderer, console, gamepad};

#[wasm_bindgen]
extern "C" {
    /// web-sys drops the promise, whose rejection would be reported as an error of the page.
    type Fullscreenable;
    #[wasm_bindgen(catch, method, js_name = requestFullscreen)]
    fn request_fullscreen(this: &Fullscreenable) -> Result<Attempt, JsValue>;

    type Attempt;
    #[wasm_bindgen(method, js_name = catch)]
    fn or_else(this: &Attempt, handler: &JsValue);
}

/// What kind of run it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Role {
    /// The game is the whole page.
    pub(crate) owns_page: bool,
    /// Take this many steps without time or input, then keep the picture.
    pub(crate) steps: Option<u32>,
}

pub(crate) struct Runner<G> {
    /// `None` once the run has ended.
    game: RefCell<Option<GameLoop<G>>>,
    /// Keeps the last picture up after the game is gone.
    device: GraphicsDevice,
    frame: Rc<Frame>,
    window: Window,
    document: Document,
    /// Game code can cause events, which then wait here until it returns.
    inbox: RefCell<VecDeque<Event>>,
    inputs: RefCell<Option<(Inputs, [Listener; 2])>>,
    on_frame: OnceCell<Closure<dyn Fn(f64)>>,
    request: Cell<i32>,
    steps_left: Cell<Option<u32>>,
    geometry: Cell<Option<Geometry>>,
    /// When the last frame began, in seconds.
    clock: Cell<Option<f64>>,
    wants_fullscreen: Cell<bool>,
    ignore: Closure<dyn Fn()>,
}

impl<G: Game + 'static> Runner<G> {
    pub(crate) fn start(
        renderer: impl ElementRenderer,
        host: &HtmlElement,
        role: Role,
        settings: &Settings,
        create: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> GameResult<Rc<Self>> {
        let frame = Rc::new(Frame::new(host, &renderer)?);
        frame.set_shape(settings.initial_window_size());
        for (name, value) in [("role", "application"), ("aria-label", &settings.title)] {
            frame.element.set_attribute(name, value).map_err(thrown)?;
        }
        let size = frame.measure().map_or((0, 0), |geometry| geometry.size);
        let game = GameLoop::new(Box::new(renderer), settings, size, create)?;
        let runner = Rc::new(Self {
            device: game.context().device().clone(),
            game: RefCell::new(Some(game)),
            frame,
            window: dom::window()?,
            document: dom::document()?,
            inbox: RefCell::default(),
            inputs: RefCell::default(),
            on_frame: OnceCell::new(),
            request: Cell::new(0),
            steps_left: Cell::new(role.steps),
            geometry: Cell::new(None),
            clock: Cell::new(None),
            wants_fullscreen: Cell::new(settings.fullscreen),
            ignore: Closure::new(|| ()),
        });
        runner.carry_out(WindowRequest::CursorVisible(settings.cursor_visible));
        if role.owns_page {
            runner.document.set_title(&settings.title);
        }
        if role.steps.is_none() {
            runner.listen(
                role.owns_page,
                role.owns_page || host.has_attribute("autofocus"),
            )?;
        }
        let on_frame = runner.callback(|runner, now: f64| runner.animate(now / 1000.0));
        runner.on_frame.get_or_init(|| Closure::new(on_frame));
        runner.request_frame()?;
        Ok(runner)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.game.try_borrow().is_ok_and(|game| game.is_none())
    }

    /// A function for the browser to call, which does not keep the runner alive.
    fn callback<T: 'static>(self: &Rc<Self>, call: fn(&Self, T)) -> impl Fn(T) + use<G, T> {
        let weak: Weak<Self> = Rc::downgrade(self);
        move |argument| {
            if let Some(runner) = weak.upgrade().filter(|_| !console::has_panicked()) {
                call(&runner, argument);
            }
        }
    }

    fn listen(self: &Rc<Self>, owns_page: bool, take_focus: bool) -> GameResult {
        let inputs = Inputs::listen(self.frame.clone(), owns_page, self.callback(Self::report))?;
        let on_fullscreen = self.callback(|runner, _: JsValue| {
            runner.wants_fullscreen.set(false);
            runner.report(Event::Fullscreen(runner.is_fullscreen()));
        });
        // A hidden page gets no frames, and is not to catch up on them.
        let on_visibility = self.callback(|runner, _: JsValue| runner.clock.set(None));
        let listeners = [
            Listener::new(&self.frame.element, "fullscreenchange", on_fullscreen)?,
            Listener::new(&self.document, "visibilitychange", on_visibility)?,
        ];
        if take_focus {
            dom::focus(&self.frame.element);
        }
        let focused = inputs.is_focused();
        self.inputs.replace(Some((inputs, listeners)));
        self.report(Event::Focused(focused));
        Ok(())
    }

    fn request_frame(&self) -> GameResult {
        if let Some(on_frame) = self.on_frame.get() {
            let function = on_frame.as_ref().unchecked_ref();
            let request = self.window.request_animation_frame(function);
            self.request.set(request.map_err(thrown)?);
        }
        Ok(())
    }

    /// Hands an event over at once, since a page that loses the focus may get no further frame.
    fn report(&self, event: Event) {
        if self.wants_fullscreen.get()
            && matches!(
                event,
                Event::Key(_, true)
                    | Event::MouseButton(_, true)
                    | Event::Touch(_, TouchState::Released, _)
            )
        {
            self.carry_out(WindowRequest::Fullscreen(true));
        }
        self.inbox.borrow_mut().push_back(event);
        self.with_game(|_| Ok(()));
    }

    /// Runs `action` on the game, then what that left to do, and ends the run if it is over.
    fn with_game(&self, action: impl FnOnce(&mut GameLoop<G>) -> GameResult) {
        let Ok(mut slot) = self.game.try_borrow_mut() else {
            return;
        };
        let Some(game) = slot.as_mut() else { return };
        let result = action(game).and_then(|()| self.deliver(game));
        for request in game.take_requests() {
            self.carry_out(request);
        }
        if result.is_err() || game.has_ended() || self.steps_left.get() == Some(0) {
            *slot = None;
            self.end(result.err());
        }
    }

    fn deliver(&self, game: &mut GameLoop<G>) -> GameResult {
        let next = || self.inbox.borrow_mut().pop_front();
        std::iter::from_fn(next).try_for_each(|event| game.handle(event))
    }

    fn animate(&self, now: f64) {
        self.with_game(|game| {
            self.request_frame()?;
            self.follow_page(game)?;
            // Before, so that the renderer knows its scale; after, since the game may refit.
            self.place(game);
            match self.steps_left.get() {
                Some(0) => {}
                Some(steps) => {
                    self.steps_left.set(Some(steps - 1));
                    game.step()?;
                }
                None => self.tick(game, now)?,
            }
            self.place(game);
            Ok(())
        });
    }

    fn follow_page(&self, game: &mut GameLoop<G>) -> GameResult {
        let geometry = self.frame.measure();
        let earlier = self.geometry.replace(geometry);
        if earlier == geometry {
            return Ok(());
        }
        if let Some(Geometry { pixel_ratio, .. }) = geometry {
            game.handle(Event::ScaleFactor(pixel_ratio))?;
        }
        let size = |geometry: Option<Geometry>| geometry.map_or((0, 0), |at| at.size);
        if size(earlier) != size(geometry) {
            let (width, height) = size(geometry);
            game.handle(Event::Resized(width, height))?;
        }
        if let Some((inputs, _)) = &*self.inputs.borrow() {
            inputs.frame_moved();
        }
        self.deliver(game)
    }

    fn place(&self, game: &GameLoop<G>) {
        if let Some(geometry) = self.geometry.get() {
            let presentation = game.context().presentation();
            self.frame.place(&self.device, &geometry, &presentation);
        }
    }

    fn tick(&self, game: &mut GameLoop<G>, now: f64) -> GameResult {
        let performance = self.window.performance();
        let milliseconds = || performance.as_ref().map_or(0.0, |clock| clock.now());
        let started = milliseconds();
        gamepad::poll(&self.window.navigator(), |event| {
            self.inbox.borrow_mut().push_back(event);
        });
        self.deliver(game)?;
        let earlier = self.clock.replace(Some(now)).unwrap_or(now);
        if game.tick(seconds(now - earlier))? {
            game.set_frame_time(seconds((milliseconds() - started) / 1000.0));
        }
        Ok(())
    }

    fn is_fullscreen(&self) -> bool {
        let element = &self.frame.element;
        element.matches(":fullscreen").unwrap_or_default()
    }

    fn carry_out(&self, request: WindowRequest) {
        let element = &self.frame.element;
        match request {
            WindowRequest::Title(title) => self.document.set_title(&title),
            WindowRequest::Size(width, height) => self.frame.set_shape((width, height)),
            WindowRequest::CursorVisible(visible) => {
                set_style(element, "cursor", if visible { "inherit" } else { "none" });
            }
            WindowRequest::Fullscreen(wanted) => {
                // A browser refuses until the player acts, so the wish stands until it is met.
                self.wants_fullscreen.set(wanted && !self.is_fullscreen());
                if self.wants_fullscreen.get() {
                    let element: &Fullscreenable = element.unchecked_ref();
                    if let Ok(attempt) = element.request_fullscreen() {
                        attempt.or_else(self.ignore.as_ref());
                    }
                } else if !wanted && self.is_fullscreen() {
                    self.document.exit_fullscreen();
                }
            }
            WindowRequest::Minimize => {}
        }
    }

    /// Gives the page its keys, cursor and screen back. The last picture stays.
    fn end(&self, error: Option<GameError>) {
        self.window.cancel_animation_frame(self.request.get()).ok();
        self.inputs.take();
        self.carry_out(WindowRequest::CursorVisible(true));
        self.carry_out(WindowRequest::Fullscreen(false));
        set_style(&self.frame.element, "touch-action", "auto");
        if let Some(error) = error {
            show_error(&self.frame.element, &error);
        }
        self.frame.element.set_attribute("data-cna-ended", "").ok();
    }
}

impl<G> Drop for Runner<G> {
    fn drop(&mut self) {
        self.window.cancel_animation_frame(self.request.get()).ok();
    }
}

/// Tells the console, and the player who would otherwise see a frozen picture.
pub(crate) fn show_error(parent: &HtmlElement, error: &GameError) {
    let message = format!("the game stopped: {error}");
    console::error(&message);
    let styles = [
        ("position", "relative"),
        ("padding", "1em"),
        ("background", "#400"),
        ("color", "#fff"),
        ("font", "16px sans-serif"),
    ];
    if let Ok(notice) = dom::create("p", &styles) {
        notice.set_text_content(Some(&message));
        notice.set_attribute("role", "alert").ok();
        parent.append_child(&notice).ok();
    }
}

fn seconds(value: f64) -> Duration {
    Duration::try_from_secs_f64(value).unwrap_or_default()
}
