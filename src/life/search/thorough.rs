//! Runs a soup as `census` runs any board. That takes a hundred times as long as the quick way, and
//! works for every soup.

use std::fmt;

use crate::life::analysis::{Census, Fate, IDENTIFY_LIMIT, Survey, play_to_end};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::text::grouped;

/// A soup that swells to more cells than this is given up, so that it cannot hold up the rest.
pub const MAX_POPULATION: u32 = 20_000;

/// What became of a soup.
pub enum SoupOutcome {
    /// Its game ended.
    Ended {
        /// What was left.
        census: Census,
        /// The generation of its ending.
        lifespan: u64,
    },
    /// It has no census.
    SetAside(Reason),
}

/// Why a soup has no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It passed [`MAX_POPULATION`].
    Swells,
    /// It had no ending within the generations that a census waits for one.
    Unsettled,
    /// It ended, but some of its cells belong to no object that could be made out.
    Unidentified,
}

impl Reason {
    /// One word, for scripts.
    pub fn word(self) -> &'static str {
        match self {
            Self::Swells => "swells",
            Self::Unsettled => "unsettled",
            Self::Unidentified => "unidentified",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Swells => write!(out, "grows past {} cells", grouped(MAX_POPULATION)),
            Self::Unsettled => write!(
                out,
                "has not ended by generation {}",
                grouped(IDENTIFY_LIMIT)
            ),
            Self::Unidentified => write!(out, "leaves cells that are in no known kind of object"),
        }
    }
}

/// Plays a soup to its end, and counts what is left.
pub fn outcome_of(start: Board, config: EngineConfig, control: &Control) -> Result<SoupOutcome> {
    let is_small = |population: u128| population <= MAX_POPULATION.into();
    let mut simulation = Simulation::new(start, config);
    let go_on = |board: &Board| Ok(is_small(board.cells.population()));
    let Some(ending) = play_to_end(&mut simulation, IDENTIFY_LIMIT, control, go_on)? else {
        return Ok(SoupOutcome::SetAside(
            if is_small(simulation.population()) {
                Reason::Unsettled
            } else {
                Reason::Swells
            },
        ));
    };
    let lifespan = ending.since;
    if let Fate::Settled {
        census,
        unidentified_cells: 0,
    } = ending.fate
    {
        return Ok(SoupOutcome::Ended { census, lifespan });
    }
    let horizon = Survey::horizon_for(Some(&ending));
    let survey = Survey::of(&simulation.board(), horizon, config, control)?;
    if !survey.active.is_empty() {
        return Ok(SoupOutcome::SetAside(Reason::Unidentified));
    }
    let census = Census::of(&survey.objects);
    Ok(SoupOutcome::Ended { census, lifespan })
}
