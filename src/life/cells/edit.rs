//! New sets from old: union, difference, cropping, turning and realigning.

use std::array::from_fn;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::{Bitmap, Cells, LEAF_LEVEL, NodeId, Tree, child_offset};
use crate::life::geometry::{Coord, Point, Rect, Turn};

type Memo<K> = HashMap<K, Tree>;

fn remembered<K: Hash + Eq>(
    memo: &mut Memo<K>,
    key: K,
    make: impl FnOnce(&mut Memo<K>) -> Tree,
) -> Tree {
    if let Some(known) = memo.get(&key) {
        return known.clone();
    }
    let made = make(memo);
    memo.insert(key, made.clone());
    made
}

impl Cells {
    /// The square of `level` whose top left cell is `corner`, which need not line up with any node.
    pub fn square(&self, corner: Point, level: u32) -> Tree {
        let Point { x, y } = corner - self.corner;
        let around: [Tree; 4] = from_fn(|quadrant| {
            self.node_at(
                Point::new(x >> level, y >> level) + child_offset(1, quadrant),
                level,
            )
        });
        window(
            around.each_ref(),
            level,
            Point::new(x, y),
            &mut Memo::default(),
        )
    }

    pub fn union(&self, other: &Self) -> Self {
        let (large, small) = if self.leaves() >= other.leaves() {
            (self, other)
        } else {
            (other, self)
        };
        let Some(needed) = small.bounds() else {
            return large.clone();
        };
        let Self {
            mut tree,
            mut level,
            mut corner,
        } = large.clone();
        while !Rect::at(corner, 1 << level, 1 << level).covers(needed) {
            let quadrant =
                usize::from(needed.left < corner.x) + 2 * usize::from(needed.top < corner.y);
            level += 1;
            corner = corner - child_offset(level, quadrant);
            tree = Tree::branch(
                level,
                from_fn(|index| {
                    if index == quadrant {
                        tree.clone()
                    } else {
                        Tree::Empty
                    }
                }),
            );
        }
        Self {
            tree,
            level,
            corner,
        }
        .painted(small, true)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.painted(other, false)
    }

    fn painted(&self, brush: &Self, alive: bool) -> Self {
        let brush = brush.square(self.corner, self.level);
        Self::from_tree(
            paint(&self.tree, &brush, self.level, alive, &mut Memo::default()),
            self.level,
            self.corner,
        )
    }

    pub fn inside(&self, area: Rect) -> Self {
        self.clipped(area, true)
    }

    pub fn outside(&self, area: Rect) -> Self {
        self.clipped(area, false)
    }

    fn clipped(&self, area: Rect, keep_inside: bool) -> Self {
        let tree = clip(
            &self.tree,
            self.level,
            area.shifted(-self.corner),
            keep_inside,
            &mut Memo::default(),
        );
        Self::from_tree(tree, self.level, self.corner)
    }

    /// Turned about the cell at the origin.
    pub fn turned(&self, turn: Turn) -> Self {
        let corner = turn
            .rect(Rect::at(self.corner, 1 << self.level, 1 << self.level))
            .corner();
        Self::from_tree(
            turn_tree(&self.tree, self.level, turn, &mut Memo::default()),
            self.level,
            corner,
        )
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population()
            && self.bounds() == other.bounds()
            && same(
                &self.tree,
                &other.square(self.corner, self.level),
                &mut HashSet::default(),
            )
    }
}

fn same(one: &Tree, other: &Tree, seen: &mut HashSet<[NodeId; 2]>) -> bool {
    match (one, other) {
        _ if one.id() == other.id() => true,
        (Tree::Leaf(one), Tree::Leaf(other)) => one.rows == other.rows,
        (Tree::Branch(_), Tree::Branch(_)) => {
            // A pair seen before was equal, or the walk would have ended there.
            !seen.insert([one.id(), other.id()])
                || one
                    .children()
                    .iter()
                    .zip(other.children())
                    .all(|(one, other)| same(one, other, seen))
        }
        _ => false,
    }
}

