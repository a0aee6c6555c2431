//! Describes the board to a screen reader, which cannot see its tiles.

use bevy::prelude::{Res, State};
use bevy_egui::egui::Id;
use bevy_egui::egui::accesskit::{self, Live, Role};

use crate::app::expansion::BoardExtent;
use crate::app::grid::Grid;
use crate::app::playback::PlayState;
use crate::app::ui::game_summary::{game_name, outlook, population_text};
use crate::app::ui::{WindowSpace, words};

/// Gives the board a sentence in the tree of widgets, if a screen reader has asked for that tree.
/// The reader speaks each new sentence by itself, except in play, where they come too fast.
pub fn describe_board(
    space: Res<WindowSpace>,
    grid: Res<Grid>,
    extent: Res<BoardExtent>,
    state: Res<State<PlayState>>,
) {
    let (activity, announcement) = match **state {
        PlayState::Playing => ("playing", Live::Off),
        PlayState::Seeking => ("being stepped", Live::Off),
        PlayState::Paused => ("paused", Live::Polite),
        PlayState::Over => ("over", Live::Polite),
    };
    let area = space.free();
    let [left, top, right, bottom] =
        [area.min.x, area.min.y, area.max.x, area.max.y].map(f64::from);
    let context = space.context();
    context.accesskit_node_builder(Id::new("board description"), |node| {
        let name = game_name(&grid.game);
        let generation = words::count(grid.board().generation.into());
        let population = population_text(grid.board(), **extent);
        let mut text =
            format!("{name} is {activity} at generation {generation}, with {population}.");
        if let Some(outlook) = outlook(&grid.game) {
            text = format!("{text} {outlook}");
        }
        node.set_role(Role::Image);
        node.set_label(text);
        node.set_live(announcement);
        node.set_bounds(accesskit::Rect::new(left, top, right, bottom));
    });
}
