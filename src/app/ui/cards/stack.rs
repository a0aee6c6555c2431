//! [`CardStack`], which collects the cards of one egui pass, and the system that lays them out.

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Panel, Ui};
use egui_phosphor::regular as icons;

use crate::app::common::{Screen, Tab, UiLayout};
use crate::app::ui::Requests;
use crate::app::ui::kit::{
    IconButton, UiColours, card_frame, from_left, from_right, scroll_column_up_to,
};
use crate::app::ui::window_space::{PANEL_MARGIN, WindowSpace};

/// The narrowest column, in points, in which cards are laid side by side under the board.
const MIN_CARD_WIDTH: f32 = 290.0;
/// The largest fraction of the window's height that the cards take in the side panel before they
/// scroll.
const MAX_SHARE_IN_PANEL: f32 = 0.6;
/// The largest fraction of the window's height that the cards take under the board before they
/// scroll.
const MAX_SHARE_UNDER_BOARD: f32 = 0.25;

/// A closure that adds the widgets of one card when the [`CardStack`] is drawn.
type FillCard = Box<dyn FnOnce(&mut Ui, &mut Requests) + Send + Sync>;

/// The cards to be drawn in this egui pass, from the top down.
///
/// A card's system cannot draw at once, because the layout depends on how many cards there are. It
/// adds a closure here instead, with a copy of whatever the card shows.
#[derive(Resource, Default)]
pub struct CardStack(Vec<FillCard>);

impl CardStack {
    /// Queues a card, such as a notice or a hint, to be drawn under those already queued in this
    /// egui pass. `fill` will add its widgets.
    pub fn add(&mut self, fill: impl FnOnce(&mut Ui, &mut Requests) + Send + Sync + 'static) {
        self.0.push(Box::new(fill));
    }

    /// Queues a card, such as a notice or a hint, to be drawn above all the others in this egui
    /// pass. `fill` will add its widgets.
    pub fn add_on_top(
        &mut self,
        fill: impl FnOnce(&mut Ui, &mut Requests) + Send + Sync + 'static,
    ) {
        self.0.insert(0, Box::new(fill));
    }

    /// Queues a card that the player can close, such as a progress bar. The cross at its right
    /// sends `on_close` when it is clicked, and has `close_label` as its tooltip.
    pub fn add_closable<R>(
        &mut self,
        close_label: &'static str,
        on_close: impl Message,
        fill: impl FnOnce(&mut Ui) -> R + Send + Sync + 'static,
    ) {
        self.add(move |ui, requests| {
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    let cross = ui.add(IconButton::new(icons::X, close_label));
                    if cross.on_hover_text(close_label).clicked() {
                        requests.send(on_close);
                    }
                    from_left(ui, |ui| ui.vertical(fill));
                });
            });
        });
    }

    /// Returns the number of cards that have been collected so far in this egui pass. The optional
    /// cards, such as the overview map, use it to tell whether there is room for them.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Draws the cards (notices, progress bars, legends and hints) of the [`CardStack`] and empties it.
/// They go at the bottom of the side panel, or under the board if the panel is hidden.
pub fn draw_cards(
    mut space: ResMut<WindowSpace>,
    mut stack: ResMut<CardStack>,
    layout: Res<UiLayout>,
    (tab, screen): (Res<State<Tab>>, Res<State<Screen>>),
    mut requests: Requests,
) {
    let cards = std::mem::take(&mut stack.0);
    if cards.is_empty() {
        return;
    }
    let colours = UiColours::current(space.context());
    let margin = Margin::symmetric(PANEL_MARGIN, 6);
    let frame = space.panel_frame().inner_margin(margin);
    let mut add = |ui: &mut Ui, card: FillCard| {
        let frame = card_frame(ui).fill(colours.chosen);
        frame.inner_margin(Margin::symmetric(11, 7)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 5.0;
            card(ui, &mut requests);
        });
    };
    let height = space.context().content_rect().height();
    if layout.panel_hidden || *screen != Screen::Board {
        // The cards go side by side, so that they take little height from the board.
        space.panel("cards", Panel::bottom("cards").frame(frame), |ui| {
            scroll_column_up_to(ui, MAX_SHARE_UNDER_BOARD * height, |ui| {
                let count =
                    ((ui.available_width() / MIN_CARD_WIDTH) as usize).clamp(1, cards.len());
                ui.columns(count, |columns| {
                    for (index, card) in cards.into_iter().enumerate() {
                        columns[index % count].vertical(|ui| add(ui, card));
                    }
                });
            });
        });
        return;
    }
    let panel = Panel::bottom("side cards").show_separator_line(*tab != Tab::Board);
    space.panel_in_side("side cards", panel.frame(frame), |ui| {
        scroll_column_up_to(ui, MAX_SHARE_IN_PANEL * height, |ui| {
            for card in cards {
                add(ui, card);
            }
        });
    });
}
