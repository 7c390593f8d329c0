//! The game that a bot plays behind the title. It is not recorded, and makes no sound.

use crate::engine::Inputs;
use crate::level;
use crate::platform::random_seed;
use crate::render::{Effects, Scene, View};
use crate::replay::Header;
use crate::runner::{Game, Session};
use crate::screens::catalogue::BOT;
use crate::store::{self, Kind};
use crate::text::Source;
use crate::ui::Ui;
use crate::ui::clock::Clock;
use std::time::Duration;

const LEVEL: &str = r#"Level(length: 7, food: 5, wrap: true, interval_ms: 140, goal: Length(70), map: [
    "............................",
    "............................",
    "............................",
    "..............1......###....",
    ".......................#....",
    ".......................#....",
    "............................",
    "..................>....*....",
    "............................",
    "..............#.............",
    "..............#.............",
    "..............###......1....",
    "............................",
    "............................",
    "............................",
    "............................",
])"#;
/// How long a finished game stays on screen before the next one begins.
const RESTART_DELAY: Duration = Duration::from_millis(1500);

pub struct Backdrop {
    session: Session,
    scene: Scene,
    effects: Effects,
    clock: Clock,
    /// The last tick whose effects were started.
    tick: u32,
}

impl Backdrop {
    pub fn start() -> Option<Self> {
        let bot = store::bundled_files(Kind::Bot).into_iter().find(|file| file.name == BOT)?;
        let level = level::parse(&Source::new("title", "title", LEVEL)).ok()?;
        let header = Header { seed: random_seed(), ..Header::plain("title", level) };
        let mut game = Game::of(header);
        game.bots[0] = Some(bot.source(Kind::Bot).ok()?);
        let session = Session::live(game);
        let scene = Scene::default();
        let effects = Effects::default();
        Some(Self { session, scene, effects, clock: Clock::default(), tick: 0 })
    }

    fn interval(&self) -> Duration {
        Duration::from_millis(self.session.header().level.rules.interval_ms.into())
    }

    fn glide(&self) -> f32 {
        let left = self.clock.until_tick(self.interval()).div_duration_f32(self.interval());
        // While the worker runs the next tick, the current tick's animation is complete.
        if self.session.is_busy() { 1.0 } else { 1.0 - left }
    }

    /// Advances the game, and returns true if its first frame has just arrived.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        self.clock.advance(elapsed);
        self.effects.advance(elapsed.as_secs_f32() * 1000.0);
        if self.session.is_over() {
            if self.clock.take_tick(RESTART_DELAY)
                && let Some(next) = Self::start()
            {
                *self = next;
            }
        } else if !self.session.is_busy() && self.clock.take_tick(self.interval()) {
            self.session.step(Inputs::default());
        }
        let was_blank = self.session.frame().is_none();
        self.session.poll(Duration::from_millis(4));
        self.session.take_entries();
        let Some(frame) = self.session.frame() else { return false };
        if self.tick != frame.tick && self.glide() >= Effects::due_at(frame) {
            self.tick = frame.tick;
            self.effects.start(frame);
        }
        was_blank
    }

    /// Fills the window with the board, and crops what does not fit. Returns false if there is no
    /// frame yet.
    pub fn draw(&mut self, ui: &mut Ui) -> bool {
        let Some(frame) = self.session.frame() else { return false };
        let window = ui.canvas.bounds();
        let columns = i32::from(frame.width);
        let rows = i32::from(frame.height);
        let cell = i32::max(window.w / columns, window.h / rows) + 1;
        // The scene leaves a margin around the board, which must fall outside the window.
        let area = window.centered(cell * (columns + 1), cell * (rows + 1));
        let glide = self.glide();
        let effects = Some(&self.effects);
        let view = View { glide, effects, whole_board: true, ..View::new(ui.theme) };
        self.scene.draw(ui.canvas, area, frame, &view);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bot_eats_and_a_new_game_follows_its_last() {
        let mut backdrop = Backdrop::start().unwrap();
        let mut longest = 0;
        while !backdrop.session.is_over() {
            backdrop.advance(Duration::from_millis(140));
            let frame = backdrop.session.frame();
            longest = longest.max(frame.map_or(0, |frame| frame.snakes[0].body.len()));
        }
        assert!(longest > 9, "it grew only to {longest}");
        backdrop.advance(RESTART_DELAY * 2);
        assert_eq!((backdrop.tick, backdrop.session.is_over()), (0, false));
    }
}
