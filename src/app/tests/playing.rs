//! Tests of playing, stepping and seeking, of the speed, and of starting new boards.

use std::time::Duration;

use bevy::prelude::{Mut, Time, Virtual};

use super::{FULL_SPEED, TestGame, library_pattern, parsed_pattern};
use crate::app::common::{Edge, SettingChange, Settings};
use crate::app::editing::RuleCommand;
use crate::app::launch::Launch;
use crate::app::new_game::{BoardSpec, GameCommand, RandomBoardCommand, StartGame};
use crate::app::playback::{PlayState, PlaybackCommand, SpeedCommand, Speedometer};
use crate::app::simulation::PlayClock;
use crate::life::analysis::Fate;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::Rule;
use crate::life::testing::evolve;

fn game_clock(test: &mut TestGame) -> Mut<'_, Time<Virtual>> {
    test.app.world_mut().resource_mut()
}

#[test]
fn the_first_launch_is_a_random_board_that_runs_and_that_its_seed_reproduces() {
    let mut test = TestGame::launch(Launch::default());
    let start = test.game().first_board().clone();
    let seed = test.get::<BoardSpec>().seeding.seed;
    test.until(|test| test.board().generation >= 5);
    assert_eq!(test.board(), &evolve(&start, test.board().generation));
    test.send(RandomBoardCommand::NewBoard);
    assert_ne!(test.game().first_board(), &start);
    test.send(RandomBoardCommand::UseSeed(seed));
    assert_eq!(test.game().first_board(), &start);
}

#[test]
fn speed_follows_the_clock_and_not_the_frames_or_the_speedometer() {
    for frame in [5, 100] {
        let mut test = TestGame::with_pattern("Gosper glider gun");
        test.send_and_update(PlaybackCommand::PlayOrPause);
        for _ in 0..3000 / frame {
            test.app.insert_resource(Speedometer::default());
            test.run_frame(Duration::from_millis(frame));
            // The clock stands still while the worker catches up.
            game_clock(&mut test).pause();
            test.until(|test| test.board().generation == test.get::<PlayClock>().goal);
            game_clock(&mut test).unpause();
        }
        let generation = test.board().generation;
        assert!((29..=30).contains(&generation), "{generation}");
    }
}

#[test]
fn the_speed_keys_go_by_notches_and_stop_at_the_ends() {
    let mut test = TestGame::paused(library_pattern("block"), 0.7);
    let mut after = |command| {
        test.send(command);
        test.speed()
    };
    assert_eq!([SpeedCommand::Faster; 3].map(&mut after), [1.0, 2.0, 5.0]);
    let slower = [SpeedCommand::Slower; 5].map(&mut after);
    assert_eq!(slower, [2.0, 1.0, 0.5, 0.2, 0.2]);
}

#[test]
fn each_ending_stops_the_game_on_its_own_generation_at_any_speed() {
    for speed in [60.0, 5000.0, FULL_SPEED] {
        for (pattern, generation) in [
            (library_pattern("diehard"), 130),
            (parsed_pattern("2o$o!"), 1),
            (parsed_pattern("3o$bo!"), 11),
            (library_pattern("B-heptomino"), 148),
        ] {
            let mut test = TestGame::paused(pattern, speed);
            for start in [PlaybackCommand::PlayOrPause, PlaybackCommand::Replay] {
                test.send_and_update(start);
                test.until_over();
                assert_eq!(test.board().generation, generation);
                assert_eq!(test.game().played_generations(), 0..=generation);
            }
        }
    }
}

#[test]
fn play_goes_on_past_an_ending_in_which_something_still_changes() {
    let mut test = TestGame::paused(parsed_pattern("3o$bo!"), 500.0);
    test.play_to_end();
    test.play_to(20);
    test.send(PlaybackCommand::PlayOrPause);
    assert_eq!(test.state(), PlayState::Paused);

    let mut test = TestGame::paused(library_pattern("diehard"), FULL_SPEED);
    test.play_to_end();
    test.play_to_end();
    assert_eq!(test.board().generation, 130);
}

#[test]
fn an_oscillator_or_a_ship_is_labelled_but_not_stopped() {
    let fate_in_play = |name| {
        let mut test = TestGame::paused(library_pattern(name), 500.0);
        test.play_to(300);
        test.until(|test| test.game().ending().is_some());
        assert_eq!(test.state(), PlayState::Playing);
        test.game().ending().unwrap().fate.clone()
    };
    assert_eq!(fate_in_play("pulsar"), Fate::Periodic { period: 3 });
    let Fate::Moving(glider) = fate_in_play("glider") else {
        panic!("a glider moves")
    };
    assert_eq!(glider.period, 4);
    assert_eq!(glider.shift, Point::new(1, 1));
}

#[test]
fn stopping_at_cycles_can_be_turned_off_and_an_edit_starts_afresh() {
    let mut test = TestGame::paused(parsed_pattern("3o$bo!"), 500.0);
    test.send(SettingChange::StopAtCycles(false));
    test.play_to(100);
    test.until(|test| test.game().ending().is_some());
    test.send(PlaybackCommand::PlayOrPause);
    assert_eq!(test.game().ending().unwrap().since, 9);
    test.click([40, 40]);
    assert_eq!(test.game().ending(), None);
}

