//! The card for the pattern in hand, which is the one that follows the pointer until it is placed.

use std::sync::Arc;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Button, Response, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use super::stack::CardStack;
use crate::app::common::Thumbnail;
use crate::app::editing::{Hand, HandCommand, HeldPattern};
use crate::app::grid::Grid;
use crate::app::ui::board::selection_bar::turn_buttons;
use crate::app::ui::kit::{Choice, IconButton, footnote, from_right, pictures, warning};
use crate::app::ui::{Requests, words};
use crate::life::board::placement::PasteMode;
use crate::life::board::projection::Projection;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::text::{capitalised, pluralise};

/// The side, in points, of the thumbnails from which the player picks one of several pasted
/// patterns.
const THUMBNAIL_SIDE: f32 = 56.0;

/// The tooltip of the button that starts a new game from the pattern in hand.
const OPEN_ALONE_TOOLTIP: &str =
    "Open alone: start a new game from it, with its own rule and board";
/// The options for how the pattern in hand combines with the cells under it.
const PASTE_MODES: [Choice<PasteMode>; 3] = [
    Choice::new(PasteMode::Add, "Add", "Its cells join those that are there"),
    Choice::new(PasteMode::Replace, "Replace", "It clears its box first"),
    Choice::new(
        PasteMode::Flip,
        "Flip",
        "Each of its cells flips the one under it",
    ),
];

/// Adds the card with the buttons that rotate, step and drop the pattern in hand.
pub fn show(hand: Res<Hand>, grid: Res<Grid>, mut cards: ResMut<CardStack>) {
    let (hand, rule) = (Hand::clone(&hand), grid.board().rule.clone());
    cards.add(move |ui, requests| fill_card(ui, &hand, &rule, requests));
}

/// Adds the widgets of the card for the pattern in hand: how it moves, a warning if it is for
/// another rule, its buttons and the paste mode.
fn fill_card(ui: &mut Ui, hand: &Hand, rule: &Rule, requests: &mut Requests) {
    use HandCommand::{NextPhase, OpenAsGame};
    let Some(held) = hand.held() else { return };
    if hand.choices.len() > 1 {
        pattern_choices(ui, &hand.choices, held, requests);
    }
    ui.label(match hand.lifted_area() {
        Some(_) => "Click to put it down. Esc leaves it.",
        None => "Click to place it, as often as you like.",
    });
    if let Some(velocity) = held.velocity {
        let motion = capitalised(&words::motion(velocity));
        let heading = velocity.heading_in(Projection::for_rule(rule));
        footnote(ui, format!("{motion}, heading {heading}."));
    }
    let own_rule = &held.pattern.board.rule;
    // A pattern suits the History or Super form of its own rule. The reverse does not hold, because
    // its marks would be lost.
    let suits_rule =
        own_rule.family == rule.family || own_rule.family == rule.without_marks().family;
    if !suits_rule {
        let (wanted, actual) = (words::rule(own_rule), words::rule(rule));
        warning(ui, format!("It is for {wanted}, but this is {actual}."));
        let open = requests.button(ui, icons::ARROW_SQUARE_OUT, "Open alone", OpenAsGame);
        open.on_hover_text(OPEN_ALONE_TOOLTIP);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        turn_buttons(ui, requests);
        requests.icon(ui, icons::SKIP_FORWARD, "Next phase", NextPhase);
        if suits_rule {
            let button = IconButton::new(icons::ARROW_SQUARE_OUT, "Open alone");
            let open = requests.control(ui, button, OpenAsGame);
            open.on_hover_text(OPEN_ALONE_TOOLTIP);
        }
        from_right(ui, |ui| {
            let done = requests.control(ui, Button::new("Done"), HandCommand::Drop);
            done.on_hover_text("Let go of it  (Esc)");
        });
    });
    requests.choice(ui, &PASTE_MODES, hand.paste_mode, HandCommand::SetPasteMode);
}

/// Adds a row of thumbnails of the patterns that were pasted together. A click on one puts it in
/// hand.
fn pattern_choices(
    ui: &mut Ui,
    patterns: &[Arc<Pattern>],
    held: &HeldPattern,
    requests: &mut Requests,
) {
    let count = patterns.len();
    ui.label(format!("The paste has {count} patterns. Choose one:"));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, pattern) in patterns.iter().enumerate() {
                let is_held = Arc::ptr_eq(pattern, &held.pattern);
                if pattern_button(ui, index, pattern, is_held).clicked() {
                    requests.send(HandCommand::Choose(index));
                }
            }
        });
    });
}

/// Adds the thumbnail button for one of several pasted patterns, outlined if it is the one in hand.
fn pattern_button(ui: &mut Ui, index: usize, pattern: &Pattern, is_held: bool) -> Response {
    let label = format!("Pattern {}", index + 1);
    let button = pictures::button(ui, THUMBNAIL_SIDE, &label, is_held, |ui, frame| {
        if ui.is_rect_visible(frame) {
            pictures::paint(ui, frame, Some(&Thumbnail::new(&pattern.board.cells)));
        }
    });
    let cells = pluralise(pattern.board.cells.population(), "cell");
    button.on_hover_text(format!("{}\n{cells}", pattern.notes.name).trim())
}
