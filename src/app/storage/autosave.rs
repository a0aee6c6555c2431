//! Decides when the game in play, the settings and the progress are saved: soon after a change, at
//! intervals during play, when another game begins, and when the program ends.

use std::time::Duration;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::connection::Storage;
use super::folders::Folders;
use super::stored_games::ResumeOffer;
use super::thread::{StorageReply, StorageRequest};
use crate::app::common::{DismissNotice, Notice, RedrawRequest, Settings};
use crate::app::grid::{CellsEdited, GameLeft, GameStarted, Grid, NotesEdited, StartKind};
use crate::app::playback::PlayState;
use crate::app::progress::Progress;
use crate::app::schedule::FrameStep;
use crate::life::game::{GameId, GameSource, SavedGame};

/// How long after a change by the player the autosave happens.
const DELAY_AFTER_CHANGE: Duration = Duration::from_secs(2);
/// The shortest wait for an autosave during play, whose generations can be computed again. A failed
/// save is retried after the same wait.
const DELAY_IN_PLAY: Duration = Duration::from_secs(15);
/// The wait for an autosave of a large game during play, as a multiple of the time that the last
/// save took.
const REST_PER_SAVE: u32 = 30;

/// Adds the systems that queue changes in [`Storage`] and save them when they are due.
pub fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>().clone();
    app.insert_resource(Autosave::new(storage));
    app.add_systems(
        PreUpdate,
        (
            schedule_save_after_edit
                .run_if(on_message::<CellsEdited>.or_eager(on_message::<NotesEdited>)),
            save_left_games,
            track_resumed_game,
            handle_save_replies,
        )
            .chain()
            .in_set(FrameStep::SaveLeftGame),
    );
    // While the last game is on offer, the random board shown at launch is not saved. Otherwise the
    // next launch would offer that board instead.
    let game_changed = resource_changed::<Grid>.or_eager(resource_removed::<ResumeOffer>);
    app.add_systems(
        Last,
        (
            queue_game.run_if(game_changed.and_then(not(resource_exists::<ResumeOffer>))),
            queue_settings
                .run_if(resource_changed::<Settings>.and_then(not(resource_added::<Settings>))),
            queue_progress
                .run_if(resource_changed::<Progress>.and_then(not(resource_added::<Progress>))),
            save_when_due,
        )
            .chain()
            .in_set(FrameStep::Autosave),
    );
}

/// Which games are to be stored, and when the changes that are queued in [`Storage`] will be saved.
#[derive(Resource)]
struct Autosave {
    storage: Storage,
    /// The last state of a game that was queued or resumed. The same state is not queued again.
    last_queued: Option<(GameId, SavedGame)>,
    /// The games that were opened from files outside the games folder. They are not stored until
    /// they are edited.
    external: HashSet<GameId>,
    /// The games that have been sent to the storage thread, or were resumed from the games folder.
    stored: HashSet<GameId>,
    /// The time at which the next save is due, by `Time<Real>`.
    due: Option<Duration>,
    /// The number of saves that the storage thread has been sent and has not finished.
    saves_under_way: usize,
    /// The wait for a save during play, which is longer when saves are slow.
    wait_in_play: Duration,
    /// The notice that tells the player that saving fails, for as long as it does.
    failure_notice: Option<Notice>,
}

impl Autosave {
    /// Makes an autosave with nothing queued, which will send its saves to `storage`.
    fn new(storage: Storage) -> Self {
        Self {
            storage,
            last_queued: None,
            external: HashSet::new(),
            stored: HashSet::new(),
            due: None,
            saves_under_way: 0,
            wait_in_play: DELAY_IN_PLAY,
            failure_notice: None,
        }
    }

    /// Queues this state of a game for the next save. Returns false, and queues nothing, if the
    /// state is unchanged or the game is not one to store.
    fn queue_game(&mut self, id: GameId, game: SavedGame) -> bool {
        let last = self.last_queued.as_ref();
        let is_known = last.is_some_and(|last| last.0 == id && last.1.is_same_state_as(&game));
        if is_known || self.external.contains(&id) || *game.source() == GameSource::Exercise {
            return false;
        }
        self.last_queued = Some((id, game.clone()));
        self.storage.unsaved().game = Some((id, game));
        true
    }

    /// Makes sure that the next autosave is due at most `wait` from now.
    fn save_within(&mut self, wait: Duration, time: &Time<Real>) {
        let deadline = time.elapsed() + wait;
        self.due = Some(self.due.map_or(deadline, |due| due.min(deadline)));
    }

    /// Sends every queued change to the storage thread to be written.
    fn save_now(&mut self) {
        self.due = None;
        self.saves_under_way += 1;
        if let Some((id, _)) = self.storage.unsaved().game {
            self.stored.insert(id);
        }
        self.storage.save();
    }
}

/// Schedules an autosave soon after the player edits cells or notes. A game that was opened from a
/// file outside the games folder is autosaved only from its first edit on.
fn schedule_save_after_edit(
    time: Res<Time<Real>>,
    grid: Res<Grid>,
    mut autosave: ResMut<Autosave>,
) {
    autosave.external.remove(&grid.game.id());
    autosave.save_within(DELAY_AFTER_CHANGE, &time);
}

