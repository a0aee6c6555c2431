//! Handles the pointer on the board, and draws outlines and labels over the cells.
//!
//! [`pointer`](mod@pointer) turns the mouse into strokes and camera moves. Each kind of mark is a
//! system that draws through [`BoardOnScreen`](screen::BoardOnScreen), which knows where cells are
//! in the window. The [`labels`] and the [`selection_bar`] are placed where they hide the fewest
//! live cells.

mod birth_button;
mod description;
mod exercise_marks;
mod held;
mod joins;
mod labels;
mod machine_marks;
mod marks;
mod paths;
mod pointer;
mod screen;
pub mod selection_bar;
mod selection_frame;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::schedule::UiStep;
use crate::app::common::{Mode, Permission, allowed};
use crate::app::effects::Celebration;
use crate::app::learn::ActiveLesson;
use crate::app::puzzles::ActivePuzzle;

/// Adds the systems that read the pointer and draw over the board. Each mark lies on top of those
/// that are listed before it.
pub fn plugin(app: &mut App) {
    app.init_resource::<selection_bar::SelectionBar>();
    let input = (pointer::report_area, pointer::read_pointer);
    let marks = (
        marks::draw_glowing_strips.run_if(not(in_state(Mode::Machine))),
        exercise_marks::mark_lesson.run_if(resource_exists::<ActiveLesson>),
        exercise_marks::mark_puzzle.run_if(resource_exists::<ActivePuzzle>),
        machine_marks::mark_machine.run_if(resource_exists::<ActivePuzzle>),
        exercise_marks::draw_celebration.run_if(resource_exists::<Celebration>),
        joins::mark_joins,
        marks::mark_board,
        held::dim_lifted_part,
        paths::draw_paths,
        held::mark_held,
        selection_frame::draw_handles,
        birth_button::show.run_if(allowed(Permission::EditCells)),
        selection_bar::show,
        labels::label_pointed_object,
        held::label_piece,
        description::describe_board,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            input.chain().in_set(UiStep::BoardInput),
            marks.chain().in_set(UiStep::BoardMarks),
        ),
    );
}
