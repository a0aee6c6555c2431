//! Saves the settings and the game in play: soon after a change, every so often in play, and on exit.

mod folders;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use folders::Slot;
pub use folders::{Folders, file_stem, read_game};

use super::grid::Grid;
use super::jobs::{Job, Tasks, Waker};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use crate::life::board::Board;
use crate::life::error::{Error, Result};
use crate::life::game::{Game, Summary};
use crate::life::pattern::{Notes, Pattern};

const WHEN_PAUSED: Duration = Duration::from_secs(2);
const WHEN_PLAYING: Duration = Duration::from_secs(15);
/// In play, a large game waits this many times as long as it took to save.
const REST: u32 = 30;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (autosave, save_on_exit.run_if(on_message::<AppExit>))
            .chain()
            .after(bevy::window::ExitSystems),
    );
}

#[derive(Resource, Default)]
pub struct Storage {
    /// None when the system names no home folder.
    folders: Option<Folders>,
    slot: Option<Arc<Slot>>,
    pub saved_games: Vec<(PathBuf, Summary)>,
    /// Whether to offer the first of them without being asked.
    pub offers_resume: bool,
    pub my_patterns: Vec<Arc<Pattern>>,
    /// What was last written, or is being written.
    settings: Settings,
    board: Option<Board>,
    job: Option<Job<()>>,
    unsaved_since: Option<Instant>,
    took: Duration,
    has_failed: bool,
}

impl Storage {
    pub fn open(folders: Option<Folders>, notices: &mut Notices) -> (Self, Settings) {
        let mut storage = Self::default();
        if let Some(folders) = &folders {
            storage.settings = folders
                .read_settings()
                .inspect_err(|error| notices.fail(error))
                .unwrap_or_default();
            let (games, problems) = folders.saved_games();
            problems.iter().for_each(|error| notices.fail(error));
            storage.saved_games = games;
            let patterns = folders
                .my_patterns()
                .filter_map(|pattern| pattern.inspect_err(|error| notices.fail(error)).ok());
            storage.my_patterns = patterns.map(Arc::new).collect();
        }
        let settings = storage.settings.clone();
        (Self { folders, ..storage }, settings)
    }

    /// Takes these as stored already, so that what the command line set lasts for this launch only.
    pub fn assume_saved(&mut self, settings: &Settings) {
        self.settings = settings.clone();
    }

    fn folders(&self) -> Result<&Folders> {
        self.folders
            .as_ref()
            .ok_or_else(|| Error::invalid("this system names no home folder to save in"))
    }

    pub fn patterns_folder(&self) -> Option<PathBuf> {
        self.folders.as_ref().map(Folders::patterns_folder)
    }

    pub fn keep_pattern(&mut self, name: &str, board: &Board) -> Result<()> {
        let notes = Notes::named(if name.trim().is_empty() {
            "Unnamed"
        } else {
            name
        });
        self.folders()?.keep_pattern(board, &notes)?;
        self.my_patterns.push(Arc::new(Pattern::new(board, notes)));
        Ok(())
    }

    /// When the next save is due, if anything is unsaved.
    pub fn due(&self, is_playing: bool) -> Option<Instant> {
        let wait = if is_playing || self.has_failed {
            WHEN_PLAYING.max(self.took * REST)
        } else {
            WHEN_PAUSED
        };
        self.unsaved_since
            .filter(|_| self.job.is_none())
            .map(|since| since + wait)
    }

    /// The game to offer unasked. Once the player has started on something else, it is only listed.
    pub fn offer(&self, game: &Game) -> Option<&(PathBuf, Summary)> {
        self.saved_games
            .first()
            .filter(|_| self.offers_resume && !game.can_undo() && !game.can_redo())
    }

    /// The random board behind an unanswered offer is not saved, or it would be the next offer.
    fn is_unsaved(&self, game: &Game) -> bool {
        self.offer(game).is_none()
            && self
                .board
                .as_ref()
                .is_none_or(|board| !board.is_clone_of(game.board()))
    }

    fn save(&mut self, game: &Game, settings: &Settings, waker: &Waker) -> Result<()> {
        self.unsaved_since = None;
        let folders = self.folders()?.clone();
        let settings_saved = if self.settings == *settings {
            Ok(())
        } else {
            folders.write_settings(&self.settings, settings)
        };
        if settings_saved.is_ok() {
            self.settings = settings.clone();
        }
        if self.is_unsaved(game) {
            let slot = self
                .slot
                .clone()
                .map_or_else(|| folders.claim_slot().map(Arc::new), Ok)?;
            let saved = game.saved();
            (self.slot, self.board) = (Some(slot.clone()), Some(game.board().clone()));
            self.job = Some(Job::start(waker, move |_| slot.write(&saved)));
        }
        settings_saved
    }
}

fn autosave(
    mut storage: ResMut<Storage>,
    grid: Res<Grid>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
) {
    let mut outcome = Ok(());
    if let Some((written, took)) = storage
        .job
        .as_mut()
        .and_then(|job| Some((job.poll()?, job.started.elapsed())))
    {
        if written.is_err() {
            storage.board = None;
        }
        (storage.job, storage.took, outcome) = (None, took, written);
    } else if storage
        .due(playback.is_busy())
        .is_some_and(|due| Instant::now() >= due)
    {
        outcome = storage.save(&grid.game, &settings, &waker);
    }
    // It keeps trying, but says so only once.
    if let Err(error) = outcome
        && !std::mem::replace(&mut storage.has_failed, true)
    {
        notices.warn(&format!(
            "Your game and settings cannot be saved for next time: {error}"
        ));
    }
    if storage.settings != *settings || storage.is_unsaved(&grid.game) {
        storage.unsaved_since.get_or_insert_with(Instant::now);
    }
}

fn save_on_exit(
    mut storage: ResMut<Storage>,
    grid: Res<Grid>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut tasks: ResMut<Tasks>,
) {
    tasks.finish_writing();
    let finish = |storage: &mut Storage| {
        storage
            .job
            .take()
            .and_then(|mut job| job.wait())
            .unwrap_or(Ok(()))
    };
    if finish(&mut storage).is_err() {
        storage.board = None;
    }
    if let Err(error) = storage
        .save(&grid.game, &settings, &waker)
        .and(finish(&mut storage))
    {
        error!("the game could not be saved: {error}");
    }
}
