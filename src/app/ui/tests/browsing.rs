//! Tests of browsing a collection of pattern files in the Patterns tab.

use std::path::Path;

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;

use super::{
    TestWindow, assert_shows, click, draw_next_frame, has, open, press, press_search_key, send,
    settle, type_text,
};
use crate::app::common::{LayoutCommand, Settings, Tab};
use crate::app::files::{Collections, FileUse, UseFile};
use crate::app::new_game::RandomBoardCommand;
use crate::app::tests::{FULL_SPEED, library_pattern};

/// Opens a window and adds a new folder to its library, in which file number n is a row of n cells.
fn open_with_folder(files: usize) -> (TestWindow, tempfile::TempDir) {
    let row = |number| {
        (
            format!("row{number:04}.rle"),
            format!("x = {number}, y = 1\n{number}o!"),
        )
    };
    open_with_files((1..=files).map(row))
}

/// Opens a window and adds a new folder to its library, with files of these paths and texts.
fn open_with_files(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> (TestWindow, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut window = open(library_pattern("block"));
    let test = window.state_mut();
    test.send(UseFile(FileUse::Open, folder.path().into()));
    test.until(|test| !test.get::<Settings>().collections.is_empty());
    settle(&mut window);
    (window, folder)
}

/// Draws the frames that are asked for until the label of some widget contains `label`.
fn wait_for(window: &mut TestWindow, label: &str) {
    settle(window);
    for _ in 0..10_000 {
        if has(window, label) {
            return;
        }
        draw_next_frame(window);
    }
    panic!("{label} never came");
}

#[test]
fn a_large_folder_is_filtered_and_stepped_through_with_the_arrows() {
    let (mut window, _folder) = open_with_folder(5000);
    send(&mut window, LayoutCommand::Show(Tab::Board));
    press_search_key(&mut window);
    type_text(&mut window, "row432");
    assert_shows(&window, "10 patterns.");
    wait_for(&mut window, "4,320 cells");

    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::ArrowUp] {
        press(&mut window, key);
    }
    assert_eq!(window.state().game().first_board().cells.population(), 4321);
}

#[test]
fn the_arrows_go_on_from_the_result_that_enter_plays_and_a_button_clears_the_search() {
    let (mut window, _folder) = open_with_folder(30);
    press_search_key(&mut window);
    type_text(&mut window, "row001");
    press(&mut window, Key::Enter);
    let first = first_population(&window);
    press(&mut window, Key::ArrowDown);
    assert_eq!(first_population(&window), first + 1);

    assert!(!has(&window, "Build with gliders"));
    click(&mut window, "Clear the search");
    assert_shows(&window, "Build with gliders");
}

#[test]
fn a_folder_is_removed_from_the_library_and_its_files_stay() {
    let (mut window, folder) = open_with_folder(2);
    click(&mut window, "Remove from library");
    assert!(window.state().get::<Collections>().is_empty());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_that_was_mended_is_read_again_when_its_folder_is_added_again() {
    let (mut window, folder) = open_with_folder(1);
    for (text, caption) in [("3?o!", "It cannot be opened"), ("77o!", "77 cells")] {
        std::fs::write(folder.path().join("other.rle"), text).unwrap();
        let add = UseFile(FileUse::AddFolder, folder.path().into());
        window.state_mut().send(add);
        wait_for(&mut window, caption);
    }
}

/// Returns the population with which the game in play began.
fn first_population(window: &TestWindow) -> u128 {
    window.state().game().first_board().cells.population()
}

#[test]
fn folders_open_one_by_one_and_the_arrows_go_on_into_closed_ones() {
    let files = [
        ("Guns/Small/a.rle", "3o!"),
        ("Guns/b.rle", "4o!"),
        ("Ships/c.rle", "5o!"),
    ];
    let (mut window, _folder) = open_with_files(files);
    assert!(has(&window, "Ships, 1 pattern") && !has(&window, "Small") && !has(&window, "b.rle"));
    click(&mut window, "Guns, 2 patterns");
    assert!(has(&window, "Small, 1 pattern") && !has(&window, "a.rle"));

    window.get_by_label("Play b.rle").click_accesskit();
    settle(&mut window);
    for (key, population) in [(Key::ArrowUp, 3), (Key::ArrowDown, 4), (Key::ArrowDown, 5)] {
        press(&mut window, key);
        assert_eq!(first_population(&window), population);
    }
    assert_shows(&window, "Play c.rle");
}

#[test]
fn a_browsed_pattern_starts_slowly_and_the_next_board_has_the_usual_speed_again() {
    let files = [
        ("a.rle", "3o!"),
        ("b.rle", "#C [[ GPS 60 STEP 50 ]]\nx = 3, y = 1\n3o!"),
        ("c.rle", "#C [[ GPS 3 ]]\nx = 3, y = 1\n3o!"),
    ];
    let (mut window, _folder) = open_with_files(files);
    assert_eq!(window.state().speed(), FULL_SPEED);
    for (name, speed) in [
        ("a.rle", 30.0),
        ("b.rle", 30.0),
        ("c.rle", 3.0),
        ("pulsar", 30.0),
    ] {
        press_search_key(&mut window);
        type_text(&mut window, name);
        press(&mut window, Key::ArrowDown);
        assert_eq!(window.state().speed(), speed, "{name}");
    }
    send(&mut window, RandomBoardCommand::NewBoard);
    assert_eq!(window.state().speed(), FULL_SPEED);
}

#[test]
fn an_arrow_that_is_held_down_shows_each_pattern_for_a_while() {
    let (mut window, _folder) = open_with_folder(30);
    press_search_key(&mut window);
    type_text(&mut window, "row00");
    // Each of these comes a quarter of a second after the last, by the clock of the harness.
    for _ in 0..10 {
        window.key_down(Key::ArrowDown);
    }
    settle(&mut window);
    assert_eq!(first_population(&window), 4);
}
