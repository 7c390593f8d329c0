//! Screens, keys and sound, behind two front ends: a window and the terminal.
