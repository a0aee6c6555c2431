//! The paths that spaceships will really take, found by simulation.
//!
//! [`Paths::trace`] gives a [`Path`] for each stream and lone ship on a board. A path is one
//! straight stretch of a [`Lane`]. Its [`PathEnd`] says what happens there, and where ships are
//! turned it names the paths on which they go on.
//!
//! # The method
//!
//! 1. A [`Recording`] runs a copy of the board, and looks at every 32nd generation. There the
//!    [`ShipFinder`] picks out each [`Ship`]. A ship's lane and timing say where it should be in
//!    any later generation, so following it is only a check that it is still there.
//! 2. The run stops when the board comes back, apart from ships that [`clearance`] shows to be past
//!    everything that they could meet. All that happened in that cycle then happens for ever. A
//!    board that does not come back is run as far as the [`Effort`] allows, and no further claim is
//!    made.
//! 3. [`routes`] gathers the ships that fly along one lane to one place.
//! 4. [`reaction`] finds out what became of one ship of each route, by running the board again
//!    without it. If the two runs end up alike, the ship was eaten. If they differ only by other
//!    ships, it was turned into those. Any other difference is a crash if it leaves
//!    [`damage`].
//!
//! Like the census, this needs a two-state rule of range 1. It also needs empty space to stay dead.

mod clearance;
mod damage;
mod finder;
mod path;
mod reaction;
mod recording;
mod routes;
mod ship;
#[cfg(test)]
pub mod tests;
mod tracing;

pub use finder::ShipFinder;
pub use path::{Path, PathEnd, Paths};
pub use recording::{Effort, Recording, boards_every, rule_supports_paths, supports_paths};
pub use ship::{Lane, LaneColour, Ship, ShipKind};
