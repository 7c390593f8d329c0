//! Watching a replay, in the window or the terminal.

mod describe;
mod feed;
mod playback;
#[cfg(test)]
mod tests;

use super::stage::{Export, Painter, Show, Stage};
use super::widgets::Hint;
use super::{Action, Context, Event, Key, Point, Screen, Transition, Ui, play};
use crate::engine::Dir;
use crate::replay::Replay;
use crate::script::Message;
use crate::text::Problem;
use feed::Feed;
use playback::{Motion, Playback};
use std::path::Path;
use std::time::Duration;

const REWIND: Key = Key::Char('r');
const TAKE_OVER: Key = Key::Char('t');
const RACE: Key = Key::Char('g');
const EXPORT: Key = Key::Char('e');

#[derive(Default)]
struct Viewer {
    name: String,
    /// `None` for a game that could not be saved.
    feed: Option<Feed>,
    /// `None` until the file has once been good.
    playback: Option<Playback>,
    /// What is wrong with the file as last saved.
    broken: Option<Problem>,
    /// While the timeline is dragged, how the replay was moving before.
    dragging: Option<Motion>,
    stage: Stage,
    export: Export,
    painter: Painter,
}

/// `replay` is a name or a path.
pub fn open(ctx: &mut Context, replay: &Path) -> Box<dyn Screen> {
    let name = replay.file_stem().unwrap_or_default().to_string_lossy().into();
    Box::new(Viewer { name, feed: Some(Feed::new(&ctx.store, replay)), ..Viewer::default() })
}

/// Shows a game that has just been played, whether or not it was saved.
pub(super) fn open_played(
    ctx: &mut Context,
    replay: Replay,
    saved: Option<&Path>,
) -> Box<dyn Screen> {
    match saved.filter(|path| path.is_file()) {
        Some(path) => open(ctx, path),
        None => {
            let name = replay.header.level_id.clone();
            Box::new(Viewer { name, playback: Some(Playback::new(replay)), ..Viewer::default() })
        }
    }
}

impl Viewer {
    fn take_in_file(&mut self, ctx: &mut Context) {
        let Some(read) = self.feed.as_mut().and_then(Feed::poll) else { return };
        let was_broken = self.broken.take();
        match (read, &mut self.playback) {
            (Ok(replay), None) => self.playback = Some(Playback::new(replay)),
            (Ok(replay), Some(playback)) => {
                if playback.follow(replay) && playback.session.last_tick() == 0 {
                    self.stage.forget_prints();
                }
            }
            (Err(problem), _) => {
                if was_broken.as_ref() != Some(&problem) {
                    (ctx.console)(Message::Problem(problem.clone()));
                }
                self.broken = Some(problem);
            }
        }
        ctx.redraw();
    }

    fn press(&mut self, key: Key, repeat: bool, shift: bool, ctx: &mut Context) -> Transition {
        let Some(playback) = &mut self.playback else { return Transition::Stay };
        let leap = i64::from(playback.length() / 10).max(1);
        let stride = if shift { 10 } else { 1 };
        let mut step = |ticks| {
            playback.motion = Motion::Paused;
            playback.step(ticks);
        };
        match key {
            Key::Arrow(Dir::Right) | Key::Char('.') => step(stride),
            Key::Arrow(Dir::Left) | Key::Char(',') => step(-stride),
            Key::PageDown => playback.step(leap),
            Key::PageUp => playback.step(-leap),
            Key::Home => playback.seek(0),
            Key::End => playback.seek(u32::MAX),
            _ if repeat => return Transition::Stay,
            Key::Arrow(Dir::Up) | Key::Char('+' | '=') => playback.change_speed(1),
            Key::Arrow(Dir::Down) | Key::Char('-') => playback.change_speed(-1),
            REWIND if playback.motion == Motion::Rewinding => playback.motion = Motion::Playing,
            REWIND => playback.motion = Motion::Rewinding,
            TAKE_OVER => {
                return Transition::Push(play::take_over(ctx, playback.replay(), playback.tick()));
            }
            RACE => return Transition::Push(play::race_loaded(ctx, playback.replay())),
            EXPORT => self.export.start(playback.replay(), &self.name, ctx),
            _ if key == Key::Space
                || key == Key::Enter
                || key == ctx.bindings.key(Action::Pause) =>
            {
                playback.toggle()
            }
            _ if key == ctx.bindings.key(Action::Debug) => self.stage.shows_overlay ^= true,
            _ => return Transition::Stay,
        }
        self.stage.stop_effects();
        Transition::Stay
    }

