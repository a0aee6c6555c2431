//! Between HashLife's nodes and the shared form of cells, keeping what is shared shared.
//!
//! Each walk has a table of the nodes that it has `known` already, and so costs by distinct nodes.

use std::array::from_fn;

use foldhash::HashMap;

use super::pool::{EMPTY, Id};
use super::store::NodeStore;
use crate::life::cells::{Bitmap, LEAF_LEVEL, NodeId, Tree};
use crate::life::control::Control;
use crate::life::engine::kernel::{BLOCK_SIDE, Block, Window};
use crate::life::error::Result;

impl NodeStore {
    /// Adds a tree of `level`. It collects no garbage, since the nodes made so far have no root.
    pub fn import(
        &mut self,
        tree: &Tree,
        level: u32,
        known: &mut HashMap<NodeId, Id>,
        control: &Control,
    ) -> Result<Id> {
        if tree.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = known.get(&tree.id()) {
            return Ok(id);
        }
        control.check()?;
        if self.is_crowded() {
            self.grow_for_board()?;
        }
        let mut children = [EMPTY; 4];
        for (quadrant, child) in children.iter_mut().enumerate() {
            *child = if level == LEAF_LEVEL {
                self.block(&quadrant_of(tree.rows(), quadrant))
            } else {
                self.import(&tree.children()[quadrant], level - 1, known, control)?
            };
        }
        let id = self.node(level, children);
        if tree.is_shared() {
            known.insert(tree.id(), id);
        }
        Ok(id)
    }

    /// A node of `level` as a tree.
    pub fn export(&self, id: Id, level: u32, known: &mut HashMap<Id, Tree>) -> Tree {
        if id == EMPTY {
            return Tree::Empty;
        }
        if let Some(tree) = known.get(&id) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            Tree::leaf(self.leaf_rows(id))
        } else {
            let children = self
                .children(id)
                .map(|child| self.export(child, level - 1, known));
            Tree::branch(level, children)
        };
        known.insert(id, tree.clone());
        tree
    }

    /// The number of live cells in a node of `level`.
    pub fn population(&self, id: Id, level: u32, known: &mut HashMap<Id, u128>) -> u128 {
        if id == EMPTY {
            return 0;
        }
        if let Some(&population) = known.get(&id) {
            return population;
        }
        let mut population = 0_u128;
        if level == LEAF_LEVEL {
            let cells: u32 = self.leaf_rows(id).iter().map(|row| row.count_ones()).sum();
            population = cells.into();
        } else {
            for child in self.children(id) {
                population = population.saturating_add(self.population(child, level - 1, known));
            }
        }
        known.insert(id, population);
        population
    }

    /// The cells of a node that is the size of a leaf.
    fn leaf_rows(&self, id: Id) -> Bitmap {
        Window::of_blocks(self.blocks(self.children(id))).0
    }
}

fn quadrant_of(leaf: &Bitmap, quadrant: usize) -> Block {
    let left = quadrant % 2 * BLOCK_SIDE;
    let top = quadrant / 2 * BLOCK_SIDE;
    Block(from_fn(|y| (leaf[top + y] >> left) as u32))
}
