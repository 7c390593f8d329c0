//! `moonsnake check`.

use crate::support::Sandbox;

const TUNABLE: &str =
    "mod = { settings = { step = { default = 1, max = 9 } } }\nfunction on_tick() end";

#[test]
fn everything_bundled_passes_by_folder_and_by_name() {
    let sandbox = Sandbox::new();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let run = sandbox.run_args(["check".into(), root.join("levels"), root.join("scripts")]).ok();
    assert!(run.stdout.contains("box.ron: ok") && run.stdout.contains("speed_up.lua: ok"));
    let by_name = sandbox.run("check BOX speed_up greedy").ok().stdout;
    assert_eq!(by_name, "box.ron: ok\nspeed_up.lua: ok\ngreedy.lua: ok\n");
}

#[test]
fn a_levels_problems_come_together() {
    let sandbox = Sandbox::new();
    sandbox.write("tunable.lua", TUNABLE);
    sandbox.write("broken.lua", "\nfunction on_eat(e");
    sandbox.write("sulky.lua", "function on_start()\n\n  error('no')\nend");
    sandbox.write(
        "a.ron",
        r#"Level(
            map: ["..>#*",
                  "%..#."],
            interval_ms: 1,
            goal: Length(99),
            mods: ["tunabel", "broken", "sulky",
                   "tunable", "gone"],
            settings: {
                "tunable.stpe": 1,
                "tunable.step": 10,
                "stranger.x": 1,
                "gone.x": 1,
                "broken.x": 1,
            },
        )"#,
    );
    let run = sandbox.run("check a.ron").fails(&[
        "faces a wall",
        "sealed room",
        "food is unreachable",
        "`%` cannot stand",
        "a.ron:4:",
        "Length(99) cannot be met",
        "did you mean `tunable`?",
        "the mod `gone`",
        "did you mean `step`?",
        "a.ron:9:",
        "at most 9",
        "a.ron:10:",
        "`stranger`, which is not in `mods`",
        "broken.lua:2",
        "sulky.lua:3",
    ]);
    assert_eq!(run.stdout, "a.ron: 9 errors and 4 warnings\n");
}

#[test]
fn a_level_with_only_warnings_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("m.lua", TUNABLE);
    sandbox.write("plain.ron", r#"(map: ["..>."], goal: Score(100))"#);
    sandbox.write(
        "modded.ron",
        r#"(map: ["..>."], goal: Score(100), mods: ["m"], settings: {"M.step": 2})"#,
    );
    sandbox.run("check plain.ron").fails(&["error", "cannot be met"]);
    let run = sandbox.run("check modded.ron").exits(0, &["warning", "cannot be met"]);
    assert_eq!(run.stdout, "modded.ron: ok, with 1 warning\n");
}

#[test]
fn a_mod_is_started_on_its_own_levels_board() {
    let sandbox = Sandbox::new();
    sandbox.write("keys.lua", "assert(board.marks('k')[1])\nmod = { settings = { n = 1 } }");
    sandbox.write("a.ron", r#"(map: ["..>k"], mods: ["keys"], settings: {"keys.n": 2})"#);
    assert_eq!(sandbox.run("check a.ron").ok().stderr, "");
}

#[test]
fn one_bad_file_does_not_hide_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/a.RON", "Level(");
    sandbox.write("pack/deep/b.lua", "while true do end");
    sandbox.write("pack/c.lua", "function steer(id) return 'up' end");
    sandbox.write("pack/notes.txt", "hello");
    sandbox.write("unnamed", "-- a mod\nfunction on_tick() end");
    let run =
        sandbox.run("check pack nowhere.lua unnamed").fails(&["a.RON:1", "b.lua:1", "nowhere.lua"]);
    let verdicts: Vec<&str> =
        run.stdout.lines().filter_map(|line| line.split(": ").nth(1)).collect();
    assert_eq!(verdicts, ["1 error", "ok", "1 error", "ok"]);
}

#[test]
fn what_is_not_for_checking_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "");
    sandbox.run("run box --ticks 1 --record a.replay").ok();
    sandbox.run("check a.replay").fails(&["this is a replay", "moonsnake verify a.replay"]);
    sandbox.run("check empty").fails(&["holds no level"]);
    sandbox.run("check bxo").fails(&["did you mean `box`?"]);
}
