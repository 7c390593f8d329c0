//! Pictures of levels and of faults, for the panel beside a list.

use crate::app::{Context, Ui};
use crate::frame::Frame;
use crate::level::Level;
use crate::render::{Canvas, Rect, Style, Theme, frame_thumbnail, thumbnail};
use crate::replay::Header;
use crate::runner::{Game, Session};
use crate::text::Problem;
use std::time::Duration;

/// A selection that is only passed over starts no worker.
const REST: Duration = Duration::from_millis(150);

/// The picture of a game as it begins, with all that its mods put on the board. Until that is
/// known, or if they fail, it is the bare map.
pub struct Opening {
    header: Header,
    progress: Progress,
    picture: Preview,
}

enum Progress {
    Resting(Duration),
    Running(Box<Session>),
    Done(Option<Box<Frame>>),
}

impl Opening {
    pub fn of(header: Header) -> Self {
        Self { header, progress: Progress::Resting(Duration::ZERO), picture: Preview::default() }
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        match &mut self.progress {
            Progress::Resting(rested) if *rested + elapsed < REST => *rested += elapsed,
            Progress::Resting(_) => {
                let session = Session::live(Game::of(self.header.clone()));
                self.progress = Progress::Running(session.into());
            }
            Progress::Running(session) => {
                session.poll(Duration::ZERO);
                if !session.is_busy() {
                    let frame = session.frame().filter(|_| session.fault().is_none());
                    self.progress = Progress::Done(frame.cloned().map(Box::new));
                    self.picture = Preview::default();
                    ctx.redraw();
                }
            }
            Progress::Done(_) => {}
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        match &self.progress {
            Progress::Done(Some(frame)) => {
                let paint = |canvas: &mut Canvas, area, theme: &Theme| {
                    frame_thumbnail(canvas, area, frame, theme)
                };
                self.picture.show(ui, rect, (frame.width, frame.height), &paint);
            }
            _ => self.picture.draw_level(ui, rect, &self.header.level),
        }
    }
}

/// The picture of one board, kept for as long as its size and the theme stay the same.
#[derive(Default)]
pub struct Preview {
    canvas: Canvas,
    theme: &'static str,
}

impl Preview {
    pub fn draw_level(&mut self, ui: &mut Ui, rect: Rect, Level { map, palette, .. }: &Level) {
        self.show(ui, rect, (map.width, map.height), &|canvas, area, theme| {
            thumbnail(canvas, area, map, theme.in_palette(*palette))
        });
    }

    /// As large as fits, in the middle of `rect`, unless that is too small to make out.
    fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (columns, rows): (u16, u16),
        paint: &dyn Fn(&mut Canvas, Rect, &Theme),
    ) {
        if rect.h < 40 {
            return;
        }
        let (room, columns, rows) = (ui.pixels(rect), f32::from(columns), f32::from(rows));
        let cell = (room.w as f32 / columns).min(room.h as f32 / rows);
        let side = |cells: f32| ((cells * cell).round() as i32).max(1);
        let place = room.centered(side(columns), side(rows));
        let size = Rect { x: 0, y: 0, ..place };
        if (self.canvas.bounds(), self.theme) != (size, ui.theme.name) {
            self.theme = ui.theme.name;
            self.canvas.resize(size.w as usize, size.h as usize);
            self.canvas.fill(size, ui.theme.panel);
            paint(&mut self.canvas, size, ui.theme);
        }
        ui.canvas.blit(&self.canvas, place.x, place.y);
    }
}

/// The room within a panel of details.
pub fn inside(ui: &Ui, panel: Rect) -> Rect {
    if ui.is_compact() { panel.inset(16, 14) } else { panel.inset(22, 20) }
}

/// Says why a file cannot be used, with the line at fault.
pub fn draw_problem(ui: &mut Ui, rect: Rect, heading: &str, problem: &Problem) {
    let (top, rest) = rect.split_top(40);
    ui.text(top, heading, ui.strong().colored(ui.theme.danger));
    ui.paragraph(rest, &problem.report(false), Style { size: 16.0, ..ui.mono() });
}

/// Short facts, each on a pill, from the left of `rect` for as far as they fit.
pub fn draw_facts(ui: &mut Ui, rect: Rect, facts: &[String]) {
    let style = Style { size: 17.0, ..ui.body() }.centered();
    let mut rest = rect.centered(rect.w, 30);
    for fact in facts {
        let width = ui.width(fact, style) + 22;
        if width <= rest.w {
            let pill = Rect { w: width, ..rest };
            ui.round(pill, 15.0, ui.theme.raised);
            ui.text(pill, fact, style);
            rest = rest.split_left(width + 6).1;
        }
    }
}

/// A name above a lesser line, in a row of a list.
pub fn draw_two_lines(ui: &mut Ui, row: Rect, name: &str, below: Result<&str, &Problem>) {
    let (top, bottom) = row.centered(row.w, 48).split_top(26);
    let style = if ui.is_compact() { ui.fitted(name, ui.strong(), top.w) } else { ui.strong() };
    ui.text(top, name, style);
    match below {
        Ok(text) => ui.text(bottom, text, ui.small()),
        Err(problem) => ui.text(bottom, &problem.message, ui.small().colored(ui.theme.danger)),
    }
}
