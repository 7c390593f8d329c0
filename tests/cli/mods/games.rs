//! The rules of the whole games: Stardust and Undermoon.

use super::{End, Scene};
use crate::campaign::in_project;
use crate::support::Sandbox;
use serde_json::Value;
use std::collections::BTreeSet;

const BOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/games");

fn maze(map: &str) -> Scene {
    Scene::new(map, r#"food: 0, length: 2, mods: ["stardust"]"#)
}

#[test]
fn a_bot_can_win_each_game() {
    for (level, bot) in [("stardust", "sweeper"), ("undermoon", "delver")] {
        let bot = format!("{BOTS}/{bot}.lua");
        let run =
            Sandbox::new().run_args(["run", level, "--ticks", "3000", "--json", "--bot", &bot]);
        assert_eq!(run.ok().json()["outcome"], "won", "{level}");
    }
}

/// These replays hold the games as they were before they had sheets and music.
#[test]
fn art_and_sound_do_not_change_how_a_game_plays() {
    for (game, name) in [("stardust", "bot_stardust"), ("undermoon", "bot_undermoon_before_sheets")]
    {
        let replay = in_project(&format!("tests/fixtures/frozen/{name}.replay"));
        let words = ["verify", replay.to_str().unwrap(), "--mod", game, "--json"];
        assert_eq!(Sandbox::new().run_args(words).ok().json()["status"], "ok", "{game}");
    }
}

#[test]
fn stardust_waits_for_a_turn_and_keeps_it_for_the_next_opening() {
    let scene = maze("####### #.>...# ####.## ####.## #######");
    let head = |moves| scene.play(&format!("--moves {moves}")).head(1);
    assert_eq!(head("....."), (2, 1));
    assert_eq!(head("D.."), (4, 2));
    assert_eq!(head("R........"), (5, 1), "a wall only stops the snake");
    assert_eq!(head("R.L"), (3, 1), "it can turn straight back");
}

#[test]
fn a_hunter_takes_a_life_and_none_slips_past_the_head() {
    for gap in 3..8 {
        let scene = maze(&format!("#.>{}W..#", ".".repeat(gap)));
        let moves = "R".repeat(12);
        let end = scene.play(&format!("--moves {moves} --set stardust.lives=1"));
        assert_eq!(end.state(), "Caught by the owl", "{gap}");
        let again = scene.play(&format!("--moves R{} --set stardust.lives=2", ".".repeat(20)));
        assert_eq!((again.head(1), &again.snake(1)["alive"]), ((2, 0), &Value::Bool(true)));
    }
}

#[test]
fn a_full_moon_makes_the_hunter_a_meal() {
    let end = maze("#..>o..W#").play("--moves R....... --set stardust.lives=1");
    let moon = 5;
    let dust = 2;
    let owl = 20;
    assert_eq!((end.score(1), end.head(1)), (moon + dust + owl, (7, 0)));
}

#[test]
fn the_last_dust_brings_the_next_maze() {
    let scene = maze("#.>..#");
    assert_eq!(scene.rows("--moves R").len(), 1);
    assert_eq!(scene.rows("--moves R.").len(), 14);
    assert_eq!(scene.play("--moves R.").score(1), 2 + 100);
}

/// Checks each cave, empties it, and puts the snake in front of the way down.
const SURVEYOR: &str = r#"
local function survey()
  local width, height = board.size()
  local cells, seen = { snake.body()[1] }, {}
  for _, at in ipairs(cells) do
    for _, dir in ipairs({ "up", "down", "left", "right" }) do
      local x, y = board.step(at.x, at.y, dir)
      if board.at(x, y) == "floor" and not seen[y * width + x] then
        seen[y * width + x], cells[#cells + 1] = true, { x = x, y = y }
      end
    end
  end
  for i = 0, width * height - 1 do
    if board.at(i % width, i // width) == "floor" then assert(seen[i], "cut off") end
  end
  print(width .. "x" .. height)
end
function on_move(e)
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item.kind == "exit" then
      survey()
      snake.set_body({ { x = item.x - 1, y = item.y } }, "right")
      e.stay = false
    else
      items.remove(id)
    end
  end
end"#;

#[test]
fn caves_differ_in_size_and_have_no_part_cut_off() {
    let sandbox = Sandbox::new();
    let mut sizes = BTreeSet::new();
    sandbox.write("surveyor.lua", SURVEYOR);
    for seed in 0..10 {
        let moves = "R".repeat(40);
        let line = format!("run undermoon --mod surveyor.lua --seed {seed} --moves {moves} --json");
        let run = sandbox.run(&line).ok();
        assert_eq!((End(run.json()).state(), run.stderr.lines().count()), ("won", 7));
        sizes.extend(run.stderr.split_whitespace().filter(|it| it.contains('x')).map(String::from));
    }
    assert!(sizes.len() > 15, "{sizes:?}");
}

#[test]
fn a_map_with_a_way_down_is_the_first_cave() {
    let scene = Scene::new("..>..m..X", r#"food: 0, mods: ["undermoon"]"#);
    assert_eq!(scene.play("--ticks 0").items("mite"), [(5, 0)]);
    assert_eq!(scene.play("--moves [spit].").items("exit"), [(8, 0)]);
}

fn cave(moves: &str) -> End {
    End(Sandbox::new().run_args(["run", "undermoon", "--json", "--moves", moves]).ok().json())
}

#[test]
fn a_cave_is_still_until_the_first_press() {
    let idle = ".".repeat(400);
    assert_eq!(cave(&idle).items("mite"), cave(".").items("mite"));
    assert_eq!(cave(&format!("U{idle}")).state(), "Slain by a mite");
}

#[test]
fn spit_hits_what_is_ahead_and_the_nova_what_is_near() {
    // By now three mites have come: beside the head, behind that one, and just out of reach.
    let mites = |then| cave(&format!("U{}{then}", ".".repeat(55))).items("mite").len();
    assert_eq!(mites("."), 3);
    assert_eq!(mites("[spit]"), 3);
    assert_eq!(mites("[R spit]"), 2);
    assert_eq!(mites("[nova]"), 1);
    assert_eq!(mites("[nova]............[nova]"), 1, "it takes time to come back");
}

#[test]
fn the_snake_can_turn_back_in_a_cave_even_while_it_faces_a_wall() {
    assert_eq!(cave("RL").head(1), (3, 5));
    assert_eq!(cave("U....").head(1), (3, 1));
    assert_eq!(cave("U...RUL").head(1), (3, 1));
}
