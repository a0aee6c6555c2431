//! Checks the claim of every built-in pattern, by working it out afresh from the cells.

use rayon::prelude::*;

use super::{BuiltInPattern, PATTERN_GROUPS, all_entries, find, search, search_key};
use crate::life::analysis::{
    Census, IDENTIFY_LIMIT, Identity, Object, ObjectKind, PartCatalogue, PatternClass, Survey,
    identify,
};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::geometry::{Isometry, Point, Rect};
use crate::life::testing::evolve;
use crate::life::text::parse_count;

/// A time in which any eater, reflector or conduit finishes its work. It is a multiple of the
/// period of each.
const RECOVERY_GENERATIONS: u64 = 1200;
/// The longest time that any conduit takes to put out its Herschel.
const MAX_CONDUIT_GENERATIONS: u64 = 256;
/// The time by which the gliders of a synthesis are rewound, to show that they could come from
/// afar.
const REWIND_GENERATIONS: u64 = 400;
/// An age at which a breeder's first cells are too few to hide how fast it grows.
const MATURE_BREEDER_AGE: u64 = 1 << 14;
/// A limit on the kinds of object in a summary, which is more than any claim lists.
const MAX_LISTED_KINDS: usize = 10;

/// Returns the board of the built-in pattern with this name.
fn open(name: &str) -> Board {
    find(name).unwrap().open(None).unwrap().board
}

/// Works out what kind of pattern a board holds, as `lifeboard identify` does.
fn identify_board(board: &Board) -> Identity {
    let config = EngineConfig::default();
    let known = &PartCatalogue::default();
    identify(board, IDENTIFY_LIMIT, known, config, &Control::default()).unwrap()
}

/// Returns the spaceships on a board, or `None` if it holds anything else.
fn only_ships(board: &Board) -> Option<Vec<Object>> {
    let config = EngineConfig::default();
    let survey = Survey::from_board(board, Survey::HORIZON, config, &Control::default()).unwrap();
    let are_ships = survey
        .objects
        .iter()
        .all(|it| it.kind() == ObjectKind::Ship);
    (are_ships && survey.active.is_empty()).then_some(survey.objects)
}

/// Returns each translated copy of `shape` that lies wholly within `cells`.
fn copies_within(shape: &Cells, cells: &Cells) -> Vec<Cells> {
    let first = shape.points().next().unwrap();
    let fits = |shift: &Point| shape.points().all(|cell| cells.contains(cell + *shift));
    let shifts = cells.points().map(|cell| cell - first).filter(fits);
    shifts.map(|shift| shape.shifted(shift)).collect()
}

/// Returns each Herschel, in any orientation, that touches no other cell.
fn herschels_within(cells: &Cells) -> Vec<Cells> {
    let herschel = open("Herschel").cells;
    let mut found = Vec::new();
    for isometry in Isometry::all() {
        for copy in copies_within(&herschel.transformed(isometry), cells) {
            let others = cells.without(&copy);
            let is_clear = |cell| others.inside(Rect::cell(cell).grown(1)).is_empty();
            if copy.points().all(is_clear) {
                found.push(copy);
            }
        }
    }
    found
}

/// Returns what `identify` says of a pattern, which must be of this class. The pattern must also
/// be recognised by the name that the library gives it.
fn identity_claim(class: &str, name: &str) -> String {
    let identity = identify_board(&open(name));
    assert_eq!(identity.class_name(), class, "{name}");
    if let PatternClass::Repeating(repeating) = &identity.class {
        let recognised_as = search_key(repeating.name.expect(name));
        assert!(search_key(name).starts_with(&recognised_as), "{name}");
    } else {
        assert_eq!(identity.name.as_deref(), Some(name));
    }
    identity.summary()
}

/// An eater, reflector or conduit, with a ship or a Herschel on its way in.
struct PartWithInput {
    /// The board with both the part and its input.
    start: Board,
    /// The cells of the bare part, where they lie on that board.
    part: Cells,
}

impl PartWithInput {
    /// Opens the pattern called `name`, and finds in it the bare part called `part_name`.
    fn new(name: &str, part_name: &str) -> Self {
        let start = open(name);
        let mut copies = copies_within(&open(part_name).cells, &start.cells);
        let part = copies.pop().expect(name);
        Self { start, part }
    }

