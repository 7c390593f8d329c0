//! Shaders, which paint the pixels of one operation.

use super::Rows;
use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

/// A shader must paint a pixel the same each time, whichever other pixels it is given with it.
pub trait Shader: Any + Send + Sync {
    fn paint(&self, rows: Rows);

    /// Whether another shader, which is not this very one, is sure to paint the same.
    fn equals(&self, _other: &dyn Shader) -> bool {
        false
    }
}

/// What can be the inputs of a [`shader`].
pub trait Inputs: PartialEq + Send + Sync + 'static {}

impl<T: PartialEq + Send + Sync + 'static> Inputs for T {}

/// Makes a shader from a function and its inputs. The function must not capture anything, which is
/// checked when it is compiled. So two shaders with one function and equal inputs paint the same, and
/// no input can be forgotten when frames are compared.
pub fn shader<I, F>(inputs: I, paint: F) -> Arc<dyn Shader>
where
    I: Inputs,
    F: Fn(&I, Rows) + Send + Sync + 'static,
{
    const { assert!(size_of::<F>() == 0, "pass what a shader needs as its inputs") };
    Arc::new(FunctionShader { inputs, paint })
}

struct FunctionShader<I, F> {
    inputs: I,
    paint: F,
}

impl<I: Inputs, F: Fn(&I, Rows) + Send + Sync + 'static> Shader for FunctionShader<I, F> {
    fn paint(&self, rows: Rows) {
        (self.paint)(&self.inputs, rows);
    }

    fn equals(&self, other: &dyn Shader) -> bool {
        let other: &dyn Any = other;
        other.downcast_ref::<Self>().is_some_and(|other| other.inputs == self.inputs)
    }
}

/// An `Arc` among a shader's inputs that is compared by its address, because what it points
/// to is large.
pub struct Shared<T>(pub Arc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
