//! What a mod says about itself.

use crate::engine::Input;
use crate::level::settings::Setting;
use serde::{Deserialize, Serialize};

/// A mod's `mod` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub description: String,
    /// By key.
    pub settings: Vec<Setting>,
    /// The keys that it lists. The plain one may be among them.
    pub actions: Vec<Input>,
    /// The names of the mods that must load before it.
    pub requires: Vec<String>,
}
