//! Tests of the interface, which find its controls by the labels that a player sees.
//!
//! Each step of the egui_kittest harness is one frame of the game, with egui's pass in its usual
//! place. After the frame for a test's input, a step is taken only if the game or egui asks for
//! one.
//!
//! A test may also drive the [`TestGame`] directly, which runs frames without the interface. The
//! first step after that stands in for the egui passes that those frames left out.

mod board;
mod browsing;
mod building;
mod damaged_progress;
mod duel;
mod layout;
mod learning;
mod names;
mod origins;
mod panel;
mod rules;
mod selecting;
mod status;

use bevy::prelude::{Message, PostUpdate, Resource, World};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::window_space::WindowSpace;
use crate::app::common::LayoutCommand;
use crate::app::input::KeyFocus;
use crate::app::launch::Launch;
use crate::app::tests::{FRAME, FULL_SPEED, TestGame};
use crate::life::pattern::Pattern;

/// The game with its interface, in a harness that simulates the window.
type TestWindow = Harness<'static, TestGame>;

/// The size of the window in points, unless a test chooses another.
const USUAL_SIZE: Vec2 = vec2(1280.0, 800.0);

/// The most frames that [`settle`] draws for an animation, which may never end.
const MAX_ANIMATED_FRAMES: u32 = 12;

/// A resource that exists only during a frame that the harness runs. A frame that a test runs
/// through the [`TestGame`] has no egui context to draw in.
#[derive(Resource)]
struct InEguiPass;

/// Runs the systems of the interface, as `bevy_egui` does, if the harness is running this frame.
fn run_egui_pass(world: &mut World) {
    if world.remove_resource::<InEguiPass>().is_some() {
        world.run_schedule(EguiPrimaryContextPass);
    }
}

/// Sleeps until the game or egui asks for a frame, and draws it.
fn draw_next_frame(window: &mut TestWindow) {
    if !window.ctx.has_requested_repaint() {
        window.state().sleep_in_real_time();
    }
    window.step();
}

/// Draws a frame for what the test has just done, and then every frame that the game or egui asks
/// for at once, waiting for any tasks to finish.
fn settle(window: &mut TestWindow) {
    window.step();
    for _ in 0..MAX_ANIMATED_FRAMES {
        while window.state().is_busy() {
            draw_next_frame(window);
        }
        if !window.ctx.has_requested_repaint() && !window.state_mut().is_frame_due() {
            return;
        }
        window.step();
    }
}

/// Adds the interface to a game, in a window of `size` points, and draws its first frames.
fn open_window(mut test: TestGame, size: Vec2) -> TestWindow {
    test.app.add_plugins(super::plugin);
    test.app.add_systems(PostUpdate, run_egui_pass);
    let frame = |ui: &mut Ui, test: &mut TestGame| {
        let world = test.app.world_mut();
        world.resource_mut::<WindowSpace>().begin_pass(ui.ctx());
        world.insert_resource(InEguiPass);
        test.run_frame(FRAME);
    };
    let mut window = Harness::builder()
        .with_size(size)
        .build_ui_state(frame, test);
    settle(&mut window);
    window
}

/// Opens a window that is paused on `pattern`, and set to play at full speed.
fn open(pattern: Pattern) -> TestWindow {
    open_at_size(pattern, USUAL_SIZE)
}

fn open_at_size(pattern: Pattern, size: Vec2) -> TestWindow {
    open_window(TestGame::paused(pattern, FULL_SPEED), size)
}

/// Opens a window as a new player does, with no arguments and nothing stored.
fn first_launch() -> TestWindow {
    open_window(TestGame::launch(Launch::default()), USUAL_SIZE)
}

/// True if the label of some widget contains `label`.
fn has(window: &TestWindow, label: &str) -> bool {
    window.query_all_by_label_contains(label).next().is_some()
}

/// Fails the test unless the label of some widget contains `text`.
#[track_caller]
fn assert_shows(window: &TestWindow, text: &str) {
    assert!(has(window, text), "the window does not say {text:?}");
}

/// Sends a message to the game, and then draws the interface.
fn send(window: &mut TestWindow, message: impl Message) {
    window.state_mut().send(message);
    settle(window);
}

/// Runs the game until `done`, and then draws the interface.
fn until(window: &mut TestWindow, done: impl Fn(&TestGame) -> bool) {
    window.state_mut().until(done);
    settle(window);
}

fn play_to_end(window: &mut TestWindow) {
    window.state_mut().play_to_end();
    settle(window);
}

/// Clicks the one widget whose label is exactly `label`, which must be within the window.
#[track_caller]
fn click(window: &mut TestWindow, label: &str) {
    let widget = window.get_by_label(label);
    let is_in_window = window.ctx.content_rect().contains(widget.rect().center());
    assert!(is_in_window, "{label:?} is outside the window");
    widget.click();
    settle(window);
}

/// Clicks the widgets with these labels, one after another.
fn click_each(window: &mut TestWindow, labels: &[&str]) {
    for label in labels {
        click(window, label);
    }
}

fn press(window: &mut TestWindow, key: Key) {
    window.key_press(key);
    settle(window);
}

/// Does what the key for the pattern search does. The interface reads this message itself, so the
/// frame that delivers it must have an egui pass, which [`send`] would not give it.
fn press_search_key(window: &mut TestWindow) {
    window.state_mut().write(LayoutCommand::SearchPatterns);
    settle(window);
}

/// Types into whichever field has the keyboard focus.
fn type_text(window: &mut TestWindow, text: &str) {
    window.event(Event::Text(text.into()));
    settle(window);
}

/// Replaces the text in the field with this label, and leaves the focus there.
fn type_into(window: &mut TestWindow, label: &str, text: &str) {
    let fields = [Role::TextInput, Role::MultilineTextInput];
    let is_field = |role| window.query_by_role_and_label(role, label);
    fields.into_iter().find_map(is_field).unwrap().focus();
    settle(window);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    type_text(window, text);
    assert_eq!(*window.state().get::<KeyFocus>(), KeyFocus::Captured);
}

/// Replaces the text in the field with this label, and presses Enter.
fn enter(window: &mut TestWindow, label: &str, text: &str) {
    type_into(window, label, text);
    press(window, Key::Enter);
}

/// Drags with the left mouse button between two points of the window.
fn drag(window: &mut TestWindow, from: Pos2, to: Pos2) {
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
    settle(window);
}
