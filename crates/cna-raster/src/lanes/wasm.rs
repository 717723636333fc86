use std::arch::wasm32::i16x8_q15mulr_sat;

use fearless_simd::prelude::*;
use fearless_simd::{WasmSimd128, i16x8};

use super::{Lanes, intrinsic};

impl Lanes for WasmSimd128 {
    fn name(self) -> &'static str {
        "simd128"
    }

    intrinsic!(WasmSimd128: fn mul_q15(a, b) -> i16x8 { i16x8_q15mulr_sat(a, b) });
}
