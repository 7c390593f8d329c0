//! Finds the images and sound files in mods' folders that nothing can use, so that they are not
//! recorded or sent.
//!
//! A mod declares all its sprites and sounds while it loads. An asset is usable if the Lua names it,
//! or if loading the mods reads it. A computed path may depend on a setting, the seed or the number
//! of players, so a mod that computes paths is also loaded with other values of those. Where
//! not every value can be tried, an asset is also kept if the mod's strings can spell its path.

use super::simulation::Simulation;
use super::watchdog::Timer;
use crate::platform::{Stop, busy_time};
use crate::replay::{Header, Seat};
use crate::script::{Mods, RunnerLink, Setting, SettingKind, Value, lua_files, string_literals};
use crate::text::{Source, folder};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// The search among other settings, seeds and players ends at whichever of these comes first.
const MAX_LOADS: usize = 512;
const MAX_TIME: Duration = Duration::from_secs(2);
const SEEDS_TRIED: u64 = 64;
const NUMBERS_TRIED: usize = 32;

/// Identifies an asset by its mod's name and its path in that mod's folder.
type Asset = (String, String);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnusedAssets(BTreeSet<Asset>);

impl UnusedAssets {
    /// Runs Lua on the calling thread. Returns `None` if the mods do not load, since nothing is then
    /// known about their sprites and sounds.
    pub fn find(header: &Header, stop: &Stop) -> Option<Self> {
        let mut unused = BTreeSet::new();
        let mut has_computed_paths = false;
        for source in header.mods.iter().filter(|source| assets_of(source).next().is_some()) {
            let literals = string_literals(source);
            let before = unused.len();
            unused.extend(assets_of(source).filter(|(_, path)| !literals.contains(path)));
            let is_part_of_path = |literal: &String| {
                folder::may_end_asset_path(literal) && !source.others.contains_key(literal)
            };
            has_computed_paths |= unused.len() > before && literals.iter().any(is_part_of_path);
        }
        if unused.is_empty() {
            return Some(Self::default());
        }
        let Simulation { mods, error, .. } = load(header, stop);
        if error.is_some() {
            return None;
        }
        let usual = assets_read(header, &mods);
        unused.retain(|asset| !usual.contains(asset));
        if has_computed_paths {
            let groups = variants(header, &mods, &unused);
            let mut search = Search::new(stop, &mut unused);
            search.try_variants(header, groups, &usual);
            let has_open_numbers = search.is_over()
                || search.found_a_rare_asset
                || mentions(header, "carried")
                || settings_of(header, &mods).any(|(_, setting)| has_untried_values(&setting));
            if has_open_numbers || mentions(header, "random") {
                for source in &header.mods {
                    let pieces = path_pieces(header, source);
                    unused.retain(|(name, path)| {
                        *name != source.name || !can_spell(path, &pieces, has_open_numbers)
                    });
                }
            }
        }
        Some(Self(unused))
    }

    /// Returns a set of all the assets of these mods.
    pub fn all(mods: &[Source]) -> Self {
        Self(mods.iter().flat_map(assets_of).collect())
    }

    pub fn contains(&self, name: &str, path: &str) -> bool {
        self.0.contains(&(name.to_owned(), path.to_owned()))
    }

    pub fn remove_from(&self, mods: &mut [Source]) {
        for (name, path) in &self.0 {
            if let Some(source) = mods.iter_mut().find(|source| source.name == *name) {
                Arc::make_mut(&mut source.others).remove(path);
            }
        }
    }
}

/// Removes the unused assets from a header, and waits for the Lua that this runs.
pub fn remove_unused_assets(header: &mut Header) {
    let find = || UnusedAssets::find(header, &Stop::default());
    if let Ok(Some(unused)) = crate::platform::on_own_thread(find) {
        unused.remove_from(&mut header.mods);
    }
}

fn assets_of(source: &Source) -> impl Iterator<Item = Asset> {
    let paths = source.others.keys().filter(|path| folder::is_asset(path));
    paths.map(|path| (source.name.clone(), path.clone()))
}

fn load(header: &Header, stop: &Stop) -> Simulation {
    Simulation::load(header, false, &Rc::new(RunnerLink::new(Timer::new(stop))))
}

