//! What is on a board and how its game ends. Every answer comes from simulation; only names are looked up.

mod bodies;
mod census;
mod cycle;
mod ending;
mod groups;
mod growth;
mod gun;
mod identify;
mod longevity;
mod names;
mod orbit;
mod progress;
mod settled;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod trail;
mod watch;
mod why;

pub use census::{Census, Tally};
pub use cycle::period_within;
pub use ending::{Ending, Fate};
pub use growth::{Explosion, GrowthLimit};
pub use identify::{Class, IDENTIFY_LIMIT, Identity, identify};
pub use longevity::longest_lived;
pub use orbit::{Kind, Velocity};
pub use progress::advance_reporting;
pub use survey::{Object, Species, Survey};
pub use trail::least_useful;
pub use watch::{Watch, play_to_end};
pub use why::{explain, next_states};
