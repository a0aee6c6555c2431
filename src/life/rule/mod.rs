//! What a cell becomes, given its neighbours, and the shape of the board it lives on.

mod hensel;
mod notation;
mod topology;

pub use notation::{Dialect, NAMED_RULES, parse_with_dialect};
pub use topology::Topology;

/// Nine cells as bits, row by row from the top left.
pub type Neighbourhood = usize;

pub const CENTRE: Neighbourhood = 1 << 4;
pub const ALL_ALIVE: Neighbourhood = 511;

pub const fn neighbour_count(neighbourhood: Neighbourhood) -> u32 {
    (neighbourhood & !CENTRE).count_ones()
}

/// The centre cell's next state for each of the 512 neighbourhoods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub const LIFE: Self = {
        let mut words = [0; 8];
        let mut cells = 0;
        while cells <= ALL_ALIVE {
            if neighbour_count(cells) == 3 || (neighbour_count(cells) == 2 && cells & CENTRE != 0) {
                words[cells / 64] |= 1 << (cells % 64);
            }
            cells += 1;
        }
        Self(words)
    };

    fn from_fn(lives: impl Fn(Neighbourhood) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64)
                .map(|bit| u64::from(lives(word * 64 + bit)) << bit)
                .sum()
        }))
    }

    pub fn lives(&self, neighbourhood: Neighbourhood) -> bool {
        self.0[neighbourhood / 64] >> (neighbourhood % 64) & 1 != 0
    }

    /// The outcome for `count` neighbours, unless it depends on how they are arranged.
    pub fn outcome(&self, alive: bool, count: u32) -> Option<bool> {
        let mut outcomes = (0..=ALL_ALIVE)
            .filter(|&cells| (cells & CENTRE != 0) == alive && neighbour_count(cells) == count)
            .map(|cells| self.lives(cells));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    pub topology: Topology,
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Rule {
    pub const LIFE: Self = Self {
        table: Table::LIFE,
        topology: Topology::OPEN,
    };

    pub fn on(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    pub fn unbounded(self) -> Self {
        self.on(Topology::OPEN)
    }

    /// B3/S23, on any board.
    pub fn is_life(&self) -> bool {
        self.table == Table::LIFE
    }

    /// Whether empty space is alive in odd generations and dead in even ones (B0 without S8).
    pub fn strobes(&self) -> bool {
        self.table.lives(0) && !self.table.lives(ALL_ALIVE)
    }

    /// Whether the cells stored for `generation` are holes in a live background.
    pub fn is_inverted(&self, generation: u64) -> bool {
        self.table.lives(0) && (!self.strobes() || generation % 2 == 1)
    }

    /// In terms of truly live cells, even under B0.
    pub fn written_table(&self) -> Table {
        self.table
    }

    /// The step from `generation` to the next, in terms of stored cells, so that empty space always stays empty.
    pub fn table(&self, generation: u64) -> Table {
        if !self.table.lives(0) {
            return self.table;
        }
        let before = if self.is_inverted(generation) {
            ALL_ALIVE
        } else {
            0
        };
        Table::from_fn(|cells| self.table.lives(cells ^ before) != self.is_inverted(generation + 1))
    }

    /// Any period is a multiple of this.
    pub fn beat(&self) -> u64 {
        if self.strobes() { 2 } else { 1 }
    }
}
