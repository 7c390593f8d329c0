//! One function of the API, with what the reference and editors say of it.

use crate::script::native::{Access, Call, CallResult, NativeFn};
use crate::script::version::Api;

pub struct Function {
    pub native: NativeFn,
    pub since: Api,
    /// `name: type` for each, as LuaLS writes them, joined by `, `.
    pub parameters: &'static str,
    pub results: &'static str,
    pub about: &'static str,
}

impl Function {
    pub const fn since(self, since: Api) -> Self {
        Self { since, ..self }
    }

    /// The names of its table and of itself.
    pub fn names(&self) -> (&'static str, &'static str) {
        self.native.name.split_once('.').unwrap_or_default()
    }
}

pub const fn function(
    access: Access,
    [name, parameters, results]: [&'static str; 3],
    about: &'static str,
    run: fn(&mut Call) -> CallResult,
) -> Function {
    Function { native: NativeFn { name, access, run }, since: Api::V1, parameters, results, about }
}
