//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.

use std::io::Write;

use super::draft::{Draft, is_prose, point};
use super::markup::{Line, Lines, Lookahead, strip_prefix_any_case};
use super::notes::NoteTags;
use super::rle_start::{Header, LONGEST_PROSE, is_surely_data};
use super::runs::Runs;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::{Rule, Topology};

pub fn read(text: &str, header: Option<&Header>, body: Lines, draft: &mut Draft) -> Result<()> {
    let mut position = None;
    for line in Lines::new(text).take_while(|line| line.onward.rest.len() > body.rest.len()) {
        let has_rule = header.is_some_and(|header| header.rule.is_some());
        read_comment(line, has_rule, &mut position, draft)
            .map_err(|error| error.at_line(line.number()))?;
    }
    if let Some(Header {
        rule: Some(rule),
        line,
        ..
    }) = header
    {
        draft.set_rule(rule).map_err(|error| error.at_line(*line))?;
    }
    read_body(
        body,
        header.is_some_and(|header| header.size == (0, 0)),
        draft,
    )?;
    let topology = draft.topology();
    match position.or(header.map(|header| default_position(header.size, topology))) {
        Some(position) => draft.place(|_| position),
        None => draft.place_anywhere(),
    }
}

fn read_comment(
    line: Line,
    has_rule: bool,
    position: &mut Option<Point>,
    draft: &mut Draft,
) -> Result<()> {
    if let Some(fields) = strip_prefix_any_case(line.text, "#CXRLE") {
        let words = fields.replace('=', " = ").to_ascii_lowercase();
        let words: Vec<_> = words.split_whitespace().take(20).collect();
        for (index, pair) in words.windows(2).enumerate() {
            let value = words[index + 2..]
                .iter()
                .take_while(|word| !word.starts_with(char::is_alphabetic));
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
        Some(('r', rule))
            if !has_rule
                && point(rule).is_err()
                && (line.text[2..].starts_with([' ', '\t']) || rule.parse::<Rule>().is_ok()) =>
        {
            draft.set_rule(rule)?
        }
        // With two numbers, #R is an old position line.
        Some(('R', rule)) if !has_rule && rule.contains('/') && rule.parse::<Rule>().is_ok() => {
            draft.set_rule(rule)?
        }
        _ => {}
    }
    Ok(())
}

fn default_position((width, height): (Coord, Coord), topology: Topology) -> Point {
    let (wanted, board) = (
        Rect::centred(width, height),
        topology.limit(Rect::default()),
    );
    let fits = width > 0 && height > 0 && topology.area().covers(wanted);
    if fits && !topology.is_open() {
        wanted.corner()
    } else {
        board.corner()
    }
}

fn read_body(mut lines: Lines, may_be_empty: bool, draft: &mut Draft) -> Result<()> {
    let (mut runs, mut closed, mut last_data) = (Runs::default(), false, None);
    let header_line = lines.number();
    let mut lookahead = Lookahead::default();
    while !closed && let Some(line) = lines.next() {
        draft.progress(lines.rest.len())?;
        if line.text.is_empty() || line.text.starts_with('#') {
            continue;
        }
        if line.text.len() < LONGEST_PROSE
            && !is_surely_data(line.text)
            && ends_the_data(line, lines, &mut lookahead)
        {
            break;
        }
        closed = runs
            .read(line.text.trim_matches('*'), draft)
            .map_err(|error| error.at_line(line.number()))?;
        last_data = Some(line.number());
    }
    if last_data.is_none() && !may_be_empty {
        return Err(
            Error::invalid("incomplete: no cells follow the RLE header").at_line(header_line)
        );
    }
    if !closed {
        draft
            .warnings
            .insert("the RLE has no final '!', so it may have been cut short");
    }
    // Comments may follow too, unless they introduce another pattern.
    if !lines.rest.contains('$') {
        lines
            .filter_map(|line| line.tag())
            .for_each(|(_, comment)| draft.notes.comment(comment));
    }
    runs.finish(closed, draft)
        .map_err(|error| error.at_line(last_data.unwrap_or(header_line)))
}

/// Whether a line that is not data comes after a pattern that lacks its '!', rather than inside one.
fn ends_the_data(line: Line, following: Lines, lookahead: &mut Lookahead) -> bool {
    Header::on(line).is_some() || (is_prose(line.text) && !lookahead.finds(following, more_data))
}

/// The next line that ends a row or the pattern, unless another pattern starts before it.
fn more_data(lines: Lines<'_>) -> Option<Line<'_>> {
    lines
        .take_while(|line| Header::on(*line).is_none())
        .find(|line| is_surely_data(line.text) && line.text.contains(['$', '!']))
}

/// `placed` adds the position and generation.
pub fn write(
    board: &Board,
    notes: &Notes,
    placed: bool,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let bounds = board.cells.bounds().unwrap_or_default();
    if placed {
        writeln!(
            out,
            "#CXRLE Pos={},{} Gen={}",
            bounds.left, bounds.top, board.generation
        )?;
    }
    NoteTags::HASHED.write(notes, out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {}",
        bounds.width(),
        bounds.height(),
        board.rule
    )?;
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
