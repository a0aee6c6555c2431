//! The grades of logic puzzles, and the short code that names one puzzle.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::life::error::{Error, Result};
use crate::life::text::quoted;

/// How hard a logic puzzle is. Stored progress uses the names of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// Each deduction needs a look at one cell.
    Easy,
    /// Some deductions need two cells together.
    Medium,
    /// Some deductions need three cells together.
    Hard,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Returns the grade's name, such as "Easy".
    pub fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }

    /// Returns the number of rows and of columns in a puzzle of this grade.
    pub fn side(self) -> u8 {
        [5, 6, 7][self as usize]
    }

    /// Returns the most steps between a supposition and its contradiction that this grade needs.
    pub(super) fn max_chain(self) -> usize {
        self as usize
    }

    /// Returns the most suppositions that a puzzle of this grade needs, if the simplest deduction
    /// is always made first.
    pub(super) fn max_suppositions(self) -> usize {
        [0, 3, 6][self as usize]
    }

    /// Returns the letter that starts the codes of this grade.
    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

/// The name of one logic puzzle, which is written as in "M48213".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleCode {
    /// The puzzle's grade.
    pub grade: Grade,
    /// The seed from which the puzzle is generated.
    pub seed: u32,
}

impl fmt::Display for PuzzleCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.grade.letter(), self.seed)
    }
}

impl FromStr for PuzzleCode {
    type Err = Error;

    /// Reads a code in either letter case. The code may be the last word of a longer text, as it is
    /// in a result that a player has shared.
    fn from_str(text: &str) -> Result<Self> {
        let code = text
            .trim_end_matches(|last: char| !last.is_alphanumeric())
            .to_uppercase();
        let before_digits = code.trim_end_matches(|last: char| last.is_ascii_digit());
        let code_of = |grade: Grade| {
            let before = before_digits
                .trim_end_matches([' ', '-'])
                .strip_suffix(grade.letter())?;
            let seed = code[before_digits.len()..].parse().ok()?;
            (!before.ends_with(char::is_alphanumeric)).then_some(Self { grade, seed })
        };
        Grade::ALL.into_iter().find_map(code_of).ok_or_else(|| {
            let advice = "a code is E, M or H and a number, such as M48213";
            Error::invalid(format!(
                "{} is not a puzzle's code; {advice}",
                quoted(text.trim())
            ))
        })
    }
}
