//! A rule as bitwise operations, and one generation of a window under it.

use foldhash::HashMap;

use super::lanes::Lanes;
use crate::life::rule::{Neighbourhood, Table};

/// For each total of the nine cells: the outcome for a dead centre, and its difference from a live one's.
type Outcomes = [[u64; 2]; 10];

#[derive(Debug)]
pub enum Logic {
    Life,
    Totalistic(Outcomes),
    /// A decision diagram over the nine cells, children first. Its last gate is the result.
    Diagram(Vec<Gate>),
}

/// Values 0 and 1 are the constants; gate `n` makes value `n + 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    cell: u8,
    if_alive: u8,
    if_dead: u8,
}

/// The constants, and the widest that a diagram over nine inputs can be: 1+2+4+8+16+32+64+12+2.
const MAX_VALUES: usize = 2 + 141;

impl Logic {
    pub fn new(table: &Table) -> Self {
        if *table == Table::LIFE {
            return Self::Life;
        }
        totalistic(table).map(Self::Totalistic).unwrap_or_else(|| {
            let mut gates = HashMap::default();
            diagram(table, 0, 0, &mut gates);
            let mut gates: Vec<_> = gates.into_iter().collect();
            gates.sort_unstable_by_key(|&(_, value)| value);
            Self::Diagram(gates.into_iter().map(|(gate, _)| gate).collect())
        })
    }
}

fn totalistic(table: &Table) -> Option<Outcomes> {
    let mut outcomes = Outcomes::default();
    for (total, outcome) in (0..).zip(&mut outcomes) {
        let born = total < 9 && table.outcome(false, total)?;
        let survives = total > 0 && table.outcome(true, total - 1)?;
        *outcome = [born, born != survives].map(|set| if set { u64::MAX } else { 0 });
    }
    Some(outcomes)
}

fn diagram(table: &Table, cell: u8, known: Neighbourhood, gates: &mut HashMap<Gate, u8>) -> u8 {
    if cell == 9 {
        return table.lives(known).into();
    }
    let [if_dead, if_alive] =
        [0, 1 << cell].map(|state| diagram(table, cell + 1, known | state, gates));
    if if_dead == if_alive {
        return if_dead;
    }
    let next = gates.len() as u8 + 2;
    *gates
        .entry(Gate {
            cell,
            if_alive,
            if_dead,
        })
        .or_insert(next)
}

/// The next state from a cell and the sums of its neighbourhood's low and high bits.
pub trait Counting: Copy {
    fn next<V: Lanes>(self, centre: V, low: [V; 2], high: [V; 2]) -> V;
}

#[derive(Clone, Copy)]
pub struct Life;

impl Counting for Life {
    #[inline(always)]
    fn next<V: Lanes>(self, centre: V, low: [V; 2], high: [V; 2]) -> V {
        V::life(centre, low, high)
    }
}

impl Counting for &Outcomes {
    #[inline(always)]
    fn next<V: Lanes>(self, centre: V, [ones, twos]: [V; 2], [more_twos, fours]: [V; 2]) -> V {
        // The outcome for each value of the total halved.
        let mut halves = [centre; 5];
        for (half, [even, odd]) in halves.iter_mut().zip(self.as_chunks::<2>().0) {
            let even = V::splat(even[0]).xor(centre.and(V::splat(even[1])));
            let odd = V::splat(odd[0]).xor(centre.and(V::splat(odd[1])));
            *half = ones.select(odd, even);
        }
        let (one_two, both_twos) = (twos.xor(more_twos), twos.and(more_twos));
        let even = fours
            .and(both_twos)
            .select(halves[4], fours.or(both_twos).select(halves[2], halves[0]));
        one_two.select(fours.select(halves[3], halves[1]), even)
    }
}

/// Lane `l` of vector `i` is row `l * R + i`, so the rows above and below are whole vectors too.
#[inline(always)]
pub fn step_by_count<V: Lanes, const R: usize>(rows: &mut [V; R], rule: impl Counting) {
    #[inline(always)]
    fn across<V: Lanes>(row: V) -> [V; 2] {
        V::add(row.shl(1), row.shr(1), row)
    }
    let (first, last) = (across(rows[0]), across(rows[R - 1]));
    let (mut above, mut here) = ([last[0].previous_lanes(), last[1].previous_lanes()], first);
    // Two rows at a time, because they share the sum of the pair.
    for row in (0..R / 2).map(|pair| 2 * pair) {
        let (second, below) = if row + 2 == R {
            (last, [first[0].next_lanes(), first[1].next_lanes()])
        } else {
            (across(rows[row + 1]), across(rows[row + 2]))
        };
        for (row, third) in [(row, above), (row + 1, below)] {
            rows[row] = rule.next(
                rows[row],
                V::add(here[0], second[0], third[0]),
                V::add(here[1], second[1], third[1]),
            );
        }
        (above, here) = (second, below);
    }
}

/// Scratch space for [`step_by_diagram`]. Each gate works on several vectors, to spread the cost of reading it.
pub type Values<V> = [[V; BATCH]; MAX_VALUES];
const BATCH: usize = 4;

#[inline(always)]
pub fn constants<V: Lanes>() -> Values<V> {
    let mut values = [[V::splat(0); BATCH]; MAX_VALUES];
    values[1] = [V::splat(u64::MAX); BATCH];
    values
}

#[inline(always)]
pub fn step_by_diagram<V: Lanes, const R: usize>(
    rows: &mut [V; R],
    gates: &[Gate],
    values: &mut Values<V>,
) {
    let old = *rows;
    for (batch, results) in rows.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
        let mut cells = [[old[0]; BATCH]; 9];
        for (index, row) in (batch * BATCH..(batch + 1) * BATCH).enumerate() {
            let above = if row == 0 {
                old[R - 1].previous_lanes()
            } else {
                old[row - 1]
            };
            let below = if row + 1 == R {
                old[0].next_lanes()
            } else {
                old[row + 1]
            };
            for (first, line) in [(0, above), (3, old[row]), (6, below)] {
                (
                    cells[first][index],
                    cells[first + 1][index],
                    cells[first + 2][index],
                ) = (line.shl(1), line, line.shr(1));
            }
        }
        for (value, gate) in (2..).zip(gates) {
            let [if_alive, if_dead] = [
                values[usize::from(gate.if_alive)],
                values[usize::from(gate.if_dead)],
            ];
            for index in 0..BATCH {
                values[value][index] =
                    cells[usize::from(gate.cell)][index].select(if_alive[index], if_dead[index]);
            }
        }
        *results = values[gates.len() + 1];
    }
}
