//! The file format of a stored game.
//!
//! A [`SavedGame`] is written as one line of JSON, the [`GameSummary`], and then a gzip stream. The
//! stream holds the quadtree [`nodes`] of all the [`boards`], and after them the JSON of
//! [`StoredContents`]. Only the boards that cannot be replayed are stored, and the present one.
//!
//! Format 3 is written. Format 2 lacks the game's source, growth, gap and file name, and format 1
//! also lacks each board's planes and the rules' tables. Both open as games that began from a
//! pattern, and both spell two-state hexagonal MAP rules in another order than Golly does.
//!
//! Anyone may send such a file, so the reader checks all of it and takes bounded memory.

mod boards;
mod nodes;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boards::{BoardCodec, StoredBoard};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use nodes::{NodeList, classify_read_error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::budget::MAX_EDITS;
use super::growth::Growth;
use super::provenance::Provenance;
use super::{Game, GameSource, NewGame, name_or_default};
use crate::life::board::Board;
use crate::life::control::{Control, PopulationSample};
use crate::life::error::{Error, Result};
use crate::life::format::MAX_CELL_BYTES;
use crate::life::pattern::Notes;
use crate::life::rule::migrate_rule_from_0_2;
use crate::life::text::{excerpt, with_commas};

/// The version of the stored game format that is written, which is also the newest that is read.
const FORMAT: u32 = 3;
/// The most memory that a stored game's nodes may take. There is room for the largest pattern that
/// opens, both as the first board and as the present one.
const MAX_NODE_BYTES: usize = 2 * MAX_CELL_BYTES;
/// The most bytes that are read of a stored game's first line, far more than any summary needs.
const MAX_SUMMARY_BYTES: u64 = 1 << 20;
/// The most bytes of JSON in a stored game's gzip stream, which is more than the longest notes, the
/// most boards and the longest rule table come to.
const MAX_CONTENTS_BYTES: u64 = 96 << 20;
/// The most boards that a stored game may list: twice as many edits as a timeline keeps.
const MAX_BOARDS: usize = 2 * MAX_EDITS;
/// The most characters of a game's name that its one-line description shows.
const MAX_SHOWN_NAME_CHARS: usize = 40;

/// The first line of a stored game, which is enough to list the game without reading its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary {
    /// The number of the file format. It must stay the first field, because a file is recognised as
    /// a stored game by its first bytes.
    format: u32,
    /// The name in the game's notes, which may be empty.
    pub name: String,
    /// The generation of the present board.
    pub generation: u64,
    /// True if the player changed the game's cells or notes, so that it cannot be recreated.
    pub edited: bool,
}

/// The part of a [`Game`] that is stored on disk. It shares its boards and notes with the game, so
/// it is cheap to make.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    notes: Arc<Notes>,
    provenance: Provenance,
    /// The timeline's first board and each edit, then the present board.
    boards: Vec<Board>,
    edited: bool,
    source: GameSource,
    growth: Arc<Growth>,
    gap: Option<Range<u64>>,
    /// The name of the game's pattern file. The folder is left out, because games are sent to other
    /// people and a path may reveal private details.
    file_name: Option<String>,
}

/// The JSON at the end of a stored game's gzip stream: everything but the summary and the nodes.
#[derive(Serialize, Deserialize)]
struct StoredContents {
    notes: Notes,
    /// The origin of the notes. Formats 1 and 2 have none, and get [`Provenance::presumed`].
    provenance: Option<Provenance>,
    boards: Vec<StoredBoard>,
    /// The text of the rule file for each rule table that a board uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tables: Vec<String>,
    #[serde(default)]
    source: GameSource,
    /// The board's growth. Formats 1 and 2 have none, and get the area of a newly opened pattern.
    growth: Option<Growth>,
    gap: Option<Range<u64>>,
    file_name: Option<String>,
}

/// Parses stored JSON that has a `format` field. Fails with [`Error::NewerFormat`] if that is above
/// `newest_format`, and with [`Error::Damaged`] if the JSON does not fit `T`.
pub fn read_versioned<T: DeserializeOwned>(json: &[u8], newest_format: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let version: Version = serde_json::from_slice(json).map_err(Error::damaged)?;
    if version.format > newest_format {
        return Err(Error::NewerFormat);
    }
    serde_json::from_slice(json).map_err(Error::damaged)
}

