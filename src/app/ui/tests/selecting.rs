//! Tests of selecting an object with a click, and of resizing the selection.

use bevy_egui::egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, pos2, vec2};

use super::{TestWindow, click, drag, open, send, settle};
use crate::app::camera::{CameraCommand, FollowCommand, Viewpoint};
use crate::app::editing::{Selection, SelectionCommand, Tool};
use crate::app::new_game::GameCommand;
use crate::app::tests::{library_pattern, parsed_pattern};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::testing::parse_board;

/// Returns the window position of the top left corner of a cell.
fn corner(window: &TestWindow, x: Coord, y: Coord) -> Pos2 {
    let position = window
        .state()
        .get::<Viewpoint>()
        .position_of(Point::new(x, y));
    pos2(position.x as f32, position.y as f32)
}

/// Returns the window position of the middle of a cell.
fn middle(window: &TestWindow, x: Coord, y: Coord) -> Pos2 {
    corner(window, x, y).lerp(corner(window, x + 1, y + 1), 0.5)
}

/// Clicks on a cell with these modifiers held. The pointer slips a little, as a hand does.
fn click_cell(window: &mut TestWindow, [x, y]: [Coord; 2], modifiers: Modifiers) {
    let at = middle(window, x, y);
    for (pos, pressed) in [(at, true), (at + vec2(2.0, 0.0), false)] {
        let button = PointerButton::Primary;
        window.event(Event::PointerMoved(pos));
        window.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
    }
    settle(window);
}

/// Drags from the top left corner of one cell to that of another.
fn drag_corner(window: &mut TestWindow, from: [Coord; 2], to: [Coord; 2]) {
    let [from, to] = [from, to].map(|[x, y]| corner(window, x, y));
    drag(window, from, to);
}

fn selected(window: &TestWindow) -> Option<Rect> {
    window.state().get::<Selection>().area()
}

/// Returns the rectangle between two cells, both included.
fn area(from: [Coord; 2], to: [Coord; 2]) -> Rect {
    Rect::spanning(Point::new(from[0], from[1]), Point::new(to[0], to[1]))
}

/// Opens a window on the pattern in `text`, with the cells between `from` and `to` selected.
fn open_with_selection(text: &str, from: [Coord; 2], to: [Coord; 2]) -> TestWindow {
    let mut window = open(parsed_pattern(text));
    send(&mut window, SelectionCommand::Select(area(from, to)));
    window
}

#[test]
fn a_click_selects_an_object_or_a_clump_or_nothing_and_a_plain_click_still_draws() {
    // A blinker, and an R-pentomino, which is no object.
    let mut window = open(parsed_pattern("91b2o$3o87b2o$91bo!"));
    window.state_mut().until_surveyed();
    click_cell(&mut window, [0, 1], Modifiers::SHIFT);
    assert_eq!(selected(&window), Some(area([0, 0], [2, 2])));

    send(&mut window, Tool::Select);
    click_cell(&mut window, [91, 1], Modifiers::NONE);
    assert_eq!(selected(&window), Some(area([90, 0], [92, 2])));
    click_cell(&mut window, [40, -20], Modifiers::NONE);
    assert_eq!(selected(&window), None);

    send(
        &mut window,
        SelectionCommand::Select(area([-9, -9], [99, 9])),
    );
    click_cell(&mut window, [1, 1], Modifiers::NONE);
    assert_eq!(selected(&window), Some(area([0, 0], [2, 2])));
    assert!(!window.state().game().is_edited());

    click(&mut window, "Done");
    send(&mut window, Tool::Draw);
    click_cell(&mut window, [1, 1], Modifiers::NONE);
    assert_eq!((selected(&window), window.state().population()), (None, 7));
}

#[test]
fn a_click_on_one_block_of_a_gun_selects_the_gun() {
    let mut window = open(library_pattern("Gosper glider gun"));
    window.state_mut().until_surveyed();
    let cells = window.state().board().cells.clone();
    let leftmost = cells.points().min_by_key(|cell| cell.x).unwrap();
    click_cell(&mut window, [leftmost.x, leftmost.y], Modifiers::SHIFT);
    assert!(selected(&window).unwrap().covers(cells.bounds().unwrap()));
}

