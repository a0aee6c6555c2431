//! The list of stored games, which the player can resume, rename and delete.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use foldhash::HashMap;

use super::connection::Storage;
use super::game_files::{Listing, StoredGame, read_game};
use super::thread::{StorageReply, StorageRequest};
use crate::app::common::{AddRequest, Notice, Permission, Thumbnail, allowed};
use crate::app::editing::{RenameGame, WriteNotes};
use crate::app::grid::CellsEdited;
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::new_game::{ResumeGame, StartGame};
use crate::app::schedule::FrameStep;

/// Adds the list of [`StoredGames`], and the systems that resume, rename and delete them.
pub fn plugin(app: &mut App) {
    app.init_resource::<StoredGames>()
        .add_request::<StoredGameCommand>();
    app.add_systems(
        PreUpdate,
        (
            apply_storage_replies.in_set(FrameStep::ApplyResults),
            apply_stored_game_commands.in_set(FrameStep::HandleRequests),
        ),
    );
    // Edits in a lesson or a puzzle do not count, so the offer still stands afterwards.
    let has_edited = on_message::<CellsEdited>.or_eager(on_message::<WriteNotes>);
    let has_moved_on = on_message::<StartGame>
        .or_eager(on_message::<ResumeGame>)
        .or_eager(has_edited.and_then(allowed(Permission::KeepResults)));
    app.add_systems(
        PreUpdate,
        remove_resume_offer
            .run_if(has_moved_on)
            .in_set(FrameStep::React),
    );
}

/// A request to resume, rename, delete or preview a game that is stored on disk.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum StoredGameCommand {
    /// Puts the game from this file in play.
    Resume(PathBuf),
    /// Gives this name to the game in this file. A renamed game is never deleted automatically.
    Rename(PathBuf, String),
    /// Deletes this game file.
    Delete(PathBuf),
    /// Makes a thumbnail of the game in this file, because its row is on screen.
    LoadThumbnail(PathBuf),
    /// Turns down the [`ResumeOffer`].
    DeclineOffer,
}

/// The list of games that are stored on disk, with the thumbnails that have been made of them.
#[derive(Resource, Default)]
pub struct StoredGames {
    games: Vec<StoredGame>,
    /// The thumbnail of each game's file. `None` means that it was requested and has not arrived.
    thumbnails: HashMap<PathBuf, Option<Thumbnail>>,
}

impl StoredGames {
    /// Returns the stored games, most recently played first.
    pub fn all(&self) -> &[StoredGame] {
        &self.games
    }

    /// Returns the thumbnail of the stored game at `path`, if it has been made.
    pub fn thumbnail(&self, path: &Path) -> Option<&Thumbnail> {
        self.thumbnails.get(path)?.as_ref()
    }

    /// True if the thumbnail of the stored game at `path` has not yet been requested.
    pub fn needs_thumbnail(&self, path: &Path) -> bool {
        !self.thumbnails.contains_key(path)
    }

    /// Replaces the list of stored games, and drops the thumbnails of those that changed or are
    /// gone.
    fn replace(&mut self, games: &[StoredGame]) {
        for old in self.games.iter().filter(|old| !games.contains(old)) {
            self.thumbnails.remove(&old.path);
        }
        self.games = games.to_vec();
    }
}

/// A marker that exists while a card offers to resume the last game of an earlier launch.
#[derive(Resource, Debug)]
pub struct ResumeOffer;

/// Updates [`StoredGames`] with the listings and thumbnails from the storage thread, and shows that
/// thread's errors to the player.
fn apply_storage_replies(
    mut replies: MessageReader<StorageReply>,
    mut stored: ResMut<StoredGames>,
    mut commands: Commands,
) {
    for reply in replies.read() {
        match reply {
            StorageReply::Listed(Listing { games, problems }) => {
                stored.replace(games);
                if games.is_empty() {
                    commands.remove_resource::<ResumeOffer>();
                }
                for problem in problems {
                    commands.write_message(Notice::error(problem));
                }
            }
            StorageReply::Thumbnail(path, thumbnail) => {
                let loaded = Some(thumbnail.clone());
                stored.thumbnails.insert(path.clone(), loaded);
            }
            StorageReply::Failed(error) => {
                commands.write_message(Notice::error(error));
            }
            _ => {}
        }
    }
}

/// Carries out each [`StoredGameCommand`], mostly by passing it to the storage thread.
fn apply_stored_game_commands(
    mut requests: MessageReader<StoredGameCommand>,
    storage: Res<Storage>,
    mut stored: ResMut<StoredGames>,
    mut tasks: Tasks,
    mut commands: Commands,
) {
    for request in requests.read().cloned() {
        match request {
            StoredGameCommand::Rename(path, name) => {
                // The copies in memory are renamed too, or a save would bring the old name back.
                let game = stored.games.iter().find(|game| game.path == path);
                for &id in game.iter().flat_map(|game| &game.ids) {
                    commands.write_message(RenameGame(id, name.clone()));
                }
                storage.send(StorageRequest::Rename(path, name));
            }
            StoredGameCommand::Delete(path) => storage.send(StorageRequest::Delete(path)),
            StoredGameCommand::LoadThumbnail(path) => {
                stored.thumbnails.insert(path.clone(), None);
                storage.send(StorageRequest::Thumbnail(path));
            }
            StoredGameCommand::DeclineOffer => commands.remove_resource::<ResumeOffer>(),
            StoredGameCommand::Resume(file) => start_resuming(file, &storage, &mut tasks),
        }
    }
}

/// Starts a task that reads the stored game in `file` and puts it in play.
fn start_resuming(file: PathBuf, storage: &Storage, tasks: &mut Tasks) {
    // The task waits for earlier requests, because a game that was just left may not be written
    // yet.
    let earlier_requests = storage.ask_for_acknowledgement();
    tasks.start(TaskKind::NewGame, "Resuming", move |control| {
        earlier_requests.recv().ok();
        let game = read_game(&file, control)?;
        Ok(ResumeGame { game, file })
    });
}

/// Stops offering to resume the last game, once the player has edited a board or started another.
fn remove_resume_offer(mut commands: Commands) {
    commands.remove_resource::<ResumeOffer>();
}
