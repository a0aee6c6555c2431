//! Recognises a part that stays and repeats while it sends out ships.
//!
//! A box is drawn well round the starting pattern: the *yard*. The pattern is a gun if the yard
//! repeats, if each period adds the same ships outside it and changes nothing else there, and if
//! those ships will never meet anything.

use super::census::Census;
use super::cycle::period_within;
use super::object::Object;
use super::settled::Ash;
use super::survey::Survey;
use super::velocity::Kind;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The test takes three surveys, which would be slow on a larger board.
const MAX_POPULATION: u128 = 400_000;
/// The longest period of a ship that is recognised. It is that of the Corderships.
const HORIZON: u64 = 96;
/// The yard leaves this much room round the start, for sparks and for ships to take shape...
const YARD_MARGIN: Coord = 24;
/// ...and one more cell for every so many of the pattern's own size.
const CELLS_PER_EXTRA_MARGIN: Coord = 8;
/// Until something is this far beyond the yard, there is no stream to look at.
const MIN_SPREAD: Coord = 32;
/// A ship that is crossing the yard's edge may pass for turmoil, up to this far beyond it.
const TURMOIL_MARGIN: Coord = 64;
/// The output of one period is checked against that of this many.
const CHECKED_PERIODS: u64 = 8;
/// A gun was complete from the start if no more than one of this many cells fails to come back.
const CELLS_PER_STRAY: u128 = 32;

/// A pattern that stays in place and sends out ships for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Gun {
    /// The period of the part that stays.
    pub period: u64,
    /// What it sends out in one period.
    pub fires: Census,
    /// How long it took to become a gun, unless it was one from the start.
    pub built_after: Option<u64>,
}

impl Gun {
    /// The gun that is at work on `board`, which is what `start` has become.
    pub fn find(
        start: &Board,
        board: &Board,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Some(home) = start.cells.bounds() else {
            return Ok(None);
        };
        let yard = home.grown(YARD_MARGIN + home.longest_side() / CELLS_PER_EXTRA_MARGIN);
        if !may_be_firing(board, yard) {
            return Ok(None);
        }
        let elapsed = board.generation - start.generation;
        let Some(cycle) = period_within(board, Some(yard), elapsed / 2, config, control)? else {
            return Ok(None);
        };
        let period = cycle.period;

        let outside_after = |periods: u64| -> Result<Outside> {
            let later = advanced(&board.restarted(), periods * period, config, control)?;
            let survey = Survey::of(&later, HORIZON, config, control)?;
            Ok(Outside::of(&survey, yard))
        };
        let now = outside_after(0)?;
        let after_one = outside_after(1)?;
        let after_many = outside_after(CHECKED_PERIODS)?;
        let fires = after_one.ships.gain_over(&now.ships);
        let is_steady = after_one.remainder == now.remainder
            && after_many.remainder == now.remainder
            && is_multiple(
                &after_many.ships.gain_over(&now.ships),
                &fires,
                CHECKED_PERIODS,
            );
        if fires.0.is_empty() || !is_steady {
            return Ok(None);
        }

        // A stream that is going to catch up with something may yet come back, as in a sawtooth.
        let streams = board.with_cells(&now.cells);
        if Ash::prove(&streams, HORIZON, config, control)?.is_none() {
            return Ok(None);
        }
        Ok(Some(Self {
            period,
            fires,
            built_after: built_after(start, elapsed, period, config, control)?,
        }))
    }
}

/// The cheap tests: something has left the yard, and something is still in it.
fn may_be_firing(board: &Board, yard: Rect) -> bool {
    let bounds = board.cells.bounds();
    let has_spread = bounds.is_some_and(|bounds| !yard.grown(MIN_SPREAD).covers(bounds));
    has_spread
        && board.rule.topology.is_open()
        && board.cells.population() <= MAX_POPULATION
        && !board.cells.inside(yard).is_empty()
}

/// Whether `many` has just the objects of `one`, each `factor` times as often.
fn is_multiple(many: &Census, one: &Census, factor: u64) -> bool {
    many.0.len() == one.0.len()
        && one
            .0
            .iter()
            .all(|tally| many.count(&tally.species.apgcode) == factor * tally.count)
}

/// The generation from which each period adds the same population. Guns are published with sparks
/// and streams left off, so one whose cells all come back, or that needs under a period, has none.
fn built_after(
    start: &Board,
    elapsed: u64,
    period: u64,
    config: EngineConfig,
    control: &Control,
) -> Result<Option<u64>> {
    let working = advanced(start, elapsed.next_multiple_of(period), config, control)?;
    let strays = start.cells.without(&working.cells).population();
    if CELLS_PER_STRAY * strays <= start.cells.population() {
        return Ok(None);
    }

    let mut simulation = Simulation::new(start.restarted(), config);
    let mut populations = vec![simulation.population()];
    for _ in 0..elapsed + period {
        simulation.advance(1, control)?;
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

/// What lies beyond the gun's yard.
struct Outside {
    ships: Census,
    /// Those of all the objects.
    cells: Cells,
    remainder: Remainder,
}

/// All but the ships. A gun does not change it, as a puffer's debris would.
#[derive(PartialEq)]
struct Remainder {
    objects: usize,
    turmoil: Option<Rect>,
}

impl Outside {
    fn of(survey: &Survey, yard: Rect) -> Self {
        let generation = survey.generation;
        let is_outside = |object: &&Object| object.area_at(generation).intersection(yard).is_none();
        let objects: Vec<_> = survey.objects.iter().filter(is_outside).collect();
        let is_ship = |object: &&Object| object.kind() == Kind::Ship;
        let ships: Vec<_> = objects.iter().copied().filter(is_ship).collect();
        let remainder = Remainder {
            objects: objects.len() - ships.len(),
            turmoil: survey.active.outside(yard.grown(TURMOIL_MARGIN)).bounds(),
        };
        Self {
            ships: Census::of(ships),
            cells: objects
                .iter()
                .flat_map(|object| object.cells_at(generation))
                .collect(),
            remainder,
        }
    }
}