    fn drag_to(&mut self, point: Point, ctx: &mut Context) {
        if let Some(playback) = self.playback.as_mut().filter(|_| self.dragging.is_some()) {
            playback.seek(self.painter.bar.tick_at(point, playback.length()));
            self.stage.stop_effects();
            ctx.redraw();
        }
    }
}

impl Screen for Viewer {
    fn title(&self) -> String {
        // The tick is left out while it changes, which would make a task bar flicker.
        let state = match &self.playback {
            _ if self.broken.is_some() => " (error)".into(),
            Some(playback) if !playback.is_moving() && !playback.session.is_busy() => {
                format!(
                    " (tick {}; {})",
                    playback.tick(),
                    describe::verdict(playback).1.to_lowercase()
                )
            }
            _ => String::new(),
        };
        format!("Replay {}{state}", self.name)
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        match (event, &mut self.playback) {
            (Event::Key { key: Key::Escape, repeat: false, .. }, _) => return Transition::Pop,
            (Event::Key { key, repeat, shift }, _) => return self.press(key, repeat, shift, ctx),
            (Event::MouseDown(point), Some(playback)) if self.painter.bar.holds(point) => {
                self.dragging = Some(std::mem::replace(&mut playback.motion, Motion::Paused));
                self.drag_to(point, ctx);
            }
            (Event::MouseMove(_), _) if self.dragging.is_none() && self.stage.shows_overlay => {
                ctx.redraw()
            }
            (Event::MouseMove(point), _) => self.drag_to(point, ctx),
            (Event::MouseUp(point), _) => {
                // A quick drag may end before any movement is reported.
                self.drag_to(point, ctx);
                if let Some((playback, motion)) = self.playback.as_mut().zip(self.dragging.take()) {
                    playback.motion = motion;
                }
            }
            (Event::Wheel(notches), Some(playback)) => playback.step(notches.into()),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.take_in_file(ctx);
        self.export.update(ctx);
        self.stage.advance(elapsed);
        let Some(playback) = &mut self.playback else { return Transition::Stay };
        if playback.session.is_busy() {
            let loaded = playback.session.last_tick();
            playback.load();
            self.stage.listen(&mut playback.session, ctx);
            let fault = playback.session.fault().filter(|_| !playback.session.is_busy());
            fault
                .into_iter()
                .for_each(|fault| (ctx.console)(Message::Problem(fault.problem.clone())));
            if loaded != playback.session.last_tick() || !playback.session.is_busy() {
                ctx.redraw();
            }
        }
        playback.advance(elapsed, |frame| self.stage.enact(frame, ctx));
        Transition::Stay
    }

    fn next_update(&self) -> Option<Duration> {
        self.feed.as_ref().is_some_and(Feed::is_reading).then_some(Duration::from_millis(2))
    }

    fn is_moving(&self) -> bool {
        self.stage.is_moving() || self.playback.as_ref().is_some_and(Playback::is_moving)
    }

    fn on_show(&self, _: &Context) -> Option<Show<'_>> {
        let back = Hint::new(Key::Escape, "Back");
        let Some(playback) = &self.playback else {
            return Some(Show {
                problem: self.broken.as_ref(),
                hints: vec![back],
                ..Show::default()
            });
        };
        let session = &playback.session;
        let fault = session.fault().filter(|_| playback.is_at_end()).map(|fault| &fault.problem);
        Some(Show {
            frame: session.frame(),
            title: &session.header().level.name,
            glide: playback.glide(),
            problem: self.broken.as_ref().or(fault),
            hints: vec![
                Hint::new(Key::Space, if playback.is_moving() { "Pause" } else { "Play" }),
                Hint::several(&[Dir::Left, Dir::Right].map(Key::Arrow), "Step"),
                Hint::several(&[Dir::Down, Dir::Up].map(Key::Arrow), "Speed"),
                Hint::new(TAKE_OVER, "Take over"),
                Hint::new(RACE, "Race"),
                Hint::new(REWIND, "Rewind"),
                Hint::new(EXPORT, "GIF"),
                back,
            ],
            transport: Some(describe::transport(playback)),
            overlay: self.stage.overlay(session),
            ..Show::default()
        })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let mut painter = std::mem::take(&mut self.painter);
        self.on_show(ctx).into_iter().for_each(|show| painter.draw(ui, &show, &self.stage, ctx));
        self.painter = painter;
    }

    fn resume(&mut self, _: &mut Context) {
        self.playback.iter_mut().for_each(|playback| playback.motion = Motion::Paused);
    }
}
