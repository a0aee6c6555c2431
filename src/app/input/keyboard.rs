//! Finds the binding of each key that is pressed, unless a widget has the keys.

use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{Chord, bound_to};
use super::queue::KeyQueue;
use crate::app::stage::Stage;

/// Reads the keys, and keeps the [`Focus`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_message::<Focus>();
    app.configure_sets(PreUpdate, Stage::Input.after(InputSystems));
    app.add_systems(
        PreUpdate,
        (follow_focus, read_keys).chain().in_set(KeySystems),
    );
    app.configure_sets(PreUpdate, KeySystems.in_set(Stage::Input));
}

/// The systems that write the messages of keys.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeySystems;

/// Who gets the keys. The interface writes it as a message whenever that changes.
#[derive(Resource, Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// The game gets them all.
    #[default]
    Board,
    /// A list takes the up and down arrows.
    List,
    /// A widget that the player reached with Tab takes Space, Enter, Esc and the arrows.
    Widget,
    /// A text field, a menu or a dialog takes them all.
    Captured,
}

impl Focus {
    fn lets_through(self, key: &Key, has_shift: bool) -> bool {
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

fn follow_focus(mut changes: MessageReader<Focus>, mut focus: ResMut<Focus>) {
    if let Some(&latest) = changes.read().last() {
        *focus = latest;
    }
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    queue: Res<KeyQueue>,
    focus: Res<Focus>,
    mut commands: Commands,
) {
    for key in keys.read() {
        // Chords with Alt belong to the desktop.
        let is_for_game = focus.lets_through(&key.logical_key, queue.holds(&[Key::Shift]))
            && !queue.holds(&[Key::Alt, Key::Meta]);
        if !key.state.is_pressed() || !is_for_game {
            continue;
        }
        if let Some(binding) = chord(key, &queue).as_ref().and_then(bound_to)
            && (binding.repeats || !key.repeat)
        {
            binding.intent.send(&mut commands);
        }
    }
}

fn chord(key: &KeyboardInput, queue: &KeyQueue) -> Option<Chord> {
    let shift = queue.holds(&[Key::Shift]);
    let control = queue.holds(&[Key::Control, Key::Super]);
    let Key::Character(text) = &key.logical_key else {
        let shifted = Chord::Shift(key.logical_key.clone());
        let is_shifted = shift && bound_to(&shifted).is_some();
        return Some(if is_shifted {
            shifted
        } else {
            Chord::Named(key.logical_key.clone())
        });
    };
    let typed = text.chars().next().filter(char::is_ascii_graphic);
    let sign = typed
        .or_else(|| letter_in_place_of(key.key_code))?
        .to_ascii_uppercase();
    Some(match (control, shift) {
        (true, true) => Chord::ControlShift(sign),
        (true, false) => Chord::Control(sign),
        (false, _) => Chord::Sign(sign),
    })
}

/// On a layout without Latin letters, the key's place stands in for its letter.
fn letter_in_place_of(code: KeyCode) -> Option<char> {
    format!("{code:?}").strip_prefix("Key")?.chars().next()
}
