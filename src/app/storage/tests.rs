use std::fs;
use std::path::Path;

use super::*;
use crate::app::action::{Action, Command};
use crate::app::startup::Launch;
use crate::app::tests::{Table, named};
use crate::life::geometry::Point;
use crate::life::picture::{Colouring, Theme};
use crate::life::seeding::{Seeding, Symmetry};
use crate::life::testing::{board, later};

fn launch(home: &Path, pattern: Option<Pattern>) -> Table {
    let folders = Folders {
        config: home.join("config"),
        data: home.join("data"),
    };
    Table::launch(
        Launch {
            pattern,
            paused: true,
            ..Launch::default()
        },
        Some(folders),
    )
}

fn quit(mut table: Table) {
    table.0.world_mut().write_message(AppExit::Success);
    table.0.update();
}

fn resume(table: &mut Table) {
    table.act(Action::Resume(
        table.get::<Storage>().saved_games[0].0.clone(),
    ));
}

fn change(table: &mut Table, change: impl FnOnce(&mut Settings)) {
    let mut settings = table.get::<Settings>().clone();
    change(&mut settings);
    table.act(Action::Settings(Box::new(settings)));
}

fn put(home: &Path, name: &str, bytes: &[u8]) {
    fs::create_dir_all(home.join(name).parent().unwrap()).unwrap();
    fs::write(home.join(name), bytes).unwrap();
}

const SETTINGS_1: &[u8] = include_bytes!("../../../tests/stored/format-1/settings.json");
const GAME_1: &[u8] = include_bytes!("../../../tests/stored/format-1/sample.game");

/// These files are never to be changed: every later release must open them.
#[test]
fn what_format_1_stored_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "config/settings.json", SETTINGS_1);
    put(home.path(), "data/games/sample.game", GAME_1);
    put(
        home.path(),
        "data/patterns/mine.rle",
        include_bytes!("../../../tests/stored/format-1/mine.rle"),
    );
    let mut table = launch(home.path(), None);
    let settings = table.get::<Settings>().clone();
    let expected = Settings {
        speed: 500.0,
        stop_at_cycles: false,
        seeding: Seeding {
            width: 100,
            height: 50,
            density: 0.25,
            symmetry: Symmetry::TwoFold,
            seed: settings.seeding.seed,
        },
        fills_board: false,
        theme: Theme::ColourBlind,
        colouring: Colouring::Age,
        trails: true,
        reduce_motion: true,
        true_background: true,
        text_scale: 1.5,
        history_mib: 64,
        show_hint: false,
        recent: vec!["/patterns/gun.rle".into()],
    };
    assert_eq!(settings, expected);
    assert_eq!(
        table.get::<Storage>().my_patterns[0].board,
        board("b2o$2o$bo!")
    );
    resume(&mut table);
    let start = board("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let edited = later(&start, 2);
    let edited = edited.with_cells(
        &edited.cells.union(
            &[-100, -99, -98]
                .map(|x| Point::new(x, 70))
                .into_iter()
                .collect(),
        ),
    );
    let game = &table.get::<Grid>().game;
    assert_eq!(
        (game.origin(), game.last_edit(), game.board()),
        (&start, &edited, &later(&edited, 3))
    );
    assert_eq!(
        [
            &game.notes().name,
            &game.notes().author,
            &game.notes().comments[0]
        ],
        ["Образец", "样本", "A comment"]
    );
    assert!(table.get::<Notices>().0.is_empty());
}

#[test]
fn a_game_is_offered_again_even_without_a_clean_exit() {
    let home = tempfile::tempdir().unwrap();
    let mut table = launch(home.path(), Some(named("acorn")));
    table.act(Action::GoTo(30));
    table.act(Command::Dab);
    let board = table.board().clone();
    table.until(|table| {
        table.get::<Storage>().board.as_ref() == Some(&board)
            && table.get::<Storage>().job.is_none()
    });
    drop(table);
    assert!(
        !launch(home.path(), Some(named("glider")))
            .get::<Storage>()
            .offers_resume
    );
    let mut table = launch(home.path(), None);
    assert!(table.get::<Storage>().offers_resume);
    resume(&mut table);
    assert_eq!(table.board(), &board);
    table.act(Command::Restart);
    assert_eq!(table.board(), &named("acorn").board);
}

#[test]
fn damaged_and_newer_files_are_kept_aside_with_a_message() {
    let newer = b"{\"format\": 2}\n";
    for (name, bytes, cause) in [
        ("config/settings.json", &SETTINGS_1[..40], "damaged"),
        ("config/settings.json", newer, "newer"),
        ("data/games/a.game", &GAME_1[..GAME_1.len() - 2], "damaged"),
        ("data/games/a.game", newer, "newer"),
    ] {
        let home = tempfile::tempdir().unwrap();
        put(home.path(), name, bytes);
        let mut table = launch(home.path(), None);
        if !table.get::<Storage>().saved_games.is_empty() {
            resume(&mut table);
        }
        assert!(table.get::<Notices>().0[0].text.contains(cause), "{name}");
        change(&mut table, |settings| settings.trails = true);
        quit(table);
        let files = fs::read_dir(home.path().join(name).parent().unwrap()).unwrap();
        assert!(
            files
                .map(|file| fs::read(file.unwrap().path()).unwrap())
                .any(|kept| kept == bytes),
            "{name}"
        );
    }
}

#[test]
fn two_copies_at_once_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    let [mut one, mut other] =
        ["acorn", "pulsar"].map(|name| launch(home.path(), Some(named(name))));
    change(&mut one, |settings| {
        (settings.theme, settings.recent) = (Theme::Light, vec!["/one".into()])
    });
    change(&mut other, |settings| {
        (settings.trails, settings.recent) = (true, vec!["/other".into()])
    });
    one.until(|table| {
        table.get::<Storage>().board.is_some() && table.get::<Storage>().job.is_none()
    });
    assert!(
        launch(home.path(), None)
            .get::<Storage>()
            .saved_games
            .is_empty()
    );
    quit(one);
    quit(other);
    let table = launch(home.path(), None);
    let settings = table.get::<Settings>();
    assert_eq!(
        (
            settings.theme,
            settings.trails,
            settings.recent.len(),
            table.get::<Storage>().saved_games.len()
        ),
        (Theme::Light, true, 2, 2)
    );
}

#[test]
fn a_home_that_cannot_be_written_is_mentioned_and_play_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut table = launch(not_a_folder.path(), Some(named("glider")));
    table.until(|table| {
        table
            .get::<Notices>()
            .0
            .iter()
            .any(|notice| notice.text.contains("cannot be saved"))
    });
    table.act(Command::Step);
    assert_eq!(table.board().generation, 1);
    quit(table);
}

#[test]
fn my_patterns_come_back_and_never_replace_each_other() {
    let home = tempfile::tempdir().unwrap();
    let mut table = launch(home.path(), Some(named("glider")));
    table.act(Command::SelectAll);
    (0..2).for_each(|_| table.act(Action::KeepPattern("../mine".into())));
    let patterns = launch(home.path(), None)
        .get::<Storage>()
        .my_patterns
        .clone();
    assert_eq!(
        patterns
            .iter()
            .map(|pattern| (&*pattern.notes.name, &pattern.board))
            .collect::<Vec<_>>(),
        [("../mine", table.board()); 2]
    );
}
