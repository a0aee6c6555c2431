//! Proves that a pattern is a gun: a part that stays and repeats while it emits ships.
//!
//! A gun stays about where its starting pattern was, so a box is drawn well round that. If
//! something has left the box and the cells inside it are in a cycle, the box is the core of an
//! [`Emitter`]. That proves that the cells will always repeat, and that the ships will never meet
//! anything.

use super::boat_bits::repeats_except_for_boats;
use super::decomposition::Decomposition;
use super::emitter::{Emission, Emitter};
use crate::life::analysis::objects::{Gun, Lane};
use crate::life::analysis::parts::library_gun_name;
use crate::life::analysis::scope::can_prove_growth;
use crate::life::analysis::shape::{Lookahead, period_within};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The margin round a starting pattern of the box that must repeat if it is a gun. It leaves room
/// for sparks, and for ships to take shape.
const CORE_MARGIN: Coord = 24;
/// The number of cells of a starting pattern's longest side for which the box round a suspected gun
/// gains one more cell of margin.
const CELLS_PER_EXTRA_MARGIN: Coord = 8;
/// A pattern counts as a complete gun from the start if at most one in this many of its starting
/// cells is missing from the running gun in the same phase.
const CELLS_PER_MISSING_CELL: u128 = 32;
/// The generation at which growth is first tried for a proof. By then a glider has left a small
/// gun's core.
pub const FIRST_ATTEMPT: u64 = 256;
/// The multiple of a pattern's first population, apart from [`MAX_EXTRA_CELLS`], at which
/// [`find_gun`] gives up.
const MAX_GROWTH_FACTOR: u128 = 4;
/// The cells that [`find_gun`] allows on top of [`MAX_GROWTH_FACTOR`], which is room for the
/// streams of any small gun.
const MAX_EXTRA_CELLS: u128 = 5000;

/// The number of generations within which [`find_gun`] finds small guns with periods of up to a few
/// hundred.
pub const QUICK_GUN_LIMIT: u64 = 1024;

/// Returns the gun that `start` is or becomes, if that can be proved by running it for `limit`
/// generations. This is cheaper than `identify`, because it looks for nothing else.
pub fn find_gun(
    start: &Board,
    limit: u64,
    config: EngineConfig,
    control: &Control,
) -> Result<Option<Gun>> {
    if !can_prove_growth(start) {
        return Ok(None);
    }
    let grown = start.cells.population().saturating_mul(MAX_GROWTH_FACTOR);
    let max_population = grown.saturating_add(MAX_EXTRA_CELLS);
    let start = start.without_marks().for_lookahead();
    let lookahead = &Lookahead::new(config, control);
    let mut simulation = lookahead.simulation(&start);
    let mut elapsed = 0;
    while elapsed < limit {
        elapsed = (2 * elapsed).max(FIRST_ATTEMPT).min(limit);
        simulation.advance_to(start.generation + elapsed, control)?;
        if simulation.population() > max_population {
            break;
        }
        if let Some(mut gun) = prove_gun(&start, &simulation.board(), lookahead)? {
            gun.built_after = built_after(&start, elapsed, gun.full_period, lookahead)?;
            return Ok(Some(gun));
        }
    }
    Ok(None)
}

/// Tries to prove that `board`, which is what `start` has become, is a gun. Its period may be up to
/// half the generations between the two.
///
/// The gun's `built_after` is left as `None`, since [`built_after`] may replay the whole run.
pub fn prove_gun(start: &Board, board: &Board, lookahead: &Lookahead) -> Result<Option<Gun>> {
    let Some(start_bounds) = start.cells.bounds() else {
        return Ok(None);
    };
    let core =
        start_bounds.grown(CORE_MARGIN + start_bounds.longest_side() / CELLS_PER_EXTRA_MARGIN);
    if !may_be_firing(board, core) {
        return Ok(None);
    }
    let elapsed = board.generation - start.generation;
    let Lookahead { config, control } = lookahead;
    let Some(cycle) = period_within(board, Some(core), elapsed / 2, *config, control)? else {
        return Ok(None);
    };
    let emission = Emitter { core, cycle }.prove(board, elapsed, lookahead)?;
    let Some(Emission::Objects(emitted)) = emission else {
        return Ok(None);
    };

    let mut period = cycle.period;
    let mut output = emitted.census;
    if period.is_multiple_of(2)
        && let Some(half) = output.halved()
        && repeats_except_for_boats(&emitted.board, emitted.window, period / 2, lookahead)?
    {
        period /= 2;
        output = half;
    }
    let stationary_bounds = emitted.stationary_bounds.unwrap_or(start_bounds);
    let source = stationary_bounds.intersection(start_bounds);
    Ok(Some(Gun {
        period,
        full_period: cycle.period,
        name: library_gun_name(&emitted.board, stationary_bounds, period, lookahead)?,
        output,
        lanes: Lane::from_ships(&emitted.objects, source.unwrap_or(start_bounds)),
        built_after: None,
    }))
}

/// True if the board passes the cheap tests for a gun: it has live cells both inside and outside
/// `core`, the box where the gun would be, and it is unbounded and small enough for the proof.
fn may_be_firing(board: &Board, core: Rect) -> bool {
    let bounds = board.cells.bounds();
    let has_spread = bounds.is_some_and(|bounds| !core.covers(bounds));
    has_spread
        && board.rule.topology.is_unbounded()
        && board.cells.population() <= Decomposition::MAX_POPULATION
        && !board.cells.inside(core).is_empty()
}

/// Returns the generations that `start` took to become a gun, measured as the time from which each
/// period adds the same population. The gun was proved after `elapsed` generations, and all its
/// cells repeat with `period`.
///
/// Returns `None` if `start` counts as a gun already: nearly all of its cells come back, or it
/// needs no more than one period. That allows for guns that are published without their sparks and
/// ships.
pub fn built_after(
    start: &Board,
    elapsed: u64,
    period: u64,
    lookahead: &Lookahead,
) -> Result<Option<u64>> {
    let working = lookahead.board_after(start, elapsed.next_multiple_of(period))?;
    let missing = start.cells.without(&working.cells).population();
    if CELLS_PER_MISSING_CELL * missing <= start.cells.population() {
        return Ok(None);
    }

    let mut simulation = lookahead.simulation(start);
    let mut populations = vec![simulation.population()];
    for _ in 0..elapsed + period {
        simulation.advance(1, &lookahead.control)?;
        populations.push(simulation.population());
    }
    let gain = |generation: u64| {
        let before = populations[generation as usize];
        let after = populations[(generation + period) as usize];
        after.wrapping_sub(before)
    };
    let last_unsteady = (0..elapsed).rfind(|&generation| gain(generation) != gain(elapsed));
    let steady_from = last_unsteady.map_or(0, |generation| generation + 1);
    Ok((steady_from > period).then_some(steady_from))
}
