//! Tests of snapping, aiming and verdicts. Every place that is found is held to a plain run.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::verdict::Action;
use super::*;
use crate::life::board::Board;
use crate::life::board::placement::{PasteMode, Placement};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::geometry::{Coord, Isometry, Point};
use crate::life::paths::tests::{assert_paths_hold, built_in, trace};
use crate::life::paths::{Effort, PathEnd};
use crate::life::testing::{evolve, parse_board, seeded_rng};

/// A reach that takes in any path near the pointer.
const REACH: Reach = Reach {
    distance: 20,
    includes_lone_ships: true,
};

/// Returns the fitter for a pattern in hand over `board`.
fn fitter(board: &Board, pattern: &Board) -> Fitter {
    let centred = pattern.shifted(-pattern.extent().unwrap().centre());
    Fitter {
        piece: Piece::study(&centred, &Control::default()).unwrap().into(),
        ports: Arc::default(),
        board: board.clone(),
        paths: trace(board).into(),
        site: None,
    }
}

/// Returns a cell beside the board's first open path, this far along it and this far to its right.
fn beside_open_path(board: &Board, along: Coord, right: Coord) -> Point {
    let paths = trace(board);
    let open = paths.list.iter().filter(|path| path.is_open());
    let path = open.max_by_key(|path| path.is_stream).unwrap();
    let shift = path.lane.shift();
    let on_path = path
        .lane
        .cell_at(path.positions.start() + path.lane.positions_in(along));
    on_path + Point::new(-shift.y.signum(), shift.x.signum()).times(right)
}

/// Snaps a pattern to the board's open path, from a pointer beside it.
fn snap(
    board: &Board,
    pattern: &Board,
    along: Coord,
    right: Coord,
) -> std::result::Result<Trial, Refusal> {
    let pointer = beside_open_path(board, along, right);
    let places = fitter(board, pattern).snap(pointer, REACH, &Control::default());
    places.unwrap().unwrap().map(|mut places| places.remove(0))
}

/// Returns the verdict of a trial as the player reads it, or else its forecast.
fn words(trial: &Trial) -> String {
    let forecast = || {
        trial
            .placement
            .forecast(2000, &Control::default())
            .unwrap()
            .outcome
            .summary()
    };
    trial
        .verdict
        .as_ref()
        .map_or_else(forecast, ToString::to_string)
}

/// Returns the words for each of the places that a pattern has on `board`.
fn outcomes(board: &Board, pattern: &Board, pointer: Point) -> Vec<String> {
    let places = fitter(board, pattern).places(pointer, &Control::default());
    places.unwrap().unwrap().iter().map(words).collect()
}

/// Checks, by plain runs, that a part which was snapped to an endless stream survives, that nothing
/// piles up, and that as many ships leave the board as its verdict implies.
fn assert_works(trial: &Trial) {
    /// A multiple of the period of every gun and part in these tests.
    const CYCLE: u64 = 2 * 2 * 2 * 3 * 3 * 5 * 11 * 23;
    let (before, after) = (&trial.placement.before, trial.placement.after());
    assert_paths_hold(&after, &trial.paths);
    let verdict = trial.verdict.as_ref().unwrap();
    if verdict.is_failure() {
        return;
    }
    let growth = |board: &Board| {
        let [early, late] = [1, 2].map(|cycles| evolve(board, cycles * CYCLE).cells.population());
        late - early
    };
    match verdict.action {
        Action::Eats(_) => assert_eq!(growth(&after), 0),
        _ => assert_eq!(growth(&after), growth(before)),
    }
    let later = evolve(&after, CYCLE);
    let seen = (0..240).map(|elapsed| evolve(&later, elapsed).cells);
    let missing = seen.fold(trial.placement.piece.cells.clone(), |rest, cells| {
        rest.without(&cells)
    });
    assert!(missing.is_empty(), "the part is gone");
}

#[test]
fn a_stream_is_turned_twice_towards_the_pointer_and_then_eaten() {
    let mut board = built_in("Period-60 gun");
    for (part, right, expected) in [
        ("Snark", -5, "turns the stream north-east"),
        ("Snark", 5, "turns the stream south-east"),
        ("Eater 1", 0, "eats every glider"),
    ] {
        let trial = snap(&board, &built_in(part), 50, right).unwrap();
        assert_eq!(words(&trial), expected);
        assert_works(&trial);
        board = trial.placement.after();
    }
    let paths = trace(&board);
    let ends = paths
        .downstream_of(&paths.list[0])
        .iter()
        .map(|path| path.end)
        .collect_vec();
    assert_eq!(ends, [PathEnd::Turns, PathEnd::Turns, PathEnd::Eaten]);
}

