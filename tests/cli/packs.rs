//! Packs: making one, and each command that takes one.

use crate::support::Sandbox;
use serde_json::{Value, json};

const FIRST: &str = r#"Level(name: "First", map: ["..>*.", "...*."], turn_based: true, food: 0,
    goal: Eat(2), mods: ["gems", "../common/tens"], settings: { "tens.points": 50 },
    trial: (seed: 7, gold: 2, silver: 3, bronze: 5))"#;
const TENS: &str = "mod = { settings = { points = 10 } }
function on_eat(e) e.points = game.setting('points') + math.random(9) end";

/// Returns a sandbox with the folder `caves`, and `caves.pack` made from it.
fn maker() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("caves/01.ron", FIRST);
    sandbox.write("caves/02.ron", r#"Level(name: "Second", map: ["..>*."], mods: ["lives"])"#);
    sandbox
        .write("caves/gems/init.lua", "mod = { sprites = require('art') }\nfunction on_draw() end");
    sandbox.write("caves/gems/art.lua", "return { gem = 'gem.png' }");
    let image = include_bytes!("../../scripts/for_levels/undermoon/umbra.png");
    sandbox.write("caves/gems/gem.png", image);
    sandbox.write("common/tens.lua", TENS);
    sandbox.run("run caves/01 --trial --moves RD --record caves/01.replay").ok();
    let run = sandbox.run("pack caves -o caves.pack").ok();
    assert!(
        run.stdout.contains("2 levels, 3 mods and 1 ghost") && run.stderr.is_empty(),
        "{run:?}"
    );
    sandbox
}

fn result(sandbox: &Sandbox, level: &str) -> Value {
    sandbox.run(&format!("run {level} --trial --moves RD --json")).ok().json()
}

#[test]
fn a_pack_plays_alike_as_a_folder_a_file_a_page_and_unpacked() {
    let maker = maker();
    let player = Sandbox::new();
    let expected = result(&maker, "caves");
    assert_eq!(expected["outcome"], "won");
    player.write("sent.pack", maker.read("caves.pack"));
    maker.run("export caves -o caves.html").ok();
    player.write("caves.html", maker.read("caves.html"));
    player.run("unpack sent.pack -o a").ok();
    player.run("unpack caves.html -o b").ok();
    for given in ["sent.pack", "sent.pack/01", "caves.html", "a", "b/01"] {
        assert_eq!(result(&player, given), expected, "{given}");
        assert_eq!(player.run(&format!("check {given}")).ok().stderr, "");
    }
    player.run("verify a/01.replay").ok();
    player.run("pack b -o caves.pack").ok();
    assert_eq!(player.read("caves.pack"), maker.read("caves.pack"));

    player.write("c/02.ron", "mine");
    player.run("unpack sent.pack -o c").fails(&["02.ron", "nothing was unpacked"]);
    assert_eq!(std::fs::read_dir(player.path("c")).unwrap().count(), 1);
}

#[test]
fn opening_a_pack_installs_it_and_list_names_its_levels() {
    let sandbox = maker();
    sandbox.write("home/levels/old/01.ron", "");
    sandbox.write("home/levels/cut.pack", &sandbox.read("caves.pack")[..99]);
    // The command fails for lack of a terminal, but only after it has installed the pack.
    sandbox.run("caves.pack --terminal").fails(&["Added to your levels"]);
    assert!(!sandbox.run("play caves.pack --terminal").stderr.contains("Added"));
    let listed = sandbox.run("list --json").exits(0, &["cut.pack:", "cut short"]).json();
    for (name, path) in [
        ("01", json!(sandbox.path("home/levels/old/01.ron"))),
        ("old/01", json!(sandbox.path("home/levels/old/01.ron"))),
        ("caves/02", json!(sandbox.path("home/levels/caves.pack/02.ron"))),
        ("moonfall/01_foothills", Value::Null),
    ] {
        let row = json!({ "kind": "level", "name": name, "path": path });
        assert!(listed.as_array().unwrap().contains(&row), "{row}");
    }
}

