//! Plays the board that made a find, and points the find out once that board has ended.

use bevy::prelude::*;

use super::highlight::HighlightCommand;
use super::survey::Findings;
use crate::app::grid::Grid;
use crate::app::playback::PlayState;
use crate::app::progress::RandomBoard;
use crate::app::seeding::{RandomGames, ReplayBoard};
use crate::app::stage::Stage;

/// Answers [`ShowFind`].
pub fn plugin(app: &mut App) {
    app.add_message::<ShowFind>();
    let is_due = resource_exists::<Sought>.and_then(in_state(PlayState::Over));
    app.add_systems(
        PreUpdate,
        (replay, point_out.run_if(is_due))
            .after(Stage::Input)
            .before(Stage::Request),
    );
}

/// Asks to see an object come out of a random board.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ShowFind {
    /// The board that leaves it.
    pub board: RandomBoard,
    /// Which object it is.
    pub apgcode: String,
}

/// The find that has not been pointed out yet.
#[derive(Resource, Deref)]
struct Sought(ShowFind);

fn replay(mut requests: MessageReader<ShowFind>, mut commands: Commands) {
    if let Some(find) = requests.read().last() {
        commands.write_message(ReplayBoard(find.board.clone()));
        commands.insert_resource(Sought(find.clone()));
    }
}

fn point_out(
    sought: Res<Sought>,
    grid: Res<Grid>,
    random: Res<RandomGames>,
    findings: Res<Findings>,
    mut commands: Commands,
) {
    let is_its_board = random.board_of(&grid.game).as_ref() == Some(&sought.board);
    let surveyed = findings.latest().map(|found| found.survey.generation);
    if is_its_board && surveyed == Some(grid.board().generation) {
        commands.write_message(HighlightCommand::Next(sought.apgcode.clone()));
        commands.remove_resource::<Sought>();
    }
}
