//! Starts games, and moves between them with undo and redo.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::grid::{GameKind, GameStarted, Grid, GridWriter};
use super::mode::Mode;
use super::notices::Notice;
use super::progress::Chance;
use super::recipe::Recipe;
use super::stage::Stage;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::game::{Game, SavedGame};
use crate::life::geometry::Rect;
use crate::life::pattern::{Notes, Pattern};

/// Answers every request for another game.
pub fn plugin(app: &mut App) {
    app.add_message::<StartGame>();
    app.add_message::<ResumeGame>();
    app.add_message::<GameCommand>();
    app.add_systems(
        PreUpdate,
        (
            (clear, renumber).run_if(in_state(Mode::Sandbox)),
            undo_and_redo.run_if(not(in_state(Mode::Puzzle))),
            start_game,
            resume_game,
        )
            .chain()
            .in_set(GameSystems)
            .in_set(Stage::Switch),
    );
}

/// The systems that put another game in play.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameSystems;

/// Asks for a new game from a pattern, on the pattern's own board.
#[derive(Message, Clone, Debug)]
pub struct StartGame {
    pattern: Arc<Pattern>,
    play: bool,
    kind: GameKind,
}

impl StartGame {
    /// With `play`, the game runs at once. Otherwise it starts paused.
    pub fn new(pattern: impl Into<Arc<Pattern>>, play: bool) -> Self {
        Self {
            pattern: pattern.into(),
            play,
            kind: GameKind::Other,
        }
    }

    /// A start from the gallery of rules, which runs at once at this speed.
    pub fn exhibit(pattern: Pattern, speed: f64) -> Self {
        Self {
            kind: GameKind::Exhibit { speed },
            ..Self::new(pattern, true)
        }
    }

    /// The same start, but waiting for the player.
    pub fn paused(self) -> Self {
        Self {
            play: false,
            ..self
        }
    }

    /// A board that was seeded at random, which runs at once.
    pub fn random(pattern: Pattern, chance: impl Into<Chance>) -> Self {
        Self {
            kind: GameKind::Random(chance.into()),
            ..Self::new(pattern, true)
        }
    }
}

/// Asks to go on with a stored game.
#[derive(Message, Clone, Debug)]
pub struct ResumeGame {
    /// What was read.
    pub game: SavedGame,
    /// Where it was read from.
    pub file: PathBuf,
}

/// The ways to another game that need no more information.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum GameCommand {
    /// Starts an empty board to draw on.
    Clear,
    /// Starts a game whose generation 0 is the present board.
    Renumber,
    /// Takes back the last edit or change of game.
    Undo,
    /// Takes back the last undo.
    Redo,
}

fn clear(
    mut commands: MessageReader<GameCommand>,
    recipe: Res<Recipe>,
    grid: Res<Grid>,
    mut starts: MessageWriter<StartGame>,
) {
    for _ in commands
        .read()
        .filter(|&&command| command == GameCommand::Clear)
    {
        let empty = Board::new(&Cells::default(), recipe.rule_for(grid.board().rule), 0);
        let start = StartGame::new(Pattern::new(&empty, Notes::default()), false);
        let size = Rect::centred(recipe.seeding.width.into(), recipe.seeding.height.into());
        starts.write(StartGame {
            kind: GameKind::Empty(size),
            ..start
        });
    }
}

fn renumber(mut commands: MessageReader<GameCommand>, mut grid: GridWriter) {
    for _ in commands
        .read()
        .filter(|&&command| command == GameCommand::Renumber)
    {
        let started = GameStarted {
            play: false,
            kind: GameKind::Renumbered,
        };
        grid.switch(started, Game::begin_from_here);
    }
}

fn undo_and_redo(mut commands: MessageReader<GameCommand>, mut grid: GridWriter) {
    for command in commands.read() {
        match command {
            GameCommand::Undo if grid.game().can_undo() => grid.switch(default(), Game::undo),
            GameCommand::Redo if grid.game().can_redo() => grid.switch(default(), Game::redo),
            _ => {}
        }
    }
}

fn start_game(
    mut requests: MessageReader<StartGame>,
    mut grid: GridWriter,
    mut notices: MessageWriter<Notice>,
) {
    for StartGame {
        pattern,
        play,
        kind,
    } in requests.read()
    {
        let started = GameStarted {
            play: *play,
            kind: kind.clone(),
        };
        grid.switch(started, |game| {
            game.begin(pattern.board.clone(), pattern.notes.clone())
        });
        notices.write_batch(pattern.warnings.iter().map(Notice::problem));
    }
}

fn resume_game(mut requests: MessageReader<ResumeGame>, mut grid: GridWriter) {
    for request in requests.read() {
        let started = GameStarted {
            play: false,
            kind: GameKind::Stored(request.file.clone()),
        };
        grid.switch(started, |game| game.resume(request.game.clone()));
    }
}
