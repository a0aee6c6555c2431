//! A pattern that is being read: what every reader fills in, and the limits that all of them keep.

use std::collections::BTreeSet;

use super::limits::{MAX_CELL_BYTES, too_many_cells};
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::cells::{Builder, Cells, Tree};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, MAX_COORD, Point, Rect};
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::{Dialect, Rule, Topology, parse_with_dialect};
use crate::life::text::excerpt;

/// The warning for a run of length 0, which no program writes on purpose.
pub const ZERO_COUNT: &str = "a count of 0 was taken for 1, as Golly takes it";

pub struct Draft<'a> {
    pub notes: Notes,
    pub warnings: BTreeSet<&'static str>,
    pub cells: Cells,
    rule: Rule,
    rule_is_given: bool,
    pub dialect: Dialect,
    generation: u64,
    builder: Builder,
    length: usize,
    control: &'a Control,
}

impl<'a> Draft<'a> {
    pub fn new(given_rule: Option<Rule>, length: usize, control: &'a Control) -> Self {
        Self {
            notes: Notes::default(),
            warnings: BTreeSet::new(),
            cells: Cells::default(),
            rule: given_rule.unwrap_or_default(),
            rule_is_given: given_rule.is_some(),
            dialect: Dialect::default(),
            generation: 0,
            builder: Builder::default(),
            length,
            control,
        }
    }

    /// Tells the player, once, of something that was assumed or dropped.
    pub fn warn(&mut self, warning: &'static str) {
        self.warnings.insert(warning);
    }

    pub fn check(&self) -> Result<()> {
        self.control.check()
    }

    /// Reports that only `left` bytes of the text remain.
    pub fn progress(&self, left: usize) -> Result<()> {
        self.control
            .report(self.length.saturating_sub(left) as u64, self.length as u64);
        self.check()
    }

    pub fn topology(&self) -> Topology {
        self.rule.topology
    }

    pub fn set_topology(&mut self, topology: Topology) {
        if !self.rule_is_given {
            self.rule.topology = topology;
        }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        match parse_with_dialect(text) {
            Ok((_, dialect)) if self.rule_is_given => self.dialect = dialect,
            Err(_) if self.rule_is_given => {}
            parsed => (self.rule, self.dialect) = parsed?,
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation = number(&text.replace(',', ""))?;
        if generation < 0 {
            return Err(Error::invalid("the generation cannot be negative"));
        }
        self.generation = u64::try_from(generation)
            .ok()
            .filter(|&at| at <= MAX_GENERATION)
            .ok_or_else(Error::beyond_generations)?;
        Ok(())
    }

    /// Whether a cell in `state` is alive.
    pub fn is_alive(&mut self, state: u32) -> Result<bool> {
        if state > 1 {
            if state >= self.dialect.states() {
                return Err(Error::invalid(format!(
                    "a cell has state {state}, which this rule does not have"
                )));
            }
            self.warnings
                .insert("the LifeHistory or LifeSuper markings were dropped; odd states are alive");
        }
        if state == 6 {
            self.warnings.insert(
                "boundary cells (state 6) were dropped, so the pattern may run differently",
            );
        }
        Ok(state % 2 == 1)
    }

    /// Bit `i` of `bits` is the cell `i` to the right of `start`.
    pub fn add_bits(&mut self, start: Point, bits: u64) -> Result<()> {
        if start.x.abs().max(start.y.abs()) > 4 * MAX_COORD {
            return Err(Error::beyond_coordinates());
        }
        self.builder.add_bits(start, bits);
        if self.builder.bytes() > MAX_CELL_BYTES {
            Err(too_many_cells())
        } else {
            self.check()
        }
    }

    pub fn add_run(&mut self, start: Point, length: Coord) -> Result<()> {
        if length / 64 > (MAX_CELL_BYTES / Tree::LEAF_BYTES) as Coord {
            return Err(too_many_cells());
        }
        let word = |x: Coord| u64::MAX >> (64 - (length - x).min(64));
        (0..length)
            .step_by(64)
            .try_for_each(|x| self.add_bits(start + Point::new(x, 0), word(x)))
    }

    /// Turns what was added into [`Self::cells`], moved by what `offset` makes of their bounds.
    pub fn place(&mut self, offset: impl FnOnce(Rect) -> Point) -> Result<()> {
        let cells = std::mem::take(&mut self.builder)
            .finish_within(MAX_CELL_BYTES)
            .ok_or_else(too_many_cells)?;
        self.cells = cells.shifted(offset(cells.bounds().unwrap_or_default()));
        Ok(())
    }

    /// For cells that have no position of their own: they go to the middle of a bounded board.
    pub fn place_anywhere(&mut self) -> Result<()> {
        let is_open = self.topology().is_open();
        self.place(|bounds| {
            if is_open {
                Point::ORIGIN
            } else {
                -bounds.centre()
            }
        })
    }

    pub fn finish(self) -> Result<Pattern> {
        if self
            .cells
            .bounds()
            .is_some_and(|bounds| !Rect::WORLD.covers(bounds))
        {
            return Err(Error::beyond_coordinates());
        }
        let board = Board {
            cells: self.cells,
            rule: self.rule,
            generation: self.generation,
        };
        let mut pattern = Pattern::new(&board, self.notes);
        pattern
            .warnings
            .extend(self.warnings.into_iter().map(str::to_owned));
        Ok(pattern)
    }
}

/// A whole number. One that is past every limit comes back as some number that still is.
pub fn number(text: &str) -> Result<Coord> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::invalid(format!(
            "expected a whole number, found \"{}\"",
            excerpt(text, 30)
        )));
    }
    let size = digits.parse().unwrap_or(Coord::MAX).min(MAX_COORD << 8);
    Ok(if text.starts_with('-') { -size } else { size })
}

/// Two numbers, with spaces or a comma between them.
pub fn point(text: &str) -> Result<Point> {
    let mut parts = text
        .split(|sign: char| sign == ',' || sign.is_whitespace())
        .filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some(x), Some(y), None) => Ok(Point::new(number(x)?, number(y)?)),
        _ => Err(Error::invalid(format!(
            "expected two coordinates, found \"{}\"",
            excerpt(text, 30)
        ))),
    }
}

/// Whether a line that is not data is words, rather than damaged data.
pub fn is_prose(line: &str) -> bool {
    let start = || line.chars().take(400).filter(|sign| !sign.is_whitespace());
    let data = start()
        .filter(|&sign| sign.is_ascii_digit() || "boBO$.*!".contains(sign))
        .count();
    2 * data < start().count()
}

/// The same for pictures and lists, whose damaged lines can be very short.
pub fn is_words(line: &str) -> bool {
    let letters = line
        .chars()
        .take(400)
        .filter(|&sign| sign.is_alphabetic() && !"oOxX".contains(sign))
        .count();
    is_prose(line) && letters >= 2
        || !line.contains(|sign: char| sign.is_ascii_digit() || ".*OXx$".contains(sign))
}
