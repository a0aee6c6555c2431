//! Looks for a game's ending now and then, and works back to the exact generation when it finds one.
//!
//! An ending holds for ever once it holds, so nothing is missed by looking seldom.

use std::time::{Duration, Instant};

use super::census::Census;
use super::cycle::{CycleSearch, Lens};
use super::ending::{Ending, Fate};
use super::growth::EngineChoice;
use super::orbit::Velocity;
use super::progress::advance_within;
use super::settled::Ash;
use super::survey::Survey;
use super::trail::Trail;
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advanced};
use crate::life::error::{Error, Result};
use crate::life::geometry::{Point, Rect};

/// A multiple of all the periods that commonly arise.
const GLANCE: u64 = 120;
/// The share of a running game's time that goes on looking.
const SHARE: f64 = 0.07;
/// Seconds that may be saved up, or spent before any were earned.
const SAVINGS: f64 = 0.01;
/// Seconds. It grows as the game goes on.
const PATIENCE: std::ops::RangeInclusive<f64> = 0.3..=4.0;

pub struct Watch {
    trail: Trail,
    lens: Lens,
    /// Seconds left for glances, and for the search for long periods.
    credit: [f64; 2],
    search: Option<CycleSearch>,
    reach: u64,
    /// The seconds that a proof may take, if there is a limit: the game stands still meanwhile.
    patience: Option<f64>,
    /// At the last thorough look.
    population: u128,
}

impl Watch {
    pub fn new(start: Board, limits: EngineConfig) -> Self {
        let population = start.cells.population();
        Self {
            trail: Trail::new(start, limits),
            lens: Lens::whole(limits),
            credit: [SAVINGS, 0.0],
            search: None,
            reach: GLANCE,
            patience: None,
            population,
        }
    }

    pub fn start(&self) -> &Board {
        self.trail.start()
    }

