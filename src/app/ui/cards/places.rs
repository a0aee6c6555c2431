//! The card with the buttons that take the pattern in hand through the places where it works.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;

use super::stack::CardStack;
use crate::app::building::{BoardPaths, HeldPiece, PlaceCommand, PlaceList, TogglePaths};
use crate::app::common::Settings;
use crate::app::editing::{Hand, HandCommand, ToggleCell};
use crate::app::grid::Grid;
use crate::app::input::CONTROL_KEY;
use crate::app::ui::Requests;
use crate::app::ui::kit::{from_left, from_right};
use crate::life::fitting::Role;

/// Adds the card if the pattern in hand is a part and the board has paths to fit it to, or if it is
/// a gun or a ship and the board has anything to aim at.
pub fn show(
    (hand, grid, settings): (Res<Hand>, Res<Grid>, Res<Settings>),
    (held, paths): (Res<HeldPiece>, Res<BoardPaths>),
    list: Res<PlaceList>,
    mut last_role: Local<Option<Role>>,
    mut cards: ResMut<CardStack>,
) {
    // A pattern is studied again whenever it is turned, and the card must not blink meanwhile.
    *last_role = held.role().or(*last_role);
    let shows_lone = paths.shows_lone_ships(&paths.latest);
    let has_paths = paths
        .latest
        .list
        .iter()
        .any(|path| path.is_stream || shows_lone);
    let progress = list.progress();
    match *last_role {
        Some(Role::Part) if has_paths => {
            let are_shown = settings.show_paths;
            let snaps = are_shown && !hand.never_snaps;
            cards.add(move |ui, requests| {
                place_buttons(ui, ("Places where it works", "Place"), progress, requests);
                let switch = requests.switch(ui, "Snap to paths", snaps, HandCommand::SetSnapping);
                if switch.clicked() && !are_shown {
                    requests.send(TogglePaths);
                }
                switch.on_hover_text(format!("Hold {CONTROL_KEY} to place it freely just once"));
            });
        }
        Some(Role::Gun | Role::Ship) if !grid.board().cells.is_empty() => {
            cards.add(move |ui, requests| {
                place_buttons(ui, ("Ways to hit something", "Way"), progress, requests)
            });
        }
        _ => {}
    }
}

/// Adds the row with the buttons for the previous and the next place. It has the `heading` until a
/// place is chosen. From then on it counts them by their `noun` and `progress`, and has a button
/// that puts the pattern there.
fn place_buttons(
    ui: &mut Ui,
    (heading, noun): (&str, &str),
    progress: Option<(usize, usize)>,
    requests: &mut Requests,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        from_right(ui, |ui| {
            requests.icon(ui, icons::CARET_RIGHT, "Next place", PlaceCommand::Next);
            requests.icon(
                ui,
                icons::CARET_LEFT,
                "Previous place",
                PlaceCommand::Previous,
            );
            if progress.is_some() {
                requests.text_button(ui, "Put it here", ToggleCell);
            }
            let count = progress.map(|(number, count)| format!("{noun} {number} of {count}"));
            from_left(ui, |ui| ui.label(count.as_deref().unwrap_or(heading)));
        });
    });
}
