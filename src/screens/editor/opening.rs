//! Opens the editor's document: a blank level, an existing file, or a copy.

use super::document::Document;
use super::file_sync::{FileSync, SyncError};
use crate::level::notation::quoted;
use crate::screens::{Context, Edit};
use crate::store::{CopySource, Kind};
use crate::text::{Problem, label};
use std::path::Path;

const BLANK: &str = include_str!("blank.ron");
const UNNAMED: &str = "my_level";

pub fn open(start: Edit, ctx: &mut Context) -> (Document, FileSync) {
    let store = ctx.store.clone();
    let opened = match start {
        Edit::Nothing => Ok(blank(&store.authoring.free_level_path(UNNAMED))),
        Edit::Level(given) => match store.loader.find_level(&given) {
            Err(problem) if store.finder.find_pack(&given).is_some() => Err(problem),
            Err(_) => store.authoring.new_level_path(&given).map(|path| in_place(&path, ctx)),
            Ok(file) => match file.path() {
                Some(path) => Ok(in_place(path, ctx)),
                None => {
                    store.authoring.copy_source(&file).and_then(|original| copy(&original, ctx))
                }
            },
        },
        Edit::CopyOf(given) => store.finder.find(Kind::Level, &given).and_then(|file| {
            let (mut document, mut sync) = copy(&store.authoring.copy_source(&file)?, ctx)?;
            sync.save(&mut document, ctx);
            Ok((document, sync))
        }),
        Edit::Game(header) => copy(&CopySource::of_game(&header), ctx),
    };
    opened.unwrap_or_else(|problem| {
        let (document, mut sync) = blank(&store.authoring.free_level_path(UNNAMED));
        sync.error = Some(SyncError::Broken(problem));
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

/// Opens a copy of a level. Its file is created on the first change, or at once if mods must be
/// copied with it.
fn copy(original: &CopySource, ctx: &mut Context) -> Result<(Document, FileSync), Problem> {
    let copy = ctx.store.authoring.plan_copy(original)?;
    let document = Document::new(&copy.path, &copy.text)?;
    if copy.brings_mods() {
        ctx.store.authoring.write_copy(&copy)?;
        return Ok(in_place(&copy.path, ctx));
    }
    let mut sync = FileSync::new(&document);
    sync.ghost = copy.ghost;
    Ok((document, sync))
}
