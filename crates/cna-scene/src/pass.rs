use cna_core::{Color, RenderTarget2D};

use crate::{Compositor, SceneResult, View};

/// A step of a frame. Executing it runs it at once, and passes nest.
pub trait RenderPass {
    /// Runs it.
    fn execute(&mut self, compositor: &mut Compositor) -> SceneResult;
}

/// Calls a function with the target and view as they are, and puts both back afterwards, even if it
/// fails.
#[derive(Clone, Debug)]
#[must_use = "a pass does nothing until it is executed"]
pub struct CallbackRenderPass<F>(F);

impl<F: FnMut(&mut Compositor) -> SceneResult> CallbackRenderPass<F> {
    /// A pass that calls `draw`.
    pub fn new(draw: F) -> Self {
        Self(draw)
    }
}

impl<F: FnMut(&mut Compositor) -> SceneResult> RenderPass for CallbackRenderPass<F> {
    fn execute(&mut self, compositor: &mut Compositor) -> SceneResult {
        let target = compositor.device().render_target();
        with_target(compositor, target.as_ref(), &mut self.0)
    }
}

/// Calls a function with another target and view, and puts back the earlier ones with their viewport
/// and scissor, even if it fails.
#[derive(Clone, Debug)]
#[must_use = "a pass does nothing until it is executed"]
pub struct RenderTargetPass<F> {
    target: Option<RenderTarget2D>,
    view: Option<View>,
    clear: Option<Color>,
    draw: F,
}

impl<F: FnMut(&mut Compositor) -> SceneResult> RenderTargetPass<F> {
    /// A pass into a render target, or with `None` into the back buffer. It has the default view and
    /// does not clear.
    pub fn new<'a>(target: impl Into<Option<&'a RenderTarget2D>>, draw: F) -> Self {
        Self {
            target: target.into().cloned(),
            view: None,
            clear: None,
            draw,
        }
    }

    /// Draws through this view.
    pub fn with_view(self, view: View) -> Self {
        let view = Some(view);
        Self { view, ..self }
    }

    /// Sets every pixel of the target first.
    pub fn with_clear(self, color: Color) -> Self {
        let clear = Some(color);
        Self { clear, ..self }
    }
}

impl<F: FnMut(&mut Compositor) -> SceneResult> RenderPass for RenderTargetPass<F> {
    fn execute(&mut self, compositor: &mut Compositor) -> SceneResult {
        self.view.as_ref().map_or(Ok(()), View::check)?;
        with_target(compositor, self.target.as_ref(), |compositor| {
            compositor.view = self.view;
            let device = compositor.device();
            // Binding resets these two only if the target was not bound already.
            device.set_viewport(device.target_bounds());
            device.set_scissor_rectangle(device.target_bounds());
            if let Some(color) = self.clear {
                device.clear(color)?;
            }
            (self.draw)(compositor)
        })
    }
}

fn with_target(
    compositor: &mut Compositor,
    target: Option<&RenderTarget2D>,
    draw: impl FnOnce(&mut Compositor) -> SceneResult,
) -> SceneResult {
    let (device, view) = (compositor.device().clone(), compositor.view);
    let result = device.with_render_target(target, || draw(compositor));
    compositor.view = view;
    result
}
