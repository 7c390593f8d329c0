//! The terminal front end, in a real pseudo-terminal.

use crate::support::Sandbox;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const LEVEL: &str = r#"(name: "Row", description: "Plain\u{1b}[2Jtext", map: ["..>.*....", ".........", "........."], food: 0, turn_based: true)"#;

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
}

fn spawn(
    sandbox: &Sandbox,
    line: &str,
) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_moonsnake"));
    command.args(line.split_whitespace());
    command.cwd(sandbox.path(""));
    command.env("MOONSNAKE_HOME", sandbox.path("home"));
    command.env("TERM", "xterm-256color");
    command.env_remove("DISPLAY");
    (pair.master, pair.slave.spawn_command(command).unwrap())
}

impl Terminal {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let (master, child) = spawn(sandbox, line);
        let parser = Arc::new(Mutex::new(vt100::Parser::default()));
        let mut output = master.try_clone_reader().unwrap();
        let fed = parser.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { child, keyboard: master.take_writer().unwrap(), master, parser }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    fn wait_until(&self, holds: impl Fn(&vt100::Screen) -> bool) {
        let start = Instant::now();
        while !holds(self.parser.lock().unwrap().screen()) {
            assert!(
                start.elapsed().as_secs() < 60,
                "{}",
                self.parser.lock().unwrap().screen().contents()
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        self.wait_until(|screen| screen.contents().contains(text));
    }

    #[track_caller]
    fn assert_restored(&mut self) {
        assert!(self.child.wait().unwrap().success());
        self.wait_until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        let untouched = native_pty_system().openpty(PtySize::default()).unwrap().master;
        assert_eq!(self.master.get_termios(), untouched.get_termios());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn a_question_stays_text_and_a_digit_answers_it() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox.write(
        "mine.lua",
        "function on_start() game.ask('How many?', { 'Ten\\27[2J', ('many '):rep(19), 'c', 'd' }) end
         function on_choice(e) snake.add_score(10 * e.index) end",
    );
    let mut terminal = Terminal::start(&sandbox, "play level.ron --terminal --mod mine.lua");
    terminal.wait_for("> 1. Ten");
    terminal.wait_for("[2J");
    terminal.wait_for("4. d");
    terminal.press("4d");
    terminal.wait_for("Score 40");
    terminal.press("z");
    terminal.wait_for("How many?");
}

#[test]
fn a_long_question_is_shown_to_its_end() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox
        .write("mine.lua", "game.ask('Once.\\n' .. ('word '):rep(170) .. 'Finis', { 'a', 'b' })");
    let terminal = Terminal::start(&sandbox, "play level.ron --terminal --mod mine.lua");
    terminal.wait_for("Finis");
    terminal.wait_for("2. b");
}

#[test]
fn it_plays_reloads_records_and_plays_back() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox.write("mine.lua", "function on_eat(e) print('yum') end");
    let mut terminal =
        Terminal::start(&sandbox, "play level.ron --terminal --mod mine.lua --record game.replay");
    terminal.wait_for("Row   Score 0");
    terminal.wait_for("[2Jtext");
    terminal.press("\x1b[CD");
    terminal.wait_for("Score 1");
    sandbox.write("mine.lua", "function on_eat(e) e.point = 7 end");
    terminal.wait_for("did you mean `points`");
    sandbox.write("mine.lua", "function on_eat(e) e.points = 7 end");
    terminal.wait_for("Score 7");
    terminal.press("sss");
    terminal.wait_for("Fell off the edge");
    terminal.press("q");
    terminal.assert_restored();
    terminal.wait_for("yum");
    assert!(
        sandbox
            .run("verify game.replay")
            .ok()
            .stdout
            .contains("ok; lost (edge) at tick 5, score 7")
    );

    let mut viewer = Terminal::start(&sandbox, "game.replay");
    viewer.wait_for("5 of 5 moves");
    viewer.wait_for("Verified");
    viewer.press("\x1b[D");
    viewer.wait_for("4 of 5 moves");
    viewer.press("\x1b");
    viewer.assert_restored();

    sandbox.run("export game.replay -o game.html").ok();
    for line in ["game.html", "replay game.html"] {
        Terminal::start(&sandbox, line).wait_for("Verified");
    }
}

#[test]
fn with_no_display_the_bare_command_plays_the_first_level_and_every_exit_restores() {
    let sandbox = Sandbox::new();
    for signal in [None, Some(libc::SIGTERM), Some(libc::SIGINT), Some(libc::SIGHUP)] {
        let mut terminal = Terminal::start(&sandbox, "");
        terminal.wait_for("(goal 0/");
        for (rows, cols) in [(1, 1), (5, 12), (24, 80)] {
            terminal.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
            std::thread::sleep(Duration::from_millis(40));
        }
        match signal {
            // SAFETY: `kill` touches no memory, and the id is that of our own child.
            Some(signal) => {
                _ = unsafe { libc::kill(terminal.child.process_id().unwrap() as i32, signal) }
            }
            None => terminal.press("\x03"),
        }
        terminal.assert_restored();
    }
}

#[test]
fn with_no_display_it_says_why_it_uses_the_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play box");
    terminal.wait_for("Score 0");
    terminal.press("q");
    terminal.assert_restored();
    terminal.wait_for("Playing in the terminal: cannot open a window: there is no display");
}

