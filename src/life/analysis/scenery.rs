//! A board in three parts: free objects, a quiet *wake*, and the restless cells that are left.
//!
//! A survey cannot take apart a dense trail that reaches all the way to the engine that lays it,
//! such as a row of blinkers. So the cells that it leaves over are run alone for a short while, and
//! those that come back are the wake.

use foldhash::HashMap;

use super::course::Course;
use super::groups::{envelope, islands};
use super::object::Object;
use super::slow_ships::slow_ships;
use super::survey::Survey;
use super::velocity::{Kind, Velocity};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// A wake repeats in this many generations, as blinkers and pulsars both do.
const WAKE_PERIOD: u64 = 12;
/// A wake is covered with boxes of at most this side, so that they follow a slanting one closely.
const PIECE_SIDE: Coord = 16;
/// A longer island in a wake is taken for a wick, and not for an object.
const MAX_ISLAND_SIDE: Coord = 24;

/// What is on an open board at one moment.
pub struct Scenery {
    /// The still lifes, oscillators and ships.
    pub objects: Vec<Object>,
    /// The places that neither belong to an object nor repeat as a wake does.
    pub restless: Cells,
    /// The board without its objects.
    rest: Board,
    /// Every cell that the rest occupies in a wake's period.
    rest_envelope: Cells,
}

impl Scenery {
    /// The longest period of an object that is recognised. It is that of the Corderships.
    pub const HORIZON: u64 = 96;
    /// Scenery is taken many times in one search, which would be slow on a larger board.
    pub const MAX_POPULATION: u128 = 400_000;

    /// Divides the board.
    pub fn of(board: &Board, config: EngineConfig, control: &Control) -> Result<Self> {
        let mut survey = Survey::of(board, Self::HORIZON, config, control)?;
        let ships = slow_ships(board, &survey.active, Self::HORIZON, config, control)?;
        if !ships.is_empty() {
            let ship_cells = ships
                .iter()
                .flat_map(|ship| ship.cells_at(board.generation));
            let others = board.with_cells(&board.cells.without(&ship_cells.collect()));
            survey = Survey::of(&others, Self::HORIZON, config, control)?;
            survey.objects.extend(ships);
        }
        let rest = board.with_cells(&survey.active);
        let later = advanced(&rest.restarted(), WAKE_PERIOD, config, control)?;
        let rest_envelope = envelope(&rest, Velocity::in_place(WAKE_PERIOD), config, control)?;
        // The survey has shown only that its objects keep clear of this much.
        let short_look = Velocity::in_place(Survey::SHORT_HORIZON);
        let cleared = envelope(&rest, short_look, config, control)?;
        let changed = rest.cells.differences(&later.cells);
        Ok(Self {
            objects: survey.objects,
            restless: changed.union(&rest_envelope.without(&cleared)),
            rest,
            rest_envelope,
        })
    }

    /// The box round all that may be disturbed before a wake would have repeated.
    pub fn restless_area(&self) -> Option<Rect> {
        Some(self.restless.bounds()?.grown(WAKE_PERIOD.into()))
    }

    /// The box round all that is no ship.
    pub fn body(&self) -> Option<Rect> {
        let fixed = self
            .objects
            .iter()
            .filter(|object| object.kind() != Kind::Ship);
        let hulls = fixed.map(|object| object.course().hull);
        hulls.chain(self.rest.cells.bounds()).reduce(Rect::union)
    }

    /// The courses of the objects and the pieces of wake that are not wholly in `yard`.
    pub fn courses_outside(&self, yard: Rect) -> Vec<Course> {
        let mut pieces = HashMap::<Point, Rect>::default();
        for cell in self.rest_envelope.outside(yard).points() {
            let square = Point::new(cell.x.div_euclid(PIECE_SIDE), cell.y.div_euclid(PIECE_SIDE));
            let piece = pieces.entry(square).or_insert(Rect::cell(cell));
            *piece = piece.union(Rect::cell(cell));
        }
        let wake = pieces.into_values().map(|hull| Course {
            hull,
            velocity: Velocity::in_place(WAKE_PERIOD),
        });
        let objects = self.objects.iter().map(Object::course);
        let outside = objects.filter(|course| !yard.covers(course.hull));
        outside.chain(wake).collect()
    }

    /// The objects of the wake that a box leaves behind as it moves by `shift`. Gives nothing if
    /// the wake does not come apart into objects at the edges of that stretch.
    pub fn wake_left_by(
        &self,
        area: Rect,
        shift: Point,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Vec<Object>>> {
        let is_left = |cell: &Point| area.contains(*cell) && !area.shifted(shift).contains(*cell);
        let nearby = self.rest_envelope.inside(area.grown(MAX_ISLAND_SIDE));
        let mut stretch = Vec::new();
        for island in islands(&nearby) {
            let cells = island.iter().copied().map(Rect::cell);
            let side = cells.reduce(Rect::union).unwrap_or_default().longest_side();
            if side > MAX_ISLAND_SIDE && island.iter().any(is_left) {
                return Ok(None);
            }
            if is_left(&island[0]) {
                stretch.extend(island);
            }
        }
        stretch.retain(|&cell| self.rest.cells.contains(cell));
        let alone = self.rest.with_cells(&stretch.into_iter().collect());
        let survey = Survey::of(&alone, WAKE_PERIOD, config, control)?;
        Ok(survey.active.is_empty().then_some(survey.objects))
    }
}
