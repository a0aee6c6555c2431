//! What HashLife needs to know about its smallest squares. All else is the same for every rule.

use super::pool::{Id, Interned};
use super::store::NodeStore;
use crate::life::cells::{Bitmap, Tree};
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::rule::Rule;

/// The cells of a smallest square. All zeros is empty space.
pub trait BlockKind: Interned + Send {
    /// A square of level `k` has side `2^k`. An id of this level names a block, and one of any
    /// higher level names a node.
    const LEVEL: u32;
    /// A rule, in the form that steps such blocks.
    type Stepper: Send;

    /// What the middle of four blocks becomes in `count` generations from `generation`. The count
    /// is no more than half of a block's side.
    fn step(stepper: &Self::Stepper, quadrants: [&Self; 4], generation: u64, count: u64) -> Self;

    /// The middle of four blocks, as it is.
    fn middle(quadrants: [&Self; 4]) -> Self;

    /// Adds a square of `level` that is given as its layers. It collects no garbage, since the
    /// nodes made so far have no root.
    fn import(
        store: &mut NodeStore<Self>,
        layers: &[Tree],
        level: u32,
        rule: Rule,
        control: &Control,
    ) -> Result<Id>;

    /// One layer of a node that is the size of a leaf.
    fn leaf_rows(store: &NodeStore<Self>, id: Id, rule: Rule, layer: u32) -> Bitmap;
}
