//! Tests of the generation, the population and the rule in the bar under the board.

use bevy_egui::egui::{Key, Pos2, Rect, Vec2};
use egui_kittest::kittest::Queryable;

use super::{TestWindow, click, has, open, open_at_size, press, send, settle, type_text};
use crate::app::common::{LayoutCommand, Tab};
use crate::app::new_game::StartGame;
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
