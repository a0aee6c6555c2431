//! Tests of opening, saving and exporting files, of collections, and of the tasks that do that
//! work.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{Sender, channel};

use bevy::ecs::system::RunSystemOnce;

use super::home::Home;
use super::{TestGame, library_pattern};
use crate::app::camera::{FollowMode, Viewpoint};
use crate::app::common::{Notice, RuleSearchPath, SettingChange, Settings};
use crate::app::editing::{Selection, SelectionCommand};
use crate::app::files::{CollectionCommand, Collections, FileUse, UseFile};
use crate::app::input::Escape;
use crate::app::jobs::{CancelTask, FileWrites, TaskKind, Tasks};
use crate::app::launch::Launch;
use crate::app::new_game::{GameCommand, StartGame};
use crate::app::playback::{PlayState, PlaybackCommand};
use crate::life::error::Error;
use crate::life::geometry::Point;
use crate::life::rule::Rule;
use crate::life::testing::{minimal_rule_file, parse_board};

/// Starts a task that reports "Finished" once the sender is dropped, unless it was cancelled.
fn start_slow_task(test: &mut TestGame, kind: TaskKind) -> Sender<()> {
    let (gate, opened) = channel::<()>();
    let mut opened = Some(std::sync::Mutex::new(opened));
    let start = move |mut tasks: Tasks| {
        let opened = opened.take().unwrap();
        tasks.start(kind, "Saving", move |control| {
            opened.lock().unwrap().recv().ok();
            control.check_cancelled()?;
            Ok(Notice::info("Finished"))
        });
    };
    test.app.world_mut().run_system_once(start).unwrap();
    gate
}

#[test]
fn a_saved_board_opens_again_and_is_listed_as_recent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("acorn.rle");
    let mut test = TestGame::with_pattern("acorn");
    test.send(PlaybackCommand::GoTo(40));
    let saved = test.board().clone();
    test.send(UseFile(FileUse::Save, path.clone()));
    assert_eq!(parse_board(&fs::read_to_string(&path).unwrap()), saved);
    assert!(test.notices().starts_with("Saved "));
    assert_eq!(test.get::<Settings>().recent, std::slice::from_ref(&path));

    test.send(GameCommand::Clear);
    test.send(UseFile(FileUse::Open, path));
    assert_eq!(test.board(), &saved);
}

#[test]
fn a_file_that_fails_to_open_leaves_the_board_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    fs::write(&path, "x = 1, y = 1\n3o$2?o!").unwrap();
    let mut test = TestGame::with_pattern("glider");
    let before = test.board().clone();
    test.send(UseFile(FileUse::Open, path));
    test.assert_notice("bad.rle: line 2");
    assert!(test.board().is_clone_of(&before));
    assert!(!test.game().can_undo());
}

fn frames_of_gif(path: &Path) -> usize {
    let file = fs::File::open(path).unwrap();
    gif::Decoder::new(file).unwrap().into_iter().count()
}

#[test]
fn the_view_exports_as_a_picture_and_a_selected_oscillator_as_one_period() {
    let folder = tempfile::tempdir().unwrap();
    let mut test = TestGame::with_pattern("pulsar");
    let picture = folder.path().join("view.png");
    test.send(UseFile(FileUse::Png, picture.clone()));
    let file = std::io::BufReader::new(fs::File::open(picture).unwrap());
    let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
    let view = test.get::<Viewpoint>();
    let cell = view.points_per_cell().round() as i128;
    assert_eq!(i128::from(width), view.viewport().area().width() * cell);
    assert_eq!(i128::from(height), view.viewport().area().height() * cell);

    let animation = folder.path().join("pulsar.gif");
    test.send(SelectionCommand::SelectAll);
    test.send(UseFile(FileUse::Gif, animation.clone()));
    assert_eq!(frames_of_gif(&animation), 3);
}

