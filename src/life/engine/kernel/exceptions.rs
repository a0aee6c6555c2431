//! A rule that counts its neighbours, except in a few arrangements. Most of the isotropic rules
//! that people play are of this kind.
//!
//! The count gives the usual outcome, and the cells that are in one of the arrangements are flipped.
//! Once the count is known, four looks are enough to recognise an arrangement: at its live
//! neighbours if they are four or fewer, and otherwise at its dead ones.

use super::lanes::{Lanes, NineSum};
use super::totalistic::Totalistic;
use crate::life::rule::{ALL_ALIVE, CENTRE, Neighbourhood, Table, neighbour_count};

/// How many vectors are worked on at once, to spread the cost of reading an arrangement.
pub const BATCH: usize = 8;
/// With more arrangements than this, one of the general circuits is faster.
const MAX_ARRANGEMENTS: usize = 32;
/// The neighbours that are looked at for each arrangement.
const LOOKS: usize = 4;
const NEIGHBOURS: u32 = 8;

/// The rows of a batch with one more above and below, as seen from the west, the middle and the
/// east.
pub type Columns<V> = [[V; BATCH + 2]; 3];

/// A rule as what it usually does with each count, and the exceptions to that.
#[derive(Debug)]
pub struct WithExceptions {
    usual: Totalistic,
    groups: Vec<Group>,
}

/// The exceptions that have one state of the centre and one number of neighbours.
#[derive(Debug)]
struct Group {
    is_alive: bool,
    count: u32,
    /// For each, where the neighbours to look at begin in the flattened [`Columns`].
    arrangements: Vec<[u8; LOOKS]>,
}

impl WithExceptions {
    /// Compiles a table, if it has few enough exceptions.
    pub fn new(table: &Table) -> Option<Self> {
        let usually_lives = |is_alive, count| {
            let (living, dying): (Vec<_>, Vec<_>) =
                neighbourhoods(is_alive, count).partition(|&cells| table.lives(cells));
            living.len() > dying.len()
        };
        let mut groups = Vec::new();
        for is_alive in [false, true] {
            for count in 0..=NEIGHBOURS {
                let usual = usually_lives(is_alive, count);
                let exceptions =
                    neighbourhoods(is_alive, count).filter(|&cells| table.lives(cells) != usual);
                groups.push(Group {
                    is_alive,
                    count,
                    arrangements: exceptions.map(places_to_look).collect(),
                });
            }
        }
        groups.retain(|group| !group.arrangements.is_empty());
        let arrangements: usize = groups.iter().map(|group| group.arrangements.len()).sum();
        let usual = Totalistic::from_outcomes(NEIGHBOURS, |is_alive, count| {
            Some(usually_lives(is_alive, count))
        })?;
        (arrangements <= MAX_ARRANGEMENTS).then_some(Self { usual, groups })
    }

    /// The next state of a batch, in which the cells and their neighbours add up to `sums`.
    #[inline(always)]
    pub fn next<V: Lanes>(&self, columns: &Columns<V>, sums: &[NineSum<V>; BATCH]) -> [V; BATCH] {
        let mut next = [V::zeroed(); BATCH];
        let mut cases = [[V::zeroed(); 4]; BATCH];
        for row in 0..BATCH {
            let centre = columns[1][row + 1];
            let sum = sums[row];
            next[row] = self.usual.next(centre, sum);
            cases[row] = [centre, sum.ones, sum.bit_of_two(), sum.bit_of_four()];
        }
        for group in &self.groups {
            let matches = group.matches(columns.as_flattened());
            let [centre, ones, twos, fours] = group.case();
            for row in 0..BATCH {
                let case = cases[row];
                let mut differs = case[0].xor(V::splat(centre));
                differs = differs.or(case[1].xor(V::splat(ones)));
                differs = differs.or(case[2].xor(V::splat(twos)));
                differs = differs.or(case[3].xor(V::splat(fours)));
                next[row] = next[row].xor(matches[row].without(differs));
            }
        }
        next
    }
}

impl Group {
    /// Its centre and the three low bits of its total, each as a whole word. The fourth bit is not
    /// needed, since none or all of the neighbours can be arranged in only one way.
    #[inline(always)]
    fn case(&self) -> [u64; 4] {
        let total = self.count + u32::from(self.is_alive);
        let word = |is_set: bool| if is_set { u64::MAX } else { 0 };
        [
            word(self.is_alive),
            word(total & 1 != 0),
            word(total & 2 != 0),
            word(total & 4 != 0),
        ]
    }

    /// The cells of a batch that are in one of its arrangements, if they have its count.
    #[inline(always)]
    fn matches<V: Lanes>(&self, cells: &[V]) -> [V; BATCH] {
        let mut matches = [V::zeroed(); BATCH];
        for places in &self.arrangements {
            let a = &cells[usize::from(places[0])..][..BATCH];
            let b = &cells[usize::from(places[1])..][..BATCH];
            let c = &cells[usize::from(places[2])..][..BATCH];
            let d = &cells[usize::from(places[3])..][..BATCH];
            if looks_at_live_cells(self.count) {
                for row in 0..BATCH {
                    let all_alive = a[row].and(b[row]).and(c[row]).and(d[row]);
                    matches[row] = matches[row].or(all_alive);
                }
            } else {
                for row in 0..BATCH {
                    let any_alive = a[row].or(b[row]).or(c[row]).or(d[row]);
                    matches[row] = matches[row].or(V::splat(u64::MAX).without(any_alive));
                }
            }
        }
        matches
    }
}

/// All those with this centre and so many live neighbours.
fn neighbourhoods(is_alive: bool, count: u32) -> impl Iterator<Item = Neighbourhood> {
    (0..=ALL_ALIVE)
        .filter(move |&cells| (cells & CENTRE != 0) == is_alive && neighbour_count(cells) == count)
}

#[inline(always)]
fn looks_at_live_cells(count: u32) -> bool {
    count as usize <= LOOKS
}

/// The neighbours that tell an arrangement from others of its count. If they are too few, some are
/// looked at again.
fn places_to_look(cells: Neighbourhood) -> [u8; LOOKS] {
    let is_live_wanted = looks_at_live_cells(neighbour_count(cells));
    let telling = if is_live_wanted { cells } else { !cells } & !CENTRE;
    let places: Vec<_> = (0..9)
        .filter(|cell| telling >> cell & 1 != 0)
        .map(|cell| (cell % 3 * (BATCH + 2) + cell / 3) as u8)
        .collect();
    std::array::from_fn(|look| places[look % places.len()])
}
