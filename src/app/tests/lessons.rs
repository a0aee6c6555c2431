//! Tests of the lessons, and of how the player's own game is kept while one is open.

use bevy::prelude::State;

use super::home::Home;
use super::{FRAME, FULL_SPEED, TestGame, library_pattern};
use crate::app::common::{LayoutCommand, Mode, Settings, Tab};
use crate::app::editing::{Hand, RuleCommand, Tool};
use crate::app::explore::WhyView;
use crate::app::input::Escape;
use crate::app::learn::{ActiveLesson, Exercise, LESSONS, LearnCommand, LessonStatus, Predict};
use crate::app::new_game::{GameCommand, RandomBoardCommand, StartGame};
use crate::app::playback::{PlayState, PlaybackCommand, SpeedCommand};
use crate::app::progress::Progress;
use crate::app::storage::ResumeOffer;

fn status(test: &TestGame) -> LessonStatus {
    test.get::<ActiveLesson>().status
}

fn mode(test: &TestGame) -> Mode {
    **test.get::<State<Mode>>()
}

fn click_marked_cells(test: &mut TestGame) {
    for cell in test.get::<ActiveLesson>().marked.clone().points() {
        test.click([cell.x, cell.y]);
    }
}

/// Plays until the open lesson is done or has failed, and returns which.
fn play_out(test: &mut TestGame) -> LessonStatus {
    test.send(SpeedCommand::Set(100.0));
    test.send_and_update(PlaybackCommand::PlayOrPause);
    test.until(|test| status(test) != LessonStatus::InProgress);
    status(test)
}

/// Steps `times` generations, and returns the status of the open lesson.
fn step(test: &mut TestGame, times: usize) -> LessonStatus {
    for _ in 0..times {
        test.send(PlaybackCommand::Step);
    }
    status(test)
}

/// Does what the task of the open lesson says, and returns the lesson's status.
fn follow_task(test: &mut TestGame) -> LessonStatus {
    match test.get::<ActiveLesson>().lesson.id {
        "three-cells" => {
            assert!(!test.get::<WhyView>().is_on());
            test.send(Predict(0));
            assert!(test.get::<WhyView>().is_on());
            click_marked_cells(test);
            assert_eq!(step(test, 1), LessonStatus::InProgress);
            step(test, 1)
        }
        "dying-out" => {
            test.draw([0, 0], [1, 0]);
            step(test, 1)
        }
        "crowded" => {
            test.click([0, 0]);
            step(test, 1)
        }
        "still-life" => {
            test.click([2, 2]);
            step(test, 1)
        }
        "eater" => {
            let middle = test.get::<ActiveLesson>().marked.bounds().unwrap().centre();
            test.click([middle.x, middle.y]);
            assert!(test.get::<Hand>().held().is_none());
            play_out(test)
        }
        "many-pasts" => {
            test.draw([22, 1], [23, 1]);
            test.click([22, 2]);
            step(test, 1)
        }
        "rewind" => {
            test.until(|test| test.state() == PlayState::Paused && test.board().generation > 0);
            assert!(test.board().cells.is_empty());
            test.send(PlaybackCommand::GoTo(4));
            test.draw([1, 3], [3, 3]);
            play_out(test)
        }
        _ => {
            click_marked_cells(test);
            play_out(test)
        }
    }
}

#[test]
fn every_lesson_is_finished_by_doing_what_it_says_and_leads_to_the_next() {
    let mut test = TestGame::with_pattern("block");
    let mut next = Exercise::all().next();
    while let Some(Exercise::Lesson(lesson)) = next {
        test.send(LearnCommand::Start(Exercise::Lesson(lesson)));
        assert_eq!(status(&test), LessonStatus::InProgress, "{}", lesson.id);
        assert_eq!(follow_task(&mut test), LessonStatus::Done, "{}", lesson.id);
        next = test.get::<Exercise>().next();
    }
    assert_eq!(test.get::<Progress>().lessons.len(), LESSONS.len());
}

#[test]
fn the_first_lesson_takes_only_three_cells_and_asks_again_only_once_it_is_done() {
    let mut test = TestGame::with_pattern("block");
    test.start_lesson("three-cells");
    test.send(Predict(2));
    // Five in a row end as four blinkers.
    test.draw([0, 0], [4, 0]);
    assert_eq!(play_out(&mut test), LessonStatus::Failed);

    test.send(LearnCommand::StartOver);
    assert_eq!(test.get::<ActiveLesson>().predicted, Some(2));
    click_marked_cells(&mut test);
    assert_eq!(step(&mut test, 2), LessonStatus::Done);
    test.run_frame(FRAME);

    test.send(LearnCommand::StartOver);
    assert!(test.get::<ActiveLesson>().question.is_some());
}

#[test]
fn a_failed_lesson_says_so_and_can_be_started_over() {
    let mut test = TestGame::with_pattern("block");
    for (id, cell) in [
        ("three-cells", 0),
        ("dying-out", 0),
        ("crowded", 1),
        ("glider", 0),
        ("gun", 90),
        ("eater", 90),
    ] {
        test.start_lesson(id);
        let first_board = test.board().clone();
        test.click([cell, 0]);
        assert_eq!(play_out(&mut test), LessonStatus::Failed, "{id}");
        test.send(GameCommand::Clear);
        assert_eq!(test.board(), &first_board);
        assert_eq!(status(&test), LessonStatus::InProgress);
    }
    assert!(test.get::<Progress>().lessons.is_empty());
}

