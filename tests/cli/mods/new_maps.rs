//! What the bundled mods do when another mod replaces the map.

use super::{End, Scene};
use crate::support::Sandbox;

/// Plays three ticks on a large field. In the second, the map is replaced by `map`.
fn after_loading(map: &str, options: &str) -> End {
    let scene = Scene::field(30, 20, "food: 0");
    let rows = Vec::from_iter(map.split_whitespace().map(|row| format!("{row:?}"))).join(", ");
    let loader =
        format!("function on_tick(e) if e.tick == 2 then board.load({{ {rows} }}) end end");
    scene.sandbox.write("loader.lua", loader);
    scene.play(&format!("--mod loader.lua --ticks 3 {options}"))
}

/// Returns an open map of 18 by 12 cells.
fn field() -> String {
    format!("..>{} {}", ".".repeat(15), format!("{} ", ".".repeat(18)).repeat(11))
}

#[test]
fn a_twin_mirrors_its_player_on_the_new_map() {
    let end = after_loading("..>..... ........ ........", "--mod twin");
    assert_eq!([end.head(1), end.head(2)], [(3, 0), (4, 2)]);
}

#[test]
fn a_twin_can_begin_on_a_map_that_was_loaded_at_the_start() {
    let run = Sandbox::new().run("run undermoon --mod twin --seed 4 --ticks 5 --json");
    assert_eq!(End(run.ok().json()).snake(2)["alive"], true);
}

#[test]
fn the_arena_shrinks_from_the_rim_of_the_new_map() {
    let scene = Scene::field(30, 20, "food: 0");
    let map = r#"{ ".....", ".....", "..>..", ".....", "....." }"#;
    let loader = format!(
        "function on_move(e) e.stay = true end
         function on_tick(e) if e.tick == 2 then board.load({map}) snake.grow(-9) end end"
    );
    scene.sandbox.write("loader.lua", loader);
    let settings = "--set shrinking_arena.every=10 --set shrinking_arena.smallest=3";
    let rows = scene.rows(&format!("--mod loader.lua --mod shrinking_arena {settings} --ticks 15"));
    assert_eq!(rows, ["#####", "#...#", "#.>.#", "#...#", "#####"]);
}

#[test]
fn mods_set_out_their_items_again() {
    for (name, kind) in [("gates", "gate"), ("sokoban", "crate"), ("two_worlds", "rock")] {
        let end = after_loading(&field(), &format!("--mod {name}"));
        assert!(!end.items(kind).is_empty(), "{name}");
    }
}

#[test]
fn mods_read_the_new_maps_marks() {
    let map = "..>...... ......... .k.K.r.o. ....m....";
    let marked =
        [("key_lock", "lock", (3, 2)), ("stardust", "moon", (7, 2)), ("undermoon", "mite", (4, 3))];
    for (name, kind, cell) in marked {
        assert_eq!(after_loading(map, &format!("--mod {name}")).items(kind), [cell], "{name}");
    }
}

#[test]
fn light_cycles_clear_the_new_maps_food() {
    assert_eq!(after_loading("..>..... ....*...", "--mod light_cycles").items("food"), []);
}

#[test]
fn a_map_that_is_loaded_at_the_start_gets_no_second_set_of_items() {
    let scene = Scene::field(30, 20, "food: 0");
    let rows = field().split_whitespace().map(|row| format!("{row:?}, ")).collect::<String>();
    scene.sandbox.write("loader.lua", format!("function on_start() board.load({{ {rows} }}) end"));
    let end = scene.play("--mod loader.lua --mod sokoban --mod gates --set gates.most=1 --ticks 0");
    assert_eq!([end.items("crate").len(), end.items("gate").len()], [2, 3]);
}
