//! The patterns that the player has added to the library, each an RLE file.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::folders::{Folders, create_folder, file_stem, files_in};
use crate::app::editing::Selection;
use crate::app::grid::Grid;
use crate::app::notices::{Notice, report_error};
use crate::app::stage::Stage;
use crate::life::atomic::write_file;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::format::{self, Format};
use crate::life::pattern::{Notes, Pattern};

/// Reads [`MyPatterns`] at the start, and answers [`KeepPattern`].
pub fn plugin(app: &mut App) {
    app.init_resource::<MyPatterns>()
        .add_message::<KeepPattern>();
    app.add_systems(Startup, read_patterns);
    app.add_systems(
        PreUpdate,
        keep_pattern.pipe(report_error).in_set(Stage::Request),
    );
}

/// The player's own patterns.
#[derive(Resource, Default, Deref)]
pub struct MyPatterns(Vec<Arc<Pattern>>);

/// Asks for the selection to join [`MyPatterns`] under this name.
#[derive(Message, Clone, Debug)]
pub struct KeepPattern(pub String);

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
            Ok(pattern) => patterns.0.push(Arc::new(pattern.named_after(&path))),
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
    mut patterns: ResMut<MyPatterns>,
    mut notices: MessageWriter<Notice>,
) -> Result<()> {
    for KeepPattern(name) in requests.read() {
        selection.required()?;
        let selected = selection.subject(grid.board());
        let board = selected.with_cells(&selected.cells.at_origin()).restarted();
        let notes = Notes::named(if name.trim().is_empty() {
            "Unnamed"
        } else {
            name
        });
        let pattern = Pattern::new(&board, notes);
        write_pattern(&folders.patterns()?, &pattern)?;
        patterns.0.push(Arc::new(pattern));
        notices.write(Notice::news("Saved to My patterns"));
    }
    Ok(())
}

/// Never replaces a pattern of the same name.
fn write_pattern(folder: &Path, pattern: &Pattern) -> Result<()> {
    let text = Format::Clipboard.text(&pattern.board, &pattern.notes, &Control::default())?;
    create_folder(folder)?;
    let name = format!(
        "{}-{:08x}.rle",
        file_stem(&pattern.notes.name),
        rand::random::<u32>()
    );
    write_file(
        &folder.join(name),
        |out| Ok(out.write_all(text.as_bytes())?),
    )
}
