//! Finds the simplest deduction that some marks allow.

use itertools::iproduct;

use super::code::Grade;
use super::grid::{Finding, Grid};
use super::marks::{Cell, CellMask, Marks};

/// The cells that the need of one cell decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    /// The cell whose need decides the others.
    pub source: Cell,
    /// The cells that are decided: the source itself, or its undecided neighbours.
    pub cells: CellMask,
    /// True if those cells are alive, and false if they are empty.
    pub is_alive: bool,
}

impl Step {
    /// Returns the marks with this step's cells filled in.
    pub fn apply_to(self, marks: Marks) -> Marks {
        marks.with(self.cells, Some(self.is_alive))
    }
}

/// A proof that some undecided cells have one state.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Deduction {
    /// One need decides the cells.
    Direct(Step),
    /// If `cell` had the state `supposed`, the `steps` would follow, and the need of the cell
    /// `broken` could then not be met. So `cell` has the other state.
    Contradiction {
        cell: Cell,
        supposed: bool,
        steps: Vec<Step>,
        broken: Cell,
    },
}

impl Deduction {
    /// Returns the simplest deduction from the marks, or `None` if there is none with at most
    /// `max_chain` between a supposition and its contradiction.
    pub fn find(grid: &Grid, marks: Marks, max_chain: usize) -> Option<Self> {
        let undecided = grid.cells - marks.decided();
        if let Some(step) = steps_near(grid, marks, undecided).next() {
            return Some(Self::Direct(step));
        }
        let suppose = |(length, cell, supposed)| {
            let (steps, broken) = refute(grid, marks.with(cell, Some(supposed)), marks, length)?;
            Some(Self::Contradiction {
                cell,
                supposed,
                steps,
                broken,
            })
        };
        let cells = Vec::from_iter(undecided.cells());
        iproduct!(1..=max_chain, cells, [true, false]).find_map(suppose)
    }

    /// Returns the marks with the cells that this deduction decides filled in.
    pub fn apply_to(&self, marks: Marks) -> Marks {
        match *self {
            Self::Direct(step) => step.apply_to(marks),
            Self::Contradiction { cell, supposed, .. } => marks.with(cell, Some(!supposed)),
        }
    }
}

/// Makes the simplest deduction again and again, until none is left that the grade allows, and
/// returns the marks that result.
pub(super) fn deduce_all(
    grid: &Grid,
    mut marks: Marks,
    grade: Grade,
    max_suppositions: usize,
) -> Marks {
    let mut suppositions = 0..max_suppositions;
    while let Some(deduction) = Deduction::find(grid, marks, grade.max_chain()) {
        if matches!(deduction, Deduction::Contradiction { .. }) && suppositions.next().is_none() {
            break;
        }
        marks = deduction.apply_to(marks);
    }
    marks
}

/// Yields each step that the needs of these cells and their neighbours allow.
fn steps_near(grid: &Grid, marks: Marks, cells: CellMask) -> impl Iterator<Item = Step> {
    let sources = (cells.grown() & grid.cells).cells();
    sources.filter_map(move |source| match grid.examine(source, marks) {
        Finding::Decides { cells, is_alive } => Some(Step {
            source,
            cells,
            is_alive,
        }),
        Finding::Broken | Finding::Nothing => None,
    })
}

/// Looks for a chain of `length` steps from the `supposed` marks to a need that cannot be met.
/// Returns the steps and that need's cell. `known` is the marks without the supposition.
fn refute(grid: &Grid, supposed: Marks, known: Marks, length: usize) -> Option<(Vec<Step>, Cell)> {
    let changed = supposed.decided() - known.decided();
    if length == 0 {
        let mut near = (changed.grown() & grid.cells).cells();
        let broken = near.find(|&cell| grid.examine(cell, supposed) == Finding::Broken)?;
        return Some((Vec::new(), broken));
    }
    steps_near(grid, supposed, changed).find_map(|step| {
        let (mut steps, broken) = refute(grid, step.apply_to(supposed), known, length - 1)?;
        steps.insert(0, step);
        Some((steps, broken))
    })
}
