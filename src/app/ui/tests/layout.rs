//! Tests that the parts of the interface fit the window, and leave room for the board.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{TestWindow, USUAL_SIZE, open, open_at_size, play_to_end, send, settle, until};
use crate::app::camera::Viewpoint;
use crate::app::common::{LayoutCommand, Notice, Tab, TextSizeCommand};
use crate::app::editing::TakeInHand;
use crate::app::explore::WhyCommand;
use crate::app::learn::{Exercise, LearnCommand};
use crate::app::tests::{TestGame, library_pattern, parsed_pattern, start_as_random};
use crate::life::puzzle::PUZZLES;

/// The area, in square points, that the board must keep in a window of the usual size.
const MIN_BOARD_AREA: f32 = 0.65 * USUAL_SIZE.x * USUAL_SIZE.y;
const TABS: [Tab; 5] = [
    Tab::Board,
    Tab::Patterns,
    Tab::Discover,
    Tab::Files,
    Tab::Settings,
];
/// The labels of the buttons that must stay in the same place whichever tab is open.
const ALWAYS_IN_SIGHT: [&str; 9] = [
    "Play",
    "Step",
    "Back",
    "Back to the start",
    "Faster",
    "Slower",
    "Draw",
    "Why?",
    "Help",
];

/// Opens a window that has as much to show as possible: an ending, a pattern in hand, the Why? view
/// and a long notice.
fn crowded_window(size: Vec2) -> TestWindow {
    let mut window = open_at_size(library_pattern("R-pentomino"), size);
    play_to_end(&mut window);
    let test = window.state_mut();
    test.send(TakeInHand(library_pattern("glider").into()));
    test.send(WhyCommand::Toggle);
    test.send(Notice::problem(
        "Something went wrong, and it takes two lines to say what",
    ));
    window
}

/// Returns the part of the window in which the board is drawn.
fn board_area(window: &TestWindow) -> Rect {
    let area = window.state().get::<Viewpoint>().area();
    let corner = Pos2::new(area.corner.x as f32, area.corner.y as f32);
    Rect::from_min_size(corner, vec2(area.size.x as f32, area.size.y as f32))
}

/// Returns the rectangle of every label and control in the window.
fn widget_rects(window: &TestWindow) -> Vec<Rect> {
    let roles = [
        Role::Button,
        Role::RadioButton,
        Role::CheckBox,
        Role::Label,
        Role::TextInput,
    ];
    let nodes = window.query_all_by(|node| roles.contains(&node.role()));
    let drawn = nodes.filter(|node| node.accesskit_node().bounding_box().is_some());
    drawn.map(|node| node.rect()).collect()
}

#[test]
fn the_board_keeps_65_percent_of_the_window_and_is_never_covered_whatever_is_open() {
    let mut window = crowded_window(USUAL_SIZE);
    for tab in TABS {
        send(&mut window, LayoutCommand::Show(tab));
        let board = board_area(&window);
        assert!(board.area() >= MIN_BOARD_AREA, "{tab:?}: {board:?}");
        for widget in widget_rects(&window) {
            assert!(!widget.intersects(board.shrink(1.0)), "{tab:?}: {widget:?}");
        }
    }
}

#[test]
fn with_the_panel_hidden_the_cards_leave_the_board_as_much() {
    let mut window = crowded_window(USUAL_SIZE);
    send(&mut window, LayoutCommand::TogglePanel);
    let board = board_area(&window);
    assert!(board.area() >= MIN_BOARD_AREA, "{board:?}");
}

#[test]
fn a_very_long_problem_can_be_dismissed_and_leaves_room_for_the_tabs_and_the_board() {
    let size = vec2(800.0, 600.0);
    let mut window = open_at_size(library_pattern("block"), size);
    let problem = Notice::problem("It goes on and on. ".repeat(200));
    send(&mut window, problem);
    let cross = window.get_by_label("Dismiss").rect();
    assert!(cross.top() > window.get_by_label("Board tab").rect().bottom());
    assert!(cross.bottom() < size.y);

    send(&mut window, LayoutCommand::TogglePanel);
    assert!(board_area(&window).height() > size.y / 2.0);
}

#[test]
fn the_newest_problem_is_the_one_at_the_top() {
    let mut window = open(library_pattern("block"));
    for text in ["Older", "Newer"] {
        window.state_mut().send(Notice::problem(text));
    }
    settle(&mut window);
    let top_of = |label| window.get_by_label(label).rect().top();
    assert!(top_of("Newer") < top_of("Older"));
}

