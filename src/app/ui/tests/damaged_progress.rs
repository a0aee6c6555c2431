//! Tests that no file of progress, however it was damaged or edited, makes the game panic.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::{TestWindow, USUAL_SIZE, open_window, send};
use crate::app::common::{DiscoverView, LayoutCommand, MenuPage, Screen};
use crate::app::duel::{DuelCommand, StartDuel};
use crate::app::learn::{Exercise, LearnCommand};
use crate::app::logic::{ActiveLogic, Calendar, LogicCommand, StartLogic};
use crate::app::progress::Opponent;
use crate::app::tests::home::Home;
use crate::life::duel::Level;
use crate::life::puzzle::PUZZLES;
use crate::life::testing::{Rng, mutation_count, seeded_rng};

/// A file of progress that has something in every field.
const SAMPLE: &[u8] = include_bytes!("../../../../tests/stored/progress-2/progress.json");
/// The number of a cheaper reader's mutations that take as long as one launch here.
const MUTATIONS_PER_LAUNCH: u64 = 100;

/// Texts to put in place of a part of a stored string.
#[rustfmt::skip]
const AWKWARD_TEXTS: [&str; 12] = [
    "", "é", " ", ",", "-", "A", "O", "?", "0", "400", "9223372036854775807", "zzzzzzzz",
];

/// Changes one number, string, list or key somewhere in `value`, mostly to another of its type, so
/// that the file is usually still read.
fn mutate(value: &mut Value, rng: &mut Rng) {
    let mutate_text = |text: &str, rng: &mut Rng| {
        let mut letters: Vec<char> = text.chars().collect();
        let start = rng.random_range(0..=letters.len());
        let end = letters.len().min(start + rng.random_range(0..3));
        letters.splice(start..end, AWKWARD_TEXTS.choose(rng).unwrap().chars());
        String::from_iter(letters)
    };
    match value {
        Value::Null => {}
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => {
            let extremes = [0, 1, 17, 255, u32::MAX.into(), u64::MAX];
            *value = json!(extremes.choose(rng).unwrap());
        }
        Value::String(text) => *text = mutate_text(text, rng),
        Value::Array(items) => match (rng.random_range(0..6), items.iter_mut().choose(rng)) {
            (0, _) | (_, None) => items.clear(),
            (1, Some(item)) => *items = vec![item.clone(); 200],
            (_, Some(item)) => mutate(item, rng),
        },
        Value::Object(fields) => {
            let Some((key, field)) = fields.iter_mut().choose(rng) else {
                return;
            };
            if rng.random_ratio(1, 8) {
                let (key, field) = (mutate_text(key, rng), field.clone());
                fields.insert(key, field);
            } else {
                mutate(field, rng);
            }
        }
    }
}

/// Opens each screen that shows something of the [`SAMPLE`], and goes on with what it has begun.
fn visit_everything(window: &mut TestWindow) {
    for view in [DiscoverView::Guide, DiscoverView::SoupSearch] {
        send(window, LayoutCommand::Discover(view));
    }
    for page in [MenuPage::Puzzles, MenuPage::Logic, MenuPage::Duel] {
        send(window, LayoutCommand::Open(Screen::Menu(page)));
    }
    let puzzle = PUZZLES.iter().find(|puzzle| puzzle.id == "first-bite");
    let puzzle = Exercise::Puzzle(puzzle.unwrap().clone());
    send(window, LearnCommand::Start(puzzle));

    let day = Calendar(Some(jiff::civil::date(2027, 1, 1)));
    window.state_mut().app.insert_resource(day);
    send(window, StartLogic::Daily);
    let test = window.state_mut();
    test.until(|test| test.try_get::<ActiveLogic>().is_some());
    send(window, LogicCommand::Hint);

    send(window, StartDuel::Continue(Opponent::Bot(Level::Gardener)));
    send(window, DuelCommand::Pass);
}

#[test]
fn mutated_progress_is_played_on_or_else_kept_aside_whole() {
    for seed in 0..mutation_count(1000) / MUTATIONS_PER_LAUNCH {
        let rng = &mut seeded_rng(seed);
        let mut file: Value = serde_json::from_slice(SAMPLE).unwrap();
        for _ in 0..rng.random_range(1..12) {
            mutate(&mut file["progress"], rng);
        }
        let bytes = file.to_string().into_bytes();
        // A failing test prints this.
        println!("seed {seed}");

        let home = Home::new();
        home.put("data/progress.json", &bytes);
        let mut window = open_window(home.launch(), USUAL_SIZE);
        if window.state().notices().is_empty() {
            visit_everything(&mut window);
        } else {
            assert_eq!(home.kept_aside_in("data"), bytes);
        }
    }
}
