//! The system's audio output, through miniaudio.

use maudio_sys::ffi::*;
use std::ffi::c_void;
use std::ptr;

/// Not JACK, which prints when it has no server, nor the null device, which would mix for nobody.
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

/// miniaudio's own thread uses both of these until the device is closed.
pub struct AudioDevice<Fill> {
    device: *mut ma_device,
    fill: *mut Fill,
}

impl<Fill: FnMut(&mut [f32]) + Send + 'static> AudioDevice<Fill> {
    /// `fill` is asked for one channel, at 48,000 samples a second.
    pub fn open(fill: Fill) -> Option<Self> {
        #[cfg(target_os = "linux")]
        hush_alsa();
        // SAFETY: a device of zeros is one that is not open, which `drop` allows for.
        unsafe {
            let device = Box::into_raw(Box::<ma_device>::new_zeroed().assume_init());
            let opened = Self { device, fill: Box::into_raw(Box::new(fill)) };
            let mut config = ma_device_config_init(ma_device_type_ma_device_type_playback);
            (config.playback.format, config.playback.channels) = (ma_format_ma_format_f32, 1);
            config.sampleRate = 48_000;
            config.dataCallback = Some(Self::ask);
            config.pUserData = opened.fill.cast();
            let (backends, count) = (BACKENDS.as_ptr(), BACKENDS.len() as u32);
            let result = ma_device_init_ex(backends, count, ptr::null(), &config, device);
            (result == ma_result_MA_SUCCESS).then_some(opened)
        }
    }

    pub fn set_playing(&mut self, on: bool) -> Option<()> {
        // SAFETY: the device is open.
        let result =
            unsafe { if on { ma_device_start(self.device) } else { ma_device_stop(self.device) } };
        (result == ma_result_MA_SUCCESS).then_some(())
    }

    unsafe extern "C" fn ask(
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
            ma_device_uninit(self.device);
            drop((Box::from_raw(self.device), Box::from_raw(self.fill)));
        }
    }
}

/// ALSA writes a dozen lines to standard error when there is no card. Giving it a handler stops
/// that, where redirecting standard error would lose other threads' messages too.
#[cfg(target_os = "linux")]
fn hush_alsa() {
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
