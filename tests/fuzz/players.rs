#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| nimd::fuzz_players(input));
