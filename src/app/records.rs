//! How long a game lasted, against the player's best.

use bevy::prelude::*;

use super::grid::Grid;
use super::playback::{EndingReached, PlayState};
use super::seeding::RandomGame;
use super::settings::{Setting, Settings};

/// Makes the [`Standing`] of each game that ends.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, rank_game.run_if(on_message::<EndingReached>));
    app.add_systems(OnExit(PlayState::Over), forget_standing);
}

/// The kinds of game that have a best each. Only Conway's own rule counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum League {
    /// Random boards that the player left alone.
    Random,
    /// Boards that the player filled themselves.
    Drawn,
}

/// How the game that is over compares. It exists only in [`PlayState::Over`].
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The generations from the last edit to the ending.
    pub lifespan: u64,
    /// What it is compared with. A pattern from the library or a file is not the player's feat.
    pub league: Option<League>,
    /// The longest lifespan in that league before this one, or 0.
    pub best_before: u64,
}

fn rank_game(
    grid: Res<Grid>,
    random: Res<RandomGame>,
    settings: Res<Settings>,
    mut changes: MessageWriter<Setting>,
    mut commands: Commands,
) {
    let game = &grid.game;
    let Some(ending) = game.ending() else { return };
    let lifespan = ending.since.saturating_sub(game.last_edit().generation);
    let league = match game.board().rule.is_life() {
        true if random.is(game) => Some(League::Random),
        // Only a game that began as an empty board has no name.
        true if game.is_edited() && game.notes().name.is_empty() => Some(League::Drawn),
        _ => None,
    };
    let (best_before, new_best) = match league {
        Some(League::Random) => (settings.best_random, Some(Setting::BestRandom(lifespan))),
        Some(League::Drawn) => (settings.best_drawing, Some(Setting::BestDrawing(lifespan))),
        None => (0, None),
    };
    changes.write_batch(new_best.filter(|_| lifespan > best_before));
    commands.insert_resource(Standing {
        lifespan,
        league,
        best_before,
    });
}

fn forget_standing(mut commands: Commands) {
    commands.remove_resource::<Standing>();
}
