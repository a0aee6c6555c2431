//! Recognises a part that stays and repeats while it sends out ships.

use super::census::{Census, Tally};
use super::cycle::period_within;
use super::orbit::Kind;
use super::settled::Ash;
use super::survey::{Object, Survey};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

const MAX_POPULATION: u128 = 400_000;
/// Long enough for Corderships.
const HORIZON: u64 = 96;

#[derive(Clone, Debug, PartialEq)]
pub struct Gun {
    pub period: u64,
    /// What it sends out in one period.
    pub fires: Census,
    /// How long it took to become a gun, unless it was one from the start.
    pub built_after: Option<u64>,
}

impl Gun {
    /// `board` is what `start` has become.
    pub fn find(
        start: &Board,
        board: &Board,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (elapsed, population) = (
            board.generation - start.generation,
            board.cells.population(),
        );
        let Some(home) = start.cells.bounds() else {
            return Ok(None);
        };
        let yard = home.grown(24 + home.longest_side() / 8);
        let has_spread = board
            .cells
            .bounds()
            .is_some_and(|bounds| !yard.grown(32).covers(bounds));
        if !has_spread
            || !board.rule.topology.is_open()
            || population > MAX_POPULATION
            || board.cells.inside(yard).is_empty()
        {
            return Ok(None);
        }
        let Some(cycle) = period_within(board, Some(yard), elapsed / 2, limits, control)? else {
            return Ok(None);
        };
        let mut outsides = Vec::new();
        for laps in [0, 1, 8] {
            let later = advanced(&board.restarted(), laps * cycle.period, limits, control)?;
            outsides.push(Outside::of(
                &Survey::of(&later, HORIZON, limits, control)?,
                yard,
            ));
        }
        let (fires, eightfold) = (
            outsides[1].gain_over(&outsides[0]),
            outsides[2].gain_over(&outsides[0]),
        );
        let is_steady = outsides
            .iter()
            .all(|outside| outside.rest == outsides[0].rest)
            && fires.0.len() == eightfold.0.len()
            && fires
                .0
                .iter()
                .all(|tally| eightfold.count(&tally.species.apgcode) == 8 * tally.count);
        if fires.0.is_empty() || !is_steady {
            return Ok(None);
        }
        // A stream that is going to catch up with something may yet come back, as in a sawtooth.
        if Ash::prove(
            &board.with_cells(&outsides[0].cells),
            HORIZON,
            limits,
            control,
        )?
        .is_none()
        {
            return Ok(None);
        }
        let built_after = built_after(start, elapsed, cycle.period, limits, control)?;
        Ok(Some(Self {
            period: cycle.period,
            fires,
            built_after,
        }))
    }
}

/// The generation from which each period adds the same population. Guns are published with sparks
/// and streams left off, so one whose cells all come back, or that needs under a period, has none.
fn built_after(
    start: &Board,
    elapsed: u64,
    period: u64,
    limits: EngineConfig,
    control: &Control,
) -> Result<Option<u64>> {
    let working = advanced(start, elapsed.next_multiple_of(period), limits, control)?;
    if 32 * start.cells.without(&working.cells).population() <= start.cells.population() {
        return Ok(None);
    }
    let (mut simulation, mut populations) =
        (Simulation::new(start.restarted(), limits), Vec::new());
    for generation in 0..=elapsed + period {
        simulation.advance(generation.min(1), control)?;
        populations.push(simulation.population());
    }
    let gain = |generation: u64| {
        populations[(generation + period) as usize].wrapping_sub(populations[generation as usize])
    };
    let last_unsteady = (0..elapsed).rfind(|&generation| gain(generation) != gain(elapsed));
    Ok(last_unsteady
        .map(|generation| generation + 1)
        .filter(|&lifespan| lifespan > period))
}

/// What lies beyond the gun's yard.
struct Outside {
    ships: Census,
    cells: Cells,
    /// How many other objects there are, and how far out any turmoil reaches. Neither may change.
    rest: (usize, Option<Rect>),
}

impl Outside {
    fn of(survey: &Survey, yard: Rect) -> Self {
        const SLACK: Coord = 64;
        let is_outside = |object: &&Object| {
            object
                .area_at(survey.generation)
                .intersection(yard)
                .is_none()
        };
        let (ships, others): (Vec<_>, Vec<_>) = survey
            .objects
            .iter()
            .filter(is_outside)
            .partition(|object| object.kind() == Kind::Ship);
        let cells = ships
            .iter()
            .chain(&others)
            .flat_map(|object| object.cells_at(survey.generation))
            .collect();
        Self {
            ships: Census::of(ships),
            cells,
            rest: (
                others.len(),
                survey.active.outside(yard.grown(SLACK)).bounds(),
            ),
        }
    }

    fn gain_over(&self, earlier: &Self) -> Census {
        let gain = |tally: &Tally| Tally {
            count: tally
                .count
                .saturating_sub(earlier.ships.count(&tally.species.apgcode)),
            ..tally.clone()
        };
        Census(
            self.ships
                .0
                .iter()
                .map(gain)
                .filter(|tally| tally.count > 0)
                .collect(),
        )
    }
}
