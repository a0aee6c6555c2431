//! Counts the memory of many sets of cells, and each node that they share once.

use foldhash::HashMap;

use super::{Cells, NodeId, Tree};

/// Whatever is added must stay alive until it is removed, since nodes are known by address.
#[derive(Debug, Default)]
pub struct Ledger {
    holders: HashMap<NodeId, usize>,
    bytes: usize,
}

impl Ledger {
    pub fn bytes_of(cells: &Cells) -> usize {
        let mut ledger = Self::default();
        ledger.add(cells);
        ledger.bytes
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, cells: &Cells) {
        self.hold(&cells.tree);
    }

    pub fn remove(&mut self, cells: &Cells) {
        self.release(&cells.tree);
    }

    fn hold(&mut self, tree: &Tree) {
        if tree.is_empty() {
            return;
        }
        let holders = self.holders.entry(tree.id()).or_default();
        *holders += 1;
        if *holders == 1 {
            self.bytes += tree.own_bytes();
            tree.children().iter().for_each(|child| self.hold(child));
        }
    }

    fn release(&mut self, tree: &Tree) {
        let Some(holders) = self.holders.get_mut(&tree.id()) else {
            return;
        };
        *holders -= 1;
        if *holders == 0 {
            self.holders.remove(&tree.id());
            self.bytes -= tree.own_bytes();
            tree.children().iter().for_each(|child| self.release(child));
        }
    }
}
