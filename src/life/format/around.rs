//! The text before and after a pattern's cells, which holds notes and perhaps another pattern.

use super::draft::Draft;
use super::lines::{Line, Lines, strip_prefix_any_case};
use super::omission::Omission;
use super::rle::RleHeader;
use super::runs::is_surely_data;
use super::signature::Signature;
use crate::life::error::Result;
use crate::life::pattern::ScriptScanner;

/// Takes each line for a note.
pub fn read_notes(lines: Lines, draft: &mut Draft) -> Result<()> {
    for line in lines {
        draft.check()?;
        draft.notes.read_line(line);
    }
    Ok(())
}

/// Takes the notes that follow the cells, and records it if another pattern follows those.
pub fn read_after_cells(lines: Lines, draft: &mut Draft) -> Result<()> {
    let Some(next) = next_pattern(lines) else {
        return read_notes(lines, draft);
    };
    draft.omit(Omission::OtherPatterns);
    read_notes(lines.before(next), draft)
}

/// The text from the start of the next pattern on, if one is among the `lines` that follow a
/// pattern's cells. The next pattern's own notes are part of it.
///
/// The earlier pattern keeps its first line, and the comments and scripts directly under that. If
/// those comments lead straight into the next pattern's cells, it keeps only the scripts.
pub fn next_pattern(lines: Lines<'_>) -> Option<Lines<'_>> {
    let cells = first_line_of_pattern(lines)?;
    let mut scripts = ScriptScanner::default();
    let mut first_comment = None;
    for (index, line) in lines.enumerate() {
        if line.bytes_left() == cells.bytes_left() {
            return Some(first_comment.unwrap_or(line).onward());
        }
        if scripts.has_script(line.text) || index == 0 {
            continue;
        }
        if !is_plain_comment(line) {
            return Some(line.onward());
        }
        first_comment.get_or_insert(line);
    }
    None
}

/// Whether the line is a `#C` line, rather than one that names or places a pattern.
fn is_plain_comment(line: Line) -> bool {
    let is_position = strip_prefix_any_case(line.text, "#CXRLE").is_some();
    matches!(line.tag(), Some(('C' | 'c' | 'D' | 'd', _))) && !is_position
}

/// The first signature, RLE header or line of bare RLE. The RLE in a script does not count.
pub fn first_line_of_pattern(mut lines: Lines<'_>) -> Option<Line<'_>> {
    let mut scripts = ScriptScanner::default();
    lines.find(|&line| {
        let is_script = scripts.has_script(line.text);
        starts_pattern(line) || (!is_script && is_bare_rle(line.text))
    })
}

/// Whether the line has a signature or an RLE header.
pub fn starts_pattern(line: Line) -> bool {
    Signature::on(line).is_some() || (!line.is_comment() && RleHeader::on(line).is_some())
}

fn is_bare_rle(text: &str) -> bool {
    let data = text.split('!').next().unwrap_or_default();
    let is_closed_run =
        data.len() < text.len() && data.contains(|sign: char| sign.is_ascii_digit());
    data.contains(['o', 'A']) && (data.contains('$') || is_closed_run) && is_surely_data(data)
}
