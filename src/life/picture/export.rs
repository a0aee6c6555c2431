//! Saves a board as a PNG picture or a looping GIF.

use std::ops::RangeInclusive;
use std::path::Path;

use itertools::chain;

use super::animation::FrameRecorder;
use super::encode::{write_gif, write_png};
use super::following::{followed_area, next_followed_frame};
use super::ink::{self, Ink};
use super::layout::{PREFERRED_SIDE, PictureLayout};
use super::paint::Colouring;
use super::theme::Theme;
use crate::life::analysis::{ObjectKind, Velocity, period_within};
use crate::life::board::Board;
use crate::life::board::projection::Projection;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};
use crate::life::files::atomic::write_file;
use crate::life::files::has_extension;
use crate::life::geometry::{Coord, Point, Rect};

/// The most frames in a GIF. At the default rate they play for more than three minutes.
pub const MAX_FRAMES: u64 = 2000;
/// The number of frames in a GIF if none is asked for and the pattern is not found to repeat.
const DEFAULT_FRAMES: u64 = 100;
/// The frames a second that a GIF may have. Browsers slow down a GIF that asks for more.
const FRAME_RATES: RangeInclusive<f64> = 0.1..=50.0;
/// The default frames a second of a GIF, which is slow enough to follow by eye.
const DEFAULT_FRAME_RATE: f64 = 10.0;
/// The width of the empty border that keeps a pattern off the picture's edge, in cells.
const MARGIN: Coord = 2;

/// The options for saving a board as a PNG or a GIF. By default the picture shows the whole
/// pattern, and its colours say only which cells are alive.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    /// The cells to show. By default, all that the pattern covers, and a GIF of a spaceship
    /// moves with it.
    pub area: Option<Rect>,
    /// The zoom: a texel stands for a square of `2^scale` cells a side.
    pub scale: u32,
    /// The pixels along the side of a texel. By default, what makes the picture about 800 in all.
    pub cell_pixels: Option<u32>,
    /// The number of frames in a GIF. By default one period, so that the GIF loops exactly.
    pub frames: Option<u64>,
    /// The frames that a GIF shows in a second. By default 10.
    pub frames_per_second: Option<f64>,
    /// The most pixels along the longer side. If given, it overrides `scale` and `cell_pixels`.
    pub max_side: Option<u32>,
    /// The theme that gives the picture its colours.
    pub theme: Theme,
    /// What the colours stand for.
    pub colouring: Colouring,
    /// True if a cell that dies leaves a fading trail.
    pub trails: bool,
    /// The cells that a GIF of a fixed area marks in the accent colour while they are dead.
    pub marked: Cells,
}

/// The size and number of frames of a PNG or GIF that has been exported.
pub struct ExportedPicture {
    /// The picture's width in pixels.
    pub width: usize,
    /// The picture's height in pixels.
    pub height: usize,
    /// The number of frames, which is one for each generation shown.
    pub frames: u64,
}

/// The kinds of picture file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// A still picture.
    Png,
    /// An animation that loops.
    Gif,
}

impl ExportOptions {
    /// Returns the picture format that a file's extension names. Fails for any but `.png` and
    /// `.gif`.
    pub fn format_for(path: &Path) -> Result<PictureFormat> {
        if has_extension(path, &["png"]) {
            Ok(PictureFormat::Png)
        } else if has_extension(path, &["gif"]) {
            Ok(PictureFormat::Gif)
        } else {
            Err(Error::invalid("a picture's name must end with .png or .gif").in_file(path))
        }
    }

