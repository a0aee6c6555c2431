//! Runs a soup to its ash in a dish, and counts it. That is exact, but it works only for soups that
//! stay small and settle soon into common periods, which are nearly all of them.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::catalogue::Catalogue;
use super::ship::{Flight, Ship};
use super::soup::{SOUP_SIDE, SoupRows};
use super::thorough::MAX_POPULATION;
use crate::life::analysis::{Course, REACH, Species, Survey, Velocity};
use crate::life::engine::{Dish, EngineConfig, Frame, Overflow, PASS};
use crate::life::rule::{LifeLike, Rule};

/// Ships and repeats are looked for after this many passes.
const PASSES_PER_LOOK: u64 = 4;
/// The population is checked this often, which is at or just after every stop of a thorough run.
const GENERATIONS_PER_COUNT: u64 = 256;
/// A soup that is still going after this many generations is left to the thorough way.
const LAST_GENERATION: u64 = 1 << 15;
/// So is one that sends out more ships than this, which is most likely a gun.
const MAX_FLIGHTS: usize = 128;
/// Where the cells that changed in a pass span more than this, they are no lone ship.
const MAX_SHIP_CHANGE: i32 = 16;
/// A ship is taken out once nothing else is within this distance, which is about its airspace.
const SHIP_GAP: i32 = 12;
/// The longest side of ships that are taken out together.
const MAX_FORMATION: i32 = 40;
/// The longest period that is looked for, in passes. It is the one that every survey recognises.
const PERIOD_PASSES: u64 = Survey::HORIZON / PASS;

/// The soup needs the thorough way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooHard;

impl From<Overflow> for TooHard {
    fn from(_: Overflow) -> Self {
        Self
    }
}

/// One thread's means of running soups the quick way.
pub struct QuickCensus {
    dish: Dish,
    catalogue: Catalogue,
    beat: u64,
    /// The generation from which the population is due to be checked.
    next_count: u64,
    /// The ships that are out of the dish. No two of them will ever meet.
    flights: Vec<Flight>,
    /// The small changes in the pass before the last look, where a ship may be.
    changes: Vec<Frame>,
    /// A hash of all the changes in that pass.
    last_change: u64,
    /// That hash at each recent look. One that comes again hints at a period.
    recent_changes: Vec<u64>,
    /// The hash and place of each of this soup's lone shapes that was never tried as a ship.
    strangers: Vec<(u64, Frame)>,
    /// Space for the rows of one shape.
    rows: Vec<u64>,
}

