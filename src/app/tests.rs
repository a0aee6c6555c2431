//! The systems, in an app without a window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::math::DVec2;
use bevy::prelude::{App, Entity, KeyCode, MinimalPlugins, Resource};
use bevy::time::TimeUpdateStrategy;

use super::action::{Action, Command, FileUse};
use super::bindings::BINDINGS;
use super::camera::Viewpoint;
use super::editor::Editor;
use super::explorer::Explorer;
use super::grid::Grid;
use super::jobs::{Tasks, Waker};
use super::layout::{Focus, Layout};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::{SPEEDS, Settings};
use super::startup::{Launch, begin_game};
use super::storage::Folders;
use crate::life::analysis::Fate;
use crate::life::board::Board;
use crate::life::geometry::{Point, Rect, Turn};
use crate::life::library;
use crate::life::pattern::{Notes, Pattern};
use crate::life::testing::{board, later};

pub const FULL_SPEED: f64 = *SPEEDS.end();
/// Only so that a test that hangs ends.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Table(pub App);

pub fn named(name: &str) -> Pattern {
    library::find(name).unwrap().open(None).unwrap()
}

pub fn written(text: &str) -> Pattern {
    Pattern::new(&board(text), Notes::default())
}

impl Table {
    pub fn launch(launch: Launch, folders: Option<Folders>) -> Self {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                20,
            )));
        begin_game(&mut app, launch, folders, Waker::default()).unwrap();
        app.update();
        Self(app)
    }

    pub fn paused(pattern: Pattern, speed: f64) -> Self {
        Self::launch(
            Launch {
                pattern: Some(pattern),
                paused: true,
                speed: Some(speed),
                ..Launch::default()
            },
            None,
        )
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn board(&self) -> &Board {
        self.get::<Grid>().board()
    }

    pub fn is_over(&self) -> bool {
        self.get::<Playback>()
            .is_over(&self.get::<Grid>().game, self.get())
    }

    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(
                started.elapsed() < PATIENCE,
                "stuck at generation {}",
                self.board().generation
            );
            std::thread::sleep(Duration::from_micros(200));
            self.0.update();
        }
    }

    /// Waits for whatever was set off, other than play.
    pub fn settle(&mut self) {
        self.0.update();
        self.until(|table| {
            table.get::<Playback>().seek.is_none() && table.get::<Tasks>().running.is_empty()
        });
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.0.world_mut().write_message(action.into());
        self.settle();
    }

    fn play_to(&mut self, generation: u64) {
        self.act(Command::PlayOrPause);
        self.until(|table| table.board().generation >= generation);
    }

    fn drag(&mut self, from: (i128, i128), to: (i128, i128), selecting: bool) {
        self.act(Action::Press {
            cell: Point::new(from.0, from.1),
            selecting,
        });
        self.act(Action::Drag(Point::new(to.0, to.1)));
        self.act(Action::Release);
    }

    fn press_keys(&mut self, keys: &[Key]) {
        let changes = keys
            .iter()
            .map(|key| (key, ButtonState::Pressed))
            .chain(keys.iter().map(|key| (key, ButtonState::Released)));
        for (key, state) in changes {
            let input = KeyboardInput {
                key_code: KeyCode::KeyB,
                logical_key: key.clone(),
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            self.0.world_mut().write_message(input);
        }
        self.settle();
    }
}

#[test]
fn the_first_launch_is_a_random_board_that_runs_and_that_its_seed_reproduces() {
    let mut table = Table::launch(Launch::default(), None);
    let (start, seeding) = (
        table.get::<Grid>().game.origin().clone(),
        table.get::<Settings>().seeding,
    );
    table.until(|table| table.board().generation >= 5);
    assert_eq!(table.board(), &later(&start, table.board().generation));
    table.act(Command::NewBoard);
    assert_ne!(table.get::<Grid>().game.origin(), &start);
    table.act(Action::Seed(seeding.seed));
    assert_eq!(table.get::<Grid>().game.origin(), &start);
}

