//! Tests of the real window on a virtual display. They need Xvfb, openbox, xdotool, xclip,
//! wmctrl, ImageMagick and an OpenGL or Vulkan driver, so they run only when they are asked for,
//! with `cargo test --release --test program -- --ignored`.

use std::time::{Duration, Instant};

use crate::PROGRAM;
use crate::desktop::Desktop;
use crate::support::assert_failed;

/// Moves the pointer to a cell of an empty board of the default size, counting from the middle of
/// the view.
fn point_at_cell(desktop: &Desktop, column: i32, row: i32) {
    const MIDDLE_CELL: [i32; 2] = [760, 422];
    const CELL_WIDTH: f64 = 12.9;
    let pixels = |cells: i32| (f64::from(cells) * CELL_WIDTH) as i32;
    let [x, y] = MIDDLE_CELL;
    desktop.point_at(x + pixels(column), y + pixels(row));
}

/// True if the middle of the board has a tile in the colour of a newborn cell.
fn shows_newborn_cells(desktop: &Desktop) -> bool {
    let screenshot = "-window root -crop 600x300+450+300 -depth 8 txt:-";
    desktop.output("import", screenshot).contains("#7FE8C4")
}

#[test]
#[ignore = "needs a virtual display"]
fn keys_step_play_and_rewind_and_the_tiles_are_drawn() {
    let desktop = Desktop::playing(&["--pattern", "diehard", "--paused", "--speed", "1000"]);
    desktop.expect_generation(0);
    desktop.input("key space space space");
    desktop.expect_generation(3);
    desktop.until("newborn cells", shows_newborn_cells);
    desktop.input("key Return");
    desktop.expect_generation(130);
    desktop.until("no newborn cells", |desktop| !shows_newborn_cells(desktop));
    desktop.input("key b b");
    desktop.expect_generation(128);
    let log = desktop.log();
    assert!(log.lines().all(|line| line.contains("TRACE")), "{log}");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_paused_game_with_nothing_moving_draws_no_frames() {
    let mut desktop = Desktop::playing(&["--pattern", "pulsar", "--paused"]);
    point_at_cell(&desktop, 1, 2);
    desktop.input("key space");
    desktop.until_quiet_for(Duration::from_secs(5));
    // A game that has crashed or hung draws no frames either.
    assert!(desktop.is_game_running(), "{}", desktop.log());
    desktop.input("key space");
    desktop.expect_generation(2);
}

#[test]
#[ignore = "needs a virtual display"]
fn the_mouse_draws_selects_stamps_and_undoes() {
    let desktop = Desktop::playing(&["--pattern", "block", "--paused"]);
    desktop.input("key e");
    let drag = |from: [i32; 2], to: [i32; 2]| {
        point_at_cell(&desktop, from[0], from[1]);
        desktop.input("mousedown 1");
        point_at_cell(&desktop, to[0], to[1]);
        desktop.input("mouseup 1");
    };
    drag([-6, -5], [-2, -5]);
    desktop.expect_copy("5o!");

    desktop.input("keydown shift");
    drag([-6, -6], [-4, -4]);
    desktop.input("keyup shift");
    desktop.expect_copy("3o!");

    desktop.input("key ctrl+v; key greater");
    for column in [2, 4] {
        point_at_cell(&desktop, column, -4);
        desktop.input("click 1");
    }
    desktop.input("key Escape");
    desktop.expect_copy("5o3bobo$8bobo$8bobo!");
    desktop.input("key ctrl+z ctrl+z");
    desktop.expect_copy("5o!");
    desktop.input("key ctrl+shift+z");
    desktop.expect_copy("5o3bo$8bo$8bo!");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_board_is_saved_and_opened_through_the_file_dialog() {
    let desktop = Desktop::playing(&["--pattern", "glider", "--paused"]);
    desktop.input("key space; key ctrl+s; key Return");
    let file = desktop.folder().join("glider.rle");
    desktop.until("the file", |_| file.exists());
    desktop.input("key e");
    desktop.expect_generation(0);
    desktop.input("key ctrl+o; type glider; key Down; key Return");
    desktop.expect_generation(1);
}

#[test]
#[ignore = "needs a virtual display"]
fn a_very_quick_ctrl_a_selects_the_text_of_a_field() {
    let desktop = Desktop::playing(&["--pattern", "block", "--paused"]);
    desktop.input("key l; type nonsense; key --delay 0 ctrl+a; type --delay 0 acorn");
    desktop.xdotool("key Return");
    desktop.until("the acorn", |desktop| desktop.title().starts_with("Acorn"));
}

#[test]
#[ignore = "needs a virtual display"]
fn a_click_waits_for_the_letters_that_were_typed_before_it() {
    let desktop = Desktop::playing(&["--pattern", "pulsar", "--paused"]);
    desktop.input("key l");
    desktop.point_at(800, 300);
    // As shortcuts, each of these letters would start another game.
    let letters = "e n ".repeat(15);
    desktop.xdotool(&format!("key --delay 0 {letters}click 2 key space"));
    desktop.expect_generation(1);
    assert!(desktop.title().starts_with("Pulsar"));
}

#[test]
#[ignore = "needs a virtual display"]
fn a_signal_ends_the_game_and_keeps_the_drawing() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desktop = Desktop::playing(&["--pattern", "block", "--paused"]);
        desktop.input("key e d");
        desktop.end_game_with(signal);
        let population_of = |file: &std::path::PathBuf| {
            let json = desktop.output(PROGRAM, &format!("run {} -g 0 --json", file.display()));
            serde_json::from_str::<serde_json::Value>(&json).unwrap()["population"].clone()
        };
        let populations: Vec<_> = desktop.stored_games().iter().map(population_of).collect();
        assert!(populations.contains(&1.into()), "{signal}: {populations:?}");
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn a_bad_file_from_the_desktop_opens_the_window_and_from_a_script_does_not() {
    let desktop = Desktop::playing(&["--from-desktop", "missing.rle"]);
    desktop.input("key r space");
    assert!(desktop.title().starts_with("Random board"));
    desktop.expect_generation(1);
    let output = desktop.command(PROGRAM).arg("missing.rle").output();
    assert_failed(&output.unwrap(), 1, "missing.rle");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_window_is_maximised_if_it_was_left_so() {
    let is_maximised = |desktop: &Desktop| {
        let geometry = desktop.xdotool("getactivewindow getwindowgeometry");
        geometry.contains("Geometry: 1280x")
    };
    let arguments = ["--pattern", "block", "--paused"];
    let mut desktop = Desktop::playing(&arguments);
    for (change, is_wanted) in [("add", true), ("remove", false)] {
        let request = format!("-r :ACTIVE: -b {change},maximized_vert,maximized_horz");
        desktop.output("wmctrl", &request);
        desktop.until("the new size", |desktop| is_maximised(desktop) == is_wanted);
        desktop.input("key space");
        desktop.end_game_with("TERM");

        desktop.start_game(&arguments);
        desktop.input("key space");
        desktop.until("the stored size", |desktop| {
            is_maximised(desktop) == is_wanted
        });
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn a_minimised_game_plays_on_with_few_frames_and_is_drawn_when_it_comes_back() {
    let desktop = Desktop::playing(&["--pattern", "diehard", "--paused", "--speed", "20"]);
    let window = desktop.xdotool("getactivewindow");
    let window = window.trim();
    desktop.xdotool(&format!("key Return windowminimize --sync {window}"));
    let (frames_before, started) = (desktop.frame_times().len(), Instant::now());
    desktop.until("the ending", |desktop| {
        let title = desktop.xdotool(&format!("getwindowname {window}"));
        title.contains("generation 130")
    });
    // A hidden window has ten frames a second. In sight, it would ask for forty at this speed.
    let frames = (desktop.frame_times().len() - frames_before) as u64;
    let most = 12 * (started.elapsed().as_secs() + 2);
    assert!((1..=most).contains(&frames), "{frames} frames");

    desktop.input(&format!("windowactivate --sync {window}; key r"));
    desktop.until("newborn cells", shows_newborn_cells);
}
