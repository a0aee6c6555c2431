//! Parts: recognising them at rest and at work, and never recognising a wreck.

use itertools::{Itertools, iproduct};

use super::*;
use crate::life::analysis::objects::find_islands;
use crate::life::built_in::{BuiltInPattern, PART_VARIANTS, entries_of};
use crate::life::cells::Cells;
use crate::life::geometry::{Isometry, Rect};
use crate::life::testing::{evolve, parse_board, random_soup, seeded_rng};

/// Returns the inventory of a board, as the window makes it.
pub(super) fn inventory_with(board: &Board, catalogue: &PartCatalogue) -> Inventory {
    let (config, control) = (EngineConfig::default(), &Control::default());
    Inventory::from_survey(&survey_with_guns(board), board, catalogue, config, control).unwrap()
}

/// Returns the inventory of the library's parts on a board.
pub(super) fn inventory(board: &Board) -> Inventory {
    inventory_with(board, &PartCatalogue::default())
}

/// Returns the names of all the parts that are found on a board, in lower case.
fn part_names(board: &Board) -> Vec<String> {
    let parts = inventory(board).parts.into_iter();
    parts
        .map(|placed| placed.part.name.to_lowercase())
        .collect()
}

/// Asserts that a board holds the parts that `expected` lists, and otherwise only ships.
#[track_caller]
pub(super) fn assert_machine(board: &Board, expected: &str) {
    let found = inventory(board);
    let generation = board.generation;
    assert_eq!(
        PartTally::summary(&found.tallies()),
        expected,
        "{generation}"
    );
    let others = Census::from_objects(&found.rest.objects).summary(9);
    let active = found.rest.active.population();
    assert!(
        found.has_only_parts_and_ships(),
        "{generation}: {others}; {active}"
    );
}

/// Returns the names of the library's guns and bare eaters, reflectors and conduits.
pub(super) fn bare_parts() -> impl Iterator<Item = &'static str> {
    let groups = ["Guns", "Eaters", "Reflectors", "Conduits"].map(entries_of);
    let names = groups.into_iter().flatten().map(|entry| entry.name);
    names.filter(|name| !name.contains(" with "))
}

/// Returns the machine with the library's `part` added 60 cells ahead of the first glider that it
/// has let go, so that the gliders of that stream arrive as in the library's example.
pub(super) fn with_part_ahead(machine: &Board, part: &str) -> Board {
    let example = library_pattern(&format!("{part} with glider"));
    let input = survey(&example).objects;
    let input = input
        .iter()
        .find(|it| it.kind() == ObjectKind::Ship)
        .unwrap();
    let input: Cells = input.cells_at(0).collect();
    let (now, much_later) = (machine.generation, evolve(machine, 2000));
    let progress = |ship: &Object| {
        let (place, heading) = (ship.area_at(now).centre(), ship.species.orbit.shift);
        place.x * heading.x + place.y * heading.y
    };
    let mut ships = survey(machine).objects;
    ships.retain(|it| it.kind() == ObjectKind::Ship && it.is_intact_on(&much_later));
    let first = ships.into_iter().max_by_key(progress).unwrap();
    let corner = |cells: &Cells| cells.bounds().unwrap().corner();
    for (isometry, delay) in iproduct!(Isometry::all(), 240..244) {
        let arriving: Cells = first.cells_at(now + delay).collect();
        let wanted = input.transformed(isometry);
        if arriving.moved_to_origin() == wanted.moved_to_origin() {
            let bare = example.cells.without(&input).transformed(isometry);
            let placed = bare.shifted(corner(&arriving) - corner(&wanted));
            return machine.with_cells(&machine.cells.union(&placed));
        }
    }
    panic!("some orientation of {part} takes the glider")
}

/// Returns a gun whose stream passes these parts in turn, once the stream has reached the last.
pub(super) fn machine(gun: &str, parts: &[&str]) -> Board {
    let firing = evolve(&library_pattern(gun), 300);
    let extend = |board, part: &&str| evolve(&with_part_ahead(&board, part), 400);
    parts.iter().fold(firing, extend)
}

