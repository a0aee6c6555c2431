//! The toolbar: one row of editing and view buttons above the board. The row never wraps, so no
//! button ever moves.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Button, Margin, Panel, Separator, Ui};
use egui_phosphor::regular as icons;

use super::readout::Readout;
use crate::app::camera::CameraCommand::{ZoomIn, ZoomOut};
use crate::app::camera::FollowCommand;
use crate::app::common::LayoutCommand::{ToggleHelp, TogglePanel};
use crate::app::common::{ModeUndo, Permission, Permissions};
use crate::app::editing::SelectionCommand::SelectAll;
use crate::app::editing::{ClipboardCommand, Tool};
use crate::app::explore::{WhyCommand, WhyView};
use crate::app::grid::Grid;
use crate::app::new_game::GameCommand;
use crate::app::ui::kit::{IconButton, from_right, with_accessible_name};
use crate::app::ui::{Requests, WindowSpace};

/// The toolbar's height, in points.
const HEIGHT: f32 = 42.0;

/// The pointer tools in the toolbar, each with its icon and its name.
const TOOLS: [(Tool, &str, &str); 4] = [
    (Tool::Draw, icons::PENCIL_SIMPLE, "Draw"),
    (Tool::Line, icons::LINE_SEGMENT, "Line"),
    (Tool::Select, icons::SELECTION, "Select"),
    (Tool::Pan, icons::HAND, "Move the view"),
];

/// A system parameter that tells whether the Undo and Redo buttons have anything to do.
#[derive(SystemParam)]
pub struct UndoState<'w> {
    permissions: Permissions<'w>,
    grid: Res<'w, Grid>,
    mode: Res<'w, ModeUndo>,
}

impl UndoState<'_> {
    /// Returns whether the toolbar's Undo and Redo buttons are enabled. They act on the game's
    /// edits, or, where cells cannot be edited directly, on the moves of a mode such as a puzzle.
    fn can_undo_and_redo(&self) -> (bool, bool) {
        if self.permissions.allow(Permission::EditCells) {
            (self.grid.game.can_undo(), self.grid.game.can_redo())
        } else {
            (self.mode.can_undo, self.mode.can_redo)
        }
    }
}

/// Draws the toolbar above the board.
pub fn show(
    mut space: ResMut<WindowSpace>,
    tool: Res<Tool>,
    undo: UndoState,
    why: Res<WhyView>,
    readout: Readout,
    mut requests: Requests,
) {
    let (can_undo, can_redo) = undo.can_undo_and_redo();
    let panel = Panel::top("toolbar").exact_size(HEIGHT);
    space.bar("toolbar", panel, Margin::symmetric(5, 0), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        tool_buttons(ui, *tool, &mut requests);
        divider(ui);
        editing_buttons(ui, can_undo, can_redo, &mut requests);
        divider(ui);
        view_buttons(ui, why.is_on(), &mut requests);
        from_right(ui, |ui| {
            requests.icon(ui, icons::SIDEBAR_SIMPLE, "Panel", TogglePanel);
            requests.icon(ui, icons::QUESTION, "Help", ToggleHelp);
            ui.add_space(6.0);
            readout.show(ui);
        });
    });
}

/// Adds a short vertical line between two groups of toolbar buttons.
fn divider(ui: &mut Ui) {
    ui.add(Separator::default().spacing(7.0).shrink(11.0));
}

/// Adds a button for each pointer tool, with the `chosen` one highlighted.
fn tool_buttons(ui: &mut Ui, chosen: Tool, requests: &mut Requests) {
    for (tool, icon, label) in TOOLS {
        let button = IconButton::new(icon, label).selected(tool == chosen);
        requests
            .control(ui, button, tool)
            .on_hover_text(match tool {
                Tool::Draw => "Start on a live cell to erase. D flips one cell.",
                Tool::Line => "Drag from one end to the other.",
                Tool::Select => "Click an object, or drag. With Shift, every tool selects.",
                Tool::Pan => "A right drag or the arrows move it with every tool.",
            });
    }
}

/// Adds the Select all, Paste, Undo and Redo buttons.
fn editing_buttons(ui: &mut Ui, can_undo: bool, can_redo: bool, requests: &mut Requests) {
    requests.icon(ui, icons::SELECTION_ALL, "Select all", SelectAll);
    requests.icon(ui, icons::CLIPBOARD_TEXT, "Paste", ClipboardCommand::Paste);
    let undo = IconButton::new(icons::ARROW_U_UP_LEFT, "Undo").enabled(can_undo);
    requests.control(ui, undo, GameCommand::Undo);
    let redo = IconButton::new(icons::ARROW_U_UP_RIGHT, "Redo").enabled(can_redo);
    requests.control(ui, redo, GameCommand::Redo);
}

/// Adds the toolbar's buttons that zoom and fit the view, and the one that toggles the "Why?" view,
/// which marks the next births and deaths.
fn view_buttons(ui: &mut Ui, is_why_on: bool, requests: &mut Requests) {
    requests.icon(ui, icons::MAGNIFYING_GLASS_MINUS, "Zoom out", ZoomOut);
    requests.icon(ui, icons::MAGNIFYING_GLASS_PLUS, "Zoom in", ZoomIn);
    requests.icon(ui, icons::CORNERS_OUT, "Fit", FollowCommand::Fit);
    divider(ui);
    // The padding is reduced so that the row fits a window of 800 by 600.
    ui.spacing_mut().button_padding.x = 4.0;
    let why = Button::selectable(is_why_on, format!("{} Why?", icons::LIGHTBULB));
    let why = |ui: &mut Ui| with_accessible_name(ui.add(why), "Why?");
    requests.control(ui, why, WhyCommand::Toggle);
}
