//! Tests of the paths on a board, and the check that holds a path to a plain run.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::library::{self, PATTERN_GROUPS};
use crate::life::testing::{evolve, parse_board, random_soup, seeded_rng};

/// Returns the board of a built-in pattern.
pub fn built_in(name: &str) -> Board {
    library::find(name).unwrap().open(None).unwrap().board
}

/// Returns the paths on a board.
pub fn trace(board: &Board) -> Paths {
    Paths::trace(board, Effort::THOROUGH, &Control::default()).unwrap()
}

/// Returns the ends of a board's paths.
fn ends(board: &Board) -> Vec<PathEnd> {
    trace(board).list.iter().map(|path| path.end).collect()
}

/// True if the board has `ship` in `generation` of a plain run.
fn has_ship(board: &Board, ship: &Ship, generation: Coord) -> bool {
    let cells = evolve(board, generation as u64 - board.generation).cells;
    ship.cells_at(generation).all(|cell| cells.contains(cell))
}

/// Checks all that `paths` claim against plain runs of `board`: a ship passes every position of
/// each path, goes no further than its end, and escapes or keeps coming if the path says so.
pub fn assert_paths_hold(board: &Board, paths: &Paths) {
    /// A number of generations far beyond any recording.
    const MUCH_LATER: Coord = 100_000;
    let now = Coord::from(board.generation);
    for path in &paths.list {
        let (first, last) = path.positions.clone().into_inner();
        let is_passed = |position: Coord, from: Coord| {
            let mut ships = path.ships_reaching(position, from).take(200);
            ships.any(|ship| has_ship(board, &ship, ship.arrival_at(position)))
        };
        for position in (first + 1..=last)
            .step_by(3)
            .chain([last])
            .filter(|&at| at > first)
        {
            assert!(
                is_passed(position, now),
                "no ship at {position} of {path:?}"
            );
        }
        if path.is_endless() {
            assert!(
                is_passed(first, MUCH_LATER) && is_passed(last, MUCH_LATER),
                "{path:?} dries up"
            );
        }
        let ship = match path.is_endless() {
            true => path.ships_reaching(first, MUCH_LATER).next().unwrap(),
            false => path.ships().next().unwrap(),
        };
        let is_whole = |ship: &Ship, generation| {
            ship.is_in(
                &evolve(board, generation as u64 - board.generation).cells,
                generation,
            )
        };
        match path.end {
            PathEnd::NotKnown => {}
            PathEnd::Escapes => {
                assert!(is_whole(&ship, 2 * MUCH_LATER), "{path:?} does not escape")
            }
            PathEnd::Crashes { generation } => {
                let generation = Coord::from(generation);
                let is_lost =
                    |ship: Ship| is_whole(&ship, generation - 1) && !is_whole(&ship, generation);
                let mut at_end = path
                    .ships()
                    .filter(|ship| ship.position_at(generation - 1) == last);
                assert!(at_end.any(is_lost), "{path:?}");
            }
            _ => {
                let beyond = last + path.lane.positions_in(12);
                assert!(
                    !is_whole(&ship, ship.arrival_at(beyond).max(now)),
                    "{path:?} goes on"
                );
            }
        }
    }
}

#[test]
fn every_gun_has_endless_streams_that_escape() {
    let guns = PATTERN_GROUPS
        .iter()
        .find(|group| group.name == "Guns")
        .unwrap();
    for gun in &guns.entries {
        let board = built_in(gun.name);
        let paths = trace(&board);
        let escapes = |path: &Path| path.is_endless() && path.end == PathEnd::Escapes;
        assert!(paths.list.iter().any(escapes), "{}", gun.name);
        assert!(
            paths.list.iter().all(Path::is_endless),
            "{}: {:?}",
            gun.name,
            ends(&board)
        );
        assert_eq!(paths.expiry(), None, "{}", gun.name);
        assert_paths_hold(&board, &paths);
    }
    let stream = &trace(&built_in("Period-60 gun")).list[..];
    assert!(
        matches!(stream, [only] if only.stream_period() == Some(60)),
        "{stream:?}"
    );
}

