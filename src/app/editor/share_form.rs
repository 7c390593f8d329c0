//! The form for a level's file: its name, its pack, and the ways to send it.

use super::document::{Document, source};
use super::file_sync::FileSync;
use super::form::{Field, Rows};
use crate::app::widgets::{Answer, Control, cycle};
use crate::app::{Context, catalogue};
use crate::store::Kind;
use crate::text::{Problem, label};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    File,
    Pack,
    Save,
    Page,
    Download,
    PackPage,
    PackFile,
}

/// The name of the user's pack that the level is in.
fn pack(document: &Document, ctx: &Context) -> Option<String> {
    let folder = document.path().parent()?;
    let is_pack = folder.parent()? == ctx.store.user_folder(Kind::Level);
    Some(folder.file_name().filter(|_| is_pack)?.to_string_lossy().into())
}

/// Such as `caves/01_way_in`.
pub fn short_name(document: &Document, ctx: &Context) -> String {
    let name = document.path().file_stem().unwrap_or_default().display();
    pack(document, ctx).map_or(name.to_string(), |pack| format!("{pack}/{name}"))
}

const FIELDS: [Field<Share>; 7] = [
    (Share::File, "File name", "In a pack, name the levels 01, 02 and so on, to set their order"),
    (
        Share::Pack,
        "Pack",
        "A campaign of your levels. The arrows pick one; press to name a new one",
    ),
    (Share::Save, "Save", "Playing and leaving save too"),
    (Share::Page, "Level as a page", "One file that plays in any browser, with nothing to install"),
    (Share::Download, "Download the level", "Its text, without its mods"),
    (Share::PackPage, "Pack as a page", "The whole campaign as one file that plays in any browser"),
    (
        Share::PackFile,
        "Pack as a file",
        "Its levels, mods and ghosts, for those who have Moonsnake",
    ),
];

pub fn rows(document: &Document, state: &str, ctx: &Context) -> Rows<Share> {
    let pack = pack(document, ctx);
    Rows::of(&FIELDS, |row| match row {
        Share::File => Some(Control::Text(ctx.store.file(document.path()).name)),
        Share::Pack => {
            let [shown, typed] = ["None", ""].map(|none| pack.as_deref().unwrap_or(none).into());
            Some(Control::Number(shown, typed))
        }
        Share::Save => Some(Control::Button(label(state))),
        Share::Download if !ctx.device.is_page => None,
        Share::PackPage | Share::PackFile if pack.is_none() => None,
        _ => Some(Control::Button(String::new())),
    })
}

pub fn answer(
    row: Share,
    answer: Answer,
    document: &mut Document,
    sync: &mut FileSync,
    ctx: &mut Context,
) -> Result<(), Problem> {
    let path = document.path().to_owned();
    let name = ctx.store.file(&path).name;
    let moved = match (row, answer) {
        (Share::File, Answer::Typed(name)) => ctx.store.moved_path(&path, None, &name)?,
        (Share::Pack, Answer::Typed(pack)) => ctx.store.moved_path(&path, Some(&pack), &name)?,
        (Share::Pack, Answer::Step(step)) => {
            let packs = [vec![String::new()], ctx.store.pack_folders()].concat();
            let now = pack(document, ctx).and_then(|pack| packs.iter().position(|it| *it == pack));
            if packs.len() == 1 {
                ctx.notify("You have no pack yet. Press this row to name one");
                return Ok(());
            }
            let next = &packs[cycle(now.unwrap_or(0), step, packs.len())];
            ctx.store.moved_path(&path, Some(next), &name)?
        }
        _ => {
            if sync.save(document, ctx) {
                send(row, document, ctx);
            }
            return Ok(());
        }
    };
    sync.move_to(moved, document, ctx);
    Ok(())
}

fn send(row: Share, document: &Document, ctx: &mut Context) {
    let path = document.path();
    let source = source(path, document.text());
    match row {
        Share::Page => {
            catalogue::save_levels(ctx, Some(&source.name), &[ctx.store.file(path)], true)
        }
        Share::Download => _ = ctx.save(&source.name, "ron", Ok(source.text.as_bytes().into())),
        Share::PackPage | Share::PackFile => {
            catalogue::save_pack(ctx, path.parent().unwrap_or(path), row == Share::PackPage);
        }
        _ => ctx.notify_once_stored("Saved"),
    }
}
