//! Wheels that face the camera, for the machines.

use plummet_sketch::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// A disc whose axle lies along z.
pub fn disc(radius: f32, width: f32) -> Part {
    Part::new(Shape::cylinder(radius, width)).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2))
}

/// Draws the teeth and the axle of a disc. A link does the meshing, so they need no colliders. The first tooth is
/// `phase` of a pitch round from x.
pub fn draw_teeth(canvas: &mut Canvas, wheel: BodyHandle, radius: f32, teeth: u32, phase: f32) {
    let pitch = TAU * radius / teeth as f32;
    canvas.inside(wheel, |canvas| {
        for tooth in 0..teeth {
            canvas.group(|canvas| {
                canvas.rotate(Quat::from_axis_angle(Vec3::Z, TAU * (tooth as f32 + phase) / teeth as f32));
                canvas.translate([radius - 0.1 * pitch, 0.0, 0.0]).cuboid(0.7 * pitch, 0.42 * pitch, 0.26);
            });
        }
        canvas.fill(Look::metal(0x4A505C)).rotate(Quat::from_axis_angle(Vec3::X, FRAC_PI_2)).cylinder(0.12, 0.62);
    });
}

/// The disc inside a wheel's teeth.
pub fn toothed(radius: f32, teeth: u32) -> Part {
    disc(radius * (1.0 - 0.3 * TAU / teeth as f32), 0.3)
}

/// The phase at which a wheel's teeth fall between those of the wheel on its left.
pub fn meshing(teeth: u32) -> f32 {
    0.5 * ((teeth + 1) % 2) as f32
}
