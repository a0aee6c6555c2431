//! The goals that a puzzle can set, and how each is judged.

use super::playthrough::Playthrough;
use crate::life::analysis::{Fate, named_objects};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation, advance_board};
use crate::life::error::Result;
use crate::life::geometry::Rect;
use crate::life::text::{parse_count, pluralise, with_commas};

/// The generations that a lost puzzle plays on after the target that it had to protect is hit. The
/// first change is only a cell, too little for the player to see.
const GENERATIONS_SHOWN_AFTER_HIT: u64 = 12;

/// The result of judging an attempt at a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// True if the attempt solves the puzzle.
    pub is_won: bool,
    /// The generation at which play should stop, because the player has seen the outcome by then.
    pub generation: u64,
    /// A description of what happened, such as "The glider missed; 2 blocks are left."
    pub message: String,
    /// The generations that a machine which works takes to finish, as its score.
    pub time: Option<u64>,
    /// Whether a machine works, for each way of switching its inputs.
    pub passed_runs: Vec<bool>,
}

impl Verdict {
    /// Creates the verdict on a puzzle attempt, for an outcome that the player can see by
    /// `generation`.
    pub(super) fn new(is_won: bool, generation: u64, message: String) -> Self {
        Self {
            is_won,
            generation,
            message,
            time: None,
            passed_runs: Vec::new(),
        }
    }
}

/// A condition that the board must meet within a puzzle's generations.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The board never changes.
    StayStill,
    /// The board is an oscillator of this period from the start.
    Repeat(u64),
    /// The board is a spaceship from the start.
    Travel,
    /// No cell is left.
    DieOut,
    /// The board comes to an ending of any kind.
    Settle,
    /// The board ends as an oscillator of this period.
    EndWithPeriod(u64),
    /// The board ends as exactly these objects, listed in the order of a census: commonest first,
    /// and then alphabetically.
    Leave(Vec<ObjectCount>),
    /// The board does not come to its ending before this generation.
    Last(u64),
    /// The board has at least this many cells at some time.
    GrowTo(u64),
    /// Every cell of this target is alive at the last generation.
    Fill(Rect),
    /// No cell of this target ever changes.
    Keep(Rect),
}

/// One entry in the list of a [`Goal::Leave`], such as "2 blocks".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectCount {
    /// How many of the object must be left.
    pub count: u64,
    /// The object's name, in the singular.
    pub name: &'static str,
}

impl ObjectCount {
    /// Reads a count and a name that are spelt as a census spells them: "1 loaf", "2 loaves",
    /// "3 tubs with tail" or "2 × eater 1". The "×" may be left out. Returns `None` for any other
    /// text.
    pub fn parse(text: &str) -> Option<Self> {
        let count = parse_count(text.split_once(' ')?.0).ok()?;
        // English plurals are easier to form than to undo, so each known name is tried in turn.
        let (_, name) = named_objects().find(|(_, name)| {
            let spelling = pluralise(count.into(), name);
            text == spelling || text == spelling.replace(" × ", " ")
        })?;
        Some(Self { count, name })
    }
}

impl Goal {
    /// Decides whether a played board meets this goal, and describes what happened.
    pub fn judge(&self, playthrough: &Playthrough, control: &Control) -> Result<Verdict> {
        let fate = playthrough.fate();
        let has_period = |period| fate == Some(&Fate::Periodic { period });
        Ok(match *self {
            Self::StayStill => judge_from_start(playthrough, fate == Some(&Fate::Stable)),
            Self::Repeat(period) => judge_from_start(playthrough, has_period(period)),
            Self::Travel => judge_from_start(playthrough, matches!(fate, Some(Fate::Moving(_)))),
            Self::DieOut => judge_ending(playthrough, fate == Some(&Fate::Extinct)),
            Self::Settle => judge_ending(playthrough, fate.is_some()),
            Self::EndWithPeriod(period) => judge_ending(playthrough, has_period(period)),
            Self::Leave(ref wanted) => judge_remains(playthrough, wanted),
            Self::Last(generations) => judge_lifespan(playthrough, generations),
            Self::GrowTo(cells) => judge_growth(playthrough, cells.into(), control)?,
            Self::Fill(target) => judge_fill(playthrough, target, control)?,
            Self::Keep(target) => judge_keep(playthrough, target, control)?,
        })
    }
}

