//! One moment of a game.

use super::cells::Cells;
use super::geometry::{Coord, Point, Rect};
use super::rule::Rule;

pub const MAX_GENERATION: u64 = 1 << 62;

/// Its cells always lie within the rule's board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub cells: Cells,
    pub rule: Rule,
    pub generation: u64,
}

impl Board {
    /// Drops any cells that lie outside the rule's board.
    pub fn new(cells: &Cells, rule: Rule, generation: u64) -> Self {
        Self {
            cells: cells.inside(rule.topology.area()),
            rule,
            generation,
        }
    }

    pub fn with_cells(&self, cells: &Cells) -> Self {
        Self::new(cells, self.rule, self.generation)
    }

    pub fn with_rule(&self, rule: Rule) -> Self {
        Self::new(&self.cells, rule, self.generation)
    }

    /// Like [`Self::with_rule`], but cells that would be cut off are first moved to the middle, if that saves more.
    pub fn moved_onto(&self, rule: Rule) -> Self {
        let in_place = self.with_rule(rule);
        let centred = Self::new(
            &self
                .cells
                .shifted(-self.cells.bounds().unwrap_or_default().centre()),
            rule,
            self.generation,
        );
        if centred.cells.population() > in_place.cells.population() {
            centred
        } else {
            in_place
        }
    }

    /// A copy for looking ahead, which behaves the same but cannot run into the limit on generations.
    pub fn restarted(&self) -> Self {
        Self {
            generation: self.generation % 2,
            ..self.clone()
        }
    }

    /// How many cells [`Self::with_rule`] would drop.
    pub fn cut_off_by(&self, rule: Rule) -> u128 {
        self.cells.outside(rule.topology.area()).population()
    }

    /// Whether the two are clones of one value: a comparison that costs nothing.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && (self.rule, self.generation) == (other.rule, other.generation)
    }

    /// The cells of `area`. On a torus, copies of the board continue for `margin` cells past each edge.
    pub fn unrolled(&self, area: Rect, margin: Coord) -> Cells {
        let topology = self.rule.topology;
        let Some(area) = area
            .intersection(topology.area().grown(margin))
            .filter(|_| topology.wraps())
        else {
            return self.cells.inside(area);
        };
        let laps = |size: u32| {
            let count = if size == 0 {
                0
            } else {
                (margin - 1) / Coord::from(size) + 1
            };
            (-count..=count).map(move |lap| lap * Coord::from(size))
        };
        let (width, height) = topology.size();
        laps(width)
            .flat_map(|x| laps(height).map(move |y| Point::new(x, y)))
            .fold(Cells::default(), |all, shift| {
                all.union(&self.cells.shifted(shift).inside(area))
            })
    }
}
