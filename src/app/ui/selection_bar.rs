//! The editing commands, which appear beside a selection.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Area, Frame, Id, Order, Rect, Separator, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;

use super::kit::buttons::{ICON_BUTTON, IconButton};
use super::kit::widgets::{entered, field};
use super::marks::BoardOnScreen;
use super::outbox::Outbox;
use crate::app::editing::{ClipboardCommand, Drag, HandCommand, Selection, SelectionCommand};
use crate::app::explore::Identify;
use crate::app::storage::KeepPattern;
use crate::life::geometry::Turn;

const PADDING: f32 = 4.0;
const DIVIDER: f32 = 9.0;
/// Twelve buttons and three dividers.
const CONTENTS: Vec2 = vec2(12.0 * ICON_BUTTON + 3.0 * DIVIDER, ICON_BUTTON);

/// What the bar remembers about the selection that it stands beside.
#[derive(Default)]
pub struct Bar {
    /// Where it was last. It stays there while the pointer is on it, so that a button does not
    /// move away between two clicks.
    place: Option<Rect>,
    /// The name being typed for My patterns, if the player has asked to keep the selection.
    name: Option<String>,
}

/// Draws the bar, where it hides the least life.
pub fn show(
    screen: BoardOnScreen,
    selection: Res<Selection>,
    drag: Res<Drag>,
    mut bar: Local<Bar>,
    mut outbox: Outbox,
) {
    let Some(cells) = selection.area().filter(|_| !drag.is_active()) else {
        *bar = Bar::default();
        return;
    };
    let painter = screen.painter();
    let context = painter.ctx();
    let size = CONTENTS + Vec2::splat(2.0 * (PADDING + 1.0));
    let pointer = context.pointer_hover_pos();
    let place = match bar.place {
        Some(place) if pointer.is_some_and(|pointer| place.contains(pointer)) => place,
        _ => screen.place_beside(screen.rect_of(cells), size),
    };
    bar.place = Some(place);
    let area = Area::new(Id::new("selection"))
        .order(Order::Middle)
        .fixed_pos(place.min);
    area.fade_in(false).show(context, |ui| {
        Frame::menu(ui.style())
            .inner_margin(PADDING)
            .show(ui, |ui| {
                ui.set_width(CONTENTS.x);
                ui.set_height(CONTENTS.y);
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.horizontal_centered(|ui| {
                    if bar.name.is_some() {
                        ask_for_name(ui, &mut bar.name, &mut outbox);
                    } else {
                        commands(ui, &mut bar.name, &mut outbox);
                    }
                });
            });
    });
}

/// The buttons that rotate and flip whatever is selected or held.
pub fn turn_buttons(ui: &mut Ui, outbox: &mut Outbox) {
    for (icon, label, turn) in [
        (
            icons::ARROW_COUNTER_CLOCKWISE,
            "Rotate left",
            Turn::ANTICLOCKWISE,
        ),
        (icons::ARROW_CLOCKWISE, "Rotate right", Turn::CLOCKWISE),
        (icons::FLIP_HORIZONTAL, "Flip left to right", Turn::FLIP_X),
        (icons::FLIP_VERTICAL, "Flip top to bottom", Turn::FLIP_Y),
    ] {
        outbox.icon(ui, IconButton::new(icon, label), HandCommand::Turn(turn));
    }
}

fn commands(ui: &mut Ui, name: &mut Option<String>, outbox: &mut Outbox) {
    let divider = || Separator::default().spacing(DIVIDER).shrink(6.0);
    outbox.icon(
        ui,
        IconButton::new(icons::COPY, "Copy"),
        ClipboardCommand::Copy,
    );
    outbox.icon(
        ui,
        IconButton::new(icons::SCISSORS, "Cut"),
        ClipboardCommand::Cut,
    );
    outbox.icon(
        ui,
        IconButton::new(icons::TRASH, "Delete"),
        SelectionCommand::Delete,
    );
    let crop = IconButton::new(icons::CROP, "Delete everything else");
    outbox.icon(ui, crop, SelectionCommand::ClearOutside);
    let fill = IconButton::new(icons::DICE_FIVE, "Fill at random");
    outbox.icon(ui, fill, SelectionCommand::RandomFill);
    ui.add(divider());
    turn_buttons(ui, outbox);
    ui.add(divider());
    outbox.icon(ui, IconButton::new(icons::BINOCULARS, "Identify"), Identify);
    let keep = IconButton::new(icons::BOOKMARK_SIMPLE, "Save to My patterns");
    if ui.add(keep).on_hover_text(keep.label()).clicked() {
        *name = Some(String::new());
    }
    ui.add(divider());
    let done = outbox.control(
        ui,
        IconButton::new(icons::CHECK, "Done"),
        SelectionCommand::Deselect,
    );
    done.on_hover_text("Done  (Esc). To move the selection, drag it, or use Shift and the arrows.");
}

fn ask_for_name(ui: &mut Ui, name: &mut Option<String>, outbox: &mut Outbox) {
    let Some(text) = name else { return };
    let field = ui.add(field(text).hint_text("Name it, and press Enter"));
    if entered(ui, &field) {
        outbox.send(KeepPattern(text.clone()));
    }
    if field.lost_focus() {
        *name = None;
    } else {
        field.request_focus();
    }
}
