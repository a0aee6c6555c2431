//! Which of the eight cells round a cell are its neighbours.

use super::table::{ALL_ALIVE, CENTRE, Neighbourhood};

/// The neighbours that a rule of range 1 looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// All eight.
    #[default]
    Moore,
    /// All but the north-east and the south-west. Slide each row half a cell to the left of the
    /// one above, and those six are the neighbours of a hexagon.
    Hexagonal,
    /// The four that share a side.
    VonNeumann,
}

impl Lattice {
    /// The neighbours, without the centre.
    pub fn neighbours(self) -> Neighbourhood {
        // Each octal digit is a row, the bottom one first, and its lowest bit is at the left.
        match self {
            Self::Moore => ALL_ALIVE & !CENTRE,
            Self::Hexagonal => 0o653,
            Self::VonNeumann => 0o252,
        }
    }

    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        self.neighbours().count_ones()
    }

    /// How many of the centre's neighbours are alive.
    pub fn count(self, cells: Neighbourhood) -> u32 {
        (cells & self.neighbours()).count_ones()
    }

    /// The letter that follows a rule's counts.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
