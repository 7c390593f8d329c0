//! The replay viewer.

mod clip;
mod playhead;
mod status;
#[cfg(test)]
mod tests;

use super::watched_read::WatchedRead;
use super::{Context, Job, ReplayExport, ReplayFormat, Route, Screen, ScreenResult, Transition};

use crate::render::Hud;
use crate::replay::{Header, Replay};
use crate::screens::saving::{SAVE_COMMANDS, save_game, save_hints};
use crate::screens::stage::debugger::{Debugger, Response};
use crate::screens::stage::{GameView, Painter, Stage, soundtrack};
use crate::script::Message;
use crate::store::{Kind, Store};
use crate::text::Problem;
use crate::ui::sound::{Soundtrack, SoundtrackState};
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Point, Ui};
use clip::{Clip, ClipEdge};
use playhead::{PlayState, Playhead};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How many ticks [`Command::SkipBack`] and [`Command::SkipForward`] move.
const SKIP: i64 = 10;

#[derive(Default)]
struct Viewer {
    name: String,
    /// The name or the path of its file.
    given: PathBuf,
    /// Reads the file again whenever it changes. It is `None` for a game that has no file.
    reader: Option<WatchedRead<Result<Replay, Problem>>>,
    /// It is `None` until the file has loaded once.
    playhead: Option<Playhead>,
    /// The error from the last read of the file, if that failed.
    file_error: Option<Problem>,
    /// While the timeline is being dragged, the state to return to afterwards.
    dragging: Option<PlayState>,
    /// Whether it shows the past of a game that is still open below it. See [`Route::LookBack`].
    is_looking_back: bool,
    clip: Option<Clip>,
    /// The edge of the clip that moves with the drag, if the drag began on its handle.
    dragged_edge: Option<ClipEdge>,
    stage: Stage,
    painter: Painter,
}

/// Opens the viewer on a replay, which is given by name or by path.
pub fn open(ctx: &mut Context, replay: &Path) -> Box<dyn Screen> {
    let mut viewer = Viewer::default();
    viewer.follow_file(replay, &ctx.store);
    Box::new(viewer)
}

pub fn open_unsaved(replay: Replay) -> Box<dyn Screen> {
    let name = replay.header.level_id.clone();
    Box::new(Viewer { name, playhead: Some(Playhead::new(replay)), ..Viewer::default() })
}

pub fn look_back(ctx: &mut Context, replay: Replay, command: Command) -> Box<dyn Screen> {
    let name = replay.header.level_id.clone();
    let mut playhead = Playhead::new(replay);
    playhead.state = PlayState::Paused;
    playhead.seek(u32::MAX);
    let mut viewer =
        Viewer { name, playhead: Some(playhead), is_looking_back: true, ..Viewer::default() };
    viewer.stage.debugger.toggle();
    _ = viewer.handle(Event::press(command), ctx);
    Box::new(viewer)
}

impl Viewer {
    /// Gives the debugger the replay as it now is.
    fn show_replay_to_debugger(&mut self, ctx: &mut Context) {
        if let Some(Playhead { session, log, .. }) = &self.playhead {
            self.stage.debugger.follow(session.header(), &log.presses, log.last_tick(), ctx);
        }
    }

    fn update_debugger(&mut self, ctx: &mut Context) {
        if self.stage.debugger.needs_game() {
            self.show_replay_to_debugger(ctx);
        }
        let Some(tick) = self.playhead.as_ref().map(Playhead::tick) else { return };
        if let Some(tick) = self.stage.debugger.update(tick, ctx) {
            self.stop_at(tick, ctx);
        }
    }

    fn stop_at(&mut self, tick: u32, ctx: &mut Context) {
        if let Some(playhead) = &mut self.playhead {
            playhead.state = PlayState::Paused;
            playhead.seek(tick);
            self.stage.stop_effects();
            ctx.redraw();
        }
    }

