//! The system's audio output, through miniaudio.

use crate::audio::SAMPLE_RATE;
use maudio_sys::ffi::*;
use std::ffi::c_void;
use std::ptr;

/// JACK is left out because it prints errors when it has no server, and the null backend because it
/// would mix sound that nobody hears.
const BACKENDS: [ma_backend; 9] = [
    ma_backend_ma_backend_wasapi,
    ma_backend_ma_backend_dsound,
    ma_backend_ma_backend_winmm,
    ma_backend_ma_backend_coreaudio,
    ma_backend_ma_backend_sndio,
    ma_backend_ma_backend_audio4,
    ma_backend_ma_backend_oss,
    ma_backend_ma_backend_pulseaudio,
    ma_backend_ma_backend_alsa,
];

/// An open playback device. miniaudio's audio thread uses both pointers until it is dropped.
pub struct AudioDevice<Fill> {
    device: *mut ma_device,
    fill: *mut Fill,
}

impl<Fill: FnMut(&mut [f32]) + Send + 'static> AudioDevice<Fill> {
    /// Opens the default device, and starts calling `fill`, which must write mono samples.
    pub fn start(fill: Fill) -> Option<Self> {
        #[cfg(target_os = "linux")]
        silence_alsa();
        // SAFETY: a device of zeros is one that is not open, which `drop` allows for.
        unsafe {
            let device = Box::into_raw(Box::<ma_device>::new_zeroed().assume_init());
            let opened = Self { device, fill: Box::into_raw(Box::new(fill)) };
            let mut config = ma_device_config_init(ma_device_type_ma_device_type_playback);
            config.playback.format = ma_format_ma_format_f32;
            config.playback.channels = 1;
            config.sampleRate = SAMPLE_RATE;
            config.dataCallback = Some(Self::data_callback);
            config.pUserData = opened.fill.cast();
            let count = BACKENDS.len() as u32;
            let result = ma_device_init_ex(BACKENDS.as_ptr(), count, ptr::null(), &config, device);
            let is_playing =
                result == ma_result_MA_SUCCESS && ma_device_start(device) == ma_result_MA_SUCCESS;
            is_playing.then_some(opened)
        }
    }

    unsafe extern "C" fn data_callback(
        device: *mut ma_device,
        out: *mut c_void,
        _: *const c_void,
        count: u32,
    ) {
        // SAFETY: miniaudio makes one call at a time, with that many samples of silence.
        unsafe {
            let fill = &mut *(*device).pUserData.cast::<Fill>();
            fill(std::slice::from_raw_parts_mut(out.cast(), count as usize));
        }
    }
}

impl<Fill> Drop for AudioDevice<Fill> {
    fn drop(&mut self) {
        // SAFETY: both came from boxes, and closing waits for miniaudio's thread.
        unsafe {
            // Closing alone does not wake that thread, so it would wait for ever on a sound server
            // that has gone.
            ma_device_stop(self.device);
            ma_device_uninit(self.device);
            drop((Box::from_raw(self.device), Box::from_raw(self.fill)));
        }
    }
}

/// Installs an empty error handler in ALSA, which otherwise prints a dozen lines when there is no
/// sound card. Redirecting standard error instead would lose other threads' messages.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int};
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {
    }
    // SAFETY: the symbol has this signature in every ALSA release. The handler is called with
    // further, variadic arguments, which the caller cleans up. The library is never unloaded.
    unsafe {
        let alsa = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_NOW);
        if alsa.is_null() {
            return;
        }
        let set = libc::dlsym(alsa, c"snd_lib_error_set_handler".as_ptr());
        if !set.is_null() {
            std::mem::transmute::<*mut c_void, extern "C" fn(Handler) -> c_int>(set)(ignore);
        }
    }
}
