//! Tests of building with ships: paths, snapping, the list of places, and picking a part up.

use super::{TestGame, library_pattern, start_as_random};
use crate::app::building::{
    BoardPaths, CurrentTrial, HeldPiece, PlaceCommand, PlaceList, PlacementPreview,
};
use crate::app::camera::{CameraCommand, PointerMoved, Viewpoint};
use crate::app::editing::{
    Hand, HandCommand, PartOnBoard, PickUp, PlacesFreely, PutDown, Readiness, SnapTarget, Stroke,
    TakeInHand, TextPasted, ToggleCell,
};
use crate::app::explore::LatestSurvey;
use crate::app::new_game::GameCommand;
use crate::app::playback::{PlayState, PlaybackCommand};
use crate::life::geometry::{Coord, Point};
use crate::life::paths::PathEnd;
use crate::life::testing::evolve;

/// A cell beside the stream of the period-60 gun, on its north-east side.
const BESIDE_STREAM: [Coord; 2] = [75, 45];

/// Returns a game that is paused on this gun, with the whole of its first stretch in view.
fn with_gun(name: &str) -> TestGame {
    let mut test = TestGame::with_pattern(name);
    let (cell, points_per_cell) = (Point::new(70, 50), 2.5);
    test.send_and_let_view_rest(CameraCommand::CloseIn {
        cell,
        points_per_cell,
    });
    test
}

/// Moves the pointer to the middle of a cell.
fn point_at(test: &mut TestGame, [x, y]: [Coord; 2]) {
    let middle = test.get::<Viewpoint>().middle_of(Point::new(x, y));
    test.send_and_update(PointerMoved(Some(middle)));
}

/// Takes a built-in pattern in hand, and points at a cell.
fn hold_at(test: &mut TestGame, name: &str, cell: [Coord; 2]) {
    test.send(TakeInHand(library_pattern(name).into()));
    point_at(test, cell);
}

/// Waits until the piece in hand has this verdict.
fn until_verdict(test: &mut TestGame, words: &str) {
    test.until(|test| match test.get() {
        PlacementPreview::Judged(verdict) => verdict.to_string().starts_with(words),
        _ => false,
    });
}

/// Waits for the board's paths, and returns the end of each.
fn ends(test: &mut TestGame) -> Vec<PathEnd> {
    test.until(|test| test.get::<BoardPaths>().current().is_some());
    let paths = &test.get::<BoardPaths>().latest.list;
    paths.iter().map(|path| path.end).collect()
}

/// Clicks on a cell, and waits until that has edited the board.
fn stamp_at(test: &mut TestGame, cell: [Coord; 2]) {
    let before = test.game().last_edit().clone();
    test.click(cell);
    test.until(|test| *test.game().last_edit() != before);
}

/// Returns the cells that the board gains in 6,000 generations, once it has been running a while.
fn growth(test: &TestGame) -> u128 {
    let [early, late] = [6000, 12_000].map(|time| evolve(test.board(), time).cells.population());
    late - early
}

#[test]
fn paths_follow_edits_and_undo() {
    let mut test = with_gun("Period-60 gun");
    assert_eq!(ends(&mut test), [PathEnd::Escapes]);
    hold_at(&mut test, "Snark", BESIDE_STREAM);
    until_verdict(&mut test, "turns the stream north-east");
    stamp_at(&mut test, BESIDE_STREAM);
    assert_eq!(ends(&mut test), [PathEnd::Turns, PathEnd::Escapes]);
    test.send(GameCommand::Undo);
    assert_eq!(ends(&mut test), [PathEnd::Escapes]);
}

#[test]
fn a_random_board_is_not_traced() {
    let mut test = TestGame::empty();
    test.send(start_as_random("glider", 1));
    test.until_surveyed();
    assert!(test.get::<BoardPaths>().is_random_game);
    assert!(test.get::<BoardPaths>().current().is_none());
}

#[test]
fn a_click_waits_for_the_snap_even_if_the_hand_is_dropped_meanwhile() {
    let mut test = with_gun("Gosper glider gun");
    let population = test.population();
    test.send_and_update(TakeInHand(library_pattern("Eater 1").into()));
    let cell = Point::new(66, 48);
    test.send_and_update(Stroke::Press { cell, tool: None });
    test.send_and_update(HandCommand::Drop);
    test.until(|test| test.population() == population + 7);
    assert_eq!(growth(&test), 0);
    assert!(test.get::<Hand>().held().is_none());
}

#[test]
fn a_part_snaps_on_a_running_board() {
    let mut test = with_gun("Gosper glider gun");
    test.play_to(200);
    hold_at(&mut test, "Eater 1", [56, 38]);
    until_verdict(&mut test, "eats every glider");
    stamp_at(&mut test, [56, 38]);
    assert_eq!((growth(&test), test.state()), (0, PlayState::Playing));
}