#[test]
fn the_sandbox_game_comes_back_from_lessons_with_its_undo_and_its_speed() {
    let mut test = TestGame::paused(library_pattern("acorn"), FULL_SPEED);
    test.send(PlaybackCommand::GoTo(30));
    let before_edit = test.board().clone();
    test.draw([50, 50], [52, 50]);
    let left_at = test.board().clone();
    test.start_lesson("three-cells");
    test.send(GameCommand::Undo);
    assert!(test.board().cells.is_empty());
    test.start_lesson("still-life");

    test.send(LearnCommand::Leave);
    assert_eq!(mode(&test), Mode::Sandbox);
    assert_eq!(test.board(), &left_at);
    assert_eq!(test.speed(), FULL_SPEED);
    assert!(!test.get::<WhyView>().is_on());
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &before_edit);
}

#[test]
fn a_new_board_leaves_the_lesson_and_undo_then_finds_the_sandbox_game() {
    let mut test = TestGame::with_pattern("acorn");
    test.start_lesson("glider");
    test.send(RandomBoardCommand::NewBoard);
    assert_eq!(mode(&test), Mode::Sandbox);
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &library_pattern("acorn").board);
}

#[test]
fn quitting_in_a_lesson_stores_the_sandbox_game_and_not_the_lesson() {
    let home = Home::new();
    let mut test = home.launch_empty();
    test.draw([0, 0], [6, 0]);
    for id in ["glider", "three-cells"] {
        test.start_lesson(id);
        click_marked_cells(&mut test);
    }
    drop(test);
    assert_eq!(home.drawings(), [7]);
}

#[test]
fn a_lesson_brings_the_pencil_and_keeps_its_stamp_in_hand_until_it_is_placed() {
    let mut test = TestGame::with_pattern("block");
    test.send(Tool::Pan);
    test.start_lesson("eater");
    assert_eq!(test.get::<Tool>(), &Tool::Draw);
    test.click([90, 0]);
    assert!(test.get::<Hand>().held().is_none());
    test.send(GameCommand::Undo);
    assert!(test.get::<Hand>().held().is_some());
}

#[test]
fn a_late_and_harmless_edit_does_not_spoil_the_rescue_in_the_last_lesson() {
    let mut test = TestGame::with_pattern("block");
    test.start_lesson("rewind");
    test.send(PlaybackCommand::GoTo(4));
    test.draw([1, 3], [3, 3]);
    test.send(PlaybackCommand::GoTo(30));
    test.click([40, 0]);
    assert_eq!(play_out(&mut test), LessonStatus::Done);
}

#[test]
fn play_stops_in_a_lesson_when_nothing_changes_any_more() {
    let mut test = TestGame::with_pattern("block");
    test.start_lesson("still-life");
    test.click([2, 2]);
    test.send_and_update(PlaybackCommand::PlayOrPause);
    test.until(|test| test.state() == PlayState::Paused);
    assert_eq!(status(&test), LessonStatus::Done);
}

#[test]
fn the_last_game_is_still_offered_after_a_lesson() {
    let home = Home::new();
    home.launch_empty().draw([0, 0], [6, 0]);
    let mut test = home.launch();
    test.start_lesson("glider");
    click_marked_cells(&mut test);
    test.send(LearnCommand::Leave);
    assert!(test.try_get::<ResumeOffer>().is_some());
}

#[test]
fn a_lesson_keeps_its_rule_and_says_so() {
    let mut test = TestGame::with_pattern("block");
    test.start_lesson("still-life");
    let before = test.board().clone();
    test.send(RuleCommand::Set("HighLife".parse().unwrap()));
    assert_eq!(test.board(), &before);
    test.assert_notice("keep their own rule");
}

#[test]
fn a_speed_that_is_chosen_in_a_lesson_stays_there() {
    let mut test = TestGame::with_pattern("block");
    test.start_lesson("glider");
    test.send(SpeedCommand::Set(20_000.0));
    assert_eq!(test.speed(), 20_000.0);
    test.send(LearnCommand::Leave);
    assert_eq!(test.speed(), 10.0);
    assert_eq!(test.get::<Settings>().speed, Settings::default().speed);
}

#[test]
fn a_game_with_a_speed_of_its_own_gets_it_back_after_a_lesson_and_after_undo() {
    let mut test = TestGame::paused(library_pattern("block"), 500.0);
    test.send(StartGame::from_library(library_pattern(
        "Gosper glider gun",
    )));
    assert_eq!(test.speed(), 30.0);
    test.start_lesson("glider");
    test.send(LearnCommand::Leave);
    assert_eq!(test.speed(), 30.0);

    test.send(StartGame::new(library_pattern("acorn"), false));
    assert_eq!(test.speed(), 500.0);
    test.send(GameCommand::Undo);
    assert_eq!(test.speed(), 30.0);
}

#[test]
fn escape_gets_past_the_stamp_that_a_lesson_keeps_in_hand() {
    let mut test = TestGame::paused(library_pattern("block"), FULL_SPEED);
    test.start_lesson("eater");
    test.send(LayoutCommand::Show(Tab::Settings));
    test.send(Escape);
    assert_eq!(**test.get::<State<Tab>>(), Tab::Board);
    assert!(test.get::<Hand>().held().is_some());
}
