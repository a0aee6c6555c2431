//! The controls for random boards.

use bevy_egui::egui::{CollapsingHeader, ComboBox, DragValue, Grid, Slider, TextEdit, Ui};

use super::{Screen, entered};
use crate::app::action::{Action, Command};
use crate::app::settings::SEEDING_SIDES;
use crate::life::seeding::Symmetry;

#[derive(Default)]
pub struct SeedField {
    text: String,
    /// The seed that `text` was last set from.
    shown: Option<u64>,
}

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    ui.vertical_centered_justified(|ui| screen.button(ui, "New random board", Command::NewBoard));
    let (seeding, field) = (&mut screen.settings.seeding, &mut screen.fields.seed);
    let (is_bounded, fills_board) = (
        !screen.grid.board().rule.topology.is_open(),
        &mut screen.settings.fills_board,
    );
    if field.shown.replace(seeding.seed) != Some(seeding.seed) {
        field.text = seeding.seed.to_string();
    }
    let mut reseed = false;
    Grid::new("seeding").num_columns(2).show(ui, |ui| {
        ui.weak("Size");
        ui.horizontal(|ui| {
            if !(is_bounded && *fills_board) {
                ui.add(DragValue::new(&mut seeding.width).range(SEEDING_SIDES))
                    .on_hover_text("Width, in cells");
                ui.label("×");
                ui.add(DragValue::new(&mut seeding.height).range(SEEDING_SIDES))
                    .on_hover_text("Height, in cells");
            }
            if is_bounded {
                ui.checkbox(fills_board, "All")
                    .on_hover_text("Fill the whole board");
            }
        });
        ui.end_row();
        let label = ui.weak("Density");
        ui.spacing_mut().slider_width = 140.0;
        let percent = Slider::new(&mut seeding.density, 0.0..=1.0)
            .custom_formatter(|share, _| format!("{:.0}%", share * 100.0));
        let percent = percent.custom_parser(|text| {
            Some(text.trim_end_matches(['%', ' ']).parse::<f64>().ok()? / 100.0)
        });
        ui.add(percent.max_decimals(2)).labelled_by(label.id);
        ui.end_row();
        let label = ui.weak("Seed");
        ui.horizontal(|ui| {
            let text = ui
                .add(TextEdit::singleline(&mut field.text).desired_width(132.0))
                .labelled_by(label.id);
            reseed = ui
                .button("Use")
                .on_hover_text("The same seed and settings always give the same board")
                .clicked()
                || entered(ui, &text);
        });
        ui.end_row();
    });
    match field.text.trim().replace(',', "").parse() {
        Ok(seed) if reseed => screen.actions.push(Action::Seed(seed)),
        Ok(_) => {}
        Err(_) => drop(ui.colored_label(
            ui.visuals().error_fg_color,
            "A seed is a whole number of up to 19 digits.",
        )),
    }
    CollapsingHeader::new("More seeding").show_unindented(ui, |ui| {
        let symmetry = &mut screen.settings.seeding.symmetry;
        let name = Symmetry::NAMED
            .iter()
            .find(|(known, _)| known == symmetry)
            .map_or("", |(_, name)| name);
        ComboBox::from_label("Symmetry")
            .selected_text(name)
            .show_ui(ui, |ui| {
                Symmetry::NAMED
                    .into_iter()
                    .for_each(|(choice, name)| drop(ui.selectable_value(symmetry, choice, name)));
            });
        screen.button(ui, "Find a long-lived one", Command::FindLongLived);
    });
}