fn assets_read(header: &Header, mods: &Mods) -> BTreeSet<Asset> {
    let mut assets = BTreeSet::new();
    for (index, source) in header.mods.iter().enumerate() {
        assets.extend(mods.assets(index).into_iter().map(|path| (source.name.clone(), path)));
    }
    assets
}

fn mentions(header: &Header, word: &str) -> bool {
    header.mods.iter().flat_map(lua_files).any(|lua| lua.contains(word))
}

/// Returns the texts that a mod could join into a path, in lower case: its strings, cut at any
/// format such as `%02d`, and the texts in the game's settings.
fn path_pieces(header: &Header, source: &Source) -> HashSet<String> {
    let mut pieces = HashSet::new();
    for literal in string_literals(source) {
        let literal = literal.to_lowercase();
        let mut parts = literal.split('%');
        pieces.extend(parts.next().map(String::from));
        let after_formats = parts.filter_map(|it| it.split_once(char::is_alphabetic));
        pieces.extend(after_formats.map(|(_, rest)| rest.to_owned()));
    }
    pieces.extend(header.settings.values().map(|value| value.to_string().to_lowercase()));
    pieces
}

/// Whether a path is a row of these pieces, with any digits between them if `with_digits` is set.
fn can_spell(path: &str, pieces: &HashSet<String>, with_digits: bool) -> bool {
    let path = path.to_lowercase();
    let is_piece = |part: &str| {
        pieces.contains(part) || with_digits && matches!(part.as_bytes(), [b'0'..=b'9'])
    };
    let mut spelled_lengths = vec![0];
    for end in (1..=path.len()).filter(|&end| path.is_char_boundary(end)) {
        if spelled_lengths.iter().rev().any(|&start| is_piece(&path[start..end])) {
            spelled_lengths.push(end);
        }
    }
    spelled_lengths.last() == Some(&path.len())
}

/// One way in which another game on the same level may differ.
enum Variant {
    Setting(String, Value),
    Seed(u64),
    Players(usize),
}

impl Variant {
    fn applied_to(&self, header: &Header) -> Header {
        let mut header = header.clone();
        match self {
            Self::Setting(key, value) => _ = header.settings.insert(key.clone(), value.clone()),
            Self::Seed(seed) => header.seed = *seed,
            Self::Players(count) => header.seats = vec![Seat::default(); *count],
        }
        header
    }
}

/// Returns each declared setting, with the mod that has it.
fn settings_of<'a>(header: &'a Header, mods: &Mods) -> impl Iterator<Item = (&'a Source, Setting)> {
    header.mods.iter().enumerate().flat_map(|(index, source)| {
        let settings = mods.manifest(index).unwrap_or_default().settings;
        settings.into_iter().map(move |setting| (source, setting))
    })
}

/// Returns a group of variants for each thing that can vary.
fn variants(header: &Header, mods: &Mods, unused: &BTreeSet<Asset>) -> Vec<Vec<Variant>> {
    let mut groups = Vec::new();
    let mut texts_by_mod = BTreeMap::new();
    for (source, setting) in settings_of(header, mods) {
        let key = format!("{}.{}", source.name, setting.key);
        let mut values = values_to_try(&setting);
        if matches!(setting.kind, SettingKind::Text) {
            let texts = texts_by_mod.entry(&source.name);
            values.extend_from_slice(texts.or_insert_with(|| texts_to_try(source, unused)));
        }
        groups.push(values.into_iter().map(|value| Variant::Setting(key.clone(), value)).collect());
    }
    let max_players = header.level.map.starts.len().min(header.rules.max_players());
    groups.push((1..=max_players).map(Variant::Players).collect());
    if mentions(header, "random") {
        groups.push((0..SEEDS_TRIED).map(Variant::Seed).collect());
    }
    groups
}

fn values_to_try(setting: &Setting) -> Vec<Value> {
    match &setting.kind {
        SettingKind::Switch => vec![Value::Bool(false), Value::Bool(true)],
        SettingKind::Choice(choices) => choices.clone(),
        SettingKind::Text => vec![setting.default.clone()],
        SettingKind::Number { min, max } => {
            let first = min.map_or(0, |min| min.ceil() as i64);
            let last = max.map_or(i64::MAX, |max| max.floor() as i64);
            let numbers = (first..=last).take(NUMBERS_TRIED).chain(max.map(|_| last));
            numbers.map(Value::Integer).chain([setting.default.clone()]).collect()
        }
    }
}

