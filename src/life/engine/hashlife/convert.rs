//! Between HashLife's nodes and the shared form of cells, keeping what is shared shared.

use std::array::from_fn;

use foldhash::HashMap;

use super::pool::Id;
use super::store::NodeStore;
use crate::life::cells::{LEAF_LEVEL, NodeId, Tree};
use crate::life::control::Control;
use crate::life::engine::kernel::{Block, joined};
use crate::life::error::Result;

impl NodeStore {
    /// Collects no garbage, since the nodes made so far have no root yet.
    pub fn import(
        &mut self,
        tree: &Tree,
        level: u32,
        known: &mut HashMap<NodeId, Id>,
        control: &Control,
    ) -> Result<Id> {
        if tree.is_empty() {
            return Ok(0);
        }
        if let Some(&id) = known.get(&tree.id()) {
            return Ok(id);
        }
        control.check()?;
        if self.is_crowded() && !self.grow_for_board() {
            return Err(self.out_of_memory());
        }
        let mut children = [0; 4];
        for (quadrant, child) in children.iter_mut().enumerate() {
            *child = if level == LEAF_LEVEL {
                self.block(&Block(from_fn(|y| {
                    (tree.rows()[y + quadrant / 2 * 32] >> (quadrant % 2 * 32)) as u32
                })))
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

    pub fn export(&self, id: Id, level: u32, known: &mut HashMap<Id, Tree>) -> Tree {
        if id == 0 {
            return Tree::Empty;
        }
        if let Some(tree) = known.get(&id) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            Tree::leaf(joined(self.quadrants(self.children(id))).0)
        } else {
            Tree::branch(
                level,
                self.children(id)
                    .map(|child| self.export(child, level - 1, known)),
            )
        };
        known.insert(id, tree.clone());
        tree
    }

    pub fn population(&self, id: Id, level: u32, known: &mut HashMap<Id, u128>) -> u128 {
        if id == 0 {
            return 0;
        }
        if let Some(&population) = known.get(&id) {
            return population;
        }
        let population = if level == LEAF_LEVEL {
            joined(self.quadrants(self.children(id)))
                .0
                .iter()
                .map(|row| row.count_ones())
                .sum::<u32>()
                .into()
        } else {
            self.children(id)
                .map(|child| self.population(child, level - 1, known))
                .into_iter()
                .fold(0, u128::saturating_add)
        };
        known.insert(id, population);
        population
    }
}
