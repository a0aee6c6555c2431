//! Boards as pictures, on screen and in files.

mod export;
mod paint;
mod palette;

pub use export::Export;
pub use paint::{Colouring, Painter, Scene};
pub use palette::{Rgb, Theme, ink};