impl GameSummary {
    /// Reads the first line of a stored game, which is enough to list the game without reading its
    /// cells.
    pub fn read(source: &mut impl BufRead) -> Result<Self> {
        let mut line = Vec::new();
        source
            .take(MAX_SUMMARY_BYTES)
            .read_until(b'\n', &mut line)?;
        let mut summary: Self = read_versioned(&line, FORMAT)?;
        summary.name = Notes::sanitise_name(&summary.name);
        Ok(summary)
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = excerpt(name_or_default(&self.name), MAX_SHOWN_NAME_CHARS);
        write!(out, "{name}, generation {}", with_commas(self.generation))
    }
}

impl Game {
    /// Returns the part of the current state that is stored on disk.
    pub fn to_saved(&self) -> SavedGame {
        let boards = self.current.timeline.edits().chain([&self.current.board]);
        SavedGame {
            notes: self.current.notes.clone(),
            provenance: self.current.provenance,
            boards: boards.map(|board| Board::clone(board)).collect(),
            edited: self.current.is_edited,
            source: self.current.source.clone(),
            growth: self.current.growth.clone(),
            gap: self.gap(),
            file_name: self.file().and_then(sanitised_file_name),
        }
    }

    /// Creates a game from one that was stored on disk, with nothing to undo. Its history may take
    /// up to `budget` bytes.
    pub fn from_saved(saved: &SavedGame, budget: usize) -> Self {
        let mut game = Self::new(saved.to_new_game(), budget);
        game.restore(saved);
        game
    }

    /// Replaces the game with a stored one, as one step of undo.
    pub fn resume(&mut self, saved: &SavedGame) {
        self.start_new(saved.to_new_game());
        self.restore(saved);
    }

    /// Replays the edits of the stored game `saved` and moves to its present board. This game must
    /// have just begun from the first board of `saved`.
    fn restore(&mut self, saved: &SavedGame) {
        for board in saved.edits() {
            self.record_population(PopulationSample::from_board(board));
            self.current
                .timeline
                .edit(self.current.tracker.track(board.clone()));
        }
        self.current.timeline.gap = saved.gap.clone();
        self.current.growth = saved.growth.clone();
        self.current.is_edited = saved.edited;
        self.current.provenance = saved.provenance;
        self.set_present(saved.present_board().clone());
    }
}

/// Returns the last component of a path as one printable line, or `None` if it has none in Unicode.
fn sanitised_file_name(path: &Path) -> Option<String> {
    Some(Notes::sanitise_name(path.file_name()?.to_str()?))
}

impl SavedGame {
    /// Returns the stored game's first board, notes, source, starting area and file name, from
    /// which a game is begun before the rest of its history is restored.
    fn to_new_game(&self) -> NewGame {
        NewGame {
            board: self.boards[0].clone(),
            notes: Notes::clone(&self.notes),
            source: self.source.clone(),
            area: self.growth.start,
            file: self.file_name.clone().map(PathBuf::from),
        }
    }

    /// Returns the boards that the player edited after the first generation, in order.
    fn edits(&self) -> &[Board] {
        &self.boards[1..self.boards.len() - 1]
    }

    /// True if two saves of one game have the same present board, notes, source and file name. The
    /// boards are compared by pointer, so this is quick however large they are.
    pub fn is_same_state_as(&self, other: &Self) -> bool {
        self.present_board().is_clone_of(other.present_board())
            && self.notes == other.notes
            && self.source == other.source
            && self.file_name == other.file_name
    }

    /// Returns where the game's first board came from.
    pub fn source(&self) -> &GameSource {
        &self.source
    }

    /// Returns the board at which the game was left.
    pub fn present_board(&self) -> &Board {
        self.boards.last().expect("a game has a present board")
    }

    /// Returns the notes for a pattern file, which mark whatever is outdated by edits.
    pub fn notes_to_save(&self) -> Notes {
        self.provenance.with_outdated_marked(&self.notes)
    }

    /// True if the player changed the game's cells or notes, so that it cannot be recreated.
    pub fn is_edited(&self) -> bool {
        self.edited
    }

    /// Returns the last board that the player edited, or the first board if there is none.
    pub fn last_edit(&self) -> &Board {
        &self.boards[self.boards.len() - 2]
    }

    /// True if every cell of every stored board is in state 0.
    pub fn is_blank(&self) -> bool {
        self.boards.iter().all(|board| board.extent().is_none())
    }

    /// Renames the game, with the name cut to one printable line. The game then counts as edited.
    pub fn rename(&mut self, name: &str) {
        let before = self.notes.clone();
        Arc::make_mut(&mut self.notes).name = Notes::sanitise_name(name);
        self.provenance.record_notes_edit(&before, &self.notes);
        self.edited = true;
    }

