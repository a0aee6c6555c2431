//! Catagolue's soups, so that whatever is found here can be looked up there.
//!
//! A soup is the SHA-256 of its seed and its number, read as 16 rows of 16 cells. A symmetric soup
//! has those as its lower right quarter, and turned or mirrored copies above and to the left.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::life::board::Board;
use crate::life::cells::Builder;
use crate::life::geometry::{Coord, Point, Rect, Turn};
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::Rule;
use crate::life::seeding::Symmetry;

/// The side of the square that a hash fills.
const SIDE: usize = 16;
/// The side of the square that holds a soup of any symmetry.
pub const SOUP_SIDE: usize = 2 * SIDE;

/// The rows of a soup, each with its left column as the lowest bit. One without symmetry lies in
/// the middle.
pub type SoupRows = [u64; SOUP_SIDE];

/// One of Catagolue's symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    /// What Catagolue calls it.
    pub name: &'static str,
    /// The turns and reflections that it has.
    pub kind: Symmetry,
    /// Whether the copies share a middle column, which makes the width odd.
    pub has_middle_column: bool,
    /// Whether they share a middle row.
    pub has_middle_row: bool,
}

impl SoupSymmetry {
    /// No symmetry.
    pub const C1: Self = Self::new("C1", Symmetry::None, false, false);

    /// All that can be seeded. The first of each kind is what its plain name stands for.
    pub const ALL: [Self; 10] = [
        Self::C1,
        Self::new("D2_+2", Symmetry::Mirror, false, false),
        Self::new("D2_+1", Symmetry::Mirror, false, true),
        Self::new("C2_4", Symmetry::TwoFold, false, false),
        Self::new("C2_2", Symmetry::TwoFold, false, true),
        Self::new("C2_1", Symmetry::TwoFold, true, true),
        Self::new("C4_4", Symmetry::FourFold, false, false),
        Self::new("C4_1", Symmetry::FourFold, true, true),
        Self::new("D8_4", Symmetry::EightFold, false, false),
        Self::new("D8_1", Symmetry::EightFold, true, true),
    ];

    const fn new(
        name: &'static str,
        kind: Symmetry,
        has_middle_column: bool,
        has_middle_row: bool,
    ) -> Self {
        Self {
            name,
            kind,
            has_middle_column,
            has_middle_row,
        }
    }

    /// The one of this kind that has even sides.
    pub fn of_kind(kind: Symmetry) -> Self {
        let mut all = Self::ALL.into_iter();
        all.find(|known| known.kind == kind).unwrap_or(Self::C1)
    }

    /// The turns about the middle that make the copies, the quarter itself among them.
    fn turns(self) -> Vec<Turn> {
        match self.kind {
            Symmetry::None => vec![Turn::NONE],
            Symmetry::Mirror => vec![Turn::NONE, Turn::FLIP_Y],
            Symmetry::TwoFold => vec![Turn::NONE, Turn::HALF],
            Symmetry::FourFold => {
                vec![Turn::NONE, Turn::CLOCKWISE, Turn::HALF, Turn::ANTICLOCKWISE]
            }
            Symmetry::EightFold => Turn::all().collect(),
        }
    }
}

/// The text is no name of a symmetry.
#[derive(Debug, thiserror::Error)]
#[error(
    "the symmetries are none (C1), mirror (D2_+2, D2_+1), two-fold (C2_4, C2_2, C2_1), \
     four-fold (C4_4, C4_1) and eight-fold (D8_4, D8_1)"
)]
pub struct UnknownSymmetry;

impl FromStr for SoupSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_named = |known: &Self| {
            text.eq_ignore_ascii_case(known.name) || text.eq_ignore_ascii_case(known.kind.name())
        };
        Self::ALL.into_iter().find(is_named).ok_or(UnknownSymmetry)
    }
}

impl Serialize for SoupSymmetry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for SoupSymmetry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(serde::de::Error::custom)
    }
}

