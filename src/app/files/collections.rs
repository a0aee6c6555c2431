//! The folders and zip archives of patterns that the player has added to the library.
//!
//! The settings store their paths. Each is listed afresh at every launch, in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::common::{
    AddRequest, LayoutCommand, Notice, RuleSearchPath, SettingChange, Settings, Tab, report_error,
};
use crate::app::editing::TakeInHand;
use crate::app::jobs::{Job, Jobs, TaskKind, Tasks};
use crate::app::new_game::StartGame;
use crate::app::schedule::FrameStep;
use crate::life::error::{Error, Result};
use crate::life::library::collection::{self, CollectionFile};
use crate::life::library::folder_tree::FolderTree;
use crate::life::text::{pluralise, printable};

/// Adds the [`Collections`], and the systems that list them and open their patterns.
pub fn plugin(app: &mut App) {
    app.init_resource::<Collections>()
        .add_request::<CollectionCommand>();
    app.add_systems(
        PreUpdate,
        (
            poll_listings.in_set(FrameStep::CollectResults),
            (
                add_collections.pipe(report_error),
                sync_with_settings.run_if(resource_changed::<Settings>),
            )
                .chain()
                .in_set(FrameStep::HandleRequests),
            // A task that started before the game was switched would be cancelled with the old
            // game. That would lose a pattern that is chosen just as the one before it arrives.
            (update_rule_search_path, start_reading)
                .chain()
                .in_set(FrameStep::React),
        ),
    );
}

/// A request to add a folder or an archive of patterns to the library, or to use a pattern from
/// one.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CollectionCommand {
    /// Adds the folder or the archive at this path to the library, or lists it again.
    Add(PathBuf),
    /// Starts a game from this pattern file.
    Play(Arc<CollectionFile>),
    /// Puts the pattern from this file in the player's hand.
    Stamp(Arc<CollectionFile>),
}

/// The folders and archives of patterns in the library, in the order in which they were added.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Collections(Vec<Collection>);

/// One folder or zip archive of pattern files that the player has added to the library.
pub struct Collection {
    /// The path of the folder or the archive.
    pub path: PathBuf,
    /// The pattern files, or the error from listing them. It is `None` while they are being listed.
    pub listing: Option<Result<Listing>>,
    /// True if the player added the collection during this launch.
    pub is_new: bool,
    job: Job<Listing>,
    /// The collection's folders of rule tables, which are searched while it is in the library.
    rule_folders: Vec<PathBuf>,
}

/// The pattern files that were found in a collection.
pub struct Listing {
    files: Vec<Arc<CollectionFile>>,
    /// The same files, arranged by their folders.
    pub tree: Arc<FolderTree>,
}

impl Collection {
    /// Makes the collection for `path`, and starts a job that lists its pattern files.
    fn start_listing(path: &Path, is_new: bool, jobs: &Jobs) -> Self {
        let listed = path.to_owned();
        Self {
            path: path.to_owned(),
            listing: None,
            is_new,
            job: jobs.start_long(move |control| {
                let files = collection::list(&listed, control)?;
                let tree = FolderTree::new(&files).into();
                Ok(Listing { files, tree })
            }),
            rule_folders: collection::rule_folders(path),
        }
    }

    /// Returns the name of the collection's folder or archive, made safe to display.
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        printable(&name.to_string_lossy())
    }

    /// Returns the collection's pattern files. There are none until it has been listed, or if that
    /// failed.
    pub fn files(&self) -> &[Arc<CollectionFile>] {
        match &self.listing {
            Some(Ok(listing)) => &listing.files,
            _ => &[],
        }
    }
}

/// Starts listing each collection that a [`CollectionCommand`] adds.
fn add_collections(
    mut requests: MessageReader<CollectionCommand>,
    jobs: Jobs,
    mut collections: ResMut<Collections>,
) -> Result<()> {
    for request in requests.read() {
        if let CollectionCommand::Add(path) = request {
            let path = storable_path(path)?;
            collections.retain(|collection| collection.path != path);
            collections.push(Collection::start_listing(&path, true, &jobs));
        }
    }
    Ok(())
}

/// Starts a task that reads each file that a [`CollectionCommand`] asks to play or to stamp.
fn start_reading(
    mut requests: MessageReader<CollectionCommand>,
    rules: Res<RuleSearchPath>,
    mut tasks: Tasks,
) {
    for request in requests.read().cloned() {
        let folders = rules.folders();
        match request {
            CollectionCommand::Add(_) => {}
            CollectionCommand::Play(file) => {
                tasks.start(TaskKind::NewGame, "Opening", move |control| {
                    Ok(StartGame::from_library(file.open(&folders, control)?))
                });
            }
            CollectionCommand::Stamp(file) => {
                tasks.start(TaskKind::Edit, "Opening", move |control| {
                    Ok(TakeInHand(file.open(&folders, control)?.into()))
                });
            }
        }
    }
}

/// Returns `path` made absolute, or an error if it is not Unicode, which the settings file
/// requires.
fn storable_path(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    if path.to_str().is_none() {
        return Err(Error::invalid("its name is not Unicode; rename it first").in_file(&path));
    }
    Ok(path)
}

/// Makes the [`Collections`] match the paths in the settings: drops those that were removed, and
/// starts listing those that are missing.
fn sync_with_settings(settings: Res<Settings>, jobs: Jobs, mut collections: ResMut<Collections>) {
    // A collection that is being added joins the settings only after it has been listed.
    collections.retain(|collection| {
        let is_being_added = collection.is_new && collection.listing.is_none();
        is_being_added || settings.collections.contains(&collection.path)
    });
    for path in &settings.collections {
        if !collections.iter().any(|known| known.path == *path) {
            collections.push(Collection::start_listing(path, false, &jobs));
        }
    }
}

/// Stores each finished listing of a collection. A newly added collection is reported to the
/// player, and dropped if it has no patterns.
fn poll_listings(mut collections: ResMut<Collections>, mut commands: Commands) {
    for collection in collections.iter_mut() {
        if let Some(listing) = collection.job.poll() {
            collection.listing = Some(listing);
            if collection.is_new {
                report_added(collection, &mut commands);
            }
        }
    }
    // A collection from an earlier launch is kept even if it cannot be listed or is empty, since
    // its disk may only be unplugged.
    collections.retain(|collection| {
        !collection.is_new || collection.listing.is_none() || !collection.files().is_empty()
    });
}

/// Makes the rule tables of every collection available to whatever reads a pattern or a rule.
fn update_rule_search_path(collections: Res<Collections>, mut rules: ResMut<RuleSearchPath>) {
    rules.set_collection_folders(collections.iter().flat_map(|c| &c.rule_folders));
}

/// Tells the player what came of adding a collection. If it has patterns, it is also stored in the
/// settings and shown in the Patterns tab.
fn report_added(collection: &Collection, commands: &mut Commands) {
    let name = collection.name();
    let notice = match (&collection.listing, collection.files().len()) {
        (Some(Err(error)), _) => Notice::error(error),
        (_, 0) => Notice::problem(format!("There are no pattern files in {name}.")),
        (_, count) => {
            commands.write_message(SettingChange::AddCollection(collection.path.clone()));
            commands.write_message(LayoutCommand::Show(Tab::Patterns));
            let patterns = pluralise(count as u128, "pattern");
            Notice::info(format!("Added {patterns} from {name}"))
        }
    };
    commands.write_message(notice);
}
