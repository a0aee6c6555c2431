//! Tries many seeds on all cores, for the board that takes longest to end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::watch::play_to_end;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};
use crate::life::rule::Rule;
use crate::life::seeding::Seeding;

/// Boards that have not ended by then do not count.
const CAP: u64 = 1 << 16;

/// Tries up to `tries` seeds from `first`'s on, starting none after `patience`. Gives the best, and its lifespan.
pub fn longest_lived(
    first: Seeding,
    rule: Rule,
    tries: u64,
    patience: Duration,
    limits: EngineConfig,
    control: &Control,
) -> Result<(Seeding, u64)> {
    let (next, started, silent) = (AtomicU64::new(0), Instant::now(), &control.silent());
    let search = || {
        let mut best = None;
        while let attempt = next.fetch_add(1, Relaxed)
            && attempt < tries
            && started.elapsed() < patience
        {
            control.report(
                attempt.max((started.elapsed().div_duration_f64(patience) * tries as f64) as u64),
                tries,
            );
            let seed = first.seed.wrapping_add(attempt);
            let board = Board::new(&Seeding { seed, ..first }.cells(silent)?, rule, 0);
            let max_population = 20 * board.cells.population() + 10_000;
            let is_tame = |board: &Board| Ok(board.cells.population() < max_population);
            let ending = play_to_end(&mut Simulation::new(board, limits), CAP, silent, is_tame)?;
            best = best.max(ending.map(|ending| (ending.since, seed)));
        }
        Ok(best)
    };
    // Threads of its own, because the shared pool must stay free for the game in play.
    let bests: Result<Vec<_>> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| scope.spawn(search))
            .collect();
        threads
            .into_iter()
            .map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    let (lifespan, seed) = bests?
        .into_iter()
        .flatten()
        .max()
        .ok_or_else(|| Error::invalid("none of the boards tried came to an end"))?;
    Ok((Seeding { seed, ..first }, lifespan))
}
