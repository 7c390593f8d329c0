//! The looks that a level can ask for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Night,
    Moss,
    Frost,
    Dusk,
    Ember,
    Silver,
}

impl Palette {
    pub const ALL: [Self; 6] =
        [Self::Night, Self::Moss, Self::Frost, Self::Dusk, Self::Ember, Self::Silver];

    /// As a level file has it.
    pub fn name(self) -> &'static str {
        ["night", "moss", "frost", "dusk", "ember", "silver"][self as usize]
    }
}
