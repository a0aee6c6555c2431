//! Splits a puzzle file into fields: `name: value`, continued on any indented lines below.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::life::error::{Error, Result};
use crate::life::text::{printable, quoted, with_commas};

/// The name of every field that a puzzle file may have.
const FIELD_NAMES: [&str; 19] = [
    "chapter",
    "title",
    "task",
    "hint",
    "goal",
    "generations",
    "stamp",
    "budget",
    "par",
    "board",
    "solution",
    "parts",
    "size",
    "fixed",
    "inputs",
    "fences",
    "water",
    "rings",
    "par generations",
];
/// The most characters in a text field of a puzzle file, which must fit beside the board.
const MAX_TEXT_CHARS: usize = 400;

/// One line of a field's value in a puzzle file.
#[derive(Clone, Copy)]
pub struct FieldLine<'a> {
    /// The line's number in the file, counted from 1.
    pub number: usize,
    /// The text, which is never empty and has no space at either end.
    pub text: &'a str,
}

/// One `name: value` entry of a puzzle file.
pub struct Field<'a> {
    name: &'a str,
    /// The line that the name is on.
    line: usize,
    /// The value, which may start on that line or below it.
    pub lines: Vec<FieldLine<'a>>,
}

impl Field<'_> {
    /// Adds this field's line number to an error.
    pub fn locate(&self, error: Error) -> Error {
        error.at_line(self.line)
    }

    /// Returns an error with the message `cause`, at this field's line.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.locate(Error::invalid(cause))
    }

    /// Returns the value as one printable line with single spaces. Fails if it is empty or too
    /// long.
    pub fn text(&self) -> Result<String> {
        let value = self.lines.iter().map(|line| line.text).join(" ");
        let text = value.split_whitespace().join(" ");
        if text.is_empty() {
            return Err(self.error(format!("\"{}\" is empty", self.name)));
        }
        if text.chars().count() > MAX_TEXT_CHARS {
            let cause = format!("\"{}\" is limited to {MAX_TEXT_CHARS} letters", self.name);
            return Err(self.locate(Error::TooLarge(cause)));
        }
        Ok(printable(&text))
    }

    /// Parses `text`, a part of the value, as a number in `range`. An error names this field.
    pub fn parse_number(&self, text: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.error(format!(
                "\"{}\" needs a number from {} to {}, not {}",
                self.name,
                with_commas(range.start()),
                with_commas(range.end()),
                quoted(text)
            ))
        })
    }
}

/// All the fields of a puzzle file, none of which appears twice.
pub struct Fields<'a> {
    fields: Vec<Field<'a>>,
    /// The number of the file's last line, at which a missing field is reported.
    last_line: usize,
}

impl<'a> Fields<'a> {
    /// Splits a puzzle file into its fields. Blank lines are skipped, and so are comments, which
    /// start with `#`.
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut fields = Self {
            fields: Vec::new(),
            last_line: 1,
        };
        for (number, line) in (1..).zip(text.lines()) {
            fields.last_line = number;
            let added = fields.add_line(number, line);
            added.map_err(|error| error.at_line(number))?;
        }
        Ok(fields)
    }

    /// Reads one line of the file, which starts a new field or, if indented, continues the last.
    fn add_line(&mut self, number: usize, line: &'a str) -> Result<()> {
        let mut text = line.trim();
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        if !line.starts_with(char::is_whitespace) {
            let (name, value) = text.split_once(':').ok_or_else(|| not_a_field(line))?;
            self.begin_field(name.trim(), number)?;
            text = value.trim();
        }
        let field = self.fields.last_mut().ok_or_else(|| not_a_field(line))?;
        if !text.is_empty() {
            field.lines.push(FieldLine { number, text });
        }
        Ok(())
    }

    /// Starts a field with no value yet. Fails if its name is unknown or has been used already.
    fn begin_field(&mut self, name: &'a str, line: usize) -> Result<()> {
        if !FIELD_NAMES.contains(&name) {
            let known = FIELD_NAMES.join(", ");
            let cause = format!("{} is not a field; there are {known}", quoted(name));
            return Err(Error::invalid(cause));
        }
        if let Some(earlier) = self.optional(name) {
            let cause = format!("\"{name}\" was already given on line {}", earlier.line);
            return Err(Error::invalid(cause));
        }
        let lines = Vec::new();
        self.fields.push(Field { name, line, lines });
        Ok(())
    }

    /// Returns the field of this name, if the file has it.
    pub fn optional(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Returns the field of this name, or an error if the file lacks it.
    pub fn required(&self, name: &str) -> Result<&Field<'a>> {
        self.optional(name).ok_or_else(|| {
            Error::invalid(format!("the file ends without \"{name}\"")).at_line(self.last_line)
        })
    }

    /// Parses the whole value of the required field `name` as a number in `range`.
    pub fn number(&self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let field = self.required(name)?;
        field.parse_number(&field.text()?, range)
    }
}

/// Returns the error for a line of a puzzle file that neither starts a field nor continues one.
fn not_a_field(line: &str) -> Error {
    Error::invalid(format!(
        "expected \"name: value\", or an indented line below one, but found {}",
        quoted(line)
    ))
}
