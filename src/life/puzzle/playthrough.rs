//! Runs a puzzle's board to its ending, and describes that ending to the player.

use itertools::chain;

use crate::life::analysis::{
    Census, Ending, Fate, Object, ObjectKind, Survey, play_to_end, survey_horizon,
};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};
use crate::life::text::{pluralise, with_article, with_commas};

/// The generations past a puzzle's limit for which an ending is still searched. A near miss can be
/// proved only once it has happened, though the ending then dates from earlier.
const LOOKAHEAD: u64 = 256;
/// The fewest generations that a puzzle plays of a surviving board, so that the player sees even a
/// still life stay still.
const MIN_GENERATIONS_SHOWN: u64 = 4;
/// The distance in cells that a spaceship must put between itself and the rest of a puzzle's board
/// before play stops.
const SHIP_CLEARANCE: Coord = 2;
/// The number of different objects that a puzzle's verdict names before it only counts the others.
const SPECIES_NAMED: usize = 3;

/// One run of a puzzle's board: how it ends and what it leaves. Every goal is judged against it.
pub struct Playthrough {
    /// The board at generation 0, with the player's pieces on it.
    pub start: Board,
    /// The last generation that counts.
    pub limit: u64,
    /// The board's ending, if it comes by the generation `limit`.
    pub ending: Option<Ending>,
    /// The objects on the board at its ending. The survey is empty if there is no ending.
    remains: Survey,
}

impl Playthrough {
    /// Plays `start` for up to `limit` generations.
    pub fn play(start: Board, limit: u64, control: &Control) -> Result<Self> {
        let config = EngineConfig::default();
        let mut simulation = Simulation::new(start.clone(), config);
        let ending = play_to_end(&mut simulation, limit + LOOKAHEAD, control, |_| Ok(true))?;
        let ending = ending.filter(|ending| ending.since <= limit);
        let mut remains = Survey::default();
        if let Some(ending) = &ending {
            let last = advance_board(&start, ending.since, config, control)?;
            remains = Survey::from_board(&last, survey_horizon(Some(ending)), config, control)?;
        }
        Ok(Self {
            start,
            limit,
            ending,
            remains,
        })
    }

    /// Returns the kind of the board's ending, if it ends within the limit.
    pub fn fate(&self) -> Option<&Fate> {
        self.ending.as_ref().map(|ending| &ending.fate)
    }

    /// True if the board is already at its ending in generation 0.
    pub fn ends_at_once(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.since == 0)
    }

    /// Returns the census at the ending, if cells are left and they all belong to named objects.
    pub fn named_census(&self) -> Option<Census> {
        let objects = &self.remains.objects;
        let are_named = objects.iter().all(|object| object.species.name.is_some());
        let is_complete = !objects.is_empty() && self.remains.active.is_empty();
        (are_named && is_complete).then(|| Census::from_objects(objects))
    }

    /// Returns the generation at which play should stop, because the player has seen the ending.
    pub fn last_generation_shown(&self) -> u64 {
        let Some(ending) = &self.ending else {
            return self.limit;
        };
        if ending.fate == Fate::Extinct {
            return ending.since.max(1);
        }
        let earliest = ending.last_generation().max(MIN_GENERATIONS_SHOWN);
        let latest = self.limit.max(earliest);
        let passed = (earliest..latest).find(|&generation| self.ships_have_passed(generation));
        passed.unwrap_or(latest)
    }

    /// True if by `generation` each spaceship is clear of the starting cells and of what stays
    /// behind. A ship that misses is proved to do so long before the player has seen it go by.
    fn ships_have_passed(&self, generation: u64) -> bool {
        let staying = self.remains.bounds_without_ships();
        let occupied = chain(self.start.cells.bounds(), staying).reduce(Rect::union);
        let occupied = occupied.unwrap_or_default().grown(SHIP_CLEARANCE);
        let mut ships = self.remains.objects.iter().filter(|object| is_ship(object));
        ships.all(|ship| ship.area_at(generation).intersection(occupied).is_none())
    }

    /// Returns a sentence that tells the player how the board ended.
    pub fn describe(&self) -> String {
        let Some(ending) = &self.ending else {
            let limit = pluralise(self.limit.into(), "generation");
            return format!("After {limit} it has not settled down.");
        };
        let since = with_commas(ending.since);
        if ending.since == 0 {
            return self.describe_unchanged(&ending.fate);
        }
        if ending.fate == Fate::Extinct {
            return format!("Everything died at generation {since}.");
        }
        if let Some(census) = self.named_census() {
            let left = describe_left(&census);
            return format!("It settled at generation {since}; {left}.");
        }
        let fate = describe_fate(&ending.fate);
        format!("From generation {since} it {fate}.")
    }

    /// Returns the sentence for a board that starts at its ending, so that nothing on it ever
    /// collides.
    fn describe_unchanged(&self, fate: &Fate) -> String {
        debug_assert!(self.ends_at_once(), "the board must start at its ending");
        let objects = &self.remains.objects;
        let (ships, fixed): (Vec<_>, Vec<_>) = objects.iter().partition(|object| is_ship(object));
        match (self.named_census(), ships.as_slice()) {
            _ if *fate == Fate::Extinct => "The board is empty.".to_owned(),
            (Some(_), [ship]) if !fixed.is_empty() => {
                let left = describe_left(&Census::from_objects(fixed));
                format!("The {} missed; {left}.", ship.species.noun())
            }
            (Some(census), [_, _, ..]) if matches!(fate, Fate::Settled { .. }) => {
                format!("Nothing collided; {}.", describe_left(&census))
            }
            (Some(census), _) => {
                let objects = census.summary(SPECIES_NAMED);
                format!("It {}: {objects}.", describe_fate(fate))
            }
            (None, _) => format!("It {}.", describe_fate(fate)),
        }
    }
}

/// True if the object is a spaceship.
fn is_ship(object: &Object) -> bool {
    object.kind() == ObjectKind::Ship
}

/// Returns a clause such as "a block is left" or "2 blocks and 1 pond are left".
fn describe_left(census: &Census) -> String {
    match &census.0[..] {
        [only] if only.count == 1 => format!("{} is left", with_article(&only.species.noun())),
        [most @ .., last] if (1..=SPECIES_NAMED).contains(&most.len()) => {
            let most = Census(most.to_vec()).summary(SPECIES_NAMED);
            let last = pluralise(last.count.into(), &last.species.noun());
            format!("{most} and {last} are left")
        }
        // The summary of a longer list has an "and" already, as in "and 5 more".
        _ => format!("{} are left", census.summary(SPECIES_NAMED)),
    }
}

/// Returns what a board with this fate does for ever, as a phrase to follow "it".
fn describe_fate(fate: &Fate) -> String {
    match fate {
        Fate::Extinct => "is empty".to_owned(),
        Fate::Stable => "stays still".to_owned(),
        Fate::Periodic { period } => format!("repeats every {} generations", with_commas(period)),
        Fate::Moving(velocity) => format!("travels {}", velocity.heading()),
        Fate::Settled { .. } => "is settled".to_owned(),
    }
}
