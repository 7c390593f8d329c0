//! Shows a screen in a window or, failing that, in the terminal.

use super::output;
use crate::frontends::{Terminal, Window};
use crate::screens::{Context, Route, Shell};
use crate::store::Store;
use crate::text::Problem;
use crate::ui::{SystemClipboard, speakers};
use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};

pub enum FrontEnd {
    Window(Box<Window>),
    Terminal {
        /// Why no window could open. It is `None` if the user asked for the terminal.
        reason: Option<Problem>,
    },
}

impl FrontEnd {
    pub fn choose(wants_terminal: bool) -> Result<Self, Problem> {
        let no_terminal = Problem::error("--terminal needs a terminal for both input and output");
        let window = if wants_terminal { Err(no_terminal) } else { Window::open() };
        match window {
            Ok(window) => Ok(Self::Window(Box::new(window))),
            Err(problem) if Terminal::is_available() => {
                Ok(Self::Terminal { reason: if wants_terminal { None } else { Some(problem) } })
            }
            Err(problem) if wants_terminal => Err(problem),
            Err(problem) => Err(problem
                .note("there is no terminal to play in either")
                .note("`moonsnake run`, `verify` and `export` need neither")),
        }
    }

    pub fn run(self, store: Store, first: Route) -> Result<ExitCode, Problem> {
        let mut ctx = Context::new(store, speakers());
        ctx.is_terminal = matches!(self, Self::Terminal { .. });
        if let Self::Terminal { reason: Some(problem) } = &self {
            // The game covers the printed line, which shows again when it ends.
            output::err(format!("Playing in the terminal: {problem}"));
            ctx.notify(problem.to_string());
        }
        ctx.console = Arc::new(output::show_message);
        ctx.clipboard = Box::new(SystemClipboard::default());
        // Messages would corrupt the terminal's picture, so they are printed after the game has
        // ended.
        let (sender, held_back) = mpsc::channel();
        if ctx.is_terminal && std::io::stderr().is_terminal() {
            ctx.console = Arc::new(move |message| _ = sender.send(message));
        }
        let shell = Shell::new(ctx, first);
        let result = match self {
            Self::Window(window) => window.run(shell),
            Self::Terminal { .. } => Terminal::run(shell),
        };
        held_back.try_iter().for_each(output::show_message);
        result.map(|()| ExitCode::SUCCESS)
    }
}
