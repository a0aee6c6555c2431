//! Collects cells in any order, a word at a time.

use std::sync::Arc;

use foldhash::HashMap;

use super::tree::Leaf;
use super::{Bitmap, Cells, LEAF_LEVEL, LEAF_SIDE, Tree};
use crate::life::geometry::{Coord, Point};

/// A leaf's column and row.
type LeafKey = (i64, i64);

#[derive(Default)]
pub struct Builder {
    leaves: HashMap<LeafKey, Arc<Leaf>>,
}

impl Builder {
    fn rows(&mut self, key: LeafKey) -> &mut Bitmap {
        let leaf = self
            .leaves
            .entry(key)
            .or_insert_with(|| Arc::new(Leaf::BLANK));
        &mut Arc::get_mut(leaf)
            .expect("leaves are not shared until the builder finishes")
            .rows
    }

    /// Bit `i` of `bits` is the cell `i` to the right of `start`.
    pub fn add_bits(&mut self, start: Point, bits: u64) {
        self.add_rows(start, &[bits]);
    }

    /// Like [`Self::add_bits`] for rows that follow one another.
    pub fn add_rows(&mut self, start: Point, mut rows: &[u64]) {
        let (column, shift) = ((start.x >> LEAF_LEVEL) as i64, (start.x & 63) as u32);
        let (mut band, mut first) = ((start.y >> LEAF_LEVEL) as i64, (start.y & 63) as usize);
        while !rows.is_empty() {
            let (part, rest) = rows.split_at(rows.len().min(LEAF_SIDE - first));
            let columns = part.iter().fold(0, |all, row| all | row);
            if columns << shift != 0 {
                self.rows((column, band))[first..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(to, row)| *to |= row << shift);
            }
            if columns.unbounded_shr(64 - shift) != 0 {
                let next = &mut self.rows((column + 1, band))[first..];
                next.iter_mut()
                    .zip(part)
                    .for_each(|(to, row)| *to |= row >> (64 - shift));
            }
            (rows, band, first) = (rest, band + 1, 0);
        }
    }

    /// The memory taken so far.
    pub fn bytes(&self) -> usize {
        self.leaves.len() * Tree::LEAF_BYTES
    }

    pub fn finish(self) -> Cells {
        self.finish_within(usize::MAX).unwrap_or_default()
    }

    /// Gives up once the cells take more than `limit` bytes: lone cells far apart need many branches each.
    pub fn finish_within(self, limit: usize) -> Option<Cells> {
        let mut spare = limit.checked_sub(self.bytes())?;
        let mut leaves: Vec<_> = self.leaves.into_iter().collect();
        leaves.retain_mut(|(_, leaf)| Arc::get_mut(leaf).is_some_and(Leaf::summarise));
        let first = leaves
            .iter()
            .map(|(key, _)| *key)
            .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
            .unwrap_or_default();
        let mut spread = 0;
        for (key, _) in &mut leaves {
            *key = (key.0 - first.0, key.1 - first.1);
            spread |= key.0 | key.1;
        }
        let level = LEAF_LEVEL + i64::BITS - spread.leading_zeros();
        let corner = Point::new(
            Coord::from(first.0) << LEAF_LEVEL,
            Coord::from(first.1) << LEAF_LEVEL,
        );
        Some(Cells::from_tree(
            assemble(&mut leaves, level, &mut spare)?,
            level,
            corner,
        ))
    }
}

fn assemble(leaves: &mut [(LeafKey, Arc<Leaf>)], level: u32, spare: &mut usize) -> Option<Tree> {
    match leaves {
        [] => Some(Tree::Empty),
        [(_, leaf)] if level == LEAF_LEVEL => Some(Tree::Leaf(leaf.clone())),
        _ => {
            *spare = spare.checked_sub(Tree::BRANCH_BYTES)?;
            let bit = 1 << (level - LEAF_LEVEL - 1);
            let (north, south) = partition(leaves, |key| key.1 & bit == 0);
            let [(nw, ne), (sw, se)] =
                [north, south].map(|half| partition(half, |key| key.0 & bit == 0));
            let [nw, ne, sw, se] = [nw, ne, sw, se].map(|part| assemble(part, level - 1, spare));
            Some(Tree::branch(level, [nw?, ne?, sw?, se?]))
        }
    }
}

type Entries<'a> = &'a mut [(LeafKey, Arc<Leaf>)];

fn partition(leaves: Entries, goes_first: impl Fn(LeafKey) -> bool) -> (Entries, Entries) {
    let mut count = 0;
    for index in 0..leaves.len() {
        let first = goes_first(leaves[index].0);
        leaves.swap(count, index);
        count += usize::from(first);
    }
    leaves.split_at_mut(count)
}
