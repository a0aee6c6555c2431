//! Chooses an ink for every texel in view. Its cost follows the view's size, not the population.

use serde::{Deserialize, Serialize};

use super::palette::ink;
use crate::life::analysis::{Kind, Survey, next_states};
use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::geometry::{Coord, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    #[default]
    Plain,
    Age,
    Class,
    /// Marks the cells about to be born and to die.
    Why,
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    pub viewport: Viewport,
    pub colouring: Colouring,
    pub trails: bool,
    /// Whether a live background is drawn alive. Under a strobing rule that makes the whole view flash.
    pub true_background: bool,
    pub survey: Option<&'a Survey>,
}

/// Remembers what it painted last, which is all that ages and trails are made from.
#[derive(Clone, Default)]
pub struct Painter {
    viewport: Viewport,
    generation: u64,
    /// For each texel: generations alive, counting from 1; or if negative, how much of its trail is left.
    history: Vec<i8>,
}

const TRAIL_LENGTH: i8 = 32;

impl Painter {
    pub fn paint(&mut self, scene: &Scene) -> Vec<u8> {
        let Scene {
            board, viewport, ..
        } = *scene;
        let mut inks = board.cells.density(&viewport);
        if scene.true_background && board.rule.is_inverted(board.generation) {
            inks.iter_mut().for_each(|shade| *shade = !*shade);
        }
        inks.iter_mut()
            .for_each(|shade| *shade = ink::of_density(*shade));
        if scene.trails || scene.colouring == Colouring::Age {
            self.remember(&inks, viewport, board.generation);
        } else {
            self.history.clear();
        }
        match scene.colouring {
            Colouring::Age => {
                let age = |history: i8| ink::AGE.start() + (f32::from(history).log2() * 4.4) as u8;
                let ages: Vec<_> = (0..=i8::MAX).map(age).collect();
                inks.iter_mut()
                    .zip(&self.history)
                    .filter(|(_, age)| **age > 0)
                    .for_each(|(ink, &age)| *ink = ages[age as usize]);
            }
            Colouring::Class => paint_classes(&mut inks, scene),
            Colouring::Why
                if viewport.scale == 0 && !(scene.true_background && board.rule.is_inverted(1)) =>
            {
                for (ink, lives) in inks.iter_mut().zip(next_states(board, viewport.area())) {
                    if lives == (*ink == ink::DEAD) {
                        *ink = if lives { ink::BORN } else { ink::DYING };
                    }
                }
            }
            _ => {}
        }
        if scene.trails {
            for (ink, &history) in inks
                .iter_mut()
                .zip(&self.history)
                .filter(|(ink, history)| **ink == ink::DEAD && **history < 0)
            {
                *ink = ink::TRAIL.start() + (-history - 1) as u8 / 2;
            }
        }
        inks
    }

    /// Between two frames many generations may pass, and a cell alive in both counts as alive throughout.
    fn remember(&mut self, inks: &[u8], viewport: Viewport, generation: u64) {
        if generation < self.generation || viewport.scale != self.viewport.scale {
            self.history.clear();
        }
        if viewport != self.viewport || self.history.is_empty() {
            self.history = self.moved_to(viewport);
        }
        let elapsed = generation.saturating_sub(self.generation).min(100) as i8;
        // Trails fade by the frame when generations come faster than that, or they would never be seen.
        let fade = elapsed.min(2);
        for (history, &ink) in self.history.iter_mut().zip(inks) {
            *history = match (*history > 0, ink != ink::DEAD) {
                (true, true) => history.saturating_add(elapsed),
                (false, true) => 1,
                (true, false) if elapsed == 0 => 0,
                (true, false) => -TRAIL_LENGTH,
                (false, false) => (*history + fade).min(0),
            };
        }
        (self.viewport, self.generation) = (viewport, generation);
    }

    fn moved_to(&self, viewport: Viewport) -> Vec<i8> {
        let mut history = vec![0; viewport.width * viewport.height];
        if let Some(shared) = viewport
            .area()
            .intersection(self.viewport.area())
            .filter(|_| !self.history.is_empty())
        {
            let width = (shared.width() >> viewport.scale) as usize;
            for row in 0..shared.height() >> viewport.scale {
                let first = shared.corner() + Point::new(0, row << viewport.scale);
                if let Some((to, from)) = viewport.index(first).zip(self.viewport.index(first)) {
                    history[to..][..width].copy_from_slice(&self.history[from..][..width]);
                }
            }
        }
        history
    }
}

/// The survey may be a little old, so each object is drawn where it should be by now, if it is still there.
fn paint_classes(inks: &mut [u8], scene: &Scene) {
    let Some(survey) = scene.survey else { return };
    let (viewport, generation) = (scene.viewport, scene.board.generation);
    let Some(area) = survey.area.intersection(viewport.area()) else {
        return;
    };
    let texels = |from: Coord, to: Coord, start: Coord| {
        ((from - start) >> viewport.scale) as usize..=((to - 1 - start) >> viewport.scale) as usize
    };
    for y in texels(area.top, area.bottom, viewport.corner.y) {
        let row = &mut inks[y * viewport.width..][texels(area.left, area.right, viewport.corner.x)];
        row.iter_mut()
            .filter(|ink| **ink != ink::DEAD)
            .for_each(|ink| *ink = ink::ACTIVE);
    }
    for object in survey
        .objects
        .iter()
        .filter(|object| object.area_at(generation).intersection(area).is_some())
    {
        let texels = || {
            object
                .cells_at(generation)
                .filter_map(|cell| scene.viewport.index(cell))
        };
        if scene.viewport.scale > 0 || texels().all(|index| inks[index] != ink::DEAD) {
            let class = match object.kind() {
                Kind::StillLife => ink::STILL_LIFE,
                Kind::Oscillator => ink::OSCILLATOR,
                Kind::Ship => ink::SHIP,
            };
            texels().for_each(|index| {
                inks[index] = if inks[index] == ink::DEAD {
                    ink::DEAD
                } else {
                    class
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing::{board, later};

    fn paint(painter: &mut Painter, board: &Board, colouring: Colouring, left: i128) -> Vec<u8> {
        let viewport = Viewport {
            corner: Point::new(left, 0),
            scale: 0,
            width: 3,
            height: 2,
        };
        painter.paint(&Scene {
            board,
            viewport,
            colouring,
            trails: true,
            true_background: false,
            survey: None,
        })
    }

    #[test]
    fn ages_and_trails_follow_the_cells_when_the_view_moves() {
        let (blinker, painter) = (board("3o!"), &mut Painter::default());
        paint(painter, &blinker, Colouring::Age, 0);
        let (newborn, trail) = (*ink::AGE.start(), *ink::TRAIL.end());
        assert_eq!(
            paint(painter, &later(&blinker, 1), Colouring::Age, 1),
            [newborn + 4, trail, 0, newborn, 0, 0]
        );
    }

    #[test]
    fn the_why_view_marks_births_and_deaths() {
        let inks = paint(&mut Painter::default(), &board("3o!"), Colouring::Why, 0);
        assert_eq!(
            inks,
            [
                ink::DYING,
                ink::ALIVE,
                ink::DYING,
                ink::DEAD,
                ink::BORN,
                ink::DEAD
            ]
        );
    }
}
