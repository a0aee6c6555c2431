//! Patterns that grow: guns, puffers and rakes, which are proved to go on for ever, and the rest,
//! whose growth is only observed.
//!
//! # Proved growth
//!
//! One proof serves for all: [`emitter`] shows that a part of a board repeats for ever while it
//! gives off objects. For that it takes a [`Decomposition`](decomposition::Decomposition) of the
//! board, and checks with [`streams`] that nothing will collide. Two modules guess which part that
//! is, and its period: [`gun_proof`] for a part that stays, and [`puffer`] for one that travels.
//! [`GrowthProver`] tries one and then the other.
//!
//! The rest of the program has three ways in. [`EndlessGrowthSearch`] shows that a game has no
//! ending, [`find_gun`] describes a pattern that is a gun as a whole, and [`find_guns`] picks out
//! the guns on a busy board.
//!
//! # Observed growth
//!
//! Where nothing is proved, [`Trend`] says how the population grew, and [`GrowthLimit`] stops a run
//! that is exploding.

mod boat_bits;
pub(super) mod decomposition;
pub(super) mod emitter;
mod endless;
mod explosion;
mod gun_candidates;
mod gun_proof;
mod gun_search;
mod prover;
mod puffer;
mod slow_ships;
mod streams;
mod trend;

pub use endless::EndlessGrowthSearch;
pub use explosion::GrowthLimit;
pub use gun_proof::{QUICK_GUN_LIMIT, built_after, find_gun};
pub use gun_search::find_guns;
pub use prover::{EndlessGrowth, GrowthProver};
pub use puffer::Puffer;
pub use trend::Trend;
