//! A text with several patterns in it, such as a post from a forum.

use std::io::Read;

use super::lines::Lines;
use super::markup;
use super::read::read;
use super::rle::{RleHeader, find_table};
use super::runs::is_surely_data;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::pattern::Pattern;
use crate::life::text::counted;

/// More than anyone would choose among by their pictures.
const MAX_PATTERNS: usize = 60;

/// Each RLE pattern in a text, or else the one pattern that [`read`] finds. There is at least one.
/// The first has a warning about any that cannot be read.
pub fn read_several(text: &str, control: &Control) -> Result<Vec<Pattern>> {
    let clean = markup::cleaned(text.to_owned());
    let parts = parts(&clean);
    if parts.len() < 2 {
        return Ok(vec![read(text.as_bytes(), None, control)?]);
    }
    let mut patterns = Vec::new();
    let mut warnings = Vec::new();
    let mut read_bytes = 0;
    for (part, number) in parts.iter().take(MAX_PATTERNS).zip(1..) {
        read_bytes += part.len();
        // A pattern's table follows it, so that starts the next part. The line end before it counts.
        let after = &clean[clean.floor_char_boundary(read_bytes - 1)..];
        let table = find_table(after).unwrap_or_default();
        let with_table = part
            .as_bytes()
            .chain("\n".as_bytes())
            .chain(table.as_bytes());
        match read(with_table, None, control) {
            Ok(pattern) => patterns.push(pattern),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => warnings.push(format!("pattern {number} is left out: {error}")),
        }
    }
    if parts.len() > MAX_PATTERNS {
        let rest = counted((parts.len() - MAX_PATTERNS) as u128, "pattern");
        warnings.push(format!("the last {rest} could not be offered"));
    }
    match patterns.first_mut() {
        Some(first) => first.warnings.extend(warnings),
        // The whole text gives the error with its true line.
        None => patterns.push(read(text.as_bytes(), None, control)?),
    }
    Ok(patterns)
}

/// The text cut after each line that ends an RLE pattern. What follows the last is left out.
fn parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut has_rows = false;
    let mut has_header = false;
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        if line.is_comment() && line.text != "!" {
            continue;
        }
        let header = RleHeader::on(line);
        has_header |= header.is_some();
        let is_data = header.is_some() || is_surely_data(line.text);
        has_rows |= is_data && line.text.contains('$');
        // A word such as "Boo!" is made of the same letters, so it takes more than that.
        if is_data && line.text.contains('!') && (has_header || has_rows) {
            let end = text.len() - lines.rest.len();
            parts.push(&text[start..end]);
            start = end;
            has_rows = false;
            has_header = false;
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(text: &str) -> Vec<Pattern> {
        read_several(text, &Control::default()).unwrap()
    }

    fn populations(text: &str) -> Vec<u128> {
        let patterns = read_all(text).into_iter();
        patterns.map(|it| it.board.cells.population()).collect()
    }

    #[test]
    fn each_pattern_of_a_post_is_found_with_its_own_name_and_rule() {
        let post = "Boo!\r\nTry this:\r\n[code]#N One\r\nx = 3, y = 1\r\n3o![/code]\r\n\
            And in HighLife!\r\n> #N Two\r\n> x = 2, y = 2, rule = B36/S23\r\n> 2o$\r\n> 2o\r\n> !\r\n\
            bo$2bo$3o!\r\nThanks!";
        assert_eq!(populations(post), [3, 4, 5]);
        let patterns = read_all(post);
        assert_eq!(patterns[1].notes.name, "Two");
        assert_eq!(patterns[1].board.rule.to_string(), "B36/S23");
        assert!(patterns[2].board.rule.is_life());
    }

    #[test]
    fn one_pattern_in_any_format_is_read_as_ever() {
        assert_eq!(populations("!Name: blinker\nOOO\n"), [3]);
        let commented = read_all("x = 3, y = 1\n3o!\n#C after");
        assert_eq!(commented[0].notes.comments, ["after"]);
    }

    #[test]
    fn a_pattern_that_cannot_be_read_is_told_of_and_does_not_stop_the_others() {
        let patterns = read_all("x = 1, y = 1, rule = B9/S\no!\nx = 3, y = 1\n3o!");
        assert_eq!(patterns.len(), 1);
        assert!(patterns[0].warnings[0].starts_with("pattern 1 is left out"));
        assert!(read_several("Boo!", &Control::default()).is_err());
    }
}
