//! The commands that a game takes in each of its phases, and what they do.

use super::game::Phase;
use super::round::Round;
use super::screen::PlayScreen;
use super::seats;
use crate::engine::{Dir, Input};
use crate::screens::saving::SAVE_COMMANDS;
use crate::screens::stage::neighbour;
use crate::screens::{Context, Transition};
use crate::text::label;
use crate::ui::input::SwipeSteering;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event};
use std::time::Duration;

/// A player may still be tapping a key or a button when the game ends. The result card ignores
/// input that is also used for playing, such as the arrows and Enter, until the tapping has stopped
/// for this long.
const COOLDOWN: Duration = Duration::from_millis(500);

/// Returns player 0's command and the name of each action that the game's mods listen for.
pub fn actions(round: &Round) -> Vec<(Command, String)> {
    let Some(frame) = round.frame() else { return Vec::new() };
    if round.people() == 0 {
        return Vec::new();
    }
    let mut actions = Vec::new();
    if frame.controls.uses_plain {
        actions.push((Command::Action(0), label(Input::Action.name())));
    }
    for (index, name) in frame.controls.named.iter().enumerate() {
        actions.push((Command::Extra(0, index), label(name.as_str())));
    }
    actions
}

impl PlayScreen {
    /// Lists the commands in order of priority, for keys that are bound to two of them. Menu
    /// commands come first, so that no binding can break a menu. The players' commands come before
    /// the result card's shortcuts, so that a steering key never triggers a shortcut.
    pub(super) fn active_commands(&self, ctx: &Context) -> ActiveCommands {
        use Command::*;
        let play = &self.play;
        if let Some(typing) = play.stage.debugger.prompt_commands() {
            return typing;
        }
        // A pad's Back is beside its action buttons, and two slips of a thumb would leave the game.
        let is_steered_by_pad = ctx.pads.in_use().is_some() && play.phase.is_under_way();
        let mut active = ActiveCommands::new((!is_steered_by_pad).then_some(Back))
            .with(self.debugger_commands());
        if let Some(round) = &play.rounds.current {
            active.players_by_person = seats::sets_by_person(round, ctx);
        }
        let has_menu = self.asked().is_some() || self.has_card();
        if let Some(asked) = self.asked() {
            active = active.with((0..asked.question.options.len()).map(Answer));
            active.players_come_first = play.input.answer.is_fresh();
        }
        if has_menu {
            active = active.with(Command::MOVES).with([Confirm]);
        }
        active = active.with([Restart, Debug]);
        if play.is_turn_based() {
            active = active.with([Undo]);
        }
        let people = play.rounds.current.as_ref().map_or(0, Round::people).max(1);
        let mut actions =
            Vec::from_iter(play.rounds.current.iter().flat_map(actions).map(|it| it.0));

        if play.phase.is_over() {
            active = active.with_players(people, &actions);
            active.players_come_first = !self.cooldown.is_zero() && !self.debugger_has_keyboard();
            let next = if has_menu { AltConfirm } else { Continue };
            active = active.with([next, Watch, Race, RaceBest, OpenHallOfFame]).with(SAVE_COMMANDS);
        } else {
            active = active.with([Pause, Step]);
            if self.has_card() {
                active = active.with([AltConfirm]);
            } else if (self.waits_to_continue() || play.can_skip_to_result()) && !has_menu {
                active = active.with([Continue]);
            }
            // The plain action starts a game and answers a question, even if no mod listens for it.
            actions.push(Action(0));
            active = active.with_players(people, &actions);
            active.swipes = Some(self.swipes(ctx));
            if play.phase == Phase::Ready {
                active = active.with([ToggleGhost, RaceBest]);
            }
        }
        if self.has_card() && self.has_short_card(ctx) {
            active = active.with([MoreChoices]);
        }
        active.with(play.source.is_test().then_some(BackToEditor))
    }

    fn swipes(&self, ctx: &Context) -> SwipeSteering {
        let people = self.play.rounds.current.iter().flat_map(|round| seats::people(round, ctx));
        SwipeSteering {
            players: people.map(|person| person.set).collect(),
            is_continuous: !self.play.is_turn_based(),
        }
    }

    /// Returns whether the card of a paused or finished game is on screen.
    fn has_card(&self) -> bool {
        let is_hidden = self.play.problem().is_some() || self.play.stage.debugger.is_open();
        (self.play.phase == Phase::Paused || self.is_settled()) && !is_hidden
    }

    fn waits_to_continue(&self) -> bool {
        matches!(self.play.phase, Phase::Paused | Phase::Held) || self.play.awaits_countdown()
    }

