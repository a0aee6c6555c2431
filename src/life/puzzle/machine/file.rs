//! Reads the fields of a puzzle file that describe a machine. Most are lists, with one entry on
//! each line.

use itertools::Itertools;

use super::judge::INSPECTION_TIME;
use super::piece_kind::{COMMON_PERIOD, PieceKind, stepped};
use super::{Machine, Ring, TrayPart};
use crate::life::cells::Cells;
use crate::life::error::{Error, Result};
use crate::life::fitting::Site;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::paths::LaneColour;
use crate::life::puzzle::fields::{Field, Fields};
use crate::life::text::quoted;

/// The greatest coordinate, and so the greatest width and height, of a machine puzzle.
const MAX_COORDINATE: Coord = 400;
/// The most entries in one list of a machine puzzle.
const MAX_ENTRIES: usize = 40;
/// The most inputs of a machine, each of which doubles the runs.
const MAX_INPUTS: usize = 2;
/// The most kinds of part in a tray, which must fit under the board.
const MAX_TRAY_KINDS: usize = 4;
/// The distance, in cells, from one block of a fence to the next. No glider passes between them.
const FENCE_SPACING: Coord = 5;

/// Reads a machine, and the board that it starts from with every input on.
pub fn parse_machine(fields: &Fields) -> Result<(Machine, Cells)> {
    let size = fields.required("size")?;
    let corner = parse_point(&size.text()?).map_err(|error| size.locate(error))?;
    let inputs = parse_list(fields.optional("inputs"), MAX_INPUTS, parse_placed)?;
    let mut fixed = parse_list(fields.optional("fixed"), MAX_ENTRIES, parse_placed)?;
    fixed.extend(parse_list(
        fields.optional("fences"),
        MAX_ENTRIES,
        parse_fence,
    )?);
    let water = parse_list(fields.optional("water"), MAX_ENTRIES, parse_rectangle)?;
    let (mut start, mut must_survive) = (Cells::default(), Cells::default());
    for cells in fixed.iter().chain(&inputs) {
        start = start.union(cells);
        must_survive = must_survive.union(&cells.intersection(&stepped(cells, COMMON_PERIOD)?));
    }
    let input_areas = inputs.iter().filter_map(Cells::bounds);
    let site = Site {
        area: Rect::spanning(Point::ORIGIN, corner - Point::new(1, 1)),
        closed: water.iter().copied().chain(input_areas).collect(),
    };
    let (truth_table, must_stop_gliders) = parse_goal(fields.required("goal")?, inputs.len())?;
    let machine = Machine {
        tray: parse_list(
            Some(fields.required("parts")?),
            MAX_TRAY_KINDS,
            parse_tray_part,
        )?,
        site: site.into(),
        rings: parse_list(Some(fields.required("rings")?), MAX_ENTRIES, parse_ring)?,
        par_generations: fields.number("par generations", 1..=INSPECTION_TIME)?,
        water,
        must_stop_gliders,
        inputs,
        truth_table,
        must_survive,
    };
    if !machine
        .tray
        .iter()
        .map(|part| &part.kind.pattern.notes.name)
        .all_unique()
    {
        return Err(fields.required("parts")?.error("a part is listed twice"));
    }
    Ok((machine, start))
}

/// Reads the pieces of a machine's `solution` field.
pub fn parse_pieces(field: &Field) -> Result<Vec<Cells>> {
    parse_list(Some(field), MAX_ENTRIES, parse_placed)
}

/// Reads each line of a field, of which there may be at most `limit`. A missing field has none.
fn parse_list<T>(
    field: Option<&Field>,
    limit: usize,
    parse: fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let lines = field.map_or(&[][..], |field| &field.lines);
    if let Some(extra) = lines.get(limit) {
        let cause = format!("this list is limited to {limit} lines");
        return Err(Error::TooLarge(cause).at_line(extra.number));
    }
    let entries = lines
        .iter()
        .map(|line| parse(line.text).map_err(|error| error.at_line(line.number)));
    entries.collect()
}

/// Returns the error for `text`, which should have been written like `example`.
fn expected(example: &str, text: &str) -> Error {
    Error::invalid(format!(
        "expected something like \"{example}\", but found {}",
        quoted(text.trim())
    ))
}

/// Reads a column and a row, as in "40 25".
fn parse_point(text: &str) -> Result<Point> {
    let in_range = |word: &str| {
        word.parse()
            .ok()
            .filter(|number| (0..=MAX_COORDINATE).contains(number))
    };
    match text.split_whitespace().map(in_range).collect_array() {
        Some([Some(x), Some(y)]) => Ok(Point::new(x, y)),
        _ => Err(Error::invalid(format!(
            "expected two numbers from 0 to {MAX_COORDINATE}, but found {}",
            quoted(text.trim())
        ))),
    }
}

