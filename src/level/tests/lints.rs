use super::source;
use crate::level::{lint, parse};

/// Returns each problem in the form `error 2:3: message`. The map's rows start on line 2.
fn problems(rows: &str, fields: &str) -> Vec<String> {
    let source = source(&format!("Level({fields} map: [\n\"{}\"])", rows.replace('/', "\",\n\"")));
    let problems = lint(&parse(&source).unwrap(), &source);
    let severity = |is_error| if is_error { "error " } else { "warning " };
    problems.iter().map(|p| p.to_string().replace("a.ron:", severity(p.is_error()))).collect()
}

#[track_caller]
fn assert_problems(rows: &str, fields: &str, expected: &[&str]) {
    let found = problems(rows, fields);
    let all_match = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(all_match && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn a_room_is_sealed_only_if_no_player_has_any_way_in() {
    assert_problems("..>.#*.", "wrap: true,", &[]);
    assert_problems("..>1#1*", "", &[]);
    assert_problems("..>.#*<", "", &[]);
    assert_problems("..>.#..", "", &["warning 2:7: this sealed room of 2 cells"]);
}

#[test]
fn only_the_first_few_sealed_rooms_are_listed() {
    assert_eq!(problems("..>.#.#.#.#.#.", "").len(), 3);
}

#[test]
fn unreachable_food_is_an_error_when_it_stops_all_other_food() {
    let room = "warning 2:7: this sealed room";
    assert_problems("..>.#*", "", &[room, "error 2:7: this food is unreachable, so no new food"]);
    assert_problems("..>.#*", "food: 2,", &[room, "warning 2:7: this food is unreachable"]);
    assert_problems("..>.#*", "mods: [\"m\"],", &[room, "warning 2:7: this food"]);
}

#[test]
fn starts_with_nowhere_to_go_are_reported() {
    assert_problems("..>#/....", "", &["warning 2:4: player 1's start faces a wall"]);
    assert_problems(">.../...>", "", &["warning 3:5: player 2's start faces the edge"]);
    assert_problems("...>", "wrap: true,", &[]);
    assert_problems("#>#", "", &["error 2:3: player 1's start is walled in"]);
}

#[test]
fn a_map_may_have_four_starts() {
    assert_problems(">.>.>.v/.......", "", &[]);
    assert_problems(
        ">.>.>.v.v/.........",
        "",
        &["warning 2:10: the map has 5 starts, and only the first 4"],
    );
    assert_problems("..>...>.#>#", "", &["warning 2:11: player 3's start is walled in"]);
    assert_problems("..>...>.#>.", "goal: Length(8),", &[]);
}

#[test]
fn a_goal_is_reported_only_if_it_is_impossible() {
    for (fields, goal, most, reason) in [
        ("", "Eat", 5, "the snake can reach only 8 cells"),
        ("", "Score", 5, "the snake can reach only 8 cells"),
        ("", "Length", 8, "the snake can reach only 8 cells"),
        ("food: 0,", "Eat", 2, "there is food for only 2 bites"),
        ("food: 0,", "Length", 5, "there is food for only 2 bites"),
        ("", "Survive", 10_000_000, "a game stops at the limit"),
    ] {
        let check = |n, more: &str, expected: &[&str]| {
            assert_problems("..>*.*..", &format!("goal: {goal}({n}), {fields} {more}"), expected);
        };
        let message = format!("1:13: the goal {goal}({}) cannot be met: {reason}", most + 1);
        check(most, "", &[]);
        check(most + 1, "", &[&format!("error {message}")]);
        check(most + 1, "mods: [\"m\"],", &[&format!("warning {message}")]);
    }
}

#[test]
fn numbers_that_are_only_odd_are_warnings() {
    assert_problems(
        "..>.",
        "goal: Length(3),",
        &["warning 1:13: the goal Length(3) is met before"],
    );
    assert_problems(
        "..>.",
        "goal: Score(-1),",
        &["warning 1:13: the goal Score(-1) is met before"],
    );
    assert_problems("..>.", "food: 5,", &["warning 1:13: `food` is 5"]);
    assert_problems("..>.", "length: 5,", &["warning 1:15: `length` is more than the 4 cells"]);
}
