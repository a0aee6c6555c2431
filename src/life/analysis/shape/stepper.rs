//! Steps small shapes as sorted lists of cells, without an engine.
//!
//! A board's census steps thousands of groups of a few cells each, and setting up an engine for
//! each would cost more than the work. That is why this stepper exists beside the engines. The
//! benchmarks `small_shapes_on_the_shape_stepper` and `small_shapes_on_a_simulation` measure the
//! difference.
//!
//! A step never leaves reading order, so it needs no hashing and no sorting. The first pass lists
//! each position that is on or directly beside a live cell, with the three cells of its own row as
//! three bits: a [`Triple`]. A 3x3 neighbourhood is three triples, those above, at and below the
//! cell. So the second pass walks the list with three cursors, one for each of those rows, as a
//! three-way merge would. The cursors that point at the earliest cell supply their bits and move
//! on, and a row whose cursor is further ahead is empty there. The nine bits index the rule's truth
//! table.

use super::orbit::Orbit;
use super::points::{Point32, Shape};
use super::symmetry::neighbourhood_bit;
use crate::life::analysis::scope::census_rule;
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::geometry::Point;
use crate::life::rule::{CENTRE, LifeLike, TruthTable};

/// The factor by which a shape's population may grow, apart from [`MAX_EXTRA_CELLS`], before it is
/// taken not to be periodic.
const MAX_GROWTH_FACTOR: usize = 16;
/// The cells that a periodic shape may gain on top of [`MAX_GROWTH_FACTOR`].
const MAX_EXTRA_CELLS: usize = 500;

/// Steps [`Shape`]s under a two-state rule, starting from the generation that they were taken from.
#[derive(Clone, Copy)]
pub struct ShapeStepper {
    pub(super) rule: LifeLike,
    /// The truth tables for even and odd steps. They differ under a B0 rule without S8.
    tables: [TruthTable; 2],
    /// The rule's phase count, which divides every period: 2 for a B0 rule without S8, and else 1.
    pub(super) phase_count: usize,
    /// The number of steps to the first generation in which the rule is in its phase 0. That is the
    /// phase in which files store a pattern.
    pub(super) first_uninverted_phase: usize,
}

/// A cell's row and column packed into one number, which rises in reading order.
type PackedPoint = i64;

/// The amount that is added to a [`PackedPoint`] to move it down one row.
const ROW: PackedPoint = 1 << i32::BITS;
/// A [`PackedPoint`] that comes after every cell. It marks the end of a list of [`Triple`]s, so
/// that stepping a shape never reads past the end of the list.
const END: PackedPoint = PackedPoint::MAX - ROW;

/// The states of a cell and of its left and right neighbours: one row of a 3x3 neighbourhood.
#[derive(Clone, Copy)]
struct Triple {
    /// The position of the middle cell.
    centre: PackedPoint,
    /// A bit for each of the three cells that is alive, with the left one lowest.
    bits: usize,
}

impl ShapeStepper {
    /// Creates a stepper for shapes that are taken from a board at `generation`.
    pub fn new(rule: LifeLike, generation: u64) -> Self {
        Self {
            rule,
            tables: [rule.step_table(generation), rule.step_table(generation + 1)],
            phase_count: rule.phase_count() as usize,
            first_uninverted_phase: (generation % rule.phase_count()) as usize,
        }
    }

    /// Creates a stepper for shapes that are taken from this board. Fails if its rule has no
    /// census.
    pub fn for_board(board: &Board) -> Result<Self> {
        Ok(Self::new(census_rule(&board.rule)?, board.generation))
    }

    /// True if a cell's next state may depend on the cell at this offset from it.
    pub fn is_in_neighbourhood(&self, offset: Point) -> bool {
        neighbourhood_bit(offset)
            .is_some_and(|bit| bit & (self.rule.neighbourhood.mask() | CENTRE) != 0)
    }

