use std::arch::aarch64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Neon, i16x8, u16x8};

use super::{Lanes, intrinsic};

impl Lanes for Neon {
    fn name(self) -> &'static str {
        "neon"
    }

    intrinsic!(Neon: fn div255(x) -> u16x8 { vrshrq_n_u16::<8>(vrsraq_n_u16::<8>(x, x)) });
    intrinsic!(Neon: fn mul_q15(a, b) -> i16x8 { vqrdmulhq_s16(a, b) });
}
