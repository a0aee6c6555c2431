//! The tab of patterns: a few famous ones, the library by kind, and the player's own.

mod cards;
mod listed;
mod shelves;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageReader, Res, ResMut};
use bevy_egui::egui::{Align, CollapsingHeader, Context, Frame, Key, Margin, Panel, Response, Ui};
use cards::{CardMemory, Cards};
use egui_phosphor::regular as icons;
use listed::Listed;

use crate::app::camera::Pointer;
use crate::app::collections::{Glimpses, Shelves, WantGlimpses};
use crate::app::editing::Hand;
use crate::app::grid::Grid;
use crate::app::layout::LayoutCommand;
use crate::app::storage::MyPatterns;
use crate::app::ui::focus::ListFocus;
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::kit::widgets::{entered, field, footnote, is_modal};
use crate::app::ui::outbox::Outbox;
use crate::app::ui::surface::{PANEL_MARGIN, Surface};
use crate::life::library::{self, GROUPS, search_key};
use crate::life::text::counted;

/// What a newcomer should meet first: a ship, a gun, an oscillator, and a long life.
const FEATURED: [&str; 4] = ["Glider", "Gosper glider gun", "Pulsar", "Acorn"];

/// The patterns that are not built in, and what the player is doing with the board.
#[derive(SystemParam)]
pub struct Sources<'w> {
    mine: Res<'w, MyPatterns>,
    shelves: Res<'w, Shelves>,
    glimpses: Res<'w, Glimpses>,
    grid: Res<'w, Grid>,
    hand: Res<'w, Hand>,
}

/// What the tab keeps from one pass to the next.
#[derive(Default)]
pub struct TabMemory {
    search: String,
    was_building: bool,
    cards: CardMemory,
}

/// Draws the tab.
pub fn show(
    mut surface: ResMut<Surface>,
    sources: Sources,
    pointer: Res<Pointer>,
    mut layout: MessageReader<LayoutCommand>,
    mut list_focus: ResMut<ListFocus>,
    mut memory: Local<TabMemory>,
    mut outbox: Outbox,
) {
    let TabMemory {
        search,
        was_building,
        cards: memory,
    } = &mut *memory;
    let Some(field) = search_field(&mut surface, search) else {
        return;
    };
    // A player who came by the key has their hands on the keyboard.
    if layout.read().last() == Some(&LayoutCommand::SearchPatterns) {
        search.clear();
        field.request_focus();
    }
    // Once the player works on the board, an arrow must not swap it for the next pattern.
    let is_building = sources.grid.game.is_edited() || sources.hand.held().is_some();
    let has_begun_building = is_building && !*was_building;
    *was_building = is_building;
    if field.changed() || has_begun_building {
        memory.chosen = None;
    }
    let has_chosen = memory.chosen.is_some();
    let mut cards = Cards::new(memory, &sources.glimpses, &mut outbox);
    if search_key(search).is_empty() {
        surface.tab("patterns", |ui| everything(ui, &sources, &mut cards));
    } else {
        surface.tab("found patterns", |ui| {
            let found = listed::search(search, &sources.mine, &sources.shelves);
            if let Some(best) = found.first().filter(|_| entered(ui, &field) && !has_chosen) {
                best.play(cards.outbox);
            }
            if field.changed() {
                ui.scroll_to_cursor(Some(Align::TOP));
            }
            matches(ui, found, &mut cards);
        });
    }
    let Cards { listed, unread, .. } = cards;
    if !unread.is_empty() && !sources.glimpses.is_busy() {
        outbox.send(WantGlimpses(unread));
    }

    let position = listed
        .iter()
        .position(|card| Some(card) == memory.chosen.as_ref());
    // With the pointer on the board, the arrows go back to moving the view.
    list_focus.0 = position.is_some() && pointer.position.is_none();
    let context = surface.context();
    let is_free = context.memory(|memory| memory.focused().is_none()) && !is_modal(context);
    if (field.has_focus() || (list_focus.0 && is_free))
        && let Some(next) = stepped(context, position).and_then(|index| listed.get(index))
    {
        next.play(&mut outbox);
        memory.chosen = Some(next.clone());
        memory.shows_chosen = true;
    }
}

/// Pins the field above the list, where it is at hand however far that has been scrolled.
fn search_field(surface: &mut Surface, search: &mut String) -> Option<Response> {
    let margin = Margin {
        top: 0,
        bottom: 8,
        ..Margin::same(PANEL_MARGIN)
    };
    let head = Panel::top("search").frame(Frame::new().inner_margin(margin));
    let mut response = None;
    surface.panel_in_side("search", head.show_separator_line(false), |ui| {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        response = Some(ui.add(field(search).hint_text(hint)));
    });
    response
}

/// The place in the list that an arrow key leads to from `position`, if one was pressed.
fn stepped(context: &Context, position: Option<usize>) -> Option<usize> {
    let is_pressed =
        |key| context.input(|input| input.key_pressed(key) && input.modifiers.is_none());
    if is_pressed(Key::ArrowDown) {
        Some(position.map_or(0, |position| position + 1))
    } else if is_pressed(Key::ArrowUp) {
        position?.checked_sub(1)
    } else {
        None
    }
}

fn matches(ui: &mut Ui, found: Vec<Listed>, cards: &mut Cards) {
    if found.is_empty() {
        ui.weak("No pattern matches.");
        return;
    }
    let count = counted(found.len() as u128, "pattern");
    footnote(ui, format!("{count}. Up and Down play one after another."));
    for pattern in found {
        cards.small(ui, pattern);
    }
}

fn everything(ui: &mut Ui, sources: &Sources, cards: &mut Cards) {
    for pair in FEATURED.chunks(2) {
        ui.columns(2, |columns| {
            for (column, name) in columns.iter_mut().zip(pair) {
                if let Ok(entry) = library::find(name) {
                    cards.large(column, entry);
                }
            }
        });
    }
    if !sources.mine.is_empty() {
        let own = sources.mine.iter().cloned().map(Listed::Own);
        group(ui, "My patterns", "Saved from a selection.", own, cards);
    }
    for kind in GROUPS.iter() {
        let entries = kind.entries.iter().map(Listed::BuiltIn);
        group(ui, kind.name, kind.about, entries, cards);
    }
    let gallery = LayoutCommand::ShowGallery(true);
    cards
        .outbox
        .button(ui, icons::PLANET, "Gallery of rules…", gallery);
    shelves::show(ui, &sources.shelves, cards);
}

fn group(
    ui: &mut Ui,
    name: &str,
    about: &str,
    patterns: impl Iterator<Item = Listed>,
    cards: &mut Cards,
) {
    CollapsingHeader::new(bold(name, BODY)).show_unindented(ui, |ui| {
        footnote(ui, about);
        for pattern in patterns {
            cards.small(ui, pattern);
        }
    });
}
