//! Tells the `#` lines that give a rule or a generation from remarks that begin with the same
//! letter. The space after a tag may be missing, so `#RHighLife` and `#Random soup` look alike.

use super::lines::{Line, split_where};
use super::words::parse_point;
use crate::life::rule::Rule;

/// The rule that an `#R` line of a Life 1.05 or macrocell file gives. In doubt it is a rule, since
/// an error is better than a pattern that runs under the wrong one.
pub fn rule_on(line: Line<'_>) -> Option<&str> {
    if let Some(rule) = after_word(line, "rule") {
        return Some(rule);
    }
    let (_, rest) = line.tag()?;
    let (first, others) = split_where(rest, char::is_whitespace);
    let is_prose = !others.is_empty() || first.chars().all(char::is_lowercase);
    let is_remark = begins_a_word(line) && is_prose && !first.contains('/') && !is_known(rest);
    (!is_remark).then_some(rest)
}

/// The same for RLE, where `#R` is usually a position, and either case with two numbers is one.
pub fn rule_on_rle(line: Line<'_>) -> Option<&str> {
    if let Some(rule) = after_word(line, "rule") {
        return is_known(rule).then_some(rule);
    }
    let (letter, rest) = line.tag()?;
    let is_rule = match letter {
        'r' => {
            let has_space = line.text["#r".len()..].starts_with([' ', '\t']);
            parse_point(rest).is_err() && (has_space || is_known(rest))
        }
        'R' => rest.contains('/') && is_known(rest),
        _ => false,
    };
    is_rule.then_some(rest)
}

/// The generation that a `#G` line gives.
pub fn generation_on(line: Line<'_>) -> Option<&str> {
    if !begins_a_word(line) {
        return line.tag().map(|(_, rest)| rest);
    }
    let rest = after_word(line, "gen").or(after_word(line, "generation"))?;
    let is_number = rest
        .chars()
        .all(|sign| sign.is_ascii_digit() || sign == ',');
    (is_number && !rest.is_empty()).then_some(rest)
}

/// The value on a line that spells its tag out, such as `#Rule: HighLife`.
fn after_word<'a>(line: Line<'a>, wanted: &str) -> Option<&'a str> {
    let (word, rest) = line.directive()?;
    let value = rest.trim_start_matches([':', '=']).trim_start();
    word.eq_ignore_ascii_case(wanted).then_some(value)
}

/// Whether the letter after the `#` is the first of a longer word.
pub fn begins_a_word(line: Line) -> bool {
    line.directive().is_some_and(|(word, _)| word.len() > 1)
}

fn is_known(rule: &str) -> bool {
    rule.parse::<Rule>().is_ok()
}
