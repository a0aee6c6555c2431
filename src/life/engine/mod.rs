//! Runs a board forward, on whichever engine is faster at the moment.

mod hashlife;
mod kernel;
mod referee;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use hashlife::HashLife;
use kernel::Instructions;
use referee::{FIRST_STRIDE, Referee};
use tiles::TileEngine;

use super::board::{Board, MAX_GENERATION};
use super::cells::{Cells, Ledger, Tree};
use super::control::Control;
use super::error::{Error, Result};
use super::geometry::{Coord, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Auto,
    Tiles,
    /// On a bounded board, tiles run instead.
    HashLife,
}

#[derive(Clone, Copy, Debug)]
pub struct EngineConfig {
    pub engine: Engine,
    /// In bytes.
    pub memory: usize,
    instructions: Instructions,
}

impl Default for EngineConfig {
    /// A quarter of the machine's memory.
    fn default() -> Self {
        static INSTALLED: LazyLock<u64> = LazyLock::new(|| {
            let mut system = sysinfo::System::new();
            system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
            if system.total_memory() == 0 {
                4 << 30
            } else {
                system.total_memory()
            }
        });
        let memory = usize::try_from(*INSTALLED / 4).unwrap_or(usize::MAX / 4);
        Self {
            engine: Engine::Auto,
            memory,
            instructions: Instructions::best(),
        }
    }
}

impl EngineConfig {
    /// Half the default, because the window runs copies of the board beside the game.
    pub fn for_window() -> Self {
        Self {
            memory: Self::default().memory / 2,
            ..Self::default()
        }
    }
    pub fn with(self, engine: Engine, memory: Option<usize>) -> Self {
        Self {
            engine,
            memory: memory.unwrap_or(self.memory),
            ..self
        }
    }
}

struct Deadline<'a> {
    time: Option<Instant>,
    control: &'a Control,
}

impl<'a> Deadline<'a> {
    fn after(seconds: f64, control: &'a Control) -> Self {
        let wait = Duration::try_from_secs_f64(seconds.max(0.0)).ok();
        Self {
            time: wait.and_then(|wait| Instant::now().checked_add(wait)),
            control,
        }
    }

    /// Fails if the work was cancelled.
    fn has_passed(&self) -> Result<bool> {
        self.control.check()?;
        Ok(self.time.is_some_and(|time| Instant::now() >= time))
    }
}

pub fn advanced(
    board: &Board,
    generations: u64,
    limits: EngineConfig,
    control: &Control,
) -> Result<Board> {
    let mut simulation = Simulation::new(board.clone(), limits);
    simulation.advance(generations, control)?;
    Ok(simulation.board())
}

/// Where the present generation is held.
enum Holder {
    /// In the snapshot alone.
    Nobody,
    Tiles(Box<TileEngine>),
    HashLife,
}

/// A board in motion. After an error it still holds a whole generation: the last good one.
pub struct Simulation {
    /// The last board that went in or out.
    snapshot: Board,
    holder: Holder,
    /// Outlives its turn for the sake of its cache.
    hashlife: Option<Box<HashLife>>,
    /// HashLife's next step, unless less is left. It doubles, so that there is progress to measure early.
    stride: u64,
    referee: Referee,
    limits: EngineConfig,
}

impl Simulation {
    pub fn new(board: Board, limits: EngineConfig) -> Self {
        let referee = Referee::new(board.cells.leaves());
        Self {
            snapshot: board,
            holder: Holder::Nobody,
            hashlife: None,
            stride: 0,
            referee,
            limits,
        }
    }

    /// Starts again from `board`, keeping what HashLife has learnt about its rule.
    pub fn load(&mut self, board: &Board) {
        if self.generation() != board.generation || !self.snapshot.is_clone_of(board) {
            let hashlife = self
                .hashlife
                .take()
                .filter(|engine| engine.rule() == board.rule);
            *self = Self {
                hashlife,
                ..Self::new(board.clone(), self.limits)
            };
        }
    }

