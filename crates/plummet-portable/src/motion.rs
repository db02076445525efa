//! The systems that need no world.

use crate::{DT, STEPS};
use plummet::Result;
use plummet::d3::Simd;
use plummet::motion::{Disk, DoublePendulum, ForceLayout, IkChain, NBody};

pub fn hashes(simd: Simd) -> Result<[(&'static str, u64); 4]> {
    let (mut chain, mut pendulum) = (IkChain::new([0.0, 0.0], 12, 30.0)?, DoublePendulum::new([200.0; 2], [2.1, 2.5])?);
    let mut stars = NBody::disk(Disk::new(600, [0.0, 0.0], 300.0))?;
    let mut graph = ForceLayout::new(300, (1..300).map(|node| (node, node / 3)), [[0.0, 0.0], [900.0, 600.0]])?;
    chain.set_max_bend(0.5)?;
    stars.set_simd(simd);
    graph.set_simd(simd);
    for step in 0..STEPS {
        chain.reach([200.0 - 9.0 * step as f32, 120.0])?;
        pendulum.step(DT)?;
        stars.step(DT)?;
        graph.step();
    }
    Ok([("ik", chain.hash()), ("pendulum", pendulum.hash()), ("gravitation", stars.hash()), ("layout", graph.hash())])
}
