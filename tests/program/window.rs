//! The real window on a virtual display. These need Xvfb, openbox, xdotool, xclip, ImageMagick and a
//! Vulkan driver, so they run only when asked: `cargo test --release --test program -- --ignored`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::PROGRAM;

/// Only so that a test that hangs ends.
const PATIENCE: Duration = Duration::from_secs(60);

struct Desktop {
    display: String,
    home: tempfile::TempDir,
    /// The display server, the window manager, and the game.
    processes: Vec<Child>,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            let _ = Command::new("kill")
                .arg(process.id().to_string())
                .stderr(Stdio::null())
                .status();
            let _ = process.wait();
        }
    }
}

impl Desktop {
    fn playing(arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut desktop = Self {
            display: ":".into(),
            home: tempfile::tempdir().unwrap(),
            processes: vec![server.spawn().expect("Xvfb")],
        };
        BufReader::new(desktop.processes[0].stdout.take().unwrap())
            .read_line(&mut desktop.display)
            .unwrap();
        desktop.processes.push(
            desktop
                .command("openbox")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("openbox"),
        );
        desktop.until("the window manager", |desktop| {
            !desktop.output("xdotool", "get_num_desktops").is_empty()
        });
        let log = File::create(desktop.home.path().join("log")).unwrap();
        desktop.processes.push(
            desktop
                .command(PROGRAM)
                .args(arguments)
                .env("RUST_LOG", "error,lifeboard=trace")
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        desktop.until("the first frames", |desktop| {
            desktop.title().contains("Lifeboard") && desktop.frame_times().len() > 15
        });
        desktop
    }

    /// In an empty home, with no desktop services, so the game uses its own file chooser.
    fn command(&self, program: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.home.path());
        command
            .env_clear()
            .env("DISPLAY", self.display.trim())
            .env("HOME", home)
            .env("XDG_RUNTIME_DIR", home)
            .env("NO_COLOR", "1");
        command.env(
            "PATH",
            if program == PROGRAM {
                Default::default()
            } else {
                std::env::var_os("PATH").unwrap()
            },
        );
        // So deep that random clicks in the file chooser cannot climb out of the home.
        let folder = home.join("in/".repeat(60));
        std::fs::create_dir_all(&folder).unwrap();
        command.current_dir(folder);
        command
    }

