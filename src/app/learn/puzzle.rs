//! Takes the player's pieces in a puzzle, and says what came of them.
//!
//! An attempt is judged in the background as soon as it changes. The verdict says where play
//! should stop, and is told to the player only when play has got there.

use std::sync::Arc;

use bevy::prelude::*;

use super::exercise::Exercise;
use crate::app::background::{Alarm, Job, Waker};
use crate::app::camera::Pointer;
use crate::app::editing::{Hand, HandCommand, PointerSystems, Stroke, TakeInHand, TextPasted};
use crate::app::games::GameCommand;
use crate::app::grid::{Grid, GridWriter};
use crate::app::mode::Mode;
use crate::app::notices::Notice;
use crate::app::playback::{FinishLine, PlaybackCommand, SpeedCommand};
use crate::app::progress::Progress;
use crate::app::stage::Stage;
use crate::app::why::WhyCommand;
use crate::life::cells::Cells;
use crate::life::geometry::Point;
use crate::life::puzzle::{Attempt, Puzzle, Refusal, Verdict};

/// An attempt plays at the speed that shows all of it in about this many seconds...
const SHOWING_TIME: f64 = 4.0;
/// ...but no slower than this many generations a second.
const SLOWEST: f64 = 3.0;

/// Keeps the [`PuzzleRun`] while the mode is [`Mode::Puzzle`].
pub fn plugin(app: &mut App) {
    app.init_resource::<LeftAttempts>();
    app.add_message::<PuzzleSolved>();
    app.add_systems(OnEnter(Mode::Puzzle), begin);
    app.add_systems(OnExit(Mode::Puzzle), end);
    app.add_systems(
        PreUpdate,
        (take_clicks, apply_commands, lay_out_attempt)
            .chain()
            .run_if(in_state(Mode::Puzzle))
            .after(PointerSystems)
            .in_set(Stage::Edit),
    );
    app.add_systems(
        PreUpdate,
        refuse_paste
            .run_if(on_message::<TextPasted>.and_then(in_state(Mode::Puzzle)))
            .in_set(Stage::Edit),
    );
    app.add_systems(
        Update,
        (hear_verdict, tell_verdict, offer_stamp)
            .chain()
            .run_if(in_state(Mode::Puzzle))
            .after(Stage::Seek),
    );
}

/// The puzzle that is open.
#[derive(Resource)]
pub struct PuzzleRun {
    /// Which it is.
    pub puzzle: Arc<Puzzle>,
    /// The pieces that the player has placed.
    pub attempt: Attempt,
    /// What undo goes back to, latest last.
    earlier: Vec<Attempt>,
    /// What redo goes on to, next last.
    later: Vec<Attempt>,
    judging: Judging,
}

/// The attempt at each puzzle that the player has left, which is there again when they return.
#[derive(Resource, Default)]
struct LeftAttempts(Vec<(Arc<Puzzle>, Attempt)>);

impl LeftAttempts {
    fn take(&mut self, puzzle: &Arc<Puzzle>) -> Option<Attempt> {
        let mut puzzles = self.0.iter();
        let index = puzzles.position(|(left, _)| Arc::ptr_eq(left, puzzle))?;
        let (_, attempt) = self.0.swap_remove(index);
        Some(attempt)
    }
}

/// How far the present attempt has been judged.
enum Judging {
    /// It has just changed, and is not yet on the board.
    Due,
    UnderWay(Job<Verdict>),
    /// The player has not yet seen it play out.
    Secret(Verdict),
    Told(Verdict),
    /// It ran into a limit, and the player has been told that.
    Failed,
}

/// The player has just solved a puzzle.
#[derive(Message)]
pub struct PuzzleSolved;

