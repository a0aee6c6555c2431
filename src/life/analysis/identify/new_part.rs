//! Adds a pattern of the player's to a catalogue of parts, if it is a part that is not known yet.

use super::repeating::RepeatingPattern;
use crate::life::analysis::growth::{QUICK_GUN_LIMIT, find_gun};
use crate::life::analysis::parts::{Inventory, Part, PartCatalogue, PartKind};
use crate::life::analysis::scope::can_prove_growth;
use crate::life::analysis::shape::{Lookahead, ObjectKind, period_within};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::Coord;

/// The least population of a new part. A smaller pattern would turn up all over a random board.
const MIN_POPULATION: u128 = 12;
/// The greatest population of a new part.
const MAX_POPULATION: u128 = 3000;
/// The longest side of a new part.
const MAX_SIDE: Coord = 512;
/// The longest period of a new part.
const MAX_PERIOD: u64 = 512;

/// Returns `catalogue` with the pattern on `board` added under `name`, which may be empty.
///
/// Returns `None` unless the pattern is a still life, an oscillator or a gun of a moderate size. An
/// object that has a name is left out too, and so is a pattern of known parts and nothing else.
pub fn learn_part(
    catalogue: &PartCatalogue,
    name: &str,
    board: &Board,
    config: EngineConfig,
    control: &Control,
) -> Result<Option<PartCatalogue>> {
    let side = board.cells.bounds().unwrap_or_default().longest_side();
    let is_moderate = (MIN_POPULATION..=MAX_POPULATION).contains(&board.cells.population());
    let has_b0 = board.rule.is_inverted(1);
    if !is_moderate || side > MAX_SIDE || has_b0 || !can_prove_growth(board) {
        return Ok(None);
    }
    let rule = board.rule.without_marks().unbounded();
    let board = &Board::new(&board.cells.moved_to_origin(), rule, 0);
    let lookahead = &Lookahead::new(config, control);
    let Some((kind, period)) = kind_and_period(board, lookahead)? else {
        return Ok(None);
    };
    if let Some(known) = Inventory::from_board(board, None, catalogue, config, control)? {
        // A gun is more than its parts, unless one of them is a gun.
        let has_gun = known.parts.iter().any(|it| it.part.kind == PartKind::Gun);
        if known.has_only_parts_and_ships() && (has_gun || kind != PartKind::Gun) {
            return Ok(None);
        }
    }
    let part = Part::from_player(name, kind, board, period, lookahead)?;
    Ok(part.map(|part| catalogue.with_part(part)))
}

/// Returns the kind and the period of the part that a pattern is, if it is a gun, or stays in place
/// and has no name as an object.
fn kind_and_period(board: &Board, lookahead: &Lookahead) -> Result<Option<(PartKind, u64)>> {
    let Lookahead { config, control } = lookahead;
    if let Some(cycle) = period_within(board, None, MAX_PERIOD, *config, control)? {
        let is_new = cycle.kind() != ObjectKind::Ship
            && RepeatingPattern::describe(board, cycle, lookahead)?
                .name
                .is_none();
        return Ok(is_new.then_some((PartKind::Unknown, cycle.period)));
    }
    let gun = find_gun(board, QUICK_GUN_LIMIT, *config, control)?;
    let gun = gun.filter(|gun| gun.built_after.is_none());
    Ok(gun.map(|gun| (PartKind::Gun, gun.full_period)))
}
