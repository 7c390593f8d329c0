//! A mod that has dropped `api = 2` still fits the replays and ghosts that were recorded with it.

use crate::support::Sandbox;

const LEVEL: &str = r#"(map: ["..>.*.."], food: 0, goal: Eat(1), mods: ["worth"],
    trial: (seed: 1, gold: 1.0, silver: 2.0, bronze: 3.0))"#;
const MOD: &str = "function on_eat(e) e.points = load('return 7')() end";

/// Makes a level whose ghost has rules 2, and whose mod still opts in.
fn level_with_old_ghost() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/01.ron", LEVEL);
    sandbox.write("game/worth.lua", format!("mod = {{ api = 2 }} {MOD}"));
    sandbox.run("run game/01.ron --trial --record game/01.replay").ok();
    let ghost = sandbox.read("game/01.replay");
    assert!(ghost.contains("rules: 3"));
    sandbox.write("game/01.replay", ghost.replace("rules: 3", "rules: 2"));
    sandbox
}

#[test]
fn verify_plays_a_changed_mod_by_the_newest_rules() {
    let sandbox = level_with_old_ghost();
    sandbox.write("game/worth.lua", MOD);
    sandbox.run("verify game/01.replay --mod game/worth.lua").ok();
}

#[test]
fn a_packed_ghost_keeps_its_rules_while_its_mods_are_unchanged() {
    let sandbox = level_with_old_ghost();
    sandbox.run("pack game -o sent.pack").ok();
    assert!(sandbox.read("sent.pack").contains("Ghost(rules: 2"));
}

#[test]
fn a_packed_ghost_gets_the_newest_rules_with_a_changed_mod() {
    let sandbox = level_with_old_ghost();
    sandbox.write("game/worth.lua", MOD);
    let packing = sandbox.run("pack game -o sent.pack").ok();
    assert!(!packing.stderr.contains("no longer matches"), "{}", packing.stderr);
    assert!(sandbox.read("sent.pack").contains("Ghost(rules: 3"));
}
