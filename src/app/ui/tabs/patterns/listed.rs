//! The patterns that the Patterns tab lists, from whichever source, and the search among them.

use std::sync::Arc;

use crate::app::editing::TakeInHand;
use crate::app::files::{Collection, CollectionCommand, Collections};
use crate::app::new_game::StartGame;
use crate::app::storage::{MyPattern, MyPatterns};
use crate::app::ui::requests::Requests;
use crate::life::library::collection::CollectionFile;
use crate::life::library::{self, BuiltInPattern, RANK_OUTSIDE_NAME, name_match_rank, search_key};
use crate::life::pattern::Pattern;

/// A pattern that has a card in the Patterns tab. It is cheap to clone, and two are equal only if
/// they are the same entry of the same source.
#[derive(Clone)]
pub enum ListedPattern {
    /// A pattern of the built-in library.
    BuiltIn(&'static BuiltInPattern),
    /// A pattern that the player saved from a selection.
    Own(MyPattern),
    /// A file in a collection, which is read only when it is needed.
    File(Arc<CollectionFile>),
}

impl PartialEq for ListedPattern {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(one), Self::BuiltIn(other)) => std::ptr::eq(*one, *other),
            (Self::Own(one), Self::Own(other)) => one.path == other.path,
            (Self::File(one), Self::File(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// Reads a pattern of the built-in library. A test opens every one of them, so the fallback to an
/// empty pattern is never used.
pub fn open_built_in(entry: &BuiltInPattern) -> Arc<Pattern> {
    Arc::new(entry.open(None).unwrap_or_default())
}

impl ListedPattern {
    /// Returns the name that the pattern's card shows.
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(entry) => entry.name,
            Self::Own(own) => &own.notes.name,
            Self::File(file) => &file.name,
        }
    }

    /// Asks for a new game that starts from this pattern of the Patterns tab, and runs at once.
    pub fn play(&self, requests: &mut Requests) {
        match self {
            Self::BuiltIn(entry) => requests.send(StartGame::from_library(open_built_in(entry))),
            Self::Own(own) => requests.send(StartGame::from_library(own.pattern.clone())),
            Self::File(file) => requests.send(CollectionCommand::Play(file.clone())),
        }
    }

    /// Asks for this pattern to be put in the player's hand, to be placed on the present board.
    pub fn stamp(&self, requests: &mut Requests) {
        match self {
            Self::BuiltIn(entry) => requests.send(TakeInHand(open_built_in(entry))),
            Self::Own(own) => requests.send(TakeInHand(own.pattern.clone())),
            Self::File(file) => requests.send(CollectionCommand::Stamp(file.clone())),
        }
    }
}

/// Returns the patterns that match `text`, best first. Matches in the name come before other
/// matches, and a built-in pattern comes before others that match equally well.
pub fn search(text: &str, mine: &MyPatterns, collections: &Collections) -> Vec<ListedPattern> {
    let wanted = search_key(text);
    let rank_of = |name: &str| name_match_rank(&search_key(name), &wanted);
    let mut found = Vec::new();
    for entry in library::search(text) {
        // A built-in name that only contains the text ranks like one that starts with it. Otherwise
        // hundreds of files that start with "gun" would bury the Gosper glider gun.
        let rank = rank_of(entry.name).map_or(RANK_OUTSIDE_NAME, |rank| rank.min(1));
        found.push((rank, ListedPattern::BuiltIn(entry)));
    }
    for own in mine.iter() {
        let rank = rank_of(&own.notes.name);
        found.extend(rank.map(|rank| (rank, ListedPattern::Own(own.clone()))));
    }
    for file in collections.iter().flat_map(Collection::files) {
        let rank = file.search_rank(&wanted);
        found.extend(rank.map(|rank| (rank, ListedPattern::File(file.clone()))));
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, listed)| listed).collect()
}
