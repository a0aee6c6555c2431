//! Tries many seeds on all cores, for the board that takes longest to end.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::play::play_to_end;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};
use crate::life::rule::Rule;
use crate::life::seeding::Seeding;

/// Boards that have not ended by then do not count.
const CAP: u64 = 1 << 16;
/// A board is taken to grow for ever once it has this many times the cells that it began with...
const MAX_GROWTH: u128 = 20;
/// ...plus this many, which leaves room for a handful of cells to bloom.
const MAX_EXTRA_CELLS: u128 = 10_000;

/// Tries up to `tries` seeds from `first`'s on, starting none after `patience`. Gives the best, and
/// its lifespan.
pub fn longest_lived(
    first: Seeding,
    rule: Rule,
    tries: u64,
    patience: Duration,
    config: EngineConfig,
    control: &Control,
) -> Result<(Seeding, u64)> {
    let contest = Contest {
        first,
        rule,
        tries,
        patience,
        config,
        started: Instant::now(),
        next_try: AtomicU64::new(0),
    };
    // It has threads of its own, because the shared pool must stay free for the game in play.
    let best = std::thread::scope(|scope| -> Result<_> {
        let threads: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| scope.spawn(|| contest.try_seeds(control)))
            .collect();
        let mut best = None;
        for thread in threads {
            let found = thread.join().unwrap_or_else(|panic| resume_unwind(panic))?;
            best = best.max(found);
        }
        Ok(best)
    })?;
    match best {
        Some(Score { lifespan, seed }) => Ok((Seeding { seed, ..first }, lifespan)),
        None => Err(Error::invalid("none of the boards tried came to an end")),
    }
}

/// The lifespan comes first, so that the derived order ranks by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    lifespan: u64,
    seed: u64,
}

/// What the threads share.
struct Contest {
    first: Seeding,
    rule: Rule,
    tries: u64,
    patience: Duration,
    config: EngineConfig,
    started: Instant,
    next_try: AtomicU64,
}

impl Contest {
    /// Takes one seed after another until the seeds or the time run out, and gives its own best.
    fn try_seeds(&self, control: &Control) -> Result<Option<Score>> {
        let silent = control.silent();
        let mut best = None;
        loop {
            let attempt = self.next_try.fetch_add(1, Relaxed);
            let elapsed = self.started.elapsed();
            if attempt >= self.tries || elapsed >= self.patience {
                return Ok(best);
            }
            // Progress follows whichever limit is nearer.
            let time_in_tries = elapsed.div_duration_f64(self.patience) * self.tries as f64;
            control.report(attempt.max(time_in_tries as u64), self.tries);

            let seed = self.first.seed.wrapping_add(attempt);
            best = best.max(self.score(seed, &silent)?);
        }
    }

    fn score(&self, seed: u64, control: &Control) -> Result<Option<Score>> {
        let start = Seeding { seed, ..self.first }
            .pattern(self.rule, control)?
            .board;
        let max_population = MAX_GROWTH * start.cells.population() + MAX_EXTRA_CELLS;
        let go_on = |board: &Board| Ok(board.cells.population() < max_population);
        let mut simulation = Simulation::new(start, self.config);
        let ending = play_to_end(&mut simulation, CAP, control, go_on)?;
        Ok(ending.map(|ending| Score {
            lifespan: ending.since,
            seed,
        }))
    }
}
