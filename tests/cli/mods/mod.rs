//! The bundled mods: each for its effect, and all of them in stacks.

mod boards;
mod food;
mod games;
mod greedy;
mod modes;
mod new_maps;
mod puzzles;
mod snakes;
mod stacks;
mod upgrades;

use crate::campaign::names_in;
use crate::support::Sandbox;
use serde_json::Value;

/// Returns the mods that work on any level. Those in `scripts/for_levels/` serve only one level or
/// a few.
fn general() -> Vec<String> {
    let listed = Sandbox::new().run("list --json").ok().json();
    let entries = listed.as_array().unwrap();
    let is_mod =
        |name: &String| entries.iter().any(|it| it["kind"] == "mod" && it["name"] == *name);
    names_in("scripts", ".lua").into_iter().filter(is_mod).collect()
}

type Cell = (i64, i64);

/// A level to try mods on.
struct Scene {
    sandbox: Sandbox,
}

/// The state of a game when it stopped.
struct End(Value);

impl Scene {
    /// Creates a level. White space separates the rows of `map`, and `fields` is the rest of the
    /// level.
    fn new(map: &str, fields: &str) -> Self {
        let rows: Vec<_> = map.split_whitespace().collect();
        let sandbox = Sandbox::new();
        sandbox.write("level.ron", format!("Level(map: {rows:?}, {fields})"));
        Self { sandbox }
    }

    /// Creates an open board with a start at (2, 2), heading right.
    fn field(width: usize, height: usize, fields: &str) -> Self {
        let mut rows = vec![".".repeat(width); height];
        rows[2].replace_range(2..3, ">");
        Self::new(&rows.join(" "), fields)
    }

    #[track_caller]
    fn play(&self, options: &str) -> End {
        End(self.sandbox.run(&format!("run level.ron --json {options}")).ok().json())
    }

    /// Returns the board as `run` prints it.
    #[track_caller]
    fn rows(&self, options: &str) -> Vec<String> {
        let printed = self.sandbox.run(&format!("run level.ron {options}")).ok().stdout;
        let mut rows: Vec<_> = printed.lines().map(String::from).collect();
        rows.pop();
        rows
    }

    /// Returns the last frame of a game, as red, green and blue for each pixel.
    fn picture(&self, options: &str) -> Vec<u8> {
        self.play(&format!("{options} --record shown.replay"));
        self.sandbox.run("export shown.replay -o shown.png").ok();
        let bytes = std::fs::read(self.sandbox.path("shown.png")).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    }
}

impl End {
    /// Returns the cause of death if the game was lost, or else the outcome.
    fn state(&self) -> &str {
        self.0["cause"].as_str().or(self.0["outcome"].as_str()).unwrap()
    }

    fn number(&self, field: &str) -> i64 {
        self.0[field].as_i64().unwrap()
    }

    fn snake(&self, id: usize) -> &Value {
        &self.0["snakes"][id - 1]
    }

    fn score(&self, id: usize) -> i64 {
        self.snake(id)["score"].as_i64().unwrap()
    }

    fn body(&self, id: usize) -> Vec<Cell> {
        serde_json::from_value(self.snake(id)["body"].clone()).unwrap()
    }

    fn head(&self, id: usize) -> Cell {
        self.body(id)[0]
    }

    /// Returns the cells of the items of a kind, oldest first.
    fn items(&self, kind: &str) -> Vec<Cell> {
        let items = self.0["items"].as_array().unwrap().iter().filter(|item| item["kind"] == kind);
        items.map(|item| (item["x"].as_i64().unwrap(), item["y"].as_i64().unwrap())).collect()
    }
}

fn distance(a: Cell, b: Cell) -> i64 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}
