//! The storage thread, which writes the stored games and patterns, the progress and the settings.
//!
//! The thread handles its requests in order, so a file is always written before it is read, renamed
//! or deleted. It keeps whatever it fails to write, and tries again with the next save and at exit.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use foldhash::HashMap;

use super::folders::{Folders, delete_file};
use super::game_files::{GameFiles, Listing, read_in_place};
use super::pattern_files::{MyPattern, rename_pattern};
use super::progress_file::write_progress;
use super::settings_file::write_settings;
use crate::app::common::{Settings, Thumbnail};
use crate::app::jobs::{Waker, catch_panic, spawn_thread};
use crate::app::progress::Progress;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::game::{GameId, SavedGame};
use crate::life::rule::RuleFolders;

/// A request for the storage thread to write, rename, delete or read a stored file.
pub enum StorageRequest {
    /// Writes these changes, and any that failed to be written before.
    Save(Box<Unsaved>),
    /// Makes this game save to the file that it was resumed from.
    Adopt(GameId, PathBuf),
    /// Gives this name to the stored game in this file.
    Rename(PathBuf, String),
    /// Deletes a stored game.
    Delete(PathBuf),
    /// Makes a thumbnail of a stored game.
    Thumbnail(PathBuf),
    /// Renames one of the player's patterns. The folders are searched for its rule table.
    RenamePattern(PathBuf, String, RuleFolders),
    /// Deletes one of the player's patterns.
    DeletePattern(PathBuf),
    /// Signals through this channel that every earlier request has been handled.
    Acknowledge(Sender<()>),
}

/// The game, settings and progress for the next autosave. Each is `None` if it has not changed.
#[derive(Default)]
pub struct Unsaved {
    /// The game in play, or the one that was just left.
    pub game: Option<(GameId, SavedGame)>,
    /// The player's settings.
    pub settings: Option<Settings>,
    /// The player's progress.
    pub progress: Option<Progress>,
}

/// A result that the storage thread sends back to the window.
#[derive(Message)]
pub enum StorageReply {
    /// A save has succeeded or failed, after taking this long.
    Saved { outcome: Result<()>, took: Duration },
    /// The stored games have been listed afresh.
    Listed(Listing),
    /// The thumbnail of the stored game in this file is ready.
    Thumbnail(PathBuf, Thumbnail),
    /// One of the player's patterns has been renamed.
    PatternRenamed(MyPattern),
    /// The pattern that was in this file has been deleted.
    PatternDeleted(PathBuf),
    /// A request other than a save has failed.
    Failed(Error),
}

/// Starts the storage thread, which handles `requests` until that channel is closed. The settings
/// and the progress in `world` count as already saved.
pub fn start(
    world: &World,
    requests: Receiver<StorageRequest>,
    replies: Sender<StorageReply>,
) -> JoinHandle<()> {
    let folders = world.resource::<Folders>().clone();
    let settings = world.resource::<Settings>();
    let progress = world.resource::<Progress>();
    let waker = world.resource::<Waker>().clone();
    folders.clear_abandoned_drafts();
    let mut state = StorageThread {
        games: GameFiles::new(folders.clone()),
        folders,
        unsaved_games: HashMap::default(),
        saved_settings: settings.clone(),
        settings: settings.clone(),
        saved_progress: progress.clone(),
        progress: progress.clone(),
        replies,
    };
    // The games are listed before the thread starts, because the first frame offers the last one.
    state.send_listing();
    spawn_thread("storage", Box::new(move || state.serve(&requests, &waker)))
}

/// The state that the storage thread owns: the files that it has locked, and what it has yet to
/// write.
struct StorageThread {
    folders: Folders,
    games: GameFiles,
    /// The latest state of each game that has not been written yet, or whose write failed.
    unsaved_games: HashMap<GameId, SavedGame>,
    settings: Settings,
    /// The settings as of the last successful save. Only differences from them are written.
    saved_settings: Settings,
    progress: Progress,
    /// The progress as of the last successful save. Only what was achieved since is written.
    saved_progress: Progress,
    replies: Sender<StorageReply>,
}

