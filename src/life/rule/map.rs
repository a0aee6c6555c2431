//! MAP rules, which spell out their whole table in base 64, and so need have no symmetry.
//!
//! The table has a bit for each state of the cell and its neighbours. Those are read as a number,
//! row by row from the north-west, which is the highest bit. The text's length gives the lattice.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::lattice::Lattice;
use super::life_like::LifeLike;
use super::table::{CENTRE, NEIGHBOURHOODS, Neighbourhood, Table};

/// What the text starts with, in any case.
pub const PREFIX: &str = "MAP";
const LATTICES: [Lattice; 3] = [Lattice::Moore, Lattice::Hexagonal, Lattice::VonNeumann];
/// Golly writes no padding, and other programs do.
const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The bytes of a lattice's table.
fn table_bytes(lattice: Lattice) -> usize {
    (1 << (lattice.size() + 1)) / 8
}

/// The place in the table of a state of the 3x3 square.
fn place(cells: Neighbourhood, lattice: Lattice) -> usize {
    let seen = lattice.neighbours() | CENTRE;
    let mut place = 0;
    for bit in (0..9).filter(|bit| seen >> bit & 1 != 0) {
        place = 2 * place + (cells >> bit & 1);
    }
    place
}

/// Reads what follows [`PREFIX`]. The error is the cause.
pub fn parse(text: &str) -> Result<LifeLike, String> {
    let refusal = || "a MAP rule has 86, 22 or 6 signs of base 64 after MAP".to_owned();
    let bytes = BASE_64.decode(text).map_err(|_| refusal())?;
    let fits = |lattice: &Lattice| table_bytes(*lattice) == bytes.len();
    let lattice = LATTICES.into_iter().find(fits).ok_or_else(refusal)?;
    let written = Table::from_fn(|cells| {
        let place = place(cells, lattice);
        bytes[place / 8] << (place % 8) & 0x80 != 0
    });
    Ok(LifeLike { written, lattice })
}

/// The whole text, with its prefix.
pub fn text(rule: &LifeLike) -> String {
    let mut bytes = vec![0_u8; table_bytes(rule.lattice)];
    for cells in (0..NEIGHBOURHOODS).filter(|&cells| rule.written.lives(cells)) {
        let place = place(cells, rule.lattice);
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    format!("{PREFIX}{}", BASE_64.encode(bytes))
}
