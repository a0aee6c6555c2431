//! The game in play, and the announcements of what the player does to it.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::progress::Chance;
use super::settings::Settings;
use super::stage::Stage;
use crate::life::board::Board;
use crate::life::game::{Game, GameId, SavedGame};
use crate::life::geometry::Rect;
use crate::life::pattern::Notes;

/// Registers the announcements. The [`Grid`] itself is made at launch.
pub fn plugin(app: &mut App) {
    app.add_message::<GameStarted>();
    app.add_message::<GameLeft>();
    app.add_message::<CellsEdited>();
    app.add_message::<NotesEdited>();
    app.add_message::<EditUndone>();
    app.add_message::<BoardReshaped>();
    app.add_systems(
        PreUpdate,
        limit_history
            .run_if(resource_changed::<Settings>)
            .in_set(Stage::React),
    );
}

/// The cells that are simulated and rendered, with their history.
///
/// The simulation moves it through time. Every other change goes through [`GridWriter`].
#[derive(Resource)]
pub struct Grid {
    /// The present board, its timeline and undo.
    pub game: Game,
}

impl Grid {
    /// The present generation.
    pub fn board(&self) -> &Board {
        self.game.board()
    }
}

/// Another game is now in play: a new one, an opened one, or one that undo brought back.
#[derive(Message, Clone, Debug, Default)]
pub struct GameStarted {
    /// Whether it should play at once.
    pub play: bool,
    /// Where it came from.
    pub kind: GameKind,
}

/// Where a game came from, as far as any feature cares.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum GameKind {
    /// A pattern, or a game that was in play earlier.
    #[default]
    Other,
    /// An empty board of this size, to draw on.
    Empty(Rect),
    /// A board that was made at random just now.
    Random(Chance),
    /// The board that was in play, with its generations counted afresh.
    Renumbered,
    /// A start from the gallery of rules, with the generations a second that suit it.
    Exhibit { speed: f64 },
    /// The stored game in this file.
    Stored(PathBuf),
    /// A lesson or a puzzle, with any cells that its board must hold besides the live ones.
    Exercise(Option<Rect>),
}

/// A game has given way to another. This is the last chance to store it.
#[derive(Message, Clone, Debug)]
pub struct GameLeft {
    /// Which game it was.
    pub id: GameId,
    /// Its final state.
    pub game: SavedGame,
}

/// The player changed the cells or the rule of the present generation.
#[derive(Message, Clone, Copy, Debug)]
pub struct CellsEdited;

/// The player changed the name, the author or the notes of the game in play.
#[derive(Message, Clone, Copy, Debug)]
pub struct NotesEdited;

/// Undo or redo brought back another state of the same game.
#[derive(Message, Clone, Copy, Debug)]
pub struct EditUndone;

/// The board of the same game has another size or another kind of edge.
#[derive(Message, Clone, Copy, Debug)]
pub struct BoardReshaped;

/// A run condition: the game was swapped for another, or for another state of itself.
pub fn game_replaced() -> impl SystemCondition<()> + 'static {
    IntoSystem::into_system(on_message::<GameStarted>.or_eager(on_message::<EditUndone>))
}

/// A run condition: another game has begun, on other cells than those in view.
pub fn scene_changed(mut started: MessageReader<GameStarted>) -> bool {
    let latest = started.read().last();
    latest.is_some_and(|game| game.kind != GameKind::Renumbered)
}

/// A run condition: what was known of the game's future no longer holds.
pub fn future_changed() -> impl SystemCondition<()> + 'static {
    IntoSystem::into_system(game_replaced().or_eager(on_message::<CellsEdited>))
}

/// Changes the [`Grid`] and announces the change, so that no feature can do only the first.
#[derive(SystemParam)]
pub struct GridWriter<'w> {
    grid: ResMut<'w, Grid>,
    started: MessageWriter<'w, GameStarted>,
    left: MessageWriter<'w, GameLeft>,
    edited: MessageWriter<'w, CellsEdited>,
    annotated: MessageWriter<'w, NotesEdited>,
    undone: MessageWriter<'w, EditUndone>,
    reshaped: MessageWriter<'w, BoardReshaped>,
}

impl GridWriter<'_> {
    /// The game in play.
    pub fn game(&self) -> &Game {
        &self.grid.game
    }

    /// The present generation.
    pub fn board(&self) -> &Board {
        self.grid.board()
    }

    /// Replaces the present generation, as one step of undo.
    pub fn edit(&mut self, board: Board) {
        self.edit_in_steps(board, true);
    }

    /// Replaces the present generation, and tells whether that changed anything. Unless it
    /// `begins_step`, it joins the last step of undo.
    pub fn edit_in_steps(&mut self, board: Board, begins_step: bool) -> bool {
        // An edit that changes nothing must not cost the game its future.
        if board == *self.board() {
            return false;
        }
        if board.rule.topology != self.board().rule.topology {
            self.reshaped.write(BoardReshaped);
        }
        self.grid.game.edit(board, begins_step);
        self.edited.write(CellsEdited);
        true
    }

    /// Gives a name to the game in play, or to one that undo could bring back.
    pub fn rename(&mut self, id: GameId, name: &str) {
        self.grid.game.rename(id, name);
    }

    /// Replaces the notes with the player's own. Unless that `begins_step`, it joins the last step
    /// of undo.
    pub fn write_notes(&mut self, notes: &Notes, begins_step: bool) {
        self.grid.game.write_notes(notes, begins_step);
        self.annotated.write(NotesEdited);
    }

    /// Lets `change` begin a game, resume one, undo or redo. If that leaves another game in play,
    /// it is announced as `started`.
    pub fn switch(&mut self, started: GameStarted, change: impl FnOnce(&mut Game)) {
        let before = GameLeft {
            id: self.game().id(),
            game: self.game().saved(),
        };
        let topology = self.board().rule.topology;
        change(&mut self.grid.game);
        if self.game().id() != before.id {
            self.left.write(before);
            self.started.write(started);
            return;
        }
        self.undone.write(EditUndone);
        if self.board().rule.topology != topology {
            self.reshaped.write(BoardReshaped);
        }
    }
}

fn limit_history(settings: Res<Settings>, mut grid: ResMut<Grid>) {
    // Only the history can change here, and nothing watches that.
    let grid = grid.bypass_change_detection();
    grid.game.set_budget(settings.history_budget());
}
