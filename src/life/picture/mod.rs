//! Boards as pictures, on screen and in files.
//!
//! Pictures use indexed colour. A *texel* is one element of a picture, and stands for one cell or,
//! when zoomed out, for a square of cells. An [`Ink`](ink::Ink) is a palette index, which says what
//! a texel means: alive, newborn, part of a spaceship.
//!
//! - A [`Painter`] turns a [`PaintInput`] into one ink for each texel.
//! - A [`Theme`] gives the palette, which has a colour for each ink. The window's shader, PNG and
//!   GIF all take inks and a palette as they are.
//! - A [`FrameRecorder`](animation::FrameRecorder) runs a board and paints one frame after another.
//!   [`Animation`] keeps such frames in memory. [`ExportOptions`] enlarges them to pixels by a
//!   [`layout`] and writes them to a file. The picture of a spaceship moves with it: see
//!   [`following`].

mod animation;
mod encode;
mod export;
mod following;
mod history;
pub mod ink;
mod layout;
mod multistate;
mod object_kinds;
mod paint;
mod theme;

pub use animation::Animation;
pub use export::{ExportOptions, MAX_FRAMES};
pub use paint::{Colouring, PaintInput, Painter};
pub use theme::Theme;
