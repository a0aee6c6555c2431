//! Writes results to standard output and messages to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::path::Path;

use serde::Serialize;

use crate::life::error::{Error, Result};
use crate::life::text::{is_unprintable, printable};

/// One line of a report's table: a label and its value.
pub type Row = (&'static str, String);

/// Buffered standard output that remembers a broken pipe, so that `lifeboard ... | head` is no
/// error.
pub struct Output {
    out: BufWriter<Stdout>,
    /// True once a write has failed because the reader closed the pipe.
    is_closed: bool,
}

impl Output {
    /// Opens standard output. The caller must end with [`Self::finish`], which flushes the buffer.
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout()),
            is_closed: false,
        }
    }

    /// Writes a value as one line of JSON that is safe to show on a terminal.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(io::Error::from)?;
        Ok(writeln!(self, "{}", escape_controls(&json))?)
    }

    /// Flushes the output, and returns the subcommand's `outcome`. If the reader closed the pipe,
    /// as `head` does, the failure to write is not counted as an error.
    pub fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        let flushed = self.flush();
        if self.is_closed && matches!(outcome, Ok(()) | Err(Error::Io(_))) {
            return Ok(());
        }
        outcome?;
        Ok(flushed?)
    }

    /// Records that the reader has closed the pipe, if that is what `error` means.
    fn detect_broken_pipe(&mut self, error: &io::Error) {
        self.is_closed |= error.kind() == ErrorKind::BrokenPipe;
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .inspect_err(|error| self.detect_broken_pipe(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out
            .flush()
            .inspect_err(|error| self.detect_broken_pipe(error))
    }
}

/// Writes labels and values to `out` in two aligned columns.
pub fn write_table(rows: &[Row], out: &mut dyn Write) -> Result<()> {
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    for (label, value) in rows {
        writeln!(out, "{label:width$}  {value}")?;
    }
    Ok(())
}

/// Escapes the control characters that JSON allows raw in a string: DEL, the C1 controls, Unicode's
/// line separators and the controls of the direction of writing. The JSON keeps its value.
fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
        if is_unprintable(character) || is_direction_mark {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Writes "label: message" to standard error, without any control characters.
pub fn warn(label: &str, message: impl Display) {
    let message = printable(&message.to_string());
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// Returns an error about the arguments. Its `exit` method prints it as clap prints its own, and
/// exits with status 2.
pub fn usage_error(kind: clap::error::ErrorKind, message: impl Display) -> clap::Error {
    clap::Error::raw(kind, format!("{message}\n"))
}

/// Returns a path as text that is safe to show on a terminal.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
