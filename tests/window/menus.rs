//! The menus, by real keys and clicks.

use crate::harness::{App, Desktop, wait_until};

const LIGHT_BACKGROUND: u32 = 0xf3efe6;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_bot_plays_behind_the_title_and_two_keys_start_a_game() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    for _ in 0..5 {
        let before = desktop.screenshot();
        wait_until("the bot to move", || desktop.screenshot() != before);
    }
    app.keys("Return");
    app.wait_for_title("(ready)");
    app.keys("Up");
    wait_until("the snake to move", || !app.title().contains("(ready)"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_level_copied_in_can_be_clicked_and_played_without_a_restart() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Down Return");
    app.wait_for_title("Levels - ");
    app.keys("Left");
    desktop.write("levels/mine.ron", r#"Level(name: "Meadow", map: ["..>....*.."])"#);
    app.wait_for_title("Levels - Meadow");
    // The title changes once the row is drawn, so the row is there to be clicked.
    app.click((300, 110));
    app.wait_for_title("Meadow (ready)");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_name_a_theme_and_a_key_last_into_the_next_launch() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Up Up Up Return Return");
    app.type_text("Moon 9");
    app.keys("Return Down Down Right End Up Return Left Return o");
    wait_until("the key to be saved", || desktop.read("settings.json").contains("\"O\""));
    assert!(desktop.read("settings.json").contains("\"Moon 9\""));
    drop(app);

    let app = desktop.launch(&["play", "box", "--pace", "slow"]);
    app.wait_for_title("(ready)");
    wait_until("the light theme", || desktop.screenshot().count(LIGHT_BACKGROUND) > 10_000);
    app.keys("Right o");
    app.wait_for_title("(paused)");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_mod_that_never_finishes_loading_does_not_hold_up_the_picker() {
    let desktop = Desktop::new();
    desktop.write("scripts/aa.lua", "while true do end");
    let app = desktop.launch(&[]);
    app.keys("Up Up Up Left Return");
    app.wait_for_title("Mods - aa");
    app.keys("Down Return");
    wait_until("a mod to be chosen", || desktop.read("settings.json").contains("\"mods\": [\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_menu_fits_itself_to_a_small_window() {
    let desktop = Desktop::new();
    desktop.write("settings.json", r#"{"version": 1, "theme": "light"}"#);
    let app = desktop.launch(&[]);
    app.keys("Up Up Up Return");
    app.wait_for_title("Options");
    desktop.xdotool(&["windowsize", "--sync", &app.window, "480", "360"]);
    wait_until("the corner to be drawn", || {
        let picture = desktop.screenshot();
        picture.pixel(479, 359) == LIGHT_BACKGROUND && picture.pixel(481, 361) == 0
    });
    // The switch for sound, where a window of this size has it.
    app.click((426, 168));
    wait_until("the click", || desktop.read("settings.json").contains("\"sound\": false"));
}

/// Opens the replay browser with one recording in it.
fn library(desktop: &Desktop) -> App<'_> {
    desktop.write("replays/game.replay", include_str!("../../replays/bot_portals.replay"));
    let app = desktop.launch(&[]);
    app.keys("Up Up Left Return");
    app.wait_for_title("Replays - game");
    app
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_key_that_asks_for_a_name_is_not_typed_into_it() {
    let desktop = Desktop::new();
    let app = library(&desktop);
    app.keys("r");
    app.wait_for_title("Name this replay");
    app.type_text("My best");
    app.keys("Return");
    app.wait_for_title("Replays - My best");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_replay_copied_in_one_window_opens_in_another() {
    let desktop = Desktop::new();
    let friends = tempfile::TempDir::new().unwrap();
    let app = library(&desktop);
    // Keys are handled in order, so once the delete question appears, the copy has been made.
    app.keys("ctrl+c Delete");
    app.wait_for_title("Delete this replay?");

    let mut command = desktop.command(&[]);
    command.env("MOONSNAKE_HOME", friends.path());
    let friend = desktop.launch_command(command);
    friend.keys("Up Up Left Return");
    friend.wait_for_title("Replays - bot_");
    friend.keys("ctrl+v");
    friend.wait_for_title("verified");
    let kept = std::fs::read_dir(friends.path().join("replays")).unwrap().next().unwrap().unwrap();
    assert_eq!(desktop.read(kept.path()), desktop.read("replays/game.replay"));
}
