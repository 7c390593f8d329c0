//! The Share form: the name of the level's file, its pack, and the ways to export it.

use super::document::Document;
use super::file_sync::FileSync;
use super::form::{Field, Rows, TEXT_LIMIT};
use crate::render::Rect;
use crate::screens::{Context, Job, LevelFormat, Transition};
use crate::store::Kind;
use crate::text::{Problem, label};
use crate::ui::widgets::{Answer, Control, Form, cycle};
use crate::ui::{ClickTarget, Command, Event, Ui};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ShareField {
    File,
    Pack,
    /// Replaces the `Pack` row while the arrow keys have selected a different pack.
    PickedPack,
    Move,
    Describe,
    Save,
    Page,
    Download,
    PackPage,
    PackFile,
}

/// Returns the name of the user's pack that holds the level, if one does.
fn pack(document: &Document, ctx: &Context) -> Option<String> {
    let folder = document.path().parent()?;
    let is_pack = folder.parent()? == ctx.store.files.user_folder(Kind::Level);
    if !is_pack {
        return None;
    }
    Some(folder.file_name()?.to_string_lossy().into())
}

/// Returns the level's pack and file name, such as `caves/01_way_in`.
pub fn short_name(document: &Document, ctx: &Context) -> String {
    let name = document.path().file_stem().unwrap_or_default().display();
    pack(document, ctx).map_or(name.to_string(), |pack| format!("{pack}/{name}"))
}

/// Returns the level's folder if that is a pack, or is any other folder than a `levels` folder,
/// since such a folder is a pack when it is given by its path.
fn pack_folder(document: &Document, ctx: &Context) -> Option<PathBuf> {
    let folder = document.path().parent()?;
    let is_for_loose_levels = ctx.store.finder.folders(Kind::Level).iter().any(|it| it == folder);
    if is_for_loose_levels { None } else { Some(folder.into()) }
}

const FIELDS: [Field<ShareField>; 10] = [
    (
        ShareField::File,
        "File name",
        "In a pack, name the levels 01, 02 and so on, to set their order",
    ),
    (
        ShareField::Pack,
        "Pack",
        "A campaign of your levels. The arrows pick one; press to name a new one",
    ),
    (
        ShareField::PickedPack,
        "Pack",
        "The level has not moved yet. Press this row to move it there",
    ),
    (ShareField::Move, "Move the level", "Its ghost and its own mods go with it"),
    (
        ShareField::Describe,
        "About the pack",
        "Its title, author, cover, introduction, ending and locks",
    ),
    (
        ShareField::Save,
        "Save",
        "Every change is saved as you make it. This tries again if that failed",
    ),
    (
        ShareField::Page,
        "Level as a page",
        "One file that plays in any browser, with nothing to install",
    ),
    (ShareField::Download, "Download the level", "Its text, without its mods"),
    (
        ShareField::PackPage,
        "Pack as a page",
        "The whole campaign as one file that plays in any browser",
    ),
    (
        ShareField::PackFile,
        "Pack as a file",
        "Its levels, mods and ghosts, for those who have Moonsnake",
    ),
];

pub struct ShareForm {
    pub form: Form,
    /// The pack that the arrow keys have selected, if it is not the level's own. An empty name
    /// means no pack.
    picked_pack: Option<String>,
    /// The folder of the level's pack, once the user has asked for that pack's own form.
    pub pack_to_describe: Option<PathBuf>,
}

impl ShareForm {
    pub fn new() -> Self {
        Self { form: Form::new(TEXT_LIMIT), picked_pack: None, pack_to_describe: None }
    }

    fn rows(&self, document: &Document, state: &str, ctx: &Context) -> Rows<ShareField> {
        let pack = pack(document, ctx);
        let shown = |name: &str| if name.is_empty() { "None".into() } else { name.to_owned() };
        Rows::of(&FIELDS, |row| match row {
            ShareField::File => Some(Control::Text(ctx.store.files.file(document.path()).name)),
            ShareField::Pack if self.picked_pack.is_some() => None,
            ShareField::Pack => {
                let name = pack.clone().unwrap_or_default();
                Some(Control::Number(shown(&name), name))
            }
            ShareField::PickedPack => Some(Control::Choice(shown(self.picked_pack.as_ref()?))),
            ShareField::Move => Some(Control::Button(match self.picked_pack.as_deref()? {
                "" => "Out of its pack".into(),
                name => format!("To {name}"),
            })),
            ShareField::Save => Some(Control::Button(label(state))),
            ShareField::Describe if pack_folder(document, ctx).is_none() => None,
            ShareField::Download if !ctx.device.is_page => None,
            ShareField::PackPage | ShareField::PackFile if pack.is_none() => None,
            _ => Some(Control::Button(String::new())),
        })
    }

