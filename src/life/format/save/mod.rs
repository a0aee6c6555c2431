//! Saves a board in the [`Format`] that a file's name asks for.
//!
//! A save never loses anything silently. What the format cannot hold gives a warning, a board whose
//! file could not be opened again is refused by [`size_check`], and [`overwrite`] protects a file
//! that holds more than the pattern which was read from it.

pub mod overwrite;
mod size_check;

use std::io::{BufWriter, IntoInnerError, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::codecs::{life_1_0x, macrocell, plaintext, rle};
use super::shared::NoteSyntax;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::files::FileType;
use crate::life::files::atomic::write_file;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::{Rule, State};

/// The characters with which [`Format::print_area`] draws the states from 1 on. The last one stands
/// for every later state too.
const PRINTED_CHARACTERS: &[u8] = b"*23456789abcdefghijklmnopqrstuvwxyz+";
/// The largest coordinate at which Golly reads cells from any format but macrocell.
const GOLLY_MAX_COORD: Coord = 1_000_000_000;

/// A file format in which a pattern can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// RLE, with the position and generation in a `#CXRLE` line.
    Rle,
    /// RLE as people share it. It has a position and a generation only if the pattern's future
    /// depends on them, which is on a bounded board, or in an odd generation of a rule with B0 but no S8.
    Clipboard,
    /// A picture in dots and Os.
    Plaintext,
    /// A list of coordinates.
    Life106,
    /// Golly's quadtree.
    Macrocell,
}

/// Saves a board in the format that the file's name asks for, and returns warnings about what that
/// format could not hold. A board that would not open again is refused before anything is written.
pub fn save(path: &Path, board: &Board, notes: &Notes, control: &Control) -> Result<Vec<String>> {
    let format = Format::from_path(path)?;
    let warnings = format.warnings(board, notes);
    let in_file = |error: Error| error.in_file(path);
    let board = &format.storable_part(board).map_err(in_file)?;
    format.check_size(board, notes, control).map_err(in_file)?;
    write_file(path, |out| {
        if !FileType::from_path(path).is_gzipped {
            return format.write(board, notes, out, control);
        }
        let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
        format.write(board, notes, &mut packed, control)?;
        let encoder = packed.into_inner().map_err(IntoInnerError::into_error)?;
        encoder.finish()?;
        Ok(())
    })?;
    Ok(warnings)
}

impl Format {
    /// Returns the format that a file's extension asks for. `.gz` may follow any extension, and a
    /// name without one means RLE.
    pub fn from_path(path: &Path) -> Result<Self> {
        match FileType::from_path(path).extension.as_deref() {
            Some("rle" | "txt") | None => Ok(Self::Rle),
            Some("cells") => Ok(Self::Plaintext),
            Some("lif" | "life") => Ok(Self::Life106),
            Some("mc") => Ok(Self::Macrocell),
            Some(_) => {
                let cause =
                    "unknown format; end the name with .rle, .cells, .lif, .mc, .rle.gz or .mc.gz";
                Err(Error::invalid(cause).in_file(path))
            }
        }
    }

