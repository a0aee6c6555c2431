//! Reading and editing a board whose cells may have more than two states.
//!
//! A board is a stack of *layers*, each a set of cells: first its `cells`, and then each of its
//! `planes`. Bit `n` of a cell's [`StateCode`] is set if layer `n` contains the cell. Moving,
//! rotating and cropping therefore do the same to every layer, and need not know what the states
//! mean.
//!
//! Moving, rotating and cropping ignore the rule's bounds, so a dragged piece can lie anywhere.
//! [`Board::with_rule`] and [`Board::overlaid`] crop to the bounds.

use super::Board;
use crate::life::cells::{Cells, Viewport};
use crate::life::geometry::{Isometry, Point, Rect};
use crate::life::rule::{Rule, State, StateCode, StateEncoding, WALL};

impl Board {
    /// Creates a board from its layers, which are the cells that have each bit of their state's
    /// code set, lowest bit first. Nothing is cropped.
    pub fn from_layers(
        layers: impl IntoIterator<Item = Cells>,
        rule: Rule,
        generation: u64,
    ) -> Self {
        let mut layers = layers.into_iter();
        Self {
            cells: layers.next().unwrap_or_default(),
            planes: layers.collect(),
            rule,
            generation,
        }
    }

    /// Returns the board's layers: for each bit of a state's code, lowest first, the cells in which
    /// it is set. There is always at least one.
    pub fn layers(&self) -> impl Iterator<Item = &Cells> {
        std::iter::once(&self.cells).chain(self.planes.as_slice())
    }

    /// Returns one layer of the board: the cells that have bit `index` of their state's code set.
    /// The set is empty if the board stores no such bit.
    fn layer(&self, index: usize) -> Cells {
        self.layers().nth(index).cloned().unwrap_or_default()
    }

    /// Returns a board of the same rule and generation that has these layers (the cells that have
    /// each bit of their state's code set), lowest bit first.
    fn with_layers(&self, layers: impl Iterator<Item = Cells>) -> Self {
        Self::from_layers(layers, self.rule.clone(), self.generation)
    }

    /// Returns the board that results from applying `change` to each layer, which is the set of
    /// cells that have one bit of their state's code set. Moving and cropping use it to keep every
    /// state.
    pub fn map_layers(&self, change: impl FnMut(&Cells) -> Cells) -> Self {
        self.with_layers(self.layers().map(change))
    }

    /// Returns the cells that are not in state 0, including dead cells in the extra states of
    /// History or Super.
    pub fn occupied(&self) -> Cells {
        let mut occupied = self.cells.clone();
        if self.rule.encoding() == StateEncoding::OddIsAlive {
            for plane in self.planes.as_slice() {
                occupied = occupied.union(plane);
            }
        }
        occupied
    }

    /// Returns the cells in the [`WALL`] state of History and Super. Other rules have none.
    pub fn walls(&self) -> Cells {
        if self.rule.marks().is_none() {
            return Cells::default();
        }
        let is_in_a_wall = |bit: usize| WALL >> bit & 1 != 0;
        // Few cells are in the highest of a wall's layers, so starting there is quickest.
        let mut walls = self.layer(WALL.ilog2() as usize);
        for (bit, layer) in self.layers().enumerate() {
            walls = if is_in_a_wall(bit) {
                walls.intersection(layer)
            } else {
                walls.without(layer)
            };
        }
        walls
    }

    /// Returns a History or Super board as a board of its base rule, with only the live cells. Any
    /// other board is returned as it is.
    pub fn without_marks(&self) -> Self {
        self.converted_to(self.rule.without_marks())
    }

    /// The number of 64x64 quadtree leaves that hold the board's cells, counted once for each bit
    /// of the states. It serves to estimate the board's memory.
    pub fn leaf_count(&self) -> u64 {
        self.layers()
            .map(Cells::leaf_count)
            .fold(0, u64::saturating_add)
    }

