//! Games that come from outside: in the page itself, in a link, or in a file that was dropped.

use super::workshop;
use crate::app::{Context, PlayOptions, Route, Shell};
use crate::page::Contents;
use crate::platform::{blank_page, random_seed};
use crate::store::{Kind, Memory, Request, safe_name};
use crate::text::{self, Problem};
use crate::{page, replay};
use std::path::{Path, PathBuf};

/// What is opened lasts for the visit, outside the user's folder, so that nothing of a stranger's
/// stays behind in the browser.
const VISIT: &str = "/";

pub fn own_contents(shell: &mut Shell, memory: &Memory) -> Result<(), Problem> {
    let contents = Contents::of_page(&blank_page()).transpose()?;
    let route = contents.map(|it| route_to(it, &mut shell.ctx, memory)).transpose()?;
    route.flatten().into_iter().for_each(|route| shell.open(route));
    Ok(())
}

/// Keeps a file where its name will find it, and tells where it is seen.
pub fn take_in(
    ctx: &mut Context,
    memory: &Memory,
    name: &str,
    bytes: &[u8],
) -> Result<Option<Route>, Problem> {
    let text = text::decode_cut(bytes, name).0;
    if let Some(contents) = Contents::of_page(&text) {
        return route_to(contents.map_err(|problem| problem.in_file(name))?, ctx, memory);
    }
    let kind = match Kind::of(Path::new(name)) {
        _ if replay::looks_like(&text) => Kind::Replay,
        Some(kind) => kind,
        None => {
            let known = "a replay, a page, a level (.ron) or a mod (.lua)";
            return Err(Problem::error(format!("this is not {known}")).in_file(name));
        }
    };
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let path = keep(ctx, kind, &stem, bytes)?;
    let play = |request| Route::play(Request { seed: random_seed(), ..request });
    Ok(Some(match ctx.store.file(&path).kind() {
        Some(Kind::Level) => play(Request::new(path)),
        Some(Kind::Mod) => play(Request { mods: vec![path], ..Request::new(workshop::PLAIN) }),
        Some(Kind::Bot) => play(Request { bots: vec![path], ..Request::new(workshop::PLAIN) }),
        _ => Route::Watch(path),
    }))
}

fn route_to(
    contents: Contents,
    ctx: &mut Context,
    memory: &Memory,
) -> Result<Option<Route>, Problem> {
    Ok(match contents {
        Contents::Title => None,
        Contents::Replay { name, text } => {
            Some(Route::Watch(keep(ctx, Kind::Replay, &safe_name(&name), text.as_bytes())?))
        }
        Contents::Level { text } => {
            let header = page::read_replay(&text, "the page's level")?.header;
            let folder = Path::new(VISIT).join(Kind::Level.folder()).join("page");
            let (level, files) = workshop::unpacked(&header, &folder)?;
            files.into_iter().for_each(|(path, contents)| _ = memory.put(path, contents));
            let request =
                Request { seed: random_seed(), ..workshop::request(level, &header, &ctx.store) };
            Some(Route::Play(request, PlayOptions::default()))
        }
    })
}

fn keep(ctx: &Context, kind: Kind, name: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let path = Path::new(VISIT).join(kind.folder()).join(format!("{name}.{}", kind.ending()));
    ctx.store.create_folder(path.parent().unwrap_or(&path))?;
    ctx.store.write(&path, bytes).map(|()| path)
}
