//! A game on disk.
//!
//! Format 1 is one line of JSON, the [`Summary`], and then a gzip stream. That holds the [`nodes`]
//! of all the boards, and after them JSON for the notes and the boards themselves. Only the boards
//! that cannot be replayed are stored, and the present one.
//!
//! Format 2 adds each board's planes, and the rules' tables. A game that the first release could
//! play is still written in format 1.
//!
//! Anyone may send such a file, so reading trusts none of it and takes bounded memory.

mod boards;
mod nodes;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, IntoInnerError, Read, Write};

use boards::{BoardList, StoredBoard, fits_format_1};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use nodes::{NodeList, unpacking_error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Game;
use super::provenance::Provenance;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::format::MAX_CELL_BYTES;
use crate::life::pattern::Notes;
use crate::life::text::{excerpt, grouped};

/// The newest format.
const FORMAT: u32 = 2;
/// Room for the largest pattern that opens, both as the first board and as the present one.
const MAX_NODE_BYTES: usize = 2 * MAX_CELL_BYTES;
/// Far longer than a summary with the longest name.
const MAX_SUMMARY_BYTES: u64 = 1 << 20;
/// More JSON than the longest notes, the most boards and the longest table come to.
const MAX_CONTENTS_BYTES: u64 = 96 << 20;
/// Twice as many boards as a timeline keeps.
const MAX_BOARDS: usize = 8192;
/// How much of a game's name its one-line description shows.
const SHOWN_NAME_LETTERS: usize = 40;

/// Enough to offer the game without reading its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Stays the first field, because a stored game is known by it.
    format: u32,
    /// The name in the game's notes, which may be empty.
    pub name: String,
    /// The generation of the present board.
    pub generation: u64,
    /// Whether the player changed its cells, name or notes, so that it could not be had again.
    pub edited: bool,
}

/// All that is stored of a game. It shares its boards with the game, so it is cheap to make.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    notes: Notes,
    provenance: Provenance,
    /// The timeline's first board and each edit, then the present board.
    boards: Vec<Board>,
    edited: bool,
}

/// The JSON at the end of the gzip stream.
#[derive(Serialize, Deserialize)]
struct StoredContents {
    notes: Notes,
    /// Left out when it is [`Provenance::presumed`], as version 0.1 always leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    provenance: Option<Provenance>,
    boards: Vec<StoredBoard>,
    /// The rule file of each table that a board is under.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tables: Vec<String>,
}

/// Reads stored JSON, unless its `format` is newer than `known`.
pub fn read_versioned<T: DeserializeOwned>(json: &[u8], known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let version: Version = serde_json::from_slice(json).map_err(Error::damaged)?;
    if version.format > known {
        return Err(Error::NewerFormat);
    }
    serde_json::from_slice(json).map_err(Error::damaged)
}

impl Summary {
    /// Reads the first line of a stored game.
    pub fn read(source: &mut impl BufRead) -> Result<Self> {
        let mut line = Vec::new();
        source
            .take(MAX_SUMMARY_BYTES)
            .read_until(b'\n', &mut line)?;
        let mut summary: Self = read_versioned(&line, FORMAT)?;
        summary.name = Notes::line(&summary.name);
        Ok(summary)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.name.as_str() {
            "" => "Your board".to_owned(),
            name => excerpt(name, SHOWN_NAME_LETTERS),
        };
        write!(out, "{name}, generation {}", grouped(self.generation))
    }
}

impl Game {
    /// What would be stored of the game as it stands.
    pub fn saved(&self) -> SavedGame {
        let edits = self.now.timeline.edits();
        let mut boards: Vec<_> = edits.map(|board| Board::clone(board)).collect();
        boards.push(self.board().clone());
        SavedGame {
            notes: self.notes().clone(),
            provenance: self.now.provenance,
            boards,
            edited: self.now.is_edited,
        }
    }

    /// Goes on with a stored game, as one step of undo.
    pub fn resume(&mut self, saved: SavedGame) {
        let [first, edits @ .., present] = &saved.boards[..] else {
            return;
        };
        self.begin(first.clone(), saved.notes);
        for board in edits {
            self.edit(board.clone(), false);
        }
        self.arrive(present.clone());
        self.now.is_edited = saved.edited;
        self.now.provenance = saved.provenance;
    }
}

