//! The Patterns tab: a few famous patterns, the library by kind, and the player's own.
//!
//! A [`ListedPattern`] is a pattern from any of those sources, and [`PatternCards`] draws a card
//! for each. [`collections`] lists the folders and archives that the player has added, each by
//! its [`folders`].

mod building_parts;
mod cards;
mod collections;
mod folders;
mod listed;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageReader, Res, ResMut};
use bevy_egui::egui::{
    Align, CollapsingHeader, Context, Event, Frame, Key, Margin, Panel, Response, Ui,
};
use cards::{CardState, PatternCards};
use collections::FolderLists;
use egui_phosphor::regular as icons;
use listed::ListedPattern;

use crate::app::camera::{BoardPointer, Viewpoint};
use crate::app::common::LayoutCommand;
use crate::app::editing::Hand;
use crate::app::files::{Collections, FilePreviews, LoadFilePreviews};
use crate::app::grid::Grid;
use crate::app::storage::MyPatterns;
use crate::app::ui::focus::ListFocus;
use crate::app::ui::kit::{
    BODY_SIZE, IconButton, bold, field, footnote, from_right, is_modal, set_accessible_name,
    was_submitted,
};
use crate::app::ui::requests::Requests;
use crate::app::ui::window_space::{PANEL_MARGIN, WindowSpace};
use crate::life::library::{self, PATTERN_GROUPS, search_key};
use crate::life::text::pluralise;

/// The built-in patterns that have large cards at the top of the Patterns tab. They show a newcomer
/// a spaceship, a gun, an oscillator and a methuselah.
const FEATURED: [&str; 4] = ["Glider", "Gosper glider gun", "Pulsar", "Acorn"];
/// The seconds for which each pattern is shown while the up or down arrow is held. At the rate at
/// which a key repeats, none could be seen.
const SECONDS_PER_PATTERN: f64 = 0.7;

/// The resources that the Patterns tab reads: the player's saved patterns and collections, and the
/// game and the pattern held for placing, which tell whether the player is editing the board.
#[derive(SystemParam)]
pub struct PatternSources<'w> {
    mine: Res<'w, MyPatterns>,
    collections: Res<'w, Collections>,
    previews: Res<'w, FilePreviews>,
    grid: Res<'w, Grid>,
    hand: Res<'w, Hand>,
    view: Res<'w, Viewpoint>,
}

/// The state that the Patterns tab keeps from one frame to the next.
#[derive(Default)]
pub struct TabState {
    /// The text in the search field.
    search: String,
    /// The number of collections when the tab was last drawn.
    collection_count: usize,
    /// True if, in the last frame, the game was edited or a pattern was in hand.
    was_editing: bool,
    /// When an arrow key last played a pattern, in seconds by egui's clock.
    stepped_at: f64,
    card_state: CardState,
    folders: FolderLists,
}

/// Draws the Patterns tab: a search field, above either the whole library or the results of the
/// search. The up and down arrows play one listed pattern after another.
pub fn show(
    mut space: ResMut<WindowSpace>,
    sources: PatternSources,
    pointer: Res<BoardPointer>,
    mut layout: MessageReader<LayoutCommand>,
    mut list_focus: ResMut<ListFocus>,
    mut state: Local<TabState>,
    mut requests: Requests,
) {
    let TabState {
        search,
        collection_count,
        was_editing,
        stepped_at,
        card_state,
        folders,
    } = &mut *state;
    let Some(field) = search_field(&mut space, search) else {
        return;
    };
    // A player who opened the tab with its key can start typing a search at once.
    if layout.read().last() == Some(&LayoutCommand::SearchPatterns) {
        search.clear();
        field.request_focus();
    }
    // An earlier search would hide a collection that has just been added.
    if sources.collections.len() > *collection_count {
        search.clear();
    }
    *collection_count = sources.collections.len();
    // Once the player starts to edit the board, an arrow key must not replace it with the next
    // pattern.
    let is_editing = sources.grid.game.is_edited() || sources.hand.held().is_some();
    let has_begun_editing = is_editing && !*was_editing;
    *was_editing = is_editing;
    if field.changed() || has_begun_editing {
        card_state.chosen = None;
    }
    let has_chosen = card_state.chosen.is_some();
    let mut cards = PatternCards {
        listed: Vec::new(),
        unread: Vec::new(),
        requests: &mut requests,
        state: card_state,
        previews: &sources.previews,
    };
    if search_key(search).is_empty() {
        space.tab("patterns", |ui| {
            whole_library(ui, &sources, folders, &mut cards)
        });
    } else {
        space.tab("found patterns", |ui| {
            let found = listed::search(search, &sources.mine, &sources.collections);
            let plays_best = was_submitted(ui, &field) && !has_chosen;
            if plays_best && let Some(best) = found.first() {
                best.play(cards.requests);
                // The arrows then go on from this pattern.
                cards.state.chosen = Some(best.clone());
            }
            if field.changed() {
                ui.scroll_to_cursor(Some(Align::TOP));
            }
            search_results(ui, found, &mut cards);
        });
    }
    let PatternCards { listed, unread, .. } = cards;
    if !unread.is_empty() && !sources.previews.is_busy() {
        requests.send(LoadFilePreviews(unread));
    }

    let is_chosen = |card| Some(card) == card_state.chosen.as_ref();
    let position = listed.iter().position(is_chosen);
    // While the pointer is over the board, the arrow keys move the view instead.
    list_focus.0 = position.is_some() && pointer.position.is_none();
    let context = space.context();
    let are_keys_free = context.memory(|memory| memory.focused().is_none()) && !is_modal(context);
    let now = context.input(|input| input.time);
    let may_repeat = now - *stepped_at >= SECONDS_PER_PATTERN;
    if (field.has_focus() || (list_focus.0 && are_keys_free))
        && let Some(index) = arrow_key_target(context, position, may_repeat)
        && let Some(next) = listed.get(index)
    {
        *stepped_at = now;
        next.play(&mut requests);
        card_state.chosen = Some(next.clone());
        card_state.scroll_to_chosen = true;
    }
}

