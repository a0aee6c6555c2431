//! Counts of things in English, such as "8 blocks", "2 loaves" and "an eater 1".

use super::with_commas;

/// The starts of the objects' names that cannot directly follow a count. They would give "2 two
/// eaters" or "3 why nots".
const UNCOUNTABLE_PREFIXES: [&str; 14] = [
    "two ",
    "four ",
    "six ",
    "sixty-",
    "A for ",
    "almosymmetric",
    "biting off ",
    "by ",
    "en retard",
    "extremely ",
    "fire-spitting",
    "fore and ",
    "killer toads",
    "why ",
];

/// Returns a count and its noun in agreement, such as "1 block" or "8 blocks". A name that is a
/// phrase, or that starts or ends with a digit, is set apart from its count, as in "2 × eater 1".
pub fn pluralise(count: u128, noun: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_number = noun.starts_with(is_digit) || noun.ends_with(is_digit);
    let is_phrase = UNCOUNTABLE_PREFIXES
        .iter()
        .any(|prefix| noun.starts_with(prefix));
    if is_number || is_phrase {
        return format!("{} × {noun}", with_commas(count));
    }
    if count == 1 {
        return format!("1 {noun}");
    }
    // In "tub with tail" it is the tub that there are several of.
    let links = [" with ", " on ", " and ", " at ", " in ", " of "];
    let first_link = links.iter().filter_map(|link| noun.find(link)).min();
    let (head, rest) = noun.split_at(first_link.unwrap_or(noun.len()));
    format!("{} {}{rest}", with_commas(count), plural_form(head))
}

/// Returns a singular noun after "a" or "an", as in "an unnamed still life" or "an 8c/20 ship".
pub fn with_article(noun: &str) -> String {
    let digits = noun.split(|character: char| !character.is_ascii_digit());
    let number = digits.take(1).collect::<String>();
    // In a name such as "R64" or "Fx77", the first letter is spoken on its own.
    let first_word = noun.split([' ', '-']).next().unwrap_or_default();
    let is_spelt = !first_word.chars().skip(1).any(|c| "aeiouy".contains(c));
    let lower = noun.to_lowercase();
    let starts_with_vowel_sound = if !number.is_empty() {
        number.starts_with('8') || number == "11" || number == "18"
    } else if is_spelt {
        lower.starts_with(|first| "aefhilmnorsx".contains(first))
    } else {
        let sounds_like_you = lower.starts_with("eu") || lower.starts_with("uni");
        lower.starts_with(|first| "aeiou".contains(first)) && !sounds_like_you
    };
    let article = if starts_with_vowel_sound { "an" } else { "a" };
    format!("{article} {noun}")
}

/// Returns the plural of a noun, with as much English as the names of objects need. A name that
/// ends in a capital, a digit or a single s stays as it is.
pub fn plural_form(noun: &str) -> String {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    let without_last = || &noun[..noun.len() - 1];
    if noun.ends_with("loaf") {
        format!("{}ves", without_last())
    } else if ends_with_any(&["ry", "by", "xy"]) {
        format!("{}ies", without_last())
    } else if ends_with_any(&["ss", "x"]) {
        format!("{noun}es")
    } else if noun.ends_with(|last: char| last.is_ascii_lowercase() && last != 's') {
        format!("{noun}s")
    } else {
        noun.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_agree_with_their_count() {
        assert_eq!(pluralise(1, "loaf"), "1 loaf");
        assert_eq!(pluralise(2, "loaf"), "2 loaves");
        assert_eq!(pluralise(3, "tub with tail"), "3 tubs with tail");
        assert_eq!(pluralise(2, "bakery"), "2 bakeries");
        assert_eq!(pluralise(2, "big S"), "2 big S");
        assert_eq!(pluralise(2, "ship in a bottle"), "2 ships in a bottle");
        assert_eq!(pluralise(1, "4 boats"), "1 × 4 boats");
        assert_eq!(pluralise(3, "why not"), "3 × why not");
        assert_eq!(pluralise(1, "eater 1"), "1 × eater 1");
        assert_eq!(pluralise(1, "killer toads"), "1 × killer toads");
        assert_eq!(pluralise(2, "Fx77"), "2 × Fx77");
    }

    #[test]
    fn an_article_suits_the_sound_of_its_noun() {
        for phrase in [
            "an unnamed oscillator, period 30",
            "a c/12 diagonal spaceship",
            "a 2c/5 orthogonal spaceship",
            "an 18c/40 orthogonal spaceship",
            "a (2,1)c/6 oblique spaceship",
            "a Snark",
            "an eater 1",
            "an R64",
            "a B60",
            "a unix",
        ] {
            assert_eq!(with_article(phrase.split_once(' ').unwrap().1), phrase);
        }
    }
}