#[test]
fn speed_follows_the_clock_and_not_the_frames() {
    for frame in [5, 100] {
        let mut table = Table::paused(named("Gosper glider gun"), 10.0);
        table.act(Command::PlayOrPause);
        for _ in 0..3000 / frame {
            table
                .0
                .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                    frame,
                )))
                .update();
            table
                .0
                .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
            table.until(|table| table.board().generation == table.get::<Playback>().goal);
        }
        assert!(
            (30..=31).contains(&table.board().generation),
            "{}",
            table.board().generation
        );
    }
}

#[test]
fn each_ending_stops_the_game_on_its_own_generation_at_any_speed() {
    for speed in [60.0, 5000.0, FULL_SPEED] {
        for (pattern, generation) in [
            (named("diehard"), 130),
            (written("2o$o!"), 1),
            (written("3o$bo!"), 11),
            (named("B-heptomino"), 148),
        ] {
            let mut table = Table::paused(pattern, speed);
            for start in [Command::PlayOrPause, Command::Replay] {
                table.act(start);
                table.until(Table::is_over);
                assert_eq!(
                    (table.board().generation, table.get::<Grid>().game.span()),
                    (generation, 0..=generation)
                );
            }
            table.act(Command::KeepGoing);
            table.until(|table| table.board().generation > generation + 5);
        }
    }
}

#[test]
fn oscillators_and_ships_are_labelled_but_not_stopped() {
    for name in ["pulsar", "glider"] {
        let mut table = Table::paused(named(name), 500.0);
        table.play_to(300);
        let ending = table.get::<Grid>().game.ending().unwrap();
        assert!(
            matches!(ending.fate, Fate::Periodic { period: 3 } | Fate::Moving(_))
                && table.get::<Playback>().playing
        );
    }
}

#[test]
fn stopping_at_cycles_can_be_turned_off_and_an_edit_starts_afresh() {
    let mut table = Table::paused(written("3o$bo!"), 500.0);
    table.act(Action::Settings(Box::new(Settings {
        stop_at_cycles: false,
        ..table.get::<Settings>().clone()
    })));
    table.play_to(100);
    table.act(Command::PlayOrPause);
    assert_eq!(table.get::<Grid>().game.ending().unwrap().since, 9);
    table.drag((40, 40), (40, 40), false);
    assert_eq!(table.get::<Grid>().game.ending(), None);
}

