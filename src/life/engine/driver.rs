//! Moves a board between the engines as the selector advises, and keeps it within the limits of
//! memory and coordinates.

use std::sync::Arc;
use std::time::Instant;

use super::config::EngineConfig;
use super::deadline::Deadline;
use super::hashlife;
use super::memory::Account;
use super::selector::{
    EngineSelector, FIRST_STRIDE, TILES_GROWTH, estimate_tile_bytes, load_step_engine,
};
use super::traits::{Engine, HashEngine, StepEngine};
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Rect};

/// The factor by which HashLife's step is shortened after it has run out of memory.
const STEP_BACKOFF: u64 = 4;

/// The place that holds a simulation's present generation: an exported board, or one of its
/// engines.
enum BoardLocation {
    /// No engine is loaded with the board, so the snapshot is the present generation.
    Snapshot,
    /// The step engine in this variant holds the present generation.
    Tiles(Box<dyn StepEngine>),
    /// The driver's HashLife engine holds the present generation.
    HashLife,
}

/// The state of a [`Simulation`](super::Simulation): its engines, and the loop that runs them.
pub struct EngineDriver {
    /// The last board that was loaded or exported. It may be older than the present generation.
    snapshot: Board,
    location: BoardLocation,
    /// The HashLife engine, which is kept while tiles run so that its cache can be used again.
    hashlife: Option<Box<dyn HashEngine>>,
    /// The limit on HashLife's next step. It starts short and doubles, so that there is progress to
    /// measure early.
    stride: u64,
    /// The generation that the caller expects to reach in the end, through nearer targets.
    pub expected_end: u64,
    selector: EngineSelector,
    config: EngineConfig,
    account: Arc<Account>,
}

impl EngineDriver {
    /// Creates a driver at `board`, with no engine loaded.
    pub fn new(board: Board, config: EngineConfig, account: Arc<Account>) -> Self {
        Self {
            selector: EngineSelector::new(config.engine, &board),
            snapshot: board,
            location: BoardLocation::Snapshot,
            hashlife: None,
            stride: FIRST_STRIDE,
            expected_end: 0,
            config,
            account,
        }
    }

    /// Replaces the present board, unless `board` is that same board.
    pub fn load(&mut self, board: &Board) {
        if self.generation() == board.generation && self.snapshot.is_clone_of(board) {
            return;
        }
        self.hashlife
            .take_if(|hashlife| *hashlife.rule() != board.rule);
        self.snapshot = board.clone();
        self.expected_end = 0;
        self.restart_from_snapshot();
    }

    /// Goes back to the last board that was loaded or exported, with no engine holding it, and
    /// forgets what was measured of the engines.
    fn restart_from_snapshot(&mut self) {
        self.unload_engine();
        self.selector.restart(&self.snapshot);
    }

    /// Makes the snapshot the present generation. Of the engines, only HashLife's cache is kept.
    fn unload_engine(&mut self) {
        self.location = BoardLocation::Snapshot;
        if let Some(hashlife) = &mut self.hashlife {
            hashlife.forget_exports();
        }
    }

    /// Returns the simulation's configuration, with the choice of engine that is preferred at
    /// present.
    pub fn config(&self) -> EngineConfig {
        self.config.with_engine(self.selector.preferred_mode())
    }

    /// Reconsiders whether the present board should run on HashLife, and unloads both engines if
    /// the answer has changed. Returns the configuration that now applies.
    pub fn review_engine(&mut self) -> EngineConfig {
        self.update_snapshot();
        if self.selector.review(&self.snapshot) {
            self.restart_from_snapshot();
            self.hashlife = None;
        }
        self.config()
    }

    /// Returns the engine that holds the present generation, if any does.
    fn active_engine(&self) -> Option<&dyn Engine> {
        match &self.location {
            BoardLocation::Snapshot => None,
            BoardLocation::Tiles(tiles) => Some(tiles.as_ref()),
            BoardLocation::HashLife => Some(self.hashlife.as_deref()?),
        }
    }

    /// Returns the engine that holds the present generation, if any does, to be changed.
    fn active_engine_mut(&mut self) -> Option<&mut dyn Engine> {
        match &mut self.location {
            BoardLocation::Snapshot => None,
            BoardLocation::Tiles(tiles) => Some(tiles.as_mut()),
            BoardLocation::HashLife => Some(self.hashlife.as_deref_mut()?),
        }
    }