#[test]
fn a_click_selects_a_clump_under_a_rule_without_a_census() {
    let mut window = open(parsed_pattern(
        "x = 9, y = 2, rule = WireWorld\nAB2C3.2C$3.C!",
    ));
    click_cell(&mut window, [2, 0], Modifiers::SHIFT);
    assert_eq!(selected(&window), Some(area([0, 0], [3, 1])));
}

#[test]
fn edges_and_corners_resize_the_selection_on_squares_and_hexagons_and_change_no_cell() {
    for rule in ["B3/S23", "B2/S34H"] {
        let text = format!("x = 9, y = 9, rule = {rule}\n9o8$9o!");
        let mut window = open_with_selection(&text, [0, 0], [5, 5]);
        for (from, to, cursor, expected) in [
            (
                [6, 3],
                [9, 1],
                CursorIcon::ResizeHorizontal,
                area([0, 0], [8, 5]),
            ),
            (
                [4, 0],
                [5, 2],
                CursorIcon::ResizeVertical,
                area([0, 2], [8, 5]),
            ),
            (
                [0, 6],
                [-2, 9],
                CursorIcon::ResizeNeSw,
                area([-2, 2], [8, 8]),
            ),
            (
                [9, 9],
                [-4, 6],
                CursorIcon::ResizeNwSe,
                area([-5, 2], [-2, 5]),
            ),
        ] {
            window.event(Event::PointerMoved(corner(&window, from[0], from[1])));
            settle(&mut window);
            assert_eq!(window.output().platform_output.cursor_icon, cursor);
            drag_corner(&mut window, from, to);
            assert_eq!(selected(&window), Some(expected), "{rule}");
        }
        assert!(!window.state().game().is_edited());
    }
}

#[test]
fn a_selection_smaller_than_the_pointer_can_still_be_moved_and_resized() {
    let mut window = open_with_selection("2o$2o!", [0, 0], [1, 1]);
    let at = window.state().get::<Viewpoint>().middle();
    let factor = 0.5 / window.state().get::<Viewpoint>().points_per_cell();
    window
        .state_mut()
        .send_and_let_view_rest(CameraCommand::Zoom { factor, at });
    settle(&mut window);
    let centre = corner(&window, 1, 1);
    drag(
        &mut window,
        centre + vec2(3.0, 0.0),
        centre + vec2(53.0, 0.0),
    );
    assert_eq!(window.state().board(), &parse_board("100b2o$100b2o!"));

    let edge = centre + vec2(61.0, 0.0);
    drag(&mut window, edge, edge + vec2(20.0, 0.0));
    assert_eq!(selected(&window), Some(area([100, 0], [141, 1])));
}

#[test]
fn a_moved_selection_that_is_resized_still_leaves_behind_the_cells_that_it_was_moved_onto() {
    let mut window = open_with_selection("o2bo2$7bo2bo!", [0, 0], [3, 3]);
    let nudge = |x, y| SelectionCommand::Nudge(Point::new(x, y));
    send(&mut window, nudge(5, 0));
    drag_corner(&mut window, [9, 2], [12, 2]);
    drag_corner(&mut window, [5, 2], [6, 2]);
    let resized = parse_board("5bo2bo2$7bo2bo!");
    assert_eq!(window.state().board(), &resized);

    send(&mut window, nudge(0, 5));
    assert_eq!(window.state().board(), &parse_board("5bo2$7bo3$8bo2$10bo!"));
    send(&mut window, GameCommand::Undo);
    assert_eq!(window.state().board(), &resized);
    assert_eq!(selected(&window), Some(area([6, 0], [11, 3])));
}

#[test]
fn a_button_fits_the_selection_in_view() {
    let mut window = open_with_selection("2o998b2o$2o998b2o!", [900, -9], [1001, 9]);
    window
        .state_mut()
        .send_and_let_view_rest(FollowCommand::Fit);
    settle(&mut window);
    click(&mut window, "Fit the selection");
    window.state_mut().until_view_rests();
    let seen = window.state().get::<Viewpoint>().visible();
    assert!(seen.covers(selected(&window).unwrap()) && seen.width() < 135);
}
