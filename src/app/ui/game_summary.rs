//! Puts the game in play into words: its name, its population, and what is known of its future.

use super::words;
use crate::life::analysis::{Ending, Fate};
use crate::life::board::Board;
use crate::life::game::{Game, name_or_default};
use crate::life::geometry::Rect;
use crate::life::text::{capitalised, with_commas};

/// Returns what the interface calls a game, which is its title if it has one.
pub fn game_name(game: &Game) -> String {
    if game.is_untouched_random_board() {
        "A random board".to_owned()
    } else {
        name_or_default(&game.title()).to_owned()
    }
}

/// Describes the population of a board, as in "36 alive".
pub fn describe_population(board: &Board) -> String {
    // While a B0 rule has made empty space alive, it is the dead cells that are counted.
    let state = if board.rule.is_inverted(board.generation) {
        "dead"
    } else if board.rule.is_multistate_without_marks() {
        // A state such as a wire or a dying cell is neither alive nor dead.
        "cells"
    } else {
        "alive"
    };
    format!("{} {state}", words::count(board.cells.population()))
}

/// Describes the population and the size of a board, as in "36 alive on a board of 64 × 40".
pub fn population_text(board: &Board, extent: Rect) -> String {
    let population = describe_population(board);
    format!("{population} on a board of {}", words::size(extent))
}

/// Returns a sentence on what the game is proved to do from its present generation on: the ending
/// that it has reached, or its endless growth. Returns `None` if nothing is proved.
pub fn outlook(game: &Game) -> Option<String> {
    let now = game.board().generation;
    let last_edit = game.last_edit().generation;
    if let Some(ending) = game.ending().filter(|ending| now >= ending.since) {
        return Some(ongoing_ending_text(ending, last_edit));
    }
    let endless = game.endless().filter(|_| now >= last_edit)?;
    Some(format!("It goes on for ever: {endless}."))
}

/// Returns the sentence on an ending that the game has not reached, though it may have before it
/// was rewound.
pub fn coming_ending(game: &Game) -> String {
    let Some(ending) = game.ending() else {
        return "No ending yet.".to_owned();
    };
    let change = match ending.fate {
        Fate::Extinct => "dies out at",
        Fate::Stable => "stops changing at",
        Fate::Periodic { .. } => "repeats from",
        Fate::Moving(_) => "travels from",
        Fate::Settled { .. } => "settles at",
    };
    format!("It {change} generation {}.", with_commas(ending.since))
}

/// Returns the sentence that tells the player how the pattern has ended up, while play goes on. If
/// it has repeated ever since generation `start`, the sentence does not say when that began.
fn ongoing_ending_text(ending: &Ending, start: u64) -> String {
    match ending.fate {
        Fate::Periodic { period } if ending.since == start => {
            capitalised(&words::repetition(period))
        }
        Fate::Moving(velocity) if ending.since == start => capitalised(&words::motion(velocity)),
        _ => words::ending_sentence(ending),
    }
}
