//! The patterns that the player has added to the library, each an RLE file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::folders::{Folders, create_folder, file_stem, files_in};
use crate::app::editing::Selection;
use crate::app::grid::Grid;
use crate::app::notices::{Notice, report_error};
use crate::app::stage::Stage;
use crate::app::tasks::{Purpose, Tasks};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::format;
use crate::life::pattern::{Notes, Pattern};

/// Reads [`MyPatterns`] at the start, and answers [`KeepPattern`] and [`MyPatternCommand`]s.
pub fn plugin(app: &mut App) {
    app.init_resource::<MyPatterns>();
    app.add_message::<KeepPattern>()
        .add_message::<MyPatternCommand>()
        .add_message::<Written>();
    app.add_systems(Startup, read_patterns);
    app.add_systems(
        PreUpdate,
        (
            keep_pattern.pipe(report_error),
            apply_commands.pipe(report_error),
            list_written,
        )
            .in_set(Stage::Request),
    );
}

/// The player's own patterns.
#[derive(Resource, Default, Deref)]
pub struct MyPatterns(Vec<MyPattern>);

/// One of them.
#[derive(Clone, Debug, Deref)]
pub struct MyPattern {
    /// Its cells and its name.
    #[deref]
    pub pattern: Arc<Pattern>,
    /// Its file, by which it is known, since names may be alike.
    pub path: PathBuf,
}

/// What the player can do with the pattern in one of those files.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum MyPatternCommand {
    /// Gives it this name.
    Rename(PathBuf, String),
    /// Deletes it.
    Delete(PathBuf),
}

/// Asks for the selection to join [`MyPatterns`] under this name.
#[derive(Message, Clone, Debug)]
pub struct KeepPattern(pub String);

/// A pattern is in its file.
#[derive(Message)]
struct Written(MyPattern);

fn read_patterns(
    folders: Res<Folders>,
    mut patterns: ResMut<MyPatterns>,
    mut notices: MessageWriter<Notice>,
) {
    let Ok(folder) = folders.patterns() else {
        return;
    };
    for path in files_in(&folder, "rle") {
        match format::open(&path, None, &Control::default()) {
            Ok(pattern) => patterns.0.push(MyPattern {
                pattern: Arc::new(pattern.named_after(&path)),
                path,
            }),
            Err(error) => {
                notices.write(Notice::error(&error));
            }
        }
    }
}

fn keep_pattern(
    mut requests: MessageReader<KeepPattern>,
    grid: Res<Grid>,
    selection: Res<Selection>,
    folders: Res<Folders>,
    mut tasks: Tasks,
) -> Result<()> {
    for KeepPattern(name) in requests.read() {
        selection.required()?;
        let selected = selection.subject(grid.board());
        let corner = selected.extent().unwrap_or_default().corner();
        let board = selected.shifted(-corner).renumbered();
        let pattern = Pattern::new(&board, Notes::named(or_unnamed(name)));
        let folder = folders.patterns()?;
        create_folder(&folder)?;
        let path = fresh_path(&folder, &pattern.notes.name);
        start_writing(&mut tasks, path, pattern);
    }
    Ok(())
}

fn apply_commands(
    mut commands: MessageReader<MyPatternCommand>,
    mut patterns: ResMut<MyPatterns>,
    mut tasks: Tasks,
) -> Result<()> {
    for command in commands.read() {
        match command {
            MyPatternCommand::Rename(path, name) => {
                if let Some(own) = patterns.iter().find(|own| own.path == *path) {
                    let mut renamed = Pattern::clone(own);
                    renamed.notes.name = Notes::line(or_unnamed(name));
                    start_writing(&mut tasks, path.clone(), renamed);
                }
            }
            MyPatternCommand::Delete(path) => {
                remove_file(path)?;
                patterns.0.retain(|own| own.path != *path);
            }
        }
    }
    Ok(())
}

fn or_unnamed(name: &str) -> &str {
    if name.trim().is_empty() {
        "Unnamed"
    } else {
        name
    }
}

/// It is never that of another pattern of the same name.
fn fresh_path(folder: &Path, name: &str) -> PathBuf {
    let suffix: u32 = rand::random();
    folder.join(format!("{}-{suffix:08x}.rle", file_stem(name)))
}

/// A selection may hold millions of cells, so its file is written off the frame.
fn start_writing(tasks: &mut Tasks, path: PathBuf, pattern: Pattern) {
    tasks.start(Purpose::Write, "Saving", move |control| {
        // RLE holds everything, so there is nothing to warn of.
        format::save(&path, &pattern.board, &pattern.notes, control)?;
        let pattern = Arc::new(pattern);
        Ok(Written(MyPattern { pattern, path }))
    });
}

fn list_written(
    mut written: MessageReader<Written>,
    mut patterns: ResMut<MyPatterns>,
    mut notices: MessageWriter<Notice>,
) {
    for Written(new) in written.read() {
        if let Some(old) = patterns.0.iter_mut().find(|old| old.path == new.path) {
            *old = new.clone();
        } else {
            patterns.0.push(new.clone());
            notices.write(Notice::news("Saved to My patterns"));
        }
    }
}

/// A file that another copy of the game has removed is as good as removed.
fn remove_file(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::from(error).in_file(path)),
        _ => Ok(()),
    }
}
