//! The bundled levels and replays as a whole, the arenas and the daily game.

use crate::campaign::{in_project, names_in};
use crate::support::Sandbox;
use serde_json::{Value, json};
use std::fs;

#[test]
fn every_level_passes_check_without_a_warning() {
    let run = Sandbox::new().run_args(["check".into(), in_project("levels")]).ok();
    assert_eq!(run.stderr, "");
    for folder in ["levels", "levels/arenas", "levels/campaign", "levels/classics"] {
        for name in names_in(folder, ".ron") {
            assert!(run.stdout.contains(&format!("{name}.ron: ok\n")), "{name}: {}", run.stdout);
        }
    }
}

#[test]
fn every_built_in_replay_is_a_valid_game_by_a_bot() {
    let sandbox = Sandbox::new();
    for name in names_in("replays", ".replay") {
        assert_eq!(sandbox.run(&format!("verify {name} --json")).ok().json()["status"], "ok");
        assert!(name.starts_with("bot_"), "{name}");
    }
}

/// Returns each arena's name, its number of seats, and its first board with a snake on every start.
fn arenas(sandbox: &Sandbox) -> Vec<(String, usize, String)> {
    let arena = |name: String| {
        let text = fs::read_to_string(in_project(&format!("levels/arenas/{name}.ron"))).unwrap();
        let seats = text.matches(['<', '>']).count();
        let printed = sandbox.run(&format!("run {name} --players {seats} --ticks 0")).ok().stdout;
        (name, seats, printed.trim_end().rsplit_once('\n').unwrap().0.to_owned())
    };
    names_in("levels/arenas", ".ron").into_iter().map(arena).collect()
}

/// Returns `text` with the two characters of each pair in `pairs` swapped.
fn swapped(text: impl Iterator<Item = char>, pairs: &str) -> String {
    text.map(|cell| pairs.find(cell).map_or(cell, |at| pairs.as_bytes()[at ^ 1].into())).collect()
}

#[test]
fn every_arena_looks_the_same_from_every_seat() {
    let arenas = arenas(&Sandbox::new());
    for (name, seats, board) in &arenas {
        assert_eq!(swapped(board.chars().rev(), "<>^v"), *board, "{name} when turned round");
        if *seats > 2 {
            for row in board.lines() {
                assert_eq!(swapped(row.chars().rev(), "<>12"), row, "{name} in a mirror");
            }
        }
    }
    assert!(arenas.iter().filter(|(_, seats, _)| *seats == 4).count() >= 5);
}

#[test]
fn every_arena_leaves_time_to_react_and_is_won_by_the_one_who_steers() {
    let sandbox = Sandbox::new();
    for (name, seats, _) in arenas(&sandbox) {
        let line = format!("run {name} --players {seats} --ticks 200 --json");
        let play = |bot| sandbox.run(&format!("{line} {bot}")).ok().json();
        assert!(play("")["time_ms"].as_u64().unwrap() >= 1200, "{name} leaves no time to react");
        assert_eq!(play("--bot rider")["winners"], json!([seats]), "{name}");
    }
}

#[test]
fn riders_play_each_other_for_a_while_and_one_wins() {
    for name in ["duel", "light_duel"] {
        let line = format!("run {name} --bot rider --bot rider --ticks 2000 --json");
        let end = Sandbox::new().run(&line).ok().json();
        assert_eq!(end["winners"].as_array().unwrap().len(), 1, "{name}");
        assert!(end["time_ms"].as_u64().unwrap() >= 8000, "{name} is played badly");
    }
}

/// Runs a game on lanes of five cells, with an apple in the first lane.
fn lanes(options: &str) -> Value {
    let sandbox = Sandbox::new();
    let map = r#"[">.*..", ">....", ">....", "....."]"#;
    sandbox.write("lanes.ron", format!("(map: {map}, length: 1, interval_ms: 500, food: 0)"));
    sandbox.run(&format!("run lanes.ron --mod light_cycles --json {options}")).ok().json()
}

#[test]
fn light_cycles_leave_trails_and_no_food() {
    let end = lanes("--moves ...D");
    assert_eq!(end["snakes"][0]["body"], json!([[3, 1], [3, 0], [2, 0], [1, 0], [0, 0]]));
    assert_eq!([&end["items"], &end["snakes"][0]["score"]], [&json!([]), &json!(4)]);

    let delayed = lanes("--moves ...D --set light_cycles.delay=1");
    assert_eq!(delayed["snakes"][0]["body"], json!([[3, 1], [3, 0], [2, 0], [1, 0]]));
}

#[test]
fn a_light_cycle_scores_only_when_it_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("lane.ron", r##"(map: ["#>...#"], length: 1, mods: ["light_cycles"])"##);
    for rescuer in ["peaceful", "lives"] {
        let end =
            sandbox.run(&format!("run lane.ron --mod {rescuer} --ticks 4 --json")).ok().json();
        assert_eq!(end["snakes"][0]["score"], 3, "{rescuer}");
    }
    let parked = "run 05_shooting_stars --mod light_cycles --mod peaceful --ticks 500 --json";
    assert_eq!(sandbox.run(parked).ok().json()["outcome"], "running");
}

