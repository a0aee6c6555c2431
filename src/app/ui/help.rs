//! The rules with pictures, the keys, and where Life comes from.

use bevy_egui::egui::{self, Grid, Modal, ScrollArea, Sense, Ui, vec2};

use super::{Screen, style};
use crate::app::bindings::{BINDINGS, key_names};
use crate::life::picture::{Theme, ink};
use crate::life::rule::{CENTRE, Neighbourhood, Table};

/// An octal digit is a row of the picture.
const RULES: [(Neighbourhood, &str); 4] = [
    (
        0o120,
        "A live cell with fewer than two neighbours dies of loneliness.",
    ),
    (0o421, "A live cell with two or three neighbours survives."),
    (
        0o572,
        "A live cell with more than three neighbours dies of overcrowding.",
    ),
    (
        0o502,
        "An empty cell with exactly three neighbours is born.",
    ),
];

const POINTER: [(&str, &str); 4] = [
    ("Left drag", "Draw; erase, if it starts on a live cell"),
    ("Shift + drag", "Select"),
    ("Right or middle drag", "Pan"),
    ("Wheel, pinch", "Zoom at the pointer"),
];

const ABOUT: &str = "John Conway invented the Game of Life in 1970, and Martin Gardner's column in Scientific American made it \
    famous that October. You set up the first generation, and the rules do the rest. Simple as they are, Life can \
    compute whatever a Turing machine can.";

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    if !screen.layout.help {
        return;
    }
    let room = ui.ctx().content_rect().size() - vec2(60.0, 110.0);
    let modal = Modal::new("help".into()).show(ui.ctx(), |ui| {
        ui.set_width(room.x.min(580.0));
        let mut close = false;
        ui.horizontal(|ui| {
            ui.heading("The Game of Life");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| close = ui.button("Close").clicked());
        });
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).auto_shrink([false, true]).show(
            ui,
            |ui| {
                let pages = ui.input(|input| {
                    f32::from(input.key_pressed(egui::Key::PageUp)) - f32::from(input.key_pressed(egui::Key::PageDown))
                });
                ui.scroll_with_delta(vec2(0.0, pages * room.y * 0.8));
                ui.label("Each cell has eight neighbours. In every generation, all cells follow four rules at once:");
                RULES.into_iter().for_each(|(cells, text)| rule(ui, screen.settings.theme, cells, text));
                ui.separator();
                ui.label(ABOUT);
                ui.separator();
                keys(ui);
                ui.separator();
                ui.weak(concat!("Lifeboard ", env!("CARGO_PKG_VERSION"), ", under the MIT or Apache 2.0 licence"));
            },
        );
        close
    });
    screen.layout.help = !(modal.inner || modal.should_close());
}

fn rule(ui: &mut Ui, theme: Theme, before: Neighbourhood, text: &str) {
    const TILE: f32 = 13.0;
    let after = if Table::LIFE.lives(before) {
        before | CENTRE
    } else {
        before & !CENTRE
    };
    let picture = |ui: &mut Ui, cells: Neighbourhood| {
        let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(3.0 * TILE), Sense::empty());
        for bit in 0..9 {
            let ink = match (cells >> bit & 1 != 0, 1 << bit == CENTRE) {
                (false, _) => ink::DEAD,
                (true, true) => ink::ACCENT,
                (true, false) => ink::ALIVE,
            };
            let tile = egui::Rect::from_min_size(
                frame.min + vec2((bit % 3) as f32, (bit / 3) as f32) * TILE,
                egui::Vec2::splat(TILE - 1.0),
            );
            ui.painter()
                .rect_filled(tile, 0.0, style::colour(theme, ink));
        }
    };
    ui.horizontal(|ui| {
        picture(ui, before);
        ui.label("⏵");
        picture(ui, after);
        ui.add(egui::Label::new(text).wrap());
    });
}

fn keys(ui: &mut Ui) {
    let bound = BINDINGS
        .chunk_by(|one, other| one.meaning == other.meaning)
        .map(|same| (key_names(same), same[0].meaning));
    let rows = POINTER
        .map(|(input, meaning)| (input.to_owned(), meaning))
        .into_iter()
        .chain(bound);
    let tab = (
        "Tab".to_owned(),
        "Go to the next control; Esc gives the keys back to the game",
    );
    Grid::new("keys")
        .num_columns(2)
        .striped(true)
        .min_row_height(16.0)
        .min_col_width(160.0)
        .show(ui, |ui| {
            for (keys, meaning) in rows.filter(|(keys, _)| !keys.is_empty()).chain([tab]) {
                ui.add(egui::Label::new(egui::RichText::new(keys).strong()).wrap());
                ui.add(egui::Label::new(meaning).wrap());
                ui.end_row();
            }
        });
}
