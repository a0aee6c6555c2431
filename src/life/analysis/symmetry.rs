//! The turns and reflections under which a rule does the same.
//!
//! A grid of squares has eight and a grid of hexagons twelve, most of which shear the square cells
//! that stand for the hexagons. Both sets are the linear maps that take a cell's neighbours to its
//! neighbours. A MAP rule may have any part of its grid's set.

use std::cell::RefCell;

use crate::life::geometry::{Coord, Point};
use crate::life::rule::{ALL_ALIVE, LifeLike, Neighbourhood};

/// A linear map of the grid, by where it takes one step along each axis.
#[derive(Clone, Copy)]
pub struct GridMap {
    right: Point,
    down: Point,
}

impl GridMap {
    /// Those of a rule, with the one that changes nothing.
    pub fn all_of(rule: LifeLike) -> Vec<Self> {
        // Every code that is worked out asks for them, and finding them takes longer than that.
        thread_local! {
            static LATEST: RefCell<Option<(LifeLike, Vec<GridMap>)>> = const { RefCell::new(None) };
        }
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(known, _)| *known != rule);
            let (_, symmetries) = latest.get_or_insert_with(|| (rule, Self::find_all(rule)));
            symmetries.clone()
        })
    }

    fn find_all(rule: LifeLike) -> Vec<Self> {
        let neighbours = rule.lattice.neighbours();
        let mut symmetries = Vec::new();
        for right in offsets(neighbours) {
            for down in offsets(neighbours) {
                let map = Self { right, down };
                let keeps_grid = map.neighbourhood(neighbours) == Some(neighbours);
                // Life is known to have them all, and is the rule that must be quick.
                if keeps_grid && (rule == LifeLike::LIFE || map.keeps_outcomes(rule)) {
                    symmetries.push(map);
                }
            }
        }
        symmetries
    }

    /// Where a cell goes.
    pub fn point(self, cell: Point) -> Point {
        self.right.times(cell.x) + self.down.times(cell.y)
    }

    fn keeps_outcomes(self, rule: LifeLike) -> bool {
        let is_kept = |cells| {
            let mapped = self.neighbourhood(cells);
            // Only cells that the rule ignores can leave the square.
            mapped.is_none_or(|mapped| rule.written.lives(mapped) == rule.written.lives(cells))
        };
        (0..=ALL_ALIVE).all(is_kept)
    }

    /// Where cells of the 3x3 square go, if they stay in it.
    fn neighbourhood(self, cells: Neighbourhood) -> Option<Neighbourhood> {
        let mut mapped = 0;
        for offset in offsets(cells) {
            mapped |= bit_of(self.point(offset))?;
        }
        Some(mapped)
    }
}

/// The bit of the cell that lies this far from the centre, if it is in the 3x3 square.
pub fn bit_of(Point { x, y }: Point) -> Option<Neighbourhood> {
    (x.abs() <= 1 && y.abs() <= 1).then(|| 1 << (3 * (y + 1) + x + 1))
}

/// How far each of these cells lies from the centre.
fn offsets(cells: Neighbourhood) -> impl Iterator<Item = Point> {
    let bits = (0..9).filter(move |bit: &Coord| cells >> bit & 1 != 0);
    bits.map(|bit| Point::new(bit % 3 - 1, bit / 3 - 1))
}
