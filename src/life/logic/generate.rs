//! Makes the logic puzzle of a code.
//!
//! Players share codes and store unfinished puzzles by them, so a code must give the same puzzle in
//! every release. Only the raw output of the random number generator is used, since that is all
//! that its crate promises to keep.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::code::{Grade, PuzzleCode};
use super::deduction::deduce_all;
use super::grid::{Goal, Grid};
use super::marks::{CellMask, Marks};

/// The number of puzzles that are made for one code. The one that hides the most is kept.
const CANDIDATES: usize = 4;
/// The fewest live cells that a player must find.
const MIN_HIDDEN_LIVE_CELLS: u32 = 4;
/// The fewest cells that the deductions of the grade below must fail to find.
const MIN_CELLS_BEYOND_EASIER_GRADE: u32 = 5;

/// A logic puzzle, which has exactly one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct LogicPuzzle {
    /// The code from which the puzzle was made.
    pub code: PuzzleCode,
    /// The cells and their goal.
    pub grid: Grid,
    /// The cells that are decided from the start.
    pub given: Marks,
    /// The live cells of the answer.
    pub answer: CellMask,
}

impl LogicPuzzle {
    /// Makes the puzzle of this code. It must stand still if the seed is even, and otherwise become
    /// a picture.
    pub fn generate(code: PuzzleCode) -> Self {
        let seed = u64::from(code.seed) << 2 | code.grade as u64;
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let drawn = std::iter::repeat_with(|| Self::draw(code, rng));
        let candidates = drawn.filter(Self::suits_grade).take(CANDIDATES);
        let best = candidates.min_by_key(|puzzle| puzzle.given.decided().count());
        best.expect("puzzles are drawn until there are enough")
    }

    /// True if exactly the answer's cells are marked as alive. The empty cells need no marks.
    pub fn is_solved_by(&self, marks: Marks) -> bool {
        marks.alive == self.answer
    }

    /// Returns the marks as text to store, with one character for each cell in reading order.
    pub fn write_marks(&self, marks: Marks) -> String {
        let character = |cell| match marks.get(cell) {
            Some(true) => 'O',
            Some(false) => '.',
            None => '?',
        };
        self.grid.cells.cells().map(character).collect()
    }

    /// Reads the text of [`Self::write_marks`]. The given cells stay as they are, whatever it says.
    pub fn read_marks(&self, text: &str) -> Marks {
        let cells = self.grid.cells.cells().zip(text.chars());
        let marked =
            cells.filter(|&(cell, character)| character != '?' && self.given.get(cell).is_none());
        marked.fold(self.given, |marks, (cell, character)| {
            marks.with(cell, Some(character == 'O'))
        })
    }

    /// Returns the marks of the whole answer.
    pub fn answer_marks(&self) -> Marks {
        Marks {
            alive: self.answer,
            empty: self.grid.cells - self.answer,
        }
    }

    /// Draws an answer, and hides as many of its cells as the grade's deductions can find again.
    fn draw(code: PuzzleCode, rng: &mut Xoshiro256PlusPlus) -> Self {
        let mut grid = Grid::new(code.grade.side(), Goal::StandStill);
        let answer = if code.seed.is_multiple_of(2) {
            let wished_alive = CellMask(rng.next_u64() | rng.next_u64());
            still_life(&grid, Marks::default(), wished_alive).unwrap_or_default()
        } else {
            // Three cells in eight are alive, which leaves the fullest next generation.
            let bits = rng.next_u64() & (rng.next_u64() | rng.next_u64());
            let answer = CellMask(bits) & grid.cells;
            grid.goal = Goal::Become(grid.next_generation(answer));
            answer
        };
        let mut given = Marks {
            alive: answer,
            empty: grid.cells - answer,
        };
        let keyed = grid.cells.cells().map(|cell| (rng.next_u64(), cell));
        for (_, cell) in keyed.sorted_by_key(|&(key, _)| key) {
            let fewer = given.with(cell, None);
            let deduced = deduce_all(&grid, fewer, code.grade, code.grade.max_suppositions());
            if deduced.decided() == grid.cells {
                given = fewer;
            }
        }
        Self {
            code,
            grid,
            given,
            answer,
        }
    }

    /// True if there is enough to find, and if an easier grade's deductions would not do.
    fn suits_grade(&self) -> bool {
        let easier = Grade::ALL
            .into_iter()
            .rfind(|&grade| grade < self.code.grade);
        let is_too_easy = easier.is_some_and(|easier| {
            let stuck = deduce_all(&self.grid, self.given, easier, usize::MAX);
            let left = self.grid.cells - stuck.decided();
            left.count() < MIN_CELLS_BEYOND_EASIER_GRADE || (left & self.answer).is_empty()
        });
        !is_too_easy && (self.answer - self.given.alive).count() >= MIN_HIDDEN_LIVE_CELLS
    }
}

/// Completes the marks to a board that stands still, and returns its live cells. Each undecided
/// cell in turn is alive or empty as `wished_alive` says, unless that leads nowhere.
fn still_life(grid: &Grid, marks: Marks, wished_alive: CellMask) -> Option<CellMask> {
    if !grid.broken_cells(marks).is_empty() {
        return None;
    }
    let Some(cell) = (grid.cells - marks.decided()).cells().next() else {
        return Some(marks.alive);
    };
    let wish = wished_alive.contains(cell);
    let complete = |is_alive| still_life(grid, marks.with(cell, Some(is_alive)), wished_alive);
    complete(wish).or_else(|| complete(!wish))
}
