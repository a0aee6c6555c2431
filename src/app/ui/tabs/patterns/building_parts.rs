//! The card in the Patterns tab that hands out the three parts which a first machine is built from.

use bevy_egui::egui::{Sense, Ui, vec2};

use super::cards::PatternCards;
use super::listed::ListedPattern;
use crate::app::camera::{CameraCommand, Viewpoint};
use crate::app::ui::kit::{
    BODY_SIZE, bold, card_frame, footnote, show_focus, with_accessible_name,
};
use crate::life::library;

/// The built-in name of each part, with the word for it on the card. The gun is slow enough for the
/// reflector, which the Gosper glider gun is not.
const PARTS: [(&str, &str); 3] = [
    ("Period-60 gun", "Gun"),
    ("Snark", "Reflector"),
    ("Eater 1", "Eater"),
];
/// The height, in points, of the picture of each part.
const PICTURE_HEIGHT: f32 = 52.0;
/// The largest width of a cell, in points, at which the view has room for a machine of these parts.
const ROOMY_CELL_SIZE: f64 = 4.0;

impl PatternCards<'_, '_, '_> {
    /// Adds the card of parts. A click on one puts it in hand, and zooms out from a `view` that is
    /// too close to build in.
    pub fn add_building_parts(&mut self, ui: &mut Ui, view: &Viewpoint) {
        card_frame(ui).inner_margin(8).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(bold("Build with gliders", BODY_SIZE));
            footnote(
                ui,
                "Place the gun, and then bring a reflector or an eater near its stream.",
            );
            ui.columns(PARTS.len(), |columns| {
                for (column, (name, word)) in columns.iter_mut().zip(PARTS) {
                    column.vertical_centered(|ui| self.add_building_part(ui, name, word, view));
                }
            });
        });
    }

    /// Adds the picture of the built-in part of this `name`, with a `word` under it.
    fn add_building_part(&mut self, ui: &mut Ui, name: &str, word: &str, view: &Viewpoint) {
        let Ok(entry) = library::find(name) else {
            return;
        };
        let part = ListedPattern::BuiltIn(entry);
        let picture = self.picture(ui, &part, vec2(ui.available_width(), PICTURE_HEIGHT));
        // Unlike the picture on a pattern's card, this one has no button beside it for the
        // keyboard.
        let picture = picture.interact(Sense::click());
        show_focus(ui, &picture);
        let picture = picture.on_hover_text(format!("{name}\n{}", entry.description));
        footnote(ui, word);
        if !with_accessible_name(picture, &format!("Build with {name}")).clicked() {
            return;
        }
        part.stamp(self.requests);
        if view.points_per_cell() > 2.0 * ROOMY_CELL_SIZE {
            self.requests.send(CameraCommand::CloseIn {
                cell: view.cell_at(view.middle()),
                points_per_cell: ROOMY_CELL_SIZE,
            });
        }
    }
}
