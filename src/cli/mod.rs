//! The command line: one file for each subcommand.

mod census;
mod identify;
mod interrupt;
mod patterns;
mod play;
mod render;
mod run;
mod source;
mod terminal;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use source::Source;
use terminal::{Output, warn};

use crate::life::error::Result;

const EXAMPLES: &str = "\
Examples:
  lifeboard                                     play a random board
  lifeboard gun.rle --paused                    open a file in the window
  lifeboard run --pattern acorn                 say when and how it ends
  lifeboard run gun.rle -g 2^40 -o later.mc     go far ahead and save
  lifeboard run --random 40x20 --print --delay 100
  lifeboard identify --pattern pulsar
  lifeboard census --random 256x256 --seed 7 --json
  lifeboard render --pattern pulsar -o pulsar.gif";

/// Conway's Game of Life. With no subcommand, it opens the game.
#[derive(Parser)]
#[command(name = "lifeboard", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Args)]
pub struct PlayOptions {
    #[command(flatten)]
    pub source: Source,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Generations per second
    #[arg(long, value_name = "GENERATIONS_PER_SECOND", value_parser = parse_speed)]
    pub speed: Option<f64>,
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&speed: &f64| speed > 0.0)
        .ok_or("expected a number above 0, such as 0.5 or 60")
}

#[derive(Subcommand)]
enum Command {
    /// Run a pattern without a window
    Run(run::Options),
    /// Say what kind of pattern it is
    Identify(identify::Options),
    /// Run to the end, and count the objects that are left
    Census(census::Options),
    /// Draw a pattern as a PNG or an animated GIF
    Render(render::Options),
    /// List the built-in patterns
    Patterns(patterns::Options),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main(play: fn(PlayOptions) -> Result<()>) -> ExitCode {
    let (arguments, out) = (Arguments::parse(), &mut Output::new());
    let outcome = match arguments.command {
        None => play(arguments.play),
        Some(Command::Run(options)) => options.execute(out),
        Some(Command::Identify(options)) => options.execute(out),
        Some(Command::Census(options)) => options.execute(out),
        Some(Command::Render(options)) => options.execute(out),
        Some(Command::Patterns(options)) => options.execute(out),
        Some(Command::Completions { shell }) => {
            // Into memory first, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lifeboard", &mut script);
            std::io::Write::write_all(out, &script).map_err(Into::into)
        }
    };
    match out.finish(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn("error", error);
            ExitCode::FAILURE
        }
    }
}