#[test]
fn every_snapped_place_and_its_paths_hold_in_a_plain_run() {
    const PAIRS: [(&str, &[&str]); 6] = [
        (
            "Gosper glider gun",
            &["Eater 1", "Eater 2", "Buckaroo", "Sidesnagger"],
        ),
        (
            "Period-60 gun",
            &["Snark", "P4 bumper", "P6 bumper", "Eater 3", "Eater 5"],
        ),
        ("New gun", &["Snark", "7x9 eater"]),
        ("Period-22 gun", &["Eater 1"]),
        ("Simkin glider gun", &["P8 bouncer", "Snark with glider"]),
        ("Period-44 MWSS gun", &["Eater 1", "Killer toads"]),
    ];
    let mut turned = 0;
    for seed in 0..18 {
        let rng = &mut seeded_rng(seed);
        let (gun, parts) = PAIRS[seed as usize % PAIRS.len()];
        let name = parts.choose(rng).unwrap();
        let [gun_turn, part_turn] =
            [(); 2].map(|()| Isometry::all().nth(rng.random_range(0..8)).unwrap());
        let board = evolve(
            &built_in(gun).transformed(gun_turn),
            rng.random_range(0..700),
        );
        let part = built_in(name).transformed(part_turn);
        let pointer = beside_open_path(&board, rng.random_range(30..150), rng.random_range(-9..9));
        let places = fitter(&board, &part)
            .places(pointer, &Control::default())
            .unwrap();
        let places = places.unwrap_or_else(|refusal| panic!("{name} on {gun}: {refusal:?}"));
        for trial in [&places[0], places.choose(rng).unwrap()] {
            assert!(
                !trial.verdict.as_ref().unwrap().is_failure(),
                "{name} on {gun}"
            );
            assert_works(trial);
            turned += usize::from(words(trial).starts_with("turns the stream"));
        }
    }
    assert!(turned >= 6, "only {turned} places turn a stream");
}

#[test]
fn a_part_takes_the_ships_of_a_lone_ship_or_of_another_species() {
    let glider = built_in("Glider");
    let on_glider = |part| words(&snap(&glider, &built_in(part), 30, -4).unwrap());
    assert_eq!(
        on_glider("Boat"),
        "turns the glider north-east, and is used up"
    );
    assert_eq!(on_glider("Eater 1"), "eats the glider");
    assert_eq!(on_glider("Boojum reflector"), "turns the glider north-west");

    let converter = snap(
        &built_in("Period-44 MWSS gun"),
        &built_in("MWSS-to-glider"),
        40,
        3,
    );
    assert!(words(&converter.unwrap()).starts_with("turns the stream into gliders heading"));
}

#[test]
fn a_verdict_warns_of_a_stream_that_is_sent_back_into_its_gun() {
    let board = built_in("Simkin glider gun");
    for right in [-4, 4] {
        let trial = snap(&board, &built_in("Rectifier"), 200, right).unwrap();
        assert!(
            words(&trial).starts_with("turns the stream south-east, into a crash at generation"),
            "{}",
            words(&trial)
        );
        assert_paths_hold(&trial.placement.after(), &trial.paths);
    }
}

#[test]
fn a_refusal_says_why() {
    let gosper = built_in("Gosper glider gun");
    let why = |board: &Board, part| {
        let places = fitter(board, &built_in(part)).places(Point::new(60, 50), &Control::default());
        places.unwrap().unwrap_err().explain("it")
    };
    for (part, reason) in [
        (
            "Snark",
            "it needs 43 generations between gliders, and these come every 30",
        ),
        (
            "P4 bumper",
            "it needs 36 generations between gliders, and these come every 30",
        ),
        ("Boat", "it is used up by the first glider, and more follow"),
        ("Block", "it cannot eat or turn gliders"),
        (
            "Acorn",
            "only a still life, an oscillator, a gun or a spaceship can be fitted",
        ),
    ] {
        assert_eq!(why(&gosper, part), reason);
    }
    assert_eq!(
        why(&built_in("New gun"), "Buckaroo"),
        "it needs a multiple of 30 generations between gliders, and these come every 46"
    );
    assert_eq!(
        why(&Board::default(), "Snark"),
        "there is no gun or spaceship on the board yet"
    );
    assert_eq!(
        why(&Board::default(), "Glider"),
        "there is nothing on the board to aim at"
    );
}

