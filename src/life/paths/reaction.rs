//! Finds out what became of a ship that vanished, by running the board again without it.

use super::finder::ShipFinder;
use super::recording::{Flight, Recording, SAMPLE_INTERVAL, boards_every};
use super::routes::Route;
use super::ship::{Lane, Ship};
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The number of generations between two comparisons of the runs with and without a ship.
const COMPARISON_INTERVAL: Coord = 16;
/// The most generations that a reaction may take and still be recognised as clean. The slowest
/// reflectors in use take about 500.
const MAX_REACTION_TIME: Coord = 768;
/// The distance, in cells, around a reaction that is run again. A glider from further away could not
/// arrive within [`MAX_REACTION_TIME`].
const REACTION_RADIUS: Coord = 208;

/// What came of a ship, or of two ships that hit each other.
#[derive(Clone, Debug, Default)]
pub struct Reaction {
    /// The ships that came out.
    pub outputs: Vec<Ship>,
    /// A generation in which all the `outputs` are on the board.
    pub generation: Coord,
    /// The lasting effect on the rest of the board.
    pub effect: Effect,
    /// The lane of the ship that this one hit, if it hit one.
    pub partner: Option<Lane>,
}

/// The lasting effect of a [`Reaction`] on the board, apart from the ships that go in and come out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Effect {
    /// Everything else is as it would have been.
    Nothing,
    /// Something is gone, as a boat is after it has turned a glider.
    UsesUp,
    /// Anything else.
    #[default]
    Debris,
}

/// Finds the reactions that end the routes of one recording.
pub struct ReactionFinder<'a> {
    /// The run in which the ships vanished.
    pub recording: &'a Recording,
    /// All the routes of the recording.
    pub routes: &'a [Route<'a>],
    /// The finder of the ships that come out of a reaction.
    pub ships: &'a mut ShipFinder,
    /// The control that cancels the work.
    pub control: &'a Control,
}

impl<'a> ReactionFinder<'a> {
    /// Returns what came of the ship of `flight`, which has vanished.
    pub fn find(&mut self, flight: &Flight) -> Result<Reaction> {
        let generation = self.last_sample_clear(flight);
        let alone = self.compare_without(&[&flight.ship], generation)?;
        let is_explained = alone.effect == Effect::Nothing;
        let Some(partner) = self.find_partner(flight).filter(|_| !is_explained) else {
            return Ok(alone);
        };
        let generation = generation.min(self.last_sample_clear(partner));
        let generation = generation.max(flight.first_seen).max(partner.first_seen);
        let together = self.compare_without(&[&flight.ship, &partner.ship], generation)?;
        Ok(Reaction {
            partner: Some(partner.ship.lane.clone()),
            ..together
        })
    }

    /// Returns the generation of the last sample that has the ship of `flight`, or of the one before
    /// if the ship is touching something by then.
    fn last_sample_clear(&self, flight: &Flight) -> Coord {
        let cells = || flight.ship.cells_at(flight.last_seen);
        let around = Rect::bounding(cells())
            .unwrap_or_default()
            .grown(INTERACTION_RANGE);
        let nearby = self
            .recording
            .sample_at(flight.last_seen)
            .cells
            .inside(around);
        match nearby.population() == cells().count() as u128 {
            true => flight.last_seen,
            false => (flight.last_seen - SAMPLE_INTERVAL).max(flight.first_seen),
        }
    }

    /// Returns a flight of another lane that ends at about the same time as `flight`, on a course
    /// that comes close enough for the two ships to have hit each other.
    fn find_partner(&self, flight: &Flight) -> Option<&'a Flight> {
        let (ship, when) = (&flight.ship, flight.last_seen);
        let least_distance = |other: &Flight| {
            let distance = |time| {
                other
                    .ship
                    .middle_at(time)
                    .chebyshev_distance(ship.middle_at(time))
            };
            (when..when + 3 * SAMPLE_INTERVAL).map(distance).min()
        };
        let others = self.recording.flights.iter();
        others
            .filter(|other| other.ship.lane != ship.lane && other.first_seen <= when)
            .filter(|other| (other.last_seen - when).abs() <= SAMPLE_INTERVAL)
            .filter(|other| other.last_seen < self.recording.end())
            .filter(|other| {
                least_distance(other) <= Some(ship.lane.kind.size() + other.ship.lane.kind.size())
            })
            .min_by_key(|other| least_distance(other))
    }

    /// True if `ship` cannot have come out of a reaction of `inputs` after generation `start`: it
    /// was in flight by then, or it followed one of them. Without the inputs, such a ship may be the
    /// one to hit what they would have cleared away.
    fn is_from_elsewhere(&self, ship: &Ship, inputs: &[&Ship], start: Coord) -> bool {
        let mut flights = self
            .recording
            .flights
            .iter()
            .filter(|flight| flight.ship == *ship);
        flights.any(|flight| {
            let follows = |input: &&Ship| {
                input.lane == ship.lane && flight.first_position() <= input.position_at(start)
            };
            (flight.first_seen..=flight.last_seen).contains(&start) || inputs.iter().any(follows)
        })
    }

    /// Runs the sample of `start` with and without `ships`, and returns the difference that
    /// they make.
    fn compare_without(&mut self, ships: &[&Ship], start: Coord) -> Result<Reaction> {
        let site = Rect::cell(ships[0].middle_at(start));
        let board = &self.recording.sample_around(site, REACTION_RADIUS, start);
        let emptied = board.without(&Ship::combined_cells(ships.iter().copied(), start));
        let runs =
            [board, &emptied].map(|start| boards_every(COMPARISON_INTERVAL, start, self.control));
        let [with_ships, without_ships] = runs;
        let comparisons = (MAX_REACTION_TIME / COMPARISON_INTERVAL) as usize;
        let mut best = Reaction::default();
        let mut lost_before = Cells::default();
        for (with, without) in with_ships.zip(without_ships).take(comparisons) {
            let (with, without) = (with?, without?);
            let generation = Coord::from(with.generation);
            let lost = without.cells.without(&with.cells);
            let is_settled = lost.is_empty() || lost == lost_before;
            let effect = if lost.is_empty() {
                Effect::Nothing
            } else {
                Effect::UsesUp
            };
            lost_before = lost;
            if !is_settled {
                continue;
            }
            let gained = with.cells.without(&without.cells);
            let Some(outputs) = self.ships.find_only_ships(&gained, generation) else {
                continue;
            };
            if outputs
                .iter()
                .any(|output| self.is_from_elsewhere(output, ships, start))
            {
                continue;
            }
            let is_on_route = |ship| {
                self.routes
                    .iter()
                    .any(|route| route.covers(ship, generation))
            };
            let is_final = effect == Effect::Nothing && outputs.iter().all(is_on_route);
            // A part may yet restore what it has lost, and a ship whose flight is too short to
            // have a route may yet come out of the next part.
            let is_better = best.effect == Effect::Debris
                || (best.effect, effect) == (Effect::UsesUp, Effect::Nothing);
            if is_final || is_better {
                best = Reaction {
                    outputs,
                    generation,
                    effect,
                    partner: None,
                };
            }
            if is_final {
                break;
            }
        }
        Ok(best)
    }
}
