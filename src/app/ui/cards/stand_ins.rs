//! Cards that stand in for a part of the interface while that is hidden or has no room.

use bevy::prelude::*;

use super::stack::CardStack;
use crate::app::common::{LayoutCommand, Tab};
use crate::app::grid::Grid;
use crate::app::ui::bars::readout::{Readout, add_readout_lines};
use crate::app::ui::board::selection_bar::selection_buttons;
use crate::app::ui::kit::{BODY_SIZE, bold};
use crate::app::ui::words;

/// Adds a card with the buttons that edit the selected cells, for when there is no room for them
/// beside the selection on the board.
pub fn selection(mut cards: ResMut<CardStack>) {
    cards.add(|ui, requests| {
        ui.horizontal_wrapped(|ui| selection_buttons(ui, requests));
    });
}

/// Adds the card that holds the [`Readout`] when there is no room for it in the toolbar.
pub fn readout(readout: Readout, mut cards: ResMut<CardStack>) {
    let lines = readout.lines();
    cards.add(move |ui, _| add_readout_lines(ui, lines));
}

/// Adds the card that says briefly how the game ended, with a button that opens the full account on
/// the Board tab.
pub fn ending(grid: Res<Grid>, mut cards: ResMut<CardStack>) {
    let Some(ending) = grid.game.ending() else {
        return;
    };
    let (title, sentence) = (words::ending_title(ending), words::ending_sentence(ending));
    cards.add(move |ui, requests| {
        ui.label(bold(title, BODY_SIZE));
        ui.label(sentence);
        requests.text_button(ui, "See how it ended", LayoutCommand::Show(Tab::Board));
    });
}