    /// True if every cell of the board is in a state that its rule has. A damaged file may break
    /// this.
    pub fn has_valid_states(&self) -> bool {
        let is_counted = |plane: &Cells| plane.without(&self.cells).is_empty();
        if self.rule.encoding() == StateEncoding::NonZeroIsAlive
            && !self.planes.as_slice().iter().all(is_counted)
        {
            return false;
        }
        // The highest code on the board is found a bit at a time, from the top, by narrowing down
        // the cells that could have it.
        let mut highest = self.occupied();
        let mut code = 0;
        for bit in (0..self.layers().count()).rev() {
            let with_bit = highest.intersection(&self.layer(bit));
            code = 2 * code + u32::from(!with_bit.is_empty());
            if !with_bit.is_empty() {
                highest = with_bit;
            }
        }
        code <= self.rule.highest_code().into()
    }

    /// Returns the bounding box of the cells that are not in state 0, or `None` if there are none.
    pub fn extent(&self) -> Option<Rect> {
        self.layers().filter_map(Cells::bounds).reduce(Rect::union)
    }

    /// Returns a board with only the cells that lie in `area`.
    pub fn inside(&self, area: Rect) -> Self {
        self.map_layers(|layer| layer.inside(area))
    }

    /// Returns a board with only the cells that lie outside `area`.
    pub fn outside(&self, area: Rect) -> Self {
        self.map_layers(|layer| layer.outside(area))
    }

    /// Returns the board with all its cells moved by an offset.
    pub fn shifted(&self, by: Point) -> Self {
        self.map_layers(|layer| layer.shifted(by))
    }

    /// Returns the board with all its cells rotated or reflected about the origin.
    pub fn transformed(&self, isometry: Isometry) -> Self {
        self.map_layers(|layer| layer.transformed(isometry))
    }

    /// Returns an empty board of the same rule and generation.
    pub fn cleared(&self) -> Self {
        self.with_cells(&Cells::default())
    }

    /// Returns the board with `cells` set to state 0.
    pub fn without(&self, cells: &Cells) -> Self {
        self.map_layers(|layer| layer.without(cells))
    }

    /// Returns the number of non-empty cells that are not in `area`.
    pub fn count_outside(&self, area: Rect) -> u128 {
        match self.extent() {
            Some(extent) if !area.covers(extent) => self.outside(area).occupied().population(),
            _ => 0,
        }
    }

    /// Returns the board with the non-empty cells of `piece` copied over it, as far as they lie
    /// within its bounds. The two boards' rules must encode states in the same way.
    pub fn overlaid(&self, piece: &Self) -> Self {
        let piece = piece.inside(self.rule.topology.area());
        // With two states a union is enough, and that is the case that must be fast.
        let under = if self.planes.is_empty() && piece.planes.is_empty() {
            self.clone()
        } else {
            self.without(&piece.occupied())
        };
        let depth = under.layers().count().max(piece.layers().count());
        self.with_layers((0..depth).map(|index| under.layer(index).union(&piece.layer(index))))
    }

    /// Returns the board with `cells` set to `state`, which must be a state of its rule.
    pub fn painted(&self, cells: &Cells, state: State) -> Self {
        if state == 0 {
            return self.without(cells);
        }
        let code = self.rule.encoding().encode(state);
        let layers = (0..=code.ilog2()).map(|bit| match code >> bit & 1 {
            0 => Cells::default(),
            _ => cells.clone(),
        });
        self.overlaid(&self.with_layers(layers))
    }

    /// Returns the state of one cell.
    pub fn state_at(&self, cell: Point) -> State {
        let mut code = 0;
        for (bit, layer) in self.layers().enumerate() {
            code |= StateCode::from(layer.contains(cell)) << bit;
        }
        self.rule.encoding().decode(code)
    }

    /// Returns the state of every cell of `area`, row by row.
    pub fn states_in(&self, area: Rect) -> Vec<State> {
        // With no limit on its size, the viewport has a texel for each cell.
        let viewport = Viewport::fitting(area, usize::MAX);
        let mut codes = vec![0; viewport.width * viewport.height];
        for (bit, layer) in self.layers().enumerate() {
            for (code, shade) in codes.iter_mut().zip(layer.density_map(&viewport)) {
                *code |= StateCode::from(shade != 0) << bit;
            }
        }
        let encoding = self.rule.encoding();
        codes
            .into_iter()
            .map(|code| encoding.decode(code))
            .collect()
    }

