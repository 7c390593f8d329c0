//! A pack with its own cover, ending and locks, whose levels pass data on.

use crate::replay::Replay;
use crate::screens::testing::{Driver, PHONE, write};
use crate::screens::{Route, catalogue};
use crate::store::{LoadRequest, Store};
use crate::ui::{ClickTarget, Command};

/// Each coin scores, with those that were carried in. The third step wins.
const PURSE: &str = "local coins = game.carried().coins or 0
function on_eat() coins = coins + 1 end
function on_tick(e)
  snake.set_score(coins)
  if e.tick == 3 then game.win({ carry = { coins = coins } }) end
end";
const INFO: &str = r#"Pack(title: "The Tomb", author: "Its maker", introduction: "Go in.",
    ending: "You are out.", unlock_in_order: true)"#;

fn level(name: &str) -> String {
    let map = [format!("..>*..{}", ".".repeat(name.len())), "......".into()];
    format!(
        r#"(name: "{name}", map: {map:?}, food: 0, turn_based: true, goal: Custom("Leave"), mods: ["purse"])"#
    )
}

fn write_tomb(store: &Store) {
    for (file, name) in [("01", "Gate"), ("02", "Crypt"), ("03", "Stairs")] {
        write(store, &format!("levels/tomb/{file}.ron"), &level(name));
    }
    write(store, "levels/tomb/purse.lua", PURSE);
    write(store, "levels/tomb/pack.ron", INFO);
}

/// Opens the pack as a page or `play tomb` does.
fn tomb() -> Driver {
    Driver::new(|ctx| {
        write_tomb(&ctx.store);
        let pack = ctx.store.finder.find_pack("tomb".as_ref()).unwrap();
        catalogue::enter_pack(ctx, &pack, None).unwrap()
    })
}

impl Driver {
    fn win_by(&mut self, keys: &str) {
        self.settle();
        self.keys(keys);
        let card = self.await_card();
        assert!(card.starts_with("You win"), "{card}");
    }

    fn take_the_coin(&mut self) {
        self.win_by("Right Right Right");
    }

    fn carried_in(&mut self) -> String {
        self.settle();
        self.shell.header().unwrap().carry.to_string()
    }

    /// Starts the program again on the same files.
    fn reopened(&self, route: Route) -> Self {
        let home = self.store().files.home();
        Self::with_store(Store::at(home, home), |_| route)
    }

    fn carried_into(&self, level: &str) -> String {
        self.reopened(Route::play(LoadRequest::new(level))).carried_in()
    }

    fn await_title(&mut self, title: &str) {
        self.wait_until(|it| it.shell.title().ends_with(title));
    }
}

/// Wins the first level with its coin, and goes on to the second.
fn in_the_crypt() -> Driver {
    let mut driver = tomb();
    driver.keys("Enter");
    driver.take_the_coin();
    driver.keys("Enter");
    driver.await_title("Crypt (ready)");
    driver
}

#[test]
fn it_plays_from_its_cover_to_its_ending() {
    let mut driver = tomb();
    assert_eq!(driver.shell.status(), "The Tomb. by Its maker. Go in.");
    for _ in 0..3 {
        driver.keys("Enter");
        driver.take_the_coin();
    }
    assert_eq!(driver.frame().snakes[0].state.score, 3);
    driver.keys("Enter");
    assert_eq!(driver.shell.status(), "The end. The Tomb. You are out.");
    driver.keys("Enter");
    driver.await_title("The Tomb");
}

