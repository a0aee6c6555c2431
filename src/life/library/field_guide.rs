//! The field guide's list of the objects in Conway's Life that have a name.

use crate::life::analysis::{Velocity, named_objects, period_within};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::format;
use crate::life::geometry::Rect;

/// An upper bound on the period of every object in the field guide, which a test checks. It limits
/// the run that collects an object's phases.
pub const LONGEST_NAMED_PERIOD: u64 = 512;

/// One named object of Conway's Life, as the field guide lists it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuideEntry {
    /// The object's apgcode, which spells out its cells.
    pub apgcode: &'static str,
    /// The object's common name, such as "beehive".
    pub name: &'static str,
}

/// A few objects of the field guide that belong together, and that a player can hope to complete.
pub struct GuideSet {
    /// The set's name.
    pub name: &'static str,
    /// One sentence on what its objects have in common, or on how to find them.
    pub description: &'static str,
    /// The names of its objects.
    members: &'static [&'static str],
}

/// The sets of the field guide, from the easiest to complete to the hardest.
pub static GUIDE_SETS: [GuideSet; 9] = [
    GuideSet {
        name: "Everyday objects",
        description: "Nearly every random board leaves some of these.",
        members: &["block", "blinker", "beehive", "glider", "loaf"],
    },
    GuideSet {
        name: "Boats that never move",
        description: "Still lifes that lie along a diagonal.",
        members: &["boat", "ship", "long boat", "barge", "long ship"],
    },
    GuideSet {
        name: "Rings",
        description: "Closed rings, alone or in pairs.",
        members: &["tub", "pond", "mango", "half-bakery", "bi-pond"],
    },
    GuideSet {
        name: "Hooks and curls",
        description: "Small and lopsided. They are rare by chance, but easy to draw.",
        members: &[
            "eater 1",
            "aircraft carrier",
            "integral sign",
            "shillelagh",
            "snake",
        ],
    },
    GuideSet {
        name: "Tied together",
        description: "Two halves that hold each other in place.",
        members: &[
            "ship-tie",
            "boat-tie",
            "boat tie ship",
            "paperclip",
            "big S",
        ],
    },
    GuideSet {
        name: "Oscillators",
        description: "They repeat. One of them grows from a row of ten cells.",
        members: &["toad", "beacon", "clock", "pulsar", "pentadecathlon"],
    },
    GuideSet {
        name: "The fleet",
        description: "The four spaceships that come about by chance.",
        members: &[
            "glider",
            "lightweight spaceship",
            "middleweight spaceship",
            "heavyweight spaceship",
        ],
    },
    GuideSet {
        name: "With a tail",
        description: "Common still lifes with a hook on the end.",
        members: &[
            "tub with tail",
            "trans-boat with tail",
            "cis-boat with tail",
            "beehive with tail",
            "trans-loaf with tail",
        ],
    },
    GuideSet {
        name: "For drawing",
        description: "Chance will hardly ever make these. Copy one onto an empty board.",
        members: &["phoenix", "octagon 2", "figure eight", "tumbler", "loafer"],
    },
];

impl GuideSet {
    /// Yields the set's objects.
    pub fn entries(&self) -> impl Iterator<Item = GuideEntry> {
        let named = |&name: &&str| entries().find(|entry| entry.name == name);
        self.members.iter().filter_map(named)
    }
}

/// Returns the cells of the object with this apgcode, or none if the code does not spell them out.
pub fn cells_of(apgcode: &str) -> Cells {
    let pattern = format::read(apgcode.as_bytes(), None, &Control::default());
    pattern.unwrap_or_default().board.cells
}

/// The cells of an object of the field guide, in each generation of one whole period.
pub struct ObjectPhases {
    /// The object's period, and how far it moves in that time.
    pub velocity: Velocity,
    /// The cells in each generation of the period. There is at least one phase.
    pub phases: Vec<Cells>,
    /// The bounding box of all the phases together.
    pub area: Rect,
}

/// Returns the field guide's entries, one for each named object of Conway's Life. Constellations of
/// several objects, which no census can report, are left out.
pub fn entries() -> impl Iterator<Item = GuideEntry> {
    named_objects().map(|(apgcode, name)| GuideEntry { apgcode, name })
}

impl GuideEntry {
    /// Runs an object of the field guide through one period, and returns its phases. Returns `None`
    /// only if the engines have no memory left.
    pub fn run_one_period(self) -> Option<ObjectPhases> {
        let config = EngineConfig::default();
        let control = &Control::default();
        let mut board = Board::default().with_cells(&cells_of(self.apgcode));
        let velocity =
            period_within(&board, None, LONGEST_NAMED_PERIOD, config, control).ok()??;
        let mut phases = Vec::new();
        for _ in 0..velocity.period {
            phases.push(board.cells.clone());
            board = advance_board(&board, 1, config, control).ok()?;
        }
        let area = phases
            .iter()
            .filter_map(Cells::bounds)
            .reduce(Rect::union)?;
        Some(ObjectPhases {
            velocity,
            phases,
            area,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::analysis::{Census, Survey};

    #[test]
    fn a_census_can_find_every_entry() {
        let config = EngineConfig::default();
        let control = &Control::default();
        for entry in entries() {
            let period = entry.run_one_period().unwrap().velocity.period;
            let horizon = period.max(Survey::HORIZON);
            let survey = Survey::from_board(
                &Board::default().with_cells(&cells_of(entry.apgcode)),
                horizon,
                config,
                control,
            )
            .unwrap();
            let census = Census::from_objects(&survey.objects);
            assert_eq!(census.count(entry.apgcode), 1, "{}", entry.name);
        }
    }

    #[test]
    fn every_member_of_a_set_is_in_the_guide() {
        for set in &GUIDE_SETS {
            assert_eq!(set.entries().count(), set.members.len(), "{}", set.name);
        }
    }

    #[test]
    fn every_entry_runs_with_the_period_of_its_code() {
        assert!(entries().count() > 300);
        for entry in entries() {
            let (prefix, _) = entry.apgcode.split_once('_').unwrap();
            let period = match prefix.split_at(2) {
                ("xs", _) => 1,
                (_, digits) => digits.parse().unwrap(),
            };
            let phases = entry.run_one_period().unwrap().phases;
            assert_eq!(phases.len(), period, "{}", entry.name);
        }
    }
}
