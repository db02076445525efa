//! Calls on characters.

use super::*;

fn character(v: &Values) -> Character {
    let character = Character::new(v.length(0.4), 0.8 * v.unit + v.length(1.0)).at(v.point());
    with_some!(
        v,
        v.with_own_traits(character),
        step_height(v.length(0.5)),
        max_slope(v.size(1.5)),
        stick_to_floor(v.length(0.5)),
        skin(v.length(0.03)),
        push_strength(v.length(500.0)),
        mass(v.size(90.0)),
        jump_speed(v.length(5.0)),
        gravity(v.vector(10.0)),
        group(v.group()),
        name(v.name()),
        user_data(v.bits())
    )
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.characters().count() < 3 && v.one_in(4) {
        return world.add_character(character(v)).map(|character| v.keep(character));
    }
    let handle = v.handle(world.characters().map(|character| character.handle()))?;
    match v.index(16) {
        0 => world.remove_character(handle),
        1 | 2 => {
            v.see("find_character", world.find_character(v.name()));
            world.character(handle).map(|character| read(character, v))
        }
        3..6 => world.character_mut(handle)?.walk(v.vector(4.0)),
        6 => change_own_of_character(world.character_mut(handle)?, v),
        _ => change(world.character_mut(handle)?, v),
    }
}

fn change(mut character: CharacterMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        character.jump(),
        character.set_vertical_speed(v.signed(5.0 * v.unit))?,
        character.teleport(v.point())?,
        character.crouch(0.6 * v.unit + v.length(0.5))?,
        character.stand(),
        character.set_step_height(v.length(0.5))?,
        character.set_max_slope(v.size(1.5))?,
        character.set_stick_to_floor(v.length(0.5))?,
        character.set_push_strength(v.length(1000.0))?,
        character.set_mass(v.size(90.0))?,
        character.set_jump_speed(v.length(5.0))?,
        character.set_gravity(v.vector(10.0))?,
        character.use_world_gravity(),
        character.set_group(v.group())?,
        character.set_name(v.name()),
        character.set_user_data(v.bits()),
    );
    Ok(())
}

fn read(character: CharacterRef, v: &Values) {
    read!(v, character, handle, position, interpolated_position, position_between_steps(v.share()), up, gravity);
    read!(v, character, wanted_velocity, actual_velocity, ground_state, is_on_ground, ground, is_crouching);
    read!(v, character, radius, height, step_height, max_slope, stick_to_floor, skin, push_strength, mass);
    read!(v, character, jump_speed, group, name, user_data);
    v.see("touches", (character, character.touches().collect::<Vec<_>>()));
    colliders::read(character.collider(), v);
    read_own_of_character(character, v);
}
