//! Conway's Game of Life as a desktop game that names what is on the board.
//!
//! The crate is a program. Scripts use its command line; nothing here is a library interface.
//!
//! - `life`: rules, cells, files, engines and analysis, with no window and no terminal
//! - `cli`: the subcommands
//! - `app`: the window, behind the default `gui` feature

#[cfg(feature = "gui")]
mod app;
mod cli;
// Parts of `life` serve only the window. The full build still reports whatever nothing uses.
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
mod life;

use std::process::ExitCode;

/// Runs the program on the process's arguments, and returns its exit status.
#[must_use]
pub fn main() -> ExitCode {
    cli::main(play)
}

/// Opens the window on what the arguments name. If that cannot be read and the program was started
/// by a click, nobody would see a printed error, so the window opens anyway and shows it.
#[cfg(feature = "gui")]
fn play(options: cli::PlayOptions) -> life::error::Result<()> {
    let was_clicked = options.from_desktop;
    #[cfg(windows)]
    let was_clicked = app::close_own_console() || was_clicked;
    app::play(match read_launch(&options) {
        Err(error) if was_clicked => app::Launch {
            problem: Some(error),
            ..app::Launch::default()
        },
        launch => launch?,
    })
}

/// Reads the pattern, stored game or puzzle that the arguments name, if they name one.
#[cfg(feature = "gui")]
fn read_launch(options: &cli::PlayOptions) -> life::error::Result<app::Launch> {
    let source = &options.source;
    let rule_folders = source.rule_folders()?;
    let puzzle_file = source
        .path()
        .filter(|path| life::puzzle::is_puzzle_file(path));
    let open_puzzle = |path| life::puzzle::open(path, &life::control::Control::default());
    let puzzle = puzzle_file.map(open_puzzle).transpose()?;
    Ok(app::Launch {
        source: if puzzle.is_some() {
            None
        } else {
            source.open_if_given()?
        },
        puzzle,
        path: source.path().map(Into::into),
        seeding: source.seeding(),
        rule: source.rule()?,
        rule_folders,
        paused: options.paused,
        speed: options.speed,
        problem: None,
    })
}

/// Stands in for the window in a build without the `gui` feature, and says what to use instead.
#[cfg(not(feature = "gui"))]
fn play(options: cli::PlayOptions) -> life::error::Result<()> {
    // A wrong `--rules` is reported first, as it is in the full build.
    options.source.rule_folders()?;
    Err(life::error::Error::invalid(
        "this build has no window; `lifeboard run` plays in the terminal",
    ))
}
