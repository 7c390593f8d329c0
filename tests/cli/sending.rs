//! Every command that sends a level checks it in the same way, and lists what it sends.

use crate::support::Sandbox;

const LEVEL: &str = r#"(map: ["..>*."], food: 0, goal: Eat(1), mods: ["tens"],
    trial: (seed: 7, gold: 2, silver: 3, bronze: 5))"#;
const TENS: &str = "function on_eat(e) e.points = 10 end";
const WAYS: [&str; 3] =
    ["pack caves -o out.pack", "export caves -o out.html", "export caves/01.ron -o out.html"];

fn caves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("caves/01.ron", LEVEL);
    sandbox.write("caves/tens.lua", TENS);
    sandbox.run("run caves/01 --trial --record caves/01.replay").ok();
    sandbox
}

/// Runs a command that sends, and returns the files that it lists and whether it sent a ghost.
fn send(sandbox: &Sandbox, command: &str) -> (Vec<String>, bool) {
    let printed = sandbox.run(command).ok().stdout;
    let listed = printed.lines().skip(1).map(|line| line.trim().to_owned()).collect();
    (listed, sandbox.read(command.rsplit(' ').next().unwrap()).contains("ghost: Ghost("))
}

#[test]
fn a_ghost_that_still_plays_is_sent() {
    let sandbox = caves();
    sandbox.write("caves/tens.lua", format!("-- A comment.\n{TENS}"));
    for command in WAYS {
        let (listed, has_ghost) = send(&sandbox, command);
        assert_eq!(listed, ["01.ron", "01.replay", "tens.lua"]);
        assert!(has_ghost, "{command}");
    }
}

#[test]
fn a_ghost_that_a_changed_mod_has_made_stale_is_not_sent() {
    let sandbox = caves();
    sandbox.write("caves/tens.lua", TENS.replace("10", "11"));
    for command in WAYS {
        let (listed, has_ghost) = send(&sandbox, command);
        assert_eq!(listed, ["01.ron", "tens.lua"]);
        assert!(!has_ghost, "{command}");
    }
}

#[test]
fn a_stale_ghost_in_a_packs_file_is_not_passed_on() {
    let sandbox = caves();
    sandbox.run("pack caves -o a.pack").ok();
    let edited = sandbox.read("a.pack").replace("= 10", "= 11");
    let lines = edited.split_inclusive('\n').filter(|line| !line.contains("checksum:"));
    sandbox.write("a.pack", String::from_iter(lines));
    assert!(!send(&sandbox, "export a.pack -o out.html").1);
}

#[test]
fn a_game_that_cannot_start_is_not_sent() {
    let sandbox = caves();
    sandbox.write("caves/tens.lua", "function on_start() error('no') end");
    for command in WAYS {
        sandbox.run(command).fails(&["tens.lua:1", "nothing was written"]);
    }
    assert!(!sandbox.path("out.pack").exists() && !sandbox.path("out.html").exists());
}

#[test]
fn levels_keep_their_private_mods_of_one_name() {
    let sandbox = Sandbox::new();
    for (name, points) in [("a", 3), ("b", 4)] {
        let level = format!(r#"(map: ["..>*."], mods: ["{name}/foo.lua", "{name}/big/"])"#);
        let lua = format!("function on_start() snake.add_score({points}) end");
        sandbox.write(format!("home/levels/{name}.ron"), level);
        sandbox.write(format!("home/levels/{name}/foo.lua"), &lua);
        sandbox.write(format!("home/levels/{name}/big/init.lua"), &lua);
        sandbox.write(format!("home/levels/{name}/big/part.lua"), "");
    }
    assert!(!sandbox.run("list").ok().stdout.contains("pack a:"));
    sandbox.run("pack home/levels -o yours.pack").ok();
    sandbox.run("unpack yours.pack -o out").ok();
    for place in ["", "yours.pack/", "out/"] {
        let scores = ["a", "b"].map(|name| {
            let result = sandbox.run(&format!("run {place}{name} --ticks 0 --json")).ok().json();
            result["snakes"][0]["score"].clone()
        });
        assert_eq!(scores, [6, 8], "{place}");
    }
}
