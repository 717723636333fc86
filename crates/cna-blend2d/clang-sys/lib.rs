//! clang-sys 1 under the version number that the bindgen of `blend2d-sys` asks for.
//!
//! Cargo allows one package with `links = "clang"` in a lock file, and Skia's bindgen needs version 1.

pub use current::*;
