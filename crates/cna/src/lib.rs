//! XNA's 2D graphics and game loop: one source for desktop and web, with no GPU API.
//!
//! ```no_run
//! use cna::*;
//!
//! struct Hello(Texture2D);
//!
//! impl Game for Hello {
//!     fn draw(&mut self, context: &mut Context) -> GameResult {
//!         context.device().clear(Color::CORNFLOWER_BLUE)?;
//!         SpriteBatch::begin(context.device()).draw(&self.0, (100.0, 100.0));
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> GameResult {
//!     run(Settings::new("Hello"), |_| Ok(Hello(Texture2D::from_file("hero.png")?)))
//! }
//! ```
//!
//! Features pick the renderer that [`run`] uses: `skia` or `blend2d` on the desktop, `htmldom` or
//! `canvas` on the web, the first of each pair winning. Otherwise it is [`SoftwareRenderer`].

#![forbid(unsafe_code)]

pub use cna_content::*;
#[doc(inline)]
pub use cna_scene as scene;
pub use cna_software::*;

#[cfg(all(feature = "canvas", target_family = "wasm"))]
pub use cna_canvas::CanvasRenderer;
#[cfg(all(feature = "htmldom", target_family = "wasm"))]
pub use cna_htmldom::HtmlDomRenderer;

#[cfg(all(feature = "blend2d", not(target_family = "wasm")))]
pub use cna_blend2d::Blend2dRenderer;
#[cfg(all(feature = "skia", not(target_family = "wasm")))]
pub use cna_skia::SkiaRenderer;

// A name that is imported outright hides the one from software's glob.
cfg_select! {
    all(feature = "htmldom", target_family = "wasm") => { pub use cna_htmldom::run; }
    all(feature = "canvas", target_family = "wasm") => { pub use cna_canvas::run; }
    all(feature = "skia", not(target_family = "wasm")) => { pub use cna_skia::run; }
    all(feature = "blend2d", not(target_family = "wasm")) => { pub use cna_blend2d::run; }
    _ => {}
}

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
