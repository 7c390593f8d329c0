//! Thumbnails and previews of levels.

use crate::frame::Frame;
use crate::level::Level;
use crate::render::{Canvas, Image, Rect, Theme, frame_thumbnail, thumbnail};
use crate::replay::Header;
use crate::runner::{Game, Session};
use crate::screens::Context;
use crate::ui::Ui;
use std::sync::Arc;
use std::time::Duration;

/// The delay before a preview starts its worker, so that scrolling past a level starts none.
const START_DELAY: Duration = Duration::from_millis(150);

/// A picture of a game's first frame, including what its mods put on the board. Until the mods have
/// run, or if they fail, it shows the plain map.
pub struct GamePreview {
    header: Header,
    start: StartState,
    picture: PreviewImage,
}

/// The progress of simulating the game's first frame.
enum StartState {
    Waiting(Duration),
    Running(Box<Session>),
    Done(Option<Box<Frame>>),
}

impl GamePreview {
    pub fn of(header: Header) -> Self {
        Self {
            header,
            start: StartState::Waiting(Duration::ZERO),
            picture: PreviewImage::default(),
        }
    }

    pub fn update(&mut self, elapsed: Duration, ctx: &mut Context) {
        match &mut self.start {
            StartState::Waiting(waited) if *waited + elapsed < START_DELAY => *waited += elapsed,
            StartState::Waiting(_) => {
                let session = Session::live(Game::of(self.header.clone()));
                self.start = StartState::Running(session.into());
            }
            StartState::Running(session) => {
                session.poll(Duration::ZERO);
                if !session.is_busy() {
                    let frame = if session.error().is_some() { None } else { session.frame() };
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

/// A picture of one board, which is cached until its size or the theme changes.
#[derive(Default)]
pub struct PreviewImage {
    image: Arc<Image>,
    theme: &'static str,
}

impl PreviewImage {
    pub fn draw_level(&mut self, ui: &mut Ui, rect: Rect, Level { map, palette, .. }: &Level) {
        self.show(ui, rect, (map.width, map.height), &|canvas, area, theme| {
            thumbnail(canvas, area, map, theme.in_palette(*palette))
        });
    }

    /// Draws the picture as large as fits, centred in `rect`. It draws nothing if that would be too
    /// small to read.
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
        let room = ui.pixels(rect);
        let columns = f32::from(columns);
        let rows = f32::from(rows);
        let cell = (room.w as f32 / columns).min(room.h as f32 / rows);
        let side = |cells: f32| ((cells * cell).round() as i32).max(1);
        let place = room.centered(side(columns), side(rows));
        let size = Rect { x: 0, y: 0, ..place };
        if (self.image.bounds(), self.theme) != (size, ui.theme.name) {
            self.theme = ui.theme.name;
            let mut canvas = Canvas::new(size.w as usize, size.h as usize);
            canvas.fill(size, ui.theme.panel);
            paint(&mut canvas, size, ui.theme);
            self.image = Arc::new(Image::of(&canvas));
        }
        ui.canvas.blit(&self.image, place.x, place.y);
    }
}
