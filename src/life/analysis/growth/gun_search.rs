//! Picks out the guns on a surveyed board, which may hold anything else besides.
//!
//! A survey leaves the working parts of a gun as active cells, so those are searched for
//! [`Candidate`]s. In some phases a working part looks like a ship or an oscillator for a few
//! generations, and the survey lists it as one. So objects that are about to change are searched
//! too.
//!
//! A gun is proved in isolation. As with any object of a survey, finding it does not say that
//! nothing will ever hit it.

use super::gun_candidates::{Candidate, find_candidates};
use crate::life::analysis::objects::{EdgeEffects, Gun, Object, PlacedGun, Survey, combined_cells};
use crate::life::analysis::scope::is_clear_of_walls;
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};

/// The number of generations that an object must last, not to be taken for a working part of a gun.
/// It is prime, so that such a part is seldom back in the same phase by then.
const OBJECT_TEST_GENERATIONS: u64 = 61;
/// The number of active cells above which a board is too busy to be searched for guns.
const MAX_ACTIVE_CELLS: u128 = 10_000;
/// The distance from a suspected part of a gun within which the gun's other parts are looked for
/// first.
const SMALL_GUN_RADIUS: Coord = 128;
/// The distance from a suspected part of a gun within which the other parts of a large gun are
/// looked for.
const LARGE_GUN_RADIUS: Coord = 384;
/// The distance by which the ships that travel inside a large gun may leave the box round its other
/// parts.
const SHIP_PATH_MARGIN: Coord = 32;
/// The number of candidates that may turn out not to be guns before the search ends.
const MAX_FAILURES: usize = 4;
/// The guns that a census lists on their own even where distant parts make a larger gun of them.
const BASIC_GUNS: [&str; 2] = ["Gosper glider gun", "Simkin glider gun"];

/// The distance from a gun within which there must be no wall, since guns are proved without walls.
const WALL_MARGIN: Coord = 32;
/// The distance from a gun within which no edge or join may change a cell, since its sparks may
/// reach so far.
const SPARK_MARGIN: Coord = 8;

/// Finds the guns on `board`, and adds them to `survey`, which must be a survey of that board.
/// Their parts are removed from its objects and active cells, but the ships that have left them
/// stay.
pub fn find_guns(
    survey: &mut Survey,
    board: &Board,
    config: EngineConfig,
    control: &Control,
) -> Result<()> {
    debug_assert_eq!(
        survey.generation, board.generation,
        "the survey is of another board"
    );
    if survey.active.population() > MAX_ACTIVE_CELLS {
        return Ok(());
    }
    let lookahead = &Lookahead::new(config, control);
    let mut untried = changing_cells(survey, board, lookahead)?;
    let Some(changing_area) = untried.bounds() else {
        return Ok(());
    };
    let unmarked = &board.without_marks();
    let nearby = cut_out(survey, unmarked, changing_area.grown(SMALL_GUN_RADIUS));
    let mut failures = 0;
    for candidate in find_candidates(&nearby, &untried, lookahead)? {
        if !untried.contains(candidate.cluster.cells[0]) {
            continue;
        }
        if let Some((gun, cells)) = find_whole_gun(survey, &candidate, unmarked, lookahead)? {
            untried = untried.without(&cells);
            let area = gun_bounds(survey, &gun, &unmarked.with_cells(&cells), lookahead)?;
            if is_undisturbed(&gun, area, board, lookahead)? {
                survey.add_gun(PlacedGun { gun, area }, &cells);
                continue;
            }
        }
        failures += 1;
        if failures == MAX_FAILURES {
            break;
        }
    }
    Ok(())
}

