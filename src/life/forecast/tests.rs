//! Forecasts of known reactions, checked by their text and against plain runs.

use itertools::iproduct;

use super::outcome::FinishTime;
use super::*;
use crate::life::board::placement::PasteMode;
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Isometry, Point};
use crate::life::library;
use crate::life::testing::{evolve, parse_board};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";
/// A pi-heptomino, which lasts 173 generations.
const PI: &str = "3o$obo$obo!";
/// The number of generations that each test's forecast looks ahead.
const LIMIT: u64 = 1024;

/// Returns the cells of an RLE pattern, moved by (`x`, `y`).
fn shifted(pattern: &str, x: Coord, y: Coord) -> Cells {
    parse_board(pattern).cells.shifted(Point::new(x, y))
}

/// Returns `board` with `cells` added to its own.
fn with_added(board: &Board, cells: Cells) -> Board {
    board.with_cells(&board.cells.union(&cells))
}

/// Returns the forecast for adding `piece` to the board.
fn forecast(before: &Board, piece: Cells) -> Forecast {
    let placement = Placement {
        before: before.clone(),
        piece: before.with_cells(&piece),
        mode: PasteMode::Add,
    };
    placement.forecast(LIMIT, &Control::default()).unwrap()
}

/// Returns the line that is forecast for adding `piece` to the board.
fn forecast_text(before: &Board, piece: Cells) -> String {
    forecast(before, piece).outcome.to_string()
}

#[track_caller]
fn assert_forecast(before: &Board, piece: Cells, text: &str) {
    assert_eq!(forecast_text(before, piece), text);
}

#[test]
fn a_piece_that_meets_nothing_is_reported_as_untouched() {
    let (empty, glider) = (Board::default(), parse_board(GLIDER));
    assert_forecast(&empty, shifted(GLIDER, 0, 0), "flies on for ever");
    assert_forecast(&parse_board(BLOCK), shifted(GLIDER, -20, 0), "misses");
    assert_forecast(&glider, shifted(BLOCK, 0, 20), "touches nothing");
    assert_forecast(&glider, shifted(GLIDER, 0, 0), "adds no cell");
}

#[test]
fn a_piece_that_changes_by_itself_is_followed_to_its_end() {
    for (piece, text) in [
        ("2o$o!", "block, at generation 1"),
        ("2o!", "vanishes, at generation 1"),
        ("3o$bo!", "4 blinkers, at generation 9"),
    ] {
        assert_forecast(&parse_board(BLOCK), shifted(piece, 50, 0), text);
    }
}

#[test]
fn a_piece_is_dated_by_its_own_end_and_not_by_that_of_the_board() {
    let glider = parse_board(GLIDER);
    let beside_pi = with_added(&glider, shifted(PI, -200, 0));
    for piece in [
        shifted("2o!", 50, 0),
        shifted("3o$bo!", 50, 0),
        shifted(EATER, 6, 6),
        shifted(BLOCK, 8, 5),
    ] {
        assert_forecast(&beside_pi, piece.clone(), &forecast_text(&glider, piece));
    }
    let pi = with_added(&Board::default(), shifted(PI, -200, 0));
    assert_forecast(&pi, shifted("2o!", 50, 0), "vanishes, at generation 1");
}

#[test]
fn a_board_too_large_to_follow_gives_only_a_latest_generation() {
    let mut board = with_added(&Board::default(), shifted(PI, -200, 0));
    for block in 1..=1000 {
        board = with_added(&board, shifted(BLOCK, 200 * block, 500));
    }
    assert_forecast(&board, shifted("2o$o!", 50, 0), "block, by generation 173");
}

