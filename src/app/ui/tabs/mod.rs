//! The tabs of the side panel. Each is one system, which runs while its tab is open.

pub mod discover;
mod ending;
pub mod games;
mod new_board;
pub mod patterns;
pub mod play;
mod rule_form;
pub mod settings;
mod stored_games;
