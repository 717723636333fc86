#![no_main]

use cna_content_fuzz::{Use, load};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| load(bytes, &[Use::Font]));
