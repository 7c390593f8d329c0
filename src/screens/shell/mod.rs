//! The shell: the stack of screens, which a front end feeds with input, updates and draws.

mod events;
mod pads;
#[cfg(test)]
mod tests;

use super::jobs::{Arrival, Jobs};
use super::quit_question::QuitQuestion;
use super::score_review::ScoreReviewer;
use super::{
    Context, Job, PlayOptions, ReplayFormat, Route, Screen, ScreenResult, Transition, router,
    send_replay,
};
use crate::render::Canvas;
use crate::replay::{Header, Replay};
use crate::screens::stage::GameView;
use crate::script::Message;
use crate::store::{LoadRequest, Watcher};
use crate::text::{Problem, printable};

use crate::ui::input::InputMapper;
use crate::ui::{Command, Event, Ui};
use pads::PadOverlays;
use std::path::Path;
use std::time::Duration;

/// Dropping the shell calls `leave` on each open screen, and cancels an unfinished GIF with a
/// warning.
pub struct Shell {
    pub ctx: Context,
    /// What the window's title begins with. The page of a pack puts the pack's title here.
    pub app_name: String,
    screens: Vec<Box<dyn Screen>>,
    pub jobs: Jobs,
    /// Replays high scores in the background when their level or mods change.
    pub(super) score_reviewer: ScoreReviewer,
    /// Watches the settings, the scores and the progress.
    profile_watcher: Watcher,
    pub(super) input: InputMapper,
    overlays: PadOverlays,
    was_animating: bool,
    /// Whether the screen on top is the [`QuitQuestion`].
    is_quitting: bool,
}

impl Shell {
    pub fn new(ctx: Context, first: Route) -> Self {
        ctx.store.drafts.apply_all();
        let mut profile_watcher = ctx.store.files.watcher();
        profile_watcher.watch_files(&ctx.store.profile.paths());
        let mut shell = Self {
            screens: Vec::new(),
            jobs: Jobs::default(),
            score_reviewer: ScoreReviewer::new(&ctx.store),
            profile_watcher,
            ctx,
            app_name: "Moonsnake".into(),
            input: InputMapper::default(),
            overlays: PadOverlays::default(),
            was_animating: false,
            is_quitting: false,
        };
        let screen = shell.screen_for(first);
        shell.screens.push(screen);
        shell
    }

    /// Opens a screen on top of the current one.
    pub fn open(&mut self, route: Route) {
        let screen = self.screen_for(route);
        self.push(screen);
    }

    /// Makes a route's screen. A replay that is opened may be a friend's, with a score to enter.
    fn screen_for(&mut self, route: Route) -> Box<dyn Screen> {
        match &route {
            Route::Watch(given) => self.jobs.received.add(given, Arrival::Opened),
            Route::WatchReceived(path) => self.jobs.received.add(path, Arrival::JustSaved),
            _ => {}
        }
        router::open(route, &mut self.ctx)
    }

    /// Closes the program, but asks first if that would lose a screen's work or an unfinished GIF.
    /// Quitting a second time cancels the GIF.
    pub fn quit(&mut self) {
        if let Some(asking) = self.screens.iter_mut().rposition(|it| !it.may_close(&mut self.ctx)) {
            while self.screens.len() > asking + 1 {
                self.apply(Transition::Pop);
            }
            return;
        }
        if self.jobs.gif.is_none() || self.is_quitting {
            return self.close();
        }
        self.push(Box::new(QuitQuestion::default()));
        self.is_quitting = true;
    }

    #[cfg(test)]
    pub fn screens(&self) -> &[Box<dyn Screen>] {
        &self.screens
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn title(&self) -> String {
        match self.screens.last().map(|screen| screen.title()) {
            Some(name) if !name.is_empty() && name != self.app_name => {
                format!("{} - {}", self.app_name, printable(&name))
            }
            _ => self.app_name.clone(),
        }
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.input.end_batch();
        self.repeat_pad_button(elapsed);
        if self.ctx.toasts.age(elapsed) {
            self.ctx.redraw();
        }
        self.ctx.notify_if_stored();
        self.update_jobs();
        if let Some(screen) = self.screens.last_mut() {
            if self.profile_watcher.changed() {
                self.ctx.reload_preferences();
                self.score_reviewer.note_saved_profile();
                screen.refresh(&mut self.ctx);
            }
            let transition = screen.update(elapsed, &mut self.ctx);
            self.apply(transition);
        }
        let soundtrack = self.screens.last().map(|screen| screen.soundtrack());
        self.ctx.follow_soundtrack(soundtrack.unwrap_or_default());
    }

    fn update_jobs(&mut self) {
        self.jobs.update(&mut self.ctx);
        if self.is_quitting && self.jobs.gif.is_none() {
            // If the GIF failed, the reason is on screen and must stay there to be read.
            self.apply(if self.jobs.has_gif_failed { Transition::Pop } else { Transition::Quit });
        }
        if let Some(request) = self.request() {
            self.score_reviewer.note_game(&request);
        }
        let problem = self.score_reviewer.update();
        self.ctx.warn(problem);
    }

    /// Returns how soon the screen needs an update, if that may be before the next frame.
    pub fn next_update(&self) -> Option<Duration> {
        let screen = self.screens.last()?.next_update();
        screen.into_iter().chain(self.ctx.pads.until_repeat()).min()
    }

    pub fn needs_redraw(&self) -> bool {
        // One more frame is drawn after an animation, to show its final state.
        self.ctx.needs_redraw || self.was_animating || self.is_animating()
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let keymap = self.keymap_for(self.screen_commands());
        let cancel_gif = keymap.active.contains(Command::CancelGif).then_some(Command::CancelGif);
        let Some(screen) = self.screens.last_mut() else { return };
        let mut ui = Ui::new(canvas, self.ctx.theme(), self.ctx.device, self.input.mouse());
        ui.keymap = keymap;
        if self.jobs.gif.is_some() {
            ui.make_room_for_gif();
        }

        screen.draw(&mut ui, &self.ctx);
        if let Some(job) = &self.jobs.gif {
            ui.gif_progress(&job.progress(), cancel_gif);
        }
        if let Some(export_summary) = &self.jobs.export_summary {
            export_summary.draw(&mut ui);
        }
        self.draw_overlay(&mut ui);
        ui.toasts(&self.ctx.toasts);
        self.input.hit_map = ui.into_hit_map();
        self.mark_drawn();
    }

    /// Describes the screen for a front end that draws it in its own way, and then calls
    /// `mark_drawn`.
    pub fn game_view(&self) -> Option<GameView<'_>> {
        self.screens.last()?.game_view(&self.ctx)
    }

