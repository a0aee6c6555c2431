use super::hensel::{arrangements, letter};
use super::*;

#[test]
fn every_spelling_has_one_canonical_form() {
    let life = [
        "b3s23",
        "S23/B3",
        "23/3",
        "s23b3",
        "B3_S23",
        " B3 / S32 ",
        "Life",
        "23/3/2",
        "B3/23",
    ];
    for text in life {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
    for (text, canonical) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("Pedestrian Life", "B38/S23"),
        ("day and night", "B3678/S34678"),
        ("b2ceikn/s21", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("b3/s23:t12", "B3/S23:T12,12"),
        ("B3/S23:P0,0", "B3/S23"),
        ("B03/S23:T0,9", "B03/S23:T0,9"),
        ("history", "LifeHistory"),
        ("b36s23SUPER:t9", "B36/S23Super:T9,9"),
        ("b2s34h", "B2/S34H"),
        ("013/2V", "B2/S013V"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S34H/4", "34/2/4H"),
        ("12/2-a/256", "12/2-a/256"),
        (
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            "B3/S23",
        ),
        ("mapAQAA/w/3", "MAPAQAA/w/3"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, cause) in [
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B2/S12HT", "hexagonal"),
        ("B7/SH", "6 neighbours"),
        ("2/3/257", "256 states"),
        ("2/03/3", "B0"),
        ("345/2/4History", "two-state"),
        ("B4/S34XL", "triangular"),
        ("B2/S12LE", "triangular"),
        ("B2/S12LV", "triangular"),
        ("JvN29", "29-state"),
        ("Banks-I", "no Banks-I.rule"),
        ("B39/S23", "9 cannot"),
        ("B1a/S", "'a'"),
        ("", "not a B/S rule"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn every_arrangement_has_a_letter() {
    for cells in (1..8).flat_map(arrangements) {
        assert!(letter(cells).is_some(), "{cells:o}");
    }
}

#[test]
fn a_live_background_is_stored_as_empty_space() {
    let rule = |text: &str| text.parse::<Rule>().unwrap().two_state_base().unwrap();
    assert_eq!(rule("B0123478/S01234678").table(0), Table::LIFE);

    let strobing = rule("B03/S23");
    assert_eq!(strobing.table(0), rule("B1245678/S0145678").written);
    assert_eq!(strobing.table(1), rule("B56/S58").written);
}

#[test]
fn every_state_comes_back_from_its_code() {
    for coding in [Coding::Marked, Coding::Counted] {
        for state in 0..=State::MAX {
            assert_eq!(coding.state(coding.code(state)), state);
        }
    }
}
