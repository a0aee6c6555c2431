//! The one table of keyboard shortcuts. The keyboard, the tooltips and the help dialog all read it.

use std::any::Any;
use std::sync::LazyLock;

use bevy::input::keyboard::Key;
use bevy::prelude::{Commands, Message};
use itertools::Itertools;

use self::Chord::{Char, Ctrl, CtrlCmd, CtrlShift, Named, Shift, ShiftLetter};
use super::escape::Escape;
use crate::app::building::{PlaceCommand, TogglePaths};
use crate::app::camera::{CameraCommand, FollowCommand};
use crate::app::common::{LayoutCommand, Screen, Tab, TextSizeCommand};
use crate::app::duel::{DuelCommand, ReplayCommand};
use crate::app::editing::{ClipboardCommand, HandCommand, SelectionCommand, ToggleCell, Tool};
use crate::app::explore::{GoToBirth, Identify, ParentCommand, WhyCommand};
use crate::app::files::{ChooseFile, FileUse, OpenClipboard};
use crate::app::new_game::{GameCommand, RandomBoardCommand};
use crate::app::playback::{PlaybackCommand, SpeedCommand};
use crate::life::geometry::{Isometry, Point};

/// The name of the key that shortcuts are held with: Ctrl, or Cmd on a Mac.
pub const CONTROL_KEY: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

/// A message that a key or a button can stand for. Each feature has message types of its own, and
/// this trait lets one table hold them all.
pub trait Action: Any + Send + Sync {
    /// Writes a copy of this message, as when its key is pressed or its button is clicked.
    fn send(&self, commands: &mut Commands);

    /// True if `other` is a message of the same type and value as this one. This is how the
    /// keyboard shortcut for a button's message is found.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<M: Message + Clone + PartialEq> Action for M {
    fn send(&self, commands: &mut Commands) {
        commands.write_message(self.clone());
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A key together with the modifiers that must be held with it.
#[derive(Clone, Debug, PartialEq)]
pub enum Chord {
    /// A key that types this character. A letter is given in upper case, and matches either case.
    Char(char),
    /// A key that types nothing, such as Enter or an arrow.
    Named(Key),
    /// A key that types nothing, with Shift.
    Shift(Key),
    /// A letter with Shift. A letter that has no such shortcut is a [`Char`] with Shift too.
    ShiftLetter(char),
    /// A letter or a sign with Ctrl, or Cmd on a Mac.
    Ctrl(char),
    /// A letter with Shift and Ctrl, or Shift and Cmd on a Mac.
    CtrlShift(char),
    /// A letter with both Ctrl and Cmd, on a Mac.
    CtrlCmd(char),
}

/// A keyboard shortcut: its keys, the message that they send, and its description for the player.
pub struct Binding {
    /// The message that the keys send.
    pub action: Box<dyn Action>,
    /// What the shortcut does, as tooltips and the help dialog say it.
    pub description: &'static str,
    /// True if holding a key down sends the message again and again.
    pub repeats: bool,
    /// True if the keys work even while a text field or a dialog has the keyboard focus.
    pub ignores_focus: bool,
    /// The screen on which the keys work, or `None` if they work on all.
    screen: Option<Screen>,
    chords: Vec<Chord>,
}

impl Binding {
    /// Returns this keyboard shortcut with `chord` added as another key combination that triggers
    /// it.
    fn or(mut self, chord: Chord) -> Self {
        self.chords.push(chord);
        self
    }

    /// Returns this keyboard shortcut, changed to work on every screen.
    fn global(self) -> Self {
        Self {
            screen: None,
            ..self
        }
    }

    /// True if the keys of this shortcut work on `screen`.
    fn works_on(&self, screen: Screen) -> bool {
        self.screen.is_none_or(|own| own == screen)
    }
}

/// Creates a binding that sends `action` once each time `chord` is pressed.
fn on_press(chord: Chord, action: impl Action, description: &'static str) -> Binding {
    Binding {
        action: Box::new(action),
        description,
        repeats: false,
        ignores_focus: false,
        screen: Some(Screen::Board),
        chords: vec![chord],
    }
}

/// Creates a binding that sends `action` again and again while `chord` is held down.
fn repeating(chord: Chord, action: impl Action, description: &'static str) -> Binding {
    Binding {
        repeats: true,
        ..on_press(chord, action, description)
    }
}

/// Every keyboard shortcut, in the order in which the help dialog lists them.
pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let groups = [
        playback_bindings(),
        view_bindings(),
        tool_bindings(),
        editing_bindings(),
        interface_bindings(),
        window_bindings(),
        duel_bindings(),
    ];
    groups.into_iter().flatten().collect()
});

