//! The possible results of a forecast, and the line of text that describes each.

use std::fmt;

use itertools::Itertools;

use crate::life::analysis::{Census, Tally};
use crate::life::cells::Cells;
use crate::life::text::{pluralise, with_article, with_commas};

/// The number of different objects that a forecast's text names before it only counts the others.
const SPECIES_NAMED: usize = 3;

/// The predicted result of putting a piece on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// What happens, which prints as a line for the player.
    pub outcome: Outcome,
    /// The cells that will be alive because of the piece, for the window to preview.
    pub new_cells: Cells,
}

/// Makes the forecast for an outcome that has no cells to preview.
impl From<Outcome> for Forecast {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            new_cells: Cells::default(),
        }
    }
}

/// What a placed pattern is forecast to destroy that would otherwise have stayed on the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// The still lifes and oscillators that are destroyed, of which there may be none.
    Objects(Census),
    /// A gun, and perhaps more.
    Gun,
}

/// The generation at which a placed pattern has had its whole effect on the board, either exactly
/// or as an upper bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FinishTime {
    /// The effect is complete at this generation, and not before.
    At(u64),
    /// The effect is complete no later than this generation, which is that of the board's ending.
    /// The board was too large to follow step by step.
    By(u64),
}

impl FinishTime {
    /// Returns the generation, whether it is exact or an upper bound.
    pub fn generation(self) -> u64 {
        let (Self::At(generation) | Self::By(generation)) = self;
        generation
    }
}

impl fmt::Display for FinishTime {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(generation) => write!(out, "at generation {}", with_commas(generation)),
            Self::By(generation) => write!(out, "by generation {}", with_commas(generation)),
        }
    }
}

/// What is forecast to come of putting a piece on a board. A `when` dates the piece's own effect,
/// and a `generation` dates the whole board's ending.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// The piece's cells are alive already, or lie off the board.
    ChangesNothing,
    /// The piece is a spaceship on an otherwise empty board.
    FliesOn,
    /// The piece is a spaceship that never touches anything.
    Misses,
    /// The piece keeps its place, and nothing ever touches it.
    StaysUntouched,
    /// The piece survives whole and the rest ends as it would have, though they may touch on the
    /// way.
    EndsTheSame,
    /// The piece is a gun of this label, on an otherwise empty board.
    Fires(String),
    /// Nothing is left of the piece, or of the objects that are `lost`, of which there may be none.
    Vanishes { lost: Census, when: FinishTime },
    /// The piece survives whole, and the objects that are `lost` do not.
    Eats { lost: Census, when: FinishTime },
    /// The objects `made` are there in the end because of the piece.
    Makes {
        made: Census,
        loss: Loss,
        when: FinishTime,
    },
    /// No cell of the board is left.
    AllDies { generation: u64 },
    /// The whole board moves as a spaceship.
    Travels { generation: u64 },
    /// The whole board repeats.
    Repeats { period: u64, generation: u64 },
    /// The board comes to an ending, and no more than that is known.
    Settles { generation: u64 },
    /// The board has no ending within this many generations, and by then the piece and the rest are
    /// each as they would be alone.
    NoEffectBy(u64),
    /// The board has no ending within the limit, and the piece has added these objects to it.
    Leaves(Census),
    /// The board has no ending within the limit, and by then no cell is alive because of the piece.
    Gone,
    /// The board has no ending within this many generations.
    UnsettledAfter(u64),
    /// The board has too many cells to be run ahead.
    TooLarge,
}

impl Outcome {
    /// True if the forecast stopped at its limit, so that looking further ahead might say more.
    pub fn is_provisional(&self) -> bool {
        matches!(
            self,
            Self::NoEffectBy(_) | Self::Leaves(_) | Self::Gone | Self::UnsettledAfter(_)
        )
    }

