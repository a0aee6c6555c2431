//! Decides what the duel's screen shows at this moment: which position, and which move on it.

use crate::app::duel::{ActiveDuel, Draft, MovePhase};
use crate::life::duel::{Cell, Move, Position, Side};

/// One position of a duel with a move on it, which has been made or is only being considered.
pub struct Scene {
    /// The side whose move it is.
    pub side: Side,
    /// The position before the move.
    pub position: Position,
    /// The cells of the move, which are none if there is no move to show.
    pub draft: Draft,
    /// True if the move has been made, and false if the player is only considering it.
    pub is_made: bool,
    /// The generation that follows the move.
    pub next: Position,
    /// The generation that would follow a pass.
    pub next_after_pass: Position,
    /// How far the cells have changed into the next generation, from 0 to 1, once they have begun.
    pub stepped: Option<f32>,
    /// The cells of the previous move, while the player considers theirs.
    pub previous: Draft,
    /// The cells to outline as the ones to click.
    pub suggested: Vec<Cell>,
    /// The cell that a click would add to the move.
    pub pointed: Option<Cell>,
    /// True if the duel ended with this position, so that no generation follows.
    pub is_last: bool,
}

impl Scene {
    /// Returns the scene at the duel's playhead. While a move is awaited, it shows what a click on
    /// the `pointed` cell would do.
    pub fn new(active: &ActiveDuel, pointed: Option<Cell>, reduce_motion: bool) -> Self {
        let (position, side) = (active.shown_position(), active.shown_side());
        let pointed = pointed.filter(|&cell| active.awaits_move() && !active.draft.contains(cell));
        let clicked = pointed.and_then(|cell| active.draft_after_click(cell).ok());
        let draft = shown_move(active)
            .map(Draft::from)
            .or(clicked)
            .unwrap_or(active.draft);
        let is_last = active.playhead.shown == active.duel().moves().len()
            && active.duel().outcome().is_some();
        let step = |from: Position| {
            if is_last {
                from
            } else {
                from.next_generation()
            }
        };
        Self {
            side,
            position,
            draft,
            is_made: shown_move(active).is_some(),
            next: step(draft.applied_to(position, side)),
            next_after_pass: step(position),
            stepped: match active.playhead.phase {
                Some(MovePhase::Stepping(_)) if reduce_motion => Some(1.0),
                Some(MovePhase::Stepping(fraction)) => Some(fraction),
                Some(MovePhase::Marked) | None => None,
            },
            previous: (active.duel().moves().last().copied())
                .filter(|_| active.awaits_move())
                .map(Draft::from)
                .unwrap_or_default(),
            suggested: cells_to_click(active),
            pointed: pointed.filter(|_| clicked.is_some()),
            is_last,
        }
    }

    /// Returns how many more cells `side` has in the next generation than it would after a pass.
    pub fn gain(&self, side: Side) -> i64 {
        i64::from(self.next.count(side)) - i64::from(self.next_after_pass.count(side))
    }
}

/// Returns the move that follows the playhead, if it has been made. The replay may show a better
/// one in its place.
pub fn shown_move(active: &ActiveDuel) -> Option<Move> {
    let ending = active
        .ending
        .as_ref()
        .filter(|ending| ending.shows_better_move);
    let better = ending.and_then(|ending| Some(ending.losing_move.as_ref()?.better));
    better.or(active.duel().moves().get(active.playhead.shown).copied())
}

/// Returns the cells that the player is invited to click: those of a suggested move, or else,
/// during a birth, each of their cells that can be given up without changing the next generation.
fn cells_to_click(active: &ActiveDuel) -> Vec<Cell> {
    let draft = active.draft;
    let suggested = active.suggestion().map(Draft::from);
    if draft.born.is_none() {
        // A birth's empty cell is framed alone, since a click on one of the others would kill it.
        return Vec::from_iter(suggested.and_then(|suggested| suggested.cells().next()));
    }
    if let Some(suggested) = suggested {
        return suggested
            .removed()
            .filter(|&cell| !draft.contains(cell))
            .collect();
    }
    let side = active.shown_side();
    let changed = draft.applied_to(active.shown_position(), side);
    let next = changed.next_generation();
    let is_spare = |&cell: &Cell| {
        let is_own = changed.owner(cell) == Some(side) && !draft.contains(cell);
        is_own && changed.with(cell, None).next_generation() == next
    };
    Cell::all().filter(is_spare).collect()
}
