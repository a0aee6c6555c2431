//! The tab of patterns: a few famous ones, the library by kind, and the player's own.

use std::sync::Arc;

use bevy::prelude::{Local, MessageReader, Res};
use bevy_egui::egui::{CollapsingHeader, CursorIcon, Label, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::app::editing::TakeInHand;
use crate::app::games::StartGame;
use crate::app::layout::{LayoutCommand, Tab};
use crate::app::storage::MyPatterns;
use crate::app::ui::kit::buttons::known_as;
use crate::app::ui::kit::pictures::{self, Thumbnails};
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::kit::widgets::{card_frame, entered, field, footnote};
use crate::app::ui::outbox::Outbox;
use crate::app::ui::surface::Surface;
use crate::life::library::{self, Entry, GROUPS, search_key};
use crate::life::pattern::Pattern;
use crate::life::text::counted;

/// What a newcomer should meet first: a ship, a gun, an oscillator, and a long life.
const FEATURED: [&str; 4] = ["Glider", "Gosper glider gun", "Pulsar", "Acorn"];
const LARGE_PICTURE_HEIGHT: f32 = 78.0;
const SMALL_PICTURE_SIDE: f32 = 64.0;
const CARD_MARGIN: i8 = 6;

/// A pattern that has a card.
#[derive(Clone, Copy)]
enum Listed<'a> {
    BuiltIn(&'static Entry),
    /// With its place among the player's patterns, since their names may be alike.
    Own(usize, &'a Arc<Pattern>),
}

impl<'a> Listed<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::BuiltIn(entry) => entry.name,
            Self::Own(_, pattern) => &pattern.notes.name,
        }
    }

    fn sentence(self) -> String {
        match self {
            Self::BuiltIn(entry) => entry.sentence.to_owned(),
            Self::Own(_, pattern) => counted(pattern.board.cells.population(), "cell"),
        }
    }

    fn open(self) -> Arc<Pattern> {
        match self {
            // A test opens every built-in pattern, so this cannot fail.
            Self::BuiltIn(entry) => Arc::new(entry.open(None).unwrap_or_default()),
            Self::Own(_, pattern) => pattern.clone(),
        }
    }
}

/// What every card is drawn with.
struct Cards<'a, 'w, 's> {
    thumbnails: &'a mut Thumbnails,
    outbox: &'a mut Outbox<'w, 's>,
}

/// Draws the tab.
pub fn show(
    surface: Res<Surface>,
    mine: Res<MyPatterns>,
    mut layout: MessageReader<LayoutCommand>,
    mut search: Local<String>,
    mut thumbnails: Local<Thumbnails>,
    mut outbox: Outbox,
) {
    // A player who came by the key has their hands on the keyboard.
    let came_by_key = layout.read().last() == Some(&LayoutCommand::Toggle(Tab::Patterns));
    let mut cards = Cards {
        thumbnails: &mut thumbnails,
        outbox: &mut outbox,
    };
    let own = mine
        .iter()
        .enumerate()
        .map(|(index, pattern)| Listed::Own(index, pattern));
    surface.tab("patterns", |ui| {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        let field = ui.add(field(&mut search).hint_text(hint));
        if came_by_key {
            search.clear();
            field.request_focus();
        }
        let wanted = search_key(&search);
        if wanted.is_empty() {
            cards.featured(ui);
            cards.group(ui, "My patterns", "Saved from a selection.", own.collect());
            for group in GROUPS.iter() {
                let entries = group.entries.iter().map(Listed::BuiltIn).collect();
                cards.group(ui, group.name, group.about, entries);
            }
            return;
        }
        let mut found: Vec<_> = library::search(&search)
            .into_iter()
            .map(Listed::BuiltIn)
            .collect();
        found.extend(own.filter(|pattern| search_key(pattern.name()).contains(&wanted)));
        match found.first() {
            Some(best) if entered(ui, &field) => {
                cards.outbox.send(StartGame::new(best.open(), true))
            }
            Some(_) => {}
            None => drop(ui.weak("No pattern matches.")),
        }
        for pattern in found {
            cards.small(ui, pattern);
        }
    });
}

impl Cards<'_, '_, '_> {
    fn featured(&mut self, ui: &mut Ui) {
        for pair in FEATURED.chunks(2) {
            ui.columns(2, |columns| {
                for (column, name) in columns.iter_mut().zip(pair) {
                    if let Ok(entry) = library::find(name) {
                        self.large(column, Listed::BuiltIn(entry));
                    }
                }
            });
        }
    }

    fn group(&mut self, ui: &mut Ui, name: &str, about: &str, patterns: Vec<Listed>) {
        if patterns.is_empty() {
            return;
        }
        CollapsingHeader::new(bold(name, BODY)).show_unindented(ui, |ui| {
            footnote(ui, about);
            for pattern in patterns {
                self.small(ui, pattern);
            }
        });
    }

    fn large(&mut self, ui: &mut Ui, pattern: Listed) {
        card_frame(ui).inner_margin(CARD_MARGIN).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            let picture = self.picture(ui, pattern, ui.available_width(), LARGE_PICTURE_HEIGHT);
            picture.on_hover_text(pattern.sentence());
            ui.add(Label::new(bold(pattern.name(), BODY - 0.5)).truncate());
            self.buttons(ui, pattern);
        });
    }

    fn small(&mut self, ui: &mut Ui, pattern: Listed) {
        card_frame(ui).inner_margin(CARD_MARGIN).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let picture = self.picture(ui, pattern, SMALL_PICTURE_SIDE, SMALL_PICTURE_SIDE);
                if let Listed::BuiltIn(entry) = pattern {
                    picture.on_hover_text(entry.claim);
                }
                pictures::caption(ui, |ui| {
                    ui.add(Label::new(bold(pattern.name(), BODY)).wrap());
                    footnote(ui, pattern.sentence());
                    ui.add_space(2.0);
                    self.buttons(ui, pattern);
                });
            });
        });
    }

    /// A click on the picture plays the pattern.
    fn picture(&mut self, ui: &mut Ui, pattern: Listed, width: f32, height: f32) -> Response {
        let (frame, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
        if ui.is_rect_visible(frame) {
            let key = match pattern {
                Listed::BuiltIn(entry) => entry.name.to_owned(),
                Listed::Own(index, _) => index.to_string(),
            };
            let thumbnail = self
                .thumbnails
                .get(&key, || pattern.open().board.cells.clone());
            pictures::paint(ui, frame, Some(thumbnail));
        }
        if response.clicked() {
            self.outbox.send(StartGame::new(pattern.open(), true));
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn buttons(&mut self, ui: &mut Ui, pattern: Listed) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().interact_size.y = 24.0;
            let play = ui.button(format!("{} Play", icons::PLAY));
            if known_as(play, &format!("Play {}", pattern.name())).clicked() {
                self.outbox.send(StartGame::new(pattern.open(), true));
            }
            let stamp = ui
                .button("Stamp")
                .on_hover_text("Add it to this board, wherever you click");
            if known_as(stamp, &format!("Stamp {}", pattern.name())).clicked() {
                self.outbox.send(TakeInHand(pattern.open()));
            }
        });
    }
}