impl QuickCensus {
    /// For an open board under `rule`, whose two-state rule is `base`.
    pub fn new(rule: Rule, base: LifeLike, config: EngineConfig) -> Self {
        Self {
            dish: Dish::new(base, config),
            catalogue: Catalogue::new(rule, base),
            beat: base.beat(),
            next_count: 0,
            flights: Vec::new(),
            changes: Vec::new(),
            last_change: 0,
            recent_changes: Vec::new(),
            strangers: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Replaces `objects` with those that the soup leaves, and gives a generation by which its game
    /// has ended.
    pub fn take(
        &mut self,
        soup: &SoupRows,
        objects: &mut Vec<Arc<Species>>,
    ) -> Result<u64, TooHard> {
        self.dish.clear();
        self.next_count = GENERATIONS_PER_COUNT;
        self.flights.clear();
        self.last_change = 0;
        self.recent_changes.clear();
        self.strangers.clear();
        self.dish.flip(Dish::middle(SOUP_SIDE as i32), soup)?;
        while !self.has_settled()? {
            self.run_to_next_look()?;
            self.lift_ships()?;
        }

        objects.clear();
        for flight in &self.flights {
            objects.extend_from_slice(&flight.ship.species);
        }
        let mut all_repeat = true;
        self.dish.take_apart(REACH as i32, |rows| {
            all_repeat &= self.catalogue.add_objects(rows, objects);
        })?;
        all_repeat.then_some(self.dish.generation()).ok_or(TooHard)
    }

    fn run_to_next_look(&mut self) -> Result<(), TooHard> {
        for pass in 1..=PASSES_PER_LOOK {
            self.land_ships_in_danger()?;
            if pass < PASSES_PER_LOOK {
                self.dish.pass()?;
            } else {
                self.last_change = self.dish.pass_noting(MAX_SHIP_CHANGE, &mut self.changes)?;
            }
        }
        // The margin leaves room for the ships and for the swings of oscillators. So whichever way a
        // soup is run, it is set aside or counted alike.
        let generation = self.dish.generation();
        let is_count_due = generation >= self.next_count;
        self.next_count = (generation + 1).next_multiple_of(GENERATIONS_PER_COUNT);
        let is_too_full = is_count_due && self.dish.is_fuller_than(MAX_POPULATION / 2);
        if is_too_full || generation >= LAST_GENERATION || self.flights.len() > MAX_FLIGHTS {
            return Err(TooHard);
        }
        Ok(())
    }

    /// Puts back each ship that a live cell could act on in the next pass.
    #[inline]
    fn land_ships_in_danger(&mut self) -> Result<(), Overflow> {
        let generation = self.dish.generation();
        let mut index = 0;
        while let Some(flight) = self.flights.get(index) {
            if self.dish.is_clear(flight.airspace(generation)) {
                index += 1;
            } else {
                self.flights.swap_remove(index).land(&mut self.dish)?;
                // Its cells may be in the airspace of one that was clear.
                index = 0;
            }
        }
        Ok(())
    }

    /// Takes out each ship that is alone, and will never meet one that is out already.
    fn lift_ships(&mut self) -> Result<(), Overflow> {
        let generation = self.dish.generation();
        for index in 0..self.changes.len() {
            let change = self.changes[index];
            let Some(frame) = self.dish.cells().cluster(change, SHIP_GAP, MAX_FORMATION) else {
                continue;
            };
            self.dish.cells().read(frame, &mut self.rows);
            let Some(ship) = self.recognise_ship(frame) else {
                continue;
            };
            let flight = Flight::new(ship, frame, generation);
            let course = flight.course(generation);
            let may_meet = |other: &Flight| course.may_meet(&other.course(generation));
            if !self.flights.iter().any(may_meet) {
                self.dish.flip(frame, &self.rows)?;
                self.flights.push(flight);
            }
        }
        Ok(())
    }

    /// The ship that `rows` holds, if it is one. Trying a new shape takes as long as a whole soup,
    /// so that waits until the shape is seen in another place, which a passing spark seldom is.
    fn recognise_ship(&mut self, frame: Frame) -> Option<Arc<Ship>> {
        if let Some(answer) = self.catalogue.known_ship(&self.rows) {
            return answer;
        }
        let hash = FixedState::default().hash_one(&self.rows);
        let has_moved = |&(shape, place): &(u64, Frame)| shape == hash && place != frame;
        if self.strangers.iter().any(has_moved) {
            return self.catalogue.try_ship(&self.rows);
        }
        self.strangers.push((hash, frame));
        None
    }

    /// Whether the dish has been seen to repeat, with every ship clear of it for ever.
    fn has_settled(&mut self) -> Result<bool, TooHard> {
        let generation = self.dish.generation();
        let may_repeat = self.dish.is_asleep() || self.changes_recur();
        if !may_repeat || !self.are_ships_clear_from(generation) {
            return Ok(false);
        }
        self.recent_changes.clear();
        let ground = self.dish.ground();
        let repeats = self.dish.repeats_within(PERIOD_PASSES, self.beat)?;
        // The ships went unwatched meanwhile, which was safe only if nothing spread toward them.
        if self.dish.ground() != ground && !self.are_ships_clear_from(generation) {
            return Err(TooHard);
        }
        Ok(repeats)
    }

    fn changes_recur(&mut self) -> bool {
        let recurs = self.recent_changes.contains(&self.last_change);
        // Any period that is looked for comes round within this many looks.
        if self.recent_changes.len() == Survey::HORIZON as usize {
            self.recent_changes.clear();
        }
        self.recent_changes.push(self.last_change);
        recurs
    }

    /// Whether from `generation` on, no ship comes within reach of where any cell has been.
    fn are_ships_clear_from(&self, generation: u64) -> bool {
        let Some(ground) = self.dish.ground() else {
            return true;
        };
        let ground = Course {
            hull: ground.rect(),
            velocity: Velocity::in_place(1),
        };
        let may_come_back = |flight: &Flight| flight.course(generation).may_meet(&ground);
        !self.flights.iter().any(may_come_back)
    }
}
