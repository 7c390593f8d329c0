//! Mods that are folders, and `verify --mod`.

use crate::support::Sandbox;
use std::fs;

const MAIN: &str = "mod = { sprites = { a = 'art/a.png' } }\nfunction on_tick() snake.add_score(require('lib.worth')) end";
const IMAGE: &[u8] = include_bytes!("../../scripts/for_levels/undermoon/umbra.png");

/// Returns a sandbox with a folder mod, and a recording of it in `a.replay`.
fn with_mod(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(format!("{name}/init.lua"), MAIN);
    sandbox.write(format!("{name}/lib/worth.lua"), "return 7\n");
    sandbox.write(format!("{name}/art/a.png"), IMAGE);
    let run = sandbox.run(&format!("run box --mod {name}/ --ticks 2 --json --record a.replay"));
    assert_eq!(run.ok().json()["snakes"][0]["score"], 14);
    sandbox
}

#[test]
fn a_replay_holds_the_whole_folder_and_unpacks_to_the_same_game() {
    // Once unpacked, the mod must be used instead of the built-in mod of the same name.
    let sandbox = with_mod("combo");
    fs::remove_dir_all(sandbox.path("combo")).unwrap();
    assert!(sandbox.read("a.replay").contains("source: r#\"return 7\n\"#"));
    let verdict = sandbox.run("verify a.replay --json").ok().json();
    sandbox.run("unpack a.replay -o out").ok();
    assert_eq!(fs::read(sandbox.path("out/combo/art/a.png")).unwrap(), IMAGE);
    assert_eq!(
        sandbox.run("run out/box.ron --ticks 2 --json").ok().json()["hash"],
        verdict["hash"]
    );

    sandbox.write("used/combo/notes.txt", "");
    sandbox.run("unpack a.replay -o used").fails(&["combo", "already exists"]);
    assert!(!sandbox.path("used/box.ron").exists());
}

#[test]
fn no_path_in_a_replay_leads_unpack_out_of_its_folder() {
    let sandbox = with_mod("big");
    let replay = sandbox.read("a.replay");
    let absolute = sandbox.path("up.lua");
    for path in
        ["../../up.lua", "lib/../../../up.lua", "..\\..\\up.lua", absolute.to_str().unwrap()]
    {
        sandbox.write("b.replay", replay.replace("\"lib/worth.lua\"", &format!("{path:?}")));
        sandbox.run("unpack b.replay -o out").fails(&["b.replay:", "this file's path"]);
        assert!(!absolute.exists() && !sandbox.path("out").exists());
    }
    sandbox.write("b.replay", replay.replace("\"big\"", "\"../up\""));
    sandbox.run("unpack b.replay -o out").exits(0, &["is now `up`"]);
    assert!(sandbox.path("out/up/lib/worth.lua").exists() && !sandbox.path("up").exists());
}

#[test]
fn check_takes_a_folder_as_one_mod() {
    let sandbox = with_mod("scripts/big");
    sandbox.write("scripts/big/try.ron", "Level(map: [\"..>...\"], mods: [\".\"])");
    for given in ["scripts", "scripts/big"] {
        let printed = sandbox.run(&format!("check {given}")).ok().stdout.replace('\\', "/");
        assert!(
            printed.starts_with("scripts/big/init.lua: ok\nscripts/big/try.ron: ok"),
            "{printed}"
        );
        assert_eq!(printed.lines().count(), 2, "{printed}");
    }
    sandbox.write("scripts/big/big.lua", b"-- caf\xe9");
    sandbox.run("check scripts").exits(0, &["big.lua:1:7"]);
}

#[test]
fn verify_plays_with_the_given_mod_in_place_of_the_replays() {
    let sandbox = with_mod("big");
    let status = |code| {
        let run = sandbox.run("verify a.replay --mod ./big --json");
        run.exits(code, &[]).json()["status"].clone()
    };
    sandbox.write("big/lib/worth.lua", "return 3 + 4");
    assert_eq!(status(0), "ok");
    sandbox.write("big/lib/worth.lua", "return 8");
    assert_eq!(status(1), "differs");
    sandbox.write("bug.lua", "");
    let words = ["a.replay", "no mod `bug`", "did you mean `big`?"];
    sandbox.run("verify a.replay --mod big --mod bug").fails(&words);
    sandbox.run("verify a.replay --mod absent").fails(&["cannot find the mod `absent`"]);
}

#[test]
fn a_slip_in_a_folder_mod_is_shown_where_it_was_made() {
    const BELOW: &str = "mod = {}\nlocal dot = 1\nmod.sprites = require('art')";
    const RAGGED: &str = "return {\n dot = { rows = { 'aa', 'a' }, palette = { a = 'red' } } }";
    let sandbox = Sandbox::new();
    for (init, art, cause, place) in [
        (BELOW, RAGGED, "sprite `dot`: row 2", "art.lua:2"),
        (BELOW, "", "end with `return`", "init.lua:3"),
        ("mod = { sprites = require('art') }", RAGGED, "sprite `dot`: row 2", "art.lua:2"),
        ("mod = {}\nrequire('art.lua')", "", "leave out the `.lua`", "init.lua:2"),
    ] {
        sandbox.write("big/init.lua", init);
        sandbox.write("big/art.lua", art);
        let said = sandbox.run("check big/init.lua").stderr;
        assert!(said.contains(cause) && said.contains(place), "{said}");
        assert_eq!(said.matches("error:").count(), 1, "{said}");
    }
}
