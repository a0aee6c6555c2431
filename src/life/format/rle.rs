//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.

use std::io::Write;

use super::draft::{Draft, is_prose, number, point};
use super::markup::{Line, Lines, strip_prefix_any_case};
use super::runs::{Runs, is_data};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::{Rule, Topology};

/// Lines longer than this are data, or nothing that we can read.
const LONGEST_PROSE: usize = 2000;

/// `x = 3, y = 3, rule = B3/S23`.
pub struct Header<'a> {
    line: usize,
    size: (Coord, Coord),
    rule: Option<&'a str>,
    pub body: Lines<'a>,
}

impl<'a> Header<'a> {
    /// A header that starts anywhere on the line, unless it is only a sentence about x and y.
    pub fn on(line: Line<'a>) -> Option<Self> {
        let start = &line.text[..line.text.floor_char_boundary(LONGEST_PROSE)];
        if !start.contains('=') {
            return None;
        }
        let starts_word = |at: usize| !start[..at].ends_with(char::is_alphanumeric);
        let mut candidates = start.match_indices(['x', 'X', 'y', 'Y', 'r', 'R']).filter(|&(at, _)| starts_word(at));
        candidates.find_map(|(at, _)| {
            let header = Self::parse(line.onward, &line.onward.rest[line.indent + at..])?;
            let first = header.body.take(50).find(|line| !line.text.is_empty() && !line.text.starts_with('#'));
            let has_data = first.is_some_and(|line| is_surely_data(line.text));
            let stands_alone = at == 0 && header.body.clone().next().is_none_or(|rest| rest.text.is_empty());
            (has_data || (at == 0 && header.rule.is_some()) || stands_alone).then_some(header)
        })
    }

    /// A paste that lost its line ends has its header at the end of a comment.
    pub fn after_comment(text: &'a str) -> Option<Self> {
        Lines::new(text).filter(|line| line.text.starts_with('#') && line.text.contains('!')).find_map(Self::on)
    }

    fn parse(lines: Lines<'a>, mut text: &'a str) -> Option<Self> {
        let (mut width, mut height, mut rule) = (None, None, None);
        for _ in 0..3 {
            let next = text.trim_start_matches(|sign: char| sign.is_whitespace() || sign == ',' || sign == ';');
            let value = |key| {
                Some(strip_prefix_any_case(next, key)?.trim_start().strip_prefix('=')?.trim_start_matches([' ', '\t']))
            };
            if let Some((size, value)) =
                value("x").map(|text| (&mut width, text)).or(value("y").map(|text| (&mut height, text)))
            {
                let (digits, rest) = value
                    .split_at(value.find(|sign: char| !sign.is_ascii_digit() && sign != '-').unwrap_or(value.len()));
                (*size, text) = (Some(number(digits).ok()?), rest);
            } else if let Some(value) = value("rule") {
                let (name, rest) = value.split_at(rule_length(value));
                (rule, text) = (Some(name.trim_matches([',', ';', '"'])).filter(|name| !name.is_empty()), rest);
            }
        }
        let line_end = text.find(['\n', '\r']).unwrap_or(text.len());
        // Fields of other programs may follow.
        let text =
            if text[..line_end].contains('=') && !text[..line_end].contains('!') { &text[line_end..] } else { text };
        let body = lines.skipped_to(text.trim_start_matches([',', ';']));
        (width.zip(height).is_some() || rule.is_some()).then(|| Self {
            line: lines.number(),
            size: (width.unwrap_or(0), height.unwrap_or(0)),
            rule,
            body,
        })
    }
}

