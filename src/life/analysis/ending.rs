//! When and how a game ends.

use std::fmt;

use super::census::Census;
use super::orbit::{Kind, Velocity};
use crate::life::board::Board;
use crate::life::text::grouped;

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Extinct,
    Stable,
    Periodic {
        period: u64,
    },
    Moving(Velocity),
    /// Only still lifes, oscillators and ships that will never meet anything are left.
    Settled(Census),
}

impl Fate {
    /// Of a board that is in this cycle.
    pub(super) fn of(board: &Board, cycle: Velocity) -> Self {
        match Kind::of(cycle.period, cycle.shift) {
            _ if board.cells.is_empty() => Self::Extinct,
            Kind::StillLife => Self::Stable,
            Kind::Oscillator => Self::Periodic {
                period: cycle.period,
            },
            Kind::Ship => Self::Moving(cycle),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub fate: Fate,
    /// The first generation that it holds for, however late it was noticed.
    pub since: u64,
}

impl Ending {
    /// Where a game stops: a cycle is shown once, until its first board returns.
    pub fn last_generation(&self) -> u64 {
        match self.fate {
            Fate::Periodic { period } | Fate::Moving(Velocity { period, .. }) => {
                self.since + period
            }
            _ => self.since,
        }
    }

    pub fn headline(&self) -> String {
        let since = grouped(self.since);
        match &self.fate {
            Fate::Extinct => format!("All cells died at generation {since}"),
            Fate::Stable => format!("Stable configuration from generation {since}"),
            Fate::Periodic { period } => format!(
                "Periodic from generation {since}, with period {}",
                grouped(period)
            ),
            Fate::Moving(velocity) => {
                format!("Moving {} from generation {since}", velocity.heading())
            }
            Fate::Settled(_) => format!("Settled at generation {since}"),
        }
    }

    pub fn detail(&self) -> Option<String> {
        match &self.fate {
            Fate::Moving(velocity) => {
                Some(format!("{velocity}, period {}", grouped(velocity.period)))
            }
            Fate::Settled(census) => Some(census.summary(7)),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.headline())?;
        self.detail()
            .map_or(Ok(()), |detail| write!(out, ": {detail}"))
    }
}
