use super::*;
use crate::runner::testing::TestGame;

fn last(game: TestGame, moves: &str) -> Frame {
    played(game, moves).pop().unwrap()
}

/// Returns the cell at the centre of the red crash highlight, if one is drawn.
fn marked(frame: &Frame) -> Option<(i32, i32)> {
    let drawn = Drawn::with(frame, View { reduced_motion: true, ..View::new(THEME) });
    let places = (0..).zip(drawn.image.pixels()).filter(|&(_, &it)| it == crash::RED.pixel());
    let (xs, ys): (Vec<i32>, Vec<i32>) = places.map(|(at, _)| (at % 640, at / 640)).unzip();
    let Grid { board, cell, .. } = drawn.scene.grid;
    let middle = |all: Vec<i32>, start: i32| {
        Some(((all.iter().min()? + all.iter().max()?) / 2 - start).div_euclid(cell))
    };
    middle(xs, board.x).zip(middle(ys, board.y))
}

#[test]
fn only_what_was_hit_is_highlighted() {
    let open = || scene("......../......../....>.../........", "food: 0, length: 5");
    let hook = |lua: &str| open().with(lua);
    for (game, moves, expected) in [
        (open(), "....", Some((8, 2))),
        (open(), "ULD", Some((3, 2))),
        (scene("..>#/....", "food: 0"), ".", Some((3, 0))),
        (scene(".>.<.", "food: 0"), ". .", Some((2, 0))),
        (hook("function on_start() items.add(4, 1, { solid = true }) end"), "U", Some((4, 1))),
        (hook("function on_draw() draw.light(0, 0, 1) end"), "D.", Some((4, 4))),
        (hook("function on_death() snake.respawn() end"), "D.", Some((4, 4))),
        (hook("function on_death() snake.respawn() end"), "D..", None),
        (hook("function on_move(e) e.hit = 'gas' end"), ".", None),
        (hook("function on_tick() snake.kill('wall') end"), ".", None),
    ] {
        assert_eq!(marked(&last(game, moves)), expected, "after {moves}");
    }
}

#[test]
fn a_crash_is_animated_from_the_living_pose_to_the_dead_one() {
    let frames = played(scene("......../..>#..../........", "food: 0"), ".");
    let after = |ms| {
        let mut effects = Effects::default();
        effects.start(&frames[1]);
        effects.advance(ms);
        Drawn::with(&frames[1], View { effects: Some(&effects), ..View::new(THEME) })
    };
    let alive = Drawn::of(&frames[0]);
    let lunging = after(50.0);
    let dead = after(700.0);
    assert!(after(0.0).image == alive.image && dead.image == Drawn::of(&frames[1]).image);
    let eyes = |drawn: &Drawn| {
        let whites = (0..).zip(drawn.image.pixels()).filter(|&(_, &pixel)| pixel == 0xffffff);
        whites.map(|(at, _)| at % 640).min().unwrap()
    };
    assert!(eyes(&lunging) > eyes(&alive) + 10 && eyes(&dead) < eyes(&alive) - 5);
    assert!(dead.at(1.0, 0.85).contrast(alive.at(1.0, 0.85)) > 1.5);
}

#[test]
fn a_lost_life_leaves_its_body_for_one_tick() {
    let game = scene("......./..>....", "food: 0, length: 2")
        .with("function on_death() snake.respawn() end");
    let frames = played(game, "U.....");
    assert!(!Drawn::of(&frames[2]).is_floor(2.0, 0.0) && Drawn::of(&frames[3]).is_floor(2.0, 0.0));
}

#[test]
fn a_player_who_fell_earlier_is_only_a_trace_in_the_last_picture() {
    let drawn = Drawn::of(&last(scene("..>#..../..>.....", "food: 0"), "...... ......"));
    let against_floor = |x, y| drawn.at(x, y).contrast(THEME.floor[0]);
    assert!((1.1..1.8).contains(&against_floor(1.0, -0.2)) && against_floor(6.0, 0.8) > 3.0);
}

#[test]
fn of_thousands_that_die_in_a_tick_only_the_topmost_are_drawn() {
    let mut frame = rightward();
    for id in 2..5000 {
        let cell = Cell::new(if id < 4000 { 9 } else { 12 }, 7);
        let mut dead = SnakeView::at_rest(id, [cell].into(), Dir::Up);
        dead.state.alive = false;
        frame.snakes.push(dead);
    }
    let drawn = Drawn::of(&frame);
    assert!(!drawn.is_floor(5.0, 2.0) && !drawn.is_floor(9.0, 7.0) && drawn.is_floor(12.0, 7.0));
}
