//! Sends the message that is bound to each pressed key, unless a widget has the keyboard focus.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{Chord, binding_for, is_bound};
use super::queue::KeyQueue;
use crate::app::common::{AddRequest, Screen};
use crate::app::editing::Selection;
use crate::app::schedule::FrameStep;

/// True if Backspace deletes the selection, as Delete does. Most Macs have no key that deletes
/// forward, and their Backspace is labelled "delete".
const BACKSPACE_DELETES: bool = cfg!(target_os = "macos");

/// Adds the systems that track the [`KeyFocus`] and turn key presses into messages.
pub fn plugin(app: &mut App) {
    app.init_resource::<KeyFocus>().add_request::<KeyFocus>();
    app.add_systems(
        PreUpdate,
        (apply_focus_changes, read_keys)
            .chain()
            .in_set(FrameStep::ReadInput),
    );
}

/// Which keys the interface keeps for itself, so that they do not act as the game's shortcuts. The
/// interface writes this as a message whenever it changes.
#[derive(Resource, Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyFocus {
    /// The game gets every key.
    #[default]
    Board,
    /// A list takes the up and down arrows.
    List,
    /// A widget that the player reached with Tab takes Space, Enter, Esc and the arrows.
    Widget,
    /// A text field, a menu or a dialog takes every key.
    Captured,
}

impl KeyFocus {
    /// True if `key` acts as one of the game's shortcuts under this focus.
    fn passes_to_game(self, key: &Key, has_shift: bool) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
        let works_widgets = matches!(
            key,
            Space | Enter | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown
        );
        match self {
            Self::Board => true,
            Self::List => has_shift || !matches!(key, ArrowUp | ArrowDown),
            Self::Widget => !works_widgets,
            Self::Captured => false,
        }
    }
}

/// Copies the latest [`KeyFocus`] that the interface has reported into the resource.
fn apply_focus_changes(mut changes: MessageReader<KeyFocus>, mut focus: ResMut<KeyFocus>) {
    if let Some(&latest) = changes.read().last() {
        *focus = latest;
    }
}

/// Looks up each key that was pressed in the table of shortcuts, and sends the message that it is
/// bound to.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    queue: Res<KeyQueue>,
    (focus, screen): (Res<KeyFocus>, Res<State<Screen>>),
    selection: Res<Selection>,
    mut commands: Commands,
) {
    let held = Modifiers {
        shift: queue.is_any_held(&[Key::Shift]),
        control: queue.is_any_held(&[Key::Control, Key::Super]),
        control_and_command: queue.is_any_held(&[Key::Control]) && queue.is_any_held(&[Key::Super]),
        alt: queue.is_any_held(&[Key::Alt, Key::Meta]),
    };
    let backspace_deletes = BACKSPACE_DELETES && selection.area().is_some();
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let chord = match &key.logical_key {
            Key::Character(text) => typing_chord(text, key.key_code, held),
            Key::Backspace if backspace_deletes => named_chord(&Key::Delete, held),
            named => named_chord(named, held),
        };
        if let Some(binding) = chord.and_then(|chord| binding_for(&chord, **screen))
            && (binding.ignores_focus || focus.passes_to_game(&key.logical_key, held.shift))
            && (binding.repeats || !key.repeat)
        {
            binding.action.send(&mut commands);
        }
    }
}

/// The modifier keys that are held down.
#[derive(Clone, Copy)]
struct Modifiers {
    shift: bool,
    /// True if Ctrl is down, or a Mac's Cmd, which stands for it.
    control: bool,
    /// True if Ctrl and Cmd are both down.
    control_and_command: bool,
    /// True if Alt is down. Chords with Alt are left to the desktop, except where Alt is needed to
    /// type a punctuation mark.
    alt: bool,
}

/// Returns the chord for a key that types nothing, or `None` if Alt is held. Shift counts only if
/// the key has a shortcut with Shift.
fn named_chord(key: &Key, held: Modifiers) -> Option<Chord> {
    let shifted = Chord::Shift(key.clone());
    if held.alt {
        None
    } else if held.shift && is_bound(&shifted) {
        Some(shifted)
    } else {
        Some(Chord::Named(key.clone()))
    }
}

