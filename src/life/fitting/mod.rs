//! Finds the places where a piece works on the ships of a board, and says what it does there.
//!
//! A [`Piece`] is a pattern that is about to be placed, studied on its own: a part that stays as it
//! is, a gun, or a spaceship. A [`Fitter`] holds a piece, a board and the board's
//! [paths](super::paths). Whatever it finds is a [`Trial`]: a placement, with the paths and the
//! [`Verdict`] that come of running the real board with the piece on it.
//!
//! # The method
//!
//! Nothing is looked up, so any pattern can be a part and any ship can hit it.
//!
//! - [`ports`] fires a ship at a part alone, along every lane and in every phase. Each shot after
//!   which only the part and ships are left is a [`Port`].
//! - [`port_on_path`] turns, moves and steps the part so that a port lies on a path. That is
//!   geometry. One run of the real board in [`snap`] then confirms the place, or a [`Refusal`] says
//!   why not.
//! - [`aim`] does the opposite for a gun or a ship. It tries each of the [`shots`] that would hit a
//!   [`target`], and keeps one for each outcome. In a puzzle, a gun snaps to the shot at which
//!   the streams [`cancel`].
//! - [`judge`] reads the verdict off the paths with and without the piece.

mod aim;
mod cancel;
mod fitter;
mod judge;
mod lift;
mod piece;
mod port_cache;
mod port_on_path;
mod ports;
mod refusal;
mod shots;
mod site;
mod snap;
mod target;
#[cfg(test)]
mod tests;
mod verdict;

pub use fitter::{Fitter, Places, Trial};
pub use lift::without_part;
pub use piece::{Piece, Role};
pub use port_cache::PortCache;
pub use ports::Port;
pub use refusal::Refusal;
pub use site::Site;
pub use snap::Reach;
pub use verdict::Verdict;
