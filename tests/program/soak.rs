//! A soak test, which sends random keys and clicks to the real window. It needs the same programs
//! as the tests in `window`.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::desktop::Desktop;

/// The number of random inputs after which a scene is entered again, since they soon lead out of a
/// lesson or a puzzle.
const INPUTS_PER_VISIT: u32 = 40;
/// The position of the button that opens the menu in the window, in pixels.
const MENU: [u32; 2] = [129, 84];
/// The position of the Patterns tab's button in the window, in pixels.
const PATTERNS_TAB: [u32; 2] = [82, 84];
/// The position of the Discover tab's button in the window, in pixels.
const DISCOVER_TAB: [u32; 2] = [177, 84];

/// A starting point for random input: the random board to launch on, and the clicks that lead from
/// there to the part of the game under test.
#[derive(Clone, Copy)]
struct Scene {
    size: &'static str,
    rule: &'static str,
    clicks: &'static [[u32; 2]],
}

/// The scenes that the soak test visits, each in a new window.
const SCENES: [Scene; 17] = [
    Scene::random_board("20x20", "Life"),
    Scene::random_board("4096x4096", "Life"),
    // A lesson, a puzzle of single cells, a machine and a logic puzzle.
    Scene::after_clicks(&[MENU, [60, 28], [120, 150]]),
    Scene::after_clicks(&[MENU, [180, 28], [145, 400]]),
    Scene::after_clicks(&[MENU, [180, 28], [145, 610], [145, 655]]),
    Scene::after_clicks(&[MENU, [290, 28], [350, 160]]),
    // A duel against a bot, once its practice is skipped, and one between two players.
    Scene::after_clicks(&[MENU, [370, 28], [595, 165], [1045, 28]]),
    Scene::after_clicks(&[MENU, [370, 28], [145, 400], [1045, 28]]),
    // Building with a gun in hand, and the soup search.
    Scene::after_clicks(&[PATTERNS_TAB, [62, 235]]),
    Scene::after_clicks(&[DISCOVER_TAB, [255, 133], [150, 305]]),
    Scene::random_board("64x64", "LifeHistory:K80*,80"),
    Scene::random_board("64x64", "LifeSuper"),
    Scene::random_board("64x64", "B2/S34H"),
    Scene::random_board("64x64", "B03/S23"),
    Scene::random_board("64x64", "345/2/4"),
    Scene::random_board("128x128", "Bosco"),
    Scene::random_board("64x64", "WireWorld"),
];

impl Scene {
    /// Returns a scene that is only a random board of this size and rule.
    const fn random_board(size: &'static str, rule: &'static str) -> Self {
        Self {
            size,
            rule,
            clicks: &[],
        }
    }

    /// Returns a scene that is reached by clicking at these positions, from a random board of Life.
    const fn after_clicks(clicks: &'static [[u32; 2]]) -> Self {
        Self {
            clicks,
            ..Self::random_board("64x40", "Life")
        }
    }

    /// Makes the clicks that lead to the scene.
    fn enter(self, desktop: &Desktop) {
        // The positions are those at the normal size of text.
        desktop.xdotool("key ctrl+0");
        for [x, y] in self.clicks {
            let click = format!("getactivewindow mousemove --window %1 {x} {y} click 1 sleep 0.3");
            desktop.xdotool(&click);
        }
    }
}

/// The keys that are pressed at random, by their X names. A key that is repeated comes up more
/// often.
const KEYS: &str = "Return Return space b b plus plus plus minus r n e f x y less greater d p l c \
    i w h bracketleft bracketright Escape Escape Escape Tab Left Up Down shift+Right Delete ctrl+z \
    ctrl+z ctrl+shift+z ctrl+a ctrl+c ctrl+x ctrl+v F1 3 0 1 2 4 j j shift+j t o a g m \
    shift+f ctrl+equal ctrl+minus";

/// Returns a random key press, click, turn of the wheel or drag, as a command for xdotool.
fn random_input(rng: &mut Xoshiro256PlusPlus) -> String {
    // These ranges keep the pointer inside the window, and clear of its frame.
    let mut place = || {
        let (x, y) = (rng.random_range(50..1230), rng.random_range(95..820));
        format!("mousemove {x} {y}")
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

/// Returns the number in the environment variable `name`, or `usual` if it is not set.
fn number_from_environment(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

/// `LIFEBOARD_SOAK_SECONDS` sets how long this test runs, and `LIFEBOARD_DICE` its seed. With
/// `--nocapture` it prints that seed, and the longest frame and the peak memory of each scene.
#[test]
#[ignore = "needs a virtual display"]
fn random_keys_and_clicks_neither_crash_nor_hang_it() {
    let seconds = number_from_environment("LIFEBOARD_SOAK_SECONDS", 40);
    let seed = number_from_environment("LIFEBOARD_DICE", 1);
    println!("LIFEBOARD_DICE={seed} repeats these inputs");
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    let time_each = Duration::from_secs(seconds) / SCENES.len() as u32;
    for scene in SCENES {
        let Scene { size, rule, clicks } = scene;
        let mut desktop = Desktop::playing(&["--random", size, "--seed", "1", "--rule", rule]);
        // Each scene has its own generator, since it takes as many inputs as there is time for.
        let mut rng = Xoshiro256PlusPlus::from_rng(&mut seeds);
        let frames_before = desktop.frame_times().len();
        let started = Instant::now();
        for input in (0..).take_while(|_| started.elapsed() < time_each) {
            if input % INPUTS_PER_VISIT == 0 {
                scene.enter(&desktop);
            }
            desktop.xdotool(&random_input(&mut rng));
            std::thread::sleep(Duration::from_millis(30));
        }
        let log = desktop.log();
        let complaints: Vec<_> = log.lines().filter(|line| !line.contains("TRACE")).collect();
        assert!(desktop.is_game_running(), "{complaints:?}");
        let is_fault = |line: &&&str| line.contains("panicked") || line.contains("ERROR");
        assert_eq!(complaints.iter().find(is_fault), None);

        let frames = desktop.frame_times();
        desktop.xdotool("mousemove 700 300 key Escape");
        desktop.until("another frame", |desktop| {
            desktop.frame_times().len() > frames.len()
        });

        let longest = frames[frames_before..].iter().copied().fold(0.0, f64::max);
        let status_file = format!("/proc/{}/status", desktop.game().id());
        let status = std::fs::read_to_string(status_file).unwrap();
        let peak = status.lines().find(|line| line.starts_with("VmHWM"));
        let peak = peak.unwrap();
        println!("{size} {rule} {clicks:?}: longest frame {longest} ms, {peak}");
    }
}