    /// Returns whether the event was for a mod's question.
    pub(super) fn handle_question(&mut self, event: Event, ctx: &mut Context) -> bool {
        let Some(count) = self.asked().map(|it| it.question.options.len()) else { return false };
        let answer = &mut self.play.input.answer;
        let scroll = &mut self.painter.question_scroll;
        let key = if answer.is_fresh() { None } else { event.command() };
        if scroll.handle_pointer(event) || key.is_some_and(|key| scroll.handle_key(key)) {
            ctx.redraw();
            return true;
        }
        let picked = match (event, event.command()) {
            (Event::Hover(ClickTarget::Row(index)), _) => {
                answer.selected = index;
                return true;
            }
            (_, Some(Command::Move(dir))) if !answer.is_fresh() => {
                let step = if matches!(dir, Dir::Up | Dir::Left) { count - 1 } else { 1 };
                answer.selected = (answer.selected + step) % count;
                ctx.play("click");
                return true;
            }
            (_, Some(Command::Move(_) | Command::Turn(..) | Command::Extra(..))) => return true,
            (_, Some(Command::Answer(index))) => index,
            (Event::Click(ClickTarget::Row(_)), _)
            | (_, Some(Command::Confirm | Command::Action(_)))
                if answer.is_fresh() =>
            {
                // Someone who is still hammering the action key has not read the question.
                answer.age = Duration::ZERO;
                return true;
            }
            (Event::Click(ClickTarget::Row(index)), _) => index,
            (_, Some(Command::Confirm | Command::Action(_))) => answer.selected,
            _ => return false,
        };
        if !matches!(event, Event::Command { repeat: true, .. }) {
            self.play.answer(picked, ctx);
        }
        true
    }

    /// Moves the card's selection. If the event picks a choice, returns that choice's command.
    /// Otherwise it returns the event unchanged.
    pub(super) fn handle_card(&mut self, event: Event, ctx: &mut Context) -> Event {
        if !self.has_card() {
            return event;
        }
        let Some(card) = self.card(ctx) else { return event };
        let chosen = match (event, event.pressed()) {
            (Event::Hover(ClickTarget::Row(index)), _) => {
                self.selected = index;
                return event;
            }
            (_, Some(Command::Move(dir))) => {
                let across = self.painter.choices_across;
                self.selected = neighbour(self.selected, dir, card.choices.len(), across);
                ctx.play("click");
                return event;
            }
            // The card appears where the touch screen's action buttons were, so this tap may have
            // been meant for one of those.
            (Event::Click(_), _) if ctx.device.has_touch && !self.cooldown.is_zero() => {
                self.cooldown = COOLDOWN;
                return event;
            }
            (Event::Click(ClickTarget::Row(index)), _) => index,
            (_, Some(Command::Confirm | Command::AltConfirm)) => self.selected,
            _ => return event,
        };
        self.selected = 0;
        card.choices.get(chosen).map_or(event, |choice| Event::press(choice.commands[0]))
    }

    pub(super) fn execute(&mut self, command: Command, ctx: &mut Context) -> Transition {
        let is_settled = self.is_settled();
        let play = &mut self.play;
        match command {
            // Restarting would wipe out a round that the people have lost.
            Command::Restart if play.can_skip_to_result() => play.skip_to_result(ctx),
            Command::Continue if play.can_skip_to_result() && play.phase == Phase::Running => {
                play.skip_to_result(ctx)
            }
            Command::Restart => play.restart(ctx),
            Command::Debug => play.stage.debugger.toggle(),
            Command::Undo => play.undo(ctx),
            Command::MoreChoices => self.shows_all_choices = true,
            Command::BackToEditor => return Transition::Pop,
            _ if play.phase.is_over() && command.player().is_some() => {
                // Once the cooldown has run out, a stray key must not start it again.
                let is_card_unlocked = is_settled && self.cooldown.is_zero();
                if !is_card_unlocked {
                    self.cooldown = COOLDOWN;
                }
            }
            _ if is_settled => return self.choose_after_game(command, ctx),
            _ if play.phase.is_over() => {}
            Command::Pause | Command::Back if play.phase.is_under_way() => play.pause(),
            Command::Back => return Transition::Pop,
            Command::Continue if play.awaits_countdown() => play.start_countdown(ctx),
            Command::Pause | Command::Continue => play.resume(ctx),
            Command::Step => play.step(ctx),
            Command::Turn(set, dir) => play.press(set, Input::Turn(dir), ctx),
            Command::Action(set) => play.press(set, Input::Action, ctx),
            Command::Extra(set, index) => {
                if let Some(&name) = play.frame().and_then(|frame| frame.controls.named.get(index))
                {
                    play.press(set, Input::Named(name), ctx);
                }
            }
            Command::ToggleGhost if play.ghost.race.as_ref().is_none_or(|race| !race.is_chosen) => {
                play.toggle_ghost(ctx)
            }
            Command::RaceBest => self.race_best(ctx),
            _ => {}
        }
        Transition::Stay
    }
}
