//! Connects the debugger to a game that is being played.

use super::game::Phase;
use super::round::Round;
use super::screen::PlayScreen;
use crate::screens::stage::debugger::{Debugger, Response};
use crate::screens::{Context, Route, Transition};
use crate::ui::widgets::Hint;
use crate::ui::{Command, Event};

/// Who has the keyboard while the debugger is open. That is the debugger while the game stands
/// still, and otherwise the game, unless the player has switched since it stopped or started.
#[derive(Default)]
pub struct DebuggerFocus {
    is_game_still: bool,
    is_switched: bool,
}

impl PlayScreen {
    pub(super) fn debugger_has_keyboard(&self) -> bool {
        let DebuggerFocus { is_game_still, is_switched } = self.debugger_focus;
        self.play.stage.debugger.is_open() && is_game_still != is_switched
    }

    /// While a reload's error is on screen, an open debugger shows the round that raised it, and
    /// not the last good one.
    fn shows_failed_reload(&self) -> bool {
        let rounds = &self.play.rounds;
        let error = rounds.failed_reload.as_ref().and_then(Round::mod_error);
        self.play.stage.debugger.is_open()
            && !self.play.phase.is_under_way()
            && error.is_some()
            && error == rounds.file_error.as_ref()
    }

    pub(super) fn round_to_show(&self) -> Option<&Round> {
        let rounds = &self.play.rounds;
        if self.shows_failed_reload() { &rounds.failed_reload } else { &rounds.current }.as_ref()
    }

    pub(super) fn update_debugger(&mut self, ctx: &mut Context) {
        if !self.play.stage.debugger.is_open() {
            self.debugger_focus = DebuggerFocus::default();
            return;
        }
        // The debugger takes the place of the pause menu.
        if self.play.phase == Phase::Paused {
            self.play.hold();
        }
        let is_game_still = match self.play.phase {
            Phase::Running | Phase::Countdown(_) => false,
            Phase::Ready => self.play.problem().is_some(),
            Phase::Paused | Phase::Held | Phase::Over(_) => self.asked().is_none(),
        };
        if is_game_still != self.debugger_focus.is_game_still {
            self.debugger_focus = DebuggerFocus { is_game_still, is_switched: false };
        }
        self.with_debugger(|debugger, round| {
            let tick = round.session.last_tick();
            debugger.follow(round.header(), &round.log.presses, tick, ctx);
            debugger.update(tick, ctx);
        });
    }

    /// Calls `work` with the debugger and the round that it looks into, if there is one.
    fn with_debugger<T>(&mut self, work: impl FnOnce(&mut Debugger, &Round) -> T) -> Option<T> {
        let rounds = &self.play.rounds;
        let round =
            if self.shows_failed_reload() { &rounds.failed_reload } else { &rounds.current };
        Some(work(&mut self.play.stage.debugger, round.as_ref()?))
    }

    pub(super) fn debugger_commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.play.stage.debugger.is_open() {
            commands.push(Command::NextPanel);
        }
        if self.debugger_has_keyboard() {
            commands.extend(Debugger::commands().chain([Command::StepBack]));
        }
        commands
    }

    pub(super) fn debugger_hints(&self) -> Vec<Hint> {
        let mut hints = match self.play.phase {
            Phase::Held if self.shows_failed_reload() => vec![Hint::new(Command::Pause, "Resume")],
            Phase::Held => {
                vec![Hint::new(Command::Pause, "Resume"), Hint::new(Command::Step, "Step")]
            }
            Phase::Over(_) => vec![Hint::new(Command::Restart, "Restart")],
            _ => Vec::new(),
        };
        hints.push(Hint::new(Command::StepBack, "Look back"));
        hints.extend(self.play.stage.debugger.hints(&[Command::PreviousChange]));
        if !self.play.phase.is_over() {
            hints.push(Hint::new(Command::NextPanel, "Steer").keys_only());
        }
        hints.push(Hint::new(Command::Back, "Close"));
        hints
    }

    /// Returns `None` if the event is not for the debugger.
    pub(super) fn handle_debugger(
        &mut self,
        event: Event,
        ctx: &mut Context,
    ) -> Option<Transition> {
        let debugger = &self.play.stage.debugger;
        if !debugger.is_open() {
            return None;
        }
        let has_keyboard = self.debugger_has_keyboard();
        let is_typing = debugger.typed_watch().is_some();
        match event.command() {
            _ if is_typing => {}
            Some(Command::NextPanel) => {
                if event.pressed().is_some() {
                    self.switch_focus(ctx);
                }
                return Some(Transition::Stay);
            }
            // The step would be made in the last good round, which is not on screen.
            Some(Command::Step) if self.shows_failed_reload() => return Some(Transition::Stay),
            Some(_) if !has_keyboard => return None,
            Some(Command::Back) => {
                self.play.stage.debugger.toggle();
                return Some(Transition::Stay);
            }
            Some(command @ Command::StepBack) => return Some(self.look_back(command)),
            Some(command @ Command::PreviousChange) if !ctx.watches.is_empty() => {
                return Some(self.look_back(command));
            }
            _ => {}
        }
        let response =
            self.with_debugger(|debugger, round| debugger.handle(event, round.frame(), ctx))?;
        if !is_typing && self.play.stage.debugger.typed_watch().is_some() {
            self.play.pause();
        }
        (response != Response::Ignored).then_some(Transition::Stay)
    }

    fn switch_focus(&mut self, ctx: &mut Context) {
        if self.play.phase.is_under_way() && !self.play.is_turn_based() {
            self.play.pause();
        } else if !self.play.phase.is_over() {
            self.debugger_focus.is_switched ^= true;
        }
        self.update_debugger(ctx);
    }

    /// Opens the viewer on the game so far, since a game that is being played has no past to show.
    fn look_back(&self, command: Command) -> Transition {
        let Some(round) = self.round_to_show().filter(|it| it.session.last_tick() > 0) else {
            return Transition::Stay;
        };
        let mut replay = round.replay();
        for entry in round.session.quit_entries().into_iter().flatten() {
            replay.log.push(entry);
        }
        Transition::Push(Route::LookBack(replay.into(), command))
    }
}