/// Queues the game in play to be saved, if its state has changed.
fn queue_game(
    time: Res<Time<Real>>,
    grid: Res<Grid>,
    state: Res<State<PlayState>>,
    mut autosave: ResMut<Autosave>,
) {
    if autosave.queue_game(grid.game.id(), grid.game.to_saved()) {
        let wait = match state.get() {
            PlayState::Playing => autosave.wait_in_play,
            _ => DELAY_AFTER_CHANGE,
        };
        autosave.save_within(wait, &time);
    }
}

/// Queues the changed settings to be saved soon.
fn queue_settings(time: Res<Time<Real>>, settings: Res<Settings>, mut autosave: ResMut<Autosave>) {
    autosave.storage.unsaved().settings = Some(settings.clone());
    autosave.save_within(DELAY_AFTER_CHANGE, &time);
}

/// Queues the player's changed progress to be saved soon.
fn queue_progress(time: Res<Time<Real>>, progress: Res<Progress>, mut autosave: ResMut<Autosave>) {
    autosave.storage.unsaved().progress = Some(progress.clone());
    autosave.save_within(DELAY_AFTER_CHANGE, &time);
}

/// Saves the game that the player has just left for another, without waiting for the next autosave.
/// A game that was never edited and has no stored file is not kept, unless it is only set aside for
/// a lesson or a puzzle.
fn save_left_games(
    mut left: MessageReader<GameLeft>,
    grid: Res<Grid>,
    mut autosave: ResMut<Autosave>,
) {
    for GameLeft { id, game } in left.read() {
        // Leaving a game clears the notices, so a save that still fails must be reported again.
        autosave.failure_notice = None;
        // A game that already has a stored file is updated, even if it was never edited.
        if game.is_edited() || autosave.stored.contains(id) {
            autosave.queue_game(*id, game.clone());
            autosave.save_now();
        } else if grid.set_aside_game().is_some() {
            // The game is only set aside for an exercise, so the next launch should offer it.
            autosave.save_now();
        } else {
            // The game can be made again from its seed or its pattern file.
            autosave.storage.unsaved().game = None;
        }
    }
}

/// Makes a resumed game save to the file that it came from, if that is in the games folder. A game
/// from any other folder is not stored until it is edited.
fn track_resumed_game(
    mut started: MessageReader<GameStarted>,
    mut grid: ResMut<Grid>,
    folders: Res<Folders>,
    mut autosave: ResMut<Autosave>,
) {
    let Some(StartKind::Stored(file)) = started.read().last().map(|game| &game.kind) else {
        return;
    };
    // The resumed state is on disk already, so it does not need saving.
    let id = grid.game.id();
    autosave.last_queued = Some((id, grid.game.to_saved()));
    if let Some(path) = folders.path_in_games_folder(file) {
        autosave.stored.insert(id);
        autosave.storage.send(StorageRequest::Adopt(id, path));
    } else {
        autosave.external.insert(id);
        // An outside file is never updated, so its finds would be counted anew at every opening.
        grid.game.mark_finds_counted();
    }
}

/// Saves the queued changes once they are due, and until then keeps the window waking to check.
fn save_when_due(
    time: Res<Time<Real>>,
    mut autosave: ResMut<Autosave>,
    redraw: Res<RedrawRequest>,
) {
    // While a save is under way no frame need be requested, because its reply wakes the window.
    let Some(due) = autosave.due.filter(|_| autosave.saves_under_way == 0) else {
        return;
    };
    if time.elapsed() >= due {
        autosave.save_now();
    } else {
        redraw.request_after_about(due - time.elapsed());
    }
}

/// Takes the outcome of each autosave. A failure is reported and retried later, and a success
/// dismisses the report.
fn handle_save_replies(
    time: Res<Time<Real>>,
    mut replies: MessageReader<StorageReply>,
    mut autosave: ResMut<Autosave>,
    mut notices: MessageWriter<Notice>,
    mut dismissals: MessageWriter<DismissNotice>,
) {
    for reply in replies.read() {
        let StorageReply::Saved { outcome, took } = reply else {
            continue;
        };
        // `Storage::blocking_saver` saves without raising this count, so a reply can arrive while
        // the count is 0.
        autosave.saves_under_way = autosave.saves_under_way.saturating_sub(1);
        autosave.wait_in_play = DELAY_IN_PLAY.max(*took * REST_PER_SAVE);
        let Err(error) = outcome else {
            dismissals.write_batch(autosave.failure_notice.take().map(DismissNotice));
            continue;
        };
        autosave.save_within(DELAY_IN_PLAY, &time);
        // A failing save is retried again and again, but reported only once.
        if autosave.failure_notice.is_none() {
            let notice = Notice::problem(format!(
                "Your game, progress or settings cannot be saved for next time: {error}"
            ));
            autosave.failure_notice = Some(notice.clone());
            notices.write(notice);
        }
    }
}