#[test]
fn every_command_refuses_a_cut_pack_and_writes_nothing() {
    let sandbox = maker();
    let whole = sandbox.read("caves.pack");
    sandbox.write("sent/cut.pack", String::from_iter(whole.split_inclusive('\n').take(30)));
    for command in ["", "play", "run", "check", "unpack -o out", "export -o out.html"] {
        sandbox.run(&format!("{command} sent/cut.pack")).fails(&["cut.pack:30:", "cut short"]);
    }
    sandbox.run("check sent").fails(&["cut short"]);
    assert!(["home", "out", "out.html"].iter().all(|name| !sandbox.path(name).exists()));
}

#[test]
fn a_ghost_that_no_longer_matches_gets_a_warning() {
    let sandbox = maker();
    sandbox.write("common/tens.lua", format!("-- A remark changes nothing.\n{TENS}"));
    assert_eq!(sandbox.run("check caves").ok().stderr, "");
    sandbox.write("common/tens.lua", TENS.replace("random(9)", "random(9) + 1"));
    sandbox.run("check caves").exits(0, &["01.ron", "plays differently by tick 2"]);
    sandbox.write("caves/01.ron", FIRST.replace("seed: 7", "seed: 8"));
    let run = sandbox.run("pack caves -o b.pack").exits(0, &["another seed", "without 1 ghost"]);
    assert!(run.stdout.contains("0 ghosts"));
}

#[test]
fn a_faulty_folder_makes_no_pack() {
    let sandbox = maker();
    sandbox.run("pack caves -o caves/01.ron").exits(2, &["end it in .pack"]);
    sandbox.run("pack common -o b.pack").fails(&["needs a level"]);
    sandbox.run("pack nowhere -o b.pack").fails(&["cannot find"]);
    sandbox.write("common/tens.lua", format!("{TENS}\nerror('no')"));
    sandbox.run("pack caves -o b.pack").fails(&["tens.lua:3", "nothing was written"]);
    assert!(!sandbox.path("b.pack").exists());
}

#[test]
fn a_levels_page_plays_and_unpacks_as_a_pack_of_one() {
    let sandbox = maker();
    sandbox.run("export caves/01.ron -o one.html").ok();
    sandbox.run("unpack one.html -o out").ok();
    for given in ["one.html", "out/01.ron"] {
        assert_eq!(result(&sandbox, given), result(&sandbox, "caves"), "{given}");
    }
}

