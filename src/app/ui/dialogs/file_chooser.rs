//! The dialog in which the player chooses a file to open or save. egui draws it, so it is the same
//! on every operating system.

use std::path::{Path, PathBuf};

use bevy::prelude::{MessageReader, Res, ResMut, Resource};
use bevy_egui::egui::{Align2, Key, LayerId, Order, Vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::common::Settings;
use crate::app::files::{ChooseFile, FileUse, UseFile};
use crate::app::grid::Grid;
use crate::app::storage::file_stem;
use crate::app::ui::theme::dialog_style;
use crate::app::ui::{Requests, WindowSpace};
use crate::life::files::has_extension;
use crate::life::format::Format;
use crate::life::game::Game;
use crate::life::picture::ExportOptions;

/// The extensions of the files that the Open dialog lists at first. It can show all files too.
const OPENABLE_EXTENSIONS: [&str; 12] = [
    "rle", "mc", "cells", "lif", "life", "mcl", "l", "txt", "gz", "game", "puzzle", "zip",
];
/// The name of the file dialog's filter for the [`OPENABLE_EXTENSIONS`].
const OPENABLE_FILTER_NAME: &str = "Patterns, games and puzzles";
/// The name of the file dialog's filter for zip archives.
const ARCHIVE_FILTER_NAME: &str = "Zip archives";
/// The file dialog's initial size, in points.
const SIZE: Vec2 = Vec2::new(740.0, 460.0);
/// The space, in points, that is subtracted from the window's size to leave room for the file
/// dialog's title and margins.
const MARGIN: Vec2 = Vec2::new(40.0, 80.0);

/// The state of the dialog in which the player picks a file to open, save or export.
#[derive(Resource, Default)]
pub struct FileChooser {
    /// The dialog and what its file is wanted for, while it is open.
    open: Option<(FileUse, FileDialog)>,
    /// The folder that was last saved or exported to. The dialog starts there the next time, unless
    /// it is saving a game that has a file of its own.
    last_saved_in: Option<PathBuf>,
}

/// Returns the name and extension of each format that can be written for `file_use`, with the
/// default first. The list is empty if the file is to be read.
fn writable_formats(file_use: FileUse) -> &'static [(&'static str, &'static str)] {
    match file_use {
        FileUse::Open | FileUse::AddFolder | FileUse::AddArchive => &[],
        FileUse::Save => &[
            ("RLE", "rle"),
            ("Macrocell", "mc"),
            ("Plain text", "cells"),
            ("Life 1.06", "lif"),
        ],
        FileUse::Png => &[("PNG picture", "png")],
        FileUse::Gif => &[("GIF animation", "gif")],
    }
}

/// Returns the file dialog's title for `file_use`.
fn title(file_use: FileUse) -> &'static str {
    match file_use {
        FileUse::Open => "Open a pattern or a game",
        FileUse::AddFolder => "Add a folder of patterns",
        FileUse::AddArchive => "Add a zip archive of patterns",
        FileUse::Save => "Save the board",
        FileUse::Png => "Export a picture",
        FileUse::Gif => "Export an animation",
    }
}

/// Returns the folder in which the file dialog starts when there is no better one: the player's
/// documents, or else the working directory.
fn default_folder() -> PathBuf {
    let folders = directories::UserDirs::new();
    let documents = folders.as_ref().and_then(|folders| folders.document_dir());
    documents.unwrap_or(Path::new(".")).to_owned()
}

/// Returns an open file dialog for `file_use`, which starts in `folder` and proposes `name`.
fn build_dialog(file_use: FileUse, folder: PathBuf, name: &str) -> FileDialog {
    let mut dialog = FileDialog::new()
        .title(title(file_use))
        .initial_directory(folder)
        .default_file_name(name)
        .default_size(SIZE)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO);
    if !file_use.is_written() {
        return configure_for_reading(dialog, file_use);
    }
    for (format, extension) in writable_formats(file_use) {
        dialog = dialog.add_save_extension(format, extension);
        // Selecting a format rewrites the name's extension, so a name such as GUN.RLE or
        // gun.mc.gz is shown with no format selected.
        if Path::new(name).extension() == Some(extension.as_ref()) {
            dialog = dialog.default_save_extension(format);
        }
    }
    dialog.save_file();
    dialog
}

/// Opens a file dialog to pick an existing folder, archive or pattern file, whichever `file_use`
/// needs.
fn configure_for_reading(mut dialog: FileDialog, file_use: FileUse) -> FileDialog {
    let (name, extensions): (_, &'static [&str]) = match file_use {
        FileUse::AddFolder => {
            dialog.pick_directory();
            return dialog;
        }
        FileUse::AddArchive => (ARCHIVE_FILTER_NAME, &["zip"]),
        _ => (OPENABLE_FILTER_NAME, &OPENABLE_EXTENSIONS),
    };
    let filter = Filter::new(move |path: &Path| has_extension(path, extensions));
    dialog = dialog.add_file_filter(name, filter);
    dialog = dialog.default_file_filter(name);
    dialog.pick_file();
    dialog
}

