//! Small resources that any feature may use. Nothing here imports a feature.
//!
//! [`Settings`] are the player's choices, the [`Mode`] decides what they may do, and [`UiLayout`]
//! says which parts of the interface are open. A feature tells the player something with a
//! [`Notice`], and asks the sleeping window for a frame through [`RedrawRequest`].

mod layout;
mod mode;
mod notices;
mod redraw;
mod rule_search;
mod screen;
mod seeds;
mod settings;
mod text_size;
mod thumbnail;
mod undo;

use bevy::prelude::*;
pub use layout::{DiscoverView, LayoutCommand, Tab, UiLayout, panel_is_shown, tab_is_shown};
pub use mode::{Mode, ModeUndo, Permission, Permissions, allowed};
pub use notices::{DismissNotice, Notice, Notices, report_error};
pub use redraw::{AddRequest, RedrawRequest};
pub use rule_search::RuleSearchPath;
pub use screen::{MenuPage, Screen};
pub use seeds::SeedSource;
pub use settings::{Edge, HISTORY_MIB, SEEDING_SIDES, SPEEDS, SettingChange, Settings};
pub use text_size::{TEXT_SIZES, TextSizeCommand};
pub use thumbnail::Thumbnail;
pub use undo::UndoHistory;

/// Adds the [`Mode`], the [`RedrawRequest`], and the plugins for the interface's layout, the
/// notices, the settings and the size of text.
pub fn plugin(app: &mut App) {
    app.init_state::<Mode>().init_resource::<ModeUndo>();
    app.init_resource::<RedrawRequest>();
    app.add_plugins((
        layout::plugin,
        notices::plugin,
        settings::plugin,
        text_size::plugin,
    ));
}
