//! Choosing a format, saying what it cannot hold, and writing it.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::draft::MAX_CELL_BYTES;
use super::{life_1_0x, macrocell, plaintext, rle};
use crate::life::atomic::write_file;
use crate::life::board::Board;
use crate::life::cells::Tree;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::Rule;
use crate::life::text::grouped;

const MAX_LEAVES: u64 = (MAX_CELL_BYTES / Tree::LEAF_BYTES) as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    /// RLE without position or generation, as people share it.
    Clipboard,
    Plaintext,
    Life106,
    Macrocell,
}

/// Returns warnings about what the file could not hold.
pub fn save(path: &Path, board: &Board, notes: &Notes, control: &Control) -> Result<Vec<String>> {
    let (format, gzipped) = Format::of(path)?;
    write_file(path, |out| {
        if !gzipped {
            return format.write(board, notes, out, control);
        }
        let mut packed = std::io::BufWriter::new(GzEncoder::new(out, Compression::default()));
        format.write(board, notes, &mut packed, control)?;
        packed
            .into_inner()
            .map_err(|failure| failure.into_error())?
            .finish()?;
        Ok(())
    })?;
    Ok(format.losses(board))
}

impl Format {
    /// The format that the file's name asks for, and whether it is gzipped.
    pub fn of(path: &Path) -> Result<(Self, bool)> {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let format = match plain.rsplit_once('.').map(|(_, extension)| extension) {
            Some("rle" | "txt") | None => Self::Rle,
            Some("cells") => Self::Plaintext,
            Some("lif" | "life") => Self::Life106,
            Some("mc") => Self::Macrocell,
            Some(_) => {
                let cause =
                    "unknown format; end the name with .rle, .cells, .lif, .mc, .rle.gz or .mc.gz";
                return Err(Error::invalid(cause).in_file(path));
            }
        };
        Ok((format, plain.len() < name.len()))
    }

    pub fn text(self, board: &Board, notes: &Notes, control: &Control) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(board, notes, &mut bytes, control)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn write(
        self,
        board: &Board,
        notes: &Notes,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        let bounds = board.cells.bounds().unwrap_or(Rect::cell(Point::ORIGIN));
        // Roughly where a file would pass the limits for opening it again.
        let area = (bounds.width() + 1).saturating_mul(bounds.height()) as u128;
        let (size, limit, unit) = match self {
            Self::Macrocell => (0, 0, ""),
            _ if board.cells.leaves() > MAX_LEAVES => {
                (u128::MAX, MAX_LEAVES, "occupied 64x64 blocks")
            }
            Self::Rle => (board.cells.population(), 200_000_000, "live cells"),
            Self::Clipboard => (board.cells.population(), 5_000_000, "live cells"),
            Self::Plaintext => (area, 400_000_000, "cells, live or dead"),
            Self::Life106 => (board.cells.population(), 20_000_000, "live cells"),
        };
        if size > limit.into() {
            let what = if self == Self::Clipboard {
                "the clipboard"
            } else {
                "this format"
            };
            return Err(Error::TooLarge(format!(
                "the limit for {what} is {} {unit}; save it as .mc or .mc.gz",
                grouped(limit)
            )));
        }
        match self {
            Self::Rle | Self::Clipboard => {
                rle::write(board, notes, self == Self::Rle, out, control)
            }
            Self::Macrocell => macrocell::write(board, notes, out, control),
            Self::Life106 => life_1_0x::write_list(&board.cells, out, control),
            Self::Plaintext => {
                // Golly knows the format by a comment at the top.
                if *notes == Notes::default() {
                    writeln!(out, "!")?;
                }
                write_notes(notes, ["!Name: ", "!Author: ", "!"], out)?;
                plaintext::write(&board.cells, bounds, b'O', out, control)
            }
        }
    }

    /// Draws `area` in dots and stars.
    pub fn print(board: &Board, area: Rect, out: &mut dyn Write) -> Result<()> {
        plaintext::write(&board.cells, area, b'*', out, &Control::default())
    }

    fn losses(self, board: &Board) -> Vec<String> {
        const GOLLY_REACH: Coord = 1_000_000_000;
        let bounds = board.cells.bounds().unwrap_or_default();
        let cells_only = matches!(self, Self::Plaintext | Self::Life106);
        let lost = [
            (cells_only && board.rule != Rule::LIFE).then(|| format!("the rule ({})", board.rule)),
            (cells_only && board.generation > 0).then(|| "the generation".to_owned()),
            (self == Self::Plaintext && bounds.corner() != Point::ORIGIN)
                .then(|| "the position".to_owned()),
        ];
        let lost: Vec<_> = lost.into_iter().flatten().collect();
        let too_far = self != Self::Macrocell && !Rect::default().grown(GOLLY_REACH).covers(bounds);
        let warnings = [
            (!lost.is_empty()).then(|| {
                format!(
                    "this format cannot hold {}; .rle and .mc can",
                    lost.join(" or ")
                )
            }),
            too_far.then(|| {
                "Golly reads cells this far from the origin only from .mc files".to_owned()
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// `tags` start the lines of the name, the author and each comment.
pub(super) fn write_notes(
    notes: &Notes,
    [name, author, comment]: [&str; 3],
    out: &mut dyn Write,
) -> Result<()> {
    let titles = [(name, &notes.name), (author, &notes.author)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty());
    let mut lines = titles.chain(notes.comments.iter().map(|text| (comment, text)));
    Ok(lines.try_for_each(|(tag, text)| writeln!(out, "{tag}{text}"))?)
}
