//! Changes the marks of the open logic puzzle, and stores them.

use bevy::prelude::*;

use super::active::ActiveLogic;
use crate::app::common::{AddRequest, Screen};
use crate::app::new_game::GameCommand;
use crate::app::progress::{ExerciseSolved, Progress};
use crate::app::schedule::FrameStep;
use crate::life::logic::Cell;

/// Adds the system that answers [`LogicCommand`]s, and undo, while a logic puzzle is on screen.
pub fn plugin(app: &mut App) {
    app.add_request::<LogicCommand>();
    let play = apply_commands.run_if(in_state(Screen::Logic));
    app.add_systems(Update, play.in_set(FrameStep::PlayLogic));
}

/// A request to change the marks of the open logic puzzle, or for help with it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LogicCommand {
    /// Marks a cell as alive or as empty, or makes it undecided. A given cell stays as it is.
    Mark(Cell, Option<bool>),
    /// Shows a hint.
    Hint,
    /// Makes the change that the hint on show explains.
    FollowHint,
    /// Takes back all the player's marks.
    Clear,
}

/// Applies each request to the open logic puzzle, stores the result, and announces a solution.
pub(super) fn apply_commands(
    mut requests: MessageReader<LogicCommand>,
    mut undo_requests: MessageReader<GameCommand>,
    mut active: ResMut<ActiveLogic>,
    mut progress: ResMut<Progress>,
    mut solved: MessageWriter<ExerciseSolved>,
) {
    let (before, was_solved) = ((active.marks, active.hints_taken), active.is_solved());
    for &request in requests.read() {
        let (marks, given) = (active.marks, active.puzzle.given);
        match request {
            LogicCommand::Mark(cell, _) if given.get(cell).is_some() => {}
            LogicCommand::Mark(cell, state) => active.change_to(marks.with(cell, state)),
            LogicCommand::Hint => active.take_hint(),
            LogicCommand::FollowHint => {
                let result = active.hint.as_ref().map_or(marks, |hint| hint.result);
                active.change_to(result);
            }
            LogicCommand::Clear => active.change_to(given),
        }
    }
    for request in undo_requests.read() {
        match request {
            GameCommand::Undo => active.undo(),
            GameCommand::Redo => active.redo(),
            GameCommand::Clear | GameCommand::Renumber => {}
        }
    }
    if (active.marks, active.hints_taken) != before {
        active.store_in(&mut progress);
    }
    if active.is_solved() && !was_solved {
        solved.write(ExerciseSolved::Logic);
    }
}
