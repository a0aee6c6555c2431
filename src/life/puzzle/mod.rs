//! Puzzles: a board, a few pieces to put on it, and goals that are judged by simulation.
//!
//! A puzzle [`file`](mod@file) is split into [`fields`], two of which are [`diagram`]s of cells,
//! and becomes a [`Puzzle`]. The player builds an [`Attempt`] with [`Puzzle::place`].
//! [`Puzzle::judge`] runs the attempt once to get a [`Playthrough`](playthrough::Playthrough),
//! tests each [`Goal`](goal::Goal) against it, and returns a [`Verdict`]. A puzzle with a tray of
//! parts is a [`Machine`], which has fields and a judge of its own. `docs/puzzles.md`
//! describes the files.

mod attempt;
mod diagram;
mod fields;
mod file;
mod goal;
mod machine;
mod playthrough;
mod rules;
#[cfg(test)]
pub mod tests;

pub use attempt::{Attempt, PieceError};
pub use file::{PUZZLES, is_puzzle_file, open};
pub use goal::Verdict;
pub use machine::{Machine, Ring, Switches};
pub use rules::Puzzle;