    /// Groups the non-empty cells by state, in ascending order. Unused states are left out.
    pub fn cells_by_state(&self) -> Vec<(State, Cells)> {
        let mut groups = vec![(0, self.occupied())];
        for (bit, layer) in self.layers().enumerate() {
            let mut finer = Vec::new();
            for (code, cells) in groups {
                let without_bit = cells.without(layer);
                finer.push((code | 1 << bit, cells.without(&without_bit)));
                finer.push((code, without_bit));
            }
            finer.retain(|(_, cells)| !cells.is_empty());
            groups = finer;
        }
        groups.sort_by_key(|&(code, _): &(StateCode, _)| code);
        let encoding = self.rule.encoding();
        let decoded = |(code, cells)| (encoding.decode(code), cells);
        groups.into_iter().map(decoded).collect()
    }

    /// Returns the board under `rule` without cropping it, with each state re-encoded for that
    /// rule. A cell whose state the rule lacks becomes empty, unless it is a live cell with a mark.
    pub(super) fn converted_to(&self, rule: Rule) -> Self {
        let has_every_state = rule.encoding() == self.rule.encoding()
            && rule.state_count() >= self.rule.state_count();
        if self.planes.is_empty() || has_every_state {
            return Self {
                rule,
                ..self.clone()
            };
        }
        let is_marked = self.rule.marks().is_some();
        let mut converted = Self::new(&Cells::default(), rule.unbounded(), self.generation);
        if is_marked && rule.marks().is_none() {
            converted.cells = self.cells.clone();
        } else {
            for (state, cells) in self.cells_by_state() {
                if u16::from(state) < rule.state_count() {
                    converted = converted.painted(&cells, state);
                } else if is_marked {
                    converted = converted.painted(&cells, state % 2);
                }
            }
        }
        Self { rule, ..converted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROW: Rect = Rect::at(Point::ORIGIN, 7, 1);

    /// Returns a board under `rule` whose seven cells from the origin on have these states.
    fn row(rule: &str, states: [State; 7]) -> Board {
        let mut board = Board::new(&Cells::default(), rule.parse().unwrap(), 0);
        for (x, state) in (0..).zip(states) {
            board = board.painted(&Cells::from_iter([Point::new(x, 0)]), state);
        }
        board
    }

    #[test]
    fn states_come_back_as_they_were_painted_and_only_some_of_them_count() {
        let states = [0, 1, 2, 3, 4, 5, 6];
        for (rule, population) in [("LifeHistory", 3), ("/2/256", 6)] {
            let board = row(rule, states);
            assert_eq!(board.states_in(ROW), states);
            assert_eq!(board.state_at(Point::new(6, 0)), 6);
            assert_eq!(board.cells.population(), population);
            assert_eq!(board.cells_by_state().len(), 6);
            let covered = board.overlaid(&row(rule, [2, 2, 1, 0, 0, 0, 1]));
            assert_eq!(covered, row(rule, [2, 2, 1, 3, 4, 5, 1]));
        }
    }

    #[test]
    fn another_rule_keeps_the_states_that_it_has_and_life_without_its_marks() {
        let states = [0, 1, 2, 3, 4, 5, 6];
        let under = |from, to: &str| {
            row(from, states)
                .with_rule(to.parse().unwrap())
                .states_in(ROW)
        };
        assert_eq!(under("LifeHistory", "Life"), [0, 1, 0, 1, 0, 1, 0]);
        assert_eq!(under("LifeHistory", "LifeSuper"), states);
        assert_eq!(under("/2/9", "/2/3"), [0, 1, 2, 0, 0, 0, 0]);
        assert_eq!(under("/2/9", "Life"), [0, 1, 0, 0, 0, 0, 0]);
    }
}
