//! PNG pictures and looping GIFs.

use std::io::Write;
use std::path::Path;

use super::paint::{Colouring, Painter, Scene};
use super::palette::{Theme, ink};
use crate::life::analysis::{Survey, period_within};
use crate::life::atomic::write_file;
use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Rect};
use crate::life::text::grouped;

const MAX_SIDE: Coord = 8192;
const MAX_FRAMES: u64 = 2000;
/// Over all frames.
const MAX_PIXELS: u64 = 2_000_000_000;
/// For a pattern that does not repeat.
const DEFAULT_FRAMES: u64 = 100;
const PREFERRED_SIDE: Coord = 800;
const FRAME_CENTISECONDS: u16 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Export {
    /// By default, all that the pattern covers.
    pub area: Option<Rect>,
    /// A pixel may stand for a square of `2^scale` cells a side.
    pub scale: u32,
    /// By default, what makes the picture a handy size.
    pub cell_pixels: Option<u32>,
    /// By default one period, so that the GIF loops exactly.
    pub frames: Option<u64>,
    pub theme: Theme,
    pub colouring: Colouring,
    pub trails: bool,
}

/// What was written.
#[derive(Debug, PartialEq)]
pub struct Exported {
    pub width: usize,
    pub height: usize,
    pub frames: u64,
}

fn failed(error: impl ToString) -> Error {
    Error::invalid(error.to_string())
}

impl Export {
    /// Whether the name asks for a GIF rather than a PNG.
    pub fn is_animated(path: &Path) -> Result<bool> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("png") => Ok(false),
            Some("gif") => Ok(true),
            _ => Err(Error::invalid("a picture's name must end with .png or .gif").in_file(path)),
        }
    }

    pub fn write(
        &self,
        path: &Path,
        board: &Board,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<Exported> {
        let (animated, silent) = (Self::is_animated(path)?, &control.silent());
        // Before any work on a pattern that is too large anyway.
        self.layout(self.area.or(board.cells.bounds()).unwrap_or_default(), 1)?;
        let frames = match self.frames {
            Some(0) => return Err(Error::invalid("an animation needs at least 1 frame")),
            Some(2..) if !animated => {
                return Err(Error::invalid("a PNG holds one frame; use a .gif for more"));
            }
            Some(frames) if frames > MAX_FRAMES => {
                return Err(Error::TooLarge(format!(
                    "the limit for a GIF is {} frames",
                    grouped(MAX_FRAMES)
                )));
            }
            Some(frames) => frames,
            None if animated => self.natural_frames(board, limits, silent)?,
            None => 1,
        };
        let (viewport, pixels) = self.layout(
            self.area
                .map_or_else(|| covered(board, frames, limits, silent), Ok)?,
            frames,
        )?;
        let (width, height) = (viewport.width * pixels, viewport.height * pixels);
        let mut film = Film {
            export: self,
            simulation: Simulation::new(board.restarted(), limits),
            painter: Painter::default(),
            viewport,
            survey: None,
        };
        if self.colouring == Colouring::Class {
            film.survey = Some(Survey::of(
                &board.restarted(),
                Survey::HORIZON,
                limits,
                silent,
            )?);
        }
        let palette = self.theme.palette();
        write_file(path, |out| {
            if !animated {
                return write_png(
                    out,
                    width,
                    height,
                    palette.as_flattened(),
                    &enlarged(&film.next(silent)?, viewport.width, pixels),
                );
            }
            let mut gif =
                gif::Encoder::new(out, width as u16, height as u16, palette.as_flattened())
                    .map_err(failed)?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
            film.warm_up(frames, silent)?;
            for frame in 0..frames {
                control.report(frame, frames);
                let buffer = enlarged(&film.next(silent)?, viewport.width, pixels).into();
                let frame = gif::Frame {
                    width: width as u16,
                    height: height as u16,
                    delay: FRAME_CENTISECONDS,
                    buffer,
                    ..Default::default()
                };
                gif.write_frame(&frame).map_err(failed)?;
            }
            gif.into_inner().map(drop).map_err(failed)
        })?;
        Ok(Exported {
            width,
            height,
            frames,
        })
    }

    fn natural_frames(
        &self,
        board: &Board,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<u64> {
        Ok(
            period_within(board, self.area, MAX_FRAMES, limits, control)?
                .map_or(DEFAULT_FRAMES, |cycle| cycle.period),
        )
    }

    /// The texels of the picture, and the pixels along the side of each.
    fn layout(&self, area: Rect, frames: u64) -> Result<(Viewport, usize)> {
        let [width, height] =
            [area.width(), area.height()].map(|cells| ((cells - 1).max(0) >> self.scale) + 1);
        let pixels = self
            .cell_pixels
            .map_or(
                (PREFERRED_SIDE / width.max(height)).clamp(1, 24),
                Coord::from,
            )
            .max(1);
        let (wide, high) = (width * pixels, height * pixels);
        if wide.max(high) > MAX_SIDE || (wide * high) as u64 * frames > MAX_PIXELS {
            return Err(Error::TooLarge(format!(
                "the picture would be {} x {} pixels; the limit is {} a side, and {} over all frames",
                grouped(wide),
                grouped(high),
                grouped(MAX_SIDE),
                grouped(MAX_PIXELS)
            )));
        }
        Ok((
            Viewport {
                corner: area.corner(),
                scale: self.scale,
                width: width as usize,
                height: height as usize,
            },
            pixels as usize,
        ))
    }
}

/// All that the pattern covers in these frames, with a margin; or the board, if that is small.
fn covered(board: &Board, frames: u64, limits: EngineConfig, control: &Control) -> Result<Rect> {
    let (mut simulation, mut covered) = (
        Simulation::new(board.restarted(), limits),
        board.cells.bounds(),
    );
    for _ in 1..frames {
        simulation.advance(1, control)?;
        covered = covered
            .into_iter()
            .chain(simulation.board().cells.bounds())
            .reduce(Rect::union);
    }
    let (covered, whole) = (
        covered.unwrap_or_default().grown(2),
        board.rule.topology.area(),
    );
    Ok(if whole.longest_side() <= PREFERRED_SIDE {
        whole
    } else {
        covered.intersection(whole).unwrap_or(covered)
    })
}

struct Film<'a> {
    export: &'a Export,
    simulation: Simulation,
    painter: Painter,
    viewport: Viewport,
    survey: Option<Survey>,
}

