use super::*;
use crate::text::Day;

#[test]
fn trials_days_and_other_games_have_a_tab_each_and_days_go_back_in_time() {
    let trial = LEVEL
        .replace("map:", "goal: Eat(1), trial: (seed: 7, gold: 1, silver: 2, bronze: 3), map:");
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/mine.ron", &trial);
        let [first, second] = [7, 8].map(|day| Request::daily(Day(day)));
        let games = [
            Request::new("mine"),
            second,
            first,
            Request { is_trial: true, ..Request::new("mine") },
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
        let game = Request::new("box");
        enter_score(ctx, &game, Score { replay: Some("first.replay".into()), ..score(9) });
        let (contest, entry) = enter_score(ctx, &game, score(4));
        assert_eq!(ctx.store.rename_score(&contest, &entry, "Named on an earlier visit"), None);
        Route::NameEntry(contest.into(), entry)
    });
    driver.type_text("Mm Gé");
    driver.keys("Enter");
    let scores = driver.store().hall_of_fame().value.tables.remove(0).scores;
    assert_eq!([&scores[0].player, &scores[1].player], ["Player", "Mm Gé"]);
    assert_eq!(saved(&driver), Preferences { player: "Mm Gé".into(), ..Preferences::default() });

    driver.keys("Enter");
    assert_eq!(driver.toast(), "gone.replay in Moonsnake's replays folder is gone");
    driver.write("replays/first.replay", &header(driver.store(), "box").to_text());
    driver.keys("Up Enter");
    reach(&mut driver, "Replay first");
}