#[test]
fn every_part_is_found_in_any_orientation_and_phase_with_the_cells_that_it_has() {
    for name in bare_parts() {
        for (index, isometry) in (0..).zip(Isometry::all()) {
            let start = library_pattern(name).transformed(isometry);
            let start = start.shifted(Point::new(37 * index - 150, 11 * index - 40));
            let board = evolve(&start, 43 * index as u64);
            let found = inventory(&board);
            let [placed] = &found.parts[..] else {
                panic!("{name} {index}: {:?}", part_names(&board))
            };
            assert!(
                placed.part.name.eq_ignore_ascii_case(name),
                "{name} {index}"
            );
            assert!(found.has_only_parts_and_ships(), "{name} {index}");
            assert_eq!(found.part_at(placed.area().corner(), 0), Some(placed));
            assert_eq!(found.part_at(placed.area().grown(2).corner(), 1), None);

            let later = evolve(&board, 301);
            let own = placed.cells_at(later.generation);
            assert!(placed.area().covers(own.bounds().unwrap()));
            assert!(own.without(&later.cells).is_empty(), "{name} {index}");
            let others = survey(&later.with_cells(&later.cells.without(&own)));
            assert!(others.active.is_empty(), "{name} {index}");
            assert!(
                others
                    .objects
                    .iter()
                    .all(|it| it.kind() == ObjectKind::Ship)
            );
        }
    }
}

#[test]
fn a_part_with_a_long_period_is_found_in_every_phase() {
    let (config, control) = (EngineConfig::default(), &Control::default());
    let catalogue = &PartCatalogue::default();
    let guns = entries_of("Guns").iter().map(|entry| entry.name);
    for name in guns.chain(["Centinal", "Gabriel's p138", "Achim's p144", "60P312"]) {
        let mut board = library_pattern(name);
        for _ in 0..inventory(&board).parts[0].part.period() {
            let found = Inventory::from_board(&board, None, catalogue, config, control).unwrap();
            let found = found.unwrap_or_default().parts;
            let is_itself = |it: &PlacedPart| it.part.name.eq_ignore_ascii_case(name);
            assert!(
                found.len() == 1 && is_itself(&found[0]),
                "{name} {}",
                board.generation
            );
            board = evolve(&board, 1);
        }
    }
}

#[test]
fn a_gun_works_without_the_ships_that_have_left_it() {
    for entry in entries_of("Guns") {
        let start = library_pattern(entry.name);
        let placed = &inventory(&start).parts[0];
        let PatternClass::Gun(gun) = identity(&start).class else {
            panic!("{} is a gun", entry.name)
        };
        assert_eq!(gun.name, Some(entry.name));
        assert_eq!(placed.part.output.summary(2), gun.output.summary(2));
        for phase in 0..gun.period {
            let cells = placed.cells_at(phase);
            let later = evolve(&start.with_cells(&cells), 2 * gun.period);
            assert!(
                cells.without(&later.cells).is_empty(),
                "{} {phase}",
                entry.name
            );
        }
    }
}

