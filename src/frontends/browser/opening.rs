//! Opens content from outside: embedded in the page, in a link, or in dropped files. Each is saved
//! in the user's directory, under a name that overwrites nothing.

use crate::frontends::pane::dropped::{DroppedFile, take_folder_mods, take_packs};
use crate::level::TextKind;
use crate::page::{self, Contents};
use crate::platform::{blank_page, random_seed};
use crate::replay;
use crate::screens::jobs::Arrival;
use crate::screens::{Context, Route, Shell, catalogue};
use crate::store::{
    BackgroundRead, CopySource, Kind, LoadRequest, Pack, PackContents, Store, backup,
};
use crate::text::{self, Problem, Source, folder, same_name};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The level on which a mod or a bot is played if it comes without one.
const PLAIN_LEVEL: &str = "box";

#[derive(Default)]
pub struct Inbox {
    /// The files that have arrived so far, out of several that were dropped together.
    pub dropped: Vec<DroppedFile>,
    replays: Vec<ReceivedReplay>,
}

/// A replay that waits while the stored replays with the same name are read, in case it duplicates
/// one.
struct ReceivedReplay {
    name: String,
    text: Arc<str>,
    namesakes: BackgroundRead<()>,
    opens_viewer: bool,
}

/// The contents of one received file.
enum Received {
    Backup(String, Vec<u8>),
    Pack(PackContents, PathBuf),
    Replay { name: String, text: String },
    Level(Source),
    Script(Source),
}

impl Inbox {
    /// Opens the game that this page holds.
    pub fn open_own_contents(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        let page = blank_page();
        let contents = Contents::of_page(&page).transpose()?.unwrap_or(Contents::Title);
        if contents == Contents::Title {
            return Ok(());
        }
        let received = Received::read("this page", page.as_bytes().into())?;
        // Put the level picker underneath, so that leaving the level shows the pack's other levels.
        let has_several = matches!(&received, Received::Pack(packed, _) if packed.levels.len() > 1);
        if let Received::Pack(contents, _) = &received
            && let Some(title) = contents.title()
        {
            shell.app_name = text::printable(title);
        }
        if let Some(route) = self.save(vec![received], &mut shell.ctx)? {
            if has_several || matches!(route, Route::Cover(..) | Route::Introduction(_)) {
                shell.open(Route::Levels);
            }
            shell.open(route);
        }
        Ok(())
    }

    /// Saves all the dropped files, and opens the last. One bad file does not stop the others.
    pub fn open_dropped(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        let mut files = std::mem::take(&mut self.dropped);
        let mut received = Vec::new();
        let mut outcome = Ok(());
        for pack in take_packs(&mut files) {
            match pack {
                Ok((contents, warnings)) => {
                    warnings.into_iter().for_each(|warning| shell.ctx.warn(warning));
                    received.push(Received::Pack(contents, PathBuf::new()));
                }
                Err(problem) => outcome = Err(problem),
            }
        }
        received.extend(take_folder_mods(&mut files)?.into_iter().map(Received::Script));
        // A folder of levels may hold pictures and sounds that belong to no mod.
        files.retain(|(path, _)| !(path.contains('/') && folder::is_asset(path)));
        for (name, bytes) in files {
            if folder::is_image(&name) && shell.take_image(&bytes) {
                continue;
            }
            match Received::read(&name, bytes) {
                Ok(file) => received.push(file),
                Err(problem) => outcome = Err(problem),
            }
        }
        if let Some(route) = self.save(received, &mut shell.ctx)? {
            shell.open(route);
        }
        outcome
    }

    /// Saves each waiting replay once the stored replays with the same name have been read.
    pub fn update(&mut self, shell: &mut Shell) -> Result<(), Problem> {
        while let Some(first) = self.replays.first_mut()
            && first.namesakes.finish(Duration::ZERO).is_some()
        {
            let replay = self.replays.remove(0);
            let path = shell.ctx.store.library.save_received(&replay.name, &replay.text)?;
            if replay.opens_viewer {
                shell.open(Route::WatchReceived(path));
            } else {
                shell.jobs.received.add(&path, Arrival::JustSaved);
            }
        }
        Ok(())
    }

