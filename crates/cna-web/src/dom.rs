//! Short forms of DOM calls, with errors in words.

use cna_core::{Error, Result};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AddEventListenerOptions, Document, Event, EventTarget, FocusOptions, HtmlElement, Window,
};

use crate::console;

/// The page's element with this `id`, to mount in.
pub fn element_by_id(id: &str) -> Result<HtmlElement> {
    document()?
        .get_element_by_id(id)
        .and_then(|element| element.dyn_into().ok())
        .ok_or_else(|| error(format!("the page has no HTML element with the id \"{id}\"")))
}

pub(crate) fn window() -> Result<Window> {
    cfg!(target_family = "wasm")
        .then(web_sys::window)
        .flatten()
        .ok_or_else(|| error("there is no page: this needs wasm on a browser's main thread"))
}

pub(crate) fn document() -> Result<Document> {
    let document = window()?.document();
    document.ok_or_else(|| error("the window has no document"))
}

/// An element that the page's style sheets do not reach.
pub(crate) fn create(tag: &str, styles: &[(&str, &str)]) -> Result<HtmlElement> {
    let element = document()?.create_element(tag).map_err(thrown)?;
    let element = element.unchecked_into();
    let base = [
        ("all", "initial"),
        ("display", "block"),
        ("visibility", "inherit"),
        ("pointer-events", "inherit"),
    ];
    for (name, value) in base.iter().chain(styles) {
        set_style(&element, name, value);
    }
    Ok(element)
}

/// Goes through the CSS object model, which a Content-Security-Policy does not restrict.
pub(crate) fn set_style(element: &HtmlElement, name: &str, value: &str) {
    // This throws only for a computed style.
    element.style().set_property(name, value).ok();
}

pub(crate) fn error(message: impl Into<String>) -> Error {
    Error::Renderer {
        renderer: "web",
        message: message.into(),
    }
}

/// What JavaScript threw.
pub(crate) fn thrown(value: JsValue) -> Error {
    error(match value.dyn_ref::<js_sys::Error>() {
        Some(exception) => exception.to_string().into(),
        None => format!("{value:?}"),
    })
}

/// An event listener that is removed when this is dropped.
pub(crate) struct Listener {
    target: EventTarget,
    name: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub(crate) fn new<E: JsCast>(
        target: &EventTarget,
        name: &'static str,
        handle: impl Fn(E) + 'static,
    ) -> Result<Self> {
        let callback = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            if !console::has_panicked() {
                handle(event.unchecked_into());
            }
        });
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        let function = callback.as_ref().unchecked_ref();
        target
            .add_event_listener_with_callback_and_add_event_listener_options(
                name, function, &options,
            )
            .map_err(thrown)?;
        Ok(Self {
            target: target.clone(),
            name,
            callback,
        })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let function = self.callback.as_ref().unchecked_ref();
        self.target
            .remove_event_listener_with_callback(self.name, function)
            .ok();
    }
}

/// Gives an element the keyboard without scrolling to it.
pub(crate) fn focus(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    element.focus_with_options(&options).ok();
}