    /// Runs `board` until the part has recovered, and returns the ships that have left. Returns
    /// `None` if the part is then damaged or anything else remains.
    fn ships_after(&self, board: &Board) -> Option<Vec<Object>> {
        let end = evolve(board, RECOVERY_GENERATIONS);
        if !self.part.without(&end.cells).is_empty() {
            return None;
        }
        only_ships(&end.with_cells(&end.cells.without(&self.part)))
    }

    /// Returns the first generation with a Herschel whose removal lets the part recover, as it
    /// would if the next conduit took that Herschel.
    fn herschel_arrival(&self) -> Option<u64> {
        let mut board = self.start.clone();
        for generation in 1..=MAX_CONDUIT_GENERATIONS {
            board = evolve(&board, 1);
            for herschel in herschels_within(&board.cells.without(&self.part)) {
                let rest = board.with_cells(&board.cells.without(&herschel));
                if self.ships_after(&rest).is_some() {
                    return Some(generation);
                }
            }
        }
        None
    }

    /// Works out the claim that says what the part does with its input.
    fn claim(&self) -> String {
        let input = self.start.cells.without(&self.part);
        match only_ships(&self.start.with_cells(&input)).as_deref() {
            Some([ship]) => self.claim_for_ship(ship),
            _ => {
                assert_eq!(input.population(), open("Herschel").cells.population());
                assert_eq!(herschels_within(&input).len(), 1);
                self.claim_for_herschel()
            }
        }
    }

    /// Works out what the part does with this incoming ship.
    fn claim_for_ship(&self, ship: &Object) -> String {
        let input = ship.species.noun();
        match self.ships_after(&self.start).as_deref() {
            Some([]) => format!("eats a {input}"),
            Some([output]) if output.species.noun() == input => {
                let angle = degrees_between(ship, output);
                format!("turns a {input} by {angle} degrees")
            }
            Some(outputs) => format!("turns a {input} into {}", census_summary(outputs)),
            None => {
                let time = self.herschel_arrival().unwrap();
                format!("turns a {input} into a Herschel in {time} generations")
            }
        }
    }

    /// Works out what the part does with an incoming Herschel.
    fn claim_for_herschel(&self) -> String {
        if let Some(outputs) = self.ships_after(&self.start) {
            return format!("turns a Herschel into {}", census_summary(&outputs));
        }
        let time = self.herschel_arrival().unwrap();
        format!("passes a Herschel on in {time} generations")
    }
}

/// Lists the objects in words, such as "2 gliders".
fn census_summary(objects: &[Object]) -> String {
    Census::from_objects(objects).summary(MAX_LISTED_KINDS)
}

/// Returns the angle between the directions of two ships of one kind.
fn degrees_between(one: &Object, other: &Object) -> u32 {
    let before = one.species.orbit.shift;
    let after = other.species.orbit.shift;
    match (before.x * after.x + before.y * after.y).signum() {
        1 => 0,
        0 => 90,
        _ => 180,
    }
}

/// Works out the claim of an eater, reflector or conduit. A bare one must repeat, and the library
/// must also show it with its input.
fn part_claim(name: &str) -> String {
    if let Some((part_name, _)) = name.split_once(" with ") {
        return PartWithInput::new(name, part_name).claim();
    }
    let at_work = format!("{name} with ");
    let is_shown_at_work = all_entries().any(|other| other.name.starts_with(&at_work));
    assert!(is_shown_at_work, "{name}");
    let identity = identify_board(&open(name));
    let repeats = matches!(identity.class, PatternClass::Repeating(_));
    assert!(repeats, "{name}");
    identity.summary()
}

/// Works out what a glider synthesis leaves. Its gliders must be able to reach their starting
/// places without meeting on the way.
fn synthesis_claim(name: &str) -> String {
    let mut start = open(name);
    start.generation = REWIND_GENERATIONS;
    let gliders = only_ships(&start).expect(name);
    let far_off: Cells = gliders
        .iter()
        .flat_map(|glider| glider.cells_at(0))
        .collect();
    let arrived = evolve(&start.with_cells(&far_off), REWIND_GENERATIONS);
    assert_eq!(arrived.cells, start.cells, "{name}");

    let inputs = census_summary(&gliders);
    let end = evolve(&start, RECOVERY_GENERATIONS);
    if end.cells.is_empty() {
        return format!("{inputs} leave nothing");
    }
    let PatternClass::Repeating(product) = identify_board(&end).class else {
        panic!("{name} leaves more than one thing")
    };
    format!("{inputs} leave 1 {}", product.name.expect(name))
}

