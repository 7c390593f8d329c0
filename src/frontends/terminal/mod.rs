//! The front end that shows games and replays in a terminal, through crossterm.

mod board;
mod buffer;
mod debugger;
mod figures;
mod keys;
mod lights;
mod paint;

use super::signals;
use crate::screens::Shell;
use crate::text::Problem;
use buffer::CharBuffer;
use crossterm::{cursor, event, execute, style, terminal};
use keys::TerminalAction;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(16);

static IS_IN_RAW_MODE: AtomicBool = AtomicBool::new(false);

/// Keeps the terminal in raw mode, and restores it when dropped or on a panic.
pub struct Terminal(());

impl Terminal {
    pub fn is_available() -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        io::stdout().is_terminal() && io::stdin().is_terminal() && !is_dumb
    }

    /// Returns when the last screen closes, on Ctrl-C, or on a signal to stop.
    pub fn run(mut shell: Shell) -> Result<(), Problem> {
        let stop = signals::stop_requested();
        let result = Self::enter().and_then(|_guard| Self::run_loop(&mut shell, &stop));
        // If the terminal has hung up, the user has left, and that is no error.
        result.or_else(|error| match Self::is_available() {
            false => Ok(()),
            true => Err(Problem::error(format!("cannot use the terminal: {error}"))),
        })
    }

    /// Switches to raw mode and the alternate screen.
    fn enter() -> io::Result<Self> {
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            earlier_hook(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_IN_RAW_MODE.store(true, Ordering::Relaxed);
        let guard = Self(());
        let screen = terminal::EnterAlternateScreen;
        let wrap = terminal::DisableLineWrap;
        execute!(io::stdout(), screen, wrap, cursor::Hide, event::EnableFocusChange)?;
        Ok(guard)
    }

    fn run_loop(shell: &mut Shell, stop: &AtomicBool) -> io::Result<()> {
        let mut shown = CharBuffer::default();
        let mut updated = Instant::now();
        let events = spawn_reader();
        while shell.is_open() && !stop.load(Ordering::Relaxed) && Self::is_available() {
            let wait = shell.next_update().map_or(FRAME, |wait| wait.min(FRAME));
            for event in events.recv_timeout(wait).into_iter().chain(events.try_iter()) {
                match keys::translate(event?, shell) {
                    TerminalAction::Quit => shell.quit(),
                    TerminalAction::Interrupt => return Ok(()),
                    TerminalAction::Redraw => {
                        shown = CharBuffer::default();
                        shell.ctx.redraw();
                    }
                    TerminalAction::Input(event) => {
                        let wanted_text = shell.wants_text();
                        shell.handle(event);
                        // Until its next update, the shell drops text as that of the key that opened
                        // the field. A terminal never sends both, so that text was really typed.
                        if !wanted_text && shell.wants_text() {
                            shell.update(Duration::ZERO);
                        }
                    }
                    TerminalAction::Nothing => {}
                }
            }
            let now = Instant::now();
            shell.update(now - std::mem::replace(&mut updated, now));
            if shell.needs_redraw()
                && let Some(game) = shell.game_view()
            {
                // A pseudo-terminal that was never given a size reports none.
                let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
                let screen = paint::lay_out(size.unwrap_or((80, 24)), &game, shell);
                let mut output = Vec::new();
                screen.write_over(&shown, &mut output)?;
                io::stdout().write_all(&output).and_then(|()| io::stdout().flush())?;
                shown = screen;
                shell.mark_drawn();
            }
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Reads events on a thread of their own, because crossterm blocks for good once the terminal has
/// hung up.
fn spawn_reader() -> Receiver<io::Result<event::Event>> {
    let (sender, events) = mpsc::sync_channel(64);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}

fn restore() {
    if IS_IN_RAW_MODE.swap(false, Ordering::Relaxed) {
        let wrap = terminal::EnableLineWrap;
        let screen = terminal::LeaveAlternateScreen;
        let focus = event::DisableFocusChange;
        // If the terminal has gone, there is nothing to restore.
        _ = execute!(io::stdout(), focus, style::ResetColor, wrap, cursor::Show, screen);
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dir;
    use crate::screens::Route;
    use crate::screens::testing::{Driver, write};
    use crate::store::LoadRequest;

    #[test]
    fn four_people_can_play_in_80_columns() {
        let mut driver = Driver::new(|ctx| {
            ctx.is_terminal = true;
            let rows = ["..>...", "......"].repeat(4);
            let level =
                format!("(name: \"A long name for a level\", map: {rows:?}, goal: Eat(20))");
            write(&ctx.store, "levels/four.ron", &level);
            Route::play(LoadRequest { players: 4, ..LoadRequest::new("four") })
        });
        driver.settle();
        let mut screen =
            paint::lay_out((80, 24), &driver.shell.game_view().unwrap(), &driver.shell);
        let mut row = |y| String::from_iter((0..80).map(|x| screen.at(x, y).unwrap().letter));
        assert!(row(0).contains("P1 0 (0/20)") && row(0).contains("P4 0 (0/20)"), "{}", row(0));
        assert_eq!(
            row(23).trim(),
            "WASD Player 1  IJKL Player 2  ↑←↓→ Player 3  8456 Player 4  Esc Quit"
        );

        let five = event::Event::Key(event::KeyCode::Char('5').into());
        if let TerminalAction::Input(event) = keys::translate(five, &driver.shell) {
            driver.shell.handle(event);
        }
        driver.shell.update(Duration::from_secs(2));
        driver.run_to(1);
        assert_eq!(driver.frame().snakes[3].motion.dir, Dir::Down);
    }
}
