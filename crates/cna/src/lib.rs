//! XNA's 2D graphics and game loop: one source for desktop and web, with no GPU API.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! Features pick the renderer that [`run`] uses: `skia` or `blend2d` on the desktop, `htmldom` or
//! `canvas` on the web, the first of each pair winning. Otherwise it is [`SoftwareRenderer`].

#![forbid(unsafe_code)]

pub use cna_content::*;
#[doc(inline)]
pub use cna_scene as scene;
pub use cna_software::*;

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
