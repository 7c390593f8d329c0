//! From what the editor was asked to open, to a document and its file.

use super::document::Document;
use super::file_sync::{FileSync, Trouble};
use crate::app::{Context, Edit};
use crate::level::Level;
use crate::level::notation::quoted;
use crate::replay::Header;
use crate::store::{File, Kind, Store};
use crate::text::{Problem, label};
use std::path::{Path, PathBuf};

const BLANK: &str = include_str!("blank.ron");
const UNNAMED: &str = "my_level";

pub fn open(start: Edit, ctx: &mut Context) -> (Document, FileSync) {
    let store = ctx.store.clone();
    let opened = match start {
        Edit::Nothing => Ok(blank(&store.free_level_path(UNNAMED))),
        Edit::Level(given) => match store.find_level(&given) {
            Err(problem) if store.find_pack(&given).is_some() => Err(problem),
            Err(_) => store.new_level_path(&given).map(|path| in_place(&path, ctx)),
            // In a page only the user's folder is stored, so any other level is copied there.
            Ok(file) => {
                match file.path().filter(|it| !ctx.device.is_page || it.starts_with(store.home())) {
                    Some(path) => Ok(in_place(path, ctx)),
                    None => copy(&file, ctx),
                }
            }
        },
        Edit::CopyOf(given) => store.find(Kind::Level, &given).and_then(|file| {
            let (mut document, mut sync) = copy(&file, ctx)?;
            sync.save(&mut document, ctx);
            Ok((document, sync))
        }),
        Edit::Game(header) => of_game(*header, ctx),
    };
    opened.unwrap_or_else(|problem| {
        let (document, mut sync) = blank(&store.free_level_path(UNNAMED));
        sync.trouble = Some(Trouble::Broken(problem));
        (document, sync)
    })
}

fn blank(path: &Path) -> (Document, FileSync) {
    let name = label(&path.file_stem().unwrap_or_default().to_string_lossy());
    let document =
        Document::new(path, &BLANK.replace("NAME", &quoted(&name))).expect("the blank level reads");
    let sync = FileSync::new(&document);
    (document, sync)
}

fn in_place(path: &Path, ctx: &mut Context) -> (Document, FileSync) {
    let (mut document, _) = blank(path);
    let sync = FileSync::open(&mut document, ctx);
    (document, sync)
}

/// A copy's mods go in a folder of its own, where they change no other level.
fn own_folder(path: &Path) -> PathBuf {
    path.with_extension("")
}

fn copy(file: &File, ctx: &mut Context) -> Result<(Document, FileSync), Problem> {
    let store = ctx.store.clone();
    let mut document = Document::new(file.to_string().as_ref(), &file.source(Kind::Level)?.text)?;
    let Level { name, mods, .. } = document.level();
    let mut path = path_of_copy(&store, &file.name);
    let mut sources = mods.iter().filter_map(|name| store.mod_named_by(file, name));
    let brings_mods = !sources.all(|source| store.finds_mod(&path, &source));
    if brings_mods {
        path = own_folder(&path).join(path.file_name().unwrap_or_default());
    }
    let (name, mods) = (format!("{name} copy"), store.bring_mods(file, mods, &path)?);
    document.change(|level| (level.name, level.mods) = (name, mods))?;
    let mut document = Document::new(&path, document.text())?;
    let mut sync = FileSync::new(&document);
    sync.ghost = store.ghost_of(&file.reference()).and_then(Result::ok);
    if brings_mods {
        sync.save(&mut document, ctx);
    }
    Ok((document, sync))
}

fn of_game(mut header: Header, ctx: &mut Context) -> Result<(Document, FileSync), Problem> {
    let store = ctx.store.clone();
    let path = path_of_copy(&store, &header.level_id);
    header.level.name += " copy";
    if !header.mods.iter().all(|source| store.finds_mod(&path, source)) {
        header.level_id = store.file(&path).name;
        let unpacked = store.unpack(&header, &own_folder(&path))?;
        unpacked.warnings.into_iter().for_each(|warning| ctx.warn(warning));
        return Ok(in_place(&store.file(unpacked.level).reference(), ctx));
    }
    let mods = header.mods.into_iter().map(|source| source.name).collect();
    let level = Level { mods, settings: header.settings, ..header.level };
    let document = Document::new(&path, &level.to_ron())?;
    let sync = FileSync::new(&document);
    Ok((document, sync))
}

fn path_of_copy(store: &Store, name: &str) -> PathBuf {
    store.free_level_path(&format!("{name}_copy"))
}
