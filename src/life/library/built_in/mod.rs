//! Looks up the patterns that come with the game, by their names and by what is said of them.
//!
//! Each has a [claim](BuiltInPattern::claim), which a test checks by running the pattern. The
//! claim is what `lifeboard identify` says of the pattern, with these exceptions:
//!
//! - An eater, reflector or conduit comes bare, to be stamped, and again with its input, as "Snark"
//!   and "Snark with glider". The second claims what becomes of the input, such as "turns a glider
//!   by 90 degrees".
//! - A glider synthesis claims all that its gliders leave.
//! - A breeder claims how fast it grows, and a sawtooth claims when its population is lowest.

#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::matching::{RANK_OUTSIDE_NAME, name_match_rank, search_key};
use crate::life::built_in::{BuiltInPattern, PATTERN_GROUPS, all_entries};
use crate::life::error::{Error, Result};

/// The most similar names that are suggested when no built-in pattern has the name that was asked
/// for.
const MAX_SUGGESTIONS: usize = 4;

/// Finds the built-in pattern of this name, ignoring case, spaces and punctuation. The error
/// suggests names that contain it.
pub fn find(name: &str) -> Result<&'static BuiltInPattern> {
    let key = search_key(name);
    if let Some(entry) = all_entries().find(|entry| is_named(entry, &key)) {
        return Ok(entry);
    }
    let names = all_entries().map(|entry| entry.name);
    let similar = names.filter(|known| search_key(known).contains(&key));
    let hint = match similar.take(MAX_SUGGESTIONS).join(", or ").as_str() {
        "" => String::new(),
        suggestions => format!(" (perhaps {suggestions})"),
    };
    Err(Error::invalid(format!(
        "no built-in pattern is called \"{name}\"{hint}; `lifeboard patterns` lists them"
    )))
}

/// Returns the built-in patterns that match `text`, best first. A match of the whole name is best,
/// and then come its start, any part of it, the group's name, and the description or the claim.
pub fn search(text: &str) -> Vec<&'static BuiltInPattern> {
    let wanted = search_key(text);
    let is_in = |text: &str| search_key(text).contains(&wanted);
    let mut found = Vec::new();
    for group in PATTERN_GROUPS.iter() {
        for entry in &group.entries {
            let rank = (is_named(entry, &wanted).then_some(0))
                .or_else(|| name_match_rank(&search_key(entry.name), &wanted))
                .or_else(|| is_in(group.name).then_some(RANK_OUTSIDE_NAME));
            if rank.is_some() || is_in(entry.description) || is_in(entry.claim) {
                found.push((rank.unwrap_or(usize::MAX), entry));
            }
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}

/// True if `key` is the [`search_key`] of the pattern's name. A name such as "Lightweight spaceship
/// (LWSS)" also matches either of its two parts.
fn is_named(entry: &BuiltInPattern, key: &str) -> bool {
    search_key(entry.name) == key || entry.name.split('(').any(|part| search_key(part) == key)
}
