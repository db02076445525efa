use crate::*;

#[test]
fn a_faulty_character_is_refused_by_name() {
    let mut world = grounded();
    let before = world.hash();
    refused(
        world.add_character(Character::new(0.5, 0.9).name("ada")),
        ErrorKind::InvalidShape,
        &["ada", "shorter", "0.9"],
    );
    for (faulty, word) in [
        (Character::new(0.0, 1.8), "radius"),
        (Character::new(0.3, f32::NAN), "height"),
        (person([f32::INFINITY, 0.0, 0.0]), "position"),
        (person(Vec3::ZERO).max_slope(45.0), "radians"),
        (person(Vec3::ZERO).step_height(-1.0), "step height"),
        (person(Vec3::ZERO).mass(-1.0), "mass"),
        (person(Vec3::ZERO).gravity([f32::NAN; 3]), "gravity"),
    ] {
        refused(world.add_character(faulty), ErrorKind::InvalidValue, &[word]);
    }
    assert_eq!((world.hash(), world.characters().count()), (before, 0));
}

#[test]
fn a_faulty_order_changes_nothing() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO).name("ada"));
    let (before, collider) = (walk.world.hash(), walk.get().collider().handle());
    refused(walk.edit().walk([f32::NAN, 0.0, 0.0]), ErrorKind::InvalidValue, &["ada", "velocity"]);
    refused(walk.edit().teleport([0.0, 1e20, 0.0]), ErrorKind::InvalidValue, &["ada", "position"]);
    refused(walk.edit().crouch(0.5), ErrorKind::InvalidShape, &["ada", "shorter"]);
    refused(walk.edit().crouch(2.5), ErrorKind::InvalidValue, &["ada", "crouching"]);
    refused(walk.world.remove_collider(collider), ErrorKind::Unsupported, &["character"]);
    refused(walk.world.move_and_slide(&Shape::plane(), Vec3::ZERO, Vec3::X), ErrorKind::Unsupported, &[]);
    assert_eq!(walk.world.hash(), before);
    walk.world.clear();
    refused(walk.world.character(walk.who), ErrorKind::StaleHandle, &["character", "removed"]);
}
