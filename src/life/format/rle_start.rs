//! Finds where RLE starts among other text: at its header, or else at bare cell data.

use super::draft::{is_prose, number};
use super::markup::{Line, Lines};
use super::runs::is_data;
use crate::life::geometry::Coord;
use crate::life::rule::Rule;

/// Lines longer than this are data, or nothing that we can read.
pub const LONGEST_PROSE: usize = 2000;
const MAX_FIELDS: usize = 12;
/// More than any rule's name has, or any rule written with spaces between its parts.
const MAX_RULE_WORDS: usize = 12;
/// Each would-be header on a line costs a look at the lines below, so only this many are tried.
const MAX_CANDIDATES: usize = 16;
/// What may stand between fields, and round the header.
const PADDING: [char; 6] = [' ', '\t', ',', ';', '"', '*'];

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_PROSE)]
}

/// Stricter than [`is_data`], for telling data from the words round it.
pub fn is_surely_data(text: &str) -> bool {
    let data = start_of(text)
        .split('!')
        .next()
        .unwrap_or_default()
        .trim_matches('*');
    is_data(data)
        && (data.contains('$')
            || data.is_empty()
            || !is_prose(data)
            || !data.contains(char::is_lowercase))
}

/// `x = 3, y = 3, rule = B3/S23`.
pub struct Header<'a> {
    pub line: usize,
    pub size: (Coord, Coord),
    pub rule: Option<&'a str>,
    pub body: Lines<'a>,
}

impl<'a> Header<'a> {
    /// A header that starts anywhere on the line, unless it is only a sentence about x and y.
    pub fn on(line: Line<'a>) -> Option<Self> {
        let (header, starts_line) = Self::candidates(line)
            .find(|(header, starts_line)| *starts_line || header.has_data())?;
        // One without data is damaged, unless the real one is still to come.
        let stands_alone = header.rule.is_some()
            || header
                .body
                .clone()
                .next()
                .is_none_or(|rest| rest.text.is_empty());
        let is_false_start = || {
            header
                .first_line()
                .is_some_and(|next| Self::candidates(next).next().is_some())
        };
        (header.has_data() || starts_line && stands_alone && !is_false_start()).then_some(header)
    }

    /// A paste that lost some line ends has its header at the end of a comment.
    pub fn after_comment(text: &'a str) -> Option<Self> {
        Lines::new(text)
            .filter(|line| line.text.starts_with('#'))
            .find_map(Self::on)
    }

    /// Each with whether it starts the line.
    fn candidates(line: Line<'a>) -> impl Iterator<Item = (Self, bool)> {
        let start = Some(start_of(line.text))
            .filter(|start| start.contains('='))
            .unwrap_or_default();
        let keys = start
            .match_indices(['x', 'X', 'y', 'Y', 'r', 'R'])
            .filter(move |&(at, _)| !start[..at].ends_with(char::is_alphanumeric));
        keys.filter_map(move |(at, _)| {
            Some((
                Self::parse(line.onward, &line.onward.rest[line.indent + at..])?,
                at == 0,
            ))
        })
        .take(MAX_CANDIDATES)
    }

