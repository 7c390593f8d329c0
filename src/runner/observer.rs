//! Watches a running game, keeps a frame up to date with it, and records each change to that frame.

use super::simulation::Simulation;
use super::timeline::{Marker, MarkerKind, TimelineChunk};
use crate::engine::{Dir, Hooks, Item, Shape, Snake, SnakeId, Tile, World, WorldEvent};
use crate::frame::{
    Change, Drawing, Frame, FrameEdit, GameEvent, ItemView, Mark, Motion, SnakeState, SnakeView,
};
use crate::script::ModOutput;
use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

pub struct Observer {
    pub frame: Frame,
    /// The changes that have not been sent in a report yet.
    pub chunk: TimelineChunk,
    /// The size in bytes of the changes since the last keyframe.
    byte_size: usize,
    /// Each snake's id, `placements` and `steps` as of the last tick. They show whether it has
    /// since been placed or has stepped.
    seen: Vec<(SnakeId, u64, u32)>,
    /// A scratch list of the snakes to examine in this tick.
    ids: Vec<SnakeId>,
}

impl Observer {
    pub fn new(simulation: &mut Simulation) -> Self {
        let world = simulation.world();
        let (width, height) = world.board().size();
        let frame = Frame {
            tick: world.tick(),
            time_ms: world.time_ms(),
            width,
            height,
            goal: world.rules().goal,
            goal_text: simulation.goal_text.clone(),
            palette: simulation.palette,
            players: world.players(),
            tiles: tiles(world),
            sprites: simulation.mods.sprites().into(),
            controls: simulation.mods.controls().clone().into(),
            items: world.items().map(|(id, item)| (id, item_view(item))).collect(),
            ..Frame::default()
        };
        let mut observer = Self {
            frame,
            chunk: TimelineChunk::default(),
            byte_size: 0,
            seen: Vec::new(),
            ids: Vec::new(),
        };
        observer.catch_up(simulation);
        observer.chunk = TimelineChunk::default();
        observer.chunk.add_keyframe(observer.frame.clone());
        observer
    }

    /// Records the changes of the tick that has just run. Call it after every tick.
    pub fn observe(&mut self, simulation: &mut Simulation) {
        const MIN_BYTES: usize = 32 << 10;
        let before = self.chunk.byte_size();
        self.catch_up(simulation);
        self.add_markers();
        self.byte_size += self.chunk.byte_size() - before;
        // Add a keyframe once the changes outweigh it. That bounds both the memory and the time of
        // a seek. A fixed interval would take gigabytes on a large board.
        let is_due = self.byte_size > MIN_BYTES && self.byte_size > 2 * self.frame.byte_size();
        if is_due && !simulation.is_over() {
            // Only the first keyframe has the sprites, and the timeline shares them with the rest.
            // In a browser, each would otherwise bring its own copy from the worker.
            self.chunk.add_keyframe(Frame { sprites: Arc::default(), ..self.frame.clone() });
            self.byte_size = 0;
        }
    }

    fn add_markers(&mut self) {
        let is_player = |snake: &u32| *snake <= self.frame.players.into();
        for event in &self.frame.events {
            let kind = match event {
                GameEvent::Ate { snake, .. } if is_player(snake) => MarkerKind::Bite,
                GameEvent::Died { snake, .. } if is_player(snake) => MarkerKind::Death,
                _ => continue,
            };
            let marker = Marker { tick: self.frame.tick, kind };
            // Add at most one marker of each kind per tick, however often a mod kills and respawns
            // a player.
            if !self.chunk.markers.iter().rev().take(2).any(|&last| last == marker) {
                self.chunk.markers.push(marker);
            }
        }
    }

