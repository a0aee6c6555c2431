//! Decides, wherever a survey and the search for parts have found the same cells, which of the two
//! keeps them.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::part::PartKind;
use super::placed::PlacedPart;
use crate::life::analysis::objects::{Object, PlacedGun, Survey, combined_cells};
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};

/// The distance from a part's box within which cells that do not last are taken for its work.
const WORK_MARGIN: Coord = 6;
/// The generations, from now, at which an object near a part must be intact not to be taken for a
/// stage of its work. A ship is held only to the first, since it may be the part's next input.
const TEST_TIMES: [u64; 3] = [4, 19, 37];

/// Some parts, filed under each cell that they have at one generation.
struct PartsByCell<'a> {
    parts: HashMap<Point, &'a PlacedPart>,
    generation: u64,
}

impl<'a> PartsByCell<'a> {
    /// Files these parts under the cells that they have at this generation.
    fn new(parts: &'a [PlacedPart], generation: u64) -> Self {
        let entries = |placed: &'a PlacedPart| {
            let cells = placed.points_at(generation);
            cells.map(move |cell| (cell, placed))
        };
        let parts = parts.iter().flat_map(entries).collect();
        Self { parts, generation }
    }

    /// Returns the parts that share a cell with `object`. A part may be listed more than once.
    fn overlapping(&self, object: &Object) -> Vec<&'a PlacedPart> {
        let cells = object.cells_at(self.generation);
        cells
            .filter_map(|cell| self.parts.get(&cell).copied())
            .collect()
    }
}

/// Removes the parts that are only pieces of something in `survey`: any part of a named object that
/// [stays whole](stays_whole), and a common part of an unnamed one or of a gun that is no known
/// part.
pub fn remove_pieces(parts: &mut Vec<PlacedPart>, survey: &Survey) {
    let now = survey.generation;
    for gun in &survey.guns {
        if !is_built_on_known_gun(gun, parts) {
            parts.retain(|placed| !placed.part.is_common() || !gun.area.covers(placed.area()));
        }
    }
    let by_cell = PartsByCell::new(parts, now);
    // No two parts share a cell, so one cell is enough to tell which part is meant.
    let first_cell = |placed: &PlacedPart| placed.points_at(now).next();
    let mut pieces = HashSet::default();
    for object in &survey.objects {
        let overlapping = by_cell.overlapping(object);
        if !overlapping.is_empty() && stays_whole(object, &overlapping) {
            let is_piece = |it: &&PlacedPart| object.species.name.is_some() || it.part.is_common();
            pieces.extend(overlapping.into_iter().filter(is_piece).map(first_cell));
        }
    }
    parts.retain(|placed| !pieces.contains(&first_cell(placed)));
}

/// Takes those `parts` that are not ordinary objects out of a `survey` of `board`, together with
/// the reactions inside them. Whatever else was in the same gun or object is surveyed again.
pub fn subtract_parts(
    survey: &mut Survey,
    parts: &[PlacedPart],
    board: &Board,
    lookahead: &Lookahead,
) -> Result<()> {
    let counted = parts
        .iter()
        .filter(|it| !it.is_ordinary_object)
        .collect_vec();
    if counted.is_empty() {
        return Ok(());
    }
    let now = survey.generation;
    let removed = remove_guns(survey, parts, board).union(&remove_objects(survey, parts));
    let without = |cells: Cells, placed: &&PlacedPart| cells.without(&placed.cells_at(now));
    let leftovers = board.with_cells(&counted.iter().fold(removed, without));
    let Lookahead { config, control } = lookahead;
    let found = Survey::from_board(&leftovers, Survey::HORIZON, *config, control)?;
    survey.objects.extend(found.objects);
    survey.active = survey.active.union(&found.active);
    remove_reactions(survey, &counted, board, lookahead)
}

/// True if a gun that a survey has found holds one of `parts` that is a gun of the same period. It
/// may hold more, such as reflectors in that gun's stream.
fn is_built_on_known_gun(found: &PlacedGun, parts: &[PlacedPart]) -> bool {
    let periods = [found.gun.period, found.gun.full_period];
    parts.iter().any(|placed| {
        placed.part.kind == PartKind::Gun
            && periods.contains(&placed.part.period())
            && found.area.contains(placed.area().centre())
    })
}

/// Removes from a `survey` of `board` the guns that are built on one of `parts`, and returns their
/// cells.
fn remove_guns(survey: &mut Survey, parts: &[PlacedPart], board: &Board) -> Cells {
    let mut removed = Cells::default();
    for gun in survey
        .guns
        .extract_if(.., |gun| is_built_on_known_gun(gun, parts))
    {
        removed = removed.union(&board.cells.inside(gun.area));
    }
    if removed.is_empty() {
        return removed;
    }
    removed.without(&combined_cells(&survey.objects, survey.generation).union(&survey.active))
}

/// Removes from `survey` the objects that are better seen as some of `parts`, and returns their
/// cells.
fn remove_objects(survey: &mut Survey, parts: &[PlacedPart]) -> Cells {
    let by_cell = PartsByCell::new(parts, survey.generation);
    let is_replaced = |object: &mut Object| {
        let overlapping = by_cell.overlapping(object);
        overlapping.iter().any(|it| !it.is_ordinary_object) && !stays_whole(object, &overlapping)
    };
    let removed = survey.objects.extract_if(.., is_replaced).collect_vec();
    combined_cells(&removed, survey.generation)
}

/// Removes from a `survey` of `board` the active cells and the short-lived objects that are close
/// to one of `parts`, since they are only a stage of its work.
fn remove_reactions(
    survey: &mut Survey,
    parts: &[&PlacedPart],
    board: &Board,
    lookahead: &Lookahead,
) -> Result<()> {
    let now = survey.generation;
    let near_parts = parts.iter().fold(Cells::default(), |near, placed| {
        near.union(&Cells::filled(placed.area().grown(WORK_MARGIN)))
    });
    let mut later = Vec::new();
    let boards = lookahead.boards_after(board, TEST_TIMES.into_iter());
    for (elapsed, copy) in TEST_TIMES.into_iter().zip(boards) {
        later.push(Board {
            generation: now + elapsed,
            ..copy?
        });
    }
    survey.objects.retain(|object| {
        let is_ship = object.kind() == ObjectKind::Ship;
        let tests = if is_ship { &later[..1] } else { &later };
        let is_near = near_parts.contains(object.area_at(now).centre());
        !is_near || tests.iter().all(|board| object.is_intact_on(board))
    });
    survey.active = survey.active.without(&near_parts);
    Ok(())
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
