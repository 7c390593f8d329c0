//! The baselines: the simplest code that could do each job.

use mlua::{Function, Lua};
use std::cell::Cell;
use std::rc::Rc;

/// Plays Snake with nothing but a ring buffer, a grid of flags, one food and collisions, and returns
/// the snake's length. It follows the route of `cycle.lua`, and reads no input.
pub fn bare_snake(side: u32, ticks: u32) -> u32 {
    let area = side * side;
    let mut ring = vec![0; area as usize];
    let mut is_taken = vec![false; area as usize];
    is_taken[0] = true;
    let (mut x, mut y) = (0, 0);
    let (mut front, mut back) = (0, 0);
    let mut food = area / 2;
    let mut random = 1u64;
    for _ in 0..ticks {
        match (x, y % 2 == 0) {
            (0, _) if y > 0 => y -= 1,
            (_, true) if x < side - 1 => x += 1,
            (_, false) if x > 1 || y == side - 1 => x -= 1,
            _ => y += 1,
        }
        let head = y * side + x;
        if head != food {
            is_taken[ring[back as usize] as usize] = false;
            back = (back + 1) % area;
        }
        assert!(!std::mem::replace(&mut is_taken[head as usize], true));
        front = (front + 1) % area;
        ring[front as usize] = head;
        if head == food {
            while is_taken[food as usize] {
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                food = (random >> 33) as u32 % area;
            }
        }
    }
    (front + area - back) % area + 1
}

/// Runs a mod in an ordinary mlua state, with no sandbox or meter, and four trivial API functions.
pub fn plain_lua(source: &str, ticks: u32) -> mlua::Result<()> {
    let lua = Lua::new();
    let score = Rc::new(Cell::new(0i64));
    let snake = lua.create_table()?;
    let board = lua.create_table()?;
    let state = score.clone();
    snake.set("head", lua.create_function(move |_, ()| Ok((state.get() % 7, 3)))?)?;
    let state = score.clone();
    snake.set("length", lua.create_function(move |_, ()| Ok(state.get()))?)?;
    board.set("is_free", lua.create_function(|_, (x, y): (i64, i64)| Ok(x == y))?)?;
    let add_score = move |_: &Lua, points: i64| {
        score.set(score.get() + points);
        Ok(())
    };
    snake.set("add_score", lua.create_function(add_score)?)?;
    lua.globals().set("snake", snake)?;
    lua.globals().set("board", board)?;
    lua.load(source).exec()?;
    let on_tick: Function = lua.globals().get("on_tick")?;
    for tick in 1..=ticks {
        let event = lua.create_table_with_capacity(0, 1)?;
        event.raw_set("tick", tick)?;
        on_tick.call::<()>(event)?;
    }
    Ok(())
}