    /// For a game in play, which has run for `played` since the last call. A board that has stopped
    /// changing is always noticed at once; the rest is looked for within a small share of the time.
    pub fn observe(
        &mut self,
        board: &Board,
        played: Duration,
        control: &Control,
    ) -> Result<Option<Ending>> {
        match self.look_within_budget(board, played, control) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // A copy that runs into a limit says nothing about the game itself.
            Err(_) => {
                self.search = None;
                Ok(None)
            }
            found => found,
        }
    }

    fn look_within_budget(
        &mut self,
        board: &Board,
        played: Duration,
        control: &Control,
    ) -> Result<Option<Ending>> {
        self.trail.add(board);
        self.patience = Some(
            (self.patience.unwrap_or(*PATIENCE.start()) + played.as_secs_f64() * SHARE)
                .min(*PATIENCE.end()),
        );
        if self.may_be_still(board, control)?
            && let Some(cycle) = self.lens.cycle(board, board.rule.beat(), control)?
        {
            return self.ending_in_cycle(board, cycle, control).map(Some);
        }
        self.credit = self
            .credit
            .map(|credit| (credit + played.as_secs_f64() * SHARE / 2.0).min(SAVINGS));
        // A large board saves up for its first glance rather than stall before its first frame.
        let forecast = board.cells.leaves() as f64 * 4e-6;
        let mut found = None;
        if self.credit[0] > 0.0 {
            let started = Instant::now();
            let is_first =
                board.generation - self.start().generation < GLANCE && forecast > SAVINGS;
            found = if is_first {
                None
            } else {
                self.glance(board, control)?
            };
            self.credit[0] -= if is_first {
                forecast
            } else {
                started.elapsed().as_secs_f64()
            };
        }
        while found.is_none() && self.credit[1] > 0.0 {
            let started = Instant::now();
            found = self.search_on(board, control)?;
            self.credit[1] -= started.elapsed().as_secs_f64();
        }
        Ok(found)
    }

    /// Tries one step on a sample, which rules out nearly every board for next to nothing.
    fn may_be_still(&self, board: &Board, control: &Control) -> Result<bool> {
        let inner = board.rule.topology.area().grown(-2);
        let Some(area) = board
            .cells
            .sample_area()
            .and_then(|area| area.grown(64).intersection(inner))
        else {
            return Ok(true);
        };
        let sample = Board::new(
            &board.cells.inside(area.grown(2)),
            board.rule.unbounded(),
            board.generation,
        );
        Ok(Lens {
            area: Some(area),
            ..self.lens
        }
        .returns(&sample, board.rule.beat(), control)?
        .is_some())
    }

    fn search_on(&mut self, board: &Board, control: &Control) -> Result<Option<Ending>> {
        if let Some(search) = self.search.as_mut().filter(|search| !search.is_exhausted()) {
            return search
                .step(control)?
                .map(|(board, cycle)| self.ending_in_cycle(&board, cycle, control))
                .transpose();
        }
        // There is no point in a period much longer than the game so far.
        self.reach = (2 * self.reach)
            .min(16 * (board.generation - self.start().generation).clamp(GLANCE, 1 << 40));
        self.search = Some(CycleSearch::new(board, self.lens, self.reach));
        self.settle_slowly(board, self.reach, control)
    }

    /// Finds the endings that have common periods.
    fn glance(&mut self, board: &Board, control: &Control) -> Result<Option<Ending>> {
        let copy = board.restarted();
        let later = advanced(&copy, GLANCE, self.lens.limits, control)?;
        if self.lens.shift(&copy, &later).is_some() {
            self.lens
                .cycle(board, GLANCE, control)?
                .map(|cycle| self.ending_in_cycle(board, cycle, control))
                .transpose()
        } else if later.cells.population() == board.cells.population() {
            self.settle(board, Survey::HORIZON, control)
        } else {
            Ok(None)
        }
    }

    /// Finds ash with rare periods in it, unless the board is large and still changing in size.
    fn settle_slowly(
        &mut self,
        board: &Board,
        reach: u64,
        control: &Control,
    ) -> Result<Option<Ending>> {
        let (population, before) = (board.cells.population(), self.population);
        self.population = population;
        if population > 5000 && population.abs_diff(before) > population / 50 {
            return Ok(None);
        }
        let affordable = (2_000_000 / population.max(1)) as u64;
        let horizon = (reach / 4).min(affordable).clamp(Survey::HORIZON, 1024);
        // A replicator is now and then a few small copies, which fill the plane within a long horizon.
        if horizon > GLANCE {
            let later = advanced(&board.restarted(), GLANCE, self.lens.limits, control)?;
            if later.cells.population() > 16 * population + 2000 {
                return Ok(None);
            }
        }
        self.settle(board, horizon, control)
    }

    fn settle(&mut self, board: &Board, horizon: u64, control: &Control) -> Result<Option<Ending>> {
        let forecast = board.cells.population() as f64 * 4e-7
            + board.cells.leaves() as f64 * horizon as f64 * 1e-6;
        if self.patience.is_some_and(|patience| forecast > patience) {
            return Ok(None);
        }
        let Some(ash) = Ash::prove(board, horizon, self.lens.limits, control)? else {
            return Ok(None);
        };
        if ash.moves_as_one() {
            let Some(cycle) = ash.cycle() else {
                return Ok(None);
            };
            return Ok(Some(Ending {
                fate: Fate::of(board, cycle),
                since: ash.formed(board.generation, &mut self.trail, control)?,
            }));
        }
        let census =
            Census::of(&Survey::of(board, ash.horizon, self.lens.limits, control)?.objects);
        Ok(Some(Ending {
            fate: Fate::Settled(census),
            since: ash.since(&mut self.trail, control)?,
        }))
    }

    fn ending_in_cycle(
        &mut self,
        board: &Board,
        cycle: Velocity,
        control: &Control,
    ) -> Result<Ending> {
        let lens = self.lens;
        let in_cycle = |board: &Board| Ok(lens.returns(board, cycle.period, control)?.is_some());
        let since = self
            .trail
            .first_where(board.generation, 1, control, in_cycle)?;
        Ok(Ending {
            fate: Fate::of(board, cycle),
            since,
        })
    }

    fn look_thoroughly(
        &mut self,
        board: &Board,
        reach: u64,
        control: &Control,
    ) -> Result<Option<Ending>> {
        if let Some(ending) = self.settle_slowly(board, reach, control)? {
            return Ok(Some(ending));
        }
        // HashLife covers a long run for next to nothing, so the search must not grow in step with it.
        let in_step = if board.rule.topology.is_open() {
            1 << 20
        } else {
            u64::MAX
        };
        let reach = reach.min(in_step.saturating_mul((reach >> 20).isqrt().isqrt().max(1)));
        let found = CycleSearch::new(board, self.lens, reach).finish(control)?;
        found
            .map(|(board, cycle)| self.ending_in_cycle(&board, cycle, control))
            .transpose()
    }

    /// The board at the ending's last generation, or at `cap` if that comes first.
    fn last_board(&mut self, ending: &Ending, cap: u64, control: &Control) -> Result<Board> {
        if ending.last_generation() > cap {
            return self.trail.board_at(cap, control);
        }
        let first = self.trail.board_at(ending.since, control)?;
        let shift = if let Fate::Moving(cycle) = ending.fate {
            cycle.shift
        } else {
            Point::ORIGIN
        };
        let last = Board {
            cells: first.cells.shifted(shift),
            generation: ending.last_generation(),
            ..first
        };
        if last.cut_off_by(last.rule) > 0 {
            Err(Error::beyond_coordinates())
        } else {
            Ok(last)
        }
    }
}

