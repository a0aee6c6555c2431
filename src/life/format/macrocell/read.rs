//! Reading a macrocell file as a tree.

use super::{MAX_LEVEL, PICTURE_LEVEL, bytes_to_read_node, root_corner};
use crate::life::cells::{Bitmap, Cells, LEAF_LEVEL, Tree};
use crate::life::error::{Error, Result};
use crate::life::format::draft::{Draft, is_prose, number};
use crate::life::format::limits::{MAX_CELL_BYTES, too_many_cells};
use crate::life::format::markup::{Line, Lines, Lookahead};
use crate::life::pattern::Notes;

enum Shape {
    /// A byte to a row.
    Picture(u64),
    /// Smaller than one of our leaves.
    Quadrants([u32; 4]),
    Tree(Tree),
}

struct Node {
    level: u32,
    shape: Shape,
    is_used: bool,
}

#[derive(Default)]
struct Reader {
    /// Node `n` of the file is at `n - 1`.
    nodes: Vec<Node>,
    bytes: usize,
}

pub fn read(mut lines: Lines, draft: &mut Draft) -> Result<()> {
    let is_node = |line: Line| {
        line.text
            .starts_with(|first: char| first.is_ascii_digit() || ".*$".contains(first))
    };
    let mut reader = Reader::default();
    let mut lookahead = Lookahead::default();
    while let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        if line.tag().is_none()
            && !is_node(line)
            && is_prose(line.text)
            && !lookahead.finds(lines, |mut ahead| ahead.find(|line| is_node(*line)))
        {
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
        draft
            .warnings
            .insert("some of the file's nodes are not used, so it may have been cut short");
    }
    let tree = match &root.shape {
        Shape::Tree(tree) => tree.clone(),
        _ => reader.leaf(&[reader.nodes.len() as u32]),
    };
    draft.cells = Cells::from_tree(tree, root.level.max(LEAF_LEVEL), root_corner(root.level));
    Ok(())
}

impl Reader {
    fn read_line(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        match line.tag() {
            Some(('R' | 'r', rule)) => draft.set_rule(rule)?,
            Some(('G' | 'g', generation)) => draft.set_generation(generation)?,
            Some(('N', name)) => draft.notes.name = Notes::line(name),
            Some(('O', author)) => draft.notes.author = Notes::line(author),
            Some(('C' | 'c' | 'D', comment)) => draft.notes.comment(comment),
            Some(_) => {}
            None if line.text.is_empty() => {}
            None => {
                let is_picture = line.text.starts_with(['.', '*', '$']);
                let (level, shape) = if is_picture {
                    (PICTURE_LEVEL, picture(line.text)?)
                } else {
                    self.branch(line.text, draft)?
                };
                self.bytes += bytes_to_read_node(level);
                if self.bytes > MAX_CELL_BYTES {
                    return Err(too_many_cells());
                }
                self.nodes.push(Node {
                    level,
                    shape,
                    is_used: false,
                });
            }
        }
        Ok(())
    }

    fn branch(&mut self, text: &str, draft: &mut Draft) -> Result<(u32, Shape)> {
        let numbers = text
            .split_whitespace()
            .take(6)
            .map(number)
            .collect::<Result<Vec<_>>>()?;
        let &[level @ 1..=i128::MAX, nw, ne, sw, se] = &numbers[..] else {
            return Err(Error::invalid(
                "a macrocell node is a level and four children",
            ));
        };
        if level > MAX_LEVEL.into() {
            return Err(Error::TooLarge(format!(
                "the limit for a macrocell tree's depth is {MAX_LEVEL} levels"
            )));
        }
        let (level, children) = (
            level as u32,
            [nw, ne, sw, se].map(|child| u32::try_from(child).unwrap_or(u32::MAX)),
        );
        if level == 1 {
            // Only in files for more than two states, where the children are states.
            let cell = |(state, bit)| Ok(u64::from(draft.is_alive(state)?) << bit);
            return Ok((
                1,
                Shape::Picture(
                    children
                        .into_iter()
                        .zip([0, 1, 8, 9])
                        .map(cell)
                        .sum::<Result<_>>()?,
                ),
            ));
        }
        for (child, written) in children
            .into_iter()
            .zip([nw, ne, sw, se])
            .filter(|&(child, _)| child != 0)
        {
            match self.nodes.get_mut(child as usize - 1) {
                Some(node) if node.level + 1 == level => node.is_used = true,
                Some(_) => {
                    return Err(Error::invalid(format!(
                        "node {child} is not of level {}",
                        level - 1
                    )));
                }
                None => {
                    return Err(Error::invalid(format!(
                        "node {written} has not been defined yet"
                    )));
                }
            }
        }
        let subtree = |child: u32| match self.node(child) {
            Some(Node {
                shape: Shape::Tree(tree),
                ..
            }) => tree.clone(),
            _ => Tree::Empty,
        };
        let shape = match level {
            ..LEAF_LEVEL => Shape::Quadrants(children),
            LEAF_LEVEL => Shape::Tree(self.leaf(&children)),
            _ => Shape::Tree(Tree::branch(level, children.map(subtree))),
        };
        Ok((level, shape))
    }

    fn node(&self, number: u32) -> Option<&Node> {
        self.nodes.get((number as usize).checked_sub(1)?)
    }

    fn leaf(&self, quadrants: &[u32]) -> Tree {
        let mut rows = [0; 64];
        self.paint(quadrants, 32, (0, 0), &mut rows);
        Tree::leaf(rows)
    }

    fn paint(
        &self,
        quadrants: &[u32],
        side: usize,
        (left, top): (usize, usize),
        rows: &mut Bitmap,
    ) {
        for (quadrant, &number) in quadrants.iter().enumerate() {
            let (x, y) = (left + quadrant % 2 * side, top + quadrant / 2 * side);
            match self.node(number) {
                Some(Node {
                    shape: Shape::Picture(cells),
                    ..
                }) => {
                    rows[y..]
                        .iter_mut()
                        .zip(cells.to_le_bytes())
                        .for_each(|(row, cells)| *row |= u64::from(cells) << x);
                }
                Some(Node {
                    shape: Shape::Quadrants(children),
                    level,
                    ..
                }) => self.paint(children, 1 << (level - 1), (x, y), rows),
                _ => {}
            }
        }
    }
}

fn picture(text: &str) -> Result<Shape> {
    let (mut x, mut y, mut cells) = (0, 0, 0);
    for sign in text.chars() {
        match sign {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            _ => {
                return Err(Error::invalid(
                    "a macrocell leaf is at most 8 rows of 8 cells, in . * and $",
                ));
            }
        }
    }
    Ok(Shape::Picture(cells))
}
