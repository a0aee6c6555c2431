//! The limits within which a puzzle lets the player build.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::life::cells::Cells;
use crate::life::fitting::Site;
use crate::life::pattern::Pattern;

/// The part of the board on which parts may be put, and the parts that may be moved. A machine
/// puzzle keeps this resource up to date, and it exists only while one is open.
#[derive(Resource)]
pub struct BuildSite {
    /// The part of the board on which parts may be put.
    pub site: Arc<Site>,
    /// The parts that the player has put down.
    pub placed: Vec<SitePart>,
}

/// A part that the player has put down on a [`BuildSite`].
#[derive(Clone)]
pub struct SitePart {
    /// The part as it is in the tray.
    pub pattern: Arc<Pattern>,
    /// Its cells on the first board.
    pub cells: Cells,
    /// True if the part is a gun.
    pub is_gun: bool,
}
