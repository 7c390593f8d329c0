//! The gravity puzzle: its rules, and a solution for each of its levels.

use super::Scene;
use crate::campaign::{in_project, moves_of, names_in};
use crate::support::Sandbox;
use serde_json::json;

const SOLUTIONS: &str = "tests/fixtures/solutions";

fn levels() -> Vec<String> {
    let mut names = names_in("levels/moonfall", ".ron");
    names.retain(|name| name != "pack");
    names
}

fn puzzle(map: &str) -> Scene {
    Scene::new(map, r#"food: 0, turn_based: true, mods: ["moonfall"]"#)
}

#[test]
fn every_level_has_a_recorded_solution_that_still_wins() {
    let levels = levels();
    assert!(levels.len() >= 15);
    assert_eq!(names_in(SOLUTIONS, ".replay"), levels);
    let sandbox = Sandbox::new();
    for (number, level) in (1..).zip(levels) {
        assert!(level.starts_with(&format!("{number:02}_")), "{level} is not number {number}");
        let path = in_project(SOLUTIONS).join(format!("{level}.replay"));
        let recorded = sandbox.run_args(["verify", "--json", path.to_str().unwrap()]).ok().json();
        assert_eq!((&recorded["status"], &recorded["outcome"]), (&json!("ok"), &json!("won")));

        // A replay carries its own copy of the level and mod, so play its moves on the current
        // files instead.
        let moves = moves_of(&std::fs::read_to_string(path).unwrap());
        let today = sandbox
            .run(&format!("run moonfall/{level} --trial --moves {moves} --json"))
            .ok()
            .json();
        let ending = (&today["outcome"], &today["ticks"]);
        assert_eq!(ending, (&json!("won"), &json!(moves.len())), "{level}");
        assert_eq!(today["hash"], recorded["hash"], "{level}");

        // Each solution is a shortest one, and the gold target is exactly its length.
        let text = std::fs::read_to_string(in_project(&format!("levels/moonfall/{level}.ron")));
        assert!(text.unwrap().contains(&format!("gold: {},", moves.len())), "{level}");
    }
}

#[test]
fn every_level_begins_at_rest() {
    let sandbox = Sandbox::new();
    for level in levels() {
        let [start, later] = [0, 1]
            .map(|ticks| sandbox.run(&format!("run moonfall/{level} --ticks {ticks} --json")).ok());
        for part in ["snakes", "items"] {
            assert_eq!(start.json()[part], later.json()[part], "{level}");
        }
    }
}

#[test]
fn the_snake_falls_in_its_shape_once_no_segment_is_held() {
    let scene = puzzle("..>...e ###.... ....... ....... #######");
    assert_eq!(scene.play("--moves RR").body(1), [(4, 0), (3, 0), (2, 0)]);
    assert_eq!(scene.play("--moves RRD").body(1), [(4, 3), (4, 2), (3, 2)]);
}

#[test]
fn a_blocked_move_does_nothing() {
    // A wall, the edge, its own neck, no turn, the action key, and two rocks in a row.
    let scene = puzzle("..>rr.e #######");
    for moves in ["D", "U", "L", ".", "A", "R", "DULR"] {
        let end = scene.play(&format!("--moves {moves}"));
        assert_eq!(end.0["snakes"], scene.play("--ticks 0").0["snakes"], "{moves}");
        assert_eq!(end.items("rock"), [(3, 0), (4, 0)]);
    }
}

#[test]
fn thorns_and_the_bottom_of_the_board_lose() {
    assert_eq!(puzzle("..>x.e ######").play("--moves R").state(), "thorns");
    assert_eq!(puzzle("..>...e ###.... ....x.. #######").play("--moves RRR").state(), "thorns");
    assert_eq!(puzzle("..>...e ###.... .......").play("--moves RRR").state(), "fell");
    let beside = puzzle("..>...e ###x### #######").play("--moves RRRR");
    assert_eq!(beside.state(), "won");
}

#[test]
fn the_gate_opens_with_the_last_fruit_and_catches_a_falling_head() {
    let scene = puzzle("...... ..>e*. ######");
    assert_ne!(scene.play("--moves RR").state(), "won");
    assert_eq!(scene.play("--moves RRRULLD").state(), "won");
    assert_eq!(puzzle("..>... ###... .....e ...xxx").play("--moves RRR").state(), "won");
    assert_eq!(puzzle("..>... ###... ....e. ...xxx").play("--moves RRR").state(), "thorns");
}

#[test]
fn fruit_holds_the_snake_and_is_not_eaten_by_a_fall() {
    let end = puzzle("..>...e ###.... .....*. .......").play("--moves RRR");
    assert_eq!((end.head(1), end.items("food")), ((5, 1), vec![(5, 2)]));
}

#[test]
fn rocks_are_pushed_and_fall_onto_thorns_or_off_the_board() {
    let pushed = |map| puzzle(map).play("--moves R").items("rock");
    assert_eq!(pushed("..>r..e ####... ....... ....x.."), [(4, 2)]);
    assert_eq!(pushed("..>r..e ####... ......."), []);
}

#[test]
fn a_snake_and_the_rocks_on_it_fall_together() {
    let scene = puzzle("....r.e ....r.. ..>.*.. ###.... ....... #######");
    let end = scene.play("--moves RRRR");
    assert_eq!((end.head(1), end.items("rock")), ((6, 4), vec![(4, 2), (4, 3)]));
}

#[test]
fn a_cloud_melts_when_the_snake_has_left_it_but_not_under_a_rock() {
    let scene = puzzle("..>.....e ###c#####");
    assert_eq!(scene.play("--moves RRR").items("cloud"), [(3, 1)]);
    assert_eq!(scene.play("--moves RRRR").items("cloud"), []);
    assert_eq!(puzzle("..>.r.e ####c##").play("--moves R").items("cloud"), [(4, 1)]);
}