/// Adds the search field and the button that clears it. They have a panel of their own, so that
/// they stay in sight however far the list is scrolled.
fn search_field(space: &mut WindowSpace, search: &mut String) -> Option<Response> {
    let margin = Margin {
        top: 0,
        bottom: 8,
        ..Margin::same(PANEL_MARGIN)
    };
    let panel = Panel::top("search").frame(Frame::new().inner_margin(margin));
    let mut response = None;
    space.panel_in_side("search", panel.show_separator_line(false), |ui| {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                let clear = IconButton::new(icons::X, "Clear the search");
                if ui.add(clear.enabled(!search.is_empty())).clicked() {
                    search.clear();
                }
                let field = ui.add(field(search).hint_text(hint));
                set_accessible_name(&field, "Search the patterns");
                response = Some(field);
            });
        });
    });
    response
}

/// Returns the index of the pattern that the up or down arrow selects in the Patterns tab, if one
/// was pressed. `position` is the index of the pattern last played. The result may be past the end
/// of the list. A key that is held down counts again only if `may_repeat` is true.
fn arrow_key_target(context: &Context, position: Option<usize>, may_repeat: bool) -> Option<usize> {
    let is_pressed = |wanted| {
        let counts = |event: &Event| match *event {
            Event::Key {
                key,
                pressed,
                repeat,
                ..
            } => key == wanted && pressed && (may_repeat || !repeat),
            _ => false,
        };
        context.input(|input| input.events.iter().any(counts) && input.modifiers.is_none())
    };
    if is_pressed(Key::ArrowDown) {
        Some(position.map_or(0, |position| position + 1))
    } else if is_pressed(Key::ArrowUp) {
        position?.checked_sub(1)
    } else {
        None
    }
}

/// Adds the results of a search in the Patterns tab: how many patterns match, and a card for each.
fn search_results(ui: &mut Ui, found: Vec<ListedPattern>, cards: &mut PatternCards) {
    if found.is_empty() {
        ui.weak("No pattern matches.");
        return;
    }
    let count = pluralise(found.len() as u128, "pattern");
    footnote(ui, format!("{count}. Up and Down play one after another."));
    for pattern in found {
        cards.add_row(ui, pattern);
    }
}

/// Adds what the Patterns tab shows while nothing is searched for: the featured patterns, the
/// player's own, the built-in groups and the collections.
fn whole_library(
    ui: &mut Ui,
    sources: &PatternSources,
    folders: &mut FolderLists,
    cards: &mut PatternCards,
) {
    // The parts come first, where the cards for the pattern in hand do not cover them.
    cards.add_building_parts(ui, &sources.view);
    for pair in FEATURED.chunks(2) {
        ui.columns(2, |columns| {
            for (column, name) in columns.iter_mut().zip(pair) {
                if let Ok(entry) = library::find(name) {
                    cards.add_featured(column, entry);
                }
            }
        });
    }
    if !sources.mine.is_empty() {
        let own = sources.mine.iter().cloned().map(ListedPattern::Own);
        pattern_group(ui, "My patterns", "Saved from a selection.", own, cards);
    }
    for built_in in PATTERN_GROUPS.iter() {
        let entries = built_in.entries.iter().map(ListedPattern::BuiltIn);
        pattern_group(ui, built_in.name, built_in.description, entries, cards);
    }
    collections::show(ui, &sources.collections, folders, cards);
}

/// Adds a collapsible group of patterns, with its description above their cards.
fn pattern_group(
    ui: &mut Ui,
    name: &str,
    description: &str,
    patterns: impl Iterator<Item = ListedPattern>,
    cards: &mut PatternCards,
) {
    CollapsingHeader::new(bold(name, BODY_SIZE)).show_unindented(ui, |ui| {
        footnote(ui, description);
        for pattern in patterns {
            cards.add_row(ui, pattern);
        }
    });
}
