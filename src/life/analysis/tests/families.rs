//! Analysis under the rules and on the boards beyond plain Life.

use rand::RngExt;

use super::why::assert_predicts_next_step;
use super::*;
use crate::life::analysis::shape::GridSymmetry;
use crate::life::cells::Cells;
use crate::life::rule::{State, WALL};
use crate::life::testing::{evolve_naively, parse_board, seeded_rng};

/// Rules of every family, on small boards of every shape.
const RULES: [&str; 10] = [
    "345/2/4:T6,5",
    "23/3/5:K6*,5",
    "LifeHistory:C7,6",
    "LifeSuper:T7,6",
    "B2/S34H:S6",
    "B2/S013V:P6,5",
    "B3/S23:T6+2,5",
    "WireWorld:T6,5",
    "R2,C3,S5-9,B6-8:T7,7",
    "R2,C0,S6-11,B7-9:P8,7",
];

/// A MAP rule in which each cell takes the state of the one to its left.
const DRIFT: &str =
    "MAPAAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////w";

/// Parses the body of an RLE as a board under `rule`.
fn parse_under_rule(rule: &str, cells: &str) -> Board {
    parse_board(&format!("x = 1, y = 1, rule = {rule}\n{cells}"))
}

/// Returns a random bounded board, with a third of its cells in state 1 and a few in any state.
fn filled(rule: &str, seed: u64) -> Board {
    let rng = &mut seeded_rng(seed);
    let rule: Rule = rule.parse().unwrap();
    let mut board = Board::new(&Cells::default(), rule.clone(), 0);
    for cell in Cells::filled(rule.topology.area()).points() {
        let state = match rng.random_range(0..6) {
            0 | 1 => 1,
            2 => rng.random_range(0..rule.state_count()) as State,
            _ => 0,
        };
        board = board.painted(&Cells::from_iter([cell]), state);
    }
    board
}

/// Returns the board with a wall added at `(x, y)`.
fn with_wall(board: &Board, x: i32, y: i32) -> Board {
    board.painted(&Cells::from_iter([Point::new(x.into(), y.into())]), WALL)
}

#[test]
fn endings_are_those_of_the_first_board_that_comes_back() {
    let mut compared = 0;
    for (rule, seed) in RULES.into_iter().cycle().zip(0..30) {
        let start = filled(rule, seed);
        let Some((expected, _)) = naive_ending(&start, 150) else {
            continue;
        };
        let last_board = evolve_naively(&start, expected.last_generation());
        let mut simulation = Simulation::new(start, EngineConfig::default());
        let ending = play_to_end(&mut simulation, 1000, &Control::default(), |_| Ok(true));
        assert_eq!(ending, Ok(Some(expected)), "{rule}, seed {seed}");
        assert_eq!(simulation.board(), last_board, "{rule}, seed {seed}");
        compared += 1;
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn a_ship_of_dying_cells_moves_and_has_no_code() {
    let ship = parse_under_rule("/2/3", "2A$2B!");
    let cycle = Velocity {
        shift: Point::new(0, -1),
        period: 1,
    };
    assert_eq!(ending_within(&ship, 9).unwrap().fate, Fate::Moving(cycle));
    let identity = identity(&ship);
    assert_eq!(identity.class_name(), "spaceship");
    assert_eq!(identity.apgcode(), None);
    assert!(identity.not_looked_for.is_some());
    let refusal = survey_within(&ship, 4);
    assert!(refusal.unwrap_err().to_string().contains("two-state rules"));
}

#[test]
fn marks_change_no_ending_and_no_name() {
    let marked = |name| library_pattern(name).with_rule("LifeHistory".parse().unwrap());
    let ending = ending_within(&marked("r-pentomino"), 2000);
    assert_eq!(ending, ending_within(&library_pattern("r-pentomino"), 2000));
    assert_eq!(identity(&marked("glider")).name.as_deref(), Some("glider"));
    assert_eq!(identity(&marked("Gosper glider gun")).class_name(), "gun");
}

#[test]
fn a_ship_moves_for_ever_only_if_no_wall_is_in_its_way() {
    let glider = parse_under_rule("LifeHistory", GLIDER);
    let missed = ending_within(&with_wall(&glider, 100, 90), 2000).unwrap();
    assert!(matches!((missed.fate, missed.since), (Fate::Moving(_), 0)));
    let hit = ending_within(&with_wall(&glider, 100, 100), 2000).unwrap();
    assert!(hit.since > 380, "{hit:?}");
}

#[test]
fn what_a_wall_acts_on_is_no_object() {
    let blocks = with_wall(&parse_under_rule("LifeHistory", "2A8.2A$2A8.2A!"), -1, 0);
    assert_eq!(objects_and_active_cells(&blocks), (1, 4));
    let gun = library_pattern(GOSPER_GUN).with_rule(blocks.rule);
    let aimed_at_a_wall = identity_within(&with_wall(&gun, 900, 886), 600);
    assert_eq!(aimed_at_a_wall.class_name(), "unclassified");
}

#[test]
fn an_object_across_a_twisted_join_is_not_counted_twice() {
    // A boat lies across the join of the top and the bottom, and a block lies inside.
    let bottle =
        parse_board("x = 20, y = 10, rule = B3/S23:K20*,10\n15bobo$16bo3$9b2o$9b2o4$2b2o!");
    assert_eq!(step_naively(&bottle).cells, bottle.cells);
    assert_eq!(objects_and_active_cells(&bottle), (1, 5));
}

#[test]
fn codes_use_only_the_symmetries_of_the_rule() {
    for (rule, count) in [("B36/S23", 8), ("B2/S013V", 8), ("B2/S34H", 12), (DRIFT, 2)] {
        let base = rule.parse::<Rule>().unwrap().two_state_base().unwrap();
        assert_eq!(GridSymmetry::for_rule(base).len(), count, "{rule}");
    }
    let pattern = |rule, cells| repeating(&parse_under_rule(rule, cells));
    let code = |rule, cells| pattern(rule, cells).apgcode.unwrap();
    let still_hexagons = "B/S0123456H";
    assert_eq!(code(still_hexagons, "2o!"), code(still_hexagons, "o$bo!"));
    assert_ne!(code(still_hexagons, "o$bo!"), code(still_hexagons, "bo$o!"));
    assert_ne!(code(DRIFT, "2o!"), code(DRIFT, "o$o!"));
    assert_eq!(pattern(still_hexagons, "2o$2o!").name, None);
}

#[test]
fn next_states_are_those_of_a_step_in_every_family() {
    for (rule, seed) in RULES.into_iter().zip(0..) {
        let board = filled(rule, seed);
        assert_predicts_next_step(&board, board.rule.topology.area().grown(1));
    }
}

#[test]
fn reasons_count_the_neighbours_that_the_family_has() {
    for (rule, cells, reason) in [
        ("B2/S34H", "3o$3o$3o!", "6 neighbours: dies of overcrowding"),
        ("B2/S4V", "3o$3o$3o!", "4 neighbours: survives"),
        (DRIFT, "$o!", "1 neighbour in this arrangement: is born"),
        ("/2/4", "AAB!", "2 neighbours: is born"),
        (
            "/2/4",
            "$.B!",
            "state 2, dying: becomes state 3, whatever its neighbours",
        ),
        ("LifeHistory", "CEF$.A!", "beside a wall: dies"),
        (
            "R2,C0,S6-9,B7",
            "4o$bo!",
            "4 neighbours within range 2: dies of loneliness",
        ),
    ] {
        let board = parse_under_rule(rule, cells);
        assert_eq!(explain_next_state(&board, Point::new(1, 1)), reason);
    }
}
