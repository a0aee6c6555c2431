//! How large an exported picture is, and how its texels become pixels.

use super::ink::{self, Ink};
use crate::life::board::projection::Projection;
use crate::life::cells::Viewport;
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::text::with_commas;

/// The default length in pixels of a picture's longer side, which suits a web page or a message.
pub const PREFERRED_SIDE: Coord = 800;
/// The most pixels along a side of a picture. A frame is held whole in memory, and this limits it
/// to 64 MiB.
const MAX_SIDE: Coord = 8192;
/// The most pixels in all the frames of an exported animation together, which bounds the time that
/// it takes to encode.
const MAX_PIXELS: u64 = 2_000_000_000;
/// The most pixels along a texel's side when no size is given. Without this limit a single block
/// would fill the screen.
const MAX_DEFAULT_TEXEL_SIDE: Coord = 24;
/// The smallest side of a texel, in pixels, at which grid lines are drawn.
const MIN_TEXEL_SIDE_FOR_GRID: usize = 6;
/// The texels that are painted beyond each side of a moving picture: one for the move, and one for
/// the zigzag edge of a row of hexagons.
const PADDING: usize = 2;

/// The geometry of an exported picture: which cells it shows, and how large and in what shape they
/// are drawn. A layout is always within the limits on size.
#[derive(Clone, Copy)]
pub struct PictureLayout {
    /// The part of the board that the picture shows, in texels.
    pub viewport: Viewport,
    /// The picture's width and height in pixels.
    pub size: [usize; 2],
    /// The number of pixels along the side of each texel.
    texel_side: usize,
    projection: Projection,
}

impl PictureLayout {
    /// Lays out `area` with `2^scale` cells along the side of a texel. Without a `texel_side` in
    /// pixels, one is chosen to bring the picture near [`PREFERRED_SIDE`]. Fails if a picture of
    /// this many `frames` would be too large.
    pub fn new(
        area: Rect,
        projection: Projection,
        scale: u32,
        texel_side: Option<u32>,
        frames: u64,
    ) -> Result<Self> {
        let texels = |cells: Coord| ((cells - 1).max(0) >> scale) + 1;
        let columns = texels(area.width());
        let rows = texels(area.height());
        let [width, height] = projection.picture_size([columns as f64, rows as f64]);
        let texel_side = match texel_side {
            Some(side) => Coord::from(side).max(1),
            None => (PREFERRED_SIDE / width.max(height).ceil() as Coord)
                .clamp(1, MAX_DEFAULT_TEXEL_SIDE),
        };
        let size = [width, height].map(|texels| (texels * texel_side as f64).ceil() as Coord);
        check_size(size, frames)?;
        Ok(Self {
            viewport: Viewport {
                corner: area.corner(),
                scale,
                width: columns as usize,
                height: rows as usize,
            },
            size: size.map(|side| side as usize),
            texel_side: texel_side as usize,
            projection,
        })
    }

    /// Lays out `area` as large as fits in `side` pixels, with several cells to a pixel if need be.
    pub fn fitting(area: Rect, projection: Projection, side: u32, frames: u64) -> Result<Self> {
        let longest = |columns: f64, rows: f64| {
            let [width, height] = projection.picture_size([columns, rows]);
            width.max(height)
        };
        let stretch =
            longest(area.width() as f64, area.height() as f64) / area.longest_side() as f64;
        let most_texels = (f64::from(side) / stretch.max(1.0)).max(1.0);
        let viewport = Viewport::fitting(area, most_texels as usize);
        let texel_side = f64::from(side) / longest(viewport.width as f64, viewport.height as f64);
        let texel_side = Some(texel_side as u32);
        Self::new(area, projection, viewport.scale, texel_side, frames)
    }

    /// Enlarges one ink (palette index) for each texel to one for each pixel, row by row.
    pub fn pixels(&self, inks: &[Ink]) -> Vec<Ink> {
        let texels = self.viewport.width * self.viewport.height;
        debug_assert_eq!(inks.len(), texels, "each texel has one ink");
        match self.projection {
            Projection::Squares => self.square_pixels(inks),
            Projection::Hexagons => self.hexagon_pixels(inks),
        }
    }

    /// Returns this layout with enough texels added on every side that the picture, moved by less
    /// than a cell, still lies within it.
    pub fn padded(&self) -> Self {
        let [across, down] = self.padding();
        let scale = self.viewport.scale;
        let padding = Point::new((across as Coord) << scale, (down as Coord) << scale);
        let viewport = Viewport {
            corner: self.viewport.corner - padding,
            scale,
            width: self.viewport.width + 2 * across,
            height: self.viewport.height + 2 * down,
        };
        let texels = [viewport.width as f64, viewport.height as f64];
        let size = self.projection.picture_size(texels);
        Self {
            viewport,
            size: size.map(|texels| (texels * self.texel_side as f64).ceil() as usize),
            ..*self
        }
    }