    /// Writes a picture or an animation that starts with `board`, in the format that the extension
    /// of `path` names.
    pub fn write(
        &self,
        path: &Path,
        board: &Board,
        config: EngineConfig,
        control: &Control,
    ) -> Result<ExportedPicture> {
        let format = Self::format_for(path)?;
        let frame_rate = self.frames_per_second.unwrap_or(DEFAULT_FRAME_RATE);
        if !FRAME_RATES.contains(&frame_rate) {
            let (min, max) = FRAME_RATES.into_inner();
            let cause = format!("a GIF shows from {min} to {max} frames a second");
            return Err(Error::invalid(cause));
        }
        // Progress is counted in frames, so the work behind them must not report its own.
        let no_progress = &control.without_progress();

        // A pattern that is too large for even one frame is refused before any work on it.
        let first_area = self.area.or(board.extent()).unwrap_or_default();
        let projection = Projection::for_rule(&board.rule);
        self.layout(first_area, projection, 1)?;

        self.check_frame_count(format)?;
        let (cycle, usual_frames) = match format {
            PictureFormat::Png => (None, 1),
            PictureFormat::Gif => (self.find_cycle(board, config, no_progress)?, DEFAULT_FRAMES),
        };
        let period = cycle.map(|cycle| cycle.period);
        let frames = self.frames.or(period).unwrap_or(usual_frames);
        let ship = cycle.filter(|cycle| cycle.kind() == ObjectKind::Ship);
        let area = match (self.area, ship) {
            (Some(area), _) => area,
            (None, Some(velocity)) => followed_area(board, velocity, config, no_progress)?,
            (None, None) => covered_area(board, frames, config, no_progress)?,
        };
        let layout = self.layout(area, projection, frames)?;
        let palette = self.theme.palette_for(&board.rule);
        let mut recorder = FrameRecorder::new(
            board,
            layout.viewport,
            self.colouring,
            self.trails,
            config,
            no_progress,
        )?;
        write_file(path, |out| {
            if format == PictureFormat::Png {
                let pixels = layout.pixels(&recorder.next_frame(1, no_progress)?);
                return write_png(out, layout.size, &palette, &pixels, control);
            }
            match ship {
                Some(velocity) => recorder.warm_up_ship(velocity.period, no_progress)?,
                None => recorder.warm_up(frames, no_progress)?,
            }
            let marks = self.marked.density_map(&layout.viewport);
            let all_frames = (0..frames).map(|frame| {
                control.report_progress(frame, frames);
                match ship {
                    Some(ship) => next_followed_frame(&mut recorder, &layout, ship, no_progress),
                    None => Ok(
                        layout.pixels(&with_marks(recorder.next_frame(1, no_progress)?, &marks))
                    ),
                }
            });
            write_gif(out, layout.size, &palette, frame_rate, all_frames)
        })?;
        let [width, height] = layout.size;
        Ok(ExportedPicture {
            width,
            height,
            frames,
        })
    }

    /// Works out the zoom and the size in pixels of an exported picture of `area`, as these options
    /// ask. Fails if a picture of this many `frames` would be too large.
    fn layout(&self, area: Rect, projection: Projection, frames: u64) -> Result<PictureLayout> {
        match self.max_side {
            Some(side) => PictureLayout::fitting(area, projection, side, frames),
            None => PictureLayout::new(area, projection, self.scale, self.cell_pixels, frames),
        }
    }

    /// Fails if the format cannot hold the number of frames that is asked for.
    fn check_frame_count(&self, format: PictureFormat) -> Result<()> {
        match self.frames {
            Some(0) => Err(Error::invalid("an animation needs at least 1 frame")),
            Some(2..) if format == PictureFormat::Png => {
                Err(Error::invalid("a PNG holds one frame; use a .gif for more"))
            }
            Some(frames) if frames > MAX_FRAMES => {
                Err(Error::over_limit("a GIF", MAX_FRAMES, "frames"))
            }
            _ => Ok(()),
        }
    }

    /// Returns the period and the shift of what a GIF shows, if it repeats within the GIF's length.
    /// The period is the default number of frames, and the shift is what the picture follows.
    fn find_cycle(
        &self,
        board: &Board,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<Velocity>> {
        let has_open_axis = board.rule.topology.unbounded_part(Point::new(1, 1)) != Point::ORIGIN;
        let may_follow = self.area.is_none() && has_open_axis;
        if self.frames.is_some() && !may_follow {
            return Ok(None);
        }
        let longest = self.frames.unwrap_or(MAX_FRAMES);
        period_within(board, self.area, longest, config, control)
    }
}

/// Returns the inks of a frame with the accent colour in each dead texel that has a mark.
fn with_marks(mut inks: Vec<Ink>, marks: &[u8]) -> Vec<Ink> {
    for (ink, &mark) in inks.iter_mut().zip(marks) {
        if *ink == ink::DEAD && mark > 0 {
            *ink = ink::ACCENT;
        }
    }
    inks
}

/// Returns the area for a picture to show by default: the whole of a small bounded board, or else
/// all that the pattern covers in this many `frames`, with a margin.
fn covered_area(
    board: &Board,
    frames: u64,
    config: EngineConfig,
    control: &Control,
) -> Result<Rect> {
    let whole_board = board.rule.topology.area();
    if whole_board.longest_side() <= PREFERRED_SIDE {
        return Ok(whole_board);
    }
    let mut simulation = Simulation::new(board.for_lookahead(), config);
    let mut covered = board.extent();
    for _ in 1..frames {
        simulation.advance(1, control)?;
        covered = chain(covered, simulation.board().extent()).reduce(Rect::union);
    }
    let covered = covered.unwrap_or_default().grown(MARGIN);
    Ok(covered.intersection(whole_board).unwrap_or(covered))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::life::testing::parse_board;

    /// Exports a pattern to a file called `name`, and returns the file's bytes too.
    fn export(rle: &str, name: &str, options: ExportOptions) -> Result<(ExportedPicture, Vec<u8>)> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let config = EngineConfig::default();
        let exported = options.write(&path, &parse_board(rle), config, &Control::default())?;
        Ok((exported, std::fs::read(path).unwrap()))
    }

