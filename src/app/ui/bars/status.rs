//! The population and the rule, which are always in sight under the board.
//!
//! They stand beside the generation counter if the transport bar has room, and otherwise in a line
//! of their own under it. Either way their place has a fixed size, so no control moves as they
//! change.

use bevy_egui::egui::{Align, CursorIcon, Label, Layout, Margin, Panel, RichText, Sense, Ui, vec2};

use crate::app::common::{LayoutCommand, Tab};
use crate::app::ui::game_summary::describe_population;
use crate::app::ui::kit::{BODY_SIZE, bold, from_right};
use crate::app::ui::{Requests, WindowSpace, words};
use crate::life::board::Board;
use crate::life::rule::Rule;
use crate::life::text::excerpt;

/// The width, in points, that the transport bar needs to hold the population and the rule.
pub const MIN_BAR_WIDTH: f32 = 660.0;
/// The width of the population and the rule in the transport bar, in points.
const WIDTH: f32 = 140.0;
/// The height of the line that holds the population and the rule in a narrow window, in points.
const LINE_HEIGHT: f32 = 22.0;
/// The most characters of a rule's notation that its tooltip shows.
const MAX_NOTATION_CHARS: usize = 200;

/// Adds the rule above the population to the transport bar, in line with the generation counter.
pub fn show_in_bar(ui: &mut Ui, board: &Board, requests: &mut Requests) {
    let size = vec2(WIDTH, ui.available_height());
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(3.0);
        rule_label(ui, &board.rule, requests);
        ui.add_space(4.0);
        population_label(ui, board, BODY_SIZE + 1.5);
    });
}

/// Draws the population and the rule in a line at the bottom of the window.
pub fn show_in_line(space: &mut WindowSpace, board: &Board, requests: &mut Requests) {
    let panel = Panel::bottom("status").exact_size(LINE_HEIGHT);
    let panel = panel.show_separator_line(false);
    space.bar("status", panel, Margin::symmetric(14, 0), |ui| {
        population_label(ui, board, BODY_SIZE - 1.0);
        from_right(ui, |ui| rule_label(ui, &board.rule, requests));
    });
}

/// Adds the population in bold type of this size.
fn population_label(ui: &mut Ui, board: &Board, size: f32) {
    let label = Label::new(bold(describe_population(board), size));
    ui.add(label.truncate()).on_hover_text("The population");
}

/// Adds the name and the notation of the rule. A click opens the tab in which the rule is changed.
fn rule_label(ui: &mut Ui, rule: &Rule, requests: &mut Requests) {
    let (name, notation) = (
        words::rule(rule),
        excerpt(&rule.to_string(), MAX_NOTATION_CHARS),
    );
    // The name of a rule that has no other is its notation, which may have been cut short.
    let text = if notation.starts_with(name.trim_end_matches('…')) {
        notation
    } else {
        format!("{name} · {notation}")
    };
    let label = Label::new(RichText::new(&text).small().weak()).truncate();
    let response = ui.add(label.show_tooltip_when_elided(false).sense(Sense::CLICK));
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let tooltip = format!("The rule: {text}. Click to change it in Settings.");
    if response.on_hover_text(tooltip).clicked() {
        requests.send(LayoutCommand::Show(Tab::Settings));
    }
}
