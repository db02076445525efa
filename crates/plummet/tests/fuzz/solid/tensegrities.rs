//! Calls on tensegrities.

use super::*;

fn tensegrity(v: &Values) -> Tensegrity {
    let members = |count| v.list(v.about(count), || [v.place(5), v.index(5)]);
    let form = one_of!(
        v,
        Tensegrity::new(v.vectors(5, 1.0), members(3), members(4)),
        Tensegrity::prism(v.count(3), v.size(0.6), v.size(1.0)),
        Tensegrity::twisted_prism(v.count(3), v.size(0.6), v.size(1.0), v.signed(3.0)),
        Tensegrity::tower(v.count(2), v.count(3), v.size(0.6), v.size(1.0)),
        Tensegrity::icosahedron(v.size(1.5)),
    );
    v.glance((form.nodes().len(), form.struts(), form.cables()));
    v.see("imbalance", form.imbalance().ok());
    with_some!(
        v,
        form.at(v.point()),
        rotated(v.rotation()),
        strut_radius(v.size(0.05)),
        prestress(v.size(0.1)),
        stiffness(v.share()),
        density(v.size(1000.0)),
        friction(v.size(1.0)),
        group(v.group()),
        name(v.name())
    )
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.tensegrities().count() == 0 && v.flag() {
        return world.add_tensegrity(tensegrity(v)).map(|form| v.keep(form));
    }
    let handle = v.handle(world.tensegrities().map(|form| form.handle()))?;
    if v.flag() {
        return world.remove_tensegrity(handle);
    }
    let form = world.tensegrity(handle)?;
    read!(v, form, handle, name, nodes, interpolated_nodes);
    v.see("members", (form.struts().collect::<Vec<_>>(), form.cables().collect::<Vec<_>>()));
    read!(v, world, find_tensegrity(v.name()));
    Ok(())
}
