//! The five classic levels keep their sizes, speeds and scoring.

use crate::support::{Run, Sandbox};
use serde_json::{Value, json};

/// A mod that puts the food directly ahead of the snake, so that it eats on every tick.
const FEEDER: &str = "function on_move(e)
  local x, y = snake.head()
  items.move(items.all()[1], board.step(x, y, e.dir))
end";

/// Plays `moves`, with food placed so that the snake eats on each of them.
fn feast(sandbox: &Sandbox, level: &str, moves: &str) -> Run {
    sandbox.write("feeder.lua", FEEDER);
    sandbox.run(&format!("run {level} --mod feeder.lua --moves {moves} --json")).ok()
}

fn start_of(level: &str) -> Value {
    Sandbox::new().run(&format!("run {level} --ticks 0 --json")).ok().json()
}

/// Checks the size, and that there are walls all round or nowhere.
#[track_caller]
fn assert_board(level: &str, (width, height): (usize, usize), walled: bool) {
    let printed = Sandbox::new().run(&format!("run {level} --ticks 0")).ok().stdout;
    let rows: Vec<_> = printed.lines().collect();
    assert_eq!(rows.len() - 1, height, "{printed}");
    for (y, row) in rows[..height].iter().enumerate() {
        let is_wall = |x| walled && (x == 0 || y == 0 || x == width - 1 || y == height - 1);
        let walls = row.chars().map(|cell| cell == '#');
        assert!(walls.eq((0..width).map(is_wall)), "row {y} of\n{printed}");
    }
}

#[track_caller]
fn assert_start(level: &str, dir: &str, body: Value) {
    let snake = &start_of(level)["snakes"][0];
    assert_eq!((&snake["dir"], &snake["body"]), (&json!(dir), &body));
}

/// Returns why a snake that never turns dies, and on which tick.
fn straight_on(level: &str) -> Value {
    let end = Sandbox::new().run(&format!("run {level} --ticks 100 --json")).ok().json();
    json!([end["cause"], end["ticks"]])
}

/// Whether a snake of four cells may follow its own tail round a square.
fn can_chase_its_tail(level: &str) -> bool {
    let sandbox = Sandbox::new();
    let curl = "function on_start()
      snake.grow(-100)
      snake.set_body({ {x=5,y=5}, {x=4,y=5}, {x=4,y=6}, {x=5,y=6} }, 'right')
    end";
    sandbox.write("curl.lua", curl);
    let end = sandbox.run(&format!("run {level} --mod curl.lua --moves DLUR --json")).ok().json();
    assert!(end["outcome"] == "running" || end["cause"] == "self", "{end}");
    end["outcome"] == "running"
}

