//! One to four players, any of them bots, and many games at once.

use crate::support::Sandbox;
use serde_json::{Value, json};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let map = r#"[">.....", ">.....", ">.....", ">.....", "......"]"#;
    sandbox.write("four.ron", format!("(map: {map}, food: 0, length: 1)"));
    sandbox.write("ahead.lua", "function steer(id) end");
    sandbox.write("south.lua", "function steer(id) return 'down' end");
    sandbox
}

fn heads(result: &Value) -> Value {
    result["snakes"].as_array().unwrap().iter().map(|snake| snake["body"][0].clone()).collect()
}

#[test]
fn bots_take_the_last_seats_in_order_and_the_replay_names_them() {
    let sandbox = sandbox();
    let bots = "--bot ahead.lua --bot ahead.lua --bot south.lua";
    let line = format!("run four.ron --players 4 {bots} --moves R --json --record a.replay");
    assert_eq!(heads(&sandbox.run(&line).ok().json()), json!([[1, 0], [1, 1], [1, 2], [0, 4]]));
    let text = sandbox.read("a.replay");
    assert!(text.contains(r#"Bot("ahead"), Bot("south")]"#) && text.contains("1 down 4"), "{text}");
    assert_eq!(sandbox.run("verify a.replay --json").ok().json()["status"], "ok");

    let three = sandbox.run(&format!("run four.ron {bots} --ticks 1 --json")).ok().json();
    assert_eq!(heads(&three), json!([[1, 0], [1, 1], [0, 3]]));
}

#[test]
fn there_must_be_a_seat_for_each_bot_and_a_start_for_each_seat() {
    let sandbox = sandbox();
    sandbox.run("run four.ron --players 1 --bot ahead --bot ahead").exits(2, &["too many"]);
    sandbox.run(&format!("run four.ron{}", " --bot ahead".repeat(5))).exits(2, &["too many"]);
    sandbox.run("run duel --players 3").fails(&["start"]);
}

#[test]
fn two_bots_of_one_name_get_different_random_numbers() {
    let sandbox = sandbox();
    sandbox.write("dice.lua", "print(math.random(1 << 40)) function steer() end");
    let rolls =
        |more| sandbox.run(&format!("run four.ron --ticks 0 --bot dice.lua {more}")).ok().stderr;
    let one = rolls("");
    let two = rolls("--bot dice.lua");
    assert!(two.ends_with(&one) && !two.starts_with(&one), "{one} {two}");
}

#[test]
fn a_series_gives_each_seed_s_own_game_in_order_and_sums_them_up() {
    let sandbox = Sandbox::new();
    let game = "run duel --bot greedy --bot greedy --ticks 500";
    let lines = sandbox.run(&format!("{game} --games 3 --seed 3 --json")).ok().stdout;
    let mut wins = 0;
    let mut best = 0;
    for (seed, line) in (3..6).zip(lines.lines()) {
        let mut alone = sandbox.run(&format!("{game} --seed {seed} --json")).ok().json();
        alone["seed"] = seed.into();
        assert_eq!(serde_json::from_str::<Value>(line).unwrap(), alone);
        wins += usize::from(alone["winners"].as_array().unwrap().contains(&json!(2)));
        best = best.max(alone["snakes"][1]["score"].as_i64().unwrap());
    }
    assert_eq!(lines.lines().count(), 3);
    let table = sandbox.run(&format!("{game} --games 3 --seed 3")).ok().stdout;
    let row: Vec<&str> = table.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!([row[0], row[1], row[3]], ["2", &wins.to_string(), &best.to_string()], "{table}");
    assert!(table.contains("3 games, seeds 3 to 5"), "{table}");
}

#[test]
fn a_series_names_the_seed_that_fails_and_stops_if_no_game_can_begin() {
    let sandbox = sandbox();
    sandbox.write("bad.lua", "function on_tick() error('no') end");
    sandbox.run("run four.ron --mod bad.lua --games 2 --seed 7").fails(&["--seed 7", "--seed 8"]);
    let refused = sandbox.run("run box --mod speed_up --set speed_up.stp=3 --games 1000000");
    assert_eq!(refused.fails(&["stp"]).stderr.matches("error").count(), 1);
    sandbox.run("run box --games 2 --record a.replay").exits(2, &["--record"]);
}

/// Makes a bot `fox`, which turns down in the tick that its setting gives.
fn with_fox() -> Sandbox {
    let sandbox = Sandbox::new();
    let lua = "mod = { settings = { at = { default = 1, min = 0 } } }
        function steer() if game.tick() == game.setting('at') then return 'down' end end";
    sandbox.write("fox.lua", lua);
    sandbox
}

#[test]
fn a_bots_setting_can_be_set_and_its_replay_does_not_need_it() {
    let sandbox = with_fox();
    sandbox.run("run box --bot fox.lua --set Fox.at=5 --ticks 7 --record a.replay").ok();
    let replay = sandbox.read("a.replay");
    assert!(replay.contains("\n6 down\n") && !replay.contains("ox.at"), "{replay}");
    sandbox.run("verify a.replay").ok();
}

#[test]
fn a_wrong_setting_of_a_bot_is_refused() {
    for (setting, words) in [
        ("fox.att=5", "bot `fox` has no setting `att`; did you mean `at`?"),
        ("fox.at=-1", "setting `fox.at`"),
        ("fix.at=5", "did you mean `fox`?"),
    ] {
        with_fox().run(&format!("run box --bot fox.lua --set {setting}")).fails(&[words]);
    }
}
