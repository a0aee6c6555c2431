//! Reading RLE, once its start has been found.

use super::header::RleHeader;
use crate::life::error::{Error, Result};
use crate::life::format::draft::Draft;
use crate::life::format::lines::{Line, Lines, Lookahead, SOFT_BREAK, strip_prefix_any_case};
use crate::life::format::runs::{LONGEST_PROSE, RunReader, is_surely_data};
use crate::life::format::tags::rule_on_rle;
use crate::life::format::words::{is_prose, parse_point};
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::Topology;

/// More words than a `#CXRLE` line has, however it is spaced.
const MAX_EXTENSION_WORDS: usize = 20;

/// How a rule file starts.
pub const RULE_HEADING: &str = "@RULE";

/// Reads the cell data in `body`, which is an end of `text`, and the comments before it.
pub fn read(text: &str, header: Option<&RleHeader>, body: Lines, draft: &mut Draft) -> Result<()> {
    let table = find_table(body.rest).unwrap_or_default();
    if !table.is_empty() {
        draft.offer_table(table.to_owned(), body.skipped_to(table).number() - 1);
    }
    let header_has_rule = header.is_some_and(|header| header.rule.is_some());
    let mut position = None;
    let before_header = Lines::new(text).take_while(|line| line.bytes_left() > body.rest.len());
    let after_header = body.take_while(|line| !line.is_content());
    let late_rules = after_header.filter(|&line| rule_on_rle(line).is_some());
    for line in before_header.chain(late_rules) {
        let outcome = match strip_prefix_any_case(line.text, "#CXRLE") {
            Some(fields) => read_extension(fields, &mut position, draft),
            None => read_comment(line, header_has_rule, draft),
        };
        outcome.map_err(|error| error.at_line(line.number()))?;
    }
    if let Some(header) = header
        && let Some(rule) = header.rule
    {
        draft
            .set_rule(rule)
            .map_err(|error| error.at_line(header.line))?;
    }

    let may_be_empty = header.is_some_and(|header| header.width == 0 && header.height == 0);
    let mut data = body;
    data.rest = &body.rest[..body.rest.len() - table.len()];
    read_body(data, may_be_empty, draft)?;

    let by_header = header.map(|header| default_position(header, draft.topology()));
    match position.or(by_header) {
        Some(position) => draft.place(|_| position),
        None => draft.place_anywhere(),
    }
}

/// The end of the text, from the first line that starts a rule file.
pub fn find_table(text: &str) -> Option<&str> {
    let starts_line = |at: usize| {
        text[..at]
            .trim_end_matches([' ', '\t'])
            .ends_with(['\n', SOFT_BREAK])
    };
    let mut places = text.match_indices('@').map(|(at, _)| at);
    let start = places.find(|&at| text[at..].starts_with(RULE_HEADING) && starts_line(at))?;
    Some(&text[start..])
}

/// Reads `Pos=-7,40 Gen=3`, with any spacing.
fn read_extension(fields: &str, position: &mut Option<Point>, draft: &mut Draft) -> Result<()> {
    let spaced = fields.replace('=', " = ").to_ascii_lowercase();
    let words: Vec<_> = spaced
        .split_whitespace()
        .take(MAX_EXTENSION_WORDS)
        .collect();
    for index in 0..words.len() {
        let [key, "=", rest @ ..] = &words[index..] else {
            continue;
        };
        let next_key = rest
            .iter()
            .position(|word| word.starts_with(char::is_alphabetic));
        let value = rest[..next_key.unwrap_or(rest.len())].join(" ");
        match *key {
            "pos" => *position = Some(parse_point(&value)?),
            "gen" => draft.set_generation(&value)?,
            _ => {}
        }
    }
    Ok(())
}

fn read_comment(line: Line, header_has_rule: bool, draft: &mut Draft) -> Result<()> {
    match line.tag() {
        Some(('N' | 'n', name)) => draft.notes.name = Notes::line(name),
        Some(('O' | 'o', author)) => draft.notes.author = Notes::line(author),
        Some(('C' | 'c' | 'D' | 'd', comment)) => draft.notes.comment(comment),
        Some(_) if !header_has_rule && let Some(rule) = rule_on_rle(line) => {
            draft.set_rule(rule)?
        }
        _ => {}
    }
    Ok(())
}

/// Where Golly starts a pattern that has no `Pos`: centred on a bounded board if it fits, and
/// otherwise at the board's top left, or at the origin along an unbounded axis.
fn default_position(header: &RleHeader, topology: Topology) -> Point {
    let centred = Rect::centred(header.width, header.height);
    let fits = header.width > 0 && header.height > 0 && topology.area().covers(centred);
    if fits && !topology.is_open() {
        centred.corner()
    } else {
        topology.limit(Rect::default()).corner()
    }
}

fn read_body(mut lines: Lines, may_be_empty: bool, draft: &mut Draft) -> Result<()> {
    let header_line = lines.number();
    let mut runs = RunReader::default();
    let mut lookahead = Lookahead::default();
    let mut is_closed = false;
    let mut last_data_line = None;
    while !is_closed && let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        if !line.is_content() {
            continue;
        }
        if is_past_the_data(line, lines, &mut lookahead) {
            break;
        }
        // Stars are Markdown's bold type.
        is_closed = runs
            .read(line.text.trim_matches('*'), draft)
            .map_err(|error| error.at_line(line.number()))?;
        last_data_line = Some(line.number());
    }

    if last_data_line.is_none() && !may_be_empty {
        let cause = "incomplete: no cells follow the RLE header";
        return Err(Error::invalid(cause).at_line(header_line));
    }
    if !is_closed {
        draft.warn("the RLE has no final '!', so it may have been cut short");
    }
    // Comments may follow too, unless they introduce another pattern.
    if !lines.rest.contains('$') {
        for (_, comment) in lines.filter_map(|line| line.tag()) {
            draft.notes.comment(comment);
        }
    }
    runs.finish(is_closed, draft)
        .map_err(|error| error.at_line(last_data_line.unwrap_or(header_line)))
}

/// Whether a line comes after a pattern that lacks its '!', rather than inside one.
fn is_past_the_data(line: Line, following: Lines, lookahead: &mut Lookahead) -> bool {
    if line.text.len() >= LONGEST_PROSE || is_surely_data(line.text) {
        return false;
    }
    let starts_another = RleHeader::on(line).is_some();
    starts_another || (is_prose(line.text) && !lookahead.finds(following, more_data))
}

/// The next line that ends a row or the pattern, unless another pattern starts before it.
fn more_data(lines: Lines<'_>) -> Option<Line<'_>> {
    lines
        .take_while(|line| RleHeader::on(*line).is_none())
        .find(|line| is_surely_data(line.text) && line.text.contains(['$', '!']))
}
