//! Puts a cell's need, and the next deduction, into words.

use std::ops::RangeInclusive;

use super::deduction::{Deduction, Step};
use super::generate::LogicPuzzle;
use super::grid::{Goal, Grid, Need};
use super::marks::{Cell, CellMask, Marks};
use crate::life::text::{join_with_and, pluralise};

/// The help for a player who is stuck on a logic puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The reasoning, one paragraph for each step.
    pub paragraphs: Vec<String>,
    /// The cells whose needs the reasoning uses.
    pub reasons: CellMask,
    /// The cells that the player should change.
    pub subjects: CellMask,
    /// The player's marks after that change.
    pub result: Marks,
}

impl Hint {
    /// True if the player has not yet done what the hint says, and has changed no other cell.
    pub fn still_applies_to(&self, marks: Marks) -> bool {
        let others = |marks: Marks| marks.with(self.subjects, None);
        // A hint without reasons is about a wrong mark, which any change of its cell takes away.
        !self.reasons.is_empty() && marks != self.result && others(marks) == others(self.result)
    }
}

impl LogicPuzzle {
    /// Returns a hint that points out a wrong mark, or else explains the simplest deduction from
    /// the marks. Returns `None` if every cell is decided, and rightly.
    pub fn hint(&self, marks: Marks) -> Option<Hint> {
        let wrong = (marks.alive - self.answer) | (marks.empty & self.answer);
        if let Some(cell) = wrong.cells().next() {
            let state = state_name(marks.alive.contains(cell));
            return Some(Hint {
                paragraphs: vec![format!(
                    "{cell} is not {state} in the answer. Take that mark back."
                )],
                reasons: CellMask::default(),
                subjects: cell.into(),
                result: marks.with(cell, None),
            });
        }
        let deduction = Deduction::find(&self.grid, marks, self.code.grade.max_chain())?;
        let result = deduction.apply_to(marks);
        let (paragraphs, reasons) = explain(&self.grid, &deduction, marks);
        Some(Hint {
            paragraphs,
            reasons,
            subjects: result.decided() - marks.decided(),
            result,
        })
    }
}

impl Grid {
    /// Returns two sentences that say what `cell` needs, and how many live neighbours it has.
    pub fn describe(&self, cell: Cell, marks: Marks) -> String {
        let range = self.neighbour_range(cell, marks);
        let undecided = match range.end() - range.start() {
            0 => String::new(),
            1 => " so far, and 1 neighbour is undecided".to_owned(),
            count => format!(" so far, and {count} neighbours are undecided"),
        };
        let need = self.describe_need(cell, marks);
        format!("{cell} {need}. It has {}{undecided}.", range.start())
    }

    /// Returns what `cell` needs, as a phrase to follow its name.
    fn describe_need(&self, cell: Cell, marks: Marks) -> &'static str {
        match (
            marks.get(cell).map(|is_alive| self.need(cell, is_alive)),
            self.goal,
        ) {
            (Some(Need::Survive), _) => "must live on, so it needs 2 or 3 live neighbours",
            (Some(Need::Die), _) => "must die, so it must not have 2 or 3 live neighbours",
            (Some(Need::BeBorn), _) => "must be born, so it needs exactly 3 live neighbours",
            (Some(Need::StayEmpty), _) => {
                "must stay empty, so it must not have exactly 3 live neighbours"
            }
            (None, Goal::Become(picture)) if picture.contains(cell) => {
                "is circled, so it needs 2 or 3 live neighbours"
            }
            (None, Goal::Become(_)) => {
                "must be empty next, so it must not have 3 live neighbours, nor 2 if it is alive"
            }
            (None, Goal::StandStill) => {
                "must not change, so it needs 2 or 3 live neighbours if it is alive, and any \
                 number but 3 if it is empty"
            }
        }
    }
}

/// Returns the paragraphs that explain a deduction, and the cells whose needs it uses.
fn explain(grid: &Grid, deduction: &Deduction, marks: Marks) -> (Vec<String>, CellMask) {
    let (cell, supposed, steps, broken) = match deduction {
        Deduction::Direct(step) => {
            return (vec![explain_step(grid, *step, marks)], step.source.into());
        }
        Deduction::Contradiction {
            cell,
            supposed,
            steps,
            broken,
        } => (*cell, *supposed, steps, *broken),
    };
    let mut paragraphs = vec![format!("What if {cell} were {}?", state_name(supposed))];
    let mut marks = marks.with(cell, Some(supposed));
    for &step in steps {
        paragraphs.push(explain_step(grid, step, marks));
        marks = step.apply_to(marks);
    }
    let need = grid.describe_need(broken, marks);
    let count = describe_range(grid.neighbour_range(broken, marks));
    paragraphs.push(format!("But {broken} {need}. It would have {count}."));
    paragraphs.push(format!(
        "That does not work, so {cell} is {}.",
        state_name(!supposed)
    ));
    let sources = steps.iter().map(|step| step.source);
    (paragraphs, sources.chain([broken]).collect())
}

/// Returns the paragraph that explains one step from these marks.
fn explain_step(grid: &Grid, step: Step, marks: Marks) -> String {
    let Step {
        source,
        cells,
        is_alive,
    } = step;
    let state = state_name(is_alive);
    if !cells.contains(source) {
        let names = Vec::from_iter(cells.cells().map(|cell| cell.to_string()));
        let verb = if names.len() == 1 { "is" } else { "are" };
        let names = join_with_and(&names);
        return format!(
            "{} So {names} {verb} {state}.",
            grid.describe(source, marks)
        );
    }
    let fate = match grid.need(source, !is_alive) {
        Need::Survive => "a live cell there would die",
        Need::Die => "a live cell there would live on",
        Need::BeBorn => "an empty cell there would not be born",
        Need::StayEmpty => "an empty cell there would be born",
    };
    let duty = match grid.goal {
        Goal::StandStill => "must not change",
        Goal::Become(picture) if picture.contains(source) => "must be alive next",
        Goal::Become(_) => "must be empty next",
    };
    let range = grid.neighbour_range(source, marks);
    let neighbours = match range.start() == range.end() {
        true => pluralise((*range.start()).into(), "live neighbour"),
        false => format!("{} live neighbours", describe_range(range)),
    };
    format!("{source} {duty}. It will have {neighbours}, so {fate}. So {source} is {state}.")
}

/// Returns a range of counts as in "3", "0 or 1" or "4 to 6".
fn describe_range(range: RangeInclusive<u32>) -> String {
    let (least, most) = range.into_inner();
    match most - least {
        0 => least.to_string(),
        1 => format!("{least} or {most}"),
        _ => format!("{least} to {most}"),
    }
}

/// Returns "alive" or "empty".
fn state_name(is_alive: bool) -> &'static str {
    if is_alive { "alive" } else { "empty" }
}
