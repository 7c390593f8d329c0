//! Lua: the sandbox, the API, hooks and bots.

mod settings;

pub use settings::{Manifest, Setting, SettingKind, Settings, Value};

#[unsafe(no_mangle)]
extern "C" fn moonsnake_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
