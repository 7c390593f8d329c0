//! The `greedy` bot.

use super::Scene;

#[test]
fn it_takes_the_shortest_way_and_records_only_its_turns() {
    let scene = Scene::new("..>...... ......... ........*", "food: 0, goal: Eat(1)");
    let end = scene.play("--bot greedy --record game.replay");
    assert_eq!((end.state(), end.number("ticks")), ("won", 8));
    let replay = scene.sandbox.read("game.replay");
    let is_input = |line: &&str| ["up", "down", "left", "right"].iter().any(|d| line.ends_with(d));
    assert_eq!(replay.lines().filter(is_input).collect::<Vec<_>>(), ["1 down", "3 right"]);
}

#[test]
fn it_goes_round_solid_and_harmful_items() {
    let scene = Scene::new("..>.x..* ....x... ....x... ........", "food: 0, goal: Eat(1)");
    for hazard in ["solid = true", "points = -1", "grow = -1"] {
        let code = format!(
            "for _, cell in ipairs(board.marks('x')) do
              items.add(cell.x, cell.y, {{ kind = 'hazard', {hazard} }})
            end"
        );
        scene.sandbox.write("hazard.lua", code);
        let end = scene.play("--bot greedy --mod hazard.lua --ticks 11");
        assert_eq!((end.state(), end.items("hazard").len()), ("won", 3), "{hazard}");
    }
}

#[test]
fn it_leaves_food_in_a_dead_end_alone() {
    let scene = Scene::new(".....### ..>...*# .....###", "");
    let end = scene.play("--bot greedy --ticks 50");
    assert_eq!((end.state(), end.score(1)), ("running", 0));
}

#[test]
fn it_grows_long_on_an_open_board() {
    let scene = Scene::field(16, 12, "goal: Length(30)");
    assert_eq!(scene.play("--bot greedy --ticks 1000").state(), "won");
}

#[test]
fn it_crosses_a_big_board_with_or_without_a_wall_in_the_way() {
    for gap in ['.', '#'] {
        let open = ".".repeat(100);
        let map = format!("..>{} {open} {}{gap}{}* {open}", &open[3..], &open[..50], &open[52..]);
        let end = Scene::new(&map, "food: 0, goal: Eat(1)").play("--bot greedy --ticks 200");
        assert_eq!((end.state(), end.number("ticks")), ("won", 99));
    }
}
