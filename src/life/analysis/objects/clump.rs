//! Finds the clumps of cells on a board, under any rule and without running it.

use super::components::partition_cells;
use crate::life::analysis::scope::INTERACTION_RANGE;
use crate::life::cells::Cells;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};

/// The most cells that are examined to find one clump, which keeps the search within a frame.
const MAX_CELLS: u128 = 200_000;

/// Divides `cells` into clumps, each in reading order. Two cells that are at most `distance` apart
/// along both axes are in the same clump.
pub fn find_clumps(cells: &Cells, distance: Coord) -> Vec<Vec<Point>> {
    partition_cells(cells.points(), &cells.runs(), distance)
}

/// Returns the bounding box of the clump that is nearest to `cell`, if that box is within `slack`
/// of it. A clump is a set of cells that are joined across gaps of at most one empty cell.
///
/// Fails if there are too many cells round the clump to find where it ends.
pub fn clump_at(cells: &Cells, cell: Point, slack: Coord) -> Result<Option<Rect>> {
    let mut window = Rect::cell(cell).grown(slack + INTERACTION_RANGE);
    let near = cells_to_examine(cells, window)?.points();
    let Some(nearest) = near.min_by_key(|own| own.chebyshev_distance(cell)) else {
        return Ok(None);
    };
    // The window grows until nothing outside it could be joined to the clump.
    loop {
        let examined = cells_to_examine(cells, window)?;
        let mut clumps = find_clumps(&examined, INTERACTION_RANGE).into_iter();
        let clump = clumps.find(|clump| clump.contains(&nearest));
        let bounds = clump.and_then(Rect::bounding).unwrap_or_default();
        if window.covers(bounds.grown(INTERACTION_RANGE)) {
            return Ok(bounds.grown(slack).contains(cell).then_some(bounds));
        }
        window = bounds.grown(INTERACTION_RANGE + bounds.longest_side() / 2);
    }
}

/// Returns the cells in `window`, or an error if they are more than [`MAX_CELLS`].
fn cells_to_examine(cells: &Cells, window: Rect) -> Result<Cells> {
    let inside = cells.inside(window);
    if inside.population() > MAX_CELLS {
        return Err(Error::over_limit("finding a clump", MAX_CELLS, "cells"));
    }
    Ok(inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing::parse_board;

    #[test]
    fn a_clump_reaches_across_gaps_of_one_cell_and_no_farther() {
        let cells = parse_board(&format!("{}2bo!", "bo".repeat(500))).cells;
        let at = |x, y, slack| clump_at(&cells, Point::new(x, y), slack).unwrap();
        let row = Rect::at(Point::new(1, 0), 999, 1);
        assert_eq!(at(1, 0, 0), Some(row));
        assert_eq!(at(500, 0, 0), Some(row));
        assert_eq!(at(1002, 0, 0), Some(Rect::cell(Point::new(1002, 0))));
        assert_eq!(at(500, 1, 0), None);
        assert_eq!(at(500, 40, 40), Some(row));
    }

    #[test]
    fn a_huge_clump_is_refused() {
        let cells = Cells::filled(Rect::centred(5000, 5000));
        let outcome = clump_at(&cells, Point::ORIGIN, 0);
        assert!(matches!(outcome, Err(Error::TooLarge(_))));
    }
}