/// Judges [`Goal::Leave`]: the board must end as the `wanted` objects and no others, listed in the
/// order of its census.
fn judge_remains(playthrough: &Playthrough, wanted: &[ObjectCount]) -> Verdict {
    let census = playthrough.named_census().unwrap_or_default();
    debug_assert!(!wanted.is_empty(), "a goal lists at least one object");
    let tallies = census.0.iter();
    let found = tallies.map(|tally| (tally.count, tally.species.name));
    let wanted = wanted.iter().map(|entry| (entry.count, Some(entry.name)));
    judge_ending(playthrough, found.eq(wanted))
}

/// Returns a puzzle's verdict, won or lost as `is_won` says, whose message describes how the board
/// ended.
fn judge_ending(playthrough: &Playthrough, is_won: bool) -> Verdict {
    let message = playthrough.describe();
    Verdict::new(is_won, playthrough.last_generation_shown(), message)
}

/// Returns a losing verdict that describes the board's ending, and then adds `remark`.
fn loss_with_remark(playthrough: &Playthrough, remark: &str) -> Verdict {
    let message = format!("{} {remark}", playthrough.describe());
    Verdict::new(false, playthrough.last_generation_shown(), message)
}

/// Judges a puzzle's goal that must hold from generation 0, given whether the board ends as the
/// goal asks. If it does so only later, the attempt loses, with a remark that says why.
fn judge_from_start(playthrough: &Playthrough, has_right_fate: bool) -> Verdict {
    if has_right_fate && !playthrough.ends_at_once() {
        let remark = "Close, but it must be that way from the very start.";
        return loss_with_remark(playthrough, remark);
    }
    judge_ending(playthrough, has_right_fate)
}

/// Judges [`Goal::Last`]: the board must not reach its ending in fewer than this many generations.
fn judge_lifespan(playthrough: &Playthrough, generations: u64) -> Verdict {
    let lifetime = pluralise(generations.into(), "generation");
    if let Some(ending) = &playthrough.ending
        && ending.since < generations
    {
        return loss_with_remark(playthrough, &format!("It has to last {lifetime}."));
    }
    Verdict::new(true, generations, format!("It lasted {lifetime}."))
}

/// Judges [`Goal::GrowTo`]: the population must reach `wanted` at some generation.
fn judge_growth(playthrough: &Playthrough, wanted: u128, control: &Control) -> Result<Verdict> {
    let mut most = 0;
    let reached = first_generation(playthrough, control, |board| {
        most = most.max(board.cells.population());
        most >= wanted
    })?;
    let most = pluralise(most, "cell");
    Ok(match reached {
        Some(generation) => {
            let message = format!("It has {most} at generation {}.", with_commas(generation));
            Verdict::new(true, generation, message)
        }
        None => loss_with_remark(playthrough, &format!("It had {most} at most.")),
    })
}

/// Judges [`Goal::Fill`]: every cell of `target` must be alive at the puzzle's last generation.
fn judge_fill(playthrough: &Playthrough, target: Rect, control: &Control) -> Result<Verdict> {
    let limit = playthrough.limit;
    let board = advance_board(&playthrough.start, limit, EngineConfig::default(), control)?;
    let size = (target.width() * target.height()).unsigned_abs();
    let dead = size - board.cells.inside(target).population();
    let state = match dead {
        0 => "is alive".to_owned(),
        _ if dead == size => "is empty".to_owned(),
        _ => format!("lacks {}", pluralise(dead, "cell")),
    };
    let message = format!("At generation {} the target {state}.", with_commas(limit));
    Ok(Verdict::new(dead == 0, limit, message))
}

/// Judges [`Goal::Keep`]: the cells in `target` must be the same in every generation.
fn judge_keep(playthrough: &Playthrough, target: Rect, control: &Control) -> Result<Verdict> {
    let original = playthrough.start.cells.inside(target);
    let is_changed = |board: &Board| board.cells.inside(target) != original;
    let Some(hit) = first_generation(playthrough, control, is_changed)? else {
        let time = pluralise(playthrough.limit.into(), "generation");
        let message = format!("The target was safe for {time}.");
        return Ok(Verdict::new(true, playthrough.limit, message));
    };
    let message = format!("The target was hit at generation {}.", with_commas(hit));
    let generation = hit + GENERATIONS_SHOWN_AFTER_HIT;
    Ok(Verdict::new(false, generation, message))
}

/// Replays a puzzle's board, and returns the first generation within its limit whose board passes
/// `test`.
fn first_generation(
    playthrough: &Playthrough,
    control: &Control,
    mut test: impl FnMut(&Board) -> bool,
) -> Result<Option<u64>> {
    let mut simulation = Simulation::new(playthrough.start.clone(), EngineConfig::default());
    for generation in 0..=playthrough.limit {
        simulation.advance_to(generation, control)?;
        if test(&simulation.board()) {
            return Ok(Some(generation));
        }
    }
    Ok(None)
}
