//! The interface, driven by the labels that a player sees.

use bevy_egui::egui::{Event, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::tests::{FULL_SPEED, Table, named, written};
use crate::life::pattern::Pattern;

fn open(pattern: Pattern) -> Harness<'static, Table> {
    let frame = |ui: &mut Ui, table: &mut Table| {
        show(ui, table.0.world_mut());
        table.settle();
    };
    let mut harness = Harness::builder()
        .with_size((1200.0, 900.0))
        .build_ui_state(frame, Table::paused(pattern, FULL_SPEED));
    harness.run_steps(3);
    harness
}

fn click(harness: &mut Harness<Table>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(4);
}

fn enter(harness: &mut Harness<Table>, label: &str, text: &str) {
    harness
        .get_by_role_and_label(egui::accesskit::Role::TextInput, label)
        .focus();
    harness.run_steps(2);
    harness.key_press_modifiers(Modifiers::COMMAND, egui::Key::A);
    harness.event(Event::Text(text.into()));
    harness.run_steps(2);
    assert_eq!(harness.state().get::<Layout>().focus, Focus::Captured);
    harness.key_press(egui::Key::Enter);
    harness.run_steps(4);
}

fn drag(harness: &mut Harness<Table>, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
        button(to, false),
    ]
    .into_iter()
    .for_each(|event| harness.event(event));
    harness.run_steps(3);
}

#[test]
fn the_transport_buttons_move_through_the_game() {
    let mut harness = open(named("acorn"));
    for (label, generation) in [("Step", 1), ("Step", 2), ("Back", 1), ("Restart", 0)] {
        click(&mut harness, label);
        assert_eq!(harness.state().board().generation, generation);
    }
    click(&mut harness, "Clear");
    assert!(harness.state().board().cells.is_empty());
    click(&mut harness, "Undo");
    assert_eq!(harness.state().board().cells.population(), 7);
}

#[test]
fn the_ending_is_in_the_panel_and_on_a_banner_with_its_choices() {
    let mut harness = open(named("diehard"));
    click(&mut harness, "Play");
    harness.state_mut().until(Table::is_over);
    harness.run_steps(3);
    assert_eq!(
        harness
            .get_all_by_label("All cells died at generation 130")
            .count(),
        2
    );
    assert!(
        ["Replay", "Keep going"]
            .iter()
            .all(|label| harness.query_by_label(label).is_some())
    );
    click(&mut harness, "New board");
    assert!(
        harness
            .state()
            .get::<Grid>()
            .game
            .notes()
            .name
            .starts_with("Random board")
    );
}

#[test]
fn a_typed_seed_or_rule_is_used_and_a_bad_one_is_explained() {
    let mut harness = open(named("glider"));
    click(&mut harness, "Board and rule");
    enter(&mut harness, "Rule", "B9/S23");
    assert!(
        harness
            .query_by_label_contains("9 cannot be a count")
            .is_some()
            && harness.state().board().rule.is_life()
    );
    enter(&mut harness, "Rule", "highlife");
    assert_eq!(harness.state().board().rule.to_string(), "B36/S23");
    click(&mut harness, "Torus");
    assert_eq!(harness.state().board().rule.to_string(), "B36/S23:T32,32");
    enter(&mut harness, "Seed", "42");
    assert_eq!(
        harness.state().get::<Grid>().game.notes().name,
        "Random board, seed 42"
    );
}

#[test]
fn one_click_in_the_library_loads_and_plays() {
    let mut harness = open(named("block"));
    click(&mut harness, "Patterns");
    click(&mut harness, "Oscillators (17)");
    click(&mut harness, "Play Pulsar");
    assert!(
        harness.state().get::<Grid>().game.notes().name == "Pulsar"
            && harness.state().get::<Playback>().playing
    );
}

#[test]
fn the_census_counts_and_a_click_marks_and_goes_to_an_object() {
    let mut harness = open(written("2o300b2o$2o300b2o9$3o!"));
    click(&mut harness, "Census");
    harness
        .state_mut()
        .until(|table| table.get::<Explorer>().findings.is_some());
    harness.run_steps(3);
    assert!(
        harness.query_by_label("2 × block").is_some()
            && harness.query_by_label("1 × blinker").is_some()
    );
    click(&mut harness, "Find block");
    assert_eq!(
        harness
            .state()
            .get::<Explorer>()
            .highlighted_objects()
            .count(),
        2
    );
    harness
        .state_mut()
        .until(|table| table.get::<Viewpoint>().visible().width() < 150);
    click(&mut harness, "Identify");
    assert!(harness.query_all_by_label("oscillator, period 2").count() == 2);
}

#[test]
fn a_drag_draws_on_the_board_but_not_from_the_panel() {
    let mut harness = open(written("x = 0, y = 0\n!"));
    drag(&mut harness, pos2(150.0, 850.0), pos2(700.0, 300.0));
    assert!(harness.state().board().cells.is_empty());
    drag(&mut harness, pos2(500.0, 300.0), pos2(900.0, 300.0));
    let cells = &harness.state().board().cells;
    assert!(
        cells.population() > 10 && cells.population() == cells.bounds().unwrap().width() as u128
    );
    drag(&mut harness, pos2(500.0, 300.0), pos2(900.0, 300.0));
    assert!(harness.state().board().cells.is_empty());
}

#[test]
fn the_timeline_scrubs() {
    let mut harness = open(named("acorn"));
    click(&mut harness, "Time");
    enter(&mut harness, "Go to generation", "1,000");
    assert_eq!(harness.state().board().generation, 1000);
    click(&mut harness, "Timeline");
    assert!((495..=505).contains(&harness.state().board().generation));
}

#[test]
fn the_help_sheet_lists_the_real_keys() {
    let mut harness = open(named("block"));
    click(&mut harness, "Help");
    assert!(
        ["B, Backspace", "One generation back"]
            .iter()
            .all(|label| harness.query_by_label(label).is_some())
    );
    assert_eq!(Command::Step.tooltip(), "One generation forward  (Space)");
}
