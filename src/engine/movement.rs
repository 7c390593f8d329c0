//! Moves all snakes at once. Collisions are resolved first, then the snakes step, and then they
//! eat.

use super::{
    Cause, Cell, Crash, Hit, HitResult, HookEvent, Hooks, ItemId, SnakeId, Tile, World, WorldEvent,
};

/// The move that one snake is about to make.
#[derive(Clone, Copy, Debug)]
struct Move {
    snake: SnakeId,
    /// The snake's `placements` when the move began. If a hook places the snake, the counts differ
    /// and the move is cancelled.
    placements: u64,
    is_moving: bool,
    /// A bit set of the causes that `on_hit` has let the snake pass through.
    passed: u8,
    /// The cell to enter. It is `None` if the snake is not moving, or would leave the board.
    target: Option<Cell>,
    item: Option<ItemId>,
    keeps_tail: bool,
}

impl Move {
    #[inline]
    fn has_passed(&self, cause: Cause) -> bool {
        self.passed & cause.bit() != 0
    }

    /// Whether the move is still to be made: no hook has stopped, killed or placed the snake.
    #[inline]
    fn is_active(&self, world: &World) -> bool {
        let snake = world.snake(self.snake);
        self.is_moving && snake.is_alive() && snake.placements == self.placements
    }

    /// Works out the target cell and what is on it. This is repeated after each round of `on_hit`
    /// calls, since a hook can change anything.
    #[inline]
    fn update_target(&mut self, world: &World) {
        let snake = world.snake(self.snake);
        self.is_moving = self.is_active(world);
        self.target = if self.is_moving {
            let wraps = world.board.wraps() || self.has_passed(Cause::Edge);
            world.board.step_wrapping(snake.head(), snake.dir, wraps)
        } else {
            None
        };
        self.item = self.target.and_then(|cell| world.board.item_at(cell));
        let feeds = |id| world.item(id).is_some_and(|item| item.grow > 0);
        self.keeps_tail = snake.growth > 0 || self.item.is_some_and(feeds);
    }
}

/// Runs the movement phase of a tick. Its lists are kept between ticks only to reuse their memory.
#[derive(Debug, Default)]
pub(super) struct Movement {
    moves: Vec<Move>,
    hits: Vec<(usize, Hit)>,
    /// The snakes whose move `on_move` has overridden in this tick: `None` to stay in place, or the
    /// cause of a custom hit.
    pub overrides: Vec<(SnakeId, Option<Cause>)>,
}

impl Movement {
    #[inline(always)]
    pub fn run<H: Hooks>(&mut self, world: &mut World, hooks: &mut H) -> Result<(), H::Error> {
        if self.overrides.is_empty()
            && let Some((snake, to)) = simple_move(world)
        {
            world.advance(snake, to, false);
            return Ok(());
        }
        self.resolve(world, hooks)
    }

    /// Handles the general case: any number of snakes, with collisions, portals and items.
    #[inline(never)]
    fn resolve<H: Hooks>(&mut self, world: &mut World, hooks: &mut H) -> Result<(), H::Error> {
        self.moves.clear();
        for &snake in &world.on_board {
            self.moves.push(Move {
                snake,
                placements: world.snake(snake).placements,
                is_moving: !self.overrides.contains(&(snake, None)),
                passed: 0,
                target: None,
                item: None,
                keeps_tail: false,
            });
        }
        while self.find_hits(world) {
            self.resolve_hits(world, hooks)?;
        }
        self.overrides.clear();
        for step in &self.moves {
            let Some(target) = step.target else { continue };
            let from = world.snake(step.snake).head();
            world.advance(step.snake, target, step.keeps_tail);
            // A step from floor to floor is reversible, so it cannot change which cells are
            // reachable. Any other step can.
            let is_floor = |cell| matches!(world.board.tile(cell), Tile::Floor);
            if !is_floor(from) || !is_floor(target) || step.has_passed(Cause::Edge) {
                world.invalidate_reach_for(step.snake);
            }
        }
        for step in self.moves.iter().filter(|step| step.item.is_some() || step.keeps_tail) {
            eat(world, hooks, step)?;
        }
        Ok(())
    }

    /// Fills `hits` with each moving snake's first collision, and returns whether there are any.
    #[inline]
    fn find_hits(&mut self, world: &World) -> bool {
        self.moves.iter_mut().for_each(|step| step.update_target(world));
        self.hits.clear();
        for (index, step) in self.moves.iter().enumerate().filter(|(_, step)| step.is_moving) {
            if let Some(hit) = self.first_hit(world, step) {
                self.hits.push((index, hit));
            }
        }
        !self.hits.is_empty()
    }

    #[inline]
    fn first_hit(&self, world: &World, step: &Move) -> Option<Hit> {
        let id = step.snake;

        let ahead = || world.snake(id).head().toward(world.snake(id).dir);
        let aim = step.target.map_or_else(ahead, |target| (target.x.into(), target.y.into()));
        let hit = |cause| Hit { snake: id, aim, cause, item: None, other: None, segment: None };
        if let Some((_, Some(own))) = self.overrides.iter().find(|(snake, _)| *snake == id)
            && step.passed & own.bit() == 0
        {
            return Some(hit(own.clone()));
        }
        let Some(target) = step.target else { return Some(hit(Cause::Edge)) };
        if matches!(world.board.tile(target), Tile::Wall) && !step.has_passed(Cause::Wall) {
            return Some(hit(Cause::Wall));
        }
        if is_solid(world, step.item) && !step.has_passed(Cause::Item) {
            return Some(Hit { item: step.item, ..hit(Cause::Item) });
        }
        let stays = |snake, segment| !self.is_leaving(world, snake, segment);
        if !step.has_passed(Cause::Itself)
            && let Some((_, segment)) =
                world.find_segment_at(target, |at, n| at == id && stays(at, n))
        {
            return Some(Hit { segment: Some(segment), ..hit(Cause::Itself) });
        }
        if step.has_passed(Cause::Snake) {
            return None;
        }
        let (other, segment) = match world.find_segment_at(target, |at, n| at != id && stays(at, n))
        {
            Some(found) => found,
            None => (self.met_head_on(world, step, target)?, 1),
        };
        Some(Hit { other: Some(other), segment: Some(segment), ..hit(Cause::Snake) })
    }

