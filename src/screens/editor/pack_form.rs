//! The form for what the level's pack says about itself. Each change is saved at once, in the
//! pack's `pack.ron`.

use super::document::{Document, source};
use super::form::{Field, Rows};
use super::history::History;
use crate::frame::Frame;
use crate::level::{self, PackInfo};
use crate::render::{Canvas, Image, Theme, frame_thumbnail, start_frame};
use crate::screens::Context;
use crate::screens::catalogue::pack_title;
use crate::screens::story::Story;
use crate::store::{Store, WithProblem};
use crate::text::Problem;
use crate::ui::widgets::{Answer, Control, Form, Hint, cycle};
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::path::{Path, PathBuf};

/// The length in pixels of the longer side of a cover that is made from a level.
const COVER_SIDE: usize = 640;
/// A text field has one line, so it shows a line break as this.
const LINE_BREAK: &str = "\\n";

#[derive(Clone, Copy, PartialEq, Eq)]
enum PackField {
    Title,
    Author,
    Cover,
    CoverFromLevel,
    Introduction,
    Ending,
    Locks,
}

const FIELDS: [Field<PackField>; 7] = [
    (PackField::Title, "Title", "What the menus and the pack's page call it"),
    (PackField::Author, "Author", "Who made the pack"),
    (
        PackField::Cover,
        "Cover",
        "The arrows pick a PNG in the pack's folder. Press to type any PNG's path",
    ),
    (
        PackField::CoverFromLevel,
        "Cover from this level",
        "Makes a picture of the board, and uses that",
    ),
    (
        PackField::Introduction,
        "Introduction",
        "Shown before the first level. Type \\n for a new line",
    ),
    (PackField::Ending, "Ending", "Shown after the last level. Type \\n for a new line"),
    (PackField::Locks, "Unlock in order", "Each level opens once the one before it is won"),
];
const COVER_HELP_IN_A_PAGE: &str = "Drop a PNG image here. The arrows pick one that the pack has";

pub struct PackForm {
    pub form: Form,
    folder: PathBuf,
    info: PackInfo,
    problem: Option<Problem>,
    /// The changes to the description, those from other programs included.
    history: History,
    /// The last description that could be read, as the text that `history` applies to.
    recorded: String,
    /// The previews of the cover and of the ending.
    cover: Story,
    ending: Story,
}

