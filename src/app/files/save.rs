//! Saves the present board to a pattern file that the player has chosen.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{FileUse, UseFile};
use crate::app::common::{Notice, RuleSearchPath, SettingChange};
use crate::app::grid::{Grid, GridWriter};
use crate::app::jobs::{TaskKind, Tasks};
use crate::life::error::Error;
use crate::life::format::{self, check_overwrite_other, check_overwrite_source, is_same_file};
use crate::life::game::GameId;

/// The result of a task that has saved a board to a pattern file.
#[derive(Message)]
pub struct FileSaved {
    /// The game whose board was saved.
    game: GameId,
    path: PathBuf,
    /// Descriptions of whatever the file's format could not hold.
    warnings: Vec<String>,
}

/// Starts a task that saves the present board to each requested file. The task fails if overwriting
/// the file would destroy something that a save does not write back.
pub fn start_saving(
    mut requests: MessageReader<UseFile>,
    grid: Res<Grid>,
    rules: Res<RuleSearchPath>,
    mut tasks: Tasks,
) {
    for UseFile(file_use, path) in requests.read().cloned() {
        if file_use != FileUse::Save {
            continue;
        }
        let game = grid.game.id();
        let board = grid.board().clone();
        let notes = grid.game.notes_to_save();
        let source = grid.game.file().map(|file| source_file(file, &path));
        let folders = rules.folders();
        tasks.start(TaskKind::Write, "Saving", move |control| {
            // A file that is not known to be the game's source is checked too, since the game may
            // have come from it through a collection, or before a save elsewhere.
            match source.filter(|source| is_same_file(source, &path)) {
                Some(source) => {
                    check_overwrite_source(&source, &path, &board.rule, &folders, control)?
                }
                None => check_overwrite_other(&path, &folders, control)?,
            }
            let warnings = format::save(&path, &board, &notes, control)?;
            Ok(FileSaved {
                game,
                path,
                warnings,
            })
        });
    }
}

/// Returns the path of the `file` that a game was opened from, so that a save can tell whether its
/// `target` would overwrite that file. A resumed game knows only the file's name, so a file of that
/// name in the folder of `target` is taken to be the one.
fn source_file(file: &Path, target: &Path) -> PathBuf {
    if file.is_absolute() {
        file.to_owned()
    } else {
        target.with_file_name(file)
    }
}

/// Tells the player that a board was saved, makes the file the game's own, and adds it to the
/// recent files.
pub fn report_saved_file(
    mut results: MessageReader<FileSaved>,
    mut grid: GridWriter,
    mut notices: MessageWriter<Notice>,
    mut settings: MessageWriter<SettingChange>,
) {
    for saved in results.read() {
        grid.set_file(saved.game, &saved.path);
        notices.write(Notice::info(format!("Saved {}", saved.path.display())));
        let name = Path::new(saved.path.file_name().unwrap_or_default());
        for warning in &saved.warnings {
            notices.write(Notice::error(&Error::invalid(warning).in_file(name)));
        }
        settings.write(SettingChange::RecentFile(saved.path.clone()));
    }
}
