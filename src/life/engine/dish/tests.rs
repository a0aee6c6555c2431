use super::*;
use crate::life::board::Board;
use crate::life::cells::Builder;
use crate::life::geometry::Point;
use crate::life::rule::Rule;
use crate::life::testing::{board, naive};

fn dish_with(rows: &[u64], frame: Frame) -> Dish {
    let mut dish = Dish::new(LifeLike::LIFE, EngineConfig::default());
    dish.flip(frame, rows).unwrap();
    dish
}

/// A frame whose second column and second row are the first of a tile.
fn across_a_corner(width: i32, height: i32) -> Frame {
    let before_corner = (SIDE / 2 * TILE) as i32 - 1;
    Frame::at(before_corner, before_corner, width, height)
}

#[test]
fn it_runs_as_the_naive_engine_does_across_the_corners_of_tiles() {
    let start = across_a_corner(3, 3);
    let mut dish = dish_with(&[0b110, 0b011, 0b010], start);
    for _ in 0..12 {
        dish.pass().unwrap();
    }
    let bounds = dish.cells().bounds_within(Plate::AREA).unwrap();
    let mut rows = Vec::new();
    dish.cells().read(bounds, &mut rows);
    let mut builder = Builder::default();
    let corner: Point = bounds.rect().corner() - start.rect().corner();
    builder.add_rows(corner, &rows);
    let found = Board::new(&builder.finish(), Rule::LIFE, dish.generation());
    assert!(found == naive(&board("b2o$2o$bo!"), 12 * PASS));
}

#[test]
fn a_glider_overflows_and_leaves_nothing_behind_a_clearing() {
    let mut dish = dish_with(&[0b010, 0b100, 0b111], Dish::middle(3));
    while dish.pass().is_ok() {}
    dish.clear();
    assert_eq!(dish.cells().bounds_within(Plate::AREA), None);
    assert!(dish.is_asleep());
}

#[test]
fn ash_comes_apart_where_it_never_comes_within_reach() {
    // The blinker lies three cells from the first block, but two in its other phase.
    let rows = [0b11_0001_1000, 0b11_0001_1000, 0b1, 0b1, 0b1];
    let mut dish = dish_with(&rows, across_a_corner(10, 5));
    assert_eq!(dish.repeats_within(1, 1), Ok(true));
    let mut groups = Vec::new();
    dish.take_apart(2, |rows| groups.push(rows.to_vec()))
        .unwrap();
    let block_and_blinker = vec![0b11_0000, 0b11_0000, 0b10, 0b10, 0b10];
    assert_eq!(groups, [block_and_blinker, vec![0b11, 0b11]]);
}
