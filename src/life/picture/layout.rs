//! How large an exported picture is, and how its texels become pixels.

use super::ink;
use crate::life::cells::Viewport;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Rect};
use crate::life::text::grouped;

/// The side in pixels that a picture aims for, which suits a web page or a message.
pub const PREFERRED_SIDE: Coord = 800;
/// The most pixels a side. A frame is held whole in memory, and this makes it 64 MiB.
const MAX_SIDE: Coord = 8192;
/// The most pixels over all frames, which bounds the time that an animation takes to encode.
const MAX_PIXELS: u64 = 2_000_000_000;
/// Unless asked, a texel is drawn no larger than this, or a block would fill the screen.
const MAX_DEFAULT_TEXEL_SIDE: Coord = 24;
/// Around smaller texels than this, grid lines would hide too much.
const MIN_SIDE_FOR_GRID: usize = 6;

/// The shape of an exported picture, known to be within the limits.
#[derive(Clone, Copy)]
pub struct PictureLayout {
    /// The texels that it shows.
    pub viewport: Viewport,
    /// The pixels along the side of each.
    texel_side: usize,
}

impl PictureLayout {
    /// Lays out `area` with `2^scale` cells along the side of a texel. Without a `texel_side` in
    /// pixels, it picks one that makes the picture a handy size.
    pub fn new(area: Rect, scale: u32, texel_side: Option<u32>, frames: u64) -> Result<Self> {
        let texels = |cells: Coord| ((cells - 1).max(0) >> scale) + 1;
        let columns = texels(area.width());
        let rows = texels(area.height());
        let texel_side = match texel_side {
            Some(side) => Coord::from(side).max(1),
            None => (PREFERRED_SIDE / columns.max(rows)).clamp(1, MAX_DEFAULT_TEXEL_SIDE),
        };
        check_size(columns * texel_side, rows * texel_side, frames)?;
        Ok(Self {
            viewport: Viewport {
                corner: area.corner(),
                scale,
                width: columns as usize,
                height: rows as usize,
            },
            texel_side: texel_side as usize,
        })
    }

    /// Lays out `area` as large as fits in `side` pixels, with several cells to a pixel if need be.
    pub fn within(area: Rect, side: u32, frames: u64) -> Result<Self> {
        let viewport = Viewport::fitting(area, side.max(1) as usize);
        let texels = viewport.width.max(viewport.height).max(1);
        Self::new(area, viewport.scale, Some(side / texels as u32), frames)
    }

    /// The picture's width in pixels.
    pub fn width(&self) -> usize {
        self.viewport.width * self.texel_side
    }

    /// The picture's height in pixels.
    pub fn height(&self) -> usize {
        self.viewport.height * self.texel_side
    }

    /// Draws each texel as a square. If there is room, its last row and column are grid lines.
    pub fn pixels(&self, inks: &[u8]) -> Vec<u8> {
        let line = usize::from(self.texel_side >= MIN_SIDE_FOR_GRID);
        let inner = self.texel_side - line;
        let mut pixels = Vec::with_capacity(self.width() * self.height());
        for row in inks.chunks(self.viewport.width) {
            for _ in 0..inner {
                for &ink in row {
                    pixels.extend(std::iter::repeat_n(ink, inner));
                    pixels.extend(std::iter::repeat_n(ink::GRID, line));
                }
            }
            pixels.extend(std::iter::repeat_n(ink::GRID, line * self.width()));
        }
        pixels
    }
}

fn check_size(width: Coord, height: Coord, frames: u64) -> Result<()> {
    if width.max(height) <= MAX_SIDE && (width * height) as u64 * frames <= MAX_PIXELS {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "the picture would be {} x {} pixels; the limit is {} a side, and {} over all frames",
        grouped(width),
        grouped(height),
        grouped(MAX_SIDE),
        grouped(MAX_PIXELS)
    )))
}
