//! Tests of what is stored between launches: the settings and the games.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::home::Home;
use super::{TestGame, library_pattern, paused_on};
use crate::app::common::{Edge, SettingChange, Settings};
use crate::app::editing::SelectionCommand;
use crate::app::grid::Grid;
use crate::app::launch::Launch;
use crate::app::learn::{LESSONS, LearnCommand};
use crate::app::new_game::{GameCommand, RandomBoardCommand};
use crate::app::playback::PlaybackCommand;
use crate::app::storage::{MyPatterns, ResumeOffer, Storage, StoredGameCommand, StoredGames};
use crate::life::geometry::{Coord, Point};
use crate::life::pattern::Notes;
use crate::life::pattern::seeding::{Seeding, Symmetry};
use crate::life::picture::{Colouring, Theme};
use crate::life::testing::{evolve, parse_board};

/// A file of settings in format 1. Like the files below, it must never change, since every
/// later release must open it.
const SETTINGS_1: &[u8] = include_bytes!("../../../tests/stored/format-1/settings.json");
/// A file of settings in format 1 with every field that version 0.3.0 writes.
const FULL_SETTINGS_1: &[u8] = include_bytes!("../../../tests/stored/settings-1/settings.json");
/// A stored game in format 1.
const GAME_1: &[u8] = include_bytes!("../../../tests/stored/format-1/sample.game");
/// One of My patterns in format 1.
const PATTERN_1: &[u8] = include_bytes!("../../../tests/stored/format-1/mine.rle");

/// Starts an empty board, and draws a row of this many cells on it.
fn draw_row(test: &mut TestGame, cells: Coord) {
    test.send(GameCommand::Clear);
    test.draw([1, 0], [cells, 0]);
}

/// Returns the file of the stored game that was played last.
fn latest_game_file(test: &TestGame) -> PathBuf {
    test.stored_games()[0].path.clone()
}

/// Runs frames until exactly `count` stored games are listed.
fn until_listed(test: &mut TestGame, count: usize) {
    test.eventually(|test| test.stored_games().len() == count);
}

#[test]
fn files_stored_in_format_1_are_read_in_full() {
    let home = Home::new();
    home.put("config/settings.json", SETTINGS_1);
    home.put("data/games/sample.game", GAME_1);
    home.put("data/patterns/mine.rle", PATTERN_1);
    let mut test = home.launch();

    let settings = test.get::<Settings>();
    let expected = Settings {
        speed: 500.0,
        stop_at_cycles: false,
        seeding: Seeding {
            width: 100,
            height: 50,
            density: 0.25,
            symmetry: Symmetry::TwoFold,
            seed: 7,
        },
        edge: Edge::Grows,
        theme: Theme::ColourBlind,
        colouring: Colouring::Age,
        trails: true,
        reduce_motion: true,
        true_background: true,
        text_scale: 1.5,
        history_mib: 64,
        show_hint: false,
        recent: vec!["/patterns/gun.rle".into()],
        // The other settings were added after this file was written.
        ..Settings::default()
    };
    assert_eq!(settings, &expected);
    assert_eq!(test.get::<MyPatterns>()[0].board, parse_board("b2o$2o$bo!"));

    test.resume_latest();
    let start = parse_board("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let before_edit = evolve(&start, 2);
    let drawn = (-100..=-98).map(|x| Point::new(x, 70)).collect();
    let edited = before_edit.with_cells(&before_edit.cells.union(&drawn));
    assert_eq!(test.game().first_board(), &start);
    assert_eq!(test.game().last_edit(), &edited);
    assert_eq!(test.board(), &evolve(&edited, 3));
    let notes = test.game().notes();
    assert_eq!(
        [&notes.name, &notes.author, &notes.comments[0]],
        ["Образец", "样本", "A comment"]
    );
    assert_eq!(test.notices(), "");
}

#[test]
fn the_settings_that_were_added_to_format_1_are_read_in_full() {
    let home = Home::new();
    home.put("config/settings.json", FULL_SETTINGS_1);
    let stored: serde_json::Value = serde_json::from_slice(FULL_SETTINGS_1).unwrap();
    let read = serde_json::to_value(home.launch().get::<Settings>()).unwrap();
    for (field, value) in stored["settings"].as_object().unwrap() {
        assert_eq!(&read[field], value, "{field}");
    }
}

#[test]
fn every_edited_game_gets_its_own_file_and_none_is_ever_dropped() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    for cells in 1..=40 {
        draw_row(&mut test, cells);
    }
    test.send(RandomBoardCommand::NewBoard);
    drop(test);
    drop(home.launch());
    assert_eq!(home.drawings(), Vec::from_iter(1..=40));
}

