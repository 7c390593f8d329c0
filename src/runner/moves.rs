//! Tries a person's move in a turn-based game, and finds out whether it changed anything.
//!
//! A key that changes nothing is no move: live play does not record it, and simulates the game
//! again up to the tick before. The rules know nothing of this, so replays and `run` are unaffected.
//! Whenever there is doubt, the key counts as a move.

use super::machine::{Command, Machine, Report};
use crate::engine::{Goal, Inputs, Item};
use crate::frame::{BoardLook, Drawing, Frame, GameEvent, Mark, Music, SnakeState, Speech};
use crate::script::ModMemory;

/// Everything that a tick can change, apart from the clock.
#[derive(PartialEq)]
struct Snapshot {
    world_hash: u64,
    /// The hash leaves out the kinds and the looks of items, and the looks of snakes.
    items: Vec<Item>,
    snakes: Vec<SnakeState>,
    board_look: BoardLook,
    drawing: Drawing,
    speech: Option<Speech>,
    music: Option<Music>,
    mod_memory: ModMemory,
}

/// Runs one tick. If that changed nothing, the report leaves the tick out and has `idle_move` set,
/// and the machine must not be used again.
pub fn try_move(machine: &mut Machine, inputs: Inputs) -> Report {
    let before = snapshot(machine);
    let quit_entries = machine.simulation.ending();
    machine.give(Command::Step(inputs));
    let mut report = machine.advance();
    let is_unchanged =
        before.is_some() && report.messages.is_empty() && before == snapshot(machine);
    if !is_unchanged || may_waiting_matter(machine) {
        return report;
    }
    let events = machine.frame().map_or(Vec::new(), |frame| frame.events.clone());
    if events.iter().any(|it| matches!(it, GameEvent::Ate { .. } | GameEvent::Died { .. })) {
        return report;
    }
    if let Some(done) = &mut report.done {
        done.quit_entries = Some(quit_entries);
    }
    Report {
        tick: report.tick - 1,
        idle_move: Some(events),
        done: report.done,
        ..Report::default()
    }
}

/// Whether the mere passing of a tick could make a difference, now or later.
fn may_waiting_matter(machine: &Machine) -> bool {
    let simulation = &machine.simulation;
    matches!(simulation.world().rules().goal, Goal::Survive(_)) || simulation.mods.may_read_clock()
}

/// Returns `None` if the game is over or waits for an answer, or if its mods cannot be examined.
fn snapshot(machine: &mut Machine) -> Option<Snapshot> {
    if machine.simulation.is_over() || machine.simulation.world().question().is_some() {
        return None;
    }
    let mod_memory = machine.simulation.mods.memory()?;
    let world = machine.simulation.world();
    let frame = machine.frame()?;
    let living = frame.snakes.iter().map(|snake| snake.state).filter(|state| state.alive);
    Some(Snapshot {
        world_hash: world.hash_without_clock(),
        items: world.items().map(|(_, item)| item.clone()).collect(),
        snakes: living.collect(),
        board_look: frame.board_look,
        drawing: drawing_at_rest(frame),
        speech: frame.speech.clone(),
        music: frame.music.clone(),
        mod_memory,
    })
}

/// Returns the mods' drawing without the previous positions that are kept for interpolation.
fn drawing_at_rest(frame: &Frame) -> Drawing {
    let mut drawing = Drawing::clone(&frame.drawing);
    if let Some(camera) = &mut drawing.camera {
        camera.before = camera.at;
    }
    for mark in &mut drawing.marks {
        if let Mark::Figure(figure) = mark {
            figure.before = None;
        }
    }
    drawing
}