/// The four arrow keys, each with its direction on the board.
const ARROWS: [(Key, Point); 4] = [
    (Key::ArrowLeft, Point::new(-1, 0)),
    (Key::ArrowRight, Point::new(1, 0)),
    (Key::ArrowUp, Point::new(0, -1)),
    (Key::ArrowDown, Point::new(0, 1)),
];

/// Returns the keys that play, step and restart the game, change its speed, and start another.
fn playback_bindings() -> Vec<Binding> {
    use LayoutCommand::AskForGeneration;
    use PlaybackCommand::{PlayOrPause, Restart, Step, StepBack};
    use RandomBoardCommand::NewBoard;
    vec![
        on_press(Named(Key::Enter), PlayOrPause, "Play or pause"),
        repeating(Named(Key::Space), Step, "One step forward"),
        repeating(Char('B'), StepBack, "One step back").or(Named(Key::Backspace)),
        repeating(Char('+'), SpeedCommand::Faster, "Faster").or(Char('=')),
        repeating(Char('-'), SpeedCommand::Slower, "Slower"),
        on_press(Char('R'), Restart, "Back to the start"),
        on_press(Char('G'), AskForGeneration, "Go to a generation"),
        on_press(Char('N'), NewBoard, "A new random board"),
        on_press(Char('E'), GameCommand::Clear, "An empty board to draw on"),
    ]
}

/// Returns the keys that move the camera and explain what is on the board.
fn view_bindings() -> Vec<Binding> {
    use CameraCommand::{Pan, ZoomIn, ZoomOut};
    use FollowCommand::Fit;
    use SelectionCommand::FitInView;
    use WhyCommand::Toggle;
    let mut bindings = vec![
        repeating(Char(']'), ZoomIn, "Zoom in"),
        repeating(Char('['), ZoomOut, "Zoom out"),
        on_press(Char('F'), Fit, "Fit every cell in view, and follow them"),
        on_press(ShiftLetter('F'), FitInView, "Fit the selection in view"),
        on_press(Char('W'), Toggle, "Show why cells are born and die"),
        on_press(
            Char('T'),
            TogglePaths,
            "Hide or show the paths of spaceships",
        ),
        on_press(Char('I'), Identify, "Identify the selection, or the board"),
        on_press(
            Char('O'),
            GoToBirth,
            "Rewind to the birth of the object that is pointed at or selected",
        ),
        on_press(
            Char('A'),
            ParentCommand::Find,
            "Find a parent: a board that becomes the selection, or this board",
        ),
    ];
    bindings.extend(ARROWS.map(|(key, by)| repeating(Named(key), Pan(by), "Move the view")));
    bindings
}

/// Returns the keys that choose a tool: its place in the toolbar, and the key that Golly has for
/// it.
fn tool_bindings() -> Vec<Binding> {
    vec![
        on_press(Char('1'), Tool::Draw, "Draw with the pointer").or(Named(Key::F2)),
        on_press(Char('2'), Tool::Line, "Draw straight lines"),
        on_press(Char('3'), Tool::Select, "Select with the pointer").or(Named(Key::F4)),
        on_press(Char('4'), Tool::Pan, "Move the view with the pointer").or(Named(Key::F5)),
    ]
}

