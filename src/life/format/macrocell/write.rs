//! Writing a macrocell file, in little memory however large the board.
//!
//! Two things could take as much memory as the board itself. One is the table that finds equal
//! nodes: it stops growing at a fixed size, since a node that is written twice only makes the file
//! longer. The other is a copy of the board that lines up with Golly's root: a large board is lined
//! up and written one piece at a time.

use std::io::Write;

use foldhash::HashMap;

use super::nodes::{MAX_LEVEL, PICTURE_LEVEL, PICTURE_SIDE, bytes_to_read_node, root_corner};
use crate::life::board::Board;
use crate::life::cells::{Cells, LEAF_LEVEL, Ledger, NodeId, Tree, child_offset};
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::format::limits::{MAX_CELL_BYTES, MAX_LEAVES, too_many_cells};
use crate::life::format::notes::NoteTags;
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::Notes;

/// Keeps the table of written nodes to about 50 MiB.
const MAX_REMEMBERED: usize = 1_800_000;
/// The leaves in one piece of a large board: about 10 MiB of them.
const PIECE_LEAVES: u64 = 1 << 14;

/// Writes the whole file. It fails as soon as the nodes would be too many to read back.
pub fn write(board: &Board, notes: &Notes, out: &mut dyn Write, control: &Control) -> Result<()> {
    writeln!(out, "[M2] (lifeboard {})", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}", board.rule)?;
    if board.generation > 0 {
        writeln!(out, "#G {}", board.generation)?;
    }
    NoteTags::HASHED.write(notes, out)?;

    let Some(bounds) = board.cells.bounds() else {
        return Ok(());
    };
    let holds_all = |&level: &u32| square_at(root_corner(level), level).covers(bounds);
    let level = (LEAF_LEVEL..MAX_LEVEL).find(holds_all).unwrap_or(MAX_LEVEL);
    let mut writer = MacrocellWriter {
        out,
        control,
        numbers: HashMap::default(),
        written: 0,
        bytes_to_read: 0,
    };
    if is_worth_splitting(&board.cells) {
        writer.write_in_pieces(&board.cells, root_corner(level), level)?;
    } else {
        writer.write_whole(&board.cells, root_corner(level), level)?;
    }
    Ok(())
}

fn square_at(corner: Point, level: u32) -> Rect {
    Rect::at(corner, 1 << level, 1 << level)
}

/// Pieces cost by area and not by distinct nodes, so a board that is mostly shared stays whole.
fn is_worth_splitting(cells: &Cells) -> bool {
    let piece_bytes = PIECE_LEAVES as usize * Tree::LEAF_BYTES;
    cells.leaves() <= MAX_LEAVES && Ledger::bytes_of(cells) > piece_bytes
}

/// What one line of the file says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    /// Eight rows of eight cells, a byte to a row.
    Picture([u8; PICTURE_SIDE]),
    /// A larger square, by the numbers of its quadrants.
    Branch { level: u8, children: [u32; 4] },
}

/// Each of its methods writes a node after its children, and returns the node's number.
struct MacrocellWriter<'a> {
    out: &'a mut dyn Write,
    control: &'a Control,
    /// The numbers of the first [`MAX_REMEMBERED`] nodes.
    numbers: HashMap<NodeLine, u32>,
    /// How many nodes have been written.
    written: u32,
    /// The memory that those nodes will cost a reader.
    bytes_to_read: usize,
}

impl MacrocellWriter<'_> {
    /// `cells` lie within the square of `level` at `corner`.
    fn write_in_pieces(&mut self, cells: &Cells, corner: Point, level: u32) -> Result<u32> {
        if cells.leaves() <= PIECE_LEAVES {
            return self.write_whole(cells, corner, level);
        }
        let mut children = [0; 4];
        for (quadrant, number) in children.iter_mut().enumerate() {
            let corner = corner + child_offset(level, quadrant);
            let part = cells.inside(square_at(corner, level - 1));
            *number = self.write_in_pieces(&part, corner, level - 1)?;
        }
        self.write_branch(level, children)
    }

    fn write_whole(&mut self, cells: &Cells, corner: Point, level: u32) -> Result<u32> {
        let lined_up = cells.square(corner, level);
        self.write_tree(&lined_up, level, &mut HashMap::default())
    }

    /// `visited` has the numbers of the tree's nodes, so that a shared one is walked once.
    fn write_tree(
        &mut self,
        tree: &Tree,
        level: u32,
        visited: &mut HashMap<NodeId, u32>,
    ) -> Result<u32> {
        if tree.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = visited.get(&tree.id()) {
            return Ok(number);
        }
        self.control.check()?;
        let number = if level == LEAF_LEVEL {
            self.write_bits(tree.rows(), 0, level)?
        } else {
            let mut children = [0; 4];
            for (number, child) in children.iter_mut().zip(tree.children()) {
                *number = self.write_tree(child, level - 1, visited)?;
            }
            self.write_branch(level, children)?
        };
        visited.insert(tree.id(), number);
        Ok(number)
    }

    /// The square of `level` that starts in the first of a leaf's `rows`, at column `left`.
    fn write_bits(&mut self, rows: &[u64], left: usize, level: u32) -> Result<u32> {
        if level == PICTURE_LEVEL {
            let picture = std::array::from_fn(|y| (rows[y] >> left) as u8);
            if picture == [0; PICTURE_SIDE] {
                return Ok(0);
            }
            return self.write_line(NodeLine::Picture(picture));
        }
        let mut children = [0; 4];
        for (quadrant, number) in children.iter_mut().enumerate() {
            let offset = child_offset(level, quadrant);
            let rows = &rows[offset.y as usize..];
            *number = self.write_bits(rows, left + offset.x as usize, level - 1)?;
        }
        self.write_branch(level, children)
    }

    fn write_branch(&mut self, level: u32, children: [u32; 4]) -> Result<u32> {
        if children == [0; 4] {
            return Ok(0);
        }
        let level = level as u8;
        self.write_line(NodeLine::Branch { level, children })
    }

    fn write_line(&mut self, line: NodeLine) -> Result<u32> {
        if let Some(&number) = self.numbers.get(&line) {
            return Ok(number);
        }
        match line {
            NodeLine::Picture(rows) => {
                write_picture(rows, self.out)?;
                self.bytes_to_read += bytes_to_read_node(PICTURE_LEVEL);
            }
            NodeLine::Branch { level, children } => {
                let [nw, ne, sw, se] = children;
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
                self.bytes_to_read += bytes_to_read_node(level.into());
            }
        }
        if self.bytes_to_read > MAX_CELL_BYTES {
            return Err(too_many_cells());
        }
        self.written += 1;
        if self.numbers.len() < MAX_REMEMBERED {
            self.numbers.insert(line, self.written);
        }
        Ok(self.written)
    }
}

/// The dead cells at the end of a row are left out.
fn write_picture(rows: [u8; PICTURE_SIDE], out: &mut dyn Write) -> Result<()> {
    /// Eight rows of eight cells and a `$`, and the end of the line.
    const LONGEST_LINE: usize = 8 * 9 + 1;
    let mut line = Vec::with_capacity(LONGEST_LINE);
    for row in rows {
        let width = u8::BITS - row.leading_zeros();
        let sign = |x| if row >> x & 1 != 0 { b'*' } else { b'.' };
        line.extend((0..width).map(sign));
        line.push(b'$');
    }
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
