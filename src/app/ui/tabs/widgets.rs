//! The widgets that more than one tab uses.

use bevy_egui::egui::{ComboBox, Label, Response, Stroke, Ui};
use egui_phosphor::regular as icons;

use crate::app::common::Thumbnail;
use crate::app::new_game::PlayGalleryRule;
use crate::app::ui::kit::{
    BODY_SIZE, UiColours, bold, card_frame, footnote, pictures, set_accessible_name,
};
use crate::app::ui::requests::Requests;
use crate::life::library::gallery::GALLERY_RULES;
use crate::life::pattern::seeding::Symmetry;

/// The side, in points, of the picture in a row of a list of objects.
pub const ROW_PICTURE_SIDE: f32 = 40.0;
/// Each symmetry of a random board, with its name in the [`symmetry_menu`].
const SYMMETRIES: [(Symmetry, &str); 5] = [
    (Symmetry::None, "None"),
    (Symmetry::Mirror, "Mirror"),
    (Symmetry::TwoFold, "Half turn"),
    (Symmetry::FourFold, "Quarter turn"),
    (Symmetry::EightFold, "Kaleidoscope"),
];

/// Adds a card that stands out from the others by an outline in the colour of live cells.
pub fn outlined_card(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    let outline = Stroke::new(1.0, UiColours::current(ui.ctx()).life);
    card_frame(ui).stroke(outline).show(ui, |ui| {
        ui.set_width(ui.available_width());
        fill(ui);
    });
}

/// Returns the side, in whole points, of square tiles of which `columns` fill a row.
pub fn tile_side(ui: &Ui, columns: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / columns as f32 - gap).floor()
}

/// Fills a row of a list with the picture of an object, and beside it a title above a footnote.
pub fn object_summary(ui: &mut Ui, picture: &Thumbnail, title: &str, note: &str) {
    pictures::square(ui, ROW_PICTURE_SIDE, Some(picture));
    pictures::caption(ui, |ui| {
        ui.add(Label::new(bold(title, BODY_SIZE)).truncate());
        footnote(ui, note);
    });
}

/// Adds a drop-down menu of the symmetries that pass `is_offered`, and calls `choose` with the one
/// that is clicked.
pub fn symmetry_menu(
    ui: &mut Ui,
    id_salt: &str,
    current: Symmetry,
    is_offered: impl Fn(Symmetry) -> bool,
    mut choose: impl FnMut(Symmetry),
) -> Response {
    let named = SYMMETRIES.iter().find(|(symmetry, _)| *symmetry == current);
    let menu = ComboBox::from_id_salt(id_salt)
        .width(ui.available_width())
        .selected_text(named.map_or("", |(_, name)| name));
    let shown = menu.show_ui(ui, |ui| {
        for (symmetry, name) in SYMMETRIES {
            if is_offered(symmetry) && ui.selectable_label(symmetry == current, name).clicked() {
                choose(symmetry);
            }
        }
    });
    set_accessible_name(&shown.response, "Choose a symmetry");
    shown.response
}

/// Adds a button that returns to Conway's Life, by playing the first entry of the rule gallery.
pub fn back_to_life_button(ui: &mut Ui, requests: &mut Requests) -> Response {
    let life = PlayGalleryRule(&GALLERY_RULES[0]);
    requests.button(ui, icons::ARROW_LEFT, "Back to Conway's Life", life)
}
