//! The words for built-in patterns within a sentence.

use super::parts::{bare_parts, inventory};
use super::*;
use crate::life::built_in::{all_entries, entries_of, title_as_noun};

#[test]
fn only_a_proper_name_or_a_code_keeps_its_capital() {
    let nouns = bare_parts().map(|title| inventory(&library_pattern(title)).parts[0].part.noun());
    let with_capitals = nouns.filter(|noun| noun.starts_with(char::is_uppercase));
    assert_eq!(
        with_capitals.collect::<Vec<_>>().join(", "),
        "Gosper glider gun, Simkin glider gun, Tanner's p46 gun, AK94 gun, B-52 bomber, Snark, \
         R64, Fx77, L112, F116, F117, Fx119, L156, Fx153, R190, B60, NW31, MWSS-to-glider"
    );
    assert_eq!(title_as_noun("Period-44 MWSS gun"), "period-44 MWSS gun");
    assert_eq!(title_as_noun("P8 bouncer"), "p8 bouncer");
    assert_eq!(title_as_noun("R-pentomino"), "R-pentomino");
}

#[test]
fn a_built_in_pattern_is_spelt_as_the_census_spells_it() {
    for (_, name) in named_objects() {
        for entry in all_entries().filter(|entry| entry.name.eq_ignore_ascii_case(name)) {
            assert_eq!(title_as_noun(entry.name), name);
        }
    }
}

#[test]
fn the_summary_of_a_built_in_gun_gives_its_period_once() {
    let summary = |title| {
        let PatternClass::Gun(gun) = identity(&library_pattern(title)).class else {
            panic!("{title} is a gun")
        };
        EndlessGrowth::Gun(gun).to_string()
    };
    assert_eq!(summary("New gun"), "new gun, period 46");
    assert_eq!(summary("Period-60 gun"), "gun, period 60");
    for entry in entries_of("Guns") {
        let summary = summary(entry.name).to_lowercase();
        assert_eq!(summary.matches("period").count(), 1, "{summary}");
    }
}
