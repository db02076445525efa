//! With `SOW=FOLDER`, it first starts a corpus there, of every sound section.
#![no_main]

use plummet_portable::FROZEN;
use plummet_portable::damage::{exercise, patched, sections};

fn sow(folder: &str) {
    for (world, (_, whole)) in (0u8..).zip(FROZEN) {
        for (section, (_, bytes)) in (0u8..).zip(sections(whole)) {
            std::fs::write(format!("{folder}/{world}-{section}"), [&[world, section][..], &bytes].concat()).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: std::env::var("SOW").iter().for_each(|folder| sow(folder)), |input: &[u8]| {
    _ = exercise(&patched(input));
});
