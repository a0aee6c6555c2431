//! Numbers and foreign text, as people read and write them.

use std::fmt::Display;

use super::error::{Error, Result};

/// A whole number with thousands separators.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if (digits.len() - index).is_multiple_of(3)
            && text.ends_with(|last: char| last.is_ascii_digit())
        {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 block", "8 blocks".
pub fn counted(count: u128, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    // In "tub with tail" it is the tub that there are several of.
    let head_end = [" with ", " on ", " and "]
        .iter()
        .filter_map(|link| noun.find(link))
        .min()
        .unwrap_or(noun.len());
    let (head, rest) = noun.split_at(head_end);
    let plural = match head {
        _ if head.ends_with("loaf") => format!("{}ves", &head[..head.len() - 1]),
        _ if head.ends_with("ry") || head.ends_with("by") || head.ends_with("xy") => {
            format!("{}ies", &head[..head.len() - 1])
        }
        _ if head.ends_with("ss") || head.ends_with('x') => format!("{head}es"),
        _ if head.ends_with(|last: char| last.is_ascii_lowercase() && last != 's') => {
            format!("{head}s")
        }
        _ => head.to_owned(),
    };
    format!("{} {plural}{rest}", grouped(count))
}

/// Replaces whatever could steer a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    let reorders = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|letter| match letter {
            '\t' | '\u{2028}' | '\u{2029}' => ' ',
            _ if letter.is_control() || reorders(letter) => char::REPLACEMENT_CHARACTER,
            _ => letter,
        })
        .collect()
}

/// The first `letters` of a text that may be very long.
pub fn excerpt(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Reads `1000`, `1,000,000`, `2^40` or `1e12`. Saturates, so that the caller can name its own limit.
pub fn parse_count(text: &str) -> Result<u64> {
    let whole = |part: &str| {
        let groups: Vec<_> = part.trim().split([',', '_', ' ']).collect();
        let well_grouped = groups[1..].iter().all(|group| group.len() == 3);
        let digits = groups.concat();
        (well_grouped && !groups[0].is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u64::MAX))
    };
    let power =
        |base: u64, exponent: &str| Some(base.saturating_pow(whole(exponent)?.min(64) as u32));
    let count = if let Some((base, exponent)) = text.split_once('^') {
        whole(base).and_then(|base| power(base, exponent))
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        whole(factor)
            .zip(power(10, exponent))
            .map(|(factor, scale)| factor.saturating_mul(scale))
    } else {
        whole(text)
    };
    count.ok_or_else(|| {
        Error::invalid(format!(
            "\"{text}\" is not a whole number such as 500, 1,000,000 or 2^40"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped() {
        assert_eq!(
            [grouped(0), grouped(999), grouped(-123_456), grouped(1103)],
            ["0", "999", "-123,456", "1,103"]
        );
    }

    #[test]
    fn nouns_agree_with_their_count() {
        let phrases = [
            (1, "loaf"),
            (2, "loaf"),
            (3, "tub with tail"),
            (2, "bakery"),
            (2, "big S"),
        ];
        assert_eq!(
            phrases.map(|(count, noun)| counted(count, noun)),
            [
                "1 loaf",
                "2 loaves",
                "3 tubs with tail",
                "2 bakeries",
                "2 big S"
            ]
        );
    }

    #[test]
    fn counts_are_read_in_each_spelling() {
        for (text, count) in [
            ("7", 7),
            ("1,000,000", 1_000_000),
            ("2^40", 1 << 40),
            ("3e6", 3_000_000),
        ] {
            assert_eq!(parse_count(text), Ok(count));
        }
        assert_eq!(parse_count("2^999"), Ok(u64::MAX));
        for text in ["", "-1", "1,5", "1.5", "2^", "ten"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
