//! A folder to run the binary in, with a user's folder of its own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Sandbox {
    root: tempfile::TempDir,
}

/// The result of one run of the binary.
#[derive(Debug)]
pub struct Run {
    /// The exit status, or `None` if a signal ended the process.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        // On macOS the temporary directory is behind a link, and a process sees its real path.
        let parent = std::env::temp_dir();
        let parent = if cfg!(unix) { parent.canonicalize().unwrap() } else { parent };
        Self { root: tempfile::tempdir_in(parent).unwrap() }
    }

    /// Resolves a path from the working folder, in which the user's folder is `home`. The result has
    /// the system's own separators, as the paths that the binary prints do.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join(name).components().collect()
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns a command that runs the binary here, with no display and no input. On Windows and
    /// macOS a window opens all the same, so give `--terminal` to a command that would play.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonsnake"));
        command.current_dir(self.root.path()).env("MOONSNAKE_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    }

    /// Runs the binary with the words of `line` as its arguments.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(line.split_whitespace())
    }

    pub fn run_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
        Run::of(self.command().args(args))
    }
}

impl Run {
    /// Runs `command` to its end. A panic in it fails the test.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let stdout = text(&output.stdout);
        let stderr = text(&output.stderr);
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Expects exit status 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0, &[])
    }

    /// Expects exit status 1, and each of `words` on standard error.
    #[track_caller]
    pub fn fails(self, words: &[&str]) -> Self {
        self.exits(1, words)
    }

    /// Expects an exit status, and each of `words` on standard error.
    #[track_caller]
    pub fn exits(self, code: i32, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no `{word}` in:\n{}", self.stderr);
        }
        self
    }

    /// Parses standard output, which must be one JSON value.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}
