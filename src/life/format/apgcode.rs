//! Catagolue's codes, such as `xq4_153`: strips of five rows, with one sign for each column.

use super::draft::Draft;
use crate::life::error::{Error, Result};
use crate::life::geometry::Point;
use crate::life::pattern::Notes;
use crate::life::text::excerpt;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Reads the first code in the text, which may be a link to Catagolue. Tells whether there was one.
pub(super) fn read(text: &str, draft: &mut Draft) -> Result<bool> {
    let kind = |word: &str| {
        let (prefix, _) = word.split_once('_')?;
        let name = prefix.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let known = if name.len() < prefix.len() {
            &["xs", "xp", "xq", "yl"][..]
        } else {
            &["ov", "zz"]
        };
        known
            .iter()
            .copied()
            .find(|known| known.eq_ignore_ascii_case(name))
    };
    for token in text.split_whitespace() {
        let mut parts = token
            .split('/')
            .map(|part| part.trim_matches(|sign: char| !sign.is_ascii_alphanumeric()));
        let Some((code, kind)) =
            parts.find_map(|part| Some((part.to_ascii_lowercase(), kind(part)?)))
        else {
            continue;
        };
        let refuse =
            |cause: &str| Error::invalid(format!("the apgcode {} {cause}", excerpt(&code, 60)));
        let (prefix, strips) = code.split_once('_').filter(|_| kind.starts_with('x')).ok_or_else(|| {
            refuse("names a pattern without describing its cells; only xs, xp and xq codes can be opened")
        })?;
        if let Some(rule) = parts.next().filter(|rule| !rule.is_empty()) {
            draft.set_rule(rule)?;
        }
        decode(strips, draft).map_err(|error| {
            if let Error::Invalid(cause) = &error {
                refuse(cause)
            } else {
                error
            }
        })?;
        draft.place_anywhere()?;
        if kind == "xs" && prefix[2..].parse() != Ok(draft.cells.population()) {
            return Err(refuse(
                "does not have as many cells as it says; it may be cut short",
            ));
        }
        draft.notes = Notes::named(&code);
        return Ok(true);
    }
    Ok(false)
}

fn decode(strips: &str, draft: &mut Draft) -> Result<()> {
    let mut pen = Point::ORIGIN;
    let mut signs = strips.chars().map(|sign| {
        sign.to_digit(36)
            .ok_or_else(|| Error::invalid(format!("has a stray '{sign}'")))
    });
    while let Some(sign) = signs.next() {
        match sign? {
            35 => pen = Point::new(0, pen.y + 5),
            34 => {
                pen.x += 4 + i128::from(
                    signs
                        .next()
                        .ok_or_else(|| Error::invalid("is incomplete"))??,
                )
            }
            gap @ (32 | 33) => pen.x += i128::from(gap - 30),
            column => {
                (0..5).try_for_each(|y| {
                    draft.add_bits(pen + Point::new(0, y), u64::from(column >> y & 1))
                })?;
                pen.x += 1;
            }
        }
    }
    Ok(())
}

/// The part after the underscore, for cells whose bounds start at the origin.
pub fn encode(cells: impl Iterator<Item = (usize, usize)>) -> String {
    let mut strips: Vec<Vec<u8>> = Vec::new();
    for (x, y) in cells {
        strips.resize(strips.len().max(y / 5 + 1), Vec::new());
        let strip = &mut strips[y / 5];
        strip.resize(strip.len().max(x + 1), 0);
        strip[x] |= 1 << (y % 5);
    }
    let encode_strip = |strip: &Vec<u8>| {
        let mut text = Vec::new();
        for same in strip
            .chunk_by(|one, other| (*one, *other) == (0, 0))
            .flat_map(|gap| gap.chunks(39))
        {
            match same.len() {
                1 => text.push(DIGITS[usize::from(same[0])]),
                2 => text.push(b'w'),
                3 => text.push(b'x'),
                gap => text.extend([b'y', DIGITS[gap - 4]]),
            }
        }
        text.into_iter().map(char::from).collect::<String>()
    };
    strips
        .iter()
        .map(encode_strip)
        .collect::<Vec<_>>()
        .join("z")
}