#[test]
fn every_eater_and_reflector_is_found_all_through_its_work() {
    let groups = ["Eaters", "Reflectors"].map(entries_of);
    let names = groups.into_iter().flatten().map(|entry| entry.name);
    let mut missed = Vec::new();
    for example in names.chain(["NW31 with Herschel", "MWSS-to-glider with MWSS"]) {
        let Some((name, _)) = example.split_once(" with ") else {
            continue;
        };
        let mut board = library_pattern(example);
        for _ in 0..100 {
            if part_names(&board) != [name.to_lowercase()] {
                missed.push((example, board.generation));
            }
            board = evolve(&board, 1 + board.generation / 70 * 3);
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn every_conduit_of_a_running_track_is_found() {
    // Without its eater, this gun is not the library's, but only a loop of two conduits.
    let gun = library_pattern("Simkin glider gun");
    let two_barrels = gun.with_cells(&gun.cells.outside(Rect::at(Point::new(0, 17), 40, 4)));
    for generation in (240..360).step_by(3) {
        let found = inventory(&evolve(&two_barrels, generation));
        assert_eq!(
            PartTally::summary(&found.tallies()),
            "2 × B60",
            "{generation}"
        );
        assert_eq!(found.rest.guns[0].gun.label(), "period-120 gun");
    }
}

#[test]
fn a_machine_reads_as_its_parts_in_every_phase() {
    for (gun, period) in [
        ("Period-60 gun", 60),
        ("New gun", 46),
        ("Period-45 gun", 45),
    ] {
        let mut board = machine(gun, &["Snark", "Snark", "Eater 1"]);
        let expected = format!("1 {}, 2 Snarks and 1 × eater 1", gun.to_lowercase());
        for _ in 0..period {
            assert_machine(&board, &expected);
            board = evolve(&board, 1);
        }
        let identity = identity(&board);
        assert_eq!(identity.summary(), format!("oscillator, period {period}"));
        assert_eq!((identity.contents(), identity.name), (Some(expected), None));
    }
}

#[test]
fn a_part_is_found_in_the_closest_stream_that_it_can_take() {
    for (name, spacing) in [
        ("Snark", 43),
        ("P8 bouncer", 24),
        ("Eater 1", 15),
        ("Buckaroo", 30),
    ] {
        let mut start = library_pattern(&format!("{name} with glider"));
        start.generation = 10_000;
        let bare = inventory(&start).parts[0].cells_at(start.generation);
        let input = survey(&start.with_cells(&start.cells.without(&bare)));
        let earlier = (0..30).map(|index| start.generation - index * spacing);
        let stream = earlier.flat_map(|generation| input.objects[0].cells_at(generation));
        let start = start.with_cells(&bare.union(&stream.collect()));
        for elapsed in 3 * spacing..4 * spacing {
            let found = part_names(&evolve(&start, elapsed));
            assert_eq!(found, [name.to_lowercase()], "{elapsed}");
        }
    }
}

#[test]
fn every_form_of_the_snark_turns_a_glider_and_is_a_snark_all_the_while() {
    let open = |entry: &BuiltInPattern| entry.open(None).unwrap().board;
    let mut forms = vec![library_pattern("Snark").cells];
    for (bare, with_input) in PART_VARIANTS.iter().tuples() {
        assert_eq!(with_input.claim, "turns a glider by 90 degrees");
        let (bare, start) = (open(bare), open(with_input));
        let heading = |board: &Board| {
            assert!(bare.cells.without(&board.cells).is_empty());
            let ship = repeating(&board.with_cells(&board.cells.without(&bare.cells)));
            assert_eq!(ship.name, Some("glider"));
            ship.cycle.shift
        };
        assert_eq!(heading(&start).dot(heading(&evolve(&start, 200))), 0);
        for generation in (0..100).step_by(3) {
            assert_machine(&evolve(&start, generation), "1 Snark");
        }
        let turned = bare.transformed(Isometry::CLOCKWISE);
        assert_eq!(identity(&turned).name.as_deref(), Some("Snark"));
        assert!(!forms.contains(&bare.cells));
        forms.push(bare.cells);
    }
    assert_eq!(forms.len(), 4);
}

#[test]
fn a_gun_and_the_reflector_in_its_stream_are_not_one_gun() {
    let start = machine("Period-60 gun", &["Snark"]);
    for elapsed in (0..60).step_by(7) {
        assert_machine(&evolve(&start, elapsed), "1 period-60 gun and 1 Snark");
    }
}

#[test]
fn a_part_that_lacks_an_island_or_is_wrecked_is_not_named() {
    for name in bare_parts() {
        let whole = library_pattern(name);
        let islands = find_islands(&whole.cells);
        let later = evolve(&whole, 1);
        let is_lasting = |island: &&Vec<Point>| island.iter().all(|&it| later.cells.contains(it));
        for island in islands
            .iter()
            .filter(is_lasting)
            .filter(|it| it.len() >= 4)
            .take(3)
        {
            let broken = whole.with_cells(&whole.cells.without(&island.iter().copied().collect()));
            assert!(
                !part_names(&broken).contains(&name.to_lowercase()),
                "{name}"
            );
        }
    }
    let snark = library_pattern("Snark");
    let glider = library_pattern("Snark with glider")
        .cells
        .without(&snark.cells);
    let astray = snark.with_cells(&snark.cells.union(&glider.shifted(Point::new(1, 0))));
    assert_eq!(part_names(&astray), ["snark"]);
    let is_hit = |board: &Board| !snark.cells.without(&board.cells).is_empty();
    let boards = (0..200).map(|generation| evolve(&astray, generation));
    let wrecks = boards.skip_while(|board| !is_hit(board)).collect_vec();
    assert!(wrecks.len() > 100 && wrecks.iter().all(is_hit));
    for wreck in wrecks.iter().step_by(3) {
        assert!(!part_names(wreck).contains(&"snark".to_owned()));
    }
}

#[test]
fn common_and_named_objects_stay_as_they_are() {
    let ash = library_pair("Eater 1", "block", 20, 0);
    let found = inventory(&ash);
    assert_eq!(found.tallies(), []);
    let objects = Census::from_objects(&found.rest.objects);
    assert_eq!(objects.summary(2), "1 block, 1 × eater 1");
    assert!(found.part_at(Point::ORIGIN, 0).unwrap().is_ordinary_object);

    for entry in entries_of("Oscillators")
        .iter()
        .chain(entries_of("Spaceships"))
    {
        let board = evolve(&library_pattern(entry.name), 5);
        let counted = inventory(&board).tallies();
        let is_itself = |tally: &PartTally| tally.part.name.eq_ignore_ascii_case(entry.name);
        assert!(counted.iter().all(is_itself), "{}", entry.name);
    }
    assert_machine(&evolve(&library_pattern("Centinal"), 17), "1 centinal");
}

#[test]
fn random_boards_have_no_parts() {
    for seed in 0..24 {
        let start = random_soup(&mut seeded_rng(seed), Rect::centred(120, 120), Rule::LIFE);
        assert_eq!(inventory(&evolve(&start, 5 * seed * seed)).tallies(), []);
    }
}

#[test]
fn a_name_holds_only_where_the_part_works_as_in_life() {
    let under = |name, rule: &str| library_pattern(name).with_rule(rule.parse().unwrap());
    for rule in ["LifeHistory", "B3/S23:T200,200", "B3/S23:P200,200"] {
        assert_eq!(part_names(&under("Snark", rule)), ["snark"], "{rule}");
    }
    assert_eq!(part_names(&under("Eater 2", "B3/S238")), ["eater 2"]);
    // The Snark is a still life under this rule too, but no glider flies.
    let snark = under("Snark", "B/S23");
    assert_eq!(evolve(&snark, 1).cells, snark.cells);
    assert_eq!(part_names(&snark), [""; 0]);
    assert_eq!(part_names(&under(GOSPER_GUN, "B36/S23")), [""; 0]);
}

#[test]
fn a_pattern_of_the_players_is_recognised_once_it_is_learnt() {
    let learn = |catalogue: &PartCatalogue, name, board: &Board| {
        let config = EngineConfig::default();
        learn_part(catalogue, name, board, config, &Control::default()).unwrap()
    };
    let library = PartCatalogue::default();
    for name in [
        "Snark",
        "pulsar",
        "block",
        "loafer",
        "Lidka",
        "Period-60 gun",
    ] {
        assert!(
            learn(&library, "", &library_pattern(name)).is_none(),
            "{name}"
        );
    }
    let simkin = library_pattern("Simkin glider gun");
    let gun = simkin.with_cells(&simkin.cells.outside(Rect::at(Point::new(0, 17), 40, 4)));
    let frame = beside(&library_pattern("Eater 2"), &parse_board("2o$2o!"), 12, 3);
    let with_gun = learn(&library, "Two barrels", &gun).unwrap();
    let catalogue = learn(&with_gun, "", &frame).unwrap();
    assert!(learn(&catalogue, "Again", &gun).is_none());

    let both = beside(&gun, &frame, 0, -90).transformed(Isometry::CLOCKWISE);
    let found = inventory_with(&evolve(&both, 77), &catalogue);
    let summary = PartTally::summary(&found.tallies());
    assert_eq!(summary, "1 Two barrels and 1 unnamed 23-cell part");
    assert!(found.has_only_parts_and_ships());
}

#[test]
fn identify_names_parts_and_other_built_in_patterns() {
    let growers = entries_of("Puffers and more")
        .iter()
        .map(|entry| entry.name);
    let puffers = growers.filter(|name| name.contains("rake") || *name == "Blinker puffer");
    for name in bare_parts().chain(puffers).chain(["R-pentomino"]) {
        let age = if name == "R-pentomino" { 0 } else { 7 };
        let board = evolve(&library_pattern(name).transformed(Isometry::FLIP_X), age);
        let identity = identity(&board);
        assert_eq!(identity.contents(), None, "{name}");
        assert!(identity.name.expect(name).eq_ignore_ascii_case(name));
    }
    let with_glider = identity(&library_pattern("Snark with glider"));
    assert_eq!(with_glider.contents().as_deref(), Some("1 Snark"));
    assert_eq!(with_glider.name, None);
    assert_eq!(identity(&library_pair("Snark", "block", 40, 0)).name, None);
}

#[test]
fn an_object_without_a_name_is_described_and_never_called_by_its_code() {
    let snark = library_pattern("Snark");
    let summary = "2 × eater 1, 1 block, 1 unnamed 31-cell still life";
    assert_eq!(census_summary(&snark), summary);
    let eaten = survey(&machine(GOSPER_GUN, &["Eater 1"]));
    let species = &eaten.objects[0].species;
    assert_eq!(species.title(), "unnamed oscillator, period 30");
    assert_eq!(species.noun(), "unnamed period-30 oscillator");
    let slow_ship = Velocity {
        shift: Point::new(8, -8),
        period: 96,
    };
    assert_eq!(slow_ship.noun(), "c/12 diagonal spaceship");
}

#[test]
fn an_apgcode_is_kept_in_the_notes_but_its_prefix_is_not_believed() {
    let opened = crate::life::format::read(&b"xp999_153"[..], None, &Control::default()).unwrap();
    assert_eq!(opened.notes.name, "");
    assert_eq!(opened.notes.description().join(""), "xp999_153");
}
