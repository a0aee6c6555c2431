//! Proves that a game has no ending, because the board is or becomes a gun or a puffer.
//!
//! The search runs its own copy of the first board, and tries the proofs of `gun_proof` and
//! `puffer` each time that run has doubled in length. The result depends on the first board alone.

use std::fmt;

use super::finder::proof_seconds;
use super::gun_proof::GunProof;
use super::identify::IDENTIFY_LIMIT;
use super::puffer::{Puffer, PufferSearch, Traveller};
use super::scenery::Scenery;
use super::scope::can_prove_growth;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};
use crate::life::text::grouped;

/// The proofs are first tried after this many generations, when a glider has left a small gun.
const FIRST_LOOK: u64 = 256;
/// However short a run was, [`Endless::within`] looks this far, which is enough for small guns.
const MIN_LIMIT: u64 = 2048;
/// Linear growth at most doubles a population between looks. A board that gains more than this
/// factor is not tried...
const MAX_GROWTH_PER_LOOK: u128 = 3;
/// ...unless it is within this many cells of that, as a small pattern is while it starts up.
const MAX_EXTRA_CELLS: u128 = 2000;
/// One look costs about as much as this many surveys of the board.
const SURVEYS_PER_LOOK: f64 = 4.0;

/// What a whole board is proved to be or to become. Each kind grows for ever, so it has no ending.
#[derive(Clone, Debug, PartialEq)]
pub enum Endless {
    /// A part that stays and repeats, sending out ships.
    Gun {
        /// What people call that part, if it is a well-known gun and nothing more.
        name: Option<&'static str>,
        /// The period of that part, leaving aside boat-bits.
        period: u64,
    },
    /// A puffer or a rake.
    Puffer(Puffer),
    /// A part that travels and lays a trail which is all of a piece, as a wickstretcher does.
    Stretcher,
}

impl Endless {
    /// Tries to prove that the game from `start` goes on for ever, by running it for about
    /// `generations`, and for no more than [`IDENTIFY_LIMIT`].
    pub fn within(
        start: &Board,
        generations: u64,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        let mut search = EndlessSearch::new(start, config);
        while search.can_step_within(generations.max(MIN_LIMIT)) {
            if let Some(endless) = search.step(f64::INFINITY, control)? {
                return Ok(Some(endless));
            }
        }
        Ok(None)
    }
}

impl fmt::Display for Endless {
    /// "Gosper glider gun, period 30", or "rake, c/2 orthogonal, period 20".
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Gun { name, period } => {
                write!(out, "{}, period {}", name.unwrap_or("gun"), grouped(period))
            }
            Self::Puffer(puffer) => write!(out, "{puffer}"),
            Self::Stretcher => out.write_str("a growing trail"),
        }
    }
}

/// The search for an [`Endless`], which goes a step at a time so that it can share a thread.
pub struct EndlessSearch {
    start: Board,
    simulation: Simulation,
    puffers: PufferSearch,
    /// The length of the run at which the proofs are next tried, or `None` once the search is over.
    next_look: Option<u64>,
    /// The population at the last look.
    last_population: u128,
}

impl EndlessSearch {
    /// For the game that goes on from `start`. It costs next to nothing until its first step.
    pub fn new(start: &Board, config: EngineConfig) -> Self {
        let population = start.cells.population();
        let is_provable = start.rule.topology.is_open()
            && population <= Scenery::MAX_POPULATION
            && can_prove_growth(start);
        let start = if is_provable {
            start.unmarked().restarted()
        } else {
            Board::default()
        };
        Self {
            simulation: Simulation::new(start.clone(), config),
            start,
            puffers: PufferSearch::default(),
            next_look: is_provable.then_some(FIRST_LOOK),
            last_population: population,
        }
    }

    /// Whether a look is still to come, no more than `limit` generations from the start.
    pub fn can_step_within(&self, limit: u64) -> bool {
        self.next_look.is_some_and(|next| next <= limit)
    }

    /// How long the proofs are expected to take on the board that the search has reached.
    pub fn expected_proof_seconds(&mut self) -> f64 {
        SURVEYS_PER_LOOK * proof_seconds(&self.simulation.board(), Scenery::HORIZON)
    }

    /// Runs towards the next look for at most `seconds`, and tries the proofs if it gets there.
    /// It fails only if it is cancelled, and the step can then be taken again.
    pub fn step(&mut self, seconds: f64, control: &Control) -> Result<Option<Endless>> {
        match self.run_and_look(seconds, &control.silent()) {
            // A copy that runs into a limit says nothing about the game itself.
            Err(error) if error != Error::Cancelled => {
                self.next_look = None;
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn run_and_look(&mut self, seconds: f64, control: &Control) -> Result<Option<Endless>> {
        let Some(length) = self.next_look else {
            return Ok(None);
        };
        let target = self.start.generation + length;
        self.simulation.advance_for(target, seconds, control)?;
        if self.simulation.generation() < target {
            return Ok(None);
        }
        let population = self.simulation.population();
        let is_small = population <= Scenery::MAX_POPULATION;
        let linear_limit = MAX_GROWTH_PER_LOOK * self.last_population + MAX_EXTRA_CELLS;
        let mut endless = None;
        if is_small && (self.last_population + 1..=linear_limit).contains(&population) {
            endless = self.prove(control)?;
        }
        self.last_population = population;
        self.next_look = Some(2 * length).filter(|&next| is_small && next <= IDENTIFY_LIMIT);
        if endless.is_some() || self.next_look.is_none() {
            // The search is over, so the memory of its engine is given back.
            self.simulation = Simulation::new(Board::default(), self.simulation.config());
            self.next_look = None;
        }
        Ok(endless)
    }

    fn prove(&mut self, control: &Control) -> Result<Option<Endless>> {
        let board = self.simulation.board();
        let config = self.simulation.config();
        if let Some(GunProof { name, period, .. }) =
            GunProof::of(&self.start, &board, config, control)?
        {
            return Ok(Some(Endless::Gun { name, period }));
        }
        let traveller = self.puffers.look(&board, config, control)?;
        Ok(traveller.map(|traveller| match traveller {
            Traveller::Puffer(puffer) => Endless::Puffer(puffer),
            Traveller::Stretcher => Endless::Stretcher,
        }))
    }
}
