//! The form for a level's file: its name, its pack, and the ways to send it.

use super::document::{Document, source};
use super::file::Filing;
use super::form::{Answer, Control, Row};
use crate::app::menus::cycle;
use crate::app::{Context, catalogue};
use crate::store::Kind;
use crate::text::Problem;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    File,
    Pack,
    Save,
    Page,
    Download,
    PackPage,
    PackFile,
}

/// The name of the user's pack that it is in.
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

pub fn rows(document: &Document, state: &str, ctx: &Context) -> (Vec<Field>, Vec<Row>) {
    let (name, pack) = (ctx.store.file(document.path()).name, pack(document, ctx));
    let button = |is_there: bool| is_there.then(|| Control::Button(String::new()));
    let choice =
        Control::Number(pack.clone().unwrap_or("None".into()), pack.clone().unwrap_or_default());
    let all = [
        (
            Field::File,
            "File name",
            "A pack plays in the order of these names, so begin with 01, 02 and so on",
            Some(Control::Text(name)),
        ),
        (
            Field::Pack,
            "Pack",
            "A campaign of your levels. Step to one, or press here to name a new one",
            Some(choice),
        ),
        (Field::Save, "Save", "Playing and leaving save too", Some(Control::Button(state.into()))),
        (
            Field::Page,
            "Level as a page",
            "One file that plays in any browser, with nothing to install",
            button(true),
        ),
        (
            Field::Download,
            "Download the level",
            "Its text, without its mods, for a text editor or another Moonsnake",
            button(ctx.device.is_page),
        ),
        (
            Field::PackPage,
            "Pack as a page",
            "The whole campaign as one file that plays in any browser",
            button(pack.is_some()),
        ),
        (
            Field::PackFile,
            "Pack as a file",
            "Its levels, mods and ghosts, for someone who has Moonsnake",
            button(pack.is_some()),
        ),
    ];
    let row = |(field, label, help, control): (_, _, _, Option<_>)| {
        Some((field, Row { label, help, control: control? }))
    };
    all.into_iter().filter_map(row).unzip()
}

pub fn answer(
    field: Field,
    answer: Answer,
    document: &mut Document,
    filing: &mut Filing,
    ctx: &mut Context,
) -> Result<(), Problem> {
    let path = document.path().to_owned();
    let name = ctx.store.file(&path).name;
    let moved = match (field, answer) {
        (Field::File, Answer::Typed(name)) => ctx.store.moved_path(&path, None, &name)?,
        (Field::Pack, Answer::Typed(typed)) if typed == pack(document, ctx).unwrap_or_default() => {
            return Ok(());
        }
        (Field::Pack, Answer::Typed(pack)) => ctx.store.moved_path(&path, Some(&pack), &name)?,
        (Field::Pack, Answer::Step(step)) => {
            let packs = [vec![String::new()], ctx.store.pack_folders()].concat();
            let now = pack(document, ctx).and_then(|pack| packs.iter().position(|it| *it == pack));
            if packs.len() == 1 {
                ctx.notify("You have no pack yet. Press this row to name one");
                return Ok(());
            }
            ctx.store.moved_path(
                &path,
                Some(&packs[cycle(now.unwrap_or(0), step, packs.len())]),
                &name,
            )?
        }
        _ => {
            if filing.save(document, ctx) {
                send(field, &path, document, ctx);
            }
            return Ok(());
        }
    };
    filing.move_to(moved, document, ctx);
    Ok(())
}

fn send(field: Field, path: &Path, document: &Document, ctx: &mut Context) {
    let source = source(path, document.text());
    match field {
        Field::Page => {
            catalogue::save_levels(ctx, Some(&source.name), &[ctx.store.file(path)], true)
        }
        Field::Download => _ = ctx.save(&source.name, "ron", Ok(source.text.as_bytes().into())),
        Field::PackPage | Field::PackFile => {
            catalogue::save_pack(ctx, path.parent().unwrap_or(path), field == Field::PackPage);
        }
        _ => ctx.notify("Saved"),
    }
}
