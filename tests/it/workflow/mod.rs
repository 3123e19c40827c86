//! Diagnostics where people work: settings, `check` over folders, and the editor.
