//! Life 1.05, which has blocks of dots and stars, and Life 1.06, which lists coordinates.

use std::io::Write;

use super::draft::{Draft, is_words, point};
use super::markup::{Line, Lines, Lookahead};
use super::plaintext::{Rows, is_row};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::Point;
use crate::life::pattern::Notes;

/// Whether the text is Life 1.05 without its first line.
pub fn has_blocks(text: &str) -> bool {
    let starts_block = |line: Line| {
        line.directive()
            .is_some_and(|(word, _)| word.eq_ignore_ascii_case("P"))
    };
    let filled = || Lines::new(text).filter(|line| !line.text.is_empty());
    filled()
        .zip(filled().skip(1))
        .any(|(line, next)| starts_block(line) && is_row(next.text))
}

pub fn read_blocks(lines: Lines, draft: &mut Draft) -> Result<()> {
    let mut pen = Point::ORIGIN;
    let mut rows = Rows::default();
    read_lines(lines, draft, is_row, |line, draft| {
        match line.tag() {
            Some(('P' | 'p', "")) => pen = Point::ORIGIN,
            Some(('P' | 'p', place)) => pen = point(place)?,
            Some(_) => {}
            None if line.text.is_empty() => {}
            None => {
                rows.read(line, pen, draft)?;
                pen.y += 1;
            }
        }
        Ok(())
    })
}

pub fn read_list(lines: Lines, draft: &mut Draft) -> Result<()> {
    let is_cell = |text: &str| point(text).is_ok();
    read_lines(lines, draft, is_cell, |line, draft| {
        if line.text.is_empty() || line.tag().is_some() {
            Ok(())
        } else {
            draft.add_bits(point(line.text)?, 1)
        }
    })
}

/// Handles what the two formats share, and stops at words that no data follows.
fn read_lines(
    mut lines: Lines,
    draft: &mut Draft,
    is_data: fn(&str) -> bool,
    mut read: impl FnMut(Line, &mut Draft) -> Result<()>,
) -> Result<()> {
    let mut lookahead = Lookahead::default();
    while let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        let outcome = match line.tag() {
            Some(('R' | 'r', rule)) => draft.set_rule(rule),
            Some(('D' | 'd' | 'C' | 'c', comment)) => {
                draft.notes.comment(comment);
                Ok(())
            }
            Some(('N' | 'n', name)) => {
                draft.notes.name = Notes::line(name);
                Ok(())
            }
            None if !line.text.is_empty()
                && is_words(line.text)
                && !lookahead.finds(lines, |mut ahead| ahead.find(|line| is_data(line.text))) =>
            {
                break;
            }
            _ => read(line, draft),
        };
        outcome.map_err(|error| error.at_line(line.number()))?;
    }
    draft.place(|_| Point::ORIGIN)
}

pub fn write_list(cells: &Cells, out: &mut dyn Write, control: &Control) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    cells.try_for_each_run(|run| {
        control.check()?;
        Ok((0..run.length)
            .try_for_each(|x| writeln!(out, "{} {}", run.start.x + x, run.start.y))?)
    })
}
