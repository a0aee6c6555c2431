//! The reasons why a piece works nowhere, and the words for each.

use crate::life::board::Board;
use crate::life::geometry::Coord;
use crate::life::paths::{rule_supports_paths, supports_paths};
use crate::life::text::{plural_form, with_commas};

/// The reason why no place was found where a piece works. `noun` is always the name of the ships.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Paths cannot be traced under the board's rule.
    UnsupportedRule,
    /// The board has too many cells for its paths to be traced.
    BoardTooLarge,
    /// The piece is not a still life, an oscillator, a gun or a ship.
    NotAPiece,
    /// The board has no ship for a part to work on.
    NoShips,
    /// The board has nothing that a gun or a ship could be aimed at.
    NoTarget,
    /// The part has too many lanes and phases to try.
    TooLarge,
    /// No ship of this kind can hit the part and leave only ships and the part.
    NoPort { noun: String },
    /// The part works for one ship only, and more than one come.
    UsedUp { noun: String },
    /// The part needs `repeat_time` generations between ships, and they come after `gap`.
    TooFast {
        noun: String,
        repeat_time: Coord,
        gap: Coord,
    },
    /// The part repeats every `period` generations, and ships come after `gap`, which is no
    /// multiple of that.
    OutOfPhase {
        noun: String,
        period: Coord,
        gap: Coord,
    },
    /// The part fails on ships that come after `gap`, although that is neither too fast nor out of
    /// phase.
    WrongGap { noun: String, gap: Coord },
    /// No shot of the gun or the ship was seen to hit the target.
    NoHit,
    /// The piece would work, but something is in the way wherever it was tried.
    NoRoom,
    /// The gun has a stream to aim at, but no place near the pointer from which the two cancel.
    NoRoomToAim,
}

impl Refusal {
    /// Returns the reason why nothing can be fitted on `board`, if its paths cannot be traced.
    pub(super) fn for_board(board: &Board) -> Option<Self> {
        (!supports_paths(board)).then(|| match rule_supports_paths(&board.rule) {
            true => Self::BoardTooLarge,
            false => Self::UnsupportedRule,
        })
    }

    /// Explains the refusal to the player. `subject` stands for the piece, as "a Snark" or "it" do.
    pub fn explain(&self, subject: &str) -> String {
        let between = |noun: &str, gap: &Coord| {
            let ships = plural_form(noun);
            format!(
                "generations between {ships}, and these come every {}",
                with_commas(gap)
            )
        };
        match self {
            Self::UnsupportedRule => "paths cannot be traced under this rule".to_owned(),
            Self::BoardTooLarge => "the board is too large for paths to be traced".to_owned(),
            Self::NotAPiece => {
                "only a still life, an oscillator, a gun or a spaceship can be fitted".to_owned()
            }
            Self::NoShips => "there is no gun or spaceship on the board yet".to_owned(),
            Self::NoTarget => "there is nothing on the board to aim at".to_owned(),
            Self::TooLarge => format!("{subject} is too large to be tried on every lane"),
            Self::NoPort { noun } => format!("{subject} cannot eat or turn {}", plural_form(noun)),
            Self::UsedUp { noun } => {
                format!("{subject} is used up by the first {noun}, and more follow")
            }
            Self::TooFast {
                noun,
                repeat_time,
                gap,
            } => {
                format!(
                    "{subject} needs {} {}",
                    with_commas(repeat_time),
                    between(noun, gap)
                )
            }
            Self::OutOfPhase { noun, period, gap } => {
                format!(
                    "{subject} needs a multiple of {} {}",
                    with_commas(period),
                    between(noun, gap)
                )
            }
            Self::WrongGap { noun, gap } => format!(
                "{subject} cannot take {} that come every {} generations",
                plural_form(noun),
                with_commas(gap)
            ),
            Self::NoRoomToAim => "too close to a line or to the edge to aim from here".to_owned(),
            Self::NoHit => "no way was found to hit anything from here".to_owned(),
            Self::NoRoom => format!("no place was found here with room for {subject} to work"),
        }
    }
}