#[test]
fn a_ship_exports_as_one_period_whether_it_is_selected_or_alone_on_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let export = |test: &mut TestGame| {
        let path = folder.path().join("ship.gif");
        test.send(UseFile(FileUse::Gif, path.clone()));
        (frames_of_gif(&path), fs::read(path).unwrap())
    };
    let alone = export(&mut TestGame::with_cells("bo$2bo$3o!"));
    assert_eq!(alone.0, 4);

    let mut test = TestGame::with_cells("bo8b2o$2bo7b2o$3o!");
    test.select([0, 0], [2, 2]);
    assert!(export(&mut test) == alone);
}

#[test]
fn a_pattern_that_is_chosen_as_the_one_before_it_arrives_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("row.rle"), "7o!").unwrap();
    let mut test = TestGame::empty();
    test.send(CollectionCommand::Add(folder.path().into()));
    test.until(|test| !test.get::<Collections>()[0].files().is_empty());
    let file = test.get::<Collections>()[0].files()[0].clone();
    test.write(StartGame::from_library(library_pattern("block")));
    test.send(CollectionCommand::Play(file));
    assert_eq!(test.game().first_board().cells.population(), 7);
}

#[test]
fn a_save_is_cancelled_only_by_its_own_button() {
    let mut test = TestGame::with_pattern("glider");
    test.send(SelectionCommand::SelectAll);
    let gate = start_slow_task(&mut test, TaskKind::Write);
    test.send_and_update(Escape);
    assert_eq!(test.get::<Selection>().area(), None);
    test.send_and_update(Escape);
    test.send_and_update(SelectionCommand::Deselect);
    test.send_and_update(GameCommand::Clear);
    drop(gate);
    test.settle();
    assert_eq!(test.notices(), "Finished");

    let gate = start_slow_task(&mut test, TaskKind::Write);
    test.send_and_update(CancelTask(test.tasks()[0]));
    drop(gate);
    test.settle();
    let expected = "Saving was cancelled, and no file was changed";
    assert_eq!(test.notices(), expected);
}

#[test]
fn another_thread_can_wait_for_a_file_that_is_being_written() {
    let mut test = TestGame::empty();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.rle");
    let (started, has_started) = channel();
    let written = path.clone();
    let start = move |mut tasks: Tasks| {
        let (started, path) = (started.clone(), written.clone());
        tasks.start(TaskKind::Write, "Saving", move |_| {
            started.send(()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(100));
            fs::write(path, "o!").unwrap();
            Ok(Notice::info("Finished"))
        });
    };
    test.app.world_mut().run_system_once(start).unwrap();
    has_started.recv().unwrap();
    test.get::<FileWrites>().wait();
    assert_eq!(fs::read_to_string(path).unwrap(), "o!");
}

#[test]
fn escape_cancels_other_work_and_a_long_seek() {
    let mut test = TestGame::with_pattern("acorn");
    let _gate = start_slow_task(&mut test, TaskKind::Identify);
    test.send_and_update(Escape);
    assert_eq!(test.tasks(), []);

    let mut test = TestGame::with_cells("x = 4, y = 2, rule = B2/S\n2obo$b3o!");
    test.send_and_update(PlaybackCommand::GoTo(1 << 40));
    assert_eq!(test.state(), PlayState::Seeking);
    test.send_and_update(Escape);
    assert_eq!(test.state(), PlayState::Paused);
}

#[test]
fn a_task_that_panics_is_reported() {
    let mut test = TestGame::with_pattern("block");
    let start = |mut tasks: Tasks| {
        tasks.start::<Notice>(TaskKind::Identify, "Identifying", |_| {
            panic!("out of ideas")
        });
    };
    test.app.world_mut().run_system_once(start).unwrap();
    test.settle();
    test.assert_notice("out of ideas");
}