/// A rule may have spaces in it, and cell data may follow it on the same line.
fn rule_length(text: &str) -> usize {
    let text = &text[..text.floor_char_boundary(LONGEST_PROSE)];
    let line = text.split(['\n', '\r']).next().unwrap_or_default();
    let mut word_ends = line.match_indices([' ', '\t']).map(|(at, _)| at).chain([line.len()]).take(12);
    let first = word_ends.next().unwrap_or(0);
    let is_rule = |&end: &usize| line[..end].trim_matches([',', ';', '"', ' ']).parse::<Rule>().is_ok();
    // A board that we refuse is still part of the rule.
    let board_end = (line.contains(':') && !line.contains(['$', '!', '='])).then_some(line.len());
    board_end.or_else(|| word_ends.filter(is_rule).last()).unwrap_or(first)
}

/// Stricter than [`is_data`], for telling data from the words round it.
fn is_surely_data(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(LONGEST_PROSE)];
    let data = text.split('!').next().unwrap_or_default();
    is_data(data) && (data.contains('$') || data.is_empty() || !is_prose(data) || !data.contains(char::is_lowercase))
}

/// Finds cell data that has no header.
pub fn find_bare(text: &str) -> Option<Lines<'_>> {
    let is_plain = |text: &str| text.bytes().all(|sign| sign.is_ascii_digit() || b"boBOA.$ \t".contains(&sign));
    let has_life = |text: &str| text.contains(['o', 'O', 'A']);
    let is_convincing = |data: &str| data.contains('$') || data.contains(|sign: char| sign.is_ascii_digit());
    let (mut start, mut seen_life, mut seen_row, mut convinced) = (None, false, false, false);
    for (index, line) in
        Lines::new(text).filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).enumerate()
    {
        let data = line.text.split('!').next().unwrap_or_default();
        let closed = data.len() < line.text.len();
        if is_plain(data) {
            start = start.or(Some(line.onward));
            (seen_life, seen_row) = (seen_life || has_life(data), seen_row || data.contains('$'));
            convinced |= is_convincing(data)
                || (index == 0 && closed && text.trim() == line.text && !data.contains(['B', 'O', 'A', ' ']));
            if closed && seen_life && convinced {
                return start;
            } else if !closed {
                continue;
            }
        } else if seen_life && seen_row {
            return start;
        }
        (start, seen_life, seen_row, convinced) = (None, false, false, false);
        // In the middle of a sentence it must be one word.
        let word = data.rsplit([' ', '"', '\'', '(', ':']).next().unwrap_or_default();
        if closed
            && is_plain(word)
            && has_life(word)
            && word.contains('$')
            && data.matches('$').count() == word.matches('$').count()
        {
            return Some(line.onward.skipped_to(&line.onward.rest[line.indent + data.len() - word.len()..]));
        }
    }
    start.filter(|_| seen_life && seen_row)
}

pub fn read(text: &str, header: Option<&Header>, body: Lines, draft: &mut Draft) -> Result<()> {
    let mut position = None;
    for line in Lines::new(text).take_while(|line| line.onward.rest.len() > body.rest.len()) {
        let has_rule = header.is_some_and(|header| header.rule.is_some());
        read_comment(line, has_rule, &mut position, draft).map_err(|error| error.at_line(line.number()))?;
    }
    if let Some(Header { rule: Some(rule), line, .. }) = header {
        draft.set_rule(rule).map_err(|error| error.at_line(*line))?;
    }
    read_body(body, header.is_some_and(|header| header.size == (0, 0)), draft)?;
    let topology = draft.topology();
    match position.or(header.map(|header| default_position(header.size, topology))) {
        Some(position) => draft.place(|_| position),
        None => draft.place_anywhere(),
    }
}

