#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| nimd::fuzzing::description(input));
