//! A rule's table as text: every common spelling in, Golly's canonical one out.
//!
//! A rule has two halves, for birth and for survival. Each lists counts of neighbours, and a count
//! may be narrowed by Hensel's letters: `2ak` is only those two arrangements, and `2-ak` is all the
//! others.

use std::collections::BTreeSet;
use std::fmt;

use super::family::foreign_family;
use super::hensel::{arrangements, letter};
use super::table::{CENTRE, NEIGHBOURHOODS, Neighbourhood, Table};

/// Well-known rules, each as its name and its notation.
pub const NAMED_RULES: [(&str, &str); 16] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Coral", "B3/S45678"),
    ("Replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("DryLife", "B37/S23"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

/// Further names in common use, which are understood but not offered.
const ALIASES: [(&str, &str); 23] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Amoeba", "B357/S1358"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("DotLife", "B3/S023"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowLife", "B3/S13"),
    ("Mazectric", "B3/S1234"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
];

const MAX_NEIGHBOURS: u32 = 8;

/// Reads a name or a notation, in lower case and without spaces or a board. The error is the cause.
pub(super) fn parse_table(name: &str) -> Result<Table, String> {
    let notation = spelled_out(name);
    if let Some(family) = foreign_family(&notation) {
        return Err(format!("{family} rules are not supported"));
    }
    let Some(halves) = Halves::of(&notation) else {
        return Err("not a B/S rule such as B3/S23, and rule tables are not supported".into());
    };
    let is_born = parse_half(halves.birth)?;
    let survives = parse_half(halves.survival)?;
    Ok(Table::from_fn(|cells| match cells & CENTRE {
        0 => is_born[cells],
        _ => survives[cells & !CENTRE],
    }))
}

/// The notation of a named rule, or else the text itself, in lower case and with `/` as divider.
fn spelled_out(name: &str) -> String {
    let wanted = name_key(name);
    let mut known_rules = NAMED_RULES.into_iter().chain(ALIASES);
    let notation = match known_rules.find(|(known, _)| name_key(known) == wanted) {
        Some((_, notation)) => notation,
        None => name,
    };
    notation.to_ascii_lowercase().replace(['_', '\\'], "/")
}

/// What is left of a name without the signs that people vary.
fn name_key(name: &str) -> String {
    name.to_ascii_lowercase()
        .replace("and", "&")
        .replace([' ', '\'', '’', '&'], "")
}

/// The conditions of a rule, without their B and S.
struct Halves<'a> {
    birth: &'a str,
    survival: &'a str,
}

impl<'a> Halves<'a> {
    fn of(notation: &'a str) -> Option<Self> {
        if notation.len() < 2 {
            return None;
        }
        let (first, second) = match notation.split_once('/') {
            Some(both) => both,
            None => {
                let after_letter = notation.strip_prefix(['b', 's'])?;
                let counts = after_letter.find(['b', 's']).unwrap_or(after_letter.len());
                notation.split_at(1 + counts)
            }
        };
        // Bare digits, as in 23/3, put survival first.
        if first.starts_with('b') || second.starts_with('s') {
            Self::new(first, second)
        } else {
            Self::new(second, first)
        }
    }

    fn new(birth: &'a str, survival: &'a str) -> Option<Self> {
        let birth = birth.strip_prefix('b').unwrap_or(birth);
        let survival = survival.strip_prefix('s').unwrap_or(survival);
        let is_counts = |half: &str| half.is_empty() || half.starts_with(is_digit);
        (is_counts(birth) && is_counts(survival)).then_some(Self { birth, survival })
    }
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

/// Which arrangements round a dead centre one half of a rule lists.
fn parse_half(mut text: &str) -> Result<[bool; NEIGHBOURHOODS], String> {
    let mut chosen = [false; NEIGHBOURHOODS];
    while let Some(count) = text.chars().next().and_then(|digit| digit.to_digit(10)) {
        if count > MAX_NEIGHBOURS {
            return Err("a cell has 8 neighbours, so 9 cannot be a count".into());
        }
        let after_count = &text[1..];
        let next_count = after_count.find(is_digit).unwrap_or(after_count.len());
        let (suffix, rest) = after_count.split_at(next_count);

        // A bare count means all of its arrangements, which is to exclude none.
        let excludes = suffix.is_empty() || suffix.starts_with('-');
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        for sign in letters.chars() {
            if !arrangements(count).any(|cells| letter(cells) == Some(sign)) {
                return Err(format!("'{sign}' is no arrangement of {count} neighbours"));
            }
        }
        for cells in arrangements(count) {
            let is_listed = letter(cells).is_some_and(|sign| letters.contains(sign));
            chosen[cells] |= is_listed != excludes;
        }
        text = rest;
    }
    Ok(chosen)
}

/// Writes the canonical notation, such as `B3/S2-i34q`.
pub(super) fn write_table(table: &Table, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_str("B")?;
    write_half(table, 0, out)?;
    out.write_str("/S")?;
    write_half(table, CENTRE, out)
}

/// `centre` is 0 for births and [`CENTRE`] for survivals.
fn write_half(table: &Table, centre: Neighbourhood, out: &mut fmt::Formatter) -> fmt::Result {
    for count in 0..=MAX_NEIGHBOURS {
        let letters_that = |lives: bool| -> String {
            let matching = arrangements(count).filter(|cells| table.lives(cells | centre) == lives);
            let in_order: BTreeSet<char> = matching.filter_map(letter).collect();
            in_order.into_iter().collect()
        };
        match table.outcome(centre != 0, count) {
            Some(true) => write!(out, "{count}")?,
            Some(false) => {}
            None => {
                let by_inclusion = letters_that(true);
                let by_exclusion = format!("-{}", letters_that(false));
                if by_inclusion.len() <= by_exclusion.len() {
                    write!(out, "{count}{by_inclusion}")?;
                } else {
                    write!(out, "{count}{by_exclusion}")?;
                }
            }
        }
    }
    Ok(())
}