#[test]
fn going_far_ahead_and_stepping_back_are_exact() {
    let gun = library_pattern("Gosper glider gun");
    let mut test = TestGame::paused(gun.clone(), 10.0);
    test.send(PlaybackCommand::GoTo(1_000_000_000_000));
    test.send(PlaybackCommand::StepBack);
    assert_eq!(test.board(), &evolve(&gun.board, 999_999_999_999));
    test.send(PlaybackCommand::GoTo(77));
    assert_eq!(test.board(), &evolve(&gun.board, 77));
    test.send(PlaybackCommand::GoTo(u64::MAX));
    test.assert_notice("2^62");
}

#[test]
fn editing_the_past_starts_a_new_future_and_undo_brings_back_the_old() {
    let mut test = TestGame::with_pattern("acorn");
    test.send(PlaybackCommand::GoTo(200));
    let old_future = test.board().clone();
    test.send(PlaybackCommand::GoTo(50));
    test.draw([-40, 0], [-31, 3]);
    let edited = test.board().clone();
    let stroke = Rect::at(Point::new(-40, 0), 10, 4);
    assert_eq!(edited.cells.inside(stroke).population(), 10);
    assert_eq!(test.game().played_generations(), 0..=50);

    test.send(PlaybackCommand::Restart);
    test.send(PlaybackCommand::GoTo(60));
    assert_eq!(test.board(), &evolve(&edited, 10));
    test.send(GameCommand::Undo);
    test.send(PlaybackCommand::GoTo(200));
    assert_eq!(test.board(), &old_future);
}

#[test]
fn a_bounded_board_is_seeded_whole_without_becoming_a_setting() {
    let mut test = TestGame::with_pattern("block");
    let rule: Rule = "B3/S23:P10,10".parse().unwrap();
    test.send(RuleCommand::Set(rule.clone()));
    test.send(RandomBoardCommand::NewBoard);
    assert_eq!(test.board().rule, rule);
    assert_eq!(test.notices(), "");
    assert_eq!(test.get::<Settings>().seeding.width, 64);
}

#[test]
fn the_size_of_a_files_board_does_not_outlast_the_visit_to_it() {
    let mut test = TestGame::with_pattern("block");
    test.send(SettingChange::Edge(Edge::Wraps));
    let chosen = test.get::<BoardSpec>().seeding.width;
    let torus = parsed_pattern("x = 3, y = 1, rule = B3/S23:T500,500\n3o!");
    for (pattern, width) in [(torus, 500), (library_pattern("glider"), chosen)] {
        test.send(StartGame::new(pattern, false));
        assert_eq!(test.get::<BoardSpec>().seeding.width, width);
    }
}

#[test]
fn new_board_settings_replace_a_random_board_at_once_but_never_a_drawing() {
    let mut test = TestGame::launch(Launch::default());
    test.send(SettingChange::SeedingSize {
        width: 9,
        height: 7,
    });
    test.send(SettingChange::Density(1.0));
    test.send(RandomBoardCommand::Refresh);
    assert_eq!(test.game().first_board().cells.population(), 63);

    test.click([30, 30]);
    let drawing = test.game().id();
    test.send(RandomBoardCommand::Refresh);
    assert_eq!(test.game().id(), drawing);
}

#[test]
fn a_paused_random_board_follows_the_new_board_settings_and_stays_paused() {
    let mut test = TestGame::launch(Launch::default());
    test.send(PlaybackCommand::Pause);
    let before = test.game().id();
    test.send(SettingChange::Density(0.3));
    test.send(RandomBoardCommand::Refresh);
    assert_ne!(test.game().id(), before);
    assert_eq!(test.state(), PlayState::Paused);
}

#[test]
fn a_fresh_drawing_plays_slowly_and_the_next_game_at_the_usual_speed() {
    let mut test = TestGame::paused(library_pattern("block"), 50.0);
    test.send(GameCommand::Clear);
    test.send(GameCommand::Clear);
    assert_eq!(test.speed(), 4.0);
    test.send(RandomBoardCommand::NewBoard);
    assert_eq!(test.speed(), 50.0);
    assert_eq!(test.get::<Settings>().speed, Settings::default().speed);
}

#[test]
fn play_on_an_empty_board_says_to_draw_first() {
    let mut test = TestGame::empty();
    test.send(PlaybackCommand::PlayOrPause);
    assert_eq!(test.state(), PlayState::Paused);
    assert!(test.notices().starts_with("Draw some cells first"));
}

#[test]
fn a_step_may_be_of_many_generations_and_any_of_them_may_become_the_first() {
    let mut test = TestGame::with_pattern("acorn");
    test.send(PlaybackCommand::StepBy(30));
    test.send(PlaybackCommand::Step);
    test.send(PlaybackCommand::Step);
    test.send(PlaybackCommand::StepBack);
    let at_30 = test.board().clone();
    assert_eq!(at_30.generation, 30);

    test.send(GameCommand::Renumber);
    test.send(PlaybackCommand::Step);
    test.send(PlaybackCommand::Restart);
    assert_eq!(test.board().generation, 0);
    assert_eq!(test.board().cells, at_30.cells);
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &at_30);
}

#[test]
fn going_to_a_generation_before_the_first_says_where_the_game_begins() {
    let mut test = TestGame::paused(parsed_pattern("#CXRLE Pos=0,0 Gen=12345\n3o!"), 1.0);
    test.send(PlaybackCommand::GoTo(100));
    assert_eq!(test.notices(), "This game begins at generation 12,345.");
}
