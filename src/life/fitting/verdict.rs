//! What a piece does to the ships of a board, in the words of someone who builds with them.

use std::fmt;

use itertools::Itertools;

use crate::life::text::{plural_form, pluralise, with_article, with_commas};

/// Whether a piece works where it is placed, and what it does there. It prints as one line, whose
/// subject is the piece unless it names another.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What happens at the piece, or to the ships that come from it.
    pub action: Action,
    /// The generation in which those ships first crash further on, if they do.
    pub later_crash: Option<u64>,
    /// The generation that the board was run to, if a stream is not proved to go on like this.
    pub horizon: Option<u64>,
    /// True if the piece is a gun, and another gun is proved to stop firing because of it.
    pub stops_other_gun: bool,
}

/// The ships that a verdict is about.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipsAffected {
    /// The ships' name, such as "glider".
    pub noun: String,
    /// How many ships are concerned.
    pub amount: Amount,
}

/// How many of a lane's ships a verdict is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// This number of ships that are in flight.
    Ships(usize),
    /// All the ships of a stream.
    Stream,
    /// Some of the ships of a stream, while the others fly on.
    PartOfStream,
}

/// Ships that come out of a reaction or a gun.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The ships' name, such as "glider".
    pub noun: String,
    /// The compass direction in which they fly, as it appears on screen.
    pub heading: &'static str,
}

/// The main thing that a [`Verdict`] says.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The piece loses its shape in this generation, and never regains it.
    IsWrecked { generation: u64 },
    /// Ships crash at the part in this generation, though the part survives.
    Obstructs {
        affected: ShipsAffected,
        generation: u64,
    },
    /// The part stands apart from everything, and no ship hits it.
    IsIdle,
    /// Ships vanish at the part.
    Eats(ShipsAffected),
    /// Ships go into the part, and others come out. The part may be used up by that.
    Turns {
        affected: ShipsAffected,
        outputs: Vec<Output>,
        is_used_up: bool,
    },
    /// The gun's ships fly on for ever, one every `period` generations if they are evenly spaced.
    Fires {
        outputs: Vec<Output>,
        period: Option<u64>,
    },
    /// The gun's stream passes through another stream.
    Crosses,
    /// The gun's stream and another destroy each other, either wholly or in part.
    Cancels { do_some_pass: bool },
    /// The gun's stream and another become these outputs.
    Merges(Vec<Output>),
    /// The ship that is placed, or the gun's stream, ends at an eater.
    IsEaten { is_stream: bool },
    /// The ship that is placed, or the gun's stream, is turned into these outputs.
    IsTurned {
        is_stream: bool,
        outputs: Vec<Output>,
        uses_up_part: bool,
    },
    /// The gun's stream ends cleanly, at no eater that was on the board.
    Vanishes,
    /// The gun's stream crashes in this generation.
    Crashes { generation: u64 },
    /// The ship that is placed vanishes together with one of a stream's ships, which have this
    /// name.
    KnocksOut { noun: String },
}

impl Verdict {
    /// True if the verdict is that a part eats or turns every ship of a lane.
    pub fn is_working_part(&self) -> bool {
        matches!(
            &self.action,
            Action::Eats(affected) | Action::Turns { affected, .. }
                if affected.amount != Amount::PartOfStream
        )
    }

