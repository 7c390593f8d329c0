//! The levels on offer, their groups, and the game that choosing one asks for.

use crate::app::random_seed;
use crate::level::{self, Level};
use crate::store::{self, File, Kind, Preferences, Request, Store};
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

/// The bundled bot that plays behind the title and against a lone player.
pub const BOT: &str = "greedy";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Campaign,
    Endless,
    Classics,
    Arenas,
    Yours,
}

impl Group {
    pub const ALL: [Self; 5] =
        [Self::Campaign, Self::Endless, Self::Classics, Self::Arenas, Self::Yours];
    pub const LABELS: [&str; 5] = ["Campaign", "Endless", "Classics", "Two players", "Yours"];

    /// A file that stands in for a bundled level takes its place. Any other is the user's own.
    fn of(file: &File, bundled: &[File]) -> Self {
        let twin = bundled.iter().find(|twin| same_name(&twin.name, &file.name));
        twin.map_or(Self::Yours, |twin| match twin.group.as_str() {
            "campaign" => Self::Campaign,
            "classics" => Self::Classics,
            "arenas" => Self::Arenas,
            _ => Self::Endless,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    Alone,
    Together,
    AgainstBot,
}

impl Seating {
    pub const ALL: [Self; 3] = [Self::Alone, Self::Together, Self::AgainstBot];

    pub fn usual(group: Group) -> Self {
        if group == Group::Arenas { Self::Together } else { Self::Alone }
    }

    pub fn label(self) -> &'static str {
        ["One player", "Two players", "Against the bot"][self as usize]
    }
}

pub struct Offer {
    pub file: File,
    pub group: Group,
    pub level: Result<Level, Problem>,
}

/// Every level that a name finds, in order of name.
pub fn files(store: &Store) -> Vec<(Group, File)> {
    let bundled = store::bundled_files(Kind::Level);
    let mut files = store.list(Kind::Level);
    files.sort_by_cached_key(|file| file.name.to_lowercase());
    files.into_iter().map(|file| (Group::of(&file, &bundled), file)).collect()
}

pub fn campaign_level_after(store: &Store, level: &Path) -> Option<Request> {
    let this = store.find(Kind::Level, level).ok()?;
    let campaign = files(store).into_iter().filter(|(group, _)| *group == Group::Campaign);
    let (_, next) = campaign.skip_while(|(_, file)| !same_name(&file.name, &this.name)).nth(1)?;
    Some(Request { seed: random_seed(), ..Request::new(next.reference()) })
}

impl Offer {
    pub fn read((group, file): (Group, File)) -> Self {
        let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
        Self { file, group, level }
    }

    pub fn name(&self) -> &str {
        self.level.as_ref().map_or(&self.file.name, |level| &level.name)
    }

    pub fn seats_two(&self) -> bool {
        self.group != Group::Campaign
            && self.level.as_ref().is_ok_and(|level| level.map.starts.len() > 1)
    }

    pub fn seated(&self, wanted: Seating) -> Seating {
        if self.seats_two() { wanted } else { Seating::Alone }
    }

    /// The level's own mods, by name.
    pub fn own_mods(&self) -> impl Iterator<Item = &str> {
        let given = self.level.iter().flat_map(|level| &level.mods).map(Path::new);
        given.filter_map(|path| {
            if Kind::Mod.matches(path) { path.file_stem() } else { path.file_name() }?.to_str()
        })
    }

    /// The game with a fresh seed and, outside the campaign, the player's mods and settings.
    pub fn request(&self, store: &Store, preferences: &Preferences, seating: Seating) -> Request {
        let seating = self.seated(seating);
        let mut request = Request {
            seed: random_seed(),
            players: if seating == Seating::Alone { 1 } else { 2 },
            bots: Vec::from_iter((seating == Seating::AgainstBot).then(|| BOT.into())),
            ..Request::new(self.file.reference())
        };
        if self.group != Group::Campaign {
            let chosen = chosen_mods(store, preferences);
            let loaded: Vec<&str> = self.own_mods().chain(chosen.iter().copied()).collect();
            request.mods = chosen.iter().map(PathBuf::from).collect();
            request.settings = preferences.settings.clone();
            request.settings.retain(|key, _| {
                let owner = key.rsplit_once('.').map_or("", |(owner, _)| owner);
                loaded.iter().any(|name| same_name(name, owner))
            });
        }
        request
    }
}

/// The player's mods in load order, less any whose file has gone.
pub fn chosen_mods<'a>(store: &Store, preferences: &'a Preferences) -> Vec<&'a str> {
    let names = preferences.mods.iter().map(String::as_str);
    names.filter(|name| store.find(Kind::Mod, Path::new(name)).is_ok()).collect()
}