    /// Returns the next generation of a shape that has been stepped `elapsed` times already.
    pub fn step(&self, shape: &[Point32], elapsed: usize) -> Shape {
        debug_assert!(shape.is_sorted(), "the merge needs cells in reading order");
        let table = &self.tables[elapsed % 2];
        let triples = triples(shape);
        // The last cell that can be born is the one below the last triple.
        let last = triples.iter().rev().nth(1).map(|last| last.centre + ROW);
        let mut cursors = [0; 3];
        // A shape seldom gains more than a few cells in a step.
        let mut next = Vec::with_capacity(shape.len() + 4);
        let mut packed = None;
        while packed != last {
            let rows = cursors.map(|cursor| triples[cursor]);
            // Each cursor's triple is the top, middle or bottom row of one cell's neighbourhood.
            let served = [rows[0].centre + ROW, rows[1].centre, rows[2].centre - ROW];
            let first = served[0].min(served[1]).min(served[2]);
            let mut neighbourhood = 0;
            for row in 0..rows.len() {
                let is_used = usize::from(served[row] == first);
                neighbourhood |= (is_used * rows[row].bits) << (3 * row);
                cursors[row] += is_used;
            }
            if table.lives(neighbourhood) {
                next.push(unpack(first));
            }
            packed = Some(first);
        }
        next
    }

    /// Yields a shape and then each of its later generations, without end.
    pub fn generations(self, shape: Shape) -> impl Iterator<Item = Shape> {
        let mut elapsed = 0;
        std::iter::successors(Some(shape), move |shape| {
            elapsed += 1;
            Some(self.step(shape, elapsed - 1))
        })
    }

    /// Steps a shape until it comes back, in place or shifted, and returns all its phases. Returns
    /// `None` if it dies, grows too much, or is not back within `limit` generations.
    pub fn find_orbit(&self, shape: Shape, limit: usize) -> Option<Orbit> {
        let max_cells = MAX_GROWTH_FACTOR * shape.len() + MAX_EXTRA_CELLS;
        let mut phases = vec![shape];
        for elapsed in 0..limit {
            let next = self.step(&phases[elapsed], elapsed);
            let from = *phases[0].first()?;
            let to = *next.first()?;
            let dx = to.x - from.x;
            let dy = to.y - from.y;
            let moved = phases[0].iter().map(|point| point.shifted(dx, dy));
            if phases.len().is_multiple_of(self.phase_count) && moved.eq(next.iter().copied()) {
                let shift = to.to_point() - from.to_point();
                return Some(Orbit { phases, shift });
            }
            if next.len() > max_cells {
                return None;
            }
            phases.push(next);
        }
        None
    }
}

/// Packs a point's row and column into one number.
fn pack(point: Point32) -> PackedPoint {
    PackedPoint::from(point.y) * ROW + PackedPoint::from(point.x)
}

/// Recovers the point that [`pack`] made a number from.
fn unpack(packed: PackedPoint) -> Point32 {
    let x = packed as i32;
    let y = ((packed - PackedPoint::from(x)) / ROW) as i32;
    Point32 { y, x }
}

/// Returns the states of every three cells in a row that include a live cell of the shape, from
/// which its next generation is computed. They are in reading order, and are followed by a last
/// entry at [`END`].
fn triples(shape: &[Point32]) -> Vec<Triple> {
    let at_end = Triple {
        centre: END,
        bits: 0,
    };
    let mut triples = vec![at_end; 3 * shape.len() + 1];
    let mut count = 0;
    let mut previous = None;
    for packed in shape.iter().map(|&point| pack(point)) {
        // A cell is in three triples. It shares two with a live cell directly to its left, and one
        // with a live cell two places to its left.
        count += previous.map_or(3, |previous: PackedPoint| (packed - previous).min(3)) as usize;
        for (triple, dx) in triples[count - 3..count].iter_mut().zip(-1..) {
            triple.centre = packed + dx;
            triple.bits |= 1 << (1 - dx);
        }
        previous = Some(packed);
    }
    triples.truncate(count + 1);
    triples
}