#[test]
fn a_levels_name_exports_the_level_with_its_ghost() {
    let sandbox = Sandbox::new();
    let trial = "trial: (seed: 1, gold: 1, silver: 2, bronze: 3)";
    sandbox.write("levels/caves/a.ron", format!(r#"(map: ["..>*"], goal: Eat(1), {trial})"#));
    sandbox.run("run caves/a --trial --record levels/caves/a.replay").ok();
    sandbox.run("export caves/a -o a.html").ok();
    sandbox.run("unpack a.html -o out").ok();
    assert!(sandbox.read("out/a.ron").contains(trial));
    sandbox.run("verify out/a.replay").ok();
}

const TOMB: &str = include_str!("../fixtures/formats/tomb.pack");

#[test]
fn the_frozen_pack_with_a_description_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("tomb.pack", TOMB);
    sandbox.run("unpack tomb.pack -o tomb").ok();
    let checked = sandbox.run("check tomb").ok();
    assert!(checked.stdout.contains("pack.ron: ok") && checked.stderr.is_empty(), "{checked:?}");
    assert!(sandbox.read("tomb/pack.ron").contains("title: \"The Sunken Tomb\""));
    assert_eq!(sandbox.run("verify tomb/02.replay --json").ok().json()["carry"]["coins"], 3);
    sandbox.run("pack tomb -o tomb.pack").ok();
    assert_eq!(sandbox.read("tomb.pack"), TOMB);
}

#[test]
fn a_mistake_in_a_description_stops_the_pack_being_sent() {
    let sandbox = Sandbox::new();
    sandbox.write("tomb/01.ron", r#"(map: ["..>.*."])"#);
    sandbox.write("tomb/front.png", "");
    sandbox.write("tomb/pack.ron", "Pack(\n    cover: \"frnt.png\",\n)");
    for command in
        ["check tomb", "check tomb/pack.ron", "pack tomb -o a.pack", "export tomb -o a.html"]
    {
        sandbox.run(command).fails(&["pack.ron:2:12", "did you mean `front.png`?"]);
    }
    sandbox.run("run tomb/pack.ron").fails(&["this is the description of a pack"]);
    sandbox.run("run tomb --ticks 1").ok();
}

#[test]
fn carried_data_goes_into_the_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("tomb.pack", TOMB);
    let run =
        sandbox.run(r#"run tomb.pack/02 --carry {"coins":7} --ticks 20 --record a.replay --json"#);
    assert_eq!(run.ok().json()["carry"]["coins"], 8);
    assert_eq!(sandbox.run("verify a.replay --json").ok().json()["carry"]["coins"], 8);
    assert!(sandbox.run("unpack a.replay -o again").ok().stdout.contains("--carry "));
    sandbox.run("run box --carry {coins}").exits(2, &["must be JSON"]);
}

/// Packs a folder `caves` whose files have comments, and whose level lists a mod by its path.
fn commented_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("private/tens.lua", "function on_eat(e) e.points = 10 end");
    sandbox.write("caves/pack.ron", "// Say \"hello\".\nPack(title: \"Caves\")\n");
    sandbox.write("caves/01.ron", COMMENTED.replace("tens", "../private/tens.lua"));
    sandbox.run("pack caves -o sent.pack").ok();
    sandbox
}

const COMMENTED: &str = r#"// Drawn after a "maze" book.
Level(
    map: ["..>  *."], /* the gap is floor */
    mods: ["tens"], // bigger bites
)
"#;

#[test]
fn comments_survive_a_pack_and_a_page_and_a_mods_path_is_not_sent() {
    let sandbox = commented_pack();
    assert!(!sandbox.read("sent.pack").contains("private"));
    sandbox.run("export caves/01.ron -o sent.html").ok();
    for (file, folder) in [("sent.pack", "from_pack"), ("sent.html", "from_page")] {
        sandbox.run(&format!("unpack {file} -o {folder}")).ok();
        assert_eq!(sandbox.read(format!("{folder}/01.ron")), COMMENTED, "{file}");
    }
    assert_eq!(sandbox.read("from_pack/pack.ron"), sandbox.read("caves/pack.ron"));
}

#[test]
fn the_text_that_holds_a_levels_comments_cannot_change_its_game() {
    let sandbox = commented_pack();
    sandbox.write("sent.pack", sandbox.read("sent.pack").replace(">  *", "> *"));
    sandbox.run("unpack sent.pack -o out").ok();
    let hash = |level| sandbox.run(&format!("run {level} --json")).ok().json()["hash"].clone();
    assert_eq!([hash("sent.pack"), hash("out/01.ron")], [hash("caves"), hash("caves")]);
    assert!(sandbox.read("out/01.ron").contains("/* the gap is floor */"));
}

#[test]
fn opening_the_page_of_a_built_in_level_installs_nothing() {
    let sandbox = maker();
    for name in ["box", "hero", "undermoon", "01_first_light"] {
        sandbox.run(&format!("export {name} -o sent.html")).ok();
        // The command fails for lack of a terminal, but only after it would have installed a pack.
        let stderr = sandbox.run("sent.html --terminal").fails(&["terminal"]).stderr.clone();
        assert!(!sandbox.path("home/levels").exists(), "{name}: {stderr}");
    }
}
