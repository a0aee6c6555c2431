//! What a cell becomes, given its neighbours, and the shape of the board it lives on.
//!
//! Under a rule with B0, empty space comes alive, and an endless live background cannot be stored.
//! So what is stored is each cell's difference from the background, and [`Rule::table`] gives the
//! step in those terms. With S8 the background stays alive for good; without, it strobes, and two
//! tables take turns. Either way empty space stays empty, and the engines need know nothing of it.

mod family;
mod hensel;
mod notation;
mod table;
#[cfg(test)]
mod tests;
mod topology;

use std::fmt;
use std::str::FromStr;

pub use notation::NAMED_RULES;
pub use table::{ALL_ALIVE, CENTRE, Neighbourhood, Table, neighbour_count};
pub use topology::Topology;

use super::error::{Error, Result};
use super::text::excerpt;

/// How much of a rule a refusal quotes: more than any name, or any rule in Hensel's notation.
const QUOTED_LETTERS: usize = 160;

/// A two-state rule on a board, such as `B3/S23:T20,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    /// The size of the board, and what lies beyond its edges.
    pub topology: Topology,
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Rule {
    /// Conway's rule, on a board that expands.
    pub const LIFE: Self = Self {
        table: Table::LIFE,
        topology: Topology::OPEN,
    };

    /// The same rule on another board.
    pub fn on(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The same rule on a board that expands.
    pub fn unbounded(self) -> Self {
        self.on(Topology::OPEN)
    }

    /// B3/S23, on any board.
    pub fn is_life(&self) -> bool {
        self.table == Table::LIFE
    }

    fn has_b0(&self) -> bool {
        self.table.lives(0)
    }

    /// Whether empty space is alive in odd generations and dead in even ones (B0 without S8).
    pub fn strobes(&self) -> bool {
        self.has_b0() && !self.table.lives(ALL_ALIVE)
    }

    /// Whether the cells stored for `generation` are holes in a live background.
    pub fn is_inverted(&self, generation: u64) -> bool {
        self.has_b0() && (!self.strobes() || generation % 2 == 1)
    }

    /// The rule in terms of truly live cells, even under B0.
    pub fn written_table(&self) -> Table {
        self.table
    }

    /// The step from `generation` to the next, in terms of stored cells, so that empty space
    /// always stays empty.
    pub fn table(&self, generation: u64) -> Table {
        if !self.has_b0() {
            return self.table;
        }
        let background = if self.is_inverted(generation) {
            ALL_ALIVE
        } else {
            0
        };
        let next_is_inverted = self.is_inverted(generation + 1);
        Table::from_fn(|stored| self.table.lives(stored ^ background) != next_is_inverted)
    }

    /// How many generations pass before the same table comes round. Any period is a multiple.
    pub fn beat(&self) -> u64 {
        if self.strobes() { 2 } else { 1 }
    }
}

/// How a file's cell states map to dead and alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// State 0 is dead, state 1 is alive, and there are no others.
    #[default]
    TwoStates,
    /// LifeHistory: odd states are alive, and the rest of a state is a marking.
    History,
    /// LifeSuper: the same, with more markings.
    Super,
}

impl Dialect {
    /// How many states a cell may have.
    pub fn states(self) -> u32 {
        match self {
            Self::TwoStates => 2,
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// Takes a dialect's suffix off the name of a rule, which is in lower case.
    fn split_off(name: &str) -> (&str, Self) {
        if let Some(base) = name.strip_suffix("history") {
            (base, Self::History)
        } else if let Some(base) = name.strip_suffix("super") {
            (base, Self::Super)
        } else {
            (name, Self::TwoStates)
        }
    }
}

/// Reads a rule as a file names it, where it may end in `History` or `Super`.
pub fn parse_with_dialect(text: &str) -> Result<(Rule, Dialect)> {
    let refuse = |cause| Error::Rule {
        rule: excerpt(text.trim(), QUOTED_LETTERS),
        cause,
    };
    let compact: String = text.split_whitespace().collect();
    let (name, board) = match compact.split_once(':') {
        Some((name, board)) => (name, Some(board)),
        None => (compact.as_str(), None),
    };
    let name = name.to_ascii_lowercase();
    let (name, dialect) = Dialect::split_off(&name);
    let table = notation::parse_table(name).map_err(refuse)?;
    let topology = match board {
        Some(board) => Topology::parse(board).map_err(refuse)?,
        None => Topology::OPEN,
    };
    Ok((Rule { table, topology }, dialect))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, _) = parse_with_dialect(text)?;
        Ok(rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        notation::write_table(&self.table, out)?;
        self.topology.fmt(out)
    }
}
