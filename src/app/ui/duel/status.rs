//! The two lines under the duel's board: what the move on show is, and what it changes.

use bevy_egui::egui::{Label, Ui};

use super::scene::{Scene, shown_move};
use crate::app::duel::{ActiveDuel, PLAYER};
use crate::app::progress::Opponent;
use crate::app::ui::kit::{BODY_SIZE, bold, pictures, warning};
use crate::life::duel::{Cell, Duel, Move, Side};

/// Adds the line on what is happening or what to do, and under it the effect of the move on show.
pub fn show(ui: &mut Ui, active: &ActiveDuel, scene: &Scene) {
    pictures::caption(ui, |ui| {
        ui.add(Label::new(bold(headline(active, scene), BODY_SIZE + 1.5)).wrap());
        let is_recent =
            |&(_, cell): &(_, Option<Cell>)| scene.pointed.is_none() || scene.pointed == cell;
        match active.refusal.filter(is_recent) {
            Some((refusal, _)) => warning(ui, refusal.to_string()),
            None => ui.add(Label::new(detail(active, scene)).wrap()),
        };
    });
}

/// True if `side` is the only one that a person plays, so that the screen calls it "you".
pub fn is_addressed(side: Side, active: &ActiveDuel) -> bool {
    side == PLAYER && !active.is_person(PLAYER.other())
}

/// Returns the name of whoever plays `side`, for the start of a sentence.
pub fn name_of(side: Side, active: &ActiveDuel) -> &'static str {
    match (side, active.opponent) {
        _ if is_addressed(side, active) => "You",
        (Side::Two, Opponent::Bot(level)) if !active.is_practice => level.name(),
        (Side::One, _) => "Blue",
        (Side::Two, _) => "Orange",
    }
}

/// Returns a number with its sign, as in "+2" or "−3".
pub fn signed(number: i64) -> String {
    format!("{number:+}").replace('-', "−")
}

/// Returns the sentence that says which move `side` made.
pub fn describe_move(made: Move, side: Side, active: &ActiveDuel) -> String {
    let what = match made {
        Move::Pass => "passed",
        Move::Kill(_) => "killed a cell",
        Move::Birth { .. } => "gave up two cells for a new one",
    };
    format!("{} {what}.", name_of(side, active))
}

/// Returns the line that says what has just been done, or what the player can do.
fn headline(active: &ActiveDuel, scene: &Scene) -> String {
    let name = name_of(scene.side, active);
    if let Some(made) = shown_move(active) {
        return describe_move(made, scene.side, active);
    }
    let pointed_owner = scene.pointed.map(|cell| scene.position.owner(cell));
    match (active.draft.cells().count(), pointed_owner) {
        _ if !active.awaits_move() => format!("{name} is thinking…"),
        (0, Some(Some(_))) => "Click to kill this cell.".to_owned(),
        (0, Some(None)) => "Click to bring this cell to life. It costs two of yours.".to_owned(),
        (0, None) if active.is_person(scene.side.other()) => format!("{name} is to move."),
        (0, None) => "Your move.".to_owned(),
        (1, _) => "Now click two of your cells to give up.".to_owned(),
        _ => "Click one more of your cells to give up.".to_owned(),
    }
}

/// Returns the line that says what the move on show changes, or else how to go on.
fn detail(active: &ActiveDuel, scene: &Scene) -> String {
    let is_choosing_cost = active.draft.born.is_some() && scene.pointed.is_none();
    if is_choosing_cost && active.suggestion().is_none() && !scene.suggested.is_empty() {
        "Giving up a framed cell changes nothing in the next step. Right-click to cancel."
            .to_owned()
    } else if is_choosing_cost {
        "Right-click to cancel.".to_owned()
    } else if scene.is_made || scene.pointed.is_some() {
        describe_effect(active, scene)
    } else if active.awaits_move() {
        "Point at any cell to see what a click on it would change.".to_owned()
    } else {
        String::new()
    }
}

/// Returns the sentence on each side's cells in the next generation, compared with a pass.
fn describe_effect(active: &ActiveDuel, scene: &Scene) -> String {
    let [one, two] = Side::BOTH.map(|side| {
        let (name, count) = (name_of(side, active), scene.next.count(side));
        match scene.gain(side) {
            0 => format!("{name} {count}"),
            ..0 => format!("{name} {count} ({} fewer)", -scene.gain(side)),
            gain => format!("{name} {count} ({gain} more)"),
        }
    });
    let is_complete = scene.is_made || scene.draft.to_move().is_some();
    let ends_duel = Duel::is_over_at(scene.next, active.playhead.shown + 1);
    let remark = match (is_complete, ends_duel) {
        (false, _) => " The cells that you give up may change that.".to_owned(),
        (true, true) => " That ends the duel.".to_owned(),
        (true, false) => {
            let [one, two] = Side::BOTH.map(|side| scene.next.next_generation().count(side));
            format!(" If the reply is a pass, they become {one} and {two}.")
        }
    };
    format!("Cells after the next step: {one}, {two}.{remark}")
}
