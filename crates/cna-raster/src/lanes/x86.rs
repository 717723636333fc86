#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{
    Avx2, Avx512, Sse2, Sse4_2, i16x8, i16x16, i16x32, u16x8, u16x16, u16x32, u32x8, u32x16,
};

use super::{Lanes, intrinsic};

impl Lanes for Sse2 {
    fn name(self) -> &'static str {
        "sse2"
    }
}

impl Lanes for Sse4_2 {
    fn name(self) -> &'static str {
        "sse4.2"
    }

    intrinsic!(Sse4_2: fn div255(x) -> u16x8 {
        _mm_mulhi_epu16(_mm_add_epi16(x, _mm_set1_epi16(128)), _mm_set1_epi16(257))
    });
    intrinsic!(Sse4_2: fn mul_q15(a, b) -> i16x8 { _mm_mulhrs_epi16(a, b) });
}

impl Lanes for Avx2 {
    fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    fn picker(self, lanes: Self::u32s) -> Self::u32s {
        lanes
    }

    intrinsic!(Avx2: fn div255(x) -> u16x16 {
        _mm256_mulhi_epu16(_mm256_add_epi16(x, _mm256_set1_epi16(128)), _mm256_set1_epi16(257))
    });
    intrinsic!(Avx2: fn mul_q15(a, b) -> i16x16 { _mm256_mulhrs_epi16(a, b) });
    intrinsic!(Avx2: fn pick(from, picker) -> u32x8 { _mm256_permutevar8x32_epi32(from, picker) });
    intrinsic!(Avx2: fn pick2(low, high, picker) -> u32x8 {
        _mm256_blendv_epi8(
            _mm256_permutevar8x32_epi32(low, picker),
            _mm256_permutevar8x32_epi32(high, picker),
            _mm256_cmpgt_epi32(picker, _mm256_set1_epi32(7)),
        )
    });
}

impl Lanes for Avx512 {
    fn name(self) -> &'static str {
        "avx512"
    }

    #[inline(always)]
    fn picker(self, lanes: Self::u32s) -> Self::u32s {
        lanes
    }

    intrinsic!(Avx512: fn div255(x) -> u16x32 {
        _mm512_mulhi_epu16(_mm512_add_epi16(x, _mm512_set1_epi16(128)), _mm512_set1_epi16(257))
    });
    intrinsic!(Avx512: fn mul_q15(a, b) -> i16x32 { _mm512_mulhrs_epi16(a, b) });
    intrinsic!(Avx512: fn pick(from, picker) -> u32x16 { _mm512_permutexvar_epi32(picker, from) });
    intrinsic!(Avx512: fn pick2(low, high, picker) -> u32x16 { _mm512_permutex2var_epi32(low, picker, high) });
}