#[test]
fn every_collision_of_two_gliders_ends_as_forecast() {
    let before = parse_board(GLIDER);
    let mut lines = Vec::new();
    for (phase, isometry, row) in iproduct!(0..4, [Isometry::HALF_TURN, Isometry::FLIP_X], -6..16) {
        let shape = evolve(&before, phase).cells.transformed(isometry);
        let piece = shape.moved_to_origin().shifted(Point::new(10, row));
        let Forecast { outcome, new_cells } = forecast(&before, piece.clone());
        let after = with_added(&before, piece);
        let population_at = |generation| evolve(&after, generation).cells.population();
        match outcome {
            Outcome::Misses => assert_eq!(population_at(LIMIT), 10),
            Outcome::Vanishes {
                when: FinishTime::At(generation),
                ..
            } if population_at(LIMIT) == 0 => {
                assert_eq!(population_at(generation), 0);
                assert_ne!(population_at(generation - 1), 0);
            }
            Outcome::Makes {
                when: FinishTime::At(generation),
                ..
            } => assert_eq!(new_cells.population(), population_at(generation)),
            ref other => panic!("{other}"),
        }
        lines.push(outcome.to_string());
    }
    for wanted in ["pond, at", "block, at", "both vanish, at", "misses"] {
        let is_seen = lines.iter().any(|line| line.starts_with(wanted));
        assert!(is_seen, "{wanted}");
    }
}

#[test]
fn an_eater_eats_a_glider_and_makes_an_oscillator_of_a_gun() {
    let gun = library::find("Gosper glider gun").unwrap().open(None);
    let gun = gun.unwrap().board;
    let gun = gun.with_cells(&gun.cells.moved_to_origin());
    let stopped = forecast_text(&gun, shifted(EATER, 32, 18));
    assert!(stopped.starts_with("becomes an unnamed period-30 oscillator, at"));
    assert!(forecast_text(&gun, shifted(BLOCK, 18, 3)).contains(" in place of the gun, at"));
    let fires = "Gosper glider gun, which fires for ever";
    assert_forecast(&Board::default(), gun.cells.clone(), fires);
    let with_block = with_added(&gun, shifted(BLOCK, 0, 40));
    assert!(forecast_text(&with_block, shifted("o!", 2, 40)).ends_with(", and the rest goes on"));
    for (piece, text) in [
        (EATER, "has changed nothing after 1,024 generations"),
        ("2o!", "vanishes, and the rest goes on"),
    ] {
        assert_forecast(&gun, shifted(piece, 0, 30), text);
    }
    let eaten = forecast_text(&parse_board(GLIDER), shifted(EATER, 6, 6));
    assert!(eaten.starts_with("eats 1 glider, at"));
}

#[test]
fn nothing_is_claimed_past_the_limit() {
    let r_pentomino = shifted("b2o$2o$bo!", 0, 0);
    let text = forecast_text(&Board::default(), r_pentomino);
    assert_eq!(text, "not settled after 1,024 generations");
}

#[test]
fn a_glider_that_hits_a_wall_does_not_miss() {
    let walled = Board::default().with_rule("B3/S23:P20,20".parse().unwrap());
    assert!(forecast_text(&walled, shifted(GLIDER, 0, 0)).starts_with("block, at"));
}

#[test]
fn objects_that_a_piece_destroys_are_named() {
    let lines: Vec<_> = (-4..=4)
        .map(|y| forecast_text(&parse_board(BLOCK), shifted(GLIDER, -8, y - 8)))
        .collect();
    let names_block = |line: &String| line.starts_with("4 beehives in place of 1 block, at");
    assert!(lines.iter().any(names_block), "{lines:?}");
}

#[test]
fn an_eater_that_takes_another_eaters_glider_is_not_said_to_touch_nothing() {
    let before = with_added(&parse_board(GLIDER), shifted(EATER, 26, 26));
    let text = forecast_text(&before, shifted(EATER, 6, 6));
    assert_eq!(text, "the rest ends as it would have");
}

#[test]
fn a_piece_whose_own_parts_meet_does_not_just_fly_on() {
    let reflecting = library::find("Snark with glider").unwrap().open(None);
    let text = forecast_text(&Board::default(), reflecting.unwrap().board.cells);
    assert!(text.contains("1 glider"), "{text}");
    assert!(text.contains("at generation"), "{text}");
}

#[test]
fn under_a_rule_without_objects_only_the_whole_board_is_described() {
    let empty = Board::default().with_rule("/2/3".parse().unwrap());
    let text = forecast_text(&empty, shifted("o!", 0, 0));
    assert_eq!(text, "everything dies, at generation 2");
}
