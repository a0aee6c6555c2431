//! What can come of a piece, and the one line that says so.

use std::fmt;

use crate::life::analysis::{Census, Kind, Tally};
use crate::life::text::{counted, grouped};

/// The line names this many kinds of object, and only counts the others.
const KINDS_NAMED: usize = 3;

/// What comes of a piece. A `generation` is that of the board's ending.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Its cells are alive already, or lie off the board.
    ChangesNothing,
    /// It is a ship with the board to itself.
    FliesOn,
    /// It is a ship that never touches anything.
    Misses,
    /// It keeps its place, and nothing ever touches it.
    StaysAsItIs,
    /// Nothing is left of it, or of the objects that are `lost`, of which there may be none.
    Vanishes { lost: Census, generation: u64 },
    /// It comes through whole, and the objects that are `lost` do not.
    Eats { lost: Census, generation: u64 },
    /// These objects are there in the end because of it.
    Makes { made: Census, generation: u64 },
    /// The board comes to an ending, and no more than that is known.
    Settles { generation: u64 },
    /// The board has no ending within this many generations, in which nothing touches the piece.
    UntouchedFor(u64),
    /// The board has no ending within this many generations, and by then nothing is left of it.
    GoneWithin(u64),
    /// The board has no ending within this many generations.
    UnsettledAfter(u64),
    /// The board was not run.
    TooLarge,
}

impl Outcome {
    /// Whether looking further ahead might say more.
    pub fn is_open_ended(&self) -> bool {
        matches!(
            self,
            Self::UntouchedFor(_) | Self::GoneWithin(_) | Self::UnsettledAfter(_)
        )
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let span = |generations: &u64| counted((*generations).into(), "generation");
        let dated =
            |what: &str, generation: &u64| format!("{what}, at generation {}", grouped(generation));
        out.write_str(&match self {
            Self::ChangesNothing => "adds no cell".to_owned(),
            Self::FliesOn => "flies on for ever".to_owned(),
            Self::Misses => "misses".to_owned(),
            Self::StaysAsItIs => "touches nothing".to_owned(),
            Self::Vanishes { lost, generation } => dated(&vanishing(lost), generation),
            Self::Eats { lost, generation } => dated(&format!("eats {}", list(lost)), generation),
            Self::Makes { made, generation } => dated(&making(made), generation),
            Self::Settles { generation } => dated("the board settles", generation),
            Self::UntouchedFor(time) => format!("touches nothing for {}", span(time)),
            Self::GoneWithin(_) => "vanishes, and the rest goes on".to_owned(),
            Self::UnsettledAfter(time) => format!("not settled after {}", span(time)),
            Self::TooLarge => "the board is too large to look ahead".to_owned(),
        })
    }
}

fn total(tallies: &[Tally]) -> u64 {
    tallies.iter().map(|tally| tally.count).sum()
}

fn vanishing(lost: &Census) -> String {
    match total(&lost.0) {
        0 => "vanishes".to_owned(),
        1 => "both vanish".to_owned(),
        _ => format!("vanishes with {}", list(lost)),
    }
}

/// "pond", "2 blocks", or "becomes a period-30 oscillator".
fn making(made: &Census) -> String {
    match &made.0[..] {
        [only] if only.count == 1 => match only.species.name {
            Some(name) => name.to_owned(),
            None => format!("becomes a {}", noun(only)),
        },
        _ => list(made),
    }
}

/// "2 blocks, 1 period-30 oscillator and 5 more".
fn list(census: &Census) -> String {
    let (named, others) = census.0.split_at(census.0.len().min(KINDS_NAMED));
    let phrase = |tally: &Tally| counted(tally.count.into(), &noun(tally));
    let phrases: Vec<_> = named.iter().map(phrase).collect();
    let list = phrases.join(", ");
    match total(others) {
        0 => list,
        more => format!("{list} and {} more", grouped(more)),
    }
}

/// An object's name, or else what it is. Its code would tell a builder nothing at a glance.
fn noun(tally: &Tally) -> String {
    if let Some(name) = tally.species.name {
        return name.to_owned();
    }
    let cycle = tally.species.orbit.velocity();
    match cycle.kind() {
        Kind::StillLife => "still life".to_owned(),
        Kind::Oscillator => format!("period-{} oscillator", cycle.period),
        Kind::Ship => format!("{} spaceship", cycle.speed()),
    }
}
