//! Which parts of the interface are open.

use bevy::prelude::Resource;

use super::action::FileUse;
use crate::life::rule::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawer {
    Library,
    Explore,
}

/// Who gets the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Board,
    /// A widget that the player reached with Tab takes Space, Enter and the arrows.
    Widget,
    /// A text field, a menu or a dialog takes them all.
    Captured,
}

#[derive(Resource, Debug, Default)]
pub struct Layout {
    pub panel_hidden: bool,
    pub full_screen: bool,
    pub drawer: Option<Drawer>,
    pub help: bool,
    pub browsing: Option<FileUse>,
    /// A change that waits for a yes, because it would cut cells off.
    pub pending_rule: Option<Rule>,
    pub focus: Focus,
}

impl Layout {
    pub fn toggle(&mut self, drawer: Drawer) {
        self.drawer = (self.drawer != Some(drawer)).then_some(drawer);
    }
}
