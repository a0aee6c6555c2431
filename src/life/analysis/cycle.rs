//! Whether a board returns, in place or shifted, and with what period.
//!
//! The search takes baby steps, then giant ones. It fingerprints `m` generations in a row and after
//! that only every `m`th, which must land on one of the first within a period. So periods up to
//! `m^2` cost `2m` fingerprints, and the engine runs at full speed in between. A match is confirmed
//! on the cells.
//!
//! Every state is compared, except that marks are not. Walls stay where they are, so a board that
//! has any can be known to repeat only in place.

use foldhash::HashMap;

use super::velocity::Velocity;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::Marks;

/// Bounds the table of fingerprints. Longer periods then take more giant steps.
const MAX_BABY_STEPS: u64 = 1 << 16;
/// A giant step is a multiple of this, because tiles run that many generations at a visit.
const STRIDE_UNIT: u64 = 8;
/// On an open board, a pattern is taken to be growing once it has this many times its cells...
const MAX_SWELLING: u128 = 16;
/// ...plus this many, since a small oscillator may swell by much more than a large one.
const MAX_EXTRA_CELLS: u128 = 2000;

/// What counts as the same board again, and how to run ahead in order to see.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// Only this part, in place; or else everything, shifted along any unbounded axis.
    pub area: Option<Rect>,
    /// For the copies that run ahead.
    pub config: EngineConfig,
    has_walls: bool,
}

impl Comparison {
    /// Compares whole boards of the run that `board` is in.
    pub fn whole(board: &Board, config: EngineConfig) -> Self {
        Self {
            area: None,
            config,
            has_walls: !board.walls().is_empty(),
        }
    }

    /// Compares only `area`, if there is one.
    pub fn within(self, area: Option<Rect>) -> Self {
        Self { area, ..self }
    }

    /// A copy to run ahead, without marks unless they matter.
    pub fn copy_of(&self, board: &Board) -> Board {
        if self.has_walls {
            board.restarted()
        } else {
            board.unmarked().restarted()
        }
    }

    /// How far `later` has moved, if it is otherwise the same as `board`.
    pub fn shift(&self, board: &Board, later: &Board) -> Option<Point> {
        // Under a strobing rule, the same cells mean the same board only on the same beat.
        let elapsed = board.generation.abs_diff(later.generation);
        let is_same = elapsed.is_multiple_of(board.rule.beat())
            && self.compared_part(board) == self.compared_part(later);
        is_same.then(|| self.origin(later) - self.origin(board))
    }

    /// Whether the board is the same again `after` some generations.
    pub fn returns(&self, board: &Board, after: u64, control: &Control) -> Result<bool> {
        Ok(self.shift_after(board, after, control)?.is_some())
    }

    /// The true cycle, if the board does return after `multiple` generations.
    pub fn cycle(
        &self,
        board: &Board,
        multiple: u64,
        control: &Control,
    ) -> Result<Option<Velocity>> {
        let Some(shift) = self.shift_after(board, multiple, control)? else {
            return Ok(None);
        };
        let mut cycle = Velocity {
            shift,
            period: multiple,
        };
        // The period divides the multiple, so it is what is left when no prime can be taken out.
        for prime in prime_factors(multiple) {
            let period = cycle.period / prime;
            if let Some(shift) = self.shift_after(board, period, control)? {
                cycle = Velocity { shift, period };
            }
        }
        Ok(Some(cycle))
    }

    fn shift_after(&self, board: &Board, after: u64, control: &Control) -> Result<Option<Point>> {
        let copy = self.copy_of(board);
        let later = advanced(&copy, after, self.config, control)?;
        let shift = self.shift(&copy, &later);
        // Beside a wall, some of Super's marks prevent a birth. They are gone after one step.
        if shift.is_some() && copy.rule.marks() == Some(Marks::Super) {
            let step = |board| advanced(board, 1, self.config, control);
            return Ok(self.shift(&step(&copy)?, &step(&later)?));
        }
        Ok(shift)
    }

    /// The point that the compared cells are counted from.
    fn origin(&self, board: &Board) -> Point {
        if self.area.is_some() || self.has_walls {
            return Point::ORIGIN;
        }
        let corner = board.cells.bounds().unwrap_or_default().corner();
        board.rule.topology.free_part(corner)
    }

    /// The layers that are compared, counted from that point.
    fn compared_part(&self, board: &Board) -> Vec<Cells> {
        let unmarked = board.unmarked();
        let part = match self.area {
            Some(area) => unmarked.inside(area),
            None => unmarked.shifted(-self.origin(board)),
        };
        part.layers().cloned().collect()
    }

