//! A virtual X display with the game running on it, which tests drive with xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::PROGRAM;

/// The time after which a test that is still waiting fails instead of hanging.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The number of frames after which the game counts as started.
const STARTUP_FRAMES: usize = 15;
/// The time without a frame after which the game counts as having answered an input.
const QUIET_TIME: Duration = Duration::from_millis(350);

/// A virtual display, a window manager and the game, with a temporary home folder. Dropping it ends
/// all three processes.
pub struct Desktop {
    /// The name of the display, as the `DISPLAY` variable gives it.
    display: String,
    home: tempfile::TempDir,
    /// The display server, the window manager, and the game.
    processes: Vec<Child>,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            if matches!(process.try_wait(), Ok(None)) {
                send_signal(process, "TERM");
                process.wait().ok();
            }
        }
    }
}

/// Sends a process the signal of this name, such as "TERM".
fn send_signal(process: &Child, name: &str) {
    let id = process.id().to_string();
    let status = Command::new("kill").args(["-s", name, &id]).status();
    status.expect("kill");
}

impl Desktop {
    /// Starts the game with these arguments, in an empty home, and waits for its window.
    pub fn playing(arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"]);
        server.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = server.spawn().expect("Xvfb");
        let mut printed = BufReader::new(server.stdout.take().unwrap()).lines();
        let number = printed.next().unwrap().unwrap();
        let mut desktop = Self {
            display: format!(":{number}"),
            home: tempfile::tempdir().unwrap(),
            processes: vec![server],
        };

        let mut manager = desktop.command("openbox");
        manager.stdout(Stdio::null()).stderr(Stdio::null());
        desktop.processes.push(manager.spawn().expect("openbox"));
        desktop.until("the window manager", |desktop| {
            !desktop.xdotool("get_num_desktops").is_empty()
        });

        desktop.start_game(arguments);
        desktop
    }

    /// Starts the game with these arguments, and waits for its window. Any earlier game must have
    /// ended.
    pub fn start_game(&mut self, arguments: &[&str]) {
        let mut game = self.command(PROGRAM);
        let log = File::create(self.home.path().join("log")).unwrap();
        game.args(arguments)
            .env("RUST_LOG", "error,lifeboard=trace")
            .stderr(log);
        self.processes.push(game.spawn().unwrap());
        self.until("the first frames", |desktop| {
            desktop.title().contains("Lifeboard") && desktop.frame_times().len() > STARTUP_FRAMES
        });
    }

    /// Returns the working directory of the programs on this desktop. It is so deep that random
    /// clicks in the file dialog cannot climb out of the temporary home.
    pub fn folder(&self) -> PathBuf {
        self.home.path().join("in/".repeat(60))
    }

    /// Returns the files of the games that have been stored.
    pub fn stored_games(&self) -> Vec<PathBuf> {
        let folder = self.home.path().join(".local/share/lifeboard/games");
        let entries = fs::read_dir(folder).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Prepares to run a program on this display and with this home, and with nothing else of the
    /// test's environment but its `PATH`.
    pub fn command(&self, program: &str) -> Command {
        fs::create_dir_all(self.folder()).unwrap();
        let mut command = Command::new(program);
        command
            .current_dir(self.folder())
            .env_clear()
            .env("DISPLAY", &self.display)
            // Mesa would otherwise warn that there is no graphics card.
            .env("EGL_LOG_LEVEL", "fatal")
            .env("NO_COLOR", "1")
            .env("HOME", self.home.path())
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env("PATH", std::env::var_os("PATH").unwrap());
        command
    }

    /// Runs a program on this desktop, and returns what it prints. Spaces separate its arguments.
    pub fn output(&self, program: &str, arguments: &str) -> String {
        let mut command = self.command(program);
        let output = command.args(arguments.split(' ')).output().expect(program);
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Runs xdotool without waiting for the game to answer, and returns what it prints.
    pub fn xdotool(&self, arguments: &str) -> String {
        self.output("xdotool", arguments)
    }

    pub fn is_game_running(&mut self) -> bool {
        self.game().try_wait().unwrap().is_none()
    }

    /// Returns the game's process.
    pub fn game(&mut self) -> &mut Child {
        self.processes.last_mut().unwrap()
    }

    /// Sends the game the signal of this name, and checks that it exits successfully.
    pub fn end_game_with(&mut self, name: &str) {
        send_signal(self.game(), name);
        assert!(self.game().wait().unwrap().success(), "{}", self.log());
    }

    /// Returns all that the game has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap_or_default()
    }

    /// Returns the length of each frame that the game has logged so far, in milliseconds.
    pub fn frame_times(&self) -> Vec<f64> {
        let time_in = |line: &str| {
            let (_, time) = line.split_once("frame ")?;
            time.strip_suffix(" ms")?.parse().ok()
        };
        self.log().lines().filter_map(time_in).collect()
    }

    /// Returns the title of the active window.
    pub fn title(&self) -> String {
        self.xdotool("getactivewindow getwindowname")
    }

    /// Waits until `done`, or fails the test after the [`TIMEOUT`] with a message that names `what`
    /// it waited for.
    pub fn until(&self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            let title = self.title();
            assert!(
                started.elapsed() < TIMEOUT,
                "waiting for {what}, with the title {title:?}"
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits until the game draws no frame for this long.
    pub fn until_quiet_for(&self, time: Duration) {
        self.until("a still picture", |desktop| {
            let before = desktop.frame_times().len();
            std::thread::sleep(time);
            desktop.frame_times().len() == before
        });
    }

    /// Runs each of the xdotool commands between the semicolons, and after each waits until the
    /// game has stopped drawing.
    pub fn input(&self, commands: &str) {
        for command in commands.split("; ") {
            self.xdotool(command);
            self.until_quiet_for(QUIET_TIME);
        }
    }

    /// Moves the pointer to a position in the window, in pixels.
    pub fn point_at(&self, x: i32, y: i32) {
        self.input(&format!("getactivewindow mousemove --window %1 {x} {y}"));
    }

    /// Waits until the title names this generation.
    pub fn expect_generation(&self, generation: u64) {
        let wanted = format!("generation {generation} ");
        self.until("the generation", |desktop| {
            desktop.title().contains(&wanted)
        });
    }

    /// Presses Ctrl+C, and waits until the clipboard holds `wanted`, apart from the RLE's comments
    /// and header.
    pub fn expect_copy(&self, wanted: &str) {
        self.input("key ctrl+c");
        self.until(&format!("a copy of {wanted}"), |desktop| {
            let text = desktop.output("xclip", "-o -selection clipboard");
            let data = text.lines().filter(|line| !line.starts_with(['#', 'x']));
            data.collect::<String>() == wanted
        });
    }
}
