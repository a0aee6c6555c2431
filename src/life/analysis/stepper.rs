//! Runs small shapes on their own, where setting up an engine would cost more than the work.
//!
//! A step never leaves reading order, so it needs no hashing and no sorting. The first pass lists
//! each cell that is on or beside a live one, with the three cells of its own row as three bits.
//! A neighbourhood is three such triples: those above, at and below the cell. So the second pass
//! walks the list with three cursors, one for each of those rows, as a merge would.

use super::orbit::Orbit;
use super::scope::object_rule;
use super::shape::{Shape, Spot, shape_bounds};
use super::symmetry::{Symmetry, bit_of};
use super::velocity::Kind;
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::format::apgcode;
use crate::life::geometry::Point;
use crate::life::rule::{CENTRE, LifeLike, Table};

/// No phase of a known object has more than this many times the cells of another...
const MAX_SWELLING: usize = 16;
/// ...plus this many. A shape that swells further is taken to be growing, and given up on.
const MAX_EXTRA_CELLS: usize = 500;

/// A rule as it applies from one generation on.
#[derive(Clone, Copy)]
pub struct Stepper {
    rule: LifeLike,
    /// For even and odd steps, which differ under a strobing rule.
    tables: [Table; 2],
    /// Every period is a multiple of this.
    beat: usize,
    /// The first step after which the cells are stored as they are, and not complemented.
    first_upright: usize,
}

/// A cell with its left and right neighbours.
struct Triple {
    centre: Spot,
    /// Left, centre and right, from the lowest bit.
    bits: usize,
}

impl Stepper {
    /// For shapes that are taken from a board at `generation`.
    pub fn new(rule: LifeLike, generation: u64) -> Self {
        Self {
            rule,
            tables: [rule.table(generation), rule.table(generation + 1)],
            beat: rule.beat() as usize,
            first_upright: (generation % rule.beat()) as usize,
        }
    }

    /// For shapes that are taken from this board, if its rule is one that has objects.
    pub fn on(board: &Board) -> Result<Self> {
        Ok(Self::new(object_rule(board.rule)?, board.generation))
    }

    /// Whether a cell's next state may depend on the one that lies this far from it.
    pub fn sees(&self, offset: Point) -> bool {
        bit_of(offset).is_some_and(|bit| bit & (self.rule.lattice.neighbours() | CENTRE) != 0)
    }

    /// Takes the step that follows `elapsed` others.
    pub fn step(&self, shape: &[Spot], elapsed: usize) -> Shape {
        let table = &self.tables[elapsed % 2];
        let triples = triples(shape);
        // The cell for which a triple is the top, middle or bottom row of the neighbourhood.
        let served = |row: usize, cursor: usize| {
            let triple = triples.get(cursor)?;
            Some(triple.centre.moved(0, 1 - row as i32))
        };
        let mut cursors = [0; 3];
        // A shape seldom gains more than a few cells in a step.
        let mut next = Vec::with_capacity(shape.len() + 4);
        while let Some(spot) = (0..3).filter_map(|row| served(row, cursors[row])).min() {
            let mut neighbourhood = 0;
            for (row, cursor) in cursors.iter_mut().enumerate() {
                if served(row, *cursor) == Some(spot) {
                    neighbourhood |= triples[*cursor].bits << (3 * row);
                    *cursor += 1;
                }
            }
            if table.lives(neighbourhood) {
                next.push(spot);
            }
        }
        next
    }

    /// The cycle of a shape that comes back within `limit` generations.
    pub fn orbit(&self, shape: Shape, limit: usize) -> Option<Orbit> {
        let max_cells = MAX_SWELLING * shape.len() + MAX_EXTRA_CELLS;
        let mut phases = vec![shape];
        for elapsed in 0..limit {
            let next = self.step(&phases[elapsed], elapsed);
            let from = *phases[0].first()?;
            let to = *next.first()?;
            let dx = to.x - from.x;
            let dy = to.y - from.y;
            let moved = phases[0].iter().map(|spot| spot.moved(dx, dy));
            if phases.len().is_multiple_of(self.beat) && moved.eq(next.iter().copied()) {
                let shift = to.point() - from.point();
                return Some(Orbit { phases, shift });
            }
            if next.len() > max_cells {
                return None;
            }
            phases.push(next);
        }
        None
    }

    /// Catagolue's code for an object: the shortest encoding of any phase in any orientation that
    /// the rule treats alike, and among those the first in ASCII order.
    pub fn apgcode(&self, orbit: &Orbit) -> String {
        // Under a strobing rule, only every other phase is what a file would hold.
        let phases = orbit
            .phases
            .iter()
            .skip(self.first_upright)
            .step_by(self.beat);
        let symmetries = Symmetry::all_of(self.rule);
        let best = phases
            .flat_map(|phase| symmetries.iter().map(|&map| encoding(phase, map)))
            .min_by(|one, other| one.len().cmp(&other.len()).then_with(|| one.cmp(other)))
            .unwrap_or_default();
        match orbit.kind() {
            Kind::StillLife => format!("xs{}_{best}", orbit.phases[0].len()),
            Kind::Oscillator => format!("xp{}_{best}", orbit.period()),
            Kind::Ship => format!("xq{}_{best}", orbit.period()),
        }
    }
}

/// Every triple that has a live cell, in reading order.
fn triples(shape: &[Spot]) -> Vec<Triple> {
    let mut triples: Vec<Triple> = Vec::with_capacity(3 * shape.len());
    for spot in shape {
        for (dx, bits) in [(-1, 0b100), (0, 0b010), (1, 0b001)] {
            let centre = spot.moved(dx, 0);
            // Only the last two triples of the cell before can be shared with this cell.
            let mut recent = triples.iter_mut().rev().take(2);
            match recent.find(|triple| triple.centre == centre) {
                Some(triple) => triple.bits |= bits,
                None => triples.push(Triple { centre, bits }),
            }
        }
    }
    triples
}

/// The encoding of a phase in one orientation.
fn encoding(phase: &[Spot], map: Symmetry) -> String {
    let turned: Shape = phase
        .iter()
        .map(|spot| Spot::at(map.point(spot.point())))
        .collect();
    let corner = shape_bounds(&turned).corner();
    let cells = turned.iter().map(|spot| spot.point() - corner);
    apgcode::encode(cells.map(|cell| (cell.x as usize, cell.y as usize)))
}