/// Returns the file name that the dialog proposes for saving or exporting a game. That is the name
/// of the game's own file if it has one, with another extension if its own cannot be written.
fn proposed_name(game: &Game, file_use: FileUse) -> String {
    let Some((_, usual_extension)) = writable_formats(file_use).first() else {
        return String::new();
    };
    let name = match game.file() {
        Some(file) if has_writable_extension(file, file_use) => file.to_owned(),
        Some(file) => file.with_extension(usual_extension),
        None => Path::new(&file_stem(&game.notes().name)).with_extension(usual_extension),
    };
    let name = name.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// True if the extension of `path` names a format that can be written for `file_use`. That of a
/// name such as "gun v1.2" does not, and "gun" has none.
fn has_writable_extension(path: &Path, file_use: FileUse) -> bool {
    match file_use {
        FileUse::Png | FileUse::Gif => ExportOptions::format_for(path).is_ok(),
        _ => path.extension().is_some() && Format::from_path(path).is_ok(),
    }
}

/// Opens the file dialog for each [`ChooseFile`] request, in the folder that was last used for that
/// purpose.
pub fn open(
    mut requests: MessageReader<ChooseFile>,
    grid: Res<Grid>,
    settings: Res<Settings>,
    mut chooser: ResMut<FileChooser>,
) {
    for &ChooseFile(file_use) in requests.read() {
        let own_folder = grid.game.file().and_then(Path::parent);
        let last_folder = if file_use == FileUse::Save && own_folder.is_some_and(Path::is_dir) {
            own_folder
        } else if file_use.is_written() {
            chooser.last_saved_in.as_deref()
        } else {
            settings.recent.first().and_then(|path| path.parent())
        };
        let folder = last_folder.filter(|folder| folder.is_dir());
        let folder = folder.map_or_else(default_folder, Path::to_owned);
        let name = proposed_name(&grid.game, file_use);
        chooser.open = Some((file_use, build_dialog(file_use, folder, &name)));
    }
}

/// Draws the file dialog if it is open, and sends [`UseFile`] when the player has picked a file.
pub fn show(space: Res<WindowSpace>, mut chooser: ResMut<FileChooser>, mut requests: Requests) {
    let Some((file_use, mut dialog)) = chooser.open.take() else {
        return;
    };
    let context = space.context();
    // The / key makes the dialog edit the path of its folder. A player who types it is beginning an
    // absolute path, so that folder must be the root.
    let has_typed_slash = context.input(|input| input.key_pressed(Key::Slash));
    if has_typed_slash && !file_use.is_written() && !context.egui_wants_keyboard_input() {
        dialog = build_dialog(file_use, PathBuf::from("/"), "");
    }
    dialog.config_mut().max_size = Some(context.content_rect().size() - MARGIN);
    let usual_style = context.global_style();
    context.set_global_style(dialog_style(&usual_style));
    dialog.update(context);
    context.set_global_style(usual_style);
    if *dialog.state() == DialogState::Open {
        // The dialog blocks the pointer by itself. Making its layer modal also keeps key presses
        // from reaching the game.
        let layer = LayerId::new(Order::Middle, dialog.get_window_id());
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        chooser.open = Some((file_use, dialog));
        return;
    }
    context.request_repaint();
    let Some(mut path) = dialog.take_picked() else {
        return;
    };
    if let Some((_, extension)) = writable_formats(file_use).first() {
        let folder = path.parent().map_or_else(default_folder, Path::to_owned);
        chooser.last_saved_in = Some(folder.clone());
        // A name without a known extension gets the default one. If that file exists, the dialog is
        // opened again with the full name, so that it asks before replacing it.
        if !has_writable_extension(&path, file_use)
            && path.add_extension(extension)
            && path.exists()
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            chooser.open = Some((file_use, build_dialog(file_use, folder, &name)));
            return;
        }
    }
    requests.send(UseFile(file_use, path));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::game::{DEFAULT_HISTORY_BUDGET, NewGame};
    use crate::life::pattern::Notes;
    use crate::life::testing::parse_board;

    #[test]
    fn files_are_offered_in_any_letter_case() {
        let is_offered = |name| has_extension(Path::new(name), &OPENABLE_EXTENSIONS);
        assert!(is_offered("GLIDER.RLE"));
        assert!(is_offered("gun.Mc.Gz"));
        assert!(!is_offered("GLIDER.DOC"));
    }

    #[test]
    fn a_game_is_proposed_under_the_name_of_its_file() {
        for (file, file_use, expected) in [
            (None, FileUse::Save, "my-gun.rle"),
            (Some("/a/Gun v1.2.mc.gz"), FileUse::Save, "Gun v1.2.mc.gz"),
            (Some("/a/GLIDER.RLE"), FileUse::Save, "GLIDER.RLE"),
            (Some("/a/gun"), FileUse::Save, "gun.rle"),
            (Some("/a/old.mcl"), FileUse::Save, "old.rle"),
            (Some("/a/Gun v1.2.rle"), FileUse::Png, "Gun v1.2.png"),
        ] {
            let start = NewGame {
                file: file.map(PathBuf::from),
                ..NewGame::pattern(parse_board("3o!"), Notes::named("My gun"))
            };
            let game = Game::new(start, DEFAULT_HISTORY_BUDGET);
            assert_eq!(proposed_name(&game, file_use), expected);
        }
    }
}
