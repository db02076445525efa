//! The pinned hashes, the frozen snapshots, and what becomes of damaged ones.

mod damage;
mod frozen;

use plummet::d3::Simd;

#[test]
fn every_vector_width_gives_the_pinned_hashes() {
    for simd in Simd::available() {
        assert_eq!(plummet_portable::report(simd).unwrap(), include_str!("../../pins.txt"), "with {}", simd.name());
    }
}
