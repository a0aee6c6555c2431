//! A file chooser of our own, for desktops that offer none.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Modal, ScrollArea, TextEdit, Ui, vec2};

use super::{Screen, entered};
use crate::app::action::{Action, FileUse};

#[derive(Default)]
pub struct Browser {
    /// What it was last opened for.
    file_use: Option<FileUse>,
    folder: PathBuf,
    /// Folders first. True is a file.
    entries: Vec<(bool, PathBuf)>,
    problem: Option<String>,
    name: String,
}

impl Browser {
    fn enter(&mut self, folder: &Path) {
        match std::fs::canonicalize(folder)
            .and_then(|folder| Ok((std::fs::read_dir(&folder)?, folder)))
        {
            Ok((entries, folder)) => {
                let shown = entries
                    .flatten()
                    .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
                self.entries = shown
                    .map(|entry| (!entry.path().is_dir(), PathBuf::from(entry.file_name())))
                    .collect();
                self.entries
                    .extend(folder.parent().map(|_| (false, "..".into())));
                self.entries.sort();
                (self.folder, self.problem) = (folder, None);
            }
            Err(error) => self.problem = Some(format!("{}: {error}", folder.display())),
        }
    }

    fn typed_path(&self) -> PathBuf {
        let in_home = self
            .name
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| self.folder.join(&self.name))
    }
}

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let browser = &mut screen.fields.browser;
    let is_new =
        std::mem::replace(&mut browser.file_use, screen.layout.browsing) != screen.layout.browsing;
    let Some(file_use) = screen.layout.browsing else {
        return;
    };
    if is_new {
        let recent = screen
            .settings
            .recent
            .first()
            .and_then(|path| path.parent())
            .filter(|folder| folder.is_dir());
        browser.enter(recent.unwrap_or(".".as_ref()));
        browser.name = file_use.suggested_name(screen.grid.game.notes());
    }
    let room = ui.ctx().content_rect().size() - vec2(60.0, 220.0);
    let (mut chosen, mut cancelled) = (None, false);
    let modal = Modal::new("browser".into()).show(ui.ctx(), |ui| {
        ui.set_width(room.x.min(480.0));
        ui.heading(file_use.title());
        ui.weak(browser.folder.to_string_lossy());
        let height = room.y.clamp(40.0, 300.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show_rows(
                ui,
                ui.spacing().interact_size.y,
                browser.entries.len(),
                |ui, rows| {
                    for (is_file, name) in &browser.entries[rows] {
                        let label =
                            format!("{}{}", name.display(), if *is_file { "" } else { "/" });
                        if ui
                            .add(
                                Button::selectable(name.as_os_str() == &*browser.name, &label)
                                    .truncate(),
                            )
                            .clicked()
                        {
                            if *is_file && file_use != FileUse::Open {
                                browser.name = label
                            } else {
                                chosen = Some(browser.folder.join(name))
                            }
                        }
                    }
                },
            );
        let label = ui.weak(if file_use == FileUse::Save {
            "File name, ending in .rle, .cells, .lif, .mc, .rle.gz or .mc.gz"
        } else {
            "File name or path"
        });
        let field = ui
            .add(TextEdit::singleline(&mut browser.name).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let path = file_use.completed(browser.typed_path());
        let replaces = file_use != FileUse::Open && path.is_file();
        // Enter alone never replaces a file.
        let mut accepted = entered(ui, &field) && !replaces;
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        browser
            .problem
            .iter()
            .for_each(|problem| drop(ui.colored_label(ui.visuals().error_fg_color, problem)));
        ui.horizontal(|ui| {
            accepted |= ui
                .button(if replaces {
                    "Replace the existing file"
                } else if file_use == FileUse::Open {
                    "Open"
                } else {
                    "Save"
                })
                .clicked();
            cancelled = ui.button("Cancel").clicked();
        });
        if accepted {
            if path.is_dir() {
                browser.name.clear();
            }
            chosen = Some(path);
        }
    });
    match chosen {
        Some(folder) if folder.is_dir() => browser.enter(&folder),
        Some(path) => {
            screen.layout.browsing = None;
            screen.emit(Action::File(file_use, path));
        }
        None if cancelled || modal.should_close() => screen.layout.browsing = None,
        None => {}
    }
}
