//! The versions of the Lua API. Each function, hook and event field says which it came in.

use crate::engine::RulesVersion;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Api {
    V1 = 1,
    V2 = 2,
}

impl Api {
    /// The latest that a script may ask for under these rules.
    pub fn newest_in(rules: RulesVersion) -> Self {
        if rules == RulesVersion::V1 { Self::V1 } else { Self::V2 }
    }
}
