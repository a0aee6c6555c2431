//! The drawer of built-in patterns, and the player's own.

use std::sync::Arc;

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{CollapsingHeader, Panel, TextEdit, Ui};

use super::outbox::Outbox;
use super::pictures::{self, Thumbnails};
use super::surface::Surface;
use super::widgets::scrolling;
use crate::app::editing::TakeInHand;
use crate::app::games::PlayPattern;
use crate::app::storage::MyPatterns;
use crate::life::library::{GROUPS, search_key};
use crate::life::pattern::Pattern;

/// Draws the drawer.
pub fn show(
    mut surface: ResMut<Surface>,
    mine: Res<MyPatterns>,
    mut search: Local<String>,
    mut thumbnails: Local<Thumbnails>,
    mut outbox: Outbox,
) {
    surface.panel("drawer", Panel::right("drawer").exact_size(300.0), |ui| {
        ui.heading("Patterns");
        ui.add(TextEdit::singleline(&mut *search).hint_text("Search"));
        let wanted = search_key(&search);
        let matches = |text: &str| search_key(text).contains(&wanted);
        scrolling(ui, |ui| {
            for pattern in mine.iter().filter(|pattern| matches(&pattern.notes.name)) {
                row(
                    ui,
                    &pattern.notes.name,
                    "",
                    || pattern.clone(),
                    &mut thumbnails,
                    &mut outbox,
                );
            }
            for group in GROUPS.iter() {
                let header =
                    CollapsingHeader::new(group.name).open((!wanted.is_empty()).then_some(true));
                header.show_unindented(ui, |ui| {
                    for entry in group
                        .entries
                        .iter()
                        .filter(|entry| matches(entry.name) || matches(entry.sentence))
                    {
                        let open = || Arc::new(entry.open(None).unwrap_or_default());
                        row(
                            ui,
                            entry.name,
                            entry.sentence,
                            open,
                            &mut thumbnails,
                            &mut outbox,
                        );
                    }
                });
            }
        });
    });
}

fn row(
    ui: &mut Ui,
    name: &str,
    sentence: &str,
    open: impl Fn() -> Arc<Pattern>,
    thumbnails: &mut Thumbnails,
    outbox: &mut Outbox,
) {
    let picture = thumbnails.get(name, || open().board.cells.clone());
    let row = pictures::clickable_row(ui, &format!("Play {name}"), false, |ui| {
        pictures::square(ui, 56.0, Some(picture));
        pictures::caption(ui, |ui| {
            ui.strong(name);
            ui.small(sentence);
            if ui.small_button("Stamp").clicked() {
                outbox.send(TakeInHand(open()));
            }
        });
    });
    if row.clicked() {
        outbox.send(PlayPattern(open()));
    }
}