#[test]
fn only_the_latest_games_that_were_merely_watched_are_kept() {
    let home = Home::new();
    for pattern in ["block", "glider", "pulsar", "acorn", "diehard"] {
        drop(home.launch_on(pattern));
    }
    assert_eq!(home.launch().stored_games().len(), 3);
}

#[test]
fn an_empty_board_is_no_game() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    test.send(GameCommand::Clear);
    drop(test);
    assert_eq!(home.files_in("data/games"), Vec::<PathBuf>::new());
}

#[test]
fn emptying_a_stored_drawing_by_undo_or_by_deleting_its_cells_keeps_its_file() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.send(GameCommand::Clear);
    test.send(GameCommand::Undo);
    test.send(GameCommand::Undo);
    drop(test);
    assert_eq!(home.drawings(), [3]);

    let mut test = home.launch();
    test.resume_latest();
    test.send(SelectionCommand::SelectAll);
    test.send(SelectionCommand::Delete);
    drop(test);
    assert_eq!(home.drawings(), [3]);
}

#[test]
fn a_stored_game_is_known_to_be_in_play_when_undo_brings_it_back() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.send(GameCommand::Clear);
    until_listed(&mut test, 1);
    test.resume_latest();
    test.until(|test| test.stored_games()[0].ids.len() == 2);
    let file = latest_game_file(&test);
    test.send(StoredGameCommand::Rename(file, "Three".into()));
    test.send(GameCommand::Undo);
    test.send(GameCommand::Undo);
    assert!(test.stored_games()[0].ids.contains(&test.game().id()));
    assert_eq!(test.game().notes().name, "Three");
}

#[test]
fn a_game_is_saved_when_the_world_is_cleared_without_another_frame() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.send(SettingChange::Theme(Theme::Light));
    test.app.world_mut().clear_all();
    assert_eq!(home.drawings(), [3]);
    assert_eq!(home.launch().get::<Settings>().theme, Theme::Light);
}

#[test]
fn a_game_is_saved_soon_after_an_edit_and_offered_with_its_past() {
    let home = Home::new();
    let mut test = home.launch_on("acorn");
    test.send(PlaybackCommand::GoTo(30));
    test.draw([50, 50], [51, 50]);
    let left_at = test.board().clone();
    test.eventually(|_| home.drawings() == [left_at.cells.population()]);
    drop(test);

    let mut test = home.launch();
    assert!(test.try_get::<ResumeOffer>().is_some());
    test.resume_latest();
    assert_eq!(test.board(), &left_at);
    test.send(PlaybackCommand::Restart);
    assert_eq!(test.board(), &library_pattern("acorn").board);
    assert!(home.launch_on("glider").try_get::<ResumeOffer>().is_none());
}

#[test]
fn a_game_keeps_its_file_however_it_comes_back() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.send(GameCommand::Clear);
    test.send(GameCommand::Undo);
    test.click([0, 5]);
    drop(test);
    assert_eq!(home.drawings(), [4]);

    let mut test = home.launch();
    let file = latest_game_file(&test);
    for row in [7, 9] {
        test.send(StoredGameCommand::Resume(file.clone()));
        test.click([0, row]);
        test.send(GameCommand::Clear);
    }
    drop(test);
    assert_eq!(home.drawings(), [6]);

    let mut test = home.launch_from(&file);
    test.click([0, 11]);
    drop(test);
    assert_eq!(home.drawings(), [7]);
}

