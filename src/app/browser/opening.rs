//! Games that come from outside: in the page itself, in a link, or in a file that was dropped.

use super::workshop;
use crate::app::catalogue::{Group, Offer, pack_label};
use crate::app::{Context, Route, Shell};
use crate::page::Contents;
use crate::platform::{blank_page, random_seed};
use crate::store::{Kind, Memory, Pack, Packed, Request, safe_name};
use crate::text::{self, Problem};
use crate::{page, replay};
use std::path::{Path, PathBuf};

/// What is opened lasts for the visit, outside the user's folder, so that nothing of a stranger's
/// stays behind in the browser. Only a pack that is dropped is kept.
const VISIT: &str = "/";
/// For a mod or a bot that comes alone.
const PLAIN_LEVEL: &str = "box";

/// Opens the game that this page holds.
pub fn own_contents(shell: &mut Shell, memory: &Memory) -> Result<(), Problem> {
    let contents = Contents::of_page(&blank_page()).transpose()?;
    if let Some(Contents::Pack { text }) = &contents {
        let name = format!("{}.{}", safe_name(&Packed::parse(text)?.name), Pack::ENDING);
        let path = keep(&shell.ctx, Kind::Level.folder(), &name, text.as_bytes())?;
        let first = enter_pack(&mut shell.ctx, &Pack::in_file(&path))?;
        [Route::Levels, first].into_iter().for_each(|route| shell.open(route));
        return Ok(());
    }
    let route = contents.map(|it| route_to(it, &mut shell.ctx, memory)).transpose()?;
    route.flatten().into_iter().for_each(|route| shell.open(route));
    Ok(())
}

/// Keeps a file where its name will find it, and gives the screen that shows it.
pub fn take_in(
    ctx: &mut Context,
    memory: &Memory,
    name: &str,
    bytes: &[u8],
) -> Result<Option<Route>, Problem> {
    let text = text::decode_cut(bytes, name).0;
    if Pack::looks_like(Path::new(name), &text) {
        let packed = Packed::read(bytes, name)?;
        let (pack, is_new) = ctx.store.install(&packed, Path::new(name))?;
        if is_new {
            ctx.notify(format!("{} is now among your levels", pack_label(&pack)));
        }
        return enter_pack(ctx, &pack).map(Some);
    }
    if let Some(contents) = Contents::of_page(&text) {
        return route_to(contents.map_err(|problem| problem.in_file(name))?, ctx, memory);
    }
    let kind = match Kind::of(Path::new(name)) {
        _ if replay::looks_like(&text) => Kind::Replay,
        Some(kind) => kind,
        None => {
            let known = "a replay, a page, a pack, a level (.ron) or a mod (.lua)";
            return Err(Problem::error(format!("this is not {known}")).in_file(name));
        }
    };
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let path = keep(ctx, kind.folder(), &format!("{stem}.{}", kind.ending()), bytes)?;
    let play = |request| Route::play(Request { seed: random_seed(), ..request });
    Ok(Some(match ctx.store.file(&path).kind() {
        Some(Kind::Level) => play(Request::new(path)),
        Some(Kind::Mod) => play(Request { mods: vec![path], ..Request::new(PLAIN_LEVEL) }),
        Some(Kind::Bot) => play(Request { bots: vec![path], ..Request::new(PLAIN_LEVEL) }),
        _ => Route::Watch(path),
    }))
}

fn route_to(
    contents: Contents,
    ctx: &mut Context,
    memory: &Memory,
) -> Result<Option<Route>, Problem> {
    Ok(match contents {
        Contents::Title | Contents::Pack { .. } => None,
        Contents::Replay { name, text } => {
            let name = format!("{}.{}", safe_name(&name), Kind::Replay.ending());
            Some(Route::Watch(keep(ctx, Kind::Replay.folder(), &name, text.as_bytes())?))
        }
        Contents::Level { text } => {
            let header = page::read_replay(&text, "the page's level")?.header;
            let folder = Path::new(VISIT).join(Kind::Level.folder());
            let (level, files) = workshop::unpacked(&header, &folder)?;
            files.into_iter().for_each(|(path, contents)| _ = memory.put(path, contents));
            let request =
                Request { seed: random_seed(), ..workshop::request(level, &header, &ctx.store) };
            Some(Route::play(request))
        }
    })
}

fn keep(ctx: &Context, folder: &str, name: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let path = Path::new(VISIT).join(folder).join(name);
    ctx.store.create_folder(path.parent().unwrap_or(&path))?;
    ctx.store.write(&path, bytes).map(|()| path)
}

/// Its first level not yet won, which the title and the picker then go on from.
fn enter_pack(ctx: &mut Context, pack: &Pack) -> Result<Route, Problem> {
    let progress = ctx.accept(ctx.store.progress());
    let level = ctx.store.first_level(pack, |level| !ctx.store.is_won(level, &progress))?;
    let id = ctx.store.level_id(&level);
    ctx.change_preferences(|it| it.last_level = Some(id.clone()));
    Ok(Route::play(Offer::read((Group::Pack(pack.clone()), level)).usual_request(ctx)))
}
