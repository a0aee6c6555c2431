//! The ways in which a game can end, and the words for them.

use std::fmt;

use crate::life::analysis::objects::{Census, Survey};
use crate::life::analysis::shape::{ObjectKind, Velocity};
use crate::life::board::Board;
use crate::life::text::with_commas;

/// The number of species that are named in the description of a settled ending.
const SPECIES_IN_SUMMARY: usize = 7;
/// The longest period that a survey of an ended game looks for. It is limited because a survey
/// examines every generation of that period.
const MAX_SURVEY_HORIZON: u64 = 2048;

/// The way in which a game ends. Where several variants fit, the first of them is used.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// No cell is alive.
    Extinct,
    /// A step changes nothing.
    Stable,
    /// The whole board comes back in place.
    Periodic {
        /// The number of generations that the board takes to come back.
        period: u64,
    },
    /// The whole board comes back shifted.
    Moving(Velocity),
    /// Only still lifes, oscillators and ships that will never meet anything are left.
    Settled {
        /// The objects that are left.
        census: Census,
        /// The number of cells in groups that are too large to separate into objects. The census
        /// leaves them out.
        unidentified_cells: u128,
    },
}

impl Fate {
    /// Returns the fate of a board that repeats as a whole with this cycle.
    pub fn from_cycle(board: &Board, cycle: Velocity) -> Self {
        if board.cells.is_empty() {
            return Self::Extinct;
        }
        match cycle.kind() {
            ObjectKind::StillLife => Self::Stable,
            ObjectKind::Oscillator => Self::Periodic {
                period: cycle.period,
            },
            ObjectKind::Ship => Self::Moving(cycle),
        }
    }

    /// Returns an upper bound on the periods of the objects that are left.
    pub fn longest_period(&self) -> u64 {
        let Self::Settled { census, .. } = self else {
            return self.cycle().map_or(0, |cycle| cycle.period);
        };
        let periods = census.0.iter().map(|tally| tally.species.orbit.period());
        periods.max().unwrap_or(0)
    }

    /// Returns the cycle of the whole board, if the board has live cells and repeats.
    pub fn cycle(&self) -> Option<Velocity> {
        match *self {
            Self::Stable => Some(Velocity::in_place(1)),
            Self::Periodic { period } => Some(Velocity::in_place(period)),
            Self::Moving(cycle) => Some(cycle),
            Self::Extinct | Self::Settled { .. } => None,
        }
    }
}

/// The end of a game: its fate, and when that began. Once an ending holds, it holds for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// The way in which the game ends.
    pub fate: Fate,
    /// The first generation for which the fate holds, however late it was noticed.
    pub since: u64,
}

impl Ending {
    /// Returns the generation at which play stops. A cycle is shown once, until its first board
    /// returns.
    pub fn last_generation(&self) -> u64 {
        match self.fate {
            Fate::Periodic { period } | Fate::Moving(Velocity { period, .. }) => {
                self.since + period
            }
            Fate::Extinct | Fate::Stable | Fate::Settled { .. } => self.since,
        }
    }

    /// Says what happened and when, as in "Settled at generation 1,103".
    pub fn headline(&self) -> String {
        let since = with_commas(self.since);
        match &self.fate {
            Fate::Extinct => format!("All cells died at generation {since}"),
            Fate::Stable => format!("Stable configuration from generation {since}"),
            Fate::Periodic { period } => {
                let period = with_commas(period);
                format!("Periodic from generation {since}, with period {period}")
            }
            Fate::Moving(cycle) => format!("Moving {} from generation {since}", cycle.heading()),
            Fate::Settled { .. } => format!("Settled at generation {since}"),
        }
    }

    /// Returns what there is to add to the headline: a ship's speed, or the objects that are left.
    pub fn detail(&self) -> Option<String> {
        match &self.fate {
            Fate::Moving(cycle) => Some(format!("{cycle}, period {}", with_commas(cycle.period))),
            Fate::Settled {
                census,
                unidentified_cells,
            } => {
                let objects = census.summary(SPECIES_IN_SUMMARY);
                if *unidentified_cells == 0 {
                    return Some(objects);
                }
                let and = if objects.is_empty() { "" } else { ", and " };
                let cells = with_commas(*unidentified_cells);
                Some(format!(
                    "{objects}{and}{cells} cells that are too many to take apart"
                ))
            }
            Fate::Extinct | Fate::Stable | Fate::Periodic { .. } => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.detail() {
            Some(detail) => write!(out, "{}: {detail}", self.headline()),
            None => out.write_str(&self.headline()),
        }
    }
}

/// Returns the longest period that a survey of a game's board should look for: enough to recognise
/// every object that the game's ending has found, within limits.
pub fn survey_horizon(ending: Option<&Ending>) -> u64 {
    let period = ending.map_or(0, |ending| ending.fate.longest_period());
    period.clamp(Survey::HORIZON, MAX_SURVEY_HORIZON)
}
