//! Classifies a pattern, by playing it and watching for an ending, a gun or a puffer.

use super::identity::{GrowthFinding, Identity, PatternClass};
use super::naming::add_names;
use super::repeating::RepeatingPattern;
use crate::life::analysis::ending::{Ending, play_to_end};
use crate::life::analysis::growth::{EndlessGrowth, GrowthLimit, GrowthProver, Trend, built_after};
use crate::life::analysis::objects::Gun;
use crate::life::analysis::parts::PartCatalogue;
use crate::life::analysis::scope::{can_prove_growth, not_looked_for};
use crate::life::analysis::shape::Lookahead;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::text::with_commas;

/// The number of 64x64 leaves above which identifying a pattern stops, because it seems to fill the
/// plane. A pattern that began large is held to [`MAX_LEAF_GROWTH`] instead.
const MAX_LEAVES: u64 = 12_000;
/// The factor by which a large pattern's 64x64 leaves must multiply for identifying it to stop,
/// because it seems to fill the plane.
const MAX_LEAF_GROWTH: u64 = 4;

/// Classifies the pattern, running it for at most `limit` generations. The run stops sooner for a
/// pattern that fills the plane, or that explodes as [`GrowthLimit`] defines it. The parts
/// of `catalogue` are recognised in it.
pub fn identify(
    start: &Board,
    limit: u64,
    catalogue: &PartCatalogue,
    config: EngineConfig,
    control: &Control,
) -> Result<Identity> {
    let lookahead = &Lookahead::new(config, control);
    let looks_for_growth = can_prove_growth(start);
    // Marks can be removed where there are no walls, which makes the run faster.
    let start = &if looks_for_growth {
        start.without_marks()
    } else {
        start.clone()
    };
    let max_leaves = MAX_LEAVES.max(start.cells.leaf_count().saturating_mul(MAX_LEAF_GROWTH));
    let mut simulation = Simulation::new(start.clone(), config);
    let mut prover = GrowthProver::new(start.clone());
    let mut proved = None;
    let mut growth_limit = GrowthLimit::for_identifying(start);
    let ending = play_to_end(&mut simulation, limit, control, |board| {
        if growth_limit.check(board).is_some() {
            return Ok(false);
        }
        if looks_for_growth {
            proved = prover.attempt(board, lookahead)?;
        }
        Ok(proved.is_none() && board.cells.leaf_count() <= max_leaves)
    })?;

    let generations = simulation.generation() - start.generation;
    let class = if let Some(ending) = ending {
        class_of_ending(start, &ending, lookahead)?
    } else if let Some(proof) = proved {
        class_of_proof(start, proof, generations, lookahead)?
    } else {
        let trend = Trend::from_run(start, &mut simulation, &lookahead.control)?;
        PatternClass::Unclassified {
            generations,
            growth: GrowthFinding::Observed(trend),
        }
    };
    let mut identity = Identity {
        class,
        name: None,
        parts: Vec::new(),
        population: start.cells.population(),
        bounds: start.cells.bounds(),
        not_looked_for: not_looked_for(start),
    };
    add_names(&mut identity, start, catalogue, lookahead)?;
    Ok(identity)
}

/// Returns the class of a pattern that was proved to grow for ever after it had run for
/// `generations`.
fn class_of_proof(
    start: &Board,
    proof: EndlessGrowth,
    generations: u64,
    lookahead: &Lookahead,
) -> Result<PatternClass> {
    let growth = match proof {
        EndlessGrowth::Gun(mut gun) => {
            gun.built_after = built_after(start, generations, gun.full_period, lookahead)?;
            return Ok(class_of_gun(gun));
        }
        EndlessGrowth::Puffer(puffer) => GrowthFinding::Puffer(puffer),
        EndlessGrowth::Wickstretcher => GrowthFinding::Wickstretcher,
    };
    Ok(PatternClass::Unclassified {
        generations,
        growth,
    })
}

/// Returns the class of a pattern whose game has this ending: repeating if it was in its cycle from
/// the start, and otherwise transient.
fn class_of_ending(start: &Board, ending: &Ending, lookahead: &Lookahead) -> Result<PatternClass> {
    let lifespan = ending.since - start.generation;
    if lifespan == 0
        && let Some(cycle) = ending.fate.cycle()
    {
        let repeating = RepeatingPattern::describe(start, cycle, lookahead)?;
        return Ok(PatternClass::Repeating(Box::new(repeating)));
    }
    Ok(PatternClass::Transient {
        lifespan,
        outcome: ending.to_string(),
    })
}

/// Returns the class of a pattern that is a gun, or that is transient because it only becomes one.
fn class_of_gun(gun: Gun) -> PatternClass {
    match gun.built_after {
        Some(lifespan) => PatternClass::Transient {
            lifespan,
            outcome: format!("Becomes a gun of period {}", with_commas(gun.period)),
        },
        None => PatternClass::Gun(gun),
    }
}
