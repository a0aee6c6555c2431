//! Whether a game's notes can be taken to be true of its cells.

use serde::{Deserialize, Serialize};

use crate::life::pattern::Notes;

/// Whose words a game's notes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    /// They came with the cells, which have not been edited since.
    #[default]
    Source,
    /// They came with cells that have been edited, so what they claim may be false.
    Outdated,
    /// The player wrote them, and so is the one to keep them true.
    Player,
}

impl Provenance {
    /// What it most often is, in a game that has been edited or in one that has not.
    pub fn presumed(is_edited: bool) -> Self {
        if is_edited {
            Self::Outdated
        } else {
            Self::Source
        }
    }

    /// What it is once a cell has been edited.
    pub fn after_edit(self) -> Self {
        match self {
            Self::Source | Self::Outdated => Self::Outdated,
            Self::Player => Self::Player,
        }
    }

    /// What it is once the player has given these notes another name.
    pub fn after_renaming(self, notes: &Notes) -> Self {
        let is_only_a_name = notes.author.is_empty() && notes.comments.is_empty();
        if is_only_a_name { Self::Player } else { self }
    }
}
