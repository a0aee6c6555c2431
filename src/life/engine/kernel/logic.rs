//! A rule as bitwise operations, and one generation of a window under it.
//!
//! Rules that only count neighbours share an adder for each lattice, and differ in what they make
//! of the sum. Rules with every symmetry share a circuit too. Any other rule becomes a binary decision diagram: a list of gates, each of which
//! looks at one of the nine cells and picks one of two earlier values.
//!
//! The window is interleaved here: lane `l` of vector `i` is row `l * R + i`. The rows above and
//! below a vector are then whole vectors too, and only the first and last need their lanes moved.

use foldhash::HashMap;

use super::isotropic::Isotropic;
use super::lanes::{BitSum, Lanes, NineSum};
use super::totalistic::Totalistic;
use crate::life::rule::{Lattice, LifeLike, Neighbourhood, Table};

/// A cell and its eight neighbours.
const CELLS: u8 = 9;
/// A diagram's values start with the constants, all dead and all alive. Each gate adds one more.
const CONSTANTS: usize = 2;
/// The most gates that a diagram over nine inputs can have: 1+2+4+8+16+32+64+12+2.
const MAX_GATES: usize = 141;
/// How many vectors a gate works on at once, to spread the cost of reading it.
const BATCH: usize = 4;

/// The fastest way that the kernel has of applying a rule's table.
#[derive(Debug)]
pub enum Logic {
    /// Conway's rule, which has a circuit of its own.
    Life,
    /// Any other rule that only counts its eight neighbours.
    Totalistic(Totalistic),
    /// One that only counts the six of a hexagon.
    Hexagonal(Totalistic),
    /// One that only counts the four that share a side.
    VonNeumann(Totalistic),
    /// One that tells arrangements apart, but not their turns and reflections.
    Isotropic(Isotropic),
    /// A decision diagram over the nine cells, children first. Its last gate is the result.
    Diagram(Vec<Gate>),
}

/// Picks one of two earlier values of a diagram by the state of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    cell: u8,
    if_alive: u8,
    if_dead: u8,
}

impl Logic {
    /// Compiles a rule's table.
    pub fn new(table: Table, lattice: Lattice) -> Self {
        if table == Table::LIFE {
            return Self::Life;
        }
        let rule = LifeLike { written: table, lattice };
        if let Some(circuit) = Totalistic::new(rule) {
            return match lattice {
                Lattice::Moore => Self::Totalistic(circuit),
                Lattice::Hexagonal => Self::Hexagonal(circuit),
                Lattice::VonNeumann => Self::VonNeumann(circuit),
            };
        }
        if let Some(circuit) = Isotropic::new(&table) {
            return Self::Isotropic(circuit);
        }
        let mut diagram = DiagramBuilder::default();
        diagram.value(&table, 0, 0);
        Self::Diagram(diagram.gates)
    }
}

#[derive(Default)]
struct DiagramBuilder {
    gates: Vec<Gate>,
    /// The value that each gate makes, so that no gate is made twice.
    values: HashMap<Gate, u8>,
}

impl DiagramBuilder {
    /// The value that decides the outcome, given that the cells before `cell` are as in `known`.
    fn value(&mut self, table: &Table, cell: u8, known: Neighbourhood) -> u8 {
        if cell == CELLS {
            return table.lives(known).into();
        }
        let if_dead = self.value(table, cell + 1, known);
        let if_alive = self.value(table, cell + 1, known | 1 << cell);
        if if_dead == if_alive {
            return if_dead;
        }
        let gate = Gate {
            cell,
            if_alive,
            if_dead,
        };
        *self.values.entry(gate).or_insert_with(|| {
            let value = CONSTANTS + self.gates.len();
            self.gates.push(gate);
            value as u8
        })
    }
}

/// A rule that needs only a cell and the sum of its neighbourhood.
pub trait Counting: Copy {
    /// The next state of the cells in `centre`.
    fn next<V: Lanes>(self, centre: V, sum: NineSum<V>) -> V;
}

/// B3/S23 as a [`Counting`] rule.
#[derive(Clone, Copy)]
pub struct Conway;

impl Counting for Conway {
    #[inline(always)]
    fn next<V: Lanes>(self, centre: V, sum: NineSum<V>) -> V {
        V::life(centre, sum)
    }
}

impl Counting for &Totalistic {
    #[inline(always)]
    fn next<V: Lanes>(self, centre: V, sum: NineSum<V>) -> V {
        Totalistic::next(self, centre, sum)
    }
}

/// The sum of each cell and the two beside it.
#[inline(always)]
fn across<V: Lanes>(row: V) -> BitSum<V> {
    V::add(row.shl(1), row.shr(1), row)
}

/// Adds the sums [`across`] three rows.
#[inline(always)]
fn down<V: Lanes>(a: BitSum<V>, b: BitSum<V>, c: BitSum<V>) -> NineSum<V> {
    let lows = V::add(a.low, b.low, c.low);
    let highs = V::add(a.high, b.high, c.high);
    NineSum {
        ones: lows.low,
        twos: lows.high,
        more_twos: highs.low,
        fours: highs.high,
    }
}

