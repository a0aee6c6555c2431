//! The place where `--output` saves a pattern.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;

use super::source::{SourceOptions, is_standard_stream};
use crate::cli::interrupt::save_interruptibly;
use crate::cli::output::{Output, Row, usage_error, warn, with_progress, write_table};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::files::atomic::check_writable;
use crate::life::format::{self, Format};
use crate::life::pattern::Notes;

/// The arguments that say where a subcommand's pattern is saved, and how its result is reported.
#[derive(Args)]
pub struct OutputOptions {
    /// Save the resulting pattern as .rle, .cells, .lif, .mc, .rle.gz or .mc.gz. With -, write it
    /// to standard output as RLE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl OutputOptions {
    /// Returns the destination that `--output` names. One that cannot work is refused now, before
    /// any long work.
    pub fn destination(&self) -> Result<Destination<'_>> {
        let destination = match self.output.as_deref() {
            None => Destination::Nowhere,
            Some(path) if is_standard_stream(path) => Destination::StandardOutput,
            Some(path) => {
                Format::from_path(path)?;
                check_writable(path)?;
                Destination::File(path)
            }
        };
        if self.json {
            destination.exit_if_in_conflict_with("--json");
        }
        Ok(destination)
    }
}

/// The place where a subcommand saves the pattern that it makes.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination<'a> {
    /// The pattern is not saved.
    Nowhere,
    /// The pattern is written to standard output as RLE.
    StandardOutput,
    /// The pattern is saved in a file, whose name decides the format.
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// Returns the file in which the pattern is saved, if it is saved in one.
    pub fn file(self) -> Option<&'a Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Nowhere | Self::StandardOutput => None,
        }
    }

    /// Exits with a usage error if the pattern goes to standard output, which `option` needs for
    /// itself.
    pub fn exit_if_in_conflict_with(self, option: &str) {
        if self == Self::StandardOutput {
            let advice = format!(
                "'--output -' cannot be used with '{option}', which writes to standard output too"
            );
            usage_error(ErrorKind::ArgumentConflict, advice).exit();
        }
    }

    /// Refuses a destination that is the file of `source`. `result` names what would be saved.
    pub fn check_is_not_source(self, source: &SourceOptions, result: &str) -> Result<()> {
        match self.file() {
            Some(path) if source.file_replaced_by(path).is_some() => {
                let cause = format!(
                    "it is the source, which {result} would replace; save under another name"
                );
                Err(Error::invalid(cause).in_file(path))
            }
            _ => Ok(()),
        }
    }

    /// Saves a board with its notes, and prints any warnings.
    pub fn save(self, board: &Board, notes: &Notes, out: &mut Output) -> Result<()> {
        let warnings = match self {
            Self::Nowhere => return Ok(()),
            Self::StandardOutput => {
                let warnings =
                    Format::Rle.save_to_stream(board, notes, out, &Control::default())?;
                out.flush()?;
                warnings
            }
            Self::File(path) => with_progress("Saving", |control| {
                save_interruptibly(path, control, || format::save(path, board, notes, control))
            })?,
        };
        for warning in warnings {
            warn("warning", warning);
        }
        Ok(())
    }

    /// Writes a subcommand's report as a table. If the pattern goes to standard output, the table
    /// goes to standard error, so that standard output holds only the pattern.
    pub fn write_report(self, rows: &[Row], out: &mut Output) -> Result<()> {
        if self != Self::StandardOutput {
            return write_table(rows, out);
        }
        // A failure to write to standard error is ignored, as it is for warnings.
        let _ = write_table(rows, &mut io::stderr());
        Ok(())
    }
}
