//! Three-way merges, for a file that two windows or tabs changed at the same time.

use serde_json::Value;

/// Takes each field from the side that changed it. Where both did, objects are merged recursively,
/// and any other value is taken from `ours`. `None` stands for an absent field.
pub fn merge_fields(
    base: Option<&Value>,
    ours: Option<&Value>,
    theirs: Option<&Value>,
) -> Option<Value> {
    if ours == base {
        return theirs.cloned();
    }
    let (Some(Value::Object(ours)), Some(Value::Object(theirs))) = (ours, theirs) else {
        return ours.cloned();
    };
    let merged_field = |name: &String| {
        let base = base.and_then(|base| base.get(name));
        Some((name.clone(), merge_fields(base, ours.get(name), theirs.get(name))?))
    };
    Some(Value::Object(ours.keys().chain(theirs.keys()).filter_map(merged_field).collect()))
}

/// Returns our list without the items that they removed, followed by the items that they added.
pub fn merge_lists<T: Clone + PartialEq>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    if ours == base {
        return theirs.to_vec();
    }
    let kept = ours.iter().filter(|item| theirs.contains(item) || !base.contains(item));
    let added = theirs.iter().filter(|item| !base.contains(item) && !ours.contains(item));
    kept.chain(added).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn each_field_comes_from_the_side_that_changed_it() {
        let base = json!({ "both": 0, "ours": 0, "theirs": 0, "keys": { "gone": 0 } });
        let ours = json!({ "both": 1, "ours": 1, "theirs": 0, "keys": { "gone": 0, "a": 1 } });
        let theirs = json!({ "both": 2, "ours": 0, "theirs": 2, "keys": { "b": 2 } });
        assert_eq!(
            merge_fields(Some(&base), Some(&ours), Some(&theirs)),
            Some(json!({ "both": 1, "ours": 1, "theirs": 2, "keys": { "a": 1, "b": 2 } }))
        );
    }

    #[test]
    fn a_list_takes_what_either_side_added_or_removed() {
        assert_eq!(merge_lists(&[1, 2, 3], &[3, 2, 4], &[1, 3, 5]), [3, 4, 5]);
        assert_eq!(merge_lists(&[1, 2], &[1, 2], &[2, 1]), [2, 1]);
    }
}
