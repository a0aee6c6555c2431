//! Opens and leaves lessons and puzzles.
//!
//! An exercise is played on the real board, as a game of its own. Meanwhile the player's game is
//! set aside with its undo history, and it comes back when they leave or start another game.

use bevy::prelude::*;

use super::exercise::Exercise;
use crate::app::common::{AddRequest, Mode, Screen};
use crate::app::editing::Tool;
use crate::app::grid::GridWriter;
use crate::app::new_game::{GameCommand, ResumeGame, StartGame};
use crate::app::playback::StopAt;
use crate::app::progress::Progress;
use crate::app::render::PlainCells;
use crate::app::schedule::FrameStep;

/// Adds the systems that open, restart and leave lessons and puzzles.
pub fn plugin(app: &mut App) {
    app.add_request::<LearnCommand>();
    let another_game_is_asked_for = on_message::<StartGame>.or_eager(on_message::<ResumeGame>);
    app.add_systems(
        PreUpdate,
        (
            // A change in the first frame would not be saved.
            note_visit
                .run_if(resource_exists::<LessonOffer>.and_then(not(resource_added::<Progress>))),
            close_lesson_offer,
            start_over_on_clear.run_if(in_state(Mode::Lesson)),
            leave_for_new_game.run_if(another_game_is_asked_for),
            apply_learn_commands,
        )
            .chain()
            .in_set(FrameStep::SwitchMode),
    );
    app.add_systems(OnExit(Screen::Board), close_puzzle_offer);
    app.add_systems(OnExit(Mode::Sandbox), close_puzzle_offer);
    app.add_systems(
        Update,
        draw_exercises_plainly.in_set(FrameStep::PrepareRender),
    );
}

/// A request to open, restart or leave a lesson or a puzzle.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum LearnCommand {
    /// Opens this lesson or puzzle.
    Start(Exercise),
    /// Opens the present lesson or puzzle again, from its start.
    StartOver,
    /// Goes back to the player's own game.
    Leave,
    /// Turns down the [`LessonOffer`].
    DeclineLessonOffer,
    /// Turns down the [`PuzzleOffer`].
    DeclinePuzzleOffer,
}

/// A marker that exists while a card invites a new player to take the first lesson.
#[derive(Resource, Debug)]
pub struct LessonOffer;

/// A marker that exists while a card invites a returning player to today's puzzle, and to go on
/// with the others.
#[derive(Resource, Debug)]
pub struct PuzzleOffer;

/// Notes that the player has been here, so that their next launch gets the [`PuzzleOffer`].
fn note_visit(mut progress: ResMut<Progress>) {
    if !progress.has_visited {
        progress.has_visited = true;
    }
}

/// Removes the [`PuzzleOffer`], once the player has gone to the menu or to a puzzle.
fn close_puzzle_offer(mut commands: Commands) {
    commands.remove_resource::<PuzzleOffer>();
}

/// Stops offering the first lesson, for good, once the player has opened an exercise or declined.
fn close_lesson_offer(
    mut requests: MessageReader<LearnCommand>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    let answers = |request: &&_| {
        matches!(
            request,
            LearnCommand::Start(_) | LearnCommand::DeclineLessonOffer
        )
    };
    let is_answered = requests.read().filter(answers).count() > 0;
    if is_answered && !progress.offer_answered {
        progress.offer_answered = true;
        commands.remove_resource::<LessonOffer>();
    }
}

/// Makes the Clear command restart the open lesson.
fn start_over_on_clear(
    mut requests: MessageReader<GameCommand>,
    mut learn: MessageWriter<LearnCommand>,
) {
    let clears = requests.read().filter(|&&r| r == GameCommand::Clear);
    learn.write_batch(clears.map(|_| LearnCommand::StartOver));
}

/// Leaves any open lesson or puzzle before another game starts, so that undoing the new game
/// returns to the player's own game and not to the exercise.
fn leave_for_new_game(mut learn: MessageWriter<LearnCommand>) {
    learn.write(LearnCommand::Leave);
}

/// Puts a lesson or a puzzle in play and sets the player's game aside, or brings that game back.
fn apply_learn_commands(
    mut requests: MessageReader<LearnCommand>,
    (open, progress): (Option<Res<Exercise>>, Res<Progress>),
    mut grid: GridWriter,
    mut mode: ResMut<NextState<Mode>>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let exercise = match (request, &open) {
            (LearnCommand::Start(exercise), _) => exercise.clone(),
            (LearnCommand::StartOver, Some(open)) => Exercise::clone(open),
            (LearnCommand::Leave, _) => {
                if grid.restore_set_aside() {
                    mode.set(Mode::Sandbox);
                    commands.remove_resource::<Exercise>();
                    commands.remove_resource::<StopAt>();
                }
                continue;
            }
            (LearnCommand::DeclinePuzzleOffer, _) => {
                commands.remove_resource::<PuzzleOffer>();
                continue;
            }
            (LearnCommand::StartOver | LearnCommand::DeclineLessonOffer, _) => continue,
        };
        grid.set_aside_for(exercise.new_game(&progress));
        mode.set(match &exercise {
            Exercise::Lesson(_) => Mode::Lesson,
            Exercise::Puzzle(puzzle) if puzzle.machine.is_some() => Mode::Machine,
            Exercise::Puzzle(_) => Mode::Puzzle,
        });
        commands.insert_resource(exercise);
        commands.insert_resource(StopAt(None));
        // Every exercise begins with a click on a cell, which the other tools would swallow.
        commands.write_message(Tool::Draw);
    }
}

/// Turns off ages and trails while an exercise is open, because a newcomer would mistake any
/// coloured cell for a live one.
fn draw_exercises_plainly(exercise: Option<Res<Exercise>>, mut plain: ResMut<PlainCells>) {
    plain.set_if_neq(PlainCells(exercise.is_some()));
}
