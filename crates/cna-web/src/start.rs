//! The two ways to start a game.

use std::fmt;
use std::rc::Rc;

use cna_game::{Context, Game, GameResult, Settings};
use web_sys::HtmlElement;

use crate::dom::{self, set_style, thrown};
use crate::runner::{self, Role, Runner};
use crate::{ElementRenderer, report_to_console};

/// Runs a game in the page's element with the id `cna`, or without one over the whole window.
///
/// It returns once the game is made, and the game runs for as long as the page lives. An error
/// ends the run, with its message in the console and on the page.
///
/// With `data-cna-frames="N"` on `<html>`, a whole-window game takes N steps at its own size, with
/// no real time or input, and stops: the same picture every time.
pub fn run<G: Game + 'static>(
    renderer: impl ElementRenderer,
    settings: Settings,
    create: impl FnOnce(&mut Context) -> GameResult<G>,
) -> GameResult {
    report_to_console();
    let (host, role) = match dom::element_by_id("cna") {
        Ok(host) => (host, Role::default()),
        Err(_) => whole_window(&settings)?,
    };
    // An error that `main` returns goes nowhere on wasm.
    let runner = Runner::start(renderer, &host, role, &settings, create)
        .inspect_err(|error| runner::show_error(&host, error))?;
    std::mem::forget(runner);
    Ok(())
}

/// Runs a game in `host` until the handle is dropped. Several can share a page.
///
/// The game takes keys once it is clicked or tabbed to, or at once if `host` has `autofocus`.
pub fn run_in<G: Game + 'static>(
    renderer: impl ElementRenderer,
    host: &HtmlElement,
    settings: Settings,
    create: impl FnOnce(&mut Context) -> GameResult<G>,
) -> GameResult<Running<G>> {
    report_to_console();
    Runner::start(renderer, host, Role::default(), &settings, create).map(Running)
}

/// A game in a page. Dropping this drops the game and leaves the page as it was.
#[must_use = "dropping this stops the game"]
pub struct Running<G>(Rc<Runner<G>>);

impl<G: Game + 'static> Running<G> {
    /// Whether the game has exited or failed. Its last picture stays up.
    pub fn has_ended(&self) -> bool {
        self.0.has_ended()
    }

    /// Lets the game run for as long as the page lives.
    pub fn keep(self) {
        std::mem::forget(self);
    }
}

impl<G> fmt::Debug for Running<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Running")
    }
}

fn whole_window(settings: &Settings) -> cna_core::Result<(HtmlElement, Role)> {
    let document = dom::document()?;
    let body = document.body().ok_or_else(|| {
        dom::error("the page has no body yet; load the game with <script type=\"module\">")
    })?;
    let steps = document
        .document_element()
        .and_then(|root| root.get_attribute("data-cna-frames"))
        .map(|count| {
            let complaint = format!("data-cna-frames must be a number, not \"{count}\"");
            count.parse().map_err(|_| dom::error(complaint))
        })
        .transpose()?;
    let host = dom::create("div", &[("position", "fixed"), ("inset", "0")])?;
    if steps.is_some() {
        set_style(&host, "width", &format!("{}px", settings.size.0));
        set_style(&host, "height", &format!("{}px", settings.size.1));
    }
    body.append_child(&host).map_err(thrown)?;
    let role = Role {
        owns_page: true,
        steps,
    };
    Ok((host, role))
}
