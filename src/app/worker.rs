//! The thread that steps the board, so that no frame ever waits for a generation.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::jobs::Waker;
use crate::life::analysis::{Ending, Watch};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};

/// How often a board is handed over, unless copying it out would then take too much of the time.
const SLICE: Duration = Duration::from_millis(12);
const SLICES_PER_COPY: u32 = 16;
/// The plot gets at least this many points each time the game doubles in length.
const SAMPLES_PER_DOUBLING: u64 = 32;

#[derive(Clone)]
pub struct Order {
    pub from: Board,
    /// The game's first generation.
    pub origin: u64,
    /// The last edit, if an ending is to be looked for.
    pub watch_from: Option<Board>,
}

#[derive(Default)]
pub struct Report {
    pub board: Option<Board>,
    pub populations: Vec<(u64, u128)>,
    /// Either of these ends the order.
    pub ending: Option<Ending>,
    pub error: Option<Error>,
}

#[derive(Default)]
struct Desk {
    new_order: Option<Order>,
    /// Belongs to the latest order, so a slice of an earlier one finds its own cancelled.
    control: Control,
    goal: u64,
    report: Report,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    desk: Mutex<Desk>,
    changed: Condvar,
}

impl Shared {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Resource)]
pub struct Worker {
    shared: Arc<Shared>,
    has_order: bool,
}

impl Worker {
    pub fn spawn(waker: Waker) -> Self {
        let shared = Arc::new(Shared::default());
        let for_thread = shared.clone();
        std::thread::spawn(move || serve(&for_thread, &waker));
        Self {
            shared,
            has_order: false,
        }
    }

    /// Has it run to `goal`. With an order in hand, it carries on from where it is.
    pub fn pursue(&mut self, goal: u64, order: impl FnOnce() -> Order) {
        let mut desk = self.shared.desk();
        if !std::mem::replace(&mut self.has_order, true) {
            (desk.new_order, desk.control) = (Some(order()), Control::default());
        }
        desk.goal = goal;
        self.shared.changed.notify_one();
    }

    /// Takes effect at once: nothing more is reported of the order.
    pub fn stop(&mut self) {
        let mut desk = self.shared.desk();
        desk.control.cancel();
        (desk.new_order, desk.goal, desk.report, self.has_order) =
            (None, 0, Report::default(), false);
    }

    pub fn take_report(&mut self) -> Report {
        std::mem::take(&mut self.shared.desk().report)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
        self.shared.desk().closed = true;
        self.shared.changed.notify_one();
    }
}

struct Runner {
    simulation: Simulation,
    /// Outlives an order, so that pausing loses nothing that it has learnt.
    watch: Option<Watch>,
    is_watching: bool,
    origin: u64,
    copying: Duration,
    last_watched: Instant,
}

fn serve(shared: &Shared, waker: &Waker) {
    let simulation = Simulation::new(Board::default(), EngineConfig::for_window());
    let mut runner = Runner {
        simulation,
        watch: None,
        is_watching: false,
        origin: 0,
        copying: Duration::ZERO,
        last_watched: Instant::now(),
    };
    loop {
        let is_idle = |desk: &mut Desk| {
            !desk.closed
                && desk.new_order.is_none()
                && (desk.control.check().is_err() || runner.simulation.generation() >= desk.goal)
        };
        let mut desk = shared
            .changed
            .wait_while(shared.desk(), is_idle)
            .unwrap_or_else(PoisonError::into_inner);
        if desk.closed {
            return;
        }
        let (order, goal, control) = (desk.new_order.take(), desk.goal, desk.control.clone());
        drop(desk);
        if let Some(order) = order {
            runner.begin(order);
        }
        let outcome = runner.slice(goal, &control);
        let mut desk = shared.desk();
        if control.check().is_err() {
            continue;
        }
        let reached = runner.simulation.generation() >= goal;
        match outcome {
            Ok((board, None)) => {
                if desk.report.populations.len() < 4096 {
                    desk.report
                        .populations
                        .push((board.generation, board.cells.population()));
                }
                desk.report.board = Some(board);
            }
            // The board may be past the ending, so it is not shown.
            Ok((_, ending)) => desk.report.ending = ending,
            Err(error) => {
                (desk.report.board, desk.report.error) =
                    (Some(runner.simulation.board()), Some(error))
            }
        }
        let is_over = desk.report.ending.is_some() || desk.report.error.is_some();
        if is_over {
            control.cancel();
        }
        drop(desk);
        if reached || is_over {
            waker.wake();
        }
    }
}

impl Runner {
    fn begin(&mut self, order: Order) {
        self.simulation.load(&order.from);
        (self.origin, self.is_watching) = (order.origin, order.watch_from.is_some());
        if let Some(start) = order.watch_from.filter(|start| {
            self.watch
                .as_ref()
                .is_none_or(|watch| !watch.start().is_clone_of(start))
        }) {
            self.watch = Some(Watch::new(start, self.simulation.limits()));
        }
    }

    fn slice(&mut self, goal: u64, control: &Control) -> Result<(Board, Option<Ending>)> {
        let generation = self.simulation.generation();
        let is_large = self.copying > SLICE / SLICES_PER_COPY;
        // A power of two, which suits both engines.
        let stride = 1
            << ((generation - self.origin) / SAMPLES_PER_DOUBLING)
                .max(if is_large { 64 } else { 1 })
                .ilog2();
        let seconds = SLICE
            .max(self.copying * SLICES_PER_COPY)
            .min(20 * SLICE)
            .as_secs_f64();
        self.simulation
            .advance_for(goal.min(generation + stride), seconds, control)?;
        let started = Instant::now();
        let board = self.simulation.board();
        self.copying = started.elapsed();
        let Some(watch) = self.watch.as_mut().filter(|_| self.is_watching) else {
            return Ok((board, None));
        };
        let played = std::mem::replace(&mut self.last_watched, Instant::now()).elapsed();
        let ending = watch.observe(&board, played, control)?;
        Ok((board, ending))
    }
}
