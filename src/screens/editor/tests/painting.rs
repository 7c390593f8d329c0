//! Tests of painting with the mouse, the keys and touch, and of what is drawn.

use super::*;
use crate::render::{Canvas, Rect, Rgba};
use crate::screens::Screen;
use crate::screens::testing::PHONE;
use crate::screens::testing::UNPAINTED;
use crate::ui::Device;
use crate::ui::input::TouchPhase;

pub fn drag(driver: &mut Driver, from: Point, to: Point) {
    for event in [
        DeviceEvent::MouseMove(from),
        DeviceEvent::MouseDown(from),
        DeviceEvent::MouseMove(to),
        DeviceEvent::MouseUp(to),
    ] {
        driver.shell.handle(event);
    }
}

/// Presses `keys`, makes each drag from one cell to another, and returns the map.
fn drawn(keys: &str, drags: &[[i32; 4]]) -> String {
    let mut driver = editing(ROOM, &[]);
    let cell = cells(&mut driver);
    driver.keys(keys);
    drags.iter().for_each(|&[x1, y1, x2, y2]| drag(&mut driver, cell(x1, y1), cell(x2, y2)));
    driver.saved_map()
}

#[test]
fn each_tool_paints_what_it_says_and_a_fast_stroke_has_no_gaps() {
    assert_eq!(drawn("P", &[[0, 4, 9, 4]]), "....... .>..... ....... ....... #######");
    assert_eq!(drawn("3 L", &[[2, 0, 6, 2]]), "..**... .>.***. .....** ....... .......");
    assert_eq!(drawn("R", &[[6, 4, 3, 1]]), "....... .>.#### ...#..# ...#..# ...####");
    assert_eq!(drawn("R R", &[[4, 2, 9, 9]]), "....... .>..... ....### ....### ....###");
    assert_eq!(drawn("F", &[[0, 0, 0, 0]]), "####### #>##### ####### ####### #######");
    assert_eq!(drawn("X X X", &[[0, 0, 1, 0]]), "##...## .>..... ....... ....... ##...##");
    assert_eq!(drawn("H", &[[0, 0, 1, 0]]), drawn("1", &[[0, 0, 0, 0], [0, 0, 0, 0]]));
}

#[test]
fn starts_turn_and_move_and_portals_pair_up_by_themselves() {
    assert_eq!(
        drawn("4", &[[1, 1, 1, 1], [1, 1, 3, 0]]),
        "...v... ....... ....... ....... ......."
    );
    assert_eq!(drawn("4 X", &[[0, 3, 0, 3]]), "....... .>..... ....... >.....< .......");
    let ends = [[0, 4, 0, 4], [2, 4, 2, 4], [4, 4, 4, 4], [0, 4, 0, 3]];
    assert_eq!(drawn("5", &ends), "....... .>..... ....... 1...... ..1.2..");
    assert_eq!(drawn("5 X X X", &[[0, 0, 0, 0]]), "1.....2 .>..... ....... ....... 2.....1");
}

#[test]
fn keys_alone_paint_and_undo() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("Enter Right Right Down Enter Delete 6");
    driver.type_text("vK");
    driver.keys("L Down Space Left Left Space Up Space Left Esc");
    let painted = "....... .>..... ...###. ....... ...KKK.";
    assert_eq!(driver.saved_map(), painted);
    (0..3).for_each(|_| driver.shortcut('z'));
    driver.shortcut('s');
    assert_eq!(driver.text_of(FILE), ROOM);
    (0..3).for_each(|_| driver.shortcut('y'));
    assert_eq!(driver.saved_map(), painted);
}

#[test]
fn one_finger_paints_and_two_zoom_without_painting() {
    let mut driver = editing(ROOM, &[]);
    driver.on(PHONE, (390, 844));
    let cell = cells(&mut driver);
    driver.tap(ClickTarget::Command(Command::PaintFood));
    let touch = |driver: &mut Driver, moves: &[(u32, TouchPhase, Point)]| {
        moves.iter().for_each(|&(finger, phase, at)| {
            driver.shell.handle(DeviceEvent::Touch { finger, phase, at })
        });
    };
    let down = TouchPhase::Down;
    let on = TouchPhase::Move;
    let up = TouchPhase::Up;
    touch(
        &mut driver,
        &[(0, down, cell(0, 4)), (0, on, cell(2, 4)), (0, TouchPhase::Cancel, cell(6, 0))],
    );
    touch(&mut driver, &[(0, down, cell(0, 2)), (1, down, cell(4, 2)), (1, on, cell(6, 2))]);
    touch(&mut driver, &[(1, up, cell(6, 2)), (0, on, cell(0, 3)), (0, up, cell(0, 3))]);
    assert_eq!(driver.saved_map(), "....... .>..... ....... ....... ***....");
    touch(&mut driver, &[(0, down, cell(6, 2)), (0, up, cell(6, 2))]);
    let map = driver.saved_map();
    assert!(map.matches('*').count() == 4 && !map.contains("......*"), "{map}");
}

