//! Recognises a part that stays and repeats while it sends out ships.

use super::census::{Census, Tally};
use super::cycle::period_within;
use super::orbit::Kind;
use super::survey::{Object, Survey};
use super::trail::Trail;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{Limits, advanced};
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
    pub fn find(start: &Board, board: &Board, limits: Limits, control: &Control) -> Result<Option<Self>> {
        let (elapsed, population) = (board.generation - start.generation, board.cells.population());
        let Some(home) = start.cells.bounds() else { return Ok(None) };
        let yard = home.grown(24 + home.longest_side() / 8);
        let has_spread = board.cells.bounds().is_some_and(|bounds| !yard.grown(32).covers(bounds));
        if !has_spread
            || !board.rule.topology.is_open()
            || population > MAX_POPULATION
            || board.cells.inside(yard).is_empty()
        {
            return Ok(None);
        }
        let Some(cycle) = period_within(board, Some(yard), elapsed / 2, limits, control)? else { return Ok(None) };
        let mut outsides = Vec::new();
        for laps in [0, 1, 8] {
            let later = advanced(&board.restarted(), laps * cycle.period, limits, control)?;
            outsides.push(Outside::of(&Survey::of(&later, HORIZON, limits, control)?, yard));
        }
        let (fires, eightfold) = (outsides[1].gain_over(&outsides[0]), outsides[2].gain_over(&outsides[0]));
        let is_steady = outsides.iter().all(|outside| outside.rest == outsides[0].rest)
            && fires.0.len() == eightfold.0.len()
            && fires.0.iter().all(|tally| eightfold.count(&tally.species.apgcode) == 8 * tally.count);
        if fires.0.is_empty() || !is_steady {
            return Ok(None);
        }
        let built_after = built_after(start, elapsed, cycle.period, home, limits, control)?;
        Ok(Some(Self { period: cycle.period, fires, built_after }))
    }
}

/// Guns are published with sparks and streams left off, so most of its cells coming back is enough.
fn built_after(
    start: &Board,
    elapsed: u64,
    period: u64,
    home: Rect,
    limits: Limits,
    control: &Control,
) -> Result<Option<u64>> {
    let working = advanced(start, elapsed.next_multiple_of(period), limits, control)?;
    if 4 * start.cells.without(&working.cells).population() <= start.cells.population() {
        return Ok(None);
    }
    let lens = super::cycle::Lens { area: Some(home), limits };
    let is_working = |board: &Board| {
        Ok(lens.returns(board, (working.generation - board.generation).next_multiple_of(period), control)?.is_some())
    };
    let since = Trail::new(start.clone(), limits).first_where(start.generation + elapsed, 1, control, is_working)?;
    Ok(Some(since - start.generation))
}

/// What lies beyond the gun's yard.
struct Outside {
    ships: Census,
    /// How many other objects there are, and how far out any turmoil reaches. Neither may change.
    rest: (usize, Option<Rect>),
}

impl Outside {
    fn of(survey: &Survey, yard: Rect) -> Self {
        const SLACK: Coord = 64;
        let is_outside = |object: &&Object| object.area_at(survey.generation).intersection(yard).is_none();
        let (ships, others): (Vec<_>, Vec<_>) =
            survey.objects.iter().filter(is_outside).partition(|object| object.kind() == Kind::Ship);
        Self { ships: Census::of(ships), rest: (others.len(), survey.active.outside(yard.grown(SLACK)).bounds()) }
    }

    fn gain_over(&self, earlier: &Self) -> Census {
        let gain = |tally: &Tally| Tally {
            count: tally.count.saturating_sub(earlier.ships.count(&tally.species.apgcode)),
            ..tally.clone()
        };
        Census(self.ships.0.iter().map(gain).filter(|tally| tally.count > 0).collect())
    }
}
