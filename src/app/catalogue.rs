//! The levels on offer, their groups, and the game that choosing one asks for.

use super::Context;
use crate::level::{self, Level};
use crate::platform::random_seed;
use crate::store::{self, File, Kind, Preferences, Request, Store};
use crate::text::{Problem, same_name};
use std::path::{Path, PathBuf};

/// The bundled bot that plays behind the title and in the seats that the menus give to bots.
pub const BOT: &str = "greedy";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Campaign,
    Endless,
    Classics,
    Games,
    Arenas,
    Yours,
    /// They follow the games, under the same tab.
    Puzzles,
}

impl Group {
    /// Those that have a tab.
    pub const ALL: [Self; 6] =
        [Self::Campaign, Self::Endless, Self::Classics, Self::Games, Self::Arenas, Self::Yours];
    pub const LABELS: [&str; 6] = ["Campaign", "Endless", "Classics", "Games", "Arenas", "Yours"];

    pub fn tab(self) -> Self {
        if self == Self::Puzzles { Self::Games } else { self }
    }

    /// Whether its levels are for one player, and each leads to the next.
    fn is_series(self) -> bool {
        matches!(self, Self::Campaign | Self::Puzzles)
    }

    fn takes_chosen_mods(self) -> bool {
        !matches!(self.tab(), Self::Campaign | Self::Games)
    }

    /// A file that stands in for a bundled level takes its place. Any other is the user's own.
    fn of(file: &File, bundled: &[File]) -> Self {
        let twin = bundled.iter().find(|twin| same_name(&twin.name, &file.name));
        twin.map_or(Self::Yours, |twin| match twin.group.as_str() {
            "campaign" => Self::Campaign,
            "classics" => Self::Classics,
            "games" => Self::Games,
            "puzzles" => Self::Puzzles,
            "arenas" => Self::Arenas,
            _ => Self::Endless,
        })
    }
}

/// Who plays a level that is chosen from the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub people: u8,
    pub bots: u8,
    pub label: &'static str,
}

impl Seating {
    pub const ALONE: Self = Self::new(1, 0, "One player");
    const TOGETHER: Self = Self::new(2, 0, "Two players");
    pub const ALL: [Self; 10] = [
        Self::ALONE,
        Self::TOGETHER,
        Self::new(1, 1, "Against the bot"),
        Self::new(3, 0, "Three players"),
        Self::new(2, 1, "Two and a bot"),
        Self::new(1, 2, "Against 2 bots"),
        Self::new(4, 0, "Four players"),
        Self::new(3, 1, "Three and a bot"),
        Self::new(2, 2, "Two and 2 bots"),
        Self::new(1, 3, "Against 3 bots"),
    ];

    const fn new(people: u8, bots: u8, label: &'static str) -> Self {
        Self { people, bots, label }
    }

    pub fn usual(group: Group) -> Self {
        if group == Group::Arenas { Self::TOGETHER } else { Self::ALONE }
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

/// The first campaign level not yet won. After the last, the level played last, or an endless one.
pub fn next_level(ctx: &mut Context) -> Option<Offer> {
    let progress = ctx.accept(ctx.store.progress());
    let rank = |group: Group, name: &String| match group {
        Group::Campaign if !progress.has_won(name) => 0,
        Group::Campaign => 3,
        _ if ctx.preferences.last_level.as_ref() == Some(name) => 1,
        Group::Endless => 2,
        _ => 3,
    };
    let files = files(&ctx.store).into_iter();
    files.min_by_key(|(group, file)| rank(*group, &file.name)).map(Offer::read)
}

/// Levels that each lead to the next: the campaign, or a pack.
pub struct Series {
    pub name: String,
    pub levels: Vec<Request>,
}

pub fn series_of(store: &Store, level: &Path) -> Option<Series> {
    let this = store.find(Kind::Level, level).ok()?;
    let mut files = files(store);
    let &(series, _) = files.iter().find(|(_, file)| same_name(&file.name, &this.name))?;
    files.retain(|&(group, _)| group == series);
    let levels = files.into_iter().map(|file| Offer::read(file).plain_request()).collect();
    series.is_series().then(|| Series { name: format!("{series:?}"), levels })
}

/// The next in its series, if it is in one.
pub fn level_after(store: &Store, level: &Path) -> Option<Request> {
    let this = store.find(Kind::Level, level).ok()?.reference();
    series_of(store, level)?.levels.into_iter().skip_while(|it| it.level != this).nth(1)
}

/// The levels that a match can be played on, the arenas first.
pub fn for_matches(store: &Store) -> Vec<Offer> {
    let offers = files(store).into_iter().map(Offer::read).filter(|offer| offer.starts() > 1);
    let (arenas, others): (Vec<_>, _) = offers.partition(|offer| offer.group == Group::Arenas);
    arenas.into_iter().chain(others).collect()
}

impl Offer {
    pub fn read((group, file): (Group, File)) -> Self {
        let level = file.source(Kind::Level).and_then(|source| level::parse(&source));
        Self { file, group, level }
    }

    pub fn name(&self) -> &str {
        self.level.as_ref().map_or(&self.file.name, |level| &level.name)
    }

    pub fn starts(&self) -> usize {
        self.level.as_ref().map_or(1, |level| level.map.starts.len())
    }

    /// The level as it was made: its trial if it has one, and otherwise with a fresh seed.
    fn plain_request(&self) -> Request {
        let is_trial = self.level.as_ref().is_ok_and(|level| level.trial.is_some());
        Request { seed: random_seed(), is_trial, ..Request::new(self.file.reference()) }
    }

    /// The seatings that it has starts for.
    pub fn seatings(&self) -> Vec<Seating> {
        let level = self.level.as_ref().ok().filter(|_| !self.group.is_series());
        let starts = level.map_or(1, |level| level.map.starts.len());
        Seating::ALL.into_iter().filter(|it| usize::from(it.people + it.bots) <= starts).collect()
    }

    pub fn seats_several(&self) -> bool {
        self.seatings().len() > 1
    }

    /// `wanted` if there is room for it, and otherwise what is usual here.
    pub fn seated(&self, wanted: Seating) -> Seating {
        let choices = [wanted, Seating::usual(self.group)];
        choices.into_iter().find(|it| self.seatings().contains(it)).unwrap_or(Seating::ALONE)
    }

    pub fn usual_request(&self, ctx: &Context) -> Request {
        self.request(&ctx.store, &ctx.preferences, Seating::usual(self.group))
    }

    /// The level's own mods, by name.
    pub fn own_mods(&self) -> impl Iterator<Item = &str> {
        let given = self.level.iter().flat_map(|level| &level.mods).map(Path::new);
        given.filter_map(|path| {
            if Kind::Mod.matches(path) { path.file_stem() } else { path.file_name() }?.to_str()
        })
    }

    pub fn request(&self, store: &Store, preferences: &Preferences, seating: Seating) -> Request {
        let (seating, plain) = (self.seated(seating), self.plain_request());
        if plain.is_trial && seating == Seating::ALONE {
            return plain;
        }
        Request {
            players: seating.people + seating.bots,
            bots: vec![BOT.into(); seating.bots.into()],
            ..self.free_request(store, preferences)
        }
    }

    /// No trial: a fresh seed and, where they apply, the player's mods and settings.
    pub fn free_request(&self, store: &Store, preferences: &Preferences) -> Request {
        let mut request = Request { is_trial: false, ..self.plain_request() };
        if self.group.takes_chosen_mods() {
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