impl PackForm {
    pub fn new(folder: &Path, store: &Store) -> Self {
        let WithProblem { value, problem } = store.finder.info_in_folder(folder);
        let info = value.unwrap_or_default();
        let pack = store.finder.pack_in_folder(folder);
        let title = pack.map(|pack| pack_title(&pack, Some(&info))).unwrap_or_default();
        Self {
            form: Form::new(PackInfo::MAX_STORY),
            folder: folder.into(),
            cover: Story::cover(&info, &title),
            ending: Story::ending(&info, &title),
            history: History::default(),
            recorded: info.to_ron(),
            info,
            problem,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads the files again, and makes any change a step that can be undone.
    pub fn refresh(&mut self, store: &Store) {
        let fresh = Self::new(&self.folder, store);
        let Self { form, mut history, mut recorded, .. } = std::mem::replace(self, fresh);
        let is_unreadable = self.problem.is_some() && self.info == PackInfo::default();
        if !is_unreadable && recorded != self.recorded {
            history.record(&recorded, &self.recorded);
            recorded = self.recorded.clone();
        }
        (self.form, self.history, self.recorded) = (form, history, recorded);
    }

    /// Takes back the last change, or makes it again. An image that was added stays in the folder.
    fn undo_or_redo(&mut self, is_undo: bool, ctx: &mut Context) {
        self.refresh(&ctx.store);
        let step = |history: &mut History, is_undo, text: &str| {
            if is_undo { history.undo(text) } else { history.redo(text) }
        };
        let Some(text) = step(&mut self.history, is_undo, &self.recorded) else {
            return ctx.notify(if is_undo {
                "There is nothing to undo"
            } else {
                "There is nothing to redo"
            });
        };
        let saved = PackInfo::parse(&text).and_then(|wanted| {
            ctx.store.authoring.change_pack_info(&self.folder, |info| *info = wanted)
        });
        match ctx.or_warn(saved) {
            Some(()) => self.recorded = text,
            None => _ = step(&mut self.history, !is_undo, &text),
        }
        self.refresh(&ctx.store);
    }

    pub fn commands(&self) -> ActiveCommands {
        let undoing = [Command::UndoEdit, Command::RedoEdit];
        self.form.commands().with(undoing.into_iter().filter(|_| !self.form.is_typing()))
    }

    fn rows(&self, ctx: &Context) -> Rows<PackField> {
        let info = &self.info;
        let story = |text: &str| {
            Control::Text(Vec::from_iter(text.trim().lines().map(str::trim)).join(LINE_BREAK))
        };
        let mut fields = FIELDS;
        if ctx.device.is_page {
            fields[PackField::Cover as usize].2 = COVER_HELP_IN_A_PAGE;
        }
        Rows::of(&fields, |field| {
            Some(match field {
                PackField::Title => Control::Text(info.title.clone()),
                PackField::Author => Control::Text(info.author.clone()),
                PackField::Cover if info.cover.is_empty() => {
                    Control::Number("None".into(), String::new())
                }
                PackField::Cover => Control::Number(info.cover.clone(), info.cover.clone()),
                PackField::CoverFromLevel => Control::Button(String::new()),
                PackField::Introduction => story(&info.introduction),
                PackField::Ending => story(&info.ending),
                PackField::Locks => Control::Switch(info.unlock_in_order),
            })
        })
    }

    pub fn handle(&mut self, event: Event, document: &Document, ctx: &mut Context) {
        if let Some(command @ (Command::UndoEdit | Command::RedoEdit)) = event.pressed() {
            return self.undo_or_redo(command == Command::UndoEdit, ctx);
        }
        self.form.text_limit = match FIELDS.get(self.form.selected()) {
            Some((PackField::Title | PackField::Author, ..)) => PackInfo::MAX_NAME,
            _ => PackInfo::MAX_STORY,
        };
        let Some((field, answer)) = self.rows(ctx).handle(&mut self.form, event, ctx) else {
            return;
        };
        self.refresh(&ctx.store);
        let saved = self.save(field, answer, document, &ctx.store);
        ctx.warn(saved.err());
        self.refresh(&ctx.store);
    }

    /// Makes an image that was dropped on the page the cover.
    pub fn take_cover(&mut self, png: &[u8], ctx: &mut Context) {
        ctx.warn(ctx.store.authoring.add_cover(&self.folder, png).err());
        self.refresh(&ctx.store);
        ctx.redraw();
    }

    fn save(
        &self,
        field: PackField,
        answer: Answer,
        document: &Document,
        store: &Store,
    ) -> Result<(), Problem> {
        let authoring = &store.authoring;
        let text = match (field, answer) {
            (PackField::CoverFromLevel, _) => {
                return authoring.add_cover(&self.folder, &picture_of(document)?);
            }
            (PackField::Cover, Answer::Typed(path)) if !path.is_empty() => {
                return authoring.add_cover_from(&self.folder, &path);
            }
            (PackField::Cover, Answer::Step(step)) => {
                let choices = [vec![String::new()], authoring.cover_choices(&self.folder)].concat();
                let index = choices.iter().position(|it| *it == self.info.cover).unwrap_or(0);
                choices[cycle(index, step, choices.len())].clone()
            }
            (_, Answer::Typed(text)) => text,
            (_, Answer::Step(_)) => String::new(),
        };
        authoring.change_pack_info(&self.folder, |info| match field {
            PackField::Title => info.title = text,
            PackField::Author => info.author = text,
            PackField::Cover | PackField::CoverFromLevel => info.cover = text,
            PackField::Introduction => info.introduction = text.replace(LINE_BREAK, "\n"),
            PackField::Ending => info.ending = text.replace(LINE_BREAK, "\n"),
            PackField::Locks => info.unlock_in_order = !self.info.unlock_in_order,
        })
    }

    pub fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = [Hint::new(Command::UndoEdit, "Undo"), Hint::new(Command::RedoEdit, "Redo")];
        let room = self.rows(ctx).draw(&mut self.form, ui, "Pack", &hints);
        if room.w.min(room.h) < 140 {
            return;
        }
        ui.panel(room);
        let inside = room.inset(16, 12);
        if let Some(problem) = &self.problem {
            ui.problem(
                inside,
                "This pack's description has a fault",
                &ctx.with_display_name(problem),
            );
        } else if self.form.selected() == PackField::Ending as usize {
            self.ending.draw_in(ui, inside, 0);
        } else {
            self.cover.draw_in(ui, inside, 0);
        }
    }
}

/// Renders the level's board as a PNG image.
fn picture_of(document: &Document) -> Result<Vec<u8>, Problem> {
    // The document's own `Level` has no map.
    let level = level::parse(&source(document.path(), document.text()))?;
    let [width, height] = [level.map.width, level.map.height].map(usize::from);
    let cell = (COVER_SIDE / width.max(height).max(1)).max(1);
    let mut canvas = Canvas::new(width * cell, height * cell);
    let bounds = canvas.bounds();
    canvas.fill(bounds, Theme::DARK.background);
    let frame = Frame { palette: level.palette, ..start_frame(&level.map) };
    frame_thumbnail(&mut canvas, bounds, &frame, &Theme::DARK);
    let mut png = Vec::new();
    Image::of(&canvas).to_png(&mut png).map_err(|error| Problem::error(error.to_string()))?;
    Ok(png)
}
