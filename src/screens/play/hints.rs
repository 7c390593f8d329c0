//! The hints that a game shows along its bottom edge.

use super::choices::watch_hint;
use super::commands::actions;
use super::game::Phase;
use super::screen::PlayScreen;
use super::seats;

use crate::screens::Context;

use crate::ui::Command;
use crate::ui::widgets::Hint;

impl PlayScreen {
    pub(super) fn leave_hint(&self, ctx: &Context) -> Hint {
        // An open debugger takes the key that goes back to the editor.
        if self.play.source.is_test() && !self.play.stage.debugger.is_open() {
            Hint::new(Command::BackToEditor, "Edit")
        } else {
            Hint::new(Command::Back, ctx.back_label("Leave"))
        }
    }

    pub(super) fn restart_hint(&self) -> Hint {
        if self.play.can_skip_to_result() {
            Hint::new(Command::Restart, "Skip to result").primary()
        } else {
            Hint::new(Command::Restart, "Restart")
        }
    }

    pub(super) fn hints(&self, ctx: &Context) -> Vec<Hint> {
        if self.debugger_has_keyboard() {
            return self.debugger_hints();
        }
        let mut hints = self.game_hints(ctx);
        if self.play.stage.debugger.is_open() {
            hints.retain(|hint| hint.commands != [Command::Debug]);
            hints.insert(0, Hint::new(Command::NextPanel, "Debugger"));
        }
        hints
    }

    fn game_hints(&self, ctx: &Context) -> Vec<Hint> {
        let steer = |set, label: &str| Hint::several(&Command::steering(set), label).keys_only();
        let is_test = self.play.source.is_test();
        let leave = self.leave_hint(ctx);
        let Some(round) = &self.play.rounds.current else { return vec![leave] };
        let people = seats::people(round, ctx);
        let actions = actions(round).into_iter().map(|(action, name)| {
            let commands = Vec::from_iter(people.iter().map(|it| action.for_player(it.set)));
            Hint::several(&commands, name).keys_only()
        });
        let undo = if self.play.can_undo_restart() {
            Some(Hint::new(Command::Undo, "Undo restart"))
        } else if self.play.is_turn_based() && round.session.last_tick() > 0 {
            Some(Hint::new(Command::Undo, "Undo"))
        } else {
            None
        };
        let restart = self.restart_hint();
        let debug = Hint::new(Command::Debug, "Debug");
        match self.play.phase {
            phase if self.asked().is_some() => {
                let has_more = self.painter.question_scroll.has_unread_text();
                let confirm = if has_more { "Read on" } else { "Answer" };
                let choosing =
                    [Hint::up_and_down(), Hint::new(Command::Confirm, confirm).keys_only()];
                let out = if phase == Phase::Running {
                    Hint::new(Command::Pause, "Pause")
                } else {
                    leave
                };
                choosing.into_iter().chain(undo).chain([restart, out]).collect()
            }
            // A terminal has no name tags on its snakes.
            Phase::Ready if people.len() > 1 && ctx.is_terminal => {
                let sets =
                    people.iter().map(|it| steer(it.set, &format!("Player {}", it.seat + 1)));
                sets.chain([leave]).collect()
            }
            Phase::Ready if self.play.awaits_countdown() => [Hint::new(Command::Continue, "Start")]
                .into_iter()
                .chain(actions)
                .chain([leave])
                .collect(),
            Phase::Ready => {
                let best =
                    self.can_race_best().then(|| Hint::new(Command::RaceBest, "Race your best"));
                let ghost = match &self.play.ghost.race {
                    Some(race) if !race.is_chosen => {
                        Some(Hint::new(Command::ToggleGhost, "Hide ghost"))
                    }
                    None if self.play.ghost.is_hidden => {
                        Some(Hint::new(Command::ToggleGhost, "Show ghost"))
                    }
                    _ => None,
                };
                let rest = [undo, ghost, best, Some(leave)].into_iter().flatten();
                [steer(0, "Start")].into_iter().chain(actions).chain(rest).collect()
            }
            // Stepping and debugging are for mods, and would only puzzle a new player.
            Phase::Paused if round.header().mods.is_empty() => {
                let resume = Hint::new(Command::Pause, "Resume");
                [resume].into_iter().chain(undo).chain([restart, leave]).collect()
            }
            Phase::Held | Phase::Paused => {
                let rest = [Hint::new(Command::Step, "Step"), debug, restart, leave];
                [Hint::new(Command::Pause, "Resume")].into_iter().chain(undo).chain(rest).collect()
            }
            Phase::Over(_) if self.play.problem().is_some() => {
                undo.into_iter().chain([restart, watch_hint(), debug, leave]).collect()
            }
            Phase::Over(_) if self.is_settled() => {
                vec![Hint::up_and_down(), Hint::new(Command::Confirm, "Confirm")]
            }
            Phase::Over(_) => Vec::from_iter(undo),
            Phase::Running | Phase::Countdown(_) => {
                let last = if is_test { leave } else { Hint::new(Command::Mute, "Mute") };
                actions
                    .chain(undo)
                    .chain([Hint::new(Command::Pause, "Pause"), restart, last])
                    .collect()
            }
        }
    }
}
