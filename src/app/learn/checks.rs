//! Judges each lesson by the game so far, and holds the patterns that those checks look for.

use crate::life::analysis::{Fate, Velocity, period_within};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::format;
use crate::life::game::Game;
use crate::life::geometry::Coord;

/// How the player's attempt at a lesson stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonStatus {
    /// The attempt has neither succeeded nor failed yet.
    InProgress,
    /// The cells on the board cannot complete the lesson.
    Failed,
    /// The player has done the task, and watched its result.
    Done,
}

/// The period of the Gosper glider gun.
const GUN_PERIOD: u64 = 30;
/// The Gosper glider gun, as RLE.
pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";
/// The Gosper glider gun without its right-hand block, as RLE. A lesson has the player add it.
pub const GUN_WITHOUT_BLOCK: &str = "24bo$22bobo$12b2o6b2o$11bo3bo4b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// The cell that the player must save in the lesson on crowding, as RLE.
pub const CROWDED_CELL: &str = "$bo!";
/// The first board of the lesson on rewinding, as RLE: a glider that is heading for a beehive.
pub const GLIDER_AND_BEEHIVE: &str = "bo$2bo$3o7$10b2o$9bo2bo$10b2o!";
/// The beehive that the player must save in the lesson on rewinding, as RLE.
const BEEHIVE_IN_THE_WAY: &str = "9$10b2o$9bo2bo$10b2o!";
/// The last generation at which an edit counts as saving the beehive from the glider, in the lesson
/// on rewinding.
const BEFORE_THE_CRASH: u64 = 25;
/// A generation by which the glider has destroyed the beehive, in the lesson on rewinding.
pub const AFTER_THE_CRASH: u64 = 48;

/// The first board of the lesson on pasts, as RLE: three different parents of a block.
pub const PARENTS_OF_BLOCKS: &str = "14bo2bo$2o6b2o5bo$2b2o3bo2bo5bo$14bo2bo!";
/// The block for which the player draws a parent in the lesson on pasts, as RLE.
pub const FOURTH_BLOCK: &str = "$22b2o$22b2o!";
/// The blocks that the lesson on pasts must end with, as RLE.
const FOUR_BLOCKS: &str = "$b2o5b2o5b2o5b2o$b2o5b2o5b2o5b2o!";

/// Returns the live cells of a lesson's RLE pattern. An empty string gives no cells.
pub fn parse_cells(rle: &str) -> Cells {
    let pattern = format::read(rle.as_bytes(), None, &Control::default());
    pattern.unwrap_or_default().board.cells
}

/// Returns the number of generations since the player last changed a cell.
fn generations_since_edit(game: &Game) -> u64 {
    let edited_at = game.last_edit().generation;
    game.board().generation.saturating_sub(edited_at)
}

/// True if the game has an ending that begins with the player's last edit, so that nothing had to
/// settle first.
pub fn has_ended_at_once(game: &Game) -> bool {
    game.ending()
        .is_some_and(|ending| ending.since == game.last_edit().generation)
}

/// True if every live cell of the RLE pattern is alive on `board`, in the same position. Lessons
/// use this to check that a gun or a beehive is whole.
fn contains_pattern(board: &Board, rle: &str) -> bool {
    parse_cells(rle).without(&board.cells).is_empty()
}

/// Judges a lesson by how its game ends. It is failed by an unwanted fate, and done once a wanted
/// fate is known and `watched` generations have passed since the last edit.
pub fn status_by_fate(game: &Game, watched: u64, is_wanted: fn(&Fate) -> bool) -> LessonStatus {
    match (game.ending(), generations_since_edit(game)) {
        (_, 0) => LessonStatus::InProgress,
        (Some(ending), _) if !is_wanted(&ending.fate) => LessonStatus::Failed,
        (Some(_), elapsed) if elapsed >= watched => LessonStatus::Done,
        _ => LessonStatus::InProgress,
    }
}

