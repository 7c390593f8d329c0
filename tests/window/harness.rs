//! A private X server and user's folder for each test, and the program running in them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The window's default size, so that it opens at the top left and fills the screen.
pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 720;
/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(40);

/// Polls until `attempt` returns a value. On a timeout, it fails with `what` in the message.
#[track_caller]
pub fn wait_for<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    poll(attempt).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < TIMEOUT => std::thread::sleep(Duration::from_millis(20)),
            result => return result,
        }
    }
}

pub struct Desktop {
    server: Child,
    window_manager: Option<Child>,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size(WIDTH, HEIGHT)
    }

    /// Pixels can be read only from a screen of the usual size.
    pub fn of_size(width: usize, height: usize) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("home")).unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"])
            .arg(format!("{width}x{height}x24"))
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb should be installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let desktop =
            Self { server, window_manager: None, display: format!(":{}", number.trim()), folder };
        // Move the mouse into a corner, so that it hovers over nothing.
        desktop.xdotool(&["mousemove", "0", "0"]);
        desktop
    }

    /// Starts a window manager, which most tests do without.
    pub fn start_window_manager(&mut self) {
        let mut command = Command::new("openbox");
        command.env("DISPLAY", &self.display).env("HOME", self.folder.path());
        let started = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.window_manager = Some(started.expect("openbox should be installed"));
        // It can miss a window that opens while it starts, so wait until it obeys a request.
        wait_until("the window manager", || {
            self.xdotool(&["set_num_desktops", "7"]);
            self.xdotool(&["get_num_desktops"]) == "7"
        });
    }

    /// Returns a path inside the user's folder.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join("home").join(relative)
    }

    /// Saves a file in the user's folder as editors do, by renaming it into place.
    pub fn write(&self, relative: &str, text: &str) -> PathBuf {
        let draft = self.folder.path().join("draft");
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &path).unwrap();
        path
    }

    /// Reads a file in the user's folder. Returns an empty string if it does not exist yet.
    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path("").join(relative)).unwrap_or_default()
    }

    /// Returns a command that runs the program on this display, with this user's folder, from that
    /// folder's parent.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonsnake"));
        command.args(args).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("DISPLAY", &self.display).env("MOONSNAKE_HOME", self.path(""));
        command
    }

    /// Starts the program, and waits until its window shows a screen and has the focus.
    pub fn launch(&self, args: &[&str]) -> App<'_> {
        self.launch_command(self.command(args))
    }

    pub fn launch_command(&self, mut command: Command) -> App<'_> {
        let search = ["search", "--onlyvisible", "--name", "^Moonsnake - "];
        let others = self.xdotool(&search);
        let (log, output) = tempfile::NamedTempFile::new_in(&self.folder).unwrap().keep().unwrap();
        let process = command.stdout(File::try_clone(&log).unwrap()).stderr(log).spawn().unwrap();
        let mut app = App { desktop: self, process, window: String::new(), output };
        app.window = wait_for("the window", || {
            assert!(app.process.try_wait().unwrap().is_none(), "it ended: {}", app.output());
            let windows = self.xdotool(&search);
            windows.lines().find(|id| !others.lines().any(|old| old == *id)).map(String::from)
        });
        app.focus();
        app
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool should be installed").stdout).trim().into()
    }

    /// Chooses the keyboard's layout, as `setxkbmap` names it.
    pub fn set_layout(&self, name: &str) {
        // The server takes on the layout of whichever keyboard was pressed last.
        self.xdotool(&["key", "shift"]);
        let status = Command::new("setxkbmap").arg(name).env("DISPLAY", &self.display).status();
        assert!(status.expect("setxkbmap should be installed").success());
    }

    /// Reads one pixel of the screen, which is much faster than a screenshot.
    pub fn pixel(&self, (x, y): (usize, usize)) -> u32 {
        let dump = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let from_end = (WIDTH * HEIGHT - (y * WIDTH + x)) * 4;
        let mut pixel = [0; 4];
        dump.read_exact_at(&mut pixel, dump.metadata().unwrap().len() - from_end as u64).unwrap();
        u32::from_ne_bytes(pixel) & 0xff_ffff
    }

    /// Reads the whole screen from the X window dump that the server keeps up to date.
    pub fn screenshot(&self) -> Picture {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = dump[dump.len() - WIDTH * HEIGHT * 4..].as_chunks();
        Picture(pixels.iter().map(|&pixel| u32::from_ne_bytes(pixel) & 0xff_ffff).collect())
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if let Some(manager) = &mut self.window_manager {
            let _ = manager.kill();
            let _ = manager.wait();
        }
        // SIGTERM lets the server remove its socket, which SIGKILL would not.
        signal(&self.server, libc::SIGTERM);
        let _ = self.server.wait();
    }
}

