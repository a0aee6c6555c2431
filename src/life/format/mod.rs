//! Pattern files and pastes, told apart by their content.

pub mod apgcode;
mod dblife;
mod decode;
mod draft;
mod life_1_0x;
mod limits;
mod macrocell;
mod markup;
mod mcell;
mod notes;
mod plaintext;
mod rle;
mod rle_start;
mod runs;
mod save;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use draft::Draft;
pub use limits::MAX_CELL_BYTES;
use markup::{Line, Lines, Lookahead};
use rle_start::{Header, find_bare};
pub use save::{Format, save};

use super::control::Control;
use super::error::{Error, Result};
use super::pattern::Pattern;
use super::rule::Rule;

/// `rule`, if given, stands in for whatever rule the file names.
pub fn open(path: &Path, rule: Option<Rule>, control: &Control) -> Result<Pattern> {
    File::open(path)
        .map_err(Error::from)
        .and_then(|file| read(file, rule, control))
        .map_err(|error| error.in_file(path))
}

pub fn read(source: impl Read, rule: Option<Rule>, control: &Control) -> Result<Pattern> {
    let decoded = decode::decode(source, control)?;
    let is_web_page = markup::is_web_page(&decoded.text);
    let text = markup::cleaned(decoded.text);
    let mut draft = Draft::new(rule, text.len(), control);
    read_text(&text, is_web_page, &mut draft).map_err(|error| blame_encoding(error, &text))?;
    if decoded.has_replacements {
        draft.warn("some letters were not UTF-8 and were replaced; the cells are not affected");
    }
    draft.finish()
}

fn read_text(text: &str, is_web_page: bool, draft: &mut Draft) -> Result<()> {
    if read_marked(text, draft)? {
        return Ok(());
    }
    if is_web_page {
        return Err(Error::invalid(
            "this is a web page (HTML), not a pattern; save the pattern's own file",
        ));
    }
    // Without its header the cells would still be found, but they would run under the wrong rule.
    if let Some(line) = Lines::new(text).find(is_garbled_header) {
        return Err(decode::wrong_encoding().at_line(line.number()));
    }
    read_unmarked(text, draft)
}

fn is_garbled_header(line: &Line) -> bool {
    !line.text.starts_with(['#', '!'])
        && line.text.contains('=')
        && decode::is_garbled(line.text)
        && line.text.to_ascii_lowercase().contains("rule")
}

/// An error on a garbled line is better explained by the encoding than by the line.
fn blame_encoding(error: Error, text: &str) -> Error {
    let Error::AtLine { line: number, .. } = error else {
        return error;
    };
    match text.lines().nth(number - 1) {
        Some(line) if decode::is_garbled(line) => decode::wrong_encoding().at_line(number),
        _ => error,
    }
}

/// Reads the first pattern that announces its format, and tells whether there was one.
fn read_marked(text: &str, draft: &mut Draft) -> Result<bool> {
    type Reader = fn(Lines, &mut Draft) -> Result<()>;
    let signatures: [(&str, Reader); 4] = [
        ("[m2]", macrocell::read),
        ("#life1.05", life_1_0x::read_blocks),
        ("#life1.06", life_1_0x::read_list),
        ("#mcell", mcell::read),
    ];
    let mut lines = Lines::new(text);
    let mut lookahead = Lookahead::default();
    while let Some(line) = lines.next() {
        draft.check()?;
        let start: String = line
            .text
            .chars()
            .filter(|sign| !sign.is_whitespace())
            .take(9)
            .collect();
        let start = start.to_ascii_lowercase();
        // Some collections put a Life 1.05 line on top of RLE.
        let mut heads_rle = |lines| {
            lookahead.finds(lines, |mut ahead| {
                ahead
                    .find(|line| line.tag().is_none() && !line.text.is_empty())
                    .filter(|line| Header::on(*line).is_some())
            })
        };
        if let Some((signature, read)) = signatures
            .iter()
            .find(|(signature, _)| start.starts_with(signature) && !heads_rle(lines))
        {
            let has_list = *signature == "#life1.06"
                && line
                    .text
                    .split_whitespace()
                    .skip(2)
                    .any(|word| word.parse::<i64>().is_ok());
            if has_list || line.text[1..].contains(['#', '$', '*']) {
                return Err(Error::invalid(
                    "the pattern's line ends were lost, so it cannot be read",
                )
                .at_line(line.number()));
            }
            return read(lines, draft).map(|()| true);
        }
        if !line.text.starts_with(['#', '!'])
            && let Some(header) = Header::on(line)
        {
            return rle::read(text, Some(&header), header.body, draft).map(|()| true);
        }
    }
    Ok(false)
}

fn read_unmarked(text: &str, draft: &mut Draft) -> Result<()> {
    if let Some(header) = Header::after_comment(text) {
        rle::read(text, Some(&header), header.body, draft)
    } else if dblife::recognises(text) {
        dblife::read(text, draft)
    } else if let Some(body) = find_bare(text) {
        rle::read(text, None, body, draft)
    } else if life_1_0x::has_blocks(text) {
        life_1_0x::read_blocks(Lines::new(text), draft)
    } else if plaintext::read(text, draft)? || apgcode::read(text, draft)? {
        Ok(())
    } else if text.trim().is_empty() {
        Err(Error::invalid("it is empty"))
    } else if decode::is_garbled(text) {
        Err(decode::wrong_encoding())
    } else {
        Err(Error::invalid(
            "no pattern found in a known format (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, dblife, apgcode)",
        ))
    }
}
