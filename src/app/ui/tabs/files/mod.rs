//! The Files tab: buttons that open, save and export files, and the [`GameList`] of stored games.

mod stored_games;

use bevy::prelude::Res;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;
use stored_games::GameList;

use crate::app::common::{SettingChange, Settings};
use crate::app::files::{ChooseFile, FileUse, OpenClipboard, UseFile};
use crate::app::ui::kit::{Choice, footnote, form_menu, primary, titled_card, with_icon};
use crate::app::ui::requests::Requests;
use crate::app::ui::window_space::WindowSpace;

/// The width, in points, of the menu for exporting an animation.
const GIF_MENU_WIDTH: f32 = 240.0;
/// The choices for the longest side of an exported GIF, in pixels.
const GIF_SIDES: [Choice<u32>; 4] = [
    Choice::new(240, "240", ""),
    Choice::new(480, "480", ""),
    Choice::new(800, "800", ""),
    Choice::new(1600, "1,600", ""),
];
/// The choices for the speed of an exported GIF, in generations a second. A GIF counts time in
/// hundredths of a second, and each of these gives a frame a whole number of them.
const GIF_SPEEDS: [Choice<u32>; 5] = [
    Choice::new(2, "2", ""),
    Choice::new(5, "5", ""),
    Choice::new(10, "10", ""),
    Choice::new(25, "25", ""),
    Choice::new(50, "50", ""),
];

/// Draws the Files tab.
pub fn show(
    space: Res<WindowSpace>,
    settings: Res<Settings>,
    mut games: GameList,
    mut requests: Requests,
) {
    space.tab("games", |ui| {
        titled_card(ui, "Files", |ui| file_buttons(ui, &settings, &mut requests));
        titled_card(ui, "Your games", |ui| games.show(ui, &mut requests));
    });
}

/// Adds the buttons that open, save and export files, and the list of recent files.
fn file_buttons(ui: &mut Ui, settings: &Settings, requests: &mut Requests) {
    let [open, save, png] = [FileUse::Open, FileUse::Save, FileUse::Png].map(ChooseFile);
    ui.columns_const(|[left, right]| {
        requests.button(left, icons::FOLDER_OPEN, "Open…", open);
        requests.button(right, icons::FLOPPY_DISK, "Save…", save);
        let picture = requests.button(left, icons::IMAGE, "Picture…", png);
        picture.on_hover_text("A PNG of the selection, or of the view");
        let gif = right.add(with_icon(icons::FILM_STRIP, "Animation…"));
        let gif =
            gif.on_hover_text("A GIF of the selection, or of the view. It follows a spaceship.");
        form_menu(&gif).show(|ui| gif_menu(ui, settings, requests));
    });
    ui.vertical_centered_justified(|ui| {
        requests.button(
            ui,
            icons::CLIPBOARD_TEXT,
            "Open the clipboard",
            OpenClipboard,
        );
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
                requests.send(UseFile(FileUse::Open, path.clone()));
            }
        }
    });
}

/// Fills the Files tab's menu for exporting a GIF: the choices of size and speed, and the Export
/// button.
fn gif_menu(ui: &mut Ui, settings: &Settings, requests: &mut Requests) {
    ui.set_width(GIF_MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 5.0;
    footnote(ui, "Size, in pixels at most");
    requests.choice(ui, &GIF_SIDES, settings.gif_side, SettingChange::GifSide);
    footnote(ui, "Generations a second");
    requests.choice(ui, &GIF_SPEEDS, settings.gif_speed, SettingChange::GifSpeed);
    let export = primary(icons::FILM_STRIP, "Export…");
    let export = requests.control(ui, export, ChooseFile(FileUse::Gif));
    if export.clicked() {
        ui.close();
    }
}