fn signal(process: &Child, signal: i32) {
    // SAFETY: `kill` touches no memory, and the id is that of our own child.
    unsafe { libc::kill(process.id() as i32, signal) };
}

/// The screen's pixels as `0xRRGGBB`, row by row.
#[derive(PartialEq)]
pub struct Picture(Vec<u32>);

impl Picture {
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.0[y * WIDTH + x]
    }

    /// How many pixels are exactly this colour.
    pub fn count(&self, color: u32) -> usize {
        self.0.iter().filter(|&&pixel| pixel == color).count()
    }
}

/// The running program, which is killed when this is dropped.
pub struct App<'a> {
    desktop: &'a Desktop,
    process: Child,
    pub window: String,
    output: PathBuf,
}

impl App<'_> {
    pub fn focus(&self) {
        self.desktop.xdotool(&["windowfocus", "--sync", &self.window]);
    }

    /// Presses keys in turn, by their X names or codes with spaces between: `"Down Return a 25"`.
    pub fn keys(&self, keys: &str) {
        self.desktop.xdotool(&["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    pub fn type_text(&self, text: &str) {
        self.desktop.xdotool(&["type", text]);
    }

    /// Clicks, and releases the button at once, like a tap on a touchpad.
    pub fn click(&self, at: (usize, usize)) {
        self.drag(at, at);
    }

    pub fn drag(&self, from: (usize, usize), to: (usize, usize)) {
        let (x1, y1) = from;
        let (x2, y2) = to;
        let script = format!("mousemove {x1} {y1} mousedown 1 mousemove {x2} {y2} mouseup 1");
        self.desktop.xdotool(&script.split(' ').collect::<Vec<_>>());
    }

    /// Asks the window to close, as a window manager's button does.
    pub fn close(&self) {
        use x11_dl::xlib;
        let x = xlib::Xlib::open().unwrap();
        let name = std::ffi::CString::new(&*self.desktop.display).unwrap();
        // SAFETY: the display is checked for null, and an event of zeros is a valid empty one.
        unsafe {
            let display = (x.XOpenDisplay)(name.as_ptr());
            assert!(!display.is_null());
            let atom = |name: &std::ffi::CStr| (x.XInternAtom)(display, name.as_ptr(), 0);
            let mut message: xlib::XClientMessageEvent = std::mem::zeroed();
            message.type_ = xlib::ClientMessage;
            message.format = 32;
            message.window = self.window.parse().unwrap();
            message.message_type = atom(c"WM_PROTOCOLS");
            message.data.set_long(0, atom(c"WM_DELETE_WINDOW") as _);
            (x.XSendEvent)(display, message.window, 0, 0, &mut message.into());
            (x.XCloseDisplay)(display);
        }
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowname", &self.window])
    }

    /// Waits until the window's title contains `part`.
    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        if poll(|| self.title().contains(part).then_some(())).is_none() {
            panic!("the title is {:?}, without {part:?}\n{}", self.title(), self.output());
        }
    }

    /// Returns all that the program has written to standard output and standard error.
    pub fn output(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn signal(&self, number: i32) {
        signal(&self.process, number);
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the program to end", || self.process.try_wait().unwrap())
    }
}

impl Drop for App<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