#[test]
fn a_collection_is_there_at_the_next_launch_and_a_bad_one_is_not_added() {
    let home = Home::new();
    let file = home.put("mine/blinker.rle", b"3o!");
    let mut test = home.launch();
    test.send(UseFile(FileUse::AddFolder, file.parent().unwrap().into()));
    test.send(UseFile(FileUse::AddArchive, home.put("bad.zip", b"PK")));
    let complaint = "bad.zip: the archive cannot be read";
    test.until(|test| test.notices().contains(complaint));
    test.until(|test| !test.get::<Settings>().collections.is_empty());
    drop(test);

    let mut next = home.launch();
    next.until(|test| test.get::<Collections>()[0].listing.is_some());
    assert_eq!(next.get::<Collections>().len(), 1);
    let listed = next.get::<Collections>()[0].files()[0].clone();
    next.send(CollectionCommand::Play(listed));
    assert_eq!(next.game().notes().name, "blinker.rle");
}

#[test]
fn the_rule_tables_of_a_collection_come_and_go_with_it() {
    let home = Home::new();
    let table = minimal_rule_file("Shelved", 3);
    home.put("mine/Rules/Shelved.rule", table.as_bytes());
    home.put("mine/Patterns/a.rle", b"x = 2, y = 1, rule = Shelved\nAB!");
    let folder = home.0.path().join("mine");
    let mut test = home.launch();
    test.send(UseFile(FileUse::AddFolder, folder.clone()));
    test.until(|test| !test.get::<Settings>().collections.is_empty());
    let file = test.get::<Collections>()[0].files()[0].clone();
    test.send(CollectionCommand::Play(file));
    assert_eq!(test.rule(), "Shelved");

    let finds_table = |test: &TestGame| {
        let folders = test.get::<RuleSearchPath>().folders();
        Rule::parse_with("Shelved", folders.sources()).is_ok()
    };
    assert!(finds_table(&test));
    test.send(SettingChange::RemoveCollection(folder));
    assert!(!finds_table(&test));
}

#[test]
fn an_informative_notice_replaces_another_but_never_a_problem() {
    let mut test = TestGame::with_pattern("block");
    for text in ["One", "Two", "Three"] {
        test.send(Notice::problem(text));
    }
    for text in ["Old", "New"] {
        test.send(Notice::info(text));
    }
    assert_eq!(test.notices(), "One\nTwo\nThree\nNew");
}

#[test]
fn a_save_never_destroys_the_second_pattern_of_the_games_own_file() {
    let both = "x = 3, y = 1\n3o!\n\nx = 2, y = 2\n2o$2o!\n";
    let home = Home::new();
    let path = home.put("both.rle", both.as_bytes());
    let save_over_it = |test: &mut TestGame| {
        test.send(UseFile(FileUse::Save, path.clone()));
        test.assert_notice("save under another name");
        assert_eq!(fs::read_to_string(&path).unwrap(), both);
    };
    save_over_it(&mut home.launch_from(&path));

    let mut test = home.launch();
    test.resume_latest();
    save_over_it(&mut test);

    let other = home.0.path().join("first.rle");
    test.send(UseFile(FileUse::Save, other.clone()));
    assert_eq!(test.game().file(), Some(&*other));
    test.send(Escape);
    test.send(Escape);
    save_over_it(&mut test);
}

#[test]
fn a_script_sets_the_speed_and_the_view_for_its_own_game_only() {
    let home = Home::new();
    let scripted = b"#C [[ GPS 3 ZOOM 8 X 10 Y -4 ]]\nx = 3, y = 1\n3o!\n";
    let mut test = home.launch_from(&home.put("scripted.rle", scripted));
    let view = test.get::<Viewpoint>();
    assert_eq!(view.points_per_cell(), 8.0);
    assert_eq!(view.cell_at(view.middle()), Point::new(11, -4));
    assert_eq!(test.speed(), 3.0);

    test.send(StartGame::new(library_pattern("glider"), false));
    assert_eq!(test.speed(), Settings::default().speed);
    assert_eq!(*test.get::<FollowMode>(), FollowMode::Action);
}

#[test]
fn a_launch_whose_file_did_not_open_plays_a_random_board_and_says_why() {
    let problem = Error::invalid("it has no cells").in_file(Path::new("clicked.rle"));
    let test = TestGame::launch(Launch {
        problem: Some(problem),
        ..Launch::default()
    });
    assert_eq!(test.notices(), "clicked.rle: it has no cells");
    assert!(test.game().is_untouched_random_board());
}
