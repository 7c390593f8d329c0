use super::errors::{assert_refused, with};
use super::source;
use crate::frame::Palette;
use crate::level::{Level, Measure, Medal, Trial, parse};

fn read(fields: &str) -> Level {
    parse(&source(&with(fields))).unwrap()
}

#[test]
fn the_goal_decides_the_measure_of_a_trial() {
    let falling = "gold: 4, silver: 5, bronze: 7";
    let rising = "gold: 7, silver: 5, bronze: 4";
    for (fields, figures, measure, targets) in [
        ("goal: Eat(1)", falling, Measure::Time, [7000, 5000, 4000]),
        (
            "goal: Score(1)",
            "gold: 1.001, silver: 4.35, bronze: 5",
            Measure::Time,
            [5000, 4350, 1001],
        ),
        ("goal: Eat(1), turn_based: true", falling, Measure::Moves, [7, 5, 4]),
        ("turn_based: true", falling, Measure::Moves, [7, 5, 4]),
        ("turn_based: true", rising, Measure::Score, [4, 5, 7]),
        ("goal: Survive(9)", rising, Measure::Score, [4, 5, 7]),
        ("goal: Endless", "gold: 4, silver: 4, bronze: 4", Measure::Score, [4, 4, 4]),
    ] {
        let line = format!("trial: (seed: {}, {figures})", u64::MAX);
        let level = read(&format!("{line}, {fields}"));
        assert_eq!(level.trial, Some(Trial { seed: u64::MAX, measure, targets }), "{fields}");
        assert!(level.to_ron().contains(&line), "{}", level.to_ron());
        assert_eq!(parse(&source(&level.to_ron())), Ok(level));
    }
}

#[test]
fn meeting_a_target_exactly_earns_its_medal() {
    let [bronze, silver, gold] = Medal::ALL.map(Some);
    let time = Trial { seed: 0, measure: Measure::Time, targets: [70, 50, 40] };
    assert_eq!(
        [71, 70, 51, 50, 41, 40].map(|it| time.medal(it)),
        [None, bronze, bronze, silver, silver, gold]
    );
    let score = Trial { measure: Measure::Score, targets: [40, 50, 70], ..time };
    assert_eq!([39, 40, 69, 70].map(|it| score.medal(it)), [None, bronze, silver, gold]);
}

#[test]
fn a_target_shows_a_tenth_only_if_it_has_one() {
    let trial = Trial { seed: 0, measure: Measure::Time, targets: [65_000, 50_000, 41_500] };
    assert_eq!(Medal::ALL.map(|it| trial.show_target(it)), ["1:05", "50 s", "41.5 s"]);
}

#[test]
fn an_invalid_target_is_reported_on_its_own_line() {
    let timed = "goal: Eat(1)";
    let scored = "goal: Endless";
    for (fields, [gold, silver, bronze], expected) in [
        (timed, ["6", "5", "7"], "3:7: `gold` is easier than `silver`: here fewer seconds win"),
        (timed, ["4", "8", "7"], "4:9: `silver` is easier than `bronze`"),
        (scored, ["4", "5", "5"], "3:7: `gold` is easier than `silver`: here more points win"),
        (scored, ["7.5", "5", "4"], "3:7: here `gold` takes whole points"),
        (timed, ["-1", "5", "7"], "3:7: here `gold` takes seconds"),
        (timed, ["NaN", "5", "7"], "3:7: here `gold` takes seconds"),
        (timed, ["4", "5", "1e13"], "5:9: here `bronze` takes seconds"),
        (timed, ["4", "\"5\"", "7"], "4:9: expected"),
        (timed, ["4", "5s", "7"], "4:10: expected"),
        (timed, ["4", "5", "1:10"], "5:10: expected"),
        (timed, ["4,5", "5", "7"], "3:9: "),
    ] {
        let figures = format!("\ngold: {gold},\nsilver: {silver},\nbronze: {bronze}");
        assert_refused(&with(&format!("{fields}, trial: (seed: 1,{figures})")), expected);
    }
}

#[test]
fn a_mistake_in_a_trial_or_a_palette_is_reported_at_its_position() {
    for (fields, expected) in [
        ("trial: (seed: 1, glod: 1)", "2:18: unknown name `glod`; did you mean `gold`?"),
        ("trial: (gold: 1, silver: 1, bronze: 1)", "`seed`"),
        ("trial: (seed: -1, gold: 1, silver: 1, bronze: 1)", "2:1"),
        ("trial: 7", "2:8: expected"),
        ("palette: \"embre\"", "2:10: unknown palette `embre`; did you mean `ember`?"),
        ("palette: ember", "2:10: expected a text"),
    ] {
        assert_refused(&with(fields), expected);
    }
}

#[test]
fn a_palette_is_read_in_any_letter_case() {
    let level = read("palette: \"Ember\"");
    assert_eq!(level.palette, Palette::Ember);
    assert!(level.to_ron().contains("palette: \"ember\""));
}

#[test]
fn the_default_palette_is_not_written() {
    assert_eq!(read("palette: \"night\"").to_ron(), read("").to_ron());
}

#[test]
fn the_times_shown_agree_with_the_medal() {
    let number = |text: String| text.trim_end_matches(" s").parse::<f64>().unwrap();
    for targets in [[3000, 2000, 420], [2050, 1000, 500], [1001, 900, 5], [3000, 2000, 500]] {
        let trial = Trial { seed: 0, measure: Measure::Time, targets };
        for (time, medal) in (0..3100).flat_map(|time| Medal::ALL.map(|medal| (time, medal))) {
            let reads_as_earned = number(trial.show(time)) <= number(trial.show_target(medal));
            assert_eq!(reads_as_earned, trial.medal(time) >= Some(medal), "{time} in {targets:?}");
        }
    }
}

#[test]
fn a_custom_goal_has_medals_for_time_or_moves() {
    let read = |fields: &str| {
        let text =
            format!("(map: [\">.\"], {fields}, trial: (seed: 1, gold: 1, silver: 2, bronze: 3))");
        crate::level::parse(&crate::text::Source::new("a", "a.ron", &text))
    };
    let measure = |fields| read(fields).unwrap().trial.unwrap().measure;
    assert_eq!(measure(r#"goal: Custom("Leave")"#), Measure::Time);
    assert_eq!(measure(r#"goal: Custom("Leave"), turn_based: true"#), Measure::Moves);
    assert!(read("food: 0").unwrap_err().notes[0].contains("goal: Custom("));
    assert!(read(r#"goal: Custom(" ")"#).unwrap_err().message.contains("1 to 200 characters"));
}
