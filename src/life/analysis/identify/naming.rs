//! Gives an identified pattern its name, and lists the parts that it contains.

use super::identity::{Identity, PatternClass};
use crate::life::analysis::parts::{Inventory, PartCatalogue};
use crate::life::analysis::shape::{Lookahead, ObjectKind};
use crate::life::board::Board;
use crate::life::built_in::entries_of;
use crate::life::error::Result;
use crate::life::geometry::Isometry;

/// The greatest population of a pattern in which parts are looked for.
const MAX_POPULATION: u128 = 250_000;
/// The last generation of a built-in puffer, or other growing pattern, that still has its name.
const MAX_GROWER_AGE: u64 = 512;

/// Fills in the name and the parts of the pattern on `board`, whose class is known already.
pub fn add_names(
    identity: &mut Identity,
    board: &Board,
    catalogue: &PartCatalogue,
    lookahead: &Lookahead,
) -> Result<()> {
    let (name, period) = match &identity.class {
        PatternClass::Repeating(repeating) => (repeating.name, Some(repeating.cycle.period)),
        PatternClass::Gun(gun) => (gun.name, None),
        _ => (library_name(identity, board, lookahead)?, None),
    };
    identity.name = name.map(str::to_owned);
    let period_in_place = match &identity.class {
        PatternClass::Repeating(repeating) if repeating.kind() != ObjectKind::Ship => period,
        PatternClass::Gun(gun) => Some(gun.full_period),
        _ => None,
    };
    if identity.population > MAX_POPULATION || (name.is_some() && period_in_place.is_none()) {
        return Ok(());
    }
    let Lookahead { config, control } = lookahead;
    let max_period = period.or(period_in_place);
    let inventory = Inventory::from_board(board, max_period, catalogue, *config, control)?;
    let Some(inventory) = inventory else {
        return Ok(());
    };
    let sole_part = match &inventory.parts[..] {
        [only] if inventory.has_only_parts_and_ships() => Some(&only.part),
        _ => None,
    };
    let sole_part = sole_part.filter(|part| Some(part.period()) == period_in_place);
    match sole_part {
        Some(part) if name.is_none() && !part.name.is_empty() => {
            identity.name = Some(part.name.clone());
        }
        // The pieces of an object that has a name are not named on their own.
        None if name.is_some() && period.is_some() => return Ok(()),
        _ => {}
    }
    identity.parts = inventory.tallies();
    Ok(())
}

/// Returns the name of the built-in pattern that `board` holds in some orientation, among those
/// that settle or grow. A growing one may have been run for a while.
fn library_name(
    identity: &Identity,
    board: &Board,
    lookahead: &Lookahead,
) -> Result<Option<&'static str>> {
    let (heading, max_age) = match identity.class {
        _ if !board.rule.is_life() || identity.population > MAX_POPULATION => return Ok(None),
        PatternClass::Transient { .. } => ("Patterns that settle", 0),
        _ => ("Puffers and more", MAX_GROWER_AGE),
    };
    let summary = identity.summary();
    let cells = board.cells.moved_to_origin();
    // Only a pattern that is claimed to do what this one does can be the same. The test of
    // the claims checks that each of these patterns is named.
    for entry in entries_of(heading).iter().filter(|it| it.claim == summary) {
        let start = entry.open(None)?.board;
        for later in lookahead
            .for_single_steps()
            .boards_after(&start, 0..=max_age)
        {
            let later = later?.cells;
            let is_same = |isometry| later.transformed(isometry).moved_to_origin() == cells;
            if later.population() == cells.population() && Isometry::all().any(is_same) {
                return Ok(Some(entry.name));
            }
        }
    }
    Ok(None)
}
