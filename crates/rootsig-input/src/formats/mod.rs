//! An input's bytes, and the forms that they can have.

pub(crate) mod arrays;
mod foreign;
mod form;
mod input;
mod names;

pub use form::Form;
pub(crate) use form::{looks_like_host_code, skip_comments};
pub use input::Input;
pub(crate) use names::{is_name, split_name};
