//! Tells the player what is on the board and what it will do, without changing it.
//!
//! [`LatestSurvey`] lists the board's objects, and its parts among the
//! [`KnownParts`](known_parts::KnownParts). [`Highlight`] outlines those of one kind.
//! [`ShowFind`] replays a random board and highlights an object that it left. [`Identify`] says
//! what a pattern is. [`WhyView`] shows which cells are about to be born and to die.

mod highlight;
mod identify;
mod known_parts;
mod pick;
mod show_find;
mod survey;
mod why;

use bevy::prelude::*;
pub use highlight::{Highlight, HighlightCommand, HighlightTarget};
pub use identify::{Identified, Identify};
pub use known_parts::PartsToLearn;
pub use pick::SelectObjectAt;
pub use show_find::ShowFind;
pub use survey::{LatestSurvey, SurveyResult, SurveyScope};
pub use why::{WhyCommand, WhyView};

/// Adds every feature that tells the player what is on the board or what it will do.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        highlight::plugin,
        identify::plugin,
        known_parts::plugin,
        pick::plugin,
        show_find::plugin,
        survey::plugin,
        why::plugin,
    ));
}
