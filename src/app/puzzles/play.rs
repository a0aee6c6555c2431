//! Places the player's pieces in the open puzzle, and judges them.
//!
//! An attempt is judged in the background as soon as it changes. The verdict says where play should
//! stop, and is shown to the player only when play has got there.

use std::sync::Arc;

use bevy::prelude::*;

use super::active::{ActivePuzzle, Judging};
use super::machine;
use crate::app::camera::BoardPointer;
use crate::app::common::{AddRequest, Mode, ModeUndo, Notice, RedrawRequest, Screen};
use crate::app::editing::{Hand, HandCommand, HandLock, Stroke, TakeInHand, TextPasted};
use crate::app::explore::WhyCommand;
use crate::app::files::AnswerAnimation;
use crate::app::grid::{Grid, GridWriter};
use crate::app::jobs::Jobs;
use crate::app::learn::{Achievement, Exercise};
use crate::app::new_game::{GameCommand, IsUndoAnswered};
use crate::app::playback::{PlayState, PlaybackCommand, SpeedCommand, StopAt};
use crate::app::progress::{Answer, ExerciseSolved, Progress};
use crate::app::schedule::FrameStep;
use crate::life::puzzle::{Attempt, Ring};

/// The time that all the generations of a puzzle take to play. The speed does not depend on the
/// attempt, or it would give the verdict away.
const PLAYBACK_SECONDS: f64 = 8.0;
/// The range of speeds at which an attempt at a puzzle plays, in generations a second.
const SPEEDS: std::ops::RangeInclusive<f64> = 3.0..=150.0;

/// The generations for which the animation of a solved puzzle goes on after its verdict.
const FRAMES_AFTER_WIN: u64 = 30;

/// Adds the systems that place and judge a puzzle's pieces, while one is open.
pub fn plugin(app: &mut App) {
    app.add_request::<RestoreBestAnswer>();
    app.add_request::<ToggleHint>();
    for mode in [Mode::Puzzle, Mode::Machine] {
        app.add_systems(OnEnter(mode), begin_puzzle);
        app.add_systems(OnExit(mode), end_puzzle);
    }
    app.add_systems(
        PreUpdate,
        (
            place_pieces.run_if(in_state(Mode::Puzzle)),
            refuse_paste.run_if(on_message::<TextPasted>),
            apply_undo_and_clear.run_if(in_state(Screen::Board)),
            restore_best_answer.run_if(on_message::<RestoreBestAnswer>),
            toggle_hint.run_if(on_message::<ToggleHint>),
            machine::apply_commands.run_if(in_state(Mode::Machine)),
            machine::place_parts.run_if(in_state(Mode::Machine)),
            update_board,
        )
            .chain()
            .run_if(resource_exists::<ActivePuzzle>)
            .in_set(FrameStep::EditByMode),
    );
    app.add_systems(
        Update,
        (
            poll_verdict,
            reveal_verdict,
            keep_stamp_in_hand.run_if(in_state(Mode::Puzzle)),
            publish_undo,
            store_attempt,
            machine::publish_site.run_if(resource_exists_and_changed::<ActivePuzzle>),
            machine::keep_hand_legal,
            machine::show_each_case,
        )
            .chain()
            .run_if(resource_exists::<ActivePuzzle>)
            .in_set(FrameStep::CheckGoals),
    );
}

/// Tells the toolbar whether there is a change of the player's pieces to undo or to redo.
fn publish_undo(active: Res<ActivePuzzle>, mut undo: ResMut<ModeUndo>) {
    undo.can_undo = active.history.can_undo();
    undo.can_redo = active.history.can_redo();
}

/// A request to show the open puzzle's hint, or to hide it if it is shown.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct ToggleHint;

/// Shows the open puzzle's hint if it is hidden, and hides it otherwise.
fn toggle_hint(mut active: ResMut<ActivePuzzle>) {
    active.is_hint_shown = !active.is_hint_shown;
}

/// A request to put down the player's answer to the open puzzle that has the fewest pieces, or
/// their fastest if that one is there already.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct RestoreBestAnswer;

