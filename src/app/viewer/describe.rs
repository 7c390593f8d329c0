//! What the viewer says about its replay.

use super::playback::{Motion, Playback};
use crate::app::stage::{Tone, Transport};
use crate::replay::Header;
use crate::runner::Status;

const INPUTS_SHOWN: usize = 5;

pub fn transport(playback: &Playback) -> Transport<'_> {
    let (session, tick) = (&playback.session, playback.tick());
    let pressed =
        &playback.log.presses[..playback.log.presses.partition_point(|press| press.tick <= tick)];
    let way = if playback.motion == Motion::Rewinding { "rewinding " } else { "" };
    Transport {
        tick,
        loaded: session.last_tick(),
        length: playback.length(),
        is_playing: playback.is_moving(),
        motion: format!("{way}{}x", playback.speed()),
        landmarks: session.landmarks(),
        presses: &pressed[pressed.len().saturating_sub(INPUTS_SHOWN)..],
        verdict: verdict(playback),
        about: about(session.header()),
    }
}

pub fn verdict(playback: &Playback) -> (Tone, String) {
    let share = u64::from(playback.session.last_tick()) * 100 / u64::from(playback.length().max(1));
    match playback.session.status() {
        Some(Status::Ok) => (Tone::Good, "Verified".into()),
        Some(Status::Incomplete) => (Tone::Plain, "Unfinished; matches so far".into()),
        Some(Status::Differs(tick)) => (Tone::Bad, format!("Differs at tick {tick}")),
        Some(Status::Error) => (Tone::Bad, "Cannot be played to its end".into()),
        None => (Tone::Plain, format!("Loading {share}%")),
    }
}

fn about(header: &Header) -> String {
    let names: Vec<&str> = header.mods.iter().map(|source| source.name.as_str()).collect();
    let parts = [
        Some(if names.is_empty() {
            "no mods".into()
        } else {
            format!("mods: {}", names.join(", "))
        }),
        header.bots().next().map(|bot| format!("bot: {bot}")),
        header.origin.reloaded.then(|| "reloaded".into()),
        header.origin.taken_over.then(|| "taken over".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join("; ")
}