    fn with_cell_pixels(side: u32) -> ExportOptions {
        ExportOptions {
            cell_pixels: Some(side),
            ..ExportOptions::default()
        }
    }

    /// Returns the palette index of each pixel of a PNG, row by row.
    fn decode_png(bytes: &[u8]) -> Vec<u8> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut inks = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut inks).unwrap();
        inks
    }

    #[test]
    fn a_gif_holds_exactly_one_period() {
        let pentadecathlon = "xp15_4r4z4r4";
        let (_, bytes) = export(pentadecathlon, "a.gif", with_cell_pixels(1)).unwrap();
        let mut populations = Vec::new();
        for frame in gif::Decoder::new(&bytes[..]).unwrap() {
            let inks = frame.unwrap().buffer;
            populations.push(inks.iter().filter(|&&ink| ink == ink::ALIVE).count());
        }
        assert_eq!(populations.len(), 15);
        assert_eq!(populations[0], 12);
        assert_eq!(populations.iter().max(), Some(&40));
    }

    #[test]
    fn a_gif_has_the_size_and_the_speed_that_are_asked_for() {
        let mut options = ExportOptions {
            max_side: Some(140),
            frames_per_second: Some(25.0),
            ..ExportOptions::default()
        };
        let (exported, bytes) = export("3o!", "a.gif", options.clone()).unwrap();
        assert_eq!(exported.width, 140);
        let first = gif::Decoder::new(&bytes[..]).unwrap().into_iter().next();
        assert_eq!(first.unwrap().unwrap().delay, 4);

        let (far_apart, _) = export("2o9000b2o$2o9000b2o!", "a.gif", options.clone()).unwrap();
        assert!((70..=140).contains(&far_apart.width));
        options.frames_per_second = Some(500.0);
        assert!(export("3o!", "a.gif", options).is_err());
    }

    #[test]
    fn a_gif_shows_a_marked_cell_while_it_is_dead() {
        let options = ExportOptions {
            marked: [Point::ORIGIN].into_iter().collect(),
            ..with_cell_pixels(1)
        };
        let (_, bytes) = export("3o!", "a.gif", options).unwrap();
        let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
        let has_mark = frames.map(|frame| frame.unwrap().buffer.contains(&ink::ACCENT));
        assert_eq!(Vec::from_iter(has_mark), [false, true]);
    }

    #[test]
    fn a_png_shows_the_cells() {
        let (exported, bytes) = export("3o!", "a.PNG", with_cell_pixels(2)).unwrap();
        assert_eq!((exported.width, exported.height), (14, 10));
        assert_eq!(exported.frames, 1);

        let inks = decode_png(&bytes);
        let middle_row = inks.chunks(exported.width).nth(4).unwrap();
        let mut expected_row = [ink::DEAD; 14];
        expected_row[4..10].fill(ink::ALIVE);
        assert_eq!(middle_row, expected_row);
    }

    #[test]
    fn a_cell_that_is_about_to_be_born_is_smaller_than_a_live_one() {
        // On each of these boards, two cells are born and two die.
        for board in ["3o!", "x = 2, y = 1, rule = B2/S34H\n2o!"] {
            let options = ExportOptions {
                colouring: Colouring::Why,
                ..with_cell_pixels(10)
            };
            let inks = decode_png(&export(board, "a.png", options).unwrap().1);
            let count = |wanted| inks.iter().filter(|&&ink| ink == wanted).count();
            assert!((1..count(ink::DYING) / 2).contains(&count(ink::BORN)));
        }
    }

    #[test]
    fn large_cells_have_grid_lines_below_and_to_the_right() {
        let (exported, bytes) = export("o!", "a.png", with_cell_pixels(6)).unwrap();
        for (y, row) in decode_png(&bytes).chunks(exported.width).enumerate() {
            for (x, &ink) in row.iter().enumerate() {
                assert_eq!(ink == ink::GRID, x % 6 == 5 || y % 6 == 5, "({x}, {y})");
            }
        }
    }

    #[test]
    fn a_hexagon_is_drawn_with_its_area_and_a_state_with_its_ink() {
        let one_cell = "x = 1, y = 1, rule = 34/2/4H\nC!";
        let (_, bytes) = export(one_cell, "a.png", with_cell_pixels(100)).unwrap();
        let area = decode_png(&bytes).iter().filter(|&&ink| ink == 3).count();
        assert!((8300..8660).contains(&area), "{area}");
    }

    #[test]
    fn an_oversized_picture_is_refused() {
        let outcome = export("o99999999999bo!", "a.png", ExportOptions::default());
        assert!(matches!(outcome, Err(Error::TooLarge(_))));
    }
}
