//! Logic puzzles: fill in a small grid so that it stands still, or so that it becomes a given
//! picture.
//!
//! A [`PuzzleCode`] names a [`LogicPuzzle`], which is the same on every machine. The puzzle is a
//! [`Grid`] with a [`Goal`], and some given [`Marks`]. [`LogicPuzzle::hint`] explains the next
//! deduction from the player's own marks. A date has a code too, that of its [`daily`] puzzle.
//!
//! # The method
//!
//! The goal sets each cell a [`Need`](grid::Need): a condition on the number of its live
//! neighbours. One need alone may decide some cells. Where none does, [`deduction`] supposes a
//! state for one cell and follows a short chain of needs to one that cannot be met. The [`Grade`]
//! limits the length of that chain.
//!
//! To [`generate`] a puzzle, an answer is drawn at random, and its cells are hidden one by one as
//! long as deduction still finds them all. Each deduction holds for every answer, so there is only
//! one. A deduction stays possible when more cells are known, so the player can make them in any
//! order, and there is always a hint.

mod code;
pub mod daily;
mod deduction;
mod generate;
mod grid;
mod hint;
mod marks;
#[cfg(test)]
mod tests;

pub use code::{Grade, PuzzleCode};
pub use generate::LogicPuzzle;
pub use grid::{Goal, Grid};
pub use hint::Hint;
pub use marks::{Cell, CellMask, Marks};
