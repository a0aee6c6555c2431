//! The actions that reach outside the game: files, dialogs and the clipboard.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Controls;
use crate::app::action::{Action, FileUse};
use crate::app::jobs::Purpose;
use crate::app::storage;
use crate::life::analysis::period_within;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::format::{self, Format};
use crate::life::pattern::Notes;
use crate::life::picture::Export;
use crate::life::text::counted;

/// A dialog that gives no file sooner than this was never shown.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

impl FileUse {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the board",
            Self::Png => "Export a picture",
            Self::Gif => "Export an animation",
        }
    }

    pub fn suggested_name(self, notes: &Notes) -> String {
        if self == Self::Open {
            String::new()
        } else {
            self.completed(storage::file_stem(&notes.name).into())
                .display()
                .to_string()
        }
    }

    /// With the usual extension, if it is a new file that has none.
    pub fn completed(self, path: PathBuf) -> PathBuf {
        match self {
            _ if path.extension().is_some() || (path.is_absolute() && path.is_dir()) => path,
            Self::Open => path,
            Self::Save => path.with_extension("rle"),
            Self::Png => path.with_extension("png"),
            Self::Gif => path.with_extension("gif"),
        }
    }
}

impl Controls<'_> {
    pub(super) fn choose_file(&mut self, file_use: FileUse) {
        if self
            .tasks
            .running
            .iter()
            .any(|task| task.purpose == Purpose::Choose)
        {
            return;
        }
        let name = file_use.suggested_name(self.grid.game.notes());
        let folder = self
            .settings
            .recent
            .first()
            .and_then(|path| path.parent())
            .map(Path::to_owned);
        self.start(Purpose::Choose, "Choosing a file", move |_| {
            let mut dialog = rfd::FileDialog::new()
                .set_title(file_use.title())
                .set_file_name(name);
            if let Some(folder) = folder {
                dialog = dialog.set_directory(folder);
            }
            let started = Instant::now();
            Ok(
                match if file_use == FileUse::Open {
                    dialog.pick_file()
                } else {
                    dialog.save_file()
                } {
                    // The dialog has not asked about replacing a file of the completed name.
                    Some(path) => vec![Action::File(
                        file_use,
                        Some(file_use.completed(path.clone()))
                            .filter(|new| !new.exists())
                            .unwrap_or(path),
                    )],
                    None if started.elapsed() < QUICKEST_CANCEL => vec![Action::Browse(file_use)],
                    None => Vec::new(),
                },
            )
        });
    }

    pub(super) fn use_file(&mut self, file_use: FileUse, path: PathBuf) {
        let (board, notes) = (self.grid.board().clone(), self.grid.game.notes().clone());
        match file_use {
            FileUse::Open => self.start(Purpose::NewGame, "Opening", move |control| {
                let pattern = format::open(&path, None, control)?.named_after(&path);
                Ok(vec![Action::Opened(path, Arc::new(pattern))])
            }),
            FileUse::Save => self.start(Purpose::Write, "Saving", move |control| {
                let warnings = format::save(&path, &board, &notes, control)?;
                Ok(vec![Action::Saved(path, warnings)])
            }),
            FileUse::Png | FileUse::Gif => {
                let (export, selected) = (
                    self.export(),
                    self.editor.selection.map(|_| self.editor.subject(&board)),
                );
                self.start(Purpose::Write, "Exporting", move |control| {
                    let limits = EngineConfig::for_window();
                    // A selected oscillator may reach past the selection in its other phases.
                    let repeats = |alone: &Board| {
                        period_within(alone, None, 512, limits, &control.silent())
                            .is_ok_and(|cycle| cycle.is_some())
                    };
                    let picture = match selected.filter(|alone| {
                        file_use == FileUse::Gif && alone.cells.leaves() < 1000 && repeats(alone)
                    }) {
                        Some(alone) => Export {
                            area: None,
                            ..export
                        }
                        .write(&path, &alone, limits, control)?,
                        None => export.write(&path, &board, limits, control)?,
                    };
                    Ok(vec![Action::Tell(format!(
                        "Exported {} to {}",
                        counted(picture.frames.into(), "frame"),
                        path.display()
                    ))])
                });
            }
        }
    }

    fn export(&self) -> Export {
        let settings = &self.settings;
        let colours = Export {
            theme: settings.theme,
            colouring: settings.colouring,
            trails: settings.trails,
            ..Export::default()
        };
        if let Some(area) = self.editor.selection {
            return Export {
                area: Some(area),
                ..colours
            };
        }
        let viewport = self.view.viewport();
        let pixels = self.view.points_per_cell()
            * self.view.pixels_per_point
            * f64::from(viewport.scale).exp2();
        Export {
            area: Some(viewport.area()),
            scale: viewport.scale,
            cell_pixels: Some(pixels.round() as u32),
            ..colours
        }
    }

    pub(super) fn copy(&mut self) -> Result<()> {
        let subject = self.editor.subject(self.grid.board());
        let notes = if self.editor.selection.is_some() {
            &Notes::default()
        } else {
            self.grid.game.notes()
        };
        let text = Format::Clipboard.text(&subject, notes, &Control::default())?;
        self.clipboard
            .as_mut()
            .ok_or_else(no_clipboard)?
            .set_text(&text);
        self.notices.tell(&format!(
            "Copied {} as RLE",
            counted(subject.cells.population(), "cell")
        ));
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<()> {
        let text = self
            .clipboard
            .as_mut()
            .ok_or_else(no_clipboard)?
            .get_text()
            .unwrap_or_default();
        self.start(Purpose::Edit, "Pasting", move |control| {
            let pattern = format::read(text.as_bytes(), None, control)
                .map_err(|error| error.in_file("The clipboard".as_ref()))?;
            Ok(vec![Action::Pasted(Arc::new(pattern))])
        });
        Ok(())
    }

    pub(super) fn keep_pattern(&mut self, name: &str) -> Result<()> {
        self.selection()?;
        let subject = self.editor.subject(self.grid.board());
        self.storage.keep_pattern(
            name,
            &subject.with_cells(&subject.cells.at_origin()).restarted(),
        )?;
        self.notices.tell("Saved to My patterns, in the library");
        Ok(())
    }

    pub(super) fn resume(&mut self, path: PathBuf) {
        self.storage.saved_games.retain(|(known, _)| *known != path);
        self.start(Purpose::NewGame, "Resuming", move |control| {
            Ok(vec![Action::Resumed(Arc::new(storage::read_game(
                &path, control,
            )?))])
        });
    }
}

fn no_clipboard() -> Error {
    Error::invalid("there is no clipboard")
}