/// Returns the gun that a recurring cluster of cells is part of, if any, with the gun's cells. A
/// large gun is preferred to a smaller one that it is built of, unless the smaller one is among the
/// [`BASIC_GUNS`].
fn find_whole_gun(
    survey: &Survey,
    candidate: &Candidate,
    board: &Board,
    lookahead: &Lookahead,
) -> Result<Option<(Gun, Cells)>> {
    let try_area = |area| candidate.isolate_gun(&cut_out(survey, board, area), lookahead);
    let near = candidate.cluster.area.grown(SMALL_GUN_RADIUS);
    let small = try_area(near)?;
    let is_basic = |gun: &Gun| gun.name.is_some_and(|name| BASIC_GUNS.contains(&name));
    if small.as_ref().is_some_and(|(gun, _)| is_basic(gun)) {
        return Ok(small);
    }
    let far = candidate.cluster.area.grown(LARGE_GUN_RADIUS);
    let stationary_bounds = survey.bounds_without_ships().unwrap_or(near);
    match far.intersection(stationary_bounds.grown(SHIP_PATH_MARGIN)) {
        Some(wide) if !near.covers(wide) => Ok(try_area(wide)?.or(small)),
        _ => Ok(small),
    }
}

/// Returns the cells that may be working parts of guns: the survey's active cells, and those of its
/// objects that do not last for [`OBJECT_TEST_GENERATIONS`].
fn changing_cells(survey: &Survey, board: &Board, lookahead: &Lookahead) -> Result<Cells> {
    let later = lookahead.board_after(board, OBJECT_TEST_GENERATIONS)?;
    let is_gone = |object: &&Object| !object.is_intact_on(&later);
    let cells = combined_cells(survey.objects.iter().filter(is_gone), survey.generation);
    // A board with too many short-lived objects is still searched for its active cells.
    if cells.population() > MAX_ACTIVE_CELLS {
        return Ok(survey.active.clone());
    }
    Ok(survey.active.union(&cells.inside(survey.area)))
}

/// Returns the part of `board` in `area`, to be tested as a gun. Objects that lie across the edge
/// of `area` are left out, because half a ship would explode and destroy the ships near it.
fn cut_out(survey: &Survey, board: &Board, area: Rect) -> Board {
    let is_cut = |object: &&Object| {
        let own = object.area_at(survey.generation);
        !area.covers(own) && area.intersection(own).is_some()
    };
    let cut = combined_cells(survey.objects.iter().filter(is_cut), survey.generation);
    board.with_cells(&board.cells.inside(area).without(&cut))
}

/// Returns the bounding box of a gun that is `alone` on a board, without the ships that have left
/// it. A ship that does not survive the next period is a working part, and has not left.
fn gun_bounds(survey: &Survey, gun: &Gun, alone: &Board, lookahead: &Lookahead) -> Result<Rect> {
    let unbounded = alone.with_rule(alone.rule.unbounded());
    let later = lookahead.board_after(&unbounded, gun.full_period)?;
    let has_left =
        |object: &&Object| object.kind() == ObjectKind::Ship && object.is_intact_on(&later);
    let ships = combined_cells(survey.objects.iter().filter(has_left), survey.generation);
    Ok(alone.cells.without(&ships).bounds().unwrap_or_default())
}

/// True if no wall, edge or join of `board` disturbs the gun in `area`, so that it works as it does
/// on the unbounded board where it was proved.
fn is_undisturbed(gun: &Gun, area: Rect, board: &Board, lookahead: &Lookahead) -> Result<bool> {
    if !is_clear_of_walls(&board.walls(), area.grown(WALL_MARGIN)) {
        return Ok(false);
    }
    let range = area.grown(SPARK_MARGIN + Coord::from(gun.full_period));
    if board.rule.topology.area().covers(range) {
        return Ok(true);
    }
    let effects = EdgeEffects::measure(board, gun.full_period, lookahead)?;
    Ok(!effects.affect_area(area.grown(SPARK_MARGIN)))
}

#[cfg(test)]
mod tests {
    use super::BASIC_GUNS;
    use crate::life::built_in::entries_of;

    #[test]
    fn each_basic_gun_is_the_title_of_a_built_in_gun() {
        for title in BASIC_GUNS {
            let mut guns = entries_of("Guns").iter();
            assert!(guns.any(|gun| gun.name == title), "{title}");
        }
    }
}
