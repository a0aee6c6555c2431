//! Finds out what kind of pattern a board is, by playing it and watching for a gun on the way.

use super::ending::Ending;
use super::gun::Gun;
use super::identity::{Class, Identity};
use super::play::play_to_end;
use super::progress::milestone;
use super::repeating::Repeating;
use crate::life::board::Board;
use crate::life::control::{Control, Milestone};
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::text::grouped;

/// How many generations to look ahead, unless told otherwise.
pub const IDENTIFY_LIMIT: u64 = 1 << 17;
/// The search stops early for a pattern that fills the plane: one that passes this many leaves...
const MAX_LEAVES: u64 = 12_000;
/// ...and this many times the leaves that it began with.
const MAX_LEAF_GROWTH: u64 = 4;
/// A population that gains no more than one part in this many as time doubles is not growing.
const STEADY_GROWTH_DIVISOR: u128 = 20;
/// When time doubles, the rate of linear growth stays the same. Below this ratio it is slowing.
const MIN_LINEAR_RATIO: f64 = 0.8;
/// The rate of quadratic growth doubles, though a linear term hides some of that at first.
const MIN_QUADRATIC_RATIO: f64 = 1.3;

/// Classifies the pattern, looking at most `limit` generations ahead.
pub fn identify(
    start: &Board,
    limit: u64,
    config: EngineConfig,
    control: &Control,
) -> Result<Identity> {
    let silent = &control.silent();
    let max_leaves = MAX_LEAVES.max(start.cells.leaves().saturating_mul(MAX_LEAF_GROWTH));
    let mut simulation = Simulation::new(start.clone(), config);
    let mut gun = None;
    let mut milestones = vec![milestone(start)];
    let ending = play_to_end(&mut simulation, limit, control, |board| {
        milestones.push(milestone(board));
        gun = Gun::find(start, board, config, silent)?;
        Ok(gun.is_none() && board.cells.leaves() <= max_leaves)
    })?;

    let class = if let Some(ending) = ending {
        class_of_ending(start, &ending, config, silent)?
    } else if let Some(gun) = gun {
        class_of_gun(gun)
    } else {
        Class::Unclassified {
            generations: simulation.generation() - start.generation,
            growth: describe_growth(&milestones),
        }
    };
    Ok(Identity {
        class,
        population: start.cells.population(),
    })
}

fn class_of_ending(
    start: &Board,
    ending: &Ending,
    config: EngineConfig,
    control: &Control,
) -> Result<Class> {
    let lifespan = ending.since - start.generation;
    if lifespan == 0
        && let Some(cycle) = ending.fate.cycle()
    {
        let repeating = Repeating::of(start, cycle, config, control)?;
        return Ok(Class::Repeating(Box::new(repeating)));
    }
    Ok(Class::Transient {
        lifespan,
        outcome: ending.to_string(),
    })
}

fn class_of_gun(gun: Gun) -> Class {
    match gun.built_after {
        Some(lifespan) => Class::Transient {
            lifespan,
            outcome: format!("Becomes a gun of period {}", grouped(gun.period)),
        },
        None => Class::Gun(gun),
    }
}

/// Compares what the population gained over the last two doublings of time.
fn describe_growth(milestones: &[Milestone]) -> &'static str {
    let [.., first, middle, last] = *milestones else {
        return "no ending";
    };
    let last_gain = last.population.saturating_sub(middle.population);
    if middle.population <= first.population
        || last_gain <= middle.population / STEADY_GROWTH_DIVISOR
    {
        return "no ending and no steady growth";
    }
    match growth_rate(middle, last) / growth_rate(first, middle) {
        ..MIN_LINEAR_RATIO => "slow growth",
        ..MIN_QUADRATIC_RATIO => "linear growth",
        _ => "quadratic growth",
    }
}

/// Cells gained in a generation, on average. The population must have grown.
fn growth_rate(from: Milestone, to: Milestone) -> f64 {
    let generations = (to.generation - from.generation).max(1);
    (to.population - from.population) as f64 / generations as f64
}
