//! Rules as text: every common spelling in, Golly's canonical one out.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::hensel::{arrangements, letter};
use super::{CENTRE, Neighbourhood, Rule, Table, Topology};
use crate::life::error::{Error, Result};
use crate::life::text::excerpt;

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

/// How a file's cell states map to dead and alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    TwoStates,
    /// LifeHistory: odd states are alive, and the rest of a state is a marking.
    History,
    /// LifeSuper: the same, with more markings.
    Super,
}

impl Dialect {
    pub fn states(self) -> u32 {
        match self {
            Self::TwoStates => 2,
            Self::History => 7,
            Self::Super => 26,
        }
    }
}

pub fn parse_with_dialect(text: &str) -> Result<(Rule, Dialect)> {
    let refuse = |cause| Error::Rule {
        rule: excerpt(text.trim(), 80),
        cause,
    };
    let compact: String = text.split_whitespace().collect();
    let (name, board) = compact
        .split_once(':')
        .map_or((&*compact, None), |(name, board)| (name, Some(board)));
    let name = name.to_ascii_lowercase();
    let (name, dialect) = [("history", Dialect::History), ("super", Dialect::Super)]
        .into_iter()
        .find_map(|(suffix, dialect)| Some((name.strip_suffix(suffix)?, dialect)))
        .unwrap_or((&name, Dialect::TwoStates));
    let table = parse_table(&spelled_out(name)).map_err(refuse)?;
    let topology = board
        .map_or(Ok(Topology::OPEN), Topology::parse)
        .map_err(refuse)?;
    Ok((Rule { table, topology }, dialect))
}

fn spelled_out(name: &str) -> String {
    let key = |name: &str| {
        name.to_ascii_lowercase()
            .replace("and", "&")
            .replace([' ', '\'', '’', '&'], "")
    };
    let aliases = [
        ("Conway", "B3/S23"),
        ("Conway's Life", "B3/S23"),
        ("Conway's Game of Life", "B3/S23"),
    ];
    let wanted = key(name);
    let known = NAMED_RULES
        .iter()
        .chain(&aliases)
        .find(|(known, _)| key(known) == wanted);
    known
        .map_or(name, |(_, rule)| rule)
        .to_ascii_lowercase()
        .replace(['_', '\\'], "/")
}

/// The family of a rule that has more states or other neighbours than ours.
fn foreign_family(name: &str) -> Option<&'static str> {
    let digit_follows = |prefix| {
        name.strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.starts_with(char::is_numeric))
    };
    let is_counts = |text: &str| {
        text.contains(char::is_numeric)
            && text
                .chars()
                .all(|sign| "0123456789/-bsgaceijknqrtwyzxomp".contains(sign))
    };
    let counts_then = |suffix: &str| name.strip_suffix(suffix).is_some_and(is_counts);
    Some(match name {
        _ if name.starts_with("map") && name.len() > 8 => "MAP",
        _ if digit_follows('r') && name.contains([',', 'b']) => "Larger than Life",
        _ if digit_follows('w') => "one-dimensional (Wolfram)",
        _ if ["l", "le", "lv", "li", "lo", "lb", "lr"]
            .into_iter()
            .any(counts_then) =>
        {
            "triangular"
        }
        _ if ["h", "ht", "h*"].into_iter().any(counts_then) => "hexagonal",
        _ if counts_then("v") => "von Neumann",
        _ if is_counts(name) && (name.matches('/').count() == 2 || name.contains('g')) => {
            "Generations"
        }
        _ => return None,
    })
}

fn parse_table(name: &str) -> Result<Table, String> {
    if let Some(family) = foreign_family(name) {
        return Err(format!("{family} rules are not supported"));
    }
    let (birth, survival) =
        halves(name).ok_or("not a B/S rule such as B3/S23, and rule tables are not supported")?;
    let (birth, survival) = (parse_half(birth)?, parse_half(survival)?);
    Ok(Table::from_fn(|cells| {
        if cells & CENTRE == 0 {
            birth[cells]
        } else {
            survival[cells ^ CENTRE]
        }
    }))
}

/// The birth and survival conditions, in that order, without their B and S.
fn halves(name: &str) -> Option<(&str, &str)> {
    let (first, second) = match name.split_once('/') {
        Some(halves) => halves,
        None if name.starts_with(['b', 's']) => {
            name.split_at(name[1..].find(['b', 's']).map_or(name.len(), |at| at + 1))
        }
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    let halves = (
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    );
    let is_counts = |half: &str| {
        half.chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit())
    };
    (is_counts(halves.0) && is_counts(halves.1) && name.len() > 1).then_some(halves)
}

