//! What people call the objects of B3/S23.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::life::rule::Rule;

pub(super) static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/names.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).collect()
});

pub fn name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    NAMES.get(apgcode).copied().filter(|_| rule.is_life())
}
