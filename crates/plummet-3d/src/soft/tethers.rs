//! The limit on stretch: each point stays within reach of its nearest pin (Kim, Chentanez and Müller-Fischer, "Long range
//! attachments", 2012).

use super::state::{Hold, Soft};
use plummet_core::store::NONE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Tether {
    pub point: u32,
    pub pin: u32,
    /// Along the edges at rest.
    pub length: f32,
}

/// By Dijkstra's search from all the pins at once.
pub fn find(soft: &Soft) -> Arc<[Tether]> {
    let edges = soft.whole.form.edges.iter();
    let mut ways: Vec<_> = edges.flat_map(|it| [0, 1].map(|end| (it.ends[end], it.ends[1 - end], it.length))).collect();
    ways.sort_unstable_by_key(|way| (way.0, way.1));
    let pins = soft.holds.iter().filter(|hold| !matches!(hold.1, Hold::Tie(..)));
    // The bits of a length are in the same order as the length.
    let mut open: BinaryHeap<_> = pins.map(|&(pin, _)| Reverse((0, pin, pin))).collect();
    let mut found = vec![Tether { point: NONE, pin: NONE, length: 0.0 }; soft.spots.len()];
    while let Some(Reverse((bits, point, pin))) = open.pop() {
        if found[point as usize].pin == NONE {
            let length = f32::from_bits(bits);
            found[point as usize] = Tether { point, pin, length };
            let onward = ways[ways.partition_point(|way| way.0 < point)..].iter().take_while(|way| way.0 == point);
            open.extend(onward.map(|&(_, next, further)| Reverse(((length + further).to_bits(), next, pin))));
        }
    }
    found.into_iter().filter(|tether| tether.point != tether.pin).collect()
}
