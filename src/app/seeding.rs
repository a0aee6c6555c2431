//! Random boards.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::dice::Dice;
use super::games::StartGame;
use super::grid::{GameKind, GameStarted, Grid};
use super::playback::PlayState;
use super::progress::{Chance, RandomBoard};
use super::recipe::Recipe;
use super::stage::Stage;
use super::tasks::{Purpose, Task, Tasks};
use crate::life::game::{Game, GameId};
use crate::life::pattern::Pattern;
use crate::life::seeding::Seeding;

/// Answers [`SeedingCommand`]s.
pub fn plugin(app: &mut App) {
    app.init_resource::<RandomGames>()
        .add_message::<ReplayBoard>();
    app.add_message::<SeedingCommand>().add_message::<Seeded>();
    app.add_systems(
        PreUpdate,
        (seed_board, replay_board, play_seeded_board)
            .chain()
            .in_set(Stage::Request),
    );
    app.add_systems(PreUpdate, note_random_game.in_set(Stage::React));
}

/// Asks for a random board as the [`Recipe`] describes it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SeedingCommand {
    /// From a new seed.
    NewBoard,
    /// From this seed.
    UseSeed(u64),
    /// From the same seed again, but only in place of a random board that the player left alone.
    Refresh,
}

/// Asks for a random game that the player had before.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ReplayBoard(pub RandomBoard);

/// The games that began as random boards, and how each was seeded.
#[derive(Resource, Default)]
pub struct RandomGames(HashMap<GameId, Chance>);

impl RandomGames {
    /// Whether `game` is a random board that the player has not changed.
    pub fn includes(&self, game: &Game) -> bool {
        self.0.contains_key(&game.id()) && !game.is_edited()
    }

    /// The way to play such a game again.
    pub fn board_of(&self, game: &Game) -> Option<RandomBoard> {
        let chance = self.0.get(&game.id()).filter(|_| self.includes(game))?;
        Some(RandomBoard {
            chance: chance.clone(),
            rule: game.origin().rule.to_string(),
        })
    }
}

/// A random board is ready.
#[derive(Message)]
struct Seeded {
    seeding: Seeding,
    pattern: Pattern,
    stays_paused: bool,
}

fn seed_board(
    mut commands: MessageReader<SeedingCommand>,
    recipe: Res<Recipe>,
    random: Res<RandomGames>,
    grid: Res<Grid>,
    state: Res<State<PlayState>>,
    mut dice: ResMut<Dice>,
    mut tasks: Tasks,
) {
    for &command in commands.read() {
        let seed = match command {
            SeedingCommand::NewBoard => dice.roll_seed(),
            SeedingCommand::UseSeed(seed) => seed,
            SeedingCommand::Refresh if random.includes(&grid.game) => recipe.seeding.seed,
            SeedingCommand::Refresh => continue,
        };
        let stays_paused = command == SeedingCommand::Refresh && *state == PlayState::Paused;
        let rule = recipe.rule_for(grid.board().rule);
        let seeding = Seeding {
            seed,
            ..recipe.seeding
        };
        tasks.start(Purpose::NewGame, "Seeding", move |control| {
            let pattern = seeding.pattern(rule, control)?;
            Ok(Seeded {
                seeding,
                pattern,
                stays_paused,
            })
        });
    }
}

fn play_seeded_board(
    mut boards: MessageReader<Seeded>,
    tasks: Query<&Task>,
    mut recipe: ResMut<Recipe>,
    mut starts: MessageWriter<StartGame>,
) {
    for board in boards.read() {
        // The player has asked for another board in this very frame.
        if tasks.iter().any(|task| task.purpose == Purpose::NewGame) {
            continue;
        }
        recipe.seeding.seed = board.seeding.seed;
        let start = StartGame::random(board.pattern.clone(), board.seeding);
        starts.write(if board.stays_paused {
            start.paused()
        } else {
            start
        });
    }
}

fn replay_board(mut requests: MessageReader<ReplayBoard>, mut tasks: Tasks) {
    for ReplayBoard(board) in requests.read().cloned() {
        tasks.start(Purpose::NewGame, "Seeding", move |control| {
            let pattern = board.pattern(control)?;
            Ok(StartGame::random(pattern, board.chance))
        });
    }
}

fn note_random_game(
    mut started: MessageReader<GameStarted>,
    grid: Res<Grid>,
    mut random: ResMut<RandomGames>,
) {
    if let Some(GameKind::Random(chance)) = started.read().last().map(|game| &game.kind) {
        random.0.insert(grid.game.id(), chance.clone());
    }
}
