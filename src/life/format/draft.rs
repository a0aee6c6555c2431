//! A pattern that is being read: what every reader fills in, within the limits that all keep.

use std::collections::BTreeSet;

use super::limits::{MAX_CELL_BYTES, MAX_LEAVES, too_many_cells};
use super::words::parse_number;
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::cells::{Builder, Cells};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, MAX_COORD, Point, Rect};
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::{Rule, Topology};

/// Cells are added before they are moved into place, so they may lie outside the world for now.
/// From farther off than this, no legal position could bring them back.
const MAX_UNPLACED_COORD: Coord = 4 * MAX_COORD;
/// In LifeHistory and LifeSuper, a dead cell that kills whatever lives beside it.
const BOUNDARY_STATE: u32 = 6;
/// How many cells go to the builder at a time.
const WORD_CELLS: Coord = u64::BITS as Coord;

/// A reader adds cells in any order, places them, and leaves the rest to [`Self::finish`].
pub struct Draft<'a> {
    /// What the file says of the pattern.
    pub notes: Notes,
    /// Empty until [`Self::place`], unless a reader builds a tree of its own.
    pub cells: Cells,
    warnings: BTreeSet<&'static str>,
    rule: Rule,
    /// Whether the caller chose the rule, so that the file's own does not count.
    rule_is_given: bool,
    /// The rule that the file names, which says what its states mean.
    own_rule: Rule,
    generation: u64,
    builder: Builder,
    /// The length of the whole text, against which progress is measured.
    text_bytes: usize,
    control: &'a Control,
}

impl<'a> Draft<'a> {
    /// An empty pattern, under `given_rule` or else under Life until the file names a rule.
    pub fn new(given_rule: Option<Rule>, text_bytes: usize, control: &'a Control) -> Self {
        Self {
            notes: Notes::default(),
            cells: Cells::default(),
            warnings: BTreeSet::new(),
            rule: given_rule.unwrap_or_default(),
            rule_is_given: given_rule.is_some(),
            own_rule: Rule::default(),
            generation: 0,
            builder: Builder::default(),
            text_bytes,
            control,
        }
    }

    /// Tells the player, once, of something that was assumed or dropped.
    pub fn warn(&mut self, warning: &'static str) {
        self.warnings.insert(warning);
    }

    /// Fails if the reading was cancelled.
    pub fn check(&self) -> Result<()> {
        self.control.check()
    }

    /// Reports that only `bytes_left` of the text remain, and fails if the reading was cancelled.
    pub fn progress(&self, bytes_left: usize) -> Result<()> {
        let done = self.text_bytes.saturating_sub(bytes_left);
        self.control.report(done as u64, self.text_bytes as u64);
        self.check()
    }

    /// The board, as far as it is known yet.
    pub fn topology(&self) -> Topology {
        self.rule.topology
    }

    /// The states that the file's cells may have.
    pub fn states(&self) -> u16 {
        self.own_rule.states()
    }

    /// For a file that gives its board apart from its rule.
    pub fn set_topology(&mut self, topology: Topology) {
        if !self.rule_is_given {
            self.rule.topology = topology;
        }
    }

    /// Takes the rule that the file names. Under a given rule only its dialect matters, and one
    /// that we cannot run is no error.
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let rule = match text.parse::<Rule>() {
            Err(_) if self.rule_is_given => return Ok(()),
            parsed => parsed?,
        };
        self.own_rule = rule;
        if !self.rule_is_given {
            self.rule = rule;
        }
        Ok(())
    }

    /// Takes the generation that the file names, which may have commas in it.
    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation = parse_number(&text.replace(',', ""))?;
        if generation < 0 {
            return Err(Error::invalid("the generation cannot be negative"));
        }
        if generation > MAX_GENERATION.into() {
            return Err(Error::beyond_generations());
        }
        self.generation = generation as u64;
        Ok(())
    }

    /// Whether a cell in `state` is alive. What else the state meant is dropped, with a warning.
    pub fn is_alive(&mut self, state: u32) -> Result<bool> {
        if state >= self.states().into() {
            return Err(Error::invalid(format!(
                "a cell has state {state}, which this rule does not have"
            )));
        }
        if state > 1 {
            self.warn("the LifeHistory or LifeSuper markings were dropped; odd states are alive");
        }
        if state == BOUNDARY_STATE {
            self.warn("boundary cells (state 6) were dropped, so the pattern may run differently");
        }
        Ok(state % 2 == 1)
    }

    /// Adds up to 64 cells of a row. Bit `i` of `bits` is the cell `i` to the right of `start`.
    pub fn add_bits(&mut self, start: Point, bits: u64) -> Result<()> {
        if start.x.abs().max(start.y.abs()) > MAX_UNPLACED_COORD {
            return Err(Error::beyond_coordinates());
        }
        self.builder.add_bits(start, bits);
        if self.builder.bytes() > MAX_CELL_BYTES {
            return Err(too_many_cells());
        }
        self.check()
    }

    /// Adds `length` live cells in a row.
    pub fn add_run(&mut self, start: Point, length: Coord) -> Result<()> {
        // This would fail anyway, but only after taking all the memory that is allowed.
        if length / WORD_CELLS > MAX_LEAVES.into() {
            return Err(too_many_cells());
        }
        for x in (0..length).step_by(WORD_CELLS as usize) {
            let count = (length - x).min(WORD_CELLS);
            self.add_bits(start + Point::new(x, 0), u64::MAX >> (WORD_CELLS - count))?;
        }
        Ok(())
    }

    /// Turns what was added into [`Self::cells`], moved by what `offset` makes of their bounds.
    pub fn place(&mut self, offset: impl FnOnce(Rect) -> Point) -> Result<()> {
        let builder = std::mem::take(&mut self.builder);
        let cells = builder
            .finish_within(MAX_CELL_BYTES)
            .ok_or_else(too_many_cells)?;
        let bounds = cells.bounds().unwrap_or_default();
        self.cells = cells.shifted(offset(bounds));
        Ok(())
    }

    /// For cells that have no position of their own: they go to the middle of a bounded board.
    pub fn place_anywhere(&mut self) -> Result<()> {
        if self.topology().is_open() {
            self.place(|_| Point::ORIGIN)
        } else {
            self.place(|bounds| -bounds.centre())
        }
    }

    /// The pattern, with all its warnings.
    pub fn finish(self) -> Result<Pattern> {
        if !Rect::WORLD.covers(self.cells.bounds().unwrap_or_default()) {
            return Err(Error::beyond_coordinates());
        }
        let board = Board {
            cells: self.cells,
            planes: Default::default(),
            rule: self.rule,
            generation: self.generation,
        };
        let mut pattern = Pattern::new(&board, self.notes);
        let warnings = self.warnings.into_iter().map(str::to_owned);
        pattern.warnings.extend(warnings);
        Ok(pattern)
    }
}
