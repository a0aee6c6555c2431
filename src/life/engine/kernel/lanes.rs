//! Vectors of 64-bit rows, one type for each instruction set.
//!
//! Everything is `inline(always)` and free of closures: an intrinsic is one instruction only
//! when it lands inside a function that has the matching `target_feature`.

use bytemuck::Pod;

pub trait Lanes: Pod {
    const COUNT: usize;

    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Each lane takes the value of the one before it. The first gets junk.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the one after it. The last gets junk.
    fn next_lanes(self) -> Self;
    fn intersects(self, mask: Self) -> bool;
    /// Transposes `COUNT` vectors.
    fn transpose(square: &mut [Self]);

    /// The low and high bits of a sum of three.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        let odd = a.xor(b);
        [odd.xor(c), a.and(b).or(odd.and(c))]
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_clear.xor(self.and(if_set.xor(if_clear)))
    }

    /// B3/S23, where the nine cells number `ones + 2 * (twos + more_twos) + 4 * fours`.
    #[inline(always)]
    fn life(centre: Self, [ones, twos]: [Self; 2], [more_twos, fours]: [Self; 2]) -> Self {
        let (bit_1, bit_2) = (twos.xor(more_twos), twos.and(more_twos).xor(fours));
        bit_1.xor(bit_2).and(ones.xor(bit_2)).and(ones.or(centre))
    }
}

/// Plain code over pairs of words, which compilers turn into SSE2 or NEON.
pub type Portable = [u64; 2];

impl Lanes for Portable {
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        [word; 2]
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        [self[0] & other[0], self[1] & other[1]]
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        [self[0] | other[0], self[1] | other[1]]
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        [self[0] ^ other[0], self[1] ^ other[1]]
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        [self[0] << bits, self[1] << bits]
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        [self[0] >> bits, self[1] >> bits]
    }
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        [self[1], self[0]]
    }
    #[inline(always)]
    fn next_lanes(self) -> Self {
        self.previous_lanes()
    }
    #[inline(always)]
    fn intersects(self, mask: Self) -> bool {
        self[0] & mask[0] | self[1] & mask[1] != 0
    }
    #[inline(always)]
    fn transpose(square: &mut [Self]) {
        (square[0][1], square[1][0]) = (square[1][0], square[0][1]);
    }
}