    fn hints(&self, playhead: &Playhead, has_result: bool, ctx: &Context) -> Vec<Hint> {
        let play_label = if playhead.is_animating() { "Pause" } else { "Play" };
        let play = Hint::new(Command::PlayOrPause, play_label).keys_only().with_room_for("Pause");
        let step = Hint::several(&[Command::StepBack, Command::StepForward], "Step");
        if self.stage.debugger.is_open() {
            let mut hints = vec![play, step];
            hints
                .extend(self.stage.debugger.hints(&[Command::PreviousChange, Command::NextChange]));
            hints.push(Hint::new(
                Command::Back,
                if self.is_looking_back { "Back" } else { "Close" },
            ));
            return hints;
        }
        if self.clip.is_some() {
            return Clip::hints(play, step);
        }
        let race = Hint::new(Command::Race, "Race it");
        let mut hints = vec![
            if has_result { race.primary() } else { race },
            play,
            step,
            Hint::several(&[Command::Slower, Command::Faster], "Speed"),
            Hint::new(Command::TakeOver, "Take over"),
            Hint::new(Command::Rewind, "Rewind"),
            Hint::new(Command::MakeGif, "GIF"),
            Hint::new(Command::MarkClipStart, "Clip"),
        ];
        if playhead.session.header().may_set_record() && !ctx.is_terminal {
            hints.push(Hint::new(Command::OpenHallOfFame, "Scores"));
        }
        if ctx.device.has_touch {
            hints.push(Hint::new(Command::Mute, "Mute"));
        }
        if ctx.device.has_touch || !playhead.session.header().mods.is_empty() {
            hints.push(Hint::new(Command::Debug, "Debug"));
        }
        hints.extend(save_hints(ctx));
        hints.push(back_hint(ctx));
        hints
    }

    fn follow_file(&mut self, given: &Path, store: &Store) {
        self.name = given.file_stem().unwrap_or_default().to_string_lossy().into();
        self.given = given.into();
        self.reader = Some(WatchedRead::of_file(store, Kind::Replay, given, |store, path| {
            store.loader.load_replay(path)
        }));
    }

    fn poll_file(&mut self, ctx: &mut Context) {
        let Some(read) = self.reader.as_mut().and_then(WatchedRead::poll) else { return };
        let previous_error = self.file_error.take();
        match (read.flatten(), &mut self.playhead) {
            (Ok(replay), None) => self.playhead = Some(Playhead::new(replay)),
            (Ok(replay), Some(playhead)) => {
                if playhead.follow(replay) && playhead.session.last_tick() == 0 {
                    self.stage.debugger.clear_prints();
                }
                self.show_replay_to_debugger(ctx);
            }
            (Err(problem), _) => {
                if previous_error.as_ref() != Some(&problem) {
                    (ctx.console)(Message::Problem(problem.clone()));
                }
                self.file_error = Some(problem);
            }
        }
        ctx.redraw();
    }

    fn execute(&mut self, command: Command, repeat: bool, ctx: &mut Context) -> Transition {
        let Some(playhead) = &mut self.playhead else { return Transition::Stay };
        let leap = i64::from(playhead.length() / 10).max(1);

        let mut step = |ticks| {
            playhead.state = PlayState::Paused;
            playhead.step(ticks);
        };
        match command {
            Command::StepForward => step(1),
            Command::StepBack => step(-1),
            Command::SkipForward => step(SKIP),
            Command::SkipBack => step(-SKIP),
            Command::PageDown => playhead.step(leap),
            Command::PageUp => playhead.step(-leap),
            Command::First => playhead.seek(0),
            Command::Last => playhead.seek(u32::MAX),
            _ if repeat => return Transition::Stay,
            Command::Faster => playhead.change_speed(1),
            Command::Slower => playhead.change_speed(-1),
            Command::Rewind if playhead.state == PlayState::Rewinding => {
                playhead.state = PlayState::Playing
            }
            Command::Rewind => playhead.state = PlayState::Rewinding,
            Command::TakeOver => {
                let route = Route::TakeOver(playhead.replay().into(), playhead.tick());
                return Transition::Push(route);
            }
            Command::Race => return Transition::Push(Route::Race(playhead.replay().into())),
            Command::OpenHallOfFame => {
                return Transition::Push(Route::ScoreOf(playhead.replay().into()));
            }
            Command::MarkClipStart => self.mark_clip(ClipEdge::Start),
            Command::MarkClipEnd => self.mark_clip(ClipEdge::End),
            Command::MakeGif if self.clip.is_some() => return self.export_clip(ctx),
            Command::PlayOrPause | Command::Pause => playhead.toggle(),
            Command::Debug => self.stage.debugger.toggle(),
            _ => return save_game(command, self, ctx),
        }
        self.stage.stop_effects();
        Transition::Stay
    }

    /// Returns the clip, as far as the replay now reaches.
    fn clip(&self) -> Option<Clip> {
        Some(self.clip?.within(self.playhead.as_ref()?.length()))
    }

    fn mark_clip(&mut self, edge: ClipEdge) {
        let Some(playhead) = &self.playhead else { return };
        let length = playhead.length();
        let whole = Clip::whole(length);
        let marked = self.clip().unwrap_or(whole).marked(edge, playhead.tick(), length);
        // A start at the very end, or an end at the very start, would leave nothing to show.
        self.clip = Some(if marked.start == marked.end { whole } else { marked });
    }

