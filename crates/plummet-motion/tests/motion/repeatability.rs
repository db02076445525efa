use crate::{CANVAS, DT, grid};
use plummet_motion::{Cluster, Disk, DoublePendulum, ForceLayout, IkChain, IkSolver, NBody, Simd};

fn machines() -> impl Iterator<Item = (usize, Simd)> {
    [1, 2, 7].into_iter().flat_map(|threads| Simd::available().into_iter().map(move |simd| (threads, simd)))
}

fn galaxies() -> NBody {
    let mut system = NBody::disk(Disk::new(3000, [0.0, 0.0], 300.0)).unwrap();
    system.add_bodies(NBody::cluster(Cluster::new(1001, [200.0, 90.0], 80.0)).unwrap().bodies()).unwrap();
    system
}

// The hashes are pinned so that every platform's test run is compared with every other's.

#[test]
fn gravity_has_one_hash_at_any_thread_count_and_width() {
    for (threads, simd) in machines() {
        let mut system = galaxies();
        system.set_threads(threads).unwrap();
        system.set_simd(simd);
        (0..40).for_each(|_| system.step(DT).unwrap());
        assert_eq!(system.hash(), 16_183_521_385_362_997_826, "{threads} threads, {}", simd.name());
    }
}

#[test]
fn a_layout_has_one_hash_at_any_thread_count_and_width() {
    for (threads, simd) in machines() {
        let mut layout = ForceLayout::new(3969, grid(63), CANVAS).unwrap();
        (0..30).for_each(|node| layout.set_position(node, [0.0, 0.0]).unwrap());
        layout.set_threads(threads).unwrap();
        layout.set_simd(simd);
        (0..40).for_each(|_| layout.step());
        assert_eq!(layout.hash(), 11_731_979_471_076_299_597, "{threads} threads, {}", simd.name());
    }
}

#[test]
fn chains_and_pendulums_have_one_hash_on_any_platform() {
    let (mut pendulum, mut chain) = (DoublePendulum::default(), IkChain::new([0.0, 0.0], 12, 30.0).unwrap());
    chain.set_max_bend(0.5).unwrap();
    for step in 0..600 {
        pendulum.step(DT).unwrap();
        chain.set_solver(if step % 100 < 50 { IkSolver::Fabrik } else { IkSolver::Ccd });
        chain.reach(pendulum.bob2()).unwrap();
    }
    assert_eq!([pendulum.hash(), chain.hash()], [12_623_328_071_485_286_577, 16_619_367_967_894_865_427]);
}

#[test]
fn a_clone_goes_on_as_its_original_does() {
    let (mut system, mut layout) = (galaxies(), ForceLayout::new(900, grid(30), CANVAS).unwrap());
    let run = |system: &mut NBody, layout: &mut ForceLayout| {
        for _ in 0..10 {
            system.advance(0.7 * DT).unwrap();
            layout.step();
        }
        [system.hash(), layout.hash()]
    };
    run(&mut system, &mut layout);
    assert_eq!(run(&mut system.clone(), &mut layout.clone()), run(&mut system, &mut layout));
}

#[test]
fn uneven_frames_come_to_the_same_steps() {
    let (mut system, mut pendulum) = (galaxies(), DoublePendulum::default());
    let (mut even_system, mut even_pendulum) = (system.clone(), pendulum.clone());
    for (frame, steps) in [(0.4, 0), (2.3, 2), (0.5, 1), (100.0, 8)] {
        assert_eq!((system.advance(frame * DT), pendulum.advance(frame * DT)), (Ok(steps), Ok(steps)));
        (0..steps).for_each(|_| even_system.step(DT).and(even_pendulum.step(DT)).unwrap());
    }
    assert_eq!([system.hash(), pendulum.hash()], [even_system.hash(), even_pendulum.hash()]);
}
