//! Reading RLE, once its start has been found.

use super::header::RleHeader;
use super::rule_file::find_rule_file;
use crate::life::error::{Error, Result};
use crate::life::format::around::{first_line_of_pattern, read_after_cells};
use crate::life::format::draft::Draft;
use crate::life::format::lines::{Line, Lines, Lookahead, strip_prefix_any_case};
use crate::life::format::omission::Omission;
use crate::life::format::runs::{LONGEST_PROSE, RunReader, is_surely_data};
use crate::life::format::signature::Signature;
use crate::life::format::tags::rule_on_rle;
use crate::life::format::words::{is_prose, parse_point};
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::{ScriptScanner, starts_script};
use crate::life::rule::Topology;

/// More words than a `#CXRLE` line has, however it is spaced.
const MAX_EXTENSION_WORDS: usize = 20;

/// The marks of quotation and emphasis that may stand directly before a pattern or after it.
const OPENING_MARKS: [char; 4] = ['*', '"', '\'', '('];
const CLOSING_MARKS: [char; 5] = ['*', '"', '\'', ')', '!'];

/// Reads the cell data in `body`, which is an end of `text`, and the notes before and after it.
pub fn read(text: &str, header: Option<&RleHeader>, body: Lines, draft: &mut Draft) -> Result<()> {
    let data = take_rule_file(body, draft);
    let header_has_rule = header.is_some_and(|header| header.rule.is_some());
    let mut position = None;
    let mut before_header = Lines::new(text).before(header.map_or(body, |header| header.start));
    before_header.rest = before_header.rest.trim_end_matches(OPENING_MARKS);
    if first_line_of_pattern(before_header).is_some_and(|line| line.is_content()) {
        draft.warn("RLE without a header stands before the pattern, and was taken for a note");
    }
    let after_header = data.take_while(|line| !line.is_content());
    for line in before_header.chain(after_header) {
        draft.check()?;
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
            .map_err(|error| error.at_line(header.start.number()))?;
    }

    let may_be_empty = header.is_some_and(|header| header.width == 0 && header.height == 0);
    read_body(data, may_be_empty, draft)?;

    let by_header = header.map(|header| default_position(header, draft.topology()));
    match position.or(by_header) {
        Some(position) => draft.place(|_| position),
        None => draft.place_anywhere(),
    }
}

/// Gives the draft any rule file that is in `body`, and returns the lines before that.
fn take_rule_file<'a>(body: Lines<'a>, draft: &mut Draft) -> Lines<'a> {
    let Some((rule_file, after)) = find_rule_file(body.rest) else {
        return body;
    };
    let start = body.rest.len() - after.len() - rule_file.len();
    let from_heading = body.skipped_to(&body.rest[start..]);
    draft.offer_table(rule_file.to_owned(), from_heading.number() - 1);
    if first_line_of_pattern(Lines::new(after)).is_some() {
        draft.omit(Omission::OtherPatterns);
    } else if !after.is_empty() {
        draft.omit(Omission::UnusedRuleFile);
    }
    body.before(from_heading)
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
    let is_old_position = matches!(
        line.tag(),
        Some(('P' | 'p' | 'R' | 'r', place)) if place.is_empty() || parse_point(place).is_ok()
    );
    match rule_on_rle(line) {
        Some(rule) if !header_has_rule => draft.set_rule(rule)?,
        _ if is_old_position || Signature::on(line).is_some() => {}
        _ => draft.notes.read_line(line),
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
    let mut scripts = ScriptScanner::default();
    let mut is_closed = false;
    let mut last_data_line = None;
    // The comments above the first line of content have been read with the header.
    let mut is_past_header = false;
    while let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        is_past_header |= line.is_content();
        let is_script = (scripts.is_open() || starts_script(line.text))
            && line.is_content()
            && scripts.has_script(line.text);
        if is_script || !line.is_content() {
            if is_past_header {
                draft.notes.read_line(line);
            }
            continue;
        }
        if is_past_the_data(line, lines, &mut lookahead) {
            lines = line.onward();
            break;
        }
        // Stars are Markdown's bold type.
        is_closed = runs
            .read(line.text.trim_matches('*'), draft)
            .map_err(|error| error.at_line(line.number()))?;
        last_data_line = Some(line.number());
        if is_closed {
            lines = after_closing_mark(line);
            break;
        }
    }

    if last_data_line.is_none() && !may_be_empty {
        let cause = "incomplete: no cells follow the RLE header";
        return Err(Error::invalid(cause).at_line(header_line));
    }
    if !is_closed {
        draft.warn("the RLE has no final '!', so it may have been cut short");
    }
    runs.finish(is_closed, draft)
        .map_err(|error| error.at_line(last_data_line.unwrap_or(header_line)))?;
    read_after_cells(lines, draft)
}

/// The text after the `!` that closes the pattern on this line.
fn after_closing_mark(line: Line<'_>) -> Lines<'_> {
    let (_, rest) = line.text.split_once('!').unwrap_or_default();
    let words = rest.trim_start_matches(CLOSING_MARKS).trim_start();
    line.onward_from(line.text.len() - words.len())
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
