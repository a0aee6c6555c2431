//! What people call the objects of B3/S23.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::life::rule::Rule;

/// Each line that is not a comment is an apgcode, a space and a name.
const NAMES_FILE: &str = include_str!("../../../assets/names.txt");

/// The name for each apgcode that has one.
pub static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| named_objects().collect());

/// Each apgcode that has a name, with that name.
pub fn named_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = NAMES_FILE.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' '))
}

/// The object's name, if it has one. Under another rule the same cells are another object.
pub fn name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    if !rule.is_life() {
        return None;
    }
    NAMES.get(apgcode).copied()
}
