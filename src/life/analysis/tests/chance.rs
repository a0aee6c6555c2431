//! Parts that random cells may have left: when they count, and when they are ordinary objects.

use super::parts::{assert_machine, inventory_with, machine, with_part_ahead};
use super::*;
use crate::life::cells::Cells;
use crate::life::geometry::Rect;
use crate::life::testing::{evolve, parse_board};

/// Lists in words the parts that count on a board, which must be the same with a survey to hand and
/// without one.
#[track_caller]
fn counted_with(board: &Board, catalogue: &PartCatalogue) -> String {
    let config = EngineConfig::default();
    let unsurveyed = Inventory::from_board(board, None, catalogue, config, &Control::default());
    let summary = PartTally::summary(&inventory_with(board, catalogue).tallies());
    let tallies = unsurveyed.unwrap().unwrap_or_default().tallies();
    assert_eq!(PartTally::summary(&tallies), summary);
    summary
}

/// Lists in words the library's parts that count on a board.
#[track_caller]
fn counted(board: &Board) -> String {
    counted_with(board, &PartCatalogue::default())
}

#[test]
fn a_small_part_counts_alone_or_near_a_machine_but_not_in_ash() {
    for (title, phrase) in [("B60", "1 × B60"), ("Killer toads", "1 × killer toads")] {
        assert_eq!(counted(&library_pattern(title)), phrase);
        assert_eq!(counted(&library_pair(title, "beehive", 30, 0)), "");
    }
    let snark = library_pattern("Snark");
    for (title, both) in [
        ("B60", "1 Snark and 1 × B60"),
        ("Eater 1", "1 Snark and 1 × eater 1"),
    ] {
        let ash = library_pair(title, "beehive", 30, 0);
        assert_eq!(counted(&beside(&ash, &snark, 300, 300)), both);
        assert_eq!(counted(&beside(&ash, &snark, 100_000, 0)), "1 Snark");
    }
}

#[test]
fn an_eater_that_no_glider_has_reached_belongs_to_its_machine() {
    let board = with_part_ahead(&machine("Period-60 gun", &["Snark", "Snark"]), "Eater 1");
    let expected = "1 period-60 gun, 2 Snarks and 1 × eater 1";
    assert_machine(&board, expected);
    let with_litter = beside(&board, &library_pattern("beehive"), -2000, 0);
    assert_eq!(counted(&with_litter), expected);
}

#[test]
fn an_eater_in_a_stream_counts_in_every_phase_with_no_machine_near() {
    let example = library_pattern("Eater 1 with glider");
    let glider = example.cells.inside(Rect::at(Point::ORIGIN, 3, 3));
    let add = |cells: Cells, index| cells.union(&glider.shifted(Point::new(-8, -8).times(index)));
    let stream = example.with_cells(&(1..20).fold(example.cells.clone(), add));
    let start = beside(&stream, &library_pattern("beehive"), 60, 0);
    for generation in 32..64 {
        assert_eq!(counted(&evolve(&start, generation)), "1 × eater 1");
    }
}

#[test]
fn a_learnt_piece_of_ash_is_not_counted_in_other_ash() {
    let seed = beside(&parse_board("7o!"), &library_pattern("block"), 60, 0);
    let farm = evolve(&parse_board("7o!"), 20);
    let beehives = survey(&farm).objects;
    assert_eq!(beehives.len(), 4);
    let piece = farm.with_cells(&farm.cells.outside(beehives[0].area_at(20)));
    let (config, control) = (EngineConfig::default(), &Control::default());
    let learnt = learn_part(&PartCatalogue::default(), "", &piece, config, control);
    let catalogue = &learnt.unwrap().unwrap();

    assert_eq!(counted_with(&piece, catalogue), "1 unnamed 18-cell part");
    assert_eq!(counted_with(&farm, catalogue), "");
    for generation in 0..20 {
        assert_eq!(counted_with(&evolve(&seed, generation), catalogue), "");
    }
}