    pub fn mark_drawn(&mut self) {
        self.was_animating = self.is_animating();
        self.ctx.needs_redraw = false;
    }

    fn is_animating(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_animating())
    }

    fn apply(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(route) => self.open(route),
            Transition::Replace(route) => {
                self.pop();
                self.open(route);
            }
            Transition::Pop if self.screens.len() > 1 => {
                let (result, job) = match self.pop() {
                    Some(ScreenResult::StartJob(job)) => (None, Some(job)),
                    result => (result, None),
                };
                if let Some(screen) = self.screens.last_mut() {
                    screen.resume(result, &mut self.ctx);
                }
                self.note_new_screen();
                if let Some(job) = job {
                    self.start_job(job);
                }
            }
            Transition::Pop | Transition::Quit => self.quit(),
            Transition::StartJob(job) => self.start_job(job),
        }
    }

    fn start_job(&mut self, job: Job) {
        // A terminal has no text fields.
        if let Job::ExportReplay(export, _) = &job
            && export.needs_name(&self.ctx.preferences)
            && !self.ctx.is_terminal
        {
            self.push(send_replay::ask_for_name(job));
        } else {
            self.jobs.start(job, &mut self.ctx);
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        // Pause a game that is being covered, so that it does not run the moment it is uncovered.
        if let Some(covered) = self.screens.last_mut() {
            _ = covered.handle(Event::FocusLost, &mut self.ctx);
        }
        self.screens.push(screen);
        self.note_new_screen();
    }

    fn note_new_screen(&mut self) {
        self.ctx.is_last_screen = self.screens.len() == 1;
        self.is_quitting = false;
        self.input.start_new_screen();
        self.ctx.pads.stop_repeating();
        self.overlays.menu = None;
        self.ctx.sound.stop_mod_effects();
        self.ctx.redraw();
    }

    fn pop(&mut self) -> Option<ScreenResult> {
        let mut screen = self.screens.pop()?;
        screen.leave(&mut self.ctx);
        screen.take_result()
    }

    /// Closes without asking.
    pub(super) fn close(&mut self) {
        while self.is_open() {
            self.pop();
        }
        if let Some(job) = self.jobs.gif.take() {
            let message = format!("the GIF of {} was cancelled at {}%", job.name, job.percent);
            (self.ctx.console)(Message::Problem(Problem::warning(message)));
        }
    }
}

/// The methods that only the browser front end uses.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
impl Shell {
    /// Returns the status for a screen reader: a replay's verdict, a game's error or result, or the
    /// screen's title.
    pub fn status(&self) -> String {
        if let Some(menu) = &self.overlays.menu {
            return printable(&format!("More: {}", menu.selected_label()));
        }
        self.screens.last().map(|screen| printable(&screen.status())).unwrap_or_default()
    }

    pub fn header(&self) -> Option<&Header> {
        self.screens.last()?.header()
    }

    pub fn request(&self) -> Option<LoadRequest> {
        self.screens.last()?.request()
    }

    /// Reloads the game on screen from other files or, if it cannot do that, starts a new game from
    /// them.
    pub fn play_instead(&mut self, request: LoadRequest) {
        let screen = self.screens.last_mut();
        if !screen.is_some_and(|screen| screen.switch_files(&request, &mut self.ctx)) {
            self.open(Route::Play(request, PlayOptions { keeps_seed: true, ..Default::default() }));
        }
    }

    /// See [`Screen::take_image`].
    pub fn take_image(&mut self, png: &[u8]) -> bool {
        self.screens.last_mut().is_some_and(|screen| screen.take_image(png, &mut self.ctx))
    }

    /// See [`Screen::file_moved`].
    pub fn file_moved(&mut self, from: &Path, to: &Path) {
        for screen in &mut self.screens {
            screen.file_moved(from, to, &mut self.ctx);
        }
        let [from, to] = [from, to].map(|path| self.ctx.describe_location(path));
        self.ctx.notify(format!("Another tab saved {from} first, so this one is now {to}"));
    }

    /// Puts the replay on screen in [`Jobs::link`], after asking for a name if it needs one.
    pub fn ask_for_link(&mut self) {
        if let Some(export) = self.screens.last().and_then(|it| it.replay_to_send(&self.ctx)) {
            self.start_job(Job::ExportReplay(export.into(), ReplayFormat::Link));
        }
    }

    /// Returns the replay on screen, or the game as far as it has been played.
    pub fn replay(&self) -> Option<Replay> {
        self.screens.last()?.replay()
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.close();
    }
}
