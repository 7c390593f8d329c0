//! Drives the binary's replay viewer in a pseudo-terminal, where its screen can be read as text.

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::process::Command;

pub struct Viewer {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
    parser: vt100::Parser,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Viewer {
    pub fn start(command: &Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap()));
        builder.env("TERM", "xterm-256color");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        Self {
            child: pair.slave.spawn_command(builder).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            output: pair.master.try_clone_reader().unwrap(),
            parser: vt100::Parser::default(),
            _terminal: pair.master,
        }
    }

    /// Sends keys, and waits until the screen shows `text`.
    pub fn press(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut bytes = [0; 4096];
        while !self.parser.screen().contents().contains(text) {
            let count = self.output.read(&mut bytes).unwrap();
            assert!(count > 0, "the viewer has closed");
            self.parser.process(&bytes[..count]);
        }
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
