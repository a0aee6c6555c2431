//! Where every new seed comes from.

use bevy::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::life::search::{Series, SoupSymmetry};
use crate::life::seeding::fresh_seed;

/// The game's one source of chance, so that a test can make it roll the same way every time.
#[derive(Resource)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Dice whose rolls all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The seed for the next random board.
    pub fn roll_seed(&mut self) -> u64 {
        fresh_seed(&mut self.0)
    }

    /// The soups for the next hunt.
    pub fn roll_series(&mut self, symmetry: SoupSymmetry) -> Series {
        Series::fresh(symmetry, &mut self.0)
    }
}
