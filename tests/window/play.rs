//! Playing with real keys: recording, reloading, and the way from the title to a replay.

use crate::harness::{Desktop, wait_until};

/// A turn-based level. Each key press is one tick, so a test knows the exact game.
pub const STEPWISE: &str = r#"(name: "Steps", food: 0, turn_based: true,
    map: ["............", "..>.*.......", "............", "............"])"#;

impl Desktop {
    /// Returns the output of `verify` for a file or folder in the user's folder.
    pub fn verify(&self, relative: &str) -> String {
        let output =
            self.command(&["verify", self.path(relative).to_str().unwrap()]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_question_is_answered_and_a_fatal_move_undone() {
    let desktop = Desktop::new();
    desktop.write("levels/steps.ron", STEPWISE);
    desktop.write(
        "scripts/mine.lua",
        "function on_start() game.ask('How many?', { 'Ten', 'Twenty' }) end
         function on_choice(e) snake.add_score(10 * e.index) end",
    );
    let app = desktop.launch(&["play", "steps", "--mod", "mine", "--record", "home/game.replay"]);
    app.wait_for_title("(question)");
    app.keys("2");
    app.wait_for_title("(ready)");
    app.keys("Up Up");
    app.wait_for_title("(game over)");
    app.keys("z Down Right");
    wait_until("the new move", || desktop.read("game.replay").ends_with("1 up\n2 right\n"));
    app.keys("Up");
    app.wait_for_title("(game over)");
    assert!(desktop.verify("game.replay").contains("ok; lost (edge) at tick 3, score 20"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_mod_saved_in_mid_game_changes_the_picture_and_the_recording_plays_back() {
    let desktop = Desktop::new();
    desktop.write("levels/steps.ron", STEPWISE);
    desktop.write("scripts/mine.lua", "function on_eat(e) end");
    let mut app =
        desktop.launch(&["play", "steps", "--mod", "mine", "--record", "home/game.replay"]);
    app.wait_for_title("Steps (ready)");
    app.keys("Right d shift+d space");
    wait_until("four inputs", || desktop.read("game.replay").ends_with("3 right\n4 action\n"));

    desktop.write("scripts/mine.lua", "function on_eat(e) e.point = 40 end");
    app.wait_for_title("(error)");
    assert!(app.output().contains("mine.lua:1"));
    desktop.write(
        "scripts/mine.lua",
        "function on_eat(e) e.points = 40 end function on_draw() draw.cell(0, 3, '#ff00ff') end",
    );
    app.wait_for_title("(paused)");
    wait_until("the mod's drawing", || desktop.screenshot().count(0xff00ff) > 500);

    app.keys("Down s Down");
    app.wait_for_title("(game over)");
    assert!(desktop.verify("game.replay").contains("ok; lost (edge) at tick 7, score 40"));
    app.keys("Escape");
    assert!(app.wait_for_exit().success());

    let viewer = desktop.launch(&["home/game.replay"]);
    viewer.wait_for_title("(tick 7; verified)");
    wait_until("the mod's drawing", || desktop.screenshot().count(0xff00ff) > 500);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_clock_runs_and_quick_turns_land_on_following_ticks() {
    let desktop = Desktop::new();
    let rows = format!("\"..>.......\",{}", "\".\",".repeat(9));
    desktop.write(
        "levels/open.ron",
        &format!("(map: [{rows}], wrap: true, food: 0, interval_ms: 500)"),
    );
    let mut app = desktop.launch(&["play", "open", "--record", "home/game.replay"]);
    app.wait_for_title("(ready)");
    app.keys("Right Down Left");
    wait_until("both turns", || desktop.read("game.replay").contains("1 right\n2 down\n3 left\n"));
    app.keys("p");
    app.wait_for_title("(paused)");
    app.keys("p");
    wait_until("a checkpoint", || desktop.read("game.replay").contains("\n8 check"));
    app.signal(libc::SIGTERM);
    assert!(app.wait_for_exit().success());
    assert!(desktop.verify("replays").contains("ok; running"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_killed_game_leaves_every_input_and_can_be_watched_while_it_runs() {
    let desktop = Desktop::new();
    desktop.write("levels/steps.ron", STEPWISE);
    let mut app = desktop.launch(&["play", "steps", "--record", "home/game.replay"]);
    app.wait_for_title("(ready)");
    let viewer = desktop.launch(&["replay", "home/game.replay"]);
    viewer.wait_for_title("(tick 0; unfinished");
    app.focus();
    app.keys("Right Right Down Right Up");
    viewer.wait_for_title("(tick 5; unfinished");
    app.signal(libc::SIGKILL);
    app.wait_for_exit();
    assert!(desktop.verify("replays").contains("incomplete; running at tick 5, score 1"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn from_the_title_through_a_game_to_the_hall_of_fame_and_its_replay() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Return");
    app.wait_for_title("(ready)");
    // The first level has food straight ahead, and then a wall.
    app.keys("Right");
    app.wait_for_title("(game over)");
    app.keys("h");
    app.wait_for_title("Hall of fame");
    app.type_text("Luna");
    app.keys("Return");
    wait_until("the name", || {
        std::fs::read_dir(desktop.path("")).unwrap().any(|file| {
            let name = file.unwrap().file_name();
            name.to_string_lossy().starts_with("scores") && desktop.read(name).contains("Luna")
        })
    });
    app.keys("Return");
    app.wait_for_title("; verified)");
}

/// A level that is won in one second by going straight ahead, and in no other way.
const DASH: &str = r#"(name: "Dash", map: ["..>....*.."], food: 0, goal: Eat(1), interval_ms: 200,
    trial: (seed: 7, gold: 0.9, silver: 1, bronze: 2))"#;
const SILVER: u32 = 0xc9cedb;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_trial_earns_a_medal_which_is_kept() {
    let desktop = Desktop::new();
    desktop.write("levels/dash.ron", DASH);
    let app = desktop.launch(&["play", "dash", "--trial"]);
    app.wait_for_title("Dash (ready)");
    assert_eq!(desktop.screenshot().count(SILVER), 0);
    app.keys("Right");
    app.wait_for_title("(won: silver medal)");
    wait_until("the medal", || desktop.screenshot().count(SILVER) > 20);
    assert!(desktop.read("scores.json").contains("\"time_ms\": 1000"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_race_is_lost_to_a_quicker_ghost_even_with_the_level_won() {
    let desktop = Desktop::new();
    desktop.write("levels/steps.ron", &STEPWISE.replace("food: 0", "food: 0, goal: Eat(1)"));
    let run = ["run", "steps", "--bot", "greedy", "--record", "home/bot.replay"];
    assert!(desktop.command(&run).output().unwrap().status.success());
    let app = desktop.launch(&["home/bot.replay"]);
    app.wait_for_title("; verified)");
    app.keys("g");
    app.wait_for_title("(ready)");
    app.keys("Down Right Right Up");
    app.wait_for_title("(won: the ghost wins)");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_match_of_four_is_played_to_its_end() {
    let desktop = Desktop::new();
    // A player who turns upwards reaches the fruit, and the others run off the edge.
    let map = r#"["..*...*...*...*.", "..>...>...>...>."]"#;
    desktop.write("levels/four.ron", &format!("(map: {map}, food: 0, goal: Eat(1))"));
    desktop.write("scripts/idle.lua", "function steer() end");
    desktop.write("settings.json", r#"{ "version": 1, "first_to": 2 }"#);
    let app = desktop.launch(&["play", "four", "--players", "4", "--bot", "idle"]);
    app.wait_for_title("(ready)");
    let rounds = [
        ("w", "player 1 wins the round"),
        ("Up", "player 3 wins the round"),
        ("w", "player 1 wins the match"),
    ];
    for (key, told) in rounds {
        app.keys("Return");
        app.wait_for_title("(get set)");
        app.keys(key);
        app.wait_for_title(told);
    }
    assert_eq!(desktop.verify("replays").matches("ok; won").count(), 3);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_given_days_game_is_the_one_that_run_plays() {
    let desktop = Desktop::new();
    let run = ["run", "--daily", "2026-03-14", "--ticks", "0", "--record", "home/run.replay"];
    assert!(desktop.command(&run).output().unwrap().status.success());
    let app = desktop.launch(&[
        "play",
        "--daily",
        "2026-03-14",
        "--pace",
        "fast",
        "--record",
        "home/day.replay",
    ]);
    app.wait_for_title("Daily game: ");
    app.wait_for_title("(ready)");
    app.keys("Up");
    wait_until("a checkpoint", || {
        desktop.read("day.replay").contains("\n8 check") || app.title().contains("(game over")
    });
    let header = |file| {
        let text = desktop.read(file).replace("Person(\"Player\")", "Person(\"\")");
        let text = text.replace("    pace: \"fast\",\n", "");
        text[..text.rfind(')').unwrap()].to_owned()
    };
    assert!(desktop.read("day.replay").contains("pace: \"fast\""));
    assert!(header("day.replay").contains("daily: \"2026-03-14\""));
    assert_eq!(header("day.replay"), header("run.replay"));
    assert!(desktop.verify("day.replay").contains("at tick"));
}
