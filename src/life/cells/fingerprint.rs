//! A hash that depends on the cells alone, however the tree is aligned.
//!
//! A live cell at `(x, y)` adds `2^x * ROW^y` modulo a prime. Moving the cells multiplies the sum by a
//! known factor, which can be divided out; and a row of a leaf is its own sum of powers of two.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Cells, LEAF_SIDE, NodeId, Tree};
use crate::life::geometry::{Coord, Point};

/// Below 2^58, so that a whole leaf sums in 128 bits.
const PRIME: u64 = (1 << 58) - 27;
const ROW: u64 = 0x01f3_5a7c_9e42_b6d1;

fn times(one: u64, other: u64) -> u64 {
    (u128::from(one) * u128::from(other) % u128::from(PRIME)) as u64
}

fn power(base: u64, exponent: Coord) -> u64 {
    let exponent = exponent.rem_euclid((PRIME - 1).into()) as u64;
    (0..u64::BITS - exponent.leading_zeros())
        .rev()
        .fold(1, |result, bit| {
            times(
                times(result, result),
                if exponent >> bit & 1 != 0 { base } else { 1 },
            )
        })
}

fn factor(shift: Point) -> u64 {
    times(power(2, shift.x), power(ROW, shift.y))
}

static ROW_FACTORS: LazyLock<[u64; LEAF_SIDE]> =
    LazyLock::new(|| std::array::from_fn(|y| power(ROW, y as Coord)));
/// For each level, the factor of each child of a node.
static CHILD_FACTORS: LazyLock<Vec<[u64; 4]>> = LazyLock::new(|| {
    let doubled = |&[_, x, y]: &[u64; 3]| Some([1, times(x, x), times(y, y)]);
    let from_level_1 = std::iter::successors(Some([1, 2, ROW]), doubled)
        .map(|[one, x, y]| [one, x, y, times(x, y)]);
    std::iter::once([0; 4])
        .chain(from_level_1)
        .take(Coord::BITS as usize)
        .collect()
});

impl Cells {
    /// Equal cells give equal fingerprints; unequal ones almost never do.
    pub fn fingerprint(&self) -> u64 {
        times(
            sum(&self.tree, self.level, &mut HashMap::default()),
            factor(self.corner),
        )
    }
}

fn sum(tree: &Tree, level: u32, memo: &mut HashMap<NodeId, u64>) -> u64 {
    let shared = tree.is_shared();
    if shared && let Some(&known) = memo.get(&tree.id()) {
        return known;
    }
    let term = |(value, &factor): (u64, &u64)| u128::from(value) * u128::from(factor);
    let total: u128 = match tree {
        Tree::Empty => return 0,
        Tree::Leaf(leaf) => leaf.rows.iter().copied().zip(&*ROW_FACTORS).map(term).sum(),
        Tree::Branch(branch) => {
            let children = branch
                .children
                .iter()
                .map(|child| sum(child, level - 1, memo));
            children.zip(&CHILD_FACTORS[level as usize]).map(term).sum()
        }
    };
    let total = (total % u128::from(PRIME)) as u64;
    if shared {
        memo.insert(tree.id(), total);
    }
    total
}
