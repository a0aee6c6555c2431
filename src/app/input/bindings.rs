//! The one table of keys. The keyboard, the tooltips and the help sheet all read it.

use std::any::Any;
use std::sync::LazyLock;

use bevy::input::keyboard::Key;
use bevy::prelude::{Commands, Message};

use super::escape::Escape;
use crate::app::camera::CameraCommand;
use crate::app::editing::{ClipboardCommand, HandCommand, SelectionCommand, ToggleCell};
use crate::app::explore::Identify;
use crate::app::files::{ChooseFile, FileUse};
use crate::app::following::FollowCommand;
use crate::app::games::GameCommand;
use crate::app::layout::{LayoutCommand, Tab};
use crate::app::playback::{PlaybackCommand, SpeedCommand};
use crate::app::seeding::SeedingCommand;
use crate::app::why::WhyCommand;
use crate::life::geometry::{Point, Turn};

/// A message that a key or a button can stand for. Each feature has message types of its own, and
/// this trait lets one table hold them all.
pub trait Intent: Any + Send + Sync {
    /// Writes a copy of the message.
    fn send(&self, commands: &mut Commands);

    /// Whether `other` is the same message.
    fn is(&self, other: &dyn Any) -> bool;
}

impl<M: Message + Clone + PartialEq> Intent for M {
    fn send(&self, commands: &mut Commands) {
        commands.write_message(self.clone());
    }

    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A key with its modifiers.
#[derive(Clone, Debug, PartialEq)]
pub enum Chord {
    /// A character, in either case.
    Sign(char),
    /// A key that types nothing.
    Named(Key),
    /// Such a key with Shift.
    Shift(Key),
    /// A letter with Ctrl, or Cmd on a Mac.
    Control(char),
    /// The same with Shift too.
    ControlShift(char),
}

/// One row of the table.
pub struct Binding {
    /// What the keys ask for.
    pub intent: Box<dyn Intent>,
    /// What that does, in the player's words.
    pub meaning: &'static str,
    /// Whether holding a key down asks again and again.
    pub repeats: bool,
    chords: Vec<Chord>,
}

fn once<const N: usize>(chords: [Chord; N], intent: impl Intent, meaning: &'static str) -> Binding {
    Binding {
        intent: Box::new(intent),
        meaning,
        repeats: false,
        chords: chords.into(),
    }
}

fn held<const N: usize>(chords: [Chord; N], intent: impl Intent, meaning: &'static str) -> Binding {
    Binding {
        repeats: true,
        ..once(chords, intent, meaning)
    }
}

/// Every key, in the order of the help sheet.
pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let groups = [playing(), looking(), editing(), opening()];
    groups.into_iter().flatten().collect()
});

const ARROWS: [(Key, Point); 4] = [
    (Key::ArrowLeft, Point::new(-1, 0)),
    (Key::ArrowRight, Point::new(1, 0)),
    (Key::ArrowUp, Point::new(0, -1)),
    (Key::ArrowDown, Point::new(0, 1)),
];

fn playing() -> Vec<Binding> {
    use Chord::{Named, Sign};
    use PlaybackCommand::{PlayOrPause, Restart, Step, StepBack};
    vec![
        once([Named(Key::Enter)], PlayOrPause, "Play or pause"),
        held([Named(Key::Space)], Step, "One step forward"),
        held(
            [Sign('B'), Named(Key::Backspace)],
            StepBack,
            "One step back",
        ),
        held([Sign('+'), Sign('=')], SpeedCommand::Faster, "Faster"),
        held([Sign('-')], SpeedCommand::Slower, "Slower"),
        once([Sign('R')], Restart, "Back to the start"),
        once([Sign('N')], SeedingCommand::NewBoard, "A new random board"),
        once([Sign('E')], GameCommand::Clear, "An empty board to draw on"),
    ]
}

fn looking() -> Vec<Binding> {
    use Chord::{Named, Sign};
    let mut bindings = vec![
        held([Sign(']')], CameraCommand::ZoomIn, "Zoom in"),
        held([Sign('[')], CameraCommand::ZoomOut, "Zoom out"),
        once(
            [Sign('F')],
            FollowCommand::Fit,
            "Fit every cell in view, and follow them",
        ),
        once(
            [Sign('W')],
            WhyCommand::Toggle,
            "Show why cells are born and die",
        ),
        once(
            [Sign('I')],
            Identify,
            "Identify the selection, or the board",
        ),
    ];
    for (arrow, direction) in ARROWS {
        bindings.push(held(
            [Named(arrow)],
            CameraCommand::Pan(direction),
            "Move the view",
        ));
    }
    bindings
}

