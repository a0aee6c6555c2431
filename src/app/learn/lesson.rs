//! Sets up the open lesson, and checks whether the player has completed it.

use bevy::prelude::*;

use super::checks::LessonStatus;
use super::exercise::Exercise;
use super::syllabus::{Lesson, Prediction};
use crate::app::common::{AddRequest, Mode};
use crate::app::editing::{Hand, HandCommand, HandLock, TakeInHand};
use crate::app::explore::WhyCommand;
use crate::app::grid::{CellsEdited, Grid};
use crate::app::playback::{PlaybackCommand, SpeedCommand, StopAt};
use crate::app::progress::ExerciseSolved;
use crate::app::schedule::FrameStep;
use crate::life::cells::Cells;

/// Adds the systems that set up a lesson and check it, while the mode is [`Mode::Lesson`].
pub fn plugin(app: &mut App) {
    app.add_request::<Predict>();
    app.add_systems(OnEnter(Mode::Lesson), begin_lesson);
    app.add_systems(OnExit(Mode::Lesson), end_lesson);
    app.add_systems(
        Update,
        (
            drop_stamp.run_if(on_message::<CellsEdited>),
            take_prediction,
            keep_stamp_in_hand,
            check_lesson.run_if(resource_changed::<Grid>),
        )
            .chain()
            .run_if(in_state(Mode::Lesson))
            .in_set(FrameStep::CheckGoals),
    );
}

/// The lesson that is open, and how the player is getting on with it.
#[derive(Resource)]
pub struct ActiveLesson {
    /// The lesson's text and set-up.
    pub lesson: &'static Lesson,
    /// The cells that are outlined for the player.
    pub marked: Cells,
    /// The status of the player's attempt. Once it is `Done` it no longer changes.
    pub status: LessonStatus,
    /// The question that the player is being asked, until they answer it or start without.
    pub question: Option<&'static Prediction>,
    /// The index of the answer that the player chose, if they chose one.
    pub predicted: Option<usize>,
}

/// The player's answer to the open lesson's question, as an index of [`Prediction::answers`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Predict(pub usize);

/// Ends the lesson's question once the player has answered it, or has begun to edit or play. Only
/// then does the "Why?" view come on, since it would give the answer away.
fn take_prediction(
    mut answers: MessageReader<Predict>,
    grid: Res<Grid>,
    mut last_answer: Local<Option<(&'static str, usize)>>,
    mut active: ResMut<ActiveLesson>,
    mut commands: Commands,
) {
    let id = active.lesson.id;
    if let Some(answer) = answers.read().last() {
        *last_answer = Some((id, answer.0));
    }
    // A player who tries again after a failure keeps their answer. Once the lesson is done, the
    // next to open it is asked afresh.
    if active.status == LessonStatus::Done {
        *last_answer = None;
    }
    let answer = last_answer
        .filter(|&(lesson, _)| lesson == id)
        .map(|(_, answer)| answer);
    let has_begun = grid.game.is_edited() || !grid.is_at_start();
    if active.question.is_some() && (answer.is_some() || has_begun) {
        (active.question, active.predicted) = (None, answer);
        commands.write_message(WhyCommand::Set(active.lesson.shows_why));
    }
}

/// Sets up the lesson that was just opened: its outlined cells, its speed, the "Why?" view and any
/// automatic play.
fn begin_lesson(exercise: Res<Exercise>, mut commands: Commands) {
    let Exercise::Lesson(lesson) = *exercise else {
        return;
    };
    commands.insert_resource(ActiveLesson {
        lesson,
        marked: lesson.marked_cells(),
        status: LessonStatus::InProgress,
        question: lesson.prediction.as_ref(),
        predicted: None,
    });
    commands.insert_resource(StopAt(lesson.plays_until));
    commands.write_message(SpeedCommand::Suggest(lesson.speed));
    commands.write_message(WhyCommand::Set(
        lesson.shows_why && lesson.prediction.is_none(),
    ));
    if lesson.plays_until.is_some() {
        commands.write_message(PlaybackCommand::Replay);
    }
}

/// Removes the state of the lesson that was just left, and turns the "Why?" view off.
fn end_lesson(mut commands: Commands) {
    commands.remove_resource::<ActiveLesson>();
    commands.remove_resource::<HandLock>();
    commands.write_message(WhyCommand::Set(false));
}

/// Keeps the lesson's stamp in the player's hand until the board is edited, because the lesson's
/// text says that it follows the pointer.
fn keep_stamp_in_hand(
    active: Res<ActiveLesson>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    mut commands: Commands,
) {
    if !active.lesson.gives_stamp || grid.game.is_edited() {
        commands.remove_resource::<HandLock>();
        return;
    }
    commands.insert_resource(HandLock);
    if hand.held().is_none() {
        commands.write_message(TakeInHand(active.lesson.stamp().into()));
    }
}

/// Drops the pattern in the player's hand once they have edited a lesson's board, since no lesson
/// needs a pattern to be placed twice.
fn drop_stamp(mut hand: MessageWriter<HandCommand>) {
    hand.write(HandCommand::Drop);
}

/// Updates the status of the open lesson from the game, and announces when it is completed.
fn check_lesson(grid: Res<Grid>, mut active: ResMut<ActiveLesson>, mut commands: Commands) {
    if active.status == LessonStatus::Done {
        return;
    }
    active.status = (active.lesson.check)(&grid.game);
    if active.status == LessonStatus::Done {
        let id = active.lesson.id;
        commands.write_message(ExerciseSolved::Lesson { id });
    }
}