    /// True if the verdict is that something is wrecked or crashes.
    pub fn is_failure(&self) -> bool {
        let fails_here = matches!(
            self.action,
            Action::IsWrecked { .. } | Action::Obstructs { .. } | Action::Crashes { .. }
        );
        fails_here || self.later_crash.is_some() || self.stops_other_gun
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.action.fmt(out)?;
        if let Some(crash) = self.later_crash {
            write!(out, ", into a crash at generation {}", with_commas(crash))?;
        } else if let Some(end) = self.horizon {
            write!(out, ", at least until generation {}", with_commas(end))?;
        }
        if self.stops_other_gun {
            out.write_str(", and another gun stops firing")?;
        }
        Ok(())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let at = |generation| format!("at generation {}", with_commas(generation));
        let subject = |&is_stream: &bool| if is_stream { "its stream " } else { "" };
        out.write_str(&match self {
            Self::IsWrecked { generation } => format!("is wrecked {}", at(generation)),
            Self::Obstructs {
                affected,
                generation,
            } => format!("makes {affected} crash {}", at(generation)),
            Self::IsIdle => "nothing hits it here".to_owned(),
            Self::Eats(ShipsAffected {
                noun,
                amount: Amount::Stream,
            }) => format!("eats every {noun}"),
            Self::Eats(affected) => format!("eats {affected}"),
            Self::Turns {
                affected,
                outputs,
                is_used_up,
            } => {
                let cost = if *is_used_up { ", and is used up" } else { "" };
                format!(
                    "turns {affected} {}{cost}",
                    describe_turn(affected, outputs)
                )
            }
            Self::Fires { outputs, period } => describe_firing(outputs, *period),
            Self::Crosses => "the streams cross without touching".to_owned(),
            Self::Cancels {
                do_some_pass: false,
            } => "the two streams cancel".to_owned(),
            Self::Cancels { do_some_pass: true } => {
                "the streams cancel in part, and the rest flies on".to_owned()
            }
            Self::Merges(outputs) => {
                format!("the streams meet, and send {}", list_outputs(outputs))
            }
            Self::IsEaten { is_stream } => format!("{}is eaten", subject(is_stream)),
            Self::IsTurned {
                is_stream,
                outputs,
                uses_up_part,
            } => {
                let cost = if *uses_up_part {
                    ", and uses up what it hits"
                } else {
                    ""
                };
                format!(
                    "{}is turned {}{cost}",
                    subject(is_stream),
                    list_headings(outputs)
                )
            }
            Self::Vanishes => "its stream vanishes".to_owned(),
            Self::Crashes { generation } => format!("its stream crashes {}", at(generation)),
            Self::KnocksOut { noun } => format!("takes one {noun} out of the stream"),
        })
    }
}

impl fmt::Display for ShipsAffected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.amount {
            Amount::Ships(1) => write!(out, "the {}", self.noun),
            Amount::Ships(count) => out.write_str(&pluralise(count as u128, &self.noun)),
            Amount::Stream => out.write_str("the stream"),
            Amount::PartOfStream => write!(out, "some of the {}", plural_form(&self.noun)),
        }
    }
}

/// Returns the words after "turns the stream", such as "north-east", or "into gliders that head
/// north-east" if the ships that come out are of another species.
fn describe_turn(affected: &ShipsAffected, outputs: &[Output]) -> String {
    if outputs.iter().all(|output| output.noun == affected.noun) {
        return list_headings(outputs);
    }
    let is_single = affected.amount == Amount::Ships(1);
    let name = |noun: &str| {
        if is_single {
            with_article(noun)
        } else {
            plural_form(noun)
        }
    };
    let describe = |output: &Output| format!("{} heading {}", name(&output.noun), output.heading);
    format!(
        "into {}",
        outputs.iter().map(describe).unique().join(" and ")
    )
}

/// Returns a phrase such as "fires gliders south-east, one every 30 generations".
fn describe_firing(outputs: &[Output], period: Option<u64>) -> String {
    let streams = list_outputs(outputs);
    match period.filter(|_| outputs.len() == 1) {
        Some(period) => format!(
            "fires {streams}, one every {} generations",
            with_commas(period)
        ),
        None => format!("fires {streams}"),
    }
}

/// Returns a list such as "gliders north-east and south-west".
fn list_outputs(outputs: &[Output]) -> String {
    let same_noun = outputs.chunk_by(|one, other| one.noun == other.noun);
    let phrase =
        |group: &[Output]| format!("{} {}", plural_form(&group[0].noun), list_headings(group));
    same_noun.map(phrase).join(" and ")
}

/// Returns the directions of some outputs, as in "north-east and south-west".
fn list_headings(outputs: &[Output]) -> String {
    outputs
        .iter()
        .map(|output| output.heading)
        .sorted()
        .dedup()
        .join(" and ")
}