fn editing() -> Vec<Binding> {
    use Chord::{Control, ControlShift, Named, Shift, Sign};
    let turn = HandCommand::Turn;
    let mut bindings = vec![
        held([Control('Z')], GameCommand::Undo, "Undo"),
        held([ControlShift('Z'), Control('Y')], GameCommand::Redo, "Redo"),
        once([Named(Key::Escape)], Escape, "Let go, or close"),
        once(
            [Sign('D')],
            ToggleCell,
            "Flip a cell, or place what you hold",
        ),
        once(
            [Control('A')],
            SelectionCommand::SelectAll,
            "Select everything",
        ),
        once([Control('X')], ClipboardCommand::Cut, "Cut the selection"),
        once(
            [Control('C')],
            ClipboardCommand::Copy,
            "Copy the selection, or the board",
        ),
        once([Control('V')], ClipboardCommand::Paste, "Paste a pattern"),
        once(
            [Named(Key::Delete)],
            SelectionCommand::Delete,
            "Delete the selected cells",
        ),
        once(
            [Sign('<')],
            turn(Turn::ANTICLOCKWISE),
            "Rotate anticlockwise",
        ),
        once([Sign('>')], turn(Turn::CLOCKWISE), "Rotate clockwise"),
        once([Sign('X')], turn(Turn::FLIP_X), "Flip left to right"),
        once([Sign('Y')], turn(Turn::FLIP_Y), "Flip top to bottom"),
        held(
            [Sign('P')],
            HandCommand::NextPhase,
            "Step only what you hold or have selected",
        ),
    ];
    for (arrow, direction) in ARROWS {
        let meaning = "Move the selection, or else the view, by one cell";
        bindings.push(held(
            [Shift(arrow)],
            SelectionCommand::Nudge(direction),
            meaning,
        ));
    }
    bindings
}

fn opening() -> Vec<Binding> {
    use Chord::{Control, Named, Sign};
    use LayoutCommand::{Toggle, ToggleFullScreen, ToggleHelp, TogglePanel};
    vec![
        once(
            [Control('O')],
            ChooseFile(FileUse::Open),
            "Open a pattern or a game",
        ),
        once([Control('S')], ChooseFile(FileUse::Save), "Save the board"),
        once(
            [Sign('L')],
            LayoutCommand::SearchPatterns,
            "Search the patterns",
        ),
        once(
            [Sign('C')],
            Toggle(Tab::Discover),
            "Count what is on the board",
        ),
        once([Sign('H')], TogglePanel, "Hide or show the panel"),
        once([Named(Key::F11)], ToggleFullScreen, "Full screen"),
        once(
            [Named(Key::F1), Sign('?')],
            ToggleHelp,
            "The rules and the keys",
        ),
    ]
}

impl Chord {
    fn name(&self) -> String {
        let control = if cfg!(target_os = "macos") {
            "Cmd"
        } else {
            "Ctrl"
        };
        let key_name = |key: &Key| {
            format!("{key:?}")
                .replace("Arrow", "")
                .replace("Escape", "Esc")
        };
        match self {
            Self::Sign(sign) => sign.to_string(),
            Self::Named(key) => key_name(key),
            Self::Shift(key) => format!("Shift+{}", key_name(key)),
            Self::Control(sign) => format!("{control}+{sign}"),
            Self::ControlShift(sign) => format!("{control}+Shift+{sign}"),
        }
    }
}

/// The binding that has this chord.
pub fn bound_to(chord: &Chord) -> Option<&'static Binding> {
    BINDINGS
        .iter()
        .find(|binding| binding.chords.contains(chord))
}

/// "B, Backspace".
pub fn key_names<'a>(bindings: impl IntoIterator<Item = &'a Binding>) -> String {
    let chords = bindings.into_iter().flat_map(|binding| &binding.chords);
    chords.map(Chord::name).collect::<Vec<_>>().join(", ")
}

/// What a message does and which keys send it, if any do.
pub fn tooltip(intent: &impl Intent) -> Option<String> {
    let binding = BINDINGS.iter().find(|binding| binding.intent.is(intent))?;
    Some(format!("{}  ({})", binding.meaning, key_names([binding])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for binding in BINDINGS.iter() {
            for chord in &binding.chords {
                assert!(std::ptr::eq(bound_to(chord).unwrap(), binding), "{chord:?}");
            }
        }
    }

    #[test]
    fn a_tooltip_names_the_keys_of_its_own_message() {
        let step = tooltip(&PlaybackCommand::Step);
        assert_eq!(step.as_deref(), Some("One step forward  (Space)"));
        assert_eq!(tooltip(&PlaybackCommand::Replay), None);
    }
}
