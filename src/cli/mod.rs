//! The command line.
//!
//! [`main`] parses the [`Arguments`], and either runs a [`Command`] or opens the window.
//!
//! - [`commands`] has a file for each subcommand, with its arguments and an `execute` method.
//! - [`options`] has the groups of arguments that they share, such as where the board comes from.
//! - [`output`] writes tables, JSON, warnings and progress bars.
//! - [`interrupt`] handles Ctrl+C during a save or a search.
//!
//! # Adding a subcommand
//!
//! 1. Add a file to `commands/` with a struct that derives [`clap::Args`], and flatten into it
//!    whichever of the shared [`options`] it needs. The doc comment of each field is its help text.
//! 2. Give the struct an `execute` method that writes to an [`Output`]. If it reports on patterns,
//!    implement [`Report`](options::Report) and call
//!    [`BatchOptions::report_each`](options::BatchOptions::report_each), which brings JSON and
//!    several files in one call.
//! 3. Add a variant to [`Command`], and an arm to [`Command::execute`]. Help and shell completions
//!    follow from the variant.
//! 4. Test it from outside, in `tests/program/`.

mod commands;
mod interrupt;
mod options;
mod output;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};
use commands::Command;
pub use options::PlayOptions;
use output::{Output, usage_error, warn};

use crate::life::engine::check_kernel_variable;
use crate::life::error::Result;
use crate::life::text::quoted;

/// The examples that `lifeboard --help` prints after the options.
const EXAMPLES: &str = "\
Examples:
  lifeboard                                     play a random board
  lifeboard gun.rle --paused                    open a file in the window
  lifeboard run --pattern acorn                 say when and how it ends
  lifeboard run gun.rle -g 1e12 -o later.mc     go far ahead and save
  lifeboard run --random 40x20 --print --delay 100
  lifeboard identify --pattern pulsar
  lifeboard identify *.rle --json               one line for each file
  lifeboard census --random 256x256 --seed 7 --json
  lifeboard search --soups 100,000              look for rare objects
  lifeboard recipe xq4_6frc -o lwss.rle         the gliders that make an object
  lifeboard render --pattern pulsar -o pulsar.gif";

/// Conway's Game of Life. With no subcommand, it opens the game.
#[derive(Parser)]
#[command(name = "lifeboard", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayOptions,
}

/// Runs the subcommand in the process's arguments, or calls `play` to open the window if there is
/// none. Returns the exit status, after printing any error. If the arguments for the window are
/// wrong, `show_usage_error` is called with the error before that is printed.
pub fn main(play: fn(PlayOptions) -> Result<()>, show_usage_error: fn(&clap::Error)) -> ExitCode {
    let arguments = parse_arguments().unwrap_or_else(|error| {
        // clap returns the text of `--help` as an error too, but not as one for standard error.
        if error.use_stderr() && !is_subcommand_named() {
            show_usage_error(&error);
        }
        error.exit()
    });
    let mut out = Output::new();
    let outcome = match arguments.command {
        Some(command) => command.execute(&mut out),
        None => play(arguments.play),
    };
    match out.finish(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn("error", error);
            ExitCode::FAILURE
        }
    }
}

/// Parses the process's arguments. A wrong `LIFEBOARD_KERNEL` is bad usage too, and is reported as
/// a wrong argument is.
fn parse_arguments() -> Result<Arguments, clap::Error> {
    let arguments = Arguments::try_parse().map_err(explain_second_file)?;
    // A shell asks for completions at each start, and must get them even if `LIFEBOARD_KERNEL` is
    // set wrongly.
    if !matches!(arguments.command, Some(Command::Completions { .. })) {
        check_kernel_variable().map_err(|error| usage_error(ErrorKind::InvalidValue, error))?;
    }
    Ok(arguments)
}

/// Rewords the error about a second file for the window, which clap takes for a misplaced
/// subcommand. Returns any other error as it is.
fn explain_second_file(error: clap::Error) -> clap::Error {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::ArgumentConflict, Some(argument)) => {
            let advice = format!(
                "{} was not expected, because the window opens one file at a time\n\n\
                 If you meant a subcommand, put it first, and spell it as 'lifeboard --help' does.",
                quoted(&argument.to_string())
            );
            usage_error(ErrorKind::TooManyValues, advice)
        }
        _ => error,
    }
}

/// True if the process's first argument is the name of a subcommand.
fn is_subcommand_named() -> bool {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    first.to_str().is_some_and(Command::has_subcommand)
}
