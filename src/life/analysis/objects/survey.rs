//! The objects on a board at one moment, while other areas of the board may still be active.

use super::edge_effects::{EdgeEffects, in_open_space};
use super::gun::PlacedGun;
use super::object::{Object, combined_cells};
use super::periodic_groups::{ClassifiedGroups, GroupLimits};
use crate::life::analysis::scope::{census_rule, is_clear_of_walls};
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Rule;
use crate::life::text::with_commas;

/// The estimated time that a survey takes to put one cell into its group.
const SURVEY_SECONDS_PER_CELL: f64 = 4e-7;
/// The estimated time that a survey takes to run one 64x64 leaf for one generation.
const SURVEY_SECONDS_PER_LEAF_STEP: f64 = 1e-6;

/// The objects, guns and remaining active cells on a board at one generation.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The still lifes, oscillators and ships.
    pub objects: Vec<Object>,
    /// The guns. This is empty until `find_guns` has been called on the survey.
    pub guns: Vec<PlacedGun>,
    /// The cells that belong to no object and no gun.
    pub active: Cells,
    /// The area of the board that was surveyed.
    pub area: Rect,
    /// The generation of the board that was surveyed.
    pub generation: u64,
}

impl Survey {
    /// The longest period that an ordinary survey recognises.
    pub const HORIZON: u64 = 64;
    /// The longest period that a survey recognises in its second pass, over the cells that the
    /// first left unexplained. That pass finds the common objects that lie close to active cells.
    pub const SHORT_HORIZON: u64 = 4;
    /// The greatest population that can be surveyed. A survey lists every cell, which at this size
    /// takes about a gigabyte.
    pub const MAX_POPULATION: u128 = 20_000_000;
    /// The most cells that a group may have to be separated into objects. The cost grows with the
    /// square of the group's size.
    pub const MAX_GROUP_CELLS: usize = 3000;

    /// Fails, with a reason for the player, if this rule has no census.
    pub fn check_rule(rule: &Rule) -> Result<()> {
        census_rule(rule).map(drop)
    }

    /// Fails if the board has too many cells to survey.
    pub fn check_size(board: &Board) -> Result<()> {
        if board.cells.population() > Self::MAX_POPULATION {
            let limit = with_commas(Self::MAX_POPULATION);
            let reason = format!("the limit for a census is {limit} cells");
            return Err(Error::TooLarge(reason));
        }
        Ok(())
    }

    /// Finds the objects on a board that have periods up to `horizon`.
    ///
    /// Cells stay active if a wall, an edge or a join makes them evolve otherwise than in open
    /// space, or if they reach across a twisted or shifted join.
    pub fn from_board(
        board: &Board,
        horizon: u64,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        Self::check_rule(&board.rule)?;
        Self::check_size(board)?;
        let lookahead = &Lookahead::new(config, control);
        let area = board.rule.topology.area();
        let mut unexplained = in_open_space(board);
        let mut objects = Vec::new();
        for horizon in [horizon, Self::SHORT_HORIZON] {
            let limits = GroupLimits {
                horizon,
                max_cells: Self::MAX_GROUP_CELLS,
                stop_at_first_active: false,
            };
            let groups = ClassifiedGroups::from_board(&unexplained, limits, lookahead)?;
            objects.extend(Object::from_groups(&groups, board)?);
            unexplained.cells = groups.active.into_iter().collect();
        }
        let doubtful = extract_doubtful(&mut objects, board, lookahead)?;
        let doubtful_cells = combined_cells(&doubtful, board.generation);
        unexplained.cells = unexplained.cells.union(&doubtful_cells);
        // An object on a torus has copies in the margin. The one whose first cell is on the board
        // counts.
        objects.retain(|object| {
            let first = object.cells_at(board.generation).next();
            first.is_none_or(|cell| area.contains(cell))
        });
        Ok(Self {
            objects,
            guns: Vec::new(),
            active: unexplained.cells.inside(area),
            area,
            generation: board.generation,
        })
    }

