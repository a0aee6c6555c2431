//! Paints successive generations of a board as frames, for exported files and for the gallery.

use super::ink::Ink;
use super::paint::{Colouring, PaintInput, Painter};
use crate::life::analysis::{Survey, find_guns, period_within};
use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::rule::Rule;

/// The fewest generations that are painted unseen before a looping animation is recorded, which is
/// enough for the colours of every cell's age and fading trail to build up.
const WARM_UP_GENERATIONS: u64 = 128;

/// A source of animation frames, which runs its own copy of a board and paints one generation after
/// another.
pub struct FrameRecorder {
    simulation: Simulation,
    /// The generations that have been run since the first board.
    elapsed: u64,
    painter: Painter,
    viewport: Viewport,
    colouring: Colouring,
    /// True if a cell that dies leaves a fading trail.
    trails: bool,
    /// The objects of the first board, if cells are coloured by the kind of their object.
    survey: Option<Survey>,
}

impl FrameRecorder {
    /// Creates a recorder whose first frame shows `board`, in this `colouring`, and with fading
    /// `trails` behind dead cells if they are asked for.
    pub fn new(
        board: &Board,
        viewport: Viewport,
        colouring: Colouring,
        trails: bool,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        let start = board.for_lookahead();
        let needs_survey = colouring == Colouring::Class && board.rule.state_count() == 2;
        let survey = needs_survey.then(|| -> Result<Survey> {
            let mut survey = Survey::from_board(&start, Survey::HORIZON, config, control)?;
            find_guns(&mut survey, &start, config, control)?;
            Ok(survey)
        });
        Ok(Self {
            simulation: Simulation::new(start, config),
            elapsed: 0,
            painter: Painter::default(),
            viewport,
            colouring,
            trails,
            survey: survey.transpose()?,
        })
    }

    /// Paints and discards whole loops of `frames` frames, so that the colours for cells' ages and
    /// fading trails have built up and the recorded animation does not jump when it repeats. Does
    /// nothing if neither is shown, or if the picture does not repeat within `frames`.
    pub fn warm_up(&mut self, frames: u64, control: &Control) -> Result<()> {
        debug_assert!(frames > 0, "a loop has at least one frame");
        if !self.shows_past() {
            return Ok(());
        }
        let board = self.simulation.board();
        let area = Some(self.viewport.area());
        if period_within(&board, area, frames, self.simulation.config(), control)?.is_some() {
            self.skip_loops(frames, control)?;
        }
        Ok(())
    }

    /// Paints and discards whole periods of a spaceship, if the ship leaves anything behind that
    /// has to build up before its animation can loop: ages, trails or the marks of a History rule.
    pub fn warm_up_ship(&mut self, period: u64, control: &Control) -> Result<()> {
        if self.shows_past() || self.simulation.board().rule.marks().is_some() {
            self.skip_loops(period, control)?;
        }
        Ok(())
    }

    /// True if the colours of a frame depend on the frames before it.
    fn shows_past(&self) -> bool {
        self.trails || self.colouring == Colouring::Age
    }

    /// Paints and discards at least [`WARM_UP_GENERATIONS`], in whole loops of `frames` frames.
    fn skip_loops(&mut self, frames: u64, control: &Control) -> Result<()> {
        for _ in 0..WARM_UP_GENERATIONS.next_multiple_of(frames) {
            self.next_frame(1, control)?;
        }
        Ok(())
    }

    /// Returns the number of generations from the first board to the one that is painted next.
    pub fn elapsed(&self) -> u64 {
        self.elapsed
    }

    /// Makes the following frames show another part of the board.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// Paints the present board, and then advances it by `stride` generations. Returns one ink
    /// (palette index) for each texel, row by row.
    pub fn next_frame(&mut self, stride: u64, control: &Control) -> Result<Vec<Ink>> {
        let inks = self.painter.paint(&PaintInput {
            board: &self.simulation.board(),
            viewport: self.viewport,
            colouring: self.colouring,
            trails: self.trails,
            true_background: false,
            survey: self.survey.as_ref(),
        });
        self.simulation.advance(stride, control)?;
        self.elapsed += stride;
        Ok(inks)
    }
}

/// A short, small animation in plain colours, held in memory so that it can be shown in a loop.
pub struct Animation {
    /// The part of the board that the frames show.
    pub viewport: Viewport,
    /// The board's rule, which decides the palette for the frames.
    pub rule: Rule,
    /// The frames in order, each with one ink (palette index) for each texel, row by row.
    pub frames: Vec<Vec<Ink>>,
}

impl Animation {
    /// Creates a looping preview of a pattern by running the board `start` and painting `frames` of
    /// its boards, `stride` generations apart.
    pub fn record(
        start: &Board,
        viewport: Viewport,
        frames: usize,
        stride: u64,
        control: &Control,
    ) -> Result<Self> {
        let config = EngineConfig::default();
        let mut recorder =
            FrameRecorder::new(start, viewport, Colouring::Plain, false, config, control)?;
        let frames = (0..frames).map(|_| recorder.next_frame(stride, control));
        Ok(Self {
            viewport,
            rule: start.rule.clone(),
            frames: frames.collect::<Result<_>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::geometry::{Point, Rect};
    use crate::life::library;
    use crate::life::picture::ink::{ALIVE, DEAD};
    use crate::life::testing::parse_board;

    #[test]
    fn the_frames_of_an_animation_are_a_stride_apart() {
        let first_row = Viewport::fitting(Rect::at(Point::ORIGIN, 3, 1), 3);
        let (blinker, control) = (parse_board("3o!"), Control::default());
        let record = |stride| Animation::record(&blinker, first_row, 2, stride, &control);
        assert_eq!(record(1).unwrap().frames, [[ALIVE; 3], [DEAD, ALIVE, DEAD]]);
        assert_eq!(record(2).unwrap().frames, [[ALIVE; 3]; 2]);
    }

    #[test]
    fn guns_are_found_for_the_colouring_by_kind() {
        let gun = library::find("Gosper glider gun")
            .unwrap()
            .open(None)
            .unwrap()
            .board;
        let viewport = Viewport::fitting(gun.cells.bounds().unwrap(), 64);
        let (config, control) = (EngineConfig::default(), &Control::default());
        let recorder = FrameRecorder::new(&gun, viewport, Colouring::Class, false, config, control);
        assert_eq!(recorder.unwrap().survey.unwrap().guns.len(), 1);
    }
}
