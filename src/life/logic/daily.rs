//! The daily puzzle, which is the same for everyone on the same date, and the streak of solving it.

use jiff::civil::{Date, Weekday};

use super::code::{Grade, PuzzleCode};

/// Returns the code of the puzzle for a date. The grade rises through the week, and the seed is the
/// date's digits, as in 20261231.
pub fn code_for(date: Date) -> PuzzleCode {
    let grade = match date.weekday() {
        Weekday::Monday | Weekday::Tuesday => Grade::Easy,
        Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Grade::Medium,
        Weekday::Saturday | Weekday::Sunday => Grade::Hard,
    };
    let [year, month, day] = [date.year(), date.month().into(), date.day().into()].map(i32::from);
    let seed = (year * 10_000 + month * 100 + day).unsigned_abs();
    PuzzleCode { grade, seed }
}

/// Returns the number of days in a row on which the daily puzzle was solved. A streak that reached
/// yesterday still counts, since there is time left today.
pub fn streak(today: Date, is_solved: impl Fn(Date) -> bool) -> usize {
    let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
    let past = days.skip(usize::from(!is_solved(today)));
    past.take_while(|&day| is_solved(day)).count()
}