#[test]
fn a_game_from_another_folder_is_never_written_to_and_is_copied_only_when_edited() {
    let home = Home::new();
    let file = home.put("downloads/sample.game", GAME_1);
    let mut test = home.launch_from(&file);
    test.send(PlaybackCommand::Step);
    drop(test);
    assert_eq!(home.drawings().len(), 0);

    let mut test = home.launch_from(&file);
    test.send(SelectionCommand::SelectAll);
    test.send(SelectionCommand::Nudge(Point::new(1, 0)));
    drop(test);
    assert_eq!(home.drawings().len(), 1);
    assert_eq!(fs::read(file).unwrap(), GAME_1);
}

#[test]
fn new_notes_alone_earn_a_game_from_another_folder_its_copy() {
    let home = Home::new();
    let mut test = home.launch_from(&home.put("downloads/sample.game", GAME_1));
    test.write_notes(Notes::named("Mine"));
    drop(test);
    let next = home.launch();
    assert_eq!(next.stored_games()[0].summary.name, "Mine");
}

#[test]
fn a_stored_game_has_a_picture_and_can_be_renamed_and_deleted() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.eventually(|_| home.drawings() == [3]);
    until_listed(&mut test, 1);
    let file = latest_game_file(&test);
    test.send(StoredGameCommand::LoadThumbnail(file.clone()));
    test.until(|test| test.get::<StoredGames>().thumbnail(&file).is_some());
    let thumbnail = test.get::<StoredGames>().thumbnail(&file).unwrap();
    assert_eq!(thumbnail.live_texels().count(), 3);

    test.send(StoredGameCommand::Rename(file.clone(), "../Три <b>".into()));
    test.send(PlaybackCommand::Step);
    drop(test);
    let mut test = home.launch();
    assert_eq!(test.stored_games()[0].summary.name, "../Три <b>");

    test.send(StoredGameCommand::Delete(file));
    until_listed(&mut test, 0);
    assert_eq!(home.drawings().len(), 0);
}

#[test]
fn a_game_that_is_renamed_during_a_lesson_keeps_that_name() {
    let home = Home::new();
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.start_lesson(LESSONS[0].id);
    until_listed(&mut test, 1);
    let file = latest_game_file(&test);
    test.send(StoredGameCommand::Rename(file, "Three".into()));
    test.send(LearnCommand::Leave);
    assert_eq!(test.game().notes().name, "Three");
    test.send(PlaybackCommand::Step);
    drop(test);
    assert_eq!(home.launch().stored_games()[0].name(), "Three");
}

#[test]
fn a_game_whose_oldest_edits_were_dropped_is_stored_with_its_start_and_plays_across_the_gap() {
    let home = Home::new();
    let mut test = home.launch_on("pulsar");
    for generation in [10, 20, 30] {
        test.send(PlaybackCommand::GoTo(generation));
        test.click([50, 50]);
    }
    let mut grid = test.app.world_mut().resource_mut::<Grid>();
    grid.game.set_history_budget(0);
    test.send(PlaybackCommand::Step);
    test.send(PlaybackCommand::StepBack);
    drop(test);

    let mut test = home.launch();
    test.resume_latest();
    test.send(PlaybackCommand::StepBack);
    assert_eq!(test.board().generation, 9);
    test.send(PlaybackCommand::Restart);
    assert_eq!(test.board(), &library_pattern("pulsar").board);
    test.send(PlaybackCommand::PlayOrPause);
    test.until(|test| {
        assert!(!(10..30).contains(&test.board().generation));
        test.board().generation >= 30
    });
}

#[test]
fn what_the_command_line_set_does_not_become_a_setting() {
    let home = Home::new();
    let seeding = Seeding {
        width: 77,
        height: 33,
        density: 1.0,
        ..Seeding::default()
    };
    let launch = Launch {
        seeding: Some(seeding),
        speed: Some(3.0),
        ..paused_on(library_pattern("block"))
    };
    let mut test = home.launch_with(launch);
    test.send(RandomBoardCommand::NewBoard);
    assert_eq!(test.game().first_board().cells.population(), 77 * 33);
    test.send(SettingChange::Symmetry(Symmetry::Mirror));
    drop(test);

    let test = home.launch();
    let stored = test.get::<Settings>();
    let mut expected = Settings::default();
    expected.seeding.symmetry = Symmetry::Mirror;
    assert_eq!(stored, &expected);
}

