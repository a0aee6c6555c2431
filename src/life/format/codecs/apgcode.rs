//! Catagolue's apgcodes, which name an object by spelling out its cells in one word.
//!
//! ```text
//! xq4_153
//! ```
//!
//! The prefix is `xs` and the population for a still life, or `xp` or `xq` and the period for an
//! oscillator or a spaceship. The rest draws the cells in strips of five rows. Each column of a
//! strip is one digit in base 32, with the top cell as its lowest bit, so the glider above has the
//! columns 1, 5 and 3. Empty columns are shortened: `w` is two, `x` is three, and `y` with a digit
//! in base 36 is four and that many more. `z` starts the next strip.
//!
//! Adam P. Goucher devised the codes for apgsearch. The LifeWiki article "Apgcode" defines them,
//! and calls the part after the underscore the extended Wechsler format.

use crate::life::error::{Error, Result};
use crate::life::format::shared::PatternBuilder;
use crate::life::geometry::{Coord, Point};
use crate::life::text::excerpt;

/// The digits of base 36, in which apgcodes are written. A column of cells uses the first 32.
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The height of the strips into which an apgcode cuts its cells, which is also the number of bits
/// in a column's digit.
const STRIP_ROWS: usize = 5;
/// The number of empty columns that `y0` stands for in an apgcode.
const SHORTEST_Y_GAP: usize = 4;
/// The number of empty columns that `yz` stands for in an apgcode.
const LONGEST_Y_GAP: usize = SHORTEST_Y_GAP + DIGITS.len() - 1;
/// The most characters of an apgcode that an error quotes.
const QUOTED_CHARS: usize = 60;

/// Reads the cells of an apgcode in lower case, under `rule` if one is given. The pattern gets no
/// name, since nothing has checked that it is what the prefix says.
pub fn read(code: &str, rule: Option<&str>, builder: &mut PatternBuilder) -> Result<()> {
    let Some((prefix, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        let fault = "names a pattern without describing its cells; \
                     only xs, xp and xq codes can be opened";
        return Err(code_error(code, fault));
    };
    if let Some(rule) = rule {
        builder.set_rule(rule)?;
    }
    read_strips(code, strips, builder)?;
    builder.place_without_position()?;
    if let Some(population) = prefix.strip_prefix("xs")
        && population.parse() != Ok(builder.layers[0].population())
    {
        let fault = "does not have as many cells as it says; it may be cut short";
        return Err(code_error(code, fault));
    }
    Ok(())
}

/// Returns an error that quotes an apgcode, and then says what `fault` it has.
fn code_error(code: &str, fault: &str) -> Error {
    let code = excerpt(code, QUOTED_CHARS);
    Error::invalid(format!("the apgcode {code} {fault}"))
}

/// Decodes the cells of an apgcode and adds them to the builder. `strips` is the part of `code`
/// after the underscore, which draws the cells in strips of five rows.
fn read_strips(code: &str, strips: &str, builder: &mut PatternBuilder) -> Result<()> {
    let value_of = |c: char| {
        let value = c.to_digit(DIGITS.len() as u32);
        value.ok_or_else(|| code_error(code, &format!("has a stray '{c}'")))
    };
    let mut cursor = Point::ORIGIN;
    let mut chars = strips.chars();
    while let Some(c) = chars.next() {
        match c {
            'w' => cursor.x += 2,
            'x' => cursor.x += 3,
            'y' => {
                let Some(digit) = chars.next() else {
                    return Err(code_error(code, "is incomplete"));
                };
                cursor.x += SHORTEST_Y_GAP as Coord + Coord::from(value_of(digit)?);
            }
            'z' => cursor = Point::new(0, cursor.y + STRIP_ROWS as Coord),
            _ => {
                let column = u64::from(value_of(c)?);
                for y in 0..STRIP_ROWS {
                    builder.add_bits(cursor + Point::new(0, y as Coord), column >> y & 1)?;
                }
                cursor.x += 1;
            }
        }
    }
    Ok(())
}

/// Spells cells out as the part of an apgcode after the underscore. Each cell is given as `(x, y)`,
/// and the cells' bounding box must start at the origin.
pub fn encode(cells: impl Iterator<Item = (usize, usize)>) -> String {
    let mut strips: Vec<Vec<u8>> = Vec::new();
    for (x, y) in cells {
        let strip_index = y / STRIP_ROWS;
        if strips.len() <= strip_index {
            strips.resize(strip_index + 1, Vec::new());
        }
        let columns = &mut strips[strip_index];
        if columns.len() <= x {
            columns.resize(x + 1, 0);
        }
        columns[x] |= 1 << (y % STRIP_ROWS);
    }

    let mut code = String::new();
    for (index, columns) in strips.iter().enumerate() {
        if index > 0 {
            code.push('z');
        }
        encode_strip(columns, &mut code);
    }
    code
}

/// Appends one strip of five rows of cells to an apgcode, as a digit for each column. Runs of empty
/// columns are shortened with `w`, `x` and `y`.
fn encode_strip(columns: &[u8], code: &mut String) {
    let digit = |value: usize| char::from(DIGITS[value]);
    // A group is a stretch of empty columns, or else one column that has a cell.
    let groups = columns.chunk_by(|&one, &next| one == 0 && next == 0);
    for group in groups.flat_map(|group| group.chunks(LONGEST_Y_GAP)) {
        match group.len() {
            1 => code.push(digit(group[0].into())),
            2 => code.push('w'),
            3 => code.push('x'),
            gap => code.extend(['y', digit(gap - SHORTEST_Y_GAP)]),
        }
    }
}