    /// Returns the nearest object within `slack` of `cell` that is still intact on `board`, which
    /// may be of a later generation than the survey.
    pub fn object_at(&self, cell: Point, slack: Coord, board: &Board) -> Option<&Object> {
        self.objects
            .iter()
            .filter(|object| object.area_at(board.generation).grown(slack).contains(cell))
            .filter(|object| object.is_intact_on(board))
            .min_by_key(|object| {
                let cells = object.cells_at(board.generation);
                cells.map(|own| own.chebyshev_distance(cell)).min()
            })
    }

    /// Returns the gun whose box is within `slack` of `cell`, or the smallest if there are several.
    pub fn gun_at(&self, cell: Point, slack: Coord) -> Option<&PlacedGun> {
        self.guns
            .iter()
            .filter(|placed| placed.area.grown(slack).contains(cell))
            .min_by_key(|placed| placed.area.longest_side())
    }

    /// Returns the bounding box of the survey's still lifes, oscillators, guns and active cells.
    pub fn bounds_without_ships(&self) -> Option<Rect> {
        self.objects
            .iter()
            .filter(|object| object.kind() != ObjectKind::Ship)
            .map(|object| object.area_at(self.generation))
            .chain(self.guns.iter().map(|placed| placed.area))
            .chain(self.active.bounds())
            .reduce(Rect::union)
    }

    /// Records a gun, and removes the objects, active cells and smaller guns that are parts of it.
    /// `cells` are those of the gun and of the ships that were proved with it.
    pub fn add_gun(&mut self, placed: PlacedGun, cells: &Cells) {
        // A ship that is still within the gun may be one of its working parts.
        self.objects.retain(|object| {
            let is_own = |cell| placed.area.contains(cell) && cells.contains(cell);
            !object.cells_at(self.generation).all(is_own)
        });
        self.active = self.active.without(cells);
        self.guns.retain(|earlier| {
            !placed.area.covers(earlier.area) || cells.inside(earlier.area).is_empty()
        });
        self.guns.push(placed);
    }
}

/// Removes from `objects`, and returns, those that a wall, an edge or a join of `board` may
/// disturb. The objects were found on a copy of the board that has none of these.
fn extract_doubtful(
    objects: &mut Vec<Object>,
    board: &Board,
    lookahead: &Lookahead,
) -> Result<Vec<Object>> {
    let area = board.rule.topology.area();
    let walls = in_open_space(&board.with_cells(&board.walls())).cells;
    // Nothing travels faster than one cell a generation, so most objects are too far from any
    // edge or wall to need checking.
    let may_be_affected = |object: &&Object| {
        let period = Coord::from(object.species.orbit.period());
        let range = object.trajectory().bounds.grown(2 * period);
        !area.covers(range) || !is_clear_of_walls(&walls, range)
    };
    let periods = objects.iter().filter(may_be_affected);
    let longest = periods.map(|object| object.species.orbit.period()).max();
    let effects = EdgeEffects::measure(board, longest.unwrap_or(0), lookahead)?;
    let is_doubtful = |object: &mut Object| {
        let bounds = object.trajectory().bounds;
        let is_across_twist = !board.rule.topology.is_plane_or_torus() && !area.covers(bounds);
        is_across_twist || !is_clear_of_walls(&walls, bounds) || effects.affect_object(object)
    };
    Ok(objects.extract_if(.., is_doubtful).collect())
}

/// Estimates the time that it takes to survey a board with this horizon, or to prove it settled.
pub fn expected_survey_seconds(board: &Board, horizon: u64) -> f64 {
    let leaf_steps = board.cells.leaf_count() as f64 * horizon as f64;
    board.cells.population() as f64 * SURVEY_SECONDS_PER_CELL
        + leaf_steps * SURVEY_SECONDS_PER_LEAF_STEP
}
