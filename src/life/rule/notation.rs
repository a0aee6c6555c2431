//! The counts of a rule of range 1 as text: every common spelling in, Golly's canonical one out.
//!
//! A rule has two halves, for birth and for survival. Each lists counts of neighbours, and a count
//! may be narrowed by Hensel's letters: `2ak` is only those two arrangements, and `2-ak` is all the
//! others.

use std::collections::BTreeSet;

use super::hensel::{arrangements, letter};
use super::lattice::Lattice;
use super::life_like::LifeLike;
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

/// The best known rule of Larger than Life, which goes by several names.
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// Further names in common use, which are understood but not offered.
const ALIASES: [(&str, &str); 26] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Amoeba", "B357/S1358"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Bosco", BOSCO),
    ("Bosco's Rule", BOSCO),
    ("Bugs", BOSCO),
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

/// Reads the two halves of a rule, in lower case. The error is the cause.
pub(super) fn parse(text: &str, lattice: Lattice) -> Result<LifeLike, String> {
    let Some(halves) = Halves::of(text) else {
        return Err("not a B/S rule such as B3/S23".into());
    };
    let is_born = parse_half(halves.birth, lattice)?;
    let survives = parse_half(halves.survival, lattice)?;
    let written = Table::from_fn(|cells| match cells & CENTRE {
        0 => is_born[cells & lattice.neighbours()],
        _ => survives[cells & lattice.neighbours()],
    });
    Ok(LifeLike { written, lattice })
}

/// The notation of a named rule, or else the text itself, in lower case and with `/` as divider.
pub(super) fn spelled_out(name: &str) -> String {
    let wanted = name_key(name);
    let mut known_rules = NAMED_RULES.into_iter().chain(ALIASES);
    let notation = match known_rules.find(|(known, _)| name_key(known) == wanted) {
        Some((_, notation)) => notation,
        None => name,
    };
    notation.to_ascii_lowercase().replace(['_', '\\'], "/")
}

/// Whether it is one of the names that only stand for a notation. `Life` always means Life.
pub(super) fn is_nickname(name: &str) -> bool {
    let wanted = name_key(name);
    let mut known_rules = NAMED_RULES.into_iter().chain(ALIASES);
    wanted != "life" && known_rules.any(|(known, _)| name_key(known) == wanted)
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
fn parse_half(mut text: &str, lattice: Lattice) -> Result<[bool; NEIGHBOURHOODS], String> {
    let mut chosen = [false; NEIGHBOURHOODS];
    while let Some(count) = text.chars().next().and_then(|digit| digit.to_digit(10)) {
        if count > lattice.size() {
            let size = lattice.size();
            return Err(format!(
                "a cell has {size} neighbours, so {count} cannot be a count"
            ));
        }
        let after_count = &text[1..];
        let next_count = after_count.find(is_digit).unwrap_or(after_count.len());
        let (suffix, rest) = after_count.split_at(next_count);

        // A bare count means all of its arrangements, which is to exclude none.
        let excludes = suffix.is_empty() || suffix.starts_with('-');
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        for sign in letters.chars() {
            let is_known = arrangements(count).any(|cells| letter(cells) == Some(sign));
            if !is_known || lattice != Lattice::Moore {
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

/// The canonical counts for birth and for survival, unless only a MAP can spell the rule.
pub(super) fn halves(rule: &LifeLike) -> Option<[String; 2]> {
    let [birth, survival] = [0, CENTRE].map(|centre| half(rule, centre));
    let read_back = parse(&format!("b{birth}/s{survival}"), rule.lattice);
    (read_back == Ok(*rule)).then_some([birth, survival])
}

/// `centre` is 0 for births and [`CENTRE`] for survivals.
fn half(rule: &LifeLike, centre: Neighbourhood) -> String {
    let mut text = String::new();
    for count in 0..=rule.lattice.size() {
        let letters_that = |lives: bool| -> String {
            let has_outcome = |cells: &Neighbourhood| rule.written.lives(cells | centre) == lives;
            let matching = arrangements(count).filter(has_outcome);
            let in_order: BTreeSet<char> = matching.filter_map(letter).collect();
            in_order.into_iter().collect()
        };
        let letters = match rule.outcome(centre != 0, count) {
            Some(true) => String::new(),
            Some(false) => continue,
            None => {
                let by_exclusion = format!("-{}", letters_that(false));
                std::cmp::min_by_key(letters_that(true), by_exclusion, String::len)
            }
        };
        text += &format!("{count}{letters}");
    }
    text
}
