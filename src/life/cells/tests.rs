use std::collections::HashSet;

use rand::RngExt;

use super::*;
use crate::life::geometry::Turn;
use crate::life::testing::{Rng, rng};

fn scatter(rng: &mut Rng) -> (Cells, HashSet<Point>) {
    let reach = [5, 70, 300][rng.random_range(0..3)];
    let mut point = || {
        Point::new(
            rng.random_range(-reach..reach),
            rng.random_range(-reach..reach),
        )
    };
    let (offset, points): (_, HashSet<_>) = (point(), (0..400).map(|_| point()).collect());
    (
        points
            .iter()
            .map(|&point| point - offset)
            .collect::<Cells>()
            .shifted(offset),
        points,
    )
}

fn set(cells: &Cells) -> HashSet<Point> {
    cells.points().collect()
}

#[test]
fn operations_agree_with_a_plain_set() {
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let ((one, one_set), (other, other_set)) = (scatter(rng), scatter(rng));
        assert_eq!(set(&one), one_set);
        assert_eq!(one.population(), one_set.len() as u128);
        assert_eq!(
            one.bounds(),
            one_set
                .iter()
                .map(|&point| Rect::cell(point))
                .reduce(Rect::union)
        );
        assert!(
            other_set
                .iter()
                .all(|point| one.contains(*point) == one_set.contains(point))
        );
        assert_eq!(set(&one.union(&other)), &one_set | &other_set);
        assert_eq!(set(&one.without(&other)), &one_set - &other_set);
        let area = other.bounds().unwrap().shifted(Point::new(3, -2));
        let inside = one_set
            .iter()
            .copied()
            .filter(|&point| area.contains(point))
            .collect();
        assert_eq!(set(&one.inside(area)), inside);
        assert_eq!(set(&one.outside(area)), &one_set - &inside);
        for turn in Turn::all() {
            assert_eq!(
                set(&one.turned(turn)),
                one_set.iter().map(|&point| turn.point(point)).collect()
            );
        }
    }
}

#[test]
fn equality_and_fingerprints_ignore_alignment() {
    for seed in 0..30 {
        let (cells, points) = scatter(&mut rng(seed));
        let realigned: Cells = points.into_iter().collect();
        assert_eq!(
            (&cells, cells.fingerprint()),
            (&realigned, realigned.fingerprint())
        );
        let moved = cells.shifted(Point::new(61, 0));
        assert!(cells != moved && cells.fingerprint() != moved.fingerprint());
    }
}

#[test]
fn a_vast_regular_set_is_edited_by_its_distinct_nodes() {
    let full = (LEAF_LEVEL + 1..=50).fold(Tree::leaf([u64::MAX; 64]), |tree, level| {
        Tree::branch(level, std::array::from_fn(|_| tree.clone()))
    });
    let cells = Cells::from_tree(full, 50, Point::ORIGIN);
    let strip = cells.without(&cells.shifted(Point::new(3, 0)));
    assert_eq!(strip.population(), 3 << 50);
    assert_eq!(strip, cells.inside(Rect::at(Point::ORIGIN, 3, 1 << 50)));
    assert!(Ledger::bytes_of(&strip) < 20_000);
}

#[test]
fn density_counts_the_cells_of_each_texel() {
    let (_, points) = scatter(&mut rng(4));
    let cells: Cells = points.iter().copied().collect();
    for scale in 0..=6 {
        let viewport = Viewport {
            corner: Point::new(-64, -64),
            scale,
            width: 100 >> scale,
            height: 90 >> scale,
        };
        let mut occupied = vec![false; viewport.width * viewport.height];
        points
            .iter()
            .filter_map(|&point| viewport.index(point))
            .for_each(|index| occupied[index] = true);
        assert_eq!(
            cells
                .density(&viewport)
                .iter()
                .map(|&shade| shade > 0)
                .collect::<Vec<_>>(),
            occupied
        );
    }
}

#[test]
fn a_lone_cell_shows_at_every_scale() {
    let cells: Cells = [Point::new(12_345, -77)].into_iter().collect();
    for scale in 14..62 {
        let viewport = Viewport {
            corner: Point::new(-2 << scale, -2 << scale),
            scale,
            width: 4,
            height: 4,
        };
        assert_eq!(
            cells
                .density(&viewport)
                .iter()
                .filter(|&&shade| shade > 0)
                .count(),
            1
        );
    }
}

#[test]
fn the_ledger_counts_shared_nodes_once() {
    let (cells, _) = scatter(&mut rng(1));
    let mut ledger = Ledger::default();
    ledger.add(&cells);
    ledger.add(&cells);
    assert_eq!(ledger.bytes(), Ledger::bytes_of(&cells));
    ledger.remove(&cells);
    ledger.remove(&cells);
    assert_eq!(ledger.bytes(), 0);
}
