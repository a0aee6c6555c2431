//! The patterns that come with the game.
//!
//! Each group is one file of RLE patterns with a blank line between them. A pattern's first comment
//! is its sentence, and its second is what `identify` must say of it.

use std::sync::LazyLock;

use super::control::Control;
use super::error::{Error, Result};
use super::format;
use super::pattern::Pattern;
use super::rule::Rule;

pub struct Group {
    pub name: &'static str,
    pub about: &'static str,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: &'static str,
    pub sentence: &'static str,
    pub claim: &'static str,
    rle: &'static str,
}

pub static GROUPS: LazyLock<[Group; 6]> = LazyLock::new(|| {
    [
        (
            "Still lifes",
            "Never change: every live cell survives, and none is born.",
            include_str!("../../assets/patterns/still-lifes.rle"),
        ),
        (
            "Oscillators",
            "Come back to the same shape in the same place.",
            include_str!("../../assets/patterns/oscillators.rle"),
        ),
        (
            "Spaceships",
            "Come back to the same shape a little farther on.",
            include_str!("../../assets/patterns/spaceships.rle"),
        ),
        (
            "Guns",
            "Stay where they are and fire spaceships for ever.",
            include_str!("../../assets/patterns/guns.rle"),
        ),
        (
            "Patterns that settle",
            "Start small, run wild, and come to rest at last.",
            include_str!("../../assets/patterns/settlers.rle"),
        ),
        (
            "Puffers and more",
            "Travel and leave things behind, growing without end.",
            include_str!("../../assets/patterns/growers.rle"),
        ),
    ]
    .map(|(name, about, text)| Group {
        name,
        about,
        entries: entries(text),
    })
});

fn entries(text: &'static str) -> Vec<Entry> {
    let entry = |rle: &'static str| {
        let mut notes = rle
            .lines()
            .filter_map(|line| line.strip_prefix("#N ").or(line.strip_prefix("#C ")));
        Some(Entry {
            name: notes.next()?,
            sentence: notes.next()?,
            claim: notes.next()?,
            rle,
        })
    };
    text.split_inclusive('!').filter_map(entry).collect()
}

/// Letters and digits only, so that case, spaces and hyphens do not matter.
pub fn search_key(text: &str) -> String {
    text.chars()
        .filter(|sign| sign.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn find(name: &str) -> Result<&'static Entry> {
    let (wanted, entries) = (search_key(name), || {
        GROUPS.iter().flat_map(|group| &group.entries)
    });
    // "Lightweight spaceship (LWSS)" answers to either part too.
    let answers = |entry: &&Entry| {
        entry
            .name
            .split('(')
            .chain([entry.name])
            .any(|part| search_key(part) == wanted)
    };
    entries().find(answers).ok_or_else(|| {
        let similar: Vec<_> = entries()
            .filter(|entry| search_key(entry.name).contains(&wanted))
            .take(4)
            .map(|entry| entry.name)
            .collect();
        let hint = if similar.is_empty() {
            String::new()
        } else {
            format!(" (perhaps {})", similar.join(", or "))
        };
        Error::invalid(format!(
            "no built-in pattern is called \"{name}\"{hint}; `lifeboard patterns` lists them"
        ))
    })
}

impl Entry {
    pub fn open(&self, rule: Option<Rule>) -> Result<Pattern> {
        format::read(self.rle.as_bytes(), rule, &Control::default())
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::life::analysis::{Class, IDENTIFY_LIMIT, identify};
    use crate::life::engine::EngineConfig;

    #[test]
    fn every_entry_does_what_is_claimed_of_it() {
        let classes = [
            "still-life",
            "oscillator",
            "spaceship",
            "gun",
            "transient",
            "unclassified",
        ];
        assert!(
            GROUPS
                .iter()
                .map(|group| group.entries.len())
                .sum::<usize>()
                >= 60
        );
        for (group, class) in GROUPS.iter().zip(classes) {
            group.entries.par_iter().for_each(|entry| {
                let pattern = find(&entry.name.to_uppercase())
                    .unwrap()
                    .open(None)
                    .unwrap();
                assert_eq!(
                    (&*pattern.notes.name, pattern.warnings.len()),
                    (entry.name, 0)
                );
                let identity = identify(
                    &pattern.board,
                    IDENTIFY_LIMIT,
                    EngineConfig::default(),
                    &Control::default(),
                )
                .unwrap();
                assert_eq!(
                    (identity.class_name(), &*identity.summary()),
                    (class, entry.claim),
                    "{}",
                    entry.name
                );
                if let Class::Repeating(repeating) = identity.class {
                    assert!(
                        search_key(entry.name)
                            .starts_with(&search_key(repeating.name.unwrap_or("?!unnamed"))),
                        "{}",
                        entry.name
                    );
                }
            });
        }
    }
}
