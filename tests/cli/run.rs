//! `run` and `verify`.

use crate::support::Sandbox;
use serde_json::json;

const LEVEL: &str = "Level(map: [\"##########\", \"#...>.*..#\", \"#........#\"], food: 0)";

/// A mod whose pattern match on tick 2 backtracks for years, inside one library call.
pub const STUCK: &str =
    "function on_tick(e) if e.tick == 2 then ('a'):rep(20000):find('.-.-.-.-b') end end";

fn with_level() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox
}

#[test]
fn run_prints_one_object_or_the_board() {
    let sandbox = with_level();
    let mut result = sandbox.run("run level.ron --ticks 20 --json").ok().json();
    assert_eq!(result["hash"].take().as_str().unwrap().len(), 16);
    let snake = json!({"id": 1, "alive": false, "score": 1, "dir": "right", "body": [[8, 1], [7, 1], [6, 1], [5, 1]]});
    let expected = json!({"outcome": "lost", "cause": "wall", "winners": [], "ticks": 5, "time_ms": 750,
        "interval_ms": 150, "hash": null, "snakes": [snake], "items": []});
    assert_eq!(result, expected);
    let board = "##########\n#...oo*..#\n#....v...#\nrunning at tick 2, score 0, length 3\n";
    assert_eq!(sandbox.run("run level.ron --moves .d").ok().stdout, board);
    assert!(!sandbox.path("home").exists(), "run leaves nothing behind");
}

#[test]
fn run_refuses_bad_arguments() {
    let sandbox = with_level();
    sandbox.run("run level.ron --moves UX").exits(2, &["`X` is not a move"]);
    sandbox.run("run level.ron --moves U --moves D").exits(2, &["--players 2"]);
    sandbox.run("run level.ron --record level.ron").exits(2, &["end it in .replay"]);
    sandbox.run("run level.ron --moves U --bot greedy").exits(0, &["--moves are ignored"]);
    sandbox.run("run level.ron --ticks 10000001").fails(&["10,000,000"]);
    sandbox.run("run level.ron --ticks 10000000 --seed 18446744073709551615").ok();
}

#[test]
fn a_mods_error_is_a_result_that_verifies_and_a_limit_is_none() {
    let sandbox = with_level();
    for (lua, words, status) in
        [("error('oops')", "oops", "ok"), ("while true do end", "20 million", "incomplete")]
    {
        sandbox.write("bad.lua", format!("function on_eat()\nprint('hello') {lua} end"));
        let run = sandbox.run("run level.ron --mod bad.lua --json --record game.replay").fails(&[
            "hello",
            "bad.lua:2",
            words,
        ]);
        assert_eq!((&run.json()["outcome"], &run.json()["ticks"]), (&json!("error"), &json!(2)));
        assert_eq!(sandbox.run("verify game.replay --json").ok().json()["status"], status);
    }
}

#[test]
fn a_mod_that_is_stuck_in_a_library_call_is_stopped_and_named() {
    let sandbox = with_level();
    sandbox.write("slow.lua", STUCK);
    let run = sandbox
        .run("run level.ron --mod combo --mod slow.lua --json --moves R.. --record game.replay");
    assert_eq!(
        run.fails(&["slow.lua:", "on_tick, tick 2", "5 seconds"]).json()["outcome"],
        "error"
    );
    assert!(sandbox.read("game.replay").contains("\n1 right\n1 check "));
}

#[test]
fn verify_gives_a_line_for_each_replay_of_a_folder_in_order() {
    let sandbox = with_level();
    sandbox.run("run level.ron --moves .DR --record game.replay").ok();
    let text = sandbox.read("game.replay");
    sandbox.write("all/a.replay", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    sandbox.write("all/b.replay", &text[..text.len() - 5]);
    sandbox.write("all/deeper/c.replay", text.replace("2 down\n3 right", "3 down"));
    sandbox.write("all/e.replay", &text[..40]);
    let run = sandbox.run("verify all missing --json").fails(&["e.replay"]);
    let lines: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        lines.iter().map(|line| &line["status"]).collect::<Vec<_>>(),
        ["ok", "incomplete", "differs", "error", "error"]
    );
    assert_eq!((&lines[2]["differs_at"], &lines[4]["file"]), (&json!(3), &json!("missing")));
    assert!(!lines[3]["error"].as_str().unwrap().contains("version"));
    assert!(
        sandbox
            .run("verify all/a.replay all/b.replay")
            .ok()
            .stdout
            .ends_with("2 replays, 0 failed\n")
    );
}

