//! The tools that the player chooses among to say what the pointer does on the board.

use bevy::prelude::*;

/// The tool that decides what a plain drag on the board does. As a message, it is a request to
/// switch to that tool.
#[derive(Resource, Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Draws with the [`Pen`](super::Pen), or erases if it starts on a cell that is in the pen's
    /// state.
    #[default]
    Draw,
    /// Draws a straight line, which is previewed during the drag and drawn on release.
    Line,
    /// Selects a rectangle, or with a click the object under the pointer.
    Select,
    /// Moves the view.
    Pan,
}

/// Switches to the tool that the player asked for last.
pub(super) fn choose_tool(mut choices: MessageReader<Tool>, mut tool: ResMut<Tool>) {
    if let Some(&chosen) = choices.read().last() {
        *tool = chosen;
    }
}

impl Tool {
    /// True for the tools that change cells, with which a click also picks up a placed part.
    pub fn draws(self) -> bool {
        matches!(self, Self::Draw | Self::Line)
    }
}
