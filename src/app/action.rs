//! Every intent of the player, as one message type.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::Message;

use super::settings::Settings;
use crate::life::analysis::Identity;
use crate::life::cells::Cells;
use crate::life::game::SavedGame;
use crate::life::geometry::{Point, Turn};
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;

/// What a key or a plain button can ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    PlayOrPause,
    Step,
    StepBack,
    Faster,
    Slower,
    Restart,
    Replay,
    KeepGoing,
    NewBoard,
    FindLongLived,
    Clear,
    Undo,
    Redo,
    Cancel,

    ZoomIn,
    ZoomOut,
    Fit,
    Pan(i8, i8),

    SelectAll,
    Cut,
    Copy,
    Paste,
    Delete,
    ClearOutside,
    RandomFill,
    Nudge(i8, i8),
    Turn(Turn),
    NextPhase,
    Dab,
    OpenGhost,

    Open,
    Save,
    ExportPng,
    ExportGif,
    Identify,
    Library,
    Census,
    Why,
    Help,
    HidePanel,
    FullScreen,
}

/// What a press on the board begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    Open,
    Save,
    Png,
    Gif,
}

/// Screen positions are in egui's points.
#[derive(Message, Clone, Debug)]
pub enum Action {
    Command(Command),
    Settings(Box<Settings>),
    GoTo(u64),
    /// Unless `confirmed`, the player is asked first if it would cut cells off.
    SetRule {
        rule: Rule,
        confirmed: bool,
    },
    Seed(u64),
    /// The search for a long life chose this.
    Seeded(u64),

    Resize {
        corner: DVec2,
        size: DVec2,
        pixels_per_point: f64,
    },
    Pan(DVec2),
    Zoom {
        factor: f64,
        at: DVec2,
    },
    Hover(Option<DVec2>),
    Press {
        cell: Point,
        selecting: bool,
    },
    Drag(Point),
    Release,

    /// Starts a game from it.
    Load {
        pattern: Arc<Pattern>,
        play: bool,
    },
    /// Plays it, on the present kind of board if it fits there.
    Pick(Arc<Pattern>),
    /// Has it follow the pointer.
    Hold(Arc<Pattern>),
    Pasted(Arc<Pattern>),
    Fill(Cells),
    File(FileUse, PathBuf),
    /// For a desktop that has no dialog of its own.
    Browse(FileUse),
    Opened(PathBuf, Arc<Pattern>),
    Saved(PathBuf, Vec<String>),
    KeepPattern(String),
    Resume(PathBuf),
    DeclineResume,
    Resumed(Arc<SavedGame>),

    Identified(Arc<Identity>),
    /// Marks the objects with this apgcode, and goes to the next of them.
    Highlight(String),
    CancelTask(u64),
    DismissNotice(String),
    Tell(String),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
