//! The help dialog, with one page that illustrates the rules of Life and one that lists the keys.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Grid, Key, Label, Rect, RichText, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;

use crate::app::common::LayoutCommand;
use crate::app::input::{BINDINGS, CONTROL_KEY, key_names};
use crate::app::ui::kit::{UiColours, dialog, dialog_heading, scroll_area};
use crate::app::ui::{Requests, WindowSpace};
use crate::life::rule::{CENTRE, NeighbourhoodBits, TruthTable};

/// The help dialog's width, in points, in a window that is wide enough.
const WIDTH: f32 = 540.0;
/// The width and height of the window, in points, that are not available to a help page. They go to
/// the dialog's heading and margins.
const MARGIN: Vec2 = vec2(70.0, 150.0);
/// The side of a cell in the pictures that illustrate the rules, in points.
const CELL_SIDE: f32 = 15.0;

/// The four rules of Life, each with a 3x3 neighbourhood that illustrates it. Each octal digit is
/// one row of the neighbourhood.
const RULE_EXAMPLES: [(NeighbourhoodBits, &str); 4] = [
    (0o120, "A cell with fewer than two neighbours dies."),
    (0o421, "A cell with two or three neighbours lives on."),
    (0o572, "A cell with more than three neighbours dies."),
    (
        0o502,
        "An empty cell with exactly three neighbours is born.",
    ),
];

/// The inputs that the help lists ahead of the key [`BINDINGS`], each with what it does.
const OTHER_INPUTS: [(&str, &str); 11] = [
    ("Drag", "Draw; erase, if it starts on a live cell"),
    ("Shift + drag", "Select"),
    ("Shift + click", "Select the object under the pointer"),
    ("Drag a selection's edge", "Resize the selection"),
    (
        "Click a placed part",
        "Pick it up; click again or drag to move it",
    ),
    (
        CONTROL_KEY,
        "Hold it to place without snapping, or draw on a part",
    ),
    ("Right or middle drag", "Move the view"),
    ("Wheel", "Zoom at the pointer"),
    (
        "Up, Down in Patterns",
        "Play one listed pattern after another",
    ),
    (
        "Click the rule",
        "Change it; it is under the board, with the population",
    ),
    ("Tab", "Go to the next control; Esc comes back"),
];

/// A page of the help dialog.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum HelpPage {
    /// The page that illustrates the rules of Life.
    #[default]
    Rules,
    /// The page that lists the keys and the mouse gestures.
    Keys,
}

/// Draws the help dialog over the rest of the window.
pub fn show(space: Res<WindowSpace>, mut page: Local<HelpPage>, mut requests: Requests) {
    let context = space.context();
    let room = context.content_rect().size() - MARGIN;
    let is_closed = dialog(context, "help", room.x.min(WIDTH), |ui| {
        dialog_heading(ui, |ui| {
            ui.selectable_value(&mut *page, HelpPage::Rules, "How it works");
            ui.selectable_value(&mut *page, HelpPage::Keys, "Keys")
        });
        ui.add_space(8.0);
        match *page {
            HelpPage::Rules => rules_page(ui),
            HelpPage::Keys => keys_page(ui, room.y),
        }
    });
    if is_closed {
        requests.send(LayoutCommand::CloseHelp);
    }
}

/// Adds the help page that states the rules of Life, with a picture of before and after for each.
fn rules_page(ui: &mut Ui) {
    ui.heading("The Game of Life");
    ui.label(
        "You set up the first generation. Then every cell looks at its eight neighbours. Each \
         picture shows what happens to the cell in its middle:",
    );
    for (before, sentence) in RULE_EXAMPLES {
        let after = if TruthTable::LIFE.lives(before) {
            before | CENTRE
        } else {
            before & !CENTRE
        };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            neighbourhood_picture(ui, before);
            ui.weak(icons::ARROW_RIGHT);
            neighbourhood_picture(ui, after);
            ui.add(Label::new(sentence).wrap());
        });
    }
    ui.label("That is all, yet it is enough for gliders, guns and even whole computers.");
    ui.weak(concat!(
        "John Conway invented Life in 1970. This is Lifeboard ",
        env!("CARGO_PKG_VERSION"),
        ", under the MIT or Apache 2.0 licence.",
    ));
}

/// Adds a picture of a 3x3 neighbourhood, in which a live centre cell has the accent colour.
fn neighbourhood_picture(ui: &mut Ui, cells: NeighbourhoodBits) {
    let colours = UiColours::current(ui.ctx());
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(3.0 * CELL_SIDE), Sense::empty());
    for index in 0..9 {
        let colour = match cells & (1 << index) {
            0 => colours.control,
            CENTRE => colours.accent,
            _ => colours.life,
        };
        let corner = frame.min + vec2((index % 3) as f32, (index / 3) as f32) * CELL_SIDE;
        let tile = Rect::from_min_size(corner, Vec2::splat(CELL_SIDE - 2.0));
        ui.painter().rect_filled(tile, 3.0, colour);
    }
}

/// Adds the help page with the table of keys and mouse gestures, which scrolls if it is taller than
/// `height`.
fn keys_page(ui: &mut Ui, height: f32) {
    let mut rows = Vec::from(OTHER_INPUTS.map(|(input, meaning)| (input.to_owned(), meaning)));
    for bindings in BINDINGS.chunk_by(|one, other| one.description == other.description) {
        rows.push((key_names(bindings), bindings[0].description));
    }
    let list = scroll_area(height).auto_shrink([false, true]);
    list.show(ui, |ui| {
        let pressed = |key| f32::from(ui.input(|input| input.key_pressed(key)));
        let pages = pressed(Key::PageUp) - pressed(Key::PageDown);
        ui.scroll_with_delta(vec2(0.0, pages * height * 0.8));
        let table = Grid::new("keys").num_columns(2).striped(true);
        let table = table.min_row_height(18.0).min_col_width(170.0);
        table.show(ui, |ui| {
            for (keys, meaning) in rows {
                ui.add(Label::new(RichText::new(keys).strong()).wrap());
                ui.add(Label::new(meaning).wrap());
                ui.end_row();
            }
        });
    });
}
