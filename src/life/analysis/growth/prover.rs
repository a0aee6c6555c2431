//! Tries each proof of endless growth in turn, on the boards of one run.

use std::fmt;

use super::emitter::Emission;
use super::gun_proof::prove_gun;
use super::puffer::{Puffer, PufferSearch};
use crate::life::analysis::objects::Gun;
use crate::life::analysis::scope::can_prove_growth;
use crate::life::analysis::shape::{Lookahead, ignore_coordinate_overflow};
use crate::life::board::Board;
use crate::life::built_in::title_as_noun;
use crate::life::error::Result;
use crate::life::text::with_commas;

/// The reason why a game has no ending: what its board is proved to be or to become. Each kind
/// grows for ever.
#[derive(Clone, Debug, PartialEq)]
pub enum EndlessGrowth {
    /// A part stays in place and emits ships. The gun's `built_after` has not been worked out.
    Gun(Gun),
    /// A part travels and leaves separate objects behind: a puffer or a rake.
    Puffer(Puffer),
    /// A part travels and leaves a trail that does not come apart into objects.
    Wickstretcher,
}

impl fmt::Display for EndlessGrowth {
    /// Writes a summary such as "Gosper glider gun, period 30" or "rake, c/2 orthogonal, period
    /// 20".
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Gun(Gun { name, period, .. }) => {
                // A name such as "Period-60 gun" would only say the period twice.
                let name = name.filter(|name| !name.starts_with("Period-"));
                let name = name.map_or("gun".to_owned(), title_as_noun);
                write!(out, "{name}, period {}", with_commas(period))
            }
            Self::Puffer(puffer) => write!(out, "{puffer}"),
            Self::Wickstretcher => out.write_str("a growing trail"),
        }
    }
}

/// Follows one run, and tries to prove that it is a gun, a puffer or a wickstretcher.
pub struct GrowthProver {
    /// The first board of the run.
    pub start: Board,
    puffers: PufferSearch,
}

impl GrowthProver {
    /// Creates a prover of endless growth for the run that begins with `start`.
    pub fn new(start: Board) -> Self {
        Self {
            start,
            puffers: PufferSearch::default(),
        }
    }

    /// Tries to prove that a board of the run is a gun, a puffer or a wickstretcher. Call this each
    /// time the run has doubled in length, since a puffer is found from how far it has moved
    /// between two calls.
    pub fn attempt(
        &mut self,
        board: &Board,
        lookahead: &Lookahead,
    ) -> Result<Option<EndlessGrowth>> {
        debug_assert!(
            can_prove_growth(board),
            "the rule or a wall puts the proofs out of scope"
        );
        if let Some(gun) = ignore_coordinate_overflow(prove_gun(&self.start, board, lookahead))? {
            return Ok(Some(EndlessGrowth::Gun(gun)));
        }
        let moving = ignore_coordinate_overflow(self.puffers.attempt(board, lookahead))?;
        Ok(moving.map(|(cycle, emission)| match emission {
            Emission::Objects(emitted) => EndlessGrowth::Puffer(Puffer {
                cycle,
                output: emitted.census,
            }),
            Emission::Wick => EndlessGrowth::Wickstretcher,
        }))
    }
}
