//! The parts that machines are built of: guns, eaters, reflectors and conduits.
//!
//! A [`Part`] holds every phase of one such pattern, and a [`PartCatalogue`] holds those that can
//! be recognised: the [`library`]'s, and any that the player has brought. The [`search`] finds each
//! [`PlacedPart`] on a board, at rest or at work, starting from the [`landmarks`] of the parts.
//!
//! A survey divides a board as Catagolue does, so a Snark is four still lifes, and a gun whose
//! stream is eaten is one oscillator. An [`Inventory`] divides it as a builder does, into parts and
//! whatever else there is. [`overlaps`] settles which of the two has each cell, and [`chance`]
//! keeps ash from being counted as parts.

mod catalogue;
mod chance;
mod gun_phases;
mod inventory;
mod landmarks;
mod leaf_map;
mod library;
mod overlaps;
mod part;
mod placed;
mod search;

pub use catalogue::PartCatalogue;
pub use inventory::{Inventory, Thing};
pub use library::library_gun_name;
pub use part::{Part, PartKind};
pub use placed::{PartTally, PlacedPart};
