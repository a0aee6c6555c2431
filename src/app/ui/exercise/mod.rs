//! The two bars of an open lesson or puzzle. The task is right above the board and the verdict
//! right under it, where the player is looking.
//!
//! Both keep their height while the exercise is open, so the board never moves. The button that
//! plays is at the left end of the lower bar, and those that lead on appear at its right end, so no
//! button appears under a pointer that has just clicked.

mod bars;
mod chapter;
mod lesson;
mod machine;
mod puzzle;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;
use crate::app::learn::{ActiveLesson, Exercise};
use crate::app::puzzles::ActivePuzzle;

/// Adds the systems that draw the bars of the open lesson or puzzle.
pub fn plugin(app: &mut App) {
    app.init_resource::<chapter::ChapterDialog>();
    // The dialog is drawn first, so that the click which opens it does not also close it.
    let bars = (
        chapter::show,
        lesson::show.run_if(resource_exists::<ActiveLesson>),
        (
            puzzle::show_task,
            machine::show_switches,
            puzzle::show_verdict,
        )
            .chain()
            .run_if(resource_exists::<ActivePuzzle>),
    );
    let bars = bars.chain().run_if(resource_exists::<Exercise>);
    app.add_systems(EguiPrimaryContextPass, bars.in_set(UiStep::ExerciseBars));
}
