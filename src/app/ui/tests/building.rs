//! Tests of building with ships by the pointer and the buttons.

use bevy_egui::egui::{Pos2, pos2};

use super::{TestWindow, assert_shows, click, drag, open, send, until};
use crate::app::building::{BoardPaths, HeldPiece, PlaceList};
use crate::app::camera::{CameraCommand, Viewpoint};
use crate::app::editing::{Hand, HandCommand};
use crate::app::explore::LatestSurvey;
use crate::app::tests::{TestGame, library_pattern};
use crate::life::geometry::{Point, Rect};
use crate::life::paths::PathEnd;

/// Opens a window on the period-60 gun, with its stream in view.
fn open_on_gun() -> TestWindow {
    let mut window = open(library_pattern("Period-60 gun"));
    let (cell, points_per_cell) = (Point::new(70, 60), 3.0);
    let test = window.state_mut();
    test.send_and_let_view_rest(CameraCommand::CloseIn {
        cell,
        points_per_cell,
    });
    test.until_surveyed();
    window
}

/// Returns the window position of a cell.
fn position_of(window: &TestWindow, cell: Point) -> Pos2 {
    let middle = window.state().get::<Viewpoint>().middle_of(cell);
    pos2(middle.x as f32, middle.y as f32)
}

/// Returns the area of the Snark that the survey has found, if it has found one.
fn snark_area(test: &TestGame) -> Option<Rect> {
    let parts = &test.get::<LatestSurvey>().get()?.inventory.parts;
    let snark = parts.iter().find(|placed| placed.part.name == "Snark");
    snark.map(|placed| placed.area())
}

#[test]
fn a_click_on_a_gun_that_was_only_opened_flips_a_cell() {
    let mut window = open_on_gun();
    let population = window.state().population();
    let inside = position_of(&window, Point::new(20, 12));
    drag(&mut window, inside, inside);
    assert_eq!(window.state().population(), population + 1);
}

#[test]
fn a_part_is_placed_with_the_buttons_and_moved_with_a_click_or_a_drag() {
    let mut window = open_on_gun();
    click(&mut window, "Patterns tab");
    click(&mut window, "Build with Snark");
    until(&mut window, |test| test.get::<HeldPiece>().piece.is_some());
    click(&mut window, "Next place");
    until(&mut window, |test| {
        test.get::<PlaceList>().progress().is_some()
    });
    assert_shows(&window, " of 16");
    click(&mut window, "Put it here");
    send(&mut window, HandCommand::Drop);
    until(&mut window, |test| snark_area(test).is_some());
    let first = snark_area(window.state()).unwrap();

    let on_snark = position_of(&window, first.centre());
    drag(&mut window, on_snark, on_snark);
    assert_eq!(window.state().get::<Hand>().lifted_area(), Some(first));
    click(&mut window, "Done");

    let further_on = position_of(&window, Point::new(125, 105));
    drag(&mut window, on_snark, further_on);
    until(&mut window, |test| {
        snark_area(test).is_some_and(|area| area.left > 100)
    });
    until(&mut window, |test| {
        test.get::<BoardPaths>().current().is_some()
    });
    let test = window.state();
    assert!(test.board().cells.inside(first).is_empty() && test.get::<Hand>().held().is_none());
    assert_eq!(test.get::<BoardPaths>().latest.list[0].end, PathEnd::Turns);
}
