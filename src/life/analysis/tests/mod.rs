//! Tests of analysis against published figures, and against the obvious algorithm on seeded boards.

mod chance;
mod edges;
mod endings;
mod endless;
mod families;
mod growth;
mod guns;
mod identity;
mod nouns;
mod objects;
mod parts;
mod puffers;
mod why;

use std::collections::HashMap;

use super::*;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};
use crate::life::library;
use crate::life::pattern::seeding::Seeding;
use crate::life::rule::Rule;
use crate::life::testing::step_naively;

/// A glider that is heading south-east.
const GLIDER: &str = "bo$2bo$3o!";
/// The name of the built-in Gosper glider gun.
const GOSPER_GUN: &str = "Gosper glider gun";

/// Returns the board of the built-in pattern that has this name.
fn library_pattern(name: &str) -> Board {
    library::find(name).unwrap().open(None).unwrap().board
}

/// Returns the random board that `seeding` describes.
fn seeded_board(seeding: Seeding, rule: Rule) -> Board {
    Board::new(&seeding.cells(&Control::default()).unwrap(), rule, 0)
}

/// Returns two built-in patterns on one board, with the second moved by `(x, y)`.
fn library_pair(one: &str, other: &str, x: Coord, y: Coord) -> Board {
    beside(&library_pattern(one), &library_pattern(other), x, y)
}

/// Returns both patterns on one board, with the second moved by `(x, y)`.
fn beside(one: &Board, other: &Board, x: Coord, y: Coord) -> Board {
    let moved = other.cells.shifted(Point::new(x, y));
    one.with_cells(&one.cells.union(&moved))
}

/// Plays a board for at most `cap` generations, and returns its ending if it has one by then.
fn ending_within(board: &Board, cap: u64) -> Option<Ending> {
    let mut simulation = Simulation::new(board.clone(), EngineConfig::default());
    play_to_end(&mut simulation, cap, &Control::default(), |_| Ok(true)).unwrap()
}

/// Identifies a pattern with the default limit on generations.
fn identity(board: &Board) -> Identity {
    identity_within(board, IDENTIFY_LIMIT)
}

/// Identifies a pattern, running it for at most `limit` generations.
fn identity_within(board: &Board, limit: u64) -> Identity {
    let config = EngineConfig::default();
    let known = &PartCatalogue::default();
    identify(board, limit, known, config, &Control::default()).unwrap()
}

/// Identifies a pattern, and panics unless it is a still life, an oscillator or a ship.
pub(super) fn repeating(board: &Board) -> RepeatingPattern {
    match identity(board).class {
        PatternClass::Repeating(repeating) => *repeating,
        other => panic!("{other:?}"),
    }
}

/// Surveys a board with the ordinary horizon.
pub(super) fn survey(board: &Board) -> Survey {
    survey_within(board, Survey::HORIZON).unwrap()
}

/// Surveys a board for objects with periods up to `horizon`.
fn survey_within(board: &Board, horizon: u64) -> Result<Survey> {
    Survey::from_board(board, horizon, EngineConfig::default(), &Control::default())
}

/// Surveys a board, and finds the guns on it.
fn survey_with_guns(board: &Board) -> Survey {
    let mut survey = survey(board);
    let config = EngineConfig::default();
    find_guns(&mut survey, board, config, &Control::default()).unwrap();
    survey
}

/// Returns the number of objects and the number of active cells that a survey of the board finds.
fn objects_and_active_cells(board: &Board) -> (usize, u128) {
    let survey = survey(board);
    (survey.objects.len(), survey.active.population())
}

/// Returns the census of a board in words, such as "1 blinker".
fn census_summary(board: &Board) -> String {
    Census::from_objects(&survey(board).objects).summary(5)
}

/// Finds the ending of a bounded board by remembering every generation up to `cap`. Returns it with
/// the generation at which a board first came back.
fn naive_ending(start: &Board, cap: u64) -> Option<(Ending, u64)> {
    let mut board = start.clone();
    let mut seen = HashMap::new();
    while board.generation <= cap {
        let states = board.without_marks().states_in(board.rule.topology.area());
        let phase = board.generation % board.rule.phase_count();
        if let Some(since) = seen.insert((states, phase), board.generation) {
            let fate = match board.generation - since {
                _ if board.cells.is_empty() => Fate::Extinct,
                1 => Fate::Stable,
                period => Fate::Periodic { period },
            };
            return Some((Ending { fate, since }, board.generation));
        }
        board = step_naively(&board);
    }
    None
}
