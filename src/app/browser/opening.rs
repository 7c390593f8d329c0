//! Games that come from outside: in the page itself, in a link, or in a file that was dropped.

use crate::app::catalogue::{Group, Offer, pack_label};
use crate::app::{Context, Route, Shell};
use crate::page::{self, Contents};
use crate::platform::{blank_page, random_seed};
use crate::replay::{self, Header, Seat};
use crate::store::{Kind, Memory, Pack, Packed, Request, Store, safe_name};
use crate::text::{self, Problem};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// For a mod or a bot that comes alone.
const PLAIN_LEVEL: &str = "box";

/// Opens the game that this page holds.
pub fn own_contents(shell: &mut Shell) -> Result<(), Problem> {
    let contents = Contents::of_page(&blank_page()).transpose()?.unwrap_or(Contents::Title);
    let is_pack = matches!(contents, Contents::Pack { .. });
    let route = route_to(contents, &mut shell.ctx)?;
    // Leaving a pack's level leads to its other levels.
    is_pack.then_some(Route::Levels).into_iter().chain(route).for_each(|it| shell.open(it));
    Ok(())
}

/// Puts a file where its name will find it, and gives the screen that shows it.
pub fn take_in(ctx: &mut Context, name: &str, bytes: &[u8]) -> Result<Route, Problem> {
    let (text, path) = (text::decode_cut(bytes, name).0, Path::new(name));
    let refusal = |message| Problem::error(message).in_file(name);
    if Pack::looks_like(path, &text) {
        let (pack, is_new) = ctx.store.install(&Packed::read(bytes, name)?, path)?;
        if is_new {
            ctx.notify(format!("{} is now among your levels", pack_label(&pack)));
        }
        return enter_pack(ctx, &pack);
    }
    if let Some(contents) = Contents::of_page(&text) {
        let route = route_to(contents.map_err(|problem| problem.in_file(name))?, ctx)?;
        return route.ok_or_else(|| refusal("this page holds no game"));
    }
    let kind = replay::looks_like(&text).then_some(Kind::Replay).or(Kind::of(path));
    let kind = kind.ok_or_else(|| {
        refusal("this is not a replay, a page, a pack, a level (.ron) or a mod (.lua)")
    })?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let path = for_the_visit(kind, format!("{stem}.{}", kind.ending()));
    save(&ctx.store, &path, bytes)?;
    let play = |request| Route::play(Request { seed: random_seed(), ..request });
    Ok(match ctx.store.file(&path).kind() {
        Some(Kind::Level) => play(Request::new(path)),
        Some(Kind::Mod) => play(Request { mods: vec![path], ..Request::new(PLAIN_LEVEL) }),
        Some(Kind::Bot) => play(Request { bots: vec![path], ..Request::new(PLAIN_LEVEL) }),
        _ => Route::Watch(path),
    })
}

/// `None` for a page that opens on the title.
fn route_to(contents: Contents, ctx: &mut Context) -> Result<Option<Route>, Problem> {
    let place = |kind, name: &str, ending| for_the_visit(kind, safe_name(name) + "." + ending);
    Ok(Some(match &contents {
        Contents::Title => return Ok(None),
        Contents::Replay { name, text } => {
            let path = place(Kind::Replay, name, Kind::Replay.ending());
            save(&ctx.store, &path, text.as_bytes())?;
            Route::Watch(path)
        }
        Contents::Pack { text } => {
            let packed = Packed::parse(text)?;
            let path = place(Kind::Level, &packed.name, Pack::ENDING);
            save(&ctx.store, &path, text.as_bytes())?;
            enter_pack(ctx, &Pack::in_file(&path))?
        }
        Contents::Level { text } => {
            let header = page::read_replay(text, "the page's level")?.header;
            let (level, files) = unpacked(&header)?;
            for (file, bytes) in files {
                save(&ctx.store, &for_the_visit(Kind::Level, file), &bytes)?;
            }
            let request = request_for(for_the_visit(Kind::Level, level), &header, &ctx.store);
            Route::play(Request { seed: random_seed(), ..request })
        }
    }))
}

/// A path in the working folder. That is not stored, so nothing of a stranger's stays behind.
fn for_the_visit(kind: Kind, file: impl AsRef<Path>) -> PathBuf {
    Path::new("/").join(kind.folder()).join(file)
}

pub fn save(store: &Store, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    store.create_folder(path.parent().unwrap_or(path))?;
    store.write(path, bytes)
}

/// The name of a game's level, and all its files by their paths within a folder.
pub fn unpacked(header: &Header) -> Result<(PathBuf, BTreeMap<PathBuf, Vec<u8>>), Problem> {
    let (scratch, folder) = (Memory::default(), Path::new("/game"));
    let level = Store::in_memory(&scratch).unpack(header, folder)?.level;
    let within = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let files = scratch.take_changes().into_iter();
    Ok((within(&level), files.filter_map(|(path, it)| Some((within(&path), it?.bytes))).collect()))
}

/// The same seed and seats on an unpacked level. A person takes the first seat, and those of any
/// bots that are not installed.
pub fn request_for(level: PathBuf, header: &Header, store: &Store) -> Request {
    let known = store.list(Kind::Bot);
    let installed = |seat: &Seat| known.iter().find(|file| Some(&*file.name) == seat.bot());
    let bots = header.seats[1..].iter().filter_map(installed).map(|it| it.reference()).collect();
    Request { seed: header.seed, players: header.players(), bots, ..Request::new(level) }
}

/// Its first level not yet won, which the title and the picker then go on from.
fn enter_pack(ctx: &mut Context, pack: &Pack) -> Result<Route, Problem> {
    let progress = ctx.accept(ctx.store.progress());
    let level = ctx.store.first_level(pack, |level| !ctx.store.is_won(level, &progress))?;
    let id = ctx.store.level_id(&level);
    ctx.change_preferences(|it| it.last_level = Some(id.clone()));
    Ok(Route::play(Offer::read((Group::Pack(pack.clone()), level)).usual_request(ctx)))
}