/// Judges the lesson in which the player draws three cells in a row. Other shapes end up with
/// period 2 as well, but the lesson's question is not about them.
pub fn check_blinker(game: &Game) -> LessonStatus {
    if generations_since_edit(game) > 0 && game.last_edit().cells.population() != 3 {
        return LessonStatus::Failed;
    }
    status_by_fate(game, 2, |fate| *fate == Fate::Periodic { period: 2 })
}

/// Judges the lesson in which the player thins a crowd, so that the cell in its middle lives on.
pub fn check_crowded(game: &Game) -> LessonStatus {
    let boards = [game.first_board(), game.last_edit(), game.board()];
    match generations_since_edit(game) {
        0 => LessonStatus::InProgress,
        1 if boards
            .iter()
            .all(|board| contains_pattern(board, CROWDED_CELL)) =>
        {
            LessonStatus::Done
        }
        _ => LessonStatus::Failed,
    }
}

/// Judges the lesson in which the player completes a glider gun. It is done once the gliders have
/// made the board grow.
pub fn check_gun(game: &Game) -> LessonStatus {
    /// The growth in the board's height, in cells, once the gliders have expanded it twice.
    const GROWTH: Coord = 20;
    let growth = game.area().height() - game.initial_area().height();
    let is_whole = contains_pattern(game.first_board(), GUN);
    match game.ending() {
        None if is_whole && growth >= GROWTH => LessonStatus::Done,
        None if is_whole || generations_since_edit(game) < GUN_PERIOD => LessonStatus::InProgress,
        _ => LessonStatus::Failed,
    }
}

/// Judges the lesson in which the player stops a gun's gliders with an eater. It is done once the
/// whole board repeats with the gun's period.
pub fn check_eater(game: &Game) -> LessonStatus {
    /// The number of generations after which two gliders have been eaten, or have got past.
    const WATCHED: u64 = 120;
    let is_wanted = |fate: &Fate| *fate == Fate::Periodic { period: GUN_PERIOD };
    let status = status_by_fate(game, WATCHED, is_wanted);
    let is_overdue = status == LessonStatus::InProgress && generations_since_edit(game) >= WATCHED;
    // At high speed an ending may be found late, so the board itself is tested before failing.
    if is_overdue && !repeats_with_the_gun(game.board()) {
        return LessonStatus::Failed;
    }
    status
}

/// True if `board` repeats in place with the period of the Gosper gun, so that no glider escapes.
fn repeats_with_the_gun(board: &Board) -> bool {
    /// The largest population that is tested, since the test runs within the frame. A gun with its
    /// eater has far fewer cells.
    const MAX_CELLS: u128 = 500;
    if board.cells.population() > MAX_CELLS {
        return false;
    }
    let config = EngineConfig::default();
    let cycle = period_within(board, None, GUN_PERIOD, config, &Control::default());
    cycle == Ok(Some(Velocity::in_place(GUN_PERIOD)))
}

/// Judges the lesson in which the player rewinds and edits the past, to save a beehive from a
/// glider.
pub fn check_rescue(game: &Game) -> LessonStatus {
    if !game.is_edited() || game.board().generation < AFTER_THE_CRASH {
        return LessonStatus::InProgress;
    }
    let is_whole = contains_pattern(game.board(), BEEHIVE_IN_THE_WAY);
    // Only the first edit counts, since a later one may have nothing to do with the crash.
    let first_edit = game.edited_generations().next();
    let was_in_time = game.first_board().cells != parse_cells(GLIDER_AND_BEEHIVE)
        || first_edit.is_some_and(|generation| generation <= BEFORE_THE_CRASH);
    if is_whole && was_in_time {
        LessonStatus::Done
    } else {
        LessonStatus::Failed
    }
}

/// Judges the lesson in which the player draws a parent of a block that is not a block itself.
pub fn check_pasts(game: &Game) -> LessonStatus {
    let is_past = !contains_pattern(game.last_edit(), FOURTH_BLOCK);
    match generations_since_edit(game) {
        0 => LessonStatus::InProgress,
        _ if is_past && game.board().cells == parse_cells(FOUR_BLOCKS) => LessonStatus::Done,
        _ => LessonStatus::Failed,
    }
}
