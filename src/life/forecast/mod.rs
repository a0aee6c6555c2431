//! What will come of putting a piece on a board.
//!
//! Three copies are run: the board with the piece, the board without it, and the piece alone. If
//! the first is just the other two together, nothing was touched. Otherwise the objects that are
//! left with the piece and without it are compared, so that only what it changed is spoken of,
//! however much else is on the board.

mod outcome;
#[cfg(test)]
mod tests;

use foldhash::HashSet;
pub use outcome::Outcome;

use super::analysis::{Census, Ending, Kind, Object, Survey, play_to_end};
use super::board::Board;
use super::cells::Cells;
use super::control::Control;
use super::engine::{EngineConfig, Simulation, advanced};
use super::error::Result;
use super::geometry::Point;
use super::placement::Placement;

/// A larger board is not run ahead, since each nudge would set off seconds of work.
const MAX_POPULATION: u128 = 250_000;
/// The copies are compared this many of the longest periods after the ending. A gun and its eater
/// may repeat from the start, and yet take a period or two to show that they touch.
const PERIODS_TO_TOUCH: u64 = 4;

/// What comes of a [`Placement`].
#[derive(Clone, Debug)]
pub struct Forecast {
    /// What happens.
    pub outcome: Outcome,
    /// The cells that the piece will have brought about by then.
    pub ghost: Cells,
}

/// The three copies at one generation.
struct Futures {
    with_piece: Board,
    without_piece: Board,
    piece_alone: Cells,
}

impl Futures {
    fn is_untouched(&self) -> bool {
        self.with_piece.cells == self.without_piece.cells.union(&self.piece_alone)
    }
}

impl Placement {
    /// Looks up to `limit` generations ahead.
    pub fn forecast(&self, limit: u64, control: &Control) -> Result<Forecast> {
        if self.before.cells.population() + self.piece.population() > MAX_POPULATION {
            return Ok(Forecast::unseen(Outcome::TooLarge));
        }
        let after = self.after();
        if after == self.before {
            return Ok(Forecast::unseen(Outcome::ChangesNothing));
        }
        let mut simulation = Simulation::new(after, EngineConfig::default());
        let is_affordable = |board: &Board| Ok(board.cells.population() <= MAX_POPULATION);
        match play_to_end(&mut simulation, limit, control, is_affordable)? {
            Some(ending) => self.forecast_of(&ending, control),
            None => {
                let generations = simulation.generation() - self.before.generation;
                self.forecast_without_ending(generations, control)
            }
        }
    }

    fn forecast_without_ending(&self, generations: u64, control: &Control) -> Result<Forecast> {
        let futures = self.futures(generations, control)?;
        let has_company = !self.before.cells.is_empty() && !futures.piece_alone.is_empty();
        if futures.is_untouched() && has_company {
            return Ok(Forecast::unseen(Outcome::UntouchedFor(generations)));
        }
        let with_piece = &futures.with_piece.cells;
        let ghost = with_piece.without(&futures.without_piece.cells);
        let outcome = if ghost.is_empty() {
            Outcome::GoneWithin(generations)
        } else {
            Outcome::UnsettledAfter(generations)
        };
        Ok(Forecast { outcome, ghost })
    }

    fn forecast_of(&self, ending: &Ending, control: &Control) -> Result<Forecast> {
        let generation = ending.since;
        let horizon = Survey::horizon_for(Some(ending));
        let elapsed = generation - self.before.generation + PERIODS_TO_TOUCH * horizon;
        let futures = self.futures(elapsed, control)?;
        let survey = |board: &Board| Survey::of(board, horizon, EngineConfig::default(), control);
        let with_piece = survey(&futures.with_piece)?;
        if !with_piece.active.is_empty() {
            return Ok(Forecast::unseen(Outcome::Settles { generation }));
        }
        let without_piece = survey(&futures.without_piece)?;
        let made = objects_only_in(&with_piece, &without_piece);
        let lost = objects_only_in(&without_piece, &with_piece);

        let piece = survey(&self.before.with_cells(&self.piece))?;
        let is_intact = piece.active.is_empty()
            && counts(&Census::of(&piece.objects)) == counts(&Census::of(made.iter().copied()))
            && futures
                .piece_alone
                .without(&futures.with_piece.cells)
                .is_empty();
        if is_intact && futures.is_untouched() {
            return Ok(Forecast::unseen(self.outcome_of_untouched(&made)));
        }
        // Turmoil that the piece put an end to is not among the objects that were lost.
        let lost = without_piece.active.is_empty().then(|| Census::of(lost));
        let outcome = match lost {
            Some(lost) if made.is_empty() => Outcome::Vanishes { lost, generation },
            Some(lost) if is_intact && !lost.0.is_empty() => Outcome::Eats { lost, generation },
            None if made.is_empty() => Outcome::Settles { generation },
            _ => Outcome::Makes {
                made: Census::of(made.iter().copied()),
                generation,
            },
        };
        Ok(Forecast {
            outcome,
            ghost: cells_of(&made, generation),
        })
    }

    fn outcome_of_untouched(&self, piece: &[&Object]) -> Outcome {
        let flies = piece.iter().any(|object| object.kind() == Kind::Ship);
        if !flies {
            Outcome::StaysAsItIs
        } else if self.before.cells.is_empty() {
            Outcome::FliesOn
        } else {
            Outcome::Misses
        }
    }

    fn futures(&self, generations: u64, control: &Control) -> Result<Futures> {
        let later = |board: &Board| advanced(board, generations, EngineConfig::default(), control);
        Ok(Futures {
            with_piece: later(&self.after())?,
            without_piece: later(&self.before)?,
            piece_alone: later(&self.before.with_cells(&self.piece))?.cells,
        })
    }
}

impl Forecast {
    /// For an outcome that leaves nothing to show on the board.
    fn unseen(outcome: Outcome) -> Self {
        Self {
            outcome,
            ghost: Cells::default(),
        }
    }
}

/// The objects of one survey that another of the same generation does not have in the same place.
fn objects_only_in<'a>(survey: &'a Survey, other: &Survey) -> Vec<&'a Object> {
    let cells = |object: &Object| -> Vec<Point> { object.cells_at(survey.generation).collect() };
    let others: HashSet<_> = other.objects.iter().map(cells).collect();
    let objects = survey.objects.iter();
    objects
        .filter(|object| !others.contains(&cells(object)))
        .collect()
}

fn cells_of(objects: &[&Object], generation: u64) -> Cells {
    let objects = objects.iter();
    objects
        .flat_map(|object| object.cells_at(generation))
        .collect()
}

/// What a census says, apart from the phase in which it happened to meet each object.
fn counts(census: &Census) -> Vec<(&str, u64)> {
    let tallies = census.0.iter();
    tallies
        .map(|tally| (tally.species.apgcode.as_str(), tally.count))
        .collect()
}