fn parse_half(mut text: &str) -> Result<[bool; 512], String> {
    let mut chosen = [false; 512];
    while let Some(count) = text.chars().next().and_then(|digit| digit.to_digit(10)) {
        if count > 8 {
            return Err("a cell has 8 neighbours, so 9 cannot be a count".into());
        }
        let (letters, rest) = text[1..].split_at(
            text[1..]
                .find(|sign: char| sign.is_ascii_digit())
                .unwrap_or(text.len() - 1),
        );
        let (letters, excluded) = letters
            .strip_prefix('-')
            .map_or((letters, letters.is_empty()), |rest| (rest, true));
        if let Some(stray) = letters
            .chars()
            .find(|&sign| arrangements(count).all(|cells| letter(cells) != Some(sign)))
        {
            return Err(format!("'{stray}' is no arrangement of {count} neighbours"));
        }
        for cells in arrangements(count) {
            chosen[cells] |= letter(cells).is_some_and(|sign| letters.contains(sign)) != excluded;
        }
        text = rest;
    }
    Ok(chosen)
}

fn write_half(out: &mut fmt::Formatter, table: &Table, centre: Neighbourhood) -> fmt::Result {
    for count in 0..=8 {
        let letters = |lives: bool| -> String {
            let matching =
                arrangements(count).filter(|&cells| table.lives(cells | centre) == lives);
            matching
                .filter_map(letter)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect()
        };
        match table.outcome(centre != 0, count) {
            Some(true) => write!(out, "{count}")?,
            Some(false) => {}
            None if letters(true).len() <= letters(false).len() + 1 => {
                write!(out, "{count}{}", letters(true))?
            }
            None => write!(out, "{count}-{}", letters(false))?,
        }
    }
    Ok(())
}

impl FromStr for Rule {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self> {
        Ok(parse_with_dialect(text)?.0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("B")?;
        write_half(out, &self.table, 0)?;
        out.write_str("/S")?;
        write_half(out, &self.table, CENTRE)?;
        self.topology.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_canonical_form() {
        let life = [
            "b3s23",
            "S23/B3",
            "23/3",
            "s23b3",
            "B3_S23",
            " B3 / S32 ",
            "Life",
            "LifeHistory",
            "B3/23",
        ];
        for text in life {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for (text, canonical) in [
            ("/2", "B2/S"),
            ("B234", "B234/S"),
            ("day and night", "B3678/S34678"),
            ("b2ceikn/s21", "B2-a/S12"),
            ("B4-qjrtwz/S", "B4aceikny/S"),
            ("B2aceikn3/S", "B23/S"),
            ("b3/s23:t12", "B3/S23:T12,12"),
            ("B3/S23:P0,0", "B3/S23"),
            ("B03/S23:T0,9", "B03/S23:T0,9"),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, cause) in [
            ("345/2/4", "Generations"),
            ("B2/S345/C4", "Generations"),
            ("g4b2s345", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2o/S2m34H", "hexagonal"),
            ("B2/S12HT", "hexagonal"),
            ("B4/S34XL", "triangular"),
            ("B2/S12LE", "triangular"),
            ("B2/S12LV", "triangular"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "rule tables"),
            ("Banks-I", "rule tables"),
            ("B3/S23:K16*,10", "Klein"),
            ("B3/S23:T16+3,10", "shifted"),
            ("B3/S23:S30", "sphere"),
            ("B39/S23", "9 cannot"),
            ("B1a/S", "'a'"),
            ("", "not a B/S rule"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    #[test]
    fn every_arrangement_has_a_letter() {
        assert!(
            (1..8)
                .flat_map(arrangements)
                .all(|cells| letter(cells).is_some())
        );
    }

    #[test]
    fn a_live_background_is_stored_as_empty_space() {
        assert_eq!(
            "B0123478/S01234678".parse::<Rule>().unwrap().table(0),
            Table::LIFE
        );
        let strobing: Rule = "B03/S23".parse().unwrap();
        assert_eq!(
            strobing.table(0),
            "B1245678/S0145678".parse::<Rule>().unwrap().table
        );
        assert_eq!(strobing.table(1), "B56/S58".parse::<Rule>().unwrap().table);
    }
}
