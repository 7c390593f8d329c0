//! What a game starts from, and its complete state while it runs.

use crate::engine::{Engine, Hooks, Inputs, Outcome, RandomStream, SnakeId, World, limits};
use crate::frame::Palette;
use crate::replay::{Checkpoint, Entry, FinalScores, Header};
use crate::script::{
    Bot, GameError, GameErrorKind, Message, Mods, RunnerLink, Settings, Watch, WatchValue,
};
use crate::text::{Problem, Source, printable};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

/// Everything that is needed to start a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub header: Header,
    /// The bot that steers each seat from now on, if any. Playing back a replay needs no bots.
    pub bots: [Option<Source>; limits::PLAYERS],
    /// The values that were given for the bots' settings, by `BOT.KEY`. A replay does not hold them.
    pub bot_settings: Settings,
    /// Warnings from reading the game's files. They are reported as its first messages.
    pub warnings: Vec<Problem>,
}

impl Game {
    /// Makes a game without bots.
    pub fn of(header: Header) -> Self {
        Self {
            header,
            bots: Default::default(),
            bot_settings: Settings::new(),
            warnings: Vec::new(),
        }
    }

    /// Returns the seats, counted from 0, that no bot steers.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.header.seats.len()).filter(|&seat| self.bots[seat].is_none())
    }
}

/// A running game: the engine, the mods and the bots.
pub struct Simulation {
    engine: Engine,
    pub mods: Mods,
    pub palette: Palette,
    pub goal_text: Arc<str>,
    bots: Vec<(SnakeId, Bot)>,
    pub error: Option<GameError>,
    /// Whether the game failed during setup, so that there is nothing to record.
    pub failed_to_start: bool,
}

impl Simulation {
    /// Loads the mods, which runs their top-level code. Their drawings are kept only if
    /// `is_watched`, but the same hooks run either way.
    pub fn load(header: &Header, is_watched: bool, link: &Rc<RunnerLink>) -> Self {
        let Header { level, seed, mods, settings, rules, .. } = header;
        let mut engine = Engine::new(World::new(&level.map, level.rules, *seed, header.players()));
        engine.world.carried = header.carry.clone();

        let mut simulation = Self {
            engine,
            mods: Mods::default(),
            palette: level.palette,
            goal_text: printable(&level.goal_text).into(),
            bots: Vec::new(),
            error: None,
            failed_to_start: false,
        };
        simulation.attempt(|it| {
            it.mods.load(&mut it.engine.world, (mods, settings, *rules), is_watched, link)
        });
        simulation.failed_to_start = simulation.error.is_some();
        simulation
    }

    /// Loads the game and its bots, and runs tick 0.
    pub fn start(
        Game { header, bots, bot_settings, warnings }: &Game,
        is_watched: bool,
        link: &Rc<RunnerLink>,
    ) -> Self {
        for warning in warnings {
            link.send(0, Message::Problem(warning.clone()));
        }
        let mut simulation = Self::load(header, is_watched, link);
        for (index, source) in header.mods.iter().enumerate() {
            if simulation.mods.is_bot(index) {
                let warning = Problem::warning(
                    "this is a bot, and does nothing as a mod; give it with --bot",
                );
                link.send(0, Message::Problem(warning.in_file(&source.file)));
            }
        }
        simulation.attempt(|Self { engine, mods, .. }| engine.start(mods));
        for (id, source) in (1..=header.seats.len()).zip(bots) {
            let Some(source) = source else { continue };
            simulation.attempt(|Self { engine, bots, .. }| {
                let stream =
                    RandomStream::for_bot(header.seed, &source.name, header.seats.len() - id);
                let bot = Bot::load(&mut engine.world, source, bot_settings, stream, link.clone())?;
                bots.push((id as SnakeId, bot));
                Ok(())
            });
        }
        simulation.failed_to_start |= !simulation.has_result();
        simulation
    }