/// One generation of an interleaved window, under a rule that counts neighbours.
#[inline(always)]
pub fn step_by_count<V: Lanes, const R: usize>(rows: &mut [V; R], rule: impl Counting) {
    let first = across(rows[0]);
    let last = across(rows[R - 1]);
    let before_first = BitSum {
        low: last.low.previous_lanes(),
        high: last.high.previous_lanes(),
    };
    let after_last = BitSum {
        low: first.low.next_lanes(),
        high: first.high.next_lanes(),
    };
    let mut above = before_first;
    let mut upper = first;
    // Two rows go at a time, because the compiler then adds the pair once for both.
    for pair in 0..R / 2 {
        let row = 2 * pair;
        let is_last = row + 2 == R;
        let lower = if is_last { last } else { across(rows[row + 1]) };
        let below = if is_last {
            after_last
        } else {
            across(rows[row + 2])
        };
        rows[row] = rule.next(rows[row], down(upper, lower, above));
        rows[row + 1] = rule.next(rows[row + 1], down(upper, lower, below));
        above = lower;
        upper = below;
    }
}

/// The nine cells round and including each of one vector of an interleaved window, in reading
/// order.
#[inline(always)]
pub fn square_round<V: Lanes, const R: usize>(rows: &[V; R], row: usize) -> [V; CELLS as usize] {
    let above = if row == 0 {
        rows[R - 1].previous_lanes()
    } else {
        rows[row - 1]
    };
    let below = if row + 1 == R {
        rows[0].next_lanes()
    } else {
        rows[row + 1]
    };
    let mut square = [above; CELLS as usize];
    for (west, line) in [(0, above), (3, rows[row]), (6, below)] {
        square[west] = line.shl(1);
        square[west + 1] = line;
        square[west + 2] = line.shr(1);
    }
    square
}

/// Like [`step_by_count`], for the six neighbours of a hexagon.
#[inline(always)]
pub fn step_hexagonal<V: Lanes, const R: usize>(rows: &mut [V; R], rule: &Totalistic) {
    let old = *rows;
    for (row, next) in rows.iter_mut().enumerate() {
        let [nw, n, _, w, centre, e, _, s, se] = square_round(&old, row);
        let upper = V::add(nw, n, w);
        let lower = V::add(e, s, se);
        let lows = V::add(upper.low, lower.low, centre);
        let sum = NineSum {
            ones: lows.low,
            twos: lows.high,
            more_twos: upper.high.xor(lower.high),
            fours: upper.high.and(lower.high),
        };
        *next = rule.next(centre, sum);
    }
}

/// Like [`step_by_count`], for the four neighbours that share a side.
#[inline(always)]
pub fn step_von_neumann<V: Lanes, const R: usize>(rows: &mut [V; R], rule: &Totalistic) {
    let old = *rows;
    for (row, next) in rows.iter_mut().enumerate() {
        let [_, n, _, w, centre, e, _, s, _] = square_round(&old, row);
        let column = V::add(n, centre, s);
        let lows = V::add(column.low, w, e);
        let sum = NineSum {
            ones: lows.low,
            twos: lows.high,
            more_twos: column.high,
            fours: V::zeroed(),
        };
        *next = rule.next(centre, sum);
    }
}

/// One generation of an interleaved window, under an isotropic rule.
#[inline(always)]
pub fn step_isotropic<V: Lanes, const R: usize>(rows: &mut [V; R], rule: &Isotropic) {
    let old = *rows;
    for (row, next) in rows.iter_mut().enumerate() {
        *next = rule.next(square_round(&old, row));
    }
}

/// Scratch space for [`step_by_diagram`]: every value of a diagram, for one batch of vectors.
pub type GateValues<V> = [[V; BATCH]; CONSTANTS + MAX_GATES];

/// Scratch space with the constants filled in.
#[inline(always)]
pub fn constants<V: Lanes>() -> GateValues<V> {
    let mut values = [[V::splat(0); BATCH]; CONSTANTS + MAX_GATES];
    values[1] = [V::splat(u64::MAX); BATCH];
    values
}

/// One generation of an interleaved window, under any rule.
#[inline(always)]
pub fn step_by_diagram<V: Lanes, const R: usize>(
    rows: &mut [V; R],
    gates: &[Gate],
    values: &mut GateValues<V>,
) {
    let old = *rows;
    let (batches, _) = rows.as_chunks_mut::<BATCH>();
    for (batch, results) in batches.iter_mut().enumerate() {
        let mut cells = [[old[0]; BATCH]; CELLS as usize];
        for (index, row) in (batch * BATCH..(batch + 1) * BATCH).enumerate() {
            let square = square_round(&old, row);
            for cell in 0..square.len() {
                cells[cell][index] = square[cell];
            }
        }
        for (value, gate) in (CONSTANTS..).zip(gates) {
            let if_alive = values[usize::from(gate.if_alive)];
            let if_dead = values[usize::from(gate.if_dead)];
            let cell = &cells[usize::from(gate.cell)];
            for index in 0..BATCH {
                values[value][index] = cell[index].select(if_alive[index], if_dead[index]);
            }
        }
        *results = values[CONSTANTS + gates.len() - 1];
    }
}
