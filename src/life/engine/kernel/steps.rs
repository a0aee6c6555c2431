//! What the engines ask of the kernel: gather a window, run it, and store its middle.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::instructions::Instructions;
use super::lanes::{Lanes, VectorWork};
use super::logic::{Conway, Logic, constants, step_by_count, step_by_diagram};
use super::shapes::{
    Around, BLOCK_SIDE, Block, COLUMN_BANDS, HALO, INTERIOR, Piece, TILE, Tile, Window,
};
use crate::life::rule::Rule;

/// The lanes of the widest vector.
const MAX_LANES: usize = 8;

/// A rule, compiled for one instruction set.
#[derive(Debug)]
pub struct Kernel {
    instructions: Instructions,
    /// One entry, or two for a rule that differs between even and odd generations.
    logic: Vec<Logic>,
}

impl Kernel {
    /// Compiles `rule`.
    pub fn new(rule: &Rule, instructions: Instructions) -> Self {
        let logic = (0..rule.beat())
            .map(|generation| Logic::new(&rule.table(generation)))
            .collect();
        Self {
            instructions,
            logic,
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

/// A few particular generations of a rule, ready to apply to any window.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    kernel: &'a Kernel,
    first: u64,
    count: u64,
}

impl Steps<'_> {
    /// Steps the middle one of the nine `tiles` that `around` lists into `result`, and tells which
    /// of the nine can see that `result` changed.
    #[inline]
    pub fn tile(self, tiles: &[Tile], around: &[u32; 9], result: &mut Tile) -> Around {
        self.kernel.instructions.run(StepTile {
            steps: self,
            tiles,
            around,
            result,
        })
    }

    /// Like [`Self::tile`], for a window made of pieces. Cells outside `walls` stay dead, and only
    /// the `kept` bits are stored.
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

    /// What the middle of four blocks becomes.
    pub fn blocks(self, quadrants: [&Block; 4]) -> Block {
        self.kernel.instructions.run(StepBlocks {
            steps: self,
            quadrants,
        })
    }

    #[inline(always)]
    fn evolve<V: Lanes, const R: usize>(self, window: &mut [V; R], walls: Option<&[V; R]>) {
        let mut rows = interleave::<V, R, true>(window);
        if let ([Logic::Life], None) = (&self.kernel.logic[..], walls) {
            // The commonest case has a loop to itself, with nothing to decide inside it.
            for _ in 0..self.count {
                step_by_count(&mut rows, Conway);
            }
        } else {
            self.evolve_any_rule(&mut rows, walls);
        }
        *window = interleave::<V, R, false>(&rows);
    }

    #[inline(always)]
    fn evolve_any_rule<V: Lanes, const R: usize>(self, rows: &mut [V; R], walls: Option<&[V; R]>) {
        // This avoids `map`, through which the vector code might not be inlined.
        let walls = match walls {
            Some(walls) => Some(interleave::<V, R, true>(walls)),
            None => None,
        };
        let logic = &self.kernel.logic[..];
        let mut values = None;
        for generation in self.first..self.first + self.count {
            // There are one or two entries, so a mask does the work of a remainder.
            match &logic[generation as usize & (logic.len() - 1)] {
                Logic::Life => step_by_count(rows, Conway),
                Logic::Totalistic(outcomes) => step_by_count(rows, outcomes),
                Logic::Diagram(gates) => {
                    step_by_diagram(rows, gates, values.get_or_insert_with(constants));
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

/// Goes from rows in order to the layout that the logic works in, or back, by transposing one
/// square of lanes at a time.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the lane also picks the row")]
fn interleave<V: Lanes, const R: usize, const FORWARD: bool>(from: &[V; R]) -> [V; R] {
    let mut to = *from;
    let squares = R / V::COUNT;
    for square in 0..squares {
        let mut vectors = [from[0]; MAX_LANES];
        for lane in 0..V::COUNT {
            let spread = squares * lane + square;
            let together = V::COUNT * square + lane;
            vectors[lane] = from[if FORWARD { spread } else { together }];
        }
        V::transpose(&mut vectors[..V::COUNT]);
        for lane in 0..V::COUNT {
            let spread = squares * lane + square;
            let together = V::COUNT * square + lane;
            to[if FORWARD { together } else { spread }] = vectors[lane];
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

/// Writes the `kept` bits of a window over `result`, and tells which tiles can see the difference.
#[inline(always)]
fn store<V: Lanes, const R: usize>(window: &[V; R], kept: &Tile, result: &mut Tile) -> Around {
    let halo = HALO / V::COUNT;
    let kept: &[V] = cast_slice(&kept.0);
    let result: &mut [V] = cast_slice_mut(&mut result.0);
    let mut changed_at_top = V::splat(0);
    let mut changed_anywhere = V::splat(0);
    let mut changed_at_bottom = V::splat(0);
    for (index, stored) in result.iter_mut().enumerate() {
        let rows = window[halo + index].and(kept[index]);
        let changed = rows.xor(*stored);
        *stored = rows;
        changed_anywhere = changed_anywhere.or(changed);
        if index < halo {
            changed_at_top = changed_at_top.or(changed);
        } else if index >= (TILE - HALO) / V::COUNT {
            changed_at_bottom = changed_at_bottom.or(changed);
        }
    }
    columns_that_see(changed_at_top)
        | columns_that_see(changed_anywhere) << 3
        | columns_that_see(changed_at_bottom) << 6
}

/// Which of three tiles side by side can see these bits of the middle one.
#[inline(always)]
fn columns_that_see<V: Lanes>(changed: V) -> Around {
    let [west, middle, east] = COLUMN_BANDS;
    Around::from(changed.intersects(V::splat(west)))
        | Around::from(changed.intersects(V::splat(middle))) << 1
        | Around::from(changed.intersects(V::splat(east))) << 2
}

/// The arguments of [`Steps::tile`].
struct StepTile<'a> {
    steps: Steps<'a>,
    tiles: &'a [Tile],
    around: &'a [u32; 9],
    result: &'a mut Tile,
}

impl StepTile<'_> {
    /// The rows of one of the nine tiles.
    #[inline(always)]
    fn neighbour<V: Lanes>(&self, direction: usize) -> &[V] {
        cast_slice(&self.tiles[self.around[direction] as usize].0)
    }
}

impl VectorWork for StepTile<'_> {
    type Output = Around;

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the index also picks the tile")]
    fn run<V: Lanes, const R: usize>(self) -> Around {
        let halo = HALO / V::COUNT;
        let height = TILE / V::COUNT;
        let mut window = [V::zeroed(); R];
        for index in 0..R {
            // This counts vectors from the top of the three tiles to the north.
            let depth = index + height - halo;
            let westmost = 3 * (depth / height);
            let row = depth % height;
            let west = self.neighbour::<V>(westmost)[row];
            let middle = self.neighbour::<V>(westmost + 1)[row];
            let east = self.neighbour::<V>(westmost + 2)[row];
            window[index] = middle.or(west.shr(TILE as u32)).or(east.shl(TILE as u32));
        }
        self.steps.evolve(&mut window, None);
        store(&window, &Tile([INTERIOR; TILE]), self.result)
    }
}

/// The arguments of [`Steps::pieces`].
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
            piece.copy(tile, &mut rows);
        }
        let mut window = vectors::<V, R>(&rows);
        let walls = self.walls.map(vectors);
        self.steps.evolve(&mut window, walls.as_ref());
        store(&window, self.kept, self.result)
    }
}

/// The arguments of [`Steps::blocks`].
struct StepBlocks<'a> {
    steps: Steps<'a>,
    quadrants: [&'a Block; 4],
}

impl VectorWork for StepBlocks<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<V: Lanes, const R: usize>(self) -> Block {
        const MARGIN: usize = BLOCK_SIDE / 2;
        let mut window = vectors::<V, R>(&Window::of_blocks(self.quadrants));
        self.steps.evolve(&mut window, None);
        let rows: &[u64] = cast_slice(&window);
        let mut middle = [0; BLOCK_SIDE];
        for (row, wide) in middle.iter_mut().zip(&rows[MARGIN..]) {
            *row = (wide >> MARGIN) as u32;
        }
        Block(middle)
    }
}
