//! The one table of keys. The keyboard, the tooltips and the help sheet all read it.

use bevy::input::keyboard::Key;

use super::action::Command;
use crate::life::geometry::Turn;

#[derive(Clone, Debug, PartialEq)]
pub enum Chord {
    /// A character, in either case.
    Sign(char),
    Named(Key),
    Shift(Key),
    /// With Ctrl, or Cmd on a Mac.
    Control(char),
    ControlShift(char),
}

pub struct Binding {
    pub command: Command,
    pub meaning: &'static str,
    pub chords: &'static [Chord],
}

macro_rules! bindings {
    ($($command:expr, $meaning:literal, [$($chord:expr),*];)*) => {
        &[$(Binding { command: $command, meaning: $meaning, chords: &[$($chord),*] }),*]
    };
}

pub static BINDINGS: &[Binding] = {
    use Chord::*;
    bindings! {
        Command::PlayOrPause, "Play or pause", [Named(Key::Enter)];
        Command::Step, "One generation forward", [Named(Key::Space)];
        Command::StepBack, "One generation back", [Sign('B'), Named(Key::Backspace)];
        Command::Faster, "Faster", [Sign('+'), Sign('=')];
        Command::Slower, "Slower", [Sign('-')];
        Command::Restart, "Back to the start", [Sign('R')];
        Command::NewBoard, "A new random board", [Sign('N')];
        Command::Clear, "An empty board to draw on", [Sign('E')];
        Command::Undo, "Undo", [Control('Z')];
        Command::Redo, "Redo", [ControlShift('Z'), Control('Y')];
        Command::Cancel, "Cancel, or let go of the selection", [Named(Key::Escape)];
        Command::ZoomIn, "Zoom in", [Sign(']')];
        Command::ZoomOut, "Zoom out", [Sign('[')];
        Command::Fit, "Fit every cell in view, and follow them", [Sign('F')];
        Command::Pan(-1, 0), "Pan", [Named(Key::ArrowLeft)];
        Command::Pan(1, 0), "Pan", [Named(Key::ArrowRight)];
        Command::Pan(0, -1), "Pan", [Named(Key::ArrowUp)];
        Command::Pan(0, 1), "Pan", [Named(Key::ArrowDown)];
        Command::Dab, "Flip a cell or place what you hold, at the pointer or mid-view", [Sign('D')];
        Command::SelectAll, "Select everything", [Control('A')];
        Command::Cut, "Cut the selection", [Control('X')];
        Command::Copy, "Copy the selection, or the board, as RLE", [Control('C')];
        Command::Paste, "Paste a pattern", [Control('V')];
        Command::Delete, "Delete the selected cells", [Named(Key::Delete)];
        Command::Nudge(-1, 0), "Move the selection, or else the view, by one cell", [Shift(Key::ArrowLeft)];
        Command::Nudge(1, 0), "Move the selection, or else the view, by one cell", [Shift(Key::ArrowRight)];
        Command::Nudge(0, -1), "Move the selection, or else the view, by one cell", [Shift(Key::ArrowUp)];
        Command::Nudge(0, 1), "Move the selection, or else the view, by one cell", [Shift(Key::ArrowDown)];
        Command::Turn(Turn::ANTICLOCKWISE), "Rotate anticlockwise", [Sign('<')];
        Command::Turn(Turn::CLOCKWISE), "Rotate clockwise", [Sign('>')];
        Command::Turn(Turn::FLIP_X), "Flip left to right", [Sign('X')];
        Command::Turn(Turn::FLIP_Y), "Flip top to bottom", [Sign('Y')];
        Command::NextPhase, "Step what you hold to its next phase", [Sign('P')];
        Command::Open, "Open a pattern file", [Control('O')];
        Command::Save, "Save the board", [Control('S')];
        Command::Library, "The pattern library", [Sign('L')];
        Command::Census, "Count what is on the board", [Sign('C')];
        Command::Identify, "Identify the selection, or the board", [Sign('I')];
        Command::Why, "Show why cells are born and die", [Sign('W')];
        Command::HidePanel, "Hide or show the panel", [Sign('H')];
        Command::FullScreen, "Full screen", [Named(Key::F11)];
        Command::Help, "The rules and the keys", [Named(Key::F1), Sign('?')];
        Command::Replay, "Play this game again from the start", [];
        Command::KeepGoing, "Play on past the ending", [];
        Command::FindLongLived, "Try many seeds, and load the one that lasts longest", [];
        Command::ClearOutside, "Delete every cell outside the selection", [];
        Command::RandomFill, "Fill the selection at the seeding density", [];
        Command::OpenGhost, "Start a new game from this pattern, with its own rule", [];
        Command::ExportPng, "A picture of the selection, or of the view", [];
        Command::ExportGif, "An animation of the selection, or of the view", [];
    }
};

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

pub fn key_names<'a>(bindings: impl IntoIterator<Item = &'a Binding>) -> String {
    bindings
        .into_iter()
        .flat_map(|binding| binding.chords)
        .map(Chord::name)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Command {
    pub fn bound_to(chord: &Chord) -> Option<Self> {
        BINDINGS
            .iter()
            .find(|binding| binding.chords.contains(chord))
            .map(|binding| binding.command)
    }

    pub fn tooltip(self) -> String {
        match BINDINGS.iter().find(|binding| binding.command == self) {
            Some(binding) if binding.chords.is_empty() => binding.meaning.to_owned(),
            Some(binding) => format!("{}  ({})", binding.meaning, key_names([binding])),
            None => String::new(),
        }
    }
}