    /// Saves the files, and returns the screen to open. A replay is opened later, by
    /// [`Self::update`].
    fn save(&mut self, files: Vec<Received>, ctx: &mut Context) -> Result<Option<Route>, Problem> {
        let mut levels = Vec::new();
        let mut scripts = Vec::new();
        let mut replays = Vec::new();
        let mut route = None;
        for file in files {
            match file {
                Received::Backup(name, bytes) => {
                    route = Some(Route::RestoreBackup(name, bytes.into()))
                }
                Received::Pack(packed, name) => {
                    route = Some(catalogue::receive_pack(ctx, packed, &name)?)
                }
                Received::Replay { name, text } => replays.push((name, text)),
                Received::Level(source) => levels.push(source),
                Received::Script(source) => scripts.push(source),
            }
        }
        let mut originals = Vec::new();
        for level in &levels {
            let mut original = CopySource::of_received(level, &scripts);
            let ghost = replays.iter().position(|(name, _)| same_name(name, &level.name));
            original.ghost = ghost.and_then(|at| replay::parse(&replays[at].1, "").ok());
            if original.ghost.is_some()
                && let Some(at) = ghost
            {
                replays.remove(at);
            }
            originals.push(original);
        }
        let play = |request| Some(Route::play(LoadRequest { seed: random_seed(), ..request }));
        let is_listed = |script: &&Source| {
            originals.iter().flat_map(|it| &it.mods).any(|(_, listed)| listed == *script)
        };
        for script in scripts.iter().filter(|script| !is_listed(script)) {
            let path = vec![ctx.store.authoring.save_received_script(script)?];
            route = play(match Kind::of_script(&script.text) {
                Kind::Bot => LoadRequest { bots: path, ..LoadRequest::new(PLAIN_LEVEL) },
                _ => LoadRequest { mods: path, ..LoadRequest::new(PLAIN_LEVEL) },
            });
        }
        for original in &originals {
            route = play(LoadRequest::new(ctx.store.authoring.save_received_level(original)?));
        }
        let count = replays.len();
        for (index, (name, text)) in replays.into_iter().enumerate() {
            let opens_viewer = route.is_none() && index + 1 == count;
            self.replays.push(ReceivedReplay::new(&ctx.store, name, text.into(), opens_viewer));
        }
        Ok(route)
    }
}

impl ReceivedReplay {
    fn new(store: &Store, name: String, text: Arc<str>, opens_viewer: bool) -> Self {
        let sought_name = name.clone();
        let sought_text = text.clone();
        let namesakes = store.read_in_background(move |store| {
            _ = store.library.find_received(&sought_name, &sought_text)
        });
        Self { name, text, namesakes, opens_viewer }
    }
}

impl Received {
    /// Works out what a file is. `file` is its name, which is empty for a link.
    fn read(file: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        let path = Path::new(file);
        if backup::looks_like(file, &bytes) {
            return Ok(Self::Backup(file.into(), bytes));
        }
        let text = text::decode_truncated(&bytes, file).0;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let reject = |message| Err(Problem::error(message).in_file(file));
        match Contents::of_page(&text).transpose().map_err(|problem| problem.in_file(file))? {
            Some(Contents::Title) => return reject("this page holds no game"),
            Some(Contents::Replay { name, text }) => return Ok(Self::Replay { name, text }),
            Some(_) => return Ok(Self::Pack(PackContents::read(&bytes, file)?, path.into())),
            None => {}
        }
        if Pack::looks_like(path, &text) {
            return Ok(Self::Pack(PackContents::read(&bytes, file)?, path.into()));
        }
        if file.is_empty() {
            let name = replay::parse(&text, "the link")?.header.level_id;
            return Ok(Self::Replay { name, text: text.into() });
        }
        let kind = if replay::looks_like(&text) { Some(Kind::Replay) } else { Kind::of(path) };
        match kind {
            Some(Kind::Replay) => Ok(Self::Replay { name: name.into(), text: text.into() }),
            Some(kind) if text.len() as u64 > kind.max_bytes() => {
                let limit =
                    format!("the limit for a {} is {} MiB", kind.name(), kind.max_bytes() >> 20);
                Err(Problem::error(format!("this file is too large: {limit}")).in_file(file))
            }
            Some(Kind::Level) if TextKind::of(&text) == TextKind::PackInfo => reject(
                "this describes a pack; name it pack.ron, and open it together with its levels",
            ),
            Some(Kind::Level) => Ok(Self::Level(Source::new(&name, file, &text))),
            Some(Kind::Mod | Kind::Bot) => Ok(Self::Script(Source::lua(&name, &text))),
            None if folder::is_asset(file) => {
                reject("to add an image or a sound to a mod, drop it on the Mod pane")
            }
            None => reject(
                "this is not a replay, a page, a pack, a level (.ron), a mod (.lua) or a backup (.zip)",
            ),
        }
    }
}
