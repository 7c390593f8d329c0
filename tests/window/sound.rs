//! Listens to the program through a sound server of the test's own.

use crate::harness::{Desktop, wait_until};
use std::fs::{self, File};
use std::process::{Child, Command, Stdio};

/// A PulseAudio server with no hardware, and a recorder of what it plays. Dropping it kills both.
struct SoundServer([Child; 2]);

impl SoundServer {
    fn start(desktop: &Desktop) -> Self {
        let socket = desktop.path("pulse.socket");
        _ = fs::remove_file(&socket);
        let server = Command::new("pulseaudio")
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"])
            .args(["-L", "module-null-sink sink_name=test norewinds=1", "-L"])
            .arg(format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ))
            .env_clear()
            .env("HOME", desktop.path("pulse"))
            .env("PULSE_RUNTIME_PATH", desktop.path("pulse"))
            .stderr(Stdio::null())
            .spawn()
            .expect("pulseaudio should be installed");
        wait_until("the sound server", || socket.exists());
        let recorder = Command::new("parec")
            .args(["--device=test.monitor", "--format=s16le", "--latency-msec=50"])
            .env("PULSE_SERVER", address(desktop))
            .stdout(File::create(desktop.path("recording")).unwrap())
            .stderr(Stdio::null())
            .spawn()
            .expect("parec should be installed");
        Self([server, recorder])
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        for process in &mut self.0 {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

fn address(desktop: &Desktop) -> String {
    format!("unix:{}", desktop.path("pulse.socket").display())
}

fn has_heard_sound(desktop: &Desktop) -> bool {
    let recording = fs::read(desktop.path("recording")).unwrap();
    recording.as_chunks().0.iter().any(|&sample| i16::from_le_bytes(sample) > 1000)
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn music_returns_when_the_sound_server_restarts() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("pulse")).unwrap();
    desktop.write("scripts/hum.lua", "mod = { sounds = { a = { notes = 'a4' } } } game.music('a')");
    let server = SoundServer::start(&desktop);
    let mut command = desktop.command(&["play", "box", "--mod", "hum"]);
    command.env("PULSE_SERVER", address(&desktop));
    let _app = desktop.launch_command(command);
    wait_until("the music", || has_heard_sound(&desktop));
    drop(server);
    let _server = SoundServer::start(&desktop);
    wait_until("the music to return", || has_heard_sound(&desktop));
}
