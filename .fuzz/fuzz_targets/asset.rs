#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| moonsnake::fuzzing::asset(bytes));
