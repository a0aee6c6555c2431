//! The folder of the player's own patterns, each an RLE file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::Deref;

use super::folders::{create_folder, file_stem};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::format;
use crate::life::pattern::{Notes, Pattern};

/// A pattern that the player has added to the library.
#[derive(Clone, Debug, Deref)]
pub struct MyPattern {
    /// Its cells and its name.
    #[deref]
    pub pattern: Arc<Pattern>,
    /// Its file, by which it is known, since names may be alike.
    pub path: PathBuf,
}

/// Reads the pattern in one of the folder's files.
pub fn read_pattern(path: &Path) -> Result<MyPattern> {
    let pattern = format::open(path, None, &Control::default())?;
    Ok(MyPattern {
        pattern: Arc::new(pattern.named_after(path)),
        path: path.to_owned(),
    })
}

/// Writes `board` to a new file in `folder`, which is never that of another pattern.
pub fn add_pattern(
    folder: &Path,
    board: &Board,
    name: &str,
    control: &Control,
) -> Result<MyPattern> {
    create_folder(folder)?;
    let pattern = Pattern::new(board, Notes::named(or_unnamed(name)));
    let suffix: u32 = rand::random();
    let file_name = format!("{}-{suffix:08x}.rle", file_stem(&pattern.notes.name));
    write_pattern(folder.join(file_name), pattern, control)
}

/// Gives another name to the pattern in a file. It fails if the file has been deleted, and does
/// not bring it back.
pub fn rename_pattern(path: &Path, name: &str) -> Result<MyPattern> {
    let mut pattern = Arc::unwrap_or_clone(read_pattern(path)?.pattern);
    pattern.notes.name = Notes::line(or_unnamed(name));
    write_pattern(path.to_owned(), pattern, &Control::default())
}

fn write_pattern(path: PathBuf, pattern: Pattern, control: &Control) -> Result<MyPattern> {
    // RLE holds everything, so there is nothing to warn of.
    format::save(&path, &pattern.board, &pattern.notes, control)?;
    let pattern = Arc::new(pattern);
    Ok(MyPattern { pattern, path })
}

fn or_unnamed(name: &str) -> &str {
    if name.trim().is_empty() {
        "Unnamed"
    } else {
        name
    }
}
