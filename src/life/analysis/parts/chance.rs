//! Tells the parts that someone has placed from those that random cells have left.
//!
//! Only a few parts [may be chance](super::part::Part::may_be_chance), such as eater 1 and the
//! three blocks of a B60. One of those counts as a part if it is at work, if it is near a part that
//! cannot be chance, or if the board holds nothing but parts and ships.

use itertools::Itertools;

use super::leaf_map::LeafMap;
use super::part::RECOVERY_GENERATIONS;
use super::placed::PlacedPart;
use super::search::RECOVERY_MARGIN;
use crate::life::analysis::shape::{Lookahead, ignore_coordinate_overflow};
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The greatest gap between two parts that are taken to be of one machine.
const MACHINE_GAP: Coord = 400;
/// The number of generations after which nearly all ash is as it was.
const ASH_PERIOD: u64 = 6;
/// The number of times that a part must become whole to be at work. Once is not enough, since ash
/// that is still forming does that too.
const MIN_RECOVERIES: usize = 2;
/// The number of parts that may turn out not to be at work before no more are run.
const MAX_FAILURES: usize = 16;
/// The most cells beside its parts that a board may have, to be tested for holding nothing else but
/// ships.
const MAX_SHIP_CELLS: u128 = 500;

/// Marks as an ordinary object each of the `parts` on `board` that may be chance, unless it is at
/// work or near a part that cannot be chance.
pub fn mark_chance_parts(
    parts: &mut [PlacedPart],
    board: &Board,
    lookahead: &Lookahead,
) -> Result<()> {
    let certain = parts.iter().filter(|placed| !placed.part.may_be_chance);
    let machines = certain.map(|it| it.area().grown(MACHINE_GAP)).collect_vec();
    for placed in parts.iter_mut() {
        let area = placed.area();
        let is_near = |machine: &Rect| machine.intersection(area).is_some();
        placed.is_ordinary_object = placed.part.may_be_chance && !machines.iter().any(is_near);
    }
    ignore_coordinate_overflow(unmark_working_parts(parts, board, lookahead).map(Some))?;
    Ok(())
}

/// True if `board` has so few other cells that it may hold nothing but these `parts` and ships.
/// Common parts at rest are not enough, since an eater 1 on its own is just a still life.
pub fn may_be_whole_board(parts: &[PlacedPart], board: &Board) -> bool {
    let own_cells: usize = parts.iter().map(|placed| placed.part.size).sum();
    if board.cells.population() > own_cells as u128 + MAX_SHIP_CELLS {
        return false;
    }
    let cells = &LeafMap::new(&board.cells);
    let is_plain = |it: &PlacedPart| it.part.is_common() && it.is_whole(cells, board.generation);
    !parts.iter().all(is_plain)
}

/// Removes the mark of an ordinary object from each of the `parts` that is at work on `board`.
fn unmark_working_parts(
    parts: &mut [PlacedPart],
    board: &Board,
    lookahead: &Lookahead,
) -> Result<()> {
    if !parts.iter().any(|placed| placed.is_ordinary_object) {
        return Ok(());
    }
    let later = lookahead.board_after(board, ASH_PERIOD)?;
    let changing = board.cells.symmetric_difference(&later.cells);
    let mut failures = 0;
    for placed in parts.iter_mut().filter(|placed| placed.is_ordinary_object) {
        let surroundings = placed.area().grown(RECOVERY_MARGIN);
        if failures < MAX_FAILURES && !changing.inside(surroundings).is_empty() {
            placed.is_ordinary_object =
                !is_at_work(placed, &board.inside(surroundings), lookahead)?;
            failures += usize::from(placed.is_ordinary_object);
        }
    }
    Ok(())
}

/// True if a part on `board` keeps being disturbed and recovering over [`RECOVERY_GENERATIONS`].
fn is_at_work(placed: &PlacedPart, board: &Board, lookahead: &Lookahead) -> Result<bool> {
    let lookahead = lookahead.for_single_steps();
    let later_boards = lookahead.boards_after(board, 0..=RECOVERY_GENERATIONS);
    let mut wholeness = Vec::new();
    for (elapsed, later) in (0..).zip(later_boards) {
        let cells = later?.cells;
        wholeness.push(placed.is_whole(&LeafMap::new(&cells), board.generation + elapsed));
    }
    let recoveries = wholeness.windows(2).filter(|pair| *pair == [false, true]);
    // A part that is never whole was found because each of its islands keeps coming back.
    Ok(recoveries.count() >= MIN_RECOVERIES || !wholeness.contains(&true))
}