/// Works out how fast a breeder's population grows, which must be the same over two doublings of
/// its age.
fn breeder_claim(name: &str) -> String {
    let start = open(name);
    let population = |age| evolve(&start, age).cells.population() as f64;
    let growth_from = |age| (population(2 * age) / population(age)).round();
    let growth = growth_from(MATURE_BREEDER_AGE);
    assert_eq!(growth_from(2 * MATURE_BREEDER_AGE), growth, "{name}");
    format!("grows about {growth}-fold as its age doubles")
}

/// Works out a sawtooth's population at the three generations that its claim names. That must be
/// the same at each, and must be higher between the last two than between the first two.
fn sawtooth_claim(name: &str, claim: &str) -> String {
    let start = open(name);
    let population = |generation| evolve(&start, generation).cells.population();
    let (_, times) = claim.split_once(" at generations ").unwrap();
    let numbers = times.split(", ").flat_map(|part| part.split(" and "));
    let lows: Vec<_> = numbers.map(|number| parse_count(number).unwrap()).collect();
    let [first, second, third] = lows[..] else {
        panic!("{name} needs three generations")
    };
    let low = population(first);
    assert_eq!(population(second), low, "{name}");
    assert_eq!(population(third), low, "{name}");

    let first_height = population(first.midpoint(second));
    let second_height = population(second.midpoint(third));
    assert!(low < first_height && first_height < second_height, "{name}");
    format!("back to {low} cells at generations {times}")
}

/// Works out the claim of a built-in pattern by running it, in the way that suits its group.
fn work_out_claim(group: &str, entry: &BuiltInPattern) -> String {
    let name = entry.name;
    match group {
        "Still lifes" => identity_claim("still-life", name),
        "Oscillators" => identity_claim("oscillator", name),
        "Spaceships" => identity_claim("spaceship", name),
        "Guns" => identity_claim("gun", name),
        "Patterns that settle" => identity_claim("transient", name),
        "Puffers and more" => identity_claim("unclassified", name),
        "Breeders" => breeder_claim(name),
        "Sawtooths" => sawtooth_claim(name, entry.claim),
        "Eaters" | "Reflectors" | "Conduits" => part_claim(name),
        "Glider syntheses" => synthesis_claim(name),
        other => panic!("nothing checks the claims of {other}"),
    }
}

#[test]
fn every_entry_opens_by_its_own_name() {
    assert!(all_entries().count() >= 200);
    for entry in all_entries() {
        let name = entry.name;
        let found = find(&name.to_uppercase()).unwrap();
        assert!(std::ptr::eq(found, entry), "{name} is taken");
        let pattern = entry.open(None).unwrap();
        assert_eq!(pattern.notes.name, name);
        assert!(pattern.warnings.is_empty(), "{name}");
    }
}

#[test]
fn every_entry_does_what_is_claimed_of_it() {
    for group in PATTERN_GROUPS.iter() {
        assert!(!group.entries.is_empty());
        group.entries.par_iter().for_each(|entry| {
            assert_eq!(
                work_out_claim(group.name, entry),
                entry.claim,
                "{}",
                entry.name
            );
        });
    }
}

#[test]
fn a_search_puts_names_before_descriptions() {
    let names = |text| Vec::from_iter(search(text).iter().map(|entry| entry.name));
    let found = names("glider");
    let place = |name| found.iter().position(|&other| other == name).unwrap();
    assert_eq!(place("Glider"), 0);
    assert!(place("Glider annihilation") < place("Gosper glider gun"));
    assert!(place("Snark with glider") < place("Space rake"));
    assert_eq!(names("LWSS")[0], "Lightweight spaceship (LWSS)");
    assert_eq!(names("no such thing"), [""; 0]);
}