/// Returns a sandbox with a copy of a bundled mod that prints the arguments of its calls to
/// `functions`. This tests effects that would otherwise show only on screen.
fn spying_on(name: &str, source: &str, functions: &[&str]) -> Sandbox {
    let spies = functions.iter().map(|function| {
        format!("do local f = {function}; {function} = function(...) print(...) f(...) end end\n")
    });
    let sandbox = Sandbox::new();
    sandbox.write(format!("scripts/{name}.lua"), String::from_iter(spies) + source);
    // Only a copy of a built-in level takes the user's mod of the same name.
    let level = format!("{}/levels/classics/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    sandbox.write(format!("levels/{name}.ron"), std::fs::read_to_string(level).unwrap());
    sandbox
}

fn printed(run: &Run) -> Vec<String> {
    run.stderr.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn stepwise_takes_a_step_for_each_key() {
    assert_board("stepwise", (40, 20), true);
    assert_start("stepwise", "up", json!([[22, 17]]));
    assert!(!can_chase_its_tail("stepwise"));
    let sandbox = Sandbox::new();
    assert_eq!(feast(&sandbox, "stepwise", "UUL").json()["snakes"][0]["score"], 3);
    sandbox.run("run stepwise --moves U --record a.replay").ok();
    assert!(sandbox.read("a.replay").contains("turn_based: true"));
}

#[test]
fn classic_keeps_a_steady_pace() {
    assert_board("classic", (40, 20), true);
    assert_start("classic", "up", json!([[20, 10]]));
    assert_eq!(start_of("classic")["items"], json!([{ "id": 1, "kind": "food", "x": 6, "y": 15 }]));
    assert!(can_chase_its_tail("classic"));
    let end = feast(&Sandbox::new(), "classic", ".....").json();
    assert_eq!((&end["time_ms"], &end["snakes"][0]["score"]), (&json!(5 * 200), &json!(5)));
}

#[test]
fn rush_speeds_up_to_a_floor_and_pays_ten_a_star() {
    assert_board("rush", (31, 19), true);
    assert_start("rush", "left", json!([[15, 9], [16, 9], [17, 9], [18, 9]]));
    assert_eq!(start_of("rush")["interval_ms"], 200);
    let sandbox = Sandbox::new();
    let moves = format!("{}UUUU{}", "L".repeat(12), "R".repeat(24));
    for (bites, interval) in [(1, 195), (2, 190), (27, 65), (28, 60), (40, 60)] {
        let end = feast(&sandbox, "rush", &moves[..bites]).json();
        assert_eq!(end["interval_ms"], interval);
        assert_eq!(end["snakes"][0]["score"], 10 * bites);
    }
    sandbox.write("look.lua", "function on_food(e) print(items.get(e.item).shape) end");
    assert_eq!(printed(&feast(&sandbox, "rush --mod look.lua", "..")), ["star"; 3]);
}

#[test]
fn countdown_grows_from_the_corner_and_numbers_its_segments() {
    assert_board("countdown", (40, 40), false);
    assert_start("countdown", "right", json!([[0, 0]]));
    assert_eq!(straight_on("countdown"), json!(["edge", 40]));
    assert!(!can_chase_its_tail("countdown"));
    assert_eq!(feast(&Sandbox::new(), "countdown", "...").json()["snakes"][0]["score"], 3);

    let source = include_str!("../../scripts/for_levels/countdown.lua");
    let sandbox = spying_on("countdown", source, &["draw.text"]);
    let run = sandbox.run("run countdown --moves ......D --json").ok();
    assert_eq!(run.json()["time_ms"], 7 * 100);
    let numbers = printed(&run);
    assert_eq!(numbers[..3], ["0 0 1", "1 0 2", "0 0 1"]);
    assert_eq!(numbers[numbers.len() - 5..], ["6 1 5", "6 0 4", "5 0 3", "4 0 2", "3 0 1"]);
}

const HERO: &str = include_str!("../../scripts/for_levels/hero.lua");

#[test]
fn hero_has_three_ranks() {
    assert_board("hero", (29, 29), false);
    assert_start("hero", "right", json!([[8, 3], [7, 3], [6, 3], [5, 3]]));
    assert_eq!(straight_on("hero"), json!(["edge", 21]));
    assert!(!can_chase_its_tail("hero"));
    let sandbox = spying_on("hero", HERO, &["draw.hud"]);
    for (level, rank, interval, points) in [
        ("hero", "low", 100, 2),
        ("hero --set hero.rank=low", "low", 100, 2),
        ("hero --set hero.rank=normal", "normal", 50, 4),
        ("hero --set hero.rank=high", "high", 30, 8),
    ] {
        let run = feast(&sandbox, level, "...");
        assert_eq!(run.json()["time_ms"], 3 * interval);
        assert_eq!(run.json()["snakes"][0]["score"], 3 * points);
        assert_eq!(printed(&run)[..2], [format!("Rank {rank}"), format!("Bite {points}")]);
    }
    sandbox.run("run hero --set hero.rank=top").fails(&["low, normal, high"]);
}

#[test]
fn hero_and_its_food_change_colour_every_ten_segments() {
    let sandbox = spying_on("hero", HERO, &["snake.set_color"]);
    let look = "function on_draw() print(snake.length(), items.get(items.all()[1]).color) end";
    sandbox.write("look.lua", look);
    let run = feast(&sandbox, "hero --mod look.lua", &("R".repeat(20) + &"D".repeat(20)));
    let expected = (4..=44).flat_map(|length| {
        let color = match length {
            ..=9 => "green",
            10..=19 => "blue",
            20..=29 => "yellow",
            _ => "red",
        };
        [color.to_owned(), format!("{length} {color}")]
    });
    assert_eq!(printed(&run), Vec::from_iter(expected));
}
