//! The drawer of built-in patterns, and the player's own.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, CollapsingHeader, CursorIcon, Label, Layout, RichText, Sense, TextEdit, Ui, Vec2,
};

use super::thumbnail::{self, Picture};
use super::{Screen, drawer_heading, scrolling};
use crate::app::action::{Action, Command};
use crate::life::library::{Entry, GROUPS, search_key};
use crate::life::pattern::Pattern;
use crate::life::text::counted;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    drawer_heading(ui, screen, "Patterns", Command::Library);
    ui.add(
        TextEdit::singleline(&mut screen.fields.search)
            .hint_text("Search")
            .desired_width(f32::INFINITY),
    );
    let wanted = search_key(&screen.fields.search);
    let matches = |texts: &[&str]| {
        wanted.is_empty() || texts.iter().any(|text| search_key(text).contains(&wanted))
    };
    scrolling(ui, |ui| {
        let mine: Vec<_> = screen
            .storage
            .my_patterns
            .iter()
            .enumerate()
            .filter(|(_, pattern)| matches(&[&pattern.notes.name]))
            .collect();
        let folder = screen.storage.patterns_folder().unwrap_or_default();
        let mut found = !mine.is_empty();
        group(
            ui,
            "My patterns",
            &format!("Kept in {}", folder.display()),
            !wanted.is_empty(),
            mine,
            |ui, (index, pattern)| {
                let size = counted(pattern.board.cells.population(), "cell");
                entry(
                    ui,
                    screen,
                    &index.to_string(),
                    [&pattern.notes.name, &size, ""],
                    || pattern.clone(),
                );
            },
        );
        for known in GROUPS.iter() {
            let entries: Vec<_> = known
                .entries
                .iter()
                .filter(|entry| matches(&[entry.name, entry.claim, entry.sentence, known.name]))
                .collect();
            found |= !entries.is_empty();
            let is_folded = group(
                ui,
                known.name,
                known.about,
                !wanted.is_empty(),
                entries,
                |ui, built_in: &Entry| {
                    let open = || Arc::new(built_in.open(None).unwrap_or_default());
                    entry(
                        ui,
                        screen,
                        built_in.name,
                        [built_in.name, built_in.claim, built_in.sentence],
                        open,
                    );
                },
            );
            if is_folded {
                preview(ui, screen, &known.entries);
            }
        }
        if !found {
            ui.weak("No pattern matches.");
        }
    });
}

/// The first few of a folded group, as pictures to click.
fn preview(ui: &mut Ui, screen: &mut Screen, entries: &[Entry]) {
    ui.horizontal(|ui| {
        for entry in entries.iter().take(5) {
            let open = || entry.open(None).unwrap_or_default();
            let (frame, response) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::CLICK);
            screen.fields.thumbnails.draw(
                ui.painter(),
                frame,
                screen.settings.theme,
                entry.name,
                || open().board.cells,
            );
            if response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text(format!("{}\n{}", entry.name, entry.sentence))
                .clicked()
            {
                screen.emit(Action::Pick(Arc::new(open())));
            }
        }
    });
}

/// Tells whether it is shown folded.
fn group<T>(
    ui: &mut Ui,
    name: &str,
    about: &str,
    is_searching: bool,
    items: Vec<T>,
    mut show: impl FnMut(&mut Ui, T),
) -> bool {
    if items.is_empty() {
        return false;
    }
    let header = CollapsingHeader::new(RichText::new(format!("{name} ({})", items.len())).strong())
        .id_salt((name, is_searching));
    let section = header.default_open(is_searching).show_unindented(ui, |ui| {
        ui.label(RichText::new(about).small().weak());
        items.into_iter().for_each(|item| show(ui, item));
    });
    if section.body_returned.is_none() {
        ui.label(RichText::new(about).small().weak());
    }
    section.body_returned.is_none()
}

fn entry(
    ui: &mut Ui,
    screen: &mut Screen,
    key: &str,
    [name, claim, sentence]: [&str; 3],
    open: impl Fn() -> Arc<Pattern>,
) {
    let picture = Picture {
        key,
        side: 56.0,
        cells: || open().board.cells.clone(),
    };
    let is_loaded = screen.grid.game.notes().name == name;
    let row = thumbnail::row(
        ui,
        screen,
        &format!("Play {name}"),
        picture,
        is_loaded,
        |ui, screen| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if ui
                        .small_button("Stamp")
                        .on_hover_text("Add it to the board in play, wherever you click")
                        .clicked()
                    {
                        screen.emit(Action::Hold(open()));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                        ui.add(Label::new(RichText::new(name).strong()).wrap())
                    });
                });
            });
            ui.label(RichText::new(claim).small().weak());
            ui.small(sentence);
        },
    );
    if row.clicked() {
        screen.emit(Action::Pick(open()));
    }
}
