//! Steps any rule of range 1 by its plain definition, a cell at a time.

use super::Stepper;
use super::swatch::Swatch;
use crate::life::geometry::Rect;
use crate::life::rule::{Rule, Square};

/// A cell is costly here, so tiles are small, and few cells are stepped for the sake of others.
const TILE_SIDE: usize = 16;
/// This many cells take about a tenth of a millisecond.
const CELLS_WORTH_THREADS: usize = 4096;

/// A rule of range 1 that has no B0.
pub struct BySquares(pub Rule);

impl Stepper for BySquares {
    fn tile_side(&self) -> usize {
        TILE_SIDE
    }

    fn cells_worth_threads(&self) -> usize {
        CELLS_WORTH_THREADS
    }

    fn working_bytes(&self, _: usize) -> usize {
        0
    }

    fn step(&self, window: &Swatch, next: &mut Swatch) -> Option<Rect> {
        let stride = window.width();
        for (y, row) in next.rows_mut(next.area()).enumerate() {
            let lines = &window.states()[y * stride..][..3 * stride];
            for (x, state) in row.iter_mut().enumerate() {
                let square: Square = std::array::from_fn(|at| lines[at / 3 * stride + x + at % 3]);
                if square != Square::default() {
                    *state = self.0.next_state(&square);
                }
            }
        }
        next.difference(window)
    }
}