/// A copy that looks ahead may leave the range of coordinates when the run itself does not.
fn unless_off_the_edge(found: Result<Option<Ending>>) -> Result<Option<Ending>> {
    if found == Err(Error::beyond_coordinates()) {
        Ok(None)
    } else {
        found
    }
}

/// Plays at most `cap` generations, and leaves the simulation at the ending's last generation.
/// The outcome does not depend on timing. `go_on` is asked each time the run has doubled in length.
pub fn play_to_end(
    simulation: &mut Simulation,
    cap: u64,
    control: &Control,
    mut go_on: impl FnMut(&Board) -> Result<bool>,
) -> Result<Option<Ending>> {
    let (start, silent) = (simulation.board(), &control.silent());
    let (first, last) = (
        start.generation,
        start.generation.saturating_add(cap).min(MAX_GENERATION),
    );
    let mut engine = EngineChoice::new(&start, simulation.limits());
    let mut watch = Watch::new(start, simulation.limits());
    let (mut next_thorough, mut extent) = (256, Rect::default());
    loop {
        let board = simulation.board();
        let (elapsed, is_last) = (board.generation - first, board.generation == last);
        watch.trail.add(&board);
        if let Some(config) = engine.review(&board) {
            *simulation = Simulation::new(board.clone(), config);
            watch.lens.limits = config;
        }
        let mut found = unless_off_the_edge(watch.glance(&board, silent))?;
        if found.is_none() && (is_last || elapsed >= next_thorough) {
            // At the cap there is no later chance, unless the pattern is plainly spreading.
            let before = std::mem::replace(&mut extent, board.cells.bounds().unwrap_or_default());
            let spreading =
                extent.longest_side() > before.longest_side() + 64 && board.rule.topology.is_open();
            let reach = match (spreading, is_last) {
                (true, _) => (elapsed / 16).min(1 << 12),
                (false, true) => elapsed,
                (false, false) => elapsed / 4,
            };
            found = unless_off_the_edge(watch.look_thoroughly(&board, reach, silent))?;
            next_thorough = 2 * elapsed;
            if found.is_none() && !go_on(&board)? {
                return Ok(None);
            }
        }
        if let Some(ending) = found.filter(|ending| ending.since <= last) {
            simulation.load(&watch.last_board(&ending, last, silent)?);
            return Ok(Some(ending));
        }
        if is_last {
            return Ok(None);
        }
        let stride = ((elapsed / 4).max(256) + 1).next_power_of_two() / 2;
        let target = last.min(board.generation + stride);
        advance_within(simulation, target, first..=last, control)?;
    }
}
