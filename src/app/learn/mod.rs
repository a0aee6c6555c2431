//! The lessons, and the code that opens and leaves both lessons and [`puzzles`](super::puzzles).
//!
//! An [`Exercise`] is a lesson or a puzzle, and a [`LearnCommand`] opens or leaves one. The lessons
//! are listed in [`LESSONS`], and [`ActiveLesson`] tracks the one that is open.

mod checks;
mod exercise;
mod lesson;
mod switch;
mod syllabus;

use bevy::prelude::*;
pub use checks::LessonStatus;
pub use exercise::{Achievement, Exercise};
pub use lesson::{ActiveLesson, Predict};
pub use switch::{LearnCommand, LessonOffer, PuzzleOffer};
pub use syllabus::LESSONS;

/// Adds the lessons, and the systems that open and leave lessons and puzzles.
pub fn plugin(app: &mut App) {
    app.add_plugins((lesson::plugin, switch::plugin));
}
