//! The one bit-parallel kernel under both engines: it runs a 64x64 window for several generations.
//!
//! The window stays in vector registers throughout. Its edge goes stale by a cell a generation, so
//! a tile keeps the middle 48x48 after up to 8, and HashLife the middle 32x32 after up to 16.

#![allow(unsafe_code, reason = "vector instructions are chosen at run time")]

mod lanes;
mod logic;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
use lanes::{Lanes, Portable};
use logic::{Life, Logic, constants, step_by_count, step_by_diagram};

use crate::life::rule::Rule;

pub const HALO: usize = 8;
pub const TILE: usize = 64 - 2 * HALO;
/// The bits of a window's row that belong to its tile.
pub const INTERIOR: u64 = ((1 << TILE) - 1) << HALO;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Window(pub [u64; 64]);

/// A tile's rows, with the cells in the [`INTERIOR`] bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [u64; TILE]);

/// A HashLife leaf.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u32; 32]);

/// A rectangle of a tile, and where it goes in a window.
pub struct Piece {
    pub from_row: usize,
    pub to_row: usize,
    pub rows: usize,
    /// How far its rows are rotated to the left, and which bits then belong to it.
    pub turn: u32,
    pub mask: u64,
}

/// A set of the nine tiles round and including one, as bits in reading order.
pub type Around = u16;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// The fastest, unless `LIFEBOARD_KERNEL` names another that the processor has.
    pub fn best() -> Self {
        static BEST: std::sync::LazyLock<Instructions> = std::sync::LazyLock::new(|| {
            let wanted = std::env::var("LIFEBOARD_KERNEL").unwrap_or_default();
            let named = Instructions::available()
                .find(|set| format!("{:?}", set.0).eq_ignore_ascii_case(&wanted));
            named
                .or(Instructions::available().last())
                .unwrap_or(Instructions(Set::Portable))
        });
        *BEST
    }

    #[inline]
    fn run<T: VectorWork>(self, task: T) -> T::Output {
        match self.0 {
            Set::Portable => task.run::<Portable, 32>(),
            // SAFETY: only `available` makes this variant, after detecting the feature.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::with_avx2(task) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::with_avx512(task) },
        }
    }
}

/// Work that is compiled once for each instruction set. A window is `R` vectors.
trait VectorWork {
    type Output;
    fn run<V: Lanes, const R: usize>(self) -> Self::Output;
}

#[derive(Debug)]
pub struct Kernel {
    instructions: Instructions,
    /// One entry, or two for a rule that differs between even and odd generations.
    logic: Vec<Logic>,
}

impl Kernel {
    pub fn new(rule: &Rule, instructions: Instructions) -> Self {
        Self {
            instructions,
            logic: (0..rule.beat())
                .map(|generation| Logic::new(&rule.table(generation)))
                .collect(),
        }
    }

    /// The `count` generations that follow generation `first`.
    pub fn steps(&self, first: u64, count: u64) -> Steps<'_> {
        Steps {
            kernel: self,
            first,
            count,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Steps<'a> {
    kernel: &'a Kernel,
    first: u64,
    count: u64,
}

impl Steps<'_> {
    /// Steps the middle one of nine tiles into `result`, and tells which of them can see that `result` changed.
    #[inline]
    pub fn tile(self, tiles: &[Tile], around: &[u32; 9], result: &mut Tile) -> Around {
        self.kernel.instructions.run(StepTile {
            steps: self,
            tiles,
            around,
            result,
        })
    }

    /// Like [`Self::tile`], for a window made of pieces. Cells outside `walls` stay dead, and only `kept` bits are stored.
    pub fn pieces<'t>(
        self,
        pieces: impl Iterator<Item = (&'t Piece, &'t Tile)>,
        walls: Option<&Window>,
        kept: &Tile,
        result: &mut Tile,
    ) -> Around {
        self.kernel.instructions.run(StepPieces {
            steps: self,
            pieces,
            walls,
            kept,
            result,
        })
    }

    /// The middle of four blocks.
    pub fn blocks(self, quadrants: [&Block; 4]) -> Block {
        self.kernel.instructions.run(StepBlocks {
            steps: self,
            quadrants,
        })
    }

    #[inline(always)]
    fn evolve<V: Lanes, const R: usize>(self, window: &mut [V; R], walls: Option<&[V; R]>) {
        let mut rows = interleave::<V, R, true>(window);
        match (&self.kernel.logic[..], walls) {
            ([Logic::Life], None) => {
                for _ in 0..self.count {
                    step_by_count(&mut rows, Life);
                }
            }
            (logic, _) => {
                let walls = if let Some(walls) = walls {
                    Some(interleave::<V, R, true>(walls))
                } else {
                    None
                };
                let mut values = None;
                for generation in self.first..self.first + self.count {
                    match &logic[generation as usize & (logic.len() - 1)] {
                        Logic::Life => step_by_count(&mut rows, Life),
                        Logic::Totalistic(outcomes) => step_by_count(&mut rows, outcomes),
                        Logic::Diagram(gates) => {
                            step_by_diagram(&mut rows, gates, values.get_or_insert_with(constants))
                        }
                    }
                    if let Some(walls) = &walls {
                        for row in 0..R {
                            rows[row] = rows[row].and(walls[row]);
                        }
                    }
                }
            }
        }
        *window = interleave::<V, R, false>(&rows);
    }
}