/// Reads two cells, as in "10 20 to 60 20".
fn parse_ends(text: &str) -> Result<(Point, Point)> {
    let ends = text.split_once(" to ");
    let (from, to) = ends.ok_or_else(|| expected("10 20 to 60 20", text))?;
    Ok((parse_point(from)?, parse_point(to)?))
}

/// Reads a rectangle by two opposite corners.
fn parse_rectangle(text: &str) -> Result<Rect> {
    parse_ends(text).map(|(from, to)| Rect::spanning(from, to))
}

/// Reads a fence by its two ends, and returns its blocks.
fn parse_fence(text: &str) -> Result<Cells> {
    let (from, to) = parse_ends(text)?;
    let corners = from.line_to(to).step_by(FENCE_SPACING as usize);
    let blocks = corners.map(|corner| Rect::spanning(corner, corner + Point::new(1, 1)));
    Ok(blocks.flat_map(Rect::cells).collect())
}

/// Reads a ring, as in "120 40" or "120 40, odd".
fn parse_ring(text: &str) -> Result<Ring> {
    let (centre, colour) = text.split_once(',').unwrap_or((text, ""));
    let colour = match colour.trim() {
        "" => None,
        "even" => Some(LaneColour::Even),
        "odd" => Some(LaneColour::Odd),
        _ => return Err(expected("120 40, odd", text)),
    };
    Ok(Ring {
        centre: parse_point(centre)?,
        colour,
    })
}

/// Reads a kind of part with the number of its copies, as in "2 Snark".
fn parse_tray_part(text: &str) -> Result<TrayPart> {
    let counted = text
        .split_once(' ')
        .and_then(|(count, name)| Some((count.parse::<u8>().ok()?, name)));
    let (count, name) = counted.ok_or_else(|| expected("2 Snark", text))?;
    let kind = PieceKind::named(name)?;
    if !kind.is_bare {
        return Err(Error::invalid("the tray takes only bare parts and guns"));
    }
    Ok(TrayPart {
        kind,
        count: count.into(),
    })
}

/// Reads a built-in pattern in its place, as in "Snark, 40 25, after 3, flipped, turned 90". It is
/// stepped, flipped left to right and turned clockwise, in that order. Then the top left corner of
/// its box is put on the cell.
fn parse_placed(text: &str) -> Result<Cells> {
    let wrong = || expected("Snark, 40 25, after 3, flipped, turned 90", text);
    let [name, corner, options @ ..] = &text.split(',').collect_vec()[..] else {
        return Err(wrong());
    };
    let (mut phase, mut flips, mut quarter_turns) = (0, 0, 0);
    for option in options {
        match option.split_whitespace().collect_vec()[..] {
            ["after", generations] => phase = generations.parse::<u8>().map_err(|_| wrong())?,
            ["flipped"] => flips = 1,
            ["turned", "90"] => quarter_turns = 1,
            ["turned", "180"] => quarter_turns = 2,
            ["turned", "270"] => quarter_turns = 3,
            _ => return Err(wrong()),
        }
    }
    let cells = stepped(&PieceKind::named(name)?.pattern.board.cells, phase.into())?;
    let turns = std::iter::repeat_n(Isometry::FLIP_X, flips)
        .chain(std::iter::repeat_n(Isometry::CLOCKWISE, quarter_turns));
    let turned = turns.fold(cells, |cells, turn| cells.transformed(turn));
    Ok(turned.moved_to_origin().shifted(parse_point(corner)?))
}

/// Reads the `goal` of a machine with this many inputs. Returns its truth table, and whether every
/// glider must be stopped.
fn parse_goal(field: &Field, input_count: usize) -> Result<(Vec<bool>, bool)> {
    let (mut truth_table, mut must_stop_gliders) = (vec![true], false);
    for text in field.text()?.split(';') {
        match text.split_whitespace().collect_vec()[..] {
            ["light", "rings"] => truth_table = vec![true],
            ["stop", "gliders"] => must_stop_gliders = true,
            ["compute", digits] if digits.chars().all(|digit| "01".contains(digit)) => {
                truth_table = digits.chars().map(|digit| digit == '1').collect();
            }
            _ => {
                let known = "there are light rings, stop gliders and compute DIGITS";
                return Err(field.error(format!(
                    "{} is not a machine's goal; {known}",
                    quoted(text.trim())
                )));
            }
        }
    }
    let runs = 1 << input_count;
    if truth_table.len() != runs || truth_table == [false] {
        let cause = "\"compute\" needs inputs, and one digit for each way to switch them";
        return Err(field.error(cause));
    }
    Ok((truth_table, must_stop_gliders))
}
