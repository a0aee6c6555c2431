//! Run-length encoding, the format in which most patterns are shared.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```
//!
//! The first line is Golly's extension for position and generation. People paste RLE with words
//! round it, without its header, or all on one line, so finding where it starts is half the work.
//! A whole rule file may follow the `!`.

mod bare;
mod header;
mod read;
mod rule_file;
mod write;

pub use bare::find_bare;
pub use header::RleHeader;
pub use read::read;
pub use rule_file::{RULE_HEADING, find_rule_file};
pub use write::{write, write_position};
