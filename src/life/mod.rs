//! Life itself, with no window and no terminal.
//!
//! Imports point one way: `puzzle`, `forecast`, `search` → `game`, `picture`, `library` →
//! `analysis` → `engine`, `format` → `pattern`, `board` → `cells`, `rule` → `geometry`.

pub mod analysis;
pub mod atomic;
pub mod board;
pub mod cells;
pub mod collection;
pub mod control;
pub mod engine;
pub mod error;
pub mod forecast;
pub mod format;
pub mod gallery;
pub mod game;
pub mod geometry;
pub mod guide;
pub mod library;
pub mod pattern;
pub mod picture;
pub mod placement;
pub mod projection;
pub mod puzzle;
pub mod rule;
pub mod search;
pub mod seeding;
#[cfg(test)]
pub mod testing;
pub mod text;
mod zipped;
