//! Tests of the mods that add sprites, restrict movement, or make whole game modes.

use super::{Cell, Scene, distance};

/// Creates a level with one mod and no food but the map's. `top` is its first rows, and the rest
/// are empty.
fn scene(name: &str, top: &str, height: usize, fields: &str) -> Scene {
    let rows: Vec<_> = top.split_whitespace().collect();
    let bare = format!("{} ", ".".repeat(rows[0].len())).repeat(height - rows.len());
    Scene::new(&format!("{top} {bare}"), &format!("food: 0, mods: [{name:?}], {fields}"))
}

/// Adds a mod that runs after the level's own, and returns the option that loads it.
fn helper(scene: &Scene, code: &str) -> &'static str {
    scene.sandbox.write("helper.lua", code);
    "--mod helper.lua"
}

#[test]
fn the_endless_floor_has_no_rim_and_keeps_its_inner_walls() {
    let scene = scene("endless_floor", "####### #..>..# #...#.# #######", 4, "length: 1");
    let end = scene.play("--ticks 12");
    assert_eq!((end.state(), end.head(1)), ("running", (1, 1)));
    assert_eq!(scene.play("--moves .D").state(), "wall");
}

#[test]
fn the_endless_floor_shows_the_head_in_one_place_while_the_floor_goes_by() {
    let scene = scene("endless_floor", "..>.........", 9, "");
    let marks = "function on_draw()
        local x, y = snake.head()
        draw.cell(x, y, '#010203') draw.cell(7, 2, '#040506')
    end";
    let marks = helper(&scene, marks);
    let [early, late] = [2, 5].map(|ticks| {
        let pixels = scene.picture(&format!("{marks} --ticks {ticks}"));
        [[1, 2, 3], [4, 5, 6]].map(|color| pixels.chunks(3).position(|it| it == color).unwrap())
    });
    assert!(early[0] == late[0] && early[1] > late[1], "{early:?} {late:?}");
}

#[test]
fn two_worlds_trade_their_rocks_at_each_bite() {
    let scene = scene("two_worlds", "..>**...................", 24, "");
    let [day, night, again] = [0, 1, 2].map(|n| scene.play(&format!("--ticks {n}")).items("rock"));
    assert!(day.len() == 8 && night.len() >= 5, "{day:?} {night:?}");
    assert!(night.iter().all(|rock| !day.contains(rock) && distance(*rock, (3, 0)) > 3));
    assert!(again.len() >= 6 && again.iter().all(|rock| day.contains(rock)), "{again:?}");
}

const BITE: &str = "............ ............ ............ ...>*.......";

#[test]
fn a_bite_leaves_a_mine_that_is_armed_once_the_snake_is_clear() {
    let scene = scene("mines", BITE, 9, "length: 1");
    assert_eq!(scene.play("--ticks 3").items("mine"), []);
    assert_eq!(scene.play("--ticks 4").items("mine"), [(4, 3)]);
    assert_eq!(scene.play("--moves ....DLLLU").state(), "item");
}

#[test]
fn a_mine_that_is_brushed_blows_up_those_who_linger() {
    let scene = scene("mines", BITE, 9, "length: 1");
    let play = |moves| scene.play(&format!("--set mines.fuse=4 --moves ....DLL{moves}"));
    assert_eq!(play("LLUUR").state(), "mine");
    let fled = play("LLLLU");
    assert_eq!((fled.state(), fled.items("mine")), ("running", vec![]));
}

#[test]
fn no_mine_is_left_in_a_passage() {
    let scene = scene("mines", "############ ..>*........ ############", 3, "length: 1");
    assert_eq!(scene.play("--ticks 8").items("mine"), []);
}

#[test]
fn guarded_fruit_is_open_on_the_sides_that_have_no_shield() {
    let map = "......... ......... .>....*..";
    let scene = scene("guarded_fruit", map, 5, "length: 1");
    for sides in 1..=3 {
        let mut ends = [".....", "UR....D", "DR....U", "UR.....DL"].map(|moves| {
            let end = scene.play(&format!("--set guarded_fruit.sides={sides} --moves {moves}"));
            (end.score(1), end.state().to_owned())
        });
        ends.sort();
        assert!(ends[..sides].iter().all(|end| *end == (0, "shield".into())), "{ends:?}");
        assert!(ends[sides..].iter().all(|end| *end == (1, "running".into())), "{ends:?}");
    }
}

