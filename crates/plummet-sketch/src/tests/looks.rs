//! Finishes and lighting.

use super::drawing::{drawn, picture};
use crate::Player;
use crate::prelude::*;

fn pixels(player: &mut Player) -> Vec<[u8; 3]> {
    let pixel = picture(player).unwrap();
    (0..64).flat_map(|y| (0..96).map(move |x| (x, y))).map(|(x, y)| pixel(x, y)).collect()
}

#[test]
fn metal_mirrors_its_neighbour_and_chalk_does_not() {
    fn beside_a_red_wall(canvas: &mut Canvas, look: Look) {
        canvas.fill(look).sphere(1.5).fill(0xFF0000).translate([3.0, 0.0, 0.0]).cuboid(0.2, 5.0, 6.0);
    }
    // Where the ball's side is at 45 degrees, and so turns the view towards the wall.
    let redness = |draw| {
        let [red, green, _] = picture(&mut drawn(draw)).unwrap()(62, 32);
        i32::from(red) - i32::from(green)
    };
    let metal = redness(|canvas| beside_a_red_wall(canvas, Look::metal(Color::WHITE).roughness(0.0)));
    let chalk = redness(|canvas| beside_a_red_wall(canvas, Look::new(Color::WHITE).roughness(1.0)));
    assert!(metal > 60 && chalk < 25, "{metal} and {chalk}");
}

#[test]
fn each_lighting_gives_a_picture_of_its_own_and_sunset_the_warmest() {
    let presets = [Lighting::Sunset, Lighting::Daylight, Lighting::Studio, Lighting::Overcast];
    let pictures = presets.map(|lighting| {
        let mut player = drawn(|canvas| _ = canvas.fill(0xAAAAAA).floor().translate([0.0, 1.0, 0.0]).sphere(1.0));
        player.stage_mut().lighting = lighting;
        pixels(&mut player)
    });
    let warmth =
        |pixels: &[[u8; 3]]| pixels.iter().map(|&[red, _, blue]| i32::from(red) - i32::from(blue)).sum::<i32>();
    for (i, j) in (0..4).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let channels = pictures[i].as_flattened().iter().zip(pictures[j].as_flattened());
        let mean = channels.map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / (96.0 * 64.0 * 3.0);
        assert!(mean > 4.0, "{:?} and {:?} differ by {mean}", presets[i], presets[j]);
    }
    assert!(pictures[1..].iter().all(|other| warmth(other) < warmth(&pictures[0])));
}