    /// Returns the text that a file of this format would hold, within the same limits as a file.
    pub fn to_text(self, board: &Board, notes: &Notes, control: &Control) -> Result<String> {
        let mut bytes = Vec::new();
        self.save_to_stream(board, notes, &mut bytes, control)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Writes a board in this format to a stream, and returns warnings about what the format could
    /// not hold. A board that would not open again is refused before anything is written.
    pub fn save_to_stream(
        self,
        board: &Board,
        notes: &Notes,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<Vec<String>> {
        let storable = &self.storable_part(board)?;
        self.check_size(storable, notes, control)?;
        self.write(storable, notes, out, control)?;
        Ok(self.warnings(board, notes))
    }

    /// Draws `area` for a terminal in dots and stars, with digits and letters for further states.
    /// The marks of LifeHistory and LifeSuper are not shown.
    pub fn print_area(board: &Board, area: Rect, out: &mut dyn Write) -> Result<()> {
        let character_of =
            |state: State| PRINTED_CHARACTERS[usize::from(state).min(PRINTED_CHARACTERS.len()) - 1];
        let unmarked = board.without_marks();
        plaintext::write(&unmarked, area, character_of, out, &Control::default())
    }

    /// True if the format says only which cells are alive, and has no rule, generation or further
    /// states.
    fn holds_only_cells(self) -> bool {
        matches!(self, Self::Plaintext | Self::Life106)
    }

    /// Returns the board as this format can save it. For a format with only live and dead cells,
    /// the marks of LifeHistory and LifeSuper are removed, and a board with other states is an
    /// error.
    fn storable_part(self, board: &Board) -> Result<Board> {
        if !self.holds_only_cells() {
            return Ok(board.clone());
        }
        let unmarked = board.without_marks();
        if !unmarked.planes.is_empty() {
            let cause = "this format cannot hold more than two states; .rle and .mc can";
            return Err(Error::invalid(cause));
        }
        Ok(unmarked)
    }

    /// Writes a whole file in this format, without checking its size.
    fn write(
        self,
        board: &Board,
        notes: &Notes,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        match self {
            Self::Rle | Self::Clipboard => {
                let rule = &board.rule;
                let is_out_of_phase = !board.generation.is_multiple_of(rule.phase_count());
                if self == Self::Rle || !rule.topology.is_unbounded() || is_out_of_phase {
                    rle::write_position(board, out)?;
                }
                rle::write(board, notes, out, control)
            }
            Self::Macrocell => macrocell::write(board, notes, out, control),
            Self::Life106 => life_1_0x::write_106(&board.cells, out, control),
            Self::Plaintext => {
                // Golly knows the format by a comment at the top.
                if *notes == Notes::default() {
                    writeln!(out, "!")?;
                }
                NoteSyntax::PLAINTEXT.write(notes, out)?;
                plaintext::write(board, picture_area(&board.cells), |_| b'O', out, control)
            }
        }
    }

    /// Returns a phrase for each part of a pattern, apart from its position, that a file of this
    /// format would lack.
    fn unstorable_parts(self, board: &Board, notes: &Notes) -> Vec<String> {
        let holds_only_cells = self.holds_only_cells();
        let mut lost = Vec::new();
        if holds_only_cells && board.rule != Rule::LIFE {
            lost.push(format!("the rule ({})", board.rule));
        }
        if holds_only_cells && !board.planes.is_empty() {
            lost.push("the marks".to_owned());
        }
        if holds_only_cells && board.generation > 0 {
            lost.push("the generation".to_owned());
        }
        if self == Self::Life106 && *notes != Notes::default() {
            lost.push("the notes".to_owned());
        }
        lost
    }

    /// Returns warnings about what a file of this format would lack, and about why Golly could not
    /// open it.
    fn warnings(self, board: &Board, notes: &Notes) -> Vec<String> {
        let bounds = if self.holds_only_cells() {
            board.cells.bounds()
        } else {
            board.extent()
        };
        let bounds = bounds.unwrap_or_default();
        let mut lost = self.unstorable_parts(board, notes);
        if self == Self::Plaintext && bounds.corner() != Point::ORIGIN {
            lost.push("the position".to_owned());
        }

        let mut warnings = Vec::new();
        if !lost.is_empty() {
            let lost = lost.join(" or ");
            warnings.push(format!("this format cannot hold {lost}; .rle and .mc can"));
        }
        if self != Self::Macrocell && !Rect::default().grown(GOLLY_MAX_COORD).covers(bounds) {
            warnings.push("Golly reads cells this far from the origin only from .mc files".into());
        }
        if self == Self::Macrocell && board.rule.phase_count() > 1 {
            warnings.push(
                "Golly cannot open .mc under a rule with B0 but no S8; it can open .rle".into(),
            );
        }
        if self == Self::Macrocell && board.rule.range() > 1 {
            warnings.push("Golly cannot open .mc under Larger than Life; it can open .rle".into());
        }
        warnings
    }
}

/// Returns the area that is drawn when the cells are saved as plaintext. An empty board is drawn as
/// one dead cell.
fn picture_area(cells: &Cells) -> Rect {
    cells.bounds().unwrap_or(Rect::cell(Point::ORIGIN))
}
