//! Why a cell is about to be born, survive or die, in the words of the rule in force.

use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::{ALL_ALIVE, CENTRE, Neighbourhood, neighbour_count};
use crate::life::text::counted;

/// Each cell's neighbourhood, row by row.
fn neighbourhoods(board: &Board, area: Rect) -> impl Iterator<Item = Neighbourhood> {
    let (outer, width) = (area.grown(1), area.width() as usize);
    let viewport = Viewport {
        corner: outer.corner(),
        scale: 0,
        width: width + 2,
        height: outer.height() as usize,
    };
    let alive = board.unrolled(outer, 1).density(&viewport);
    (0..width * area.height() as usize).map(move |index| {
        let corner = index / width * (width + 2) + index % width;
        (0..9)
            .map(|bit| usize::from(alive[corner + bit / 3 * (width + 2) + bit % 3] != 0) << bit)
            .sum()
    })
}

/// Whether each cell of `area` will be alive in the next generation, row by row.
pub fn next_states(board: &Board, area: Rect) -> impl Iterator<Item = bool> {
    let (table, on_board) = (
        board.rule.table(board.generation),
        board.rule.topology.area(),
    );
    let cell =
        move |index: i128| area.corner() + Point::new(index % area.width(), index / area.width());
    let all_on_board = on_board.covers(area);
    (0..)
        .zip(neighbourhoods(board, area))
        .map(move |(index, cells)| {
            table.lives(cells) && (all_on_board || on_board.contains(cell(index)))
        })
}

/// "4 neighbours: dies of overcrowding".
pub fn explain(board: &Board, cell: Point) -> String {
    let is_inverted = board.rule.is_inverted(board.generation);
    let cells = neighbourhoods(board, Rect::cell(cell)).next().unwrap_or(0)
        ^ if is_inverted { ALL_ALIVE } else { 0 };
    let (table, alive, count) = (
        board.rule.written_table(),
        cells & CENTRE != 0,
        neighbour_count(cells),
    );
    let would_survive = |count| table.outcome(true, count) != Some(false);
    let fate = match (alive, table.lives(cells)) {
        (true, true) => "survives",
        (false, true) => "is born",
        (false, false) => "stays empty",
        (true, false) => {
            match (
                (0..count).any(would_survive),
                would_survive(count),
                (count + 1..=8).any(would_survive),
            ) {
                (false, false, true) => "dies of loneliness",
                (true, false, false) => "dies of overcrowding",
                (false, false, false) => "dies, as every cell does in this rule",
                _ => "dies",
            }
        }
    };
    let arrangement = if table.outcome(alive, count).is_none() {
        " in this arrangement"
    } else {
        ""
    };
    let background = if is_inverted {
        " (empty space is alive now)"
    } else {
        ""
    };
    format!(
        "{}{arrangement}: {fate}{background}",
        counted(count.into(), "neighbour")
    )
}
