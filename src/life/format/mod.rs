//! Pattern files and pastes: one module for each format, and what they share.
//!
//! Reading goes from bytes to text ([`decode`]), sheds what forums and mail add ([`markup`]), and
//! tells the format by its content ([`read`](mod@read)). That format's reader then fills in a
//! [`draft`]. Saving ([`save`](mod@save)) goes by the name of the file. Both keep to the same
//! [`limits`].

pub mod apgcode;
mod dblife;
mod decode;
mod draft;
mod life_1_0x;
mod limits;
mod lines;
mod macrocell;
mod markup;
mod mcell;
mod notes;
mod plaintext;
mod read;
mod rle;
mod runs;
mod save;
mod several;
mod tags;
#[cfg(test)]
mod tests;
mod words;

pub use decode::decode;
pub use limits::MAX_CELL_BYTES;
pub use read::{open, read, read_in};
pub use save::{Format, save};
pub use several::read_several;