    fn output(&self, program: &str, arguments: &str) -> String {
        let output = self
            .command(program)
            .args(arguments.split(' '))
            .output()
            .expect(program);
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("log")).unwrap_or_default()
    }

    fn frame_times(&self) -> Vec<f64> {
        self.log()
            .lines()
            .filter_map(|line| {
                line.split_once("frame ")?
                    .1
                    .strip_suffix(" ms")?
                    .parse()
                    .ok()
            })
            .collect()
    }

    fn title(&self) -> String {
        self.output("xdotool", "getactivewindow getwindowname")
    }

    fn until(&self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(
                started.elapsed() < PATIENCE,
                "waiting for {what}, with the title {:?}",
                self.title()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits until the game has drawn all that it is going to.
    fn rest(&self) {
        self.until("a still picture", |desktop| {
            let before = desktop.frame_times().len();
            std::thread::sleep(Duration::from_millis(350));
            desktop.frame_times().len() == before
        });
    }

    fn input(&self, commands: &str) {
        for command in commands.split("; ") {
            self.output("xdotool", command);
            self.rest();
        }
    }

    fn expect_generation(&self, generation: u64) {
        self.until("the generation", |desktop| {
            desktop
                .title()
                .contains(&format!("generation {generation} "))
        });
    }

    /// The cell data of what Ctrl+C copies.
    fn copied(&self) -> String {
        self.input("key ctrl+c");
        self.output("xclip", "-o -selection clipboard")
            .lines()
            .filter(|line| !line.starts_with(['#', 'x']))
            .collect()
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn keys_step_play_and_rewind_and_the_tiles_are_drawn() {
    let desktop = Desktop::playing(&["--pattern", "diehard", "--paused", "--speed", "1000"]);
    let shows_life = || {
        desktop
            .output(
                "import",
                "-window root -crop 600x300+450+200 -depth 8 txt:-",
            )
            .contains("#7FE8C4")
    };
    desktop.expect_generation(0);
    desktop.input("key space space space");
    desktop.expect_generation(3);
    assert!(shows_life());
    desktop.input("key Return");
    desktop.expect_generation(130);
    assert!(!shows_life());
    desktop.input("key b b");
    desktop.expect_generation(128);
    assert!(
        desktop.log().lines().all(|line| line.contains("TRACE")),
        "{}",
        desktop.log()
    );
}

#[test]
#[ignore = "needs a virtual display"]
fn the_mouse_draws_selects_stamps_and_undoes() {
    let desktop = Desktop::playing(&["--pattern", "block", "--paused"]);
    // Cells are 24 pixels wide.
    desktop.input(
        "key ctrl+a Delete Escape; mousemove 600 250; mousedown 1; mousemove 696 250; mouseup 1",
    );
    assert_eq!(desktop.copied(), "5o!");
    desktop.input(
        "mousemove 600 226; keydown shift; mousedown 1; mousemove 648 274; mouseup 1; keyup shift",
    );
    assert_eq!(desktop.copied(), "3o!");
    desktop.input("key ctrl+v; key greater; mousemove 792 274; click 1; mousemove 840 274; click 1; key Escape");
    assert_eq!(desktop.copied(), "5o3bobo$8bobo$8bobo!");
    desktop.input("key ctrl+z ctrl+z");
    assert_eq!(desktop.copied(), "5o!");
    desktop.input("key ctrl+shift+z; mousemove 150 740; click 1");
    assert_eq!(desktop.copied(), "5o3bo$8bo$8bo!");
}

#[test]
#[ignore = "needs a virtual display"]
fn a_board_is_saved_and_opened_without_a_desktop_portal() {
    let desktop = Desktop::playing(&["--pattern", "glider", "--paused"]);
    desktop.input("key space; key ctrl+s; key Return");
    desktop.until("the file", |desktop| {
        desktop.output("ls", "glider.rle").trim() == "glider.rle"
    });
    desktop.input("key e");
    desktop.expect_generation(0);
    desktop.input("key ctrl+o; type glider.rle; key Return");
    desktop.expect_generation(1);
}

/// `LIFEBOARD_SOAK_SECONDS` makes it longer. With `--nocapture` it shows the longest frame and the peak memory.
#[test]
#[ignore = "needs a virtual display"]
fn random_keys_and_clicks_neither_crash_nor_hang_it() {
    let seconds =
        std::env::var("LIFEBOARD_SOAK_SECONDS").map_or(30, |seconds| seconds.parse().unwrap());
    let keys = "Return Return space b b plus plus plus minus r n e f x y less greater d p l c i w h bracketleft bracketright Escape \
                Escape Escape Tab Left Up Down shift+Right Delete ctrl+z ctrl+z ctrl+shift+z ctrl+a ctrl+c ctrl+x ctrl+v F1 3 0";
    let keys: Vec<_> = keys.split_whitespace().collect();
    for (seed, size) in [(1, "20x20"), (2, "4096x4096")] {
        let mut desktop = Desktop::playing(&["--random", size, "--seed", "1"]);
        let (rng, started) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), Instant::now());
        let frames_before = desktop.frame_times().len();
        while started.elapsed().as_secs() < seconds / 2 {
            // Clear of the window's frame.
            let mut place = || {
                format!(
                    "mousemove {} {}",
                    rng.random_range(50..1230),
                    rng.random_range(45..600)
                )
            };
            let (here, there) = (place(), place());
            let input = match rng.random_range(0..12) {
                0..=5 => format!("{here} key {}", keys.choose(rng).unwrap()),
                6 | 7 => format!("{here} click 1"),
                8 => format!(
                    "{here} click --repeat 4 --delay 5 {}",
                    rng.random_range(4..6)
                ),
                9 => format!(
                    "{here} keydown shift sleep 0.1 mousedown 1 sleep 0.05 {there} mouseup 1 keyup shift"
                ),
                _ => format!(
                    "{here} mousedown {button} sleep 0.05 {there} mouseup {button}",
                    button = [1, 1, 3].choose(rng).unwrap()
                ),
            };
            desktop.output("xdotool", &input);
            std::thread::sleep(Duration::from_millis(30));
        }
        assert!(
            desktop.processes[2].try_wait().unwrap().is_none(),
            "{}",
            desktop.log().replace("TRACE", "")
        );
        let frames = desktop.frame_times();
        desktop.output("xdotool", "mousemove 700 300 key Escape");
        desktop.until("another frame", |desktop| {
            desktop.frame_times().len() > frames.len()
        });
        assert_eq!(
            desktop
                .log()
                .lines()
                .find(|line| line.contains("panicked") || line.contains("ERROR")),
            None
        );
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", desktop.processes[2].id())).unwrap();
        let longest = frames[frames_before..]
            .iter()
            .fold(0.0, |longest, &frame| frame.max(longest));
        println!(
            "{size}: longest frame {longest} ms, {}",
            status
                .lines()
                .find(|line| line.starts_with("VmHWM"))
                .unwrap()
        );
    }
}