    /// Runs `work` unless the game is over, and ends the game if it fails.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), GameError>) {
        if !self.is_over()
            && let Err(error) = work(self)
        {
            self.fail(error);
        }
    }

    #[cold]
    pub fn fail(&mut self, error: GameError) {
        self.engine.fail();
        self.error = Some(error);
    }

    #[inline]
    pub fn world(&self) -> &World {
        &self.engine.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.engine.world
    }

    /// Evaluates a watch with the variables of the mod at `index`.
    #[inline]
    pub fn evaluate(&mut self, watch: &mut Watch, index: usize) -> WatchValue {
        self.mods.evaluate(watch, index, &mut self.engine.world)
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.world().ending().is_over()
    }

    /// Whether a player that no bot steers is alive, or has a question to answer.
    pub fn needs_a_person(&self) -> bool {
        let world = self.world();
        let is_person = |id: &SnakeId| self.bots.iter().all(|(bot, _)| bot != id);
        let mut people = (1..=SnakeId::from(world.players())).filter(is_person);
        people.any(|id| world.snake(id).is_alive() || id == 1 && world.question().is_some())
    }

    /// Returns the inputs to play and record for the next tick. It asks each bot for its move,
    /// drops the inputs of dead players, and drops an answer that does not fit the pending
    /// question.
    pub fn collect_inputs(&mut self, mut inputs: Inputs) -> Inputs {
        self.attempt(|Self { engine: Engine { world, .. }, bots, mods, .. }| {
            for (id, bot) in bots {
                let seat = *id as usize - 1;
                inputs.turns[seat] = None;
                inputs.actions[seat] = 0;
                if seat == 0
                    && let Some(question) = world.question().cloned()
                {
                    inputs.answer = bot.choose(world, &question)?;
                }
                if world.snake(*id).is_alive() {
                    let presses = bot.steer(world, *id, mods.controls())?.into_iter().flatten();
                    presses.for_each(|input| mods.controls().add(&mut inputs, seat, input));
                }
            }
            Ok(())
        });
        let world = self.world();
        let options = world.question().map_or(0, |question| question.options.len());
        inputs.answer.take_if(|index| !(1..=options).contains(&usize::from(*index)));
        for (id, (turn, actions)) in (1..).zip(inputs.turns.iter_mut().zip(&mut inputs.actions)) {
            if id > world.players().into() || !world.snake(id).is_alive() {
                *turn = None;
                *actions = 0;
            }
        }
        inputs
    }

    /// Runs one tick, unless the game is over.
    #[inline(always)]
    pub fn step(&mut self, inputs: &Inputs) {
        if self.is_over() {
            return;
        }
        self.mods.begin_tick();
        if let Err(error) = self.engine.step(inputs, &mut self.mods) {
            self.fail(error);
        }
    }

    /// Whether the game's state is reproducible on any computer and in any later version. It is not
    /// if a limit or the watchdog stopped the game.
    pub fn has_result(&self) -> bool {
        self.error.as_ref().is_none_or(|error| error.kind == GameErrorKind::Lua)
    }

    pub fn checkpoint(&self, outcome: Option<Outcome>) -> Checkpoint {
        Checkpoint { tick: self.world().tick(), hash: self.world().hash(), outcome }
    }

    pub fn final_scores(&self) -> FinalScores {
        let world = self.world();
        let players = &world.snakes()[..world.players().into()];
        let scores = std::array::from_fn(|seat| players.get(seat).map(|snake| snake.score));
        FinalScores { tick: world.tick(), time_ms: world.time_ms(), scores }
    }

    /// Returns the entries that end the recording, for a game that ends now or that the players
    /// quit now.
    pub fn ending(&self) -> [Entry; 2] {
        let end = self.checkpoint(Some(self.world().ending().outcome));
        [Entry::FinalScores(self.final_scores()), Entry::Checkpoint(end)]
    }
}