    fn export_clip(&self, ctx: &Context) -> Transition {
        let (Some(clip), Some(mut export)) = (self.clip(), self.replay_to_send(ctx)) else {
            return Transition::Stay;
        };
        export.name += &format!("_{}-{}", clip.start, clip.end);
        let format = ReplayFormat::Gif { from: clip.start, to: Some(clip.end) };
        Transition::StartJob(Job::ExportReplay(export.into(), format))
    }

    /// Returns the edge of the clip whose handle is under the pointer, or the nearer of the two.
    fn clip_edge_at(&self, point: Point) -> Option<ClipEdge> {
        let clip = self.clip()?;
        let length = self.playhead.as_ref()?.length();
        let track = self.painter.track;
        let is_before_middle = 2 * track.tick_at(point, length) <= clip.start + clip.end;
        let nearer = if is_before_middle { ClipEdge::Start } else { ClipEdge::End };
        track.is_near(point, clip.tick_of(nearer), length).then_some(nearer)
    }

    fn drag_to(&mut self, point: Point, ctx: &mut Context) {
        if self.dragging.is_some()
            && let Some(playhead) = &mut self.playhead
        {
            let mut tick = self.painter.track.tick_at(point, playhead.length());
            if let (Some(clip), Some(edge)) = (&mut self.clip, self.dragged_edge) {
                *clip = clip.within(playhead.length()).dragged(edge, tick);
                tick = clip.tick_of(edge);
            }
            playhead.seek(tick);
            self.stage.stop_effects();
            ctx.redraw();
        }
    }
}

fn back_hint(ctx: &Context) -> Hint {
    Hint::new(Command::Back, ctx.back_label("Back"))
}

impl Screen for Viewer {
    fn title(&self) -> String {
        // The tick is left out during playback, since a changing title makes a task bar flicker.
        let state = match &self.playhead {
            _ if self.file_error.is_some() => " (error)".into(),
            Some(playhead) if !playhead.is_animating() && !playhead.session.is_busy() => {
                let verdict = status::verdict(playhead).1.to_lowercase();
                format!(" (tick {}; {verdict})", playhead.tick())
            }
            _ => String::new(),
        };
        format!("Replay {}{state}", self.name)
    }

    fn status(&self) -> String {
        match (&self.file_error, &self.playhead) {
            (Some(problem), _) => problem.to_string(),
            // During playback, a screen reader would be interrupted at every tick.
            (None, Some(playhead)) if self.stage.debugger.is_open() && !playhead.is_animating() => {
                format!("{}. {}", status::sentence(playhead), self.stage.debugger.status())
            }
            (None, Some(playhead)) => status::sentence(playhead),
            (None, None) => "Loading".into(),
        }
    }

    fn header(&self) -> Option<&Header> {
        Some(self.playhead.as_ref()?.session.header())
    }

    fn replay(&self) -> Option<Replay> {
        self.playhead.as_ref().map(Playhead::replay)
    }

    fn replay_to_send(&self, ctx: &Context) -> Option<ReplayExport> {
        let file = ctx.store.finder.find(Kind::Replay, &self.given).ok();
        let path = file.as_ref().and_then(|file| file.path());
        // Only a game that has just been played here is watched without a file, or a bot's.
        let is_own = self.reader.is_none()
            || path.is_some_and(|path| ctx.store.library.is_own_recording(path));
        let name = self.name.clone();
        Some(ReplayExport { replay: self.replay()?, name, is_own, original_text: None })
    }