impl StorageThread {
    /// Runs the storage thread: handles requests until the channel closes, and then tries once more
    /// to write whatever is unsaved.
    fn serve(&mut self, requests: &Receiver<StorageRequest>, waker: &Waker) {
        for request in requests {
            if let Err(error) = catch_panic(|| self.handle(request)) {
                self.reply(StorageReply::Failed(error));
            }
            waker.wake();
        }
        // The window has gone, so only the terminal can be told.
        if let Err(error) = self.save() {
            error!("your game, progress or settings could not be saved: {error}");
        }
    }

    /// Carries out one storage request. After a request that may change the stored games, it sends
    /// a new listing of them.
    fn handle(&mut self, request: StorageRequest) -> Result<()> {
        match request {
            StorageRequest::Save(unsaved) => {
                self.unsaved_games.extend(unsaved.game);
                if let Some(settings) = unsaved.settings {
                    self.settings = settings;
                }
                if let Some(progress) = unsaved.progress {
                    self.progress = progress;
                }
                let started = Instant::now();
                let outcome = catch_panic(|| self.save());
                let took = started.elapsed();
                self.reply(StorageReply::Saved { outcome, took });
            }
            StorageRequest::Adopt(id, path) => self.games.adopt(id, &path)?,
            // A game that failed to save is retried later, which must not undo a rename or a
            // delete.
            StorageRequest::Rename(path, name) => {
                for id in self.games.games_of(&path) {
                    if let Some(unsaved) = self.unsaved_games.get_mut(id) {
                        unsaved.rename(&name);
                    }
                }
                self.games.rename(&path, &name)?;
            }
            StorageRequest::Delete(path) => {
                let deleted = self.games.games_of(&path).to_vec();
                self.games.delete(&path)?;
                self.unsaved_games.retain(|id, _| !deleted.contains(id));
            }
            StorageRequest::RenamePattern(path, name, folders) => {
                let renamed = rename_pattern(&path, &name, &folders)?;
                self.reply(StorageReply::PatternRenamed(renamed));
                return Ok(());
            }
            StorageRequest::DeletePattern(path) => {
                delete_file(&path)?;
                self.reply(StorageReply::PatternDeleted(path));
                return Ok(());
            }
            StorageRequest::Thumbnail(path) => {
                self.send_thumbnail(&path);
                return Ok(());
            }
            StorageRequest::Acknowledge(channel) => {
                // The receiver may have stopped waiting.
                channel.send(()).ok();
                return Ok(());
            }
        }
        self.send_listing();
        Ok(())
    }

    /// Writes the unsaved games, settings and progress. Each is tried even if another fails, and
    /// one of the errors is returned.
    fn save(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (id, game) in std::mem::take(&mut self.unsaved_games) {
            if let Err(error) = self.games.write(id, &game) {
                self.unsaved_games.insert(id, game);
                outcome = Err(error);
            }
        }
        outcome.and(self.save_settings()).and(self.save_progress())
    }

    /// Writes the settings, if they have changed since they were last written.
    fn save_settings(&mut self) -> Result<()> {
        if self.settings != self.saved_settings {
            write_settings(&self.folders, &self.saved_settings, &self.settings)?;
            self.saved_settings = self.settings.clone();
        }
        Ok(())
    }

    /// Writes the player's progress, if it has changed since it was last written.
    fn save_progress(&mut self) -> Result<()> {
        if self.progress != self.saved_progress {
            write_progress(&self.folders, &self.saved_progress, &self.progress)?;
            self.saved_progress = self.progress.clone();
        }
        Ok(())
    }

    /// Lists the stored games, and sends the list to the window.
    fn send_listing(&mut self) {
        let listing = self.games.list();
        self.reply(StorageReply::Listed(listing));
    }

    /// Sends the window a thumbnail of the stored game at `path`. A game that cannot be read gets
    /// none, and its error is reported if the player opens it.
    fn send_thumbnail(&self, path: &Path) {
        let Ok(game) = read_in_place(path, &Control::default()) else {
            return;
        };
        // The thumbnail should show what the player drew, which they recognise better than what
        // became of it.
        let board = if game.is_edited() {
            game.last_edit()
        } else {
            game.present_board()
        };
        let thumbnail = Thumbnail::new(&board.cells);
        self.reply(StorageReply::Thumbnail(path.to_owned(), thumbnail));
    }

    /// Sends a reply from the storage thread to the window.
    fn reply(&self, reply: StorageReply) {
        // Sending fails only when the program is ending.
        self.replies.send(reply).ok();
    }
}
