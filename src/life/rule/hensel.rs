//! Alan Hensel's letters for the arrangements of a cell's neighbours.

use std::sync::LazyLock;

use super::{ALL_ALIVE, CENTRE, Neighbourhood, neighbour_count};
use crate::life::geometry::{Point, Turn};

/// One arrangement for each letter, with 1 to 4 neighbours. An octal digit is a row.
/// With 5 to 7 neighbours, a letter names the arrangement of the dead ones.
const EXAMPLES: [(char, &[Neighbourhood]); 13] = [
    ('c', &[0o400, 0o500, 0o504, 0o505]),
    ('e', &[0o200, 0o240, 0o250, 0o252]),
    ('k', &[0o410, 0o412, 0o542]),
    ('a', &[0o600, 0o640, 0o710]),
    ('i', &[0o202, 0o700, 0o550]),
    ('n', &[0o401, 0o510, 0o704]),
    ('y', &[0o502, 0o514]),
    ('q', &[0o601, 0o641]),
    ('j', &[0o610, 0o612]),
    ('r', &[0o602, 0o650]),
    ('t', &[0o702]),
    ('w', &[0o611]),
    ('z', &[0o603]),
];

static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    for (letter, examples) in EXAMPLES {
        for cells in examples
            .iter()
            .flat_map(|&example| Turn::all().map(move |turn| turned(example, turn)))
        {
            letters[cells] = Some(letter);
            if neighbour_count(cells) < 4 {
                letters[cells ^ ALL_ALIVE ^ CENTRE] = Some(letter);
            }
        }
    }
    letters
});

fn turned(cells: Neighbourhood, turn: Turn) -> Neighbourhood {
    let moved = |bit: i128| turn.point(Point::new(bit % 3 - 1, bit / 3 - 1));
    (0..9)
        .filter(|bit| cells >> bit & 1 != 0)
        .map(moved)
        .map(|to| 1 << (3 * to.y + to.x + 4))
        .sum()
}

/// With 0 or 8 neighbours there is one arrangement and no letter.
pub fn letter(cells: Neighbourhood) -> Option<char> {
    LETTERS[cells & !CENTRE]
}

/// Every arrangement of `count` neighbours round a dead cell.
pub fn arrangements(count: u32) -> impl Iterator<Item = Neighbourhood> {
    (0..=ALL_ALIVE).filter(move |&cells| cells & CENTRE == 0 && neighbour_count(cells) == count)
}