#[test]
fn a_level_starts_with_the_latest_win_of_the_one_before() {
    let driver = in_the_crypt();
    assert_eq!(driver.carried_into("tomb/02"), r#"{"coins":1}"#);
    assert_eq!(driver.carried_into("tomb/03"), "{}");
    driver.reopened(Route::play(LoadRequest::new("tomb/01"))).win_by("Down Right Right");
    assert_eq!(driver.carried_into("tomb/02"), r#"{"coins":0}"#);
}

#[test]
fn a_restart_an_undo_or_a_reload_begins_with_the_same_data() {
    let mut driver = in_the_crypt();
    driver.reopened(Route::play(LoadRequest::new("tomb/01"))).win_by("Down Right Right");
    driver.keys("Right Right");
    driver.await_tick(2);
    driver.keys("Z");
    driver.await_tick(1);
    assert_eq!(driver.frame().snakes[0].state.score, 2);
    driver.write("levels/tomb/purse.lua", &PURSE.replace("coins + 1", "coins + 10"));
    driver.wait_until(|it| it.frame().snakes[0].state.score == 11);
    driver.keys("R");
    driver.await_tick(0);
    assert_eq!(driver.carried_in(), r#"{"coins":1}"#);
}

#[test]
fn data_outlasts_an_edit_that_undoes_the_win_and_a_rename() {
    let edited = in_the_crypt();
    edited.write("levels/tomb/purse.lua", &PURSE.replace("e.tick == 3", "false"));
    assert_eq!(edited.carried_into("tomb/02"), r#"{"coins":1}"#);

    let renamed = in_the_crypt();
    let folder = renamed.store().files.home().join("levels");
    std::fs::rename(folder.join("tomb"), folder.join("grave")).unwrap();
    assert_eq!(renamed.carried_into("grave/02"), r#"{"coins":1}"#);
}

#[test]
fn a_record_is_rechecked_with_the_data_that_it_began_with() {
    let mut driver = in_the_crypt();
    driver.take_the_coin();
    let needs_coins = PURSE.replace("e.tick == 3", "e.tick == 3 and coins == 2");
    driver.write("levels/tomb/purse.lua", &needs_coins);
    driver.wait_until(|it| it.has_won("tomb/02"));
}

#[test]
fn a_race_with_other_data_leaves_the_players_own_alone() {
    let mut driver = in_the_crypt();
    driver.take_the_coin();
    let mut rich: Replay = driver.shell.replay().unwrap();
    rich.header.carry = crate::engine::Carry::parse(r#"{"coins": 50}"#).unwrap();
    let mut race = driver.reopened(Route::Race(rich.clone().into()));
    race.settle();
    race.keys("Right Right Right");
    race.await_card();
    assert_eq!(race.frame().snakes[0].state.score, 51);
    assert_eq!(driver.carried_into("tomb/03"), r#"{"coins":2}"#);
    assert_eq!(driver.reopened(Route::TakeOver(rich.into(), 1)).carried_in(), r#"{"coins":50}"#);
    let hall = driver.store().profile.hall_of_fame().value;
    let crypt = hall.tables.iter().filter(|it| it.leaderboard_key.level_id == "tomb/02");
    assert_eq!(Vec::from_iter(crypt.map(|table| table.scores.len())), [2]);
}

#[test]
fn the_picker_opens_one_level_past_the_last_win() {
    let driver = in_the_crypt();
    let mut picker = driver.reopened(Route::Levels);
    picker.await_title("Levels - Crypt");
    picker.keys("Down Enter");
    assert!(picker.toast().starts_with("This level is locked"));
    picker.keys("Up Enter");
    assert_eq!(picker.carried_in(), r#"{"coins":1}"#);
}

#[test]
fn a_match_offers_only_the_levels_that_are_open() {
    let driver = tomb();
    for (file, name) in [("02", "Crypt"), ("03", "Stairs")] {
        let for_two = level(name).replace(r#""......""#, r#""...>..""#);
        driver.write(&format!("levels/tomb/{file}.ron"), &for_two);
    }
    let offered = || {
        let levels = catalogue::for_matches(driver.store());
        ["Crypt", "Stairs"].map(|name| levels.iter().any(|level| level.name() == name))
    };
    assert_eq!(offered(), [false, false]);
    driver.reopened(Route::play(LoadRequest::new("tomb/01"))).take_the_coin();
    assert_eq!(offered(), [true, false]);
}

#[test]
fn the_picker_leads_through_the_introduction_and_to_the_cover() {
    let driver = tomb();
    let mut picker = driver.reopened(Route::Levels);
    picker.await_title("Levels - Gate");
    picker.click(ClickTarget::Command(Command::ShowCover));
    picker.await_title("The Tomb");
    picker.keys("Esc Enter");
    picker.await_title("The Tomb");
    picker.keys("Enter");
    picker.await_title("Gate (ready)");
    picker.keys("Esc");
    picker.await_title("Levels - Gate");
}

#[test]
fn a_long_introduction_has_pages() {
    let driver = tomb();
    driver.write("levels/tomb/pack.ron", &INFO.replace("Go in.", &"Sand and stone. ".repeat(100)));
    let mut phone = driver.reopened(Route::Introduction(LoadRequest::new("tomb/01")));
    phone.on(PHONE, (320, 568));
    let mut pages = 0;
    while phone.shell.title().ends_with("The Tomb") {
        phone.tap(ClickTarget::Command(Command::Confirm));
        pages += 1;
    }
    assert!((3..12).contains(&pages), "{pages}");
}

#[test]
fn a_terminal_shows_a_strangers_words_as_plain_text() {
    let driver = tomb();
    driver.write("levels/tomb/pack.ron", r#"(title: "A\u{1b}[2J", introduction: "B\u{7}\n\n  C")"#);
    let mut terminal = driver.reopened(Route::Introduction(LoadRequest::new("tomb/01")));
    let card = terminal.shell.game_view().unwrap().card.unwrap();
    assert_eq!(card.heading, "A\u{fffd}[2J");
    assert_eq!(Vec::from_iter(card.news.iter().map(|it| it.0.trim())), ["", "B\u{fffd}", "", "C"]);
    terminal.keys("Enter");
    terminal.await_title("Gate (ready)");
}

#[test]
fn a_backup_brings_back_the_cover_and_the_data() {
    let driver = in_the_crypt();
    let mut saving = driver.store().backups.start_saving().unwrap();
    let zip = std::iter::repeat_with(|| saving.step().unwrap()).flatten().next().unwrap().path;
    let other = Driver::at(Route::Options);
    let mut restoring = other.store().backups.start_restoring_file(&zip).unwrap();
    while restoring.step().is_none() {}
    assert_eq!(other.carried_into("tomb/02"), r#"{"coins":1}"#);
    let cover = other.reopened(Route::Introduction(LoadRequest::new("tomb/01")));
    assert_eq!(cover.shell.status(), "The Tomb. by Its maker. Go in.");
}

#[test]
fn a_built_in_level_that_arrives_is_installed_only_if_it_differs() {
    for (name, title) in [("undermoon", "Undermoon"), ("01_first_light", "First Light (ready)")] {
        for is_changed in [false, true] {
            let mut driver = Driver::new(|ctx| {
                let level = ctx.store.loader.find_level(name.as_ref()).unwrap();
                let (mut contents, _) = ctx.store.packs.build(name, &[level]).unwrap();
                contents.levels[0].level.author += if is_changed { "Me" } else { "" };
                catalogue::receive_pack(ctx, contents, "this page".as_ref()).unwrap()
            });
            assert_eq!(driver.toast().contains("is now among your levels"), is_changed);
            assert_eq!(driver.store().files.home().join("levels").exists(), is_changed);
            driver.await_title(title);
        }
    }
}