fn has_untried_values(setting: &Setting) -> bool {
    match setting.kind {
        SettingKind::Switch | SettingKind::Choice(_) => false,
        SettingKind::Number { min: Some(min), max: Some(max) } => {
            max - min >= NUMBERS_TRIED as f64 || !matches!(setting.default, Value::Integer(_))
        }
        SettingKind::Number { .. } | SettingKind::Text => true,
    }
}

/// Returns the texts that would make a path such as `"skins/" .. text .. ".png"` name an unused
/// asset. The path must begin with a string of the mod's, or any private image would qualify.
fn texts_to_try(source: &Source, unused: &BTreeSet<Asset>) -> Vec<Value> {
    let literals = string_literals(source);
    let starts = BTreeSet::from_iter(literals.iter().filter_map(|it| it.split('%').next()));
    let mut texts = Vec::new();
    for (_, path) in unused.iter().filter(|(name, _)| *name == source.name) {
        let stem = path.rsplit_once('.').map_or(&**path, |(stem, _)| stem);
        let splits = stem.char_indices().skip(1).map(|(at, _)| stem.split_at(at));
        let rests = splits.filter(|(start, _)| starts.contains(start)).map(|(_, rest)| rest);
        texts.extend(rests.map(|rest| Value::Text(rest.into())));
    }
    texts
}

/// Loads variants of a game, and takes the assets that they read out of `unused`.
struct Search<'a> {
    stop: &'a Stop,
    unused: &'a mut BTreeSet<Asset>,
    loads_left: usize,
    deadline: Duration,
    /// Whether some asset was read with only one seed, so that other seeds may well read others.
    found_a_rare_asset: bool,
}

impl<'a> Search<'a> {
    fn new(stop: &'a Stop, unused: &'a mut BTreeSet<Asset>) -> Self {
        let deadline = busy_time() + MAX_TIME;
        Self { stop, unused, loads_left: MAX_LOADS, deadline, found_a_rare_asset: false }
    }

    /// Tries each variant alone, and then each combination of the groups that made a difference.
    fn try_variants(
        &mut self,
        header: &Header,
        groups: Vec<Vec<Variant>>,
        usual: &BTreeSet<Asset>,
    ) {
        let mut relevant = Vec::new();
        for group in groups {
            let mut matters = false;
            let mut seeds_by_asset = BTreeMap::<Asset, u64>::new();
            for variant in &group {
                if self.is_over() {
                    return;
                }
                let Some(read) = self.load(&variant.applied_to(header)) else { continue };
                matters |= read != *usual;
                if matches!(variant, Variant::Seed(_)) {
                    read.into_iter().for_each(|it| *seeds_by_asset.entry(it).or_default() += 1);
                }
            }
            self.found_a_rare_asset |= seeds_by_asset.values().any(|&seeds| seeds == 1);
            if matters {
                relevant.push(group);
            }
        }
        if relevant.len() > 1 {
            self.try_combinations(header, &relevant);
        }
    }

    fn try_combinations(&mut self, header: &Header, groups: &[Vec<Variant>]) {
        let Some((group, others)) = groups.split_first() else {
            self.load(header);
            return;
        };
        for variant in group {
            if self.is_over() {
                return;
            }
            self.try_combinations(&variant.applied_to(header), others);
        }
    }

    fn is_over(&self) -> bool {
        self.unused.is_empty()
            || self.loads_left == 0
            || self.stop.is_set()
            || busy_time() > self.deadline
    }

    /// Returns the assets that this game reads, or `None` if its mods do not load.
    fn load(&mut self, header: &Header) -> Option<BTreeSet<Asset>> {
        self.loads_left = self.loads_left.saturating_sub(1);
        let Simulation { mods, error: None, .. } = load(header, self.stop) else { return None };
        let read = assets_read(header, &mods);
        self.unused.retain(|asset| !read.contains(asset));
        Some(read)
    }
}
