//! What the page and the driver tell one another.

use cna_core::Pixmap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How a page test is run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestPlan {
    /// `module/function`.
    pub name: String,
    /// Whether it runs at scale 2 as well as 1.
    pub both_scales: bool,
    /// The browsers whose drivers cannot do what it needs, each with what is lacking.
    pub not_in: Vec<(String, String)>,
    /// Words that it must panic with.
    pub panic: Option<String>,
}

/// What a page test asks of the driver.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// A PNG file in Base64.
    Screenshot,
    /// The result of the body of an async JavaScript function.
    Eval(String),
    /// The result of a WebDriver command.
    Post(String, Value),
    /// Another size of window.
    Viewport(u32, u32),
}

/// Tells two pictures apart without sending either.
pub fn digest(pixmap: &Pixmap) -> String {
    // FNV-1a, because the two halves may be built by different versions of Rust.
    let hash = (pixmap.bytes().iter()).fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}
