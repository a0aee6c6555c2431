//! Merges one window's changes into a map that another window may have stored meanwhile.

use std::collections::BTreeMap;

/// Makes in `stored` every change that leads from `before` to `now`, and leaves its other entries
/// as they are.
pub fn apply_changes<K: Clone + Ord, V: Clone + PartialEq>(
    stored: &mut BTreeMap<K, V>,
    before: &BTreeMap<K, V>,
    now: &BTreeMap<K, V>,
) {
    stored.retain(|key, _| now.contains_key(key) || !before.contains_key(key));
    for (key, value) in now {
        if before.get(key) != Some(value) {
            stored.insert(key.clone(), value.clone());
        }
    }
}