#[test]
fn every_spaceship_has_one_path() {
    let ships = PATTERN_GROUPS
        .iter()
        .find(|group| group.name == "Spaceships")
        .unwrap();
    let without_path = ships
        .entries
        .iter()
        .filter(|ship| ends(&built_in(ship.name)) != [PathEnd::Escapes]);
    assert_eq!(
        without_path.map(|ship| ship.name).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_path_ends_at_an_eater_and_bends_at_a_reflector() {
    for group in PATTERN_GROUPS
        .iter()
        .filter(|group| ["Eaters", "Reflectors"].contains(&group.name))
    {
        for entry in group
            .entries
            .iter()
            .filter(|entry| entry.name.contains(" with "))
        {
            let board = built_in(entry.name);
            let paths = trace(&board);
            let expected: &[_] = match group.name {
                "Eaters" => &[PathEnd::Eaten],
                _ => &[PathEnd::Turns, PathEnd::Escapes],
            };
            assert_eq!(ends(&board), expected, "{}", entry.name);
            assert_eq!(paths.downstream_of(&paths.list[0]).len(), expected.len());
            assert_paths_hold(&board, &paths);
        }
    }
}

#[test]
fn a_crash_is_dated_and_two_gliders_cancel() {
    let into_block = parse_board("bo$2bo$3o8$10b2o$10b2o!");
    assert!(matches!(ends(&into_block)[..], [PathEnd::Crashes { .. }]));
    assert_paths_hold(&into_block, &trace(&into_block));

    let glider = built_in("Glider");
    let opposite = glider.transformed(Isometry::HALF_TURN);
    let collisions = (0..8).map(|x| glider.overlaid(&opposite.shifted(Point::new(30 + x, 33))));
    let vanishing: Vec<_> = collisions
        .filter(|both| evolve(both, 200).cells.is_empty())
        .collect();
    assert!(!vanishing.is_empty());
    for both in vanishing {
        assert_eq!(ends(&both), [PathEnd::Cancels; 2]);
    }
}

#[test]
fn ships_that_leave_no_damage_do_not_crash() {
    let synthesis = built_in("LWSS synthesis");
    let ends = ends(&synthesis);
    let is_crash = |end: &PathEnd| matches!(end, PathEnd::Crashes { .. });
    assert!(
        ends.contains(&PathEnd::Reacts) && !ends.iter().any(is_crash),
        "{ends:?}"
    );
    assert_paths_hold(&synthesis, &trace(&synthesis));
}

#[test]
fn a_glider_wraps_round_a_torus_and_crashes_into_a_wall() {
    let on = |rule: &str| built_in("Glider").with_rule(rule.parse().unwrap());
    let torus = on("B3/S23:T60,40");
    assert!(
        ends(&torus).iter().all(|&end| end == PathEnd::Wraps),
        "{:?}",
        ends(&torus)
    );
    assert_paths_hold(&torus, &trace(&torus));
    assert!(matches!(
        ends(&on("B3/S23:P60,40"))[..],
        [PathEnd::Crashes { .. }]
    ));
}

#[test]
fn there_are_no_paths_where_empty_space_lives_or_cells_have_more_states() {
    for rule in ["B03/S23", "B3/S23/C3"] {
        assert!(ends(&built_in("Glider").with_rule(rule.parse().unwrap())).is_empty());
    }
}

#[test]
fn every_path_on_a_random_arrangement_holds_in_a_plain_run() {
    const PIECES: [&str; 10] = [
        "Glider",
        "Glider",
        "LWSS",
        "Block",
        "Eater 1",
        "Snark with glider",
        "Gosper glider gun",
        "Period-60 gun",
        "Period-44 MWSS gun",
        "Pentadecathlon",
    ];
    let mut kinds_of_end = Vec::new();
    for seed in 0..24 {
        let rng = &mut seeded_rng(seed);
        let mut board = Board {
            generation: rng.random_range(0..100),
            ..Board::default()
        };
        if seed % 4 == 0 {
            board = board.overlaid(&random_soup(rng, Rect::centred(24, 24), board.rule.clone()));
        }
        for _ in 0..rng.random_range(2..7) {
            let turn = Isometry::all().nth(rng.random_range(0..8)).unwrap();
            let offset = Point::new(rng.random_range(-90..90), rng.random_range(-90..90));
            let piece = built_in(PIECES.choose(rng).unwrap());
            board = board.overlaid(&piece.transformed(turn).shifted(offset));
        }
        let effort = [Effort::BRIEF, Effort::QUICK][seed as usize / 4 % 2];
        let paths = Paths::trace(&board, effort, &Control::default()).unwrap();
        assert_paths_hold(&board, &paths);
        kinds_of_end.extend(paths.list.iter().map(|path| path.end));
    }
    for end in [PathEnd::Escapes, PathEnd::Turns, PathEnd::NotKnown] {
        assert!(kinds_of_end.contains(&end), "no path has the end {end:?}");
    }
    assert!(
        kinds_of_end
            .iter()
            .any(|end| matches!(end, PathEnd::Crashes { .. }))
    );
}
