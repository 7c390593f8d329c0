use serde::{Deserialize, Serialize};

/// The colour scheme that a level asks for. The theme turns it into actual colours.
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

    /// Returns the name that a level file uses for this palette.
    pub fn name(self) -> &'static str {
        ["night", "moss", "frost", "dusk", "ember", "silver"][self as usize]
    }
}
