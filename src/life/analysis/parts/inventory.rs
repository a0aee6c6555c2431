//! A board as a builder sees it: its parts, and whatever else is on it.

use foldhash::HashMap;
use itertools::Itertools;

use super::catalogue::PartCatalogue;
use super::leaf_map::LeafMap;
use super::part::PartKind;
use super::placed::{PartTally, PlacedPart};
use crate::life::analysis::objects::{Object, PlacedGun, Survey, combined_cells};
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// The distance from a part's box within which cells that do not last are taken for its work.
const WORK_MARGIN: Coord = 6;
/// The generations, from now, at which an object near a part must be intact not to be taken for a
/// stage of its work. A ship is held only to the first, since it may be the part's next input.
const TEST_TIMES: [u64; 3] = [4, 19, 37];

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

    /// Returns the inventory of a board that has not been surveyed, or `None` if it has no parts
    /// but those of chance, which takes no survey to find. `max_period` is the longest period of
    /// anything on the board, if the board is known to have ended.
    pub fn from_board(
        board: &Board,
        max_period: Option<u64>,
        catalogue: &PartCatalogue,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Self>> {
        let lookahead = &Lookahead::new(config, control);
        let parts = catalogue.find_on(board, max_period.unwrap_or(u64::MAX), lookahead)?;
        let population = board.cells.population();
        if parts.iter().all(|it| it.part.may_be_chance(population)) {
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
        PartTally::count(self.counted_parts())
    }

    /// True if the board holds nothing but parts and ships.
    pub fn has_only_parts_and_ships(&self) -> bool {
        let is_ship = |object: &Object| object.kind() == ObjectKind::Ship;
        let rest = &self.rest;
        rest.active.is_empty() && rest.guns.is_empty() && rest.objects.iter().all(is_ship)
    }

    /// Yields the parts that are not ordinary objects.
    fn counted_parts(&self) -> impl Iterator<Item = &PlacedPart> {
        let parts = self.parts.iter();
        parts.filter(|placed| !placed.is_ordinary_object)
    }

    /// Divides the contents of a survey of `board` between these parts and the rest.
    fn divide(
        rest: Survey,
        mut parts: Vec<PlacedPart>,
        board: &Board,
        lookahead: &Lookahead,
    ) -> Result<Self> {
        parts.retain(|placed| rest.area.intersection(placed.area()).is_some());
        let mut inventory = Self { parts, rest };
        if inventory.parts.is_empty() {
            return Ok(inventory);
        }
        let opened_guns = inventory.open_guns(board);
        let opened_objects = inventory.open_objects(board);
        if inventory.counted_parts().next().is_some() {
            let opened = opened_guns.union(&opened_objects);
            inventory.sort_leftovers(&opened, board, lookahead)?;
        }
        Ok(inventory)
    }

    /// Removes each of the survey's guns that is a known gun of the same period, perhaps with other
    /// parts in its stream, and returns their cells. Any other gun keeps its common parts.
    fn open_guns(&mut self, board: &Board) -> Cells {
        let Self { parts, rest } = self;
        let is_known = |found: &mut PlacedGun| {
            parts.iter().any(|placed| {
                let is_gun = placed.part.kind == PartKind::Gun;
                let periods = [found.gun.period, found.gun.full_period];
                is_gun
                    && periods.contains(&placed.part.period())
                    && found.area.contains(placed.area().centre())
            })
        };
        let mut opened = Cells::default();
        for gun in rest.guns.extract_if(.., is_known) {
            opened = opened.union(&board.cells.inside(gun.area));
        }
        for gun in &rest.guns {
            parts.retain(|placed| !placed.part.is_common() || !gun.area.covers(placed.area()));
        }
        if opened.is_empty() {
            return opened;
        }
        let others = combined_cells(&rest.objects, rest.generation).union(&rest.active);
        opened.without(&others)
    }

    /// Settles each overlap between the survey's objects and the parts, and returns the cells of
    /// the objects that gave way. Also marks the parts that stay ordinary objects.
    fn open_objects(&mut self, board: &Board) -> Cells {
        let Self { parts, rest } = self;
        let now = rest.generation;
        let mut part_of_cell = HashMap::default();
        for (index, placed) in parts.iter().enumerate() {
            part_of_cell.extend(placed.points_at(now).map(|cell| (cell, index)));
        }
        let mut is_absorbed = vec![false; parts.len()];
        let mut contested = Vec::new();
        for (index, object) in rest.objects.iter().enumerate() {
            let owner = |cell| part_of_cell.get(&cell).copied();
            let overlapping = object.cells_at(now).filter_map(owner).sorted().dedup();
            let overlapping = overlapping.collect_vec();
            if overlapping.is_empty() {
                continue;
            }
            if !stays_whole(
                object,
                &overlapping.iter().map(|&it| &parts[it]).collect_vec(),
            ) {
                contested.push((index, overlapping));
                continue;
            }
            for part in overlapping {
                is_absorbed[part] |= object.species.name.is_some() || parts[part].part.is_common();
            }
        }

        let mut kept = parts.iter().zip(&is_absorbed).filter(|&(_, &gone)| !gone);
        let is_machine = kept.any(|(it, _)| !it.part.may_be_chance(board.cells.population()));
        if !is_machine {
            let cells = LeafMap::new(&board.cells);
            for placed in parts.iter_mut() {
                placed.is_ordinary_object = placed.is_whole(&cells, now);
            }
        }
        let mut gives_way = vec![false; rest.objects.len()];
        for (index, overlapping) in contested {
            let is_counted = |&part: &usize| !is_absorbed[part] && !parts[part].is_ordinary_object;
            gives_way[index] = overlapping.iter().any(is_counted);
        }
        let (mut gives_way, mut is_absorbed) = (gives_way.into_iter(), is_absorbed.into_iter());
        parts.retain(|_| is_absorbed.next() == Some(false));
        let opened = rest
            .objects
            .extract_if(.., |_| gives_way.next() == Some(true));
        combined_cells(&opened.collect_vec(), now)
    }

    /// Surveys what the parts leave of the `opened` objects and guns, and adds it to the rest. Then
    /// removes from the rest whatever is only a stage of a part's work.
    fn sort_leftovers(
        &mut self,
        opened: &Cells,
        board: &Board,
        lookahead: &Lookahead,
    ) -> Result<()> {
        let now = self.rest.generation;
        let remove = |cells: Cells, placed: &PlacedPart| cells.without(&placed.cells_at(now));
        let leftovers = board.with_cells(&self.counted_parts().fold(opened.clone(), remove));
        let Lookahead { config, control } = lookahead;
        let found = Survey::from_board(&leftovers, Survey::HORIZON, *config, control)?;
        let areas = self.counted_parts().map(PlacedPart::area);
        let near_parts = areas.fold(Cells::default(), |near, area| {
            near.union(&Cells::filled(area.grown(WORK_MARGIN)))
        });
        let mut later = Vec::new();
        let boards = lookahead.boards_after(board, TEST_TIMES.into_iter());
        for (elapsed, copy) in TEST_TIMES.into_iter().zip(boards) {
            later.push(Board {
                generation: now + elapsed,
                ..copy?
            });
        }

        let rest = &mut self.rest;
        rest.objects.extend(found.objects);
        rest.objects.retain(|object| {
            let is_ship = object.kind() == ObjectKind::Ship;
            let tests = if is_ship { &later[..1] } else { &later };
            let is_near = near_parts.contains(object.area_at(now).centre());
            !is_near || tests.iter().all(|board| object.is_intact_on(board))
        });
        rest.active = rest.active.union(&found.active).without(&near_parts);
        Ok(())
    }
}

/// True if an object that shares cells with these parts is better seen as one thing. It is if it
/// has a name and is the larger, or if it is an oscillator that merely has eaters in it.
fn stays_whole(object: &Object, parts: &[&PlacedPart]) -> bool {
    let phases = &object.species.orbit.phases;
    let size = phases.iter().map(Vec::len).max().unwrap_or(0);
    let has_name = object.species.name.is_some();
    parts.iter().all(|PlacedPart { part, .. }| match part.kind {
        PartKind::Oscillator => has_name && size >= part.size,
        PartKind::Eater => size > part.size,
        _ => has_name && size > part.size,
    })
}
