//! Applies the verdicts on a pack's levels to the pack, before it is sent.

use super::Verdict;
use crate::store::PackContents;
use crate::text::same_name;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Takes out each ghost that no longer plays as recorded, and each image that no level can use.
pub fn keep_only_what_is_sent(packed: &mut PackContents, verdicts: &[Verdict]) {
    // By a shared mod's index, the verdicts on the levels that load it.
    let mut users: BTreeMap<usize, Vec<&Verdict>> = BTreeMap::new();
    for entry in &mut packed.levels {
        let Some(verdict) = verdicts.iter().find(|verdict| verdict.id == entry.id) else {
            continue;
        };
        if !verdict.has_good_ghost {
            entry.ghost = None;
        }
        verdict.unused_images.remove_from(&mut entry.mods);
        for (index, shared) in packed.mods.iter().enumerate() {
            let is_listed = entry.level.mods.iter().any(|name| same_name(name, &shared.name));
            let has_own = entry.mods.iter().any(|own| same_name(&own.name, &shared.name));
            if is_listed && !has_own {
                users.entry(index).or_default().push(verdict);
            }
        }
    }
    for (index, verdicts) in users {
        let source = &mut packed.mods[index];
        Arc::make_mut(&mut source.others).retain(|path, _| {
            verdicts.iter().any(|verdict| !verdict.unused_images.contains(&source.name, path))
        });
    }
}
