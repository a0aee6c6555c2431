//! The list of stored games, which the player can resume, rename and delete.

use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use bevy::prelude::*;
use foldhash::HashMap;

use super::archive::{Archive, Errand, Reply};
use super::game_files::{Listing, StoredGame, read_game};
use crate::app::editing::WriteNotes;
use crate::app::games::{ResumeGame, StartGame};
use crate::app::grid::{CellsEdited, GridWriter};
use crate::app::mode::Mode;
use crate::app::notices::Notice;
use crate::app::stage::Stage;
use crate::app::tasks::{Purpose, Tasks};
use crate::app::thumbnail::Thumbnail;

/// Keeps [`StoredGames`], and answers [`StoredGameCommand`]s.
pub fn plugin(app: &mut App) {
    app.init_resource::<StoredGames>()
        .add_message::<StoredGameCommand>();
    app.add_systems(
        PreUpdate,
        (hear_replies, run_errands, resume, rename_in_play)
            .chain()
            .in_set(Stage::Request),
    );
    // A lesson or a puzzle is only a detour, after which the offer still stands.
    let has_edited = on_message::<CellsEdited>.or_eager(on_message::<WriteNotes>);
    let has_moved_on = on_message::<StartGame>
        .or_eager(on_message::<ResumeGame>)
        .or_eager(has_edited.and_then(in_state(Mode::Sandbox)));
    app.add_systems(
        PreUpdate,
        withdraw_offer.run_if(has_moved_on).in_set(Stage::React),
    );
}

/// What the player can do with the stored game in a file.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum StoredGameCommand {
    /// Puts it in play.
    Resume(PathBuf),
    /// Gives it this name, and with that keeps it for good.
    Rename(PathBuf, String),
    /// Deletes it.
    Delete(PathBuf),
    /// Has its picture made, because it is in sight.
    Picture(PathBuf),
    /// Turns down the [`ResumeOffer`].
    DeclineOffer,
}

/// The games on disk.
#[derive(Resource, Default)]
pub struct StoredGames {
    games: Vec<StoredGame>,
    /// `None` for a picture that has been asked for and has not come.
    pictures: HashMap<PathBuf, Option<Thumbnail>>,
}

impl StoredGames {
    /// Last played first.
    pub fn all(&self) -> &[StoredGame] {
        &self.games
    }

    /// The picture of a game, if it has been made.
    pub fn picture(&self, path: &Path) -> Option<&Thumbnail> {
        self.pictures.get(path)?.as_ref()
    }

    /// Whether [`StoredGameCommand::Picture`] is still to be sent for a game.
    pub fn lacks_picture(&self, path: &Path) -> bool {
        !self.pictures.contains_key(path)
    }

    fn replace(&mut self, games: &[StoredGame]) {
        for old in self.games.iter().filter(|old| !games.contains(old)) {
            self.pictures.remove(&old.path);
        }
        self.games = games.to_vec();
    }
}

/// While this exists, the last game of an earlier launch is offered without being asked for.
#[derive(Resource, Debug)]
pub struct ResumeOffer;

fn hear_replies(
    mut replies: MessageReader<Reply>,
    mut stored: ResMut<StoredGames>,
    mut commands: Commands,
) {
    for reply in replies.read() {
        match reply {
            Reply::Listed(Listing { games, problems }) => {
                stored.replace(games);
                if games.is_empty() {
                    commands.remove_resource::<ResumeOffer>();
                }
                for problem in problems {
                    commands.write_message(Notice::error(problem));
                }
            }
            Reply::Pictured(path, picture) => {
                stored.pictures.insert(path.clone(), Some(picture.clone()));
            }
            Reply::Failed(error) => {
                commands.write_message(Notice::error(error));
            }
            Reply::Saved { .. } | Reply::PatternRenamed(_) | Reply::PatternDeleted(_) => {}
        }
    }
}

fn run_errands(
    mut requests: MessageReader<StoredGameCommand>,
    archive: Res<Archive>,
    mut stored: ResMut<StoredGames>,
    mut commands: Commands,
) {
    for request in requests.read().cloned() {
        match request {
            StoredGameCommand::Rename(path, name) => archive.send(Errand::Rename(path, name)),
            StoredGameCommand::Delete(path) => archive.send(Errand::Delete(path)),
            StoredGameCommand::Picture(path) => {
                stored.pictures.insert(path.clone(), None);
                archive.send(Errand::Picture(path));
            }
            StoredGameCommand::DeclineOffer => commands.remove_resource::<ResumeOffer>(),
            StoredGameCommand::Resume(_) => {}
        }
    }
}

fn resume(mut requests: MessageReader<StoredGameCommand>, archive: Res<Archive>, mut tasks: Tasks) {
    for request in requests.read().cloned() {
        let StoredGameCommand::Resume(file) = request else {
            continue;
        };
        // The game may have been left a moment ago, and be on its way to the disk still.
        let (acknowledge, earlier_errands) = channel();
        archive.send(Errand::Acknowledge(acknowledge));
        tasks.start(Purpose::NewGame, "Resuming", move |control| {
            earlier_errands.recv().ok();
            let game = read_game(&file, control)?;
            Ok(ResumeGame { game, file })
        });
    }
}

/// Renames the copies of a stored game that are in memory, or they would be stored under the old
/// name again.
fn rename_in_play(
    mut requests: MessageReader<StoredGameCommand>,
    stored: Res<StoredGames>,
    mut grid: GridWriter,
) {
    for request in requests.read() {
        let StoredGameCommand::Rename(path, name) = request else {
            continue;
        };
        let game = stored.games.iter().find(|game| game.path == *path);
        for &id in game.iter().flat_map(|game| &game.ids) {
            grid.rename(id, name);
        }
    }
}

fn withdraw_offer(mut commands: Commands) {
    commands.remove_resource::<ResumeOffer>();
}