    /// Returns the pixels of this picture after it has moved right and down by `fraction` of a
    /// cell. `inks` has one ink (palette index) for each texel of the [`padded`](Self::padded)
    /// layout.
    pub fn moved_pixels(&self, inks: &[Ink], fraction: [f64; 2]) -> Vec<Ink> {
        let (padded, padding) = (self.padded(), self.padding());
        let cells_per_texel = f64::from(self.viewport.scale).exp2();
        let corner = [0, 1].map(|axis| padding[axis] as f64 + fraction[axis] / cells_per_texel);
        let (there, here) = (padded.pixel_at(corner), self.pixel_at([0.0, 0.0]));
        let [left, top] = [0, 1].map(|axis| (there[axis] - here[axis]).round() as usize);
        let [width, height] = self.size;
        let pixels = padded.pixels(inks);
        let rows = pixels.chunks(padded.size[0]).skip(top).take(height);
        Vec::from_iter(rows.map(|row| &row[left..left + width])).concat()
    }

    /// Returns the columns and rows of texels that [`Self::padded`] adds on each side. Rows of
    /// hexagons slant, so they need more columns to fill the corners of the picture.
    fn padding(&self) -> [usize; 2] {
        let rows = self.viewport.height as f64;
        let [slant, _] = self.projection.picture_size([0.0, rows]);
        [slant.ceil() as usize + PADDING, PADDING]
    }

    /// Returns the position in the picture, in pixels, of a position that is given in columns and
    /// rows of texels.
    fn pixel_at(&self, texels: [f64; 2]) -> [f64; 2] {
        let rows = self.viewport.height as f64;
        let [left_edge, _] = self.projection.to_picture([0.0, rows]);
        let [x, y] = self.projection.to_picture(texels);
        [x - left_edge, y].map(|texels| texels * self.texel_side as f64)
    }

    /// Draws each texel as a hexagon. If there is room, a pixel whose neighbour to the right or
    /// below is in another texel is a grid line. A cell that is about to be born is only a dot.
    fn hexagon_pixels(&self, inks: &[Ink]) -> Vec<Ink> {
        let side = self.texel_side as f64;
        let (columns, rows) = (self.viewport.width as Coord, self.viewport.height as Coord);
        let [left_edge, _] = self.projection.to_picture([0.0, rows as f64]);
        let texel_at = |x: usize, y: usize| {
            let position = [(x as f64 + 0.5) / side + left_edge, (y as f64 + 0.5) / side];
            self.projection.cell_at(self.projection.to_board(position))
        };
        let texels = Rect::at(Point::ORIGIN, columns, rows);
        let has_grid = self.texel_side >= MIN_TEXEL_SIDE_FOR_GRID;
        let is_in_dot = |x: usize, y: usize, texel: Point| {
            let [across, down] = self
                .projection
                .to_picture([texel.x as f64 + 0.5, texel.y as f64 + 0.5]);
            let (dx, dy) = (
                x as f64 + 0.5 - (across - left_edge) * side,
                y as f64 + 0.5 - down * side,
            );
            dx.hypot(dy) <= (side / 4.0).max(1.0)
        };
        let [width, height] = self.size;
        let row_at = |y: usize| -> Vec<Point> { (0..=width).map(|x| texel_at(x, y)).collect() };
        let mut pixels = Vec::with_capacity(width * height);
        let mut row = row_at(0);
        for y in 0..height {
            let below = row_at(y + 1);
            for (x, &texel) in row[..width].iter().enumerate() {
                pixels.push(if !texels.contains(texel) {
                    ink::OUTSIDE
                } else if has_grid && (row[x + 1] != texel || below[x] != texel) {
                    ink::GRID
                } else {
                    match inks[(texel.y * texels.width() + texel.x) as usize] {
                        ink::BORN if !is_in_dot(x, y, texel) => ink::DEAD,
                        ink => ink,
                    }
                });
            }
            row = below;
        }
        pixels
    }

    /// Draws each texel as a square. If there is room, its last row and column are grid lines, and
    /// a cell that is about to be born is smaller, so that it is not taken for a live one.
    fn square_pixels(&self, inks: &[Ink]) -> Vec<Ink> {
        let line = usize::from(self.texel_side >= MIN_TEXEL_SIDE_FOR_GRID);
        let inner = self.texel_side - line;
        let dot = inner / 3..inner - inner / 3;
        let [width, height] = self.size;
        let mut pixels = Vec::with_capacity(width * height);
        for row in inks.chunks(self.viewport.width) {
            for y in 0..inner {
                for &ink in row {
                    if ink == ink::BORN {
                        let is_in_dot = |x| dot.contains(&x) && dot.contains(&y);
                        pixels
                            .extend((0..inner).map(|x| if is_in_dot(x) { ink } else { ink::DEAD }));
                    } else {
                        pixels.extend(std::iter::repeat_n(ink, inner));
                    }
                    pixels.extend(std::iter::repeat_n(ink::GRID, line));
                }
            }
            pixels.extend(std::iter::repeat_n(ink::GRID, line * width));
        }
        pixels
    }
}

/// Fails if a picture of this size in pixels would have too long a side, or too many pixels over
/// all its frames.
fn check_size([width, height]: [Coord; 2], frames: u64) -> Result<()> {
    if width.max(height) <= MAX_SIDE && (width * height) as u64 * frames <= MAX_PIXELS {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "the picture would be {} x {} pixels; the limit is {} a side, and {} over all frames",
        with_commas(width),
        with_commas(height),
        with_commas(MAX_SIDE),
        with_commas(MAX_PIXELS)
    )))
}
