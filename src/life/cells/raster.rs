//! Cells as a picture, visiting only what is in view and nothing finer than a texel.

use super::tree::{Leaf, bits_per_byte};
use super::{Cells, LEAF_LEVEL, Tree, child_offset};
use crate::life::geometry::{Coord, Point, Rect};

/// A grid of texels, each a square of `2^scale` cells a side. The first starts at `corner`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    pub corner: Point,
    pub scale: u32,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// The finest one that shows all of `area` within `side` texels each way.
    pub fn fitting(area: Rect, side: usize) -> Self {
        let texels = |length: Coord, scale: u32| ((length - 1) >> scale) + 1;
        let scale = (0..Coord::BITS)
            .find(|&scale| texels(area.longest_side(), scale) <= side as Coord)
            .unwrap_or(0);
        let [width, height] =
            [area.width(), area.height()].map(|length| texels(length, scale) as usize);
        Self {
            corner: area.corner(),
            scale,
            width,
            height,
        }
    }

    pub fn area(&self) -> Rect {
        Rect::at(
            self.corner,
            (self.width as Coord) << self.scale,
            (self.height as Coord) << self.scale,
        )
    }

    /// The index of the texel that holds `cell`.
    pub fn index(&self, cell: Point) -> Option<usize> {
        let Point { x, y } = cell - self.corner;
        self.area()
            .contains(cell)
            .then(|| (y >> self.scale) as usize * self.width + (x >> self.scale) as usize)
    }
}

impl Cells {
    /// One byte a texel, row by row: 0 if it is empty, else from 1 for the sparsest to 255 for a full one.
    pub fn density(&self, viewport: &Viewport) -> Vec<u8> {
        let mut canvas = Canvas {
            viewport,
            area: viewport.area().shifted(-viewport.corner),
            texels: vec![0; viewport.width * viewport.height],
        };
        canvas.draw(&self.tree, self.level, self.corner - viewport.corner);
        canvas.texels
    }
}

/// Coordinates here count from the viewport's corner.
struct Canvas<'a> {
    viewport: &'a Viewport,
    area: Rect,
    texels: Vec<u8>,
}

/// For each byte, its bits as eight bytes of 0 or 255.
const SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = if (index / 8) >> (index % 8) & 1 != 0 {
            255
        } else {
            0
        };
        index += 1;
    }
    table
};

impl Canvas<'_> {
    fn draw(&mut self, tree: &Tree, level: u32, corner: Point) {
        let scale = self.viewport.scale;
        let Some(seen) = tree
            .bounds()
            .and_then(|bounds| bounds.shifted(corner).intersection(self.area))
        else {
            return;
        };
        if level <= scale {
            let (x, y) = (
                (seen.centre().x >> scale) as usize,
                (seen.centre().y >> scale) as usize,
            );
            let share = tree
                .population()
                .unbounded_shr((2 * scale).saturating_sub(8))
                .clamp(1, 255) as u8;
            let texel = &mut self.texels[y * self.viewport.width + x];
            *texel = texel.saturating_add(share);
        } else if let Tree::Leaf(leaf) = tree {
            self.draw_leaf(leaf, corner);
        } else {
            for (quadrant, child) in tree.children().iter().enumerate() {
                self.draw(child, level - 1, corner + child_offset(level, quadrant));
            }
        }
    }

    /// A block of the leaf goes whole to the texel that holds its middle.
    fn draw_leaf(&mut self, leaf: &Leaf, corner: Point) {
        let Viewport {
            scale,
            width,
            height,
            ..
        } = *self.viewport;
        let blocks = 1 << (LEAF_LEVEL - scale);
        let [left, top] =
            [corner.x, corner.y].map(|start| ((start + (1 << scale >> 1)) >> scale) as isize);
        let visible = |start: isize, limit: usize| {
            (-start).clamp(0, blocks)..(limit as isize - start).clamp(0, blocks)
        };
        let columns = visible(left, width);
        if columns.is_empty() {
            return;
        }
        for y in visible(top, height) {
            let shades = block_row(leaf, scale, y as usize);
            let first = (top + y) as usize * width + (left + columns.start) as usize;
            self.texels[first..][..columns.len()]
                .copy_from_slice(&shades[columns.start as usize..columns.end as usize]);
        }
    }
}

/// The shades of one row of the leaf's blocks of side `2^scale`.
fn block_row(leaf: &Leaf, scale: u32, y: usize) -> [u8; 64] {
    let mut shades = [0; 64];
    let shade = |count: u32| ((count * 255).div_ceil(1 << (2 * scale))) as u8;
    let rows = &leaf.rows[y << scale..][..1 << scale];
    // Counts one block out of each byte, for every byte at once.
    let counts = |mask: u8| {
        rows.iter()
            .map(|row| bits_per_byte(row & u64::from_le_bytes([mask; 8])))
            .sum::<u64>()
    };
    match scale {
        0 => {
            for (eight, byte) in shades.chunks_exact_mut(8).zip(rows[0].to_le_bytes()) {
                eight.copy_from_slice(&SPREAD[usize::from(byte)]);
            }
        }
        1..=3 => {
            let (side, per_byte) = (1 << scale, 8 >> scale);
            for part in 0..per_byte {
                for (byte, count) in counts(u8::MAX >> (8 - side) << (side * part))
                    .to_le_bytes()
                    .into_iter()
                    .enumerate()
                {
                    shades[byte * per_byte + part] = shade(count.into());
                }
            }
        }
        4 => (0..4).for_each(|x| shades[x] = shade(leaf.blocks[4 * y + x].into())),
        _ => (0..2).for_each(|x| {
            shades[x] = shade(
                [0, 1, 4, 5]
                    .iter()
                    .map(|at| u32::from(leaf.blocks[8 * y + 2 * x + at]))
                    .sum(),
            )
        }),
    }
    shades
}
