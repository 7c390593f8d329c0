//! Making a game, from the first wall to a pack on someone else's machine.

use crate::harness::{App, Desktop, wait_until};

/// Returns the pixel at the centre of a cell of a new level, at the window's default size.
fn cell(x: usize, y: usize) -> (usize, usize) {
    (293 + 39 * x, 95 + 39 * y)
}

/// Paints food in front of the snake, and a wall that is out of its way.
fn draw(app: &App) {
    app.wait_for_title("(new)");
    app.drag(cell(3, 3), cell(20, 3));
    app.wait_for_title("(saved)");
    app.keys("3");
    app.drag(cell(7, 7), cell(11, 7));
}

fn win(app: &App, level: &str) {
    app.wait_for_title(&format!("{level} (ready)"));
    app.keys("Right");
    app.wait_for_title("(won");
}

fn type_in(app: &App, text: &str) {
    app.keys("Return");
    app.type_text(text);
    app.keys("Return");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_level_is_drawn_won_and_packed_with_its_mod_and_plays_through_elsewhere() {
    let maker = Desktop::new();
    maker.write("levels/caves/feast.lua", "function on_eat(e) e.points = 7 print('yum') end");
    let mut app = maker.launch(&["edit", "caves/01"]);
    draw(&app);
    app.keys("e");
    type_in(&app, "Way in");
    app.keys("Escape d");
    app.wait_for_title("Mods - feast");
    app.keys("Return Escape Tab");
    win(&app, "Way in");
    app.keys("Tab");
    app.wait_for_title("Set the medals?");
    app.keys("Return");
    app.wait_for_title("Way in (saved)");
    app.keys("Escape");
    assert!(app.wait_for_exit().success());
    let text = maker.read("levels/caves/01.ron");
    assert!(
        text.contains("#..##################..#") && text.contains("#....>.*****..."),
        "{text}"
    );

    let app = maker.launch(&["edit", "way_out"]);
    draw(&app);
    app.keys("a Down");
    type_in(&app, "caves");
    app.keys("End Return");
    wait_until("the pack", || !maker.read("exports/caves.pack").is_empty());
    drop(app);

    let friend = Desktop::new();
    let sent = friend.write("../caves.pack", &maker.read("exports/caves.pack"));
    let app = friend.launch(&[sent.to_str().unwrap()]);
    win(&app, "Way in");
    assert!(app.output().contains("yum"), "{}", app.output());
    app.keys("Return");
    win(&app, "Way out");
    wait_until("both wins", || {
        let progress = friend.read("progress.json");
        progress.contains("caves/01") && progress.contains("caves/way_out")
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_kill_and_a_signal_lose_no_work() {
    let desktop = Desktop::new();
    let app = desktop.launch(&["edit", "maze"]);
    draw(&app);
    let has_food = || desktop.read("levels/maze.ron").contains("*****");
    wait_until("the food in the file", has_food);
    drop(app);

    let mut app = desktop.launch(&["edit", "maze"]);
    app.wait_for_title("Maze (saved)");
    app.keys("e Return");
    app.type_text("Labyrinth");
    app.keys("Return Escape");
    app.wait_for_title("Labyrinth (");
    app.signal(libc::SIGTERM);
    app.wait_for_exit();
    assert!(has_food() && desktop.read("levels/maze.ron").contains("Labyrinth"));
}