/// Returns the chord for a key that types `text`. Where the game has no use for that character, as
/// on a layout without Latin letters, the key stands for what a US keyboard has in its place.
/// Shift counts only with a letter, since a sign may need it to be typed at all. Without Ctrl, it
/// counts only if the letter has a shortcut with Shift.
fn typing_chord(text: &str, place: KeyCode, held: Modifiers) -> Option<Chord> {
    let typed = text.chars().next()?;
    let has_use = is_bound(&Chord::Char(typed)) || is_bound(&Chord::Ctrl(typed));
    // German and French Macs type the brackets with Option.
    if held.alt {
        return (has_use && typed.is_ascii_punctuation()).then_some(Chord::Char(typed));
    }
    let character = if has_use || typed.is_ascii_alphabetic() {
        typed.to_ascii_uppercase()
    } else if typed.is_ascii() {
        us_sign_at(place, held.shift)?
    } else {
        us_sign_at(place, held.shift).or_else(|| us_letter_at(place))?
    };
    let shifted = Chord::ShiftLetter(character);
    Some(match (held.control, held.shift) {
        _ if held.control_and_command => Chord::CtrlCmd(character),
        (true, true) if character.is_alphabetic() => Chord::CtrlShift(character),
        (true, _) => Chord::Ctrl(character),
        (false, true) if is_bound(&shifted) => shifted,
        (false, _) => Chord::Char(character),
    })
}

/// Returns the sign that a US keyboard types with the physical key `place`, for the digits that
/// choose a tool and the marks that zoom, rotate and open the help.
fn us_sign_at(place: KeyCode, has_shift: bool) -> Option<char> {
    match (place, has_shift) {
        (KeyCode::Digit1, false) => Some('1'),
        (KeyCode::Digit2, false) => Some('2'),
        (KeyCode::Digit3, false) => Some('3'),
        (KeyCode::Digit4, false) => Some('4'),
        (KeyCode::BracketLeft, false) => Some('['),
        (KeyCode::BracketRight, false) => Some(']'),
        (KeyCode::Comma, true) => Some('<'),
        (KeyCode::Period, true) => Some('>'),
        (KeyCode::Slash, true) => Some('?'),
        _ => None,
    }
}

/// Returns the letter that a US keyboard has on the physical key `place`, if it has one.
fn us_letter_at(place: KeyCode) -> Option<char> {
    format!("{place:?}").strip_prefix("Key")?.chars().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zoom_and_rotation_can_be_typed_on_other_layouts() {
        let held = |shift, alt| Modifiers {
            shift,
            alt,
            control: false,
            control_and_command: false,
        };
        let plain = held(false, false);
        let shift = held(true, false);
        let option = held(false, true);
        let both = held(true, true);
        for (layout, text, place, held, expected) in [
            ("Russian", "х", KeyCode::BracketLeft, plain, Some('[')),
            ("Russian", "Ю", KeyCode::Period, shift, Some('>')),
            ("Arabic", "د", KeyCode::BracketRight, plain, Some(']')),
            ("Arabic", ",", KeyCode::Comma, shift, Some('<')),
            ("German Mac", "]", KeyCode::Digit6, option, Some(']')),
            ("French Mac", "[", KeyCode::Digit5, both, Some('[')),
            ("German", "+", KeyCode::BracketRight, plain, Some('+')),
            ("French", "é", KeyCode::Digit2, plain, Some('2')),
            ("French", "2", KeyCode::Digit2, shift, Some('2')),
            ("Dvorak", "W", KeyCode::Comma, shift, Some('W')),
            ("Dvorak", ",", KeyCode::KeyW, plain, None),
            ("American", "n", KeyCode::KeyN, option, None),
        ] {
            let chord = typing_chord(text, place, held);
            assert_eq!(chord, expected.map(Chord::Char), "{layout}: {text}");
        }
    }

    #[test]
    fn ctrl_with_cmd_is_a_chord_of_its_own() {
        let held = Modifiers {
            shift: false,
            alt: false,
            control: true,
            control_and_command: true,
        };
        let chord = typing_chord("f", KeyCode::KeyF, held);
        assert_eq!(chord, Some(Chord::CtrlCmd('F')));
    }
}
