//! The built-in patterns that a machine puzzle may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::{Error, Result};
use crate::life::fitting::{Piece, Role};
use crate::life::geometry::Isometry;
use crate::life::library;
use crate::life::pattern::Pattern;
use crate::life::text::quoted;

/// Every gun's and part's period in a machine must divide this number.
pub const COMMON_PERIOD: u64 = 120;
/// The most live cells of a pattern in a machine.
const MAX_POPULATION: u128 = 200;

/// The kinds that have been studied so far, by name. The built-in puzzles name the same few
/// patterns a hundred times, and are all read when the menu first opens.
static STUDIED: Mutex<BTreeMap<&str, Arc<PieceKind>>> = Mutex::new(BTreeMap::new());

/// A built-in gun, part or spaceship, with what a machine puzzle needs to know about it.
#[derive(Debug)]
pub struct PieceKind {
    /// The pattern.
    pub pattern: Arc<Pattern>,
    /// True if the pattern is a gun.
    pub is_gun: bool,
    /// True if the pattern is a gun or a part with no ship on its way to it, as one in a tray must
    /// be.
    pub(super) is_bare: bool,
    /// The pattern in each generation of its period, turned in every way and moved to the origin.
    shapes: Vec<Cells>,
}

impl PieceKind {
    /// Returns the built-in pattern of this name. Fails unless it is a small spaceship, or a small
    /// part or gun whose period suits the others.
    pub(super) fn named(name: &str) -> Result<Arc<Self>> {
        let entry = library::find(name.trim())?;
        if let Some(known) = STUDIED.lock().get(entry.name) {
            return Ok(known.clone());
        }
        let kind = Self::study(entry.open(None)?)?.ok_or_else(|| {
            Error::invalid(format!(
                "{} cannot be used; a machine takes spaceships, and parts and guns whose period \
                 divides {COMMON_PERIOD}, of up to {MAX_POPULATION} cells",
                quoted(entry.name)
            ))
        })?;
        Ok(STUDIED
            .lock()
            .entry(entry.name)
            .or_insert(kind.into())
            .clone())
    }

    /// True if `piece` is a copy of this pattern, in any orientation and phase.
    pub fn is_shape_of(&self, piece: &Cells) -> bool {
        self.shapes.contains(&piece.moved_to_origin())
    }

    /// Finds out what a pattern is, or returns `None` if a machine cannot use it.
    fn study(pattern: Pattern) -> Result<Option<Self>> {
        let cells = &pattern.board.cells;
        if cells.population() > MAX_POPULATION {
            return Ok(None);
        }
        let piece = Piece::study(&pattern.board, &Control::default())?;
        let period = piece.period() as u64;
        if piece.role != Role::Ship && !COMMON_PERIOD.is_multiple_of(period) {
            return Ok(None);
        }
        let (mut shapes, mut phase) = (Vec::new(), cells.clone());
        for _ in 0..period {
            shapes.extend(Isometry::all().map(|turn| phase.transformed(turn).moved_to_origin()));
            phase = stepped(&phase, 1)?;
        }
        Ok(Some(Self {
            is_gun: piece.role == Role::Gun,
            is_bare: piece.role != Role::Ship && piece.board.cells == *cells,
            pattern: pattern.into(),
            shapes,
        }))
    }
}

/// Returns these cells after some generations of Conway's Life.
pub fn stepped(cells: &Cells, generations: u64) -> Result<Cells> {
    let (board, control) = (Board::default().with_cells(cells), Control::default());
    Ok(advance_board(&board, generations, EngineConfig::default(), &control)?.cells)
}
