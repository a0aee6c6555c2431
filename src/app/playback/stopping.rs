//! Which endings stop play.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::settings::Settings;
use crate::life::analysis::{Ending, Fate};
use crate::life::game::Game;

/// The latest stretch of play.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct PlayStretch {
    /// The generation at which the player pressed Play.
    began_at: u64,
}

impl From<u64> for PlayStretch {
    fn from(began_at: u64) -> Self {
        Self { began_at }
    }
}

/// While this exists, play stops at the generation in it and at no ending. With none ahead, it
/// stops once it has shown that nothing changes any more.
#[derive(Resource, Clone, Copy, Debug)]
pub struct FinishLine(pub Option<u64>);

/// Says whether and where a game stops.
#[derive(SystemParam)]
pub struct StoppingRule<'w> {
    run: Res<'w, PlayStretch>,
    settings: Res<'w, Settings>,
    finish: Option<Res<'w, FinishLine>>,
}

impl StoppingRule<'_> {
    /// The game's ending, if it is of a kind that stops play.
    fn ending<'a>(&self, game: &'a Game) -> Option<&'a Ending> {
        let ending = game.ending()?;
        let stops = match ending.fate {
            Fate::Extinct | Fate::Stable => true,
            Fate::Moving(_) => false,
            // A pattern that repeats from the start is there to be watched.
            Fate::Periodic { .. } | Fate::Settled { .. } => {
                self.settings.stop_at_cycles && ending.since > game.last_edit().generation
            }
        };
        stops.then_some(ending)
    }

    /// The generation at which the present stretch of play will stop. A player who presses Play
    /// at an ending wants to go on, unless nothing could ever change.
    pub fn last_generation(&self, game: &Game) -> Option<u64> {
        if let Some(finish) = &self.finish {
            let ahead = finish.0.filter(|&last| last > self.run.began_at);
            let frozen = game.ending().filter(|ending| is_frozen(ending));
            let stillness = frozen.map(|ending| ending.since.max(self.run.began_at) + 1);
            return ahead.or(stillness);
        }
        let ending = self.ending(game)?;
        let last = ending.last_generation();
        let stops = is_frozen(ending) || last > self.run.began_at;
        stops.then_some(last.max(self.run.began_at))
    }

    /// Whether the game stands at an ending that stops it. A player who has gone on past it is
    /// only paused.
    pub fn is_over(&self, game: &Game) -> bool {
        if self.finish.is_some() {
            return false;
        }
        let Some(ending) = self.ending(game) else {
            return false;
        };
        let now = game.board().generation;
        let last = ending.last_generation();
        now == last || (now > last && is_frozen(ending))
    }
}

/// Whether no cell will ever change again.
fn is_frozen(ending: &Ending) -> bool {
    matches!(ending.fate, Fate::Extinct | Fate::Stable)
}