#[test]
fn a_held_key_or_the_switch_places_a_part_freely() {
    let mut test = with_gun("Period-60 gun");
    hold_at(&mut test, "Snark", BESIDE_STREAM);
    until_verdict(&mut test, "turns the stream");
    test.send(PlacesFreely(true));
    assert!(test.get::<SnapTarget>().placement.is_none());
    until_verdict(&mut test, "is wrecked at generation");
    test.until(|test| {
        test.get::<HeldPiece>()
            .ports
            .as_ref()
            .is_some_and(|ports| ports.len() == 1)
    });

    point_at(&mut test, [150, -20]);
    until_verdict(&mut test, "nothing hits it here");

    point_at(&mut test, BESIDE_STREAM);
    test.send(PlacesFreely(false));
    until_verdict(&mut test, "turns the stream");
    test.send(HandCommand::SetSnapping(false));
    let under_pointer = test
        .get::<Hand>()
        .held()
        .unwrap()
        .cells_at(Point::new(75, 45));
    stamp_at(&mut test, BESIDE_STREAM);
    assert!(under_pointer.without(&test.board().cells).is_empty());
}

#[test]
fn a_part_that_works_nowhere_says_why() {
    let mut test = with_gun("Gosper glider gun");
    hold_at(&mut test, "Snark", [66, 48]);
    test.until(|test| test.get::<CurrentTrial>().refusal.is_some());
    let reason = test
        .get::<CurrentTrial>()
        .refusal
        .as_ref()
        .unwrap()
        .explain("it");
    assert_eq!(
        reason,
        "it needs 43 generations between gliders, and these come every 30"
    );
}

#[test]
fn the_keys_go_through_the_places_until_the_pointer_moves_away() {
    let mut test = with_gun("Period-60 gun");
    hold_at(&mut test, "Snark", [150, -20]);
    let number = |test: &TestGame| test.get::<PlaceList>().progress().map(|(number, _)| number);
    for (command, expected) in [
        (PlaceCommand::Next, 1),
        (PlaceCommand::Next, 2),
        (PlaceCommand::Previous, 1),
    ] {
        test.send(command);
        test.until(|test| number(test) == Some(expected));
        until_verdict(&mut test, "turns the stream");
    }
    point_at(&mut test, [148, -18]);
    assert_eq!(number(&test), Some(1));
    point_at(&mut test, [190, -50]);
    assert_eq!(number(&test), None);

    // The key that places the part waits for the search that J has only just started.
    test.send_and_update(PlaceCommand::Next);
    test.send_and_update(ToggleCell);
    test.until(|test| test.game().is_edited());
    assert_eq!(ends(&mut test), [PathEnd::Turns, PathEnd::Escapes]);
}

#[test]
fn a_pasted_part_is_picked_up_and_snaps_again_as_one_step_of_undo() {
    let mut test = with_gun("Gosper glider gun");
    // Two eaters and a block, which the library does not know as one part.
    test.send(TextPasted("2o$o$b3o$3bo8$9b2o$9b2o!".to_owned()));
    point_at(&mut test, [66, 48]);
    stamp_at(&mut test, [66, 48]);
    test.send(HandCommand::Drop);
    let (placed, population) = (test.board().clone(), test.population());

    let eater_at = |test: &TestGame| {
        let parts = &test.get::<LatestSurvey>().get()?.inventory.parts;
        parts.iter().find(|placed| placed.area().left > 50).cloned()
    };
    test.until(|test| eater_at(test).is_some());
    let part = eater_at(&test).unwrap();
    let pick_up = PickUp::recognised(part.clone(), part.area().centre(), test.board());
    test.send(pick_up.clone());
    test.send(HandCommand::Drop);
    assert_eq!(*test.board(), placed);

    test.send(pick_up);
    point_at(&mut test, [46, 30]);
    until_verdict(&mut test, "eats every glider");
    stamp_at(&mut test, [46, 30]);
    assert_eq!((test.population(), growth(&test)), (population, 0));
    assert!(test.get::<Hand>().held().is_none());
    test.send(GameCommand::Undo);
    assert_eq!(*test.board(), placed);
}

#[test]
fn a_snap_is_forgotten_when_the_game_is_rewound() {
    let mut test = with_gun("Gosper glider gun");
    test.send(PlaybackCommand::GoTo(307));
    hold_at(&mut test, "Buckaroo", [70, 48]);
    until_verdict(&mut test, "turns the stream");
    test.send(PlaybackCommand::GoTo(100));
    stamp_at(&mut test, [70, 48]);
    assert_eq!((test.board().generation, growth(&test)), (100, 200 * 5));
}