    /// Returns the room that is left beside the rows.
    pub fn draw(&mut self, ui: &mut Ui, document: &Document, state: &str, ctx: &Context) -> Rect {
        self.rows(document, state, ctx).draw(&mut self.form, ui, "Share", &[])
    }

    pub fn handle(
        &mut self,
        event: Event,
        document: &mut Document,
        sync: &mut FileSync,
        ctx: &mut Context,
    ) -> Result<Transition, Problem> {
        let rows = self.rows(document, "", ctx);
        let Some((row, answer)) = rows.handle(&mut self.form, event, ctx) else {
            return Ok(Transition::Stay);
        };
        let is_press = event.pressed() == Some(Command::Confirm)
            || matches!(event, Event::Click(ClickTarget::Row(_)));
        let path = document.path().to_owned();
        let name = ctx.store.files.file(&path).name;
        let destination = match (row, answer) {
            (ShareField::File, Answer::Typed(name)) => {
                ctx.store.authoring.moved_path(&path, None, &name)?
            }
            (ShareField::Pack, Answer::Typed(pack)) => {
                ctx.store.authoring.moved_path(&path, Some(&pack), &name)?
            }
            (ShareField::Pack | ShareField::PickedPack, Answer::Step(step)) if !is_press => {
                self.pick_pack(step, document, ctx);
                return Ok(Transition::Stay);
            }
            (ShareField::Describe, _) => {
                // A description means nothing in a folder that has no level yet.
                if sync.save(document, ctx) {
                    self.pack_to_describe = pack_folder(document, ctx);
                }
                return Ok(Transition::Stay);
            }
            (ShareField::PickedPack | ShareField::Move, _) => {
                ctx.store.authoring.moved_path(&path, self.picked_pack.as_deref(), &name)?
            }
            _ => {
                let is_saved = sync.save(document, ctx);
                return if is_saved { send(row, &path, ctx) } else { Ok(Transition::Stay) };
            }
        };
        sync.move_to(destination, document, ctx);
        if document.path().parent() != path.parent() {
            self.picked_pack = None;
            if row == ShareField::Move {
                // The Move row has gone, so select the Pack row above it.
                self.form.list.select(self.form.selected() - 1);
            }
        }
        Ok(Transition::Stay)
    }

    fn pick_pack(&mut self, step: i8, document: &Document, ctx: &mut Context) {
        let packs = [vec![String::new()], ctx.store.authoring.pack_folders()].concat();
        if packs.len() == 1 {
            ctx.notify("You have no pack yet. Press this row to name one");
        }
        let own = pack(document, ctx).unwrap_or_default();
        let shown = self.picked_pack.as_ref().unwrap_or(&own);
        let index = packs.iter().position(|name| name == shown).unwrap_or(0);
        let next = &packs[cycle(index, step, packs.len())];
        self.picked_pack = if *next == own { None } else { Some(next.clone()) };
    }
}

/// Does what a row asks for, once the level has been saved to `path`.
fn send(row: ShareField, path: &Path, ctx: &mut Context) -> Result<Transition, Problem> {
    let job = match row {
        ShareField::Page => Job::export_level(ctx.store.files.file(path), LevelFormat::Page),
        ShareField::Download => Job::export_level(ctx.store.files.file(path), LevelFormat::Text),
        ShareField::PackPage | ShareField::PackFile => {
            let Some(pack) = ctx.store.finder.pack_in_folder(path.parent().unwrap_or(path)) else {
                return Ok(Transition::Stay);
            };
            let levels = ctx.store.finder.levels_in(&pack)?;
            let name = if pack.name == Kind::Level.folder() { None } else { Some(pack.name) };
            let format =
                if row == ShareField::PackPage { LevelFormat::Page } else { LevelFormat::Pack };
            Job::ExportLevels { name, levels, format }
        }
        _ => {
            ctx.notify_once_stored("Saved");
            return Ok(Transition::Stay);
        }
    };
    Ok(Transition::StartJob(job))
}