    /// Returns the time at which the outcome is complete, if it has one.
    fn finish_time(&self) -> Option<FinishTime> {
        match *self {
            Self::Vanishes { when, .. } | Self::Eats { when, .. } | Self::Makes { when, .. } => {
                Some(when)
            }
            Self::Travels { generation }
            | Self::AllDies { generation }
            | Self::Repeats { generation, .. }
            | Self::Settles { generation } => Some(FinishTime::At(generation)),
            _ => None,
        }
    }

    /// Describes the outcome without the time at which it is complete, as in "both vanish".
    pub fn summary(&self) -> String {
        let duration = |&generations: &u64| pluralise(generations.into(), "generation");
        match self {
            Self::ChangesNothing => "adds no cell".to_owned(),
            Self::FliesOn => "flies on for ever".to_owned(),
            Self::Misses => "misses".to_owned(),
            Self::StaysUntouched => "touches nothing".to_owned(),
            Self::EndsTheSame => "the rest ends as it would have".to_owned(),
            Self::Fires(gun) => format!("{gun}, which fires for ever"),
            Self::Vanishes { lost, .. } => describe_vanishing(lost),
            Self::Eats { lost, .. } => format!("eats {}", list_objects(lost)),
            Self::Makes { made, loss, .. } => {
                format!("{}{}", describe_made(made), describe_loss(loss))
            }
            Self::Travels { .. } => "it all flies off".to_owned(),
            Self::AllDies { .. } => "everything dies".to_owned(),
            Self::Repeats { period, .. } => format!("the board repeats every {}", duration(period)),
            Self::Settles { .. } => "the board settles".to_owned(),
            Self::NoEffectBy(time) => format!("has changed nothing after {}", duration(time)),
            Self::Leaves(made) => format!("{}, and the rest goes on", describe_made(made)),
            Self::Gone => "vanishes, and the rest goes on".to_owned(),
            Self::UnsettledAfter(time) => format!("not settled after {}", duration(time)),
            Self::TooLarge => "the board is too large to look ahead".to_owned(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.finish_time() {
            Some(when) => write!(out, "{}, {when}", self.summary()),
            None => out.write_str(&self.summary()),
        }
    }
}

/// Returns the number of objects in all these tallies together.
fn total_count(tallies: &[Tally]) -> u64 {
    tallies.iter().map(|tally| tally.count).sum()
}

/// Returns the forecast's phrase for a placed pattern that disappears: "vanishes", "both vanish" or
/// "vanishes with 2 blocks", by how many objects are `lost` with it.
fn describe_vanishing(lost: &Census) -> String {
    match total_count(&lost.0) {
        0 => "vanishes".to_owned(),
        1 => "both vanish".to_owned(),
        _ => format!("vanishes with {}", list_objects(lost)),
    }
}

/// Returns a phrase for what a piece makes, such as "pond", "2 blocks" or "becomes an unnamed
/// period-30 oscillator".
fn describe_made(made: &Census) -> String {
    match &made.0[..] {
        [only] if only.count == 1 => match only.species.name {
            Some(name) => name.to_owned(),
            None => format!("becomes {}", with_article(&only.species.noun())),
        },
        _ => list_objects(made),
    }
}

/// Returns a phrase such as " in place of 2 blocks", or an empty one if nothing is lost.
fn describe_loss(loss: &Loss) -> String {
    match loss {
        Loss::Gun => " in place of the gun".to_owned(),
        Loss::Objects(lost) if lost.0.is_empty() => String::new(),
        Loss::Objects(lost) => format!(" in place of {}", list_objects(lost)),
    }
}

/// Returns a list such as "2 blocks, 1 pond and 5 more".
fn list_objects(census: &Census) -> String {
    let (named, others) = census.0.split_at(census.0.len().min(SPECIES_NAMED));
    let phrase = |tally: &Tally| pluralise(tally.count.into(), &tally.species.noun());
    let list = named.iter().map(phrase).join(", ");
    match total_count(others) {
        0 => list,
        more => format!("{list} and {} more", with_commas(more)),
    }
}
