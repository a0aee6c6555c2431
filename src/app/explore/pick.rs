//! Selects whatever the player clicks on: a part, an object, a gun, or else a clump of cells.

use bevy::prelude::*;

use super::survey::LatestSurvey;
use crate::app::camera::Viewpoint;
use crate::app::common::{AddRequest, Notice};
use crate::app::editing::SelectionCommand;
use crate::app::grid::Grid;
use crate::app::schedule::FrameStep;
use crate::life::analysis::{Inventory, clump_at};
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// Adds the system that answers [`SelectObjectAt`].
pub fn plugin(app: &mut App) {
    app.add_request::<SelectObjectAt>();
    app.add_systems(PreUpdate, select_object.in_set(FrameStep::ForwardRequests));
}

/// A request to select the object at this cell, or nothing if there is none.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct SelectObjectAt(pub Point);

/// Turns each [`SelectObjectAt`] into the command that selects that object's area.
fn select_object(
    mut requests: MessageReader<SelectObjectAt>,
    grid: Res<Grid>,
    view: Res<Viewpoint>,
    latest_survey: Res<LatestSurvey>,
    mut commands: Commands,
) {
    let inventory = latest_survey.get().map(|result| &result.inventory);
    for &SelectObjectAt(cell) in requests.read() {
        match area_at(cell, view.pointer_slack(), inventory, grid.board()) {
            Ok(Some(area)) => commands.write_message(SelectionCommand::Select(area)),
            Ok(None) => commands.write_message(SelectionCommand::Deselect),
            Err(_) => commands.write_message(Notice::info(
                "There are too many cells here to select with a click. Drag round them.",
            )),
        };
    }
}

/// Returns the area of the thing on `board` that is within `slack` of `cell`: a part, an object or
/// a gun that the survey knows, or else a clump of cells. Fails if that clump is too large to
/// trace.
fn area_at(
    cell: Point,
    slack: Coord,
    inventory: Option<&Inventory>,
    board: &Board,
) -> Result<Option<Rect>> {
    let known = inventory.and_then(|inventory| inventory.thing_at(cell, slack, board));
    if let Some(thing) = known {
        return Ok(Some(thing.area_at(board.generation)));
    }
    clump_at(&board.cells, cell, slack)
}
