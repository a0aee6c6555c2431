//! Tests of playing logic puzzles, and of the daily one.

use bevy::prelude::State;
use jiff::civil::{Date, date};

use super::TestGame;
use super::home::Home;
use crate::app::common::{LayoutCommand, Screen};
use crate::app::input::Escape;
use crate::app::logic::{ActiveLogic, Calendar, LogicCommand, StartLogic};
use crate::app::new_game::GameCommand;
use crate::app::playback::PlayState;
use crate::app::progress::Progress;
use crate::life::logic::Grade;

fn screen(test: &TestGame) -> Screen {
    **test.get::<State<Screen>>()
}

/// Goes to the menu, and opens a logic puzzle from there.
fn start(test: &mut TestGame, request: StartLogic) {
    test.send(LayoutCommand::ToggleMenu);
    test.send(request);
    test.until(|test| screen(test) == Screen::Logic);
}

/// Marks the first `count` live cells that the open puzzle hides.
fn mark_live_cells(test: &mut TestGame, count: usize) {
    let active = test.get::<ActiveLogic>();
    for cell in (active.puzzle.answer - active.marks.alive)
        .cells()
        .take(count)
    {
        test.send(LogicCommand::Mark(cell, Some(true)));
    }
}

/// Launches the game on this date, and opens the daily puzzle.
fn open_daily(home: &Home, today: Date) -> TestGame {
    let mut test = home.launch_empty();
    test.app.insert_resource(Calendar(Some(today)));
    start(&mut test, StartLogic::Daily);
    test
}

#[test]
fn the_daily_puzzle_is_continued_after_quitting_and_builds_a_streak() {
    let (home, first, second) = (Home::new(), date(2026, 12, 31), date(2027, 1, 1));
    let mut test = open_daily(&home, first);
    mark_live_cells(&mut test, 2);
    test.send(LogicCommand::Hint);
    let marks = test.get::<ActiveLogic>().marks;
    drop(test);

    let mut test = open_daily(&home, first);
    let active = test.get::<ActiveLogic>();
    assert_eq!((active.marks, active.hints_taken), (marks, 1));
    mark_live_cells(&mut test, usize::MAX);
    assert_eq!(test.get::<Progress>().logic.streak(first), 1);
    drop(test);
    assert!(open_daily(&home, first).get::<ActiveLogic>().is_solved());

    let mut test = open_daily(&home, second);
    assert_eq!(
        test.get::<ActiveLogic>().puzzle.code.to_string(),
        "M20270101"
    );
    mark_live_cells(&mut test, usize::MAX);
    let stored = &test.get::<Progress>().logic;
    assert_eq!((stored.streak(second), stored.unfinished.len()), (2, 0));

    start(&mut test, StartLogic::Code("H20270102".parse().unwrap()));
    mark_live_cells(&mut test, usize::MAX);
    assert!(!test.get::<Progress>().logic.is_day_solved(date(2027, 1, 2)));
}

#[test]
fn hints_solve_a_logic_puzzle_and_then_its_grade_deals_a_new_one() {
    let mut test = TestGame::empty();
    let code = |test: &TestGame| test.get::<ActiveLogic>().puzzle.code;
    start(&mut test, StartLogic::Continue(Grade::Hard));
    let first = code(&test);
    start(&mut test, StartLogic::Continue(Grade::Hard));
    assert_eq!(code(&test), first);
    for _ in 0..first.grade.side().pow(2) {
        test.send(LogicCommand::Hint);
        test.send(LogicCommand::FollowHint);
    }
    assert_eq!(test.get::<Progress>().logic.solved_count(Grade::Hard), 1);
    start(&mut test, StartLogic::Continue(Grade::Hard));
    assert_ne!(code(&test), first);
}

#[test]
fn a_logic_puzzle_has_its_own_undo_and_the_game_waits_for_it() {
    let mut test = TestGame::with_pattern("acorn");
    test.draw([30, 0], [32, 0]);
    test.play_to(3);
    start(&mut test, StartLogic::New(Grade::Easy));
    test.until(|test| test.state() == PlayState::Paused);
    let (board, given) = (test.board().clone(), test.get::<ActiveLogic>().puzzle.given);
    test.send(LogicCommand::Mark(
        given.decided().cells().next().unwrap(),
        None,
    ));
    mark_live_cells(&mut test, 1);
    test.send(GameCommand::Undo);
    test.send(GameCommand::Undo);
    assert_eq!(
        (test.get::<ActiveLogic>().marks, test.board()),
        (given, &board)
    );

    test.send(Escape);
    test.send(Escape);
    test.until(|test| screen(test) == Screen::Board && test.state() == PlayState::Playing);
}