    fn commands(&self, ctx: &Context) -> ActiveCommands {
        use Command::*;
        if let Some(typing) = self.stage.debugger.prompt_commands() {
            return typing;
        }
        let mut active = ActiveCommands::new([Back]);
        if self.stage.debugger.is_open() {
            active = active.with(Debugger::commands());
        }
        active
            .with([PlayOrPause, Rewind, Slower, Faster, TakeOver, Race])
            .with([StepBack, StepForward, SkipBack, SkipForward, PageUp, PageDown, First, Last])
            .with(SAVE_COMMANDS)
            .with([MarkClipStart, MarkClipEnd])
            .with((!ctx.is_terminal).then_some(OpenHallOfFame))
            .with([Pause, Debug])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        // Several keys may come between two updates, and each must start from where the last led.
        self.update_debugger(ctx);
        let frame = self.playhead.as_ref().and_then(|playhead| playhead.session.frame());
        match self.stage.debugger.handle(event, frame, ctx) {
            Response::Ignored => {}
            Response::Handled => return Transition::Stay,
            Response::Seek(tick) => {
                self.stop_at(tick, ctx);
                return Transition::Stay;
            }
        }
        let is_on_track =
            matches!(event, Event::PointerDown(point) if self.painter.track.contains(point));
        if !is_on_track && self.painter.question_scroll.handle_pointer(event) {
            ctx.redraw();
            return Transition::Stay;
        }
        let closes_debugger = self.stage.debugger.is_open() && !self.is_looking_back;
        match (event, &mut self.playhead) {
            _ if event.pressed() == Some(Command::Back) && closes_debugger => {
                self.stage.debugger.toggle()
            }
            _ if event.pressed() == Some(Command::Back) && self.clip.is_some() => self.clip = None,
            _ if event.pressed() == Some(Command::Back) => return Transition::Pop,
            (Event::Command { command, repeat }, _) => return self.execute(command, repeat, ctx),
            (Event::PointerDown(point), Some(playhead)) if is_on_track => {
                self.dragging = Some(std::mem::replace(&mut playhead.state, PlayState::Paused));
                self.dragged_edge = self.clip_edge_at(point);
                self.drag_to(point, ctx);
            }
            (Event::PointerMove(point), _) => self.drag_to(point, ctx),
            (Event::PointerUp(point), _) => {
                // A quick drag may end before any movement is reported.
                self.drag_to(point, ctx);
                if let Some((playhead, state)) = self.playhead.as_mut().zip(self.dragging.take()) {
                    playhead.state = state;
                }
            }
            (Event::Click(ClickTarget::MoreButtons), _) => self.painter.show_more_buttons(),
            (Event::Wheel(notches), Some(playhead)) => playhead.step(notches.into()),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.poll_file(ctx);
        self.stage.advance(elapsed);
        let Some(playhead) = &mut self.playhead else { return Transition::Stay };
        if playhead.session.is_busy() {
            let loaded = playhead.session.last_tick();
            playhead.load();
            self.stage.forward_messages(&mut playhead.session, ctx);
            let is_loaded = !playhead.session.is_busy();
            if is_loaded && let Some(game_error) = playhead.session.error() {
                (ctx.console)(Message::Problem(game_error.problem.clone()));
            }
            if is_loaded || loaded != playhead.session.last_tick() {
                ctx.redraw();
            }
        }
        playhead.advance(elapsed, &mut self.stage, ctx);
        self.update_debugger(ctx);
        Transition::Stay
    }

    fn next_update(&self) -> Option<Duration> {
        let is_reading = self.reader.as_ref().is_some_and(WatchedRead::is_reading);
        if is_reading || self.stage.debugger.is_busy() {
            Some(Duration::from_millis(2))
        } else {
            None
        }
    }

    fn soundtrack(&self) -> Soundtrack {
        let Some(playhead) = &self.playhead else { return Soundtrack::default() };
        let state = match playhead.state {
            PlayState::Playing if playhead.is_animating() => SoundtrackState::Playing,
            PlayState::Playing => SoundtrackState::Ended,
            PlayState::Paused | PlayState::Rewinding => SoundtrackState::Paused,
        };
        soundtrack(&playhead.session, state)
    }

    fn is_animating(&self) -> bool {
        self.stage.is_animating() || self.playhead.as_ref().is_some_and(Playhead::is_animating)
    }

    fn game_view(&self, ctx: &Context) -> Option<GameView<'_>> {
        let file_error = self.file_error.as_ref();
        let Some(playhead) = &self.playhead else {
            return Some(GameView {
                problem: file_error,
                hints: vec![back_hint(ctx)],
                ..GameView::default()
            });
        };
        let session = &playhead.session;
        let game_error = session.error().map(|error| &error.problem).or(playhead.stop_reason());
        let game_error = if playhead.is_at_end() { game_error } else { None };
        let result = status::result(playhead);
        let debugger = &self.stage.debugger;
        let clip = self.clip();
        Some(GameView {
            frame: session.frame(),
            hud: Hud::titled(&session.header().level.name),
            glide: playhead.glide(),
            problem: file_error.or(game_error),
            hints: self.hints(playhead, result.is_some(), ctx),
            caption: clip.map(Clip::caption).or(result).unwrap_or_default(),
            question: status::asked(playhead),
            playback_bar: Some(status::playback_bar(playhead, debugger.changes(), clip)),
            debugger: debugger.is_open().then_some(debugger),
            ..GameView::default()
        })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let mut painter = std::mem::take(&mut self.painter);
        if let Some(view) = self.game_view(ctx) {
            painter.draw(ui, &view, &self.stage, ctx);
        }
        self.stage.debugger.draw(ui, painter.debugger_area, true);
        self.painter = painter;
    }

    fn file_moved(&mut self, from: &Path, to: &Path, ctx: &mut Context) {
        if self.given == from {
            self.follow_file(to, &ctx.store);
        }
    }

    fn resume(&mut self, _: Option<ScreenResult>, _: &mut Context) {
        self.dragging = None;
        if let Some(playhead) = &mut self.playhead {
            playhead.state = PlayState::Paused;
        }
    }
}