/// Replaces the player's pieces with those of a best answer, and rewinds to the start.
fn restore_best_answer(
    progress: Res<Progress>,
    mut active: ResMut<ActivePuzzle>,
    mut commands: Commands,
) {
    if let Some(best) = progress.answers.get(&active.puzzle.id) {
        let [smallest, fastest] =
            [&best.smallest, &best.fastest].map(|answer| active.puzzle.restore(&answer.pieces));
        let wanted = if active.attempt == smallest {
            fastest
        } else {
            smallest
        };
        active.change_to(wanted);
        commands.write_message(PlaybackCommand::Restart);
    }
}

/// Copies the player's pieces into their stored progress, whenever they have changed.
fn store_attempt(active: Res<ActivePuzzle>, mut progress: ResMut<Progress>) {
    let (id, lines) = (&active.puzzle.id, active.attempt.to_lines());
    if progress.attempts.get(id).map_or(&[][..], Vec::as_slice) != lines {
        progress.attempts.insert(id.clone(), lines);
    }
}

/// Sets up the puzzle that was just opened, with any pieces that the player left in it earlier.
fn begin_puzzle(
    exercise: Res<Exercise>,
    progress: Res<Progress>,
    redraw: Res<RedrawRequest>,
    mut commands: Commands,
) {
    let Exercise::Puzzle(puzzle) = &*exercise else {
        return;
    };
    let speed = (puzzle.generations as f64 / PLAYBACK_SECONDS).round();
    commands.write_message(SpeedCommand::Suggest(
        speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
    ));
    commands.insert_resource(ActivePuzzle::new(
        puzzle.clone(),
        progress.attempt_at(puzzle),
    ));
    if puzzle.machine.is_none() {
        commands.insert_resource(HandLock);
    }
    commands.write_message(WhyCommand::Set(false));
    redraw.request_now();
}

/// Removes the state of the puzzle that was just left.
fn end_puzzle(mut commands: Commands) {
    commands.remove_resource::<ActivePuzzle>();
    commands.remove_resource::<HandLock>();
    commands.remove_resource::<AnswerAnimation>();
}

/// Places or removes a puzzle piece for each press on the board. A piece is the puzzle's stamp if
/// it has one, and otherwise a single cell.
fn place_pieces(
    mut strokes: MessageReader<Stroke>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    mut active: ResMut<ActivePuzzle>,
    mut commands: Commands,
) {
    for &stroke in strokes.read() {
        let Stroke::Press { cell, .. } = stroke else {
            continue;
        };
        // Pieces are placed in the first generation, so a click in a later one rewinds to it.
        if !grid.is_at_start() {
            commands.write_message(PlaybackCommand::Restart);
            continue;
        }
        let piece = match (&active.puzzle.stamp, hand.held_or_hidden()) {
            (None, _) => [cell].into_iter().collect(),
            (Some(stamp), Some(held)) if Arc::ptr_eq(stamp, &held.pattern) => held.cells_at(cell),
            (Some(_), _) => continue,
        };
        active.refusal = active.click(cell, &piece).err();
    }
}

/// Tells the player that they cannot paste into a puzzle.
fn refuse_paste(mut notices: MessageWriter<Notice>) {
    notices.write(Notice::info("A puzzle takes only its own pieces."));
}

/// Applies Undo, Redo and Clear to the pieces of the open puzzle, and rewinds to its start.
fn apply_undo_and_clear(
    mut requests: MessageReader<GameCommand>,
    mut active: ResMut<ActivePuzzle>,
    is_undo_answered: Res<IsUndoAnswered>,
    mut playback: MessageWriter<PlaybackCommand>,
) {
    for request in requests.read() {
        match request {
            GameCommand::Undo if is_undo_answered.0 => continue,
            GameCommand::Clear => active.change_to(Attempt::default()),
            GameCommand::Undo => active.undo(),
            GameCommand::Redo => active.redo(),
            GameCommand::Renumber => continue,
        }
        playback.write(PlaybackCommand::Restart);
    }
}

