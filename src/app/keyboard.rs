//! Keys to commands.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::Stage;
use super::action::{Action, Command};
use super::bindings::Chord;
use super::layout::{Focus, Layout};

pub fn plugin(app: &mut App) {
    app.add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>();
    app.add_systems(PreUpdate, read_keys.in_set(Stage::Collect));
}

/// Followed key by key, because a quick chord can be pressed and released within one frame.
#[derive(Default)]
struct Modifiers {
    control: bool,
    shift: bool,
    alt: bool,
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<Modifiers>,
    layout: Res<Layout>,
    mut actions: MessageWriter<Action>,
) {
    for key in keys.read() {
        let pressed = key.state.is_pressed();
        match key.logical_key {
            Key::Control | Key::Super => held.control = pressed,
            Key::Shift => held.shift = pressed,
            Key::Alt | Key::Meta => held.alt = pressed,
            _ if pressed && !held.alt && reaches_game(&key.logical_key, layout.focus) => {
                let command = chord(key, &held).as_ref().and_then(Command::bound_to);
                actions.write_batch(
                    command
                        .filter(|&command| !key.repeat || repeats(command))
                        .map(Action::from),
                );
            }
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        *held = Modifiers::default();
    }
}

fn reaches_game(key: &Key, focus: Focus) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
    match focus {
        Focus::Board => true,
        Focus::Widget => !matches!(
            key,
            Space | Enter | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown
        ),
        Focus::Captured => false,
    }
}

fn chord(key: &KeyboardInput, held: &Modifiers) -> Option<Chord> {
    let Key::Character(text) = &key.logical_key else {
        let shifted = Chord::Shift(key.logical_key.clone());
        return Some(if held.shift && Command::bound_to(&shifted).is_some() {
            shifted
        } else {
            Chord::Named(key.logical_key.clone())
        });
    };
    // On a layout without Latin letters, the key's place stands in for its letter.
    let by_place = || {
        format!("{:?}", key.key_code)
            .strip_prefix("Key")?
            .chars()
            .next()
    };
    let sign = text
        .chars()
        .next()
        .filter(char::is_ascii_graphic)
        .or_else(by_place)?
        .to_ascii_uppercase();
    Some(match (held.control, held.shift) {
        (true, true) => Chord::ControlShift(sign),
        (true, false) => Chord::Control(sign),
        (false, _) => Chord::Sign(sign),
    })
}

fn repeats(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        Step | StepBack
            | Faster
            | Slower
            | Undo
            | Redo
            | ZoomIn
            | ZoomOut
            | Pan(..)
            | Nudge(..)
            | NextPhase
    )
}
