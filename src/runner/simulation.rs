//! One game on the present thread: the rules, the mods and the bot together.

use crate::engine::{Engine, Input, Inputs, Outcome, World};
use crate::replay::{Checkpoint, Entry, Header, Press};
use crate::script::{Bot, Console, Fault, FaultKind, Message, Mods, Pulse};
use crate::text::{Problem, Source};
use std::sync::Arc;

/// What a game needs from whoever runs it.
#[derive(Clone)]
pub struct Link {
    pub console: Console,
    pub pulse: Arc<Pulse>,
}

impl Link {
    pub fn new(console: Console) -> Self {
        Self { console, pulse: Arc::default() }
    }

    pub fn silent() -> Self {
        Self::new(Arc::new(drop))
    }
}

pub struct Simulation {
    game: Engine,
    pub mods: Mods,
    bot: Option<Bot>,
    pulse: Arc<Pulse>,
    pub fault: Option<Fault>,
}

impl Simulation {
    /// Runs the mods' top levels. Only when `is_watched` are drawings kept; hooks run either way.
    pub fn load(header: &Header, is_watched: bool, Link { console, pulse }: Link) -> Self {
        let Header { level, seed, .. } = header;
        let game = Engine::new(World::new(&level.map, level.rules, *seed, header.players()));
        let mut simulation =
            Self { game, mods: Mods::default(), bot: None, pulse: pulse.clone(), fault: None };
        simulation.attempt(|Self { game, mods, .. }| {
            let sources = (&*header.mods, &header.settings, *seed);
            mods.load(&mut game.world, sources, is_watched, console, pulse)
        });
        simulation
    }

    /// Loads the game and its bot, and runs tick 0.
    pub fn start(header: &Header, bot: Option<&Source>, is_watched: bool, link: Link) -> Self {
        let mut simulation = Self::load(header, is_watched, link.clone());
        for (_, source) in
            header.mods.iter().enumerate().filter(|&(index, _)| simulation.mods.is_bot(index))
        {
            let warning =
                Problem::warning("this is a bot, and does nothing as a mod; give it with --bot");
            (link.console)(Message::Problem(warning.in_file(&source.file)));
        }
        simulation.attempt(|Self { game, mods, .. }| game.start(mods));
        if let Some(source) = bot {
            simulation.attempt(|simulation| {
                let world = &mut simulation.game.world;
                simulation.bot =
                    Some(Bot::load(world, source, header.seed, link.console, link.pulse)?);
                Ok(())
            });
        }
        simulation
    }

    #[inline]
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        if self.is_over() {
            return;
        }
        self.pulse.beat();
        if let Err(fault) = work(self) {
            self.game.fail();
            self.fault = Some(fault);
        }
        self.pulse.beat();
    }

    #[inline]
    pub fn world(&self) -> &World {
        &self.game.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.game.world
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.world().ending().is_over()
    }

    /// Whether there is another tick to run, and somebody who wants it.
    #[inline]
    pub fn goes_on(&self) -> bool {
        !self.is_over() && !self.pulse.is_abandoned()
    }

    /// The inputs as they will be recorded: the bot's for the last player, and none for the dead.
    #[inline]
    pub fn decide(&mut self, mut inputs: Inputs) -> Inputs {
        let last = self.world().players();
        let lives = |world: &World, id: u8| id <= last && world.snake(id.into()).is_alive();
        if self.bot.is_some() && lives(self.world(), last) {
            self.attempt(|Self { game, bot, .. }| {
                let turn = bot.as_mut().map(|bot| bot.steer(&mut game.world, last.into()));
                inputs[usize::from(last) - 1] = turn.transpose()?.flatten().map(Input::Turn);
                Ok(())
            });
        }
        for (id, input) in (1..).zip(&mut inputs) {
            *input = input.filter(|_| lives(self.world(), id));
        }
        inputs
    }

    #[inline]
    pub fn step(&mut self, inputs: Inputs) {
        self.attempt(|Self { game, mods, .. }| {
            mods.begin_tick();
            game.step(inputs, mods)
        });
    }

    /// Skips ahead through ticks with no input, if no mod could notice.
    pub fn coast(&mut self, until: u32) {
        if !self.mods.has_hooks() && !self.is_over() {
            self.game.coast(until);
        }
    }

    /// The entries for the tick that has just run with these inputs. A tick that passed a limit
    /// has none, so the replay ends before it.
    pub fn write_tick(&self, inputs: Inputs, check_every: u32, mut write: impl FnMut(Entry)) {
        if !self.has_result() {
            return;
        }
        let tick = self.world().tick();
        for (player, input) in (1..).zip(inputs) {
            input.inspect(|&input| write(Entry::Press(Press { tick, player, input })));
        }
        if self.is_over() {
            write(self.checkpoint(Some(self.world().ending().outcome)));
        } else if tick > 0 && tick.is_multiple_of(check_every) {
            write(self.checkpoint(None));
        }
    }

    /// Whether the present state is one that every machine reaches.
    pub fn has_result(&self) -> bool {
        self.fault.as_ref().is_none_or(|fault| fault.kind == FaultKind::Lua)
    }

    pub fn checkpoint(&self, outcome: Option<Outcome>) -> Entry {
        Entry::Checkpoint(Checkpoint {
            tick: self.world().tick(),
            hash: self.world().hash(),
            outcome,
        })
    }
}
