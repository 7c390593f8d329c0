//! A load order in which each mod comes after those that it requires.

use super::available::AvailableMods;
use crate::text::{label, same_name};

#[derive(Default)]
pub struct LoadOrder {
    pub mods: Vec<String>,
    /// A message for each dependency that had to be added or moved, or that cannot be met.
    pub notices: Vec<String>,
    /// The mods in `mods`, and those whose dependencies are still being added.
    seen: Vec<String>,
}

impl LoadOrder {
    /// Keeps the order of `chosen` as far as dependencies allow, and adds any that are missing.
    pub fn of(chosen: &[String], available: &AvailableMods) -> Self {
        let mut order = Self::default();
        chosen.iter().for_each(|name| order.add(name, available));
        order
    }

    fn add(&mut self, name: &str, available: &AvailableMods) {
        if has(&self.seen, name) {
            return;
        }
        self.seen.push(name.into());
        for need in available.needs(name) {
            let state = match available.find(need) {
                _ if has(&self.mods, need) => continue,
                None => "is missing",
                Some(_) if has(&self.seen, need) => "needs it in turn",
                Some(file) => {
                    self.add(&file.name, available);
                    "is on and loads before it"
                }
            };
            self.notices.push(format!("{} needs {}, which {state}", label(name), label(need)));
        }
        self.mods.push(name.into());
    }
}

/// Removes the mod at `place` and every mod that depends on it, directly or not. Returns the
/// removed mods, starting with that one.
pub fn remove(chosen: &mut Vec<String>, place: usize, available: &AvailableMods) -> Vec<String> {
    let mut gone = vec![chosen.remove(place)];
    while let Some(next) =
        chosen.iter().position(|name| available.needs(name).iter().any(|need| has(&gone, need)))
    {
        gone.push(chosen.remove(next));
    }
    gone
}

fn has(names: &[String], name: &str) -> bool {
    names.iter().any(|it| same_name(it, name))
}
