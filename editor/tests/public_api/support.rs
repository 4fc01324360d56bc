//! Compile-time assertions, and the other crates' names that the API mentions.

pub use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector2, Vector3},
        color::Color,
        pool::Handle,
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        variable::InheritableVariable,
        visitor::Visit,
    },
    gui::key::KeyBinding,
    plugin::Plugin,
    scene::{collider::BitMask, graph::Graph, node::Node},
    script::{constructor::ScriptConstructorContainer, ScriptMessagePayload, ScriptTrait},
};
pub use fyroxed_base::plugin::EditorPlugin;
pub use std::{
    convert::identity,
    error::Error,
    fmt::{Debug, Display},
    io,
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
    str::FromStr,
};
use strum::{ParseError, VariantNames};

/// Stands for a value that a game has.
pub fn any<T>() -> T {
    unreachable!("this code is only compiled")
}

pub fn is<T>(_: T) {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// The constants that deriving `Reflect` makes.
macro_rules! field_names {
    ($type:ty: $($name:ident),+) => {
        $(const _: &str = <$type>::$name;)+
    };
}

pub(crate) use {field_names, implements};

macro_rules! trait_alias {
    ($name:ident: $($bounds:tt)+) => {
        pub trait $name: $($bounds)+ {}
        impl<T: $($bounds)+> $name for T {}
    };
}

trait_alias!(Portable: Send + Sync + Unpin);
trait_alias!(PanicSafe: UnwindSafe + RefUnwindSafe);
trait_alias!(Setting: Clone + Debug + Default + Reflect + Visit);
trait_alias!(Choice: AsRef<str> + VariantNames + FromStr<Err = ParseError>
    + TryFrom<&'static str, Error = ParseError>);
