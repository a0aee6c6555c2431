//! The description of one part: its name, its job and all its phases.

use std::cmp::Reverse;

use super::gun_phases::gun_phases;
use crate::life::analysis::objects::{Census, Object, Survey, shape_islands, unnamed_gun_noun};
use crate::life::analysis::scope::census_rule;
use crate::life::analysis::shape::{
    Lookahead, Shape, ShapeStepper, shape_bounds, shape_in_place, transformed_shape,
};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::error::Result;
use crate::life::geometry::{Isometry, Rect};
use crate::life::rule::LifeLike;
use crate::life::text::with_commas;

/// The number of generations within which a part that is at work must be whole again. The slowest
/// of the library's takes about 200.
pub const RECOVERY_GENERATIONS: u64 = 256;
/// The fewest cells that seldom take the shape of a part by chance. A smaller part, such as
/// eater 1, is common in the ash of random boards, and one of just this size turns up now and then.
pub const DISTINCTIVE_CELLS: usize = 12;
/// The greatest population of an object that is common in ash, apart from the pulsar.
const MAX_COMMON_OBJECT_CELLS: usize = 16;
/// The apgcode of the pulsar.
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

/// What a part is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// A part that fires ships.
    Gun,
    /// A part that destroys ships.
    Eater,
    /// A part that turns ships.
    Reflector,
    /// A part that passes a signal on, or changes its form.
    Conduit,
    /// An oscillator whose period is too long for an ordinary survey.
    Oscillator,
    /// A still life or an oscillator of the player's, whose job is not known.
    Unknown,
}

impl PartKind {
    /// Returns the word for this kind of part, such as "reflector".
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Eater => "eater",
            Self::Reflector => "reflector",
            Self::Conduit => "conduit",
            Self::Oscillator => "oscillator",
            Self::Unknown => "part",
        }
    }
}

/// A pattern that stays in place and repeats, and that is recognised as a whole on a board. Its
/// cells are relative to the top left of the pattern that it was made from.
#[derive(Debug, PartialEq)]
pub struct Part {
    /// The part's name as it is written within a sentence, which is empty if it has none.
    pub name: String,
    /// What the part is for.
    pub kind: PartKind,
    /// What the part does with its input, such as "turns a glider by 90 degrees", if that is known.
    pub job: Option<&'static str>,
    /// The ships that the part fires in one period, if it is a gun.
    pub output: Census,
    /// The islands of each phase, largest first. An island is a set of cells that are connected by
    /// their edges or corners. A gun's phases lack the ships that have left it.
    pub(super) phases: Vec<Vec<Shape>>,
    /// The bounding box of all the phases.
    pub(super) bounds: Rect,
    /// The population of the largest phase.
    pub(super) size: usize,
    /// True if random cells may well leave the part, as they may leave the three blocks of a B60.
    pub(super) may_be_chance: bool,
    /// The rule under which the part has these phases.
    rule: LifeLike,
    /// The cells that show whether the part works under another rule: the part with its input, if
    /// that is known.
    pub(super) trial: Shape,
}

impl Part {
    /// Runs a pattern of this kind and period to collect its phases. Returns `None` if it does not
    /// repeat in place with that period, apart from the ships that a gun fires.
    pub fn new(
        name: &str,
        kind: PartKind,
        board: &Board,
        period: u64,
        lookahead: &Lookahead,
    ) -> Result<Option<Self>> {
        let rule = census_rule(&board.rule)?;
        let cells = board.cells.moved_to_origin();
        let trial = shape_in_place(&cells);
        let (mut phases, output) = if kind == PartKind::Gun {
            gun_phases(&board.with_cells(&cells), period, lookahead)?
        } else {
            let phases = ShapeStepper::new(rule, 0).generations(trial.clone());
            (
                phases.take(period as usize + 1).collect(),
                Census::default(),
            )
        };
        if phases.pop().as_ref() != phases.first() || phases.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let bounds = phases.iter().map(|phase| shape_bounds(phase));
        let size = phases.iter().map(Vec::len).max().unwrap_or(0);
        Ok(Some(Self {
            name: name.to_owned(),
            kind,
            job: None,
            output,
            bounds: bounds.reduce(Rect::union).unwrap_or_default(),
            size,
            may_be_chance: size <= DISTINCTIVE_CELLS,
            phases: phases.iter().map(islands_by_size).collect(),
            rule,
            trial,
        }))
    }

    /// Does as [`Self::new`] does, for a pattern of the player's. That may have been cut out of
    /// ash, where the same few objects often lie in the same arrangement, as in a honey farm. So it
    /// may be there by chance whatever its size, if all its objects are common.
    pub fn from_player(
        name: &str,
        kind: PartKind,
        board: &Board,
        period: u64,
        lookahead: &Lookahead,
    ) -> Result<Option<Self>> {
        let Some(mut part) = Self::new(name, kind, board, period, lookahead)? else {
            return Ok(None);
        };
        if kind != PartKind::Gun {
            let Lookahead { config, control } = lookahead;
            let Survey {
                objects, active, ..
            } = Survey::from_board(board, Survey::HORIZON, *config, control)?;
            part.may_be_chance |= active.is_empty() && objects.iter().all(is_common_in_ash);
        }
        Ok(Some(part))
    }

    /// Returns the number of generations after which the part repeats.
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// Returns a singular noun for the part: its name, or else a phrase such as "period-46 gun".
    pub fn noun(&self) -> String {
        match self.kind {
            _ if !self.name.is_empty() => self.name.clone(),
            PartKind::Gun => unnamed_gun_noun(self.period()),
            _ => format!("unnamed {}-cell part", with_commas(self.size)),
        }
    }

    /// Returns the cells of the part's first phase.
    pub fn cells(&self) -> Cells {
        let cells = self.phases[0].iter().flatten();
        cells.map(|cell| cell.to_point()).collect()
    }

    /// True if the part is so small that random boards often leave it.
    pub(super) fn is_common(&self) -> bool {
        self.size < DISTINCTIVE_CELLS
    }

    /// True if the part, in this orientation, does its job under `rule` just as it does under its
    /// own.
    pub(super) fn works_under(&self, rule: LifeLike, isometry: Isometry) -> bool {
        if rule == LifeLike::LIFE && self.rule == LifeLike::LIFE {
            return true;
        }
        let expected = ShapeStepper::new(self.rule, 0).generations(self.trial.clone());
        let found =
            ShapeStepper::new(rule, 0).generations(transformed_shape(&self.trial, isometry));
        let length = RECOVERY_GENERATIONS.max(self.period()) as usize + 1;
        let mut pairs = expected.zip(found).take(length);
        pairs.all(|(expected, found)| transformed_shape(&expected, isometry) == found)
    }
}

/// True if an object is small enough to be common in the ash of random boards, or is a pulsar.
fn is_common_in_ash(object: &Object) -> bool {
    let mut phases = object.species.orbit.phases.iter();
    phases.any(|phase| phase.len() <= MAX_COMMON_OBJECT_CELLS) || object.species.apgcode == PULSAR
}

/// Returns the islands of one phase, largest first.
fn islands_by_size(phase: &Shape) -> Vec<Shape> {
    let mut islands = shape_islands(phase);
    islands.sort_by_key(|island| Reverse(island.len()));
    islands
}
