//! Snapshots that are whole, damaged, of the other dimension, or short of their assets.

use super::*;

/// For a snapshot of a world with this unit, whose assets are all as they were.
pub fn restore(world: &mut World, snapshot: &Snapshot, unit: f32) {
    match snapshot.assets().count() {
        0 => world.restore(snapshot).unwrap(),
        _ => assert_eq!(world.restore_with(snapshot, |name| asset(name, unit)).unwrap(), []),
    }
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    one_of!(
        v,
        world.restore(&world.snapshot())?,
        world.restore(&damaged(&world.snapshot(), v)?)?,
        world.restore(&snapshot_of_the_other_dimension())?,
        world.roll_back(&world.checkpoint().clone()),
        restore_in_part(world.clone(), v)?,
        read(&world.snapshot(), v),
        pass_through_a_file(world, v)?,
    );
    Ok(())
}

fn damaged(snapshot: &Snapshot, v: &Values) -> Result<Snapshot> {
    let (mut bytes, place) = (snapshot.as_bytes().to_vec(), v.index(snapshot.as_bytes().len()));
    one_of!(v, bytes.truncate(place), bytes[place] ^= 1 << v.index(8), bytes.insert(place, 0));
    Snapshot::from_bytes(bytes)
}

/// On a copy, since its contacts begin anew.
fn restore_in_part(mut world: World, v: &Values) -> Result<()> {
    for _ in 0..3 {
        _ = v.collider_of(&world).and_then(|it| world.collider_mut(it)).map(|mut it| it.set_asset(Some(v.name())));
    }
    let stand_in = |name: &str| one_of!(v, None, asset(name, v.unit), v.shape().ok());
    let warnings = world.restore_with(&world.snapshot(), stand_in)?;
    v.glance(warnings.iter().map(AssetWarning::to_string).collect::<Vec<_>>());
    for _ in 0..12 {
        driver::assert_sound(&world);
        _ = if v.one_in(3) { world.step(DT) } else { calls::any(&mut world, v) };
    }
    Ok(())
}

fn read(snapshot: &Snapshot, v: &Values) {
    read!(v, snapshot, version, dimensions, time, hash, count(v.of(["bodies", ""])));
    v.see("counts", (snapshot, snapshot.counts().collect::<Vec<_>>()));
}

fn pass_through_a_file(world: &World, v: &Values) -> Result<()> {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(v.of(["", "missing", "missing", "\0"]));
    let path = folder.join(format!("fuzz-{DIMENSIONS}d-{}", std::process::id()));
    let (saved, loaded) = (world.save(&path), World::load(&path));
    _ = std::fs::remove_file(&path);
    assert_eq!(saved.and(loaded)?.hash(), world.hash());
    Ok(())
}
