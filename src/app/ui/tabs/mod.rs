//! The tabs of the side panel. Each is one system, which runs while its tab is open.

pub mod discover;
mod ending;
mod exercise;
mod field_guide;
pub mod games;
mod hunt;
mod identity;
pub mod learn;
mod new_board;
pub mod patterns;
pub mod play;
mod rule_form;
pub mod settings;
mod stored_games;