#[test]
fn the_picture_that_is_patched_is_the_picture_drawn_whole() {
    // With 64 pieces of food, one more puts out the glow of them all.
    for (side, zooms, food) in [(30, 0, 4), (30, 0, 64), (30, 0, 120), (300, 0, 900), (300, 6, 900)]
    {
        let mut rows = vec![".".repeat(side); side];
        rows[..4].fill(format!("{:.<side$}", "*".repeat(food / 4)));
        rows[9].replace_range(9..10, ">");
        let mut driver = editing(&format!("(map: {rows:?})"), &[]);
        let mut editor = bare(&mut driver);
        let keys = "= ".repeat(zooms)
            + "Enter Up Up Right Right Enter 3 Down Space 5 Left Left Left Space Delete";
        for key in keys.split(' ') {
            let ctx = &mut driver.shell.ctx;
            let keymap = Keymap::new(&ctx.bindings, editor.commands(ctx));
            let command = keymap.command_for(Keystroke::plain(Key::from_name(key).unwrap()));
            _ = editor.handle(Event::press(command.unwrap()), ctx);
            draw(&mut editor, &mut driver);
        }
        let patched = driver.canvas.pixels();
        editor.document.set_path(driver.home_path(FILE));
        draw(&mut editor, &mut driver);
        assert!(patched == driver.canvas.pixels(), "{side} cells, {zooms} zooms, {food} food");
    }
}

#[test]
fn what_check_would_say_shows_in_words_and_on_its_cell() {
    let mut driver = editing(ROOM, &[]);
    driver.await_words("No problems");
    driver.keys("5 Space");
    driver.await_words("portal 1 has no partner");
    driver.keys("Tab");
    assert_eq!(driver.toast(), "It cannot be played yet: portal 1 has no partner");
    driver.keys("Delete 1 R Space Right Right Down Down Space");
    driver.await_words("this sealed room of 1 cell");
    driver.shortcut('s');
    let mut editor = bare(&mut driver);
    while editor.checker.is_busy() {
        _ = editor.update(Duration::from_millis(1), &mut driver.shell.ctx);
    }
    _ = editor.handle(Event::press(Command::NextProblem), &mut driver.shell.ctx);
    assert_eq!(editor.view.cursor, (4, 3));
    assert_eq!(editor.checker.unreachable.iter().position(|&it| it), Some(3 * 7 + 4));
}

#[test]
fn a_mod_that_fails_or_is_missing_is_named_and_a_stuck_one_holds_nothing_up() {
    let text = ROOM.replace("food: 0", r#"mods: ["mine"]"#);
    let mut driver = editing(&text, &[]);
    driver.await_words("cannot find the mod `mine`");
    driver.write("levels/mine.lua", "function on_start() error('boom') end");
    driver.await_words("boom");
    driver.write(
        "levels/mine.lua",
        "function on_start() ('a'):rep(999):find(('a-'):rep(9) .. 'b') end",
    );
    driver.await_words("Checking");
    driver.keys("Space");
    assert!(driver.saved_map().contains('#'));
    driver.write("levels/mine.lua", "function on_start() end");
    driver.await_words("No problems");
}

#[test]
fn every_part_fills_any_screen_and_takes_a_finger() {
    let mut driver = editing(&ROOM.replace(">.", ">1"), &[]);
    driver.await_words("no partner");
    for keys in ["N", "6", "Esc E", "Enter", "Esc Esc A"] {
        driver.keys(keys);
        for size in [(360, 600), (844, 346), (1024, 700), (480, 360)] {
            let has_touch = size != (480, 360);
            driver.on(Device { has_touch, ..PHONE }, size);
            let canvas = driver.canvas.bounds();
            Canvas::fill(&mut driver.canvas, canvas, Rgba::hex(UNPAINTED));
            driver.draw();
            assert!(!driver.canvas.pixels().contains(&UNPAINTED), "{keys} at {size:?}");
            let targets = &driver.shell.input.hit_map.targets;
            for (index, &(rect, target)) in targets.iter().enumerate() {
                let overlaps =
                    |it: &(Rect, ClickTarget)| !it.0.intersect(rect.inset(3, 3)).is_empty();
                // A text field has a small click target for each letter.
                if matches!(target, ClickTarget::Caret(_)) {
                    continue;
                }
                let is_clear = matches!(target, ClickTarget::Row(_))
                    || !has_touch
                    || !targets[index + 1..].iter().any(overlaps);
                let fits =
                    rect.intersect(canvas) == rect && (rect.w.min(rect.h) >= 43 || !has_touch);
                assert!(fits && is_clear, "{target:?} after {keys} at {size:?} is {rect:?}");
            }
        }
    }
}

#[test]
fn each_corner_wall_clears_at_any_window_size() {
    let walled = r######"(map: ["#####", "#.>.#", "#####"], length: 1, food: 0)"######;
    for size in [(480, 360), (700, 500), (1001, 601), (1280, 720)] {
        let mut driver = editing(walled, &[]);
        driver.on(Default::default(), size);
        let cell = cells(&mut driver);
        for (x, y) in [(4, 2), (0, 2), (4, 0), (0, 0)] {
            driver.shell.handle(DeviceEvent::MouseDown(cell(x, y)));
            driver.shell.handle(DeviceEvent::MouseUp(cell(x, y)));
            driver.draw();
        }
        assert_eq!(driver.saved_map(), ".###. #.>.# .###.", "at {size:?}");
    }
}