/// Returns the keys that undo, use the clipboard, and change the selection or the pattern in hand.
fn editing_bindings() -> Vec<Binding> {
    use ClipboardCommand::{Copy, Cut, Paste};
    use HandCommand::{NextPhase, Turn};
    use SelectionCommand::{Delete, Nudge, SelectAll};
    let turn = |key, isometry, description| on_press(Char(key), Turn(isometry), description);
    let mut bindings = vec![
        repeating(Ctrl('Z'), GameCommand::Undo, "Undo").global(),
        repeating(CtrlShift('Z'), GameCommand::Redo, "Redo")
            .or(Ctrl('Y'))
            .global(),
        on_press(
            Named(Key::Escape),
            Escape,
            "Put down, deselect, cancel or close",
        )
        .global(),
        on_press(Char('D'), ToggleCell, "Flip a cell, or place what you hold"),
        on_press(Ctrl('A'), SelectAll, "Select everything"),
        on_press(Ctrl('X'), Cut, "Cut the selection"),
        on_press(Ctrl('C'), Copy, "Copy the selection, or the board"),
        on_press(Ctrl('V'), Paste, "Paste a pattern"),
        on_press(Named(Key::Delete), Delete, "Delete the selected cells"),
        turn('<', Isometry::ANTICLOCKWISE, "Rotate anticlockwise"),
        turn('>', Isometry::CLOCKWISE, "Rotate clockwise"),
        turn('X', Isometry::FLIP_X, "Flip left to right"),
        turn('Y', Isometry::FLIP_Y, "Flip top to bottom"),
        repeating(
            Char('P'),
            NextPhase,
            "Step only what you hold or have selected",
        ),
        repeating(
            Char('J'),
            PlaceCommand::Next,
            "Take what you hold to the next place where it works",
        ),
        repeating(
            ShiftLetter('J'),
            PlaceCommand::Previous,
            "Take what you hold to the previous place",
        ),
    ];
    let description = "Move the selection, or else the view, by one cell";
    bindings.extend(ARROWS.map(|(key, by)| repeating(Shift(key), Nudge(by), description)));
    bindings
}

/// Returns the keys that open files, tabs, the menu and the help.
fn interface_bindings() -> Vec<Binding> {
    use FileUse::{Open, Save};
    use LayoutCommand::{SearchPatterns, Toggle, ToggleHelp, ToggleMenu, TogglePanel};
    let census = Toggle(Tab::Discover);
    vec![
        on_press(Ctrl('O'), ChooseFile(Open), "Open a pattern or a game"),
        on_press(
            CtrlShift('O'),
            OpenClipboard,
            "Open the clipboard as a game",
        ),
        on_press(Ctrl('S'), ChooseFile(Save), "Save the board"),
        on_press(Char('L'), SearchPatterns, "Search the patterns"),
        on_press(Char('C'), census, "Count what is on the board"),
        on_press(
            Char('M'),
            ToggleMenu,
            "The menu of lessons, puzzles, duels and other rules",
        )
        .global(),
        on_press(Char('H'), TogglePanel, "Hide or show the panel"),
        on_press(Named(Key::F1), ToggleHelp, "The rules and the keys")
            .or(Char('?'))
            .global(),
    ]
}

/// Returns the keys for full screen and the size of text, which work whatever is on show.
fn window_bindings() -> Vec<Binding> {
    use TextSizeCommand::{Larger, Normal, Smaller};
    // On a Mac, F11 shows the desktop.
    let full_screen = if cfg!(target_os = "macos") {
        CtrlCmd('F')
    } else {
        Named(Key::F11)
    };
    let bindings = [
        on_press(full_screen, LayoutCommand::ToggleFullScreen, "Full screen"),
        on_press(Ctrl('+'), Larger, "Larger text").or(Ctrl('=')),
        on_press(Ctrl('-'), Smaller, "Smaller text"),
        on_press(Ctrl('0'), Normal, "Text of normal size"),
    ];
    Vec::from(bindings.map(|binding| Binding {
        ignores_focus: true,
        ..binding.global()
    }))
}