#[test]
fn keys_are_answered_while_a_mod_is_stuck_and_then_it_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox.write("slow.lua", crate::run::STUCK);
    let mut terminal =
        Terminal::start(&sandbox, "play level.ron --mod slow.lua --record game.replay");
    terminal.wait_for("Score 0");
    terminal.press("ddm");
    terminal.wait_until(|screen| {
        screen.contents().contains("Sound off") && !screen.contents().contains("error")
    });
    terminal.wait_for("in mod `slow`, on_tick, tick 2");
    sandbox.write("slow.lua", "function on_tick() snake.add_score(10) end");
    terminal.wait_for("Score 10");
    terminal.press("q");
    terminal.assert_restored();
    assert!(sandbox.run("verify game.replay").ok().stdout.contains("ok; running at tick 1"));
}

#[test]
fn closing_the_terminal_ends_the_game_and_its_recording() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    let (master, mut child) = spawn(&sandbox, "play level.ron --record game.replay");
    // No thread reads here, since one that did would hold the terminal open.
    let mut screen = master.try_clone_reader().unwrap();
    let mut read_until = |text: &str| {
        let mut seen = String::new();
        let mut bytes = [0; 4096];
        while !seen.contains(text) {
            let count = screen.read(&mut bytes).unwrap();
            assert!(count > 0, "it ended before {text}");
            seen += &String::from_utf8_lossy(&bytes[..count]);
        }
    };
    read_until("Start");
    // SAFETY: the terminal is open. Its own writer would type Ctrl-D when dropped.
    unsafe { libc::write(master.as_raw_fd().unwrap(), c"d".as_ptr().cast(), 1) };
    read_until("Restart");
    drop((screen, master));
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        assert!(start.elapsed().as_secs() < 60, "it is still running: {:?}", child.kill());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(sandbox.run("verify game.replay").ok().stdout.contains("ok; running at tick 1"));
}

#[test]
fn a_gif_shows_its_progress_and_is_never_lost_without_a_word() {
    let sandbox = Sandbox::new();
    let slow = r#"moonsnake replay 1
(rules: 1, seed: 0, players: 1, level: (map: ["..>..."], wrap: true, food: 0),
 mods: [Mod(name: "slow", source: "function on_tick() for i = 1, 1000000 do end end")])
10000000 action
"#;
    sandbox.write("slow.replay", slow);
    let mut terminal = Terminal::start(&sandbox, "replay slow.replay");
    terminal.wait_for("Take over");
    terminal.press("e");
    terminal.wait_for("Making a GIF: 0%  Backspace cancels");
    terminal.press("\x7f");
    terminal.wait_for("The GIF was cancelled");
    terminal.press("eq");
    terminal.wait_for("Wait for the GIF?");
    terminal.press("\x03");
    terminal.assert_restored();
    terminal.wait_for("the GIF of slow was cancelled at 0%");
}

#[test]
fn the_debugger_takes_a_typed_watch_and_jumps_to_its_change() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ron", LEVEL);
    sandbox.write("mine.lua", "local quota = 0 function on_eat() quota = quota + 1 end");
    sandbox.run("run level.ron --mod mine.lua --ticks 4 --record game.replay").ok();
    let mut terminal = Terminal::start(&sandbox, "replay game.replay --terminal");
    terminal.wait_for("4 of 4 moves");
    terminal.press("\x1bOR");
    terminal.wait_for("quota = 1");
    terminal.press("wquota * 7\r[");
    terminal.wait_for("2 of 4 moves");
    terminal.wait_for("quota * 7 = 7 (was 0;");
}
