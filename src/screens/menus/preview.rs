//! Pictures of levels, for a list and the panel beside it.

use crate::frame::Frame;
use crate::level::Level;
use crate::render::{Canvas, Rect, Theme, frame_thumbnail, thumbnail};
use crate::replay::Header;
use crate::runner::{Game, Session};
use crate::screens::Context;
use crate::ui::Ui;
use std::time::Duration;

/// The wait before a worker starts, so that a selection that is only passed over starts none.
const REST: Duration = Duration::from_millis(150);

/// The picture of a game as it begins, with all that its mods put on the board. Until that is
/// known, or if they fail, it is the bare map.
pub struct GamePreview {
    header: Header,
    start: StartState,
    picture: PreviewImage,
}

/// How far the game has got with starting.
enum StartState {
    Resting(Duration),
    Running(Box<Session>),
    Done(Option<Box<Frame>>),
}

impl GamePreview {
    pub fn of(header: Header) -> Self {
        Self {
            header,
            start: StartState::Resting(Duration::ZERO),
            picture: PreviewImage::default(),
        }
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        match &mut self.start {
            StartState::Resting(rested) if *rested + elapsed < REST => *rested += elapsed,
            StartState::Resting(_) => {
                let session = Session::live(Game::of(self.header.clone()));
                self.start = StartState::Running(session.into());
            }
            StartState::Running(session) => {
                session.poll(Duration::ZERO);
                if !session.is_busy() {
                    let frame = session.frame().filter(|_| session.error().is_none());
                    self.start = StartState::Done(frame.cloned().map(Box::new));
                    self.picture = PreviewImage::default();
                    ctx.redraw();
                }
            }
            StartState::Done(_) => {}
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        match &self.start {
            StartState::Done(Some(frame)) => {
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
pub struct PreviewImage {
    canvas: Canvas,
    theme: &'static str,
}

impl PreviewImage {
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