    pub fn limits(&self) -> EngineConfig {
        self.limits
    }

    fn active_hashlife(&self) -> Option<&HashLife> {
        self.hashlife
            .as_deref()
            .filter(|_| matches!(self.holder, Holder::HashLife))
    }

    pub fn generation(&self) -> u64 {
        match &self.holder {
            Holder::Tiles(tiles) => tiles.generation(),
            _ => self
                .active_hashlife()
                .map_or(self.snapshot.generation, HashLife::generation),
        }
    }

    /// Cheaper than asking [`Self::board`].
    pub fn population(&self) -> u128 {
        match &self.holder {
            Holder::Tiles(tiles) => tiles.population(),
            _ => self
                .active_hashlife()
                .map_or(self.snapshot.cells.population(), HashLife::population),
        }
    }

    pub fn board(&mut self) -> Board {
        if self.snapshot.generation != self.generation() {
            let started = Instant::now();
            self.snapshot.generation = self.generation();
            // The old cells go first, so that a large board is not in memory once more than it must be.
            self.snapshot.cells = Cells::default();
            if let Holder::Tiles(tiles) = &self.holder {
                self.snapshot.cells = tiles.cells();
            } else if let Some(hashlife) = self.active_hashlife() {
                self.snapshot.cells = hashlife.cells();
                self.referee.resize(self.snapshot.cells.leaves());
                self.referee
                    .hashlife_exported(started.elapsed().as_secs_f64());
            }
        }
        self.snapshot.clone()
    }

    pub fn advance(&mut self, generations: u64, control: &Control) -> Result<()> {
        self.advance_to(self.generation().saturating_add(generations), control)
    }

    pub fn advance_to(&mut self, target: u64, control: &Control) -> Result<()> {
        self.advance_for(target, f64::INFINITY, control)
    }

    /// Stops short of `target` at the first whole generation after `seconds`.
    pub fn advance_for(&mut self, target: u64, seconds: f64, control: &Control) -> Result<()> {
        if target > MAX_GENERATION {
            return Err(Error::beyond_generations());
        }
        let (first, started) = (self.generation(), Instant::now());
        while self.generation() < target {
            control.check()?;
            let left = seconds - started.elapsed().as_secs_f64();
            if left <= 0.0 && self.generation() > first {
                break;
            }
            match self.holder {
                Holder::Nobody => self.choose_first(target, control)?,
                Holder::Tiles(_) => self.run_tiles(target, left, control)?,
                Holder::HashLife => self.run_hashlife(target, control)?,
            }
            self.check_coordinates()?;
            control.report(self.generation() - first, target - first);
        }
        Ok(())
    }

    /// Life spreads a cell a generation at most, so the cells are looked at only when they could be near the limit.
    fn check_coordinates(&mut self) -> Result<()> {
        let spread = Coord::from(self.generation() - self.snapshot.generation);
        let is_within = |cells: &Cells, spread| {
            cells
                .bounds()
                .is_none_or(|bounds| Rect::WORLD.covers(bounds.grown(spread)))
        };
        if is_within(&self.snapshot.cells, spread) {
            return Ok(());
        }
        let last_good = self.snapshot.clone();
        if is_within(&self.board().cells, 0) {
            return Ok(());
        }
        self.load(&last_good);
        Err(Error::beyond_coordinates())
    }

    fn engine(&self) -> Engine {
        if self.snapshot.rule.topology.is_open() {
            self.limits.engine
        } else {
            Engine::Tiles
        }
    }

    fn choose_first(&mut self, target: u64, control: &Control) -> Result<()> {
        let cells = &self.snapshot.cells;
        let mostly_shared = || {
            cells.leaves() > 4096
                && (Ledger::bytes_of(cells) / Tree::LEAF_BYTES * 4) < cells.leaves() as usize
        };
        match self.engine() {
            Engine::HashLife => self.switch_to_hashlife(target, control),
            Engine::Auto if mostly_shared() || !self.tiles_fit() => {
                self.switch_to_hashlife(target, control)
            }
            _ => self.switch_to_tiles(),
        }
    }