impl Film<'_> {
    fn next(&mut self, control: &Control) -> Result<Vec<u8>> {
        let (
            board,
            Export {
                colouring, trails, ..
            },
        ) = (&self.simulation.board(), *self.export);
        let scene = Scene {
            board,
            viewport: self.viewport,
            colouring,
            trails,
            true_background: false,
            survey: self.survey.as_ref(),
        };
        let inks = self.painter.paint(&scene);
        self.simulation.advance(1, control)?;
        Ok(inks)
    }

    /// Ages and trails loop only once they have built up, which takes whole periods of a repeating picture.
    fn warm_up(&mut self, frames: u64, control: &Control) -> Result<()> {
        let (board, limits) = (self.simulation.board(), self.simulation.limits());
        let has_memory = self.export.trails || self.export.colouring == Colouring::Age;
        if has_memory
            && period_within(&board, Some(self.viewport.area()), frames, limits, control)?.is_some()
        {
            (0..128_u64.next_multiple_of(frames)).try_for_each(|_| self.next(control).map(drop))?;
        }
        Ok(())
    }
}

/// Each texel as a square of `pixels` a side, with grid lines if there is room.
fn enlarged(inks: &[u8], width: usize, pixels: usize) -> Vec<u8> {
    let is_line = |within: usize| pixels >= 6 && within + 1 == pixels;
    let mut picture = Vec::with_capacity(inks.len() * pixels * pixels);
    for (row, y) in inks
        .chunks(width)
        .flat_map(|row| (0..pixels).map(move |y| (row, y)))
    {
        picture.extend(row.iter().flat_map(|&ink| {
            (0..pixels).map(move |x| {
                if is_line(x) || is_line(y) {
                    ink::GRID
                } else {
                    ink
                }
            })
        }));
    }
    picture
}

fn write_png(
    out: &mut dyn Write,
    width: usize,
    height: usize,
    palette: &[u8],
    picture: &[u8],
) -> Result<()> {
    let mut png = png::Encoder::new(out, width as u32, height as u32);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(palette);
    let mut writer = png.write_header().map_err(failed)?;
    writer
        .write_image_data(picture)
        .and_then(|()| writer.finish())
        .map_err(failed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing::board;

    fn export(export: Export, name: &str, text: &str) -> Result<(Exported, Vec<u8>)> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        Ok((
            export.write(
                &path,
                &board(text),
                EngineConfig::default(),
                &Control::default(),
            )?,
            std::fs::read(path).unwrap(),
        ))
    }

    #[test]
    fn a_gif_holds_exactly_one_period() {
        let (_, bytes) = export(
            Export {
                cell_pixels: Some(1),
                ..Export::default()
            },
            "a.gif",
            "xp15_4r4z4r4",
        )
        .unwrap();
        let frames = gif::Decoder::new(&bytes[..])
            .unwrap()
            .into_iter()
            .map(|frame| frame.unwrap().buffer);
        let populations: Vec<_> = frames
            .map(|inks| inks.iter().filter(|&&ink| ink == ink::ALIVE).count())
            .collect();
        assert_eq!(
            (populations.len(), populations[0], populations.iter().max()),
            (15, 12, Some(&40))
        );
    }

    #[test]
    fn a_png_shows_the_cells() {
        let (exported, bytes) = export(
            Export {
                cell_pixels: Some(2),
                ..Export::default()
            },
            "a.PNG",
            "3o!",
        )
        .unwrap();
        assert_eq!(
            exported,
            Exported {
                width: 14,
                height: 10,
                frames: 1
            }
        );
        let mut inks = [0; 140];
        png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap()
            .next_frame(&mut inks)
            .unwrap();
        assert_eq!(
            inks[4 * 14..][..14]
                .iter()
                .map(|&ink| u8::from(ink == ink::ALIVE))
                .collect::<Vec<_>>(),
            [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0]
        );
    }

    #[test]
    fn an_oversized_picture_is_refused() {
        assert!(matches!(
            export(Export::default(), "a.png", "o99999999999bo!"),
            Err(Error::TooLarge(_))
        ));
    }
}
