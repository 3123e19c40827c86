//! Reading every form, and writing it back.
