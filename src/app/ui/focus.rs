//! Tells the game whether a widget has the keys.

use bevy::prelude::{Res, ResMut, Resource};

use super::kit::widgets::is_modal;
use super::outbox::Outbox;
use super::surface::Surface;
use crate::app::input::Focus;

/// Whether a list wants the up and down arrows. It says so anew in each pass.
#[derive(Resource, Default)]
pub struct ListFocus(pub bool);

/// Runs last, when every widget has had its chance to take the focus.
pub fn report_focus(
    surface: Res<Surface>,
    known: Res<Focus>,
    mut list: ResMut<ListFocus>,
    mut outbox: Outbox,
) {
    let context = surface.context();
    let mut focus = Focus::Board;
    if std::mem::take(&mut list.0) {
        focus = Focus::List;
    }
    if context.text_edit_focused() || is_modal(context) {
        focus = Focus::Captured;
    } else if let Some(widget) = context.memory(|memory| memory.focused()) {
        focus = Focus::Widget;
        // Only Tab gives a widget the keys. The pointer takes them back for the game.
        if context.input(|input| input.pointer.any_released()) {
            context.memory_mut(|memory| memory.surrender_focus(widget));
        }
    }
    if focus != *known {
        outbox.send(focus);
    }
}
