//! Answers [`PlaybackCommand`]s, and moves the game from one [`PlayState`] to another.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::state::{AfterSeek, EndingReached, GameRestarted, PlayState, Seek};
use super::stopping::{PlayStart, StoppingRule};
use crate::app::common::{
    AddRequest, Notice, Permission, Permissions, RedrawRequest, report_error,
};
use crate::app::grid::{CellsEdited, EditUndone, GameStarted, Grid, other_cells_in_play};
use crate::app::schedule::FrameStep;
use crate::life::board::MAX_GENERATION;
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::text::with_commas;

/// The time between frames during a long seek, which is how often its progress bar moves.
const SEEK_FRAME: Duration = Duration::from_millis(100);

/// Adds [`PlayState`] and the systems that move between its values.
pub fn plugin(app: &mut App) {
    app.init_state::<PlayState>().init_resource::<PlayStart>();
    app.insert_resource(StepSize(1));
    app.add_request::<PlaybackCommand>();
    app.add_message::<GameRestarted>();
    app.add_message::<EndingReached>();
    app.add_systems(
        PreUpdate,
        (
            stop_at_ending,
            finish_seek.run_if(resource_exists::<Seek>),
            apply_playback_commands.pipe(report_error),
            restart_game,
        )
            .chain()
            .in_set(FrameStep::ApplyControls),
    );
    app.add_systems(
        PreUpdate,
        (
            play_on_from_edit.run_if(on_message::<CellsEdited>),
            pause_after_undo.run_if(on_message::<EditUndone>),
            reset_step_size.run_if(other_cells_in_play),
            play_or_pause_new_game,
        )
            .chain()
            .in_set(FrameStep::React),
    );
    app.add_systems(PreUpdate, decide_if_over.in_set(FrameStep::Conclude));
    app.add_systems(OnEnter(PlayState::Over), announce_ending);
    app.add_systems(
        Last,
        request_seek_frames
            .run_if(in_state(PlayState::Seeking))
            .in_set(FrameStep::RequestFrames),
    );
}

/// A request to play, pause, step or go to another generation.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    /// Pauses a game that is playing, and otherwise plays it, even past an ending.
    PlayOrPause,
    /// Stops play or a seek where it is.
    Pause,
    /// Goes forward by the [`StepSize`], or pauses a game that is playing.
    Step,
    /// Goes back by the [`StepSize`].
    StepBack,
    /// Sets the [`StepSize`].
    StepBy(u64),
    /// Goes to this generation, and pauses there.
    GoTo(u64),
    /// Goes back to the first generation, and pauses there.
    Restart,
    /// Goes back to the first generation and plays.
    Replay,
}

/// The number of generations that one step forward or back covers. Each new game starts with 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct StepSize(u64);

/// A system parameter that changes the [`PlayState`], and keeps the [`Seek`] and [`PlayStart`]
/// resources in step with it.
#[derive(SystemParam)]
struct PlayControl<'w, 's> {
    state: Res<'w, State<PlayState>>,
    next: ResMut<'w, NextState<PlayState>>,
    seek: Option<ResMut<'w, Seek>>,
    time: Res<'w, Time<Real>>,
    commands: Commands<'w, 's>,
}

impl PlayControl<'_, '_> {
    /// Returns the state of play, counting a change that was asked for earlier in this frame.
    fn state(&self) -> PlayState {
        match *self.next {
            NextState::Pending(state) | NextState::PendingIfNeq(state) => state,
            NextState::Unchanged => **self.state,
        }
    }

    /// Returns the generation that the game is on its way to during a step or a jump, or else its
    /// present generation.
    fn destination(&self, game: &Game) -> u64 {
        self.seek
            .as_ref()
            .map_or(game.board().generation, |seek| seek.target)
    }

    /// Switches the state of play to `state`, and abandons any step, rewind or jump that is under
    /// way.
    fn enter(&mut self, state: PlayState) {
        self.commands.remove_resource::<Seek>();
        self.next.set(state);
    }

    /// Starts play, and records in [`PlayStart`] that it began at `generation`, so that the player
    /// can play on past an earlier ending.
    fn play_from(&mut self, generation: u64) {
        self.commands.insert_resource(PlayStart(generation));
        self.enter(PlayState::Playing);
    }

    /// Starts a seek to `target`, or to the generation nearest to it that can be reached. `after`
    /// says what happens on arrival.
    fn go_to(&mut self, target: u64, after: AfterSeek, game: &Game) {
        let target = game.reachable_generation(target);
        let from = game.replay_start(target).generation;
        self.commands.insert_resource(Seek {
            target,
            reached: from,
            started_at: self.time.elapsed(),
            from,
            after,
        });
        self.next.set(PlayState::Seeking);
    }

    /// Starts moving the game to the generation `target`, to pause there. Fails if `target` is
    /// beyond [`MAX_GENERATION`].
    fn pause_at(&mut self, target: u64, game: &Game) -> Result<()> {
        if target > MAX_GENERATION {
            return Err(Error::BeyondGenerations);
        }
        self.go_to(target, AfterSeek::Pause, game);
        Ok(())
    }
}

