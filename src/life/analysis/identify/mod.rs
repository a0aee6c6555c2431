//! What kind of pattern a whole board is.
//!
//! [`identify()`] plays the board, and watches for an ending and for a proof of endless growth. The
//! result is an [`Identity`], whose [`PatternClass`] is a [`RepeatingPattern`] with its
//! [`PeriodStats`](period_stats::PeriodStats), a gun, a transient pattern, or none of those.
//! [`naming`] adds what the library calls the pattern, and the parts that it contains.
//! [`learn_part`] decides whether a pattern of the player's is a part that is worth recognising.

mod classify;
pub(super) mod identity;
mod naming;
mod new_part;
mod period_stats;
mod repeating;

pub use classify::identify;
pub use identity::{Identity, PatternClass};
pub use new_part::learn_part;
pub use repeating::RepeatingPattern;
