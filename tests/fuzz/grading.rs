#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| nimd::fuzz_grading(input));