impl PuzzleRun {
    /// What came of the attempt, once the player has seen it.
    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.judging {
            Judging::Told(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Whether another piece can be placed. A puzzle's only piece can always be moved.
    fn takes_another_piece(&self) -> bool {
        self.attempt.pieces() < self.puzzle.budget || self.puzzle.budget == 1
    }

    /// Takes back the piece at `cell` if there is one, and otherwise places `piece`.
    fn click(&mut self, cell: Point, piece: &Cells) -> Result<(), Refusal> {
        let mut changed = self.attempt.clone();
        if !changed.take_back_at(cell) {
            if self.puzzle.budget == 1 {
                changed = Attempt::default();
            }
            self.puzzle.place(&mut changed, piece)?;
        }
        self.change_to(changed);
        Ok(())
    }

    /// Whether there is a change to take back.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether there is an undo to take back.
    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    fn change_to(&mut self, attempt: Attempt) {
        let replaced = self.swap_in(attempt);
        self.earlier.push(replaced);
        self.later.clear();
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            let undone = self.swap_in(earlier);
            self.later.push(undone);
        }
    }

    fn redo(&mut self) {
        if let Some(later) = self.later.pop() {
            let replaced = self.swap_in(later);
            self.earlier.push(replaced);
        }
    }

    fn swap_in(&mut self, attempt: Attempt) -> Attempt {
        self.judging = Judging::Due;
        std::mem::replace(&mut self.attempt, attempt)
    }
}

fn begin(
    exercise: Res<Exercise>,
    mut left: ResMut<LeftAttempts>,
    mut alarm: ResMut<Alarm>,
    mut commands: Commands,
) {
    let Exercise::Puzzle(puzzle) = &*exercise else {
        return;
    };
    commands.insert_resource(PuzzleRun {
        puzzle: puzzle.clone(),
        attempt: left.take(puzzle).unwrap_or_default(),
        earlier: Vec::new(),
        later: Vec::new(),
        judging: Judging::Due,
    });
    commands.write_message(WhyCommand::Set(false));
    alarm.wake_now();
}

fn end(run: Res<PuzzleRun>, mut left: ResMut<LeftAttempts>, mut commands: Commands) {
    left.0.push((run.puzzle.clone(), run.attempt.clone()));
    commands.remove_resource::<PuzzleRun>();
}

fn is_at_start(grid: &Grid) -> bool {
    grid.board().generation == grid.game.origin().generation
}

fn take_clicks(
    mut strokes: MessageReader<Stroke>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    mut run: ResMut<PuzzleRun>,
    mut commands: Commands,
) {
    for &stroke in strokes.read() {
        let Stroke::Press { cell, .. } = stroke else {
            continue;
        };
        // Pieces go on the first generation, so a click on a later one goes back there.
        if !is_at_start(&grid) {
            commands.write_message(PlaybackCommand::Restart);
            continue;
        }
        let piece = match (&run.puzzle.stamp, hand.held_or_stowed()) {
            (None, _) => [cell].into_iter().collect(),
            (Some(stamp), Some(held)) if Arc::ptr_eq(stamp, &held.pattern) => held.cells_at(cell),
            (Some(_), _) => continue,
        };
        if let Err(refusal) = run.click(cell, &piece) {
            commands.write_message(Notice::news(refusal.to_string()));
        }
    }
}

fn refuse_paste(mut notices: MessageWriter<Notice>) {
    notices.write(Notice::news("A puzzle takes only its own pieces."));
}

fn apply_commands(
    mut requests: MessageReader<GameCommand>,
    mut run: ResMut<PuzzleRun>,
    mut playback: MessageWriter<PlaybackCommand>,
) {
    for request in requests.read() {
        match request {
            GameCommand::Clear => run.change_to(Attempt::default()),
            GameCommand::Undo => run.undo(),
            GameCommand::Redo => run.redo(),
            GameCommand::Renumber => continue,
        }
        playback.write(PlaybackCommand::Restart);
    }
}

/// Puts a changed attempt on the first generation, and has it judged.
fn lay_out_attempt(
    waker: Res<Waker>,
    mut run: ResMut<PuzzleRun>,
    mut finish: ResMut<FinishLine>,
    mut grid: GridWriter,
    mut alarm: ResMut<Alarm>,
) {
    if !matches!(run.judging, Judging::Due) {
        return;
    }
    let board = run.puzzle.board_with(&run.attempt);
    if grid.board().generation != board.generation {
        // The game is on its way back to the start.
        alarm.wake_now();
        return;
    }
    grid.edit(board);
    finish.0 = None;
    let puzzle = run.puzzle.clone();
    let attempt = run.attempt.clone();
    run.judging = Judging::UnderWay(Job::start(&waker, move |control| {
        puzzle.judge(&attempt, control)
    }));
}

fn hear_verdict(
    mut run: ResMut<PuzzleRun>,
    mut finish: ResMut<FinishLine>,
    mut commands: Commands,
) {
    let Judging::UnderWay(job) = &mut run.judging else {
        return;
    };
    match job.poll() {
        None => {}
        Some(Ok(verdict)) => {
            // Even a verdict on the first board is told only after Play.
            let generation = verdict.generation.max(1);
            finish.0 = Some(generation);
            let speed = (generation as f64 / SHOWING_TIME).round().max(SLOWEST);
            commands.write_message(SpeedCommand::Suggest(speed));
            run.judging = Judging::Secret(verdict);
        }
        Some(Err(error)) => {
            commands.write_message(Notice::error(&error));
            run.judging = Judging::Failed;
        }
    }
}

fn tell_verdict(
    grid: Res<Grid>,
    finish: Res<FinishLine>,
    mut run: ResMut<PuzzleRun>,
    mut progress: ResMut<Progress>,
    mut solved: MessageWriter<PuzzleSolved>,
) {
    let has_played_out = finish.0.is_some_and(|last| grid.board().generation >= last);
    let Judging::Secret(verdict) = &run.judging else {
        return;
    };
    if !has_played_out {
        return;
    }
    if verdict.is_won {
        progress.solve(&run.puzzle.id, run.attempt.pieces());
        solved.write(PuzzleSolved);
    }
    run.judging = Judging::Told(verdict.clone());
}

/// Keeps the puzzle's own stamp in hand, and shows it only where and when it could be placed.
fn offer_stamp(
    run: Res<PuzzleRun>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    pointer: Res<Pointer>,
    mut alarm: ResMut<Alarm>,
    mut commands: Commands,
) {
    let is_aiming = pointer.position.is_some() || pointer.shows_cursor;
    let is_usable = is_aiming && is_at_start(&grid) && run.takes_another_piece();
    match (&run.puzzle.stamp, hand.held_or_stowed()) {
        (None, None) => return,
        (None, Some(_)) => commands.write_message(HandCommand::Drop),
        (Some(stamp), Some(held)) if Arc::ptr_eq(stamp, &held.pattern) => {
            if is_usable == hand.held().is_some() {
                return;
            }
            commands.write_message(HandCommand::Stow(!is_usable))
        }
        (Some(stamp), _) => commands.write_message(TakeInHand(stamp.clone())),
    };
    alarm.wake_now();
}
