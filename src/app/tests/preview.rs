//! Tests of the preview of what a held or moved pattern would do if it were placed.

use super::{TestGame, library_pattern, parsed_pattern};
use crate::app::building::PlacementPreview;
use crate::app::camera::{PointerMoved, Viewpoint};
use crate::app::editing::{HandCommand, SelectionCommand, TakeInHand};
use crate::app::playback::PlaybackCommand;
use crate::life::geometry::{Coord, Isometry, Point};

/// Moves the pointer to just inside the cell at `x`, `y`.
fn point_at(test: &mut TestGame, x: Coord, y: Coord) {
    let corner = test.get::<Viewpoint>().position_of(Point::new(x, y));
    test.send_and_update(PointerMoved(Some(corner + 1.0)));
}

/// Waits for a verdict or a forecast, and returns it as the player would read it.
fn forecast_text(test: &mut TestGame) -> String {
    let text = |test: &TestGame| test.get::<PlacementPreview>().text();
    test.until(|test| text(test).is_some());
    text(test).unwrap()
}

#[test]
fn the_preview_follows_the_hand_and_goes_with_it() {
    let mut test = TestGame::with_cells("2o$2o!");
    test.send(TakeInHand(parsed_pattern("bo$2bo$3o!").into()));
    point_at(&mut test, -10, 5);
    assert_eq!(forecast_text(&mut test), "misses");
    point_at(&mut test, -10, -10);
    assert!(forecast_text(&mut test).starts_with("both vanish"));
    assert_eq!(test.population(), 4);

    test.send(HandCommand::Drop);
    assert!(matches!(test.get(), PlacementPreview::Nothing));
}

#[test]
fn the_preview_follows_a_selection_once_it_is_moved() {
    let mut test = TestGame::with_cells("bo$2bo$3o9$20b2o$20b2o!");
    test.select([0, 0], [2, 2]);
    assert!(matches!(test.get(), PlacementPreview::Nothing));
    test.send(SelectionCommand::Nudge(Point::new(-1, 0)));
    assert_eq!(forecast_text(&mut test), "misses");
    test.send(SelectionCommand::Nudge(Point::new(10, 0)));
    assert!(forecast_text(&mut test).starts_with("both vanish"));
}

#[test]
fn a_forecast_that_found_no_ending_is_followed_by_a_longer_one() {
    let mut test = TestGame::empty();
    test.send(TakeInHand(library_pattern("R-pentomino").into()));
    test.until(|test| {
        let forecast = test.get::<PlacementPreview>().forecast();
        forecast.is_some_and(|forecast| !forecast.outcome.is_provisional())
    });
    assert_eq!(
        forecast_text(&mut test),
        "8 blocks, 6 gliders, 4 beehives and 7 more, at generation 1,103"
    );
}

#[test]
fn there_is_no_forecast_on_a_running_board_or_in_a_lesson() {
    let mut test = TestGame::with_pattern("acorn");
    test.send(TakeInHand(library_pattern("glider").into()));
    test.send(PlaybackCommand::PlayOrPause);
    assert!(matches!(test.get(), PlacementPreview::Running));
    test.start_lesson("eater");
    assert!(matches!(test.get(), PlacementPreview::Nothing));
}

#[test]
fn the_stream_of_a_gun_in_hand_turns_with_it() {
    let mut test = TestGame::empty();
    test.send(TakeInHand(library_pattern("Gosper glider gun").into()));
    assert_eq!(
        forecast_text(&mut test),
        "fires gliders south-east, one every 30 generations"
    );
    test.send(HandCommand::Turn(Isometry::FLIP_X));
    assert!(forecast_text(&mut test).starts_with("fires gliders south-west"));
}