    /// Whether this segment is a tail that moves out of the way in this tick.
    fn is_leaving(&self, world: &World, snake: SnakeId, segment: usize) -> bool {
        let makes_way = |step: &Move| step.snake == snake && step.is_moving && !step.keeps_tail;
        world.rules.tail_chase
            && segment == world.snake(snake).body.len()
            && self.moves.iter().any(makes_way)
    }

    /// Returns another snake that enters the same cell as this one, or swaps cells with it.
    fn met_head_on(&self, world: &World, step: &Move, target: Cell) -> Option<SnakeId> {
        let head = world.snake(step.snake).head();
        let swaps =
            |other: &Move| other.target == Some(head) && world.snake(other.snake).head() == target;
        let mut others = self.moves.iter().filter(|other| other.snake != step.snake);
        others.find(|other| other.target == Some(target) || swaps(other)).map(|other| other.snake)
    }

    /// Calls `on_hit` for each collision, and kills, stops or lets through the snake as it decides.
    fn resolve_hits<H: Hooks>(&mut self, world: &mut World, hooks: &mut H) -> Result<(), H::Error> {
        for (index, hit) in &self.hits {
            let step = &mut self.moves[*index];
            if !step.is_active(world) || is_cleared(world, hit) {
                continue;
            }
            let crash = crash(world, hit);
            let mut event = HookEvent::Hit { hit: hit.clone(), result: HitResult::Die };
            hooks.call(world, &mut event)?;
            match event {
                HookEvent::Hit { result: HitResult::Pass, .. } => step.passed |= hit.cause.bit(),
                HookEvent::Hit { result: HitResult::Stop, .. } => step.is_moving = false,
                _ => {
                    step.is_moving = false;
                    world.kill_with(Some(crash), hit.snake, hit.cause.name().into());
                }
            }
        }
        Ok(())
    }
}

/// Detects the common case, which has a fast path: a single snake moves from floor to free floor,
/// with nothing to hit, eat or grow. Returns that snake and its target.
#[inline(always)]
fn simple_move(world: &World) -> Option<(SnakeId, Cell)> {
    let [id] = world.on_board[..] else { return None };
    let snake = world.snake(id);
    let board = &world.board;
    let head = snake.head();
    let (x, y) = head.toward(snake.dir);
    let to = board.cell(x, y)?;
    let is_plain = snake.is_alive() && snake.growth == 0 && matches!(board.tile(head), Tile::Floor);
    (is_plain && board.is_free(to)).then_some((id, to))
}

#[inline]
fn is_solid(world: &World, item: Option<ItemId>) -> bool {
    item.is_some_and(|id| world.item(id).is_some_and(|item| item.solid))
}

fn crash(world: &World, hit: &Hit) -> Crash {
    let (x, y) = hit.aim;
    let is_bare =
        |cell| world.board.tile(cell) != Tile::Wall && world.board.item_at(cell).is_none();
    let has_obstacle = match hit.cause {
        Cause::Custom(_) => !world.board.cell(x, y).is_some_and(is_bare),
        _ => true,
    };
    Crash {
        dir: world.snake(hit.snake).dir,
        obstacle: has_obstacle.then_some((x as i16, y as i16)),
    }
}

/// Whether the obstacle of this hit has since been removed, by the `on_hit` of an earlier snake.
fn is_cleared(world: &World, hit: &Hit) -> bool {
    let Some(cell) = world.board.cell(hit.aim.0, hit.aim.1) else {
        return hit.cause == Cause::Edge && world.board.wraps();
    };
    match hit.cause {
        Cause::Wall => world.board.tile(cell) != Tile::Wall,
        Cause::Item => world.board.item_at(cell) != hit.item || !is_solid(world, hit.item),
        _ => false,
    }
}

/// Eats the item that the snake moved onto, if it is still there, and applies the snake's growth.
fn eat<H: Hooks>(world: &mut World, hooks: &mut H, step: &Move) -> Result<(), H::Error> {
    let snake = step.snake;
    let arrived_on = step.item.and_then(|id| Some((id, world.item(id)?.clone())));
    let mut gained = 0;
    if let Some((id, item)) = arrived_on
        && Some(item.cell) == step.target
        && world.snake(snake).is_alive()
    {
        let kind = item.kind.clone();
        let cell = item.cell;
        let points = item.points;
        let grow = item.grow;
        let mut event = HookEvent::Eat { snake, item: id, kind, cell, points, grow };
        hooks.call(world, &mut event)?;
        if let HookEvent::Eat { points, grow, .. } = event {
            world.add_score(snake, points)?;
            world.snake_mut(snake).eaten += u32::from(item.is_food());
            world.remove_item(id);
            world.emit(|| WorldEvent::Ate { snake, item, points });
            gained = grow;
        }
    }
    world.grow(snake, gained)?;
    Ok(world.check_length(snake)?)
}
