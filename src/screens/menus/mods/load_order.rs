//! A load order in which each mod comes after those that it requires.

use super::available::AvailableMods;
use crate::text::{label, same_name};

#[derive(Default)]
pub struct LoadOrder {
    pub mods: Vec<String>,
    /// A sentence for each need that was not met already.
    pub news: Vec<String>,
    /// Those in `mods`, and those whose needs are still being added.
    seen: Vec<String>,
}

impl LoadOrder {
    /// As near to `chosen` as their needs allow, with any that they need switched on.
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
            self.news.push(format!("{} needs {}, which {state}", label(name), label(need)));
        }
        self.mods.push(name.into());
    }
}

/// Removes the mod at `place` and all that need it, directly or not. Gives those, that mod first.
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
