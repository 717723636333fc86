//! XNA's 2D graphics and game loop: one source for desktop and web, with no GPU API.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "content")]
pub use cna_content::*;
pub use cna_software::*;
