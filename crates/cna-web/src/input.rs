//! The DOM's key, pointer and focus events, as the game loop's events.

use std::cell::Cell;
use std::rc::Rc;

use cna_core::{Result, Vector2, vec2};
use cna_game::{Button, Event, Key, MouseButton, TouchState};
use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use crate::dom::{self, Listener, set_style};
use crate::frame::Frame;

/// In the order of the bits of `MouseEvent.buttons`.
const MOUSE_BUTTONS: [MouseButton; 5] = [
    MouseButton::Left,
    MouseButton::Right,
    MouseButton::Middle,
    MouseButton::X1,
    MouseButton::X2,
];

#[wasm_bindgen]
extern "C" {
    /// web-sys cuts client coordinates to integers.
    type ClientPoint;
    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &ClientPoint) -> f32;
    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &ClientPoint) -> f32;
}

/// Listens on a frame until it is dropped.
pub(crate) struct Inputs {
    source: Rc<Source>,
    _listeners: Vec<Listener>,
}

struct Source {
    frame: Rc<Frame>,
    report: Box<dyn Fn(Event)>,
    /// Whether the page has nothing else that Tab could move to.
    owns_page: bool,
    focused: Cell<bool>,
    /// The mouse's client coordinates, while it is over the frame or dragging from it.
    mouse: Cell<Option<Vector2>>,
    dragging: Cell<bool>,
}

impl Inputs {
    pub(crate) fn listen(
        frame: Rc<Frame>,
        owns_page: bool,
        report: impl Fn(Event) + 'static,
    ) -> Result<Self> {
        frame.element.set_tab_index(0);
        set_style(&frame.element, "touch-action", "none");
        let source = Rc::new(Source {
            frame,
            report: Box::new(report),
            owns_page,
            focused: Cell::new(false),
            mouse: Cell::new(None),
            dragging: Cell::new(false),
        });
        // Keeps menus, text selection and the side buttons' navigation away from the game.
        let swallow = |_: &Source, event: MouseEvent| event.prevent_default();
        let listeners = vec![
            source.on("focus", |s, _: JsValue| s.focus(true))?,
            source.on("blur", |s, _: JsValue| s.focus(false))?,
            source.on("keydown", Source::key_down)?,
            source.on("keyup", Source::key_up)?,
            source.on("pointerdown", |s, e| s.pointer(&e, TouchState::Pressed))?,
            source.on("pointermove", |s, e| s.pointer(&e, TouchState::Moved))?,
            source.on("pointerup", |s, e| s.pointer(&e, TouchState::Released))?,
            source.on("pointercancel", |s, e| s.pointer(&e, TouchState::Released))?,
            // WebKit has the mouse leave and come back at the end of every click.
            source.on("pointerenter", |s, e| s.pointer(&e, TouchState::Moved))?,
            source.on("pointerleave", Source::pointer_left)?,
            source.on("wheel", Source::wheel)?,
            source.on("contextmenu", swallow)?,
            source.on("mousedown", swallow)?,
            source.on("mouseup", swallow)?,
        ];
        Ok(Self {
            source,
            _listeners: listeners,
        })
    }

    pub(crate) fn is_focused(&self) -> bool {
        self.source.focused.get()
    }

    /// Reports the mouse anew, after the frame has moved under it.
    pub(crate) fn frame_moved(&self) {
        self.source.report_mouse();
    }
}

impl Source {
    fn on<E: JsCast>(
        self: &Rc<Self>,
        name: &'static str,
        handle: impl Fn(&Self, E) + 'static,
    ) -> Result<Listener> {
        let source = self.clone();
        Listener::new(&self.frame.element, name, move |e| handle(&source, e))
    }

    fn focus(&self, focused: bool) {
        self.focused.set(focused);
        (self.report)(Event::Focused(focused));
    }

