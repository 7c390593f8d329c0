//! The baselines: the simplest code that could do each job.

use mlua::{Function, Lua};
use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

/// Returns the turns in a replay's text, each as its tick and its step in x and y.
pub fn turns(replay: &str) -> Vec<(u32, (i32, i32))> {
    let turn = |line: &str| {
        let (tick, word) = line.split_once(' ')?;
        let index = ["up", "down", "left", "right"].iter().position(|name| *name == word)?;
        Some((tick.parse().ok()?, [(0, -1), (0, 1), (-1, 0), (1, 0)][index]))
    };
    replay.lines().filter_map(turn).collect()
}

/// Plays Snake with a ring buffer, a grid of flags, one food and collisions, and returns the
/// snake's length. For a route that is safe only with its own food, put `food` just past the last
/// cell, where it is never eaten.
pub fn bare_snake(side: i32, turns: &[(u32, (i32, i32))], ticks: u32, food: usize) -> usize {
    let mut taken = vec![false; (side * side) as usize + 1];
    let mut body = VecDeque::from([0]);
    let (mut x, mut y) = (0, 0);
    let mut step = (1, 0);
    let mut food = food;
    let mut random = 1u64;
    let mut turns = turns.iter().peekable();
    for tick in 1..=ticks {
        step = turns.next_if(|turn| turn.0 == tick).map_or(step, |turn| turn.1);
        (x, y) = (x + step.0, y + step.1);
        if !(0..side).contains(&x) || !(0..side).contains(&y) {
            (x, y) = (x.rem_euclid(side), y.rem_euclid(side));
        }
        let head = (y * side + x) as usize;
        if head != food {
            taken[body.pop_back().unwrap()] = false;
        }
        assert!(!std::mem::replace(&mut taken[head], true));
        body.push_front(head);
        while taken[food] {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            food = (random >> 33) as usize % (taken.len() - 1);
        }
    }
    body.len()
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
