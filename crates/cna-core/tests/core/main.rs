//! cna-core through its public API, with no rasteriser. Pictures are the conformance suite's job.

mod batch;
mod color;
mod geometry;
#[cfg(feature = "image")]
mod image_file;
mod presentation;
mod texture;
