//! AVX2 and AVX-512 lanes.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::VectorWork;
use super::lanes::Lanes;

/// Wraps the intrinsics of one method.
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: the vector types are private to this file, and used only under `with_avx2` and
        // `with_avx512`, whose callers have checked that the processor has the instructions.
        unsafe { $intrinsics }
    };
}

/// Declares methods that take the vector, then plain arguments, and give a vector.
macro_rules! methods {
    ($($name:ident($vector:ident $(, $argument:ident: $type:ty)*) = $intrinsics:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Self {
            let $vector = self.0;
            Self(vector!($intrinsics))
        }
    )*};
}

#[target_feature(enable = "avx2")]
pub fn with_avx2<T: VectorWork>(task: T) -> T::Output {
    task.run::<Avx2, 16>()
}

#[target_feature(enable = "avx512f")]
pub fn with_avx512<T: VectorWork>(task: T) -> T::Output {
    task.run::<Avx512, 8>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    methods! {
        and(a, b: Self) = _mm256_and_si256(a, b.0);
        or(a, b: Self) = _mm256_or_si256(a, b.0);
        xor(a, b: Self) = _mm256_xor_si256(a, b.0);
        shl(a, bits: u32) = _mm256_sllv_epi64(a, Self::splat(bits.into()).0);
        shr(a, bits: u32) = _mm256_srlv_epi64(a, Self::splat(bits.into()).0);
        previous_lanes(a) = _mm256_permute4x64_epi64::<0b10_01_00_11>(a);
        next_lanes(a) = _mm256_permute4x64_epi64::<0b00_11_10_01>(a);
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; 4])
    }

    #[inline(always)]
    fn intersects(self, mask: Self) -> bool {
        vector!(_mm256_testz_si256(self.0, mask.0) == 0)
    }

    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        vector!({
            let [a, b, c, d] = [square[0].0, square[1].0, square[2].0, square[3].0];
            let evens = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
            let odds = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
            for (row, [upper, lower]) in [(0, evens), (1, odds)] {
                square[row].0 = _mm256_permute2x128_si256::<0x20>(upper, lower);
                square[row + 2].0 = _mm256_permute2x128_si256::<0x31>(upper, lower);
            }
        });
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Avx512 {
    /// Any function of three bits: bit `4a + 2b + c` of `TABLE` is the result.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(vector!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 8;

    methods! {
        and(a, b: Self) = _mm512_and_si512(a, b.0);
        or(a, b: Self) = _mm512_or_si512(a, b.0);
        xor(a, b: Self) = _mm512_xor_si512(a, b.0);
        shl(a, bits: u32) = _mm512_sllv_epi64(a, Self::splat(bits.into()).0);
        shr(a, bits: u32) = _mm512_srlv_epi64(a, Self::splat(bits.into()).0);
        previous_lanes(a) = _mm512_alignr_epi64::<7>(a, a);
        next_lanes(a) = _mm512_alignr_epi64::<1>(a, a);
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; 8])
    }

    #[inline(always)]
    fn intersects(self, mask: Self) -> bool {
        vector!(_mm512_test_epi64_mask(self.0, mask.0) != 0)
    }

    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        // Three perfect shuffles rotate the six bits of (row, lane) by three places.
        let [low, high]: [__m512i; 2] =
            cast([0_u64, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]);
        for _ in 0..3 {
            let mut shuffled = [Self::zeroed(); 8];
            for row in 0..4 {
                shuffled[2 * row].0 = vector!(_mm512_permutex2var_epi64(
                    square[row].0,
                    low,
                    square[row + 4].0
                ));
                shuffled[2 * row + 1].0 = vector!(_mm512_permutex2var_epi64(
                    square[row].0,
                    high,
                    square[row + 4].0
                ));
            }
            square.copy_from_slice(&shuffled);
        }
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [Self::gate::<0x96>(a, b, c), Self::gate::<0xe8>(a, b, c)]
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        Self::gate::<0xca>(self, if_set, if_clear)
    }

    /// The gates come from an exhaustive search, and mean nothing one by one.
    #[inline(always)]
    fn life(centre: Self, [ones, twos]: [Self; 2], [more_twos, fours]: [Self; 2]) -> Self {
        let first = Self::gate::<0x16>(ones, twos, fours);
        Self::gate::<0xa8>(ones, centre, Self::gate::<0x29>(more_twos, fours, first))
    }
}
