//! Runs a game in a page.

use web_sys::HtmlElement;

use crate::HtmlDomRenderer;

impl cna_web::ElementRenderer for HtmlDomRenderer {
    fn element(&self) -> &HtmlElement {
        Self::element(self)
    }

    fn set_display_scale(&mut self, x: f32, y: f32, pixelated: bool) {
        Self::set_display_scale(self, x, y, pixelated);
    }
}

cna_game::define_run!(cna_web::run, HtmlDomRenderer::new()?);
