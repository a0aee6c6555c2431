//! Tests of the interface for lessons, puzzles and the field guide.

use bevy_egui::egui::{Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;

use super::{
    TestWindow, USUAL_SIZE, assert_shows, click, click_each, enter, first_launch, has, open,
    open_at_size, open_window, send, settle, until,
};
use crate::app::camera::Viewpoint;
use crate::app::input::KeyFocus;
use crate::app::learn::{Exercise, LearnCommand};
use crate::app::logic::ActiveLogic;
use crate::app::puzzles::ActivePuzzle;
use crate::app::tests::home::Home;
use crate::app::tests::{Clipboard, TestGame, library_pattern, start_as_random};

/// Puts down the open puzzle's own answer, which must be of single cells, and plays it.
fn solve_puzzle(window: &mut TestWindow) {
    let answer = window.state().get::<ActivePuzzle>().puzzle.solution.cells();
    for cell in answer.points() {
        window.state_mut().click([cell.x, cell.y]);
    }
    click(window, "Play or pause");
    until(window, |test| {
        test.get::<ActivePuzzle>().verdict().is_some()
    });
}

#[test]
fn the_first_launch_offers_a_lesson_that_asks_for_a_guess_and_the_sandbox_is_one_click_away() {
    let mut window = first_launch();
    assert_shows(&window, "A strip glows");
    let sandbox = window.state().game().id();
    click_each(&mut window, &["First lesson", "Flip back and forth"]);
    window.state_mut().draw([0, 0], [2, 0]);
    click_each(&mut window, &["Step once", "Step once"]);
    assert_shows(&window, "your guess was right");
    click(&mut window, "Next lesson");
    assert_shows(&window, "Lessons, 2 of 10");
    click(&mut window, "My board");
    assert_eq!(window.state().game().id(), sandbox);
    assert_shows(&window, "Board tab");
}

#[test]
fn the_second_launch_offers_todays_puzzle_and_the_next_exercise() {
    let home = Home::new();
    assert!(!has(
        &open_window(home.launch(), USUAL_SIZE),
        "Today's puzzle"
    ));
    let mut window = open_window(home.launch(), USUAL_SIZE);
    assert_shows(&window, "Up next: Three in a row");
    click(&mut window, "Today's puzzle");
    until(&mut window, |test| test.try_get::<ActiveLogic>().is_some());
    settle(&mut window);
    assert_shows(&window, "Cell A1");
}

#[test]
fn solving_puzzles_leads_through_a_chapter_and_no_button_appears_where_the_last_was_clicked() {
    let mut window = open(library_pattern("block"));
    click_each(&mut window, &["Puzzles tab", "Play A birth", "Hint"]);
    assert_shows(&window, "two live neighbours");
    assert_eq!(*window.state().get::<KeyFocus>(), KeyFocus::Board);
    click(&mut window, "Hide the hint");
    assert!(!has(&window, "two live neighbours"));
    let chapter = window.state().get::<Exercise>().chapter();
    for puzzle in &chapter {
        assert_eq!(window.state().get::<Exercise>(), puzzle);
        let area = window.state().get::<Viewpoint>().area();
        solve_puzzle(&mut window);
        assert_shows(&window, "Solved! That earns a star");
        assert_eq!(window.state().get::<Viewpoint>().area(), area);
        let label = if Some(puzzle) == chapter.last() {
            "See your trophy"
        } else {
            "Next puzzle"
        };
        let place = |label| window.get_by_label(label).rect();
        assert!(!place(label).intersects(place("Play or pause")));
        click(&mut window, label);
    }
    assert_shows(&window, "You have every star.");
    click(&mut window, "Next chapter");
    assert!(!chapter.contains(window.state().get::<Exercise>()) && !has(&window, "every star"));
}

#[test]
fn the_bars_of_every_lesson_and_puzzle_fit_a_small_window() {
    let size = vec2(800.0, 600.0);
    let mut window = open_at_size(library_pattern("block"), size);
    for exercise in Exercise::all() {
        send(&mut window, LearnCommand::Start(exercise.clone()));
        let title = window.get_by_label(exercise.title()).rect();
        assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(title));
        let board = window.state().get::<Viewpoint>().area().size;
        assert!(board.y > 240.0, "{}: {board}", exercise.title());
    }
}

#[test]
fn a_logic_puzzle_is_opened_by_its_code_solved_by_clicks_and_shared() {
    let mut window = open(library_pattern("block"));
    click_each(&mut window, &["Puzzles tab", "Logic page"]);
    enter(&mut window, "Code", "hello");
    assert_shows(&window, "is not a puzzle's code");
    enter(&mut window, "Code", "e7");
    until(&mut window, |test| test.try_get::<ActiveLogic>().is_some());
    settle(&mut window);
    click(&mut window, "Hint");
    assert_shows(&window, ". So ");
    let puzzle = window.state().get::<ActiveLogic>().puzzle.clone();
    for cell in (puzzle.answer - puzzle.given.alive).cells() {
        click(&mut window, &format!("Cell {cell}"));
    }
    click(&mut window, "Copy my result, with the code");
    let shared = "I solved a Lifeboard puzzle with 1 hint. Its code is E7";
    assert_eq!(window.state().get::<Clipboard>().0, shared);
}

#[test]
fn an_ending_announces_new_finds_whose_pages_replay_their_board() {
    let mut window = open(library_pattern("block"));
    window.state_mut().send(start_as_random("R-pentomino", 77));
    until(&mut window, TestGame::is_over);
    let left_of = |label| window.get_by_label(label).rect().left();
    assert!(left_of("Find ship") < left_of("Find boat"));
    window.get_by_label_contains("New: ").click();
    settle(&mut window);
    assert_shows(&window, "Complete");
    assert_shows(&window, "Every named object: 7 of ");
    click(&mut window, "Page: block");
    assert_shows(&window, "It has turned up 8 times");
    click(&mut window, "Play that board");
    assert_eq!(window.state().game().notes().name, "Random board, seed 77");
}
