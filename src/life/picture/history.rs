//! Ages and trails, which are made from what was painted before.
//!
//! The engines do not record how long a cell has lived, and need not: only the texels in view are
//! remembered, from one picture to the next. Many generations may pass between two pictures, and a
//! texel that is alive in both counts as alive throughout.

use super::ink;
use crate::life::cells::Viewport;
use crate::life::geometry::Point;

/// How many generations a trail lasts.
const TRAIL_LENGTH: i8 = 32;
/// Spreads a trail's length over the inks that there are for it.
const GENERATIONS_PER_TRAIL_INK: u8 = 2;
/// The most that a trail fades in one picture. At high speed it would otherwise never be seen.
const MAX_FADE: i8 = 2;
/// The most that a texel ages in one picture, which must fit in its byte.
const MAX_AGEING: u64 = 100;
/// Spreads the seven doublings of age that fit in a byte over the inks that there are for it.
const AGE_INKS_PER_DOUBLING: f32 = 4.4;

/// The recent past of each texel in view.
#[derive(Clone, Default)]
pub struct History {
    viewport: Viewport,
    generation: u64,
    /// If positive, the generations alive, counting from 1. If negative, how much trail is left.
    /// It is empty while nothing is remembered.
    texels: Vec<i8>,
}

impl History {
    /// Forgets everything, so that all live cells are newborn in the next picture.
    pub fn clear(&mut self) {
        self.texels.clear();
    }

    /// Takes in the next picture, in which any ink but [`ink::DEAD`] is a live texel.
    pub fn record(&mut self, inks: &[u8], viewport: Viewport, generation: u64) {
        if generation < self.generation || viewport.scale != self.viewport.scale {
            self.clear();
        }
        if viewport != self.viewport || self.texels.is_empty() {
            self.texels = self.moved_to(viewport);
        }
        let elapsed = generation.saturating_sub(self.generation).min(MAX_AGEING) as i8;
        let fade = elapsed.min(MAX_FADE);
        for (texel, &ink) in self.texels.iter_mut().zip(inks) {
            let was_alive = *texel > 0;
            let is_alive = ink != ink::DEAD;
            *texel = match (was_alive, is_alive) {
                (true, true) => texel.saturating_add(elapsed),
                (false, true) => 1,
                // No time has passed, so the player erased it, and that leaves no trail.
                (true, false) if elapsed == 0 => 0,
                (true, false) => -TRAIL_LENGTH,
                (false, false) => (*texel + fade).min(0),
            };
        }
        self.viewport = viewport;
        self.generation = generation;
    }

    /// Gives each live texel the ink of its age.
    pub fn paint_ages(&self, inks: &mut [u8]) {
        let ink_by_age: Vec<u8> = (0..=i8::MAX).map(age_ink).collect();
        for (ink, &age) in inks.iter_mut().zip(&self.texels) {
            if age > 0 {
                *ink = ink_by_age[age as usize];
            }
        }
    }

    /// Gives each empty texel that was alive lately the ink of its trail.
    pub fn paint_trails(&self, inks: &mut [u8]) {
        for (ink, &texel) in inks.iter_mut().zip(&self.texels) {
            if *ink == ink::DEAD && texel < 0 {
                let left = texel.unsigned_abs();
                *ink = ink::TRAIL.start() + (left - 1) / GENERATIONS_PER_TRAIL_INK;
            }
        }
    }

    /// The texels of another viewport of the same scale. What was out of view has no past.
    fn moved_to(&self, viewport: Viewport) -> Vec<i8> {
        let mut moved = vec![0; viewport.width * viewport.height];
        if self.texels.is_empty() {
            return moved;
        }
        let Some(shared) = viewport.area().intersection(self.viewport.area()) else {
            return moved;
        };
        let width = (shared.width() >> viewport.scale) as usize;
        for row in 0..shared.height() >> viewport.scale {
            let first = shared.corner() + Point::new(0, row << viewport.scale);
            if let Some(from) = self.viewport.index(first)
                && let Some(to) = viewport.index(first)
            {
                moved[to..][..width].copy_from_slice(&self.texels[from..][..width]);
            }
        }
        moved
    }
}

/// The scale is logarithmic, because most cells die young.
fn age_ink(age: i8) -> u8 {
    let doublings = f32::from(age).log2();
    ink::AGE.start() + (doublings * AGE_INKS_PER_DOUBLING) as u8
}
