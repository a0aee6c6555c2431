//! Recognises rules with more states or other neighbours than ours, so that a refusal can say which
//! kind it met.

/// All that Golly and LifeViewer write in the counts of a rule, in any family.
const COUNT_SIGNS: &str = "0123456789/-bsgaceijknqrtwyzxomp";
const TRIANGULAR_SUFFIXES: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];
const HEXAGONAL_SUFFIXES: [&str; 3] = ["h", "ht", "h*"];
/// A MAP rule spells its whole table, in at least six signs. A shorter name is only a word.
const SHORTEST_MAP_RULE: usize = "map".len() + 6;

/// The family of a rule that we cannot run. `name` is in lower case, without spaces or a board.
pub fn foreign_family(name: &str) -> Option<&'static str> {
    let is_number_after = |prefix: char| {
        let rest = name.strip_prefix(prefix);
        rest.is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    let is_counts_before = |suffix: &str| name.strip_suffix(suffix).is_some_and(is_counts);
    let has_states = name.matches('/').count() == 2 || name.contains('g');

    if name.starts_with("map") && name.len() >= SHORTEST_MAP_RULE {
        Some("MAP")
    } else if is_number_after('r') && name.contains([',', 'b']) {
        Some("Larger than Life")
    } else if is_number_after('w') {
        Some("one-dimensional (Wolfram)")
    } else if TRIANGULAR_SUFFIXES.into_iter().any(is_counts_before) {
        Some("triangular")
    } else if HEXAGONAL_SUFFIXES.into_iter().any(is_counts_before) {
        Some("hexagonal")
    } else if is_counts_before("v") {
        Some("von Neumann")
    } else if is_counts(name) && has_states {
        Some("Generations")
    } else {
        None
    }
}

fn is_counts(text: &str) -> bool {
    text.contains(char::is_numeric) && text.chars().all(|sign| COUNT_SIGNS.contains(sign))
}
