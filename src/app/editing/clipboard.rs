//! Cuts, copies and pastes cells as RLE text. The [`desktop`](crate::app::desktop) module carries
//! that text to and from the system's clipboard.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::hand::TakeChoicesInHand;
use super::selection::{Selection, SelectionCommand};
use crate::app::common::{AddRequest, Notice, RuleSearchPath, report_error};
use crate::app::grid::Grid;
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::schedule::EditStep;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::format::{self, Format};
use crate::life::pattern::Notes;
use crate::life::text::pluralise;

/// Adds the systems that cut, copy and paste cells.
pub fn plugin(app: &mut App) {
    app.add_request::<ClipboardCommand>();
    app.add_request::<TextCopied>().add_request::<TextPasted>();
    app.add_systems(
        PreUpdate,
        (copy_cells.pipe(report_error), start_paste)
            .chain()
            .in_set(EditStep::Clipboard),
    );
}

/// A request to cut, copy or paste cells.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ClipboardCommand {
    /// Copies the selected cells, and then deletes them.
    Cut,
    /// Copies the selected cells, or the whole board if nothing is selected.
    Copy,
    /// Asks for the clipboard's text, which comes back as [`TextPasted`].
    Paste,
}

/// The RLE text of copied cells, on its way to the system's clipboard.
#[derive(Message, Clone, Debug)]
pub struct TextCopied(pub String);

/// Text that was read from the system's clipboard for a paste.
#[derive(Message, Clone, Debug)]
pub struct TextPasted(pub String);

/// Answers Cut and Copy by sending the cells to the clipboard as RLE.
fn copy_cells(
    mut requests: MessageReader<ClipboardCommand>,
    grid: Res<Grid>,
    selection: Res<Selection>,
    mut commands: Commands,
) -> Result<()> {
    for &command in requests.read() {
        match command {
            ClipboardCommand::Cut => _ = selection.require_area()?,
            ClipboardCommand::Copy => {}
            ClipboardCommand::Paste => continue,
        }
        let copied = selection.selected_with_edges(grid.board());
        if copied.extent().is_none() {
            commands.write_message(Notice::info("There are no live cells to copy"));
            continue;
        }
        // The game's notes describe the whole board, so a part of it is copied without them.
        let notes = match selection.area() {
            Some(_) => Notes::default(),
            None => grid.game.notes_to_copy(),
        };
        let text = Format::Clipboard.to_text(&copied, &notes, &Control::default())?;
        commands.write_message(TextCopied(text));
        let cells = pluralise(copied.occupied().population(), "cell");
        commands.write_message(Notice::info(format!("Copied {cells}")));
        // A cut deletes last, so that cells which could not be copied are not lost.
        if command == ClipboardCommand::Cut {
            commands.write_message(SelectionCommand::Delete);
        }
    }
    Ok(())
}

/// Starts a task that parses pasted text and puts the pattern in hand. Pasting alone never changes
/// the board or its rule.
fn start_paste(
    mut pasted: MessageReader<TextPasted>,
    rules: Res<RuleSearchPath>,
    mut tasks: Tasks,
) {
    for TextPasted(text) in pasted.read() {
        let (text, folders) = (text.clone(), rules.folders());
        tasks.start(TaskKind::Edit, "Pasting", move |control| {
            let read = format::read_all_patterns(&text, &folders, control);
            let patterns = read.map_err(|error| error.in_file(Path::new("The clipboard")))?;
            let choices = patterns.into_iter().map(Arc::new).collect();
            Ok(TakeChoicesInHand(choices))
        });
    }
}
