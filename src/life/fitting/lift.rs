//! Takes a part off a board, even while it is at work.

use crate::life::analysis::{INTERACTION_RANGE, ShapeStepper, find_clumps, shape_from_cells};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Point, Rect};

/// The distance, in cells, beyond a part's box within which its reactions are taken to lie.
const REACTION_MARGIN: Coord = 8;
/// The longest period at which a group of cells beside a part is recognised as an object of its
/// own.
const MAX_NEIGHBOUR_PERIOD: usize = 30;

/// Returns `board` without a part and any reaction that is going on in it. `part` is the part's
/// cells as they would be at rest, and `area` holds all its phases. If the part is whole, nothing
/// else goes. Otherwise the unstable cells in its area go too, but no ship or other object.
pub fn without_part(board: &Board, part: &Cells, area: Rect) -> Board {
    let rest = board.without(part);
    let Ok(stepper) = ShapeStepper::for_board(board) else {
        return rest;
    };
    if part.without(&board.cells).is_empty() {
        return rest;
    }
    let near = area.grown(REACTION_MARGIN);
    let around = rest.cells.inside(near.grown(INTERACTION_RANGE));
    let is_reaction = |group: &Vec<Point>| {
        let bounds = Rect::bounding(group.iter().copied()).unwrap_or_default();
        near.covers(bounds)
            && area.grown(INTERACTION_RANGE).intersection(bounds).is_some()
            && stepper
                .find_orbit(shape_from_cells(group), MAX_NEIGHBOUR_PERIOD)
                .is_none()
    };
    let groups = find_clumps(&around, INTERACTION_RANGE);
    rest.without(&groups.into_iter().filter(is_reaction).flatten().collect())
}
