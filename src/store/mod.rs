//! Finding, reading, writing and watching files.
