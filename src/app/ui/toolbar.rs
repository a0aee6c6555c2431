//! The row above the board.

use bevy_egui::egui::{Button, Ui};

use super::{Screen, panel};
use crate::app::action::{Command, Tool};
use crate::app::layout::Drawer;
use crate::life::picture::Colouring;
use crate::life::text::grouped;

pub fn show(ui: &mut Ui, screen: &mut Screen, shows_panel: bool) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let gap = |ui: &mut Ui| ui.add_space(8.0);
        screen.button(ui, "☰", Command::HidePanel);
        if !shows_panel {
            panel::play_button(ui, screen, 60.0);
        }
        gap(ui);
        for (label, is_on, command) in [
            (
                "Patterns",
                screen.layout.drawer == Some(Drawer::Library),
                Command::Library,
            ),
            (
                "Census",
                screen.layout.drawer == Some(Drawer::Explore),
                Command::Census,
            ),
            ("Identify", false, Command::Identify),
            (
                "Why?",
                screen.settings.colouring == Colouring::Why,
                Command::Why,
            ),
        ] {
            screen.control(ui, Button::new(label).selected(is_on), true, command);
        }
        gap(ui);
        for (tool, label, about) in [
            (
                Tool::Draw,
                "Draw",
                "Drag to draw; start on a live cell to erase",
            ),
            (Tool::Select, "Select", "Drag to select  (or hold Shift)"),
            (
                Tool::Pan,
                "Pan",
                "Drag to move the view  (or right drag, or the arrows)",
            ),
        ] {
            ui.selectable_value(&mut screen.fields.tool, tool, label)
                .on_hover_text(about);
        }
        gap(ui);
        screen.control(
            ui,
            Button::new("Undo"),
            screen.grid.game.can_undo(),
            Command::Undo,
        );
        screen.control(
            ui,
            Button::new("Redo"),
            screen.grid.game.can_redo(),
            Command::Redo,
        );
        gap(ui);
        for (label, command) in [
            ("🔍−", Command::ZoomOut),
            ("🔍+", Command::ZoomIn),
            ("Fit", Command::Fit),
        ] {
            screen.button(ui, label, command);
        }
        gap(ui);
        screen.button(ui, "Help", Command::Help);
        if !shows_panel {
            ui.weak(format!(
                "Generation {}",
                grouped(screen.grid.board().generation)
            ));
        }
    });
}
