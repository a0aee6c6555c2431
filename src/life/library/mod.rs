//! The things that a player can browse and start a game from.
//!
//! - [`PATTERN_GROUPS`] holds the [`BuiltInPattern`]s, which [`find`] and [`search`] look up.
//! - A [`collection`] is a folder or a zip archive of the player's pattern files, which a
//!   [`folder_tree`] arranges for browsing.
//! - The [`gallery`] lists notable rules, each with a board that shows it off.
//! - The [`field_guide`] lists the objects of Conway's Life that have a name.
//!
//! Built-in patterns and the files of collections are searched in the same way, by [`matching`].

mod built_in;
pub mod collection;
pub mod field_guide;
pub mod folder_tree;
pub mod gallery;
mod matching;

pub use built_in::{find, search};
pub use matching::{RANK_OUTSIDE_NAME, name_match_rank, search_key};

pub use super::built_in::{BuiltInPattern, PATTERN_GROUPS};