#[test]
fn the_last_light_cycle_wins_and_points_settle_a_shared_crash() {
    let result = |options| {
        let end = lanes(&format!("--players 3 --ticks 9 {options}"));
        json!([end["outcome"], end["winners"], end["ticks"]])
    };
    assert_eq!(result("--moves U --moves ..U"), json!(["won", [3], 4]));
    assert_eq!(result(""), json!(["lost", [], 5]));
    assert_eq!(result("--set light_cycles.delay=60"), json!(["won", [1], 5]));
}

#[test]
fn light_cycles_go_on_when_a_later_mod_revives_every_player() {
    let sandbox = Sandbox::new();
    let revive = "function on_move(e) snake.kill('zap', e.snake) end
                  function on_tick() snake.respawn(1) snake.respawn(2) end";
    sandbox.write("revive.lua", revive);
    let run = sandbox.run("run light_duel --players 2 --mod revive.lua --ticks 3 --json");
    assert_eq!(run.ok().json()["outcome"], "running");
}

fn duel(options: &str) -> Value {
    let end = Sandbox::new().run(&format!("run duel {options} --ticks 50 --json")).ok().json();
    json!([end["outcome"], end["winners"], end["ticks"]])
}

#[test]
fn the_last_snake_alive_wins_an_arena() {
    assert_eq!(duel("--players 2 --moves U --moves ."), json!(["won", [2], 6]));
    assert_eq!(duel("--players 2 --moves . --moves D"), json!(["won", [1], 6]));
    assert_eq!(duel("--players 2 --moves U --moves D"), json!(["lost", [], 6]));
    assert_eq!(duel("--players 2 --moves U --moves D --mod lives")[2], 50);
}

#[test]
fn an_arena_is_an_endless_board_for_one_player() {
    assert_eq!(duel("--moves U"), json!(["lost", [], 6]));
}

/// A bot plays well if it is alive with 8 points after half a minute, in one of a few tries. The
/// first 26 days cover every board and twist. They are played to the end, and need 25 points.
#[test]
fn every_day_of_a_year_can_be_played_well() {
    let sandbox = Sandbox::new();
    // A bot's random numbers depend on its name.
    let tries = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|name| format!("{name}.lua"));
    for bot in &tries {
        sandbox.write(bot, include_str!("../fixtures/trials/forager.lua"));
    }
    let days = jiff::civil::date(2027, 1, 1).series(jiff::Span::new().days(1)).take(365);
    let is_played_well = |day: &jiff::civil::Date| {
        let is_whole = day.day_of_year() <= 26;
        let (ticks, outcome, least) =
            if is_whole { (1100, "won", 25) } else { (250, "running", 8) };
        tries.iter().any(|bot| {
            let line = format!("run --daily {day} --bot {bot} --ticks {ticks} --json");
            let end = sandbox.run(&line).ok().json();
            end["outcome"] == outcome && end["snakes"][0]["score"].as_i64().unwrap() >= least
        })
    };
    assert_eq!(Vec::from_iter(days.filter(|day| !is_played_well(day))), []);
}

#[test]
fn the_daily_game_depends_only_on_the_date() {
    let sandbox = Sandbox::new();
    let today = || jiff::Timestamp::now().strftime("daily: \"%F\"").to_string();
    let before = today();
    sandbox.run("run --daily --ticks 1 --record today.replay").ok();
    assert!([before, today()].iter().any(|day| sandbox.read("today.replay").contains(day)));

    let play = || sandbox.run("run --daily 2026-12-25 --ticks 20 --json").ok().json();
    let plain = play();
    sandbox.write("home/levels/whirlpool.ron", "(map: [\">.\"])");
    sandbox.write("home/scripts/hourglass.lua", "on_tick = game.win");
    assert_eq!(play(), plain);
}

#[test]
fn the_daily_game_takes_no_level_mod_seed_or_second_player() {
    let sandbox = Sandbox::new();
    for command in ["run", "play"] {
        for (options, word) in [
            ("box --daily", "LEVEL"),
            ("--daily --mod combo", "--mod"),
            ("--daily --set combo.most=3", "--set"),
            ("--daily --seed 1", "--seed"),
            ("--daily --trial", "--trial"),
            ("--daily --players 2", "one player"),
            ("--daily --bot greedy --bot greedy", "one player"),
            ("--daily 2026-02-30", "YYYY-MM-DD"),
        ] {
            sandbox.run(&format!("{command} {options}")).exits(2, &["--daily", word]);
        }
    }
    sandbox.run("run --daily --games 2").exits(2, &["--daily", "--games"]);
}

/// Each line is a bot's game on one day, with a different twist. Never record them again.
#[test]
fn every_daily_twist_plays_as_released() {
    let sandbox = Sandbox::new();
    let games = include_str!("../fixtures/trials/daily_games.txt").lines();
    assert_eq!(games.clone().count(), 26);
    for game in games {
        let [day, outcome, score, hash, moves] = Vec::from_iter(game.split(' '))[..] else {
            panic!("not a game: {game}");
        };
        let end = sandbox.run(&format!("run --daily {day} --moves {moves} --json")).ok().json();
        assert_eq!([&end["outcome"], &end["hash"]], [outcome, hash], "{day}");
        assert_eq!(end["snakes"][0]["score"].to_string(), score, "{day}");
    }
}