fn read_comment(line: Line, has_rule: bool, position: &mut Option<Point>, draft: &mut Draft) -> Result<()> {
    if let Some(fields) = strip_prefix_any_case(line.text, "#CXRLE") {
        let words = fields.replace('=', " = ").to_ascii_lowercase();
        let words: Vec<_> = words.split_whitespace().take(20).collect();
        for (index, pair) in words.windows(2).enumerate() {
            let value = words[index + 2..].iter().take_while(|word| !word.starts_with(char::is_alphabetic));
            let value = value.copied().collect::<Vec<_>>().join(" ");
            match pair {
                ["pos", "="] => *position = Some(point(&value)?),
                ["gen", "="] => draft.set_generation(&value)?,
                _ => {}
            }
        }
        return Ok(());
    }
    match line.tag() {
        Some(('N' | 'n', name)) => draft.notes.name = Notes::line(name),
        Some(('O' | 'o', author)) => draft.notes.author = Notes::line(author),
        Some(('C' | 'c' | 'D' | 'd', comment)) => draft.notes.comment(comment),
        Some(('r', rule)) if !has_rule && point(rule).is_err() => draft.set_rule(rule)?,
        // With two numbers, #R is an old position line.
        Some(('R', rule)) if !has_rule && rule.contains('/') && rule.parse::<Rule>().is_ok() => draft.set_rule(rule)?,
        _ => {}
    }
    Ok(())
}

fn default_position((width, height): (Coord, Coord), topology: Topology) -> Point {
    let (wanted, board) = (Rect::centred(width, height), topology.limit(Rect::default()));
    let fits = width > 0 && height > 0 && topology.area().covers(wanted);
    if fits && !topology.is_open() { wanted.corner() } else { board.corner() }
}

fn read_body(mut lines: Lines, may_be_empty: bool, draft: &mut Draft) -> Result<()> {
    let (mut runs, mut closed, mut last_data) = (Runs::default(), false, None);
    let header_line = lines.number();
    while !closed && let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        if line.text.is_empty() || line.text.starts_with('#') {
            continue;
        }
        if line.text.len() < LONGEST_PROSE && !is_surely_data(line.text) && ends_the_data(line, lines) {
            break;
        }
        closed = runs.read(line.text, draft).map_err(|error| error.at_line(line.number()))?;
        last_data = Some(line.number());
    }
    if last_data.is_none() && !may_be_empty {
        return Err(Error::invalid("incomplete: no cells follow the RLE header").at_line(header_line));
    }
    if !closed {
        draft.warnings.insert("the RLE has no final '!', so it may have been cut short");
    }
    // Comments may follow too, unless they introduce another pattern.
    if !lines.rest.contains('$') {
        lines.filter_map(|line| line.tag()).for_each(|(_, comment)| draft.notes.comment(comment));
    }
    runs.finish(closed, draft).map_err(|error| error.at_line(last_data.unwrap_or(header_line)))
}

/// Whether a line that is not data comes after a pattern that lacks its '!', rather than inside one.
fn ends_the_data(line: Line, following: Lines) -> bool {
    let mut following = following.take_while(|line| Header::on(*line).is_none());
    Header::on(line).is_some()
        || (is_prose(line.text) && !following.any(|line| is_surely_data(line.text) && line.text.contains(['$', '!'])))
}

/// `placed` adds the position and generation.
pub fn write(board: &Board, notes: &Notes, placed: bool, out: &mut dyn Write, control: &Control) -> Result<()> {
    let bounds = board.cells.bounds().unwrap_or_default();
    if placed {
        writeln!(out, "#CXRLE Pos={},{} Gen={}", bounds.left, bounds.top, board.generation)?;
    }
    super::save::write_notes(notes, ["#N ", "#O ", "#C "], out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), board.rule)?;
    let mut line = Vec::new();
    let mut emit = |count: Coord, sign: u8| -> Result<()> {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.push(sign);
        if line.len() > 70 {
            control.check()?;
            out.write_all(&line[..start])?;
            out.write_all(b"\n")?;
            line.drain(..start);
        }
        Ok(())
    };
    let mut pen = bounds.corner();
    board.cells.try_for_each_run(|run| {
        if run.start.y > pen.y {
            emit(run.start.y - pen.y, b'$')?;
            pen.x = bounds.left;
        }
        emit(run.start.x - pen.x, b'b')?;
        pen = run.start + Point::new(run.length, 0);
        emit(run.length, b'o')
    })?;
    emit(1, b'!')?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
