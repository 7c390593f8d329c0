//! The differences between one frame and the next, in a form compact enough to store for every
//! tick.

use super::{
    BoardLook, Drawing, Figure, FigureKind, Frame, GameEvent, ItemView, Mark, Motion, SnakeState,
    SnakeView, Speech,
};
use super::{Music, SoundName};
use crate::engine::{Cell, Dir, Ending, ItemId, Question, Tile};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A common change to a frame, packed into eight bytes. Rarer changes are [`FrameEdit`]s. In both,
/// a `slot` is an index into the frame's list of snakes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Change {
    /// Starts a new tick.
    Tick,
    /// A snake moved one cell.
    Step { slot: u16, head: Cell, dir: Dir, keeps_tail: bool },
    /// A placeholder for the next [`FrameEdit`]. Those are large, so they are stored in a separate
    /// list.
    FrameEdit,
}

/// A change to a frame that is too large or too rare to be a [`Change`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FrameEdit {
    /// Adds a snake, or replaces the one with the same id.
    Snake(Box<SnakeView>),
    /// Updates a snake's state and direction, and cuts its tail to `length`.
    State {
        slot: u32,
        state: SnakeState,
        dir: Dir,
        length: u32,
    },
    /// Replaces the map, and removes all items and snakes.
    Board {
        width: u16,
        height: u16,
        tiles: Arc<Vec<Tile>>,
    },
    Wall(Cell, Tile),
    BoardLook(BoardLook),
    /// Adds or changes an item, or with `None` removes it.
    Item(ItemId, Option<ItemView>),
    Statue(Vec<ItemId>),
    Rules {
        interval_ms: u32,
        wrap: bool,
    },
    Drawing(Arc<Drawing>),
    Speech(Arc<str>),
    Music(Option<SoundName>),
    Question(Option<Arc<Question>>),
    GameEvent(GameEvent),
    Ending(Box<Ending>),
}

/// The changes of any number of consecutive ticks, in order.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    changes: Vec<Change>,
    edits: Vec<FrameEdit>,
    byte_size: usize,
}

/// A position in a [`Changes`]: the changes before it have already been applied to a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    change: usize,
    edit: usize,
}

impl Changes {
    /// Returns roughly how much memory these changes take, in bytes.
    pub fn byte_size(&self) -> usize {
        self.byte_size
    }

    /// Applies a change to `frame`, and stores it.
    #[inline]
    pub fn record(&mut self, frame: &mut Frame, change: Change) {
        frame.apply_change(change);
        self.changes.push(change);
        self.byte_size += size_of::<Change>();
    }

    /// Applies an edit to `frame`, and stores it.
    pub fn record_edit(&mut self, frame: &mut Frame, edit: FrameEdit) {
        frame.apply_edit(&edit);
        self.byte_size += size_of::<Change>() + size_of::<FrameEdit>() + edit.heap_bytes();
        self.changes.push(Change::FrameEdit);
        self.edits.push(edit);
    }

    pub fn append(&mut self, mut later: Self) {
        self.changes.append(&mut later.changes);
        self.edits.append(&mut later.edits);
        self.byte_size += later.byte_size;
    }

    pub fn shrink_to_fit(&mut self) {
        self.changes.shrink_to_fit();
        self.edits.shrink_to_fit();
    }

    /// Applies the changes after `cursor` to `frame`, until it reaches `tick` or the changes run
    /// out.
    pub fn play(&self, frame: &mut Frame, cursor: &mut Cursor, tick: u32) {
        for &change in &self.changes[cursor.change..] {
            match change {
                Change::Tick if frame.tick >= tick => return,
                Change::FrameEdit => {
                    frame.apply_edit(&self.edits[cursor.edit]);
                    cursor.edit += 1;
                }
                _ => frame.apply_change(change),
            }
            cursor.change += 1;
        }
    }
}

impl FrameEdit {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Snake(snake) => snake_bytes(snake),
            Self::Board { tiles, .. } => size_of_val(&***tiles),
            Self::Question(Some(question)) => question
                .options
                .iter()
                .chain([&question.title])
                .map(|it| it.len() + ALLOCATION_OVERHEAD)
                .sum(),
            Self::Statue(stones) => size_of_val(&**stones) + ALLOCATION_OVERHEAD,
            Self::Drawing(drawing) => drawing_bytes(drawing),
            Self::Speech(text)
            | Self::Music(Some(SoundName { name: text, .. }))
            | Self::GameEvent(GameEvent::Sound(SoundName { name: text, .. }))
            | Self::GameEvent(GameEvent::Died { cause: text, .. }) => {
                text.len() + ALLOCATION_OVERHEAD
            }
            _ => 0,
        }
    }
}

/// Roughly how many bytes the allocator adds to each small allocation.
const ALLOCATION_OVERHEAD: usize = 24;

fn snake_bytes(snake: &SnakeView) -> usize {
    size_of::<SnakeView>() + snake.body.len() * size_of::<Cell>() + 2 * ALLOCATION_OVERHEAD
}

