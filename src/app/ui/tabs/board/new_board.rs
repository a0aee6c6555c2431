//! The card that describes the next board: its size, its edge, and how it is seeded.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Button, DragValue, Id, Response, Ui, UiBuilder};
use egui_phosphor::regular as icons;

use crate::app::common::{DiscoverView, Edge, LayoutCommand, SEEDING_SIDES, SettingChange};
use crate::app::editing::RuleCommand;
use crate::app::grid::Grid;
use crate::app::new_game::{BoardSpec, GameCommand, RandomBoardCommand};
use crate::app::ui::kit::{
    Choice, IconButton, field, form_row, from_left, from_right, primary, segmented, slider,
    titled_card, warning, was_submitted,
};
use crate::app::ui::requests::Requests;
use crate::app::ui::tabs::widgets::symmetry_menu;
use crate::life::pattern::seeding::Symmetry;

/// The preset sizes of a new board, as width and height. `None` lets the player type a size.
const SIZES: [Choice<Option<[u32; 2]>>; 4] = [
    Choice::new(Some([20, 20]), "Small", "20 × 20 cells"),
    Choice::new(Some([64, 40]), "Medium", "64 × 40 cells"),
    Choice::new(Some([256, 160]), "Large", "256 × 160 cells"),
    Choice::new(None, "Custom", "Any width and height"),
];

/// The choices for what happens at the edge of a new board.
const EDGES: [Choice<Edge>; 3] = [
    Choice::new(
        Edge::Grows,
        "Grows",
        "The board grows wherever life comes near an edge",
    ),
    Choice::new(Edge::Walls, "Walls", "Nothing lives past the edge"),
    Choice::new(
        Edge::Wraps,
        "Wraps around",
        "What leaves one side comes back on the other (a torus)",
    ),
];

/// What the player has chosen or typed in the "New board" card that is not part of the
/// [`BoardSpec`].
#[derive(Default)]
pub struct CardInput {
    /// True if the fields for the width and height are to be shown even for a preset size.
    wants_custom_size: bool,
    /// The text in the seed field.
    seed: String,
    /// The seed that `seed` was last set from.
    seed_shown: Option<u64>,
}

impl CardInput {
    /// Returns the seed for a random board that is typed in the "New board" card, or `None` if it
    /// is not a valid number. The text may contain commas.
    fn typed_seed(&self) -> Option<u64> {
        self.seed.trim().replace(',', "").parse().ok()
    }
}

/// The "New board" card of the Board tab, which edits the [`BoardSpec`] and starts empty and random
/// boards.
#[derive(SystemParam)]
pub struct NewBoardCard<'w, 's> {
    spec: Res<'w, BoardSpec>,
    grid: Res<'w, Grid>,
    input: Local<'s, CardInput>,
}

/// Sends a change to the settings for new boards. If the board in play is an untouched random one,
/// it is made again to match.
fn send_change(requests: &mut Requests, change: SettingChange) {
    requests.send(change);
    requests.send(RandomBoardCommand::Refresh);
}

/// Sends a change that a slider or a draggable number has made to the settings for new boards. If
/// the board in play is an untouched random one, it is made again to match, but not before the
/// player ends the drag.
fn send_dragged_change(requests: &mut Requests, widget: &Response, change: SettingChange) {
    if widget.changed() {
        requests.send(change);
    }
    if widget.drag_stopped() || (widget.changed() && !widget.dragged()) {
        requests.send(RandomBoardCommand::Refresh);
    }
}

/// Formats a density in whole percent. A density that would be below 1% and is not zero, as the
/// command line can set, becomes `<1%`.
fn percentage(density: f64) -> String {
    if 0.0 < density && density < 0.01 {
        "<1%".to_owned()
    } else {
        format!("{:.0}%", density * 100.0)
    }
}

