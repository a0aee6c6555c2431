//! Says in numbers why one move of a duel is better than another.

use itertools::Itertools;

use super::status::name_of;
use crate::app::duel::{ActiveDuel, Draft};
use crate::life::duel::{MAX_MOVES, Move, Position};
use crate::life::text::pluralise;

/// The most generations that an explanation looks ahead.
const HORIZON: usize = 6;

/// The number of cells of the side that is to move, and of the other side.
type Counts = [u32; 2];

/// Returns what to click for a suggested move, and what it gains over a pass.
pub fn explain_hint(suggested: Move, active: &ActiveDuel) -> String {
    let instructions = match suggested {
        Move::Pass => "Pass.",
        Move::Kill(_) => "Kill the framed cell.",
        Move::Birth { .. } => {
            "Click the framed cell. Two of yours are then framed, for you to give up."
        }
    };
    format!(
        "{instructions} {}",
        explain_gain(suggested, Move::Pass, active).unwrap_or_default()
    )
}

/// Returns the sentences on what `better` gains over `worse`, as the move after the playhead, in
/// the generation in which that gain is greatest. Returns `None` if no gain comes soon.
pub fn explain_gain(better: Move, worse: Move, active: &ActiveDuel) -> Option<String> {
    let lead = |[own, other]: Counts| i64::from(own) - i64::from(other);
    let goes_on = |(with, without): &(Counts, Counts)| !with.contains(&0) && !without.contains(&0);
    if future(better, active)
        .next()
        .is_some_and(|[own, other]| own > 0 && other == 0)
    {
        return Some("That wins the duel.".to_owned());
    }
    let futures = future(better, active).zip(future(worse, active));
    let (steps, (with, without)) = (1..)
        .zip(futures.take_while_inclusive(goes_on))
        .filter(|&(_, (with, without))| lead(with) > lead(without))
        .min_by_key(|&(_, (with, without))| lead(without) - lead(with))?;
    let side = active.shown_side();
    let [own, other] = [side, side.other()].map(|side| name_of(side, active));
    Some(format!(
        "Cells {} later, if nobody else moves: {own} {}, {other} {}. Without it: {} and {}.",
        pluralise(steps, "step"),
        with[0],
        with[1],
        without[0],
        without[1],
    ))
}

/// Yields the counts in each of the next few generations, within the duel's last round, if `chosen`
/// is the move after the playhead and all later moves are passes.
fn future(chosen: Move, active: &ActiveDuel) -> impl Iterator<Item = Counts> {
    let side = active.shown_side();
    let moved = Draft::from(chosen).applied_to(active.shown_position(), side);
    let counts = move |position: Position| [side, side.other()].map(|side| position.count(side));
    let generations = itertools::iterate(moved, |position| position.next_generation()).skip(1);
    generations
        .map(counts)
        .take(HORIZON.min(MAX_MOVES - active.playhead.shown))
}
