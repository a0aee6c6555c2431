//! Tests of how each kind of board joins its edges, and of its notation.

use super::*;
use crate::life::rule::Rule;
use crate::life::testing::{random_soup, seeded_rng};

/// Each board with the ring of cells just outside it, clockwise from the top left corner. The
/// board's own cells are lettered in reading order, and a dot is a cell that is always dead.
const RINGS: [(&str, &str); 10] = [
    ("P4,3", "...... ... ...... ..."),
    ("T4,3", "LIJKLI AEI ADCBAD LHD"),
    ("T4+1,3", "KLIJKL AEI BADCBA LHD"),
    ("T4,3+1", "HIJKLA EIA EDCBAL HDL"),
    ("K4*,3", "ILKJIL AEI DABCDA LHD"),
    ("K4,3*", "DIJKLA IEA IDCBAL DHL"),
    ("K4*+1,3", "LKJILK AEI CDABCD LHD"),
    ("K3,4*+1", "LJKLJ GDAJ GCBAI LCFI"),
    ("C4,3", "ALKJID IEA LABCDI DHL"),
    ("S3", "AADGC GHI IIFCG CBA"),
];

/// Parses a board that must be valid.
fn topology(text: &str) -> Topology {
    Topology::parse(text).unwrap()
}

/// Returns the cells just within one side of `area`, from its left or its top end.
fn cells_along(area: Rect, side: Side) -> Vec<Point> {
    let is_on_side = |cell: &Point| match side {
        Side::Top => cell.y == area.top,
        Side::Right => cell.x == area.right - 1,
        Side::Bottom => cell.y == area.bottom - 1,
        Side::Left => cell.x == area.left,
    };
    area.cells().filter(is_on_side).collect()
}

#[test]
fn the_ring_round_a_board_folds_onto_the_right_cells() {
    for (text, expected) in RINGS {
        let board = topology(text);
        let letter = |cell: &Point| {
            let mut letters = board.area().cells().zip('A'..);
            let found = letters.find(|&(own, _)| Some(own) == board.fold(*cell));
            found.map_or('.', |(_, letter)| letter)
        };
        let [top, right, bottom, left] =
            Side::ALL.map(|side| cells_along(board.area().grown(1), side));
        let between_corners = 1..right.len() - 1;
        let ring: [String; 4] = [
            top.iter().map(letter).collect(),
            right[between_corners.clone()].iter().map(letter).collect(),
            bottom.iter().rev().map(letter).collect(),
            left[between_corners].iter().rev().map(letter).collect(),
        ];
        assert_eq!(ring.join(" "), expected, "{text}");
    }
}

#[test]
fn each_edge_agrees_with_folding() {
    for (text, _) in RINGS {
        let board = topology(text);
        for side in Side::ALL {
            let outside = cells_along(board.area().grown(1), side);
            for (place, &cell) in outside[1..outside.len() - 1].iter().enumerate() {
                let mut expected = None;
                if let EdgeKind::Joined {
                    to,
                    is_reversed,
                    shift,
                } = board.edge(side)
                {
                    let mut arrivals = cells_along(board.area(), to);
                    let length = arrivals.len() as Coord;
                    arrivals.rotate_left(shift.rem_euclid(length) as usize);
                    if is_reversed {
                        arrivals.reverse();
                    }
                    expected = Some(arrivals[place]);
                }
                assert_eq!(board.fold(cell), expected, "{text}, {side:?}");
            }
        }
    }
    assert_eq!(topology("T0,9").edge(Side::Left), EdgeKind::Unbounded);
    assert_eq!(topology("P0,9").edge(Side::Top), EdgeKind::Dead);
}

#[test]
fn an_unrolled_board_shows_what_each_cell_folds_onto() {
    let area = Rect::at(Point::new(-11, -9), 25, 20);
    let finite = RINGS.map(|(text, _)| text);
    for text in finite.into_iter().chain(["T0,5", "P5,0"]) {
        let topology = topology(text);
        let board = random_soup(&mut seeded_rng(1), area, Rule::LIFE.with_topology(topology));
        let unrolled = board.unrolled(area, 20);
        for cell in area.cells() {
            let is_alive = topology
                .fold(cell)
                .is_some_and(|on| board.cells.contains(on));
            assert_eq!(unrolled.contains(cell), is_alive, "{text}, {cell:?}");
        }
    }
}

#[test]
fn every_board_has_one_canonical_form() {
    for (text, _) in RINGS {
        assert_eq!(topology(text).to_string(), format!(":{text}"));
    }
    for (text, canonical) in [
        ("t4+5,3", ":T4+1,3"),
        ("T4,3-5", ":T4,3-2"),
        ("T4+4,3", ":T4,3"),
        ("T4+1", ":T4+1,4"),
        ("K4,3", ":K4,3*"),
        ("k4*", ":K4*,4"),
        ("K4*-2,3", ":K4*+1,3"),
        ("K5*+1,3", ":K5*,3"),
        ("c4", ":C4,4"),
        ("T0", ""),
    ] {
        assert_eq!(topology(text).to_string(), canonical);
    }
}

#[test]
fn an_impossible_board_is_refused_with_its_cause() {
    for (text, cause) in [
        ("T4+1,3+1", "only one pair"),
        ("T4+1,0", "side of 0"),
        ("K0*+1,4", "side of 0"),
        ("S0", "side of 0"),
        ("K4*,3*", "one twist"),
        ("K4*,4+1", "along its twist"),
        ("K4+1*,4", "comes last"),
        ("C4+1,4", "can have a shift"),
        ("T4*,3", "only a Klein bottle"),
        ("S4,5", "one size"),
        ("T+4,4", "whole numbers"),
        ("T2000000001,1", "limit"),
        ("é", "kind of board"),
    ] {
        let message = Topology::parse(text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
