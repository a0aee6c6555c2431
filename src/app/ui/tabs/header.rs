//! The top of the side panel: the game's name and logo, and a button for each tab.

use bevy::prelude::{Res, ResMut, State};
use bevy_egui::egui::{
    Align2, FontId, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use crate::app::common::LayoutCommand::{Open, Show};
use crate::app::common::{LayoutCommand, MenuPage, Screen, Tab};
use crate::app::input::tooltip;
use crate::app::ui::kit::{UiColours, bold, bold_family, caption, from_right, show_focus};
use crate::app::ui::requests::Requests;
use crate::app::ui::window_space::WindowSpace;

/// The height of a tab's button, in points.
const TAB_HEIGHT: f32 = 48.0;
/// The side of the square logo, in points.
const LOGO_SIDE: f32 = 36.0;

/// The buttons under the heading, from left to right: the request that each sends, its icon and its
/// label. All but one open a tab.
const BUTTONS: [(LayoutCommand, &str, &str); 6] = [
    (Show(Tab::Board), icons::GAME_CONTROLLER, "Board"),
    (Show(Tab::Patterns), icons::SQUARES_FOUR, "Patterns"),
    (
        Open(Screen::Menu(MenuPage::Puzzles)),
        icons::PUZZLE_PIECE,
        "Puzzles",
    ),
    (Show(Tab::Discover), icons::BINOCULARS, "Discover"),
    (Show(Tab::Files), icons::FOLDER_OPEN, "Files"),
    (Show(Tab::Settings), icons::GEAR_SIX, "Settings"),
];

/// Draws the side panel with its title and tab buttons, and leaves the room under them for the tab
/// that is open.
pub fn show(mut space: ResMut<WindowSpace>, open: Res<State<Tab>>, mut requests: Requests) {
    space.side_panel(|ui| {
        ui.horizontal(|ui| {
            add_logo(ui);
            ui.add_space(4.0);
            caption(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(bold("Game of Life", 19.0));
                ui.weak("Lifeboard");
            });
            from_right(ui, |ui| gallery_button(ui, &mut requests));
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let width = ui.available_width() / BUTTONS.len() as f32;
            for (command, icon, label) in BUTTONS {
                let mut response = tab_button(ui, width, icon, label, command == Show(**open));
                // The tooltip names the key that opens the tab, though that key and a click send
                // different commands.
                let key_command = match command {
                    Show(Tab::Patterns) => LayoutCommand::SearchPatterns,
                    Show(tab) => LayoutCommand::Toggle(tab),
                    _ => LayoutCommand::ToggleMenu,
                };
                if let Some(text) = tooltip(&key_command) {
                    response = response.on_hover_text(text);
                }
                if response.clicked() {
                    requests.send(command);
                }
            }
        });
    });
}

/// Adds the game's logo, a glider on a grid of 3 by 3 tiles.
fn add_logo(ui: &mut Ui) {
    const GLIDER: [&str; 3] = [".O.", "..O", "OOO"];
    let UiColours { life, control, .. } = UiColours::current(ui.ctx());
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(LOGO_SIDE), Sense::hover());
    let pitch = LOGO_SIDE / 3.0;
    for (row, cells) in GLIDER.into_iter().enumerate() {
        for (column, cell) in cells.chars().enumerate() {
            let corner = frame.min + vec2(column as f32, row as f32) * pitch;
            let tile = Rect::from_min_size(corner, Vec2::splat(pitch)).shrink(1.0);
            let colour = if cell == 'O' { life } else { control };
            ui.painter().rect_filled(tile, 3.0, colour);
        }
    }
}

/// Adds the button for one tab of the side panel: an icon above a label, highlighted if the tab is
/// open.
fn tab_button(ui: &mut Ui, width: f32, icon: &str, label: &str, is_open: bool) -> Response {
    let colours = UiColours::current(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(width, TAB_HEIGHT), Sense::click());
    let mut icon_font = FontId::proportional(19.0);
    let mut colour = colours.weak;
    if is_open {
        ui.painter().rect_filled(rect, 10.0, colours.chosen);
        icon_font.family = bold_family();
        colour = colours.life;
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 10.0, colours.card);
    }
    for (anchor, text, font) in [
        (Align2::CENTER_TOP, icon, icon_font),
        (Align2::CENTER_BOTTOM, label, FontId::proportional(10.5)),
    ] {
        let position = anchor.pos_in_rect(&rect.shrink(6.0));
        ui.painter().text(position, anchor, text, font, colour);
    }
    show_focus(ui, &response);
    let name = format!("{label} tab");
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, &name));
    response
}

/// Adds the button that opens the gallery of rules.
fn gallery_button(ui: &mut Ui, requests: &mut Requests) {
    let open = Open(Screen::Menu(MenuPage::Rules));
    ui.spacing_mut().button_padding.x = 7.0;
    requests.button(ui, icons::PLANET, "Other rules", open);
}
