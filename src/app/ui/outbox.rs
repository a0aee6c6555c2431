//! The interface's one way of changing anything.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Message, ResMut};
use bevy_egui::egui::{Button, Response, Ui, Widget};

use crate::app::background::Alarm;
use crate::app::input::{Intent, tooltip};

/// Writes messages for the features to answer in the next frame.
#[derive(SystemParam)]
pub struct Outbox<'w, 's> {
    commands: Commands<'w, 's>,
    alarm: ResMut<'w, Alarm>,
}

impl Outbox<'_, '_> {
    /// Writes a message, and sees that there is a next frame.
    pub fn send(&mut self, message: impl Message) {
        self.commands.write_message(message);
        self.alarm.wake_now();
    }

    /// Adds a widget that sends `intent` when it is clicked. Its tooltip names the keys for that.
    pub fn control(
        &mut self,
        ui: &mut Ui,
        widget: impl Widget,
        intent: impl Intent + Message,
    ) -> Response {
        let mut response = ui.add(widget);
        if let Some(text) = tooltip(&intent) {
            response = response.on_hover_text(&text).on_disabled_hover_text(text);
        }
        if response.clicked() {
            self.send(intent);
        }
        response
    }

    /// Adds a plain button that sends `intent`.
    pub fn button(&mut self, ui: &mut Ui, label: &str, intent: impl Intent + Message) -> Response {
        self.control(ui, Button::new(label), intent)
    }

    /// Adds a checkbox that sends the message for its new value.
    pub fn checkbox<M: Message>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        mut is_on: bool,
        message: impl FnOnce(bool) -> M,
    ) -> Response {
        let response = ui.checkbox(&mut is_on, label);
        if response.changed() {
            self.send(message(is_on));
        }
        response
    }
}