    /// Writes a stored game's whole file. A game that would be too large to open again is refused
    /// before any byte is written.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut codec = BoardCodec::new(NodeList::new(MAX_NODE_BYTES), Vec::new())?;
        let boards = self.boards.iter().map(|board| codec.encode(board));
        let contents = StoredContents {
            notes: Notes::clone(&self.notes),
            provenance: Some(self.provenance),
            boards: boards.collect::<Result<_>>()?,
            tables: codec.tables,
            source: self.source.clone(),
            growth: Some(Growth::clone(&self.growth)),
            gap: self.gap.clone(),
            file_name: self.file_name.clone(),
        };
        let json = serde_json::to_vec(&contents).map_err(io::Error::from)?;
        if json.len() as u64 > MAX_CONTENTS_BYTES {
            return Err(Error::over_limit(
                "a stored game's notes and rule tables",
                MAX_CONTENTS_BYTES >> 20,
                "MiB",
            ));
        }
        let summary = GameSummary {
            format: FORMAT,
            name: self.notes.name.clone(),
            generation: self.present_board().generation,
            edited: self.edited,
        };

        serde_json::to_writer(&mut *out, &summary).map_err(io::Error::from)?;
        writeln!(out)?;
        let mut compressed = BufWriter::new(GzEncoder::new(out, Compression::fast()));
        codec.nodes.write(&mut compressed)?;
        compressed.write_all(&json)?;
        compressed.into_inner().map_err(io::Error::from)?.finish()?;
        Ok(())
    }

    /// Reads a stored game's whole file. A fault in its contents gives [`Error::Damaged`] or
    /// [`Error::NewerFormat`], and a failure to read it gives [`Error::Io`].
    pub fn read(mut source: impl BufRead, control: &Control) -> Result<Self> {
        let summary = GameSummary::read(&mut source)?;
        let mut compressed = BufReader::new(GzDecoder::new(source));
        let mut nodes = NodeList::new(MAX_NODE_BYTES);
        nodes.read(&mut compressed, control)?;
        let mut contents: StoredContents =
            serde_json::from_reader(compressed.take(MAX_CONTENTS_BYTES))
                .map_err(|error| classify_read_error(error.into()))?;

        if !(2..=MAX_BOARDS).contains(&contents.boards.len()) {
            return Err(Error::damaged("it has too few boards or too many"));
        }
        let mut codec = BoardCodec::new(nodes, contents.tables).map_err(Error::damaged)?;
        let mut boards = Vec::new();
        for stored in &mut contents.boards {
            control.check_cancelled()?;
            if summary.format < 3 {
                stored.rule = migrate_rule_from_0_2(&stored.rule);
            }
            boards.push(codec.decode(stored)?);
        }
        let area_of_pattern = NewGame::pattern(boards[0].clone(), Notes::default()).area;
        let presumed = Provenance::presumed(summary.edited);
        let game = Self {
            notes: Arc::new(contents.notes.sanitised()),
            provenance: contents.provenance.unwrap_or(presumed),
            boards,
            edited: summary.edited,
            source: contents.source,
            growth: Arc::new(contents.growth.unwrap_or(Growth::new(area_of_pattern))),
            gap: contents.gap,
            file_name: contents
                .file_name
                .and_then(|name| sanitised_file_name(name.as_ref())),
        };
        game.check_history()?;
        Ok(game)
    }

    /// Fails if a stored game's file describes a history that no game could have had.
    fn check_history(&self) -> Result<()> {
        let first = self.boards[0].generation;
        let present = self.present_board().generation;
        let timeline = &self.boards[..self.boards.len() - 1];
        let is_in_order = timeline.is_sorted_by(|one, next| one.generation < next.generation);
        if present < first || !is_in_order {
            return Err(Error::damaged("its boards are out of order"));
        }
        if let Some(gap) = &self.gap {
            let first_edit = self.edits().first().map(|board| board.generation);
            let is_between_boards = first < gap.start && Some(gap.end) == first_edit;
            if gap.is_empty() || !is_between_boards || gap.contains(&present) {
                return Err(Error::damaged("the gap in its history is out of place"));
            }
        }
        if let Some(seeding) = self.source.seeding() {
            seeding.validate().map_err(Error::damaged)?;
        }
        if !self.growth.is_valid() {
            return Err(Error::damaged("the size of its board is out of range"));
        }
        Ok(())
    }
}
