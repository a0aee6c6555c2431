//! The interface, driven by the labels that a player sees.

use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::Surface;
use crate::app::camera::{CameraCommand, Viewpoint};
use crate::app::input::Focus;
use crate::app::tests::{FULL_SPEED, TestGame, empty, named};
use crate::life::pattern::Pattern;

type Window = Harness<'static, TestGame>;

fn open(pattern: Pattern) -> Window {
    let mut test = TestGame::paused(pattern, FULL_SPEED);
    super::plugin(&mut test.app);
    let frame = |ui: &mut Ui, test: &mut TestGame| {
        let world = test.app.world_mut();
        world.resource_mut::<Surface>().attach(ui.ctx());
        world.run_schedule(EguiPrimaryContextPass);
        test.settle();
    };
    let mut window = Harness::builder()
        .with_size((1280.0, 800.0))
        .build_ui_state(frame, test);
    window.run_steps(3);
    window
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(4);
}

fn enter(window: &mut Window, label: &str, text: &str) {
    window.get_by_role_and_label(Role::TextInput, label).focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.event(Event::Text(text.into()));
    window.run_steps(2);
    assert_eq!(*window.state().get::<Focus>(), Focus::Captured);
    window.key_press(Key::Enter);
    window.run_steps(4);
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.event(Event::PointerMoved(from));
    window.event(button(from, true));
    window.event(Event::PointerMoved(to));
    window.event(button(to, false));
    window.run_steps(3);
}

#[test]
fn the_transport_buttons_move_through_the_game() {
    let mut window = open(named("acorn"));
    for (label, generation) in [("Step", 1), ("Step", 2), ("Back", 1), ("Restart", 0)] {
        click(&mut window, label);
        assert_eq!(window.state().board().generation, generation);
    }
}

#[test]
fn a_drag_draws_on_the_board_but_not_from_the_panel() {
    let mut window = open(empty());
    drag(&mut window, pos2(4.0, 790.0), pos2(700.0, 300.0));
    assert!(window.state().board().cells.is_empty());
    drag(&mut window, pos2(600.0, 300.0), pos2(1000.0, 300.0));
    let cells = &window.state().board().cells;
    assert!(cells.population() > 10);
    assert_eq!(cells.population(), cells.bounds().unwrap().width() as u128);
}

#[test]
fn a_drag_on_a_board_zoomed_far_out_pans() {
    let mut window = open(named("glider"));
    let test = window.state_mut();
    test.send(CameraCommand::Zoom {
        factor: 0.001,
        at: test.get::<Viewpoint>().middle(),
    });
    test.until_view_rests();
    let before = test.get::<Viewpoint>().visible();
    drag(&mut window, pos2(1000.0, 300.0), pos2(600.0, 300.0));
    assert!(!window.state().game().is_edited());
    assert!(window.state().get::<Viewpoint>().visible().left > before.left + 10_000);
}

#[test]
fn the_timeline_scrubs() {
    let mut window = open(named("acorn"));
    click(&mut window, "Time");
    enter(&mut window, "Go to generation", "1,000");
    assert_eq!(window.state().board().generation, 1000);
    click(&mut window, "Timeline");
    assert!((495..=505).contains(&window.state().board().generation));
}

#[test]
fn the_help_sheet_lists_the_real_keys() {
    let mut window = open(named("block"));
    click(&mut window, "Help");
    click(&mut window, "Keys");
    window.get_by_label("B, Backspace");
    window.get_by_label("One generation back");
}
