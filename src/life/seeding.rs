//! Random boards. A seed must give the same cells in every release: the generator, the order of
//! its words and the rounding of the density are all fixed, and a test pins them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::cells::{Builder, Cells};
use super::control::Control;
use super::error::{Error, Result};
use super::geometry::{Coord, Point, Rect, Turn};
use super::pattern::{Notes, Pattern};
use super::rule::Rule;
use super::text::grouped;

pub const MAX_SIDE: u32 = 65_536;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    #[default]
    None,
    Mirror,
    TwoFold,
    FourFold,
    EightFold,
}

impl Symmetry {
    pub const NAMED: [(Self, &str); 5] = [
        (Self::None, "none"),
        (Self::Mirror, "mirror"),
        (Self::TwoFold, "2-fold"),
        (Self::FourFold, "4-fold"),
        (Self::EightFold, "8-fold"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seeding {
    pub width: u32,
    pub height: u32,
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl Default for Seeding {
    fn default() -> Self {
        Self {
            width: 64,
            height: 64,
            density: 0.5,
            seed: 0,
            symmetry: Symmetry::None,
        }
    }
}

/// A seed that is short enough to read out.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

impl Seeding {
    /// Quarter turns need a square, so they use the shorter side.
    pub fn area(&self) -> Rect {
        let square = matches!(self.symmetry, Symmetry::FourFold | Symmetry::EightFold);
        let side = |length: u32| {
            if square {
                self.width.min(self.height)
            } else {
                length
            }
            .into()
        };
        Rect::centred(side(self.width), side(self.height))
    }

    pub fn pattern(&self, rule: Rule, control: &Control) -> Result<Pattern> {
        let board = Board {
            cells: self.cells(control)?,
            rule,
            generation: 0,
        };
        Ok(Pattern::new(
            &board,
            Notes::named(&format!("Random board, seed {}", self.seed)),
        ))
    }

    pub fn cells(&self, control: &Control) -> Result<Cells> {
        if self.width == 0 || self.height == 0 {
            return Err(Error::invalid("a random board is at least 1x1"));
        }
        if self.width.max(self.height) > MAX_SIDE {
            return Err(Error::TooLarge(format!(
                "the limit for a random board is {} cells a side",
                grouped(MAX_SIDE)
            )));
        }
        if !(0.0..=1.0).contains(&self.density) {
            return Err(Error::invalid(format!(
                "the density is a number from 0 to 1, not {}",
                self.density
            )));
        }
        let area = self.area();
        let (mut generator, mut builder) = (
            Xoshiro256PlusPlus::seed_from_u64(self.seed),
            Builder::default(),
        );
        let chance = (self.density * 65_536.0).round() as u32;
        for y in 0..area.height() {
            control.check()?;
            control.report(y as u64, area.height() as u64);
            for x in (0..area.width()).step_by(64) {
                let within = u64::MAX >> (64 - (area.width() - x).min(64));
                builder.add_bits(
                    Point::new(x, y),
                    random_bits(&mut generator, chance) & within,
                );
            }
        }
        Ok(self
            .made_symmetric(&builder.finish(), area.width(), area.height())
            .shifted(area.corner()))
    }

    /// Keeps one part of the cells, which start at the origin, and copies it over the rest.
    fn made_symmetric(&self, cells: &Cells, width: Coord, height: Coord) -> Cells {
        let whole = Rect::at(Point::ORIGIN, width, height);
        let part = |width, height| cells.inside(Rect::at(Point::ORIGIN, width, height));
        let with_copy = |part: Cells, turn: Turn| {
            part.union(&part.turned(turn).shifted(-turn.rect(whole).corner()))
        };
        let (half_width, half_height) = ((width + 1) / 2, (height + 1) / 2);
        match self.symmetry {
            Symmetry::None => cells.clone(),
            Symmetry::Mirror => with_copy(part(half_width, height), Turn::FLIP_X),
            Symmetry::TwoFold => with_copy(
                part(width, height / 2).union(&part(half_width, half_height)),
                Turn::HALF,
            ),
            Symmetry::FourFold => with_copy(
                with_copy(part(half_width, height / 2), Turn::CLOCKWISE),
                Turn::HALF,
            ),
            Symmetry::EightFold => {
                let wedge = with_copy(
                    below_diagonal(&part(half_width, half_height)),
                    Turn::TRANSPOSE,
                );
                with_copy(with_copy(wedge, Turn::FLIP_X), Turn::FLIP_Y)
            }
        }
    }
}

fn below_diagonal(cells: &Cells) -> Cells {
    let mut builder = Builder::default();
    cells.for_each_leaf(|corner, rows| {
        let kept = |y: usize| {
            !u64::MAX.unbounded_shl((corner.y + y as Coord + 1 - corner.x).clamp(0, 64) as u32)
        };
        builder.add_rows(
            corner,
            &std::array::from_fn::<_, 64, _>(|y| rows[y] & kept(y)),
        );
    });
    builder.finish()
}

/// Each bit is set with probability `chance / 65536`: every binary digit of it mixes in one random word.
fn random_bits(generator: &mut impl Rng, chance: u32) -> u64 {
    let start = if chance >= 65_536 { u64::MAX } else { 0 };
    (chance.trailing_zeros()..16).fold(start, |bits, digit| {
        if chance >> digit & 1 != 0 {
            bits | generator.next_u64()
        } else {
            bits & generator.next_u64()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(seeding: Seeding) -> Cells {
        seeding.cells(&Control::default()).unwrap()
    }

    #[test]
    fn seeds_keep_their_meaning() {
        let seeding = Seeding {
            width: 71,
            height: 33,
            density: 0.3,
            seed: 7,
            symmetry: Symmetry::None,
        };
        let checksum = |cells: Cells| {
            cells.points().fold(0, |sum, cell| {
                (sum * 31 + cell.x * 101 + cell.y) % 1_000_003
            })
        };
        let released = [-724_768, -74_655, -949_900, -424_590, -666_090];
        assert_eq!(
            Symmetry::NAMED.map(|(symmetry, _)| checksum(cells(Seeding {
                symmetry,
                ..seeding
            }))),
            released
        );
    }

    #[test]
    fn the_density_is_honoured() {
        for (density, range) in [
            (0.0, 0..1),
            (0.1, 900..1100),
            (0.5, 4800..5200),
            (1.0, 10_000..10_001),
        ] {
            assert!(
                range.contains(
                    &cells(Seeding {
                        width: 100,
                        height: 100,
                        density,
                        ..Seeding::default()
                    })
                    .population()
                )
            );
        }
    }

    #[test]
    fn symmetric_boards_are_symmetric_and_as_dense() {
        for (symmetry, turns) in [
            (Symmetry::Mirror, &[Turn::FLIP_X][..]),
            (Symmetry::TwoFold, &[Turn::HALF]),
            (Symmetry::FourFold, &[Turn::CLOCKWISE]),
            (Symmetry::EightFold, &[Turn::CLOCKWISE, Turn::FLIP_X]),
        ] {
            for side in [200, 201] {
                let cells = cells(Seeding {
                    width: side,
                    height: side,
                    symmetry,
                    ..Seeding::default()
                })
                .at_origin();
                assert!(
                    turns
                        .iter()
                        .all(|&turn| cells.turned(turn).at_origin() == cells),
                    "{symmetry:?}"
                );
                assert!(
                    (19_000..21_200).contains(&cells.population()),
                    "{symmetry:?}"
                );
            }
        }
    }
}