/// Plays, pauses, steps or seeks as each [`PlaybackCommand`] asks. Going back to the start is left
/// to [`restart_game`].
fn apply_playback_commands(
    mut requests: MessageReader<PlaybackCommand>,
    grid: Res<Grid>,
    permissions: Permissions,
    mut step_size: ResMut<StepSize>,
    mut control: PlayControl,
    mut notices: MessageWriter<Notice>,
) -> Result<()> {
    use PlayState::{Paused, Playing, Seeking};
    use PlaybackCommand::*;
    let game = &grid.game;
    for &command in requests.read() {
        let destination = control.destination(game);
        match (command, control.state()) {
            (Pause, Playing | Seeking) | (PlayOrPause | Step, Playing) => control.enter(Paused),
            (PlayOrPause | Step, _) if has_nothing_to_play(game) => {
                notices.write(Notice::info(if permissions.allow(Permission::ResetGame) {
                    "Draw some cells first, or start a random board."
                } else {
                    "The board is empty. Click to add a cell."
                }));
            }
            (PlayOrPause, Seeking) => control.go_to(destination, AfterSeek::Play, game),
            (PlayOrPause, _) => control.play_from(destination),
            (Step, _) => control.pause_at(destination.saturating_add(step_size.0), game)?,
            (StepBack, _) => control.pause_at(destination.saturating_sub(step_size.0), game)?,
            (GoTo(generation), _) => {
                let first = game.first_board().generation;
                if generation < first {
                    let text = format!("This game begins at generation {}.", with_commas(first));
                    notices.write(Notice::info(text));
                }
                control.pause_at(generation, game)?;
            }
            (StepBy(generations), _) => *step_size = StepSize(generations.max(1)),
            (Pause | Restart | Replay, _) => {}
        }
    }
    Ok(())
}

/// True if the board is empty, and neither a later edit on the timeline nor the rule will bring any
/// cell to life.
fn has_nothing_to_play(game: &Game) -> bool {
    let board = game.board();
    let is_at_end = board.generation == *game.played_generations().end();
    board.cells.is_empty() && is_at_end && !board.rule.is_inverted(1)
}

/// Takes the game back to its first generation for [`PlaybackCommand::Restart`] and
/// [`PlaybackCommand::Replay`], and announces that.
fn restart_game(
    mut requests: MessageReader<PlaybackCommand>,
    mut grid: ResMut<Grid>,
    mut control: PlayControl,
    mut restarted: MessageWriter<GameRestarted>,
) {
    for &command in requests.read() {
        let first = grid.game.first_board();
        match command {
            PlaybackCommand::Restart => control.enter(PlayState::Paused),
            PlaybackCommand::Replay => control.play_from(first.generation),
            _ => continue,
        }
        let first = first.clone();
        grid.game.set_present(first);
        restarted.write(GameRestarted);
    }
}

/// Stops play once it has reached the generation that the [`StoppingRule`] names. At high speed an
/// ending is noticed late, so this seeks back to that generation.
fn stop_at_ending(grid: Res<Grid>, stopping: StoppingRule, mut control: PlayControl) {
    if control.state() == PlayState::Playing
        && let Some(last) = stopping.last_generation(&grid.game)
        && grid.board().generation >= last
    {
        control.go_to(last, AfterSeek::EndGame, &grid.game);
    }
}

/// Ends a seek that has reached its target, and then pauses or plays as the seek asked.
fn finish_seek(mut grid: ResMut<Grid>, mut control: PlayControl) {
    let now = grid.board().generation;
    let arrived = control.seek.as_ref().filter(|seek| seek.target == now);
    match arrived.map(|seek| seek.after) {
        None => {}
        Some(AfterSeek::Pause) => control.enter(PlayState::Paused),
        Some(AfterSeek::Play) => control.play_from(now),
        Some(AfterSeek::EndGame) => {
            grid.game.discard_future();
            control.enter(PlayState::Paused);
        }
    }
}

/// Moves the [`PlayStart`] to the generation that was just edited, so that play stops at the edited
/// game's own ending. A step or jump that is under way is cancelled, since it was meant for the
/// game before the edit.
fn play_on_from_edit(grid: Res<Grid>, mut start: ResMut<PlayStart>, mut control: PlayControl) {
    *start = PlayStart(grid.board().generation);
    if control.state() == PlayState::Seeking {
        control.enter(PlayState::Paused);
    }
}

/// Pauses the game after undo or redo, and forgets where play last began.
fn pause_after_undo(mut start: ResMut<PlayStart>, mut control: PlayControl) {
    *start = PlayStart::default();
    control.enter(PlayState::Paused);
}

/// Sets the [`StepSize`] back to one generation, for a new game.
fn reset_step_size(mut step_size: ResMut<StepSize>) {
    *step_size = StepSize(1);
}

/// Plays or pauses a game that has just started, as its [`GameStarted`] message asks.
fn play_or_pause_new_game(
    mut started: MessageReader<GameStarted>,
    grid: Res<Grid>,
    mut control: PlayControl,
) {
    for game in started.read() {
        control.play_from(grid.board().generation);
        if !game.play {
            control.enter(PlayState::Paused);
        }
    }
}

/// Switches between [`PlayState::Paused`] and [`PlayState::Over`]. A game that stands still is over
/// if it stands at its ending, however it got there.
fn decide_if_over(grid: Res<Grid>, stopping: StoppingRule, mut control: PlayControl) {
    match (control.state(), stopping.is_over(&grid.game)) {
        (PlayState::Paused, true) => control.enter(PlayState::Over),
        (PlayState::Over, false) => control.enter(PlayState::Paused),
        _ => {}
    }
}

/// Writes [`EndingReached`] when the game becomes over.
fn announce_ending(mut reached: MessageWriter<EndingReached>) {
    reached.write(EndingReached);
}

/// Asks for the frames that a seek needs: a few each second for its progress bar, and one at once
/// when it has arrived.
fn request_seek_frames(seek: Res<Seek>, grid: Res<Grid>, redraw: Res<RedrawRequest>) {
    redraw.request_within(SEEK_FRAME);
    if seek.target == grid.board().generation {
        redraw.request_now();
    }
}
