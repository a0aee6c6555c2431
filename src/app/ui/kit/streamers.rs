//! The burst of streamers that greets a success.

use std::f32::consts::TAU;

use bevy_egui::egui::{Painter, Vec2};

use super::colours::UiColours;

/// Paints a burst of streamers from the middle of the painter's area, which spread, fall and fade
/// as `time` goes from 0 to 1. They are lines, because anything square or round could be mistaken
/// for a cell.
pub fn paint_streamers(painter: &Painter, time: f32) {
    /// The number of streamers in the burst.
    const STREAMERS: usize = 80;
    /// The golden angle as a fraction of a turn. Turning by it spreads any number of streamers
    /// evenly.
    const GOLDEN_TURN: f32 = 0.381_966;
    /// The initial length of a streamer, in points.
    const LENGTH: f32 = 22.0;
    let colours = UiColours::current(painter.ctx());
    let area = painter.clip_rect();
    let remaining = 1.0 - time;
    let fade = remaining.sqrt();
    let reach = area.size().min_elem() * 0.6 * (1.0 - remaining.powi(3));
    let fall = Vec2::DOWN * area.height() * 0.15 * time * time;
    for index in 0..STREAMERS {
        let angle = index as f32 * GOLDEN_TURN * TAU;
        let distance = reach * (0.45 + 0.55 * index as f32 / STREAMERS as f32);
        let tail = area.center() + Vec2::angled(angle) * distance + fall;
        let spin = time * TAU * if index % 2 == 0 { 1.0 } else { -1.0 };
        let head = tail + Vec2::angled(angle + spin) * LENGTH * fade;
        let colour = [colours.life, colours.accent, colours.text][index % 3];
        painter.line_segment([tail, head], (3.0, colour.gamma_multiply(fade)));
    }
}
