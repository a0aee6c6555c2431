//! Pauses the game while another screen hides the board, and plays on when the player is back.

use bevy::prelude::*;

use super::control::PlaybackCommand;
use super::state::PlayState;
use crate::app::common::Screen;
use crate::app::grid::Grid;
use crate::life::game::GameId;

/// Adds the systems that pause and resume the game as the board is hidden and shown.
pub fn plugin(app: &mut App) {
    app.init_resource::<InterruptedGame>();
    app.add_systems(OnExit(Screen::Board), pause);
    app.add_systems(OnEnter(Screen::Board), resume);
}

/// The game that was playing when the board was last hidden, if one was.
#[derive(Resource, Default)]
struct InterruptedGame(Option<GameId>);

/// Pauses a game that is playing, and remembers it.
fn pause(
    (grid, state): (Res<Grid>, Res<State<PlayState>>),
    mut interrupted: ResMut<InterruptedGame>,
    mut commands: Commands,
) {
    interrupted.0 = (*state == PlayState::Playing).then(|| grid.game.id());
    if interrupted.0.is_some() {
        commands.write_message(PlaybackCommand::Pause);
    }
}

/// Plays the interrupted game again, unless another has taken its place.
fn resume(
    (grid, state): (Res<Grid>, Res<State<PlayState>>),
    interrupted: Res<InterruptedGame>,
    mut commands: Commands,
) {
    if interrupted.0 == Some(grid.game.id()) && *state == PlayState::Paused {
        commands.write_message(PlaybackCommand::PlayOrPause);
    }
}
