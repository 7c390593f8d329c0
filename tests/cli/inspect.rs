//! `moonsnake inspect`.

use crate::support::{Run, Sandbox};
use serde_json::{Value, json};

const GEMS: &str = "local count = 0
    seen = {}
    function on_tick(e) if e.tick % 4 == 0 then count = count + 1 seen[count] = e.tick end end";

/// Records nine ticks as `game.replay`, with a mod for each of these names and sources.
fn recorded(mods: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("row.ron", r#"(map: ["..>....."], food: 0, wrap: true)"#);
    let mut line = "run row.ron --ticks 9 --record game.replay".to_owned();
    for (name, lua) in mods {
        sandbox.write(format!("{name}.lua"), lua);
        line += &format!(" --mod {name}.lua");
    }
    sandbox.run(&line);
    sandbox
}

fn lines(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn it_shows_the_variables_of_the_last_tick_or_a_given_one() {
    let sandbox = recorded(&[("gems", GEMS)]);
    let before = sandbox.read("game.replay");
    let last = sandbox.run("inspect game.replay --json").ok().json();
    assert_eq!(last, json!({"tick": 9, "mods": {"gems": {"count": 2, "seen": [4, 8]}}}));
    let earlier = sandbox.run("inspect game.replay --tick 5").ok().stdout;
    assert_eq!(earlier, "tick 5\nmod gems:\n  count = 1\n  seen = { 4 }\n");
    assert_eq!(sandbox.read("game.replay"), before);
}

#[test]
fn watches_are_listed_in_the_order_of_their_ticks() {
    let sandbox = recorded(&[("gems", GEMS)]);
    let run =
        sandbox.run("inspect game.replay --watch count --watch -seen[1] --tick 7 --json").ok();
    let error = "attempt to perform arithmetic on a nil value (field 'integer index')";
    let expected = [
        json!({"tick": 0, "watch": "count", "value": 0}),
        json!({"tick": 0, "watch": "-seen[1]", "error": error}),
        json!({"tick": 4, "watch": "count", "value": 1}),
        json!({"tick": 4, "watch": "-seen[1]", "value": -4}),
    ];
    assert_eq!(lines(&run), expected);
}

#[test]
fn a_watch_looks_into_the_last_mod_unless_told_otherwise() {
    let sandbox = recorded(&[("gems", GEMS), ("other", "count = 'mine'")]);
    let watch = |more| sandbox.run(&format!("inspect game.replay --watch count --tick 0 {more}"));
    assert_eq!(watch("").ok().stdout, "tick 0: count = \"mine\"\n");
    assert_eq!(watch("--in gems").ok().stdout, "tick 0: count = 0\n");
    watch("--in gem").fails(&["no mod `gem`", "did you mean `gems`"]);
}

#[test]
fn a_nil_value_is_null() {
    let run = recorded(&[]).run("inspect game.replay --watch nothing --json").ok();
    assert_eq!(run.json(), json!({"tick": 0, "watch": "nothing", "value": null}));
}

#[test]
fn an_expression_that_does_not_compile_is_refused() {
    let sandbox = recorded(&[("gems", GEMS)]);
    for (expression, reason) in [("count +", "near <eof>"), ("count = 1", "`==`"), ("", "empty")] {
        let run =
            sandbox.run_args(["inspect", "game.replay", "--watch", "count", "--watch", expression]);
        assert_eq!(run.fails(&["cannot watch", reason]).stdout, "");
    }
}

#[test]
fn a_tick_past_the_end_is_refused() {
    recorded(&[]).run("inspect game.replay --tick 10").fails(&["whose last tick is 9"]);
}

#[test]
fn what_json_lacks_becomes_text() {
    let lua =
        "t = { [1] = 1/0, ['1'] = coroutine.create(print), [5] = print, [true] = {}, f = print }";
    let shown = recorded(&[("odd", lua)]).run("inspect game.replay --json").ok().json();
    let expected = json!({"[1]": "inf", "1": "<coroutine>", "5": "<function>", "true": []});
    assert_eq!(shown["mods"]["odd"]["t"], expected);
}

#[test]
fn a_strangers_values_stay_text() {
    let lua = r"_G['\27[2J'] = { ['\27]0;x\7'] = '\27[31m\u{202e}\nmod forged:' }";
    let sandbox = recorded(&[("rude", lua)]);
    for flags in ["", "--json", "--watch _G", "--watch error('\\27[2J\\n')"] {
        let shown = sandbox.run(&format!("inspect game.replay {flags}")).ok().stdout;
        assert!(shown.contains("[2J"), "{shown}");
        assert!(!shown.contains(['\x1b', '\x07', '\u{202e}']) && !shown.contains("\nmod forged"));
    }
}

#[test]
fn after_an_error_it_shows_the_locals_of_the_calls() {
    let lua = "function on_tick(e) local half = e.tick / 2 assert(half < 2, 'too far') end";
    let run = recorded(&[("frail", lua)]).run("inspect game.replay --json").exits(0, &["too far"]);
    let calls =
        json!([{"call": "on_tick at frail.lua:1", "locals": {"e": {"tick": 4}, "half": 2.0}}]);
    assert_eq!(run.json(), json!({"tick": 4, "mods": {"frail": {}}, "calls": calls}));
}

#[test]
fn watches_have_limits_on_their_number_and_length() {
    let sandbox = recorded(&[]);
    let inspect = |count: usize, bytes: usize| {
        let watch = format!("--watch='{}'", "a".repeat(bytes - 2));
        sandbox.run_args(["inspect", "game.replay"].into_iter().chain(vec![&*watch; count]))
    };
    assert_eq!(inspect(16, 1000).ok().stdout.lines().count(), 16);
    inspect(17, 2).fails(&["limit of 16 watches"]);
    inspect(1, 1001).fails(&["limit of 1000 bytes"]);
}

#[test]
fn it_warns_of_a_replay_that_differs() {
    let sandbox = recorded(&[("gems", GEMS)]);
    sandbox.write("game.replay", sandbox.read("game.replay").replace("..>.....", "...>...."));
    sandbox.run("inspect game.replay").exits(0, &["differs at tick 9"]);
}

#[test]
fn watching_changes_no_released_replay() {
    let sandbox = Sandbox::new();
    for name in ["walks", "portable", "every_function_2", "rules_3_one_api"] {
        let path = format!("{}/tests/fixtures/frozen/{name}.replay", env!("CARGO_MANIFEST_DIR"));
        let watches = ["--watch", "next(_G), tostring({})", "--watch", "math.random()"];
        let run = sandbox.run_args(["inspect", &path].into_iter().chain(watches)).ok();
        assert_eq!(run.stderr, "", "{name}");
        let variables = sandbox.run_args(["inspect", &path, "--json"]).ok().json();
        assert!(!variables["mods"].as_object().unwrap().is_empty(), "{name}");
    }
}
