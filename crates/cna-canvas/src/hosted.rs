use web_sys::HtmlElement;

use crate::CanvasRenderer;

impl cna_web::ElementRenderer for CanvasRenderer {
    fn element(&self) -> &HtmlElement {
        self.element()
    }

    fn set_display_scale(&mut self, x: f32, y: f32, pixelated: bool) {
        self.set_display_scale(x, y, pixelated);
    }
}

cna_game::define_run!(cna_web::run, CanvasRenderer::new()?);
