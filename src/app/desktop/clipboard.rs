//! Carries text between the game and the system's clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::app::editing::{ClipboardCommand, TextCopied, TextPasted};
use crate::app::files::{OpenClipboard, OpenText};
use crate::app::schedule::FrameStep;

/// Adds the systems that connect the game's copy and paste messages to the system's clipboard.
pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            read_clipboard,
            open_clipboard.run_if(on_message::<OpenClipboard>),
        )
            .chain()
            .in_set(FrameStep::HandleRequests),
    );
    app.add_systems(PreUpdate, write_clipboard.in_set(FrameStep::React));
}

/// Answers each request to paste with the text on the system's clipboard.
fn read_clipboard(
    mut requests: MessageReader<ClipboardCommand>,
    mut clipboard: ResMut<EguiClipboard>,
    mut pasted: MessageWriter<TextPasted>,
) {
    for &request in requests.read() {
        if request == ClipboardCommand::Paste {
            pasted.write(TextPasted(clipboard.get_text().unwrap_or_default()));
        }
    }
}

/// Answers a request to open the clipboard as a game with the text on the system's clipboard.
fn open_clipboard(mut clipboard: ResMut<EguiClipboard>, mut opened: MessageWriter<OpenText>) {
    opened.write(OpenText(clipboard.get_text().unwrap_or_default()));
}

/// Puts the text that the game has copied on the system's clipboard.
fn write_clipboard(mut copied: MessageReader<TextCopied>, mut clipboard: ResMut<EguiClipboard>) {
    for TextCopied(text) in copied.read() {
        clipboard.set_text(text);
    }
}