    fn key_down(&self, event: KeyboardEvent) {
        let name = event.key();
        // Windows reports AltGr as Control and Alt.
        let is_shortcut =
            (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph");
        let is_function_key = name.starts_with('F') && name.len() > 1;
        let leaves_game = name == "Tab" && !self.owns_page;
        if !(is_shortcut || is_function_key || leaves_game) {
            event.prevent_default();
        }
        if let Some(key) = Key::from_code(&event.code()) {
            (self.report)(Event::Key(key, true));
        }
        if let Some(character) = typed(&name).filter(|_| !is_shortcut && !leaves_game) {
            (self.report)(Event::Text(character));
        }
    }

    fn key_up(&self, event: KeyboardEvent) {
        if event.key() == "Meta" {
            // macOS sends no release for a key that was let go while Command was down.
            for &key in Key::ALL {
                (self.report)(Event::Key(key, false));
            }
        } else if let Some(key) = Key::from_code(&event.code()) {
            (self.report)(Event::Key(key, false));
        }
    }

    fn pointer(&self, event: &PointerEvent, state: TouchState) {
        if state == TouchState::Pressed {
            dom::focus(&self.frame.element);
            // It fails only for a pointer that is already gone.
            let element = &self.frame.element;
            element.set_pointer_capture(event.pointer_id()).ok();
        }
        if event.pointer_type() == "touch" {
            if let Some((point, _)) = self.locate(client_point(event)) {
                let id = u64::from(event.pointer_id().cast_unsigned());
                (self.report)(Event::Touch(id, state, point));
            }
            return;
        }
        self.mouse.set(Some(client_point(event)));
        self.report_mouse();
        // A second button comes as a move. A drag that began elsewhere presses nothing here.
        if state == TouchState::Pressed || self.dragging.get() {
            let held = event.buttons();
            self.dragging.set(held != 0);
            for (bit, button) in MOUSE_BUTTONS.into_iter().enumerate() {
                (self.report)(Event::MouseButton(button, held >> bit & 1 == 1));
            }
        }
    }

    fn pointer_left(&self, event: PointerEvent) {
        if event.pointer_type() != "touch" {
            self.mouse.set(None);
            (self.report)(Event::MouseLeft);
        }
    }

    fn report_mouse(&self) {
        if let Some((point, inside)) = self.mouse.get().and_then(|client| self.locate(client)) {
            (self.report)(Event::MouseMoved(point));
            if !inside {
                (self.report)(Event::MouseLeft);
            }
        }
    }

    /// The wheel scrolls the page until the game has the focus, and with Control it zooms.
    fn wheel(&self, event: WheelEvent) {
        if !self.focused.get() || event.ctrl_key() {
            return;
        }
        event.prevent_default();
        // Firefox counts in lines only if the mode is read first.
        let mode = event.delta_mode();
        let notches = |delta: f64| match mode {
            // A notch is 100 pixels on some systems and 120 on others.
            WheelEvent::DOM_DELTA_PIXEL if delta % 120.0 == 0.0 => delta / 120.0,
            WheelEvent::DOM_DELTA_PIXEL => delta / 100.0,
            WheelEvent::DOM_DELTA_LINE => delta / 3.0,
            _ => delta,
        } as f32;
        let turn = vec2(notches(event.delta_x()), -notches(event.delta_y()));
        (self.report)(Event::Wheel(turn));
    }

    fn locate(&self, client: Vector2) -> Option<(Vector2, bool)> {
        self.frame.measure()?.locate(client)
    }
}

fn client_point(event: &PointerEvent) -> Vector2 {
    let point: &ClientPoint = event.unchecked_ref();
    vec2(point.x(), point.y())
}

/// The character that a `KeyboardEvent.key` types.
fn typed(name: &str) -> Option<char> {
    match name {
        "Backspace" => Some('\u{8}'),
        "Enter" => Some('\n'),
        "Tab" => Some('\t'),
        _ => name.parse().ok(),
    }
}
