use plummet::{ErrorKind, Snapshot, d3};
use plummet_core::random::Random;
use plummet_portable::FROZEN;
use plummet_portable::damage::{exercise, joined, sealed, sections};

#[test]
fn every_truncation_and_flipped_byte_is_refused() {
    for (_, bytes) in FROZEN {
        for place in 0..bytes.len() {
            assert!(Snapshot::from_bytes(&bytes[..place]).is_err(), "cut at {place}");
            for flip in [1, 0x80, 0xFF] {
                let mut flipped = bytes.to_vec();
                flipped[place] ^= flip;
                assert!(Snapshot::from_bytes(flipped).is_err(), "byte {place} flipped by {flip}");
            }
        }
    }
}

#[test]
fn a_newer_version_and_another_kind_of_file_are_named() {
    let mut newer = FROZEN[0].1.to_vec();
    newer[8] = 200;
    let error = Snapshot::from_bytes(newer).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("version 200"), "{error}");
    assert!(Snapshot::from_bytes(&b"#usda 1.0\n"[..]).unwrap_err().to_string().contains("not a Plummet snapshot"));
}

#[test]
fn a_refused_snapshot_leaves_the_world_untouched() {
    let mut world = plummet_portable::solid::everything().unwrap();
    let (before, whole) = (world.snapshot(), sections(FROZEN[1].1));
    for i in 1..whole.len() {
        let (mut cut, mut doubled) = (whole.clone(), whole.clone());
        cut[i].1.pop();
        doubled.push(whole[i].clone());
        for damaged in [cut, doubled] {
            let snapshot = Snapshot::from_bytes(sealed(&joined(&damaged))).unwrap();
            assert_eq!(world.restore(&snapshot).unwrap_err().kind(), ErrorKind::InvalidFile);
        }
    }
    assert!(world.restore(&Snapshot::from_bytes(FROZEN[0].1).unwrap()).unwrap_err().to_string().contains("2D"));
    assert!(world.snapshot() == before);
}

#[test]
fn a_few_bytes_cannot_ask_for_much() {
    let mut greedy = sections(FROZEN[1].1);
    let shapes = &mut greedy.iter_mut().find(|(tag, _)| tag == b"SHAP").unwrap().1;
    // A ball, and then 39 compounds that each hold the shape before twice.
    let place = [[0; 24].as_slice(), &1f32.to_le_bytes(), &[0]].concat();
    *shapes = [&[40, 2][..], &1f32.to_le_bytes()].concat();
    (0..39).for_each(|last| shapes.extend([&[12, 2, last][..], &place, &[last], &place].concat()));
    let error = d3::World::new().restore(&Snapshot::from_bytes(sealed(&joined(&greedy))).unwrap()).unwrap_err();
    assert!(error.to_string().contains("more pieces"), "{error}");

    let bomb = [&b"HEAD\x01"[..], &(1u64 << 40).to_le_bytes(), &2u64.to_le_bytes(), &[3, 0]].concat();
    assert!(Snapshot::from_bytes(sealed(&bomb)).unwrap_err().to_string().contains("more than it can"));
}

/// Set `PLUMMET_FUZZ_SEEDS` for a longer search.
#[test]
fn nonsense_under_a_right_checksum_is_refused_or_harmless() {
    let seeds = std::env::var("PLUMMET_FUZZ_SEEDS").map_or(3000, |count| count.parse().expect("a count"));
    let (wholes, mut refused) = (FROZEN.map(|(_, bytes)| sections(bytes)), 0);
    let floats = [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, 1e5, 1e12, -1e30].map(f32::to_le_bytes);
    for seed in 0..seeds {
        let (mut random, mut damaged) = (Random::new(seed), wholes[seed as usize % wholes.len()].clone());
        let section = random.index(damaged.len());
        let bytes = &mut damaged[section].1;
        let place = random.index(bytes.len());
        match random.index(4) {
            0 => bytes[place] = random.index(12) as u8,
            1 => bytes[place] = random.bits() as u8,
            2 => drop(bytes.splice(place..=place, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
            _ => bytes[place..].iter_mut().zip(floats[random.index(floats.len())]).for_each(|(old, new)| *old = new),
        }
        let outcome = std::panic::catch_unwind(|| exercise(&sealed(&joined(&damaged))));
        refused += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")).is_err());
    }
    assert!((seeds / 4..seeds).contains(&refused), "{refused} are refused");
}