#[test]
fn a_gun_ends_the_slow_speed_of_an_empty_board() {
    let mut test = TestGame::with_pattern("block");
    let usual = test.speed();
    test.send(GameCommand::Clear);
    assert!(test.speed() < usual);
    hold_at(&mut test, "Gosper glider gun", [0, 0]);
    until_verdict(&mut test, "fires gliders");
    stamp_at(&mut test, [0, 0]);
    test.until(|test| test.speed() == usual);
}

/// Stamps a Snark on the period-60 gun's stream, and returns the request to pick it up again.
fn place_snark(test: &mut TestGame) -> PickUp {
    hold_at(test, "Snark", BESIDE_STREAM);
    stamp_at(test, BESIDE_STREAM);
    test.send(HandCommand::Drop);
    let snark = |test: &TestGame| {
        let parts = &test.get::<LatestSurvey>().get()?.inventory.parts;
        parts
            .iter()
            .find(|placed| placed.part.name == "Snark")
            .cloned()
    };
    test.until(|test| snark(test).is_some());
    let part = snark(test).unwrap();
    PickUp::recognised(part.clone(), part.area().centre(), test.board())
}

#[test]
fn picking_a_part_up_pauses_the_game_and_playing_lets_go_of_it() {
    let mut test = with_gun("Period-60 gun");
    let pick_up = place_snark(&mut test);
    test.play_to(20);
    test.send(pick_up.clone());
    test.until(|test| test.state() == PlayState::Paused);
    test.send(PlaybackCommand::PlayOrPause);
    assert!(test.get::<Hand>().held().is_none());

    test.send(pick_up);
    point_at(&mut test, [125, 95]);
    stamp_at(&mut test, [125, 95]);
    assert_eq!(ends(&mut test), [PathEnd::Turns, PathEnd::Escapes]);
}

#[test]
fn a_part_that_is_picked_up_in_a_reaction_gets_no_verdict_until_it_is_moved() {
    let mut test = with_gun("Period-60 gun");
    let pick_up = place_snark(&mut test);
    let PartOnBoard::Recognised(snark) = pick_up.part.clone() else {
        panic!("the Snark was recognised")
    };
    while snark.cells_at(0).without(&test.board().cells).is_empty() {
        test.send(PlaybackCommand::Step);
        test.until(|test| test.state() == PlayState::Paused);
    }
    let Point { x, y } = snark.area().centre();
    test.send(pick_up);
    point_at(&mut test, [x, y]);
    assert_eq!(test.get::<PlacementPreview>(), &PlacementPreview::Nothing);
    point_at(&mut test, [x + 1, y]);
    test.until(|test| test.get::<PlacementPreview>().text().is_some());
}

#[test]
fn a_drag_that_ends_after_the_part_was_let_go_changes_nothing() {
    let mut test = with_gun("Period-60 gun");
    let pick_up = place_snark(&mut test);
    let placed = test.board().clone();
    test.send(pick_up);
    test.send(HandCommand::Drop);
    test.send(PutDown(Point::new(125, 95)));
    assert_eq!(*test.board(), placed);
}

#[test]
fn a_double_click_places_one_part() {
    let mut test = with_gun("Gosper glider gun");
    let population = test.population();
    hold_at(&mut test, "Eater 1", [66, 48]);
    until_verdict(&mut test, "eats every glider");
    for _ in 0..2 {
        test.send_and_update(Stroke::Press {
            cell: Point::new(66, 48),
            tool: None,
        });
    }
    test.until(|test| test.population() > population);
    test.until(|test| test.get::<SnapTarget>().readiness == Readiness::Cell(Point::new(66, 48)));
    test.send(PlacesFreely(false));
    assert_eq!(test.population(), population + 7);
}

#[test]
fn a_part_that_is_put_back_or_let_go_with_undo_leaves_the_game_as_it_was() {
    let mut test = with_gun("Period-60 gun");
    let pick_up = place_snark(&mut test);
    let (placed, cell) = (test.board().clone(), pick_up.part.area().centre());
    test.send(pick_up.clone());
    test.send(PutDown(cell));
    test.until(|test| test.get::<Hand>().held().is_none());
    assert_eq!(*test.board(), placed);

    test.send(pick_up);
    test.send(GameCommand::Undo);
    assert!(test.get::<Hand>().held().is_none());
    assert_eq!(*test.board(), placed);
    test.send(GameCommand::Undo);
    assert_eq!(ends(&mut test), [PathEnd::Escapes]);
}

#[test]
fn playing_lets_go_of_a_part_once_it_has_been_snapped_into_place() {
    let mut test = with_gun("Gosper glider gun");
    hold_at(&mut test, "Eater 1", [66, 48]);
    stamp_at(&mut test, [66, 48]);
    assert!(test.get::<Hand>().held().is_some());
    test.play_to(10);
    assert!(test.get::<Hand>().held().is_none());
}