#[test]
fn an_ending_with_new_finds_is_seen_whole_in_the_window_as_it_opens() {
    let mut window = open_at_size(library_pattern("block"), vec2(1200.0, 750.0));
    for pattern in ["acorn", "R-pentomino"] {
        let seed = pattern.len() as u64;
        window.state_mut().send(start_as_random(pattern, seed));
        until(&mut window, TestGame::is_over);
        let last_button = window.get_by_label("Play on").rect();
        let tops = window
            .get_all_by_label("Speed")
            .map(|node| node.rect().top());
        let next_card = tops.reduce(f32::min).unwrap();
        assert!(last_button.bottom() + 20.0 < next_card, "{pattern}");
    }
}

#[test]
fn the_bars_fit_and_nothing_in_the_panel_is_wider_than_it_at_any_usual_size() {
    for size in [(800.0, 600.0), (1366.0, 768.0), (1920.0, 1080.0)].map(Vec2::from) {
        let mut window = crowded_window(size);
        let whole = Rect::from_min_size(Pos2::ZERO, size);
        let places =
            |window: &TestWindow| ALWAYS_IN_SIGHT.map(|label| window.get_by_label(label).rect());
        send(&mut window, LayoutCommand::Show(Tab::Board));
        let first_places = places(&window);
        for tab in TABS {
            send(&mut window, LayoutCommand::Show(tab));
            assert_eq!(places(&window), first_places, "{size:?} {tab:?}");
            let panel_edge = board_area(&window).left();
            let (in_panel, in_bars): (Vec<Rect>, _) = widget_rects(&window)
                .into_iter()
                .partition(|widget| widget.left() < panel_edge);
            for widget in in_panel {
                assert!(widget.right() <= panel_edge, "{size:?} {tab:?}: {widget:?}");
            }
            for (index, widget) in in_bars.iter().enumerate() {
                assert!(whole.contains_rect(*widget), "{size:?}: {widget:?}");
                let overlaps = |other: &Rect| other.intersects(widget.shrink(0.5));
                let earlier = &in_bars[..index];
                assert!(!earlier.iter().any(overlaps), "{size:?}: {widget:?}");
            }
        }
    }
}

#[test]
fn the_keys_enlarge_text_as_far_as_it_fits_and_then_say_so() {
    let enlarge_in = |size| {
        let mut window = open(library_pattern("block"));
        // The harness reports the window's size only in the frame after it is set.
        window.set_size(size);
        window.state_mut().write(TextSizeCommand::Larger);
        settle(&mut window);
        (window.ctx.zoom_factor(), window.state().notices())
    };
    assert_eq!(enlarge_in(USUAL_SIZE), (1.25, String::new()));
    let no_room = "The text size is set to 125%, but this window has room for 100%. \
        H hides the panel, which makes more.";
    assert_eq!(enlarge_in(vec2(800.0, 600.0)), (1.0, no_room.to_owned()));
}

#[test]
fn hiding_the_panel_makes_room_for_larger_text_beside_the_board_but_not_in_the_menu() {
    let mut window = open(library_pattern("block"));
    let mut zoom_after = |command| {
        window.state_mut().send(command);
        window.set_size(vec2(800.0, 600.0) / window.ctx.zoom_factor());
        window.state_mut().write(TextSizeCommand::Larger);
        settle(&mut window);
        window.ctx.zoom_factor()
    };
    assert_eq!(zoom_after(LayoutCommand::TogglePanel), 1.25);
    assert_eq!(zoom_after(LayoutCommand::ToggleMenu), 1.0);
}

#[test]
fn no_card_squeezes_out_the_top_of_the_board_tab() {
    let wire = parsed_pattern("x = 4, y = 1, rule = WireWorld\nBA2C!");
    let mut window = open_at_size(wire.clone(), vec2(1200.0, 750.0));
    send(&mut window, TakeInHand(wire.into()));
    let button = window.get_by_label("Back to Conway's Life").rect();
    let widgets = widget_rects(&window).into_iter();
    let mut others = widgets.filter(|&widget| widget != button);
    assert_eq!(others.find(|widget| widget.intersects(button)), None);
}

#[test]
fn the_cases_of_a_logic_gate_fit_a_small_window_beside_the_panel() {
    let mut window = open(library_pattern("block"));
    let gate = Exercise::Puzzle(PUZZLES.last().unwrap().clone());
    send(&mut window, LearnCommand::Start(gate));
    send(&mut window, LayoutCommand::TogglePanel);
    window.set_size(vec2(800.0, 600.0));
    settle(&mut window);
    let last_case = window.get_by_label("A on and B on").rect();
    assert!(window.ctx.content_rect().contains_rect(last_case));
}
