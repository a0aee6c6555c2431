//! Tests of the generation, the population and the rule, in the bar under the board and as a screen
//! reader hears them.

use bevy_egui::egui::{Key, Pos2, Rect, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{
    TestWindow, assert_shows, click, has, open, open_at_size, play_to_end, press, send, settle,
    type_text, until,
};
use crate::app::common::{LayoutCommand, Tab};
use crate::app::new_game::StartGame;
use crate::app::playback::PlaybackCommand;
use crate::app::tests::{library_pattern, parsed_pattern};

#[test]
fn the_population_and_the_rule_are_always_in_sight_and_move_no_control() {
    let controls = |window: &TestWindow| {
        ["Step", "Timeline", "Faster"].map(|label| window.get_by_label(label).rect())
    };
    for size in [(800.0, 600.0), (1280.0, 800.0)].map(Vec2::from) {
        for layout in [LayoutCommand::Show(Tab::Files), LayoutCommand::TogglePanel] {
            let mut window = open_at_size(library_pattern("pulsar"), size);
            send(&mut window, layout);
            for label in ["48 alive", "Conway's Life · B3/S23"] {
                let place = window.get_by_label(label).rect();
                assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(place));
            }
            let before = controls(&window);
            let rule = "B2ce3aiy4eq5c6-k/S1e2-a3ijk4cntw5ry:T30000,30000";
            let other = parsed_pattern(&format!("x = 9999, y = 1, rule = {rule}\n9999o!"));
            send(&mut window, StartGame::new(other, false));
            assert!(has(&window, "9,999 alive") && has(&window, ":T30000"));
            assert_eq!(controls(&window), before);
        }
    }
}

#[test]
fn a_click_on_the_rule_opens_the_form_that_changes_it() {
    let mut window = open(library_pattern("pulsar"));
    assert!(!has(&window, "Notation"));
    click(&mut window, "Conway's Life · B3/S23");
    assert!(has(&window, "Notation"));
}

#[test]
fn the_key_for_a_generation_lets_its_number_be_typed_at_once() {
    let mut window = open(library_pattern("acorn"));
    for generation in [250, 40] {
        window.state_mut().write(LayoutCommand::AskForGeneration);
        window.step();
        type_text(&mut window, &generation.to_string());
        press(&mut window, Key::Enter);
        settle(&mut window);
        assert_eq!(window.state().board().generation, generation);
    }
}

#[test]
fn a_screen_reader_gets_a_sentence_about_the_board() {
    let mut window = open(library_pattern("diehard"));
    assert_shows(
        &window,
        "Diehard is paused at generation 0, with 7 alive on a board of",
    );
    play_to_end(&mut window);
    let sentence = window.get_by_label_contains("Diehard is over at generation 130, with 0 alive");
    let sentence = sentence.accesskit_node().label().unwrap();
    assert!(sentence.ends_with(". No cell is left at generation 130."));
}

#[test]
fn a_finished_game_that_is_rewound_says_when_it_ends() {
    let mut window = open(library_pattern("diehard"));
    assert_shows(&window, "No ending yet.");
    play_to_end(&mut window);
    send(&mut window, PlaybackCommand::GoTo(50));
    assert_shows(&window, "Conway's Life. It dies out at generation 130.");

    // These six cells become a glider, which has no last generation.
    let mut window = open(parsed_pattern("x = 6, y = 3\nbo3bo$2bo$3o!"));
    window.state_mut().send(PlaybackCommand::PlayOrPause);
    until(&mut window, |test| test.game().ending().is_some());
    send(&mut window, PlaybackCommand::Restart);
    assert_shows(&window, "It travels from generation 1.");
}
