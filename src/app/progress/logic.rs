//! The stored progress in logic puzzles.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::merging::apply_changes;
use crate::life::logic::{Grade, PuzzleCode, daily};

/// The logic puzzles that the player has begun or solved. The stored file uses the names of the
/// fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogicProgress {
    /// The number of hints with which each puzzle was first solved, by its code.
    pub solved: BTreeMap<String, u32>,
    /// The dates, as in "2026-12-31", whose daily puzzle was solved.
    pub days: BTreeSet<String>,
    /// The puzzles that were begun and not solved, by their codes.
    pub unfinished: BTreeMap<String, LogicAttempt>,
    /// The seed of the puzzle that was last dealt in each grade.
    pub latest: BTreeMap<Grade, u32>,
}

/// The state of a logic puzzle that the player has begun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogicAttempt {
    /// The marks, as the puzzle writes them.
    pub marks: String,
    /// The number of hints that the player has taken.
    pub hints: u32,
}

impl LogicProgress {
    /// True if the daily puzzle of this date was solved.
    pub fn is_day_solved(&self, date: Date) -> bool {
        self.days.contains(&date.to_string())
    }

    /// Returns the number of days in a row, up to today or yesterday, whose puzzle was solved.
    pub fn streak(&self, today: Date) -> usize {
        daily::streak(today, |day| self.is_day_solved(day))
    }

    /// Returns the number of puzzles of this grade that were solved.
    pub fn solved_count(&self, grade: Grade) -> usize {
        let codes = self.solved.keys().filter_map(|code| code.parse().ok());
        codes
            .filter(|code: &PuzzleCode| code.grade == grade)
            .count()
    }

    /// Returns the puzzle that was last dealt in this grade, unless it has been solved.
    pub fn puzzle_to_continue(&self, grade: Grade) -> Option<PuzzleCode> {
        let code = PuzzleCode {
            grade,
            seed: *self.latest.get(&grade)?,
        };
        (!self.solved.contains_key(&code.to_string())).then_some(code)
    }

    /// Adds to this stored progress whatever changed between `before` and `now`.
    pub(super) fn merge(&mut self, before: &Self, now: &Self) {
        self.days.extend(now.days.iter().cloned());
        apply_changes(&mut self.solved, &before.solved, &now.solved);
        apply_changes(&mut self.unfinished, &before.unfinished, &now.unfinished);
        apply_changes(&mut self.latest, &before.latest, &now.latest);
    }
}
