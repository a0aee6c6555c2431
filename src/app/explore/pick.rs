//! Selects whatever the player clicks on: an object, a gun, or else a clump of cells.

use bevy::prelude::*;

use super::survey::LatestSurvey;
use crate::app::camera::Viewpoint;
use crate::app::common::{AddRequest, Notice};
use crate::app::editing::SelectionCommand;
use crate::app::grid::Grid;
use crate::app::schedule::FrameStep;
use crate::life::analysis::{Survey, clump_at};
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
    let survey = latest_survey.get().map(|result| &*result.survey);
    for &SelectObjectAt(cell) in requests.read() {
        match area_at(cell, view.pointer_slack(), survey, grid.board()) {
            Ok(Some(area)) => commands.write_message(SelectionCommand::Select(area)),
            Ok(None) => commands.write_message(SelectionCommand::Deselect),
            Err(_) => commands.write_message(Notice::info(
                "There are too many cells here to select with a click. Drag round them.",
            )),
        };
    }
}

/// Returns the area of the thing on `board` that is within `slack` of `cell`: an object or a gun
/// that the survey knows, or else a clump of cells. Fails if that clump is too large to trace.
fn area_at(
    cell: Point,
    slack: Coord,
    survey: Option<&Survey>,
    board: &Board,
) -> Result<Option<Rect>> {
    if let Some(survey) = survey {
        if let Some(object) = survey.object_at(cell, slack, board) {
            return Ok(Some(object.area_at(board.generation)));
        }
        if let Some(gun) = survey.gun_at(cell, slack) {
            return Ok(Some(gun.area));
        }
    }
    clump_at(&board.cells, cell, slack)
}