#[test]
fn a_replay_needs_no_other_file_and_gives_one_result_in_every_process() {
    let home = Sandbox::new();
    home.write("level.ron", r#"(map: ["..>....", "......."], wrap: true)"#);
    home.write("wobbly.lua", include_str!("../fixtures/frozen/wobbly.lua"));
    let recorded = home
        .run("run level.ron --mod wobbly.lua --ticks 200 --seed 9 --json --record game.replay")
        .ok()
        .json();
    let elsewhere = Sandbox::new();
    elsewhere.write("game.replay", home.read("game.replay"));
    assert!(!home.read("game.replay").contains(home.path("").to_str().unwrap()));
    for _ in 0..3 {
        let verified = elsewhere.run("verify game.replay --json").ok().json();
        assert_eq!((&verified["status"], &verified["snakes"]), (&json!("ok"), &recorded["snakes"]));
    }
}

const ASKS_AND_FIRES: &str = "mod = { actions = { 'fire' } }
function on_action(e) print(e.action) end
function on_tick() if game.tick() == 4 then game.ask('?', { 'a', 'b' }) end end
function on_choice(e) print(e.option) end";

#[test]
fn brackets_hold_one_ticks_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("m.lua", ASKS_AND_FIRES);
    let game = ["run", "box", "--mod", "m", "--json", "--record", "a.replay", "--moves"];
    let run = sandbox.run_args([&game[..], &["R.[u fire][][2]"]].concat()).ok();
    assert_eq!((&run.json()["ticks"], &*run.stderr), (&5.into(), "fire\nb\n"));
    assert!(sandbox.read("a.replay").contains("\n3 up\n3 action fire\n5 answer 2\n"));
    assert_eq!(sandbox.run("verify a.replay --json").ok().json()["status"], "ok");
}

#[test]
fn an_answer_that_no_question_takes_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("m.lua", ASKS_AND_FIRES);
    for (moves, ticks) in [("...[2].", &[4][..]), ("....[3][1]", &[5, 6]), ("....[1]", &[])] {
        let run = sandbox.run(&format!("run box --mod m --moves {moves}")).ok();
        let warnings = run.stderr.lines().filter(|line| line.starts_with("warning"));
        let warning = |tick| format!("warning: the answer in tick {tick} of --moves is ignored");
        assert_eq!(Vec::from_iter(warnings), Vec::from_iter(ticks.iter().map(warning)));
    }
}

#[test]
fn a_series_warns_once_of_an_answer_that_only_some_seeds_drop() {
    let sandbox = Sandbox::new();
    let lua = "function on_tick() if math.random(2) == 1 then game.ask('?', { 'a' }) end end
        function on_choice() end";
    sandbox.write("m.lua", lua);
    let warnings = |flags: String| {
        let run = sandbox.run(&format!("run box --mod m --moves .[1] {flags}")).ok();
        run.stderr.matches("is ignored").count()
    };
    let asks = (0..20).find(|seed| warnings(format!("--seed {seed}")) == 0).unwrap();
    assert_eq!(warnings(format!("--seed {asks} --games 20")), 1);
}

#[test]
fn white_space_between_moves_is_skipped() {
    let sandbox = Sandbox::new();
    let run = |moves| sandbox.run_args(["run", "box", "--json", "--moves", moves]).ok().json();
    assert_eq!(run(" . D\r\n[L]\t.\n"), run(".DL."));
}

#[test]
fn moves_that_cannot_be_played_are_refused_and_record_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("m.lua", ASKS_AND_FIRES);
    sandbox.write("a.replay", "mine");
    for (options, moves, code, words) in [
        ("", ".[U", 2, "the `[` of tick 2 is never closed"),
        ("", "[U [D]", 2, "never closed"),
        ("", "U]", 2, "`]` is not a move"),
        ("", "[U,fire]", 2, "`U,fire` is not a move"),
        ("", "[0]", 2, "`0` is not a move"),
        ("", "[U D]", 2, "only one turn"),
        ("--players 2 --moves .", "[1]", 2, "only player 1 answers"),
        ("--mod m --record a.replay", ".[fier]", 1, "did you mean `fire`?"),
        ("--mod m --games 3", ".[fier]", 1, "tick 2 of --moves has `fier`"),
    ] {
        let line = ["run", "box"].into_iter().chain(options.split_whitespace());
        assert_eq!(
            sandbox.run_args(line.chain(["--moves", moves])).exits(code, &[words]).stdout,
            ""
        );
        assert_eq!(sandbox.read("a.replay"), "mine");
    }
}
