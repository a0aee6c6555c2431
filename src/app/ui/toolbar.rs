//! The row above the board.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Button, Panel};

use super::outbox::Outbox;
use super::surface::Surface;
use crate::app::camera::CameraCommand;
use crate::app::editing::Tool;
use crate::app::explore::Identify;
use crate::app::following::FollowCommand;
use crate::app::games::GameCommand;
use crate::app::layout::{Drawer, LayoutCommand};
use crate::app::settings::Setting;

/// Draws the row.
pub fn show(mut surface: ResMut<Surface>, tool: Res<Tool>, mut outbox: Outbox) {
    surface.panel("toolbar", Panel::top("toolbar"), |ui| {
        ui.horizontal_wrapped(|ui| {
            outbox.button(ui, "☰", LayoutCommand::TogglePanel);
            outbox.button(ui, "Patterns", LayoutCommand::Toggle(Drawer::Library));
            outbox.button(ui, "Census", LayoutCommand::Toggle(Drawer::Explore));
            outbox.button(ui, "Identify", Identify);
            outbox.button(ui, "Why?", Setting::ToggleWhy);
            for (choice, label) in [
                (Tool::Draw, "Draw"),
                (Tool::Select, "Select"),
                (Tool::Pan, "Pan"),
            ] {
                outbox.control(ui, Button::selectable(*tool == choice, label), choice);
            }
            outbox.button(ui, "Undo", GameCommand::Undo);
            outbox.button(ui, "Redo", GameCommand::Redo);
            outbox.button(ui, "🔍−", CameraCommand::ZoomOut);
            outbox.button(ui, "🔍+", CameraCommand::ZoomIn);
            outbox.button(ui, "Fit", FollowCommand::Fit);
            outbox.button(ui, "Help", LayoutCommand::ToggleHelp);
        });
    });
}
