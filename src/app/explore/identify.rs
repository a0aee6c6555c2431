//! Runs a copy of the selection or the board, to say what it is.

use bevy::prelude::*;

use crate::app::editing::Selection;
use crate::app::grid::{Grid, game_replaced};
use crate::app::layout::{LayoutCommand, Tab};
use crate::app::stage::Stage;
use crate::app::tasks::{Purpose, Tasks};
use crate::life::analysis::{IDENTIFY_LIMIT, Identity, identify};
use crate::life::engine::EngineConfig;

/// Answers [`Identify`] with the resource [`Identified`].
pub fn plugin(app: &mut App) {
    app.add_message::<Identify>().add_message::<Finished>();
    app.add_systems(
        PreUpdate,
        (start.run_if(on_message::<Identify>), show).in_set(Stage::Request),
    );
    app.add_systems(
        PreUpdate,
        forget.run_if(game_replaced()).in_set(Stage::React),
    );
}

/// Asks what the selection is, or else the whole board.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Identify;

/// The latest answer for the game in play. It exists only once there is one.
#[derive(Resource, Clone, Debug)]
pub struct Identified {
    /// What the pattern is.
    pub identity: std::sync::Arc<Identity>,
    /// The generation that it was taken from.
    pub generation: u64,
}

#[derive(Message)]
struct Finished(Identified);

fn start(grid: Res<Grid>, selection: Res<Selection>, mut tasks: Tasks) {
    let subject = selection.subject(grid.board());
    tasks.start(Purpose::Identify, "Identifying", move |control| {
        let identity = identify(&subject, IDENTIFY_LIMIT, EngineConfig::default(), control)?;
        Ok(Finished(Identified {
            identity: identity.into(),
            generation: subject.generation,
        }))
    });
}

fn show(mut answers: MessageReader<Finished>, mut commands: Commands) {
    for Finished(identified) in answers.read() {
        commands.insert_resource(identified.clone());
        commands.write_message(LayoutCommand::Show(Tab::Discover));
    }
}

fn forget(mut commands: Commands) {
    commands.remove_resource::<Identified>();
}