    fn first_line(&self) -> Option<Line<'a>> {
        self.body
            .take(200)
            .find(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    fn has_data(&self) -> bool {
        self.first_line()
            .is_some_and(|line| is_surely_data(line.text))
    }

    fn parse(lines: Lines<'a>, mut text: &'a str) -> Option<Self> {
        let (mut width, mut height, mut rule) = (None, None, None);
        for index in 0..MAX_FIELDS {
            let on_this_line = text.trim_start_matches(PADDING);
            let next = on_this_line
                .strip_prefix(['\n', '\r'])
                .map_or(on_this_line, |below| below.trim_start_matches(PADDING));
            let (key, after) = next.split_at(
                start_of(next)
                    .find(|sign: char| !sign.is_ascii_alphabetic())
                    .unwrap_or(0),
            );
            let (key, after) = (
                key.to_ascii_lowercase(),
                after.trim_start_matches([' ', '\t']),
            );
            let is_rule = matches!(&*key, "rule" | "rules") && rule.is_none();
            let loosely = || {
                (is_rule && index > 0 && next.len() == on_this_line.len())
                    .then(|| after.trim_start_matches(':'))
            };
            let Some(value) = after
                .strip_prefix('=')
                .or_else(loosely)
                .map(|value| value.trim_start_matches([' ', '\t']))
            else {
                break;
            };
            let until = |is_end: fn(char) -> bool| {
                value.split_at(value.find(is_end).unwrap_or(value.len()))
            };
            text = match &*key {
                "x" | "y" if (if key == "x" { width } else { height }).is_none() => {
                    let (digits, rest) = until(|sign| !sign.is_ascii_digit() && sign != '-');
                    *(if key == "x" { &mut width } else { &mut height }) =
                        Some(number(digits).ok()?);
                    rest
                }
                _ if is_rule => {
                    let (name, rest) = value.split_at(rule_length(value));
                    rule = Some(name.trim_matches(PADDING));
                    rest
                }
                // A field of another program.
                _ if index > 0
                    && next.len() == on_this_line.len()
                    && !matches!(&*key, "x" | "y") =>
                {
                    until(|sign| sign.is_whitespace() || sign == ',').1
                }
                _ => break,
            };
        }
        let (size, body) = (
            (width.unwrap_or(0), height.unwrap_or(0)),
            lines.skipped_to(text.trim_start_matches(PADDING)),
        );
        let header = Self {
            line: lines.number(),
            size,
            rule: rule.filter(|name| !name.is_empty()),
            body,
        };
        (width.zip(height).is_some() || rule.is_some()).then_some(header)
    }
}

/// How much of `text` is a rule. It may have spaces in it, and cell data or other fields may follow
/// it on the same line.
fn rule_length(text: &str) -> usize {
    let line = start_of(text)
        .split(['\n', '\r'])
        .next()
        .unwrap_or_default();
    // A board that we refuse is still part of the rule.
    if line.contains(':') && !line.contains(['$', '!', '=']) {
        return line.len();
    }
    let spaces = line.match_indices([' ', '\t']).map(|(at, _)| at);
    let word_ends: Vec<_> = spaces.chain([line.len()]).take(MAX_RULE_WORDS).collect();
    let is_known = |end: &usize| line[..*end].trim_matches(PADDING).parse::<Rule>().is_ok();
    let known_end = word_ends.iter().copied().rfind(is_known);

    // Any further words belong to the name of a rule that we do not know, which is quoted whole.
    let mut end = known_end.unwrap_or(word_ends[0]);
    for next_end in word_ends {
        if next_end <= end {
            continue;
        }
        let word = line[end..next_end].trim();
        let is_field = word.contains('=') || line[next_end..].trim_start().starts_with('=');
        let is_cells = word.contains(['$', '!']) || (Some(end) == known_end && is_data(word));
        if is_field || is_cells || word.starts_with('#') || line[..end].ends_with([',', ';']) {
            break;
        }
        end = next_end;
    }
    end
}

/// Finds cell data that has no header. It starts at a damaged line too, so that the damage is reported.
pub fn find_bare(text: &str) -> Option<Lines<'_>> {
    let is_plain = |text: &str| {
        text.bytes()
            .all(|sign| sign.is_ascii_digit() || b"boBO$ \t".contains(&sign))
    };
    let is_rows = |text: &str| text.contains('$') && text.contains(['o', 'O', 'A']);
    let whole = text.trim();
    let (mut start, mut has_life, mut has_rows, mut has_count) = (None, false, false, false);
    for line in Lines::new(text).filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    {
        let (data, is_closed) = line
            .text
            .split_once('!')
            .map_or((line.text, false), |(data, _)| (data, true));
        // After words, the data must be one word.
        let word = data
            .rsplit([' ', '"', '\'', '(', ':'])
            .next()
            .unwrap_or_default();
        let words = &data[..data.len() - word.len()];
        let skipped = match data {
            _ if is_plain(data)
                && (start.is_some() || data.contains(['b', 'o', 'B', 'O', '$'])) =>
            {
                0
            }
            _ if start.is_none() && is_plain(word) && is_rows(word) && !words.contains('$') => {
                words.len()
            }
            _ if is_rows(data) && (is_data(data) || !is_prose(data)) => 0,
            _ if has_life && has_rows => return start,
            _ => {
                (start, has_life, has_rows, has_count) = (None, false, false, false);
                continue;
            }
        };
        let data = &data[skipped..];
        start = start.or(Some(
            line.onward
                .skipped_to(&line.onward.rest[line.indent + skipped..]),
        ));
        (has_life, has_rows) = (
            has_life || data.contains(['o', 'O', 'A']),
            has_rows || data.contains('$'),
        );
        has_count |= data
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
        // "Boo!" is a word, but "obo!" alone in a file is not.
        let is_all = whole == line.text && !data.contains(['B', 'O', ' ']);
        if is_closed && has_life && (has_rows || has_count || is_all) {
            return start;
        } else if is_closed {
            (start, has_life, has_rows, has_count) = (None, false, false, false);
        }
    }
    start.filter(|_| has_life && has_rows)
}
