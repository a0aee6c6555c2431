//! Tests of what the pointer does on the board, and of the controls that appear over it.

use bevy_egui::egui::{Event, Key, pos2};
use egui_kittest::kittest::Queryable;

use super::{assert_shows, click, drag, enter, has, open, press, send, settle, type_text};
use crate::app::camera::{BoardPointer, CameraCommand, Viewpoint};
use crate::app::editing::{Selection, SelectionCommand, TextPasted};
use crate::app::storage::MyPatterns;
use crate::app::tests::{empty, library_pattern, parsed_pattern};
use crate::life::geometry::{Point, Rect};

#[test]
fn a_drag_draws_on_the_board_but_not_from_the_panel() {
    let mut window = open(empty());
    drag(&mut window, pos2(4.0, 4.0), pos2(700.0, 300.0));
    assert!(window.state().board().cells.is_empty());
    assert_shows(&window, "Drag on the board");

    drag(&mut window, pos2(600.0, 300.0), pos2(1000.0, 300.0));
    let cells = &window.state().board().cells;
    assert!(cells.population() > 10);
    assert_eq!(cells.population(), cells.bounds().unwrap().width() as u128);
    assert!(!has(&window, "Drag on the board"));
}

#[test]
fn a_drag_on_a_board_zoomed_far_out_pans() {
    let mut window = open(library_pattern("glider"));
    let test = window.state_mut();
    let at = test.get::<Viewpoint>().middle();
    test.send_and_let_view_rest(CameraCommand::Zoom { factor: 0.001, at });
    let before = test.get::<Viewpoint>().visible();
    drag(&mut window, pos2(1000.0, 300.0), pos2(600.0, 300.0));
    assert!(!window.state().game().is_edited());
    assert!(window.state().get::<Viewpoint>().visible().left > before.left + 10_000);
}

#[test]
fn nothing_is_pointed_at_once_the_pointer_has_left() {
    let mut window = open(library_pattern("block"));
    window.event(Event::PointerMoved(pos2(700.0, 300.0)));
    settle(&mut window);
    assert!(window.state().get::<BoardPointer>().position.is_some());
    window.event(Event::PointerGone);
    settle(&mut window);
    assert_eq!(window.state().get::<BoardPointer>().position, None);
}

#[test]
fn editing_commands_go_to_the_panel_if_they_would_hide_life() {
    let mut window = open(parsed_pattern(&format!("{}!", "60o$".repeat(40))));
    window.state_mut().select([28, 18], [31, 21]);
    settle(&mut window);
    let board_edge = window.state().get::<Viewpoint>().area().corner.x as f32;
    assert!(window.get_by_label("Done").rect().right() < board_edge);
    click(&mut window, "Save to My patterns");
    enter(&mut window, "Name it, and press Enter", "Square");
    let saved = &window.state().get::<MyPatterns>()[0];
    assert_eq!(saved.board.cells.population(), 16);
}

#[test]
fn editing_commands_appear_beside_a_selection_and_off_the_live_cells() {
    let mut window = open(parsed_pattern("3o3$20o$20o!"));
    assert!(!has(&window, "Cut"));
    window.state_mut().select([0, 0], [2, 0]);
    settle(&mut window);
    let view = window.state().get::<Viewpoint>();
    let selection_top = view.position_of(Point::ORIGIN).y as f32;
    let gap = selection_top - window.get_by_label("Cut").rect().bottom();
    assert!((0.0..30.0).contains(&gap), "{gap}");

    click(&mut window, "Rotate right");
    let upright = Rect::at(Point::new(1, -1), 1, 3);
    assert_eq!(window.state().get::<Selection>().area(), Some(upright));
    click(&mut window, "Done");
    assert!(!has(&window, "Cut"));
}

#[test]
fn a_paste_of_several_patterns_offers_the_choice() {
    let mut window = open(parsed_pattern("o!"));
    let post = "x = 3, y = 1\n3o!\nor else\nx = 2, y = 2\n2o$2o!";
    send(&mut window, TextPasted(post.to_owned()));
    click(&mut window, "Pattern 2");
    window.state_mut().click([9, 9]);
    assert_eq!(window.state().population(), 1 + 4);
}

#[test]
fn an_overview_comes_with_a_close_look_at_a_large_pattern_and_moves_the_view() {
    let mut window = open(parsed_pattern("2o996b2o$2o996b2o!"));
    assert!(!has(&window, "Overview"));
    for _ in 0..4 {
        window.state_mut().send(CameraCommand::ZoomIn);
    }
    window.state_mut().until_view_rests();
    settle(&mut window);
    let map = window.get_by_label("Overview").rect();
    drag(&mut window, map.center(), map.right_center());
    let seen = window.state().get::<Viewpoint>().visible();
    assert!(seen.contains(Point::new(999, 0)), "{seen:?}");
}

#[test]
fn a_name_that_was_abandoned_is_not_there_the_next_time() {
    let mut window = open(library_pattern("block"));
    send(&mut window, SelectionCommand::SelectAll);
    click(&mut window, "Save to My patterns");
    type_text(&mut window, "Never mi");
    click(&mut window, "Board tab");

    click(&mut window, "Save to My patterns");
    type_text(&mut window, "Square");
    press(&mut window, Key::Enter);
    assert_eq!(window.state().get::<MyPatterns>()[0].notes.name, "Square");
}
