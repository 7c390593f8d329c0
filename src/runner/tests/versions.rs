//! A game keeps its rules, and a mod its API.

use super::scene;
use crate::engine::RulesVersion;
use crate::script::FaultKind::Lua;

const COPY: &str = "local it = items.get(1) items.remove(1) items.add(it.x, it.y + 1, it)
                    print(items.get(2).y, items.get(2).kind)";

#[test]
fn an_opt_in_holds_from_its_statement_on_and_for_that_mod_alone() {
    let game = |lua: &str| scene("..>.*/.....", "food: 0").with(lua);
    for opt_in in ["mod = { api = 2 }", "mod = {} mod.api = 2", "mod = { ['api'] = 0x2 }"] {
        assert_eq!(game(&format!("{opt_in} {COPY}")).run(0).printed(), "1 food", "{opt_in}");
    }
    game(&format!("{COPY} mod = {{ api = 2 }}")).run(0).fails(Lua, &["no option `id`"]);
    game("mod = { api = 2 }").with(COPY).run(0).fails(Lua, &["mod `b`", "no option `id`"]);
    game("mod = { api = 3 }").run(0).fails(Lua, &["asks for API 3", "has API 2"]);
}

#[test]
fn rules_1_know_no_api_2_and_are_written_back() {
    let mut old = scene("..>.", "");
    old.game.header.rules = RulesVersion::V1;
    assert_eq!(old.clone().run(1).replay.header.rules, RulesVersion::V1);
    old.with("mod = { api = 2 }").run(0).fails(Lua, &["asks for API 2", "has API 1"]);
}