impl SavedGame {
    /// The board at which the game was left.
    pub fn present(&self) -> &Board {
        self.boards.last().expect("a game has a present board")
    }

    /// The game's name, and what was written about its pattern.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The notes with what is outdated marked as such.
    pub fn notes_to_save(&self) -> Notes {
        self.provenance.marked(&self.notes)
    }

    /// Whether the player changed its cells, name or notes, so that the game could not be had again.
    pub fn is_edited(&self) -> bool {
        self.edited
    }

    /// The board as the player last changed it, or the first if they never did.
    pub fn last_edit(&self) -> &Board {
        &self.boards[self.boards.len() - 2]
    }

    /// Whether it has never had a cell in any state but 0.
    pub fn is_blank(&self) -> bool {
        self.boards.iter().all(|board| board.extent().is_none())
    }

    /// Gives the game another name, cut to one harmless line. A named game counts as edited.
    pub fn rename(&mut self, name: &str) {
        let before = self.notes.clone();
        self.notes.name = Notes::line(name);
        self.provenance.note_writing(&before, &self.notes);
        self.edited = true;
    }

    /// Writes the whole file. A game too large to open again is refused before its first byte.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut list = BoardList::new(NodeList::new(MAX_NODE_BYTES), Vec::new())?;
        let boards = self.boards.iter().map(|board| list.store(board));
        let presumed = Provenance::presumed(self.edited);
        let contents = StoredContents {
            notes: self.notes.clone(),
            provenance: (self.provenance != presumed).then_some(self.provenance),
            boards: boards.collect::<Result<_>>()?,
            tables: list.tables,
        };
        let json = serde_json::to_vec(&contents).map_err(io::Error::from)?;
        if json.len() as u64 > MAX_CONTENTS_BYTES {
            return Err(Error::TooLarge(format!(
                "the limit for a stored game's notes and rule tables is {} MiB",
                MAX_CONTENTS_BYTES >> 20
            )));
        }
        let summary = Summary {
            format: if self.boards.iter().all(fits_format_1) {
                1
            } else {
                FORMAT
            },
            name: self.notes.name.clone(),
            generation: self.present().generation,
            edited: self.edited,
        };

        serde_json::to_writer(&mut *out, &summary).map_err(io::Error::from)?;
        writeln!(out)?;
        let mut packed = BufWriter::new(GzEncoder::new(out, Compression::fast()));
        list.nodes.write(&mut packed)?;
        packed.write_all(&json)?;
        let encoder = packed.into_inner().map_err(IntoInnerError::into_error)?;
        encoder.finish()?;
        Ok(())
    }

    /// Reads a whole file. A fault in it is [`Error::Damaged`] or [`Error::NewerFormat`], and a
    /// failure to read it is [`Error::Io`].
    pub fn read(mut source: impl BufRead, control: &Control) -> Result<Self> {
        let summary = Summary::read(&mut source)?;
        let mut packed = BufReader::new(GzDecoder::new(source));
        let mut nodes = NodeList::new(MAX_NODE_BYTES);
        nodes.read(&mut packed, control)?;
        let contents: StoredContents = serde_json::from_reader(packed.take(MAX_CONTENTS_BYTES))
            .map_err(|error| unpacking_error(error.into()))?;

        if !(2..=MAX_BOARDS).contains(&contents.boards.len()) {
            return Err(Error::damaged("it has too few boards or too many"));
        }
        let mut list = BoardList::new(nodes, contents.tables).map_err(Error::damaged)?;
        let mut boards = Vec::new();
        for stored in &contents.boards {
            control.check()?;
            if stored.generation < contents.boards[0].generation {
                return Err(Error::damaged("a board comes before the first"));
            }
            boards.push(list.board(stored)?);
        }
        let presumed = Provenance::presumed(summary.edited);
        Ok(Self {
            notes: contents.notes.made_harmless(),
            provenance: contents.provenance.unwrap_or(presumed),
            boards,
            edited: summary.edited,
        })
    }
}
