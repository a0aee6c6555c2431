//! Why a cell is about to be born, survive or die, in the words of the rule in force.

use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::{ALL_ALIVE, CENTRE, Neighbourhood, Table, neighbour_count};
use crate::life::text::counted;

const MAX_NEIGHBOURS: u32 = 8;

/// Whether each cell of `area` will be alive in the next generation, row by row.
pub fn next_states(board: &Board, area: Rect) -> impl Iterator<Item = bool> {
    let table = board.rule.table(board.generation);
    let whole_board = board.rule.topology.area();
    // That is the usual case, and it saves a division for each cell.
    let is_all_on_board = whole_board.covers(area);
    let is_on_board = move |index: Coord| {
        let offset = Point::new(index % area.width(), index / area.width());
        whole_board.contains(area.corner() + offset)
    };
    let indexed = (0..).zip(neighbourhoods(board, area));
    indexed.map(move |(index, cells)| table.lives(cells) && (is_all_on_board || is_on_board(index)))
}

/// "4 neighbours: dies of overcrowding".
pub fn explain(board: &Board, cell: Point) -> String {
    // The explanation follows the rule as it is written, not the complement that may be stored.
    let is_inverted = board.rule.is_inverted(board.generation);
    let stored = neighbourhoods(board, Rect::cell(cell)).next().unwrap_or(0);
    let cells = if is_inverted {
        stored ^ ALL_ALIVE
    } else {
        stored
    };
    let table = board
        .rule
        .two_state_base()
        .map_or(Table::LIFE, |base| base.written);
    let is_alive = cells & CENTRE != 0;
    let count = neighbour_count(cells);

    let fate = match (is_alive, table.lives(cells)) {
        (true, true) => "survives",
        (false, true) => "is born",
        (false, false) => "stays empty",
        (true, false) => describe_death(&table, count),
    };
    let depends_on_arrangement = table.outcome(is_alive, count).is_none();
    let arrangement = if depends_on_arrangement {
        " in this arrangement"
    } else {
        ""
    };
    let background = if is_inverted {
        " (empty space is alive now)"
    } else {
        ""
    };
    let neighbours = counted(count.into(), "neighbour");
    format!("{neighbours}{arrangement}: {fate}{background}")
}

/// Names a cause only if the rule bears it out: loneliness, say, if only more neighbours can help.
fn describe_death(table: &Table, count: u32) -> &'static str {
    let may_survive = |count| table.outcome(true, count) != Some(false);
    if may_survive(count) {
        return "dies";
    }
    let fewer_may_help = (0..count).any(may_survive);
    let more_may_help = (count + 1..=MAX_NEIGHBOURS).any(may_survive);
    match (fewer_may_help, more_may_help) {
        (false, true) => "dies of loneliness",
        (true, false) => "dies of overcrowding",
        (false, false) => "dies, as every cell does in this rule",
        (true, true) => "dies",
    }
}

/// The neighbourhood of each cell of `area`, row by row.
fn neighbourhoods(board: &Board, area: Rect) -> impl Iterator<Item = Neighbourhood> {
    let outer = area.grown(1);
    let outer_width = outer.width() as usize;
    let viewport = Viewport {
        corner: outer.corner(),
        scale: 0,
        width: outer_width,
        height: outer.height() as usize,
    };
    let shades = board.unrolled(outer, 1).density(&viewport);

    let width = area.width() as usize;
    (0..width * area.height() as usize).map(move |index| {
        let top_left = index / width * outer_width + index % width;
        let mut neighbourhood = 0;
        for row in 0..3 {
            for column in 0..3 {
                let is_alive = shades[top_left + row * outer_width + column] != 0;
                neighbourhood |= usize::from(is_alive) << (3 * row + column);
            }
        }
        neighbourhood
    })
}
