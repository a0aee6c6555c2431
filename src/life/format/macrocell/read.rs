//! Reading a macrocell file as a tree.
//!
//! The file's pictures are 8x8 and our leaves are 64x64. So small nodes are kept as they are
//! written, and are painted into a leaf when a node of that size names them.

use super::nodes::{MAX_LEVEL, PICTURE_LEVEL, PICTURE_SIDE, bytes_to_read_node, root_corner};
use crate::life::cells::{Bitmap, Cells, LEAF_LEVEL, LEAF_SIDE, Tree, child_offset};
use crate::life::error::{Error, Result};
use crate::life::format::draft::Draft;
use crate::life::format::limits::{MAX_CELL_BYTES, too_many_cells};
use crate::life::format::lines::{Line, Lines, Lookahead};
use crate::life::format::words::{is_prose, parse_number};
use crate::life::geometry::{Coord, Point};
use crate::life::pattern::Notes;

const PICTURE_SIGNS: [char; 3] = ['.', '*', '$'];

/// One line of the file, as it is kept until the end.
struct MacrocellNode {
    level: u32,
    contents: NodeContents,
    /// Whether a later node names it. In a whole file, all but the root are named.
    is_used: bool,
}

enum NodeContents {
    /// Up to eight rows of eight cells, a byte to a row.
    Picture([u8; PICTURE_SIDE]),
    /// The numbers of the children of a node that is smaller than one of our leaves.
    Quadrants([u32; 4]),
    Tree(Tree),
}

#[derive(Default)]
struct MacrocellReader {
    /// Node `n` of the file is at `n - 1`.
    nodes: Vec<MacrocellNode>,
    /// The memory that they take.
    bytes: usize,
}

/// Reads the lines that follow `[M2]`, up to any words that no node follows.
pub fn read(mut lines: Lines, draft: &mut Draft) -> Result<()> {
    let mut reader = MacrocellReader::default();
    let mut lookahead = Lookahead::default();
    while let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        let is_words = line.is_content() && !is_node(&line) && is_prose(line.text);
        if is_words && !lookahead.finds(lines, |mut ahead| ahead.find(is_node)) {
            break;
        }
        reader
            .read_line(line, draft)
            .map_err(|error| error.at_line(line.number()))?;
    }

    let Some((root, others)) = reader.nodes.split_last() else {
        return Ok(());
    };
    if others.iter().any(|node| !node.is_used) {
        draft.warn("some of the file's nodes are not used, so it may have been cut short");
    }
    let tree = match &root.contents {
        NodeContents::Tree(tree) => tree.clone(),
        // A root that is smaller than a leaf goes in the top left of one.
        _ => reader.leaf([reader.nodes.len() as u32, 0, 0, 0]),
    };
    draft.cells = Cells::from_tree(tree, root.level.max(LEAF_LEVEL), root_corner(root.level));
    Ok(())
}

fn is_node(line: &Line) -> bool {
    line.text
        .starts_with(|first: char| first.is_ascii_digit() || PICTURE_SIGNS.contains(&first))
}

impl MacrocellReader {
    fn read_line(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        match line.tag() {
            Some(('R' | 'r', rule)) => draft.set_rule(rule)?,
            Some(('G' | 'g', generation)) => draft.set_generation(generation)?,
            Some(('N', name)) => draft.notes.name = Notes::line(name),
            Some(('O', author)) => draft.notes.author = Notes::line(author),
            Some(('C' | 'c' | 'D', comment)) => draft.notes.comment(comment),
            Some(_) => {}
            None if line.text.is_empty() => {}
            None if line.text.starts_with(PICTURE_SIGNS) => {
                self.push(PICTURE_LEVEL, parse_picture(line.text)?)?;
            }
            None => self.read_branch(line.text, draft)?,
        }
        Ok(())
    }

    fn read_branch(&mut self, text: &str, draft: &mut Draft) -> Result<()> {
        let (level, children) = parse_branch(text)?;
        if level == 1 {
            return self.push(level, picture_of_states(children, draft)?);
        }
        let mut numbers = [0; 4];
        for (number, child) in numbers.iter_mut().zip(children) {
            *number = self.use_node(child, level - 1)?;
        }
        let contents = match level {
            ..LEAF_LEVEL => NodeContents::Quadrants(numbers),
            LEAF_LEVEL => NodeContents::Tree(self.leaf(numbers)),
            _ => NodeContents::Tree(Tree::branch(level, numbers.map(|child| self.tree(child)))),
        };
        self.push(level, contents)
    }

