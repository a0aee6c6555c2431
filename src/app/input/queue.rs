//! Gives each key press a frame of its own, and keeps clicks in their place among the keys.
//!
//! Several presses can arrive between two frames. Taken together they would be misread: egui
//! applies the modifiers that are held at the end of the frame to all of them, so a quick Ctrl+A
//! types an A; and two commands would be answered in the order of their systems, not of the keys.
//! So [`KeyboardInput`] is withheld from all its readers, and written again at a steady pace.
//! A click must then wait for the keys before it, or it would take the focus from a text field and
//! leave the rest of the word to the game's shortcuts.

use std::collections::VecDeque;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::app::common::RedrawRequest;
use crate::app::schedule::FrameStep;

/// Adds the [`KeyQueue`], and the systems that pass its keys on one press a frame, before anything
/// else reads them.
pub fn plugin(app: &mut App) {
    app.init_resource::<KeyQueue>();
    app.add_message::<WindowEvent>()
        .add_message::<KeyboardInput>()
        .add_message::<ModifiersUp>();
    app.add_systems(
        PreUpdate,
        (queue_missed_releases, queue_keys, forward_queued_keys)
            .chain()
            .in_set(FrameStep::QueueInput),
    );
}

/// Announces that these modifier keys were up before any of this frame's key events, whether or not
/// their release was reported.
#[derive(Message)]
pub struct ModifiersUp(pub Vec<Key>);

/// The key events that wait to be passed on, one press a frame, and the keys that are held down.
#[derive(Resource, Default)]
pub struct KeyQueue {
    waiting: VecDeque<QueuedInput>,
    /// True if it is a mouse button's turn to be pressed or released in this frame.
    is_button_due: bool,
    /// The keys that are down, each with the event of its press. A key may come up under another
    /// name, as Alt does under Shift, and would then seem to be held for ever.
    held: HashMap<KeyCode, KeyboardInput>,
}

/// An event that waits in the [`KeyQueue`] for its frame.
enum QueuedInput {
    Key(KeyboardInput),
    /// A mouse button went down or up. The interface holds the event itself.
    MouseButton,
}

impl KeyQueue {
    /// True if the next press or release of a mouse button has to wait for keys that came before
    /// it.
    pub fn delays_mouse_button(&self) -> bool {
        let is_button = |next: &QueuedInput| matches!(next, QueuedInput::MouseButton);
        !self.is_button_due && self.waiting.iter().any(is_button)
    }

    /// True if every key and mouse button that was pressed has been passed on.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// True if any of the logical keys in `meanings` is held down.
    pub(super) fn is_any_held(&self, meanings: &[Key]) -> bool {
        let mut presses = self.held.values();
        presses.any(|press| meanings.contains(&press.logical_key))
    }
}

/// True if `key` is Shift, Ctrl, Alt or another key that only modifies others.
fn is_modifier(key: &Key) -> bool {
    matches!(
        key,
        Key::Shift | Key::Control | Key::Alt | Key::Meta | Key::Super
    )
}

/// Adds a release to the [`KeyQueue`] for each held modifier that the desktop says is up.
fn queue_missed_releases(mut reports: MessageReader<ModifiersUp>, mut queue: ResMut<KeyQueue>) {
    for ModifiersUp(up) in reports.read() {
        let KeyQueue { waiting, held, .. } = &mut *queue;
        for press in held.values().filter(|key| up.contains(&key.logical_key)) {
            waiting.push_back(QueuedInput::Key(KeyboardInput {
                state: ButtonState::Released,
                ..press.clone()
            }));
        }
    }
}

/// Adds this frame's key events to the [`KeyQueue`], with a placeholder for each mouse button event
/// among them.
fn queue_keys(mut events: MessageReader<WindowEvent>, mut queue: ResMut<KeyQueue>) {
    for event in events.read() {
        match event {
            // A key that is held down repeats no faster than frames are drawn.
            WindowEvent::KeyboardInput(key) if !key.repeat || queue.is_empty() => {
                queue.waiting.push_back(QueuedInput::Key(key.clone()));
            }
            WindowEvent::MouseButtonInput(_) => queue.waiting.push_back(QueuedInput::MouseButton),
            _ => {}
        }
    }
}

/// Replaces this frame's [`KeyboardInput`] messages with events from the [`KeyQueue`], up to the
/// first mouse button or the first press of a key that is not a modifier.
fn forward_queued_keys(
    mut queue: ResMut<KeyQueue>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    redraw: Res<RedrawRequest>,
) {
    keys.clear();
    let mut has_pressed = false;
    queue.is_button_due = false;
    // A modifier stays down for the rest of a frame in which anything was pressed.
    while let Some(next) = queue.waiting.pop_front_if(|next| match next {
        QueuedInput::Key(key) => key.state.is_pressed() || !has_pressed,
        QueuedInput::MouseButton => true,
    }) {
        let QueuedInput::Key(mut key) = next else {
            queue.is_button_due = true;
            break;
        };
        let is_press = key.state.is_pressed();
        if is_press {
            queue.held.insert(key.key_code, key.clone());
        } else if let Some(press) = queue.held.remove(&key.key_code) {
            key.logical_key = press.logical_key;
        }
        let ends_frame = is_press && !is_modifier(&key.logical_key);
        keys.write(key);
        has_pressed |= is_press;
        if ends_frame {
            break;
        }
    }
    if !queue.is_empty() {
        redraw.request_now();
    }
}