#[test]
fn damaged_and_newer_files_are_kept_aside_with_a_message() {
    let newer = b"{\"format\": 99}\n";
    for (name, bytes, cause) in [
        ("config/settings.json", &SETTINGS_1[..40], "damaged"),
        ("config/settings.json", newer, "newer"),
        ("data/games/a.game", &GAME_1[..GAME_1.len() - 2], "damaged"),
        ("data/games/a.game", newer, "newer"),
    ] {
        let home = Home::new();
        home.put(name, bytes);
        let mut test = home.launch();
        if !test.stored_games().is_empty() {
            test.resume_latest();
        }
        assert!(test.notices().contains(cause), "{name}: {}", test.notices());
        test.send(SettingChange::ReduceMotion(true));
        drop(test);
        let folder = name.rsplit_once('/').unwrap().0;
        assert_eq!(home.kept_aside_in(folder), bytes);
    }
}

#[test]
fn drafts_of_saves_that_were_killed_long_ago_are_cleared() {
    let home = Home::new();
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    for name in [".old.game.a1B2c3", ".notes"] {
        let path = home.put(&format!("data/games/{name}"), b"half");
        let file = fs::File::options().append(true).open(path).unwrap();
        file.set_modified(yesterday).unwrap();
    }
    home.put("data/games/.new.game.a1B2c3", b"half");
    drop(home.launch_empty());
    let mut left = home.files_in("data/games");
    left.sort();
    let names: Vec<_> = left.iter().filter_map(|path| path.file_name()).collect();
    assert_eq!(names, [".new.game.a1B2c3", ".notes"]);
}

#[test]
fn two_copies_at_once_lose_nothing() {
    let home = Home::new();
    let mut one = home.launch_on("acorn");
    let mut other = home.launch_on("pulsar");
    one.send(SettingChange::Theme(Theme::Light));
    one.send(SettingChange::RecentFile("/one".into()));
    other.send(SettingChange::ReduceMotion(true));
    other.send(SettingChange::RecentFile("/other".into()));
    until_listed(&mut one, 1);
    assert_eq!(home.launch_empty().stored_games(), []);
    drop(one);
    drop(other);

    let test = home.launch();
    let settings = test.get::<Settings>();
    assert_eq!(settings.theme, Theme::Light);
    assert!(settings.reduce_motion);
    assert_eq!(settings.recent.len(), 2);
    assert_eq!(test.stored_games().len(), 2);
}

#[test]
fn a_game_that_could_not_be_saved_is_mentioned_and_saved_once_it_can_be() {
    let home = Home::new();
    let obstacle = home.put("data", b"a file where the folder should be");
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.send(GameCommand::Clear);
    test.eventually(|test| test.notices().contains("cannot be saved"));
    fs::remove_file(obstacle).unwrap();
    drop(test);
    assert_eq!(home.drawings(), [3]);
}

#[test]
fn the_notice_that_a_game_cannot_be_saved_goes_once_it_has_been() {
    let home = Home::new();
    let obstacle = home.put("data", b"a file where the folder should be");
    let mut test = home.launch_on("glider");
    draw_row(&mut test, 3);
    test.eventually(|test| test.notices().contains("cannot be saved"));
    fs::remove_file(obstacle).unwrap();
    test.click([0, 5]);
    test.eventually(|test| test.notices().is_empty());
    assert_eq!(home.drawings(), [4]);
}

#[test]
fn another_thread_can_save_the_game_without_a_frame() {
    let home = Home::new();
    let mut test = home.launch_empty();
    draw_row(&mut test, 5);
    let save = test.get::<Storage>().blocking_saver();
    assert!(home.drawings().is_empty());
    assert!(std::thread::scope(|scope| scope.spawn(&save).join()).unwrap());
    assert_eq!(home.drawings(), [5]);

    // The game goes on as before if the process is not ended after all.
    draw_row(&mut test, 7);
    drop(test);
    assert_eq!(home.drawings(), [5, 7]);
    assert!(!save());
}
