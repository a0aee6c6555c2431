//! Opens the text on the clipboard as a game, just as if it were a file.

use std::path::Path;

use bevy::prelude::*;

use crate::app::common::{AddRequest, RuleSearchPath};
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::new_game::StartGame;
use crate::app::schedule::FrameStep;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::format;
use crate::life::pattern::Pattern;
use crate::life::rule::RuleFolders;

/// Adds the system that answers [`OpenText`].
pub fn plugin(app: &mut App) {
    app.add_request::<OpenClipboard>().add_request::<OpenText>();
    app.add_systems(PreUpdate, start_opening.in_set(FrameStep::ForwardRequests));
}

/// A request to open the pattern on the system's clipboard as a game. The
/// [`desktop`](crate::app::desktop) module answers it with [`OpenText`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct OpenClipboard;

/// A request to start a paused game from this text of the clipboard, with the pattern's own rule
/// and notes.
#[derive(Message, Clone, Debug)]
pub struct OpenText(pub String);

/// Starts a task that reads the pattern in each [`OpenText`], and puts it in play.
fn start_opening(
    mut requests: MessageReader<OpenText>,
    rules: Res<RuleSearchPath>,
    mut tasks: Tasks,
) {
    for OpenText(text) in requests.read() {
        let (text, folders) = (text.clone(), rules.folders());
        tasks.start(TaskKind::NewGame, "Opening", move |control| {
            Ok(StartGame::new(
                first_pattern(&text, &folders, control)?,
                false,
            ))
        });
    }
}

/// Reads the first pattern in the clipboard's text, and adds a warning to it if there are others.
fn first_pattern(text: &str, folders: &RuleFolders, control: &Control) -> Result<Pattern> {
    if text.trim().is_empty() {
        return Err(Error::invalid(
            "the clipboard holds no text; copy a pattern first",
        ));
    }
    let read = format::read_all_patterns(text, folders, control);
    let patterns = read.map_err(|error| error.in_file(Path::new("The clipboard")))?;
    let count = patterns.len();
    let mut first = patterns.into_iter().next().unwrap_or_default();
    if count > 1 {
        first.warnings.push(format!(
            "this is the first of {count} patterns on the clipboard; paste to choose among them"
        ));
    }
    Ok(first)
}
