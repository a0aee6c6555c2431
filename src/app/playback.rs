//! Whether the game is playing, where it is headed, and whether it is over.

use std::time::Instant;

use bevy::prelude::Resource;

use super::settings::Settings;
use crate::life::analysis::{Ending, Fate};
use crate::life::game::Game;

#[derive(Clone, Copy, Debug)]
pub struct Seek {
    pub target: u64,
    /// The generation that the work began from, and how far it has got.
    pub from: u64,
    pub reached: u64,
    pub started: Instant,
    /// Set when this only takes back generations that ran past an ending.
    pub is_correction: bool,
}

#[derive(Resource, Debug, Default)]
pub struct Playback {
    pub playing: bool,
    /// Comes before playing.
    pub seek: Option<Seek>,
    /// Generations due, short of a whole one.
    pub owed: f64,
    /// The generation that play has been paid up to.
    pub goal: u64,
    /// Where play last began. A cycle that had closed by then does not stop it.
    pub began_at: u64,
    /// The player has chosen to go on past the ending.
    pub keeps_going: bool,
    pub achieved: Option<f64>,
    /// The time and generation that the achieved speed is next measured from.
    pub mark: Option<(f64, u64)>,
}

impl Playback {
    pub fn is_busy(&self) -> bool {
        self.playing || self.seek.is_some()
    }

    /// The generation that the game is at, or on its way to.
    pub fn destination(&self, game: &Game) -> u64 {
        self.seek
            .map_or(game.board().generation, |seek| seek.target)
    }

    pub fn pause(&mut self) {
        *self = Self {
            keeps_going: self.keeps_going,
            ..Self::default()
        };
    }

    pub fn play_from(&mut self, generation: u64) {
        *self = Self {
            playing: true,
            goal: generation,
            began_at: generation,
            owed: 1.0,
            seek: self.seek,
            keeps_going: self.keeps_going,
            ..Self::default()
        };
    }

    pub fn seek(&mut self, target: u64, game: &Game) {
        self.pause();
        let target = target.max(*game.span().start());
        let from = game.route_to(target).generation;
        self.seek = Some(Seek {
            target,
            from,
            reached: from,
            started: Instant::now(),
            is_correction: false,
        });
        self.keeps_going &= game
            .ending()
            .is_some_and(|ending| target >= ending.last_generation());
    }

    /// The ending, if it is one that stops play. A pattern that repeats from the start is there to be watched.
    pub fn stopping_ending<'a>(&self, game: &'a Game, settings: &Settings) -> Option<&'a Ending> {
        game.ending().filter(|ending| match ending.fate {
            _ if self.keeps_going => false,
            Fate::Extinct | Fate::Stable => true,
            Fate::Moving(_) => false,
            Fate::Periodic { .. } | Fate::Settled(_) => {
                let is_ahead = !self.playing || ending.last_generation() > self.began_at;
                settings.stop_at_cycles && ending.since > game.last_edit().generation && is_ahead
            }
        })
    }

    pub fn is_over(&self, game: &Game, settings: &Settings) -> bool {
        !self.is_busy()
            && self
                .stopping_ending(game, settings)
                .is_some_and(|ending| game.board().generation >= ending.last_generation())
    }
}
