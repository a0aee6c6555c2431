//! Fills the selection with random cells, or inverts it. The work grows with the selection's area,
//! however empty that is, so it is done in a background task.

use bevy::prelude::*;

use super::selection::{Selection, SelectionCommand};
use crate::app::common::{SEEDING_SIDES, SeedSource, Settings, report_error};
use crate::app::grid::{Grid, GridWriter};
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::schedule::EditStep;
use crate::life::board::Board;
use crate::life::board::placement::{PasteMode, Placement};
use crate::life::cells::Cells;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Rect};
use crate::life::pattern::seeding::Seeding;
use crate::life::text::with_commas;

/// Adds the systems that fill the selection at random or invert it.
pub fn plugin(app: &mut App) {
    app.add_message::<FillReady>();
    app.add_systems(
        PreUpdate,
        (start_fill.pipe(report_error), apply_fill)
            .chain()
            .in_set(EditStep::Fill),
    );
}

/// The cells that a background task has made to fill the selection at random or to invert it. They
/// cover the area that was selected when the task began.
#[derive(Message)]
enum FillReady {
    /// Random cells, which replace the cells in `area`.
    Random { area: Rect, piece: Board },
    /// Every cell of the area, for flipping the cells that are there.
    Solid(Cells),
}

/// Starts a task that makes the cells for a random fill or an inversion of the selection.
fn start_fill(
    mut requests: MessageReader<SelectionCommand>,
    selection: Res<Selection>,
    settings: Res<Settings>,
    grid: Res<Grid>,
    mut seeds: ResMut<SeedSource>,
    mut tasks: Tasks,
) -> Result<()> {
    for &command in requests.read() {
        let is_inverting = command == SelectionCommand::Invert;
        if !is_inverting && command != SelectionCommand::RandomFill {
            continue;
        }
        let area = selection.require_area()?;
        let seeding = Seeding {
            width: checked_side(area.width())?,
            height: checked_side(area.height())?,
            seed: seeds.next_seed(),
            ..settings.seeding
        };
        let rule = grid.board().rule.unbounded();
        tasks.start(TaskKind::Edit, "Filling", move |control| {
            if is_inverting {
                return Ok(FillReady::Solid(Cells::filled(area)));
            }
            let random = seeding.generate(rule, control)?;
            let piece = random.board.shifted(area.centre());
            Ok(FillReady::Random { area, piece })
        });
    }
    Ok(())
}

/// Returns the length of one side of a selection, or an error if it is too long to fill or invert.
fn checked_side(cells: Coord) -> Result<u32> {
    match u32::try_from(cells) {
        Ok(side) if SEEDING_SIDES.contains(&side) => Ok(side),
        _ => Err(Error::TooLarge(format!(
            "the limit for filling or inverting is {} cells a side",
            with_commas(SEEDING_SIDES.end())
        ))),
    }
}

/// Puts the cells from a finished fill or inversion on the board, as one step of undo.
fn apply_fill(mut results: MessageReader<FillReady>, mut grid: GridWriter) {
    for result in results.read() {
        let board = grid.board();
        let filled = match result {
            FillReady::Random { area, piece } => {
                // The player may have changed the rule while the task ran.
                let piece = piece.inside(*area).with_rule(board.rule.clone());
                board.outside(*area).overlaid(&piece)
            }
            FillReady::Solid(cells) => Placement {
                before: board.clone(),
                piece: board.with_cells(cells),
                mode: PasteMode::Flip,
            }
            .after(),
        };
        if grid.edit_in_steps(filled, true) && matches!(result, FillReady::Random { .. }) {
            // The board is no longer the player's own drawing, and so sets no record as one.
            grid.note_stamp();
        }
    }
}