    fn tiles_fit(&self) -> bool {
        TileEngine::bytes_for(&self.snapshot.cells) < self.limits.memory / 2
    }

    fn switch_to_tiles(&mut self) -> Result<()> {
        let tiles = TileEngine::new(&self.board(), self.limits.instructions, self.limits.memory)?;
        self.holder = Holder::Tiles(Box::new(tiles));
        Ok(())
    }

    fn switch_to_hashlife(&mut self, target: u64, control: &Control) -> Result<()> {
        let board = self.board();
        self.holder = Holder::Nobody;
        self.referee.start_trial(target - board.generation);
        let mut hashlife = match self.hashlife.take() {
            Some(hashlife) => hashlife,
            None => Box::new(HashLife::new(
                board.rule,
                self.limits.instructions,
                self.limits.memory,
            )?),
        };
        hashlife.load(&board, control)?;
        (self.hashlife, self.holder, self.stride) =
            (Some(hashlife), Holder::HashLife, FIRST_STRIDE);
        Ok(())
    }

    fn run_tiles(&mut self, target: u64, seconds: f64, control: &Control) -> Result<()> {
        let is_auto = self.engine() == Engine::Auto;
        let Holder::Tiles(tiles) = &mut self.holder else {
            return Ok(());
        };
        let (first, started) = (tiles.generation(), Instant::now());
        let outcome = tiles.advance_to(
            target,
            &Deadline::after(seconds.min(self.referee.tiles_turn()), control),
        );
        let leaves = (tiles.bytes() / TileEngine::BYTES_PER_LEAF) as u64;
        self.referee.tiles_ran(
            tiles.generation() - first,
            started.elapsed().as_secs_f64(),
            leaves,
        );
        self.hashlife
            .take_if(|idle| idle.bytes() + 2 * tiles.bytes() > self.limits.memory);
        let remaining = target - tiles.generation();
        match outcome {
            Err(Error::OutOfMemory { .. }) if is_auto => self.switch_to_hashlife(target, control),
            Ok(()) if is_auto && self.referee.wants_trial(remaining) => {
                // The odd generations are cheaper here than as steps of their own there.
                let stride = self.referee.trial_stride(remaining);
                tiles.advance_to(
                    target - remaining / stride * stride,
                    &Deadline::after(f64::INFINITY, control),
                )?;
                if self.switch_to_hashlife(target, control).is_err() {
                    return control.check().and_then(|()| self.switch_to_tiles());
                }
                self.stride = stride;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn run_hashlife(&mut self, target: u64, control: &Control) -> Result<()> {
        let may_yield = self.engine() == Engine::Auto && self.tiles_fit();
        let Some(hashlife) = &mut self.hashlife else {
            return Ok(());
        };
        let (step, started) = (hashlife.step_toward(target, self.stride), Instant::now());
        let allowance = if may_yield {
            self.referee.allowance(step)
        } else {
            f64::INFINITY
        };
        let outcome = hashlife.step(step, &Deadline::after(allowance, control));
        let finished = match outcome {
            // A shorter step needs fewer nodes at once.
            Err(Error::OutOfMemory { .. }) if step > 1 && !may_yield => {
                self.stride = step / 4 + 1;
                return Ok(());
            }
            Err(Error::OutOfMemory { .. }) if may_yield => false,
            outcome => outcome?,
        };
        let in_credit = self.referee.hashlife_ran(
            if finished { step } else { 0 },
            started.elapsed().as_secs_f64(),
        );
        if finished {
            self.stride = self.stride.max(2 * step).min(MAX_GENERATION);
        }
        if may_yield && !(finished && in_credit) {
            self.board();
            if self.tiles_fit() {
                self.switch_to_tiles()?;
            }
        }
        Ok(())
    }
}