    /// Returns the generation that the board has reached.
    pub fn generation(&self) -> u64 {
        self.active_engine()
            .map_or(self.snapshot.generation, Engine::generation)
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u128 {
        self.active_engine()
            .map_or(self.snapshot.cells.population(), Engine::population)
    }

    /// Returns the present board, which is exported from its engine if the snapshot is older.
    pub fn board(&mut self) -> Board {
        self.update_snapshot();
        self.snapshot.clone()
    }

    /// Copies the present generation out of its engine into the driver's stored board, unless it is
    /// there already.
    fn update_snapshot(&mut self) {
        if self.snapshot.generation == self.generation() {
            return;
        }
        let started = Instant::now();
        let rule = self.snapshot.rule.clone();
        let generation = self.generation();
        // The old cells are dropped first, so that only those that the engine will reuse stay.
        self.snapshot = Board::from_layers([], rule.clone(), generation);
        let layers = self.active_engine_mut().map_or(Vec::new(), Engine::layers);
        self.snapshot = Board::from_layers(layers, rule, generation);
        if matches!(self.location, BoardLocation::HashLife) {
            let time = started.elapsed().as_secs_f64();
            self.selector.record_hashlife_export(&self.snapshot, time);
        }
    }

    /// Frees HashLife's cache if it is idle, or else exports the board and frees the engine that
    /// held it. Returns false if there was nothing to free.
    pub fn free_memory(&mut self) -> bool {
        let is_cache_idle = !matches!(self.location, BoardLocation::HashLife);
        if is_cache_idle && self.hashlife.take().is_some() {
            return true;
        }
        if self.active_engine().is_none() {
            return false;
        }
        self.update_snapshot();
        self.restart_from_snapshot();
        self.hashlife = None;
        true
    }

    /// Runs toward generation `target`, and stops at the first complete generation after `seconds`.
    pub fn advance_for(&mut self, target: u64, seconds: f64, control: &Control) -> Result<()> {
        if target > MAX_GENERATION {
            return Err(Error::BeyondGenerations);
        }
        let _running = self.account.start_running();
        let first = self.generation();
        let started = Instant::now();
        while self.generation() < target {
            control.check_cancelled()?;
            let seconds_left = seconds - started.elapsed().as_secs_f64();
            if seconds_left <= 0.0 && self.generation() > first {
                break;
            }
            while self.account.is_over_limit() && self.free_memory() {}
            match self.location {
                BoardLocation::Snapshot => self.load_first_engine(target, control)?,
                BoardLocation::Tiles(_) => self.run_tiles(target, seconds_left, control)?,
                BoardLocation::HashLife => self.run_hashlife(target, control)?,
            }
            debug_assert!(self.generation() <= target, "an engine ran past its target");
            self.check_coordinates()?;
            control.report_progress(self.generation() - first, target - first);
        }
        Ok(())
    }

    /// Returns the number of generations that are still expected, in a run whose next stop is
    /// `target`.
    fn generations_ahead(&self, target: u64) -> u64 {
        target.max(self.expected_end) - self.generation()
    }

    /// Fails, and goes back to the snapshot, if a cell has left the range of coordinates.
    fn check_coordinates(&mut self) -> Result<()> {
        // Nothing spreads faster than the rule's range, so an export is seldom needed.
        let generations = Coord::from(self.generation() - self.snapshot.generation);
        let spread = generations * Coord::from(self.snapshot.rule.range());
        if stays_in_world(&self.snapshot, spread) {
            return Ok(());
        }
        let last_good = self.snapshot.clone();
        if stays_in_world(&self.board(), 0) {
            return Ok(());
        }
        self.load(&last_good);
        Err(Error::BeyondCoordinates)
    }

    /// Loads a board that no engine holds yet into the one that the selector picks for a start.
    fn load_first_engine(&mut self, target: u64, control: &Control) -> Result<()> {
        if self.selector.starts_on_tiles(&self.snapshot, &self.account) {
            let outcome = self.switch_to_tiles();
            if outcome.is_ok() || !self.selector.may_switch() {
                return outcome;
            }
        }
        self.selector.start_warm_up(self.generation());
        self.switch_to_hashlife(target, control)
    }

    /// True if the tile engine has enough memory to take the board over.
    fn tiles_fit(&self) -> bool {
        self.selector
            .tiles_fit(&self.snapshot, self.generation(), &self.account)
    }

    /// Drops HashLife's cache if it would leave too little memory for a tile engine of `bytes` to
    /// grow.
    fn drop_cache_for_tiles(&mut self, bytes: usize) {
        let wanted = bytes.saturating_mul(TILES_GROWTH);
        self.hashlife
            .take_if(|cache| cache.bytes().saturating_add(wanted) > self.account.max_bytes());
    }

    /// Moves the board into a step engine. After a failure the snapshot holds the board.
    fn switch_to_tiles(&mut self) -> Result<()> {
        let board = self.board();
        self.unload_engine();
        self.drop_cache_for_tiles(estimate_tile_bytes(&board));
        let started = Instant::now();
        let reservation = self.account.new_reservation();
        let tiles = load_step_engine(&board, self.config.instructions, reservation)
            .inspect_err(|_| self.selector.record_tiles_overflow(board.generation))?;
        self.location = BoardLocation::Tiles(tiles);
        let time = started.elapsed().as_secs_f64();
        self.selector.record_tiles_load(&board, time);
        Ok(())
    }

    /// Moves the board into HashLife, for a run to generation `target`. After a failure the
    /// snapshot holds the board.
    fn switch_to_hashlife(&mut self, target: u64, control: &Control) -> Result<()> {
        let board = self.board();
        self.unload_engine();
        self.selector.start_trial(self.generations_ahead(target));
        let mut hashlife = match self.hashlife.take() {
            Some(hashlife) => hashlife,
            None => hashlife::new_engine(&board.rule, self.config.instructions, &self.account)?,
        };
        hashlife.load(&board, control)?;
        self.hashlife = Some(hashlife);
        self.location = BoardLocation::HashLife;
        self.stride = FIRST_STRIDE;
        Ok(())
    }

    /// Runs the tile engine for one slice of time, and then moves the board to HashLife if the
    /// selector wants to try that, or if the tiles have run out of memory.
    fn run_tiles(&mut self, target: u64, seconds: f64, control: &Control) -> Result<()> {
        let had_cache = self.hashlife.is_some();
        match self.run_tiles_slice(target, seconds, control) {
            // Freeing HashLife's cache may give tiles all the memory that they need.
            Err(Error::OutOfMemory { .. }) if had_cache => {
                self.hashlife = None;
                Ok(())
            }
            Err(Error::OutOfMemory { .. }) if self.selector.may_switch() => {
                self.selector.record_tiles_overflow(self.generation());
                self.switch_to_hashlife(target, control)
            }
            Ok(()) => match self.selector.propose_trial(self.generations_ahead(target)) {
                Some(stride) => self.start_trial(stride, target, control),
                None => Ok(()),
            },
            outcome => outcome,
        }
    }

    /// Runs tiles for one slice of at most `seconds`, and reports their pace to the selector.
    fn run_tiles_slice(&mut self, target: u64, seconds: f64, control: &Control) -> Result<()> {
        let BoardLocation::Tiles(tiles) = &mut self.location else {
            return Ok(());
        };
        let first = tiles.generation();
        let started = Instant::now();
        let slice = seconds.min(self.selector.tiles_slice());
        let outcome = tiles.advance_to(target, &Deadline::after(slice, control, &self.account));

        let generations = tiles.generation() - first;
        let bytes = tiles.bytes();
        let time = started.elapsed().as_secs_f64();
        let rule = &self.snapshot.rule;
        self.selector
            .record_tiles_slice(rule, generations, time, bytes);
        self.drop_cache_for_tiles(bytes);
        outcome
    }

    /// Moves the board from tiles to HashLife, whose first step will be `stride` generations. Tiles
    /// first run on until a whole number of strides remain to `target`, because the leftover
    /// generations are cheaper on tiles than as short steps of HashLife.
    fn start_trial(&mut self, stride: u64, target: u64, control: &Control) -> Result<()> {
        let BoardLocation::Tiles(tiles) = &mut self.location else {
            return Ok(());
        };
        let remaining = target - tiles.generation();
        // Under B0 without S8, HashLife's strides have to start and end at even generations.
        let last_single_steps = target % self.snapshot.rule.phase_count();
        let start = tiles.generation() + remaining.saturating_sub(last_single_steps) % stride;
        let no_time_limit = Deadline::after(f64::INFINITY, control, &self.account);
        match tiles.advance_to(start, &no_time_limit) {
            // HashLife may need less memory than tiles, so the trial goes ahead.
            Err(Error::OutOfMemory { .. }) => {}
            outcome => outcome?,
        }
        if self.switch_to_hashlife(target, control).is_err() {
            control.check_cancelled()?;
            return self.switch_to_tiles();
        }
        self.stride = stride;
        Ok(())
    }

    /// Takes one step on HashLife, and then moves the board to tiles if HashLife has used up its
    /// time budget or its memory.
    fn run_hashlife(&mut self, target: u64, control: &Control) -> Result<()> {
        let may_switch = self.selector.may_switch() && self.tiles_fit();
        let Some(hashlife) = &mut self.hashlife else {
            return Ok(());
        };
        let step = hashlife.next_step_length(target, self.stride);
        let started = Instant::now();
        let from = hashlife.generation();
        let time_limit = if may_switch {
            self.selector.step_time_limit(from, step)
        } else {
            f64::INFINITY
        };
        let deadline = Deadline::after(time_limit, control, &self.account);
        let finished = match hashlife.step(step, &deadline) {
            Err(Error::OutOfMemory { .. }) if may_switch => false,
            // A shorter step needs fewer nodes at once.
            Err(Error::OutOfMemory { .. }) if step > 1 => {
                self.stride = step / STEP_BACKOFF + 1;
                return Ok(());
            }
            outcome => outcome?,
        };

        let generations = if finished { step } else { 0 };
        let seconds = started.elapsed().as_secs_f64();
        let is_within_budget = self
            .selector
            .record_hashlife_step(from, generations, seconds);
        if finished {
            self.stride = self.stride.max(2 * step).min(MAX_GENERATION);
        }
        if may_switch && !(finished && is_within_budget) {
            self.update_snapshot();
            if self.selector.renew_trial_after_growth() {
                return Ok(());
            }
            // Another thread can take the memory between the check and the reservation.
            if self.tiles_fit() && self.switch_to_tiles().is_err() {
                return self.switch_to_hashlife(target, control);
            }
        }
        Ok(())
    }
}

/// True if the cells are sure to have legal coordinates after spreading by `spread` each way.
fn stays_in_world(board: &Board, spread: Coord) -> bool {
    let bounds = board.extent();
    bounds.is_none_or(|bounds| Rect::WORLD.covers(bounds.grown(spread)))
}
