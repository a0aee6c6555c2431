//! Text for people to read: numbers, plurals, and quotations from files that are safe to show.

mod numbers;
mod plural;
mod unprintable;

pub use numbers::{is_digits, parse_count, with_commas};
pub use plural::{plural_form, pluralise, with_article};
pub use unprintable::{escape_unprintable, is_replaced_when_printed, is_unprintable, printable};

/// The most characters of a text that [`quoted`] shows.
const MAX_QUOTED_CHARS: usize = 40;

/// Returns the text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// Joins phrases as a list in English, as in "a, b and c".
pub fn join_with_and(phrases: &[String]) -> String {
    match phrases {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => phrases.concat(),
    }
}

/// Returns the first `max_chars` characters of a text, and an ellipsis if it had more.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Returns text from a file in quotation marks, shortened if it is long, for an error to show.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, MAX_QUOTED_CHARS))
}
