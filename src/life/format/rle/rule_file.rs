//! Finds the rule file that may follow the `!` of an RLE pattern.

use super::header::RleHeader;
use crate::life::format::lines::{Lines, SOFT_BREAK};

/// How a rule file starts.
pub const RULE_HEADING: &str = "@RULE";

/// The first rule file in the text, and the text that follows it.
///
/// A rule file has no mark at its end. It reaches to the next `@RULE`, or to an RLE pattern that
/// comes after its last heading. A pattern before that heading is an example in the rule's own text.
pub fn find_rule_file(text: &str) -> Option<(&str, &str)> {
    let from_heading = &text[heading_offset(text)?..];
    let first = &from_heading[..heading_offset(from_heading).unwrap_or(from_heading.len())];
    let headings = Lines::new(first).filter(|line| line.text.starts_with('@'));
    let last_section = headings.last()?.onward();

    // The comments directly above a pattern's header belong to that pattern.
    let mut first_comment = None;
    for line in last_section {
        if line.is_comment() {
            first_comment.get_or_insert(line);
        } else if line.text.starts_with(['x', 'X']) && RleHeader::on(line).is_some() {
            let end = first.len() - first_comment.unwrap_or(line).bytes_left();
            return Some(from_heading.split_at(end));
        } else {
            first_comment = None;
        }
    }
    Some(from_heading.split_at(first.len()))
}

/// Where the first `@RULE` stands that follows a line end.
fn heading_offset(text: &str) -> Option<usize> {
    let starts_line = |at: usize| {
        text[..at]
            .trim_end_matches([' ', '\t'])
            .ends_with(['\n', SOFT_BREAK])
    };
    let mut places = text.match_indices('@').map(|(at, _)| at);
    places.find(|&at| text[at..].starts_with(RULE_HEADING) && starts_line(at))
}
