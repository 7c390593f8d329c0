//! Which file a name finds.

use crate::support::Sandbox;
use serde_json::Value;

const COMPOSED: &str = "r\u{e8}gles";
const DECOMPOSED: &str = "re\u{300}gles";
const BOTH_WAYS: [(&str, &str); 2] = [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)];
const IMAGE: &[u8] = include_bytes!("../../scripts/for_levels/undermoon/umbra.png");

fn result(sandbox: &Sandbox, game: &str) -> Value {
    sandbox.run(&format!("run {game} --ticks 3 --json")).ok().json()
}

fn score(sandbox: &Sandbox, game: &str) -> Value {
    result(sandbox, game)["snakes"][0]["score"].clone()
}

fn adds(points: &str) -> String {
    format!("function on_start() snake.add_score({points}) end")
}

#[test]
fn a_built_in_level_gets_the_built_in_mods() {
    let sandbox = Sandbox::new();
    let games = ["06_escape_velocity --trial", "10_nightshade --trial", "moonfall/01_foothills"];
    let expected = games.map(|game| result(&sandbox, game));
    for path in ["scripts/speed_up.lua", "home/scripts/poison.lua", "scripts/moonfall/init.lua"] {
        sandbox.write(path, "function on_tick() game.win() end");
    }
    assert_eq!(games.map(|game| result(&sandbox, game)), expected);
    assert_eq!(result(&sandbox, "box --mod speed_up")["outcome"], "won");
}

#[test]
fn a_folder_in_an_earlier_place_comes_before_a_file_in_a_later_one() {
    let sandbox = Sandbox::new();
    sandbox.write("scripts/lives/init.lua", adds("7"));
    sandbox.write("home/scripts/lives.lua", adds("8"));
    assert_eq!(score(&sandbox, "box --mod lives"), 7);
}

#[test]
fn a_file_inside_a_folder_mod_is_no_mod() {
    let sandbox = Sandbox::new();
    for part in ["init", "util", "lives", "lib/init", "lib/deep"] {
        sandbox.write(format!("scripts/big/{part}.lua"), adds("7"));
    }
    assert_eq!(score(&sandbox, "box --mod lives"), 0);
    sandbox.run("run box --mod util").fails(&["cannot find the mod `util`"]);
    for path in ["util.lua", "lib/", "lib/deep.lua"] {
        sandbox.run(&format!("run box --mod scripts/big/{path}")).fails(&["a part of the mod"]);
    }
}

#[test]
fn a_level_or_a_mod_is_found_with_either_form_of_accents() {
    for (typed, stored) in BOTH_WAYS {
        let sandbox = Sandbox::new();
        let level = format!(r#"(map: ["..>...."], mods: ["{typed}", "{typed}/own.lua"])"#);
        sandbox.write(format!("levels/{stored}.ron"), level);
        sandbox.write(format!("levels/{stored}/own.lua"), adds("1"));
        sandbox.write(format!("scripts/{stored}.lua"), adds("7"));
        assert_eq!(score(&sandbox, typed), 8);
        assert_eq!(score(&sandbox, &format!("levels/{typed}.ron")), 8);
    }
}

#[test]
fn a_module_or_an_image_is_found_with_either_form_of_accents() {
    for (typed, stored) in BOTH_WAYS {
        let sandbox = Sandbox::new();
        let sprites =
            format!("mod = {{ sprites = {{ a = '{typed}/' .. '{typed}' .. 1 .. '.png' }} }}");
        let lua = adds(&format!("require('{typed}')"));
        sandbox.write("big/init.lua", format!("{lua}\n{sprites}"));
        sandbox.write(format!("big/{stored}.lua"), "return 7");
        sandbox.write(format!("big/{stored}/{stored}1.png"), IMAGE);
        assert_eq!(score(&sandbox, "box --mod big --record a.replay"), 7);
        sandbox.run("verify a.replay").ok();
    }
}

#[test]
fn a_mods_random_numbers_do_not_depend_on_the_accents_of_its_file() {
    for typed in [COMPOSED, DECOMPOSED] {
        let scores = [COMPOSED, DECOMPOSED].map(|stored| {
            let sandbox = Sandbox::new();
            sandbox.write(format!("scripts/{stored}.lua"), adds("math.random(1000000)"));
            score(&sandbox, &format!("box --seed 1 --mod {typed}"))
        });
        assert_eq!(scores[0], scores[1]);
    }
}

#[test]
fn a_stored_replay_in_which_require_missed_the_other_form_still_misses_it() {
    let sandbox = Sandbox::new();
    sandbox.write("big/init.lua", adds(&format!("pcall(require, '{COMPOSED}') and 1 or 2")));
    sandbox.write("big/other.lua", "");
    assert_eq!(score(&sandbox, "box --mod big --record a.replay"), 2);
    sandbox.write("a.replay", sandbox.read("a.replay").replace("other", DECOMPOSED));
    sandbox.run("verify a.replay").ok();
}