/// The square of `level` that starts inside the first of four such squares, at `offset` modulo their side.
fn window(around: [&Tree; 4], level: u32, offset: Point, memo: &mut Memo<[NodeId; 4]>) -> Tree {
    let [dx, dy] = [offset.x, offset.y].map(|length| length & ((1 << level) - 1));
    if (dx, dy) == (0, 0) || around.iter().all(|tree| tree.is_empty()) {
        return around[0].clone();
    }
    remembered(memo, around.map(Tree::id), |memo| {
        if level == LEAF_LEVEL {
            return Tree::leaf(from_fn(|row| {
                let y = row + dy as usize;
                let [west, east] = [0, 1].map(|side| around[y / 64 * 2 + side].rows()[y % 64]);
                west >> dx | east.unbounded_shl(64 - dx as u32)
            }));
        }
        let [first_x, first_y] = [dx, dy].map(|length| (length >> (level - 1)) as usize);
        let part = |x: usize, y: usize| &around[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
        let children = from_fn(|quadrant| {
            let (x, y) = (first_x + quadrant % 2, first_y + quadrant / 2);
            window(
                [
                    part(x, y),
                    part(x + 1, y),
                    part(x, y + 1),
                    part(x + 1, y + 1),
                ],
                level - 1,
                offset,
                memo,
            )
        });
        Tree::branch(level, children)
    })
}

fn paint(base: &Tree, brush: &Tree, level: u32, alive: bool, memo: &mut Memo<[NodeId; 2]>) -> Tree {
    if brush.is_empty() || base.is_empty() {
        return if alive && base.is_empty() {
            brush.clone()
        } else {
            base.clone()
        };
    }
    remembered(memo, [base.id(), brush.id()], |memo| {
        if level > LEAF_LEVEL {
            let child = |index: usize| {
                paint(
                    &base.children()[index],
                    &brush.children()[index],
                    level - 1,
                    alive,
                    memo,
                )
            };
            return Tree::branch(level, from_fn(child));
        }
        let (old, brush) = (base.rows(), brush.rows());
        let rows: Bitmap = from_fn(|y| {
            if alive {
                old[y] | brush[y]
            } else {
                old[y] & !brush[y]
            }
        });
        if rows == *old {
            base.clone()
        } else {
            Tree::leaf(rows)
        }
    })
}

fn clip(
    tree: &Tree,
    level: u32,
    area: Rect,
    keep_inside: bool,
    memo: &mut Memo<(NodeId, Rect)>,
) -> Tree {
    let whole_if = |kept: bool| if kept { tree.clone() } else { Tree::Empty };
    let Some(shared) = tree.bounds().and_then(|bounds| bounds.intersection(area)) else {
        return whole_if(!keep_inside);
    };
    if Some(shared) == tree.bounds() {
        return whole_if(keep_inside);
    }
    remembered(memo, (tree.id(), shared), |memo| {
        if level > LEAF_LEVEL {
            let part = |quadrant| shared.shifted(-child_offset(level, quadrant));
            let child = |index: usize| {
                clip(
                    &tree.children()[index],
                    level - 1,
                    part(index),
                    keep_inside,
                    memo,
                )
            };
            return Tree::branch(level, from_fn(child));
        }
        let columns = u64::MAX >> (64 - shared.width()) << shared.left;
        Tree::leaf(from_fn(|y| {
            let inside = if (shared.top..shared.bottom).contains(&(y as Coord)) {
                columns
            } else {
                0
            };
            tree.rows()[y] & if keep_inside { inside } else { !inside }
        }))
    })
}

fn turn_tree(tree: &Tree, level: u32, turn: Turn, memo: &mut Memo<NodeId>) -> Tree {
    remembered(memo, tree.id(), |memo| match tree {
        Tree::Empty => Tree::Empty,
        Tree::Leaf(leaf) => {
            let mut rows = if turn.transpose {
                transposed(leaf.rows)
            } else {
                leaf.rows
            };
            if turn.flip_y {
                rows.reverse();
            }
            Tree::leaf(if turn.flip_x {
                rows.map(u64::reverse_bits)
            } else {
                rows
            })
        }
        Tree::Branch(branch) => {
            let child = |quadrant: usize| {
                let (x, y) = (
                    (quadrant % 2) ^ usize::from(turn.flip_x),
                    (quadrant / 2) ^ usize::from(turn.flip_y),
                );
                turn_tree(
                    &branch.children[if turn.transpose { 2 * x + y } else { 2 * y + x }],
                    level - 1,
                    turn,
                    memo,
                )
            };
            Tree::branch(level, from_fn(child))
        }
    })
}

/// Swaps the off-diagonal halves, then the quarters within those, and so on down to single bits.
fn transposed(mut rows: Bitmap) -> Bitmap {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for y in (0..64).filter(|y| y & half == 0) {
            let differing = (rows[y] >> half ^ rows[y + half]) & low_halves;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
    rows
}
