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
    cli::main(play, show_usage_error)
}

/// Opens the window on what the arguments name. If the program was started by a click, nobody would
/// see a printed error. A file's error is then shown in the window, and any other in a message box.
#[cfg(feature = "gui")]
fn play(options: cli::PlayOptions) -> life::error::Result<()> {
    if !was_started_by_click(options.from_desktop) {
        return app::play(read_launch(&options)?);
    }
    let launch = read_launch(&options).unwrap_or_else(|error| app::Launch {
        problem: Some(error),
        ..app::Launch::default()
    });
    app::play(launch).inspect_err(|error| app::show_message_box(&error.to_string()))
}

/// Shows an error in the window's arguments in a message box, if the program was started by a
/// click. That happens when several files are dropped on its icon, for example.
#[cfg(feature = "gui")]
fn show_usage_error(error: &clap::Error) {
    let from_desktop = std::env::args_os().any(|argument| argument == "--from-desktop");
    if was_started_by_click(from_desktop) {
        // The lines after the first are advice for a terminal.
        app::show_message_box(error.to_string().lines().next().unwrap_or_default());
    }
}

/// True if the program was started from a menu, an icon or a file manager. On Windows, this also
/// closes the console that such a start opens.
#[cfg(feature = "gui")]
fn was_started_by_click(from_desktop: bool) -> bool {
    use std::io::IsTerminal;

    #[cfg(windows)]
    if app::close_own_console() {
        return true;
    }
    // This is how a file manager or a Mac's Finder starts a program.
    let is_bare_start = std::env::args_os().len() == 1 && !std::io::stderr().is_terminal();
    from_desktop || is_bare_start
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

/// Does nothing, because a build without the `gui` feature only prints its errors.
#[cfg(not(feature = "gui"))]
fn show_usage_error(_: &clap::Error) {}