/// Returns the keys of the duel and of its replay, which work only on the duel's screen.
fn duel_bindings() -> Vec<Binding> {
    use ReplayCommand::{Back, Forward, PlayOrPause};
    let bindings = [
        on_press(Char('P'), DuelCommand::Pass, "In a duel, pass"),
        on_press(Char('H'), DuelCommand::Hint, "In a duel, suggest a move"),
        on_press(
            Named(Key::Enter),
            PlayOrPause,
            "After a duel, replay it or pause",
        ),
        repeating(Named(Key::Space), Forward, "After a duel, one move forward")
            .or(Named(Key::ArrowRight)),
        repeating(Char('B'), Back, "After a duel, one move back").or(Named(Key::ArrowLeft)),
    ];
    let screen = Some(Screen::Duel);
    Vec::from(bindings.map(|binding| Binding { screen, ..binding }))
}

impl Chord {
    /// Returns the chord as the player reads it, such as "Ctrl+Z".
    fn name(&self) -> String {
        let key_name = |key: &Key| {
            format!("{key:?}")
                .replace("Arrow", "")
                .replace("Escape", "Esc")
        };
        match self {
            Char(character) => character.to_string(),
            Named(key) => key_name(key),
            Shift(key) => format!("Shift+{}", key_name(key)),
            ShiftLetter(letter) => format!("Shift+{letter}"),
            Ctrl(sign) if sign.is_ascii_punctuation() => format!("{CONTROL_KEY} and {sign}"),
            Ctrl(letter) => format!("{CONTROL_KEY}+{letter}"),
            CtrlShift(letter) => format!("{CONTROL_KEY}+Shift+{letter}"),
            CtrlCmd(letter) => format!("Ctrl+Cmd+{letter}"),
        }
    }
}

/// Returns the keyboard shortcut that `chord` triggers on `screen`, if there is one.
pub fn binding_for(chord: &Chord, screen: Screen) -> Option<&'static Binding> {
    let is_triggered =
        |binding: &&Binding| binding.works_on(screen) && binding.chords.contains(chord);
    BINDINGS.iter().find(is_triggered)
}

/// True if `chord` triggers a keyboard shortcut on any screen.
pub fn is_bound(chord: &Chord) -> bool {
    BINDINGS
        .iter()
        .any(|binding| binding.chords.contains(chord))
}

/// Returns the names of all the keys of `bindings` as one list, such as "B, Backspace".
pub fn key_names<'a>(bindings: impl IntoIterator<Item = &'a Binding>) -> String {
    let chords = bindings.into_iter().flat_map(|binding| &binding.chords);
    chords.map(Chord::name).join(", ")
}

/// Returns the tooltip for a button that sends `action`: what it does and which keys do the same.
/// Returns `None` if no key sends it.
pub fn tooltip(action: &impl Action) -> Option<String> {
    let binding = BINDINGS
        .iter()
        .find(|binding| binding.action.equals(action))?;
    let keys = key_names([binding]);
    Some(format!("{}  ({keys})", binding.description))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice_on_one_screen() {
        for (binding, screen) in
            itertools::iproduct!(BINDINGS.iter(), [Screen::Board, Screen::Duel])
        {
            for chord in binding.chords.iter().filter(|_| binding.works_on(screen)) {
                let found = binding_for(chord, screen).unwrap();
                assert!(std::ptr::eq(found, binding), "{chord:?}");
            }
        }
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn the_manual_has_a_row_for_every_key() {
        let manual = include_str!("../../../docs/guide/keys.md");
        let is_arrow = |key: &Key| ARROWS.iter().any(|(arrow, _)| arrow == key);
        for chord in BINDINGS.iter().flat_map(|binding| &binding.chords) {
            let row = match chord {
                Named(key) if is_arrow(key) => "| Any arrow |".to_owned(),
                Shift(key) if is_arrow(key) => "| Any arrow with Shift |".to_owned(),
                _ => format!("| `{}` |", chord.name()),
            };
            assert!(manual.contains(&row), "{row}");
        }
    }

    #[test]
    fn a_tooltip_names_the_keys_of_its_own_message() {
        let step = tooltip(&PlaybackCommand::Step);
        assert_eq!(step.as_deref(), Some("One step forward  (Space)"));
        assert_eq!(tooltip(&PlaybackCommand::Replay), None);
    }
}