/// An endless series of soups, numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// Any text.
    pub seed: String,
    /// That of each soup.
    pub symmetry: SoupSymmetry,
}

impl Series {
    /// A series that nobody has searched yet. Its seed has the form that Catagolue's have.
    pub fn fresh(symmetry: SoupSymmetry) -> Self {
        use rand::distr::{Alphabetic, Distribution};
        const LETTERS: usize = 12;
        let letters = Alphabetic.sample_iter(rand::rng()).take(LETTERS);
        let letters: String = letters.map(char::from).collect();
        Self {
            seed: format!("k_{letters}"),
            symmetry,
        }
    }

    /// One of its soups.
    pub fn soup(&self, number: u64) -> Soup {
        Soup {
            series: self.clone(),
            number,
        }
    }

    /// The cells of one of its soups.
    pub(super) fn rows(&self, number: u64) -> SoupRows {
        let hash = Sha256::digest(format!("{}{number}", self.seed));
        let (pairs, _) = hash.as_chunks::<2>();
        let quarter = pairs
            .iter()
            .map(|&pair| u64::from(u16::from_be_bytes(pair).reverse_bits()));
        let mut rows = [0; SOUP_SIDE];
        if self.symmetry.kind == Symmetry::None {
            for (row, bits) in rows[SIDE / 2..].iter_mut().zip(quarter) {
                *row = bits << (SIDE / 2);
            }
            return rows;
        }
        let turns = self.symmetry.turns();
        for (y, bits) in (0..).zip(quarter) {
            for x in (0..SIDE as Coord).filter(|x| bits >> x & 1 != 0) {
                self.add_copies(Point::new(x, y), &turns, &mut rows);
            }
        }
        rows
    }

    /// Adds a live cell of the hash in each of its places.
    fn add_copies(&self, mut cell: Point, turns: &[Turn], rows: &mut SoupRows) {
        if self.symmetry.kind == Symmetry::EightFold && cell.x < cell.y {
            return;
        }
        // Catagolue lays this one symmetry on its side, except under the seeds of old searches.
        if self.symmetry.name == "C2_2" && !self.seed.starts_with("l_") {
            cell = Turn::TRANSPOSE.point(cell);
        }
        // Coordinates are doubled, so that a middle that lies between cells is a whole number too.
        let to_middle = Point::new(
            Coord::from(!self.symmetry.has_middle_column),
            Coord::from(!self.symmetry.has_middle_row),
        );
        for turn in turns {
            let doubled = turn.point(cell.times(2) + to_middle) - to_middle;
            let x = doubled.x / 2 + SIDE as Coord;
            let y = doubled.y / 2 + SIDE as Coord;
            rows[y as usize] |= 1 << x;
        }
    }
}

/// All that decides the cells of one soup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soup {
    /// The series that it is from.
    #[serde(flatten)]
    pub series: Series,
    /// Its place there.
    pub number: u64,
}

impl Soup {
    /// The soup under `rule`, in the middle of the board, and named after its seed and number.
    pub fn pattern(&self, rule: Rule) -> Pattern {
        let side = SOUP_SIDE as Coord;
        let mut builder = Builder::default();
        builder.add_rows(Point::ORIGIN, &self.series.rows(self.number));
        let drawn = builder.finish();
        // Not every symmetry fills the square, and a small bounded board has to hold what it can.
        let corner = match self.series.symmetry.kind {
            Symmetry::Mirror => Point::new(-side + SIDE as Coord / 2, -side / 2),
            _ => Rect::centred(side, side).corner(),
        };
        let board = Board {
            cells: drawn.shifted(corner),
            rule,
            ..Board::default()
        };
        Pattern::new(&board, Notes::named(&format!("Soup {self}")))
    }
}

impl fmt::Display for Soup {
    /// "17 of k_abc", with the symmetry if it has one.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} of {}", self.number, self.series.seed)?;
        if self.series.symmetry != SoupSymmetry::C1 {
            write!(out, " in {}", self.series.symmetry.name)?;
        }
        Ok(())
    }
}
