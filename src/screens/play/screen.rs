//! The screen on which a game is played.

use super::choices::NextStep;
use super::debugging::DebuggerFocus;
use super::game::{Phase, Play};
use super::round::Round;

use crate::replay::{Header, Replay};
use crate::screens::stage::{GameView, Painter, QuestionView, soundtrack};
use crate::screens::{Context, ReplayExport, Screen, ScreenResult, Transition};
use crate::store::LoadRequest;
use crate::ui::sound::{Soundtrack, SoundtrackState};
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::path::Path;
use std::time::Duration;

/// After a game ends, keys are ignored for this long, so that a late turn does not pick a menu
/// item.
const RESULT_DELAY: Duration = Duration::from_millis(700);
/// A phone with less height than this, in units, gets short cards.
const SMALL_PHONE_HEIGHT: i32 = 900;

pub struct PlayScreen {
    pub(super) play: Play,
    pub(super) next_step: Option<NextStep>,
    /// Which of the card's choices Enter takes.
    pub(super) selected: usize,
    /// Whether the player has asked for the choices that a short card leaves out.
    pub(super) shows_all_choices: bool,
    /// Whether it was last drawn on an upright touch screen that a whole card would mostly cover.
    pub(super) is_on_small_phone: bool,
    /// Set when the finale opens. This screen then closes as soon as the finale does.
    pub(super) is_done: bool,
    pub(super) painter: Painter,
    /// How much longer the result card ignores the players' keys. See `COOLDOWN` in `commands.rs`.
    pub(super) cooldown: Duration,
    pub(super) debugger_focus: DebuggerFocus,
}

impl PlayScreen {
    pub fn new(play: Play, ctx: &Context) -> Self {
        let next_step = NextStep::of(&play.source, &ctx.store);
        Self {
            play,
            next_step,
            selected: 0,
            shows_all_choices: false,
            is_on_small_phone: false,
            is_done: false,
            painter: Painter::default(),
            cooldown: Duration::ZERO,
            debugger_focus: DebuggerFocus::default(),
        }
    }

    /// Whether the game has been over for long enough to show its card.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self.play.phase, Phase::Over(since) if since >= RESULT_DELAY)
    }

    /// Returns the mod's question to show. The pause menu hides it.
    pub(super) fn asked(&self) -> Option<QuestionView<'_>> {
        if self.play.phase == Phase::Paused {
            return None;
        }
        let question = self.play.question()?;
        Some(QuestionView {
            question,
            marked: Some(self.play.input.answer.selected),
            is_open: true,
        })
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        self.window_title()
    }

    fn status(&self) -> String {
        if self.debugger_has_keyboard() {
            return format!("{}. {}", self.spoken_status(), self.play.stage.debugger.status());
        }
        self.spoken_status()
    }

    fn header(&self) -> Option<&Header> {
        self.play.rounds.current.as_ref().map(Round::header)
    }

    fn request(&self) -> Option<LoadRequest> {
        self.play.source.request().cloned()
    }

    fn switch_files(&mut self, request: &LoadRequest, ctx: &mut Context) -> bool {
        self.play.switch_files(request.clone(), ctx);
        self.next_step = NextStep::of(&self.play.source, &ctx.store);
        true
    }

    fn file_moved(&mut self, from: &Path, to: &Path, ctx: &mut Context) {
        self.play.recording.file_moved(from, to);
        if let Some(request) = self.request().filter(|request| request.level == from) {
            self.switch_files(&LoadRequest { level: to.into(), ..request }, ctx);
        }
    }

    fn replay(&self) -> Option<Replay> {
        self.play.replay()
    }

    fn replay_to_send(&self, _ctx: &Context) -> Option<ReplayExport> {
        let replay = self.play.replay()?;
        let file_name = self.play.recording.path().and_then(|path| path.file_stem()?.to_str());
        let name = file_name.unwrap_or(&replay.header.level_id).into();
        Some(ReplayExport { replay, name, is_own: true, original_text: None })
    }

    fn commands(&self, ctx: &Context) -> ActiveCommands {
        self.active_commands(ctx)
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(transition) = self.handle_debugger(event, ctx) {
            return transition;
        }
        if self.handle_question(event, ctx) {
            return Transition::Stay;
        }
        match self.handle_card(event, ctx) {
            Event::Command { command, repeat }
                if !repeat || matches!(command, Command::Step | Command::Undo) =>
            {
                let transition = self.execute(command, ctx);
                self.update_debugger(ctx);
                return transition;
            }
            Event::FocusLost => self.play.pause(),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        self.play.update(elapsed, ctx);
        self.cooldown = self.cooldown.saturating_sub(elapsed);
        self.race_best_once_read(ctx);
        self.update_debugger(ctx);
        if self.play.phase != Phase::Paused && !self.is_settled() {
            self.selected = 0;
            self.shows_all_choices = false;
        }
        if self.is_done { Transition::Pop } else { Transition::Stay }
    }

    fn next_update(&self) -> Option<Duration> {
        if self.play.rounds.is_preparing() {
            return Some(Duration::ZERO);
        }
        let until_variables =
            self.play.stage.debugger.is_busy().then_some(Duration::from_millis(2));
        self.play.until_tick().into_iter().chain(until_variables).min()
    }

    /// A game that waits after a reload has its music, so that an edited tune is heard at once.
    fn soundtrack(&self) -> Soundtrack {
        let Some(round) = &self.play.rounds.current else { return Soundtrack::default() };
        let is_paused = self.play.phase == Phase::Paused || self.play.problem().is_some();
        let state = if is_paused { SoundtrackState::Paused } else { SoundtrackState::Playing };
        soundtrack(&round.session, state)
    }

    fn is_animating(&self) -> bool {
        let is_counting =
            matches!(self.play.phase, Phase::Countdown(_) | Phase::Over(_)) && !self.is_settled();
        is_counting || self.play.glide() < 1.0 || self.play.stage.is_animating()
    }

    fn game_view(&self, ctx: &Context) -> Option<GameView<'_>> {
        Some(self.view(ctx))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.is_on_small_phone =
            ui.has_touch && ui.is_narrow() && ui.bounds().h < SMALL_PHONE_HEIGHT;
        let mut painter = std::mem::take(&mut self.painter);
        painter.draw(ui, &self.view(ctx), &self.play.stage, ctx);
        let has_keyboard = self.debugger_has_keyboard();
        self.play.stage.debugger.draw(ui, painter.debugger_area, has_keyboard);
        self.painter = painter;
    }

    fn take_result(&mut self) -> Option<ScreenResult> {
        self.play.scoring.medal_run.take().map(|run| ScreenResult::MedalRun(run.into()))
    }

    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.play.write_name_to_replay(ctx);
        self.play.refresh_best(ctx);
    }

    fn refresh(&mut self, ctx: &mut Context) {
        self.play.refresh_best(ctx);
    }

    fn leave(&mut self, ctx: &mut Context) {
        self.play.leave(ctx);
    }
}