#[test]
fn a_part_that_is_one_cell_out_is_wrecked_at_the_generation_that_is_given() {
    let board = built_in("Period-60 gun");
    let snapped = snap(&board, &built_in("Snark"), 50, 5)
        .unwrap()
        .placement
        .piece;
    let fitter = fitter(&board, &snapped);
    let offset = snapped.extent().unwrap().centre() + Point::new(1, 0);
    let piece = fitter.piece.board.shifted(offset);
    let placement = Placement {
        before: board,
        piece: piece.clone(),
        mode: PasteMode::Add,
    };
    let trial = fitter
        .try_placement(placement, offset, Effort::QUICK, &Control::default())
        .unwrap();
    let Action::IsWrecked { generation } = trial.verdict.unwrap().action else {
        panic!("the Snark is not wrecked");
    };
    let is_whole = |generation| {
        piece
            .cells
            .without(&evolve(&trial.placement.after(), generation).cells)
            .is_empty()
    };
    assert!(is_whole(generation - 1));
    assert!(!(generation..generation + 300).any(is_whole));
}

#[test]
fn a_glider_goes_through_each_outcome_of_hitting_its_target_once() {
    let glider = built_in("Glider");
    // The glider is held behind the block, so it has to be turned round.
    let on_block = outcomes(&built_in("Block"), &glider, Point::new(25, 20));
    assert!(
        on_block.iter().all_unique() && on_block.len() == 4,
        "{on_block:?}"
    );
    assert!(on_block.contains(&"both vanish".to_owned()));

    let on_glider = outcomes(
        &glider,
        &glider.transformed(Isometry::FLIP_X),
        Point::new(40, 0),
    );
    for outcome in [
        "both vanish",
        "pond",
        "block",
        "blinker",
        "beehive",
        "eater 1",
        "glider",
    ] {
        assert!(on_glider.contains(&outcome.to_owned()), "{on_glider:?}");
    }
    let on_snark = outcomes(&built_in("Snark"), &glider, Point::new(50, 50));
    assert_eq!(on_snark[0], "is turned south-west");
}

#[test]
fn a_second_gun_goes_through_the_ways_in_which_the_streams_meet() {
    let gun = built_in("Period-60 gun");
    let places = fitter(&gun, &gun).places(Point::new(130, 0), &Control::default());
    let places = places.unwrap().unwrap();
    for trial in &places {
        assert_paths_hold(&trial.placement.after(), &trial.paths);
    }
    let population_gain = |outcome: &str| {
        let trial = places
            .iter()
            .find(|trial| words(trial) == outcome)
            .expect(outcome);
        let [early, late] =
            [6000, 12000].map(|time| evolve(&trial.placement.after(), time).cells.population());
        late - early
    };
    assert_eq!(population_gain("the two streams cancel"), 0);
    assert_eq!(
        population_gain("the streams cross without touching"),
        2 * 100 * 5
    );
    assert!(
        places
            .last()
            .unwrap()
            .verdict
            .as_ref()
            .unwrap()
            .is_failure()
    );
}

#[test]
fn a_part_at_work_is_lifted_without_its_neighbours() {
    let with_glider = built_in("Snark with glider");
    let snark = built_in("Snark");
    let neighbour = parse_board("2o$2o!").shifted(Point::new(15, 0));
    let lifted_after = |generations| {
        let board = evolve(&with_glider.overlaid(&neighbour), generations);
        without_part(&board, &snark.cells, snark.extent().unwrap()).cells
    };
    let glider: Cells = with_glider.cells.without(&snark.cells);
    assert_eq!(lifted_after(0), glider.union(&neighbour.cells));
    assert_eq!(lifted_after(50), neighbour.cells);
}