#[test]
fn a_shield_bumps_while_new_falls_when_old_and_yields_in_a_passage() {
    let open = |row| scene("guarded_fruit", &format!("............... {row}"), 3, "length: 1");
    let near = open(">.*............");
    let far = open(">...........*..");
    let passage = "######### >......*. #########";
    let passage = scene("guarded_fruit", passage, 3, "length: 3");
    let mut bumps = 0;
    for seed in 0..6 {
        let options = format!("--seed {seed} --set guarded_fruit.sides=3");
        let end = near.play(&format!("{options} --ticks 3"));
        assert_eq!(end.state(), "running");
        bumps += usize::from(end.head(1) == (1, 1));
        let old = far.play(&format!("{options} --set guarded_fruit.lifetime=10 --ticks 12"));
        assert_eq!([old.score(1), passage.play(&format!("{options} --ticks 7")).score(1)], [1, 1]);
    }
    assert!(bumps > 0);
}

#[test]
fn an_arrow_forces_the_next_head_once() {
    let scene = scene("arrows", "........ ........ ..>.....", 8, "length: 1");
    let head = |options: &str| scene.play(options).head(1);
    // Four turns make a square, and the snake is taken round it again whatever is pressed.
    assert_eq!(head("--moves .DLUR.."), (2, 3));
    assert_eq!(head("--moves .DLURU"), (3, 3));
    assert_eq!(head("--moves .DLUR....."), (4, 2));
    assert_eq!(head("--moves .DLUR. --set arrows.most=3"), (4, 2));
}

#[test]
fn an_arrow_forces_no_crash() {
    let scene = scene("arrows", "........ ........ ..>.....", 8, "length: 1");
    let wall = helper(&scene, "function on_tick(e) board.set_wall(3, 3, e.tick > 3) end");
    let end = scene.play(&format!("{wall} --moves .DLUR."));
    assert_eq!((end.state(), end.head(1)), ("running", (4, 2)));
}

const LANE: &str = "................ ................ ................ >...............";

#[test]
fn hedges_line_the_body_and_wither_with_the_tail() {
    let scene = scene("hedges", LANE, 8, "length: 6");
    let mut hedges = scene.play("--ticks 10").items("hedge");
    hedges.sort();
    assert_eq!(hedges, [(5, 2), (5, 4), (6, 2), (6, 4), (7, 2), (7, 4)]);
    let long = self::scene("hedges", LANE, 8, "length: 12");
    assert_eq!(long.play("--moves ..........DL..").state(), "item");
}

#[test]
fn hedges_spare_a_snake_that_is_filling_the_board() {
    let hedges = |length| {
        let scene = scene("hedges", LANE, 8, &format!("length: {length}, wrap: true"));
        let options = "--mod peaceful --set hedges.lifetime=2 --ticks 50";
        scene.play(options).items("hedge").len()
    };
    assert!(hedges(25) > 0 && hedges(40) == 0, "a fifth of this board is 25 cells");
}

#[test]
fn the_magnet_feeds_a_snake_that_passes_near() {
    let food = format!("{LANE} ................ ................ .......*........");
    let scene = scene("magnet", &food, 8, "");
    assert_eq!(scene.play("--ticks 4").items("food"), [(7, 6)]);
    assert_eq!(scene.play("--ticks 12").score(1), 1);
    assert_eq!(scene.play("--ticks 12 --set magnet.reach=2").items("food"), [(7, 6)]);
}

#[test]
fn a_gate_passes_and_pays_one_way_only() {
    let scene = scene("gates", LANE, 16, r#"length: 1, settings: { "gates.most": 1 }"#);
    let gate: Vec<Cell> = scene.play("--ticks 0").items("gate");
    assert_eq!(gate.len(), 3);
    let mut ends = vec![];
    for (dir, dx, dy) in [("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0)] {
        let mut before = gate[1];
        while gate.contains(&before) {
            before = (before.0 - dx, before.1 - dy);
        }
        let (x, y) = before;
        let code = format!("function on_start() snake.set_body({{{{x={x},y={y}}}}}, '{dir}') end");
        let end = scene.play(&format!("{} --ticks 1", helper(&scene, &code)));
        ends.push(format!("{} {} {}", end.state(), end.score(1), end.items("gate").len()));
    }
    ends.sort();
    assert_eq!(ends, ["item 0 3", "item 0 3", "item 0 3", "running 2 0"]);
}

#[test]
fn a_snake_crosses_itself_on_a_bridge_and_nowhere_else() {
    let scene = scene("bridges", BITE, 9, "length: 14");
    let end = scene.play("--moves ..DLU.");
    assert_eq!((end.state(), end.head(1), end.score(1)), ("running", (4, 2), 4));
    assert_eq!(scene.play("--moves ...DLU").state(), "self");
    let again = scene.play("--moves ..DLU..L.D.R..");
    assert_eq!(again.score(1), 4);
}