impl NewBoardCard<'_, '_> {
    /// Adds the "New board" card.
    pub fn show(&mut self, ui: &mut Ui, requests: &mut Requests) {
        // egui derives a widget's id from its position among the others. Without an id of the
        // card's own, a button that appears above it would change the ids of its fields, and the
        // one being typed in would lose the focus.
        let scope = UiBuilder::new().id(Id::new("new board"));
        ui.scope_builder(scope, |ui| {
            titled_card(ui, "New board", |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                self.size(ui, requests);
                if let Some(edge) = segmented(ui, &EDGES, self.spec.edge) {
                    send_change(requests, SettingChange::Edge(edge));
                }
                self.density(ui, requests);
                self.symmetry(ui, requests);
                self.seed(ui, requests);
                self.start_buttons(ui, requests);
            });
        });
    }

    /// Adds the choice of preset sizes for the new board, and fields for a custom width and height.
    fn size(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let mut width = self.spec.seeding.width;
        let mut height = self.spec.seeding.height;
        let is_preset = SIZES.iter().any(|size| size.value == Some([width, height]));
        let chosen = (is_preset && !self.input.wants_custom_size).then_some([width, height]);
        if let Some(clicked) = segmented(ui, &SIZES, chosen) {
            self.input.wants_custom_size = clicked.is_none();
            if let Some([width, height]) = clicked {
                send_change(requests, SettingChange::SeedingSize { width, height });
            }
        }
        if chosen.is_some() {
            return;
        }
        form_row(ui, "Size", |ui, _| {
            let side = |value| {
                DragValue::new(value)
                    .range(SEEDING_SIDES)
                    .update_while_editing(false)
            };
            let width_field = ui.add(side(&mut width)).on_hover_text("Width, in cells");
            ui.weak("×");
            let height_field = ui.add(side(&mut height)).on_hover_text("Height, in cells");
            let fields = width_field | height_field;
            // The fields must not vanish when a drag passes through one of the preset sizes.
            self.input.wants_custom_size |= fields.changed();
            let change = SettingChange::SeedingSize { width, height };
            send_dragged_change(requests, &fields, change);
        });
    }

    /// Adds the slider for the share of a random board's cells that start alive.
    fn density(&self, ui: &mut Ui, requests: &mut Requests) {
        /// The room, in points, that is kept for the percentage, so that the slider's length is
        /// steady.
        const READOUT_WIDTH: f32 = 36.0;
        let mut density = self.spec.seeding.density;
        form_row(ui, "Density", |ui, label| {
            from_right(ui, |ui| {
                let readout = ui.label(percentage(density));
                ui.add_space((READOUT_WIDTH - readout.rect.width()).max(0.0));
                let slider_response =
                    from_left(ui, |ui| slider(ui, &mut density)).labelled_by(label.id);
                let whole_percent = (density * 100.0).round() / 100.0;
                send_dragged_change(
                    requests,
                    &slider_response,
                    SettingChange::Density(whole_percent),
                );
                slider_response.on_hover_text("How many of the cells start alive");
            });
        });
    }

    /// Adds the menu for the symmetry of a random board, and the Kaleidoscope button, which turns
    /// eightfold symmetry on or off and starts a new random board.
    fn symmetry(&self, ui: &mut Ui, requests: &mut Requests) {
        let chosen = self.spec.seeding.symmetry;
        form_row(ui, "Symmetry", |ui, _| {
            from_right(ui, |ui| {
                let is_on = chosen == Symmetry::EightFold;
                let kaleidoscope =
                    ui.add(IconButton::new(icons::FLOWER, "Kaleidoscope").selected(is_on));
                if kaleidoscope.on_hover_text("Play a kaleidoscope").clicked() {
                    let symmetry = match chosen {
                        Symmetry::EightFold => Symmetry::None,
                        _ => Symmetry::EightFold,
                    };
                    requests.send(SettingChange::Symmetry(symmetry));
                    requests.send(RandomBoardCommand::NewBoard);
                }
                let choose = |symmetry| send_change(requests, SettingChange::Symmetry(symmetry));
                symmetry_menu(ui, "symmetry", chosen, |_| true, choose);
            });
        });
    }

    /// Adds the field for the seed of a random board, in which Enter plays the typed seed, and the
    /// button that opens the soup search.
    fn seed(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let seed = self.spec.seeding.seed;
        let input = &mut *self.input;
        if input.seed_shown.replace(seed) != Some(seed) {
            input.seed = seed.to_string();
        }
        let is_submitted = form_row(ui, "Seed", |ui, label| {
            from_right(ui, |ui| {
                let tooltip = "Hunt for long lives and rare objects";
                let open_search = LayoutCommand::Discover(DiscoverView::SoupSearch);
                requests.icon(ui, icons::CROSSHAIR, tooltip, open_search);
                let field = ui.add(field(&mut input.seed)).labelled_by(label.id);
                let field = field.on_hover_text("The same seed always gives the same board");
                was_submitted(ui, &field)
            })
        });
        match input.typed_seed() {
            Some(typed) if is_submitted => requests.send(RandomBoardCommand::UseSeed(typed)),
            Some(_) => {}
            None => _ = warning(ui, "A seed is a whole number of up to 19 digits."),
        }
    }

    /// Adds the buttons that start an empty board and a random one. The random board uses the typed
    /// seed if the player has changed it, and otherwise a new one.
    fn start_buttons(&self, ui: &mut Ui, requests: &mut Requests) {
        let seeding = match self.input.typed_seed() {
            Some(typed) if typed != self.spec.seeding.seed => RandomBoardCommand::UseSeed(typed),
            _ => RandomBoardCommand::NewBoard,
        };
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                requests.button(ui, icons::PENCIL_SIMPLE, "Empty", GameCommand::Clear);
                requests.control(ui, primary(icons::SHUFFLE, "Random board"), seeding);
            });
        });
    }

    /// Adds a button that moves the cells in play to a board with the size and edge chosen in the
    /// "New board" card, if those differ from the present ones. An untouched random board gets no
    /// button, since it is made again whenever those choices change.
    pub fn offer_move(&self, ui: &mut Ui, requests: &mut Requests) {
        let board = self.grid.board();
        let rule = self.spec.rule_for(&board.rule);
        if rule != board.rule && !self.grid.game.is_untouched_random_board() {
            let button = Button::new("Use this size and edge for my board too");
            requests.control(ui, button, RuleCommand::Set(rule));
        }
    }
}
