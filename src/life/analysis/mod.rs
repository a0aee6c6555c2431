//! What is on a board and how its game ends. Every answer comes from simulation; only names are
//! looked up.
//!
//! Each group of files builds on those before it:
//!
//! 1. One small pattern alone: `velocity`, `shape`, `orbit`, `stepper`.
//! 2. The objects on a board: `groups`, `bodies`, `split`, `object`, `survey`, `census`.
//! 3. Endings: `cycle` and `settled` prove them, and `finder` tries both. It is driven by `play`
//!    for a run with a fixed outcome, and by `watch` for a game that must not stall.
//! 4. What a whole pattern is: `repeating`, `gun`, `identity`, `identify`.

mod bodies;
mod census;
mod checkpoints;
mod course;
mod cycle;
mod ending;
mod engine_choice;
mod finder;
mod groups;
mod growth;
mod gun;
mod identify;
mod identity;
mod longevity;
mod names;
mod object;
mod orbit;
mod partition;
mod play;
mod progress;
mod repeating;
mod settled;
mod shape;
mod split;
mod stepper;
mod survey;
#[cfg(test)]
mod tests;
mod variety;
mod velocity;
mod watch;
mod why;

pub use census::{Census, Tally};
pub use checkpoints::least_useful;
pub use cycle::period_within;
pub use ending::{Ending, Fate};
pub use growth::{Explosion, GrowthLimit};
pub use identify::{IDENTIFY_LIMIT, identify};
pub use identity::{Class, Identity};
pub use longevity::longest_lived;
pub use names::named_objects;
pub use object::{Object, Species};
pub use play::play_to_end;
pub use progress::advance_reporting;
pub use repeating::Repeating;
pub use survey::Survey;
pub use velocity::{Kind, Velocity};
pub use watch::Watch;
pub use why::{explain, next_states};