#[test]
fn the_board_grows_only_where_life_comes_near_and_the_camera_stays_with_the_gun() {
    let mut table = Table::paused(named("Gosper glider gun"), 400.0);
    let (before, gun) = (
        table.get::<Grid>().extent,
        table.board().cells.bounds().unwrap(),
    );
    table.act(Command::PlayOrPause);
    table.until(|table| {
        assert!(
            table
                .get::<Grid>()
                .extent
                .covers(table.board().cells.bounds().unwrap().grown(3))
        );
        table.board().generation > 3000
    });
    table.act(Command::PlayOrPause);
    let after = table.get::<Grid>().extent;
    assert!(after.corner() == before.corner() && after.right > 700 && after.bottom > 700);
    table.until(|table| {
        let seen = table.get::<Viewpoint>().visible();
        seen.covers(gun) && seen.height() < 500
    });
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_however_far_out_it_is() {
    let mut table = Table::paused(
        written("#CXRLE Pos=1152921504606846976,-9007199254740993\nx = 1, y = 1\no!"),
        10.0,
    );
    let (cell, at) = (
        table.board().cells.bounds().unwrap().corner(),
        table.get::<Viewpoint>().middle() + DVec2::new(3.0, 3.0),
    );
    table.act(Command::Fit);
    for factor in [1.0, 1e-9, 1e9] {
        table.act(Action::Zoom { factor, at });
        table.until(|table| !table.get::<Viewpoint>().is_moving());
    }
    table.act(Command::Fit);
    table.until(|table| !table.get::<Viewpoint>().is_moving());
    table.act(Action::Zoom { factor: 3.0, at });
    table.until(|table| {
        assert_eq!(table.get::<Viewpoint>().cell_at(at), cell);
        !table.get::<Viewpoint>().is_moving()
    });
}

#[test]
fn going_far_ahead_and_stepping_back_are_exact() {
    let gun = named("Gosper glider gun");
    let mut table = Table::paused(gun.clone(), 10.0);
    table.act(Action::GoTo(1_000_000_000_000));
    table.act(Command::StepBack);
    assert_eq!(table.board(), &later(&gun.board, 999_999_999_999));
    table.act(Action::GoTo(77));
    assert_eq!(table.board(), &later(&gun.board, 77));
    table.act(Action::GoTo(u64::MAX));
    assert!(table.get::<Notices>().0[0].text.contains("2^62"));
}

#[test]
fn editing_the_past_starts_a_new_future_and_undo_brings_back_the_old() {
    let mut table = Table::paused(named("acorn"), 10.0);
    table.act(Action::GoTo(200));
    let old_future = table.board().clone();
    table.act(Action::GoTo(50));
    table.drag((-40, 0), (-31, 3), false);
    let edited = table.board().clone();
    assert_eq!(
        (
            edited
                .cells
                .inside(Rect::at(Point::new(-40, 0), 10, 4))
                .population(),
            table.get::<Grid>().game.span()
        ),
        (10, 0..=50)
    );
    table.act(Command::Restart);
    table.act(Action::GoTo(60));
    assert_eq!(table.board(), &later(&edited, 10));
    table.act(Command::Undo);
    table.act(Action::GoTo(200));
    assert_eq!(table.board(), &old_future);
}

#[test]
fn a_selection_moves_over_other_cells_without_picking_them_up() {
    let mut table = Table::paused(written("2o3bo$o!"), 10.0);
    let start = table.board().clone();
    table.drag((0, 0), (2, 1), true);
    (0..4).for_each(|_| table.act(Command::Turn(Turn::CLOCKWISE)));
    assert_eq!(table.board(), &start);
    (0..8).for_each(|_| table.act(Command::Nudge(1, 0)));
    assert_eq!(table.board(), &board("5bo2b2o$8bo!"));
    table.drag((8, 0), (8, 3), false);
    assert_eq!(table.board(), &board("5bo3$8b2o$8bo!"));
    table.act(Command::ClearOutside);
    assert_eq!(table.board().cells.population(), 3);
    table.act(Command::Delete);
    assert!(table.board().cells.is_empty());
}

#[test]
fn a_ghost_turns_and_is_placed_again_and_again() {
    let mut table = Table::paused(written("x = 0, y = 0\n!"), 10.0);
    table.act(Action::Hold(Arc::new(named("glider"))));
    table.act(Command::Turn(Turn::CLOCKWISE));
    table.act(Command::NextPhase);
    assert_eq!(
        table
            .get::<Editor>()
            .ghost
            .as_ref()
            .unwrap()
            .velocity
            .unwrap()
            .heading(),
        "south-west"
    );
    table.drag((0, 0), (0, 0), false);
    table.drag((20, 0), (20, 0), false);
    table.until(|table| {
        table
            .get::<Explorer>()
            .findings
            .as_ref()
            .is_some_and(|findings| findings.census.summary(2) == "2 gliders")
    });
}

#[test]
fn a_smaller_board_asks_before_it_cuts_cells_off() {
    let mut table = Table::paused(named("pulsar"), 10.0);
    let [roomy, tight] = ["B3/S23:T20,20", "B3/S23:P10,10"].map(|rule| rule.parse().unwrap());
    table.act(Action::SetRule {
        rule: roomy,
        confirmed: false,
    });
    table.act(Action::SetRule {
        rule: tight,
        confirmed: false,
    });
    assert_eq!(
        (
            table.board().rule,
            table.board().cells.population(),
            table.get::<Layout>().pending_rule
        ),
        (roomy, 48, Some(tight))
    );
    table.act(Action::SetRule {
        rule: tight,
        confirmed: true,
    });
    assert_eq!(table.get::<Grid>().extent, Rect::centred(10, 10));
    table.act(Command::Undo);
    assert_eq!(table.board().cells.population(), 48);
}

#[test]
fn a_file_that_fails_to_open_leaves_the_board_untouched() {
    let (folder, mut table) = (
        tempfile::tempdir().unwrap(),
        Table::paused(named("glider"), 10.0),
    );
    let (path, before) = (folder.path().join("bad.rle"), table.board().clone());
    std::fs::write(&path, "x = 1, y = 1\n3o$2?o!").unwrap();
    table.act(Action::File(FileUse::Open, path));
    assert!(table.get::<Notices>().0[0].text.contains("bad.rle: line 2"));
    assert!(table.board().is_clone_of(&before) && !table.get::<Grid>().game.can_undo());
}

#[test]
fn keys_reach_the_game_only_when_no_field_has_them() {
    let mut table = Table::paused(named("acorn"), 10.0);
    table.press_keys(&[Key::Space]);
    table.press_keys(&[Key::Space]);
    table.press_keys(&[Key::Character("и".into())]);
    assert_eq!(table.board().generation, 1);
    table.press_keys(&[Key::Control, Key::Character("a".into())]);
    assert!(table.get::<Editor>().selection.is_some());
    for focus in [Focus::Widget, Focus::Captured] {
        table.0.world_mut().resource_mut::<Layout>().focus = focus;
        table.press_keys(&[Key::Space]);
        assert_eq!(table.board().generation, 1);
    }
}

#[test]
fn no_key_is_bound_twice() {
    for binding in BINDINGS {
        assert!(
            binding
                .chords
                .iter()
                .all(|chord| Command::bound_to(chord) == Some(binding.command)),
            "{}",
            binding.meaning
        );
    }
}

#[test]
fn a_bounded_board_fills_the_view_is_seeded_whole_and_keeps_library_patterns_that_fit() {
    let mut table = Table::paused(named("block"), 10.0);
    let rule = "B3/S23:P10,10".parse().unwrap();
    table.act(Action::SetRule {
        rule,
        confirmed: false,
    });
    table.until(|table| table.get::<Viewpoint>().visible().height() <= 12);
    table.act(Command::NewBoard);
    assert!(table.get::<Notices>().0.is_empty() && table.get::<Settings>().seeding.width == 64);
    table.act(Action::Pick(Arc::new(named("glider"))));
    assert_eq!(table.board().rule, rule);
    table.act(Action::Pick(Arc::new(named("pulsar"))));
    assert!(
        table.board().rule.topology.is_open()
            && table.get::<Notices>().0[0].text.contains("does not fit")
    );
}

#[test]
fn the_camera_comes_back_to_the_ash_after_a_fast_game() {
    let mut table = Table::paused(named("R-pentomino"), 2000.0);
    table.act(Command::PlayOrPause);
    table.until(Table::is_over);
    table.until(|table| table.get::<Viewpoint>().visible().width() < 260);
    assert_eq!(
        table
            .board()
            .cells
            .inside(table.get::<Viewpoint>().visible())
            .population(),
        116 - 6 * 5
    );
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_future() {
    let mut table = Table::paused(named("acorn"), 10.0);
    table.act(Action::GoTo(20));
    table.act(Action::GoTo(10));
    table.drag((50, 50), (60, 60), true);
    table.act(Command::Nudge(1, 0));
    table.act(Command::Delete);
    assert_eq!(
        (
            table.get::<Grid>().game.span(),
            table.get::<Grid>().game.can_undo()
        ),
        (0..=20, false)
    );
}
