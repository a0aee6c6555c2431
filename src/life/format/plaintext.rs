//! Pictures of cells in dots and Os, as in `.cells` files.

use std::io::Write;

use super::draft::{Draft, is_words};
use super::markup::{Line, Lines, strip_prefix_any_case};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;

/// Cells may all have a space between them, but a space is never a cell.
pub fn is_row(text: &str) -> bool {
    let is_cell = |sign| matches!(sign, b'.' | b'O' | b'o' | b'*');
    let spaced = text.bytes().enumerate().all(|(index, sign)| {
        if index % 2 == 0 {
            is_cell(sign)
        } else {
            sign == b' '
        }
    });
    !text.is_empty() && (spaced || text.bytes().all(is_cell))
}

/// Reads rows, and makes sure that no spaces in them stand for dead cells.
#[derive(Default)]
pub struct Rows {
    is_spaced: Option<bool>,
    indent: Option<usize>,
    count: usize,
}

impl Rows {
    pub fn read(&mut self, line: Line, start: Point, draft: &mut Draft) -> Result<()> {
        let text = line.text;
        if let Some(stray) = text.chars().find(|&sign| !".Oo* ".contains(sign)) {
            return Err(Error::invalid(format!(
                "'{stray}' is not a cell; this format has . for dead and O or * for alive"
            )));
        }
        let is_spaced = text.contains(' ');
        // A paste often loses its first line's indent; a dot at its start shows that this is all it is.
        let indent = if self.count == 0 && text.starts_with('.') {
            line.indent
        } else {
            *self.indent.get_or_insert(line.indent)
        };
        self.count += 1;
        if !is_row(text)
            || indent != line.indent
            || text.len() > 1 && *self.is_spaced.get_or_insert(is_spaced) != is_spaced
        {
            return Err(Error::invalid(
                "spaces are not cells; write dead cells as dots",
            ));
        }
        let spacing = 1 + usize::from(is_spaced);
        for (word, signs) in (0..).zip(text.as_bytes().chunks(64 * spacing)) {
            let bits = signs
                .iter()
                .step_by(spacing)
                .enumerate()
                .map(|(x, &sign)| u64::from(sign != b'.') << x)
                .sum();
            draft.add_bits(start + Point::new(64 * word, 0), bits)?;
        }
        Ok(())
    }
}

/// Tells whether the text held a picture.
pub fn read(text: &str, draft: &mut Draft) -> Result<bool> {
    let is_comment = |line: &Line| line.text.starts_with(['!', '#']);
    let content = || Lines::new(text).filter(|line| !line.text.is_empty() && !is_comment(line));
    let has_words = content().any(|line| !is_row(line.text));
    // Among words, a row of stars beside a picture in Os is a ruler.
    let drops_stars =
        has_words && content().any(|line| is_row(line.text) && line.text.contains(['O', 'o']));
    let is_ruler =
        |line: &Line| drops_stars && line.text.bytes().all(|sign| matches!(sign, b'*' | b' '));
    let rows = || content().filter(|line| is_row(line.text) && !is_ruler(line));
    let (Some(first), Some(last)) = (rows().next(), rows().last()) else {
        return Ok(false);
    };
    let has_life = |text: &str| text.contains(['O', 'o', '*']);
    let is_convincing = match has_words {
        true => {
            rows().nth(1).is_some()
                && rows().any(|row| row.text.contains('.') && has_life(row.text))
        }
        false => rows().any(|row| has_life(row.text)),
    };
    if !is_convincing && !Lines::new(text).any(|line| line.text.starts_with('!')) {
        return Ok(false);
    }
    let (mut reader, mut y) = (Rows::default(), 0);
    for line in Lines::new(text) {
        let within =
            (last.onward.rest.len()..=first.onward.rest.len()).contains(&line.onward.rest.len());
        let touches = line.number() + 1 == first.number() || line.number() == last.number() + 1;
        let holds_row = touches
            && line
                .text
                .split(' ')
                .any(|word| word.len() > 1 && is_row(word) && has_life(word));
        let outcome = if is_comment(&line) {
            read_comment(line.text[1..].trim(), draft)
        } else if line.text.is_empty() {
            y += Coord::from(within);
            Ok(())
        } else if within || !is_ruler(&line) && (holds_row || !is_words(line.text)) {
            y += 1;
            reader.read(line, Point::new(0, y - 1), draft)
        } else {
            Ok(())
        };
        outcome.map_err(|error| error.at_line(line.number()))?;
    }
    draft.place_anywhere().map(|()| true)
}

fn read_comment(text: &str, draft: &mut Draft) -> Result<()> {
    if let Some(name) = strip_prefix_any_case(text, "name:") {
        draft.notes.name = Notes::line(name);
    } else if let Some(author) = strip_prefix_any_case(text, "author:") {
        draft.notes.author = Notes::line(author);
    } else if let Some(rule) =
        strip_prefix_any_case(text, "rule:").filter(|rule| rule.contains('/'))
    {
        draft.set_rule(rule)?;
    } else {
        draft.notes.comment(text);
    }
    Ok(())
}

/// Draws `area` in full rows of dots and `alive`.
pub fn write(
    cells: &Cells,
    area: Rect,
    alive: u8,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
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
