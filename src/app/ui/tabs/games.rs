//! The tab of files and stored games.

use bevy::prelude::Res;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;

use super::stored_games::GameList;
use crate::app::files::{ChooseFile, FileUse, UseFile};
use crate::app::settings::Settings;
use crate::app::ui::kit::widgets::titled_card;
use crate::app::ui::outbox::Outbox;
use crate::app::ui::surface::Surface;

/// Draws the tab.
pub fn show(
    surface: Res<Surface>,
    settings: Res<Settings>,
    mut games: GameList,
    mut outbox: Outbox,
) {
    surface.tab("games", |ui| {
        titled_card(ui, "Files", |ui| files(ui, &settings, &mut outbox));
        titled_card(ui, "Your games", |ui| games.show(ui, &mut outbox));
    });
}

fn files(ui: &mut Ui, settings: &Settings, outbox: &mut Outbox) {
    ui.columns_const(|[left, right]| {
        outbox.button(left, icons::FOLDER_OPEN, "Open…", ChooseFile(FileUse::Open));
        outbox.button(
            right,
            icons::FLOPPY_DISK,
            "Save…",
            ChooseFile(FileUse::Save),
        );
        let picture = outbox.button(left, icons::IMAGE, "Picture…", ChooseFile(FileUse::Png));
        picture.on_hover_text("A PNG of the selection, or of the view");
        let film = outbox.button(
            right,
            icons::FILM_STRIP,
            "Animation…",
            ChooseFile(FileUse::Gif),
        );
        film.on_hover_text("A GIF of the selection, or of the view");
    });
    if settings.recent.is_empty() {
        return;
    }
    ui.collapsing("Recent files", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in &settings.recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let button = ui.add(Button::new(name).frame_when_inactive(false).truncate());
            if button.on_hover_text(path.to_string_lossy()).clicked() {
                outbox.send(UseFile(FileUse::Open, path.clone()));
            }
        }
    });
}
