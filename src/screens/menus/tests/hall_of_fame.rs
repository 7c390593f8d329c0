use super::*;
use crate::text::Day;

#[test]
fn trials_days_and_other_games_have_a_tab_each_and_days_go_back_in_time() {
    let trial = LEVEL
        .replace("map:", "goal: Eat(1), trial: (seed: 7, gold: 1, silver: 2, bronze: 3), map:");
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/mine.ron", &trial);
        let [first, second] = [7, 8].map(|day| LoadRequest::daily(Day(day)));
        let games = [
            LoadRequest::new("mine"),
            second,
            first,
            LoadRequest { is_trial: true, ..LoadRequest::new("mine") },
        ];
        games.iter().for_each(|game| _ = enter_score(ctx, game, score(1)));
        Route::HallOfFame
    });
    let mut seen = vec![driver.shell.status()];
    for key in ["Tab", "Right", "Tab"] {
        driver.keys(key);
        driver.draw();
        seen.push(driver.shell.status());
    }
    let tables =
        ["Trials, Meadow", "Daily games, Whirlpool", "Daily games, Box", "Free play, Meadow"];
    assert_eq!(seen, tables.map(|table| format!("Hall of fame - {table}")));
}

#[test]
fn a_fresh_entry_takes_the_name_typed_and_the_name_is_remembered() {
    let mut driver = Driver::new(|ctx| {
        let game = LoadRequest::new("box");
        enter_score(ctx, &game, HighScore { replay: Some("first.replay".into()), ..score(9) });
        let (leaderboard_key, entry) = enter_score(ctx, &game, score(4));
        assert_eq!(
            ctx.store.profile.rename_score(&leaderboard_key, &entry, "Named on an earlier visit"),
            None
        );
        Route::NameEntry(leaderboard_key.into(), entry, 0)
    });
    driver.type_text("Mm Gé");
    driver.keys("Enter");
    let scores = driver.store().profile.hall_of_fame().value.tables.remove(0).scores;
    assert_eq!([&scores[0].player, &scores[1].player], ["Player", "Mm Gé"]);
    assert_eq!(saved(&driver), Preferences { player: "Mm Gé".into(), ..Preferences::default() });

    driver.keys("Enter");
    assert_eq!(driver.toast(), "gone.replay in Moonsnake's replays folder is gone");
    driver.write("replays/first.replay", &header(driver.store(), "box").to_text());
    driver.keys("Up Enter");
    reach(&mut driver, "Replay first");
}

#[test]
fn a_score_from_another_window_leaves_a_name_being_typed_with_its_entry() {
    let game = LoadRequest::new("box");
    let mut driver = Driver::new(|ctx| {
        let (leaderboard_key, entry) = enter_score(ctx, &game, score(4));
        Route::NameEntry(leaderboard_key.into(), entry, 0)
    });
    driver.type_text("A");
    enter_score(&driver.shell.ctx, &game, score(9));
    enter_score(&driver.shell.ctx, &LoadRequest::daily(Day(1)), score(1));
    driver.draw();
    let before = driver.canvas.pixels();
    driver.wait_until(|driver| {
        driver.draw();
        driver.canvas.pixels() != before
    });
    driver.type_text("nn");
    driver.keys("Enter");
    let hall = driver.store().profile.hall_of_fame().value;
    let scores = hall.scores(&LeaderboardKey::of(&header(driver.store(), "box"), Pace::Normal));
    assert_eq!([&scores[0].player, &scores[1].player], ["Player", "Ann"]);
}

/// Plays a match in which only the second seat scores, and opens the name field of that record.
fn naming_the_second_seats_record() -> Driver {
    let lua = "function on_tick() snake.add_score(5, 2) game.win() end";
    let mut driver = crate::screens::testing::game("", lua, 2);
    driver.keys("Right");
    driver.await_card();
    driver.keys("H");
    assert!(driver.shell.wants_text());
    driver
}

#[test]
fn leaving_the_second_seats_record_unnamed_changes_no_name() {
    let mut driver = naming_the_second_seats_record();
    driver.keys("Esc");
    assert_eq!(saved(&driver), Preferences::default());
}

#[test]
fn a_name_typed_for_the_second_seats_record_goes_to_that_seat() {
    let mut driver = naming_the_second_seats_record();
    driver.type_text("Io");
    driver.keys("Enter Esc");
    assert_eq!(saved(&driver), Preferences { guests: vec!["Io".into()], ..Preferences::default() });
    let header = &driver.recordings()[0].0.header;
    assert_eq!([header.label(1), header.label(2)], ["Player 1", "Io"]);
}
