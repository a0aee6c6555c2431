//! Small pieces that several parts of the interface use.

use bevy_egui::egui::{Align, Context, Key, Layout, Response, ScrollArea, Ui};

/// The room that is kept round a widget that Tab scrolled to.
const FOCUS_MARGIN: f32 = 12.0;

/// Whether a menu or a dialog is open, and so has the pointer and the keys to itself.
pub fn is_modal(context: &Context) -> bool {
    let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
    has_dialog || context.any_popup_open()
}

/// A scrolling column that keeps the widget with the keyboard's focus in sight.
pub fn scrolling(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        fill(ui);
        scroll_to_new_focus(ui);
    });
}

fn scroll_to_new_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let key = ui.id().with("focused");
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(key), focused));
    let arrived = focused.filter(|_| focused != before);
    if let Some(widget) = arrived.and_then(|widget| ui.ctx().read_response(widget))
        && widget.layer_id == ui.layer_id()
        && ui.min_rect().contains(widget.rect.center())
    {
        ui.scroll_to_rect(widget.rect.expand(FOCUS_MARGIN), None);
    }
}

/// Whether Enter was pressed in a text field.
pub fn entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Lays widgets out from the right end of a row.
pub fn from_right<R>(ui: &mut Ui, fill: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), fill)
        .inner
}
