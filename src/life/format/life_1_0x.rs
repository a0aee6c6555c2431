//! Life 1.05, which has blocks of dots and stars, and Life 1.06, which lists coordinates.

use std::io::Write;

use super::draft::Draft;
use super::lines::{Line, Lines, Lookahead};
use super::plaintext::{RowReader, is_row};
use super::tags::rule_on;
use super::words::{is_words, parse_point};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::Point;
use crate::life::pattern::Notes;

/// Whether the text is Life 1.05 without its first line: somewhere a row follows a `#P` line.
pub fn has_blocks(text: &str) -> bool {
    let mut follows_position = false;
    for line in Lines::new(text).filter(|line| !line.text.is_empty()) {
        if follows_position && is_row(line.text) {
            return true;
        }
        follows_position = matches!(line.directive(), Some(("P" | "p", _)));
    }
    false
}

/// Reads Life 1.05. Each `#P` line says where the rows after it start.
pub fn read_blocks(lines: Lines, draft: &mut Draft) -> Result<()> {
    let mut pen = Point::ORIGIN;
    let mut rows = RowReader::default();
    read_lines(lines, draft, is_row, |line, draft| {
        match line.tag() {
            Some(('P' | 'p', "")) => pen = Point::ORIGIN,
            Some(('P' | 'p', place)) => pen = parse_point(place)?,
            Some(_) => {}
            None => {
                rows.read(line, pen, draft)?;
                pen.y += 1;
            }
        }
        Ok(())
    })
}

/// Reads Life 1.06, which has one cell on each line.
pub fn read_list(lines: Lines, draft: &mut Draft) -> Result<()> {
    let is_cell = |text: &str| parse_point(text).is_ok();
    read_lines(lines, draft, is_cell, |line, draft| {
        if line.is_content() {
            draft.add_bits(parse_point(line.text)?, 1)?;
        }
        Ok(())
    })
}

/// Handles what the two formats share, and gives every other line to `read_line`. It passes over
/// blank lines, and stops at words that no data follows.
fn read_lines(
    mut lines: Lines,
    draft: &mut Draft,
    is_data: fn(&str) -> bool,
    mut read_line: impl FnMut(Line, &mut Draft) -> Result<()>,
) -> Result<()> {
    let mut lookahead = Lookahead::default();
    while let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        if line.is_content()
            && is_words(line.text)
            && !lookahead.finds(lines, |mut ahead| ahead.find(|line| is_data(line.text)))
        {
            break;
        }
        let at_this_line = |error: Error| error.at_line(line.number());
        match line.tag() {
            Some(('R' | 'r', _)) => match rule_on(line) {
                Some(rule) => draft.set_rule(rule).map_err(at_this_line)?,
                None => draft.notes.comment(&line.text[1..]),
            },
            Some(('D' | 'd' | 'C' | 'c', comment)) => draft.notes.comment(comment),
            Some(('N' | 'n', name)) => draft.notes.name = Notes::line(name),
            None if line.text.is_empty() => {}
            _ => read_line(line, draft).map_err(at_this_line)?,
        }
    }
    draft.place(|_| Point::ORIGIN)
}

/// Writes Life 1.06.
pub fn write_list(cells: &Cells, out: &mut dyn Write, control: &Control) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    cells.try_for_each_run(|run| {
        control.check()?;
        for x in run.start.x..run.start.x + run.length {
            writeln!(out, "{x} {}", run.start.y)?;
        }
        Ok(())
    })
}
