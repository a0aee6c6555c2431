//! The card of the pattern in hand.

use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;

use super::kit::buttons::{Choice, IconButton, segmented};
use super::kit::widgets::{footnote, from_right, warning};
use super::outbox::Outbox;
use super::selection_bar::turn_buttons;
use super::words;
use crate::app::editing::{Hand, HandCommand, Held};
use crate::app::notices::capitalised;
use crate::life::placement::Blend;
use crate::life::rule::Rule;

const BLENDS: [Choice<Blend>; 3] = [
    Choice::new(Blend::Add, "Add", "Its cells join those that are there"),
    Choice::new(Blend::Replace, "Replace", "It clears its box first"),
    Choice::new(
        Blend::Flip,
        "Flip",
        "Each of its cells flips the one under it",
    ),
];

/// Fills the card.
pub fn in_hand(ui: &mut Ui, hand: &Hand, held: &Held, rule: Rule, outbox: &mut Outbox) {
    ui.label("Click on the board to place it, as often as you like.");
    if let Some(velocity) = held.velocity {
        let motion = capitalised(&words::motion(velocity));
        footnote(ui, format!("{motion}, heading {}.", velocity.heading()));
    }
    let own = held.pattern.board.rule;
    let is_foreign = own.unbounded() != rule.unbounded();
    if is_foreign {
        let text = format!(
            "It is for {}, but this is {}.",
            words::rule(own),
            words::rule(rule)
        );
        warning(ui, text);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        turn_buttons(ui, outbox);
        outbox.icon(
            ui,
            IconButton::new(icons::SKIP_FORWARD, "Next phase"),
            HandCommand::NextPhase,
        );
        from_right(ui, |ui| {
            let done = outbox.control(ui, Button::new("Done"), HandCommand::Drop);
            done.on_hover_text("Let go of it  (Esc)");
        });
    });
    if let Some(blend) = segmented(ui, &BLENDS, hand.blend) {
        outbox.send(HandCommand::Blend(blend));
    }
    let alone = outbox.button(
        ui,
        icons::ARROW_SQUARE_OUT,
        "Open alone",
        HandCommand::OpenAlone,
    );
    alone.on_hover_text("Start a new game from it, with its own rule and board");
}