    fn fingerprint(&self, board: &Board) -> u64 {
        let layers = self.compared_part(board);
        let mix = |mixed: u64, layer: &Cells| mixed.rotate_left(7) ^ layer.fingerprint();
        layers.iter().fold(0, mix)
    }
}

/// Each prime as often as it divides the number.
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    if number > 1 {
        factors.push(number);
    }
    factors
}

/// The period of `area`, or of the whole board, if it is in a cycle of at most `reach` generations.
pub fn period_within(
    board: &Board,
    area: Option<Rect>,
    reach: u64,
    config: EngineConfig,
    control: &Control,
) -> Result<Option<Velocity>> {
    let comparison = Comparison::whole(board, config).within(area);
    let search = CycleSearch::new(board, comparison, reach);
    let Some(InCycle { cycle, .. }) = search.finish(control)? else {
        return Ok(None);
    };
    // The search may have found a cycle that the board enters only a little later.
    let is_in_it = cycle.period <= reach && comparison.returns(board, cycle.period, control)?;
    Ok(is_in_it.then_some(cycle))
}

/// What a search finds.
pub struct InCycle {
    /// A generation, at or after the start of the search, that is known to repeat.
    pub board: Board,
    /// How it repeats.
    pub cycle: Velocity,
}

/// What two boards must have in common to be worth comparing.
#[derive(PartialEq, Eq, Hash)]
struct BoardKey {
    fingerprint: u64,
    beat: u64,
}

/// Runs on its own copy of the board, a step at a time, so that it can share a thread.
pub struct CycleSearch {
    simulation: Simulation,
    comparison: Comparison,
    /// The generation that it started from.
    first: u64,
    /// The same for the copy, which counts from 0 or 1.
    first_of_copy: u64,
    /// How far from the start the next step looks.
    elapsed: u64,
    /// The number of baby steps, and so the length of a giant one.
    stride: u64,
    /// How far from the start the last step may look.
    reach: u64,
    /// A pattern that passes this population is taken to be growing.
    max_population: u128,
    has_grown: bool,
    /// How far from the start each baby step was.
    baby_steps: HashMap<BoardKey, u64>,
}

impl CycleSearch {
    /// Finds any period up to `reach`, if the board is in its cycle already.
    pub fn new(board: &Board, comparison: Comparison, reach: u64) -> Self {
        let copy = comparison.copy_of(board);
        let stride = reach
            .isqrt()
            .clamp(STRIDE_UNIT, MAX_BABY_STEPS)
            .next_multiple_of(STRIDE_UNIT);
        let can_grow = board.rule.topology.is_open() && comparison.area.is_none();
        let max_population = if can_grow {
            max_swollen_population(board)
        } else {
            u128::MAX
        };
        Self {
            first: board.generation,
            first_of_copy: copy.generation,
            simulation: Simulation::new(copy, comparison.config),
            comparison,
            elapsed: 0,
            stride,
            reach: reach + stride,
            max_population,
            has_grown: false,
            baby_steps: HashMap::default(),
        }
    }

    /// Whether there is nothing more for it to try.
    pub fn is_exhausted(&self) -> bool {
        self.has_grown || self.elapsed > self.reach
    }

    /// Takes one baby step or giant step.
    pub fn step(&mut self, control: &Control) -> Result<Option<InCycle>> {
        self.simulation
            .advance_to(self.first_of_copy + self.elapsed, control)?;
        let mut board = self.simulation.board();
        let key = BoardKey {
            fingerprint: self.comparison.fingerprint(&board),
            beat: board.generation % board.rule.beat(),
        };
        if let Some(&earlier) = self.baby_steps.get(&key)
            && let Some(cycle) = self
                .comparison
                .cycle(&board, self.elapsed - earlier, control)?
        {
            board.generation = self.first + self.elapsed;
            return Ok(Some(InCycle { board, cycle }));
        }
        if self.elapsed < self.stride {
            self.baby_steps.insert(key, self.elapsed);
            self.elapsed += 1;
        } else {
            self.elapsed += self.stride;
        }
        self.has_grown = board.cells.population() > self.max_population;
        Ok(None)
    }

    /// Takes steps until it finds a cycle or is exhausted.
    pub fn finish(mut self, control: &Control) -> Result<Option<InCycle>> {
        while !self.is_exhausted() {
            if let Some(found) = self.step(control)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// The most cells that an open board is expected to have in any other phase, if it repeats.
pub fn max_swollen_population(board: &Board) -> u128 {
    let swollen = board.cells.population().saturating_mul(MAX_SWELLING);
    swollen.saturating_add(MAX_EXTRA_CELLS)
}