/// Puts the player's pieces on the puzzle's starting board after they have changed, and starts a
/// background job that works out whether they solve the puzzle.
fn update_board(
    jobs: Jobs,
    mut active: ResMut<ActivePuzzle>,
    mut stop_at: ResMut<StopAt>,
    mut grid: GridWriter,
    (redraw, mut commands): (Res<RedrawRequest>, Commands),
) {
    if !active.is_board_outdated {
        return;
    }
    let board = active.board();
    if grid.board().generation != board.generation {
        // The game is still rewinding to its start, so this is tried again in the next frame.
        redraw.request_now();
        return;
    }
    grid.edit(board);
    active.is_board_outdated = false;
    if std::mem::take(&mut active.plays_after_change) {
        commands.write_message(PlaybackCommand::PlayOrPause);
    }
    if !matches!(active.judging, Judging::Due) {
        return;
    }
    stop_at.0 = None;
    commands.remove_resource::<AnswerAnimation>();
    let (puzzle, attempt) = (active.puzzle.clone(), active.attempt.clone());
    let job = jobs.start_short(move |control| puzzle.judge(&attempt, control));
    active.judging = Judging::Running(job);
}

/// Stores whether the player's pieces solve the puzzle, once the job that judges them has finished,
/// and sets where play will stop. The verdict stays hidden until play gets there.
fn poll_verdict(
    mut active: ResMut<ActivePuzzle>,
    mut stop_at: ResMut<StopAt>,
    mut commands: Commands,
) {
    let Judging::Running(job) = &mut active.judging else {
        return;
    };
    match job.poll() {
        None => {}
        Some(Ok(verdict)) => {
            // Even a verdict that is decided in generation 0 is shown only after the player plays.
            stop_at.0 = Some(verdict.generation.max(1));
            active.judging = Judging::Hidden(verdict);
        }
        Some(Err(error)) => {
            commands.write_message(Notice::error(&error));
            active.judging = Judging::Failed;
        }
    }
}

/// Shows the verdict on an attempt once play has reached the deciding generation, and announces a
/// solved puzzle. A win plays on, unless the puzzle is about a single step.
fn reveal_verdict(
    (grid, progress, exercise): (Res<Grid>, Res<Progress>, Res<Exercise>),
    (state, mut stop_at): (Res<State<PlayState>>, ResMut<StopAt>),
    mut active: ResMut<ActivePuzzle>,
    mut commands: Commands,
) {
    let now = grid.board().generation;
    let has_played_out = stop_at.0.is_some_and(|last| now >= last);
    if has_played_out && let Judging::Hidden(verdict) = &active.judging {
        let verdict = verdict.clone();
        if verdict.is_won {
            let rings = active
                .puzzle
                .machine
                .iter()
                .flat_map(|machine| &machine.rings);
            commands.insert_resource(AnswerAnimation {
                generations: verdict.generation + FRAMES_AFTER_WIN,
                site: active.puzzle.machine.as_ref().map(|_| active.puzzle.area),
                rings: rings.flat_map(Ring::outline).collect(),
            });
            let is_unsolved =
                |other: &Exercise| other.achievement(&progress) == Achievement::NotDone;
            let unsolved = exercise.chapter().into_iter().filter(is_unsolved);
            active.finishes_chapter |= unsolved.eq([exercise.clone()]);
            if active.puzzle.generations > 1 && !grid.board().cells.is_empty() {
                stop_at.0 = None;
                if *state != PlayState::Playing {
                    commands.write_message(PlaybackCommand::PlayOrPause);
                }
            }
            commands.write_message(ExerciseSolved::Puzzle {
                id: active.puzzle.id.clone(),
                answer: Answer {
                    pieces: active.attempt.to_lines(),
                    time: verdict.time,
                },
            });
        }
        machine::show_failing_case(&mut active, &mut commands);
        (active.judging, active.refusal) = (Judging::Revealed(verdict), None);
    }
}

/// Keeps the pattern that the puzzle gives the player to place in their hand. It is hidden unless
/// they are aiming at the board, the game is at its start and they may place another piece.
fn keep_stamp_in_hand(
    active: Res<ActivePuzzle>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    pointer: Res<BoardPointer>,
    mut commands: Commands,
) {
    let is_aiming = pointer.position.is_some() || pointer.shows_cursor;
    let is_usable = is_aiming && grid.is_at_start() && active.takes_another_piece();
    match (&active.puzzle.stamp, hand.held_or_hidden()) {
        (None, None) => return,
        (None, Some(_)) => commands.write_message(HandCommand::Drop),
        (Some(stamp), Some(held)) if Arc::ptr_eq(stamp, &held.pattern) => {
            if is_usable == hand.held().is_some() {
                return;
            }
            commands.write_message(HandCommand::SetHidden(!is_usable))
        }
        (Some(stamp), _) => commands.write_message(TakeInHand(stamp.clone())),
    };
}