/// Goes from rows in order to the layout that the logic works in, or back.
#[inline(always)]
fn interleave<V: Lanes, const R: usize, const FORWARD: bool>(from: &[V; R]) -> [V; R] {
    let (mut to, squares) = (*from, R / V::COUNT);
    for square in 0..squares {
        let mut vectors = [from[0]; 8];
        for lane in 0..V::COUNT {
            vectors[lane] = from[if FORWARD {
                squares * lane + square
            } else {
                V::COUNT * square + lane
            }];
        }
        V::transpose(&mut vectors[..V::COUNT]);
        for lane in 0..V::COUNT {
            to[if FORWARD {
                V::COUNT * square + lane
            } else {
                squares * lane + square
            }] = vectors[lane];
        }
    }
    to
}

#[inline(always)]
fn vectors<V: Lanes, const R: usize>(window: &Window) -> [V; R] {
    let mut vectors = [V::zeroed(); R];
    vectors.copy_from_slice(cast_slice(&window.0));
    vectors
}

#[inline(always)]
fn store<V: Lanes, const R: usize>(window: &[V; R], kept: &Tile, result: &mut Tile) -> Around {
    const WEST: u64 = ((1 << HALO) - 1) << HALO;
    let (halo, kept) = (HALO / V::COUNT, cast_slice::<_, V>(&kept.0));
    let [mut top, mut all, mut bottom] = [V::splat(0); 3];
    for (index, stored) in cast_slice_mut::<_, V>(&mut result.0).iter_mut().enumerate() {
        let rows = window[halo + index].and(kept[index]);
        let changed = rows.xor(std::mem::replace(stored, rows));
        all = all.or(changed);
        if index < halo {
            top = top.or(changed);
        } else if index >= R - 3 * halo {
            bottom = bottom.or(changed);
        }
    }
    let mut seen_by = 0;
    for (row, changed) in [(0, top), (3, all), (6, bottom)] {
        for (column, mask) in [(0, WEST), (1, INTERIOR), (2, WEST << (TILE - HALO))] {
            seen_by |= Around::from(changed.intersects(V::splat(mask))) << (row + column);
        }
    }
    seen_by
}

struct StepTile<'a> {
    steps: Steps<'a>,
    tiles: &'a [Tile],
    around: &'a [u32; 9],
    result: &'a mut Tile,
}

impl VectorWork for StepTile<'_> {
    type Output = Around;

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the index also picks the tile")]
    fn run<V: Lanes, const R: usize>(self) -> Around {
        let (halo, height) = (HALO / V::COUNT, TILE / V::COUNT);
        let mut window = [V::zeroed(); R];
        for index in 0..R {
            let (band, row) = (
                3 * ((index + height - halo) / height),
                (index + height - halo) % height,
            );
            let west = cast_slice::<_, V>(&self.tiles[self.around[band] as usize].0)[row];
            let middle = cast_slice::<_, V>(&self.tiles[self.around[band + 1] as usize].0)[row];
            let east = cast_slice::<_, V>(&self.tiles[self.around[band + 2] as usize].0)[row];
            window[index] = middle.or(west.shr(TILE as u32)).or(east.shl(TILE as u32));
        }
        self.steps.evolve(&mut window, None);
        store(&window, &Tile([INTERIOR; TILE]), self.result)
    }
}

struct StepPieces<'a, I> {
    steps: Steps<'a>,
    pieces: I,
    walls: Option<&'a Window>,
    kept: &'a Tile,
    result: &'a mut Tile,
}

impl<'t, I: Iterator<Item = (&'t Piece, &'t Tile)>> VectorWork for StepPieces<'_, I> {
    type Output = Around;

    #[inline(always)]
    fn run<V: Lanes, const R: usize>(self) -> Around {
        let mut rows = Window::zeroed();
        for (piece, tile) in self.pieces {
            let (to, from) = (
                &mut rows.0[piece.to_row..][..piece.rows],
                &tile.0[piece.from_row..][..piece.rows],
            );
            // Nearly every piece is a whole number of halos high, and those go a vector at a time.
            let ((to, to_rest), (from, from_rest)) =
                (to.as_chunks_mut::<HALO>(), from.as_chunks::<HALO>());
            for (to, from) in to.iter_mut().zip(from) {
                for row in 0..HALO {
                    to[row] |= from[row].rotate_left(piece.turn) & piece.mask;
                }
            }
            for (to, from) in to_rest.iter_mut().zip(from_rest) {
                *to |= from.rotate_left(piece.turn) & piece.mask;
            }
        }
        let mut window = vectors::<V, R>(&rows);
        self.steps
            .evolve(&mut window, self.walls.map(vectors).as_ref());
        store(&window, self.kept, self.result)
    }
}

struct StepBlocks<'a> {
    steps: Steps<'a>,
    quadrants: [&'a Block; 4],
}

impl VectorWork for StepBlocks<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<V: Lanes, const R: usize>(self) -> Block {
        let mut window = vectors::<V, R>(&joined(self.quadrants));
        self.steps.evolve(&mut window, None);
        let rows = cast_slice::<V, u64>(&window);
        let mut middle = [0; 32];
        for (row, wide) in middle.iter_mut().zip(&rows[16..]) {
            *row = (wide >> 16) as u32;
        }
        cast(middle)
    }
}

/// Four blocks side by side.
#[inline(always)]
pub fn joined([nw, ne, sw, se]: [&Block; 4]) -> Window {
    let mut window = Window::zeroed();
    for (half, (west, east)) in window
        .0
        .as_chunks_mut::<32>()
        .0
        .iter_mut()
        .zip([(nw, ne), (sw, se)])
    {
        for (y, row) in half.iter_mut().enumerate() {
            *row = u64::from(west.0[y]) | u64::from(east.0[y]) << 32;
        }
    }
    window
}

/// Starts to bring a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch changes nothing and never faults, and every x86-64 has SSE.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