    fn catch_up(&mut self, simulation: &mut Simulation) {
        let events = simulation.world_mut().take_events();
        let world = simulation.world();
        // The tick has not advanced if the game failed between two ticks.
        if world.tick() > self.frame.tick {
            self.chunk.changes().record(&mut self.frame, Change::Tick);
        }
        let players = SnakeId::from(world.players());
        self.ids.clear();
        self.ids.extend(1..players + 1);
        self.ids.extend(world.snakes_on_board().iter().filter(|&&id| id > players));
        let is_solid = |id| world.item(id).is_some_and(|item| item.solid);
        let has_new_solids = events.iter().any(
            |event| matches!(*event, WorldEvent::Item(id) if id > self.frame.last_item_before_tick && is_solid(id)),
        );
        if !events.is_empty() {
            self.observe_events(world, events);
        }
        self.observe_snakes(world);
        if has_new_solids {
            self.observe_statues(world);
        }
        if let Some(output) = simulation.mods.take_output() {
            self.observe_output(output);
        }
        let world = simulation.world();
        let interval_ms = world.interval_ms();
        let wrap = world.board().wraps();
        if (interval_ms, wrap) != (self.frame.interval_ms, self.frame.wrap) {
            self.edit(FrameEdit::Rules { interval_ms, wrap });
        }
        if world.question().map(Arc::as_ptr) != self.frame.question.as_ref().map(Arc::as_ptr) {
            self.edit(FrameEdit::Question(world.question().cloned()));
        }
        if world.ending().outcome != self.frame.ending.outcome {
            self.edit(FrameEdit::Ending(Box::new(world.ending().clone())));
        }
    }

    fn edit(&mut self, edit: FrameEdit) {
        self.chunk.changes().record_edit(&mut self.frame, edit);
    }

    fn observe_events(&mut self, world: &World, events: Vec<WorldEvent>) {
        for event in events {
            match event {
                WorldEvent::Board => {
                    let (width, height) = world.board().size();
                    self.edit(FrameEdit::Board { width, height, tiles: tiles(world) });
                }
                WorldEvent::Wall(cell) if world.board().tile(cell) == self.frame.tile(cell) => {}
                WorldEvent::Wall(cell) => {
                    self.edit(FrameEdit::Wall(cell, world.board().tile(cell)))
                }
                WorldEvent::Item(id) => {
                    let item = world.item(id).map(item_view);
                    if item.as_ref() != self.frame.items.get(&id) {
                        self.edit(FrameEdit::Item(id, item));
                    }
                }
                WorldEvent::Ate { snake, item, points } => {
                    self.edit(FrameEdit::GameEvent(GameEvent::Ate {
                        snake,
                        item: item_view(&item),
                        points,
                    }));
                }
                WorldEvent::Died { snake, cell, cause, crash } => {
                    self.ids.push(snake);
                    self.edit(FrameEdit::GameEvent(GameEvent::Died { snake, cell, cause, crash }));
                }
            }
        }
    }

    fn observe_snakes(&mut self, world: &World) {
        let mut ids = std::mem::take(&mut self.ids);
        ids.sort_unstable();
        ids.dedup();
        ids.iter().for_each(|&id| self.observe_snake(world.snake(id)));
        self.seen.clear();
        self.seen
            .extend(ids.iter().map(|&id| (id, world.snake(id).placements, world.snake(id).steps)));
        self.ids = ids;
    }

    fn observe_snake(&mut self, snake: &Snake) {
        let Snake { id, dir, score, eaten, color, skin, .. } = *snake;
        let state = SnakeState { alive: snake.is_alive(), score, eaten, skin, color };
        let slot = self.frame.snakes.binary_search_by_key(&id, |view| view.id).ok();
        let seen = self.seen.binary_search_by_key(&id, |seen| seen.0).ok().map(|at| self.seen[at]);
        let (slot, steps) = match (slot.and_then(|slot| u16::try_from(slot).ok()), seen) {
            (Some(slot), Some((_, placements, steps))) if placements == snake.placements => {
                (slot, steps)
            }
            // The snake is new or was placed, so record its whole body.
            _ => {
                let motion = Motion { dir, stepped: false, left: None };
                let body = snake.cells().clone();
                return self.edit(FrameEdit::Snake(Box::new(SnakeView {
                    id,
                    body,
                    state,
                    motion,
                })));
            }
        };
        let length = snake.cells().len();
        if steps != snake.steps {
            let keeps_tail = length > self.frame.snakes[usize::from(slot)].body.len();
            self.chunk.changes().record(
                &mut self.frame,
                Change::Step { slot, head: snake.head(), dir, keeps_tail },
            );
        }
        let view = &self.frame.snakes[usize::from(slot)];
        if (view.state, view.motion.dir, view.body.len()) != (state, dir, length) {
            self.edit(FrameEdit::State { slot: slot.into(), state, dir, length: length as u32 });
        }
    }

