//! The arguments for the window, which opens when no subcommand is given.

use clap::Args;

use super::source::SourceOptions;

/// The command-line arguments for opening the game's window, which apply when no subcommand is
/// given.
#[derive(Args)]
pub struct PlayOptions {
    /// The board to open.
    #[command(flatten)]
    pub source: SourceOptions,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Generations per second
    #[arg(long, value_name = "GENERATIONS_PER_SECOND", value_parser = parse_speed)]
    pub speed: Option<f64>,
    /// Show errors on the screen, and open the window even if the file is bad; for menu entries
    #[arg(long)]
    pub from_desktop: bool,
}

/// Parses the value of `--speed`, a positive number of generations a second.
fn parse_speed(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(speed) if speed > 0.0 => Ok(speed),
        _ => Err("expected a number above 0, such as 0.5 or 60"),
    }
}
