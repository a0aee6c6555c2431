//! Decides whether the game plays, how fast, and where it stops. The simulation does the stepping.
//!
//! A [`PlaybackCommand`] changes the [`PlayState`]. While the game plays, [`Speed`] sets the pace
//! and [`StoppingRule`] names the generation to stop at. While it is on its way to one chosen
//! generation, the [`Seek`] resource says which.

mod away;
mod control;
mod speed;
mod speedometer;
mod state;
mod stopping;

use bevy::prelude::*;
pub use control::{PlaybackCommand, StepSize};
pub use speed::{Speed, SpeedCommand};
pub use speedometer::Speedometer;
pub use state::{EndingReached, GameRestarted, PlayState, Seek};
pub use stopping::{StopAt, StoppingRule};

/// Adds the state of play, the commands that change it, and the speed.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        away::plugin,
        control::plugin,
        speed::plugin,
        speedometer::plugin,
    ));
}
