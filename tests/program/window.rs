//! The real window on a virtual display. These need Xvfb, openbox, xdotool, xclip, ImageMagick and
//! a Vulkan driver, so they run only when asked:
//! `cargo test --release --test program -- --ignored`.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::PROGRAM;
use crate::desktop::Desktop;

/// Points at a cell of the usual empty board, counting from the middle of the view.
fn point_at_cell(desktop: &Desktop, column: i32, row: i32) {
    const MIDDLE_CELL: [i32; 2] = [760, 422];
    const CELL_WIDTH: f64 = 12.9;
    let pixels = |cells: i32| (f64::from(cells) * CELL_WIDTH) as i32;
    desktop.point_at(
        MIDDLE_CELL[0] + pixels(column),
        MIDDLE_CELL[1] + pixels(row),
    );
}

#[test]
#[ignore = "needs a virtual display"]
fn keys_step_play_and_rewind_and_the_tiles_are_drawn() {
    let desktop = Desktop::playing(&["--pattern", "diehard", "--paused", "--speed", "1000"]);
    let shows_newborn_cells = || {
        let pixels = desktop.output(
            "import",
            "-window root -crop 600x300+450+300 -depth 8 txt:-",
        );
        pixels.contains("#7FE8C4")
    };
    desktop.expect_generation(0);
    desktop.input("key space space space");
    desktop.expect_generation(3);
    assert!(shows_newborn_cells());
    desktop.input("key Return");
    desktop.expect_generation(130);
    assert!(!shows_newborn_cells());
    desktop.input("key b b");
    desktop.expect_generation(128);
    let log = desktop.log();
    assert!(log.lines().all(|line| line.contains("TRACE")), "{log}");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_paused_game_with_nothing_moving_draws_no_frames() {
    let desktop = Desktop::playing(&["--pattern", "pulsar", "--paused"]);
    point_at_cell(&desktop, 1, 2);
    desktop.input("key space");
    desktop.until_quiet_for(Duration::from_secs(5));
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
    assert_eq!(desktop.copied(), "5o!");

    desktop.input("keydown shift");
    drag([-6, -6], [-4, -4]);
    desktop.input("keyup shift");
    assert_eq!(desktop.copied(), "3o!");

    desktop.input("key ctrl+v; key greater");
    for column in [2, 4] {
        point_at_cell(&desktop, column, -4);
        desktop.input("click 1");
    }
    desktop.input("key Escape");
    assert_eq!(desktop.copied(), "5o3bobo$8bobo$8bobo!");
    desktop.input("key ctrl+z ctrl+z");
    assert_eq!(desktop.copied(), "5o!");
    desktop.input("key ctrl+shift+z");
    assert_eq!(desktop.copied(), "5o3bo$8bo$8bo!");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_board_is_saved_and_opened_through_the_file_dialog() {
    let desktop = Desktop::playing(&["--pattern", "glider", "--paused"]);
    desktop.input("key space; key ctrl+s; key Return");
    desktop.until("the file", |desktop| {
        desktop.folder().join("glider.rle").exists()
    });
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
    desktop.output("xdotool", "key Return");
    desktop.until("the acorn", |desktop| desktop.title().starts_with("Acorn"));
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

const KEYS: &str = "Return Return space b b plus plus plus minus r n e f x y less greater d p l c \
    i w h bracketleft bracketright Escape Escape Escape Tab Left Up Down shift+Right Delete ctrl+z \
    ctrl+z ctrl+shift+z ctrl+a ctrl+c ctrl+x ctrl+v F1 3 0";

/// One key, click, turn of the wheel or drag, as a command for xdotool.
fn random_input(rng: &mut Xoshiro256PlusPlus) -> String {
    // These places are clear of the window's frame.
    let mut place = || {
        format!(
            "mousemove {} {}",
            rng.random_range(50..1230),
            rng.random_range(95..820)
        )
    };
    let here = place();
    let there = place();
    let drag = |button| format!("mousedown {button} sleep 0.05 {there} mouseup {button}");
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let action = match rng.random_range(0..12) {
        0..=5 => format!("key {}", keys.choose(rng).unwrap()),
        6 | 7 => "click 1".to_owned(),
        8 => format!("click --repeat 4 --delay 5 {}", rng.random_range(4..6)),
        9 => format!("keydown shift sleep 0.1 {} keyup shift", drag(1)),
        _ => drag(*[1, 1, 3].choose(rng).unwrap()),
    };
    format!("{here} {action}")
}

/// `LIFEBOARD_SOAK_SECONDS` makes it longer. With `--nocapture` it shows the longest frame and the
/// peak memory.
#[test]
#[ignore = "needs a virtual display"]
fn random_keys_and_clicks_neither_crash_nor_hang_it() {
    let asked = std::env::var("LIFEBOARD_SOAK_SECONDS");
    let seconds: u64 = asked.map_or(30, |seconds| seconds.parse().unwrap());
    for (seed, size) in [(1, "20x20"), (2, "4096x4096")] {
        let mut desktop = Desktop::playing(&["--random", size, "--seed", "1"]);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let frames_before = desktop.frame_times().len();
        let started = Instant::now();
        while started.elapsed().as_secs() < seconds / 2 {
            desktop.output("xdotool", &random_input(&mut rng));
            std::thread::sleep(Duration::from_millis(30));
        }
        let log = desktop.log();
        let complaints: Vec<_> = log.lines().filter(|line| !line.contains("TRACE")).collect();
        assert_eq!(desktop.game().try_wait().unwrap(), None, "{complaints:?}");
        let is_fault = |line: &&&str| line.contains("panicked") || line.contains("ERROR");
        assert_eq!(complaints.iter().find(is_fault), None);

        let frames = desktop.frame_times();
        desktop.output("xdotool", "mousemove 700 300 key Escape");
        desktop.until("another frame", |desktop| {
            desktop.frame_times().len() > frames.len()
        });

        let longest = frames[frames_before..].iter().copied().fold(0.0, f64::max);
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", desktop.game().id())).unwrap();
        let peak = status
            .lines()
            .find(|line| line.starts_with("VmHWM"))
            .unwrap();
        println!("{size}: longest frame {longest} ms, {peak}");
    }
}
