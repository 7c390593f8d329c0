//! The game loop's steps: the order in which things happen at the start of a game and in each tick.

use super::movement::Movement;
use super::world::Decision;
use super::{
    Cause, Ending, EveryTick, Goal, HookEvent, Hooks, Inputs, ItemId, LimitError, Outcome, Snake,
    SnakeId, World, limits,
};
use std::cmp::Reverse;

/// Runs the rules on a world, one tick at a time.
#[derive(Debug)]
pub struct Engine {
    pub world: World,
    movement: Movement,
}

impl Engine {
    pub fn new(world: World) -> Self {
        Self { world, movement: Movement::default() }
    }

    /// Runs tick 0: calls `on_start`, places the first food and calls `on_draw`. The mods must be
    /// loaded already.
    pub fn start<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        hooks.call(&mut self.world, &mut HookEvent::Start)?;
        self.top_up_food(hooks)?;
        self.finish_tick(hooks)
    }

    /// Runs one tick. The game must not be over.
    #[inline(always)]
    pub fn step<H: Hooks>(&mut self, inputs: &Inputs, hooks: &mut H) -> Result<(), H::Error> {
        if self.world.tick >= limits::TICKS {
            return Err(LimitError::Ticks.into());
        }
        self.world.tick += 1;
        self.world.board.take_reach_charge();
        self.world.time_ms += u64::from(self.world.interval_ms);
        if !self.world.questions.is_empty() {
            self.answer(inputs.answer, hooks)?;
        }
        if inputs.actions != [0; limits::PLAYERS] {
            self.act(inputs, hooks)?;
        }
        if hooks.listens_for(EveryTick::Move) {
            self.steer(inputs, hooks)?;
        } else {
            self.turn_players(inputs);
        }
        self.movement.run(&mut self.world, hooks)?;
        self.announce_deaths(hooks)?;
        self.top_up_food(hooks)?;
        if hooks.listens_for(EveryTick::Tick) {
            let tick = self.world.tick;
            hooks.call(&mut self.world, &mut HookEvent::Tick(tick))?;
        }
        self.announce_deaths(hooks)?;
        if self.may_have_ended() {
            self.end_if_decided(hooks)?;
        }
        self.finish_tick(hooks)
    }

    /// Ends the game with the outcome `error`.
    pub fn fail(&mut self) {
        self.world.ending = Ending { outcome: Outcome::Error, ..Ending::default() };
    }

    #[inline(always)]
    fn finish_tick<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        if hooks.listens_for(EveryTick::Draw) {
            hooks.call(&mut self.world, &mut HookEvent::Draw)?;
        }
        if self.world.has_new_deaths {
            self.world.remove_dead();
        }
        Ok(())
    }

    /// Calls `on_choice` for the oldest question. Without a valid answer, its first option counts.
    #[cold]
    fn answer<H: Hooks>(&mut self, given: Option<u8>, hooks: &mut H) -> Result<(), H::Error> {
        let Some(question) = self.world.questions.pop_front() else { return Ok(()) };
        let given = given.map(usize::from);
        let index = given.filter(|it| (1..=question.options.len()).contains(it)).unwrap_or(1);
        hooks.call(&mut self.world, &mut HookEvent::Choice { question, index })
    }

    /// Calls `on_action` for each action key that a living player pressed.
    #[cold]
    fn act<H: Hooks>(&mut self, inputs: &Inputs, hooks: &mut H) -> Result<(), H::Error> {
        for (snake, bits) in (1..=self.world.players.into()).zip(inputs.actions) {
            for action in Vec::from_iter(hooks.controls().pressed(bits)) {
                if self.world.snake(snake).is_alive() {
                    hooks.call(&mut self.world, &mut HookEvent::Action { snake, action })?;
                }
            }
        }
        Ok(())
    }

    /// Does what [`Self::steer`] would if no mod has an `on_move`.
    #[inline(always)]
    fn turn_players(&mut self, inputs: &Inputs) {
        for (snake, turn) in
            self.world.snakes[..self.world.players.into()].iter_mut().zip(&inputs.turns)
        {
            if let Some(dir) = *turn
                && snake.is_alive()
            {
                snake.turn(dir);
            }
        }
    }

    /// Calls `on_move` for each living snake, and applies the turn that results.
    #[inline(never)]
    fn steer<H: Hooks>(&mut self, inputs: &Inputs, hooks: &mut H) -> Result<(), H::Error> {
        let world = &mut self.world;
        // A hook may add or respawn snakes, so look up the next id each time instead of iterating
        // over the list.
        let mut id = 0;
        while let Some(&next) = world.on_board.get(world.on_board.partition_point(|&at| at <= id)) {
            id = next;
            if !world.snake(id).is_alive() {
                continue;
            }
            let input =
                inputs.turns[..world.players.into()].get(id as usize - 1).copied().flatten();
            let before = world.snake(id).dir;
            let dir = input.unwrap_or(before);
            let mut event = HookEvent::Move { snake: id, input, dir, stay: false, hit: None };
            hooks.call(world, &mut event)?;
            let HookEvent::Move { dir, stay, hit, .. } = event else { continue };
            if stay {
                self.movement.overrides.push((id, None));
            } else if let Some(cause) = hit {
                self.movement.overrides.push((id, Some(Cause::Custom(cause))));
            }
            // If neither the player nor a hook asked for a turn, keep any direction that a hook set
            // by placing the snake.
            if input.is_some() || dir != before {
                world.snake_mut(id).turn(dir);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn announce_deaths<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        if self.world.deaths.is_empty() { Ok(()) } else { self.announce_each_death(hooks) }
    }

    /// Calls `on_death` at most once for each snake. A second death of the same snake stays queued
    /// until the next call, so that a mod which respawns and kills in `on_death` cannot loop
    /// forever.
    #[cold]
    fn announce_each_death<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        let mut told = std::collections::BTreeSet::new();
        let mut waiting = Vec::new();
        while !self.world.deaths.is_empty() {
            let mut deaths = std::mem::take(&mut self.world.deaths);
            deaths.sort_by_key(|death| death.snake);
            for death in deaths {
                if told.insert(death.snake) {
                    hooks.call(&mut self.world, &mut HookEvent::Death(death))?;
                } else if waiting.last() != Some(&death) {
                    waiting.push(death);
                }
            }
        }
        let bytes: usize = waiting.iter().map(|death| 64 + death.cause.len()).sum();
        self.world.deaths = waiting;
        if bytes > limits::WAITING_DEATHS { Err(LimitError::WaitingDeaths.into()) } else { Ok(()) }
    }

    #[inline(always)]
    fn top_up_food<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        let has_enough = self.world.map_food.is_none() && self.world.food_shortfall() == 0;
        if has_enough { Ok(()) } else { self.add_food(hooks) }
    }

    #[cold]
    fn add_food<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        if self.world.map_food.is_some() {
            self.begin_map(hooks)?;
        }
        for _ in 0..self.world.food_shortfall() {
            let Some(item) = self.world.place_food() else { break };
            self.announce_food(hooks, item)?;
        }
        Ok(())
    }

    /// Finishes setting up a new map: fixes the arena, and calls `on_food` for the food that was
    /// drawn in the map.
    fn begin_map<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        self.world.refresh_reach();
        self.world.board.fix_arena();
        let mut food = self.world.map_food.take().unwrap_or_default();
        food.try_for_each(|item| self.announce_food(hooks, item))
    }

    fn announce_food<H: Hooks>(&mut self, hooks: &mut H, item: ItemId) -> Result<(), H::Error> {
        let Some(cell) = self.world.item(item).map(|item| item.cell) else { return Ok(()) };
        hooks.call(&mut self.world, &mut HookEvent::Food { item, cell })
    }

    /// A cheap test that lets most ticks skip [`Self::find_ending`].
    #[inline(always)]
    fn may_have_ended(&self) -> bool {
        let world = &self.world;
        let first = &world.snakes[0];
        let others_cannot_win = world.players == 1 || world.rules.goal == Goal::Endless;
        let plays_on = first.is_alive() && !self.meets_goal(first) && others_cannot_win;
        !plays_on || world.decision.is_some() || world.board.is_covered()
    }

    #[cold]
    fn end_if_decided<H: Hooks>(&mut self, hooks: &mut H) -> Result<(), H::Error> {
        let Some(ending) = self.find_ending() else { return Ok(()) };
        let mut event = HookEvent::End { outcome: ending.outcome, cause: ending.cause.clone() };
        self.world.ending = ending;
        hooks.call(&mut self.world, &mut event)
    }

    /// Returns how the game ends in this tick, or `None` if it goes on.
    fn find_ending(&self) -> Option<Ending> {
        let world = &self.world;
        let is_filled = world.board.is_covered() && world.rules.goal != Goal::Custom;
        let has_won = |snake: &&Snake| self.meets_goal(snake) || is_filled;
        let won = |winners| Ending { outcome: Outcome::Won, winners, ..Ending::default() };
        let lost = |cause| Ending { outcome: Outcome::Lost, cause, ..Ending::default() };
        let anyone_lives = world.living_players().next().is_some();
        let ids = |snakes: &mut dyn Iterator<Item = &Snake>| snakes.map(|snake| snake.id).collect();
        match &world.decision {
            Some(Decision::Win(options)) => {
                let winners = match &options.winners {
                    Some(chosen) => chosen.clone(),
                    None if anyone_lives => ids(&mut world.living_players()),
                    None => (1..=SnakeId::from(world.players)).collect(),
                };
                Some(Ending {
                    text: options.text.clone(),
                    carry: options.carry.clone(),
                    ..won(winners)
                })
            }
            Some(Decision::Lose(cause)) => Some(lost(Some(cause.clone()))),
            None if world.living_players().any(|snake| has_won(&snake)) => {
                Some(won(ids(&mut world.living_players().filter(has_won))))
            }
            None if anyone_lives => None,
            None => {
                let players = world.snakes[..world.players.into()].iter();
                let deaths = players.filter_map(|snake| snake.death.as_ref());
                let last = deaths.min_by_key(|(tick, _)| Reverse(*tick));
                Some(lost(last.map(|(_, cause)| cause.clone())))
            }
        }
    }

    #[inline]
    fn meets_goal(&self, snake: &Snake) -> bool {
        match self.world.rules.goal {
            Goal::Endless | Goal::Custom => false,
            Goal::Eat(count) => u64::from(snake.eaten) >= count,
            Goal::Length(length) => snake.body.len() as u64 >= length,
            Goal::Score(score) => snake.score >= score,
            Goal::Survive(ticks) => u64::from(self.world.tick) >= ticks,
        }
    }
}
