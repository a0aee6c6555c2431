//! Pictures of cells in dots and Os, as in `.cells` files.

use std::io::Write;

use super::draft::{Draft, is_prose};
use super::markup::{Line, Lines, strip_prefix_any_case};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;

/// Cells may all have a space between them, but a space is never a cell.
pub fn is_row(text: &str) -> bool {
    let is_cell = |sign| matches!(sign, b'.' | b'O' | b'o' | b'*');
    let spaced =
        text.bytes().enumerate().all(|(index, sign)| if index % 2 == 0 { is_cell(sign) } else { sign == b' ' });
    !text.is_empty() && (spaced || text.bytes().all(is_cell))
}

pub fn read_row(text: &str, start: Point, draft: &mut Draft) -> Result<()> {
    if !is_row(text) {
        let stray = text.chars().find(|&sign| !".Oo*".contains(sign)).unwrap_or(' ');
        return Err(Error::invalid(format!(
            "'{stray}' is not a cell; this format has . for dead and O or * for alive"
        )));
    }
    let spacing = if text.contains(' ') { 2 } else { 1 };
    for (word, signs) in (0..).zip(text.as_bytes().chunks(64 * spacing)) {
        let bits = signs.iter().step_by(spacing).enumerate().map(|(x, &sign)| u64::from(sign != b'.') << x).sum();
        draft.add_bits(start + Point::new(64 * word, 0), bits)?;
    }
    Ok(())
}

/// Tells whether the text held a picture.
pub fn read(text: &str, draft: &mut Draft) -> Result<bool> {
    let is_comment = |line: &Line| line.text.starts_with(['!', '#']);
    let content = || Lines::new(text).filter(|line| !line.text.is_empty() && !is_comment(line));
    let rows = || content().filter(|line| is_row(line.text));
    let (Some(first), Some(last)) = (rows().next(), rows().last()) else { return Ok(false) };
    let has_dots = rows().any(|row| row.text.contains('.'));
    let has_life = rows().any(|row| row.text.contains(['O', 'o', '*']));
    let is_announced = Lines::new(text).any(|line| line.text.starts_with('!'));
    // Among words, a row of stars or an ellipsis is punctuation.
    let is_convincing = if content().all(|line| is_row(line.text)) {
        has_life || is_announced
    } else {
        let is_mixed = |row: Line| row.text.contains('.') && row.text.contains(['O', 'o', '*']);
        rows().count() > 1 && rows().any(is_mixed) || is_announced
    };
    if !is_convincing {
        return Ok(false);
    }
    let mut y = 0;
    let mut started = false;
    for line in Lines::new(text) {
        let within = (last.onward.rest.len()..=first.onward.rest.len()).contains(&line.onward.rest.len());
        if is_comment(&line) {
            read_comment(line.text[1..].trim(), draft).map_err(|error| error.at_line(line.number()))?;
        } else if line.text.is_empty() {
            y += Coord::from(started);
        } else if within || !is_prose(line.text) && !line.text.ends_with([':', '!', '?']) {
            if !has_dots && line.indent != first.indent {
                return Err(Error::invalid("spaces are not cells; write dead cells as dots").at_line(line.number()));
            }
            read_row(line.text, Point::new(0, y), draft).map_err(|error| error.at_line(line.number()))?;
            (y, started) = (y + 1, true);
        }
    }
    draft.place_anywhere().map(|()| true)
}

fn read_comment(text: &str, draft: &mut Draft) -> Result<()> {
    if let Some(name) = strip_prefix_any_case(text, "name:") {
        draft.notes.name = Notes::line(name);
    } else if let Some(author) = strip_prefix_any_case(text, "author:") {
        draft.notes.author = Notes::line(author);
    } else if let Some(rule) = strip_prefix_any_case(text, "rule:").filter(|rule| rule.contains('/')) {
        draft.set_rule(rule)?;
    } else {
        draft.notes.comment(text);
    }
    Ok(())
}

/// Draws `area` in full rows of dots and `alive`.
pub fn write(cells: &Cells, area: Rect, alive: u8, out: &mut dyn Write, control: &Control) -> Result<()> {
    let mut row = vec![b'.'; area.width() as usize + 1];
    row[area.width() as usize] = b'\n';
    let mut y = area.top;
    let mut finish_rows = |row: &mut [u8], until: Coord| {
        while y < until {
            control.check()?;
            out.write_all(row)?;
            row[..area.width() as usize].fill(b'.');
            y += 1;
        }
        Ok::<_, Error>(())
    };
    cells.inside(area).try_for_each_run(|run| {
        finish_rows(&mut row, run.start.y)?;
        row[(run.start.x - area.left) as usize..][..run.length as usize].fill(alive);
        Ok::<_, Error>(())
    })?;
    finish_rows(&mut row, area.bottom)
}
