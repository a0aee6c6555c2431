//! Whether a board returns, in place or shifted, and with what period.
//!
//! The search takes baby steps, then giant ones. It fingerprints `m` generations in a row and after
//! that only every `m`th, which must land on one of the first within a period. So periods up to `m^2`
//! cost `2m` fingerprints, and the engine runs at full speed in between. A match is confirmed on the cells.

use foldhash::HashMap;

use super::orbit::Velocity;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Point, Rect};

const MAX_BABY_STEPS: u64 = 1 << 16;

/// What counts as the same board again.
#[derive(Clone, Copy)]
pub struct Lens {
    /// Only this part, in place; or else everything, shifted along any unbounded axis.
    pub area: Option<Rect>,
    pub limits: EngineConfig,
}

impl Lens {
    pub fn whole(limits: EngineConfig) -> Self {
        Self { area: None, limits }
    }

    /// The cells that are compared, and where they were taken from.
    fn view(&self, board: &Board) -> (Cells, Point) {
        if let Some(area) = self.area {
            return (board.cells.inside(area), Point::ORIGIN);
        }
        let corner = board
            .rule
            .topology
            .free_part(board.cells.bounds().unwrap_or_default().corner());
        (board.cells.shifted(-corner), corner)
    }

    /// How far `later` has moved, if it is otherwise the same.
    pub fn shift(&self, board: &Board, later: &Board) -> Option<Point> {
        let ((cells, from), (later_cells, to)) = (self.view(board), self.view(later));
        (board
            .generation
            .abs_diff(later.generation)
            .is_multiple_of(board.rule.beat())
            && cells == later_cells)
            .then(|| to - from)
    }

    pub fn returns(&self, board: &Board, after: u64, control: &Control) -> Result<Option<Point>> {
        let board = board.restarted();
        Ok(self.shift(&board, &advanced(&board, after, self.limits, control)?))
    }

    /// The true cycle, if the board does return after `multiple` generations.
    pub fn cycle(
        &self,
        board: &Board,
        multiple: u64,
        control: &Control,
    ) -> Result<Option<Velocity>> {
        let Some(shift) = self.returns(board, multiple, control)? else {
            return Ok(None);
        };
        let mut cycle = Velocity {
            shift,
            period: multiple,
        };
        for prime in prime_factors(multiple) {
            if let Some(shift) = self.returns(board, cycle.period / prime, control)? {
                cycle = Velocity {
                    shift,
                    period: cycle.period / prime,
                };
            }
        }
        Ok(Some(cycle))
    }
}

/// With repeats.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// The period of `area`, or of the whole board, if it is in a cycle of at most `reach` generations.
pub fn period_within(
    board: &Board,
    area: Option<Rect>,
    reach: u64,
    limits: EngineConfig,
    control: &Control,
) -> Result<Option<Velocity>> {
    let lens = Lens { area, limits };
    let found = CycleSearch::new(board, lens, reach)
        .finish(control)?
        .filter(|(_, cycle)| cycle.period <= reach);
    let Some((_, cycle)) = found else {
        return Ok(None);
    };
    Ok(lens.returns(board, cycle.period, control)?.map(|_| cycle))
}

/// Runs on its own copy of the board, a step at a time, so that it can share a thread.
pub struct CycleSearch {
    simulation: Simulation,
    lens: Lens,
    /// The generation that it started from. The copy counts from 0 or 1.
    first: u64,
    elapsed: u64,
    stride: u64,
    reach: u64,
    /// An unbounded pattern that passes this population is taken to be growing.
    max_population: u128,
    seen: HashMap<(u64, u64), u64>,
}

impl CycleSearch {
    /// Finds any period up to `reach`, if the board is in its cycle already.
    pub fn new(board: &Board, lens: Lens, reach: u64) -> Self {
        let (copy, stride) = (
            board.restarted(),
            reach.isqrt().clamp(8, MAX_BABY_STEPS).next_multiple_of(8),
        );
        let can_grow = board.rule.topology.is_open() && lens.area.is_none();
        Self {
            first: board.generation,
            simulation: Simulation::new(copy, lens.limits),
            lens,
            elapsed: 0,
            stride,
            reach: reach + stride,
            max_population: if can_grow {
                board
                    .cells
                    .population()
                    .saturating_mul(16)
                    .saturating_add(2000)
            } else {
                u128::MAX
            },
            seen: HashMap::default(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.elapsed > self.reach
    }

    /// Gives a board that is in a cycle, and that cycle, once it has found one.
    pub fn step(&mut self, control: &Control) -> Result<Option<(Board, Velocity)>> {
        self.simulation
            .advance_to(self.first % 2 + self.elapsed, control)?;
        let board = self.simulation.board();
        let key = (
            self.lens.view(&board).0.fingerprint(),
            board.generation % board.rule.beat(),
        );
        if let Some(&earlier) = self.seen.get(&key)
            && let Some(cycle) = self.lens.cycle(&board, self.elapsed - earlier, control)?
        {
            return Ok(Some((
                Board {
                    generation: self.first + self.elapsed,
                    ..board
                },
                cycle,
            )));
        }
        if self.elapsed < self.stride {
            self.seen.insert(key, self.elapsed);
        }
        let next = self.elapsed
            + if self.elapsed < self.stride {
                1
            } else {
                self.stride
            };
        self.elapsed = if board.cells.population() > self.max_population {
            u64::MAX
        } else {
            next
        };
        Ok(None)
    }

    pub fn finish(mut self, control: &Control) -> Result<Option<(Board, Velocity)>> {
        while !self.is_exhausted() {
            if let Some(found) = self.step(control)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
