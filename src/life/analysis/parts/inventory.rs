//! A board as a builder sees it: its parts, and whatever else is on it.

use super::catalogue::PartCatalogue;
use super::chance::{mark_chance_parts, may_be_whole_board};
use super::overlaps::{remove_pieces, subtract_parts};
use super::placed::{PartTally, PlacedPart};
use crate::life::analysis::objects::{Object, PlacedGun, Survey};
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// The parts on a board at one generation, and a survey of the rest.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The parts, largest first. Those that are [ordinary objects](PlacedPart::is_ordinary_object)
    /// are in `rest` too.
    pub parts: Vec<PlacedPart>,
    /// The objects, guns and active cells that are neither parts nor the reactions inside them.
    pub rest: Survey,
}

/// One thing of an [`Inventory`] that the player can point at.
pub enum Thing<'a> {
    /// A part that is known by its cells.
    Part(&'a PlacedPart),
    /// A still life, an oscillator or a ship that belongs to no part.
    Object(&'a Object),
    /// A gun that is no known part.
    Gun(&'a PlacedGun),
}

impl Thing<'_> {
    /// Returns a box that holds the thing at this generation.
    pub fn area_at(&self, generation: u64) -> Rect {
        match self {
            Self::Part(placed) => placed.area(),
            Self::Object(object) => object.area_at(generation),
            Self::Gun(placed) => placed.area,
        }
    }
}

impl Inventory {
    /// Finds the parts of `catalogue` on `board`, and takes them out of a copy of its `survey`.
    pub fn from_survey(
        survey: &Survey,
        board: &Board,
        catalogue: &PartCatalogue,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        let lookahead = &Lookahead::new(config, control);
        let is_settled = survey.active.is_empty() && survey.guns.is_empty();
        let periods = survey.objects.iter().map(|it| it.species.orbit.period());
        let max_period = periods.max().filter(|_| is_settled).unwrap_or(u64::MAX);
        let parts = catalogue.find_on(board, max_period, lookahead)?;
        Self::divide(survey.clone(), parts, board, lookahead)
    }

    /// Finds the parts of `catalogue` on `board`, and surveys the rest. Returns `None`, and saves
    /// the time of the survey, if there is clearly no part to count.
    ///
    /// `max_period` is the longest period of anything on the board, if that is known. Parts with
    /// longer periods are not looked for.
    pub fn from_board(
        board: &Board,
        max_period: Option<u64>,
        catalogue: &PartCatalogue,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        let lookahead = &Lookahead::new(config, control);
        let parts = catalogue.find_on(board, max_period.unwrap_or(u64::MAX), lookahead)?;
        let mut marked = parts.clone();
        mark_chance_parts(&mut marked, board, lookahead)?;
        if marked.iter().all(|it| it.is_ordinary_object) && !may_be_whole_board(&parts, board) {
            return Ok(None);
        }
        let survey = Survey::from_board(board, Survey::HORIZON, config, &lookahead.control)?;
        Self::divide(survey, parts, board, lookahead).map(Some)
    }

    /// Returns the part whose box is within `slack` of `cell`. Of several, that is the one with the
    /// nearest live cell.
    pub fn part_at(&self, cell: Point, slack: Coord) -> Option<&PlacedPart> {
        self.parts
            .iter()
            .filter(|placed| placed.area().grown(slack).contains(cell))
            .min_by_key(|placed| placed.distance_to(cell, self.rest.generation))
    }

    /// Returns the thing within `slack` of `cell` on `board`, which may be of a later generation.
    /// A glider may be flying through a part's box, and a part may lie within a large oscillator's,
    /// so of a part and an object this is the smaller.
    pub fn thing_at(&self, cell: Point, slack: Coord, board: &Board) -> Option<Thing<'_>> {
        let part = self
            .part_at(cell, slack)
            .filter(|placed| !placed.is_ordinary_object);
        let object = self.rest.object_at(cell, slack, board);
        let things = part
            .map(Thing::Part)
            .into_iter()
            .chain(object.map(Thing::Object));
        let smallest = things.min_by_key(|thing| thing.area_at(board.generation).cell_count());
        smallest.or_else(|| self.rest.gun_at(cell, slack).map(Thing::Gun))
    }

    /// Counts the parts that are not ordinary objects.
    pub fn tallies(&self) -> Vec<PartTally> {
        PartTally::count(self.parts.iter().filter(|it| !it.is_ordinary_object))
    }

    /// True if the board holds nothing but parts and ships.
    pub fn has_only_parts_and_ships(&self) -> bool {
        let is_ship = |object: &Object| object.kind() == ObjectKind::Ship;
        let rest = &self.rest;
        rest.active.is_empty() && rest.guns.is_empty() && rest.objects.iter().all(is_ship)
    }

    /// Divides the contents of a `survey` of `board` between these parts and the rest.
    fn divide(
        survey: Survey,
        mut parts: Vec<PlacedPart>,
        board: &Board,
        lookahead: &Lookahead,
    ) -> Result<Self> {
        let with_parts = |parts: Vec<PlacedPart>, mut rest| -> Result<Self> {
            subtract_parts(&mut rest, &parts, board, lookahead)?;
            Ok(Self { parts, rest })
        };
        parts.retain(|placed| survey.area.intersection(placed.area()).is_some());
        if !parts.is_empty() {
            remove_pieces(&mut parts, &survey);
        }
        let may_be_chance = parts.iter().any(|placed| placed.part.may_be_chance);
        if may_be_chance && may_be_whole_board(&parts, board) {
            let counting_all = with_parts(parts.clone(), survey.clone())?;
            if counting_all.has_only_parts_and_ships() {
                return Ok(counting_all);
            }
        }
        mark_chance_parts(&mut parts, board, lookahead)?;
        with_parts(parts, survey)
    }
}