#[test]
fn a_ship_that_flies_on_has_no_verdict_that_hides_what_its_spark_destroys() {
    let both = parse_board("2o$2o2$18bo$16bo3bo$15bo$15bo4bo$15b5o!");
    let block = parse_board("2o$2o!");
    let piece = both.without(&block.cells);
    let placement = Placement {
        before: block,
        piece,
        mode: PasteMode::Add,
    };
    let control = &Control::default();
    let fitter = Fitter::for_placement(&placement, control).unwrap();
    let trial = fitter.try_placement(placement, Point::ORIGIN, Effort::QUICK, control);
    assert_eq!(words(&trial.unwrap()), "eats 1 block");
}

#[test]
fn streams_cancel_even_if_one_was_going_to_be_eaten() {
    let gun = built_in("Period-60 gun");
    let eaten = snap(&gun, &built_in("Eater 1"), 110, 0)
        .unwrap()
        .placement
        .after();
    let glider = built_in("Glider").transformed(Isometry::FLIP_X);
    let with_gun = outcomes(
        &eaten,
        &gun.transformed(Isometry::FLIP_X),
        Point::new(130, 10),
    );
    assert!(
        with_gun.contains(&"the two streams cancel".to_owned()),
        "{with_gun:?}"
    );
    let with_glider = outcomes(&evolve(&eaten, 600), &glider, Point::new(110, 30));
    assert!(with_glider.contains(&"takes one glider out of the stream".to_owned()));
    assert!(
        !with_glider.contains(&"is eaten".to_owned()),
        "{with_glider:?}"
    );
}

#[test]
fn a_part_with_its_cells_far_apart_is_refused() {
    let block = parse_board("2o$2o!");
    let blocks = block.overlaid(&block.shifted(Point::new(1 << 61, 0)));
    let places = fitter(&built_in("Glider"), &blocks).places(Point::ORIGIN, &Control::default());
    assert_eq!(places.unwrap().unwrap_err(), Refusal::TooLarge);
}

#[test]
fn a_piece_is_turned_only_in_ways_that_its_rule_allows() {
    let count = |rule: &str| {
        Piece::unknown(&Board::default().with_rule(rule.parse().unwrap()))
            .isometries()
            .len()
    };
    assert_eq!((count("B3/S23"), count("B2/S34H")), (8, 4));
}

#[test]
fn a_part_that_was_picked_up_keeps_its_side_until_it_is_dragged_across_the_path() {
    let (gun, control) = (built_in("Period-60 gun"), &Control::default());
    let snark = snap(&gun, &built_in("Snark"), 50, 5).unwrap();
    let placed = &snark.placement.piece;
    let reach = Reach {
        distance: 40,
        ..REACH
    };
    for held_by in placed.cells.points().step_by(7) {
        let fitter = Fitter {
            piece: Piece::study(&placed.shifted(-held_by), control)
                .unwrap()
                .into(),
            ..fitter(&gun, placed)
        };
        let dragged_by = |x, y| {
            let places = fitter.snap_again(held_by + Point::new(x, y), reach, control);
            places.unwrap().unwrap().unwrap().remove(0)
        };
        assert_eq!(dragged_by(0, 0).placement.piece.cells, placed.cells);
        assert_eq!(words(&dragged_by(32, 26)), words(&snark));
        assert_eq!(words(&dragged_by(40, 16)), "turns the stream north-east");
    }
}

#[test]
fn the_verdict_on_a_second_gun_says_when_the_first_stops_and_never_that_a_stream_eats_it() {
    let (gun, control) = (built_in("Gosper glider gun"), &Control::default());
    let mirrored = gun.transformed(Isometry::FLIP_X);
    let fitter = fitter(&gun, &mirrored);
    let mut stopped = 0;
    for offset in (0..24).map(|step| Point::new(75 + step % 4, 4 + step / 4)) {
        let placement = Placement {
            before: gun.clone(),
            piece: fitter.piece.board.shifted(offset),
            mode: PasteMode::Add,
        };
        let trial = fitter.try_placement(placement, offset, Effort::THOROUGH, control);
        let trial = trial.unwrap();
        let later = evolve(&trial.placement.after(), 60_000).cells;
        let is_whole = gun.cells.without(&later).is_empty();
        assert_ne!(words(&trial), "its stream is eaten", "{offset:?}");
        if words(&trial).ends_with("another gun stops firing") {
            assert!(!is_whole, "{offset:?}");
            stopped += 1;
        }
    }
    assert!(stopped > 0);
}
