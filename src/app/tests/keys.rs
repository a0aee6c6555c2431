//! Tests of the keyboard shortcuts.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::{Entity, KeyCode, State};
use bevy::window::WindowEvent;

use super::{Clipboard, TestGame};
use crate::app::camera::{FollowMode, Viewpoint};
use crate::app::common::{Settings, Tab};
use crate::app::editing::{Selection, Tool};
use crate::app::input::{KeyFocus, ModifiersUp};
use crate::life::testing::parse_board;

/// Queues the press or release of a key, without running a frame.
fn queue_key(test: &mut TestGame, key_code: KeyCode, logical_key: Key, state: ButtonState) {
    test.write(WindowEvent::KeyboardInput(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }));
}

/// Queues the press and the release of a key, without running a frame.
fn tap(test: &mut TestGame, code: KeyCode, key: Key) {
    queue_key(test, code, key.clone(), Pressed);
    queue_key(test, code, key, Released);
}

fn letter(text: &str) -> Key {
    Key::Character(text.into())
}

#[test]
fn keys_reach_the_game_only_when_no_widget_has_them() {
    let mut test = TestGame::with_pattern("acorn");
    for focus in [KeyFocus::Board, KeyFocus::Widget, KeyFocus::Captured] {
        test.send(focus);
        tap(&mut test, KeyCode::Space, Key::Space);
        test.settle();
        assert_eq!(test.board().generation, 1);
    }
}

#[test]
fn keys_that_arrive_in_one_frame_act_in_their_order() {
    let mut test = TestGame::with_pattern("acorn");
    tap(&mut test, KeyCode::KeyE, letter("e"));
    tap(&mut test, KeyCode::KeyD, letter("d"));
    queue_key(&mut test, KeyCode::ControlLeft, Key::Control, Pressed);
    tap(&mut test, KeyCode::KeyA, letter("a"));
    queue_key(&mut test, KeyCode::ControlLeft, Key::Control, Released);
    test.settle();
    let drawn = test.board().cells.moved_to_origin();
    assert_eq!(drawn, parse_board("o!").cells);
    assert_eq!(test.get::<Selection>().area(), test.board().cells.bounds());
}

#[test]
fn a_letter_is_found_by_its_place_on_a_layout_without_latin_letters() {
    let mut test = TestGame::with_pattern("acorn");
    tap(&mut test, KeyCode::Space, Key::Space);
    tap(&mut test, KeyCode::Space, Key::Space);
    tap(&mut test, KeyCode::KeyB, letter("и"));
    test.settle();
    assert_eq!(test.board().generation, 1);
}

#[test]
fn the_l_key_never_closes_the_patterns_tab() {
    let mut test = TestGame::with_pattern("acorn");
    for _ in 0..2 {
        tap(&mut test, KeyCode::KeyL, letter("l"));
        test.settle();
        assert_eq!(**test.get::<State<Tab>>(), Tab::Patterns);
    }
}

#[test]
fn a_modifier_that_comes_up_under_another_name_is_not_left_down() {
    let mut test = TestGame::with_pattern("acorn");
    queue_key(&mut test, KeyCode::AltLeft, Key::Alt, Pressed);
    queue_key(&mut test, KeyCode::ShiftLeft, Key::Shift, Pressed);
    tap(&mut test, KeyCode::Space, Key::Space);
    queue_key(&mut test, KeyCode::AltLeft, Key::Meta, Released);
    queue_key(&mut test, KeyCode::ShiftLeft, Key::GroupNext, Released);
    tap(&mut test, KeyCode::Space, Key::Space);
    test.settle();
    assert_eq!(test.board().generation, 1);
}

#[test]
fn a_tool_is_chosen_by_its_digit_or_by_the_key_that_golly_has_for_it() {
    let mut test = TestGame::empty();
    for (code, key, tool) in [
        (KeyCode::Digit2, letter("2"), Tool::Line),
        (KeyCode::Digit3, letter("3"), Tool::Select),
        (KeyCode::Digit4, letter("4"), Tool::Pan),
        (KeyCode::Digit1, letter("1"), Tool::Draw),
        (KeyCode::F4, Key::F4, Tool::Select),
        (KeyCode::F5, Key::F5, Tool::Pan),
        (KeyCode::F2, Key::F2, Tool::Draw),
    ] {
        tap(&mut test, code, key);
        test.settle();
        assert_eq!(*test.get::<Tool>(), tool);
    }
}

#[test]
fn shift_counts_only_with_a_letter_that_has_a_shortcut_with_it() {
    let mut test = TestGame::with_cells("2o998b2o$2o998b2o!");
    test.select([0, 0], [99, 9]);
    queue_key(&mut test, KeyCode::ShiftLeft, Key::Shift, Pressed);
    tap(&mut test, KeyCode::KeyF, letter("F"));
    test.settle();
    test.until_view_rests();
    let seen = test.get::<Viewpoint>().visible();
    assert!(seen.covers(test.get::<Selection>().area().unwrap()));
    assert!(seen.width() < 130, "{seen:?}");

    tap(&mut test, KeyCode::KeyE, letter("E"));
    test.settle();
    assert!(test.board().cells.is_empty());

    // With nothing selected, the same keys fit the whole board.
    tap(&mut test, KeyCode::KeyF, letter("F"));
    test.settle();
    assert_eq!(*test.get::<FollowMode>(), FollowMode::Everything);
}

#[test]
fn ctrl_shift_o_opens_the_clipboard() {
    let mut test = TestGame::empty();
    test.app.insert_resource(Clipboard("3o!".into()));
    queue_key(&mut test, KeyCode::ControlLeft, Key::Control, Pressed);
    queue_key(&mut test, KeyCode::ShiftLeft, Key::Shift, Pressed);
    tap(&mut test, KeyCode::KeyO, letter("O"));
    test.until(|test| test.population() == 3);
}

#[test]
fn modifiers_whose_release_was_never_reported_do_not_stick() {
    let mut test = TestGame::with_pattern("acorn");
    queue_key(&mut test, KeyCode::SuperLeft, Key::Super, Pressed);
    queue_key(&mut test, KeyCode::ShiftLeft, Key::Shift, Pressed);
    test.settle();
    test.write(ModifiersUp(vec![Key::Shift]));
    tap(&mut test, KeyCode::KeyA, letter("a"));
    test.settle();
    assert_eq!(test.get::<Selection>().area(), test.board().cells.bounds());

    test.write(ModifiersUp(vec![Key::Shift, Key::Super]));
    tap(&mut test, KeyCode::KeyE, letter("e"));
    test.settle();
    assert!(test.board().cells.is_empty());
}

#[test]
fn ctrl_with_plus_and_minus_sets_the_text_size_even_in_a_dialog() {
    let mut test = TestGame::empty();
    let speed = test.speed();
    test.send(KeyFocus::Captured);
    queue_key(&mut test, KeyCode::ControlLeft, Key::Control, Pressed);
    let mut size_after = |signs: &str| {
        for sign in signs.split(' ') {
            let shift = if sign == "+" { Pressed } else { Released };
            queue_key(&mut test, KeyCode::ShiftLeft, Key::Shift, shift);
            tap(&mut test, KeyCode::Equal, letter(sign));
        }
        test.settle();
        test.get::<Settings>().text_scale
    };
    assert_eq!(size_after("= +"), 1.5);
    assert_eq!(size_after("+ + -"), 1.5);
    assert_eq!(size_after("0"), 1.0);
    assert_eq!(size_after("- -"), 0.75);
    assert_eq!(test.speed(), speed);
}
