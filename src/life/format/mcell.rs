//! Files of Mirek's Cellebration.

use super::draft::{Draft, number, point};
use super::markup::Lines;
use super::rle_start::is_surely_data;
use super::runs::Runs;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point};
use crate::life::rule::Topology;
use crate::life::text::excerpt;

#[derive(Default)]
struct Reader {
    runs: Runs,
    board: Option<[u32; 2]>,
    wraps: bool,
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<()> {
    let (mut reader, mut last_line, mut in_cells) = (Reader::default(), lines.number(), false);
    for line in lines {
        draft.progress(line.onward.rest.len())?;
        // Mail wraps long lines of cells.
        let wrapped = (in_cells && !line.text.is_empty() && is_surely_data(line.text))
            .then_some(("L", line.text));
        let directive = line.directive().or(wrapped);
        in_cells = directive.is_some_and(|(word, _)| word.eq_ignore_ascii_case("L"));
        if let Some((word, value)) = directive {
            last_line = line.number();
            reader
                .directive(&word.to_ascii_uppercase(), value, draft)
                .map_err(|error| error.at_line(last_line))?;
        }
    }
    reader
        .runs
        .finish(false, draft)
        .map_err(|error| error.at_line(last_line))?;
    let Some([width, height]) = reader.board else {
        return draft.place_anywhere();
    };
    draft.set_topology(Topology::new(width, height, reader.wraps));
    let start = |board: u32, pattern: Coord| {
        -Coord::from(board / 2) + (Coord::from(board) + 1 - pattern) / 2
    };
    draft.place(|bounds| Point::new(start(width, bounds.width()), start(height, bounds.height())))
}

impl Reader {
    fn directive(&mut self, word: &str, value: &str, draft: &mut Draft) -> Result<()> {
        match word {
            "GAME" if !value.eq_ignore_ascii_case("life") => {
                return Err(Error::invalid(format!(
                    "MCell's {} rules are not supported",
                    excerpt(value, 40)
                )));
            }
            "RULE" => draft.set_rule(value)?,
            "BOARD" => {
                let size = point(&value.replace(['x', 'X'], " "))?;
                let side = |side| {
                    u32::try_from(side)
                        .ok()
                        .filter(|&side| side <= Topology::MAX_SIDE)
                };
                let limit = || {
                    Error::invalid(format!(
                        "a board's sides are limited to {}",
                        Topology::MAX_SIDE
                    ))
                };
                self.board = Some([
                    side(size.x).ok_or_else(limit)?,
                    side(size.y).ok_or_else(limit)?,
                ]);
            }
            "WRAP" => self.wraps = number(value)? != 0,
            "CCOLORS" => self.runs.letters_are_colours = number(value)? > 2,
            "D" => draft.notes.comment(value),
            "L" => {
                self.runs.read(value, draft)?;
            }
            _ => {}
        }
        Ok(())
    }
}
