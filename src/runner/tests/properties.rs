//! Seeded games in which a mod calls the whole API at random.

use super::scene;
use crate::engine::{Controls, Dir, Input, Inputs, RandomStream, World};
use crate::frame::Frame;
use crate::replay::{self, Header, Log, Replay};
use crate::runner::machine::{Command, Machine, Outputs};
use crate::runner::watchdog::Timer;
use crate::runner::{Game, Session, Status};
use std::sync::Arc;

fn chaos(seed: u64) -> Header {
    let maps =
        ["..>..1./.#...../..<.*.#/.1.....", "><", ">.#../..#.^", "v12/21^", ">..v/..../^..<"];
    let fields =
        format!("wrap: {}, tail_chase: {}", seed.is_multiple_of(3), !seed.is_multiple_of(5));
    let mut header = scene(maps[seed as usize % maps.len()], &fields)
        .seed(seed)
        .with(include_str!("chaos.lua"))
        .game
        .header;
    if seed % 2 == 1 {
        header.mods.push(crate::text::Source::lua("b", include_str!("chaos_2.lua")));
    }
    let players = 1 + seed as usize / maps.len() % header.level.map.starts.len();
    header.seats = vec![Default::default(); players];
    header
}

fn random_inputs(stream: &mut RandomStream, controls: &Controls) -> Inputs {
    let mut inputs = Inputs { answer: Some(stream.below(4) as u8), ..Inputs::default() };
    for seat in (0..8).map(|press| press / 2) {
        let index = stream.below(20) as usize;
        let input = Dir::ALL
            .get(index)
            .copied()
            .map(Input::Turn)
            .or_else(|| controls.actions().nth(index - 4));
        if let Some(input) = input {
            controls.add(&mut inputs, seat, input);
        }
    }
    inputs
}

fn assert_shows(frame: &Frame, world: &World) {
    assert_eq!(
        (frame.tick, frame.time_ms, frame.wrap),
        (world.tick(), world.time_ms(), world.board().wraps())
    );
    assert_eq!(
        ((frame.width, frame.height), frame.question.as_ref()),
        (world.board().size(), world.question())
    );
    assert!(world.board().cells().all(|cell| frame.tile(cell) == world.board().tile(cell)));
    assert!(
        frame
            .items
            .iter()
            .map(|(&id, item)| (id, item.cell))
            .eq(world.items().map(|(id, item)| (id, item.cell)))
    );
    for snake in world.snakes() {
        let Some(view) = frame.snakes.iter().find(|view| view.id == snake.id) else {
            assert!(!snake.is_alive() && snake.id > frame.players.into());
            continue;
        };
        assert_eq!((&view.body, view.motion.dir), (snake.cells(), snake.dir));
        assert_eq!(
            (view.state.alive, view.state.score, view.state.color),
            (snake.is_alive(), snake.score, snake.color)
        );
    }
}

/// Plays tick by tick, as the window does. Returns the replay, and each tick's hash and frame.
fn live(seed: u64, ticks: u32) -> (Replay, Vec<u64>, Vec<Frame>) {
    let header = chaos(seed);
    let mut log = Log::default();
    let mut stream = RandomStream::for_bot(seed, "keys", 0);
    let outputs = Outputs { frames: true, entries: Some(1) };
    let (mut machine, _) = Machine::start(&Game::of(header.clone()), outputs, Timer::default());
    let mut hashes = Vec::new();
    let mut frames = Vec::new();
    loop {
        let simulation = &machine.simulation;
        let frame = machine.frame().unwrap();
        assert_eq!(simulation.error, None, "seed {seed}");
        simulation.world().assert_consistent();
        assert_shows(frame, simulation.world());
        hashes.push(simulation.world().hash());
        frames.push(frame.clone());
        if simulation.is_over() || machine.tick() == ticks {
            break;
        }
        machine.give(Command::Step(random_inputs(&mut stream, &frames[0].controls)));
        machine.advance().entries.into_iter().for_each(|entry| log.push(entry));
    }
    let text = Replay { header, log }.to_text();
    (replay::parse(&text, "chaos.replay").unwrap(), hashes, frames)
}

#[test]
fn playback_matches_the_live_game_on_every_hash() {
    let mut ticks = 0;
    for seed in 0..60 {
        let (Replay { header, log }, hashes, _) = live(seed, 150);
        let game = Game::of(header);
        let log = Arc::new(log);
        for frames in [false, true] {
            let outputs = Outputs { frames, entries: None };
            let (mut machine, _) = Machine::start(&game, outputs, Timer::default());
            for (tick, &hash) in (1..).zip(&hashes[1..]) {
                machine.give(Command::Replay(log.clone(), tick));
                assert_eq!(machine.advance().differs_at, None);
                assert_eq!(machine.simulation.world().hash(), hash, "seed {seed}");
            }
        }
        ticks += hashes.len();
    }
    assert!(ticks > 3000, "only {ticks} ticks were played");
}

#[test]
fn seeking_to_any_tick_in_any_order_gives_the_frame_of_straight_playback() {
    let long_games =
        (0..).step_by(5).map(|seed| live(seed, 1500)).filter(|(.., frames)| frames.len() > 1000);
    // With a budget of 0, the session must drop ticks and simulate again to reach them.
    for ((Replay { header, log }, _, frames), budget) in long_games.zip([usize::MAX, 0]) {
        let mut stream = RandomStream::for_bot(header.seed, "seeks", 0);
        let mut session = Session::watch(header, Arc::new(log)).with_budget(budget);
        let mut tick = 0;
        for _ in 0..if budget == 0 { 20 } else { 500 } {
            let near = (tick + stream.below(7) as usize).saturating_sub(3);
            tick = if stream.below(2) == 0 { near } else { stream.word() as usize } % frames.len();
            session.wait_for(tick as u32);
            assert_eq!(session.frame(), Some(&frames[tick]));
        }
        assert!(!matches!(session.status(), Some(Status::Differs(_) | Status::Error)));
    }
}

#[test]
fn games_without_mods_verify_to_the_tick() {
    let maps = [">1./..1", "..>...../.1....1./........", ">./..", "..>......."];
    let goals = ["Endless", "Survive(7)", "Length(1)", "Eat(3)", "Survive(0)"];
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..1200 {
        let mut stream = RandomStream::for_bot(seed, "moves", 0);
        let mut pick = |count: usize| stream.below(count as u64) as usize;
        let fields = format!(
            "wrap: true, food: {}, length: {}, goal: {}",
            pick(3),
            1 + pick(4),
            goals[pick(5)]
        );
        let game = scene(maps[pick(4)], &fields).seed(seed);
        let moves: String = (0..100).map(|_| char::from(b"UDLR........"[pick(12)])).collect();
        outcomes.insert(game.play(&moves).finished.summary.outcome);
    }
    assert_eq!(outcomes.len(), 3);
}
