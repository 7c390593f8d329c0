//! One game's state: the rules, the mods and the bots together.

use super::game::Game;
use crate::engine::{Engine, Hooks, Inputs, Outcome, RandomStream, SnakeId, World};
use crate::frame::Palette;
use crate::replay::{Checkpoint, Entry, FinalScores, Header};
use crate::script::{Bot, GameError, GameErrorKind, Message, Mods, RunnerLink};
use crate::text::Problem;
use std::rc::Rc;

pub struct Simulation {
    engine: Engine,
    pub mods: Mods,
    pub palette: Palette,
    bots: Vec<(SnakeId, Bot)>,
    pub fault: Option<GameError>,
    /// Whether it failed before there was a game to record.
    pub failed_to_start: bool,
}

impl Simulation {
    /// Runs the mods' top levels. Only when `is_watched` are drawings kept; hooks run either way.
    pub fn load(header: &Header, is_watched: bool, link: &Rc<RunnerLink>) -> Self {
        let Header { level, seed, mods, settings, rules, .. } = header;
        let engine = Engine::new(World::new(&level.map, level.rules, *seed, header.players()));
        let (bots, fault) = Default::default();
        let mut simulation = Self {
            engine,
            mods: Mods::default(),
            palette: level.palette,
            bots,
            fault,
            failed_to_start: false,
        };
        simulation.attempt(|it| {
            it.mods.load(&mut it.engine.world, (mods, settings, *rules), is_watched, link)
        });
        simulation.failed_to_start = simulation.fault.is_some();
        simulation
    }

    /// Loads the game and its bots, and runs tick 0.
    pub fn start(
        Game { header, bots, warnings }: &Game,
        is_watched: bool,
        link: &Rc<RunnerLink>,
    ) -> Self {
        warnings.iter().for_each(|warning| link.send(0, Message::Problem(warning.clone())));
        let mut simulation = Self::load(header, is_watched, link);
        for (_, source) in (0..).zip(&header.mods).filter(|&(at, _)| simulation.mods.is_bot(at)) {
            let warning =
                Problem::warning("this is a bot, and does nothing as a mod; give it with --bot");
            link.send(0, Message::Problem(warning.in_file(&source.file)));
        }
        simulation.attempt(|Self { engine, mods, .. }| engine.start(mods));
        for (id, source) in (1..=header.seats.len()).zip(bots) {
            let Some(source) = source else { continue };
            simulation.attempt(|Self { engine, bots, .. }| {
                let stream =
                    RandomStream::for_bot(header.seed, &source.name, header.seats.len() - id);
                let bot = Bot::load(&mut engine.world, source, stream, link.clone())?;
                bots.push((id as SnakeId, bot));
                Ok(())
            });
        }
        simulation.failed_to_start |= !simulation.has_result();
        simulation
    }

    #[inline(always)]
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), GameError>) {
        if !self.is_over()
            && let Err(fault) = work(self)
        {
            self.fail(fault);
        }
    }

    pub fn fail(&mut self, fault: GameError) {
        self.engine.fail();
        self.fault = Some(fault);
    }

    #[inline]
    pub fn world(&self) -> &World {
        &self.engine.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.engine.world
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.world().ending().is_over()
    }

    /// The inputs as they will be recorded: each bot's for its seat, none for the dead, and an
    /// answer only if it fits a question that waits.
    pub fn decide(&mut self, mut inputs: Inputs) -> Inputs {
        self.attempt(|Self { engine: Engine { world, .. }, bots, mods, .. }| {
            for (id, bot) in bots {
                let seat = *id as usize - 1;
                (inputs.turns[seat], inputs.actions[seat]) = (None, 0);
                if let Some(question) = world.question().filter(|_| seat == 0).cloned() {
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
                (*turn, *actions) = (None, 0);
            }
        }
        inputs
    }

    #[inline(always)]
    pub fn step(&mut self, inputs: Inputs) {
        self.attempt(|Self { engine, mods, .. }| {
            mods.begin_tick();
            engine.step(inputs, mods)
        });
    }

    /// Whether the game would stand like this on any machine and in any later release.
    pub fn has_result(&self) -> bool {
        self.fault.as_ref().is_none_or(|fault| fault.kind == GameErrorKind::Lua)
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

    /// The last entries of a game that ends now, or that the players leave now.
    pub fn ending(&self) -> [Entry; 2] {
        let end = self.checkpoint(Some(self.world().ending().outcome));
        [Entry::FinalScores(self.final_scores()), Entry::Checkpoint(end)]
    }
}
