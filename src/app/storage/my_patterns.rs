//! The "My patterns" list, which holds the selections that the player has saved to the library.

use std::path::PathBuf;

use bevy::prelude::*;

use super::connection::Storage;
use super::folders::{Folders, files_in};
use super::pattern_files::{MyPattern, add_pattern, read_pattern};
use super::thread::{StorageReply, StorageRequest};
use crate::app::common::{AddRequest, Notice, RuleSearchPath, report_error};
use crate::app::editing::Selection;
use crate::app::grid::Grid;
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::schedule::FrameStep;
use crate::life::error::Result;

/// Adds [`MyPatterns`], and the systems that read, add, rename and delete its patterns.
pub fn plugin(app: &mut App) {
    app.init_resource::<MyPatterns>();
    app.add_request::<SaveToMyPatterns>()
        .add_request::<MyPatternCommand>()
        .add_message::<PatternAdded>();
    app.add_systems(Startup, read_patterns);
    app.add_systems(
        PreUpdate,
        (
            update_list.in_set(FrameStep::ApplyResults),
            (start_saving_pattern.pipe(report_error), forward_to_storage)
                .in_set(FrameStep::HandleRequests),
        ),
    );
}

/// The patterns that the player has saved to the library.
#[derive(Resource, Default, Deref)]
pub struct MyPatterns(Vec<MyPattern>);

/// A request to rename or delete one of the player's saved patterns.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum MyPatternCommand {
    /// Gives this name to the pattern in this file.
    Rename(PathBuf, String),
    /// Deletes this pattern file.
    Delete(PathBuf),
}

/// A request to save the selected cells to [`MyPatterns`] under this name.
#[derive(Message, Clone, Debug)]
pub struct SaveToMyPatterns(pub String);

/// The result of a task that has written a new pattern to the player's folder.
#[derive(Message)]
struct PatternAdded(MyPattern);

/// Reads the player's saved patterns at launch, and reports each file that cannot be read.
fn read_patterns(
    folders: Res<Folders>,
    rules: Res<RuleSearchPath>,
    mut patterns: ResMut<MyPatterns>,
    mut notices: MessageWriter<Notice>,
) {
    let Ok(folder) = folders.patterns() else {
        return;
    };
    let rule_folders = rules.folders();
    for path in files_in(&folder, "rle") {
        match read_pattern(&path, &rule_folders) {
            Ok(pattern) => patterns.0.push(pattern),
            Err(error) => {
                notices.write(Notice::error(&error));
            }
        }
    }
}

/// Starts a task that writes the selected cells to a new file among the player's patterns.
fn start_saving_pattern(
    mut requests: MessageReader<SaveToMyPatterns>,
    grid: Res<Grid>,
    selection: Res<Selection>,
    folders: Res<Folders>,
    mut tasks: Tasks,
) -> Result<()> {
    for SaveToMyPatterns(name) in requests.read() {
        selection.require_area()?;
        let selected = selection.selected_or_whole(grid.board());
        let corner = selected.extent().unwrap_or_default().corner();
        let board = selected.shifted(-corner).with_generation_reset();
        let (folder, name) = (folders.patterns()?, name.clone());
        // A selection may hold millions of cells, so its file is written in the background.
        tasks.start(TaskKind::Write, "Saving", move |control| {
            add_pattern(&folder, &board, &name, control).map(PatternAdded)
        });
    }
    Ok(())
}

/// Sends each [`MyPatternCommand`] to the storage thread. The thread works in order, so a rename
/// cannot bring back a pattern that was deleted after it.
fn forward_to_storage(
    mut requests: MessageReader<MyPatternCommand>,
    storage: Res<Storage>,
    rules: Res<RuleSearchPath>,
) {
    for request in requests.read().cloned() {
        storage.send(match request {
            MyPatternCommand::Rename(path, name) => {
                StorageRequest::RenamePattern(path, name, rules.folders())
            }
            MyPatternCommand::Delete(path) => StorageRequest::DeletePattern(path),
        });
    }
}

/// Updates [`MyPatterns`] once a pattern's file has been added, renamed or deleted.
fn update_list(
    mut added: MessageReader<PatternAdded>,
    mut replies: MessageReader<StorageReply>,
    mut patterns: ResMut<MyPatterns>,
    mut commands: Commands,
) {
    for PatternAdded(pattern) in added.read() {
        patterns.0.push(pattern.clone());
        commands.write_message(Notice::info("Saved to My patterns"));
    }
    for reply in replies.read() {
        match reply {
            StorageReply::PatternRenamed(renamed) => {
                if let Some(old) = patterns.0.iter_mut().find(|old| old.path == renamed.path) {
                    *old = renamed.clone();
                }
            }
            StorageReply::PatternDeleted(path) => patterns.0.retain(|old| old.path != *path),
            _ => {}
        }
    }
}
