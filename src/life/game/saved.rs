//! A game on disk.
//!
//! Format 1 is one line of JSON, the [`Summary`], and then a gzip stream. That holds the nodes of all
//! the boards, children first, a zero byte, and JSON for the notes and the boards. A node is its level
//! in a byte, then either 64 rows of 64 bits or the 32-bit numbers of four children, little-endian.
//! Nodes count from 1, and 0 is empty space.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::cells::{Cells, LEAF_LEVEL, NodeId, Tree};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{MAX_COORD, Point};
use crate::life::pattern::Notes;
use crate::life::text::{excerpt, grouped};

const FORMAT: u32 = 1;
const MAX_LEVEL: u32 = 72;

/// Enough to offer the game without reading its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    pub name: String,
    pub generation: u64,
    /// Whether the player changed any cell, so that it could not be had again.
    pub edited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    notes: Notes,
    /// The timeline's first board and each edit, then the present board.
    boards: Vec<Board>,
    edited: bool,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    notes: Notes,
    boards: Vec<Root>,
}

#[derive(Serialize, Deserialize)]
struct Root {
    rule: String,
    generation: u64,
    corner: Point,
    node: u32,
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}

/// Tells a stream that is broken or cut short from a disk that cannot be read.
fn unpacking_error(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            damaged(error)
        }
        _ => error.into(),
    }
}

/// Reads stored JSON, unless its `format` is newer than `known`.
pub fn read_versioned<T: for<'a> Deserialize<'a>>(json: &[u8], known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    if serde_json::from_slice::<Version>(json)
        .map_err(damaged)?
        .format
        > known
    {
        return Err(Error::NewerFormat);
    }
    serde_json::from_slice(json).map_err(damaged)
}

impl Summary {
    pub fn read(source: &mut impl BufRead) -> Result<Self> {
        let mut line = Vec::new();
        source.take(1 << 20).read_until(b'\n', &mut line)?;
        read_versioned(&line, FORMAT)
    }
}

impl Game {
    pub fn saved(&self) -> SavedGame {
        let boards = self
            .now
            .timeline
            .edits()
            .chain([&self.now.board])
            .map(|board| Board::clone(board))
            .collect();
        SavedGame {
            notes: self.notes().clone(),
            boards,
            edited: self.now.is_edited,
        }
    }

