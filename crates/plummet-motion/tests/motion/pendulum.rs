use crate::DT;
use plummet_core::random::Random;
use plummet_motion::{DoublePendulum, Vec2};

/// The worst change of energy in a minute.
fn drift(mut pendulum: DoublePendulum, dt: f32) -> f64 {
    let start = pendulum.energy();
    let step = |_| {
        pendulum.step(dt).unwrap();
        (pendulum.energy() - start).abs()
    };
    (0..(60.0 / dt).round() as u32).map(step).fold(0.0, f64::max)
}

#[test]
fn the_energy_holds_within_a_thousandth_for_a_minute() {
    let pendulum = DoublePendulum::default();
    let height = -200.0 * (2.0 * 2.1f64.cos() + 2.5f64.cos());
    assert!((pendulum.energy() / (980.0 * height) - 1.0).abs() < 1e-6);
    for dt in [1.0 / 30.0, DT, 1.0 / 240.0] {
        assert!(drift(pendulum.clone(), dt) < 1e-3 * pendulum.energy());
    }
}

#[test]
fn so_does_that_of_short_and_lopsided_pendulums() {
    let mut random = Random::new(1);
    for _ in 0..8 {
        let lengths = [0; 2].map(|_| 10f32.powf(random.range(0.0, 2.5)));
        let mut pendulum = DoublePendulum::new(lengths, [0; 2].map(|_| random.range(2.0, 3.0))).unwrap();
        pendulum.set_masses([1.0, 10f32.powf(random.range(-2.0, 1.5))]).unwrap();
        assert!(drift(pendulum.clone(), DT) < 1e-3 * pendulum.energy(), "{pendulum:?}");
    }
}

#[test]
fn small_swings_have_the_periods_of_the_normal_modes() {
    for root in [2f32.sqrt(), -(2f32.sqrt())] {
        let mut pendulum = DoublePendulum::new([200.0; 2], [0.001, 0.001 * root]).unwrap();
        let rate = (980.0 / 200.0 * (2.0 - root)).sqrt();
        for step in 1..=600 {
            pendulum.step(DT).unwrap();
            let swing = 0.001 * (rate * DT * step as f32).cos();
            assert!(Vec2::from(pendulum.angles()).distance([swing, swing * root]) < 1e-6);
        }
    }
}

#[test]
fn angles_are_measured_from_straight_down() {
    let pendulum = DoublePendulum::new([30.0, 40.0], [0.0, std::f32::consts::FRAC_PI_2]).unwrap();
    assert!(pendulum.bob1().distance([0.0, 30.0]) < 1e-4 && pendulum.bob2().distance([40.0, 30.0]) < 1e-4);
}
