//! What a game or a replay sounds like: the effects of each tick, and the music.

use crate::audio::{GameSounds, Sound, built_in_names};
use crate::engine::Outcome;
use crate::frame::{Frame, GameEvent, SoundName};
use crate::runner::Session;
use crate::screens::Context;
use crate::ui::sound::{Soundtrack, SoundtrackState};
use std::sync::Arc;

pub(super) fn play_effects(frame: &Frame, sounds: &GameSounds, ctx: &mut Context) {
    let has_mod_sound = frame.events.iter().any(|event| matches!(event, GameEvent::Sound(_)));
    for event in &frame.events {
        match event {
            GameEvent::Sound(sound) => play_sound(sound, sounds, ctx),
            GameEvent::Ate { snake, .. } if frame.is_player(*snake) && !has_mod_sound => {
                play_game_sound("eat", sounds, ctx)
            }
            GameEvent::Died { snake, .. } if frame.is_player(*snake) => {
                play_game_sound("die", sounds, ctx)
            }
            _ => {}
        }
    }
    match frame.ending.outcome {
        Outcome::Won => play_game_sound("win", sounds, ctx),
        Outcome::Lost if frame.player_snakes().iter().any(|snake| snake.state.alive) => {
            play_game_sound("lose", sounds, ctx)
        }
        _ => {}
    }
}

/// Plays a sound that a mod asked for.
pub(super) fn play_sound(
    SoundName { name, caller }: &SoundName,
    sounds: &GameSounds,
    ctx: &mut Context,
) {
    match sounds.find(name, *caller) {
        Some(sound) => ctx.play_mod_effect(sound.clone()),
        None => ctx.play(name),
    }
}

/// Plays one of the game's own sounds, unless a mod has replaced it.
fn play_game_sound(name: &str, sounds: &GameSounds, ctx: &mut Context) {
    play_sound(&SoundName { name: name.into(), caller: 0 }, sounds, ctx);
}

/// Returns the music of the frame that a session shows. When the game is over the music waits,
/// unless it began in that last tick, as a victory tune does.
pub fn soundtrack(session: &Session, mut state: SoundtrackState) -> Soundtrack {
    let Some(frame) = session.frame() else { return Soundtrack::default() };
    let Some(music) = &frame.music else { return Soundtrack { music: None, state } };
    if frame.ending.is_over() && state != SoundtrackState::Paused {
        let is_final_tune = music.since == frame.tick && frame.ending.outcome != Outcome::Error;
        state = if is_final_tune { SoundtrackState::Playing } else { SoundtrackState::Ended };
    }
    let SoundName { name, caller } = &music.sound;
    let built_in = || built_in_names().find(|known| *known == &**name).map(Sound::built_in);
    let music = session.sounds().find(name, *caller).cloned().or_else(|| built_in().map(Arc::new));
    Soundtrack { music, state }
}
