//! Puzzles, in which the player places a few pieces to reach a goal.
//!
//! [`learn`](super::learn) opens a puzzle, and [`ActivePuzzle`] then holds the player's attempt at
//! it. The puzzle files and their rules are in [`life::puzzle`](crate::life::puzzle).

mod active;
mod play;

pub use active::ActivePuzzle;
pub use play::{RestoreBestAnswer, plugin};
