//! Runs a level, its mods and inputs tick by tick.