    /// Groups the new solid items that lie under one snake into a statue.
    fn observe_statues(&mut self, world: &World) {
        let board = world.board();
        let fresh = self.frame.items.range(self.frame.last_item_before_tick + 1..);
        let is_covered = |item: &ItemView| item.solid && board.segments_at(item.cell) > 0;
        let mut stones: HashMap<_, _> =
            fresh.filter(|(_, item)| is_covered(item)).map(|(&id, item)| (item.cell, id)).collect();
        for &id in world.snakes_on_board() {
            if stones.len() < 2 {
                break;
            }
            let own =
                Vec::from_iter(world.snake(id).cells().iter().filter_map(|it| stones.remove(it)));
            if own.len() > 1 {
                self.edit(FrameEdit::Statue(own));
            }
        }
    }

    fn observe_output(&mut self, output: ModOutput) {
        let ModOutput { mut drawing, speech, sounds, music, .. } = output;
        if let Some(look) = output.board_look
            && look != self.frame.board_look
        {
            self.edit(FrameEdit::BoardLook(look));
        }
        for event in output.bursts.into_iter().chain(output.shake.map(GameEvent::Shake)) {
            self.edit(FrameEdit::GameEvent(event));
        }
        link_figures(&mut drawing, &self.frame.drawing);
        if let (Some(camera), Some(before)) = (&mut drawing.camera, self.frame.drawing.camera) {
            camera.before = before.at;
        }
        if drawing != *self.frame.drawing {
            drawing.marks.shrink_to_fit();
            drawing.lights.shrink_to_fit();
            drawing.hud.shrink_to_fit();
            self.edit(FrameEdit::Drawing(Arc::new(drawing)));
        }
        if let Some(text) = speech {
            self.edit(FrameEdit::Speech(text));
        }
        if let Some(music) = music
            && music.as_ref() != self.frame.music.as_ref().map(|playing| &playing.sound)
        {
            self.edit(FrameEdit::Music(music));
        }
        for name in sounds {
            self.edit(FrameEdit::GameEvent(GameEvent::Sound(name)));
        }
    }
}

fn tiles(world: &World) -> Arc<Vec<Tile>> {
    Arc::new(world.board().cells().map(|cell| world.board().tile(cell)).collect())
}

/// Gives each figure that has an id its geometry from the previous tick, for interpolation.
fn link_figures(now: &mut Drawing, before: &Drawing) {
    let earlier = |mark: &Mark| match mark {
        Mark::Figure(figure) => Some(((figure.id?, discriminant(&figure.kind)), figure.geometry)),
        _ => None,
    };
    let earlier: HashMap<_, _> = before.marks.iter().filter_map(earlier).collect();
    if earlier.is_empty() {
        return;
    }
    for mark in &mut now.marks {
        if let Mark::Figure(figure) = mark {
            let was = figure.id.and_then(|id| earlier.get(&(id, discriminant(&figure.kind))));
            figure.before = was.copied().filter(|&was| was != figure.geometry);
        }
    }
}

fn item_view(item: &Item) -> ItemView {
    let usual = match item {
        _ if item.solid => Shape::Square,
        _ if item.is_food() => Shape::Apple,
        _ => Shape::Diamond,
    };
    let Item { cell, solid, color, shape, sprite, .. } = *item;
    let shape = shape.unwrap_or(usual);
    let dir = item.dir.unwrap_or(Dir::Right);
    ItemView { cell, is_food: item.is_food(), solid, shape, sprite, dir, color }
}