    fn push(&mut self, level: u32, contents: NodeContents) -> Result<()> {
        self.bytes += bytes_to_read_node(level);
        if self.bytes > MAX_CELL_BYTES {
            return Err(too_many_cells());
        }
        self.nodes.push(MacrocellNode {
            level,
            contents,
            is_used: false,
        });
        Ok(())
    }

    /// Checks that `number` is empty space or an earlier node of `level`, and marks that as used.
    fn use_node(&mut self, number: Coord, level: u32) -> Result<u32> {
        if number == 0 {
            return Ok(0);
        }
        let index = usize::try_from(number - 1).ok();
        let Some(node) = index.and_then(|index| self.nodes.get_mut(index)) else {
            return Err(Error::invalid(format!(
                "node {number} has not been defined yet"
            )));
        };
        if node.level != level {
            return Err(Error::invalid(format!(
                "node {number} is not of level {level}"
            )));
        }
        node.is_used = true;
        Ok(number as u32)
    }

    /// Nothing, for empty space.
    fn node(&self, number: u32) -> Option<&MacrocellNode> {
        self.nodes.get((number as usize).checked_sub(1)?)
    }

    fn tree(&self, number: u32) -> Tree {
        match self.node(number).map(|node| &node.contents) {
            Some(NodeContents::Tree(tree)) => tree.clone(),
            _ => Tree::Empty,
        }
    }

    fn leaf(&self, quadrants: [u32; 4]) -> Tree {
        let mut rows = [0; LEAF_SIDE];
        self.paint(quadrants, LEAF_LEVEL, Point::ORIGIN, &mut rows);
        Tree::leaf(rows)
    }

    /// Paints the square of `level` that has these quadrants, with its top left at `corner`.
    fn paint(&self, quadrants: [u32; 4], level: u32, corner: Point, rows: &mut Bitmap) {
        for (quadrant, number) in quadrants.into_iter().enumerate() {
            let Some(node) = self.node(number) else {
                continue;
            };
            let corner = corner + child_offset(level, quadrant);
            match node.contents {
                NodeContents::Picture(picture) => {
                    for (row, cells) in rows[corner.y as usize..].iter_mut().zip(picture) {
                        *row |= u64::from(cells) << corner.x;
                    }
                }
                NodeContents::Quadrants(children) => self.paint(children, node.level, corner, rows),
                NodeContents::Tree(_) => {}
            }
        }
    }
}

/// A node's level, and the four numbers after it.
fn parse_branch(text: &str) -> Result<(u32, [Coord; 4])> {
    // One word too many is enough to refuse the line.
    let words = text.split_whitespace().take(6);
    let numbers: Vec<_> = words.map(parse_number).collect::<Result<_>>()?;
    let [level @ 1..=Coord::MAX, nw, ne, sw, se] = numbers[..] else {
        return Err(Error::invalid(
            "a macrocell node is a level and four children",
        ));
    };
    if level > MAX_LEVEL.into() {
        return Err(Error::TooLarge(format!(
            "the limit for a macrocell tree's depth is {MAX_LEVEL} levels"
        )));
    }
    Ok((level as u32, [nw, ne, sw, se]))
}

/// Files for more than two states have no pictures. They go down to squares of four states.
fn picture_of_states(states: [Coord; 4], draft: &mut Draft) -> Result<NodeContents> {
    let mut rows = [0; PICTURE_SIDE];
    for (quadrant, state) in states.into_iter().enumerate() {
        let is_alive = draft.is_alive(u32::try_from(state).unwrap_or(u32::MAX))?;
        rows[quadrant / 2] |= u8::from(is_alive) << (quadrant % 2);
    }
    Ok(NodeContents::Picture(rows))
}

fn parse_picture(text: &str) -> Result<NodeContents> {
    let mut rows = [0; PICTURE_SIDE];
    let mut x = 0;
    let mut y = 0;
    for sign in text.bytes() {
        match sign {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' => x += 1,
            b'*' if x < PICTURE_SIDE && y < PICTURE_SIDE => {
                rows[y] |= 1 << x;
                x += 1;
            }
            _ => {
                let cause = "a macrocell leaf is at most 8 rows of 8 cells, in . * and $";
                return Err(Error::invalid(cause));
            }
        }
    }
    Ok(NodeContents::Picture(rows))
}
