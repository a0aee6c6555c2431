//! The messages that announce changes to the game in play, and run conditions that test for them.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::life::game::{GameId, SavedGame};
use crate::life::pattern::ScriptSettings;

/// Announces that another game is in play: a new one, an opened one, or one that undo brought back.
#[derive(Message, Clone, Debug, Default)]
pub struct GameStarted {
    /// True if the game should play at once, and false if it should start paused.
    pub play: bool,
    /// How the game came to be in play.
    pub kind: StartKind,
}

impl GameStarted {
    /// Creates the announcement of a game that starts paused.
    pub fn paused(kind: StartKind) -> Self {
        Self { play: false, kind }
    }
}

/// How a game came to be in play, which matters only at that moment: it decides the speed and the
/// view, for example. The game's lasting origin is its [source](crate::life::game::Game::source).
#[derive(Clone, Debug, Default, PartialEq)]
pub enum StartKind {
    /// A game that was in play earlier, a replay of one, or a stored one whose file is not known.
    #[default]
    Other,
    /// A pattern that was just opened, with the speed and the view that its script asks for.
    Pattern(ScriptSettings),
    /// A pattern that the player is looking at while browsing the library, with the speed and the
    /// view that its script asks for.
    Library(ScriptSettings),
    /// A new empty board, to draw on.
    Empty,
    /// A board that was made at random just now.
    Random,
    /// The board that was in play, with its generations counted from 0 again.
    Renumbered,
    /// A start from the gallery of rules, with the generations a second that suit it.
    Gallery { speed: f64 },
    /// The stored game in this file.
    Stored(PathBuf),
    /// A lesson or a puzzle.
    Exercise,
}

/// Announces that a game is no longer in play, and carries its last state so that it can be stored.
#[derive(Message, Clone, Debug)]
pub struct GameLeft {
    /// The identity of the game that was left.
    pub id: GameId,
    /// The state in which the game was left.
    pub game: SavedGame,
}

/// Announces that the player changed the cells or the rule of the present generation.
#[derive(Message, Clone, Copy, Debug)]
pub struct CellsEdited;

/// Announces that the player changed the name, the author or the notes of the game in play.
#[derive(Message, Clone, Copy, Debug)]
pub struct NotesEdited;

/// Announces that undo or redo brought back another state of the same game.
#[derive(Message, Clone, Copy, Debug)]
pub struct EditUndone;

/// Announces that the board of the game in play was given another size or another kind of edge.
#[derive(Message, Clone, Copy, Debug)]
pub struct BoardReshaped;

/// Returns a run condition that is true when another game has started, or undo or redo has brought
/// back another state of the same game.
pub fn game_replaced() -> impl SystemCondition<()> + 'static {
    IntoSystem::into_system(on_message::<GameStarted>.or_eager(on_message::<EditUndone>))
}

/// Returns a run condition that is true when another game has started, or the board of the same
/// game has been given another size or kind of edge.
pub fn board_replaced() -> impl SystemCondition<()> + 'static {
    IntoSystem::into_system(on_message::<GameStarted>.or_eager(on_message::<BoardReshaped>))
}

/// Returns a run condition that is true when the game has been edited, undone or replaced, so that
/// whatever was computed of its later generations is out of date.
pub fn future_invalidated() -> impl SystemCondition<()> + 'static {
    IntoSystem::into_system(game_replaced().or_eager(on_message::<CellsEdited>))
}

/// A run condition that is true when a game with different cells has just been put in play. A new
/// game that only renumbers the generations of the same board does not count.
pub fn other_cells_in_play(mut started: MessageReader<GameStarted>) -> bool {
    let latest = started.read().last();
    latest.is_some_and(|game| game.kind != StartKind::Renumbered)
}
