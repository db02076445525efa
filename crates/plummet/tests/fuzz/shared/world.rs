//! Calls on a world as a whole: its settings, its groups, its events and its debug lines.

use super::*;

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    match v.index(100) {
        0..30 => change_settings(world, v),
        30..70 => change_groups(world, v),
        70..78 => read(world, v),
        78..92 => read_events(world, v),
        92..96 => read_debug_lines(world, v),
        96..99 => change_workers(world, v),
        _ => {
            world.clear();
            Ok(())
        }
    }
}

fn change_settings(world: &mut World, v: &Values) -> Result<()> {
    one_of!(
        v,
        world.set_gravity(Vector::Y * -v.length(15.0))?,
        world.set_gravity(v.vector(10.0))?,
        world.set_drag(v.size(0.5))?,
        world.set_restitution(v.share())?,
        world.set_substeps(v.flag().then(|| v.count(1 + v.index(9)) as u32))?,
        world.set_sleeping(!v.one_in(3)),
        world.set_fixed_step(v.size(0.03))?,
        world.set_max_steps(v.count(1 + v.index(8)) as u32)?,
        world.set_persisted_contacts(v.flag()),
        v.keep(world.set_ground(v.signed(0.5 * v.unit).into())?),
    );
    Ok(())
}

fn change_workers(world: &mut World, v: &Values) -> Result<()> {
    let simd = v.pick(Simd::available()).unwrap();
    one_of!(v, world.set_threads(v.count(v.index(3)))?, world.set_simd(simd));
    assert!(world.threads() > 0 && Simd::named(world.simd().name()).is_ok());
    Ok(())
}

fn change_groups(world: &mut World, v: &Values) -> Result<()> {
    one_of!(
        v,
        world.ignore_collisions(v.group(), v.group()),
        world.allow_collisions(v.group(), v.group()),
        world.rename_group(v.group(), v.group()),
        world.remove_group(v.group()),
        world.set_bodies_ignored(v.body_of(world)?, v.body_of(world)?, v.flag()),
        world.set_colliders_ignored(v.collider_of(world)?, v.collider_of(world)?, v.flag()),
    )
}

fn read(world: &World, v: &Values) -> Result<()> {
    read!(v, world, gravity, drag, restitution, substeps, sleeping, fixed_step, max_steps, persisted_contacts);
    read!(v, world, time, steps, overflows, hash, counts, ground, groups_collide(v.group(), v.group()));
    v.see("groups", (world.groups().collect::<Vec<_>>(), world.ignored_groups().collect::<Vec<_>>()));
    v.see("ignored", (world.ignored_bodies().collect::<Vec<_>>(), world.ignored_colliders().collect::<Vec<_>>()));
    v.glance(world.first_difference(&World::new()).map(|difference| difference.to_string()));
    std::hint::black_box(world.timings());
    Ok(())
}

fn read_events(world: &World, v: &Values) -> Result<()> {
    read!(v, world, contacts, visits, sleep_changes, broken_joints);
    let (contacts, visits, naps, broken) =
        (world.contacts(), world.visits(), world.sleep_changes(), world.broken_joints());
    assert_eq!(contacts.began().chain(contacts.persisted()).chain(contacts.ended()).count(), contacts.iter().count());
    assert_eq!(visits.arrivals().chain(visits.departures()).count(), visits.iter().count());
    assert_eq!(naps.slept().chain(naps.woke()).count(), naps.iter().count());
    assert_eq!((broken.len(), broken.is_empty()), (broken.iter().count(), broken.iter().next().is_none()));
    let object = queries::object(world, v)?;
    read!(v, object, body, character);
    for contact in contacts.iter() {
        read!(v, contact, involves(object), is_between(object, contact.a), other_than(object));
    }
    Ok(())
}

fn read_debug_lines(world: &World, v: &Values) -> Result<()> {
    let lines = world.debug_lines();
    assert_eq!(lines.iter().find(|line| !line.from.is_finite() || !line.to.is_finite()), None);
    v.see("debug_lines", lines.len());
    Ok(())
}