fn drawing_bytes(drawing: &Drawing) -> usize {
    let mark = |mark: &Mark| match mark {
        Mark::Text { text, .. } => text.len() + ALLOCATION_OVERHEAD,
        Mark::Cell { .. } => 0,
        Mark::Figure(figure) => match &figure.kind {
            FigureKind::Text { text, .. } => {
                size_of::<Figure>() + text.len() + 2 * ALLOCATION_OVERHEAD
            }
            _ => size_of::<Figure>() + ALLOCATION_OVERHEAD,
        },
    };
    let line =
        |(label, value): &(Box<str>, Box<str>)| label.len() + value.len() + 4 * ALLOCATION_OVERHEAD;
    let lists = size_of_val(&*drawing.marks) + size_of_val(&*drawing.lights);
    let texts = drawing.marks.iter().map(mark).chain(drawing.hud.iter().map(line));
    let texts =
        texts.chain(drawing.bars.iter().map(|bar| bar.label.len() + 3 * ALLOCATION_OVERHEAD));
    size_of::<Drawing>() + 3 * ALLOCATION_OVERHEAD + lists + texts.sum::<usize>()
}

impl Frame {
    /// Returns roughly how many bytes a copy of this frame takes. The drawing and the sprites are
    /// shared between copies, so they are not counted.
    pub fn byte_size(&self) -> usize {
        let items = self.items.len() * 2 * size_of::<(ItemId, ItemView)>();
        let snakes: usize = self.snakes.iter().map(snake_bytes).sum();
        size_of::<Self>() + size_of_val(&**self.tiles) + items + snakes
    }

    #[inline]
    fn apply_change(&mut self, change: Change) {
        match change {
            Change::Tick => {
                self.tick += 1;
                self.time_ms += u64::from(self.interval_ms);
                if !self.moved_items.is_empty() {
                    self.moved_items.clear();
                }
                // Drop removed items from the statues. An item that had stopped being solid when it
                // was removed is not in `removed_solids`, which is why the lengths are compared
                // too.
                if !self.removed_solids.is_empty() || self.statues.len() > self.items.len() {
                    self.removed_solids.clear();
                    self.statues.retain_mut(|stones| {
                        stones.retain(|id| self.items.contains_key(id));
                        !stones.is_empty()
                    });
                }
                self.last_item_before_tick = self.items.last_key_value().map_or(0, |(&id, _)| id);
                self.fallen.clear();
                self.events.clear();
                let players = self.players.into();
                self.snakes.retain_mut(|snake| {
                    snake.motion.stepped = false;
                    snake.motion.left = None;
                    snake.state.alive || snake.id <= players
                });
            }
            Change::Step { slot, head, dir, keeps_tail } => {
                let snake = &mut self.snakes[usize::from(slot)];
                let left = if keeps_tail { None } else { snake.body.pop_back() };
                snake.body.push_front(head);
                snake.motion = Motion { dir, stepped: true, left };
            }
            Change::FrameEdit => {}
        }
    }

    /// If this player died and respawned in the current tick, adds its dead body to `fallen` so
    /// that the death can be drawn. `snake` is the player as it was in the previous tick.
    fn keep_if_fallen(&mut self, mut snake: SnakeView) {
        let Some((head, crash)) = self.death_of(snake.id) else { return };
        if snake.body[0] != head {
            snake.body.pop_back();
            snake.body.push_front(head);
        }
        snake.state.alive = false;
        snake.motion.dir = crash.map_or(snake.motion.dir, |crash| crash.dir);
        self.fallen.push(snake);
    }

    fn apply_edit(&mut self, edit: &FrameEdit) {
        match edit {
            FrameEdit::Snake(snake) => {
                match self.snakes.binary_search_by_key(&snake.id, |one| one.id) {
                    Ok(slot) => {
                        let before = std::mem::replace(&mut self.snakes[slot], (**snake).clone());
                        if snake.state.alive && self.is_player(snake.id) {
                            self.keep_if_fallen(before);
                        }
                    }
                    Err(slot) => self.snakes.insert(slot, (**snake).clone()),
                }
            }
            &FrameEdit::State { slot, state, dir, length } => {
                let snake = &mut self.snakes[slot as usize];
                snake.state = state;
                snake.motion.dir = dir;
                if let Some(&first_cut) = snake.body.get(length as usize) {
                    snake.motion.left = snake.motion.stepped.then_some(first_cut);
                    snake.body.truncate(length as usize);
                }
            }
            &FrameEdit::Wall(cell, tile) => {
                let index = self.index(cell);
                Arc::make_mut(&mut self.tiles)[index] = tile;
            }
            &FrameEdit::Board { width, height, ref tiles } => {
                self.width = width;
                self.height = height;
                self.tiles = tiles.clone();
                self.items.clear();
                self.snakes.clear();
                self.removed_solids.clear();
                self.statues.clear();
            }
            &FrameEdit::BoardLook(look) => self.board_look = look,
            FrameEdit::Question(question) => self.question.clone_from(question),
            &FrameEdit::Item(id, Some(item)) => {
                if let Some(was) = self.items.insert(id, item).filter(|was| was.cell != item.cell) {
                    self.moved_items.entry(id).or_insert(was.cell);
                }
            }
            FrameEdit::Item(id, None) => {
                if let Some(item) = self.items.remove(id)
                    && item.solid
                {
                    self.removed_solids.push((*id, item));
                }
            }
            FrameEdit::Statue(stones) => self.statues.push(stones.clone()),
            &FrameEdit::Rules { interval_ms, wrap } => {
                self.interval_ms = interval_ms;
                self.wrap = wrap;
            }
            FrameEdit::Drawing(drawing) => self.drawing = drawing.clone(),
            FrameEdit::Speech(text) => {
                self.speech = Some(Speech { text: text.clone(), time_ms: self.time_ms })
            }
            FrameEdit::Music(sound) => {
                self.music = sound.clone().map(|sound| Music { sound, since: self.tick })
            }
            FrameEdit::GameEvent(event) => self.events.push(event.clone()),
            FrameEdit::Ending(ending) => self.ending.clone_from(ending),
        }
    }
}
