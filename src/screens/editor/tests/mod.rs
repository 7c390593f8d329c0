//! Helpers for the editor's tests.

mod files;
mod forms;
mod own_games;
mod painting;
mod rewriting;
mod saving;
mod selecting;
mod trying;

use super::Editor;
use crate::level::{self, Level};
use crate::screens::testing::{Driver, shortcut, write};
use crate::screens::{Edit, Route, Screen};
use crate::store::{Kind, Operation};
use crate::ui::input::{DeviceEvent, Key, Keymap, Keystroke};
use crate::ui::{ClickTarget, Command, Event, Point, Ui};
use std::path::PathBuf;
use std::time::Duration;

const ROOM: &str = r#"// A room.
Level(
    map: [
        ".......", // north
        ".>.....",
        ".......",
        ".......",
        ".......",
    ],
    food: 0,
)
"#;
const FILE: &str = "levels/room.ron";

/// Opens the editor on `levels/room.ron`, after writing that and the `others` files.
fn editing(text: &str, others: &[(&str, &str)]) -> Driver {
    let mut driver = Driver::new(|ctx| {
        for (path, text) in [(FILE, text)].iter().chain(others) {
            write(&ctx.store, path, text);
        }
        Route::Options
    });
    driver.edit(Edit::Level("room".into()));
    driver
}

impl Driver {
    fn edit(&mut self, start: Edit) {
        self.shell.open(Route::Edit(start));
        self.draw();
    }

    fn home_path(&self, relative: &str) -> PathBuf {
        self.store().files.home().join(relative)
    }

    fn text_of(&self, relative: &str) -> String {
        self.store().files.read_verbatim(&self.home_path(relative)).unwrap().unwrap_or_default()
    }

    fn level_at(&self, relative: &str) -> Level {
        let source = self.store().files.file(self.home_path(relative)).source(Kind::Level).unwrap();
        level::parse_with_errors(&source).unwrap().level
    }

    fn shortcut(&mut self, letter: char) {
        self.shell.handle(shortcut(letter));
    }

    /// Saves, and returns the map's rows, separated by spaces.
    fn saved_map(&mut self) -> String {
        self.shortcut('s');
        let source = self.store().files.file(self.home_path(FILE)).source(Kind::Level).unwrap();
        level::rows(&source).join(" ")
    }

    /// Runs updates until the status contains `words`.
    #[track_caller]
    fn await_words(&mut self, words: &str) {
        self.wait_until(|driver| {
            driver.shell.update(Duration::from_millis(50));
            driver.shell.status().contains(words)
        });
    }

    /// Moves down `row` rows in a form, and types `text` there.
    fn fill_in(&mut self, row: usize, text: &str) {
        self.keys("Home");
        (0..row).for_each(|_| self.keys("Down"));
        self.keys("Enter Backspace");
        self.type_text(text);
        self.keys("Enter");
    }
}

/// Creates a second editor outside the screen stack, so that a test can inspect its fields.
fn bare(driver: &mut Driver) -> Editor {
    let mut editor = Editor::new(&mut driver.shell.ctx, Edit::Level("room".into()));
    draw(&mut editor, driver);
    editor
}

fn draw(editor: &mut Editor, driver: &mut Driver) {
    let ctx = &driver.shell.ctx;
    editor.draw_screen(&mut Ui::new(&mut driver.canvas, ctx.theme(), ctx.device, None), ctx);
}

/// Returns a function from a cell to the pixel at its centre. The whole board must be in view.
fn cells(driver: &mut Driver) -> impl Fn(i32, i32) -> Point + use<> {
    let viewport = bare(driver).view.viewport;
    move |x, y| {
        let (x, y) = viewport.place(super::brush::dot((x, y))).center();
        Point { x: x as i32, y: y as i32 }
    }
}