    /// As one step of undo.
    pub fn resume(&mut self, saved: SavedGame) {
        let [first, edits @ .., present] = &saved.boards[..] else {
            return;
        };
        self.begin(first.clone(), saved.notes);
        edits
            .iter()
            .for_each(|board| self.edit(board.clone(), false));
        self.arrive(present.clone());
        self.now.is_edited = saved.edited;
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

    /// Whether the player changed any cell, so that the game could not be had again.
    pub fn is_edited(&self) -> bool {
        self.edited
    }

    /// Gives the game another name, cut to one harmless line.
    pub fn rename(&mut self, name: &str) {
        self.notes.name = Notes::line(name);
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let generation = self.boards.last().map_or(0, |board| board.generation);
        let summary = Summary {
            format: FORMAT,
            name: self.notes.name.clone(),
            generation,
            edited: self.edited,
        };
        serde_json::to_writer(&mut *out, &summary).map_err(std::io::Error::from)?;
        writeln!(out)?;
        let (mut packed, mut numbers) = (
            BufWriter::new(GzEncoder::new(out, Compression::fast())),
            HashMap::default(),
        );
        let root = |board: &Board| {
            let (tree, level, corner) = board.cells.root();
            let node = write_node(tree, level, &mut numbers, &mut packed)?;
            Ok(Root {
                rule: board.rule.to_string(),
                generation: board.generation,
                corner,
                node,
            })
        };
        let contents = Contents {
            notes: self.notes.clone(),
            boards: self.boards.iter().map(root).collect::<Result<_>>()?,
        };
        packed.write_all(&[0])?;
        serde_json::to_writer(&mut packed, &contents).map_err(std::io::Error::from)?;
        packed
            .into_inner()
            .map_err(|failure| failure.into_error())?
            .finish()?;
        Ok(())
    }

    pub fn read(mut source: impl BufRead, control: &Control) -> Result<Self> {
        let summary = Summary::read(&mut source)?;
        let (mut packed, mut nodes) = (
            BufReader::new(GzDecoder::new(source)),
            vec![(LEAF_LEVEL, Tree::Empty)],
        );
        while let Some(node) = read_node(&mut packed, &nodes)? {
            control.check()?;
            nodes.push(node);
        }
        let contents: Contents =
            serde_json::from_reader(packed).map_err(|error| unpacking_error(error.into()))?;
        let board = |root: Root| {
            let in_range = root.generation <= MAX_GENERATION
                && [root.corner.x, root.corner.y]
                    .iter()
                    .all(|at| at.unsigned_abs() < (MAX_COORD as u128) << 12);
            let (level, tree) = nodes
                .get(root.node as usize)
                .filter(|_| in_range)
                .ok_or_else(|| damaged("a board is out of range"))?;
            Ok(Board::new(
                &Cells::from_tree(tree.clone(), *level, root.corner),
                root.rule.parse()?,
                root.generation,
            ))
        };
        let boards = contents
            .boards
            .into_iter()
            .map(board)
            .collect::<Result<Vec<_>>>()?;
        if boards.len() < 2
            || boards
                .iter()
                .any(|board| board.generation < boards[0].generation)
        {
            return Err(damaged("boards are missing"));
        }
        Ok(Self {
            notes: contents.notes,
            boards,
            edited: summary.edited,
        })
    }
}

fn write_node(
    tree: &Tree,
    level: u32,
    numbers: &mut HashMap<NodeId, u32>,
    out: &mut impl Write,
) -> Result<u32> {
    if let Some(&number) = numbers.get(&tree.id()).or(tree.is_empty().then_some(&0)) {
        return Ok(number);
    }
    let mut record = vec![level as u8];
    if level == LEAF_LEVEL {
        record.extend(tree.rows().iter().flat_map(|row| row.to_le_bytes()));
    } else {
        for child in tree.children() {
            record.extend(write_node(child, level - 1, numbers, out)?.to_le_bytes());
        }
    }
    out.write_all(&record)?;
    numbers.insert(tree.id(), numbers.len() as u32 + 1);
    Ok(numbers.len() as u32)
}

fn read_node(source: &mut impl Read, earlier: &[(u32, Tree)]) -> Result<Option<(u32, Tree)>> {
    let mut read = |bytes: &mut [u8]| source.read_exact(bytes).map_err(unpacking_error);
    let mut level = [0];
    read(&mut level)?;
    match u32::from(level[0]) {
        0 => Ok(None),
        LEAF_LEVEL => {
            let mut rows = [[0; 8]; 64];
            read(rows.as_flattened_mut())?;
            Ok(Some((LEAF_LEVEL, Tree::leaf(rows.map(u64::from_le_bytes)))))
        }
        level @ ..=MAX_LEVEL if level > LEAF_LEVEL => {
            let mut numbers = [[0; 4]; 4];
            read(numbers.as_flattened_mut())?;
            let [nw, ne, sw, se] =
                numbers.map(
                    |number| match earlier.get(u32::from_le_bytes(number) as usize) {
                        Some((child_level, child))
                            if child.is_empty() || child_level + 1 == level =>
                        {
                            Ok(child.clone())
                        }
                        _ => Err(damaged("a node is missing")),
                    },
                );
            Ok(Some((level, Tree::branch(level, [nw?, ne?, sw?, se?]))))
        }
        _ => Err(damaged("a node has no valid level")),
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = if self.name.is_empty() {
            "Your board"
        } else {
            &self.name
        };
        write!(
            out,
            "{}, generation {}",
            excerpt(name, 40),
            grouped(self.generation)
        )
    }
}
