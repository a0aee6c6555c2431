//! Golly's macrocell format: a quadtree, children first. It is read and written as a tree.

use std::array::from_fn;
use std::io::Write;

use foldhash::HashMap;

use super::draft::{Draft, MAX_CELL_BYTES, is_prose, number, too_many_cells};
use super::markup::{Line, Lines, Lookahead};
use crate::life::board::Board;
use crate::life::cells::{Bitmap, Cells, LEAF_LEVEL, NodeId, Tree};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::Notes;

const MAX_LEVEL: u32 = 64;
/// The file's own leaves are 8x8.
const PICTURE_LEVEL: u32 = 3;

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

fn root_corner(level: u32) -> Point {
    Point::new(-(1 << (level - 1)), 1 - (1 << (level - 1)))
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
                self.bytes += 2 * size_of::<Node>()
                    + if let Shape::Tree(tree) = &shape {
                        tree.own_bytes()
                    } else {
                        0
                    };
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

pub fn write(board: &Board, notes: &Notes, out: &mut dyn Write, control: &Control) -> Result<()> {
    writeln!(
        out,
        "[M2] (lifeboard {})\n#R {}",
        env!("CARGO_PKG_VERSION"),
        board.rule
    )?;
    if board.generation > 0 {
        writeln!(out, "#G {}", board.generation)?;
    }
    super::save::write_notes(notes, ["#N ", "#O ", "#C "], out)?;
    let Some(bounds) = board.cells.bounds() else {
        return Ok(());
    };
    let holds_all =
        |&level: &u32| Rect::at(root_corner(level), 1 << level, 1 << level).covers(bounds);
    let level = (LEAF_LEVEL..MAX_LEVEL).find(holds_all).unwrap_or(MAX_LEVEL);
    let mut writer = Writer {
        out,
        control,
        by_content: HashMap::default(),
        by_address: HashMap::default(),
    };
    writer
        .tree(&board.cells.square(root_corner(level), level), level)
        .map(drop)
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    control: &'a Control,
    /// Keyed by level and children; a picture's cells are its first two.
    by_content: HashMap<(u32, [u32; 4]), u32>,
    by_address: HashMap<NodeId, u32>,
}

impl Writer<'_> {
    fn tree(&mut self, tree: &Tree, level: u32) -> Result<u32> {
        if let Some(&number) = self.by_address.get(&tree.id()) {
            return Ok(number);
        }
        self.control.check()?;
        let number = match tree {
            Tree::Empty => 0,
            Tree::Leaf(leaf) => self.square(&leaf.rows, 0, LEAF_LEVEL)?,
            Tree::Branch(branch) => {
                let [nw, ne, sw, se] = branch
                    .children
                    .each_ref()
                    .map(|child| self.tree(child, level - 1));
                self.node(level, [nw?, ne?, sw?, se?])?
            }
        };
        self.by_address.insert(tree.id(), number);
        Ok(number)
    }

    fn square(&mut self, rows: &[u64], left: usize, level: u32) -> Result<u32> {
        if level == PICTURE_LEVEL {
            let half = |top: usize| u32::from_le_bytes(from_fn(|y| (rows[top + y] >> left) as u8));
            return self.node(level, [half(0), half(4), 0, 0]);
        }
        let half = 1 << (level - 1);
        let [nw, ne, sw, se] = from_fn(|index| {
            self.square(
                &rows[index / 2 * half..],
                left + index % 2 * half,
                level - 1,
            )
        });
        self.node(level, [nw?, ne?, sw?, se?])
    }

    fn node(&mut self, level: u32, parts @ [nw, ne, sw, se]: [u32; 4]) -> Result<u32> {
        if parts == [0; 4] {
            return Ok(0);
        }
        let next = self.by_content.len() as u32 + 1;
        let number = *self.by_content.entry((level, parts)).or_insert(next);
        if number == next && level == PICTURE_LEVEL {
            let mut text = Vec::with_capacity(73);
            for row in [nw, ne].into_iter().flat_map(u32::to_le_bytes) {
                text.extend(
                    (0..8 - row.leading_zeros())
                        .map(|x| if row >> x & 1 != 0 { b'*' } else { b'.' }),
                );
                text.push(b'$');
            }
            text.push(b'\n');
            self.out.write_all(&text)?;
        } else if number == next {
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(number)
    }
}
